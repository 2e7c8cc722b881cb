/* The Poisson equation u - P u = f - pi f. Its solutions differ by constants. */
#include "chain/parts.h"

#include "linalg/enclose/system.h"

/* x -= pi x. */
static void centre(vector *x, const vector *pi)
{
    SCALAR(mean);
    vector_dot(&mean, pi, x);
    vector_subtract_constant(x, mean);
}

/* Given u on the closed class and 0 elsewhere, solves for the transient states. */
static emc_status extend_to_transient(vector *u, emc_chain *P, const vector *f, emc_context *ctx)
{
    const vector *pi;
    TRANSIENT_SYSTEM(system);
    TRY(chain_pi(&pi, P, ctx));
    TRY(chain_transient_init(&system, P, ctx));
    VECTOR(known);
    VECTOR(reached);
    vector_set(&known, f);
    centre(&known, pi);
    sparse_apply_right(&reached, system.A, u);
    vector_add(&known, &reached);
    OWNED(emc_vec_release) emc_vec *values = vector_to_vec(&known, NULL);
    TRY(transient_solve_vec(values, &system, ctx));
    for (long i = 0; i < P->size; i++)
        if (system.index[i] < 0)
            scalar_clear(values->at + i);
    vector_from_vec(&reached, values);
    vector_add(u, &reached);
    return EMC_OK;
}

/* W f is a solution, by the identity at markov_system. So the long mean pi f is never part of a
 * right-hand side, and the factorisation is the one that gives pi. */
static emc_status solve_on_matrix(vector *u, emc_chain *P, const vector *f, bool everywhere,
                                  emc_context *ctx)
{
    markov_system *system;
    TRY(chain_system(&system, P, ctx));
    vector_gather(u, f, system->set.member, system->set.size);
    TRY(markov_solve(u, 1, system, SOLVE_RIGHT, ctx));
    if (system->set.size == P->size)
        return EMC_OK;
    vector_scatter(u, u, system->set.member, P->size);
    return everywhere ? extend_to_transient(u, P, f, ctx) : EMC_OK;
}

/* Sets u to some solution for a chain with one closed class; unless `everywhere`, to one that may
 * be wrong at transient states. */
static emc_status solve_poisson(vector *u, emc_chain *P, const vector *f, bool everywhere,
                                emc_context *ctx)
{
    computation *network = chain_network_system(P, f, ctx);
    if (network) {
        vector_set(u, f);
        enclosed_solve(u, network, SOLVE_RIGHT, solve_as_chain);
        return EMC_OK;
    }
    const chain_core *core;
    TRY(chain_get_core(&core, P, ctx));
    if (!core)
        return solve_on_matrix(u, P, f, everywhere, ctx);
    VECTOR(lifted);
    operator_apply_right(&lifted, &core->up, f);
    vector_reduce(&lifted);
    TRY(solve_poisson(u, core->chain, &lifted, everywhere, ctx));
    operator_apply_right(u, &core->down, u);
    vector_add(u, f);
    return EMC_OK;
}

emc_status chain_poisson(vector *u, emc_chain *P, const vector *f, emc_context *ctx)
{
    VECTOR(x);
    const vector *pi;
    TRY(chain_pi(&pi, P, ctx));
    TRY(solve_poisson(&x, P, f, true, ctx));
    centre(&x, pi);
    vector_swap(u, &x);
    return EMC_OK;
}

/* The covariance of g and any solution, under pi. */
emc_status chain_poisson_form(scalar *form, emc_chain *P, const vector *g, const vector *f,
                              emc_context *ctx)
{
    VECTOR(u);
    VECTOR(weighted);
    const vector *pi;
    TRY(chain_pi(&pi, P, ctx));
    TRY(solve_poisson(&u, P, f, false, ctx));
    vector_set(&weighted, g);
    centre(&weighted, pi);
    vector_multiply(&weighted, &weighted, pi);
    vector_dot(form, &weighted, &u);
    return EMC_OK;
}
