/* BIF files: the forms that programs write, random networks against `joint`, and bad files. */
#include "support/language.h"

#include "base/memory.h"
#include "dist/dist.h"
#include "formats/networks/network.h"

#define RAIN "variable rain {\n  type discrete [ 2 ] { yes, no };\n}\n"
#define WET "variable wet {\n  type discrete [ 2 ] { yes, no };\n}\n"
#define HEAD "network unknown {\n}\n" RAIN WET "probability ( rain ) {\n  table 0.2, 0.8;\n}\n"
#define GIVEN(rows) HEAD "probability ( wet | rain ) {\n" rows "}\n"
#define ONE(states, table) "variable a { type discrete " states "; } probability (a) { " table " }"

static emc_status load_bif(emc_dist **d, const char *text, emc_load_options options)
{
    return load_network(d, span_of(text), "t.bif", options, test_ctx);
}

static void check_law(const char *text, emc_load_options options, const char *values,
                      const char *probabilities)
{
    OWNED(emc_dist_release) emc_dist *d = NULL;
    assert_ok(load_bif(&d, text, options));
    OWNED(emc_label_release) emc_label *support = space_to_tuple(d->support);
    OWNED(emc_vec_release) emc_vec *probs = emc_dist_probs(d);
    assert_label(support, values);
    assert_vec(probs, probabilities);
}

static const char *const lawns[] = {
    GIVEN("  (yes) 1.0, 0.0;\n  (no) 0.25, 0.75;\n"),
    GIVEN("    ( no ) 0.25, 0.75;\n    ( yes ) 1.0, 0.0;\n\n"),
    GIVEN("    table 1, 2.5e-01, 0, 3/4 ;\n"),
    GIVEN("  default 0.25, 0.75;\n" NO_BREAK_SPACE "(yes) 1, 0;\n"),
    "\xef\xbb\xbf// a lawn\r\nnetwork \"Lawn\" { /* } */\r\n property \"a; b }\" ;\r\n}\r\n"
    "variable \"rain\" { //2 values\r\n\ttype discrete[2] { \"yes\" \"no\" };\r\n"
    "\tproperty url = http://x/y;\r\n}\r\nvariable \"wet\"\r\n{ type discrete[2] { yes no }; }\r\n"
    "probability ( \"wet\" \"rain\" ) { table 1 0.25\r\n 0 0.75 ; }\r\n"
    "probability ( \"rain\" ) { table 0.2 0.8 ; }",
};

START_TEST(each_form_gives_one_law)
{
    ck_assert(is_bif(span_of(lawns[_i]), "standard input"));
    check_law(lawns[_i], (emc_load_options){0},
              "[[\"yes\", \"yes\"], [\"no\", \"yes\"], [\"no\", \"no\"]]", "1/5 1/5 3/5");
}
END_TEST

START_TEST(names_and_decimals)
{
    emc_load_options usual = {0};
    check_law(ONE("[ 2 ] { 0, 1 }", "table 0.3333333, 0.6666667;"), usual, "[[0], [1]]", "1/3 2/3");
    check_law(ONE("[ 2 ] { 0, 1 }", "table 0.33, 0.66;"), (emc_load_options){.normalize = true},
              "[[0], [1]]", "1/3 2/3");
    check_law(ONE("[ 1 ] { no auto }", "table 1;"), usual, "[[\"no auto\"]]", "1");
    check_law(ONE("[ 3 ] { [0_5_, [5_9], >= 9 }", "table .5, .25, .25;"), usual,
              "[[\"[0_5_\"], [\"[5_9]\"], [\">= 9\"]]", "1/2 1/4 1/4");
    check_law("variable M. Work { type discrete [ 2 ] { (0.0, 1.5], (1.5, inf) }; }\n"
              "variable b { type discrete [ 2 ] { x, y }; }\n"
              "probability ( b | M. Work ) { ( (1.5, inf) ) 0, 1; ((0.0, 1.5]) 1, 0; }\n"
              "probability ( M. Work ) { table 0.1, 0.9; }",
              usual, "[[\"(0.0, 1.5]\", \"x\"], [\"(1.5, inf)\", \"y\"]]", "1/10 9/10");
}
END_TEST

