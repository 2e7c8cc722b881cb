/* Files of rates. */
#include "support/test.h"

#include "formats/load.h"

typedef struct {
    const char *text, *wanted; /* the generator, or a part of the message */
    expected_time time;
    emc_load_options options;
} rate_file;

static emc_status load(loaded_chain *loaded, const rate_file *file)
{
    return load_chain_text(loaded, span_of(file->text), "t", NULL, &file->options, file->time,
                           test_ctx);
}

#define SWITCH "-1 1; 2 -2"
#define THIRDS "-100/3 100/3 0; 1/3 -2/3 1/3; 0 0 0"
#define DRN "@type: CTMC\n@reward_models\nr \n@nr_states\n2\n@model\n"

static const rate_file good[] = {
    {"-1,1\n2,-2\n", SWITCH, TIME_EITHER, {0}},
    {"Q = np.array([[-1., 1.], [2., -2.]])", SWITCH, TIME_EITHER, {0}},
    {"-1,2\n1,-2\n", SWITCH, TIME_EITHER, {.columns = true}},
    {"0,1\n2,0\n", SWITCH, TIME_CONTINUOUS, {0}},
    {"from,to,rate\n0,1,1\n1,0,2\n", SWITCH, TIME_CONTINUOUS, {0}},
    {"ctmc\n0 1 1\n1 0 2\n1 1 7\n", SWITCH, TIME_EITHER, {0}},
    {"# Transitions (CTMC)\n2 3\n0 1 1 a\n1 0 1.5 a\n1 0 0.5 b\n", SWITCH, TIME_EITHER, {0}},
    {"ctmc\n0 1 0.25\n", "-1/4 1/4; 0 0", TIME_EITHER, {0}},
    {"-33.3333333333333,33.3333333333333,0\n"
     "0.333333333333333,-0.666666666666667,0.333333333333333\n0,0,-0\n",
     THIRDS,
     TIME_EITHER,
     {0}},
    {"ctmc\n0 1 33.333333333333336\n1 0 0.3333333333333333\n1 2 0.3333333333333333\n",
     THIRDS,
     TIME_EITHER,
     {0}},
    {"-33.33 33.33 0\n0.33 -0.67 0.33\n0 0 0\n",
     THIRDS,
     TIME_EITHER,
     {.decimals = EMC_DECIMALS_NEAREST}},
    {"ctmc\n0 1 0.333333\n",
     "-0.333333 0.333333; 0 0",
     TIME_EITHER,
     {.decimals = EMC_DECIMALS_EXACT}},
    {"ctmc\n0 1 0.000001\n1 0 2.000001\n",
     "-0.000001 0.000001; 2.000001 -2.000001",
     TIME_EITHER,
     {0}},
    {"-0.7182818284590453 0.718281828459045\n0 0\n",
     "-0.718281828459045 0.718281828459045; 0 0",
     TIME_EITHER,
     {0}},
    {"-5,1\n2,-2\n", SWITCH, TIME_EITHER, {.normalize = true}},
};

static const rate_file bad[] = {
    {"-1,1\n2,-3\n", "row of state 1 sums to -1, not 0", TIME_EITHER, {0}},
    {"-1,1\n2,0\n", "row of state 1 sums to 2, not 0", TIME_EITHER, {0}},
    {"-1,2\n1,-2\n", "columns=true", TIME_EITHER, {0}},
    {"-1,2,-1\n0,0,0\n0,0,0\n", "negative", TIME_EITHER, {0}},
    {"-1,1\n-1,1\n", "negative", TIME_EITHER, {0}},
    {"-1,1\n1,1\n", "cannot be positive", TIME_CONTINUOUS, {0}},
    {"-0.5,1.5\n1,0\n", "negative", TIME_EITHER, {0}},
    {"0,1\n2,0\n", "rates=true", TIME_EITHER, {0}},
    {"-1,1\n2,-2\n", "emc_load_ctmc", TIME_DISCRETE, {0}},
    {"dtmc\n0 0 1\n", "is a DTMC", TIME_CONTINUOUS, {0}},
    {"ctmc\n0 1 1\n", "jump_chain", TIME_EITHER, {.normalize = true}},
    {DRN "state 0 !3 [0]\naction 0 [0]\n1 : 1\nstate 1 !0 [0]\n",
     "exit rate is 3",
     TIME_EITHER,
     {0}},
};

START_TEST(good_files_give_their_generators)
{
    LOADED_CHAIN(loaded);
    OWNED(emc_mat_release) emc_mat *Q = NULL;
    assert_ok(load(&loaded, good + _i));
    ck_assert_ptr_nonnull(loaded.ctmc);
    assert_ok(emc_generator(&Q, loaded.ctmc, test_ctx));
    assert_mat(Q, good[_i].wanted);
}
END_TEST

START_TEST(bad_files_name_their_cause)
{
    LOADED_CHAIN(loaded);
    assert_invalid(load(&loaded, bad + _i), bad[_i].wanted);
}
END_TEST

/* A state's reward is a rate; those of its action and its transitions are earned by each jump. */
START_TEST(rewards_become_rates)
{
    static const rate_file file = {DRN "state 0 !5 [1] init\naction 0 [10]\n0 : 2\n1 : 3 [100]\n"
                                       "state 1 !0 [7]\n",
                                   NULL,
                                   TIME_EITHER,
                                   {0}};
    LOADED_CHAIN(loaded);
    OWNED(emc_vec_release) emc_vec *rewards = NULL;
    assert_ok(load(&loaded, &file));
    assert_ok(emc_rewards(&rewards, loaded.chain, NULL, test_ctx));
    assert_vec(rewards, "351 7");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, good_files_give_their_generators, 0, sizeof good / sizeof *good);
    tcase_add_loop_test(tests, bad_files_name_their_cause, 0, sizeof bad / sizeof *bad);
    tcase_add_test(tests, rewards_become_rates);
}
