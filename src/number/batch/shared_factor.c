/* Every gcd(d, x_i) divides the gcd of d with the product of the x_i, and that product is only
 * needed modulo the odd part of d, up to a power of 2. */
#include "number/batch/octet.h"

#include "base/costs.h"
#include "base/memory.h"
#include "base/parallel.h"

#include <flint/fmpz_vec.h>

/* Fewer do not repay putting the modulus in every lane. */
enum { MIN_OCTET_ENTRIES = 32 };

static void multiply_modulo(fmpz_t product, const fmpz_t x, const fmpz_t odd)
{
    fmpz_mul(product, product, x);
    fmpz_mod(product, product, odd);
}

#ifdef HAVE_X86_KERNELS

/* Montgomery's arithmetic with R = 2^(52 digits) > 4 m. The modulus and the factor have OCTET zero
 * digits on either side, so that a block of columns needs no special cases at the ends. */
typedef struct {
    long digits;
    uint64_t inverse; /* -1 / m modulo 2^52 */
    octet *modulus, *factor, *quotient, *product;
    void *allocation;
} montgomery;

/* Adds a[i] b[column - i], for from <= i < to, to each column of the block that starts at k. */
IFMA_KERNEL static inline void add_convolution(column_block *block, long k, const octet *a,
                                               const octet *b, long from, long to)
{
    for (long i = from; i < to; i++) {
        UNROLLED
        for (int c = 0; c < OCTET; c++)
            column_add_product(block, c, a[i], b[k + c - i]);
    }
}

/* product = (product factor + quotient m) / R, where each digit of the quotient is chosen to clear
 * its column. Operands under R / 2 give less than R / 4 + m < R / 2. The result can overwrite the
 * product, as the later columns no longer need its low digits. */
IFMA_KERNEL static void montgomery_multiply(const montgomery *m)
{
    long digits = m->digits;
    const octet zero = _mm512_setzero_si512(), inverse = _mm512_set1_epi64((long long)m->inverse);
    octet carry = zero;
    for (long k = 0; k < 2 * digits; k += OCTET) {
        column_block block = {0};
        long from = FLINT_MAX(0, k - digits + 1);
        add_convolution(&block, k, m->product, m->factor, from, FLINT_MIN(digits, k + OCTET));
        add_convolution(&block, k, m->quotient, m->modulus, from, FLINT_MIN(digits, k));
        UNROLLED
        for (int c = 0; c < OCTET; c++) {
            block.low[c] = _mm512_add_epi64(block.low[c], carry);
            if (k < digits) {
                octet q = m->quotient[k + c] = _mm512_madd52lo_epu64(zero, block.low[c], inverse);
                UNROLLED
                for (int later = c; later < OCTET; later++)
                    column_add_product(&block, later, q, m->modulus[later - c]);
            } else {
                m->product[k + c - digits] = block.low[c] & _mm512_set1_epi64(OCTET_MASK);
            }
            carry = _mm512_add_epi64(block.high[c], _mm512_srli_epi64(block.low[c], OCTET_BITS));
        }
    }
}

static void set_lane(octet *number, long digits, int lane, const fmpz_t x)
{
    mpz_t view;
    flint_mpz_init_set_readonly(view, x);
    octets_set_lane(number, digits, lane, view);
    flint_mpz_clear_readonly(view);
}

static void montgomery_init(montgomery *m, const fmpz_t odd, long digits)
{
    m->digits = digits;
    octet *room = allocate_lines(&m->allocation, 4 * digits + 3 * OCTET, sizeof(octet));
    m->modulus = room + OCTET;
    m->factor = m->modulus + digits + OCTET;
    m->quotient = m->factor + digits + OCTET;
    m->product = m->quotient + digits;
    for (int lane = 0; lane < OCTET; lane++) {
        set_lane(m->modulus, digits, lane, odd);
        m->product[0][lane] = 1;
    }
    m->inverse = -inverse_modulo_word((uint64_t)m->modulus[0][0]) & OCTET_MASK;
}

static void multiply_in_octets(fmpz_t product, const fmpz *x, long count, const fmpz_t odd,
                               long digits)
{
    montgomery m;
    montgomery_init(&m, odd, digits);
    INTEGER(value);
    for (long i = 0; i < count;) {
        for (int lane = 0; lane < OCTET; lane++, i++) {
            while (i < count && fmpz_is_zero(x + i))
                i++;
            const fmpz *factor = value;
            if (i >= count)
                fmpz_one(value);
            else if ((long)fmpz_bits(x + i) >= digits * OCTET_BITS)
                fmpz_mod(value, x + i, odd);
            else
                factor = x + i;
            set_lane(m.factor, digits, lane, factor);
        }
        montgomery_multiply(&m);
    }
    for (int lane = 0; lane < OCTET; lane++) {
        octets_get_lane(value, m.product, digits, lane);
        multiply_modulo(product, value, odd);
    }
    deallocate(m.allocation);
}

#endif

/* Multiplies in the nonzero x[i], up to sign and a power of 2, modulo an odd number. */
static void multiply_entries(fmpz_t product, const fmpz *x, long count, const fmpz_t odd)
{
#ifdef HAVE_X86_KERNELS
    long digits = octet_digits_for((long)fmpz_bits(odd) + 2);
    if (count >= MIN_OCTET_ENTRIES && digits <= OCTET_MAX_DIGITS &&
        cpu_level_in_use() == CPU_AVX512_IFMA) {
        multiply_in_octets(product, x, count, odd, digits);
        return;
    }
#endif
    for (long i = 0; i < count; i++)
        if (!fmpz_is_zero(x + i))
            multiply_modulo(product, x + i, odd);
}

typedef struct {
    fmpz *product;
    const fmpz *x, *modulus;
    long count, parts;
} product_job;

static void multiply_part(void *data, long part)
{
    const product_job *job = data;
    long first = job->count * part / job->parts, end = job->count * (part + 1) / job->parts;
    fmpz_one(job->product + part);
    multiply_entries(job->product + part, job->x + first, end - first, job->modulus);
}

void batch_shared_factor(fmpz_t shared, const fmpz *x, long count, const fmpz_t d, int threads)
{
    ulong twos = fmpz_val2(d);
    INTEGER(odd);
    fmpz_fdiv_q_2exp(odd, d, twos);
    int parts = count * (long)fmpz_size(odd) < PARALLEL_PRODUCT_LIMBS ? 1 : threads;
    fmpz_one(shared);
    fmpz *product = _fmpz_vec_init(parts);
    parallel_for(parts, parts, multiply_part, &(product_job){product, x, odd, count, parts});
    for (int part = 0; part < parts; part++)
        multiply_modulo(shared, product + part, odd);
    _fmpz_vec_clear(product, parts);
    fmpz_gcd(shared, shared, odd);
    fmpz_mul_2exp(shared, shared, twos);
}
