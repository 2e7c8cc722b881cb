/* The largest modulus among the roots of irreducible polynomials. No ball can show that it is
 * rational, or a tie in rounding, so that is decided first, for each polynomial q, of degree n.
 *
 * Let q's largest modulus r be rational, and reached at z. Then r^2 / z, the conjugate of z, is a
 * root as well, so the irreducible q divides x^n q(r^2 / x), and z -> r^2 / z permutes its roots.
 * None lies outside the circle of radius r, so none lies inside. Hence r is rational only if all
 * the roots lie on one circle, and then r^n = |q_0 / q_n| is the one candidate. */
#include "base/memory.h"
#include "base/number.h"
#include "linalg/rounding.h"
#include "linalg/spectrum/spectrum.h"

enum { FIRST_PRECISION = 64 };

static bool exact_root(fmpz_t x, long n)
{
    fmpz_t root, power;
    fmpz_init(root);
    fmpz_init(power);
    fmpz_root(root, x, n);
    fmpz_pow_ui(power, root, n);
    bool exact = fmpz_equal(power, x);
    fmpz_swap(x, root);
    fmpz_clear(power);
    fmpz_clear(root);
    return exact;
}

/* The geometric mean of the moduli, if it is rational. */
static bool mean_modulus(fmpq_t r, const fmpz_poly_t q)
{
    long n = fmpz_poly_degree(q);
    fmpq_set_fmpz_frac(r, q->coeffs, q->coeffs + n);
    fmpq_abs(r, r);
    return exact_root(fmpq_denref(r), n) && exact_root(fmpq_numref(r), n);
}

/* Whether q(r x) is a palindrome, which makes z -> r^2 / z permute the roots. The converse holds
 * for an irreducible q of degree above 1: the other sign would give it the root r. */
static bool is_reciprocal(const fmpz_poly_t q, const fmpq_t r)
{
    long n = fmpz_poly_degree(q);
    fmpq_t mirrored;
    fmpq_init(mirrored);
    bool same = true;
    for (long i = 0; same && 2 * i < n; i++) {
        fmpq_pow_si(mirrored, r, n - 2 * i);
        fmpq_mul_fmpz(mirrored, mirrored, q->coeffs + n - i);
        same =
            fmpz_is_one(fmpq_denref(mirrored)) && fmpz_equal(fmpq_numref(mirrored), q->coeffs + i);
    }
    fmpq_clear(mirrored);
    return same;
}

typedef enum { ON_CIRCLE, OFF_CIRCLE, UNDECIDED } placement;

/* The reflection of root i in the circle is a root, so it lies in one of the balls. The root is on
 * the circle just when that ball is its own. */
static placement place_root(const conjugates *roots, long i, const fmpq_t r)
{
    acb_t reflection;
    acb_init(reflection);
    acb_set_fmpq(reflection, r, roots->precision);
    acb_sqr(reflection, reflection, roots->precision);
    acb_div(reflection, reflection, roots->root + i, roots->precision);
    acb_conj(reflection, reflection);
    placement place = acb_overlaps(reflection, roots->root + i) ? ON_CIRCLE : OFF_CIRCLE;
    for (long j = 0; place == ON_CIRCLE && j < conjugates_degree(roots); j++)
        if (j != i && acb_overlaps(reflection, roots->root + j))
            place = UNDECIDED;
    acb_clear(reflection);
    return place;
}

static bool has_rational_radius(fmpq_t r, conjugates *roots)
{
    if (!mean_modulus(r, roots->polynomial))
        return false;
    if (conjugates_degree(roots) == 1)
        return true;
    if (!is_reciprocal(roots->polynomial, r))
        return false;
    placement place = UNDECIDED;
    for (long precision = FIRST_PRECISION; place == UNDECIDED; precision = 2 * roots->precision) {
        conjugates_refine(roots, precision);
        place = ON_CIRCLE;
        for (long i = 0; place == ON_CIRCLE && i < conjugates_degree(roots); i++)
            place = place_root(roots, i, r);
    }
    return place == ON_CIRCLE;
}

/* The factors whose radius is irrational. */
typedef struct {
    conjugates **factor;
    long count;
} irrational_part;

static void enclose_radius(arb_t radius, void *data, long precision)
{
    const irrational_part *part = data;
    arb_t modulus;
    arb_init(modulus);
    arb_zero(radius);
    for (long k = 0; k < part->count; k++) {
        conjugates *roots = part->factor[k];
        conjugates_refine(roots, precision);
        for (long i = 0; i < conjugates_degree(roots); i++) {
            acb_abs(modulus, roots->root + i, precision);
            arb_max(radius, radius, modulus, precision);
        }
    }
    arb_clear(modulus);
}

/* An irrational differs from a rational, so some precision tells them apart. */
static bool exceeds(irrational_part *part, const fmpq_t rational)
{
    if (part->count == 0 || fmpq_is_zero(rational))
        return part->count > 0;
    arb_t radius, other;
    arb_init(radius);
    arb_init(other);
    for (long precision = FIRST_PRECISION; arb_overlaps(radius, other); precision *= 2) {
        enclose_radius(radius, part, precision);
        arb_set_fmpq(other, rational, precision);
    }
    bool greater = arb_gt(radius, other);
    arb_clear(other);
    arb_clear(radius);
    return greater;
}

/* Finds the largest of the rational radii, and lists the other factors. */
static void split_by_radius(fmpq_t largest, irrational_part *part, spectrum *S)
{
    fmpq_t r;
    fmpq_init(r);
    for (long k = 0; k < S->factors; k++)
        if (!has_rational_radius(r, S->factor + k))
            part->factor[part->count++] = S->factor + k;
        else if (fmpq_cmp(r, largest) > 0)
            fmpq_set(largest, r);
    fmpq_clear(r);
}

emc_status spectral_radius(mpq_t radius, spectrum *S, long digits, const char *what,
                           emc_context *ctx)
{
    irrational_part part = {allocate(S->factors, sizeof *part.factor), 0};
    fmpq_t value;
    fmpq_init(value);
    split_by_radius(value, &part, S);
    emc_status status;
    if (!exceeds(&part, value))
        status = round_rational(value, value, digits, ctx);
    else if (digits == EMC_EXACT)
        status = fail_irrational(ctx, what);
    else
        status = round_irrational(value, enclose_radius, &part, digits, ctx);
    deallocate(part.factor);
    return number_export(radius, value, status);
}
