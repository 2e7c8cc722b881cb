/* The computations with one output that expressions are made of. */
#ifndef NUMBER_REAL_OPERATION_H
#define NUMBER_REAL_OPERATION_H

#include "number/real/computation.h"

/* These go on from the values of real_function, which are operations too. */
typedef enum {
    OPERATION_ADD = REAL_FUNCTION_COUNT,
    OPERATION_SUB,
    OPERATION_MUL,
    OPERATION_DIV,
    OPERATION_POWER,
    OPERATION_NONE /* the number came from some other routine, or is no real */
} operation;

int operation_of(scalar x);

static inline scalar operand_of(scalar x, int k)
{
    return computation_of(x)->input[k];
}

/* Whether x is that function of a fraction. */
static inline bool is_function_of_fraction(scalar x, real_function function)
{
    return operation_of(x) == (int)function && scalar_is_rational(operand_of(x, 0));
}

/* z = x op y, or a function of x alone, just as it stands. The caller has checked the domain. */
void real_operate(scalar *z, int op, scalar x, scalar y);

/* The four operations of arithmetic, simplified where that is plain. */
void real_combine(scalar *z, operation op, scalar x, scalar y);

/* exp(x), which is 1 for x = 0. */
void real_exp(scalar *y, scalar x);

bool operations_identical(scalar x, scalar y);

#endif
