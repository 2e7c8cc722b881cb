/* Hitting a target. The graph alone tells the states that never hit it from those that are sure
 * to; a system is solved on the rest for a probability, and on the sure ones for a mean. Either set
 * is left for certain, so the solution is unique. */
#include "chain/parts.h"

#include "base/memory.h"

typedef enum { HIT_PROBABILITY, HIT_REWARD, HIT_VARIANCE, HIT_TIME_IF_HIT } hit_quantity;

typedef struct {
    const sparse_mat *A;
    bool *may_hit, *may_miss;
    bool *unknown; /* the states to solve for */
} hit_problem;

static bool *negation(const bool *flags, long length)
{
    bool *negated = allocate(length, sizeof *negated);
    for (long i = 0; i < length; i++)
        negated[i] = !flags[i];
    return negated;
}

/* With a start, only the states that it reaches before the target are unknown. */
static void problem_init(hit_problem *problem, const sparse_mat *A, const bool *target,
                         const emc_vec *start, hit_quantity quantity)
{
    long n = A->rows;
    bool *outside = negation(target, n), *reached = allocate(n, sizeof *reached);
    digraph g;
    digraph_init_within(&g, A, outside);
    *problem = (hit_problem){.A = A, .may_hit = negation(outside, n), .unknown = reached};
    digraph_mark_ancestors(problem->may_hit, &g);
    problem->may_miss = negation(problem->may_hit, n);
    digraph_mark_ancestors(problem->may_miss, &g);
    for (long i = 0; i < n; i++)
        reached[i] = !start || !scalar_is_zero(start->at[i]);
    if (start)
        digraph_mark_descendants(reached, &g);
    for (long i = 0; i < n; i++)
        problem->unknown[i] =
            reached[i] && outside[i] && problem->may_hit[i] &&
            (quantity == HIT_TIME_IF_HIT || problem->may_miss[i] == (quantity == HIT_PROBABILITY));
    digraph_clear(&g);
    deallocate(outside);
}

static void problem_clear(hit_problem *problem)
{
    deallocate(problem->may_hit);
    deallocate(problem->may_miss);
    deallocate(problem->unknown);
}

/* At an unknown state, the probability of a step to a known sure one; at any other, the answer. */
static void pose_probabilities(emc_vec *h, const hit_problem *problem)
{
    const sparse_mat *A = problem->A;
    for (long i = 0; i < A->rows; i++) {
        h->at[i] = scalar_small(!problem->may_miss[i] && !problem->unknown[i]);
        if (!problem->unknown[i])
            continue;
        for (long k = A->start[i]; k < A->start[i + 1]; k++)
            if (!problem->may_miss[A->column[k]] && !problem->unknown[A->column[k]])
                scalar_add(h->at + i, h->at[i], sparse_weight(A, k));
        scalar_div(h->at + i, h->at[i], sparse_total(A, i));
    }
}

/* Likewise with the reward of one step, which is 1 for a NULL f. */
static void pose_rewards(emc_vec *h, const hit_problem *problem, const emc_vec *f)
{
    for (long i = 0; i < h->length; i++) {
        if (problem->may_miss[i])
            h->at[i] = SCALAR_INFINITY;
        else if (problem->unknown[i])
            scalar_set(h->at + i, f ? f->at[i] : SCALAR_ONE);
    }
}

/* Replaces h by a vector of one entry, its mean under the start. */
static void average_over(emc_vec **h, const emc_vec *start)
{
    OWNED(emc_vec_release) emc_vec *from_each = *h;
    *h = emc_vec_new(1);
    SCALAR_SUM(sum);
    for (long i = 0; i < start->length; i++) {
        if (scalar_is_zero(start->at[i]))
            continue;
        if (scalar_is_infinite(from_each->at[i])) {
            (*h)->at[0] = SCALAR_INFINITY;
            return;
        }
        scalar_sum_addmul(&sum, start->at[i], from_each->at[i]);
    }
    scalar_sum_take((*h)->at, &sum);
}

static void gather_members(vector *x, const emc_vec *v, const long *member, long count)
{
    OWNED(deallocate) scalar *views = scalars_new(count);
    for (long p = 0; p < count; p++)
        views[p] = v->at[member[p]];
    vector_from_weights(x, views, count, SCALAR_ONE);
}

/* Turns means into variances, given the second moments, at states that share their denominators
 * and so can share the work of finding lowest terms. */
static emc_status subtract_squares(emc_vec *h, const emc_vec *second, const long *member,
                                   long count, emc_context *ctx)
{
    if (count == 1 && !scalar_is_infinite(h->at[*member])) {
        TRY(scalar_power(h->at + *member, h->at[*member], scalar_small(2), ctx));
        scalar_sub(h->at + *member, second->at[*member], h->at[*member]);
    }
    if (count <= 1)
        return EMC_OK;
    VECTOR(squares);
    VECTOR(variances);
    gather_members(&squares, h, member, count);
    gather_members(&variances, second, member, count);
    vector_multiply(&squares, &squares, &squares);
    vector_subtract(&variances, &squares);
    OWNED(emc_vec_release) emc_vec *reduced = vector_to_vec(&variances, ctx);
    for (long p = 0; p < count; p++)
        scalar_swap(h->at + member[p], reduced->at + p);
    return EMC_OK;
}

/* Replaces the mean times h by their variances: from each state, or from the start if there is one.
 * As T^2 = 1 + 2 (T - 1) + (T - 1)^2, the second moments s solve s = 2 h - 1 + Q s, with the
 * factors that gave h. */
