/* Gibbs samplers of normal laws, and autoregressions. Part of <exactmc.h>.
 *
 * An observable is a list of coefficients a, which stands for the function a . x. All of moments.h
 * applies to it, and all the moments of estimator.h to its averages; emc_poisson gives the w for
 * which the solution is w . (x - mean). In d dimensions a step costs about 2 d^2 products, times
 * 2^(blocks - 1) for a permutation scan. */
#ifndef EXACTMC_GAUSSIAN_H
#define EXACTMC_GAUSSIAN_H

#include "estimator.h"
#include "moments.h"
#include "sampler.h"

/* Every coordinate must be in a block of positive weight. Cost: inverting the covariance. */
emc_status emc_gaussian_gibbs(emc_gaussian **G, emc_normal *target, const emc_scan *scan,
                              emc_context *ctx);

/* The chain X' - mean = A (X - mean) + noise, where the noise is normal with that covariance (NULL:
 * the identity), which may be singular. A NULL mean is 0. It must have a stationary law with a
 * positive definite covariance. Cost: a solve in d (d + 1) / 2 unknowns. */
emc_status emc_autoregression(emc_gaussian **G, const emc_mat *A, const emc_mat *noise,
                              const emc_vec *mean, emc_context *ctx);
emc_gaussian *emc_gaussian_retain(emc_gaussian *G);
void emc_gaussian_release(emc_gaussian *G);

/* The stationary law; borrowed. */
emc_normal *emc_gaussian_target(const emc_gaussian *G);

/* Cost: a pass over the coefficients. */
emc_status emc_gaussian_observable(emc_observable **f, emc_gaussian *G, const emc_vec *coefficients,
                                   emc_context *ctx);

/* The function (x, 1) H (x, 1), for all of moments.h but emc_poisson. A step on it costs d times as
 * much, and its asymptotic variance a solve in d^2 / 2 unknowns. */
emc_status emc_gaussian_quadratic(emc_observable **f, emc_gaussian *G, const emc_mat *H,
                                  emc_context *ctx);

/* X_0 is `point` if that is not NULL, else drawn from `law` if that is not, else stationary. */
typedef struct {
    const emc_vec *point;
    const emc_normal *law;
} emc_gaussian_start;

/* As emc_average, for the function a . x + constant (NULL: 0). Under a random or permutation scan,
 * the variance from a start that is not stationary takes steps on quadratic functions, which cost d
 * times as much. */
emc_status emc_gaussian_average(emc_estimator **e, emc_gaussian *G, const emc_vec *coefficients,
                                mpq_srcptr constant, emc_schedule times, emc_gaussian_start start,
                                emc_context *ctx);

/* The same average of the observable's conditional mean, given `count` of the coordinates. Cost: a
 * solve in those coordinates. */
emc_status emc_gaussian_termwise(emc_estimator **conditioned, emc_estimator *e, const long *given,
                                 long count, emc_context *ctx);

/* The largest modulus of an eigenvalue of the M with E[X_1 - mean | X_0] = M (X_0 - mean), with
 * `digits` as in algebra.h. Cost: d steps, and the eigenvalues. */
emc_status emc_gaussian_rate(mpq_t rate, emc_gaussian *G, long digits, emc_context *ctx);

/* The law of X_t under a systematic scan; under the others it is not normal. From a point, t must
 * be positive. Cost: d steps, and 2 log t matrix products. */
emc_status emc_gaussian_marginal(emc_normal **law, emc_gaussian *G, emc_gaussian_start start,
                                 long t, emc_context *ctx);

#endif
