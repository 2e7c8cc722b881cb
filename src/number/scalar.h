/* The one type of number: a fraction, an exact real, a formula, or infinity.
 *
 * A real is the computation that made it (real/computation.h). Arithmetic on it costs next to
 * nothing and cannot fail; the work is done when a sign or a digit is asked for. Those questions
 * return a status, as the answer may be "undecided". A formula (formula/formula.h) counts as a real
 * here. A question about one may divide its parameters' region into cases, so ask no more than is
 * needed: scalar_test in place of scalar_sign.
 *
 * Results go through a pointer, to a scalar that is initialised and may be an operand. Operands go
 * by value, as views: they are read, and never cleared. */
#ifndef NUMBER_SCALAR_H
#define NUMBER_SCALAR_H

#include "base/random.h"
#include "base/text.h"

#include <flint/fmpq.h>
#include <flint/fmpz.h>

/* A fraction is stored as FLINT stores it, so its routines run on arrays of rational scalars.
 * Infinity has the denominator 0, and a real a negative one. */
typedef struct {
    fmpq fraction;
} scalar;

#define SCALAR_ZERO ((scalar){{0, 1}})
#define SCALAR_ONE ((scalar){{1, 1}})
#define SCALAR_INFINITY ((scalar){{1, 0}})

/* Declares a scalar that is 0, and is cleared when its block is left. */
#define SCALAR(name) SCOPED(scalar_clear) scalar name = SCALAR_ZERO

/* The same for one of FLINT's integers. */
#define INTEGER(name) SCOPED(integer_clear) fmpz_t name = {0}

static inline void integer_clear(fmpz_t *n)
{
    fmpz_clear(*n);
}

/* Views. The arguments of the first two are below 2^62 in size; p / q is in lowest terms. */
static inline scalar scalar_small(long n)
{
    return (scalar){{n, 1}};
}

static inline scalar scalar_ratio(long p, long q)
{
    return (scalar){{p, q}};
}

static inline scalar scalar_of_integer(const fmpz_t n)
{
    return (scalar){{*n, 1}};
}

static inline scalar scalar_of_fraction(const fmpq_t x)
{
    return (scalar){*x};
}

/* How a number is held. A real may well be a whole number without these knowing. */
static inline bool scalar_is_rational(scalar x)
{
    return x.fraction.den > 0;
}

static inline bool scalar_is_integer(scalar x)
{
    return x.fraction.den == 1;
}

static inline bool scalar_is_infinite(scalar x)
{
    return x.fraction.den == 0;
}

static inline bool scalar_is_real(scalar x)
{
    return x.fraction.den < 0;
}

static inline bool scalar_is_one(scalar x)
{
    return x.fraction.num == 1 && x.fraction.den == 1;
}

bool real_is_known_zero(scalar x);

/* Whether x is known to be 0. Once scalar_sign has answered for x, "no" means that it is not. */
static inline bool scalar_is_zero(scalar x)
{
    return scalar_is_real(x) ? real_is_known_zero(x) : x.fraction.num == 0;
}

/* Equal fractions, or reals that were made in the same few steps. "No" says nothing of reals. */
bool scalar_identical(scalar x, scalar y);

bool scalar_is_formula(scalar x);
bool scalars_hold_formula(const scalar *x, long count);
bool scalars_are_rational(const scalar *x, long count);

/* The bits in the longer part of a fraction; for a real, those of a word. For limits on size. */
long scalar_bits(scalar x);

/* About log2 x, for x > 0; for estimates of size and cost. */
double scalar_log2(scalar x);

/* Watches numbers whose sizes cannot be foreseen, as they are found one by one. */
typedef struct {
    const char *what;
    double bytes;
} size_tally;

emc_status tally_scalar(size_tally *tally, scalar x, emc_context *ctx);

/* Leaves x as 0. Zeroed memory may be cleared, though it is not a number. */
void scalar_clear(scalar *x);
void scalar_set(scalar *y, scalar x);
void scalar_set_si(scalar *y, long n);

static inline void scalar_swap(scalar *x, scalar *y)
{
    scalar kept = *x;
    *x = *y;
    *y = kept;
}

/* Exactly uniform on 0..bound-1, for a positive integer. */
void scalar_random_below(scalar *x, random_stream *stream, scalar bound);

/* An array of zeros, and its end, which takes NULL. */
scalar *scalars_new(long count);
void scalars_free(scalar *x, long count);

/* Operands are finite. The caller has shown that a divisor is not 0: by scalar_sign, or because it
 * is a sum or product of positive numbers. Integers meet no gcd, except in a division. */
void scalar_neg(scalar *y, scalar x);
void scalar_add(scalar *z, scalar x, scalar y);
void scalar_sub(scalar *z, scalar x, scalar y);
void scalar_mul(scalar *z, scalar x, scalar y);
void scalar_div(scalar *z, scalar x, scalar y);
void scalar_addmul(scalar *sum, scalar x, scalar y);
void scalar_submul(scalar *difference, scalar x, scalar y);
void scalar_square(scalar *z, scalar x); /* with no gcd */
void scalar_mul_si(scalar *z, scalar x, long n);
void scalar_div_si(scalar *z, scalar x, long n);

/* x / y for a y that is known to divide x if both are integers, which spares a gcd. */
void scalar_divexact(scalar *z, scalar x, scalar y);

