/* Laws of one number that need not be finite. All that is used of them is their moments. */
#ifndef LATENT_LAW_H
#define LATENT_LAW_H

#include "dist/dist.h"

struct emc_latent {
    long references;
    emc_latent_kind kind;
    scalar parameter[2];
    emc_dist *finite; /* if it is not NULL, this is the law, and the kind means nothing */
};

DEFINE_OWNED(emc_latent_release)

/* What the language calls a kind, and its parameters; the second may be NULL. */
typedef struct {
    const char *name, *parameter[2];
} latent_family;

extern const latent_family latent_families[];

/* As the functions of the same names in exactmc/latent.h, in any domain. */
emc_status latent_new(emc_latent **law, emc_latent_kind kind, scalar first, scalar second,
                      emc_context *ctx);
emc_status latent_moment(scalar *moment, const emc_latent *law, long k, emc_context *ctx);

/* Sets moments[0..degree], which are 0 at first, to the means of those powers. */
emc_status latent_moments(scalar *moments, const emc_latent *law, long degree, emc_context *ctx);

/* Each row of F is a polynomial, constant term first, and the same row of M holds the integrals of
 * the powers against some measure. These integrate each polynomial, or its square. */
emc_vec *integrate_rows(const emc_mat *F, const emc_mat *M);
emc_vec *integrate_squares(const emc_mat *F, const emc_mat *M);

#endif
