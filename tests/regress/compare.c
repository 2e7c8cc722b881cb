/* The arguments of the public comparison. Its verdicts are tested through the command. */
#include "support/test.h"

static emc_status compare(emc_reference exact, const char *path, mpq_srcptr rtol)
{
    emc_comparison result;
    return emc_compare_reference(&result, exact, path, (emc_tolerance){.rtol = rtol}, test_ctx);
}

START_TEST(bad_arguments_are_refused)
{
    OWNED(emc_mat_release) emc_mat *A = parse_mat("1 2");
    OWNED(emc_mat_release) emc_mat *negative = parse_mat("0 -1");
    OWNED(emc_mat_release) emc_mat *infinite = parse_mat("0 inf");
    OWNED(emc_label_release) emc_label *pair = parse_label("[0, 1]");
    assert_invalid(emc_compare(NULL, A, NULL, "-", (emc_tolerance){0}, test_ctx), "NULL");
    assert_invalid(compare((emc_reference){0}, "-", NULL), "NULL");
    assert_invalid(compare((emc_reference){.value = A}, NULL, NULL), "NULL");
    assert_invalid(compare((emc_reference){.value = A, .radius = negative}, "-", NULL), "negative");
    assert_invalid(compare((emc_reference){.value = A, .radius = infinite}, "-", NULL), "radii");
    assert_invalid(compare((emc_reference){.value = A, .row_states = pair}, "-", NULL),
                   "list of 1");
    assert_invalid(compare((emc_reference){.value = A, .column_states = label_small(2)}, "-", NULL),
                   "list of 2");
    mpq_t rtol;
    mpq_init(rtol);
    parse_mpq(rtol, "inf");
    assert_invalid(compare((emc_reference){.value = A}, "-", rtol), "infinite");
    mpq_clear(rtol);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, bad_arguments_are_refused);
}
