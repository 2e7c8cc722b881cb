/* The mean and the variance of an average, on any model and from any start. B is the step from one
 * scheduled time to the next, and f_i the observable at the i-th of them. */
#include "estimate/memo.h"

#include "estimate/pathwise.h"
#include "linalg/recurrence/power.h"

#include <flint/fmpz_vec.h>

static void divide_by_count(fmpq_t x, long N)
{
    fmpz_t count;
    fmpz_init_set_si(count, N);
    fmpq_div_fmpz(x, x, count);
    fmpz_clear(count);
}

/* N^2 Var = 2 sum_k (N - k) gamma_k - N gamma_0, over the lags 0 <= k < N. */
static emc_status stationary_average_variance(fmpq_t variance, emc_observable *f,
                                              emc_schedule times, emc_context *ctx)
{
    emc_status status = observable_variance(variance, f, ctx);
    if (status || times.N == 1 || fmpq_is_zero(variance))
        return status;
    recurrence *covariances;
    fmpq_t sum;
    fmpq_init(sum);
    status = observable_covariances(&covariances, f, times.thin, times.N, ctx);
    if (!status)
        status =
            recurrence_get((scalar *)(sum), covariances, RECURRENCE_DOUBLE_SUM, times.N - 1, ctx);
    if (!status) {
        fmpq_mul_2exp(sum, sum, 1);
        divide_by_count(sum, times.N);
        fmpq_sub(variance, sum, variance);
        divide_by_count(variance, times.N);
    }
    fmpq_clear(sum);
    return status;
}

static bool same_start(const start_law *a, const start_law *b)
{
    if (a == b)
        return true;
    if (!a || !a->excess != !b->excess || !scaled_vec_equal(&a->law, &b->law))
        return false;
    return a->excess ? sparse_identical(a->excess, b->excess)
                     : scaled_vec_equal(&a->products, &b->products);
}

/* Makes the observable's memo that of this estimator's run. */
static emc_status recall_run(emc_estimator *e, emc_context *ctx)
{
    run_memo *run = &e->f->memo->run;
    if (same_start(run->start, e->start) && run->burn == e->times.burn &&
        run->thin == estimator_thin(e))
        return EMC_OK;
    run_memo_clear(run);
    scaled_vec_init_set(&run->first, &e->start->law);
    linear_operator stride;
    emc_status status = operator_power_left(&run->first, e->f->model.type->step(e->f->model.chain),
                                            e->times.burn, ctx);
    if (!status)
        status = estimator_stride(&stride, e, ctx);
    if (status)
        return status;
    run->means = recurrence_new(&run->first, &stride, e->f->f);
    operator_clear(&stride);
    run->start = e->start;
    run->start->references++;
    run->burn = e->times.burn;
    run->thin = estimator_thin(e);
    return EMC_OK;
}

emc_status estimator_means(recurrence **means, emc_estimator *e, emc_context *ctx)
{
    emc_status status = recall_run(e, ctx);
    *means = e->f->memo->run.means;
    return status;
}

static emc_status mean_from_start(fmpq_t mean, emc_estimator *e, emc_context *ctx)
{
    recurrence *means;
    emc_status status = estimator_means(&means, e, ctx);
    if (!status)
        status = recurrence_get((scalar *)(mean), means, RECURRENCE_SUM, e->times.N - 1, ctx);
    if (!status)
        divide_by_count(mean, e->times.N);
    return status;
}

emc_status estimator_mean(fmpq_t mean, emc_estimator *e, emc_context *ctx)
{
    if (!e->knows_mean) {
        emc_status status =
            e->start ? mean_from_start(e->mean, e, ctx) : observable_mean(e->mean, e->f, ctx);
        if (status)
            return status;
        e->knows_mean = true;
    }
    fmpq_set(mean, e->mean);
    return EMC_OK;
}

/* Initialises x to `top` followed by c times `bottom`. */
static void init_stacked(scaled_vec *x, const scaled_vec *top, const scaled_vec *bottom, long c)
{
    scaled_vec_init(x, top->length + bottom->length);
    fmpz *lower = x->numerator + top->length;
    _fmpz_vec_scalar_mul_fmpz(x->numerator, top->numerator, top->length, bottom->denominator);
    fmpz_mul_si(x->denominator, top->denominator, c);
    _fmpz_vec_scalar_mul_fmpz(lower, bottom->numerator, bottom->length, x->denominator);
    fmpz_mul(x->denominator, top->denominator, bottom->denominator);
}

/* With M the multiplication by f, Q the stride on products and s their row at the first time,
 * E[f_i f_k] = s Q^i M B^(k-i) f. So time k adds E[f_k^2] + 2 sum_(i<k) E[f_i f_k] to the mean
 * square of the sum, and that is (s, 0) T^k (M f, 2 f) for the block matrix T = [[Q, M B], [0, B]].
 * Using the numerators for f keeps its denominator out of every power of T. */
static recurrence *growth_new(const emc_estimator *e, const scaled_vec *s, const linear_operator *Q,
                              const linear_operator *B)
{
    const scaled_vec f = {e->f->f->length, e->f->f->numerator, {1}, NULL};
    sparse_mat *M = e->f->model.type->multiplier(e->f->model.chain, &f);
    scaled_vec square, u, v;
    scaled_vec_init(&square, M->rows);
    sparse_apply_right(&square, M, &f);
    init_stacked(&u, s, &f, 0);
    init_stacked(&v, &square, &f, 2);
    linear_operator T;
    operator_init_triangular(&T, Q, M, B);
    recurrence *growth = recurrence_new(&u, &T, &v);
    operator_clear(&T);
    scaled_vec_clear(&square);
    scaled_vec_clear(&u);
    scaled_vec_clear(&v);
    sparse_release(M);
    return growth;
}

