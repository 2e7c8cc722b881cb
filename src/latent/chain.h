/* Chains whose state is a finite x and a number z that need not be. doc/algorithms/latents.md
 * derives what is here.
 *
 * An observable has a polynomial in z for each x. Those of bounded degree form a vector space that
 * a step maps into itself, and each such space is a model for estimate/. */
#ifndef LATENT_CHAIN_H
#define LATENT_CHAIN_H

#include "estimate/derivation.h"
#include "latent/mixture.h"
#include "sampler/scan.h"

/* In a Gibbs sampler, drawing x given z gives a polynomial of higher degree that is the same for
 * every x. An observable keeps one such `shared` polynomial, which is added to that of each x. Its
 * coefficients come first, and then those of z^0 for each x, those of z^1, and so on. */
typedef struct polynomial_space {
    emc_latent_chain *chain; /* which owns the space */
    long degree, shared, size;
    emc_label *memo;
    struct polynomial_space *next;

    /* Each is NULL or empty until it is first needed. */
    sparse_mat *integrate;       /* the mean given x */
    linear_operator draw_finite; /* in a Gibbs sampler, the mean given z */
    linear_operator step;
} polynomial_space;

struct emc_latent_chain {
    long references;
    long count; /* of the values of x */
    emc_space *values;
    polynomial_space *spaces;

    /* Either x is a chain, and z is drawn afresh given each x... */
    emc_chain *base;
    emc_latent **draw;

    /* ...or they are the two blocks of a Gibbs sampler. */
    emc_mixture *target;
    emc_mat *conditionals; /* of x given z */
    vector marginal;       /* of x */
    scan_plan plan;
};

DEFINE_OWNED(emc_latent_chain_release)

extern const model_type latent_model;

static inline long coefficient_index(const polynomial_space *V, long x, long power)
{
    return V->shared + power * V->chain->count + x;
}

/* The space of an observable on such a chain, or NULL for any other. */
static inline polynomial_space *observable_space(const emc_observable *f)
{
    return f->model.type == &latent_model ? f->model.chain : NULL;
}

/* The stationary law of x, borrowed; and the means of z^0..z^degree given each x. */
emc_status latent_chain_pi(const vector **pi, emc_latent_chain *J, emc_context *ctx);
emc_status latent_chain_moments(emc_mat **M, const emc_latent_chain *J, long degree,
                                emc_context *ctx);

/* Whether block b of a Gibbs sampler's plan is z. */
static inline bool draws_latent(const emc_latent_chain *J, long b)
{
    return J->plan.member[b * J->plan.dimension];
}

/* The space of that degree, borrowed, with its `integrate`; the second adds its step. */
emc_status polynomial_space_get(polynomial_space **V, emc_latent_chain *J, long degree,
                                emc_context *ctx);
emc_status polynomial_space_step(polynomial_space *V, emc_context *ctx);
void polynomial_spaces_free(polynomial_space *first);

/* The space that holds the products of two of V's observables, perhaps without its `integrate`. */
polynomial_space *product_space(const polynomial_space *V);

/* Takes a function of x to the observable that it is. */
sparse_mat *finite_inclusion_matrix(const polynomial_space *V);

/* Takes g in `from` to f g in `to`, for f in V. Terms that do not fit are dropped. */
sparse_mat *polynomial_multiplier(const polynomial_space *to, const polynomial_space *from,
                                  const polynomial_space *V, const vector *f);

/* The row that gives the means of V's observables when x has these probabilities, and z is drawn
 * given x or, if `z` is not NULL, is that number. */
emc_status polynomial_row(vector *row, polynomial_space *V, const vector *weights, const scalar *z,
                          emc_context *ctx);

/* An observable as users write it: a row of coefficients for each x. */
emc_mat *observable_polynomials(const emc_observable *f);

#endif
