/* Aberth's iteration from Newton's polygon, at doubling precisions. It only guesses: a disc of
 * radius n |p(z) / p'(z)| about any z holds a root, as p'/p is the sum of n terms 1 / (z - root),
 * so n disjoint discs hold one each. Arb's own root finder takes many more sweeps. */
#include "linalg/spectrum/roots.h"

#include "base/memory.h"
#include "linalg/scoped.h"

#include <flint/fmpq.h>
#include <flint/fmpq_poly.h>
#include <math.h>
#include <stdbool.h>
#include <stdlib.h>

enum { FIRST_PRECISION = 120, ISOLATION_BITS = 32, REPULSION_PRECISION = 40, CENTER_BITS = 16 };

static double log_size(const fmpz_poly_t p, long i)
{
    slong exponent;
    double mantissa = fmpz_get_d_2exp(&exponent, p->coeffs + i);
    return log2(fabs(mantissa)) + (double)exponent;
}

/* Sets `centred` to a multiple of p(x + center). The center is near the mean of the roots, which
 * saves many bits if they crowd there, as a lazy chain's do; but 0 if they are nearer to that. */
static void centre(fmpz_poly_t centred, arb_t center, const fmpz_poly_t p)
{
    long n = fmpz_poly_degree(p);
    FRACTION(mean);
    RATIONAL_POLYNOMIAL(moved);
    RATIONAL_POLYNOMIAL(shift);
    arb_fmpz_div_fmpz(center, p->coeffs + n - 1, p->coeffs + n, CENTER_BITS);
    arb_div_si(center, center, -n, CENTER_BITS);
    arb_get_mid_arb(center, center);
    arf_get_fmpq(mean, arb_midref(center));
    fmpq_poly_set_fmpq(shift, mean);
    fmpq_poly_set_coeff_si(shift, 1, 1);
    fmpq_poly_set_fmpz_poly(moved, p);
    fmpq_poly_compose(moved, moved, shift);
    fmpq_poly_get_numerator(centred, moved);
    if (log_size(centred, 0) - log_size(centred, n) >= log_size(p, 0) - log_size(p, n)) {
        fmpz_poly_set(centred, p);
        arb_zero(center);
    }
}

/* A polynomial in z - center and its derivative, rounded to one precision. */
typedef struct {
    long degree, precision;
    arb_srcptr center;
    acb_ptr coefficient, derivative, power;
} evaluator;

/* The caller sets the coefficients, and then calls `differentiate`. */
static evaluator evaluator_new(long degree, const arb_t center, long precision)
{
    return (evaluator){degree,
                       precision,
                       center,
                       _acb_vec_init(degree + 1),
                       _acb_vec_init(degree + 1),
                       _acb_vec_init(degree + 1)};
}

static void differentiate(evaluator *e)
{
    for (long i = 0; i <= e->degree; i++)
        acb_mul_si(e->derivative + i, e->coefficient + i, i, e->precision);
}

static evaluator evaluator_of(const conjugates *roots, long precision)
{
    evaluator e = evaluator_new(conjugates_degree(roots), roots->center, precision);
    for (long i = 0; i <= e.degree; i++)
        acb_set_round_fmpz(e.coefficient + i, roots->centred->coeffs + i, precision);
    differentiate(&e);
    return e;
}

/* About log2 of coefficient i. A constant term of 0 passes for a small one. */
static double height(const evaluator *e, long i)
{
    if (acb_is_zero(e->coefficient + i))
        return i == 0 ? -(double)(e->precision * e->degree) : -INFINITY;
    BALL(size);
    arb_get_abs_ubound_arf(arb_midref(size), acb_realref(e->coefficient + i), CENTER_BITS);
    double exponent = fmpz_get_d(ARF_EXPREF(arb_midref(size)));
    fmpz_zero(ARF_EXPREF(arb_midref(size)));
    return fmin(fmax(exponent, -1e18), 1e18) + log2(arf_get_d(arb_midref(size), ARF_RND_UP));
}

/* An edge of the upper hull of the points (i, log |p_i|) stands for as many roots as it is wide,
 * whose size is given by its slope. They are spread on that circle, off the axes of symmetry. */
static void start_on_circles(acb_ptr guess, const evaluator *e)
{
    for (long from = 0, to = 0; from < e->degree; from = to) {
        double slope = -INFINITY, base = height(e, from);
        for (long i = from + 1; i <= e->degree; i++) {
            double candidate = (height(e, i) - base) / (double)(i - from);
            to = candidate >= slope ? i : to;
            slope = fmax(slope, candidate);
        }
        double exponent = floor(-slope), size = exp2(-slope - exponent);
        for (long k = from; k < to; k++) {
            double angle = 2 * M_PI * (double)(k - from) / (double)(to - from) + 2.4 * (double)to;
            acb_set_d_d(guess + k, size * cos(angle), size * sin(angle));
            acb_mul_2exp_si(guess + k, guess + k, (long)exponent);
            acb_add_arb(guess + k, guess + k, e->center, FIRST_PRECISION);
        }
    }
}