/* For a model whose products have a step A2 and a row of their own. */
static emc_status find_growth_apart(emc_estimator *e, const linear_operator *A2,
                                    const linear_operator *B, emc_context *ctx)
{
    scaled_vec s;
    linear_operator Q;
    scaled_vec_init_set(&s, &e->start->products);
    emc_status status = operator_power_left(&s, A2, e->times.burn, ctx);
    if (!status)
        status = operator_init_power(&Q, A2, estimator_thin(e), e->times.N, ctx);
    if (!status) {
        e->f->memo->run.growth = growth_new(e, &s, &Q, B);
        operator_clear(&Q);
    }
    scaled_vec_clear(&s);
    return status;
}

static emc_status find_growth(emc_estimator *e, emc_context *ctx)
{
    chain_model model = e->f->model;
    run_memo *run = &e->f->memo->run;
    emc_status status = recall_run(e, ctx);
    if (status || run->growth)
        return status;
    const linear_operator *A2;
    linear_operator B;
    status = model.type->product_step(&A2, model.chain, ctx);
    if (!status)
        status = estimator_stride(&B, e, ctx);
    if (status)
        return status;
    if (A2 == model.type->step(model.chain))
        run->growth = growth_new(e, &run->first, &B, &B);
    else
        status = find_growth_apart(e, A2, &B, ctx);
    operator_clear(&B);
    return status;
}

static emc_status variance_by_products(fmpq_t variance, emc_estimator *e, emc_context *ctx)
{
    fmpq_t mean;
    fmpq_init(mean);
    emc_status status = estimator_mean(mean, e, ctx);
    if (!status)
        status = find_growth(e, ctx);
    if (!status)
        status = recurrence_get((scalar *)(variance), e->f->memo->run.growth, RECURRENCE_SUM,
                                e->times.N - 1, ctx);
    if (!status) {
        for (int twice = 0; twice < 2; twice++) {
            divide_by_count(variance, e->times.N);
            fmpq_div_fmpz(variance, variance, e->f->f->denominator);
        }
        fmpq_pow_si(mean, mean, 2);
        fmpq_sub(variance, variance, mean);
    }
    fmpq_clear(mean);
    return status;
}

/* Sets w to the mean of the average given X_0, as an observable: A^burn (f + B f + ...) / N. The
 * sum is the top half of [[I, B], [0, B]]^(N-1) (f, f). */
static emc_status mean_given_start(scaled_vec *w, emc_estimator *e, emc_context *ctx)
{
    linear_operator B, identity, T;
    emc_status status = estimator_stride(&B, e, ctx);
    if (status)
        return status;
    sparse_mat *unit = sparse_identity(w->length);
    operator_init_sparse(&identity, unit);
    operator_init_triangular(&T, &identity, unit, &B);
    scaled_vec both;
    init_stacked(&both, e->f->f, e->f->f, 1);
    status = operator_power_right(&both, &T, e->times.N - 1, ctx);
    _fmpz_vec_swap(w->numerator, both.numerator, w->length);
    fmpz_mul_si(w->denominator, both.denominator, e->times.N);
    scaled_vec_clear(&both);
    operator_clear(&T);
    operator_clear(&identity);
    operator_clear(&B);
    sparse_release(unit);
    return status ? status
                  : operator_power_right(w, e->f->model.type->step(e->f->model.chain),
                                         e->times.burn, ctx);
}

/* The variance is E Var(average | X_0) + Var E(average | X_0), and only the second part differs
 * from the stationary case. */
static emc_status variance_by_excess(fmpq_t variance, emc_estimator *e, emc_context *ctx)
{
    scaled_vec w, image;
    fmpq_t excess;
    scaled_vec_init(&w, e->f->f->length);
    scaled_vec_init(&image, w.length);
    fmpq_init(excess);
    emc_status status = mean_given_start(&w, e, ctx);
    if (!status)
        status = stationary_average_variance(variance, e->f, e->times, ctx);
    if (!status) {
        sparse_apply_right(&image, e->start->excess, &w);
        scaled_vec_dot(excess, &w, &image);
        fmpq_add(variance, variance, excess);
    }
    scaled_vec_clear(&w);
    scaled_vec_clear(&image);
    fmpq_clear(excess);
    return status;
}

static emc_status find_variance(fmpq_t variance, emc_estimator *e, emc_context *ctx)
{
    if (e->path_summary)
        return pathwise_variance(variance, e, ctx);
    if (!e->start)
        return stationary_average_variance(variance, e->f, e->times, ctx);
    return e->start->excess ? variance_by_excess(variance, e, ctx)
                            : variance_by_products(variance, e, ctx);
}

emc_status estimator_variance(fmpq_t variance, emc_estimator *e, emc_context *ctx)
{
    if (!e->knows_variance) {
        emc_status status = find_variance(e->variance, e, ctx);
        if (status)
            return status;
        e->knows_variance = true;
    }
    fmpq_set(variance, e->variance);
    return EMC_OK;
}
