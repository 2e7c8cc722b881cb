/* The mean and the variance of an average, on any model and from any start. B is the step from one
 * scheduled time to the next, and f_i the observable at the i-th of them. */
#include "estimate/memo.h"

#include "estimate/pathwise.h"
#include "linalg/recurrence/power.h"

/* N^2 Var = 2 sum_k (N - k) gamma_k - N gamma_0, over the lags 0 <= k < N. */
static emc_status stationary_average_variance(scalar *variance, const emc_estimator *e,
                                              emc_context *ctx)
{
    emc_observable *f = e->f;
    emc_schedule times = e->times;
    TRY(observable_variance(variance, f, ctx));
    if (times.N == 1 || scalar_is_zero(*variance))
        return EMC_OK;
    recurrence *covariances;
    SCALAR(sum);
    TRY(observable_covariances(&covariances, f, times.thin, times.N, ctx));
    TRY(estimator_last_term(&sum, e, covariances, RECURRENCE_DOUBLE_SUM, ctx));
    scalar_mul_si(&sum, sum, 2);
    scalar_div(&sum, sum, e->count);
    scalar_sub(variance, sum, *variance);
    scalar_div(variance, *variance, e->count);
    return EMC_OK;
}

/* The starts of one chain all have the same parts. */
static bool same_start(const start_law *a, const start_law *b)
{
    if (a == b)
        return true;
    if (!a || !vector_identical(&a->law, &b->law))
        return false;
    if (a->excess)
        return sparse_identical(a->excess, b->excess);
    return a->products.length == 0 || vector_identical(&a->products, &b->products);
}

/* Makes the observable's memo that of this estimator's run. */
static emc_status recall_run(emc_estimator *e, emc_context *ctx)
{
    run_memo *run = &e->f->memo->run;
    if (same_start(run->start, e->start) && scalar_identical(run->delay, e->delay) &&
        run->thin == estimator_thin(e))
        return EMC_OK;
    chain_model model = e->f->model;
    OPERATOR(stride);
    run_memo_clear(run);
    vector_set(&run->first, &e->start->law);
    TRY(operator_power_by(&run->first, model.type->step(model.chain), true, e->delay, ctx));
    TRY(estimator_stride(&stride, e, ctx));
    run->means = recurrence_new(&run->first, &stride, e->f->f);
    run->start = e->start;
    run->start->references++;
    run->delay = SCALAR_ZERO;
    scalar_set(&run->delay, e->delay);
    run->thin = estimator_thin(e);
    return EMC_OK;
}

emc_status estimator_means(recurrence **means, emc_estimator *e, emc_context *ctx)
{
    TRY(recall_run(e, ctx));
    *means = e->f->memo->run.means;
    return EMC_OK;
}

static emc_status find_mean(scalar *mean, emc_estimator *e, emc_context *ctx)
{
    if (!e->start)
        return observable_mean(mean, e->f, ctx);
    recurrence *means;
    TRY(estimator_means(&means, e, ctx));
    TRY(estimator_last_term(mean, e, means, RECURRENCE_SUM, ctx));
    scalar_div(mean, *mean, e->count);
    return EMC_OK;
}

emc_status estimator_mean(scalar *mean, emc_estimator *e, emc_context *ctx)
{
    if (!e->knows_mean)
        TRY(find_mean(&e->mean, e, ctx));
    e->knows_mean = true;
    scalar_set(mean, e->mean);
    return EMC_OK;
}

/* With M the multiplication by f, Q the stride on products and s their row at the first time,
 * E[f_i f_k] = s Q^i M B^(k-i) f. So time k adds E[f_k^2] + 2 sum_(i<k) E[f_i f_k] to the mean
 * square of the sum, and that is (s, 0) T^k (M f, 2 f) for the block matrix T = [[Q, M B], [0, B]].
 * Using the weights for f keeps its scale out of every power of T. */
static recurrence *growth_new(const emc_estimator *e, const vector *s, const linear_operator *Q,
                              const linear_operator *B)
{
    VECTOR(f);
    VECTOR(u);
    VECTOR(v);
    OPERATOR(T);
    vector_set(&f, e->f->f);
    vector_drop_scale(&f);
    OWNED(sparse_release) sparse_mat *M = e->f->model.type->multiplier(e->f->model.chain, &f);
    vector_zeros(&u, f.length);
    vector_join(&u, s, &u);
    sparse_apply_right(&v, M, &f);
    vector_times(&f, scalar_small(2));
    vector_join(&v, &v, &f);
    operator_init_triangular(&T, Q, M, B);
    recurrence *growth = recurrence_new(&u, &T, &v);
    recurrence_set_shape(growth, (power_shape){.blocks = 2});
    return growth;
}

