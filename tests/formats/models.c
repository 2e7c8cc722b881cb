/* Matrix Market, and the files of PRISM and Storm. */
#include "support/files.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#define M "3/4 1/4; 1/2 1/2"
#define MM "%%MatrixMarket matrix "
#define DRN "@type: DTMC\n@nr_states\n2\n@model\n"

START_TEST(matrix_market)
{
    static const good_file files[] = {
        {MM "coordinate real general\n% note\n\n2 2 4\n2 2 .5\n1 2 .25\n2 1 .5\n1 1 .75\n", M,
         NULL},
        {MM "array real general\n2 2\n.75\n.5\n.25\n.5\n", M, NULL},
        {MM "array real symmetric\n3 3\n.5\n.2\n.3\n.8\n0\n.7\n", ".5 .2 .3; .2 .8 0; .3 0 .7",
         NULL},
        {MM "COORDINATE Real Symmetric\n2 2 3\n1 1 .75\n2 1 .25\n2 2 .75", "3/4 1/4; 1/4 3/4",
         NULL},
        {MM "coordinate pattern general\n2 2 2\n1 2\n2 1\n", "0 1; 1 0", NULL},
        {0},
    };
    static const good_file data[] = {
        {MM "array integer skew-symmetric\n3 3\n1\n2\n3\n", "0 -1 -2; 1 0 -3; 2 3 0", NULL},
        {MM "coordinate real general\n2 3 1\n2 3 1e30\n", "0 0 0; 0 0 1e30", NULL},
        {0},
    };
    check_good_files("t.mtx", files, DEFAULTS);
    check_good_data(data);
}
END_TEST

START_TEST(malformed_matrix_market)
{
    static const bad_file files[] = {
        {"%%MatrixMarket vector array real general\n", 1, "should have matrix"},
        {MM "dense real general\n", 1, "coordinate or array"},
        {MM "array complex general\n", 1, "real, integer"},
        {MM "array real hermitian\n", 1, "general, symmetric"},
        {MM "array real general\n", 1, "ends before"},
        {MM "array real general\n0 0\n", 2, "no states"},
        {MM "array real symmetric\n1 2\n", 2, "must be square"},
        {MM "array real general\n1 1\n1\n1\n", 4, "more entries than the 1"},
        {MM "coordinate real general\n2 2\n", 2, "the number of entries should be"},
        {MM "coordinate real general\n2 2 3\n1 1 1\n2 2 1\n", 2, "declares 3 entries"},
        {MM "coordinate real general\n2 2 2\n0 0 1\n1 1 1\n", 3, "row 0 is out of range"},
        {MM "coordinate real general\n2 2 2\n1 3 1\n", 3, "they run from 1 to 2"},
        {MM "coordinate real general\n1 1 1\n1 1\n", 3, "where a number should be"},
        {MM "coordinate real general\n1 1 1\n1 1 1 0\n", 3, "unexpected \"0\""},
        {MM "coordinate real general\n1 1 1\n1 1 1,0\n", 3, "has a comma"},
        {MM "coordinate real symmetric\n2 2 2\n1 2 1\n2 1 1\n", 4, "already given, on line 3"},
        {0},
    };
    check_bad_files("t.mtx", files, DEFAULTS);
}
END_TEST