/* x / y for a positive y; among integers, each prime of y is known to divide `base`, as all divide
 * 0. That takes gcds as long as the base, not as long as the numbers. */
void scalar_div_smooth(scalar *z, scalar x, scalar y, scalar base);

/* For natural numbers. Each divides n by a positive one, rounding down, and gives the remainder. */
void scalar_take_remainder(scalar *remainder, scalar *n, scalar divisor);
long scalar_take_digit(scalar *n, long base);

/* The product of many factors, as a balanced tree, unless it is past a limit. They are used up. */
emc_status scalars_product(scalar *product, scalar *factors, long count, const char *what,
                           emc_context *ctx);

/* Makes `multiple` a multiple of the positive weight d as well: the least one among integers.
 * Other numbers divide each other anyway, so they leave it alone. */
void scalar_include_divisor(scalar *multiple, scalar d);

/* x^y, for a whole y or else x >= 0; 0^0 is 1. It refuses a fraction past the limit on bits. */
emc_status scalar_power(scalar *z, scalar x, scalar y, emc_context *ctx);

typedef enum {
    REAL_SQRT,
    REAL_EXP,
    REAL_LOG,
    REAL_SIN,
    REAL_COS,
    REAL_TANH,
    REAL_NORMAL_CDF,
    REAL_NORMAL_QUANTILE,
    REAL_ABS,
    REAL_PI, /* ignores its argument */
    REAL_FUNCTION_COUNT
} real_function;

/* Fails outside the function's domain. */
emc_status scalar_function(scalar *y, real_function function, scalar x, emc_context *ctx);

/* These need not decide which of two reals is the larger, so a tie costs nothing. */
emc_status scalar_max(scalar *z, scalar x, scalar y, emc_context *ctx);
emc_status scalar_min(scalar *z, scalar x, scalar y, emc_context *ctx);

/* Raises the quotient *weight / *total to x / y, if that is more. The totals are positive. */
emc_status scalar_max_quotient(scalar *weight, scalar *total, scalar x, scalar y, emc_context *ctx);

/* The sign of x, and of x - y, where either may be infinite. What cannot be proved is a failure,
 * with the status EMC_LIMIT. */
emc_status scalar_sign(int *sign, scalar x, emc_context *ctx);
emc_status scalar_compare(int *order, scalar x, scalar y, emc_context *ctx);
emc_status scalar_equal(bool *equal, scalar x, scalar y, emc_context *ctx);

/* Sets of signs, as unions of the first three. */
typedef int sign_set;
enum {
    NEGATIVE = 1,
    ZERO = 2,
    POSITIVE = 4,
    NONPOSITIVE = NEGATIVE | ZERO,
    NONNEGATIVE = ZERO | POSITIVE,
    NONZERO = NEGATIVE | POSITIVE,
    ANY_SIGN = NEGATIVE | ZERO | POSITIVE
};

static inline sign_set sign_alone(int sign)
{
    return 1 << (sign + 1);
}

/* Whether the sign of x, and that of x - y, is among those wanted. */
emc_status scalar_test(bool *holds, scalar x, sign_set wanted, emc_context *ctx);
emc_status scalar_test_difference(bool *holds, scalar x, scalar y, sign_set wanted,
                                  emc_context *ctx);

/* Fails if x is a formula. `what` names the result that has none: "a mixing time". */
emc_status require_number(emc_context *ctx, scalar x, const char *what);

/* Whether x a = y b, with no gcd taken. */
emc_status scalar_products_equal(bool *equal, scalar x, scalar a, scalar y, scalar b,
                                 emc_context *ctx);

/* Whether that status came from a question that was left undecided. */
bool is_undecided(const emc_context *ctx, emc_status status);

/* For a guess that can be done without: whether x = y is proved with little work. */
bool scalar_plainly_equal(scalar x, scalar y, emc_context *ctx);

/* Whether x and y differ beyond doubt, by one rough ball of each. */
bool scalar_plainly_unequal(scalar x, scalar y);

/* Replaces a real by the fraction that it is, if that is short and plain to prove. */
void scalar_simplify(scalar *x, emc_context *ctx);

/* Replaces x by the one scalar that stands for its value in this context, so that equal numbers
 * are identical and can name states. It fails unless x is proved rational or irrational. */
emc_status scalar_intern(scalar *x, emc_context *ctx);

emc_status scalar_floor(scalar *n, scalar x, emc_context *ctx);

/* floor(2^precision weight / total), for a positive total. */
emc_status scalar_fixed_point(fmpz_t n, scalar weight, scalar total, long precision,
                              emc_context *ctx);

/* The nearest double, ties to even. */
emc_status scalar_double(double *nearest, scalar x, emc_context *ctx);

/* Add a real as a short expression, if it has one: in the language, and for LaTeX's math mode. */
bool text_add_expression(text_buffer *text, scalar x);
bool text_add_latex_expression(text_buffer *text, scalar x);

/* For a message: "3/4", "sqrt(2)" or "about 0.731058578630005". */
brief scalar_brief(scalar x);

/* The two ends of a function of the rational interface. It is an error if the source has no
 * positive denominator, or if x is no fraction. */
emc_status scalar_import(scalar *x, const mpq_t source, emc_context *ctx);
emc_status scalar_export(mpq_t result, scalar x, emc_context *ctx);

#endif
