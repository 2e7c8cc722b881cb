/* The mean of a statistic on the run of an average, from second moments alone. The derivation is in
 * doc/algorithms/diagnostics.md. */
#include "diagnostics/diagnostics.h"
#include "diagnostics/windows.h"
#include "estimate/estimator.h"
#include "gaussian/gibbs.h"
#include "linalg/recurrence/power.h"

#include <limits.h>

/* E[x_s x_(s+k)] = p Q^s M B^k f, for N draws x that differ from the run's by a constant and a
 * factor. From the stationary law they are centred, Q is the number 1, and M is a row. */
typedef struct {
    long N;
    vector p, f;
    linear_operator Q, B;
    sparse_mat *M;
} second_moments;

static void second_moments_clear(second_moments *m)
{
    vector_clear(&m->p);
    vector_clear(&m->f);
    operator_clear(&m->Q);
    operator_clear(&m->B);
    sparse_release(m->M);
}

static void init_identity(linear_operator *A, long size)
{
    OWNED(sparse_release) sparse_mat *unit = sparse_identity(size);
    operator_init_sparse(A, unit);
}

static void start_products(vector *row, const emc_estimator *e)
{
    const start_law *start = e->start;
    vector_set(row, start->products.length > 0 ? &start->products : &start->law);
    if (start->excess) {
        OWNED(emc_vec_release) emc_vec *mean = vector_to_vec(&start->law, NULL);
        product_row(row, mean, start->covariance);
    }
}

static emc_status second_moments_init(second_moments *m, const emc_estimator *e, emc_context *ctx)
{
    chain_model model = e->f->model;
    m->N = e->times.N;
    vector_set(&m->f, e->f->f);
    vector_drop_scale(&m->f);
    TRY(estimator_stride(&m->B, e, ctx));
    if (!e->start) {
        TRY(model.type->covariance_row(&m->p, model.chain, &m->f, ctx));
        m->M = sparse_from_row(&m->p);
        vector_unit(&m->p, 1, 0);
        init_identity(&m->Q, 1);
        return EMC_OK;
    }
    const linear_operator *step;
    TRY(model.type->product_step(&step, model.chain, ctx));
    m->M = model.type->multiplier(model.chain, &m->f);
    start_products(&m->p, e);
    TRY(operator_power_left(&m->p, step, e->times.burn, ctx));
    return operator_init_power(&m->Q, step, estimator_thin(e), m->N, ctx);
}

/* The sum of p Q^(j stride) over j < count: the end of (p, 0) [[Q^stride, I], [0, I]]^count. */
static emc_status sum_rows(vector *sum, const second_moments *m, long stride, long count,
                           emc_context *ctx)
{
    OPERATOR(step);
    OPERATOR(identity);
    OPERATOR(T);
    long size = m->p.length;
    OWNED(sparse_release) sparse_mat *unit = sparse_identity(size);
    init_identity(&identity, size);
    TRY(operator_init_power(&step, &m->Q, stride, count, ctx));
    operator_init_triangular(&T, &step, unit, &identity);
    vector_zeros(sum, size);
    vector_join(sum, &m->p, sum);
    TRY(operator_power_left(sum, &T, count, ctx));
    vector_slice(sum, sum, size, size);
    return EMC_OK;
}

/* With h_l = E[(x_0 + ... + x_(l-1))^2 | X_0], this adds row . h_length to the sum. At depth 1 it
 * puts the sum of R^(length-l) h_l over l <= length for h_length, and at depth 2 it does so twice.
 * The corner of [[Q, M B], [0, B]]^k holds the products of x_k with the draws before it. */
static emc_status add_squares(scalar *sum, const second_moments *m, const vector *row, long length,
                              const linear_operator *R, int depth, emc_context *ctx)
{
    if (length < 1)
        return EMC_OK;
    OPERATOR(T);
    VECTOR(top);
    VECTOR(u);
    VECTOR(v);
    SCALAR(term);
    sparse_apply_right(&top, m->M, &m->f);
    vector_set(&v, &m->f);
    vector_times(&v, scalar_small(2));
    vector_join(&v, &top, &v);
    operator_init_triangular(&T, &m->Q, m->M, &m->B);
    for (int level = 0; level < depth; level++) {
        OWNED(sparse_release) sparse_mat *take_top = sparse_diagonal_ones(top.length, v.length, 0);
        SCOPED(operator_clear) linear_operator inner = T;
        operator_init_triangular(&T, R, take_top, &inner);
        vector_join(&v, &top, &v);
    }
    vector_zeros(&u, v.length - row->length);
    vector_join(&u, row, &u);
    OWNED(recurrence_free) recurrence *squares = recurrence_new(&u, &T, &v);
    TRY(recurrence_get(&term, squares, RECURRENCE_SUM, length - 1, ctx));
    scalar_add(sum, *sum, term);
    return EMC_OK;
}

