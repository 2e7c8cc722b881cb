/* What the moments of an average need to know about a chain, finite or Gaussian.
 *
 * A chain's observables form a vector space, on which one step acts as a linear operator:
 * (A f)(x) = E[f(X_1) | X_0 = x]. A law acts on them as a row vector, so every covariance has the
 * form u A^k v. Products of two observables lie in a second space, with a step of its own. For a
 * finite chain both spaces are the functions of the state; for a Gaussian one they are the affine
 * and the quadratic functions. */
#ifndef ESTIMATE_MODEL_H
#define ESTIMATE_MODEL_H

#include "label/label.h"
#include "linalg/recurrence/recurrence.h"

typedef struct model_type model_type;

typedef struct {
    const model_type *type;
    void *chain;
} chain_model;

struct model_type {
    bool is_affine; /* an observable is a coefficient for each coordinate, and then its mean */

    void (*retain)(void *chain);
    void (*release)(void *chain);

    /* A label of the chain's that is NULL at first and that it releases at its end. */
    emc_label **(*memo)(void *chain);

    const linear_operator *(*step)(void *chain);
    emc_status (*mean)(scalar *mean, void *chain, const vector *f, emc_context *ctx);

    /* The row u with u g = Cov(f, g) under the stationary law, for every g. */
    emc_status (*covariance_row)(vector *u, void *chain, const vector *f, emc_context *ctx);

    /* The w with w - A w = f - pi f and pi w = 0, as users write an observable; and Cov(f, w). The
     * first is NULL if they write none as a list. */
    emc_status (*poisson)(emc_vec **w, void *chain, const vector *f, emc_context *ctx);
    emc_status (*poisson_form)(scalar *form, void *chain, const vector *f, emc_context *ctx);

    /* The step on products, borrowed; and a new matrix M such that M g is the product f g.
     * A model that takes no start but the stationary one needs neither. */
    emc_status (*product_step)(const linear_operator **step, void *chain, emc_context *ctx);
    sparse_mat *(*multiplier)(void *chain, const vector *f);

    /* If it is not NULL, and all the observables of another model are among this one's, it gives
     * the matrix that takes them here. Otherwise *E stays NULL. */
    emc_status (*inclusion)(sparse_mat **E, void *chain, chain_model other, emc_context *ctx);

    /* If it is not NULL: E[e^k] for k > 2, where the chain is not finite. */
    emc_status (*moment)(scalar *moment, emc_estimator *e, long k, emc_context *ctx);
};

extern const model_type finite_model;

/* What a chain remembers about one observable. */
typedef struct observable_memo observable_memo;

struct emc_observable {
    long references;
    chain_model model;
    const vector *f; /* reduced; it lives in the memo */
    observable_memo *memo;
};

/* Retains the chain and copies f. */
emc_observable *observable_new(chain_model model, const vector *f);

/* The chain if it is finite, else NULL; borrowed. */
emc_chain *observable_finite_chain(const emc_observable *f);

/* Stationary moments, as exactmc/moments.h has them. */
emc_status observable_mean(scalar *mean, emc_observable *f, emc_context *ctx);
emc_status observable_variance(scalar *variance, emc_observable *f, emc_context *ctx);
emc_status observable_asymptotic_variance(scalar *variance, emc_observable *f, emc_context *ctx);
emc_status observable_iat(scalar *time, emc_observable *f, emc_context *ctx);

/* The covariance at a lag that is a whole formula; or with a NULL g, the correlation. */
emc_status observable_lagged(scalar *x, emc_observable *f, emc_observable *g, scalar lag,
                             emc_context *ctx);

/* The covariances at lags 0, thin, 2 thin, ..., of which about `count` are wanted. They are
 * borrowed until the next call for the same values. */
emc_status observable_covariances(recurrence **covariances, emc_observable *f, long thin,
                                  long count, emc_context *ctx);

#endif
