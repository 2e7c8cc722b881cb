/* Exact reals: signs, ties, expressions, long computations, and what must stay undecided. */
#include "support/language.h"

#include "base/memory.h"
#include "number/real/computation.h"
#include "number/round.h"

#include <math.h>
#include <string.h>

static void apply(scalar *y, real_function function, scalar x)
{
    assert_ok(scalar_function(y, function, x, test_ctx));
}

/* Adds sqrt(2) sqrt(3) - sqrt(6), which no ball shows to be 0. */
static void veil(scalar *x)
{
    SCALAR(a);
    SCALAR(b);
    apply(&a, REAL_SQRT, scalar_small(2));
    apply(&b, REAL_SQRT, scalar_small(3));
    scalar_addmul(x, a, b);
    apply(&a, REAL_SQRT, scalar_small(6));
    scalar_sub(x, *x, a);
    ck_assert(scalar_is_real(*x));
}

static int sign_of(scalar x)
{
    int sign = 2;
    assert_ok(scalar_sign(&sign, x, test_ctx));
    return sign;
}

/* An odd multiple of 5 in the last place is a tie at one digit fewer, and a whole number is one for
 * the floor. Each is tried as it is, and moved a hair to either side. */
START_TEST(ties_round_as_fractions_do)
{
    SCALAR(x);
    SCALAR(hair);
    SCALAR(veiled);
    scalar_set_si(&x, 10 * (random_below(&test_random, 1800) - 900) + 5);
    scalar_div_si(&x, x, _i % 2 ? 1000 : 1);
    assert_ok(scalar_power(&hair, scalar_small(10), scalar_small(-200), test_ctx));
    scalar_addmul(&x, hair, scalar_small(_i % 3 - 1));
    scalar_set(&veiled, x);
    veil(&veiled);
    for (long digits = 1; digits <= 5; digits++) {
        DECIMAL(got);
        DECIMAL(wanted);
        assert_ok(scalar_round(&got, veiled, digits, test_ctx));
        assert_ok(scalar_round(&wanted, x, digits, test_ctx));
        ck_assert(fmpz_equal(got.significand, wanted.significand));
        ck_assert_int_eq(got.exponent, wanted.exponent);
    }
    assert_ok(scalar_floor(&veiled, veiled, test_ctx));
    assert_ok(scalar_floor(&x, x, test_ctx));
    ck_assert(scalar_identical(veiled, x));
}
END_TEST

START_TEST(a_tie_between_doubles_goes_to_the_even_one)
{
    for (long odd = 1; odd <= 3; odd += 2) {
        SCALAR(x);
        double nearest;
        scalar_set_si(&x, (1L << 53) + odd);
        veil(&x);
        assert_ok(scalar_double(&nearest, x, test_ctx));
        ck_assert(nearest == 0x1p53 + (odd == 1 ? 0 : 4));
    }
}
END_TEST

/* A random expression, and its value in doubles. Divisors and radicands are kept positive. */
static double grow(scalar *x, int depth)
{
    if (depth == 0) {
        long p = random_below(&test_random, 13) - 6, q = 1 + random_below(&test_random, 3);
        scalar_div_si(x, scalar_small(p), q);
        return (double)p / (double)q;
    }
    SCALAR(y);
    double left = grow(x, depth - 1), right = grow(&y, (int)random_below(&test_random, depth));
    switch (random_below(&test_random, 8)) {
    case 0:
        scalar_add(x, *x, y);
        return left + right;
    case 1:
        scalar_sub(x, *x, y);
        return left - right;
    case 2:
        scalar_mul(x, *x, y);
        return left * right;
    case 3:
        apply(&y, REAL_COS, y);
        scalar_sub(&y, scalar_small(2), y);
        scalar_div(x, *x, y);
        return left / (2 - cos(right));
    case 4:
        scalar_neg(x, *x);
        return -left;
    case 5:
        assert_ok(scalar_power(x, *x, scalar_small(2), test_ctx));
        return left * left;
    case 6:
        apply(x, REAL_SIN, *x);
        return sin(left);
    default:
        apply(x, REAL_TANH, *x);
        return tanh(left);
    }
}

