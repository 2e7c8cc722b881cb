#include "latent/mixture.h"

#include "base/memory.h"
#include "dist/names.h"
#include "latent/unit_interval.h"
#include "linalg/dense/matrix.h"

emc_status require_polynomials(emc_context *ctx, const emc_mat *F, long count, const char *what)
{
    if (emc_mat_rows(F) != count || emc_mat_columns(F) == 0)
        return fail(ctx, "%s needs a list of coefficients for each of the %ld finite values", what,
                    count);
    return require_finite_matrix(ctx, F, what);
}

long mixture_dimension(const emc_mixture *d)
{
    return 1 + tuple_length(emc_space_label(d->values, 0));
}

static emc_status require_values(emc_context *ctx, const emc_space *values, emc_label *names)
{
    if (emc_space_size(values) == 0)
        return fail(ctx, "a distribution needs at least one value");
    const emc_label *first = emc_space_label(values, 0);
    for (long x = 0; x < emc_space_size(values); x++) {
        const emc_label *value = emc_space_label(values, x);
        if (label_kind(value) != EMC_LABEL_TUPLE || tuple_length(value) != tuple_length(first))
            return fail(ctx, "the finite values must be lists of one length, and %s is not",
                        label_brief(value).text);
    }
    if (names)
        TRY(require_names(ctx, names));
    if (names && tuple_length(names) != 1 + tuple_length(first))
        return fail(ctx, "the law needs %ld names, one for each coordinate, not %ld",
                    1 + tuple_length(first), tuple_length(names));
    return EMC_OK;
}

emc_status mixture_new(emc_mixture **d, emc_latent *prior, emc_space *values, emc_mat *weights,
                       emc_label *names, emc_context *ctx)
{
    TRY(require_values(ctx, values, names));
    *d = allocate(1, sizeof **d);
    **d = (emc_mixture){1, emc_latent_retain(prior), emc_space_retain(values),
                        emc_mat_retain(weights), names ? label_retain(names) : NULL};
    return EMC_OK;
}

emc_status emc_mixture_new(emc_mixture **d, emc_latent *prior, emc_space *values,
                           const emc_mat *weights, emc_label *names, emc_context *ctx)
{
    long count = emc_space_size(values), terms = emc_mat_columns(weights);
    if (prior->finite || prior->kind != EMC_BETA)
        return fail(ctx, "the continuous variable must have a beta law");
    TRY(require_polynomials(ctx, weights, count, "the list of weights"));
    for (long x = 0; x < count; x++) {
        unit_sign sign;
        TRY(sign_on_unit_interval(&sign, mat_at(weights, x, 0), terms, ctx));
        if (sign != UNIT_POSITIVE)
            return fail(ctx, "the weight of %s must be positive between 0 and 1, but at its roots",
                        label_brief(emc_space_label(values, x)).text);
    }
    OWNED(emc_mat_release) emc_mat *copy = submatrix(weights, NULL, count, NULL, terms);
    return mixture_new(d, prior, values, copy, names, ctx);
}

emc_mixture *emc_mixture_retain(emc_mixture *d)
{
    d->references++;
    return d;
}

void emc_mixture_release(emc_mixture *d)
{
    if (!d || --d->references > 0)
        return;
    emc_latent_release(d->prior);
    emc_space_release(d->values);
    emc_mat_release(d->weights);
    emc_label_release(d->names);
    deallocate(d);
}

emc_status emc_mixture_condition(emc_mixture **given, const emc_mixture *d, const bool *event,
                                 emc_context *ctx)
{
    OWNED(emc_space_release) emc_space *values = emc_space_range(0);
    OWNED(deallocate) long *kept = allocate(emc_space_size(d->values), sizeof *kept);
    for (long x = 0; x < emc_space_size(d->values); x++)
        if (event[x])
            kept[space_intern(values, emc_space_label(d->values, x))] = x;
    if (emc_space_size(values) == 0)
        return fail(ctx, "the condition has probability 0");
    OWNED(emc_mat_release)
    emc_mat *weights =
        submatrix(d->weights, kept, emc_space_size(values), NULL, emc_mat_columns(d->weights));
    return mixture_new(given, d->prior, values, weights, d->names, ctx);
}

/* The integrals of t^j times each weight are the weights times a Hankel matrix of the prior's
 * moments, whose common scale cancels. */
