/* How a Gaussian sampler approaches its target. A step takes the mean's offset m to M m and, in a
 * systematic scan, the excess covariance E to M E M^T. */
#include "gaussian/rate.h"
#include "gaussian/start.h"
#include "linalg/dense/matrix.h"
#include "linalg/recurrence/power.h"
#include "linalg/spectrum/spectrum.h"
#include "number/count.h"

emc_status gaussian_convergence_rate(scalar *rate, emc_gaussian *G, emc_context *ctx)
{
    OWNED(emc_mat_release) emc_mat *A = NULL;
    TRY(gaussian_step_matrix(&A, G, ctx));
    return matrix_spectral_radius(rate, A, ctx);
}

/* M^t, from its transpose A for one step. */
static emc_status map_over_time(emc_mat **map, const emc_mat *A, scalar t, emc_context *ctx)
{
    double n = (double)emc_mat_rows(A);
    double steps = scalar_is_formula(t) ? 1 : scalar_rough_count(t);
    TRY(require_room(ctx, n * n, 2 * power_bits(A, steps), "the covariance at time t"));
    OWNED(emc_mat_release) emc_mat *M = emc_transpose(A);
    return matrix_power_by(map, M, t, ctx);
}

static emc_normal *evolved_law(const emc_gaussian *G, emc_gaussian_start start, const emc_mat *map)
{
    OWNED(emc_vec_release) emc_vec *offset = start_offset(G, start, G->dimension);
    OWNED(emc_mat_release) emc_mat *excess = start_excess(G, start);
    OWNED(emc_mat_release) emc_mat *remaining = congruence(map, excess);
    emc_vec *mean = matrix_times_vec(map, offset);
    for (long i = 0; i < G->dimension; i++)
        scalar_add(mean->at + i, mean->at[i], G->target->mean->at[i]);
    return normal_adopt(mean, matrix_addmul(G->target->covariance, remaining, SCALAR_ONE));
}

static emc_status require_normal_marginal(emc_context *ctx, const emc_gaussian *G,
                                          emc_gaussian_start start, scalar t)
{
    if (G->plan.kind != EMC_SCAN_SYSTEMATIC) {
        context_set_invalid(ctx, "only a systematic scan has normal marginals");
        context_hint(ctx, "the mean and variance of average(G, f, 1, start=s, burn=t) are those "
                          "of f at time t, for every scan");
        return EMC_INVALID;
    }
    bool is_natural, is_start = false;
    TRY(scalar_test(&is_natural, t, NONNEGATIVE, ctx));
    TRY(start.point ? scalar_test(&is_start, t, ZERO, ctx) : EMC_OK);
    if (!is_natural)
        return fail(ctx, "the time cannot be negative");
    if (is_start)
        return fail(ctx, "at time 0 the law is the starting point, which is not normal");
    return require_gaussian_start(ctx, G, start);
}

emc_status gaussian_marginal(emc_normal **law, emc_gaussian *G, emc_gaussian_start start, scalar t,
                             emc_context *ctx)
{
    OWNED(emc_mat_release) emc_mat *A = NULL;
    OWNED(emc_mat_release) emc_mat *map = NULL;
    TRY(require_normal_marginal(ctx, G, start, t));
    TRY(gaussian_step_matrix(&A, G, ctx));
    TRY(map_over_time(&map, A, t, ctx));
    OWNED(emc_normal_release) emc_normal *evolved = evolved_law(G, start, map);

    /* A sweep draws every coordinate, but an autoregression's noise may take time to reach all. */
    SCALAR(minor);
    long order = 0;
    if (G->is_autoregression && start.point)
        TRY(first_nonpositive_minor(&order, &minor, evolved->covariance, ctx));
    if (order > 0)
        return fail(ctx,
                    "at time %s the noise has not yet reached every direction, so the "
                    "covariance is singular",
                    scalar_brief(t).text);
    *law = TAKE(evolved);
    return EMC_OK;
}

emc_status emc_gaussian_marginal(emc_normal **law, emc_gaussian *G, emc_gaussian_start start,
                                 long t, emc_context *ctx)
{
    SCALAR(time);
    scalar_set_si(&time, t);
    return gaussian_marginal(law, G, start, time, ctx);
}
