/* Gaussian chains from the inside. doc/algorithms/gaussian.md derives what is here.
 *
 * The state is kept centred and with a constant appended: y = (x - mean, 1). An observable is then
 * a vector of d + 1 coefficients, of which the last is its stationary mean. A product of two is the
 * quadratic form y H y, stored as the lower triangle of the symmetric H. */
#ifndef GAUSSIAN_GIBBS_H
#define GAUSSIAN_GIBBS_H

#include "estimate/derivation.h"
#include "gaussian/normal.h"
#include "sampler/scan.h"

/* Drawing one block given the rest: y becomes B y plus noise that is independent of y. */
typedef struct {
    long size;
    long *coordinate;
    emc_mat *noise;         /* its covariance, on those coordinates */
    sparse_mat *observable; /* the update's action on observables: the transpose of B */
} block_update;

struct emc_gaussian {
    long references;
    long dimension;
    emc_normal *target;
    const emc_mat *precision; /* borrowed from the target */
    scan_plan plan;
    block_update *update;         /* for each block of the plan */
    linear_operator step;         /* on observables */
    linear_operator product_step; /* on their products; without links until first needed */
    sparse_mat *covariance;       /* of y */
    emc_label *memo;
    bool is_autoregression; /* then its one update is of all coordinates, and no Gibbs draw */
    bool is_scalar;         /* in the language, a state is a number and not a list of one */
};

/* The models of its affine and its quadratic functions, and the parts that they share. */
extern const model_type gaussian_model, quadratic_model;
void gaussian_model_retain(void *G);
void gaussian_model_release(void *G);
emc_label **gaussian_model_memo(void *G);

/* The update that draws the members given the rest, under a precision matrix. It is to clear. */
emc_status block_update_init(block_update *update, const bool *member, const emc_mat *Q,
                             emc_context *ctx);
void block_update_clear(block_update *update);
sparse_mat *update_on_products(const block_update *update, long dimension);

/* The symmetric H for which an observable of the quadratic model is (x, 1) H (x, 1). */
emc_mat *gaussian_quadratic_form(const emc_gaussian *G, const vector *f);

/* The observable a . x + constant, and the way back to a and the constant. */
emc_status gaussian_affine_observable(emc_observable **f, emc_gaussian *G,
                                      const emc_vec *coefficients, scalar constant,
                                      emc_context *ctx);
emc_vec *gaussian_coefficients(scalar *constant, const emc_gaussian *G, const vector *f);

/* The average of an observable of either model. */
emc_status gaussian_observable_average(emc_estimator **e, emc_observable *f, emc_schedule times,
                                       emc_gaussian_start start, emc_context *ctx);

/* As emc_gaussian_average and emc_gaussian_explain, in any domain. */
emc_status gaussian_average(emc_estimator **e, emc_gaussian *G, const emc_vec *coefficients,
                            scalar constant, emc_schedule times, emc_gaussian_start start,
                            emc_context *ctx);
emc_status gaussian_explain(derivation **derived, emc_estimator *e, const long *given, long count,
                            emc_context *ctx);

/* One step of G's scan, from the operators that its plan holds for the blocks, which it clears. */
emc_status gaussian_scan_operator(linear_operator *step, emc_gaussian *G, emc_context *ctx);

/* The transpose of the mean's one-step map M: the step on the first d coefficients. */
emc_status gaussian_step_matrix(emc_mat **A, const emc_gaussian *G, emc_context *ctx);

/* A d by d matrix as an operator on observables, with zeros for the constant. */
sparse_mat *pad_with_zeros(const emc_mat *A);

/* The w with w - A w = f, on the first d coefficients, and 0 in the last. */
emc_status gaussian_poisson(vector *w, const emc_gaussian *G, const vector *f, emc_context *ctx);

/* Where H_ij is stored, and so how many entries a triangle of that size has. */
static inline long pair_index(long i, long j)
{
    return i >= j ? i * (i + 1) / 2 + j : j * (j + 1) / 2 + i;
}

static inline long triangle(long size)
{
    return pair_index(size, 0);
}

/* Products of observables: their step, borrowed; and the matrix that takes g to f g. */
emc_status gaussian_product_step(const linear_operator **step, emc_gaussian *G, emc_context *ctx);
sparse_mat *gaussian_multiplier(const vector *f);

/* The row that gives the mean of a product when y has this mean, of length d + 1, and its first d
 * entries have this covariance (NULL: 0). */
void product_row(vector *row, const emc_vec *mean, const emc_mat *covariance);

#endif
