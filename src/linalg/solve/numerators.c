/* An entry with digits x_k has the numerator sum_k x_k (d p^k mod p^places), up to a small multiple
 * of p^places. With the bracketed numbers tabulated in base 2^27, one matrix product does the
 * change of base, the multiplication and nearly all of the division, for every entry at once. */
#include "linalg/solve/numerators.h"

#include "base/costs.h"
#include "base/memory.h"
#include "base/parallel.h"
#include "linalg/solve/radix.h"

#define DIGIT_MASK ((UWORD(1) << DIGIT_BITS) - 1)

static long limbs_for(long digits)
{
    return digits * DIGIT_BITS / FLINT_BITS + 2;
}

/* Column k of the table gets the signed digits in base 2^27 of a nonnegative number. */
static void tabulate(panel_mat *table, long k, const ulong *limb)
{
    int32_t carry = 0;
    for (long j = 0; j < table->rows; j++) {
        ulong at = j * DIGIT_BITS / FLINT_BITS, shift = j * DIGIT_BITS % FLINT_BITS;
        ulong window = limb[at] >> shift | limb[at + 1] << 1 << (FLINT_BITS - 1 - shift);
        int32_t digit = (int32_t)(window & DIGIT_MASK) + carry;
        carry = digit > DIGIT_MAX;
        *panel_mat_at(table, j, k) = digit - (carry << DIGIT_BITS);
    }
}

/* As p < 2^27, the numbers have `places` digits, and one more takes the last carry. */
static void table_init(panel_mat *table, const fmpz_t denominator, long places, const fmpz_t power,
                       modulus p)
{
    panel_mat_init(table, places + 1, places);
    long limbs = limbs_for(table->rows);
    ulong *limb = allocate(limbs, sizeof *limb);
    INTEGER(multiple);
    fmpz_set(multiple, denominator);
    for (long k = 0; k < places; k++) {
        fmpz_mod(multiple, multiple, power);
        fmpz_get_ui_array(limb, limbs, multiple);
        tabulate(table, k, limb);
        fmpz_mul_si(multiple, multiple, p.prime);
    }
    deallocate(limb);
}

/* z = sum_j s_j 2^(27 j), where the `count` sums s_j run down a column of successive tiles. The
 * carry stays under 2^37, so two more digits leave only its sign, which fills the last limb. */
static void carry_column(fmpz_t z, const int64_t *column, long count, ulong *limb)
{
    int64_t carry = 0;
    ulong word = 0;
    long limbs = 0, filled = 0;
    for (long j = 0; j < count + 2; j++) {
        carry += j < count ? column[(j & -PANEL) * PANEL + (j & (PANEL - 1))] : 0;
        ulong digit = (ulong)carry & DIGIT_MASK;
        carry >>= DIGIT_BITS;
        limb[limbs] = word |= digit << filled;
        filled += DIGIT_BITS;
        if (filled >= FLINT_BITS) {
            filled -= FLINT_BITS;
            word = digit >> (DIGIT_BITS - filled);
            limbs++;
        }
    }
    limb[limbs] = word | (ulong)carry << filled;
    fmpz_set_signed_ui_array(z, limb, limbs + 1);
}

/* The numerators of the PANEL entries from `first` on. */
static void multiply_panel(vector *v, long first, const digit_vec *x, const panel_mat *table,
                           const fmpz_t power, const kernel_set *kernels)
{
    long places = table->columns;
    int32_t *panel = allocate(places * PANEL, sizeof *panel);
    int64_t *sum = allocate(round_to_panels(table->rows) * PANEL, sizeof *sum);
    ulong *limb = allocate(limbs_for(table->rows + 2), sizeof *limb);
    for (long k = 0; k < places; k++)
        memcpy(panel + k * PANEL, digit_vec_place(x, k) + first, PANEL * sizeof *panel);
    for (long j = 0; j < table->rows; j += PANEL)
        kernels->add_tile_product(sum + j * PANEL, panel_mat_at(table, j, 0), panel, places);
    for (long i = first; i < first + PANEL && i < v->length; i++) {
        carry_column(v->numerator + i, sum + (i - first) * PANEL, table->rows, limb);
        fmpz_smod(v->numerator + i, v->numerator + i, power);
    }
    deallocate(panel);
    deallocate(sum);
    deallocate(limb);
}

static void multiply_entry(vector *v, long i, const digit_vec *x, long places, const fmpz_t power,
                           const radix_table *radix)
{
    int64_t *digit = allocate(places, sizeof *digit);
    for (long k = 0; k < places; k++)
        digit[k] = digit_vec_place(x, k)[i];
    INTEGER(product);
    radix_evaluate(product, digit, places, radix);
    fmpz_mul(product, product, v->denominator);
    fmpz_smod(v->numerator + i, product, power);
    deallocate(digit);
}

typedef struct {
    vector *v;
    const digit_vec *x;
    long places;
    const fmpz *power;
    const digit_field *field;
    panel_mat *table;
    radix_table *radix;
} numerator_job;

static void find_panel(void *data, long panel)
{
    const numerator_job *job = data;
    multiply_panel(job->v, panel * PANEL, job->x, job->table, job->power, job->field->kernels);
}

static void find_entry(void *data, long i)
{
    const numerator_job *job = data;
    multiply_entry(job->v, i, job->x, job->places, job->power, job->radix);
}

void numerators_from_digits(vector *v, const digit_vec *x, long places, const fmpz_t power,
                            const digit_field *field, int threads)
{
    if ((double)v->length * (double)places * (double)(places + 256) < PARALLEL_DIGIT_PRODUCTS)
        threads = 1;
    numerator_job job = {.v = v, .x = x, .places = places, .power = power, .field = field};
    if (v->length >= MIN_TABLE_ENTRIES && places <= MAX_TERMS) {
        panel_mat table;
        table_init(&table, v->denominator, places, power, field->p);
        job.table = &table;
        parallel_for((v->length + PANEL - 1) / PANEL, threads, find_panel, &job);
        panel_mat_clear(&table);
    } else {
        radix_table radix;
        radix_init(&radix, field->p, places);
        job.radix = &radix;
        parallel_for(v->length, threads, find_entry, &job);
        radix_clear(&radix);
    }
}