/* Adds `times` the edge term E(l): the mean square of the sum of the first l draws, plus that of
 * the last l. At depth 1 it is E(1) + ... + E(l), and at depth 2 the like sum of those. */
static emc_status add_edges(scalar *sum, long times, const second_moments *m, long l, int depth,
                            emc_context *ctx)
{
    OPERATOR(identity);
    VECTOR(late);
    SCALAR(edges);
    init_identity(&identity, m->p.length);
    TRY(add_squares(&edges, m, &m->p, l, &identity, depth, ctx));
    if (m->p.length == 1) {
        times *= 2; /* Q is 1, so both ends are alike */
    } else if (l > 0) {
        vector_set(&late, &m->p);
        TRY(operator_power_left(&late, &m->Q, m->N - l, ctx));
        TRY(add_squares(&edges, m, &late, l, &m->Q, depth, ctx));
    }
    scalar_addmul(sum, edges, scalar_small(times));
    return EMC_OK;
}

/* Twice the mean of T (l_1 W_1 + l_2 W_2 + ...) / b, where T is the total, the W are the windows'
 * sums and the l their lengths. It starts as the mean of T^2. */
static emc_status find_cross_term(scalar *cross, const second_moments *m, emc_statistic kind,
                                  long b, emc_context *ctx)
{
    long N = m->N;
    if (kind == EMC_BATCH_MEANS || b == 1) {
        scalar_mul_si(cross, *cross, 2);
        return EMC_OK;
    }
    if (kind == EMC_OVERLAPPING_BATCH_MEANS) {
        scalar_mul_si(cross, *cross, 2);
        TRY(add_edges(cross, -1, m, b - 1, 1, ctx));
        TRY(add_edges(cross, 1, m, N - 1, 1, ctx));
        return add_edges(cross, -1, m, N - b, 1, ctx);
    }
    scalar_mul_si(cross, *cross, b);
    scalar_mul_si(cross, *cross, b + 1);
    TRY(add_edges(cross, -1, m, b - 1, 2, ctx));
    TRY(add_edges(cross, b - 1, m, N - 1, 1, ctx));
    TRY(add_edges(cross, -1, m, N - 2, 2, ctx));
    TRY(add_edges(cross, 1, m, N - b - 1, 2, ctx));
    scalar_div_si(cross, *cross, b);
    return EMC_OK;
}

/* The sum of (W - l T / n)^2 over the windows, for n draws. */
static emc_status mean_of_windows(scalar *mean, const second_moments *m, emc_statistic kind, long b,
                                  emc_context *ctx)
{
    window_plan plan = plan_windows(kind, b, m->N);
    VECTOR(row);
    SCALAR(total);
    SCALAR(cross);
    SCALAR(lengths);
    TRY(sum_rows(&row, m, plan.stride, plan.whole, ctx));
    TRY(add_squares(mean, m, &row, b, NULL, 0, ctx));
    TRY(add_edges(mean, 1, m, plan.partial, 1, ctx));
    TRY(add_squares(&total, m, &m->p, plan.draws, NULL, 0, ctx));
    scalar_set(&cross, total);
    TRY(find_cross_term(&cross, m, kind, b, ctx));
    sum_squared_lengths(&lengths, plan);
    scalar_div_si(&lengths, lengths, plan.draws);
    scalar_mul(&total, total, lengths);
    scalar_submul(&total, cross, scalar_small(b));
    scalar_div_si(&total, total, plan.draws);
    scalar_add(mean, *mean, total);
    finish_windows(mean, kind, plan);
    return EMC_OK;
}

/* N times the autocovariance is the sum of x_t x_(t+k), less (k T^2 / N + (E(N - k) - E(k)) / 2) /
 * N.
 */