static const struct {
    const char *text;
    long line;
    const char *part;
} bad[] = {
    {GIVEN("  (yes) 1, 0;\n"), 12, "the row for wet given rain = no is missing"},
    {GIVEN("  (yes) 1, 0;\n  (yes) 1, 0;\n"), 14, "rain = yes is given twice"},
    {GIVEN("  (yes) 1, 0;\n  (no) 0.5, 0.25;\n"), 14, "wet given rain = no sums to 0.75, not 1"},
    {GIVEN("  (yes) 1, 0;\n  (no) 0.33, 0.66;\n"), 14, "it is rounded"},
    {GIVEN("  (yes) 0, 0;\n  (no) 1, 0;\n"), 13, "sums to 0"},
    {GIVEN("  (yes) 1, 0;\n  (no) 1.5, -0.5;\n"), 14, "-0.5 is not a probability"},
    {GIVEN("  (yes) 1, 0;\n  (no) NaN, NaN;\n"), 14, "NaN is not a probability"},
    {GIVEN("  (yes) 1, zero;\n"), 13, "zero"},
    {GIVEN("  (yes) 1, 0, 0;\n"), 13, "wet needs 2 probabilities here, but 3"},
    {GIVEN("  table 1, 0;\n"), 13, "needs 4 probabilities"},
    {GIVEN("  (Yes) 1, 0;\n"), 13, "rain has no state \"Yes\""},
    {GIVEN("  (yes, no) 1, 0;\n"), 13, "a state for each parent"},
    {GIVEN("  (yes) 1, 0\n"), 13, "lacks its closing ;"},
    {GIVEN("  ;\n"), 13, "no statement"},
    {GIVEN("  default 1, 0;\n  default 0, 1;\n"), 14, "one default"},
    {HEAD "probability ( wet | rain ) {\n  (yes) 1, 0;", 13, "ends inside a block"},
    {HEAD, 6, "wet has no probability block"},
    {HEAD "probability ( wet | sun ) { }", 12, "no variable \"sun\""},
    {HEAD "probability ( wet | rain, rain ) { }", 12, "comes twice"},
    {HEAD "probability ( rain ) { }", 12, "two tables"},
    {HEAD "probability wet { }", 12, "( variable | parents )"},
    {HEAD "node wet { }", 12, "network, variable or probability"},
    {HEAD "the end", 12, "expected a block"},
    {RAIN RAIN, 4, "declared twice"},
    {RAIN WET "probability ( rain | wet ) { default 1, 0; }\n"
              "probability ( wet | rain ) { default 1, 0; }",
     7, "its own ancestor"},
    {ONE("[ 3 ] { x, y }", ""), 1, "said to have 3 states, but 2"},
    {ONE("[ 2 ] { x, x }", ""), 1, "listed twice"},
    {ONE("{ x }", ""), 1, "expected a type like"},
    {"variable a { type continuous; }", 1, "only discrete"},
    {"variable a { }", 1, "has no states"},
    {"network a { size 3; }", 1, "expected a property"},
    {"", 0, "no variables"},
};

START_TEST(faults_are_placed)
{
    emc_dist *d;
    assert_invalid(load_bif(&d, bad[_i].text, (emc_load_options){0}), bad[_i].part);
    ck_assert_int_eq(test_ctx->error.line, bad[_i].line);
}
END_TEST

/* There are no tables to read, so it is refused before any would be. */
START_TEST(a_large_network_is_refused_at_once)
{
    for (int states = 1; states <= 2; states++) {
        SCOPED(text_clear) text_buffer text = {0};
        emc_dist *d;
        for (int i = 0; i < 2000; i++)
            text_printf(&text, "variable v%d { type discrete [ %d ] { a%s }; }\n", i, states,
                        states > 1 ? ", b" : "");
        assert_limit(load_bif(&d, text_view(&text), (emc_load_options){0}),
                     states > 1 ? "every combination of states" : "1000 variables");
    }
}
END_TEST

enum { VARIABLES = 4 };

