/* Normal and chi-square laws, and empirical Bayes. Part of <exactmc.h>. */
#ifndef EXACTMC_NORMAL_H
#define EXACTMC_NORMAL_H

/* A normal law in d >= 1 dimensions; the covariance must be symmetric and positive definite. Both
 * are copied. Cost: d^3 / 6 products of short balls, unless it is nearly singular. */
emc_status emc_normal_new(emc_normal **law, emc_vec *mean, emc_mat *covariance, emc_context *ctx);
emc_normal *emc_normal_retain(emc_normal *law);
void emc_normal_release(emc_normal *law);

/* Both are borrowed. */
emc_vec *emc_normal_mean(const emc_normal *law);
emc_mat *emc_normal_covariance(const emc_normal *law);
bool emc_normal_equal(const emc_normal *law, const emc_normal *other);

/* The law of A X, for A of full row rank. Cost: two matrix products. */
emc_status emc_normal_transform(emc_normal **image, const emc_normal *law, const emc_mat *A,
                                emc_context *ctx);

/* The law of the other coordinates, in their order, when coordinate indices[k] is values[k] for
 * each k < count. Cost: a solve in the observed coordinates and a matrix product. */
emc_status emc_normal_observe(emc_normal **given, const emc_normal *law, const long *indices,
                              long count, const emc_vec *values, emc_context *ctx);

/* E[X^k], for k > -d/2, and the variance, when X is scale > 0 times a chi-square with d >= 1
 * degrees of freedom. Cost: near-linear in the result. */
emc_status emc_chi_square_moment(mpq_t moment, long d, const mpq_t scale, long k, emc_context *ctx);
emc_status emc_chi_square_variance(mpq_t variance, long d, const mpq_t scale, emc_context *ctx);

typedef enum { EMC_SHRINK_UMVUE, EMC_SHRINK_MLE } emc_shrink_rule;

/* A zeroed one shrinks toward 0 by the UMVUE, with unit variance. */
typedef struct {
    emc_shrink_rule rule;
    mpq_srcptr variance;   /* of each x_i given its parameter; NULL: 1 */
    const emc_vec *center; /* NULL: 0 */
    bool toward_mean;      /* the center is the mean of x, and `center` is not read */
    bool positive;         /* the factor stops at 0 */
} emc_shrinkage;

/* center + (1 - c variance / |x - center|^2) (x - center) in d dimensions. The MLE has c = d; the
 * UMVUE has c = d - 2, or d - 3 toward the mean, and needs c > 0. Cost: a few passes over x. */
emc_status emc_empirical_bayes(emc_vec **estimate, const emc_vec *x, emc_shrinkage how,
                               emc_context *ctx);

/* E|(1 - c / |X|^2) X - theta|^2 when theta ~ N(0, tau2 I) and X ~ N(theta, I) in d dimensions. It
 * is infinite when d <= 2 and c is not 0: then *finite is false and `risk` is left alone. Cost: a
 * few operations. */
emc_status emc_shrinkage_risk(mpq_t risk, bool *finite, long d, const mpq_t tau2, const mpq_t c,
                              emc_context *ctx);

/* The same at a fixed theta with |theta|^2 = theta2, with `digits` as in algebra.h. */
emc_status emc_stein_risk(mpq_t risk, bool *finite, long d, const mpq_t theta2, const mpq_t c,
                          long digits, emc_context *ctx);

#endif
