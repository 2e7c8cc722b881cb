/* Each set of kernels against sums in FLINT's integers, up to the edge of every bound. */
#include "support/test.h"

#include "base/memory.h"
#include "linalg/solve/numerators.h"
#include "linalg/solve/radix.h"
#include "support/kernels.h"

static const long lengths[] = {1, 31, 32, 95, 96, 97, MAX_TERMS, MAX_TERMS + 1, 2 * MAX_TERMS + 70};
enum { LENGTHS = sizeof lengths / sizeof *lengths };

static digit_field field_at(int level)
{
    force_cpu_level(level);
    return (digit_field){modulus_of(system_prime(level % 2 ? 0 : PRIME_ATTEMPTS - 1)),
                         kernels_choose()};
}

/* All DIGIT_MAX times the sign or, if that is 0, random. */
static void fill_digits(int32_t *digit, long count, int sign)
{
    for (long k = 0; k < count; k++)
        digit[k] =
            sign ? sign * DIGIT_MAX : random_below(&test_random, 2L * DIGIT_MAX + 1) - DIGIT_MAX;
}

static int32_t *new_digits(long count, int sign)
{
    int32_t *digit = allocate(count, sizeof *digit);
    fill_digits(digit, count, sign);
    return digit;
}

/* Whether digit + p carry is the dot product plus `start`; without a carry, whether it is so
 * modulo p. The digits of x and y lie these steps apart. */
static bool is_dot(int64_t digit, const int64_t *carry, int64_t start, const int32_t *x,
                   long x_step, const int32_t *y, long y_step, long terms, modulus p)
{
    fmpz_t rest;
    fmpz_init_set_si(rest, start - digit);
    for (long k = 0; k < terms; k++)
        fmpz_add_si(rest, rest, (long)x[k * x_step] * y[k * y_step]);
    bool right = labs(digit) <= DIGIT_MAX && fmpz_divisible_si(rest, p.prime);
    if (right && carry != NULL) {
        fmpz_divexact_si(rest, rest, p.prime);
        right = fmpz_equal_si(rest, *carry);
    }
    fmpz_clear(rest);
    return right;
}

START_TEST(the_environment_narrows_the_kernels)
{
    force_cpu_level(CPU_AVX512_IFMA);
    int best = cpu_level_in_use();
    force_cpu_level(_i);
    ck_assert_int_eq(cpu_level_in_use(), FLINT_MIN(_i, best));
    ck_assert((kernels_choose() == &kernels_portable) == (FLINT_MIN(_i, best) == CPU_PORTABLE));
}
END_TEST

START_TEST(primes_are_distinct_and_in_range)
{
    int64_t above = PRIME_MAX + 1;
    for (long attempt = 0; attempt < PRIME_ATTEMPTS; attempt++) {
        int64_t prime = system_prime(attempt);
        if (prime >= above || prime < PRIME_MIN)
            ck_abort_msg("attempt %ld", attempt);
        above = prime;
    }
}
END_TEST

/* Rounding is at its worst for the largest sums, halfway between two multiples of p. */
START_TEST(reduction_leaves_a_digit)
{
    digit_field field = field_at(_i);
    int64_t prime = field.p.prime,
            top = SUM_START_MAX + MAX_TERMS * ((int64_t)DIGIT_MAX * DIGIT_MAX);
    for (int round = 0; round < 200; round++) {
        int64_t sum[PANEL], low[PANEL], carry[PANEL] = {0};
        int32_t digit[PANEL];
        for (int r = 0; r < PANEL; r++) {
            int64_t multiple = top / prime - 1 - random_below(&test_random, 1L << (round % 36));
            sum[r] = multiple * prime + prime / 2 + random_below(&test_random, 1 << 13) - (1 << 12);
            low[r] = sum[r] = (r < 2 ? top : sum[r]) * (r % 2 ? -1 : 1);
        }
        field.kernels->reduce(digit, sum, PANEL, field.p);
        field.kernels->split(low, carry, PANEL, field.p);
        for (int r = 0; r < PANEL; r++)
            ck_assert(is_dot(digit[r], NULL, sum[r], NULL, 0, NULL, 0, 0, field.p) &&
                      is_dot(low[r], carry + r, sum[r], NULL, 0, NULL, 0, 0, field.p));
    }
}
END_TEST

