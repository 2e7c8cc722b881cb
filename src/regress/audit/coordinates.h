/* States as rows of coordinates, which is how other programs write them. */
#ifndef REGRESS_AUDIT_COORDINATES_H
#define REGRESS_AUDIT_COORDINATES_H

#include "formats/text/span.h"
#include "label/space.h"

/* The values that one coordinate takes: first the numbers, ascending, and then all else. */
typedef struct {
    emc_space *values;
    long size, numbers;
    scalar *rough; /* each number as a fraction, which is what draws are read against */
} coordinate_range;

/* Nested lists are flattened. If that leaves states of unequal lengths, or makes two alike, each
 * state is one coordinate, and a list goes by its text. */
typedef struct {
    long dimension;
    coordinate_range *range;
    int32_t *rank;          /* rank[state * dimension + i] is the place of its value in range[i] */
    emc_space *points;      /* the ranks of each state, in state order */
    emc_space *codes;       /* the same as the digits of one number, which may wrap around */
    const emc_label *names; /* of the coordinates, borrowed from the states; or NULL */
} state_coordinates;

/* C can be cleared even if this fails. */
emc_status coordinates_init(state_coordinates *C, const emc_space *states, emc_context *ctx);
void coordinates_clear(state_coordinates *C);

/* The values of a state's coordinates, as a new tuple. */
emc_label *coordinates_of(const state_coordinates *C, long state);

/* The state with this tuple of values once `shift` is added to each number, or -1. */
long coordinates_find(const state_coordinates *C, const emc_label *values, long shift);

/* The move from state a to state b, as a number: the differences of their ranks, each modulo the
 * size of its range, so that a step round a ring is the same move wherever it starts. */
uint64_t coordinates_difference(const state_coordinates *C, long a, long b);

/* The state to which that move takes x, or -1. It is only a guess where the codes wrap around. */
long coordinates_translate(const state_coordinates *C, long x, long a, long b);

/* A new label for a field: the value in the range that it stands for or, if there is none, the
 * number or the string that it is. */
emc_label *range_read(const coordinate_range *range, span field);

#endif
