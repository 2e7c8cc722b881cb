/* Sequences with a rational generating function: partial fractions, and terms far out. */
#include "base/costs.h"
#include "linalg/recurrence/relation.h"

#include "base/parallel.h"
#include "linalg/scoped.h"

#include <flint/fmpz_vec.h>
#include <math.h>

/* The numerator is the polynomial part of f(x) sum_k t_k x^(-k-1). Dividing the roots by g
 * substitutes g x for x. */
void sequence_init(rational_sequence *s, const fmpz_poly_t f, const fmpz *t, const fmpz_t common,
                   const fmpz_t scale)
{
    long degree = fmpz_poly_degree(f);
    INTEGER(g);
    INTEGER(power);
    fmpz_one(power);
    fmpz_poly_init(s->denominator);
    fmpz_poly_set(s->denominator, f);
    relation_shrink(s->denominator, g, scale);
    fmpz_init(s->scale);
    fmpz_divexact(s->scale, scale, g);

    POLYNOMIAL(head);
    POLYNOMIAL(reversed);
    for (long k = 0; k < degree; k++)
        fmpz_poly_set_coeff_fmpz(head, k, t + k);
    fmpz_poly_reverse(reversed, f, f->length);
    fmpz_poly_mullow(head, head, reversed, degree);
    fmpz_poly_reverse(head, head, degree);
    for (long j = 1; j < degree && !fmpz_is_one(g); j++) {
        fmpz_mul(power, power, g);
        if (j < head->length)
            fmpz_mul(head->coeffs + j, head->coeffs + j, power);
    }
    fmpz_mul(power, power, common);
    fmpq_poly_init(s->numerator);
    fmpq_poly_set_fmpz_poly(s->numerator, head);
    fmpq_poly_scalar_div_fmpz(s->numerator, s->numerator, power);
}

void sequence_init_set(rational_sequence *s, const rational_sequence *source)
{
    fmpq_poly_init(s->numerator);
    fmpq_poly_set(s->numerator, source->numerator);
    fmpz_poly_init(s->denominator);
    fmpz_poly_set(s->denominator, source->denominator);
    fmpz_init_set(s->scale, source->scale);
}

void sequence_clear(rational_sequence *s)
{
    fmpq_poly_clear(s->numerator);
    fmpz_poly_clear(s->denominator);
    fmpz_clear(s->scale);
}

/* The coefficients of z^length p(scale / z) / scale^length, for a p of at most that degree. */
static emc_vec *reversed_coefficients(const fmpz *p, long terms, long length,
                                      const fmpz_t denominator, const fmpz_t scale)
{
    long lowest = 0;
    while (lowest < terms && fmpz_is_zero(p + lowest))
        lowest++;
    emc_vec *coefficients = emc_vec_new(lowest < terms ? length - lowest + 1 : 1);
    INTEGER(power);
    INTEGER(base);
    fmpz_set(power, denominator);
    fmpz_mul(base, denominator, scale);
    for (long j = 0; j < coefficients->length; j++, fmpz_mul(power, power, scale)) {
        if (length - j >= terms || lowest == terms)
            continue;
        fmpz_set(fmpq_numref(coefficients->entry + j), p + length - j);
        fmpz_set(fmpq_denref(coefficients->entry + j), power);
        fraction_reduce(coefficients->entry + j, base);
    }
    return coefficients;
}

void sequence_series(emc_vec **numerator, emc_vec **denominator, const rational_sequence *s)
{
    long degree = fmpz_poly_degree(s->denominator);
    *numerator = reversed_coefficients(s->numerator->coeffs, s->numerator->length, degree - 1,
                                       s->numerator->den, s->scale);
    *denominator =
        reversed_coefficients(s->denominator->coeffs, degree + 1, degree, &(fmpz){1}, s->scale);
}

/* Multiplies the fraction by x / (x - scale). */
void sequence_accumulate(rational_sequence *s)
{
    fmpq_poly_shift_left(s->numerator, s->numerator, 1);
    fmpz_poly_shift_left(s->denominator, s->denominator, 1);
    fmpz *f = s->denominator->coeffs;
    for (long j = 0; j < fmpz_poly_degree(s->denominator); j++)
        fmpz_submul(f + j, f + j + 1, s->scale);
}

/* Synthetic division, where x - root divides f. */
static void divide_out(fmpz_poly_t f, const fmpz_t root)
{
    for (long j = f->length - 2; j > 0; j--)
        fmpz_addmul(f->coeffs + j, f->coeffs + j + 1, root);
    fmpz_poly_shift_right(f, f, 1);
}

/* Divides f by x - root as often as it can, and returns how often. */
static long remove_root(fmpz_poly_t f, const fmpz_t root)
{
    INTEGER(value);
    long multiplicity = 0;
    for (;; multiplicity++) {
        fmpz_poly_evaluate_horner_fmpz(value, f, root);
        if (!fmpz_is_zero(value))
            break;
        divide_out(f, root);
    }
    return multiplicity;
}

/* With c = N(root) / f(root), N / (f (x - root)^m) is c / (x - root)^m plus a fraction of the same
 * form with m - 1, whose N this sets. */
static void peel_pole(fmpq_t c, fmpq_poly_t N, const fmpz_poly_t f, const fmpz_t root)
{
    INTEGER(value);
    RATIONAL_POLYNOMIAL(part);
    POLYNOMIAL(whole);
    fmpq_poly_evaluate_fmpz(c, N, root);
    fmpz_poly_evaluate_horner_fmpz(value, f, root);
    fmpq_div_fmpz(c, c, value);
    fmpq_poly_set_fmpz_poly(part, f);
    fmpq_poly_scalar_mul_fmpq(part, part, c);
    fmpq_poly_sub(part, N, part);
    fmpq_poly_get_numerator(whole, part);
    divide_out(whole, root);
    fmpq_poly_set_fmpz_poly(N, whole);
    fmpq_poly_scalar_div_fmpz(N, N, fmpq_poly_denref(part));
}

