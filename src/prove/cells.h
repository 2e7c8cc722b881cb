/* One variable, cut into cells on each of which some polynomials keep their signs. */
#ifndef PROVE_CELLS_H
#define PROVE_CELLS_H

#include "prove/region.h"

/* A list of numbers. A zeroed one is empty. */
typedef struct {
    scalar *at;
    long count, capacity;
} number_list;

#define NUMBER_LIST(name) SCOPED(number_list_clear) number_list name = {0}

void number_list_add(number_list *list, scalar x);
void number_list_clear(number_list *list);

/* Adds the places where a polynomial in that variable alone may change its sign. It is false if
 * some may have been missed. */
bool add_cuts(number_list *cuts, const region *r, scalar x, long variable);

/* The same for a sequence with powers in it. Each run of one sign, among the counts of one residue
 * modulo its period, starts at a cut. */
bool add_cuts_of_sequence(number_list *cuts, const region *r, scalar x, long variable);

/* Replaces the cuts by a point in each cell, fractions first. False if they cannot be ordered. */
bool choose_points(number_list *cuts, const region *r, long variable, long period);

/* The simplest fraction well inside an interval; an end may be NULL. */
bool fraction_between(scalar *x, const scalar *low, const scalar *high, emc_context *ctx);

#endif
