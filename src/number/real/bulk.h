/* Long sums and products as single computations, where one for each operation would take most of
 * the time and the memory. */
#ifndef NUMBER_REAL_BULK_H
#define NUMBER_REAL_BULK_H

#include "number/vector.h"

/* From this length on. A shorter sum may still be printed as an expression. */
enum { BULK_LENGTH = 64 };

/* Refuses that many outputs if they could not be held even as balls. */
emc_status require_balls(emc_context *ctx, double count, const char *what);

/* The sum of the products of the weights of u and v, or of those of u if v is NULL. */
void bulk_dot(scalar *dot, const vector *u, const vector *v);

/* Gives a whole power of a fraction as a deferred one, if only digits are wanted and it is long. */
bool defer_power(scalar *z, scalar x, scalar k, const emc_context *ctx);

/* Products along a tree: w[0] = 1, and w[i] = w[parent[i]] ratio[i] for 0 < i < count, where
 * parent[i] < i. A NULL `parent` stands for i - 1. The ratios are positive fractions.
 *
 * Gives the w[i] as deferred fractions, unless they are short enough to be worked out; then it does
 * nothing and returns false. `what` names them if they turn out too long. */
bool defer_products(vector *w, const long *parent, const scalar *ratio, long count,
                    const char *what, const emc_context *ctx);

#endif
