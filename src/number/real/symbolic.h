/* What the numbers know of formulas, which are the business of formula/.
 *
 * A formula is held as a real is, by a computation that has no inputs. Its ball says nothing, so
 * code that has not thought of formulas can only find them undecided. A computation that is given
 * a formula as an input runs at once, on scalars, and its outputs are formulas too. */
#ifndef NUMBER_REAL_SYMBOLIC_H
#define NUMBER_REAL_SYMBOLIC_H

#include "number/real/computation.h"

/* Some operand of each of these is a formula. */
typedef struct symbolic_type {
    void (*combine)(scalar *z, int operation, scalar x, scalar y);
    emc_status (*power)(scalar *z, scalar x, scalar y, emc_context *ctx);
    emc_status (*function)(scalar *y, real_function function, scalar x, emc_context *ctx);
    emc_status (*test)(bool *holds, scalar x, sign_set wanted, emc_context *ctx);

    /* Makes a real x a formula, fit to combine with `like`; or makes it one that is unknown. */
    void (*adopt)(scalar *x, scalar like);
    void (*give_up)(scalar *x, scalar like);

    /* Replaces a formula in no variable by its number. */
    void (*simplify)(scalar *x);

    bool (*write)(text_buffer *text, scalar x, bool as_latex);
} symbolic_type;

/* NULL for any number but a formula. */
static inline const symbolic_type *symbolic_type_of(scalar x)
{
    return scalar_is_real(x) ? computation_of(x)->routine->symbolic : NULL;
}

static inline const symbolic_type *symbolic_type_of_either(scalar x, scalar y)
{
    return symbolic_type_of(x) ? symbolic_type_of(x) : symbolic_type_of(y);
}

/* The field whose elements are scalars. It takes a pivot that is not plainly 0, so a matrix must
 * hold only fractions and formulas. It has no functions, powers or roots. */
field scalar_field(void);

#endif