static emc_status mean_of_autocov(scalar *mean, const second_moments *m, long k, emc_context *ctx)
{
    VECTOR(row);
    VECTOR(later);
    SCALAR(centring);
    TRY(sum_rows(&row, m, 1, m->N - k, ctx));
    vector_set(&later, &m->f);
    TRY(operator_power_right(&later, &m->B, k, ctx));
    sparse_apply_right(&later, m->M, &later);
    vector_dot(mean, &row, &later);
    TRY(add_squares(&centring, m, &m->p, m->N, NULL, 0, ctx));
    scalar_mul_si(&centring, centring, 2 * k);
    scalar_div_si(&centring, centring, m->N);
    TRY(add_edges(&centring, 1, m, m->N - k, 0, ctx));
    TRY(add_edges(&centring, -1, m, k, 0, ctx));
    scalar_div_si(&centring, centring, 2 * m->N);
    scalar_sub(mean, *mean, centring);
    scalar_div_si(mean, *mean, m->N);
    return EMC_OK;
}

emc_status statistic_mean(scalar *mean, emc_statistic kind, emc_estimator *e, long size,
                          emc_context *ctx)
{
    TRY(require_run_of_terms(ctx, e));
    TRY(require_statistic(ctx, kind, size, e->times.N));
    scalar_clear(mean);
    if (size <= -e->times.N || (kind == EMC_SAMPLE_AUTOCOV && size >= e->times.N))
        return EMC_OK;
    SCOPED(second_moments_clear) second_moments m = {0};
    SCALAR(scale);
    TRY(second_moments_init(&m, e, ctx));
    TRY(kind == EMC_SAMPLE_AUTOCOV ? mean_of_autocov(mean, &m, FLINT_ABS(size), ctx)
                                   : mean_of_windows(mean, &m, kind, size, ctx));
    scalar_square(&scale, vector_scale(e->f->f));
    scalar_div(mean, *mean, scale);
    return EMC_OK;
}

emc_status require_run_of_terms(emc_context *ctx, const emc_estimator *e)
{
    return e->path_summary ? fail(ctx, "a pathwise estimator is not the average of a run of terms")
                           : EMC_OK;
}

static void sum_entries(scalar *sum, const emc_vec *v)
{
    VECTOR(entries);
    vector_from_vec(&entries, v);
    vector_sum(sum, &entries);
}

/* Twice the generating function of the thinned covariances at 1, less the variance. */
static emc_status thinned_asymptotic_variance(scalar *variance, emc_estimator *e, emc_context *ctx)
{
    if (estimator_thin(e) == 1)
        return observable_asymptotic_variance(variance, e->f, ctx);
    OWNED(emc_vec_release) emc_vec *numerator = NULL;
    OWNED(emc_vec_release) emc_vec *denominator = NULL;
    SCALAR(above);
    SCALAR(below);
    recurrence *covariances;
    int sign;
    TRY(observable_variance(variance, e->f, ctx));
    TRY(observable_covariances(&covariances, e->f, estimator_thin(e), e->times.N, ctx));
    TRY(recurrence_series(&numerator, &denominator, covariances, ctx));
    sum_entries(&above, numerator);
    sum_entries(&below, denominator);
    TRY(scalar_sign(&sign, below, ctx));
    if (sign == 0)
        return fail(ctx, "the thinned run stays in one phase of the chain's period, so its "
                         "asymptotic variance is infinite");
    scalar_div(&above, above, below);
    scalar_mul_si(&above, above, 2);
    scalar_sub(variance, above, *variance);
    return EMC_OK;
}

emc_status statistic_bias(scalar *bias, emc_statistic kind, emc_estimator *e, long size,
                          emc_context *ctx)
{
    SCALAR(target);
    TRY(statistic_mean(bias, kind, e, size, ctx));
    if (kind == EMC_SAMPLE_AUTOCOV) {
        recurrence *covariances;
        long lag = size < 0 ? -FLINT_MAX(size, -LONG_MAX) : size;
        TRY(observable_covariances(&covariances, e->f, e->times.thin, 1, ctx));
        TRY(recurrence_get(&target, covariances, RECURRENCE_TERM, lag, ctx));
    } else {
        TRY(thinned_asymptotic_variance(&target, e, ctx));
    }
    scalar_sub(bias, *bias, target);
    return EMC_OK;
}