static emc_status find_variances(emc_vec **h, transient_system *system, const emc_vec *start,
                                 emc_context *ctx)
{
    OWNED(emc_vec_release) emc_vec *second = vec_copy(*h);
    for (long i = 0; i < second->length; i++) {
        if (system->index[i] >= 0) {
            scalar_mul_si(second->at + i, second->at[i], 2);
            scalar_sub(second->at + i, second->at[i], SCALAR_ONE);
        }
    }
    TRY(transient_solve_vec(second, system, ctx));
    if (start) {
        average_over(h, start);
        average_over(&second, start);
        return subtract_squares(*h, second, (long[]){0}, 1, ctx);
    }
    const grouping *blocks = &system->blocks;
    for (long b = 0; b < blocks->count; b++)
        TRY(subtract_squares(*h, second, group_members(blocks, b), group_size(blocks, b), ctx));
    return EMC_OK;
}

/* Replaces the probabilities h by the mean times given a hit. The means g of the time on that event
 * solve g = h + Q g, with the factors that gave h. */
static emc_status condition_on_hit(emc_vec **h, transient_system *system, const emc_vec *start,
                                   emc_context *ctx)
{
    OWNED(emc_vec_release) emc_vec *g = emc_vec_new((*h)->length);
    for (long i = 0; i < g->length; i++)
        if (system->index[i] >= 0)
            scalar_set(g->at + i, (*h)->at[i]);
    TRY(transient_solve_vec(g, system, ctx));
    if (start) {
        average_over(h, start);
        average_over(&g, start);
    }
    for (long i = 0; i < g->length; i++) {
        scalar *x = (*h)->at + i;
        if (!scalar_is_zero(*x))
            scalar_div(x, g->at[i], *x);
        else if (start)
            return fail(ctx, "the target cannot be hit from the start, so there is no time given "
                             "that it is");
        else
            scalar_set(x, SCALAR_INFINITY);
    }
    return EMC_OK;
}

/* From each state if `start` is NULL. */
static emc_status hit(emc_vec **result, emc_chain *P, const bool *target, hit_quantity quantity,
                      const emc_vec *f, const emc_vec *start, emc_context *ctx)
{
    sparse_mat *A;
    if (f)
        TRY(require_vector(ctx, f, P->size, "the reward"));
    TRY(chain_matrix(&A, P, ctx));
    SCOPED(problem_clear) hit_problem problem;
    problem_init(&problem, A, target, start, quantity);
    OWNED(emc_vec_release) emc_vec *h = emc_vec_new(A->rows);
    if (quantity == HIT_PROBABILITY || quantity == HIT_TIME_IF_HIT)
        pose_probabilities(h, &problem);
    else
        pose_rewards(h, &problem, f);
    TRANSIENT_SYSTEM(system);
    transient_init(&system, A, problem.unknown);
    TRY(transient_solve_vec(h, &system, ctx));
    if (quantity == HIT_VARIANCE)
        TRY(find_variances(&h, &system, start, ctx));
    else if (quantity == HIT_TIME_IF_HIT)
        TRY(condition_on_hit(&h, &system, start, ctx));
    else if (start)
        average_over(&h, start);
    *result = TAKE(h);
    return EMC_OK;
}

/* From the stationary law if `start` is NULL. */
static emc_status hit_from(emc_vec **h, emc_chain *P, const bool *target, hit_quantity quantity,
                           const emc_vec *f, const emc_vec *start, emc_context *ctx)
{
    OWNED(emc_vec_release) emc_vec *pi = NULL;
    TRY(start ? require_probabilities(ctx, start, P->size, "the start")
              : emc_stationary(&pi, P, ctx));
    return hit(h, P, target, quantity, f, start ? start : pi, ctx);
}

emc_status emc_hitting_prob(emc_vec **h, emc_chain *P, const bool *target, emc_context *ctx)
{
    return hit(h, P, target, HIT_PROBABILITY, NULL, NULL, ctx);
}

emc_status emc_hitting_time(emc_vec **h, emc_chain *P, const bool *target, emc_context *ctx)
{
    return hit(h, P, target, HIT_REWARD, NULL, NULL, ctx);
}

emc_status emc_hitting_time_variance(emc_vec **h, emc_chain *P, const bool *target,
                                     emc_context *ctx)
{
    return hit(h, P, target, HIT_VARIANCE, NULL, NULL, ctx);
}

emc_status emc_hitting_reward(emc_vec **h, emc_chain *P, const bool *target, const emc_vec *f,
                              emc_context *ctx)
{
    return hit(h, P, target, HIT_REWARD, f, NULL, ctx);
}

emc_status emc_hitting_prob_from(emc_vec **h, emc_chain *P, const bool *target,
                                 const emc_vec *start, emc_context *ctx)
{
    return hit_from(h, P, target, HIT_PROBABILITY, NULL, start, ctx);
}

emc_status emc_hitting_time_from(emc_vec **h, emc_chain *P, const bool *target,
                                 const emc_vec *start, emc_context *ctx)
{
    return hit_from(h, P, target, HIT_REWARD, NULL, start, ctx);
}

emc_status emc_hitting_time_variance_from(emc_vec **h, emc_chain *P, const bool *target,
                                          const emc_vec *start, emc_context *ctx)
{
    return hit_from(h, P, target, HIT_VARIANCE, NULL, start, ctx);
}

emc_status emc_hitting_reward_from(emc_vec **h, emc_chain *P, const bool *target, const emc_vec *f,
                                   const emc_vec *start, emc_context *ctx)
{
    return hit_from(h, P, target, HIT_REWARD, f, start, ctx);
}

emc_status emc_hitting_time_given_hit(emc_vec **h, emc_chain *P, const bool *target,
                                      const emc_vec *start, emc_context *ctx)
{
    return (start ? hit_from : hit)(h, P, target, HIT_TIME_IF_HIT, NULL, start, ctx);
}
