/* A number with digits a_k in base 2^52 is the sum of a_k 2^(52 k). With those powers tabulated in
 * base 10^15, its decimal digits come from one matrix product and one round of carries. That is
 * quadratic, but several times faster than dividing, up to thousands of digits. */
#include "number/batch/octet.h"

#include "base/costs.h"
#include "base/memory.h"
#include "base/parallel.h"

#include <flint/longlong.h>
#include <string.h>

/* The table costs as much as converting about this many of the longest numbers. */
enum { TABLE_COST = 16 };

#ifdef HAVE_X86_KERNELS

enum { GROUP_DIGITS = 15 };
#define GROUP_BASE UINT64_C(1000000000000000)

/* Groups of 15 decimal digits, in whole blocks, enough for 2^(52 digits): 2^52 < 10^(15 * 1.044).
 */
static long groups_for(long digits)
{
    return ((digits + digits / 22) / OCTET + 1) * OCTET;
}

/* For each block of OCTET groups, that block of each power in turn. */
typedef struct {
    long digits;
    uint64_t *group;
} power_table;

static uint64_t *table_at(const power_table *table, long power, long group)
{
    return table->group + (group & -OCTET) * table->digits + power * OCTET + (group & (OCTET - 1));
}

/* Splits high 2^52 + low + *carry into a group, which it returns, and the next carry. That sum is
 * under OCTET_MAX_DIGITS 2^52 10^15 + 2^62, so the carry stays under 2^62. */
static inline uint64_t carry_group(uint64_t high, uint64_t low, uint64_t *carry)
{
    ulong top = high >> (64 - OCTET_BITS), bottom = high << OCTET_BITS, quotient, group;
    add_ssaaaa(top, bottom, top, bottom, UWORD(0), low + *carry);
    udiv_qrnnd(quotient, group, top, bottom, GROUP_BASE);
    *carry = quotient;
    return group;
}

static void table_init(power_table *table, long digits)
{
    *table = (power_table){digits, allocate(digits * groups_for(digits), sizeof *table->group)};
    *table_at(table, 0, 0) = 1;
    for (long k = 1; k < digits; k++) {
        uint64_t carry = 0;
        for (long j = 0; j < groups_for(k); j++)
            *table_at(table, k, j) = carry_group(*table_at(table, k - 1, j), 0, &carry);
    }
}

/* A number under 10^8 as characters: halves, then pairs, then digits, each in a field of one word.
 * 10486 / 2^20 and 103 / 2^10 divide exactly by 100 and 10 in these ranges. */
static inline void write_eight_digits(char *text, uint64_t x)
{
    uint64_t halves = x / 10000 | x % 10000 << 32;
    uint64_t hundreds = (halves * 10486 >> 20) & UINT64_C(0x0000007f0000007f);
    uint64_t pairs = hundreds | (halves - 100 * hundreds) << 16;
    uint64_t tens = (pairs * 103 >> 10) & UINT64_C(0x000f000f000f000f);
    uint64_t characters = tens | (pairs - 10 * tens) << 8 | UINT64_C(0x3030303030303030);
    memcpy(text, &characters, sizeof characters);
}

/* Writes each lane, with leading zeros, to the characters that end its `width` of the text. */
IFMA_KERNEL static void write_lanes(char *text, long width, const octet *number, long digits,
                                    const power_table *table)
{
    uint64_t carry[OCTET] = {0};
    for (long j = 0, first = 0; j < groups_for(digits); j += OCTET) {
        column_block block = {0};
        while (groups_for(first) <= j)
            first++;
        for (long k = first; k < digits; k++) {
            const uint64_t *group = table_at(table, k, j);
            UNROLLED
            for (int c = 0; c < OCTET; c++)
                column_add_product(&block, c, number[k], _mm512_set1_epi64((long long)group[c]));
        }
        uint64_t low[OCTET][OCTET], high[OCTET][OCTET];
        UNROLLED
        for (int c = 0; c < OCTET; c++) {
            _mm512_storeu_si512(low[c], block.low[c]);
            _mm512_storeu_si512(high[c], block.high[c]);
        }
        for (int c = 0; c < OCTET; c++) {
            for (int lane = 0; lane < OCTET; lane++) {
                uint64_t group = carry_group(high[c][lane], low[c][lane], carry + lane);
                char *end = text + (lane + 1) * width - (j + c) * GROUP_DIGITS;
                write_eight_digits(end - 8, group % 100000000);
                write_eight_digits(end - 16, group / 100000000);
            }
        }
    }
}