START_TEST(an_expression_reads_back_as_its_number)
{
    OWNED(emc_program_free) program *p = load_program("");
    long written = 0;
    for (int trial = 0; trial < 300; trial++) {
        SCALAR(x);
        BALL(ball);
        double value = grow(&x, 3);
        scalar_enclose(ball, x, 256);
        ck_assert_double_eq_tol(arf_get_d(arb_midref(ball), ARF_RND_NEAR), value,
                                1e-9 * (1 + fabs(value)));
        SCOPED(text_clear) text_buffer text = {0};
        text_add(&text, "near(");
        if (!scalar_is_real(x) || !text_add_expression(&text, x))
            continue;
        OWNED(deallocate) char *digits = arb_get_str(ball, 50, ARB_STR_NO_RADIUS);
        text_printf(&text, ", %s, 10^-30)", arb_contains_zero(ball) ? "0" : digits);
        check_description(text_view(&text), describe_expression(p, text_view(&text)), "true");
        written++;
    }
    ck_assert_int_gt(written, 50);
}
END_TEST

/* Far deeper than a stack could follow: to enclose, to prove, to print and to free. */
START_TEST(a_long_computation_needs_no_stack)
{
    enum { STEPS = 100000 };
    SCALAR(x);
    SCALAR(root);
    apply(&root, REAL_SQRT, scalar_small(2));
    for (long k = 0; k < STEPS; k++)
        scalar_add(&x, x, k % 2 ? root : scalar_ratio(1, 3));
    ck_assert(!text_add_expression(&(text_buffer){0}, x));
    ck_assert_int_eq(sign_of(x), 1);
    scalar_submul(&x, root, scalar_small(STEPS / 2));
    scalar_sub(&x, x, scalar_ratio(STEPS / 2, 3));
    ck_assert_int_eq(sign_of(x), 0);
}
END_TEST

/* As a tree, this would have 2^200 leaves. */
START_TEST(shared_steps_are_worked_once)
{
    SCALAR(x);
    apply(&x, REAL_EXP, SCALAR_ONE);
    SCALAR(first);
    scalar_set(&first, x);
    for (int k = 0; k < 200; k++) {
        scalar_add(&x, x, x);
        scalar_div_si(&x, x, 2);
    }
    scalar_sub(&x, x, first);
    ck_assert_int_eq(sign_of(x), 0);
}
END_TEST

/* The two quantiles are equal, but they have only balls. */
START_TEST(what_is_not_proved_is_undecided)
{
    SCALAR(zero);
    SCALAR(x);
    DECIMAL(d);
    apply(&zero, REAL_NORMAL_QUANTILE, scalar_ratio(1, 3));
    scalar_set(&x, scalar_ratio(1, 3));
    veil(&x);
    apply(&x, REAL_NORMAL_QUANTILE, x);
    scalar_sub(&zero, zero, x);
    int sign;
    bool equal;
    ck_assert(is_undecided(test_ctx, scalar_sign(&sign, zero, test_ctx)));
    ck_assert(is_undecided(test_ctx, scalar_equal(&equal, zero, SCALAR_ZERO, test_ctx)));
    ck_assert(is_undecided(test_ctx, scalar_floor(&x, zero, test_ctx)));
    ck_assert(is_undecided(test_ctx, scalar_round(&d, zero, 3, test_ctx)));
    ck_assert(is_undecided(test_ctx, scalar_function(&x, REAL_LOG, zero, test_ctx)));
    ck_assert(!scalar_plainly_equal(zero, SCALAR_ZERO, test_ctx) && !scalar_is_zero(zero));
    ck_assert(!scalar_plainly_unequal(zero, SCALAR_ZERO));
    scalar_simplify(&zero, test_ctx);
    ck_assert(scalar_is_real(zero));
    assert_ok(scalar_power(&x, scalar_small(10), scalar_small(-1000), test_ctx));
    scalar_sub(&x, zero, x);
    ck_assert_int_eq(sign_of(x), -1);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, ties_round_as_fractions_do, 0, 24);
    tcase_add_test(tests, a_tie_between_doubles_goes_to_the_even_one);
    tcase_add_test(tests, an_expression_reads_back_as_its_number);
    tcase_add_test(tests, a_long_computation_needs_no_stack);
    tcase_add_test(tests, shared_steps_are_worked_once);
    tcase_add_test(tests, what_is_not_proved_is_undecided);
}
