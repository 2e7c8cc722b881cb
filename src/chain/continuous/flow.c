/* exp(tQ) applied to vectors. Where the eigenvalues of Q are at hand, the result is a sum of terms
 * t^j exp(t lambda), of which equalities can be proved. Elsewhere it is enclosed. */
#include "chain/continuous/enclosure.h"

#include "base/memory.h"
#include "linalg/spectrum/spectrum.h"

/* The closed form takes n^2 steps for each vector. */
enum { LARGEST_CLOSED_FORM = 24 };

/* y = x (Q - shift) or (Q - shift) x; y may be x. */
static void apply_shifted(vector *y, const vector *x, const emc_ctmc *C, scalar shift, bool forward)
{
    VECTOR(leaving);
    vector_from_vec(&leaving, C->exit);
    vector_multiply(&leaving, &leaving, x);
    vector_addmul(&leaving, x, shift);
    if (forward)
        sparse_apply_left(y, x, C->rates);
    else
        sparse_apply_right(y, C->rates, x);
    vector_subtract(y, &leaving);
}

/* A negative fraction is subtracted, so that the sum prints as one would write it. */
static void add_term(scalar *sum, scalar coefficient, scalar exponential)
{
    SCALAR(size);
    int sign = 0;
    scalar_neg(&size, coefficient);
    if (scalar_is_rational(coefficient) && !scalar_is_zero(*sum))
        scalar_sign(&sign, coefficient, NULL);
    if (sign < 0)
        scalar_submul(sum, size, exponential);
    else
        scalar_addmul(sum, coefficient, exponential);
}

/* Adds the flow of the part of x that belongs to eigenvalues first..end-1, which are all those that
 * equal lambda. The product of (Q - mu) / (lambda - mu) over the others removes every other part.
 * On this one N = Q - lambda is nilpotent, and each factor acts as 1 + N / (lambda - mu), which is
 * divided out of the series of exp(tN). */
static emc_status add_eigenspace(emc_vec *sum, const vector *x, const emc_ctmc *C,
                                 const emc_vec *eigenvalues, long first, long end, bool forward,
                                 scalar t, emc_context *ctx)
{
    scalar lambda = eigenvalues->at[first];
    OWNED(emc_vec_release) emc_vec *series = emc_vec_new(end - first);
    series->at[0] = SCALAR_ONE;
    for (long j = 1; j < series->length; j++) {
        scalar_mul(series->at + j, series->at[j - 1], t);
        scalar_div_si(series->at + j, series->at[j], j);
    }
    VECTOR(part);
    SCALAR(factor);
    vector_set(&part, x);
    for (long k = 0; k < eigenvalues->length; k++) {
        if (k >= first && k < end)
            continue;
        scalar_sub(&factor, lambda, eigenvalues->at[k]);
        scalar_div(&factor, SCALAR_ONE, factor);
        apply_shifted(&part, &part, C, eigenvalues->at[k], forward);
        vector_times(&part, factor);
        vector_reduce(&part);
        for (long j = 1; j < series->length; j++)
            scalar_submul(series->at + j, series->at[j - 1], factor);
    }
    VECTOR(polynomial);
    vector_zeros(&polynomial, x->length);
    for (long j = 0; j < series->length; j++) {
        if (j > 0)
            apply_shifted(&part, &part, C, lambda, forward);
        vector_addmul(&polynomial, &part, series->at[j]);
    }
    scalar_mul(&factor, lambda, t);
    TRY(scalar_function(&factor, REAL_EXP, factor, ctx));
    OWNED(emc_vec_release) emc_vec *terms = vector_to_vec(&polynomial, ctx);
    for (long i = 0; i < terms->length; i++)
        add_term(sum->at + i, terms->at[i], factor);
    return EMC_OK;
}

/* Moves the eigenvalues that equal the one at `first` to its side, and finds where they end. */
static emc_status gather_equal(long *end, emc_vec *eigenvalues, long first, emc_context *ctx)
{
    *end = first + 1;
    for (long k = *end; k < eigenvalues->length; k++) {
        bool repeats;
        TRY(scalar_equal(&repeats, eigenvalues->at[k], eigenvalues->at[first], ctx));
        if (repeats)
            scalar_swap(eigenvalues->at + k, eigenvalues->at + (*end)++);
    }
    return EMC_OK;
}