START_TEST(transition_files)
{
    static const good_file files[] = {
        {"2 4\n1 1 0.5\n0 0 0.75\n0 1 0.25\n1 0 0.5\n", M, NULL},
        {"# Transitions (DTMC)\n2 4\n0 0 3/4 go\n0 1 1/4 go\n1 0 1/2\n1 1 1/2\n", M, NULL},
        {"2 4\n0 0.75:0 1/4:1 go\n1 0.5:0 0.5:1\n", M, NULL},
        {"2 5\n0 0 1/2 a\n0 1 1/4 a\n0 0 1/4 b\n1 0 1/2\n1 1 1/2\n", M, NULL},
        {"2 2\n0 1:1\n1 1:0\n", "0 1; 1 0", NULL},
        {"DTMC\n0 0 0.75\n0 1 0.25\n1 0 0.5\n1 1 0.5\n", M, NULL},
        {0},
    };
    static const bad_file bad[] = {
        {"", 0, "no transitions"},
        {"STATES 2\n", 1, "Storm's with dtmc"},
        {"2 3\n0 0 1\n1 1 1\n", 1, "declares 3 transitions, but the file has 2"},
        {"2 2\n1 1 1\n2 2 1\n", 3, "state 2 is out of range"},
        {"2 2\n0 1:2\n", 2, "state 2 is out of range"},
        {"2 2\n0 0.5 1\n", 2, "a whole number"},
        {"1 2\n0 0 0.5\n0 0 0.5\n", 3, "already given, on line 2"},
        {"2 2 2\n0 0 1 1\n1 0 0 1\n", 1, "MDP"},
        {"dtmc\n0 0 1 1\n", 2, "unexpected \"1\""},
        {"mdp\n0 0 1 1\n", 1, "scheduler"},
        {"ctmc\n0 1 1\n1 0 1\n", 0, "continuous-time"},
        {"# Transitions (CTMC)\n2 2\n0 1 1\n1 0 1\n", 0, "continuous-time"},
        {"2 2\n0 1 200\n1 0 3\n", 2, "CTMC"},
        {"dtmc\n0 1 1\n", 2, "state 1 sums to 0"},
        {0},
    };
    check_good_files("t.tra", files, DEFAULTS);
    check_bad_files("t.tra", bad, DEFAULTS);
    check_good_files("<stdin>", files + 5, DEFAULTS);
}
END_TEST

START_TEST(sizes_past_limits)
{
    emc_chain *P;
    assert_limit(load_text(&P, "t.tra", "99999999999 1\n", DEFAULTS), "matrix");
    assert_limit(load_text(&P, "t.tra", "dtmc\n0 2000000000 1\n", DEFAULTS), "matrix");
    emc_context_set_limit(test_ctx, EMC_MAX_STATES, LONG_MAX);
    assert_limit(load_text(&P, "t.tra", "99999999999 1\n", DEFAULTS), "2147483647 states");
    assert_invalid(load_text(&P, "t.tra", "2147483647 1\n", DEFAULTS), "2^31");
    emc_context_set_limit(test_ctx, EMC_MAX_MEMORY, 1000);
    assert_limit(load_text(&P, "t.csv", "1,1e-9999\n0,1\n", DEFAULTS), "matrix");
    emc_context_set_limit(test_ctx, EMC_MAX_ITEMS, 2);
    assert_limit(load_text(&P, "t.csv", ".5,.5\n.5,.5\n", DEFAULTS), "matrix");
}
END_TEST

static void check_labelled(const emc_chain *P, const char *name, const char *wanted)
{
    emc_label *states;
    assert_ok(emc_labelled(&states, P, name, test_ctx));
    assert_label(states, wanted);
    emc_label_release(states);
}

static void check_rewards(const emc_chain *P, const char *name, const char *wanted)
{
    emc_vec *rewards;
    assert_ok(emc_rewards(&rewards, P, name, test_ctx));
    assert_vec(rewards, wanted);
    emc_vec_release(rewards);
}

