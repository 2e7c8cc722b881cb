/* A polynomial is factored. The roots of a linear factor are fractions and those of a quadratic one
 * expressions; each part of any other root is a computation of its own. */
#include "linalg/spectrum/algebraic.h"

#include "base/memory.h"
#include "linalg/spectrum/charpoly.h"
#include "number/fraction.h"
#include "number/real/computation.h"

#include <flint/fmpz_poly_factor.h>

enum { FIRST_PRECISION = 64 };

typedef enum { REAL_PART, IMAGINARY_PART, MODULUS } part;

typedef struct {
    algebraic_root root;
    part part;
} root_part;

static void find_part(void *y, const root_part *wanted, const acb_t ball, field *K)
{
    void *re = K->new_array(2, K), *im = element(K, re, 1);
    K->root(re, im, wanted->root.roots->polynomial, ball, K);
    if (wanted->part == MODULUS) {
        K->addmul(y, re, re, K);
        K->addmul(y, im, im, K);
        K->function(y, REAL_SQRT, y, K);
    } else {
        K->set(y, wanted->part == REAL_PART ? re : im, K);
    }
    K->free_array(re, 2, K);
}

static void run_part(void *y, routine_arguments given, field *K)
{
    const root_part *wanted = given.of->data;
    find_part(y, wanted, conjugates_pin(wanted->root.roots, wanted->root.index), K);
}

static void enclose_part(arb_ptr y, routine_arguments given, long precision)
{
    ball_field balls = ball_field_at(precision);
    const root_part *wanted = given.of->data;
    find_part(y, wanted, conjugates_refine(wanted->root.roots, wanted->root.index, precision),
              &balls.field);
}

static bool describe_part(text_buffer *text, const computation *c, long output)
{
    enum { MOST_DEGREE = 16, MOST_BITS = 128 };
    const algebraic_root *root = &((const root_part *)c->data)[output].root;
    const fmpz_poly_struct *p = root->roots->polynomial;
    if (!acb_is_real(root->roots->root + root->index) || fmpz_poly_degree(p) > MOST_DEGREE ||
        FLINT_ABS(fmpz_poly_max_bits(p)) > MOST_BITS)
        return false;
    for (long i = 0; i < p->length; i++) {
        text_add(text, i == 0 ? "root([" : ", ");
        text_add_fraction(text, &(fmpq){p->coeffs[i], 1});
    }
    text_printf(text, "], %ld)", root->index);
    return true;
}

static bool same_part(const void *data, const void *other)
{
    const root_part *x = data, *y = other;
    return x->part == y->part && x->root.index == y->root.index &&
           fmpz_poly_equal(x->root.roots->polynomial, y->root.roots->polynomial);
}

static void free_part(void *data)
{
    conjugates_release(((root_part *)data)->root.roots);
    deallocate(data);
}

static const routine part_routine = {.run = run_part,
                                     .enclose = enclose_part,
                                     .describe = describe_part,
                                     .same_data = same_part,
                                     .free_data = free_part};

static void set_part(scalar *y, algebraic_root root, part which)
{
    enum { STEPS = 20 };
    root_part *data = allocate(1, sizeof *data);
    *data = (root_part){root, which};
    root.roots->references++;
    OWNED(computation_release)
    computation *c =
        computation_new((computation_plan){.routine = &part_routine,
                                           .data = data,
                                           .outputs = 1,
                                           .cost = STEPS * (double)conjugates_degree(root.roots)});
    computation_get_outputs(y, c, 0, 1);
}

bool algebraic_root_behind(algebraic_root *root, const eigenvalue *z)
{
    scalar x = scalar_identical(z->im, SCALAR_ZERO) ? z->re : z->modulus;
    if (!scalar_is_real(x) || computation_of(x)->routine != &part_routine)
        return false;
    const root_part *held = computation_of(x)->data;
    *root = held->root;
    return held->part == MODULUS || acb_is_real(root->roots->root + root->index);
}

