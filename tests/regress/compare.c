/* The arguments of the public comparison. Its verdicts are tested through the command. */
#include "support/test.h"

#include <stdlib.h>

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

/* 1.41 stands for all from 1.405 to 1.415, and each end must give the verdict. */
static const struct {
    const char *theirs, *atol;
    enum { DIFFERS, AGREES, REFUSED } verdict;
} rounded[] = {
    {"1.40", "4/1000", DIFFERS}, {"1.42", "4/1000", DIFFERS},  {"1.40", "8/1000", REFUSED},
    {"1.42", "8/1000", REFUSED}, {"1.40", "12/1000", REFUSED}, {"1.42", "12/1000", REFUSED},
    {"1.40", "15/1000", AGREES}, {"1.42", "15/1000", AGREES},  {"1.412", "0", REFUSED},
    {"1.408", "0", REFUSED},
};

START_TEST(a_verdict_holds_within_the_radius)
{
    OWNED(emc_mat_release) emc_mat *value = parse_mat("141/100");
    OWNED(emc_mat_release) emc_mat *radius = parse_mat("5/1000");
    char path[] = "theirs-XXXXXX";
    FILE *file = fdopen(mkstemp(path), "w");
    fputs(rounded[_i].theirs, file);
    fclose(file);
    mpq_t atol;
    mpq_init(atol);
    parse_mpq(atol, rounded[_i].atol);
    emc_comparison result;
    emc_status status =
        emc_compare(&result, value, radius, path, (emc_tolerance){.atol = atol}, test_ctx);
    mpq_clear(atol);
    remove(path);
    if (rounded[_i].verdict == REFUSED) {
        assert_invalid(status, "too coarsely");
    } else {
        assert_ok(status);
        ck_assert_int_eq(result.agrees, rounded[_i].verdict == AGREES);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, bad_arguments_are_refused);
    tcase_add_loop_test(tests, a_verdict_holds_within_the_radius, 0,
                        sizeof rounded / sizeof *rounded);
}