START_TEST(direct_encoding)
{
    const char *text =
        "// note\n@type: DTMC\n@value_type: rational\n@parameters\n\n@placeholders\n"
        "$0 : 1/2\n@reward_models\ntime cost\n@nr_states\n2\n@nr_choices\n2\n@model\n"
        "state 0 [1, 0] init \"two words\"\n\taction 0 [0, $0]\n\t\t0 : 0.75\n"
        "\t\t1 : 1/4\nstate 1 [2,3] init\n//[x=1]\n\taction go\n\t\t0 : $0\n\t\t1: $0\n";
    check_good_files("t", (good_file[]){{text, M, NULL}, {0}}, DEFAULTS);
    emc_chain *P;
    emc_vec *rewards;
    emc_label *states;
    assert_ok(load_text(&P, "t", text, DEFAULTS));
    check_labelled(P, "init", "[0, 1]");
    check_labelled(P, "two words", "[0]");
    check_rewards(P, "time", "1 2");
    check_rewards(P, "cost", "1/2 3");
    assert_invalid(emc_labelled(&states, P, "Init", test_ctx), "it has \"init\", \"two words\"");
    assert_invalid(emc_rewards(&rewards, P, NULL, test_ctx), "name one");
    assert_invalid(emc_rewards(&rewards, P, "fuel", test_ctx), "no reward structure \"fuel\"");
    emc_chain_release(P);

    assert_ok(load_text(&P, "t", DRN "state 0 [5]\n0 : 1\nstate 1 [6]\n1 : 1\n", DEFAULTS));
    check_rewards(P, NULL, "5 6");
    assert_invalid(emc_labelled(&states, P, "init", test_ctx), "no labels");
    emc_chain_release(P);
}
END_TEST

START_TEST(malformed_direct_encoding)
{
    static const bad_file files[] = {
        {"@type: MDP\n", 1, "type is MDP"},
        {"@type: MA\n", 1, "not a Markov chain"},
        {"type DTMC\n", 1, "expected a section"},
        {"@type: DTMC\n", 1, "ends before @model"},
        {"@type: DTMC\n@model\n", 2, "must come before"},
        {"@type: DTMC\n@parameters\np q\n", 3, "has parameters"},
        {"@type: DTMC\n@placeholders\n$0 1\n", 3, "new placeholder"},
        {"@reward_models\na a\n" DRN, 6, "one name"},
        {DRN "0 : 1\n", 5, "expected state 0"},
        {DRN "state 1\n", 5, "expected state 0"},
        {DRN "state 0\n0 : 1\n", 6, "declares 2 states, but ends after 1"},
        {DRN "state 0\n2 : 1\n", 6, "out of range"},
        {DRN "state 0\n0 1\n", 6, "expected a colon"},
        {DRN "state 0\n0 : $7\n", 6, "not a number"},
        {DRN "state 0\naction 0\n0 : 1\naction 1\n", 8, "MDP"},
        {DRN "state 0 [1\n", 5, "never closed"},
        {DRN "state 0 [1, 2]\n", 5, "one reward for each"},
        {DRN "state 0 init [1]\n", 5, "before its labels"},
        {DRN "state 0 [inf]\n", 5, "finite"},
        {0},
    };
    check_bad_files("t.drn", files, DEFAULTS);
}
END_TEST

/* Loads the first of some files, given as names and texts up to a NULL, from a folder of its own.
 */
static emc_status load_among(emc_chain **P, const char *const *files)
{
    char folder[] = "models-XXXXXX", path[64];
    ck_assert_ptr_nonnull(mkdtemp(folder));
    for (const char *const *file = files; *file; file += 2) {
        snprintf(path, sizeof path, "%s/%s", folder, file[0]);
        FILE *stream = fopen(path, "w");
        ck_assert(stream && fputs(file[1], stream) >= 0 && fclose(stream) == 0);
    }
    snprintf(path, sizeof path, "%s/%s", folder, files[0]);
    emc_status status = emc_load(P, path, NULL, test_ctx);
    for (const char *const *file = files; *file; file += 2) {
        snprintf(path, sizeof path, "%s/%s", folder, file[0]);
        ck_assert_int_eq(remove(path), 0);
    }
    ck_assert_int_eq(remove(folder), 0);
    return status;
}

#define FILES(...) ((const char *[]){__VA_ARGS__, NULL})

/* A chain of three states with these labels or rewards. */
static emc_status mark_chain(emc_chain **P, const char *text, bool is_labels, bool is_storm)
{
    const char *model = is_storm ? "dtmc\n0 0 1\n1 1 1\n2 2 1\n" : "3 3\n0 0 1\n1 1 1\n2 2 1\n";
    return load_among(P, FILES("t.tra", model, is_labels ? "t.lab" : "t.srew", text));
}

