/* The equations of a network, solved with products alone, so that its matrix is never formed. */
#include "chain/parts.h"

#include "linalg/enclose/system.h"
#include "number/real/deferred.h"

/* A chain of its own finds the fractions by whatever short cut it can. */
emc_status solve_as_chain(vector *x, const linear_operator *step, long anchor, emc_context *ctx)
{
    linear_operator copy;
    operator_init_series(&copy, step, 1);
    OWNED(emc_chain_release) emc_chain *P = chain_from_operator(NULL, &copy, NULL);
    const vector *pi;
    TRY(chain_pi(&pi, P, ctx));
    if (x->length == 0) {
        vector_set(x, pi);
        return EMC_OK;
    }
    SCALAR(mean);
    SCALAR(shift);
    vector_dot(&mean, pi, x);
    TRY(chain_poisson(x, P, x, ctx));
    vector_get(&shift, x, anchor);
    scalar_sub(&shift, shift, mean);
    vector_subtract_constant(x, shift);
    return EMC_OK;
}

/* Among reals, a small network is better eliminated: its equalities can then be proved. */
computation *chain_network_system(emc_chain *P, const vector *f, const emc_context *ctx)
{
    enum { LEAST_REAL_STATES = 200 };
    if (operator_as_sparse(&P->step) || P->augmented.base || P->size < 2 || !emc_irreducible(P) ||
        !operator_has_numbers(&P->step) || (f && !vector_has_numbers(f)))
        return NULL;
    system_shape shape = network_shape(&P->step);
    bool is_wanted =
        operator_is_rational(&P->step) && (!f || vector_is_rational(f))
            ? should_defer(ctx, exact_cycles(&shape, 1, ctx), enclosing_cycles(&shape, 1))
            : P->size >= LEAST_REAL_STATES || ctx->patience == PATIENCE_NONE;
    if (is_wanted && !P->network_system)
        P->network_system = enclosed_system_of_network(&P->step, P->size - 1, ctx);
    return is_wanted ? P->network_system : NULL;
}
