/* A long list of nonnegative weights, each of which is a sum of multiples of those of an earlier
 * list. They are so many and so short that a scalar each would cost more than the arithmetic does.
 * So integers lie side by side in one array of limbs, and reals are the outputs of one
 * computation. */
#ifndef NUMBER_PACKED_H
#define NUMBER_PACKED_H

#include "number/scalar.h"

/* A zeroed list is empty. */
typedef struct packed_list {
    long count;
    const struct packed_list *source; /* while it is being made */

    scalar bound; /* on the sum of integers */
    long width, limb_capacity;
    mp_limb_t *limb;

    long real_lists;            /* that it rests on, itself included; 0 for integers */
    struct packed_terms *terms; /* while it is being made */
    struct computation *reals;
} packed_list;

void packed_clear(packed_list *list);

/* The single weight 1. */
void packed_one(packed_list *list);

/* Starts the list again, reusing its room. If `is_whole`, the factors will be integers, and those
 * of any one weight of the source will add up to at most the integer `growth`. */
void packed_begin(packed_list *list, const packed_list *source, bool is_whole, scalar growth);

/* Lengthens the list to `length` with zeros. Then adds the factor times weight first + k of the
 * source to weight target[k], for each k < count. */
void packed_addmul(packed_list *list, long length, const int32_t *target, long first, long count,
                   scalar factor);

/* After this the weights can be read, and the source may change. */
void packed_finish(packed_list *list);

void packed_get(scalar *x, const packed_list *list, long k);

/* The bits of memory that a weight takes, with its share of the earlier lists that a real keeps. */
long packed_bits(const packed_list *list);

#endif
