/* Whether two roots z and w have one modulus. Nearly always that is because z^k = w^k, or its
 * conjugate, as in a periodic chain; failing that, z conj(z) is compared with w conj(w). Either way
 * both numbers are roots of a polynomial that Newton's power sums give. With no multiple roots left
 * in it, they are equal if its derivative avoids 0 on a box that holds both. */
#include "linalg/spectrum/algebraic.h"

#include "linalg/spectrum/charpoly.h"

#include <flint/fmpq_poly.h>

enum { FIRST_PRECISION = 128, MOST_POWER = 256, SQUARED_MODULUS = 0 };

/* Of all the power sums together. */
static const double most_bits = 1e9;

/* A root to the given power, or SQUARED_MODULUS; perhaps conjugated. */
typedef struct {
    algebraic_root root;
    long power;
    bool conjugated;
} image;

static void enclose_image(acb_t y, image x, long precision)
{
    acb_srcptr z = conjugates_refine(x.root.roots, x.root.index, precision);
    acb_conj(y, z);
    if (x.power == SQUARED_MODULUS)
        acb_mul(y, y, z, precision);
    else
        acb_pow_si(y, x.conjugated ? y : z, x.power, precision);
}

/* Sets `hull` to a box that holds both, if they may be equal. */
static bool may_be_equal(acb_t hull, image x, image y, long precision)
{
    COMPLEX_BALL(other);
    enclose_image(hull, x, precision);
    enclose_image(other, y, precision);
    bool overlap = acb_overlaps(hull, other);
    acb_union(hull, hull, other, precision);
    return overlap;
}

/* If the roots have the power sums s_j, their k-th powers have s_jk, and their products in pairs
 * (s_j^2 + s_2j) / 2. Returns false if that is too much work. */
static bool find_polynomial(fmpz_poly_t result, image x)
{
    const fmpz_poly_struct *q = x.root.roots->polynomial;
    bool in_pairs = x.power == SQUARED_MODULUS;
    long n = fmpz_poly_degree(q), degree = in_pairs ? n * (n + 1) / 2 : n;
    long stride = in_pairs ? 2 : x.power, count = degree * stride + 1;
    if ((double)count * (double)count * (double)FLINT_ABS(fmpz_poly_max_bits(q)) > most_bits)
        return false;
    SCOPED(fmpq_poly_clear) fmpq_poly_struct sums, new_sums;
    fmpq_poly_init(&sums);
    fmpq_poly_init(&new_sums);
    fmpq_poly_set_fmpz_poly(&new_sums, q);
    fmpq_poly_power_sums(&sums, &new_sums, count);
    fmpq_poly_zero(&new_sums);
    SCALAR(term);
    SCALAR(single);
    for (long j = degree; j >= 0; j--) {
        fmpq_poly_get_coeff_fmpq(&term.fraction, &sums, j * stride);
        if (in_pairs) {
            fmpq_poly_get_coeff_fmpq(&single.fraction, &sums, j);
            scalar_addmul(&term, single, single);
            scalar_div_si(&term, term, 2);
        }
        fmpq_poly_set_coeff_fmpq(&new_sums, j, &term.fraction);
    }
    fmpq_poly_power_sums_to_fmpz_poly(result, &new_sums);
    return true;
}

static bool are_proved_equal(image x, image y)
{
    COMPLEX_BALL(hull);
    POLYNOMIAL(p);
    POLYNOMIAL(other);
    if (!may_be_equal(hull, x, y, FIRST_PRECISION) || !find_polynomial(p, x))
        return false;
    if (x.root.roots != y.root.roots) {
        if (!find_polynomial(other, y))
            return false;
        fmpz_poly_lcm(p, p, other);
    }
    fmpz_poly_derivative(other, p);
    fmpz_poly_gcd(other, other, p);
    fmpz_poly_div(p, p, other);
    fmpz_poly_derivative(p, p);
    for (long precision = FIRST_PRECISION; may_be_equal(hull, x, y, precision); precision *= 2) {
        arb_fmpz_poly_evaluate_acb(hull, p, hull, precision);
        if (!acb_contains_zero(hull))
            return true;
    }
    return false;
}

bool algebraic_moduli_tie(const eigenvalue *z, const eigenvalue *w)
{
    image x = {.power = SQUARED_MODULUS}, y = x;
    COMPLEX_BALL(hull);
    if (scalar_identical(z->modulus, w->modulus))
        return true;
    if (scalar_plainly_unequal(z->modulus, w->modulus) || !algebraic_root_behind(&x.root, z) ||
        !algebraic_root_behind(&y.root, w))
        return false;
    for (long k = 2; k <= MOST_POWER; k++)
        for (int side = 0; side < 2; side++) {
            image of_z = {x.root, k, false}, of_w = {y.root, k, side};
            if (may_be_equal(hull, of_z, of_w, FIRST_PRECISION))
                return are_proved_equal(of_z, of_w) || are_proved_equal(x, y);
        }
    return are_proved_equal(x, y);
}
