/* Detailed balance: checking it, and the stationary laws that it gives away. A state's flow is its
 * weight over the total of its row; times the weight of a transition, that is what moves along it.
 */
#include "chain/parts.h"

#include "base/memory.h"
#include "number/real/bulk.h"
#include "number/real/deferred.h"

static emc_status check_row(bool *holds, const sparse_mat *A, const emc_vec *flow, long i,
                            emc_context *ctx)
{
    for (long k = A->start[i]; *holds && k < A->start[i + 1]; k++) {
        long j = A->column[k], back = sparse_find(A, j, i);
        if (back < 0)
            *holds = scalar_is_zero(flow->at[i]);
        else if (j > i)
            TRY(scalar_products_equal(holds, flow->at[i], sparse_weight(A, k), flow->at[j],
                                      sparse_weight(A, back), ctx));
    }
    return EMC_OK;
}

/* Detailed balance says that (w g) P = w (P g) for every g, with products entry by entry. So one
 * arbitrary g shows nearly every network that lacks it, and spares forming the matrix. */
static bool is_visibly_unbalanced(const emc_chain *P, const vector *w)
{
    VECTOR(forward);
    VECTOR(backward);
    vector_arbitrary(&backward, P->size);
    vector_multiply(&forward, w, &backward);
    operator_apply_left(&forward, &forward, &P->step);
    operator_apply_right(&backward, &P->step, &backward);
    vector_multiply(&backward, &backward, w);
    return vector_plainly_unequal(&forward, &backward);
}

emc_status emc_detailed_balance(bool *holds, emc_chain *P, const emc_vec *w, emc_context *ctx)
{
    TRY(require_weights(ctx, w, P->size, "the weights"));
    if (!chain_has_matrix(P)) {
        VECTOR(weights);
        vector_from_vec(&weights, w);
        if (is_visibly_unbalanced(P, &weights)) {
            *holds = false;
            return EMC_OK;
        }
    }
    sparse_mat *A;
    TRY(chain_matrix(&A, P, ctx));
    OWNED(emc_vec_release) emc_vec *flow = emc_vec_new(A->rows);
    for (long i = 0; i < A->rows; i++)
        scalar_div(flow->at + i, w->at[i], sparse_total(A, i));
    bool balanced = true;
    for (long i = 0; balanced && i < A->rows; i++)
        TRY(check_row(&balanced, A, flow, i, ctx));
    *holds = balanced;
    return EMC_OK;
}

/* A breadth-first search of a closed class. Detailed balance along the edge that first reaches a
 * state fixes its weight, and every other pair of edges is checked as it is met, so a chain that is
 * not reversible is usually found out within a few rows. */
typedef struct {
    const sparse_mat *A;
    const state_set *set;
    scalar *flow; /* of each member; 0 until it is reached */
    bool *finished;
    long *queue, queued;
    bool balanced;
} balance_search;

static emc_status balance_neighbours(balance_search *s, long p, emc_context *ctx)
{
    const sparse_mat *A = s->A;
    long i = s->set->member[p];
    s->finished[p] = true;
    for (long k = A->start[i]; s->balanced && k < A->start[i + 1]; k++) {
        long q = s->set->place[A->column[k]], back = sparse_find(A, A->column[k], i);
        if (back < 0) {
            s->balanced = false;
        } else if (scalar_is_zero(s->flow[q])) {
            scalar_div(s->flow + q, sparse_weight(A, k), sparse_weight(A, back));
            scalar_mul(s->flow + q, s->flow[q], s->flow[p]);
            s->queue[s->queued++] = q;
        } else if (!s->finished[q]) {
            TRY(scalar_products_equal(&s->balanced, s->flow[p], sparse_weight(A, k), s->flow[q],
                                      sparse_weight(A, back), ctx));
        }
    }
    return EMC_OK;
}

/* Lists the members as a search from the first meets them, each with the place in that list of the
 * one that led to it. Fails unless the transitions are the two ways along the edges of a tree. */
static bool list_tree(long *listed, long *parent, const sparse_mat *A, const state_set *set)
{
    long count = 1;
    listed[0] = set->member[0];
    for (long p = 0; p < count; p++) {
        for (long i = listed[p], k = A->start[i]; k < A->start[i + 1]; k++) {
            long j = A->column[k];
            if (j == i || (p > 0 && j == listed[parent[p]]))
                continue;
            if (count == set->size || sparse_find(A, j, i) < 0)
                return false;
            parent[count] = p;
            listed[count++] = j;
        }
    }
    return true;
}