/* The square root of x >= 0; that of a fraction as a sqrt(n) / b, with small squares out of n. */
static emc_status tidy_sqrt(scalar *y, scalar x, emc_context *ctx)
{
    enum { LARGEST_FACTOR = 1000 };
    TRY(scalar_function(y, REAL_SQRT, x, ctx));
    if (scalar_is_rational(*y) || !scalar_is_rational(x))
        return EMC_OK;
    SCALAR(outside);
    INTEGER(inside);
    fmpz_set(inside, &x.fraction.num);
    fmpq_set_si(&outside.fraction, 1, 1);
    if (fmpz_is_square(&x.fraction.den)) {
        fmpz_sqrt(&outside.fraction.den, &x.fraction.den);
    } else {
        fmpz_set(&outside.fraction.den, &x.fraction.den);
        fmpz_mul(inside, inside, &x.fraction.den);
    }
    for (long k = 2; k <= LARGEST_FACTOR && fmpz_cmp_si(inside, k * k) >= 0; k++)
        for (; fmpz_divisible_si(inside, k * k); scalar_mul_si(&outside, outside, k))
            fmpz_divexact_si(inside, inside, k * k);
    TRY(scalar_function(y, REAL_SQRT, scalar_of_integer(inside), ctx));
    scalar_mul(y, scalar_of_integer(&outside.fraction.num), *y);
    scalar_div(y, *y, scalar_of_integer(&outside.fraction.den));
    return EMC_OK;
}

static emc_status add_complex_quadratic(spectrum *S, scalar center, scalar square, emc_context *ctx)
{
    SCALAR(im);
    SCALAR(modulus);
    SCALAR(sum);
    scalar_neg(&sum, square);
    TRY(tidy_sqrt(&im, sum, ctx));
    scalar_addmul(&sum, center, center);
    TRY(tidy_sqrt(&modulus, sum, ctx));
    spectrum_add_pair(S, center, im, modulus);
    return EMC_OK;
}

emc_status spectrum_add_quadratic(spectrum *S, scalar center, scalar square, emc_context *ctx)
{
    int sign;
    TRY(scalar_sign(&sign, square, ctx));
    if (sign < 0)
        return add_complex_quadratic(S, center, square, ctx);
    SCALAR(offset);
    SCALAR(x);
    TRY(tidy_sqrt(&offset, sign == 0 ? SCALAR_ZERO : square, ctx));
    for (int side = 0; side < 2; side++) {
        (side ? scalar_sub : scalar_add)(&x, center, offset);
        if (!scalar_is_rational(center) || !scalar_is_rational(square))
            scalar_simplify(&x, ctx);
        TRY(spectrum_add_real(S, x, ctx));
    }
    return EMC_OK;
}

/* The reflections z -> 2c - conj(z) in a vertical line, and z -> s / conj(z) in a circle. A root z
 * that lies on such a mirror, with a rational c or s, is a root of the reflected polynomial too. So
 * the mirror permutes the roots of an irreducible q, and is fixed by their sum or their product. */
typedef struct {
    bool is_circle, exists;
    scalar parameter; /* c or s */
} mirror;

static void mirror_clear(mirror *m)
{
    scalar_clear(&m->parameter);
}

static void mean_of_roots(scalar *mean, const fmpz_poly_t q)
{
    long n = fmpz_poly_degree(q);
    scalar_div(mean, scalar_of_integer(q->coeffs + n - 1), scalar_of_integer(q->coeffs + n));
    scalar_div_si(mean, *mean, -n);
}

/* Whether q(x + c) is even. Its degree is, as it has no rational root. */
static void find_line(mirror *line, const fmpz_poly_t q)
{
    long n = fmpz_poly_degree(q);
    if (n % 2)
        return;
    mean_of_roots(&line->parameter, q);
    POLYNOMIAL(moved);
    INTEGER(power);
    fmpz_poly_set(moved, q);
    fmpz_one(power);
    for (long i = n; i >= 0; i--, fmpz_mul(power, power, &line->parameter.fraction.den))
        fmpz_mul(moved->coeffs + i, moved->coeffs + i, power);
    fmpz_poly_taylor_shift(moved, moved, &line->parameter.fraction.num);
    line->exists = true;
    for (long i = 1; i < n; i += 2)
        line->exists &= fmpz_is_zero(moved->coeffs + i);
}

/* Whether q_i = q_(n-i) s^(n/2 - i), for s^(n/2) = q_0 / q_n. */
static emc_status find_circle(mirror *circle, const fmpz_poly_t q, emc_context *ctx)
{
    long n = fmpz_poly_degree(q);
    if (n % 2 || fmpz_sgn(q->coeffs) < 0)
        return EMC_OK;
    SCALAR(power);
    SCALAR(term);
    scalar_div(&term, scalar_of_integer(q->coeffs), scalar_of_integer(q->coeffs + n));
    TRY(scalar_power(&circle->parameter, term, scalar_ratio(1, n / 2), ctx));
    circle->exists = scalar_is_rational(circle->parameter);
    power = SCALAR_ONE;
    for (long i = n / 2 - 1; circle->exists && i > 0; i--) {
        scalar_mul(&power, power, circle->parameter);
        scalar_mul(&term, power, scalar_of_integer(q->coeffs + n - i));
        circle->exists = scalar_identical(term, scalar_of_integer(q->coeffs + i));
    }
    return EMC_OK;
}

