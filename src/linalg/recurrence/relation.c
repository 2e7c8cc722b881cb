#include "linalg/recurrence/relation.h"

#include "base/costs.h"
#include "base/parallel.h"
#include "linalg/scoped.h"

#include <flint/fmpz_vec.h>
#include <flint/nmod_poly.h>
#include <flint/ulong_extras.h>

enum { MAX_BATCH = 8 };

/* Sets f to the least relation modulo its p, if there is one of at most half as many degrees as
 * there are terms, and otherwise to something that will fail the exact test. */
static void relation_modulo(nmod_poly_t f, const fmpz *t, long count)
{
    ulong p = f->mod.n;
    nmod_berlekamp_massey_t search;
    nmod_berlekamp_massey_init(search, p);
    for (long i = 0; i < count; i++)
        nmod_berlekamp_massey_add_point(search, fmpz_fdiv_ui(t + i, p));
    nmod_berlekamp_massey_reduce(search);
    nmod_poly_make_monic(f, nmod_berlekamp_massey_V_poly(search));
    nmod_berlekamp_massey_clear(search);
}

/* The sums are the middle coefficients of one product of polynomials. */
static bool relation_holds(const fmpz_poly_t f, const fmpz *t, long count)
{
    fmpz *reversed = _fmpz_vec_init(f->length), *product = _fmpz_vec_init(count);
    _fmpz_poly_reverse(reversed, f->coeffs, f->length, f->length);
    _fmpz_poly_mullow(product, t, count, reversed, f->length, count);
    bool holds = _fmpz_vec_is_zero(product + f->length - 1, count - f->length + 1);
    _fmpz_vec_clear(reversed, f->length);
    _fmpz_vec_clear(product, count);
    return holds;
}

/* Takes one more image into f; an image of lower degree comes from an unlucky prime, and one of
 * higher degree shows that all the earlier primes were. Returns whether f predicted the image. */
static bool combine_image(fmpz_poly_t f, fmpz_t modulus, const nmod_poly_t image)
{
    if (image->length < f->length)
        return false;
    if (image->length > f->length) {
        fmpz_poly_set_nmod_poly(f, image);
        fmpz_set_ui(modulus, image->mod.n);
        return false;
    }
    fmpz_poly_CRT_ui(f, f, modulus, image, 1);
    bool predicted = FLINT_ABS(fmpz_poly_max_bits(f)) + 8 < (long)fmpz_bits(modulus);
    fmpz_mul_ui(modulus, modulus, image->mod.n);
    return predicted;
}

typedef struct {
    nmod_poly_struct *image;
    const fmpz *t;
    long count;
} image_job;

static void find_image(void *data, long i)
{
    const image_job *job = data;
    relation_modulo(job->image + i, job->t, job->count);
}

/* The primes only suggest f; relation_holds accepts it. No monic relation of lower degree exists,
 * because it would also be one modulo the primes. */
bool relation_find(fmpz_poly_t f, const fmpz *t, long count, long degree, double bits, int threads)
{
    long batch = count < PARALLEL_RELATION_TERMS ? 1 : FLINT_MIN(threads, MAX_BATCH);
    INTEGER(modulus);
    fmpz_poly_zero(f);
    bool found = false, hopeless = false;
    ulong p = UWORD(1) << (FLINT_BITS - 2);
    for (long primes = 0; !found && !hopeless; primes += batch) {
        nmod_poly_struct image[MAX_BATCH];
        for (long i = 0; i < batch; i++)
            nmod_poly_init(image + i, p = n_nextprime(p, 1));
        parallel_for(batch, threads, find_image, &(image_job){image, t, count});
        for (long i = 0; i < batch && !found && !hopeless; i++) {
            hopeless = nmod_poly_degree(image + i) > degree ||
                       (double)(primes + i - 3) * (FLINT_BITS - 2) > bits * (double)image[i].length;
            found =
                !hopeless && combine_image(f, modulus, image + i) && relation_holds(f, t, count);
        }
        for (long i = 0; i < batch; i++)
            nmod_poly_clear(image + i);
    }
    return found;
}

/* The coefficient j places below the leading one must be a multiple of g^j. Where it lacks the
 * factor d for that, dividing g by gcd(g, d) mends it and spoils no earlier one. */