/* On a tree, such as the path of a birth-death chain, balance holds with no check. So the law may
 * be deferred, and is not needed at all if it is NULL. */
static bool defer_law_on_tree(vector *law, const sparse_mat *A, const state_set *set,
                              const emc_context *ctx)
{
    OWNED(deallocate) long *listed = allocate(set->size, sizeof *listed);
    OWNED(deallocate) long *parent = allocate(set->size, sizeof *parent);
    if (!sparse_is_rational(A) || !list_tree(listed, parent, A, set))
        return false;
    if (!law)
        return true;
    OWNED(emc_vec_release) emc_vec *ratio = emc_vec_new(set->size);
    OWNED(deallocate) long *place = allocate(set->size, sizeof *place);
    SCALAR(back);
    for (long p = 1; p < set->size; p++) {
        sparse_entry(ratio->at + p, A, listed[parent[p]], listed[p]);
        sparse_entry(&back, A, listed[p], listed[parent[p]]);
        scalar_div(ratio->at + p, ratio->at[p], back);
        place[set->place[listed[p]]] = p;
    }
    if (!defer_products(law, parent, ratio->at, set->size, "the stationary law", ctx))
        return false;
    vector_gather(law, law, place, set->size);
    vector_normalise(law);
    return true;
}

/* Whether a law with entries of this length should be left to the solver, which can defer it. */
static bool is_better_enclosed(scalar flow, long size, const emc_context *ctx)
{
    enum { CYCLES_PER_LIMB = 100, ENCLOSING_CYCLES = 10000, SHORT_BITS = 1000 };
    long bits = scalar_is_rational(flow) ? scalar_bits(flow) : 0;
    return bits > SHORT_BITS &&
           should_defer(ctx, (double)size * (double)bits / FLINT_BITS * CYCLES_PER_LIMB,
                        (double)size * ENCLOSING_CYCLES);
}

emc_status find_balanced_law(bool *found, vector *law, const sparse_mat *A, const state_set *set,
                             emc_context *ctx)
{
    *found = (!law || isfinite(ctx->patience)) && defer_law_on_tree(law, A, set, ctx);
    if (*found)
        return EMC_OK;
    OWNED(emc_vec_release) emc_vec *flow = emc_vec_new(set->size);
    OWNED(deallocate) bool *finished = allocate(set->size, sizeof *finished);
    OWNED(deallocate) long *queue = allocate(set->size, sizeof *queue);
    balance_search s = {A, set, flow->at, finished, queue, .queued = 1, .balanced = true};
    size_tally tally = {.what = "the stationary law"};
    flow->at[0] = SCALAR_ONE;
    for (long k = 0; s.balanced && k < s.queued; k++) {
        TRY(balance_neighbours(&s, queue[k], ctx));
        TRY(suggest_digits(ctx, tally_scalar(&tally, flow->at[queue[k]], ctx)));
        s.balanced &= !law || !is_better_enclosed(flow->at[queue[k]], set->size, ctx);
    }
    if (s.balanced && law) {
        for (long p = 0; p < set->size; p++)
            scalar_mul(flow->at + p, flow->at[p], sparse_total(A, set->member[p]));
        TRY(suggest_digits(ctx, require_common_scale(ctx, flow, tally.what)));
        vector_from_vec(law, flow);
        vector_normalise(law);
    }
    *found = s.balanced;
    return EMC_OK;
}

/* The stationary law is 0 off the closed class, which no transition leaves. */
emc_status emc_reversible(bool *holds, emc_chain *P, emc_context *ctx)
{
    TRY(require_one_closed_class(ctx, P));
    if (!chain_has_matrix(P) && chain_known_law(P)) {
        const vector *pi;
        TRY(chain_pi(&pi, P, ctx));
        if (is_visibly_unbalanced(P, pi)) {
            *holds = false;
            return EMC_OK;
        }
    }
    sparse_mat *A;
    TRY(chain_matrix(&A, P, ctx));
    state_set set = closed_set(P->classes, 0);
    return find_balanced_law(holds, NULL, A, &set, ctx);
}
