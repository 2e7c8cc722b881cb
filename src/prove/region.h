/* A region: the values of the variables at which some facts hold. An equation that can be solved
 * for a variable pins that, and it is then put in everywhere. */
#ifndef PROVE_REGION_H
#define PROVE_REGION_H

#include "formula/substitute.h"

/* That the sign of a value is in a set. One that is linear in its last symbol also bounds that, by
 * earlier symbols. */
typedef struct {
    scalar value;
    sign_set signs;
    bool is_derived; /* from the others, so that a point need not be checked against it */

    int side; /* 1 if the symbol is at least the limit, -1 if it is at most that, or 0 */
    long symbol;
    scalar limit;
    bool is_strict;
} fact;

typedef struct {
    ring *R;
    emc_context *ctx; /* for questions about numbers; its errors are not passed on */
    fact *fact;
    long facts, capacity;
    assignment pins;
    long pinned;
    bool is_empty; /* as has been proved */

    assignment point; /* a value for each variable; those of the pinned ones are not used */
    bool has_point;   /* whether that is known to lie in the region */

    struct range **range; /* by symbol, as far as they have been worked out; see range.h */
    long ranges;
} region;

region *region_new(ring *R, emc_context *ctx);
region *region_copy(const region *r);
void region_free(region *r);
DEFINE_OWNED(region_free)

/* Narrows the region to where the sign of x is in the set. The variables of x are not pinned. */
void region_add(region *r, scalar x, sign_set signs);
void region_pin(region *r, long variable, scalar value);

/* Notes what has been proved to hold throughout, to be looked up by that very formula. */
void region_remember(region *r, scalar x, sign_set signs);

/* Writes the facts in the symbols of the present run. */
void region_refresh(region *r);

/* What a fact about exactly this formula says, or ANY_SIGN. */
sign_set region_lookup(const region *r, scalar x);

/* The side on which an integer variable is bounded, as the ring's oracle gives it. */
int region_bound(long *bound, region *r, long variable);

/* The sign of x at a point; ANY_SIGN if it cannot be found. */
sign_set sign_at(const region *r, scalar x, const assignment *point);

/* The first fact that is not known to hold at the point, or NULL. */
const fact *region_violation(const region *r, const assignment *point);

static inline bool is_one_sign(sign_set s)
{
    return (s & (s - 1)) == 0;
}

static inline sign_set signs_negated(sign_set s)
{
    return (s & ZERO) | (s & NEGATIVE ? POSITIVE : 0) | (s & POSITIVE ? NEGATIVE : 0);
}

static inline sign_set signs_times(sign_set s, sign_set t)
{
    return (s & POSITIVE ? t : 0) | (s & NEGATIVE ? signs_negated(t) : 0) |
           (s & ZERO && t ? ZERO : 0);
}

static inline sign_set signs_plus(sign_set s, sign_set t)
{
    if (signs_negated(s) & t & NONZERO)
        return ANY_SIGN;
    return ((s | t) & NONZERO) | (s & t & ZERO);
}

/* Of a power, whose base is not 0 if the exponent is negative. */
static inline sign_set signs_raised(sign_set s, long exponent)
{
    s &= exponent < 0 ? NONZERO : ANY_SIGN;
    return exponent % 2 ? s : (s & ZERO) | (s & NONZERO ? POSITIVE : 0);
}

#endif
