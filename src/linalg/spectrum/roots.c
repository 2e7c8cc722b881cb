/* Aberth's iteration from Newton's polygon, at doubling precisions. It only guesses: a disc of
 * radius n |p(z) / p'(z)| about any z holds a root, as p'/p is the sum of n terms 1 / (z - root),
 * so n disjoint discs hold one each. Arb's own root finder takes many more sweeps. */
#include "linalg/spectrum/roots.h"

#include "base/memory.h"

#include <flint/fmpq.h>
#include <flint/fmpq_poly.h>
#include <math.h>
#include <stdbool.h>
#include <stdlib.h>

enum { FIRST_PRECISION = 120, REPULSION_PRECISION = 40, CENTER_BITS = 16 };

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
    fmpq_t mean;
    fmpq_poly_t moved, shift;
    fmpq_init(mean);
    fmpq_poly_init(moved);
    fmpq_poly_init(shift);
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
    fmpq_poly_clear(shift);
    fmpq_poly_clear(moved);
    fmpq_clear(mean);
}

/* An edge of the upper hull of the points (i, log |p_i|) stands for as many roots as it is wide,
 * whose size is given by its slope. They are spread on that circle, off the axes of symmetry. */
static void start_on_circles(acb_ptr guess, const fmpz_poly_t p, const arb_t center)
{
    for (long from = 0, to = 0; from < p->length - 1; from = to) {
        double slope = -INFINITY;
        for (long i = from + 1; i < p->length; i++) {
            double candidate = (log_size(p, i) - log_size(p, from)) / (double)(i - from);
            to = candidate >= slope ? i : to;
            slope = fmax(slope, candidate);
        }
        double exponent = floor(-slope), size = exp2(-slope - exponent);
        for (long k = from; k < to; k++) {
            double angle = 2 * M_PI * (double)(k - from) / (double)(to - from) + 2.4 * (double)to;
            acb_set_d_d(guess + k, size * cos(angle), size * sin(angle));
            acb_mul_2exp_si(guess + k, guess + k, (long)exponent);
            acb_add_arb(guess + k, guess + k, center, FIRST_PRECISION);
        }
    }
}

/* A polynomial in z - center and its derivative, rounded to one precision. */
typedef struct {
    long degree, precision;
    arb_srcptr center;
    acb_ptr coefficient, derivative, power;
} evaluator;

static void evaluator_init(evaluator *e, const fmpz_poly_t p, const arb_t center, long precision)
{
    *e = (evaluator){p->length - 1,
                     precision,
                     center,
                     _acb_vec_init(p->length),
                     _acb_vec_init(p->length),
                     _acb_vec_init(p->length)};
    for (long i = 0; i < p->length; i++) {
        acb_set_round_fmpz(e->coefficient + i, p->coeffs + i, precision);
        acb_mul_si(e->derivative + i, e->coefficient + i, i, precision);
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
    acb_t repulsion, term;
    acb_init(repulsion);
    acb_init(term);
    for (long j = 0; j < e->degree; j++)
        if (j != i) {
            acb_sub(term, guess + i, guess + j, REPULSION_PRECISION);
            acb_inv(term, term, REPULSION_PRECISION);
            acb_add(repulsion, repulsion, term, REPULSION_PRECISION);
        }
    acb_submul(slope, value, repulsion, e->precision);
    acb_get_mid(slope, slope);
    acb_div(term, value, slope, e->precision);
    if (acb_is_finite(term))
        acb_sub(guess + i, guess + i, term, e->precision + REPULSION_PRECISION);
    acb_get_mid(guess + i, guess + i);
    acb_clear(term);
    acb_clear(repulsion);
}

/* A guess is settled once this precision cannot tell p there from 0. */
static bool is_settled(const acb_t value)
{
    return acb_rel_accuracy_bits(value) < 3 || acb_is_zero(value);
}

/* Moves the guesses until they settle, and then makes each a ball that holds some root. */
static void iterate(acb_ptr guess, evaluator *e)
{
    long n = e->degree, moving = n;
    bool *settled = allocate(n, sizeof *settled);
    mag_ptr radius = _mag_vec_init(n);
    acb_t value, slope;
    acb_init(value);
    acb_init(slope);
    for (long i = 0; i < n; i++)
        acb_get_mid(guess + i, guess + i);
    for (long sweeps_left = n + e->precision; moving > 0; sweeps_left--)
        for (long i = 0; i < n; i++) {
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
    for (long i = 0; i < n; i++)
        acb_add_error_mag(guess + i, radius + i);
    acb_clear(slope);
    acb_clear(value);
    _mag_vec_clear(radius, n);
    deallocate(settled);
}

/* Whether the balls are disjoint, and each that meets the real axis is the only one that its mirror
 * image meets. Such a ball holds the conjugate of its root too, so that root is real. */
static bool are_isolated(acb_srcptr ball, long n)
{
    acb_t mirror;
    acb_init(mirror);
    bool isolated = true;
    for (long i = 0; isolated && i < n; i++) {
        bool meets_axis = arb_contains_zero(acb_imagref(ball + i));
        acb_conj(mirror, ball + i);
        for (long j = 0; isolated && j < n; j++)
            isolated = j == i || !(acb_overlaps(ball + i, ball + j) ||
                                   (meets_axis && acb_overlaps(mirror, ball + j)));
    }
    acb_clear(mirror);
    return isolated;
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
    return arf_cmp(arb_midref(acb_realref(x)), arb_midref(acb_realref(y)));
}

void conjugates_refine(conjugates *roots, long precision)
{
    if (precision <= roots->precision)
        return;
    long n = conjugates_degree(roots);
    fmpz_poly_t centred;
    arb_t center;
    fmpz_poly_init(centred);
    arb_init(center);
    centre(centred, center, roots->polynomial);
    if (roots->working == 0)
        start_on_circles(roots->root, centred, center);
    do {
        roots->working = FLINT_MAX(FIRST_PRECISION, 2 * roots->working);
        evaluator e;
        evaluator_init(&e, centred, center, roots->working);
        iterate(roots->root, &e);
        evaluator_clear(&e);
        roots->precision = FLINT_MIN(roots->working, least_precision(roots->root, n));
    } while (roots->precision < precision || !are_isolated(roots->root, n));
    for (long i = 0; i < n; i++)
        if (arb_contains_zero(acb_imagref(roots->root + i)))
            arb_zero(acb_imagref(roots->root + i));
    qsort(roots->root, n, sizeof *roots->root, real_first_ascending);
    arb_clear(center);
    fmpz_poly_clear(centred);
}
