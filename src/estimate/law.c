/* The law of an estimator, from the probabilities of paths and from nothing else: it is the side of
 * a theorem that does not rest on covariances or on fresh draws. */
#include "estimate/path_walk.h"

/* The quotients, or the remainders, of a tuple of integers. */
static emc_label *divide_keys(const emc_label *keys, const fmpz_t divisor, bool remainders)
{
    emc_label *codes = tuple_new(tuple_length(keys));
    fmpq_t code;
    fmpq_init(code);
    for (long k = 0; k < tuple_length(keys); k++) {
        fmpq key = label_view_number(tuple_item(keys, k));
        (remainders ? fmpz_fdiv_r : fmpz_fdiv_q)(fmpq_numref(code), &key.num, divisor);
        tuple_give(codes, k, label_take_number(code));
    }
    fmpq_clear(code);
    return tuple_seal(codes);
}

static emc_status decode_pairs(emc_label **pairs, const path_code *codes, const emc_label *keys,
                               emc_context *ctx)
{
    emc_label *estimates[2] = {NULL, NULL};
    emc_status status = EMC_OK;
    for (int side = 0; status == EMC_OK && side < 2; side++) {
        emc_label *own = divide_keys(keys, codes[1].range, side == 1);
        status = path_code_estimates(estimates + side, codes + side, own, ctx);
        emc_label_release(own);
    }
    if (status == EMC_OK) {
        *pairs = tuple_new(tuple_length(keys));
        for (long k = 0; k < tuple_length(keys); k++) {
            emc_label *pair[] = {tuple_item(estimates[0], k), tuple_item(estimates[1], k)};
            tuple_give(*pairs, k, emc_label_tuple(pair, 2));
        }
        tuple_seal(*pairs);
    }
    emc_label_release(estimates[0]);
    emc_label_release(estimates[1]);
    return status;
}

/* Keys are decoded in ascending order, in which neighbours share the most of their paths. */
static emc_status decode_law(emc_dist **law, const emc_dist *by_key, const path_code *codes,
                             int count, emc_context *ctx)
{
    emc_dist *sorted = NULL, *image = NULL;
    TRY(dist_sorted(&sorted, by_key, ctx));
    emc_label *keys = space_to_tuple(sorted->support), *values = NULL;
    emc_status status = count == 1 ? path_code_estimates(&values, codes, keys, ctx)
                                   : decode_pairs(&values, codes, keys, ctx);
    if (status == EMC_OK)
        status = emc_dist_map(&image, sorted, values, ctx);
    if (status == EMC_OK)
        status = dist_sorted(law, image, ctx);
    emc_dist_release(image);
    emc_dist_release(sorted);
    emc_label_release(values);
    emc_label_release(keys);
    return status;
}

static emc_status law_of(emc_dist **law, emc_estimator *const *e, int count,
                         const observation *seen, emc_context *ctx)
{
    path_code codes[2] = {{0}, {0}};
    emc_dist *by_key = NULL;
    emc_status status = EMC_OK;
    for (int k = 0; status == EMC_OK && k < count; k++)
        status = path_code_init(codes + k, e[k], !seen, ctx);
    if (status == EMC_OK)
        status = walk_paths(&by_key, codes, count, seen, ctx);
    if (status == EMC_OK)
        status = decode_law(law, by_key, codes, count, ctx);
    emc_dist_release(by_key);
    path_code_clear(codes);
    path_code_clear(codes + 1);
    return status;
}

emc_status emc_law(emc_dist **law, emc_estimator *e, emc_context *ctx)
{
    emc_status status = require_finite_estimator(ctx, e, "law");
    return status == EMC_OK ? law_of(law, &e, 1, NULL, ctx) : status;
}

static emc_status start_of(const scaled_vec **law, const emc_estimator *e, emc_context *ctx)
{
    if (!e->start)
        return chain_pi(law, e->chain, ctx);
    *law = &e->start->law;
    return EMC_OK;
}

static emc_status require_same_run(emc_context *ctx, const emc_estimator *a, const emc_estimator *b)
{
    bool same = a->chain == b->chain;
    const scaled_vec *starts[2];
    emc_status status = same ? EMC_OK : emc_chain_equal(&same, a->chain, b->chain, ctx);
    if (status == EMC_OK && !same)
        status = fail(ctx, "a joint law needs two estimators on the same chain");
    if (status == EMC_OK)
        status = start_of(starts, a, ctx);
    if (status == EMC_OK)
        status = start_of(starts + 1, b, ctx);
    if (status == EMC_OK && !scaled_vec_equal(starts[0], starts[1]))
        status = fail(ctx, "a joint law needs two estimators with the same start");
    return status;
}

emc_status emc_joint_law(emc_dist **law, emc_estimator *first, emc_estimator *second,
                         emc_context *ctx)
{
    emc_estimator *both[] = {first, second};
    emc_status status = require_finite_estimator(ctx, first, "law");
    if (status == EMC_OK)
        status = require_finite_estimator(ctx, second, "law");
    if (status == EMC_OK)
        status = require_same_run(ctx, first, second);
    return status == EMC_OK ? law_of(law, both, 2, NULL, ctx) : status;
}

emc_status emc_given(emc_dist **law, emc_estimator *e, const emc_partition *g,
                     const emc_label *observed, emc_context *ctx)
{
    observation seen;
    emc_status status = require_finite_estimator(ctx, e, "given");
    if (status == EMC_OK)
        status = observation_init(&seen, e->chain, g, observed, ctx);
    if (status != EMC_OK)
        return status;
    status = seen.length == e->times.N
                 ? law_of(law, &e, 1, &seen, ctx)
                 : fail(ctx, "%ld values were observed, but the average has %ld terms", seen.length,
                        e->times.N);
    observation_clear(&seen);
    return status;
}
