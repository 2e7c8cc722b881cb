/* A deferred fraction is a real that is known to be rational: an output of a computation that takes
 * fractions to fractions, and whose inputs are fractions, deferred or not. Its digits and its sign
 * come from balls, like those of any real. To settle it is to work the fraction out, which is done
 * when that is cheaper than a narrower ball, as for a tie or an exact 0, or when the fraction
 * itself is wanted. So deferring changes the cost of an answer, and never the answer.
 *
 * A primitive with a dear exact route, such as a solve, goes like this:
 *
 *     if (!should_defer(ctx, exact_cycles, ball_cycles))
 *         return suggest_digits(ctx, solve_exactly(x, ...));
 *     static const routine solving = {.enclose = ..., .settle = ..., .free_data = ...};
 *     c = computation_new((computation_plan){&solving, ..., .exact_cost = exact_cycles});
 *
 * and gives the outputs of c, but a plain 0 wherever the structure shows one. Its `enclose` may
 * leave balls wide or not finite; its `settle` calls solve_exactly. doc/algorithms/digits.md has
 * the arguments. */
#ifndef NUMBER_REAL_DEFERRED_H
#define NUMBER_REAL_DEFERRED_H

#include "number/real/computation.h"
#include "number/vec.h"

#include <math.h>

/* A context's patience is the cycles that an exact route may take before it is deferred. */
#define PATIENCE_NONE 0.0          /* for tests: all that can be deferred is */
#define PATIENCE_FOR_DIGITS 1e7    /* digits or an order are wanted */
#define PATIENCE_FOR_REPORT 1e10   /* the fraction would be shown, but digits will do */
#define PATIENCE_FOR_EQUALITY 3e11 /* it is probably needed, unless a ball shows a difference */
#define PATIENCE_ENDLESS INFINITY  /* the default: nothing is deferred */

typedef struct {
    emc_context *ctx;
    double before;
} patience_scope;

static inline patience_scope patience_enter(emc_context *ctx, double cycles)
{
    patience_scope outer = {ctx, ctx->patience};
    if (ctx->patience > PATIENCE_NONE || isinf(cycles))
        ctx->patience = cycles;
    return outer;
}

static inline void patience_leave(const patience_scope *outer)
{
    outer->ctx->patience = outer->before;
}

/* Sets the patience until the block is left. PATIENCE_NONE gives way to PATIENCE_ENDLESS alone. */
#define PATIENCE(ctx, cycles)                                                                      \
    __attribute__((unused)) SCOPED(patience_leave) const patience_scope patience_ =                \
        patience_enter(ctx, cycles)

/* The cycles of one operation on short balls, which is the unit of a computation's `cost`. */
#define BALL_CYCLES 100.0

/* Given the cycles of each route; the exact one's are INFINITY if it would pass a limit. */
static inline bool should_defer(const emc_context *ctx, double exact, double balls)
{
    return !ctx->is_proving &&
           (ctx->patience == PATIENCE_NONE || (exact > ctx->patience && exact > 2 * balls));
}

/* Passes on the status of an exact route, with a hint if it was refused for its size. */
emc_status suggest_digits(emc_context *ctx, emc_status status);

bool scalar_is_deferred(scalar x);

/* The cycles that it would take to settle the deferred fractions that x is or rests on. */
double settling_cost(scalar x);

/* Settles those, and replaces x by its fraction if it is one of them. It fails only at a limit. */
emc_status scalar_settle(scalar *x, emc_context *ctx);

/* The same in each weight and the scale, so that a vector of deferred fractions turns rational. */
emc_status vector_settle(vector *v, emc_context *ctx);

/* For getters with no context: whether x is a fraction, or one that the default limits allow. */
bool scalar_get_fraction(mpq_t result, scalar x);

#endif
