/* The signs that a formula can have in a region. Each answer holds all that it does have, and may
 * hold more. doc/algorithms/proofs.md has the arguments. */
#ifndef PROVE_RANGE_H
#define PROVE_RANGE_H

#include "prove/region.h"

/* A little effort, and all that does not need Z3. They take numbers too. */
sign_set quick_signs(region *r, scalar x);
sign_set region_signs(region *r, scalar x);

/* Whether the facts are seen to contradict each other. */
bool region_contradicts_itself(region *r);

/* Whether x is proved to be 0 wherever it is defined, though not as a rational function. */
bool formula_vanishes(region *r, scalar x);

/* The rest is shared by the files that find signs. */

/* The best bounds of a symbol, by earlier ones: from the facts, and from what the symbol is. */
enum { MOST_BOUNDS = 3 };
typedef struct {
    struct limit {
        scalar value;
        bool is_strict;
    } limit[MOST_BOUNDS];
    int count;
} limit_list;

typedef struct range {
    limit_list lower, upper;
    sign_set signs;
} range;

const range *region_range(region *r, long s);
void region_forget_ranges(region *r);

/* A fraction that bounds a range on that side, by way of the ranges of earlier symbols. */
bool constant_limit(scalar *limit, region *r, const range *of, int side);

/* The last symbol of x that depends on a variable, or -1. */
long last_moving_symbol(const ring *R, scalar x);

/* Whether symbol s is -1 to a count; and that count modulo 2, if the region fixes it, or else -1.
 */
bool is_alternating(const ring *R, long s);
int region_parity(region *r, long variable);

/* Whether p is exp(y) - 1, which has the sign of y. */
bool is_exp_minus_one(scalar *y, scalar p);

typedef struct {
    region *r;
    long steps; /* that are left */
    bool is_thorough;
    bool ignores_facts; /* but for the bounds that they give */
} prover;

sign_set prove_signs(prover *p, scalar x);

/* Methods for an irreducible polynomial: getting rid of one symbol, induction on one integer
 * variable, and trying each cell of the only variable. */
sign_set signs_by_elimination(prover *p, scalar x);
sign_set signs_by_induction(prover *p, scalar x);
sign_set signs_by_cells(region *r, scalar x, long variable, bool ignores_own_fact);

/* Whether x is a + b sqrt(y) in its last root; false if it has no root. */
bool split_by_last_root(scalar *a, scalar *b, scalar *y, scalar x);

#endif