START_TEST(labels_and_rewards)
{
    static const char *const labels[] = {"# Labels\n0=\"end\" 1=\"none\"\n2: 0\n0: 0\n",
                                         "#DECLARATION\nend\nnone\n#END\n2 end\n0 end end\n"};
    static const char *const rewards[] = {"# Reward structure \"r\"\n3 2\n0 0.5\n2 -4\n",
                                          "0 1/2\n2 -4\n"};
    emc_chain *P;
    for (int storm = 0; storm < 2; storm++) {
        assert_ok(mark_chain(&P, labels[storm], true, storm));
        check_labelled(P, "end", "[0, 2]");
        check_labelled(P, "none", "[]");
        emc_chain_release(P);
        assert_ok(mark_chain(&P, rewards[storm], false, storm));
        check_rewards(P, storm ? NULL : "r", "1/2 0 -4");
        emc_chain_release(P);
    }
}
END_TEST

START_TEST(malformed_labels_and_rewards)
{
    static const bad_file files[] = {
        {"1=\"a\"\n", 1, "declared as 0="},
        {"0=\"a\" 1=\"a\"\n", 1, "already declared"},
        {"0=\"a\"\n3: 0\n", 2, "state 3 is out of range"},
        {"0=\"a\"\n0: 1\n", 2, "label 1 is out of range"},
        {"0=\"a\"\n0 0\n", 2, "colon"},
        {"#DECLARATION\na\n", 2, "no #END"},
        {"#DECLARATION\na\n#END\n0 b\n", 4, "not declared"},
        {"#DECLARATION\na\n#END\n7 a\n", 4, "out of range"},
        {"4 1\n0 1\n", 1, "for 4 states, but the chain has 3"},
        {"3 2\n0 1\n", 1, "declares 2 rewards"},
        {"3 2\n0 1\n0 2\n", 3, "already has a reward"},
        {"3 1\n3 1\n", 2, "out of range"},
        {"3 1\n0 x\n", 2, "not a number"},
    };
    for (size_t k = 0; k < sizeof files / sizeof *files; k++) {
        emc_chain *P;
        bool is_labels = strpbrk(files[k].text, "=#") != NULL;
        assert_invalid(mark_chain(&P, files[k].text, is_labels, false), files[k].part);
        ck_assert_int_eq(test_ctx->error.line, files[k].line);
    }
}
END_TEST

#define THIRDS "2 3\n0 0 0.333333\n0 1 0.666667\n1 1 1\n"
#define COST "# Reward structure \"cost\"\n"

/* A transition's reward is weighed by the recovered fraction, not by the decimal. */
START_TEST(transition_rewards)
{
    const char *cost = COST "2 1\n0 10\n";
    emc_chain *P;
    assert_ok(
        load_among(&P, FILES("t.tra", THIRDS, "t.srew", cost, "t.trew", "2 2\n0 1 -3\n1 1 5\n")));
    check_rewards(P, "cost", "8 5");
    emc_chain_release(P);
    assert_ok(
        load_among(&P, FILES("t.tra", "dtmc\n0 0 .25\n0 1 .75\n1 1 1\n", "t.trew", "0 4:0 8:1\n")));
    check_rewards(P, NULL, "7 0");
    emc_chain_release(P);
    assert_ok(load_among(&P, FILES("t.tra", "dtmc\n0 0 .25\n0 1 .75\n1 1 1\n", "t.state.rew",
                                   "0 10\n", "t.trans.rew", "0 1 4\n")));
    check_rewards(P, NULL, "13 0");
    emc_chain_release(P);
    assert_ok(load_among(&P, FILES("t.drn",
                                   "@reward_models\na b\n" DRN "state 0 [1, 0]\naction [2, 0]\n"
                                   "0 : 0.333333 [3, 6]\n1 : 0.666667\nstate 1\n1 : 1 [0, 7]\n")));
    check_rewards(P, "a", "4 0");
    check_rewards(P, "b", "2 7");
    emc_chain_release(P);

    static const char *const bad[][2] = {{"2 1\n1 0 5\n", "no transition from 1 to 0"},
                                         {"2 2\n0 0 5\n", "declares 2 rewards"},
                                         {"2 2\n0 0 5\n0 0 5\n", "already given"},
                                         {"2 1\n0 0 nan\n", "finite"}};
    for (size_t k = 0; k < sizeof bad / sizeof *bad; k++)
        assert_invalid(load_among(&P, FILES("t.tra", THIRDS, "t.trew", bad[k][0])), bad[k][1]);
    assert_invalid(
        load_among(&P, FILES("t.tra", "1 2\n0 0 .5 a\n0 0 .5 b\n", "t.trew", "1 1\n0 0 4\n")),
        "several actions");
}
END_TEST