static void check_dense_products(long terms, int sign, const digit_field *field)
{
    panel_mat A;
    panel_mat_init(&A, PANEL, terms);
    fill_digits(A.digit, terms * PANEL, sign);
    int32_t *right = new_digits(terms * PANEL, abs(sign)), *start = new_digits(TILE, sign);
    int32_t column[PANEL], tile[TILE];
    int64_t sum[PANEL], carry[PANEL] = {0};
    memcpy(column, start, sizeof column);
    memcpy(tile, start, sizeof tile);
    for (int r = 0; r < PANEL; r++)
        sum[r] = sign * SUM_START_MAX;
    panel_addmul(column, A.digit, right, terms, field);
    tile_addmul(tile, A.digit, right, terms, field);
    panel_mat_accumulate(sum, carry, &A, right, field);
    for (int r = 0; r < PANEL; r++) {
        ck_assert(is_dot(column[r], NULL, start[r], A.digit + r, PANEL, right, 1, terms, field->p));
        ck_assert(is_dot(sum[r], carry + r, sign * SUM_START_MAX, A.digit + r, PANEL, right, 1,
                         terms, field->p));
        for (int c = r % 3; c < PANEL; c += terms < MAX_TERMS ? 1 : 13)
            if (!is_dot(tile[c * PANEL + r], NULL, start[c * PANEL + r], A.digit + r, PANEL,
                        right + c, PANEL, terms, field->p))
                ck_abort_msg("row %d, column %d, %ld terms", r, c, terms);
    }
    long whole = FLINT_MIN(round_to_panels(terms), MAX_TERMS);
    int64_t high = 0,
            low = digit_split(field->kernels->dot(A.digit, right, whole), &high, field->p);
    ck_assert(is_dot(low, &high, 0, A.digit, 1, right, 1, whole, field->p));
    deallocate(right);
    deallocate(start);
    panel_mat_clear(&A);
}

START_TEST(dense_products_are_exact)
{
    digit_field field = field_at(_i);
    for (int k = 0; k < LENGTHS; k++)
        for (int sign = -1; sign <= 1; sign++)
            check_dense_products(lengths[k], sign, &field);
}
END_TEST

/* A matrix whose first row alone has entries, right of the diagonal. */
static void check_long_row(long terms, int sign, modulus p)
{
    int32_t *weight = new_digits(terms + 1, sign), *x = new_digits(terms + 1, abs(sign));
    int32_t *scale = new_digits(terms + 1, sign);
    entry_list entries = {0};
    for (long j = 1; j <= terms; j++) {
        entry_list_add(&entries, 0, j, weight[j]);
        scale[j] = 1;
    }
    run_mat plain, scaled;
    run_mat_init(&plain, &entries, SOLVE_RIGHT, terms + 1, NULL, NULL);
    run_mat_init(&scaled, &entries, SOLVE_RIGHT, terms + 1, NULL, scale);
    int64_t sum = sign * SUM_START_MAX, carry = 0, own = (int64_t)scale[0] * x[0];
    run_mat_accumulate(&sum, &carry, &plain, x, p);
    ck_assert(labs(sum) <= SUM_START_MAX);
    sum = digit_split(sum, &carry, p);
    ck_assert(is_dot(sum, &carry, sign * SUM_START_MAX, weight + 1, 1, x + 1, 1, terms, p));
    run_mat_substitute(x, &scaled, p);
    ck_assert(is_dot(x[0], NULL, own, weight + 1, 1, x + 1, 1, terms, p));
    run_mat_clear(&plain);
    run_mat_clear(&scaled);
    entry_list_clear(&entries);
    deallocate(weight);
    deallocate(x);
    deallocate(scale);
}

