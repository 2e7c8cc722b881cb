/* The field of Calcium's exact numbers.
 *
 * Calcium takes each exponential for a new generator, and has to search for the relations among
 * them. Here the exponentials of fractions are monomials in a few generators instead. Mostly there
 * is one, t; as t is transcendental, an expression in them is then 0 just when it is 0 as a
 * rational function of t. */
#ifndef NUMBER_REAL_CALCIUM_H
#define NUMBER_REAL_CALCIUM_H

#include "number/real/exponents.h"
#include "number/real/field.h"

#if __FLINT_RELEASE >= 30000
#include <flint/ca.h>
#include <flint/ca_mat.h>
#else
#include <calcium/ca.h>
#include <calcium/ca_mat.h>
#endif

typedef struct {
    field field;
    long references;
    ca_ctx_t calcium;
    exponent_basis basis;
    double effort; /* that is left; once it is negative, every result is unknown */
} exact_field;

exact_field *exact_field_new(emc_vec *exponents);
void exact_field_release(void *data);

/* Whether x is a rational function of one transcendental number, and no constant. */
bool is_plainly_transcendental(const ca_t x, exact_field *K);

#endif
