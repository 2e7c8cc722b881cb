/* Files of paths, as R, pandas, NumPy and people write them. */
#include "support/test.h"

#include <string.h>

typedef struct {
    const char *text, *wanted; /* the paths, or a part of the message */
    emc_path_options options;
} path_file;

static emc_status load(emc_label **paths, const path_file *file)
{
    return emc_load_paths_text(paths, file->text, strlen(file->text), "t", &file->options,
                               test_ctx);
}

#define ONE "[[\"sun\", \"rain\", \"rain\", \"sun\"]]"
#define TWO "[[\"sun\", \"rain\", \"sun\"], [\"rain\", \"rain\"]]"
#define NUMBERS "[[2, 0, 1, 1]]"

static const path_file good[] = {
    {"sun rain sun\nrain  rain", TWO, {0}},
    {"\xef\xbb\xbf# weather\r\nsun, rain, sun\r\n\r\nrain, rain,\r\n", TWO, {0}},
    {"sun\train\tsun\nrain\train\t\n", TWO, {0}},
    {"| sun | rain | sun |\n| rain | rain | |\n", TWO, {0}},
    {"sun\nrain\nrain\nsun\n", ONE, {0}},
    {"sun;rain;rain;sun\n", ONE, {0}},
    {"2\n0\n1\n1\n", NUMBERS, {0}},
    {"\nstate\n\n2\n0\n# noon\n1\n1\n\n", NUMBERS, {0}},
    {"2\n\n0\n\n1\n\n1\n", NUMBERS, {0}},
    {"0 1 2\n1 2 0\n2 0 0\n", "[[0, 1, 2], [1, 2, 0], [2, 0, 0]]", {0}},
    {"0,1\n1,2\n2,0\n", "[[0, 1], [1, 2], [2, 0]]", {0}},
    {"+ - -\n- +\n", "[[\"+\", \"-\", \"-\"], [\"-\", \"+\"]]", {0}},
    {"S\nI\nI\nR\n", "[[\"S\", \"I\", \"I\", \"R\"]]", {0}},
    {"a b\nc d\n", "[[\"a\", \"b\"], [\"c\", \"d\"]]", {0}},
    {"1 a 1\n", "[[\"1\", \"a\", \"1\"]]", {0}},
    {"\"NA\" \"light rain\" \"[0\"\n", "[[\"NA\", \"light rain\", \"[0\"]]", {0}},
    {"\"[0, 1]\",\"[1, 1]\"\n", "[[[0, 1], [1, 1]]]", {0}},

    /* R: write.csv and write.csv2, with and without row names; write.table; rmarkovchain. */
    {"\"\",\"x\"\n\"1\",\"sun\"\n\"2\",\"rain\"\n\"3\",\"rain\"\n\"4\",\"sun\"\n", ONE, {0}},
    {"\"x\"\n\"sun\"\n\"rain\"\n\"rain\"\n\"sun\"\n", ONE, {0}},
    {"\"x\"\n\"1\" 2\n\"2\" 0\n\"3\" 1\n\"4\" 1\n", NUMBERS, {0}},
    {"\"1\" \"sun\"\n\"2\" \"rain\"\n\"3\" \"rain\"\n\"4\" \"sun\"\n", ONE, {0}},
    {"\"\";\"V1\";\"V2\";\"V3\"\n\"1\";\"sun\";\"rain\";\"sun\"\n\"2\";\"rain\";\"rain\";NA\n",
     TWO,
     {0}},
    {"\"V1\",\"V2\",\"V3\"\n\"sun\",\"rain\",\"sun\"\n\"rain\",\"rain\",NA\n", TWO, {0}},
    {"V1 V2 V3\n1 sun rain sun\n2 rain rain NA\n", TWO, {0}},
    {"\"x\"\n1e+05\n2\n", "[[100000, 2]]", {0}},
    {"\"iteration\",\"values\"\n1,\"sun\"\n1,\"rain\"\n1,\"sun\"\n2,\"rain\"\n2,\"rain\"\n",
     TWO,
     {.column = "values", .by = "iteration"}},
    {"\"V1\" \"V2\" \"V3\"\n\"ann\" \"sun\" \"rain\" \"sun\"\n\"bo\" \"rain\" \"rain\" NA\n",
     TWO,
     {0}},
    {"\"x\"\n\"2\" 2\n\"5\" 0\n\"7\" 1\n\"8\" 1\n", NUMBERS, {0}},

    /* pandas and NumPy. */
    {"0\n2.0\n0.0\n1.0\n1.0\n", NUMBERS, {0}},
    {"0,1\n1.0,0.0\n0.0,0.0\n", "[[1, 0], [0, 0]]", {0}},
    {"0.0\n2.0\n0.0\n", "[[0, 2, 0]]", {0}},
    {"0\n0.5\n0\n", "[[0, 1/2, 0]]", {0}},
    {",0\n0,2\n1,0\n2,1\n3,1\n", NUMBERS, {0}},
    {"0\nsun\nrain\nrain\nsun\n", ONE, {0}},
    {"weather\n2\n0\n1\n1\n", NUMBERS, {0}},
    {"state\nlight rain\nsun\n", "[[\"light rain\", \"sun\"]]", {0}},
    {"0,0\n1,1\n2,1\n3,0\n", "[[0, 1, 1, 0]]", {0}},
    {"0,sun\n1,rain\n2,rain\n3,sun\n", ONE, {0}},
    {",0,1,2\n0,sun,rain,sun\n1,rain,rain,\n", TWO, {0}},
    {"0,1,2\nsun,rain,sun\nrain,rain,\n", TWO, {0}},
    {",0,1,2\n0,1,0,1.0\n1,0,0,\n", "[[1, 0, 1], [0, 0]]", {0}},
    {"0,1,2,3,4,5\n1,0,1,1,0,0\n", "[[1, 0, 1, 1, 0, 0]]", {0}},
    {"id,t1,t2,t3\nann,sun,rain,sun\nbo,rain,rain,\n", TWO, {0}},
    {"time,state\n0,sun\n1,rain\n2,rain\n3,sun\n", ONE, {.column = "state"}},
    {",id,sky\n0,a,sun\n1,b,rain\n2,a,rain\n3,b,rain\n4,a,sun\n5,b,\n",
     TWO,
     {.column = "sky", .by = "id"}},
    {"2.000000000000000000e+00\n0.000000000000000000e+00\n", "[[2, 0]]", {0}},

    {"0\n2\n0\n1\n1\n", NUMBERS, {.header = EMC_HEADER_PRESENT}},
    {"jan,feb,mar\nsun,rain,sun\nrain,rain\n", TWO, {.header = EMC_HEADER_PRESENT}},
    {"0\n2\n1\n", "[[0, 2, 1]]", {.header = EMC_HEADER_ABSENT}},
    {"born\nill\n", "[[\"born\", \"ill\"]]", {.header = EMC_HEADER_ABSENT}},
};