static emc_status find_growth(emc_estimator *e, emc_context *ctx)
{
    chain_model model = e->f->model;
    run_memo *run = &e->f->memo->run;
    TRY(recall_run(e, ctx));
    if (run->growth)
        return EMC_OK;
    const linear_operator *on_products;
    OPERATOR(B);
    TRY(model.type->product_step(&on_products, model.chain, ctx));
    TRY(estimator_stride(&B, e, ctx));
    if (on_products == model.type->step(model.chain)) {
        run->growth = growth_new(e, &run->first, &B, &B);
        return EMC_OK;
    }
    VECTOR(s);
    OPERATOR(Q);
    vector_set(&s, &e->start->products);
    TRY(operator_power_by(&s, on_products, true, e->delay, ctx));
    TRY(operator_init_power(&Q, on_products, estimator_thin(e), e->times.N, ctx));
    run->growth = growth_new(e, &s, &Q, &B);
    return EMC_OK;
}

static emc_status variance_by_products(scalar *variance, emc_estimator *e, emc_context *ctx)
{
    SCALAR(mean);
    SCALAR(divisor);
    TRY(estimator_mean(&mean, e, ctx));
    TRY(find_growth(e, ctx));
    TRY(estimator_last_term(variance, e, e->f->memo->run.growth, RECURRENCE_SUM, ctx));
    scalar_mul(&divisor, vector_scale(e->f->f), e->count);
    scalar_square(&divisor, divisor);
    scalar_div(variance, *variance, divisor);
    scalar_square(&mean, mean);
    scalar_sub(variance, *variance, mean);
    return EMC_OK;
}

/* Sets w to the mean of the average given X_0, as an observable: A^burn (f + B f + ...) / N. The
 * sum is the top half of [[I, B], [0, B]]^(N-1) (f, f). */
static emc_status mean_given_start(vector *w, emc_estimator *e, emc_context *ctx)
{
    const vector *f = e->f->f;
    OPERATOR(B);
    OPERATOR(identity);
    OPERATOR(T);
    SCALAR(share);
    TRY(estimator_stride(&B, e, ctx));
    OWNED(sparse_release) sparse_mat *unit = sparse_identity(f->length);
    operator_init_sparse(&identity, unit);
    operator_init_triangular(&T, &identity, unit, &B);
    vector_join(w, f, f);
    scalar_sub(&share, e->count, SCALAR_ONE);
    TRY(operator_power_by(w, &T, false, share, ctx));
    vector_slice(w, w, 0, f->length);
    scalar_div(&share, SCALAR_ONE, e->count);
    vector_times(w, share);
    return operator_power_by(w, e->f->model.type->step(e->f->model.chain), false, e->delay, ctx);
}

/* The variance is E Var(average | X_0) + Var E(average | X_0), and only the second part differs
 * from the stationary case. */
static emc_status variance_by_excess(scalar *variance, emc_estimator *e, emc_context *ctx)
{
    VECTOR(w);
    VECTOR(image);
    SCALAR(excess);
    TRY(mean_given_start(&w, e, ctx));
    TRY(stationary_average_variance(variance, e, ctx));
    sparse_apply_right(&image, e->start->excess, &w);
    vector_dot(&excess, &w, &image);
    scalar_add(variance, *variance, excess);
    return EMC_OK;
}

static emc_status find_variance(scalar *variance, emc_estimator *e, emc_context *ctx)
{
    if (e->path_summary)
        return pathwise_variance(variance, e, ctx);
    if (!e->start)
        return stationary_average_variance(variance, e, ctx);
    return e->start->excess ? variance_by_excess(variance, e, ctx)
                            : variance_by_products(variance, e, ctx);
}

emc_status estimator_variance(scalar *variance, emc_estimator *e, emc_context *ctx)
{
    if (!e->knows_variance)
        TRY(find_variance(&e->variance, e, ctx));
    e->knows_variance = true;
    scalar_set(variance, e->variance);
    return EMC_OK;
}
