/* Past degree 2, the roots of a polynomial with real coefficients are known by balls alone. The
 * inputs of each computation here are the coefficients of a monic polynomial, less its leading 1.
 */
#include "linalg/spectrum/polynomial.h"

#include "base/memory.h"
#include "linalg/spectrum/algebraic.h"
#include "linalg/spectrum/charpoly.h"
#include "number/real/computation.h"
#include "number/vector.h"

enum { FIRST_PRECISION = 128, MOST_PRECISION = 2048 };

typedef struct {
    acb_ptr at;
    long count;
} complex_balls;

static complex_balls balls_new(long count)
{
    return (complex_balls){_acb_vec_init(count), count};
}

static void balls_clear(complex_balls *balls)
{
    _acb_vec_clear(balls->at, balls->count);
}

/* Aberth's iteration gains only a few bits a sweep on a multiple root. */
static computation *compute(const routine *task, void *data, const scalar *c, long n, long outputs)
{
    enum { SWEEPS = 5000 };
    computation *made = computation_new((computation_plan){.routine = task,
                                                           .data = data,
                                                           .inputs = n,
                                                           .outputs = outputs,
                                                           .cost = SWEEPS * (double)(n * n)});
    computation_set_inputs(made, 0, c, n);
    return made;
}

/* Moves the balls that are connected to ball `first` up behind it, and returns where they end. */
static long gather_component(complex_balls *balls, long first)
{
    long end = first + 1;
    for (long i = first; i < end; i++)
        for (long j = end; j < balls->count; j++)
            if (acb_overlaps(balls->at + i, balls->at + j))
                acb_swap(balls->at + end++, balls->at + j);
    return end;
}

/* Each connected set of balls holds a root, and no root lies outside them. */
static void enclose_radius(arb_ptr radius, routine_arguments given, long precision)
{
    SCOPED(balls_clear) complex_balls cover = balls_new(given.of->inputs);
    cover_roots(cover.at, given.input, cover.count, precision);
    BALL(modulus);
    BALL(hull);
    for (long i = 0; i < cover.count;) {
        long end = gather_component(&cover, i);
        for (acb_abs(hull, cover.at + i++, precision); i < end; i++) {
            acb_abs(modulus, cover.at + i, precision);
            arb_union(hull, hull, modulus, precision);
        }
        arb_max(radius, radius, hull, precision);
    }
}

static emc_status add_radius(spectrum *S, const scalar *c, long n, emc_context *ctx)
{
    static const routine radius = {.enclose = enclose_radius, .same_data = same_number_as_data};
    OWNED(computation_release) computation *made = compute(&radius, NULL, c, n, 1);
    return spectrum_add_real(S, computation_output(made, 0), ctx);
}

/* The data are disjoint balls, one for each root. A root lies in some new ball that meets its own.
 */
static void enclose_roots(arb_ptr output, routine_arguments given, long precision)
{
    const complex_balls *own = given.of->data;
    SCOPED(balls_clear) complex_balls cover = balls_new(own->count);
    cover_roots(cover.at, given.input, cover.count, precision);
    for (long i = 0; i < own->count; i++) {
        acb_srcptr root = own->at + i;
        for (long j = 0; j < cover.count; j++)
            if (acb_is_finite(cover.at + j) && acb_overlaps(own->at + i, cover.at + j) &&
                !meets_another(own->at + i, cover.at, cover.count, j))
                root = cover.at + j;
        arb_set(output + 3 * i, acb_realref(root));
        arb_set(output + 3 * i + 1, acb_imagref(root));
        acb_abs(output + 3 * i + 2, root, precision);
    }
}

static bool same_roots(const void *data, const void *other)
{
    const complex_balls *x = data, *y = other;
    for (long i = 0; i < x->count; i++)
        if (meets_another(x->at + i, y->at, y->count, i))
            return false;
    return true;
}

static void free_roots(void *data)
{
    balls_clear(data);
    deallocate(data);
}

