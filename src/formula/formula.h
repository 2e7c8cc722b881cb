/* Formulas: scalars that are rational functions of symbols, with rational coefficients. The
 * functions of number/scalar.h work on them; these take them apart.
 *
 * A symbol is a variable, or a function of earlier symbols, such as (1 - p)^N. Arithmetic treats
 * all symbols as independent, so a formula that comes out as 0 is 0, but another may be too.
 * Every symbol is defined, and no denominator is 0, wherever the present case allows the variables
 * to be. doc/algorithms/proofs.md has the arguments. */
#ifndef FORMULA_FORMULA_H
#define FORMULA_FORMULA_H

#include "number/vec.h"

/* A variable to pass to a user's function, in order to see what polynomial that is. A test of a
 * formula that holds it is an error. Declare it as INDETERMINATE(t, "t", ctx). */
scalar indeterminate_new(const char *name, emc_context *ctx);
void indeterminate_clear(scalar *t);
#define INDETERMINATE(variable, name, ctx)                                                         \
    SCOPED(indeterminate_clear) scalar variable = indeterminate_new(name, ctx)

/* Lets a function answer the tests of formulas that hold t, until t is cleared. */
typedef emc_status sign_finder(int *sign, scalar x, scalar t, emc_context *ctx);
void indeterminate_set_signs(scalar t, sign_finder *find);

/* The coefficients of any scalar as a polynomial in t, constant term first; one at least. They are
 * NULL if it is no polynomial. It fails only if the formula grew past a limit. */
emc_status scalar_coefficients(emc_vec **coefficients, scalar x, scalar t, emc_context *ctx);

/* The functions below take fractions as well as formulas, but no reals. */

/* Polynomials with whole coefficients and no common factor. Either result may be NULL. */
void formula_split(scalar *numerator, scalar *denominator, scalar x);

/* The terms in the numerator and the denominator together. */
long formula_length(scalar x);

/* The degree in symbol s of the numerator; and the coefficients in s, which the denominator must
 * not hold. What is inside other symbols is not seen. */
long formula_degree(scalar x, long s);
emc_vec *formula_coefficients(scalar x, long s);

/* x is the constant times the product of the powers of its factors. Those are distinct polynomials
 * with a positive leading term, and irreducible unless x is too long for that to be afforded. */
typedef struct {
    scalar constant;
    struct factor {
        scalar base;
        long exponent;
    } * factor;
    long count, capacity;
} factorisation;

#define FACTORISATION(name, x) SCOPED(factorisation_clear) factorisation name = formula_factor(x)

factorisation formula_factor(scalar x);
void factorisation_clear(factorisation *f);

/* Whether these are the same rational function, in whichever cases they were found. */
bool formula_same(scalar x, scalar y);

/* Whether x is written with whole numbers and integer variables alone, as a polynomial. */
bool formula_is_whole(scalar x);

/* x^k. A negative k needs an x that is not 0. It takes reals too. */
void formula_raise(scalar *y, scalar x, long k);

/* Fails if x stands for a result that was given up on. It takes reals too. */
emc_status require_known_formula(emc_context *ctx, scalar x);

#endif
