/* The fast paths of arithmetic against plain FLINT, on seeded random numbers. */
#include "support/test.h"

#include "lang/value/arithmetic.h"

#include <flint/fmpq_vec.h>

static void assert_value_is(emc_label *value, const fmpq_t wanted)
{
    ck_assert_ptr_nonnull(value);
    emc_label *canonical = label_number(wanted);
    ck_assert_msg(emc_label_equal(value, canonical), "%s is not %s", label_brief(value).text,
                  label_brief(canonical).text);
    emc_label_release(canonical);
    emc_label_release(value);
}

/* Within 2 of 0 or of a power of 2, where small integers overflow. */
static void integer_near_an_edge(fmpq_t x)
{
    static const int powers[] = {0, 1, 31, 32, 61, 62, 63};
    fmpq_one(x);
    fmpq_mul_2exp(x, x, powers[random_below(&test_random, 7)]);
    fmpq_add_si(x, x, random_below(&test_random, 5) - 2);
    if (random_below(&test_random, 2))
        fmpq_neg(x, x);
}

START_TEST(small_integers_agree_with_flint)
{
    fmpq *x = _fmpq_vec_init(3), *y = x + 1, *z = x + 2;
    for (int trial = 0; trial < 5000; trial++) {
        integer_near_an_edge(x);
        integer_near_an_edge(y);
        emc_label *a = label_number(x), *b = label_number(y);
        fmpq_add(z, x, y);
        assert_value_is(value_arithmetic(TOKEN_PLUS, a, b, test_ctx), z);
        fmpq_sub(z, x, y);
        assert_value_is(value_arithmetic(TOKEN_MINUS, a, b, test_ctx), z);
        fmpq_mul(z, x, y);
        assert_value_is(value_arithmetic(TOKEN_TIMES, a, b, test_ctx), z);
        if (!fmpq_is_zero(y)) {
            fmpz_fdiv_r(fmpq_numref(z), fmpq_numref(x), fmpq_numref(y));
            assert_value_is(value_arithmetic(TOKEN_MODULO, a, b, test_ctx), z);
        }
        emc_label_release(a);
        emc_label_release(b);
    }
    _fmpq_vec_clear(x, 3);
}
END_TEST

/* Unrelated fractions, or multiples of one long fraction, with some zeros among them. */
static emc_vec *random_terms(long length)
{
    static const long sizes[] = {2, 30, 62, 300, 700};
    emc_vec *v = random_vec(length, sizes[random_below(&test_random, 5)]);
    fmpq_t common;
    fmpq_init(common);
    random_number(common, random_below(&test_random, 2) ? 1000 : 2);
    for (long i = 0; i < length; i++)
        if (random_below(&test_random, 8) == 0)
            fmpq_zero(v->entry + i);
        else
            fmpq_mul(v->entry + i, v->entry + i, common);
    fmpq_clear(common);
    return v;
}

START_TEST(folds_agree_with_loops)
{
    for (int trial = 0; trial < 300; trial++) {
        long length = random_below(&test_random, 14);
        emc_vec *u = random_terms(length), *v = random_terms(length);
        emc_label *a = value_from_vec(u), *b = value_from_vec(v);
        fmpq *sum = _fmpq_vec_init(3), *product = sum + 1, *dot = sum + 2;
        fmpq_one(product);
        for (long i = 0; i < length; i++) {
            fmpq_add(sum, sum, u->entry + i);
            fmpq_mul(product, product, u->entry + i);
            fmpq_addmul(dot, u->entry + i, v->entry + i);
        }
        assert_value_is(value_sum(a, test_ctx), sum);
        assert_value_is(value_product(a, test_ctx), product);
        assert_value_is(matrix_product(a, b, test_ctx), dot);
        _fmpq_vec_clear(sum, 3);
        emc_label_release(a);
        emc_label_release(b);
        emc_vec_release(u);
        emc_vec_release(v);
    }
}
END_TEST

START_TEST(digits_never_change_a_value)
{
    static const token_kind operators[] = {TOKEN_PLUS, TOKEN_MINUS, TOKEN_TIMES, TOKEN_DIVIDE,
                                           TOKEN_POWER};
    fmpq_t x;
    fmpq_init(x);
    long checked = 0;
    for (int trial = 0; trial < 300; trial++) {
        emc_label *plain = label_small(1), *styled = label_small(1);
        for (int step = 0; step < 4 && plain && styled; step++) {
            token_kind op = operators[random_below(&test_random, 5)];
            random_number(x, 12);
            if (op == TOKEN_POWER)
                fmpq_set_si(x, random_below(&test_random, 7) - 3, 1);
            emc_label *operand = label_number(x);
            emc_label *old[] = {plain, styled, operand, value_with_digits(operand, 2)};
            plain = value_arithmetic(op, old[0], old[2], test_ctx);
            styled = value_arithmetic(op, old[1], old[3], test_ctx);
            for (int i = 0; i < 4; i++)
                emc_label_release(old[i]);
        }
        ck_assert(!plain == !styled);
        if (plain && styled) {
            ck_assert(scalar_identical(value_scalar(plain), value_scalar(styled)));
            checked++;
        }
        emc_label_release(plain);
        emc_label_release(styled);
    }
    ck_assert_int_gt(checked, 100);
    fmpq_clear(x);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, small_integers_agree_with_flint);
    tcase_add_test(tests, folds_agree_with_loops);
    tcase_add_test(tests, digits_never_change_a_value);
}