/* The image of a root lies in one of the balls. It is the root itself just when that is its own. */
static bool lies_on(const mirror *m, algebraic_root root)
{
    COMPLEX_BALL(image);
    COMPLEX_BALL(parameter);
    for (long precision = FIRST_PRECISION; m->exists; precision *= 2) {
        acb_srcptr z = conjugates_refine(root.roots, root.index, precision);
        acb_set_fmpq(parameter, &m->parameter.fraction, precision);
        acb_mul_2exp_si(parameter, parameter, m->is_circle ? 0 : 1);
        acb_conj(image, z);
        (m->is_circle ? acb_div : acb_sub)(image, parameter, image, precision);
        if (!acb_overlaps(image, z))
            return false;
        if (!meets_another(image, root.roots->root, conjugates_degree(root.roots), root.index))
            return true;
    }
    return false;
}

static emc_status add_complex_roots(spectrum *S, conjugates *roots, long first, emc_context *ctx)
{
    SCOPED(mirror_clear) mirror line = {false, false, SCALAR_ZERO};
    SCOPED(mirror_clear) mirror circle = {true, false, SCALAR_ZERO};
    if (!S->for_radius)
        find_line(&line, roots->polynomial);
    TRY(find_circle(&circle, roots->polynomial, ctx));
    SCALAR(re);
    SCALAR(im);
    SCALAR(modulus);
    for (algebraic_root root = {roots, first}; root.index < conjugates_degree(roots);
         root.index++) {
        if (arb_is_negative(acb_imagref(roots->root + root.index)))
            continue;
        set_part(&re, root, REAL_PART);
        set_part(&im, root, IMAGINARY_PART);
        set_part(&modulus, root, MODULUS);
        if (lies_on(&line, root))
            scalar_set(&re, line.parameter);
        if (lies_on(&circle, root))
            TRY(tidy_sqrt(&modulus, circle.parameter, ctx));
        spectrum_add_pair(S, re, im, modulus);
    }
    return EMC_OK;
}

static emc_status add_conjugates(spectrum *S, conjugates *roots, emc_context *ctx)
{
    SCALAR(x);
    long n = conjugates_degree(roots), i = 0;
    for (; i < n && acb_is_real(roots->root + i); i++) {
        set_part(&x, (algebraic_root){roots, i}, REAL_PART);
        TRY(spectrum_add_real(S, x, ctx));
    }
    return i < n ? add_complex_roots(S, roots, i, ctx) : EMC_OK;
}

static emc_status add_factor(spectrum *S, const fmpz_poly_t q, long multiplicity, emc_context *ctx)
{
    long n = fmpz_poly_degree(q);
    OWNED(conjugates_release) conjugates *roots = n > 2 ? conjugates_new(q) : NULL;
    SCALAR(center);
    SCALAR(square);
    mean_of_roots(&center, q);
    if (n == 2) {
        scalar_div(&square, scalar_of_integer(q->coeffs), scalar_of_integer(q->coeffs + 2));
        scalar_neg(&square, square);
        scalar_addmul(&square, center, center);
    }
    for (long copy = 0; copy < (S->for_radius ? 1 : multiplicity); copy++)
        TRY(n > 2    ? add_conjugates(S, roots, ctx)
            : n == 2 ? spectrum_add_quadratic(S, center, square, ctx)
                     : spectrum_add_real(S, center, ctx));
    return EMC_OK;
}

emc_status spectrum_add_algebraic(spectrum *S, const fmpz_poly_t p, emc_context *ctx)
{
    SCOPED(fmpz_poly_factor_clear) fmpz_poly_factor_struct factors;
    fmpz_poly_factor_init(&factors);
    fmpz_poly_factor(&factors, p);
    for (long k = 0; k < factors.num; k++) {
        fmpz_poly_primitive_part(factors.p + k, factors.p + k);
        TRY(add_factor(S, factors.p + k, factors.exp[k], ctx));
    }
    return EMC_OK;
}