void relation_shrink(fmpz_poly_t f, fmpz_t g, const fmpz_t scale)
{
    long degree = fmpz_poly_degree(f);
    INTEGER(power);
    INTEGER(lacking);
    fmpz_set(g, scale);
    for (long j = 1; j <= degree && !fmpz_is_one(g); j++) {
        fmpz_pow_ui(power, g, j);
        fmpz_gcd(lacking, power, f->coeffs + degree - j);
        fmpz_divexact(lacking, power, lacking);
        fmpz_gcd(lacking, lacking, g);
        fmpz_divexact(g, g, lacking);
    }
    fmpz_one(power);
    for (long j = 1; j <= degree && !fmpz_is_one(g); j++) {
        fmpz_mul(power, power, g);
        fmpz_divexact(f->coeffs + degree - j, f->coeffs + degree - j, power);
    }
}

/* Sets x to the coefficients of one parity, packed `width` bits apart. */
static void pack_parity(fmpz_t x, const fmpz_poly_t r, int parity, ulong width)
{
    POLYNOMIAL(part);
    for (long j = r->length - 1; j >= 0; j--)
        if (j % 2 == parity)
            fmpz_poly_set_coeff_fmpz(part, j / 2, r->coeffs + j);
    fmpz_poly_bit_pack(x, part, width);
}

static void unpack_parity(fmpz_poly_t r, const fmpz_t x, int parity, ulong width)
{
    POLYNOMIAL(part);
    fmpz_poly_bit_unpack(part, x, width);
    for (long j = part->length - 1; j >= 0; j--)
        fmpz_poly_set_coeff_fmpz(r, 2 * j + parity, part->coeffs + j);
}

/* Squares the sum or the difference of the first two of four numbers, into one of the others. */
static void square_at_sign(void *numbers, long minus)
{
    fmpz *part = numbers, *value = part + 2 + minus;
    (minus ? fmpz_sub : fmpz_add)(value, part, part + 1);
    fmpz_mul(value, value, value);
}

/* Kronecker substitution at 2^b and at -2^b, for two threads. The sum of the two squares holds the
 * even coefficients and their difference the odd ones, 2b bits apart, which leaves room for a sum
 * of `length` products and its sign. */
void polynomial_square(fmpz_poly_t r, emc_context *ctx)
{
    long bits = FLINT_ABS(fmpz_poly_max_bits(r));
    if (r->length < 4 || r->length * bits < MIN_SPLIT_SQUARE_BITS) {
        fmpz_poly_sqr(r, r);
        return;
    }
    ulong b = bits + n_clog(r->length, 2) / 2 + 2;
    fmpz *part = _fmpz_vec_init(4), *value = part + 2;
    pack_parity(part, r, 0, 2 * b);
    pack_parity(part + 1, r, 1, 2 * b);
    fmpz_mul_2exp(part + 1, part + 1, b);
    parallel_for(2, r->length * bits < PARALLEL_SQUARE_BITS ? 1 : context_threads(ctx),
                 square_at_sign, part);
    fmpz_poly_zero(r);
    for (int parity = 0; parity < 2; parity++) {
        (parity ? fmpz_sub : fmpz_add)(part, value, value + 1);
        fmpz_tdiv_q_2exp(part, part, 1 + parity * b);
        unpack_parity(r, part, parity, 2 * b);
    }
    _fmpz_vec_clear(part, 4);
}

/* Long division multiplies by the short coefficients of f as they are; a fast division pads them to
 * the length of r's, and pays only at high degrees. */
static void reduce_modulo(fmpz_poly_t r, const fmpz_poly_t f)
{
    if (f->length * (1 + FLINT_ABS(fmpz_poly_max_bits(f)) / FLINT_BITS) < 2000)
        fmpz_poly_rem_basecase(r, r, f);
    else
        fmpz_poly_rem(r, r, f);
}

/* If every root is 0 or a root of unity, the coefficients stay far below `bounded_bits`. Past that
 * they double with each square, so the size of the result can be foreseen. */
emc_status relation_power(fmpz_poly_t r, const fmpz_poly_t f, long k, emc_context *ctx)
{
    double degree = (double)f->length;
    double bounded_bits =
        8 * degree * (degree + FLINT_BITS + (double)FLINT_ABS(fmpz_poly_max_bits(f)));
    int shift = 0;
    while (k >> shift >= FLINT_MAX(f->length, 1))
        shift++;
    fmpz_poly_zero(r);
    fmpz_poly_set_coeff_ui(r, k >> shift, 1);
    fmpz_poly_rem(r, r, f);
    while (shift-- > 0) {
        double bits = 2.0 * (double)FLINT_ABS(fmpz_poly_max_bits(r));
        TRY(require_room(ctx, 16.0 * (double)f->length, bits, "a power of the step"));
        if (bits > bounded_bits)
            TRY(require_room(ctx, 1, ldexp(bits, shift - 1), "a power of the step"));
        polynomial_square(r, ctx);
        fmpz_poly_shift_left(r, r, k >> shift & 1);
        reduce_modulo(r, f);
    }
    return EMC_OK;
}
