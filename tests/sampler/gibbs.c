/* Each scan against its definition, in dense matrices. */
#include "support/chains.h"
#include "support/dists.h"
#include "support/test.h"

#include <flint/fmpz_vec.h>

static const char *const blockings[] = {"[[0], [1], [2]]", "[[2], [0]]",
                                        "[[0, 1], [2, 1], [0], [1]]", "[[1, 0, 2]]"};

/* On 2 by 3 by 2 values, a third of them impossible. */
static emc_dist *random_target(long bits)
{
    DIST_BUILDER(builder);
    fmpz_t weight;
    fmpz_init(weight);
    for (long k = 0; k < 12; k++) {
        emc_label *items[] = {label_boolean(k % 2), label_small(k / 2 % 3), label_small(-k / 6)};
        emc_label *state = emc_label_tuple(items, 3);
        random_integer(weight, bits);
        fmpz_abs(weight, weight);
        fmpz_add_ui(weight, weight, 1);
        if (k == 5 || random_below(&test_random, 3))
            dist_builder_add(&builder, state, scalar_of_integer(weight));
        emc_label_release(state);
    }
    fmpz_clear(weight);
    return dist_builder_finish(&builder);
}

static bool agree_outside(const emc_label *a, const emc_label *b, const emc_label *block)
{
    for (long c = 0; c < tuple_length(a); c++) {
        bool is_free = false;
        for (long k = 0; k < tuple_length(block); k++)
            is_free |= tuple_item(block, k) == label_small(c);
        if (!is_free && !emc_label_equal(tuple_item(a, c), tuple_item(b, c)))
            return false;
    }
    return true;
}

static emc_mat *block_update(const emc_dist *d, const emc_label *block)
{
    long n = d->prob.length;
    emc_mat *K = emc_mat_new(n, n);
    for (long i = 0; i < n; i++) {
        vector row = {0};
        vector_set(&row, &d->prob);
        for (long j = 0; j < n; j++)
            if (!agree_outside(emc_space_label(d->support, i), emc_space_label(d->support, j),
                               block))
                fmpz_zero(row.numerator + j);
        _fmpz_vec_sum(row.denominator, row.numerator, n);
        for (long j = 0; j < n; j++)
            vector_get(mat_at(K, i, j), &row, j);
        vector_clear(&row);
    }
    return K;
}

/* One step over the blocks that are not in `done`: the first of them, or each in turn, goes next.
 */
static emc_mat *defined_step(const emc_dist *d, const emc_scan *scan, long done)
{
    long n = d->prob.length, blocks = tuple_length(scan->blocks);
    emc_mat *sum = emc_mat_new(n, n);
    if (done == (1L << blocks) - 1 || (done && scan->kind == EMC_SCAN_RANDOM)) {
        fmpq_mat_one(sum->entries);
        return sum;
    }
    fmpz_t total = {0};
    for (long b = 0; b < blocks && !(scan->kind == EMC_SCAN_SYSTEMATIC && *total); b++) {
        if (done >> b & 1)
            continue;
        const fmpz_t weight = {scan->weights ? scan->weights->entry[b].num : 1};
        emc_mat *K = block_update(d, tuple_item(scan->blocks, b));
        emc_mat *rest = defined_step(d, scan, done | 1L << b);
        fmpq_mat_mul(K->entries, K->entries, rest->entries);
        fmpq_mat_scalar_mul_fmpz(K->entries, K->entries, weight);
        fmpq_mat_add(sum->entries, sum->entries, K->entries);
        fmpz_add(total, total, weight);
        emc_mat_release(K);
        emc_mat_release(rest);
    }
    fmpq_mat_scalar_div_fmpz(sum->entries, sum->entries, total);
    return sum;
}

START_TEST(each_scan_meets_its_definition)
{
    for (int trial = 0; trial < 24; trial++) {
        emc_dist *d = random_target(trial % 5 ? 3 : 80);
        emc_label *blocks = parse_label(blockings[trial % 4]);
        emc_vec *weights = emc_vec_new(tuple_length(blocks));
        for (long b = 0; b < weights->length; b++)
            emc_vec_set_si(weights, b,
                           random_below(&test_random, 3) + (b == trial % weights->length), 1);
        emc_scan scan = {_i, blocks, _i == EMC_SCAN_RANDOM && trial % 3 ? weights : NULL};
        emc_mat *wanted = defined_step(d, &scan, 0);
        scan.blocks = trial % 8 == 0 ? NULL : blocks;
        emc_chain *K;
        assert_ok(emc_gibbs(&K, d, &scan, test_ctx));
        emc_mat *got = dense_matrix(K);
        ck_assert(fmpq_mat_equal(got->entries, wanted->entries));
        ck_assert(space_equal(K->states, d->support));
        emc_mat_release(got);
        emc_mat_release(wanted);
        emc_chain_release(K);
        emc_vec_release(weights);
        emc_label_release(blocks);
        emc_dist_release(d);
    }
}
END_TEST

static const struct {
    const char *values, *blocks, *weights;
    emc_scan_kind kind;
    const char *cause;
} slips[] = {
    {"[0, 1]", NULL, NULL, 0, "lists of coordinates, not 0"},
    {"[[0], [1, 1]]", NULL, NULL, 0, "different numbers of coordinates"},
    {"[[]]", NULL, NULL, 0, "at least one block"},
    {"[[0, 0]]", "0", NULL, 0, "list of lists"},
    {"[[0, 0]]", "[0, 1]", NULL, 0, "block 0 is 0, not a list"},
    {"[[0, 0]]", "[[1], [2]]", NULL, 0, "block 1 holds 2, but the coordinates are 0..1"},
    {"[[0, 0]]", "[[1, 1]]", NULL, 0, "coordinate 1 twice"},
    {"[[0, 0]]", NULL, "1 1", EMC_SCAN_PERMUTATION, "only a random scan"},
    {"[[0, 0]]", NULL, "1", EMC_SCAN_RANDOM, "must have 2 entries"},
};

START_TEST(slips_are_named)
{
    emc_dist *d = parse_dist(slips[_i].values, NULL);
    emc_label *blocks = slips[_i].blocks ? parse_label(slips[_i].blocks) : NULL;
    emc_vec *weights = slips[_i].weights ? parse_vec(slips[_i].weights) : NULL;
    emc_chain *K;
    assert_invalid(emc_gibbs(&K, d, &(emc_scan){slips[_i].kind, blocks, weights}, test_ctx),
                   slips[_i].cause);
    emc_vec_release(weights);
    emc_label_release(blocks);
    emc_dist_release(d);
}
END_TEST

START_TEST(too_many_subsets_are_refused)
{
    emc_label *state = tuple_new(70);
    for (long c = 0; c < 70; c++)
        tuple_give(state, c, label_small(0));
    emc_dist *d = emc_dist_point(tuple_seal(state));
    emc_chain *K;
    assert_limit(emc_gibbs(&K, d, &(emc_scan){.kind = EMC_SCAN_PERMUTATION}, test_ctx),
                 "every subset");
    emc_dist_release(d);
    emc_label_release(state);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, each_scan_meets_its_definition, 0, 3);
    tcase_add_loop_test(tests, slips_are_named, 0, sizeof slips / sizeof *slips);
    tcase_add_test(tests, too_many_subsets_are_refused);
}
