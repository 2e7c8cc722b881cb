/* Indeterminates, and the coefficients of what is made from them. */
#include "support/test.h"

#include "formula/formula.h"

static void assert_text(scalar x, const char *wanted)
{
    SCOPED(text_clear) text_buffer text = {0};
    ck_assert(text_add_expression(&text, x));
    ck_assert_str_eq(text_view(&text), wanted);
}

START_TEST(horner_gives_back_its_coefficients)
{
    OWNED(emc_vec_release) emc_vec *given = random_vec(_i + 1, 70);
    OWNED(emc_vec_release) emc_vec *found = NULL;
    INDETERMINATE(t, "t", test_ctx);
    SCALAR(x);
    scalar_set_si(given->at + _i, 3);
    for (long k = _i; k >= 0; k--) {
        scalar_mul(&x, x, t);
        scalar_add(&x, x, given->at[k]);
    }
    assert_ok(scalar_coefficients(&found, x, t, test_ctx));
    assert_vec_eq(found, given);
}
END_TEST

START_TEST(other_functions_are_no_polynomials)
{
    INDETERMINATE(t, "t", test_ctx);
    SCALAR(x);
    emc_vec *found;
    scalar_div(&x, SCALAR_ONE, t);
    assert_ok(scalar_coefficients(&found, x, t, test_ctx));
    ck_assert_ptr_null(found);
    assert_ok(scalar_function(&x, REAL_EXP, t, test_ctx));
    assert_ok(scalar_coefficients(&found, x, t, test_ctx));
    ck_assert_ptr_null(found);
    assert_invalid(scalar_function(&x, REAL_ABS, t, test_ctx), "polynomial in t");
}
END_TEST

START_TEST(a_real_coefficient_comes_back_as_a_real)
{
    INDETERMINATE(t, "t", test_ctx);
    OWNED(emc_vec_release) emc_vec *found = NULL;
    SCALAR(x);
    bool equal;
    assert_ok(scalar_function(&x, REAL_SQRT, scalar_small(2), test_ctx));
    scalar_add(&x, x, t);
    scalar_square(&x, x);
    assert_ok(scalar_coefficients(&found, x, t, test_ctx));
    ck_assert(!scalars_hold_formula(found->at, found->length));
    assert_ok(scalar_equal(&equal, found->at[0], scalar_small(2), test_ctx));
    ck_assert(equal);
}
END_TEST

/* More indeterminates than the ring first has room for. */
static void add_more(scalar *sum, int count)
{
    INDETERMINATE(t, "u", test_ctx);
    scalar_add(sum, *sum, t);
    if (count > 1)
        add_more(sum, count - 1);
}

START_TEST(formulas_survive_a_wider_ring)
{
    INDETERMINATE(p, "p", test_ctx);
    SCALAR(x);
    SCALAR(sum);
    scalar_sub(&x, SCALAR_ONE, p);
    scalar_square(&x, x);
    scalar_div(&x, x, p);
    add_more(&sum, 20);
    ck_assert_int_eq(formula_length(sum), 21);
    assert_text(x, "(1 - p)^2 / p");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, horner_gives_back_its_coefficients, 0, 6);
    tcase_add_test(tests, other_functions_are_no_polynomials);
    tcase_add_test(tests, a_real_coefficient_comes_back_as_a_real);
    tcase_add_test(tests, formulas_survive_a_wider_ring);
}