/* Writes the table of variable i, whose parents are some earlier ones, and the same in `joint`. */
static void add_random_table(text_buffer *file, text_buffer *model, int i, const long *size)
{
    long parent[VARIABLES], parents = 0, rows = 1;
    text_printf(file, "probability ( v%d", i);
    for (int j = i - 1; j >= 0; j--)
        if (random_below(&test_random, 3) > 0) {
            text_printf(file, "%s v%d", parents > 0 ? "," : " |", j);
            rows *= size[parent[parents++] = j];
        }
    text_add(file, " ) {\n");
    text_printf(model, "%sdist(0..%ld, [",
                i == 0   ? ""
                : i == 1 ? ", s0 -> "
                         : ", s -> ",
                size[i] - 1);
    for (long row = 0; row < rows; row++) {
        text_add(file, parents > 0 ? "(" : "table ");
        for (long k = 0, rest = row; k < parents; rest /= size[parent[k++]])
            text_printf(file, k + 1 < parents ? "%ld, " : "%ld) ", rest % size[parent[k]]);
        text_add(model, row > 0 ? ", [" : "[");
        for (long s = 0, left = 20; s < size[i]; s++) {
            long share = s + 1 < size[i] ? random_below(&test_random, left + 1) : left;
            text_printf(file, "%lde-2%s", 5 * share, s + 1 < size[i] ? ", " : ";\n");
            text_printf(model, "%ld%s", share, s + 1 < size[i] ? ", " : "]");
            left -= share;
        }
    }
    text_add(file, "}\n");
    text_add(model, "][0");
    for (long k = 0, stride = 1; k < parents; stride *= size[parent[k++]])
        text_printf(model, i == 1 ? " + %ld * s%ld" : " + %ld * s[%ld]", stride, parent[k]);
    text_add(model, "])");
}

/* The file declares children before their parents. */
START_TEST(random_networks_are_their_joint_laws)
{
    SCOPED(text_clear) text_buffer file = {0}, model = {0};
    long size[VARIABLES];
    for (int i = VARIABLES - 1; i >= 0; i--) {
        size[i] = 1 + random_below(&test_random, 3);
        text_printf(&file, "variable v%d { type discrete [ %ld ] { %.*s }; }\n", i, size[i],
                    (int)(3 * size[i] - 2), "0, 1, 2");
    }
    text_add(&model, "map(joint(");
    for (int i = 0; i < VARIABLES; i++)
        add_random_table(&file, &model, i, size);
    text_add(&model, "), (a, b, c, d) -> [d, c, b, a])");
    OWNED(emc_dist_release) emc_dist *d = NULL;
    OWNED(emc_program_free) program *p = load_program("");
    OWNED(emc_label_release) emc_label *wanted = NULL;
    assert_ok(load_bif(&d, text_view(&file), (emc_load_options){0}));
    assert_ok(emc_program_evaluate(&wanted, p, "model", text_view(&model)));
    ck_assert(emc_dist_equal(d, value_data(wanted, value_get_type(wanted))));
    assert_label(emc_space_names(d->support), "[\"v3\", \"v2\", \"v1\", \"v0\"]");
}
END_TEST

START_TEST(files_from_c)
{
    const char *path = TOP_SRCDIR "/tests/formats/files/lawn.bif";
    OWNED(emc_dist_release) emc_dist *d = NULL;
    emc_chain *P;
    assert_invalid(emc_load(&P, path, NULL, test_ctx), "a Bayesian network");
    assert_invalid(emc_load_network(&d, NULL, NULL, test_ctx), "NULL");
    assert_invalid(emc_load_network(&d, path, &(emc_load_options){.columns = true}, test_ctx),
                   "by columns");
    assert_ok(emc_load_network(&d, path, NULL, test_ctx));
    ck_assert_int_eq(emc_space_size(d->support), 7);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, each_form_gives_one_law, 0, sizeof lawns / sizeof *lawns);
    tcase_add_test(tests, names_and_decimals);
    tcase_add_loop_test(tests, faults_are_placed, 0, sizeof bad / sizeof *bad);
    tcase_add_test(tests, a_large_network_is_refused_at_once);
    tcase_add_loop_test(tests, random_networks_are_their_joint_laws, 0, 30);
    tcase_add_test(tests, files_from_c);
}
