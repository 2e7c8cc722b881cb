/* E[e^k] for any integer k. */
#include "chain/chain.h"
#include "dist/dist.h"
#include "estimate/estimator.h"

static emc_status moment_by_covariances(scalar *moment, emc_estimator *e, long k, emc_context *ctx)
{
    SCALAR(variance);
    TRY(estimator_mean(moment, e, ctx));
    if (k == 2)
        TRY(estimator_variance(&variance, e, ctx));
    TRY(scalar_power(moment, *moment, scalar_small(k), ctx));
    scalar_add(moment, *moment, variance);
    return EMC_OK;
}

/* Block b of the state is m_(k-b), where m_r(x) = E[S^r | X_0 = x] and S is the sum of the weights
 * of f along a run. One more term in front makes that the sum of C(r, s) f^(r-s) B m_s over s. This
 * is the matrix of those coefficients, given the powers of f. */
static sparse_mat *binomial_mixture(const vector_array *powers)
{
    long k = powers->count - 1, n = powers->at->length;
    SPARSE_BUILDER(builder, (k + 1) * n, (k + 1) * (k + 2) / 2 * n);
    INTEGER(binomial);
    SCALAR(entry);
    for (long row = 0; row < (k + 1) * n; row++) {
        for (long r = k - row / n, s = r; s >= 0; s--) {
            fmpz_bin_uiui(binomial, r, s);
            scalar_mul(&entry, scalar_of_integer(binomial),
                       vector_weight(powers->at + r - s, row % n));
            if (!scalar_is_zero(entry))
                sparse_builder_put(&builder, (k - s) * n + row % n, entry);
        }
        sparse_builder_close_row(&builder, SCALAR_ONE);
    }
    return sparse_builder_finish(&builder, (k + 1) * n);
}

/* The powers of the weights of f from 0 to k; and all of them in one vector, the highest first. */
static vector_array take_powers(vector *joined, const vector *f, long k)
{
    vector_array powers = vector_array_new(k + 1);
    VECTOR(weights);
    vector_set(&weights, f);
    vector_drop_scale(&weights);
    vector_uniform(powers.at, f->length);
    vector_drop_scale(powers.at);
    vector_set(joined, powers.at);
    for (long r = 1; r <= k; r++) {
        vector_multiply(powers.at + r, powers.at + r - 1, &weights);
        vector_join(joined, powers.at + r, joined);
    }
    return powers;
}

static emc_status moment_by_recurrence(scalar *moment, const emc_estimator *e, long k,
                                       emc_context *ctx)
{
    long n = e->chain->size;
    TRY(require_room(ctx, (double)(k * k) * (double)n, (double)k * (double)vector_bits(e->f->f),
                     "the moments"));
    VECTOR(u);
    VECTOR(v);
    VECTOR(zeros);
    OPERATOR(B);
    OPERATOR(each);
    OPERATOR(mix);
    OPERATOR(T);
    TRY(estimator_first_law(&u, e, ctx));
    TRY(estimator_stride(&B, e, ctx));
    vector_zeros(&zeros, k * n);
    vector_join(&u, &u, &zeros);
    SCOPED(vector_array_clear) vector_array powers = take_powers(&v, e->f->f, k);
    OWNED(sparse_release) sparse_mat *mixture = binomial_mixture(&powers);
    operator_init_sparse(&mix, mixture);
    operator_init_diagonal(&each, &B, k + 1);
    operator_init_product(&T, (const linear_operator *[]){&mix, &each}, 2);
    OWNED(recurrence_free) recurrence *R = recurrence_new(&u, &T, &v);
    recurrence_set_shape(R, (power_shape){.blocks = k + 1});
    TRY(estimator_last_term(moment, e, R, RECURRENCE_TERM, ctx));
    SCALAR(unit);
    scalar_mul(&unit, vector_scale(e->f->f), e->count);
    TRY(scalar_power(&unit, unit, scalar_small(k), ctx));
    scalar_div(moment, *moment, unit);
    return EMC_OK;
}

emc_status estimator_moment(scalar *moment, emc_estimator *e, long k, emc_context *ctx)
{
    enum { MOST_CARRIED = 64 }; /* carrying k moments costs k^2 at each step */
    if (k >= 0 && k <= 2)
        return moment_by_covariances(moment, e, k, ctx);
    if (k > 0 && e->f->model.type->moment)
        return e->f->model.type->moment(moment, e, k, ctx);
    TRY(require_finite_estimator(ctx, e, "this moment"));
    if (k > 0 && k <= MOST_CARRIED && !e->path_summary)
        return moment_by_recurrence(moment, e, k, ctx);
    OWNED(emc_dist_release) emc_dist *law = NULL;
    TRY(emc_law(&law, e, ctx));
    return dist_moment(moment, law, NULL, k, ctx);
}