START_TEST(sparse_products_are_exact)
{
    for (int k = 0; k < LENGTHS; k++)
        for (int sign = -1; sign <= 1; sign++)
            check_long_row(lengths[k], sign, field_at(0).p);
}
END_TEST

START_TEST(digits_give_their_integer_back)
{
    modulus p = field_at(_i).p;
    fmpz_t x, back;
    fmpz_init(x);
    fmpz_init(back);
    for (long bits = 1; bits < 4000; bits += 1 + bits / 150) {
        fmpz_set_si(x, bits % 2 ? 1 : -1);
        fmpz_mul_2exp(x, x, bits);
        fmpz_sub_si(x, x, fmpz_sgn(x));
        long count = radix_digits_for(bits, p);
        int32_t *digit = allocate(count, sizeof *digit);
        int64_t *coefficient = allocate(count, sizeof *coefficient);
        radix_table radix;
        radix_init(&radix, p, count);
        radix_expand(digit, count, x, &radix);
        for (long k = 0; k < count; k++)
            coefficient[k] = labs(digit[k]) <= p.prime / 2 ? digit[k] : 0;
        radix_evaluate(back, coefficient, count, &radix);
        ck_assert(fmpz_equal(back, x));
        radix_clear(&radix);
        deallocate(digit);
        deallocate(coefficient);
    }
    fmpz_clear(x);
    fmpz_clear(back);
}
END_TEST

static void check_numerators(long length, long places, int sign, const digit_field *field)
{
    long stride = round_to_panels(length);
    digit_vec x = {places, places, stride, new_digits(places * stride, sign)};
    vector v = {0};
    vector_zeros(&v, length);
    random_integer(v.denominator, places * DIGIT_BITS);
    fmpz_abs(v.denominator, v.denominator);
    fmpz_t power, expected;
    fmpz_init(power);
    fmpz_init(expected);
    radix_power(power, places, field->p);
    numerators_from_digits(&v, &x, places, power, field, 2);
    for (long i = length - 1; i >= 0; i -= 1 + places / 200) {
        fmpz_zero(expected);
        for (long k = places - 1; k >= 0; k--) {
            fmpz_mul_si(expected, expected, field->p.prime);
            fmpz_add_si(expected, expected, digit_vec_place(&x, k)[i]);
        }
        fmpz_mul(expected, expected, v.denominator);
        fmpz_smod(expected, expected, power);
        ck_assert(fmpz_equal(v.numerator + i, expected));
    }
    fmpz_clear(power);
    fmpz_clear(expected);
    vector_clear(&v);
    deallocate(x.digit);
}

START_TEST(numerators_are_those_of_horner_and_division)
{
    digit_field field = field_at(_i);
    for (long places = 1; places < 70; places++)
        check_numerators(20 + places % 16, places, (int)(places % 3) - 1, &field);
    check_numerators(33, MAX_TERMS, _i % 3 - 1, &field);
    check_numerators(25, MAX_TERMS + 1, 1, &field);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_environment_narrows_the_kernels, 0, CPU_LEVELS);
    tcase_add_test(tests, primes_are_distinct_and_in_range);
    tcase_add_loop_test(tests, reduction_leaves_a_digit, 0, CPU_LEVELS);
    tcase_add_loop_test(tests, dense_products_are_exact, CPU_PORTABLE, CPU_AVX512 + 1);
    tcase_add_test(tests, sparse_products_are_exact);
    tcase_add_loop_test(tests, digits_give_their_integer_back, 0, 2);
    tcase_add_loop_test(tests, numerators_are_those_of_horner_and_division, CPU_PORTABLE,
                        CPU_AVX512 + 1);
}