static emc_status flow_in_closed_form(vector *x, const emc_ctmc *C, emc_vec *eigenvalues,
                                      bool forward, scalar t, emc_context *ctx)
{
    OWNED(emc_vec_release) emc_vec *sum = emc_vec_new(x->length);
    for (long first = 0, end; first < eigenvalues->length; first = end) {
        TRY(gather_equal(&end, eigenvalues, first, ctx));
        TRY(add_eigenspace(sum, x, C, eigenvalues, first, end, forward, t, ctx));
    }
    vector_from_vec(x, sum);
    return EMC_OK;
}

static emc_status find_spectrum(spectrum *S, const emc_ctmc *C, emc_context *ctx)
{
    OWNED(emc_mat_release) emc_mat *Q = NULL;
    TRY(emc_generator(&Q, C, ctx));
    return spectrum_add_matrix(S, Q, ctx);
}

static emc_status seek_rational_eigenvalues(emc_ctmc *C, emc_context *ctx)
{
    if (C->has_sought_eigenvalues || C->rates->rows > LARGEST_CLOSED_FORM ||
        !sparse_is_rational(C->rates))
        return EMC_OK;
    SCOPED(spectrum_clear) spectrum S = {0};
    TRY(find_spectrum(&S, C, ctx));
    bool are_fractions = true;
    for (long k = 0; k < S.count; k++)
        are_fractions &= scalar_is_rational(S.at[k].re) && scalar_is_zero(S.at[k].im);
    if (are_fractions)
        TRY(spectrum_real_values(&C->eigenvalues, &S, ctx));
    C->has_sought_eigenvalues = true;
    return EMC_OK;
}

static bool holds_formula(const vector *x, long count, const emc_ctmc *C, scalar t)
{
    for (const vector *v = x; v < x + count; v++)
        for (long i = 0; !vector_is_rational(v) && i < v->length; i++)
            if (scalar_is_formula(vector_weight(v, i)) || scalar_is_formula(vector_scale(v)))
                return true;
    for (long k = 0; k < sparse_entries(C->rates); k++)
        if (scalar_is_formula(sparse_weight(C->rates, k)))
            return true;
    return scalar_is_formula(t) || scalars_hold_formula(C->exit->at, C->exit->length);
}

/* A formula has no ball, so it needs the closed form whatever that costs. */
static emc_status require_eigenvalues(emc_vec **eigenvalues, const emc_ctmc *C, emc_context *ctx)
{
    SCOPED(spectrum_clear) spectrum S = {0};
    TRY(find_spectrum(&S, C, ctx));
    *eigenvalues = emc_vec_new(S.count);
    for (long k = 0; k < S.count; k++) {
        scalar x = S.at[k].re;
        if (!scalar_is_zero(S.at[k].im) || (scalar_is_real(x) && !scalar_is_formula(x)))
            return fail(ctx, "exp(tQ) has a formula in parameters only if the eigenvalues of Q are "
                             "rational in them");
        scalar_set((*eigenvalues)->at + k, x);
    }
    return EMC_OK;
}

static bool is_plainly_fixed(const vector *x, const emc_ctmc *C, bool forward, emc_context *ctx)
{
    VECTOR(change);
    VECTOR(zeros);
    apply_shifted(&change, x, C, SCALAR_ZERO, forward);
    vector_zeros(&zeros, x->length);
    return vector_plainly_equal(&change, &zeros, ctx);
}

emc_status ctmc_flow(vector *x, long count, emc_ctmc *C, bool forward, scalar t, emc_context *ctx)
{
    bool is_negative;
    TRY(scalar_test(&is_negative, t, NEGATIVE, ctx));
    if (is_negative)
        return fail(ctx, "a time cannot be negative, but this one is %s", scalar_brief(t).text);
    if (scalar_is_zero(t) || (count == 1 && is_plainly_fixed(x, C, forward, ctx)))
        return EMC_OK;
    TRY(seek_rational_eigenvalues(C, ctx));
    OWNED(emc_vec_release) emc_vec *eigenvalues = C->eigenvalues ? vec_copy(C->eigenvalues) : NULL;
    if (!eigenvalues && !holds_formula(x, count, C, t))
        return enclose_flow(x, count, C, forward, t, ctx);
    if (!eigenvalues)
        TRY(require_eigenvalues(&eigenvalues, C, ctx));
    for (long k = 0; k < count; k++)
        TRY(flow_in_closed_form(x + k, C, eigenvalues, forward, t, ctx));
    return EMC_OK;
}
