/* The steps that lead to the variance of an average, as a textbook would set them out. Part of
 * <exactmc.h>. Everything in a derivation belongs to it, and is there to be read. */
#ifndef EXACTMC_DERIVATION_H
#define EXACTMC_DERIVATION_H

#include "estimator.h"

/* For n >= from, a sequence is the sum of c n^j r^n over the rows (c, j, r) of `terms`, with r
 * descending. `terms` is NULL if some r is irrational, or if the sequence was too costly to find.
 */
typedef struct {
    emc_mat *terms;
    long from;
} emc_closed_form;

/* One average. Lag k is k scheduled times apart, and the lists stop after 12 items. */
typedef struct {
    emc_vec *f; /* for each state; on a Gaussian chain, the coefficients of x - mean, then theta */
    mpq_t mean, variance;

    /* From the stationary law; NULL or 0 if there are several. */
    emc_vec *covariances;             /* at the lags below N */
    emc_vec *numerator, *denominator; /* of their generating function; NULL if it is too costly */
    emc_closed_form covariance_form;  /* in the lag */
    emc_closed_form variance_form;    /* of N^2 times the variance, in N */
    mpq_t stationary_variance;
    bool has_asymptotic_variance; /* not if the average is thinned, or the chain large */
    mpq_t asymptotic_variance;

    /* From any other start; otherwise NULL or 0. */
    emc_vec *means; /* of f at the scheduled times */
    emc_closed_form mean_form;
    mpq_t bias, mse; /* 0 if there are several stationary laws */
} emc_working;

typedef enum {
    EMC_HYPOTHESIS_UNCHECKED, /* there is no summary, or the chain's matrix is too large to form */
    EMC_HYPOTHESIS_HOLDS,
    EMC_HYPOTHESIS_FAILS_AT_START, /* only the first averaged state is not drawn afresh */
    EMC_HYPOTHESIS_NOT_LUMPABLE,
    EMC_HYPOTHESIS_DRAW_DEPENDS
} emc_verdict;

/* On a finite chain, the states `from` and `other` have these two chances: of moving to the summary
 * of `to` if it is not lumpable, and of `to` given that move if the draw depends. On a Gaussian
 * chain, the present coordinate `from` moves the next value of `to`, or of the draw. */
typedef struct {
    emc_verdict verdict;
    long from, other, to;
    mpq_t chance, other_chance;
} emc_hypothesis;

/* Whether the covariances of the conditional mean are those of f one lag on, as in a two-block
 * Gibbs sampler; and, if the average is thinned, whether they are a positive mixture of powers r^k
 * with r >= 0. If so, then from the stationary law the termwise average is no worse at any N. */
typedef enum { EMC_SHIFT_UNCHECKED, EMC_SHIFT_HOLDS, EMC_SHIFT_FAILS } emc_lag_shift;

typedef enum { EMC_FORM_PLAIN, EMC_FORM_TERMWISE, EMC_FORM_PATHWISE } emc_estimator_form;

typedef struct {
    emc_estimator_form form; /* of the estimator that was asked about */
    emc_schedule times;
    emc_space *states;   /* NULL on a Gaussian chain */
    emc_vec *pi, *start; /* on a finite chain; NULL if there are several laws, or no other start */
    mpq_t theta;         /* the stationary mean */
    emc_working raw;
    emc_working termwise; /* its f is NULL if nothing is conditioned on */

    emc_partition *summary; /* on a finite chain, or NULL */
    emc_mat *blocks;        /* for each value of it: its probability, and f's mean and variance */
    emc_hypothesis hypothesis;

    /* The two parts of the raw variance given the summary's path, unless those are too many. */
    bool has_identity;
    mpq_t pathwise_variance, residual_variance;

    emc_lag_shift lag_shift; /* unchecked if nothing is conditioned on, or if it is too costly */
} emc_derivation;

/* With a summary g, which may be NULL, the derivation also conditions on it. An estimator that is
 * already conditioned is derived from its raw average. Costs the variances, and about a second at
 * most for closed forms. */
emc_status emc_explain(emc_derivation **result, emc_estimator *e, emc_partition *g,
                       emc_context *ctx);

/* The same on a Gaussian chain, given `count` of the coordinates. */
emc_status emc_gaussian_explain(emc_derivation **result, emc_estimator *e, const long *given,
                                long count, emc_context *ctx);

void emc_derivation_free(emc_derivation *shown);

#endif
