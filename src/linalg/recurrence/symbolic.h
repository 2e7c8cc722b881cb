/* The recurrence engine where the number of steps is a formula. */
#ifndef LINALG_RECURRENCE_SYMBOLIC_H
#define LINALG_RECURRENCE_SYMBOLIC_H

#include "linalg/recurrence/recurrence.h"

/* In each, k is a whole formula that is known not to be negative. */

/* What recurrence_get gives. */
emc_status symbolic_term(scalar *x, const vector *u, const linear_operator *A, const vector *v,
                         recurrence_order order, scalar k, emc_context *ctx);

/* Term k of a sequence of vectors, given a monic polynomial in t that annihilates it and as many
 * first terms as its degree. */
typedef struct {
    emc_vec **term;
    long count;
} vec_sequence;

emc_status sequence_closed_form(emc_vec **term, const vec_sequence *first, scalar annihilator,
                                scalar t, scalar k, emc_context *ctx);

#endif
