/* Putting values in for variables, and differentiating by them. */
#ifndef FORMULA_SUBSTITUTE_H
#define FORMULA_SUBSTITUTE_H

#include "formula/ring.h"

/* Values for some variables, by their symbols. A zeroed one has none. */
typedef struct {
    scalar *value; /* infinite where there is none */
    long size;
} assignment;

#define ASSIGNMENT(name) SCOPED(assignment_clear) assignment name = {0}

void assignment_clear(assignment *a);
void assignment_set(assignment *a, const assignment *source);
void assign(assignment *a, long variable, scalar value);

static inline bool is_assigned(const assignment *a, long variable)
{
    return variable < a->size && !scalar_is_infinite(a->value[variable]);
}

/* Puts all the values in at once, and makes the other symbols again as the present run would. If no
 * variable is left, the result is a number. It is false, and y stays, where x is undefined or is
 * not known to be defined. It never divides a case. */
bool formula_substitute(scalar *y, scalar x, const assignment *a);
bool formula_put(scalar *y, scalar x, long variable, scalar value);

/* The derivative by a real variable. It may test whether an operand is 0. */
emc_status formula_derivative(scalar *y, scalar x, long variable, emc_context *ctx);

#endif
