/* A sum over a range of unknown length. Its terms are u A^n s(0), so the recurrence engine adds
 * them up. */
#include "prove/binding.h"

#include "formula/sequence.h"
#include "linalg/recurrence/symbolic.h"

emc_status formula_sum(scalar *sum, scalar x, const binding *b, emc_context *ctx)
{
    TRY(require_known_formula(ctx, x));
    if (!formula_depends_on(x, b->variable)) {
        SCALAR(count);
        scalar_add(&count, b->place, SCALAR_ONE);
        scalar_mul(sum, x, count);
        return EMC_OK;
    }
    SCOPED(linear_system_clear) linear_system terms = {0};
    if (!formula_linearise(&terms, x, b->variable))
        return fail_undecided_on(ctx, "the sum of", x);
    for (scalar *s = terms.monomials->at; s < terms.monomials->at + terms.u->length; s++)
        if (!formula_at_count(s, *s, ring_of(x), b->variable, SCALAR_ZERO))
            return fail_undecided_on(ctx, "the sum of", x);
    VECTOR(u);
    VECTOR(first);
    OPERATOR(shift);
    OWNED(sparse_release) sparse_mat *A = sparse_from_dense(terms.A);
    operator_init_sparse(&shift, A);
    vector_from_vec(&u, terms.u);
    vector_from_vec(&first, terms.monomials);
    return symbolic_term(sum, &u, &shift, &first, RECURRENCE_SUM, b->place, ctx);
}