static void evaluator_clear(evaluator *e)
{
    _acb_vec_clear(e->power, e->degree + 1);
    _acb_vec_clear(e->derivative, e->degree + 1);
    _acb_vec_clear(e->coefficient, e->degree + 1);
}

static void evaluate(acb_t value, acb_t slope, evaluator *e, const acb_t z)
{
    acb_sub_arb(value, z, e->center, e->precision);
    _acb_vec_set_powers(e->power, value, e->degree + 1, e->precision);
    acb_dot(value, NULL, 0, e->coefficient, 1, e->power, 1, e->degree + 1, e->precision);
    acb_dot(slope, NULL, 0, e->derivative + 1, 1, e->power, 1, e->degree, e->precision);
}

/* Newton's step for p over the product of z - z_j, taken over the other guesses. */
static void take_step(acb_ptr guess, long i, acb_t value, acb_t slope, const evaluator *e)
{
    COMPLEX_BALL(repulsion);
    COMPLEX_BALL(term);
    for (long j = 0; j < e->degree; j++)
        if (j != i) {
            acb_sub(term, guess + i, guess + j, REPULSION_PRECISION);
            acb_get_mid(term, term);
            acb_inv(term, term, REPULSION_PRECISION);
            acb_add(repulsion, repulsion, term, REPULSION_PRECISION);
        }
    acb_submul(slope, value, repulsion, e->precision);
    acb_get_mid(slope, slope);
    acb_div(term, value, slope, e->precision);
    if (acb_is_finite(term))
        acb_sub(guess + i, guess + i, term, e->precision + REPULSION_PRECISION);
    acb_get_mid(guess + i, guess + i);
}

/* A guess is settled once this precision cannot tell p there from 0. */
static bool is_settled(const acb_t value)
{
    return acb_rel_accuracy_bits(value) < 3 || acb_is_zero(value);
}

/* Moves the guesses from `first` to before `end` until they settle, and then makes each a ball that
 * holds some root. */
static void iterate(acb_ptr guess, long first, long end, evaluator *e)
{
    long n = e->degree, moving = end - first;
    OWNED(deallocate) bool *settled = allocate(n, sizeof *settled);
    mag_ptr radius = _mag_vec_init(n);
    COMPLEX_BALL(value);
    COMPLEX_BALL(slope);
    for (long i = first; i < end; i++)
        acb_get_mid(guess + i, guess + i);
    for (long sweeps_left = n + e->precision; moving > 0; sweeps_left--)
        for (long i = first; i < end; i++) {
            if (settled[i])
                continue;
            evaluate(value, slope, e, guess + i);
            settled[i] = sweeps_left == 0 || is_settled(value);
            if (settled[i]) {
                acb_div(value, value, slope, REPULSION_PRECISION);
                acb_get_mag(radius + i, value);
                mag_mul_ui(radius + i, radius + i, n);
                moving--;
            } else {
                take_step(guess, i, value, slope, e);
            }
        }
    for (long i = first; i < end; i++)
        acb_add_error_mag(guess + i, radius + i);
    _mag_vec_clear(radius, n);
}

bool meets_another(const acb_t ball, acb_srcptr others, long n, long i)
{
    for (long j = 0; j < n; j++)
        if (j != i && acb_overlaps(ball, others + j))
            return true;
    return false;
}

/* Whether the balls are disjoint, and each that meets the real axis is the only one that its mirror
 * image meets. Such a ball holds the conjugate of its root too, so that root is real. */
static bool are_isolated(acb_srcptr ball, long n)
{
    COMPLEX_BALL(mirror);
    for (long i = 0; i < n; i++) {
        acb_conj(mirror, ball + i);
        if (!acb_is_finite(ball + i) || meets_another(ball + i, ball, n, i) ||
            (arb_contains_zero(acb_imagref(ball + i)) && meets_another(mirror, ball, n, i)))
            return false;
    }
    return true;
}

static long least_precision(acb_srcptr ball, long n)
{
    long least = ARF_PREC_EXACT;
    for (long i = 0; i < n; i++)
        least = FLINT_MIN(least, acb_rel_accuracy_bits(ball + i));
    return least;
}

static int real_first_ascending(const void *a, const void *b)
{
    acb_srcptr x = a, y = b;
    if (acb_is_real(x) != acb_is_real(y))
        return acb_is_real(x) ? -1 : 1;
    int order = arf_cmp(arb_midref(acb_realref(x)), arb_midref(acb_realref(y)));
    return order ? order : arf_cmp(arb_midref(acb_imagref(x)), arb_midref(acb_imagref(y)));
}

