/* The joint law of a number t and of finite variables x, whose weights are polynomials in t. */
#ifndef LATENT_MIXTURE_H
#define LATENT_MIXTURE_H

#include "latent/law.h"
#include "linalg/sparse/sparse.h"

/* The density of (t, x) is in proportion to the prior's at t, times row x of the weights. */
struct emc_mixture {
    long references;
    emc_latent *prior;
    emc_space *values; /* of x: tuples of one length */
    emc_mat *weights;  /* constant terms first; each row is positive almost everywhere */
    emc_label *names;  /* of t and the coordinates of x, or NULL */
};

DEFINE_OWNED(emc_mixture_release)

/* As emc_mixture_new, for a caller that knows the weights to be positive. It retains all. */
emc_status mixture_new(emc_mixture **d, emc_latent *prior, emc_space *values, emc_mat *weights,
                       emc_label *names, emc_context *ctx);

/* t and the coordinates of x. */
long mixture_dimension(const emc_mixture *d);

/* The marginal law of x, and the means of t^0..t^degree given each x. */
emc_status mixture_moments(vector *marginal, emc_mat **M, const emc_mixture *d, long degree,
                           emc_context *ctx);

/* The probability of each x given t, as polynomials in t; an error if they are none. */
emc_status mixture_conditionals(emc_mat **probabilities, const emc_mixture *d, emc_context *ctx);

/* The mean or the variance of a function that has a polynomial in t for each x. */
emc_status mixture_mean(scalar *mean, const emc_mixture *d, const emc_mat *F, emc_context *ctx);
emc_status mixture_variance(scalar *variance, const emc_mixture *d, const emc_mat *F,
                            emc_context *ctx);

/* The matrix has a row of finite coefficients for each of `count` values. */
emc_status require_polynomials(emc_context *ctx, const emc_mat *F, long count, const char *what);

#endif
