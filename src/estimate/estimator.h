/* Estimators from the inside. */
#ifndef ESTIMATE_ESTIMATOR_H
#define ESTIMATE_ESTIMATOR_H

#include "estimate/model.h"
#include "label/space.h"

/* The law of X_0, as far as first and second moments need it. */
typedef struct {
    long references;
    vector law; /* the row on observables: for a finite chain, the probabilities */

    /* On a finite chain that says all. A Gaussian one gives second moments in one of two ways. If
     * the spread of an average given X_0 does not depend on X_0, as in a sweep in fixed order,
     * `excess` is the matrix E with w E w = Var(w(X_0)) less the stationary variance of w.
     * Otherwise it is NULL, and `products` is the row on products. */
    sparse_mat *excess;
    vector products;

    /* A Gaussian start as it was given; a point has no covariance. */
    emc_vec *mean;
    emc_mat *covariance;
} start_law;

/* Copies the row. The maker fills in any other part, which the start then owns. */
start_law *start_law_new(const vector *law);
void start_law_release(start_law *start);
DEFINE_OWNED(start_law_release)

struct emc_estimator {
    long references;
    emc_chain *chain;         /* borrowed from f; NULL if the chain is not finite */
    emc_observable *f;        /* what is averaged; its values are f->f */
    emc_observable *original; /* what was averaged before any conditioning */
    emc_schedule times;
    scalar count, delay; /* N and the burn-in; if either is a formula, `times` has a stand-in */
    start_law *start;    /* NULL: the stationary law */

    /* If it is not NULL, the estimator is the mean of the average given this summary at all the
     * scheduled times. */
    emc_partition *path_summary;

    /* If `source` is not NULL, f is the mean of its f given a summary: a partition of a finite
     * chain's states, or a list of a Gaussian chain's coordinates. */
    emc_estimator *source;
    emc_partition *term_summary;
    emc_label *term_coordinates;

    /* Whether f is a conditional mean that is undefined, and stored as 0, in some states that the
     * stationary start never reaches. */
    bool has_gaps;

    bool knows_mean, knows_variance;
    scalar mean, variance;
};

/* The steps between scheduled times. A single term is never thinned. */
static inline long estimator_thin(const emc_estimator *e)
{
    return e->times.N > 1 ? e->times.thin : 1;
}

/* Checks the schedule, and retains f and the start. */
emc_status estimator_new(emc_estimator **e, emc_observable *f, emc_schedule times, start_law *start,
                         emc_context *ctx);

/* An average at the same times as another. */
emc_estimator *estimator_new_like(const emc_estimator *e, emc_observable *f, start_law *start);

/* Fails if N or the burn-in is a formula. `what` names the result: "the law". */
emc_status require_numeric_times(emc_context *ctx, const emc_estimator *e, const char *what);

/* The term or the sum of a recurrence at N - 1. */
emc_status estimator_last_term(scalar *x, const emc_estimator *e, recurrence *R,
                               recurrence_order order, emc_context *ctx);

/* The same estimator with nothing worked out yet, for its maker to change before sharing it. */
emc_estimator *estimator_copy(const emc_estimator *e);

/* The same average of h, a conditional mean of its f on the same chain. The caller records the
 * summary. It is an error if e is already conditioned on a path. */
emc_status estimator_replace_terms(emc_estimator **conditioned, emc_estimator *e, const vector *h,
                                   emc_context *ctx);

/* `what` names the result that needs a finite chain: "law". */
emc_status require_finite_estimator(emc_context *ctx, const emc_estimator *e, const char *what);

/* What the functions of the same names in exactmc/ give as fractions, in any domain. The effective
 * sample size may be infinite. */
emc_status estimator_mean(scalar *mean, emc_estimator *e, emc_context *ctx);
emc_status estimator_variance(scalar *variance, emc_estimator *e, emc_context *ctx);
emc_status estimator_bias(scalar *bias, emc_estimator *e, emc_context *ctx);
emc_status estimator_mse(scalar *mse, emc_estimator *e, emc_context *ctx);
emc_status estimator_ess(scalar *ess, emc_estimator *e, emc_context *ctx);
emc_status estimator_moment(scalar *moment, emc_estimator *e, long k, emc_context *ctx);
emc_status estimator_value(scalar *value, emc_estimator *e, const long *path, long length,
                           emc_context *ctx);
emc_status estimator_residual_variance(scalar *residual, emc_estimator *e, const emc_partition *g,
                                       emc_context *ctx);

/* The means of f at the scheduled times, from a start that is not NULL; borrowed until the next
 * moment of an average of the same values. */
emc_status estimator_means(recurrence **means, emc_estimator *e, emc_context *ctx);

/* The law of a finite chain's state at the first scheduled time; scalar_is_zero tells its zeros. */
emc_status estimator_first_law(vector *law, const emc_estimator *e, emc_context *ctx);

/* Makes an empty operator the step from one scheduled time to the next. */
emc_status estimator_stride(linear_operator *stride, const emc_estimator *e, emc_context *ctx);

#endif
