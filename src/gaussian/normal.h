/* Normal laws from the inside, and the laws and estimates that come of them. */
#ifndef GAUSSIAN_NORMAL_H
#define GAUSSIAN_NORMAL_H

#include "number/vec.h"

struct emc_normal {
    long references;
    long dimension;
    emc_vec *mean;
    emc_mat *covariance;
    emc_mat *precision; /* NULL until normal_precision is called */
};

/* Takes over a mean and a covariance that is known to be positive definite. */
emc_normal *normal_adopt(emc_vec *mean, emc_mat *covariance);

/* The inverse of the covariance; borrowed. */
emc_status normal_precision(const emc_mat **precision, emc_normal *law, emc_context *ctx);

emc_status require_symmetric(emc_context *ctx, const emc_mat *covariance);

/* The indices are distinct coordinates of the law; `what` names their list. */
emc_status require_coordinates(emc_context *ctx, const emc_normal *law, const long *indices,
                               long count, const char *what);

/* What the functions of the same names in exactmc/normal.h do with fractions, in any domain. The
 * `variance` stands for how.variance, and the risk may be infinite. */
emc_status normal_equal(bool *equal, const emc_normal *law, const emc_normal *other,
                        emc_context *ctx);
emc_status chi_square_moment(scalar *moment, scalar d, scalar scale, long k, emc_context *ctx);
emc_status chi_square_variance(scalar *variance, scalar d, scalar scale, emc_context *ctx);
emc_status empirical_bayes(emc_vec **estimate, const emc_vec *x, emc_shrinkage how, scalar variance,
                           emc_context *ctx);
emc_status shrinkage_risk(scalar *risk, scalar d, scalar tau2, scalar c, emc_context *ctx);

/* E|(1 - c / |X|^2) X - theta|^2 when X ~ N(theta, I) in d dimensions and |theta|^2 = theta2. It
 * may be infinite. For an odd or large d it is enclosed, but never proved equal to another number.
 */
emc_status stein_risk(scalar *risk, long d, scalar theta2, scalar c, emc_context *ctx);

#endif