emc_status mixture_moments(vector *marginal, emc_mat **M, const emc_mixture *d, long degree,
                           emc_context *ctx)
{
    long count = emc_mat_rows(d->weights), terms = emc_mat_columns(d->weights);
    TRY(require_room(ctx, (double)(count + terms) * ((double)degree + 1), 0, "the moments"));
    OWNED(emc_vec_release) emc_vec *moments = emc_vec_new(terms + degree);
    TRY(latent_moments(moments->at, d->prior, terms + degree - 1, ctx));
    VECTOR(scaled);
    vector_from_vec(&scaled, moments);
    OWNED(emc_mat_release) emc_mat *hankel = emc_mat_new(terms, degree + 1);
    for (long i = 0; i < terms; i++)
        for (long j = 0; j <= degree; j++)
            scalar_set(mat_at(hankel, i, j), vector_weight(&scaled, i + j));
    TRY(emc_matrix_product(M, d->weights, hankel, ctx));
    OWNED(emc_vec_release) emc_vec *mass = emc_vec_new(count);
    for (long x = 0; x < count; x++) {
        scalar_swap(mass->at + x, mat_at(*M, x, 0));
        *mat_at(*M, x, 0) = SCALAR_ONE;
        for (long j = 1; j <= degree; j++)
            scalar_div(mat_at(*M, x, j), *mat_at(*M, x, j), mass->at[x]);
    }
    vector_from_vec(marginal, mass);
    vector_normalise(marginal);
    return EMC_OK;
}

/* The sum of the weights, without the zeros that would lead it. */
static emc_status total_weight(emc_vec **total, long *degree, const emc_mat *weights,
                               emc_context *ctx)
{
    *total = emc_vec_new(emc_mat_columns(weights));
    for (long x = 0; x < emc_mat_rows(weights); x++)
        for (long j = 0; j < (*total)->length; j++)
            scalar_add((*total)->at + j, (*total)->at[j], *mat_at(weights, x, j));
    int sign = 0;
    for (*degree = (*total)->length; sign == 0;)
        TRY(scalar_sign(&sign, (*total)->at[--*degree], ctx));
    return EMC_OK;
}

/* Long division, which uses the dividend up. */
static emc_status divide_exactly(scalar *quotient, scalar *dividend, long terms,
                                 const scalar *divisor, long degree, emc_context *ctx)
{
    for (long j = terms - 1 - degree; j >= 0; j--) {
        scalar_div(quotient + j, dividend[j + degree], divisor[degree]);
        for (long i = 0; i < degree; i++)
            scalar_submul(dividend + i + j, quotient[j], divisor[i]);
    }
    for (long i = 0; i < degree; i++) {
        int sign;
        TRY(scalar_sign(&sign, dividend[i], ctx));
        if (sign != 0)
            return fail(ctx, "the probabilities of the finite values, given the continuous "
                             "variable and the condition, are not polynomials in it");
    }
    return EMC_OK;
}

emc_status mixture_conditionals(emc_mat **probabilities, const emc_mixture *d, emc_context *ctx)
{
    long count = emc_mat_rows(d->weights), terms = emc_mat_columns(d->weights), degree;
    OWNED(emc_vec_release) emc_vec *total = NULL;
    TRY(total_weight(&total, &degree, d->weights, ctx));
    OWNED(emc_mat_release) emc_mat *rest = submatrix(d->weights, NULL, count, NULL, terms);
    OWNED(emc_mat_release) emc_mat *quotients = emc_mat_new(count, terms - degree);
    for (long x = 0; x < count; x++)
        TRY(divide_exactly(mat_at(quotients, x, 0), mat_at(rest, x, 0), terms, total->at, degree,
                           ctx));
    *probabilities = TAKE(quotients);
    return EMC_OK;
}

/* The mean of the first or the second power of F. */
static emc_status mean_of_power(scalar *mean, const emc_mixture *d, const emc_mat *F, long power,
                                emc_context *ctx)
{
    VECTOR(marginal);
    VECTOR(by_value);
    OWNED(emc_mat_release) emc_mat *M = NULL;
    TRY(require_polynomials(ctx, F, emc_space_size(d->values), "the observable"));
    TRY(mixture_moments(&marginal, &M, d, power * (emc_mat_columns(F) - 1), ctx));
    OWNED(emc_vec_release) emc_vec *means = (power == 1 ? integrate_rows : integrate_squares)(F, M);
    vector_from_vec(&by_value, means);
    vector_dot(mean, &marginal, &by_value);
    return EMC_OK;
}

emc_status mixture_mean(scalar *mean, const emc_mixture *d, const emc_mat *F, emc_context *ctx)
{
    return mean_of_power(mean, d, F, 1, ctx);
}

emc_status mixture_variance(scalar *variance, const emc_mixture *d, const emc_mat *F,
                            emc_context *ctx)
{
    SCALAR(mean);
    TRY(mean_of_power(&mean, d, F, 1, ctx));
    TRY(mean_of_power(variance, d, F, 2, ctx));
    scalar_submul(variance, mean, mean);
    return EMC_OK;
}
