/* An operator that is ready to act on vectors of balls, from one side and at one precision. */
#ifndef LINALG_SPARSE_BALL_OPERATOR_H
#define LINALG_SPARSE_BALL_OPERATOR_H

#include "linalg/sparse/operator.h"
#include "number/arb.h"

/* Fractions are read at the `working` precision, and reals, which may be dear, at the `given`. */
typedef struct {
    long given, working;
} precisions;

void scalar_enclose_at(arb_t ball, scalar x, precisions at);

/* The weights of v, to free with _arb_vec_clear. */
arb_ptr vector_enclose_weights(const vector *v, precisions at);

typedef enum {
    BALLS_FORWARD,  /* x A */
    BALLS_BACKWARD, /* A x */
    BALLS_ABSOLUTE  /* M x, for some M >= |A| */
} ball_action;

typedef struct ball_operator ball_operator;

/* Borrows A. */
ball_operator *ball_operator_new(const linear_operator *A, ball_action action, precisions at);
void ball_operator_free(ball_operator *B);
DEFINE_OWNED(ball_operator_free)

/* y may be x. */
void ball_operator_apply(arb_ptr y, ball_operator *B, arb_srcptr x);

/* Sets the entries of a square A, row by row, in rows of `stride` places. */
void ball_operator_form(arb_ptr matrix, long stride, ball_operator *B);

/* The operations on balls in one application. */
double ball_operator_cost(const linear_operator *A);

#endif