bool isolate_roots(acb_ptr ball, long n)
{
    if (!are_isolated(ball, n))
        return false;
    for (long i = 0; i < n; i++)
        if (arb_contains_zero(acb_imagref(ball + i)))
            arb_zero(acb_imagref(ball + i));
    qsort(ball, n, sizeof *ball, real_first_ascending);
    return true;
}

conjugates *conjugates_new(const fmpz_poly_t polynomial)
{
    long n = fmpz_poly_degree(polynomial);
    conjugates *roots = allocate(1, sizeof *roots);
    *roots = (conjugates){.references = 1, .root = _acb_vec_init(n)};
    fmpz_poly_init(roots->polynomial);
    fmpz_poly_init(roots->centred);
    arb_init(roots->center);
    fmpz_poly_set(roots->polynomial, polynomial);
    centre(roots->centred, roots->center, polynomial);
    for (long working = FIRST_PRECISION;; working *= 2) {
        SCOPED(evaluator_clear) evaluator e = evaluator_of(roots, working);
        if (working == FIRST_PRECISION)
            start_on_circles(roots->root, &e);
        iterate(roots->root, 0, n, &e);
        long reached = FLINT_MIN(working, least_precision(roots->root, n));
        if (reached >= ISOLATION_BITS && isolate_roots(roots->root, n)) {
            roots->lost_bits = working - reached;
            return roots;
        }
    }
}

void conjugates_release(conjugates *roots)
{
    if (--roots->references > 0)
        return;
    _acb_vec_clear(roots->root, conjugates_degree(roots));
    fmpz_poly_clear(roots->polynomial);
    fmpz_poly_clear(roots->centred);
    arb_clear(roots->center);
    deallocate(roots);
}

/* The new ball holds some root, and the other balls hold all the roots but ours. Newton's steps
 * double the digits, so half of them are found first, at half the precision. */
acb_srcptr conjugates_refine(conjugates *roots, long i, long precision)
{
    enum { WORTH_HALVING = 1024 };
    acb_ptr ball = roots->root + i;
    COMPLEX_BALL(before);
    if (precision > WORTH_HALVING + roots->lost_bits)
        conjugates_refine(roots, i, precision / 2 + ISOLATION_BITS);
    for (long working = precision + roots->lost_bits + ISOLATION_BITS;
         acb_rel_accuracy_bits(ball) < precision; working *= 2) {
        SCOPED(evaluator_clear) evaluator e = evaluator_of(roots, working);
        acb_set(before, ball);
        iterate(roots->root, i, i + 1, &e);
        if (meets_another(ball, roots->root, e.degree, i))
            acb_swap(ball, before);
        else if (acb_is_real(before))
            arb_zero(acb_imagref(ball));
    }
    return ball;
}

/* With w_i = p(z_i) over the product of the z_i - z_j, the roots of a monic p are the eigenvalues
 * of diag(z) - w 1^T, by Lagrange's formula. These balls hold that matrix's Gershgorin discs. */
static void draw_gershgorin_discs(acb_ptr guess, evaluator *e)
{
    long n = e->degree;
    mag_ptr radius = _mag_vec_init(n);
    COMPLEX_BALL(value);
    COMPLEX_BALL(gap);
    BALL(least);
    for (long i = 0; i < n; i++)
        acb_get_mid(guess + i, guess + i);
    for (long i = 0; i < n; i++) {
        evaluate(value, gap, e, guess + i);
        acb_get_mag(radius + i, value);
        mag_mul_ui(radius + i, radius + i, n);
        for (long j = 0; j < n; j++) {
            acb_sub(gap, guess + i, guess + j, REPULSION_PRECISION);
            acb_get_mag_lower(arb_radref(least), gap);
            if (j != i)
                mag_div(radius + i, radius + i, arb_radref(least));
        }
    }
    for (long i = 0; i < n; i++)
        acb_add_error_mag(guess + i, radius + i);
    _mag_vec_clear(radius, n);
}

void cover_roots(acb_ptr ball, arb_srcptr c, long n, long precision)
{
    BALL(zero);
    if (!_arb_vec_is_finite(c, n)) {
        _acb_vec_indeterminate(ball, n);
        return;
    }
    for (long working = 0; working < precision;) {
        bool is_first = working == 0;
        working = FLINT_MIN(precision, FLINT_MAX(FIRST_PRECISION, 2 * working));
        SCOPED(evaluator_clear) evaluator e = evaluator_new(n, zero, working);
        for (long i = 0; i < n; i++)
            acb_set_round_arb(e.coefficient + i, c + i, working);
        acb_one(e.coefficient + n);
        differentiate(&e);
        if (is_first)
            start_on_circles(ball, &e);
        iterate(ball, 0, n, &e);
        if (working == precision)
            draw_gershgorin_discs(ball, &e);
    }
}
