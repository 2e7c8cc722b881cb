#include "label/space.h"
#include "support/test.h"

#include <limits.h>
#include <stdlib.h>

static const char *const distinct[] = {"0",
                                       "1",
                                       "true",
                                       "false",
                                       "\"1\"",
                                       "\"\"",
                                       "1/2",
                                       "-1",
                                       "4611686018427387903",
                                       "4611686018427387904",
                                       "[]",
                                       "[1]",
                                       "[true]",
                                       "[[1]]",
                                       "[1, 0]",
                                       "[0, 1]",
                                       "[1/2, \"a\"]",
                                       "[1/2, \"b\"]"};
enum { DISTINCT = sizeof distinct / sizeof *distinct };

START_TEST(labels_equal_only_themselves)
{
    emc_label *a = parse_label(distinct[_i]);
    for (int k = 0; k < DISTINCT; k++) {
        emc_label *b = parse_label(distinct[k]);
        ck_assert(emc_label_equal(a, b) == (k == _i));
        ck_assert((label_hash(a) == label_hash(b)) == (k == _i));
        emc_label_release(b);
    }
    char *text = emc_label_text(a);
    ck_assert_str_eq(text, distinct[_i]);
    free(text);
    emc_label_release(a);
}
END_TEST

START_TEST(the_public_calls_round_trip)
{
    mpq_t x;
    mpq_init(x);
    parse_mpq(x, "-2/3");
    emc_label *items[] = {emc_label_integer(LONG_MIN), emc_label_number(x),
                          emc_label_string("a\"\\\n"), emc_label_boolean(true)};
    emc_label *tuple = emc_label_tuple(items, 4);
    for (int k = 0; k < 4; k++)
        emc_label_release(items[k]);
    ck_assert_int_eq(emc_label_get_kind(tuple), EMC_LABEL_TUPLE);
    ck_assert_int_eq(emc_label_length(tuple), 4);
    emc_label_get_number(x, emc_label_item(tuple, 0));
    assert_mpq(x, "-9223372036854775808");
    ck_assert_str_eq(emc_label_get_string(emc_label_item(tuple, 2)), "a\"\\\n");
    brief shown = label_brief(emc_label_retain(tuple));
    ck_assert_str_eq(shown.text, "[-9223372036854775808, -2/3, \"a\\\"\\\\\\n\", true]");
    emc_label_release(tuple);
    emc_label_release(tuple);
    mpq_clear(x);
}
END_TEST

START_TEST(shared_tuples_are_weighed_without_a_walk)
{
    emc_label *a = label_small(0);
    for (int depth = 1; depth <= 1001; depth++) {
        emc_label *halves[] = {a, a};
        a = emc_label_tuple(halves, 2);
        emc_label_release(halves[0]);
        if (depth == 25)
            assert_ok(require_label_size(test_ctx, a));
        if (depth == 26 || depth == 70)
            assert_limit(require_label_size(test_ctx, a), "items");
    }
    assert_limit(require_label_size(test_ctx, a), "nesting");
    ck_assert(label_brief(a).text[0] == '[');
    emc_label_release(a);
}
END_TEST

START_TEST(a_brief_cuts_between_characters)
{
    text_buffer text = {0};
    for (int k = 0; k < 40; k++)
        text_add(&text, "€");
    brief cut = text_take_brief(&text);
    ck_assert_str_eq(cut.text, "€€€€€€€€€€€€€...€€€€€€");
}
END_TEST

/* Starts as a range for a while, then meets labels of every kind, again and again. */
START_TEST(spaces_agree_with_a_linear_search)
{
    emc_space *S = emc_space_range(0);
    for (long trial = 0; trial < 2000; trial++) {
        emc_label *a = trial < 5L * _i ? label_small(trial)
                       : trial % 3     ? label_small(random_below(&test_random, 300))
                                   : parse_label(distinct[random_below(&test_random, DISTINCT)]);
        long size = emc_space_size(S), place = 0;
        while (place < size && !emc_label_equal(emc_space_label(S, place), a))
            place++;
        ck_assert_int_eq(emc_space_find(S, a), place < size ? place : -1);
        ck_assert_int_eq(space_intern(S, a), place);
        emc_label_release(a);
    }
    emc_space_release(S);
}
END_TEST

static emc_status make_space(emc_space **S, const char *text)
{
    emc_label *labels = parse_label(text);
    emc_status status = emc_space_new(S, labels, test_ctx);
    emc_label_release(labels);
    return status;
}

START_TEST(states_are_distinct_and_ordered)
{
    emc_space *S[3], *range = emc_space_range(2);
    assert_invalid(make_space(S, "[1, 2, 1]"), "listed twice, as items 0 and 2");
    assert_invalid(make_space(S, "1"), "must be a list");
    assert_ok(make_space(S, "[0, 1]"));
    assert_ok(make_space(S + 1, "[1, 0]"));
    assert_ok(make_space(S + 2, "[1, 2]"));
    ck_assert(space_is_range(S[0]) && space_equal(S[0], range) && space_equal(S[1], S[1]));
    ck_assert(!space_equal(S[0], S[1]) && !space_equal(S[1], S[2]));
    ck_assert(space_has_shape(range, label_small(9)) &&
              !space_has_shape(S[1], label_boolean(true)));
    for (int k = 0; k < 3; k++)
        emc_space_release(S[k]);
    emc_space_release(range);
}
END_TEST

START_TEST(blocks_are_in_first_seen_order)
{
    emc_label *shown = parse_label("[\"b\", 1, \"b\", true]");
    emc_partition *g = emc_partition_new(shown);
    emc_label *values = space_to_tuple(emc_partition_values(g));
    assert_label(values, "[\"b\", 1, true]");
    ck_assert(emc_partition_block(g, 2) == 0 && emc_partition_block(g, 3) == 2);
    assert_invalid(require_partition(test_ctx, g, 3), "4 entries, but there are 3 states");
    emc_vec *v;
    assert_invalid(vec_from_tuple(&v, shown, "f", test_ctx), "entry 0 of f is a string");
    emc_label_release(values);
    emc_partition_release(g);
    emc_label_release(shown);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, labels_equal_only_themselves, 0, DISTINCT);
    tcase_add_test(tests, the_public_calls_round_trip);
    tcase_add_test(tests, shared_tuples_are_weighed_without_a_walk);
    tcase_add_test(tests, a_brief_cuts_between_characters);
    tcase_add_loop_test(tests, spaces_agree_with_a_linear_search, 0, 4);
    tcase_add_test(tests, states_are_distinct_and_ordered);
    tcase_add_test(tests, blocks_are_in_first_seen_order);
}
