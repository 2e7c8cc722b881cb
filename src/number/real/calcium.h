/* The field of Calcium's exact numbers.
 *
 * Calcium takes each exponential for a new generator, and has to search for the relations among
 * them. Here all exp(k u), for whole k and one fraction u, are powers of t = exp(u) instead. As t
 * is transcendental, an expression in them is 0 just when it is 0 as a rational function of t. */
#ifndef NUMBER_REAL_CALCIUM_H
#define NUMBER_REAL_CALCIUM_H

#include "number/real/field.h"

#if __FLINT_RELEASE >= 30000
#include <flint/ca.h>
#include <flint/ca_mat.h>
#else
#include <calcium/ca.h>
#include <calcium/ca_mat.h>
#endif

enum { MOST_EXACT_DEGREE = 1 << 17 };

typedef struct {
    field field;
    long references;
    ca_ctx_t calcium;
    fmpq_t unit;   /* u, or 0 if there is none */
    double effort; /* that is left; once it is negative, every result is unknown */
} exact_field;

exact_field *exact_field_new(const fmpq_t unit);
void exact_field_release(void *K);

/* Whether x is a rational function of one transcendental number, and no constant. */
bool is_plainly_transcendental(const ca_t x, exact_field *K);

#endif
