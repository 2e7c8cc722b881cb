/* A derivation in any domain. exactmc/derivation.h says what each part is. */
#ifndef ESTIMATE_DERIVATION_H
#define ESTIMATE_DERIVATION_H

#include "estimate/estimator.h"
#include "estimate/fresh.h"

/* As emc_working. A closed form is sought only among fractions. */
typedef struct {
    emc_vec *f;
    scalar mean, variance;

    emc_vec *covariances;
    emc_vec *series_top, *series_bottom;
    emc_closed_form covariance_form, variance_form;
    scalar stationary_variance;
    bool has_asymptotic_variance;
    scalar asymptotic_variance;

    emc_vec *means;
    emc_closed_form mean_form;
    scalar bias, mse;
} working;

working working_empty(void);
void working_clear(working *w);

/* For an estimator with no path summary. Fills in what needs the stationary law only if told to. */
emc_status working_fill(working *w, emc_estimator *e, bool has_pi, emc_context *ctx);

/* As emc_derivation. What cannot be decided about reals is left unchecked. */
typedef struct {
    bool has_reals; /* in the chain or the observable */
    bool is_affine; /* as in the model */
    emc_estimator_form form;
    emc_schedule times;
    scalar count, delay; /* as the estimator has them */
    bool knows_order;    /* of the termwise variance against the raw one */
    int order;
    emc_space *states;
    emc_vec *pi, *start;
    scalar theta;
    working raw, termwise;

    /* With a latent that is not finite, the states are the finite part x. Otherwise this is 0. */
    struct {
        emc_vec *means, *variances; /* of f given x */
        bool persists;              /* as in a Gibbs sampler, and is not drawn afresh */
    } latent;

    emc_partition *summary;
    emc_mat *blocks;
    fresh_report hypothesis;

    bool has_identity;
    scalar pathwise_variance, residual_variance;

    emc_lag_shift lag_shift;
} derivation;

/* As emc_explain. Freeing takes NULL. */
emc_status estimator_explain(derivation **derived, emc_estimator *e, emc_partition *g,
                             emc_context *ctx);
/* Compares the two variances, unless a theorem does. With parameters, call it within the case. */
void derivation_compare(derivation *d, emc_context *ctx);

void derivation_free(derivation *d);
DEFINE_OWNED(derivation_free)

/* Adds the hypothesis and the identity for d's summary, from an average on a finite chain. */
emc_status derive_identity(derivation *d, emc_estimator *raw, emc_context *ctx);

#endif
