/* Laws and moments of estimators, against the list of all paths. */
#include "lang/value/value.h"
#include "support/experiment.h"
#include "support/test.h"

enum { TRIALS = 144 };

/* Takes over the law, and the tuple of what it is the law of on each path. */
static void check_law(emc_dist *law, emc_label *values, const emc_vec *probs)
{
    emc_dist *listed;
    assert_ok(emc_dist_new(&listed, values, probs, test_ctx));
    ck_assert(emc_dist_equal(law, listed));
    for (long k = 1; k < law->prob.length; k++) {
        emc_label *a = emc_space_label(law->support, k - 1), *b = emc_space_label(law->support, k);
        if (label_kind(a) == EMC_LABEL_TUPLE) {
            long side = emc_label_equal(tuple_item(a, 0), tuple_item(b, 0));
            a = tuple_item(a, side);
            b = tuple_item(b, side);
        }
        fmpq lower = label_view_number(a), higher = label_view_number(b);
        ck_assert(fmpq_cmp(&lower, &higher) < 0);
    }
    emc_dist_release(listed);
    emc_dist_release(law);
    emc_label_release(values);
}

static emc_label *zip_numbers(const emc_vec *x, const emc_vec *y)
{
    emc_label *pairs = tuple_new(x->length);
    for (long k = 0; k < x->length; k++) {
        emc_label *pair = tuple_new(2);
        tuple_give(pair, 0, label_number(x->entry + k));
        tuple_give(pair, 1, label_number(y->entry + k));
        tuple_give(pairs, k, tuple_seal(pair));
    }
    return tuple_seal(pairs);
}

/* The second estimator has its own observable and its own times. */
static void check_joint_law(const experiment *x, emc_estimator *e, const emc_vec *values,
                            bool conditioned)
{
    emc_schedule times = draw_schedule();
    emc_vec *f = random_vec(x->f->length, 3), *averages = path_averages(&x->paths, f, times);
    emc_label *summaries = path_summaries(&x->paths, x->g, times);
    emc_vec *means = path_conditional_means(&x->paths, averages, summaries);
    emc_estimator *other[2];
    assert_ok(emc_average(other, x->P, f, times, x->start, test_ctx));
    assert_ok(emc_pathwise(other + 1, other[0], x->g, test_ctx));
    emc_dist *law;
    assert_ok(emc_joint_law(&law, e, other[conditioned], test_ctx));
    check_law(law, zip_numbers(values, conditioned ? means : averages), x->paths.prob);
    emc_estimator_release(other[0]);
    emc_estimator_release(other[1]);
    emc_vec_release(means);
    emc_label_release(summaries);
    emc_vec_release(averages);
    emc_vec_release(f);
}

static void check_given(const experiment *x, emc_estimator *e, const emc_vec *values)
{
    const emc_label *observed =
        tuple_item(x->summaries, random_below(&test_random, x->paths.count));
    emc_vec *probs = emc_vec_new(x->paths.count);
    for (long k = 0; k < probs->length; k++)
        if (emc_label_equal(tuple_item(x->summaries, k), observed))
            fmpq_set(probs->entry + k, x->paths.prob->entry + k);
    emc_dist *law;
    assert_ok(emc_given(&law, e, x->g, observed, test_ctx));
    check_law(law, value_from_vec(values), probs);
    emc_vec_release(probs);
}

static void check_moment(const experiment *x, emc_estimator *e, const emc_vec *values, long k)
{
    mpq_t got;
    fmpq_t wanted;
    mpq_init(got);
    fmpq_init(wanted);
    assert_ok(emc_estimator_moment(got, e, k, test_ctx));
    path_moment(wanted, &x->paths, values, NULL, k);
    assert_mpq_eq_fmpq(got, wanted);
    mpq_clear(got);
    fmpq_clear(wanted);
}

START_TEST(laws_agree_with_the_listed_paths)
{
    for (long trial = 0; trial < TRIALS; trial++) {
        experiment x;
        experiment_init(&x, trial);
        emc_estimator *e = _i ? x.conditioned : x.raw;
        const emc_vec *values = _i ? x.means : x.averages;
        emc_dist *law;
        assert_ok(emc_law(&law, e, test_ctx));
        check_law(law, value_from_vec(values), x.paths.prob);
        check_joint_law(&x, e, values, random_below(&test_random, 2));
        check_given(&x, e, values);
        check_moment(&x, e, values, trial % 5);
        experiment_clear(&x);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, laws_agree_with_the_listed_paths, 0, 2);
}