/* Term k of 1 / (x - root)^(j+1) is choose(k, j) root^(k-j), and going from j - 1 to j multiplies
 * that by (k - j + 1) / (j root): Horner's rule, from the highest pole down. */
void sequence_split(fmpq_poly_t p, rational_sequence *s, const fmpz_t root)
{
    FRACTION(c);
    RATIONAL_POLYNOMIAL(factor);
    fmpq_poly_zero(p);
    for (long j = remove_root(s->denominator, root) - 1; j >= 0; j--) {
        peel_pole(c, s->numerator, s->denominator, root);
        fmpq_poly_add_fmpq(p, p, c);
        if (j == 0)
            break;
        fmpq_poly_set_si(factor, 1 - j);
        fmpq_poly_set_coeff_si(factor, 1, 1);
        fmpq_poly_mul(p, p, factor);
        fmpq_poly_scalar_div_si(p, p, j);
        fmpq_poly_scalar_div_fmpz(p, p, root);
    }
}

/* The first `count` terms, times the denominator of the numerator's coefficients. */
static fmpz *first_terms(const rational_sequence *s, long count)
{
    long degree = fmpz_poly_degree(s->denominator);
    POLYNOMIAL(numerator);
    POLYNOMIAL(denominator);
    fmpq_poly_get_numerator(numerator, s->numerator);
    fmpz_poly_reverse(numerator, numerator, degree);
    fmpz_poly_reverse(denominator, s->denominator, degree + 1);
    fmpz_poly_div_series(numerator, numerator, denominator, count);
    fmpz *t = _fmpz_vec_init(count);
    _fmpz_vec_swap(t, numerator->coeffs, numerator->length);
    return t;
}

typedef struct {
    fmpz *part;
    const fmpz_poly_struct *r;
    const fmpz *t;
    bool by_rows;
} hankel_job;

static void hankel_part(void *data, long i)
{
    const hankel_job *job = data;
    const fmpz *r = job->r->coeffs, *t = job->t;
    fmpz *part = job->part + i;
    if (job->by_rows) {
        _fmpz_vec_dot(part, r + i + 1, t + 2 * i + 1, job->r->length - i - 1);
        fmpz_mul_2exp(part, part, 1);
        fmpz_addmul(part, r + i, t + 2 * i);
    }
    fmpz_mul(part, job->by_rows ? part : t + i, r + i);
}

/* The sum of r_i r_j t[i + j], which uses r up. With few coefficients and short terms, a product
 * for each i costs less than the square of the polynomial. */
static void hankel_form(fmpz_t sum, fmpz_poly_t r, const fmpz *t, long term_limbs, emc_context *ctx)
{
    bool by_rows = r->length * term_limbs < 500;
    if (!by_rows)
        polynomial_square(r, ctx);
    long length = r->length;
    fmpz *part = _fmpz_vec_init(length + 1);
    int threads =
        length * FLINT_ABS(fmpz_poly_max_bits(r)) > PARALLEL_SQUARE_BITS ? context_threads(ctx) : 1;
    parallel_for(length, threads, hankel_part, &(hankel_job){part, r, t, by_rows});
    _fmpz_vec_sum(sum, part, length);
    _fmpz_vec_clear(part, length + 1);
}

/* If x^h = r(x) modulo the relation, then t_(2h+e) = sum r_i r_j t_(i+j+e). */
static emc_status term_by_powering(fmpq_t x, const rational_sequence *s, long k, emc_context *ctx)
{
    double bits = (double)k * fmpz_dlog(s->scale) / M_LN2;
    POLYNOMIAL(r);
    long count = 2 * fmpz_poly_degree(s->denominator);
    TRY(require_room(ctx, 8.0 * (double)count, bits / 2, "a power of the step"));
    TRY(require_within(ctx, EMC_MAX_BITS, bits, "a power of the step"));
    TRY(relation_power(r, s->denominator, k / 2, ctx));
    fmpz *t = first_terms(s, count);
    hankel_form(fmpq_numref(x), r, t + k % 2, (long)_fmpz_vec_max_limbs(t, count), ctx);
    _fmpz_vec_clear(t, count);
    INTEGER(base);
    fmpz_mul(base, s->scale, fmpq_poly_denref(s->numerator));
    fmpz_pow_ui(fmpq_denref(x), s->scale, k);
    fmpz_mul(fmpq_denref(x), fmpq_denref(x), fmpq_poly_denref(s->numerator));
    fraction_reduce(x, base);
    return EMC_OK;
}

/* A chain's largest eigenvalue is 1, which is the root `scale`. Without it, the powers of x grow
 * only as fast as the next largest root. */
emc_status sequence_term(fmpq_t x, const rational_sequence *s, long k, emc_context *ctx)
{
    RATIONAL_POLYNOMIAL(trend);
    FRACTION(decaying);
    INTEGER(at);
    SCOPED(sequence_clear) rational_sequence rest;
    sequence_init_set(&rest, s);
    sequence_split(trend, &rest, s->scale);
    if (!fmpq_poly_is_zero(rest.numerator))
        TRY(term_by_powering(decaying, &rest, k, ctx));
    fmpz_set_si(at, k);
    fmpq_poly_evaluate_fmpz(x, trend, at);
    fmpq_add(x, x, decaying);
    return EMC_OK;
}