static bool isolate(complex_balls *own, const scalar *c)
{
    arb_ptr coefficient = _arb_vec_init(own->count);
    bool isolated = false;
    for (long precision = FIRST_PRECISION; !isolated && precision <= MOST_PRECISION;
         precision *= 2) {
        for (long i = 0; i < own->count; i++)
            scalar_enclose(coefficient + i, c[i], precision);
        cover_roots(own->at, coefficient, own->count, precision);
        isolated = isolate_roots(own->at, own->count);
    }
    _arb_vec_clear(coefficient, own->count);
    return isolated;
}

static emc_status add_simple_roots(spectrum *S, const scalar *c, long n, emc_context *ctx)
{
    static const routine roots = {
        .enclose = enclose_roots, .same_data = same_roots, .free_data = free_roots};
    complex_balls *own = allocate(1, sizeof *own);
    *own = balls_new(n);
    OWNED(computation_release) computation *made = compute(&roots, own, c, n, 3 * n);
    if (!isolate(own, c)) {
        context_set_invalid(ctx, "undecided: some roots of a polynomial with irrational "
                                 "coefficients could not be told apart, nor proved equal");
        context_hint(ctx, "convergence_rate and charpoly need no such decision");
        return mark_fixed_limit(ctx);
    }
    for (long i = 0; i < n; i++) {
        scalar re = computation_output(made, 3 * i);
        if (acb_is_real(own->at + i))
            TRY(spectrum_add_real(S, re, ctx));
        else if (arb_is_positive(acb_imagref(own->at + i)))
            spectrum_add_pair(S, re, computation_output(made, 3 * i + 1),
                              computation_output(made, 3 * i + 2));
    }
    return EMC_OK;
}

static emc_status add_rational(spectrum *S, const scalar *c, long n, emc_context *ctx)
{
    POLYNOMIAL(p);
    VECTOR(cleared);
    vector_from_weights(&cleared, c, n + 1, SCALAR_ONE);
    for (long i = n; i >= 0; i--)
        fmpz_poly_set_coeff_fmpz(p, i, cleared.numerator + i);
    return spectrum_add_algebraic(S, p, ctx);
}

static emc_status add_monic(spectrum *S, const scalar *c, long n, emc_context *ctx)
{
    if (scalars_are_rational(c, n))
        return add_rational(S, c, n, ctx);
    SCALAR(center);
    SCALAR(square);
    scalar_div_si(&center, c[n - 1], -n);
    if (n == 1)
        return spectrum_add_real(S, center, ctx);
    if (n == 2) {
        scalar_mul(&square, center, center);
        scalar_sub(&square, square, c[0]);
        emc_status status = spectrum_add_quadratic(S, center, square, ctx);
        if (!S->for_radius || !is_undecided(ctx, status))
            return status;
    }
    S->has_enclosures = true;
    return (S->for_radius ? add_radius : add_simple_roots)(S, c, n, ctx);
}

emc_status spectrum_add_polynomial(spectrum *S, const emc_vec *coefficients, emc_context *ctx)
{
    long n = coefficients->length, zeros = 0;
    for (int sign = 0; sign == 0;) {
        if (--n < 0)
            return fail(ctx, "the polynomial is 0, so every number is a root");
        TRY(scalar_sign(&sign, coefficients->at[n], ctx));
    }
    OWNED(emc_vec_release) emc_vec *monic = emc_vec_new(n + 1);
    for (long i = 0; i <= n; i++) {
        scalar_div(monic->at + i, coefficients->at[i], coefficients->at[n]);
        scalar_simplify(monic->at + i, ctx);
    }
    for (int sign; !S->for_radius && !scalar_plainly_unequal(monic->at[zeros], SCALAR_ZERO) &&
                   scalar_sign(&sign, monic->at[zeros], ctx) == EMC_OK && sign == 0;
         zeros++)
        TRY(spectrum_add_real(S, SCALAR_ZERO, ctx));
    return add_monic(S, monic->at + zeros, n - zeros, ctx);
}