static long digits_of(const mpz_t x)
{
    return (long)mpz_size(x) * 64 / OCTET_BITS + 1;
}

/* Converts the nonzero values with these indices, at most OCTET of them. */
static void convert_octet(char *const *text, const mpz_srcptr *value, const long *index, int count,
                          const power_table *table)
{
    long digits = 0;
    for (int lane = 0; lane < count; lane++)
        digits = FLINT_MAX(digits, digits_of(value[index[lane]]));
    long width = groups_for(digits) * GROUP_DIGITS + 1;
    void *allocation;
    octet *number = allocate_lines(&allocation, digits, sizeof(octet));
    char *padded = reallocate(NULL, OCTET, width);
    for (int lane = 0; lane < count; lane++)
        octets_set_lane(number, digits, lane, value[index[lane]]);
    write_lanes(padded, width, number, digits, table);
    for (int lane = 0; lane < count; lane++) {
        char *out = text[index[lane]];
        const char *start = padded + lane * width, *end = start + width;
        while (*start == '0')
            start++;
        if (mpz_sgn(value[index[lane]]) < 0)
            *out++ = '-';
        memcpy(out, start, end - start);
        out[end - start] = '\0';
    }
    deallocate(padded);
    deallocate(allocation);
}

static bool fits_octet(const mpz_t x)
{
    return mpz_sgn(x) != 0 && digits_of(x) <= OCTET_MAX_DIGITS;
}

typedef struct {
    char *const *text;
    const mpz_srcptr *value;
    long *index, count;
    power_table *table;
} octet_job;

static void convert_one_octet(void *data, long pass)
{
    const octet_job *job = data;
    long i = pass * OCTET;
    convert_octet(job->text, job->value, job->index + i, (int)FLINT_MIN(OCTET, job->count - i),
                  job->table);
}

/* Converts every value that fits an octet or, where that would not pay, none. */
static void convert_in_octets(char *const *text, const mpz_srcptr *value, long count, int threads)
{
    long *index = allocate(count, sizeof *index), fitting = 0, longest = 0, work = 0;
    for (long i = 0; i < count; i++) {
        if (fits_octet(value[i])) {
            long digits = digits_of(value[i]);
            index[fitting++] = i;
            longest = FLINT_MAX(longest, digits);
            work += digits * digits;
        }
    }
    if (work > TABLE_COST * longest * longest) {
        power_table table;
        table_init(&table, longest);
        parallel_for((fitting + OCTET - 1) / OCTET, threads, convert_one_octet,
                     &(octet_job){text, value, index, fitting, &table});
        deallocate(table.group);
    }
    deallocate(index);
}

#endif

typedef struct {
    char *const *text;
    const mpz_srcptr *value;
} text_job;

static void convert_if_left(void *data, long i)
{
    const text_job *job = data;
    if (job->text[i][0] == '\0')
        mpz_get_str(job->text[i], 10, job->value[i]);
}

void batch_get_decimal(char *const *text, const mpz_srcptr *value, long count, int threads)
{
    long limbs = 0;
    for (long i = 0; i < count; i++)
        limbs += (long)mpz_size(value[i]);
    if (count < 2 || limbs < PARALLEL_TEXT_LIMBS)
        threads = 1;
    for (long i = 0; i < count; i++)
        text[i][0] = '\0';
#ifdef HAVE_X86_KERNELS
    if (count > TABLE_COST && cpu_level_in_use() == CPU_AVX512_IFMA)
        convert_in_octets(text, value, count, threads);
#endif
    parallel_for(count, threads, convert_if_left, &(text_job){text, value});
}
