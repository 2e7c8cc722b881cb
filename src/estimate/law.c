/* The law of an estimator, from the probabilities of paths and from nothing else: it is the side of
 * a theorem that does not rest on covariances or on fresh draws. */
#include "estimate/path_walk.h"

/* A key is the first code times the second's range, plus the second. This uses the keys up. */
static emc_status decode_pairs(emc_label **pairs, const path_code *codes, emc_vec *keys,
                               emc_context *ctx)
{
    OWNED(emc_vec_release) emc_vec *remainders = emc_vec_new(keys->length);
    OWNED(emc_label_release) emc_label *first = NULL;
    OWNED(emc_label_release) emc_label *second = NULL;
    for (long k = 0; k < keys->length; k++)
        scalar_take_remainder(remainders->at + k, keys->at + k, codes[1].range);
    TRY(path_code_estimates(&first, codes, keys, ctx));
    TRY(path_code_estimates(&second, codes + 1, remainders, ctx));
    *pairs = tuple_new(keys->length);
    for (long k = 0; k < keys->length; k++) {
        emc_label *pair[] = {tuple_item(first, k), tuple_item(second, k)};
        tuple_give(*pairs, k, emc_label_tuple(pair, 2));
    }
    tuple_seal(*pairs);
    return EMC_OK;
}

/* Keys are decoded in ascending order, in which neighbours share the most of their paths. */
static emc_status decode_law(emc_dist **law, const emc_dist *by_key, const path_code *codes,
                             int count, emc_context *ctx)
{
    OWNED(emc_dist_release) emc_dist *sorted = NULL;
    OWNED(emc_dist_release) emc_dist *image = NULL;
    OWNED(emc_label_release) emc_label *values = NULL;
    TRY(dist_sorted(&sorted, by_key, ctx));
    OWNED(emc_vec_release) emc_vec *keys = emc_vec_new(sorted->prob.length);
    for (long k = 0; k < keys->length; k++)
        scalar_set(keys->at + k, label_scalar(emc_space_label(sorted->support, k)));
    TRY(count == 1 ? path_code_estimates(&values, codes, keys, ctx)
                   : decode_pairs(&values, codes, keys, ctx));
    TRY(emc_dist_map(&image, sorted, values, ctx));
    return dist_sorted(law, image, ctx);
}

static void codes_clear(path_code (*codes)[2])
{
    path_code_clear(*codes);
    path_code_clear(*codes + 1);
}

static emc_status law_of(emc_dist **law, emc_estimator *const *e, int count,
                         const observation *seen, emc_context *ctx)
{
    SCOPED(codes_clear) path_code codes[2] = {{0}, {0}};
    OWNED(emc_dist_release) emc_dist *by_key = NULL;
    for (int k = 0; k < count; k++)
        TRY(path_code_init(codes + k, e[k], !seen, ctx));
    TRY(walk_paths(&by_key, codes, count, seen, ctx));
    return decode_law(law, by_key, codes, count, ctx);
}

emc_status emc_law(emc_dist **law, emc_estimator *e, emc_context *ctx)
{
    TRY(require_finite_estimator(ctx, e, "law"));
    return law_of(law, &e, 1, NULL, ctx);
}

static emc_status start_of(const vector **law, const emc_estimator *e, emc_context *ctx)
{
    if (!e->start)
        return chain_pi(law, e->chain, ctx);
    *law = &e->start->law;
    return EMC_OK;
}

static emc_status require_same_run(emc_context *ctx, const emc_estimator *a, const emc_estimator *b)
{
    bool same = a->chain == b->chain;
    if (!same)
        TRY(emc_chain_equal(&same, a->chain, b->chain, ctx));
    if (!same)
        return fail(ctx, "a joint law needs two estimators on the same chain");
    if (a->start == b->start)
        return EMC_OK;
    const vector *starts[2];
    TRY(start_of(starts, a, ctx));
    TRY(start_of(starts + 1, b, ctx));
    TRY(vector_equal(&same, starts[0], starts[1], ctx));
    return same ? EMC_OK : fail(ctx, "a joint law needs two estimators with the same start");
}

emc_status emc_joint_law(emc_dist **law, emc_estimator *first, emc_estimator *second,
                         emc_context *ctx)
{
    TRY(require_finite_estimator(ctx, first, "law"));
    TRY(require_finite_estimator(ctx, second, "law"));
    TRY(require_same_run(ctx, first, second));
    return law_of(law, (emc_estimator *[]){first, second}, 2, NULL, ctx);
}

emc_status emc_given(emc_dist **law, emc_estimator *e, const emc_partition *g,
                     const emc_label *observed, emc_context *ctx)
{
    OBSERVATION(seen);
    TRY(require_finite_estimator(ctx, e, "given"));
    TRY(observation_init(&seen, e->chain, g, observed, ctx));
    if (seen.length != e->times.N)
        return fail(ctx, "%ld values were observed, but the average has %ld terms", seen.length,
                    e->times.N);
    return law_of(law, &e, 1, &seen, ctx);
}
