/* The batched gcds and decimal conversion against GMP, one number at a time. */
#include "support/test.h"

#include "base/memory.h"
#include "number/batch/octet.h"
#include "number/vector.h"
#include "support/kernels.h"

#include <string.h>

/* Around a limb, a digit, a block of digits, and the longest number that an octet takes. */
enum { LONGEST = OCTET_MAX_DIGITS * OCTET_BITS };
static const long sizes[] = {1,   52,  64,   129,          413,         414,        416,
                             417, 832, 3000, LONGEST - 64, LONGEST - 3, LONGEST - 2};
enum { SIZES = sizeof sizes / sizeof *sizes };

/* Random, or the numbers with the largest digits in base 2 and in base 10, or their successors. */
static void awkward_integer(fmpz_t x, long bits)
{
    long kind = random_below(&test_random, 8);
    random_integer(x, bits - (kind == 7 ? random_below(&test_random, bits) : 0));
    if (kind < 4) {
        fmpz_set_ui(x, kind < 2 ? 2 : 10);
        fmpz_pow_ui(x, x, kind < 2 ? bits : bits * 301 / 1000);
        fmpz_sub_ui(x, x, kind % 2);
    }
}

static void check_decimal(long count, long bits)
{
    mpz_t *value = allocate(count, sizeof *value);
    mpz_srcptr *view = allocate(count, sizeof *view);
    char **text = allocate(count, sizeof *text);
    fmpz_t x;
    fmpz_init(x);
    for (long i = 0; i < count; i++) {
        awkward_integer(x, bits);
        mpz_init(value[i]);
        fmpz_get_mpz(value[i], x);
        view[i] = value[i];
        text[i] = allocate((long)mpz_sizeinbase(value[i], 10) + 2, 1);
    }
    batch_get_decimal(text, view, count, 2);
    for (long i = 0; i < count; i++) {
        char *expected = allocate((long)mpz_sizeinbase(value[i], 10) + 2, 1);
        mpz_get_str(expected, 10, value[i]);
        ck_assert_msg(strcmp(text[i], expected) == 0, "number %ld of %ld bits", i, bits);
        deallocate(expected);
        deallocate(text[i]);
        mpz_clear(value[i]);
    }
    fmpz_clear(x);
    deallocate(value);
    deallocate(view);
    deallocate(text);
}

START_TEST(decimal_text_is_that_of_gmp)
{
    force_cpu_level(_i == 0 ? CPU_PORTABLE : CPU_AVX512_IFMA);
    for (int s = 0; s < SIZES; s++)
        check_decimal(41 + s % OCTET, sizes[s]);
    for (long bits = 5; bits < 9000 && _i > 0; bits += 52)
        check_decimal(30, bits);
    check_decimal(0, 100);
    check_decimal(1, 100);
}
END_TEST

/* Some entries share a long factor or a power of 2 with the denominator, some are 0, and some are
 * far longer than it. */
static void init_with_common_factors(vector *v, long length, long bits)
{
    vector_zeros(v, length);
    fmpz_t planted;
    fmpz_init(planted);
    random_integer(planted, bits / 2);
    fmpz_abs(planted, planted);
    fmpz_add_ui(planted, planted, 1);
    awkward_integer(v->denominator, bits - bits / 2);
    fmpz_abs(v->denominator, v->denominator);
    fmpz_add_ui(v->denominator, v->denominator, 1);
    fmpz_mul(v->denominator, v->denominator, planted);
    for (long i = 0; i < length; i++)
        if (random_below(&test_random, 10) > 0)
            random_integer(v->numerator + i, i % 16 == 3 ? 2 * bits : bits);
    fmpz *lucky = v->numerator + random_below(&test_random, length);
    fmpz_mul_ui(lucky, planted, 48);
    if (random_below(&test_random, 2))
        fmpz_mul_si(v->numerator + random_below(&test_random, length), v->denominator, -3);
    fmpz_clear(planted);
}

static void check_lowest_terms(const vector *v)
{
    emc_vec *serial = vector_to_vec(v, NULL), *parallel = vector_to_vec(v, test_ctx);
    fmpq_t expected;
    fmpq_init(expected);
    for (long i = 0; i < v->length; i++) {
        fmpq_set_fmpz_frac(expected, v->numerator + i, v->denominator);
        ck_assert(fmpq_equal(serial->entry + i, expected));
    }
    ck_assert(vec_equal(serial, parallel));
    fmpq_clear(expected);
    emc_vec_release(serial);
    emc_vec_release(parallel);
}

START_TEST(lowest_terms_are_those_of_separate_gcds)
{
    force_cpu_level(_i == 0 ? CPU_PORTABLE : CPU_AVX512_IFMA);
    emc_context_set_threads(test_ctx, 3);
    for (int s = 0; s < SIZES; s++) {
        vector v = {0};
        init_with_common_factors(&v, sizes[s] > 3000 ? 33 : 1 + random_below(&test_random, 500),
                                 sizes[s]);
        check_lowest_terms(&v);
        vector_clear(&v);
    }
}
END_TEST

/* With d = 2^bits - 1 and entries just under it, every digit and so every sum is at its largest.
 * The entries d - 2^k are prime to d; then one entry brings in the factor 2^(bits/2) - 1. */
START_TEST(the_shared_factor_is_exact_at_the_largest_digits)
{
    force_cpu_level(CPU_AVX512_IFMA);
    long bits = _i == 0 ? 410 : LONGEST - 4;
    vector v = {0};
    vector_zeros(&v, 64);
    fmpz_mul_2exp(v.denominator, v.denominator, bits);
    fmpz_sub_ui(v.denominator, v.denominator, 1);
    for (long i = 0; i < v.length; i++)
        fmpz_sub_ui(v.numerator + i, v.denominator, UWORD(1) << (i % 3));
    fmpz_t shared;
    fmpz_init(shared);
    batch_shared_factor(shared, v.numerator, v.length, v.denominator, 1);
    ck_assert(fmpz_is_one(shared));
    fmpz_fdiv_q_2exp(v.numerator + 20, v.denominator, bits / 2);
    batch_shared_factor(shared, v.numerator, v.length, v.denominator, 1);
    ck_assert(fmpz_equal(shared, v.numerator + 20));
    fmpz_clear(shared);
    vector_clear(&v);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, decimal_text_is_that_of_gmp, 0, 2);
    tcase_add_loop_test(tests, lowest_terms_are_those_of_separate_gcds, 0, 2);
    tcase_add_loop_test(tests, the_shared_factor_is_exact_at_the_largest_digits, 0, 2);
}