static const path_file bad[] = {
    {"", "holds no path", {0}},
    {",x\n", "holds no path", {.header = EMC_HEADER_PRESENT}},
    {"a,b,,a\n", "missing inside a path", {0}},
    {"1\nNA\n2\n", "missing inside a path", {0}},
    {"1\n#DIV/0!\n2\n", "missing inside a path", {0}},
    {"a,\"b\nc\",a\n", "not closed", {0}},
    {"[0, 1, 0]\n", "brackets", {0}},
    {"[1] \"a\" \"b\"\n", "brackets", {0}},
    {"weather\nsun\nrain\nsun\n", "may be a header", {0}},
    {"0,1,2\n1,0,2\n2,2,1\n", "may be a header", {0}},
    {"0\n2\n1\n1\n", "may be a header", {0}},
    {"0\n0.5\n1.0\n", "may be a header", {0}},
    {"0,1\n5,7\n7,7\n", "may be a header", {0}},
    {"sun\nrain\n\nrain\nsun\n", "an empty line", {0}},
    {"a -> b -> a\n", "an arrow", {0}},
    {"id,state\n1,sun\n1,rain\n2,sun\n", "column=", {0}},
    {"chain1,chain2\n0,1\n1,1\n", "named columns", {0}},
    {",id,state\n0,1,2\n1,1,0\n", "named columns", {0}},
    {"sun\nlight rain\nsun\nlight rain\n", "one name with blanks", {0}},
    {"id,state\n1,a\n", "no column is named \"sky\"", {.column = "sky"}},
    {"id,state\n1,a\n,b\n", "whose path", {.column = "state", .by = "id"}},
    {"id,state\n2,a,b\n", "more fields", {.column = "state"}},
    {"a b\n", "needs `column`", {.by = "id"}},
    {"a \xff\n", "UTF-8", {0}},
};

START_TEST(good_files_give_their_paths)
{
    emc_label *paths = NULL;
    ck_assert_msg(load(&paths, good + _i) == EMC_OK, "%s: %s", good[_i].text,
                  test_ctx->error.message);
    assert_label(paths, good[_i].wanted);
    emc_label_release(paths);
}
END_TEST

START_TEST(bad_files_name_their_cause)
{
    emc_label *paths = NULL;
    assert_invalid(load(&paths, bad + _i), bad[_i].wanted);
    ck_assert_ptr_null(paths);
}
END_TEST

static void count_note(void *count, const char *note)
{
    (void)note;
    ++*(int *)count;
}

static int notes_on(const char *text, emc_path_options options)
{
    int count = 0;
    emc_label *paths = NULL;
    emc_context_on_note(test_ctx, count_note, &count);
    ck_assert_int_eq(load(&paths, &(path_file){text, NULL, options}), EMC_OK);
    emc_context_on_note(test_ctx, NULL, NULL);
    emc_label_release(paths);
    return count;
}

START_TEST(guesses_are_noted)
{
    emc_path_options defaults = {0}, no_header = {.header = EMC_HEADER_ABSENT};
    emc_path_options by_id = {.column = "state", .by = "id"};
    ck_assert_int_eq(notes_on("id,state\nann,a\nAnn,b\n", by_id), 1);
    ck_assert_int_eq(notes_on("id,state\nann,a\nann,b\n", by_id), 0);
    ck_assert_int_eq(notes_on("0\n2\n0\n1\n", defaults), 1);
    ck_assert_int_eq(notes_on("0\n2\n0\n1\n", no_header), 0);
    ck_assert_int_eq(notes_on("1\n2\n0\n1\n", defaults), 0);
    ck_assert_int_eq(notes_on("1,2,2\n2,2,2\n3,2,2\n", defaults), 1);
    ck_assert_int_eq(notes_on("0,sun\n1,rain\n2,sun\n", defaults), 0);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, guesses_are_noted);
    tcase_add_loop_test(tests, good_files_give_their_paths, 0, sizeof good / sizeof *good);
    tcase_add_loop_test(tests, bad_files_name_their_cause, 0, sizeof bad / sizeof *bad);
}
