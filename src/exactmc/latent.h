/* Latent variables that need not be finite. Part of <exactmc.h>.
 *
 * A state is a finite x and one number z. A function of it is a matrix with a row for each x, which
 * holds the coefficients of a polynomial in z, constant term first. All of moments.h but
 * emc_poisson applies to such an observable, and all the moments of estimator.h to its averages. */
#ifndef EXACTMC_LATENT_H
#define EXACTMC_LATENT_H

#include "estimator.h"
#include "sampler.h"

typedef struct emc_latent emc_latent;             /* a law of one number */
typedef struct emc_mixture emc_mixture;           /* a joint law of x and z */
typedef struct emc_latent_chain emc_latent_chain; /* a chain of x and z */

typedef enum {
    EMC_NORMAL,   /* mean, variance */
    EMC_BETA,     /* a, b */
    EMC_GAMMA,    /* shape, rate */
    EMC_POISSON,  /* rate */
    EMC_GEOMETRIC /* p: the trials up to the first success, so at least 1 */
} emc_latent_kind;

/* A law with one parameter takes NULL for the second. A finite law must be of numbers. */
emc_status emc_latent_new(emc_latent **law, emc_latent_kind kind, const mpq_t first,
                          mpq_srcptr second, emc_context *ctx);
emc_status emc_latent_from_dist(emc_latent **law, emc_dist *d, emc_context *ctx);
emc_latent *emc_latent_retain(emc_latent *law);
void emc_latent_release(emc_latent *law);

/* E[z^k]; for a beta or gamma law k may be negative. Cost: |k| operations. */
emc_status emc_latent_moment(mpq_t moment, const emc_latent *law, long k, emc_context *ctx);

/* The law whose density at (z, x) is in proportion to a beta prior's at z, times the polynomial in
 * row x of the weights, which is positive between 0 and 1 but at its roots. The values of x are
 * tuples of one length. The names, of z and then of x's coordinates, may be NULL. Cost: the square
 * of the degree, for each x. */
emc_status emc_mixture_new(emc_mixture **d, emc_latent *prior, emc_space *values,
                           const emc_mat *weights, emc_label *names, emc_context *ctx);
emc_mixture *emc_mixture_retain(emc_mixture *d);
void emc_mixture_release(emc_mixture *d);

/* The event has a flag for each x. Each costs a pass over the weights, for each power of z in f. */
emc_status emc_mixture_condition(emc_mixture **given, const emc_mixture *d, const bool *event,
                                 emc_context *ctx);
emc_status emc_mixture_mean(mpq_t mean, const emc_mixture *d, const emc_mat *f, emc_context *ctx);
emc_status emc_mixture_variance(mpq_t variance, const emc_mixture *d, const emc_mat *f,
                                emc_context *ctx);

/* The chain in which x moves by P, and z is then drawn from draw[x]. */
emc_latent_chain *emc_latent_augment(emc_chain *P, emc_latent *const *draw);

/* The Gibbs sampler whose blocks are z, which is coordinate 0, and all of x; by default in that
 * order. The probabilities of x given z must be polynomials. */
emc_status emc_mixture_gibbs(emc_latent_chain **G, emc_mixture *target, const emc_scan *scan,
                             emc_context *ctx);
emc_latent_chain *emc_latent_chain_retain(emc_latent_chain *J);
void emc_latent_chain_release(emc_latent_chain *J);

/* Cost: the moments of z given each x, up to the degree of F plus that of any weights. */
emc_status emc_latent_observable(emc_observable **f, emc_latent_chain *J, const emc_mat *F,
                                 emc_context *ctx);

/* As emc_average, for such an observable. `start` is the law of x, or NULL for the stationary one.
 * In a Gibbs sampler `z` may give the latent's start; if it is NULL, that is drawn given x. */
emc_status emc_latent_average(emc_estimator **e, emc_observable *f, emc_schedule times,
                              const emc_vec *start, mpq_srcptr z, emc_context *ctx);

/* As emc_termwise, for a summary of x; or, in a Gibbs sampler, for NULL, which stands for z. */
emc_status emc_latent_termwise(emc_estimator **conditioned, emc_estimator *e, emc_partition *g,
                               emc_context *ctx);

/* As emc_pathwise and emc_residual_variance, for a summary of x on an augmented chain. The first
 * gives an estimator on the chain of x. */
emc_status emc_latent_pathwise(emc_estimator **conditioned, emc_estimator *e, emc_partition *g,
                               emc_context *ctx);
emc_status emc_latent_residual_variance(mpq_t residual, emc_estimator *e, const emc_partition *g,
                                        emc_context *ctx);

#endif
