/* Products, mixtures and powers of chains. They link their factors and multiply nothing out, unless
 * the network would be far larger than the matrix. */
#include "chain/parts.h"

#include "base/memory.h"

/* How many times larger than a dense matrix a network may grow. */
enum { MOST_OVERHEAD = 32 };

static bool is_wasteful(double cost, long size)
{
    return cost > MOST_OVERHEAD * (double)size * (double)size;
}

static emc_status require_same_states(emc_context *ctx, const emc_chain *P, const emc_chain *Q)
{
    if (P->size != Q->size)
        return fail(ctx, "the chains must have the same states, but they have %ld and %ld", P->size,
                    Q->size);
    if (space_equal(P->states, Q->states))
        return EMC_OK;
    long i = 0;
    while (emc_label_equal(emc_space_label(P->states, i), emc_space_label(Q->states, i)))
        i++;
    return fail(ctx,
                "the chains must have the same states in the same order, but one has %s where "
                "another has %s",
                chain_state_brief(P, i).text, chain_state_brief(Q, i).text);
}

static emc_status require_combinable(emc_context *ctx, emc_chain *const *chains, long count)
{
    double cost = 0;
    for (long k = 0; k < count; k++) {
        TRY(require_same_states(ctx, chains[0], chains[k]));
        cost += operator_cost(&chains[k]->step);
    }
    return require_chain_size(ctx, chains[0]->size, cost);
}

static bool is_known_to_keep(const emc_chain *P, const vector *law)
{
    return (P->pi && vector_identical(P->pi, law)) ||
           (P->keeps_candidate && vector_identical(&P->candidate, law));
}

/* From a step made of these chains, which it may empty. A law that they all keep, it keeps too. */
static emc_status finish_combination(emc_chain **C, linear_operator *step, emc_chain *const *chains,
                                     long count, emc_context *ctx)
{
    const vector *candidate = NULL;
    for (long k = 0; !candidate && k < count; k++)
        candidate = chain_known_law(chains[k]);
    if (is_wasteful(operator_cost(step), chains[0]->size)) {
        OWNED(sparse_release) sparse_mat *A = NULL;
        TRY(operator_form(&A, step, ctx));
        operator_clear(step);
        operator_init_sparse(step, A);
    }
    bool is_kept = candidate != NULL;
    for (long k = 0; is_kept && k < count; k++)
        is_kept = is_known_to_keep(chains[k], candidate);
    *C = chain_from_operator(chains[0]->states, step, candidate);
    (*C)->keeps_candidate = is_kept;
    for (long k = 0; k < count; k++)
        chain_inherit_invented(*C, chains[k]);
    operator_init(step);
    return EMC_OK;
}

emc_status emc_chain_product(emc_chain **PQ, emc_chain *P, emc_chain *Q, emc_context *ctx)
{
    emc_chain *const chains[] = {P, Q};
    TRY(require_combinable(ctx, chains, 2));
    OPERATOR(step);
    operator_init_product(&step, (const linear_operator *[]){&P->step, &Q->step}, 2);
    return finish_combination(PQ, &step, chains, 2, ctx);
}

/* A chain of weight 0 is left out, as its transitions would count in the classes. */
static void init_mixture(linear_operator *step, emc_chain *const *chains, long count,
                         const emc_vec *weights)
{
    VECTOR(shares);
    if (weights)
        vector_from_vec(&shares, weights);
    else
        vector_uniform(&shares, count);
    vector_normalise(&shares);
    OWNED(deallocate) const linear_operator **terms = allocate(count, sizeof *terms);
    OWNED(emc_vec_release) emc_vec *coefficients = emc_vec_new(count);
    long kept = 0;
    for (long k = 0; k < count; k++) {
        if (!scalar_is_zero(vector_weight(&shares, k))) {
            vector_get(coefficients->at + kept, &shares, k);
            terms[kept++] = &chains[k]->step;
        }
    }
    operator_init_sum(step, terms, coefficients->at, kept);
}

emc_status emc_mix(emc_chain **M, emc_chain *const *chains, long count, const emc_vec *weights,
                   emc_context *ctx)
{
    if (count < 1)
        return fail(ctx, "a mixture needs at least one chain");
    if (weights)
        TRY(require_weights(ctx, weights, count, "the weights"));
    TRY(require_combinable(ctx, chains, count));
    OPERATOR(step);
    init_mixture(&step, chains, count, weights);
    return finish_combination(M, &step, chains, count, ctx);
}

/* For a new chain P that has every stationary law of `relative`. */
static void set_relative(emc_chain *P, emc_chain *relative)
{
    P->relative = emc_chain_retain(relative->relative ? relative->relative : relative);
}

emc_status emc_lazy(emc_chain **L, emc_chain *P, emc_context *ctx)
{
    OWNED(sparse_release) sparse_mat *identity = sparse_identity(P->size);
    OWNED(emc_chain_release) emc_chain *hold = chain_from_stochastic(P->states, identity, NULL);
    TRY(emc_mix(L, (emc_chain *[]){P, hold}, 2, NULL, ctx));
    (*L)->keeps_candidate = P->pi || P->keeps_candidate;
    set_relative(*L, P);
    return EMC_OK;
}

static emc_chain *link_copies(emc_chain *P, long k)
{
    linear_operator step;
    operator_init_series(&step, &P->step, k);
    emc_chain *power = chain_from_operator(P->states, &step, NULL);
    power->root = emc_chain_retain(P);
    power->exponent = k;
    return power;
}

emc_status emc_chain_power(emc_chain **power, emc_chain *P, long k, emc_context *ctx)
{
    enum { MOST_COPIES = 256, MOST_LINKED = 1 << 25 };
    if (k < 0)
        return fail(ctx, "a chain cannot take %ld steps", k);
    if (k == 1) {
        *power = emc_chain_retain(P);
        return EMC_OK;
    }
    double cost = (double)k * operator_cost(&P->step);
    if (k > 0 && k <= MOST_COPIES && cost <= MOST_LINKED && !is_wasteful(cost, P->size)) {
        *power = link_copies(P, k);
    } else {
        OWNED(sparse_release) sparse_mat *A = NULL;
        TRY(chain_matrix_power(&A, P, k, ctx));
        *power = chain_from_stochastic(P->states, A, NULL);
    }
    set_relative(*power, P);
    chain_inherit_invented(*power, P);
    return EMC_OK;
}