START_TEST(several_reward_structures)
{
    const char *cost = COST "2 1\n1 1 4\n";
    emc_chain *P;
    emc_vec *rewards;
    assert_ok(
        load_among(&P, FILES("t.tra", THIRDS, "t1.srew", "2 1\n0 1\n", "t1.trew", "2 1\n0 0 3\n",
                             "t3.trew", cost, "t4.tra", THIRDS, "t4.srew", "2 0\n")));
    check_rewards(P, "1", "2 0");
    check_rewards(P, "cost", "0 4");
    assert_invalid(emc_rewards(&rewards, P, "4", test_ctx), "no reward structure");
    emc_chain_release(P);
    assert_invalid(
        load_among(&P, FILES("t.tra", THIRDS, "t.srew", COST "2 0\n", "t1.srew", COST "2 0\n")),
        "already given the reward structure");

    static const char *const headers[][3] = {{" time ", "7 0", "1 0"}, {"time  ", "1 0", "7 0"}};
    for (int k = 0; k < 2; k++) {
        char text[200];
        snprintf(text, sizeof text,
                 "@reward_models\n%s\n" DRN "state 0 [1, 7]\n1 : 1\nstate 1 [0, 0]\n1 : 1\n",
                 headers[k][0]);
        assert_ok(load_text(&P, "t.drn", text, DEFAULTS));
        check_rewards(P, "time", headers[k][1]);
        check_rewards(P, "", headers[k][2]);
        emc_chain_release(P);
    }
}
END_TEST

START_TEST(files_beside)
{
    emc_chain *P;
    emc_vec *rewards;
    assert_ok(emc_load(&P, TOP_SRCDIR "/tests/formats/files/coin.tra", NULL, test_ctx));
    check_labelled(P, "heads", "[1]");
    check_rewards(P, NULL, "1 0");
    emc_chain_release(P);
    assert_ok(load_text(&P, TOP_SRCDIR "/tests/formats/files/coin.tra", "1 1\n0 0 1\n", DEFAULTS));
    assert_invalid(emc_rewards(&rewards, P, NULL, test_ctx), "NAME.srew");
    emc_chain_release(P);
    assert_ok(emc_load(&P, TOP_SRCDIR "/tests/formats/files/weather.csv", NULL, test_ctx));
    assert_invalid(emc_rewards(&rewards, P, NULL, test_ctx), "the chain has no rewards");
    assert_invalid(emc_rewards(&rewards, P, NULL, test_ctx), "only a chain loaded from");
    emc_chain_release(P);
    assert_invalid(emc_load(&P, TOP_SRCDIR "/tests/formats/absent", NULL, test_ctx), "cannot open");
    assert_invalid(emc_load(&P, TOP_SRCDIR "/tests/formats", NULL, test_ctx), "cannot read");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, matrix_market);
    tcase_add_test(tests, malformed_matrix_market);
    tcase_add_test(tests, transition_files);
    tcase_add_test(tests, sizes_past_limits);
    tcase_add_test(tests, direct_encoding);
    tcase_add_test(tests, malformed_direct_encoding);
    tcase_add_test(tests, labels_and_rewards);
    tcase_add_test(tests, malformed_labels_and_rewards);
    tcase_add_test(tests, transition_rewards);
    tcase_add_test(tests, several_reward_structures);
    tcase_add_test(tests, files_beside);
}
