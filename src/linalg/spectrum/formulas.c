/* The eigenvalues of a matrix of formulas, as far as its characteristic polynomial splits. */
#include "linalg/spectrum/formulas.h"

#include "formula/ring.h"
#include "linalg/spectrum/polynomial.h"

static emc_status add_roots(spectrum *S, scalar factor, scalar t, emc_context *ctx)
{
    OWNED(emc_vec_release) emc_vec *c = formula_coefficients(factor, formula_as_symbol(t));
    for (long k = 0; k < c->length; k++) {
        scalar_div(c->at + k, c->at[k], c->at[c->length - 1]);
        scalar_simplify(c->at + k, ctx);
    }
    if (c->length == 2) {
        scalar_neg(c->at, c->at[0]);
        return spectrum_add_real(S, c->at[0], ctx);
    }
    if (scalars_hold_formula(c->at, c->length))
        return fail(ctx,
                    "these eigenvalues have no formula: the characteristic polynomial has a factor "
                    "of degree %ld that does not split",
                    c->length - 1);
    return c->length > 1 ? spectrum_add_polynomial(S, c, ctx) : EMC_OK;
}

emc_status spectrum_add_formulas(spectrum *S, const emc_mat *A, bool is_stochastic,
                                 emc_context *ctx)
{
    INDETERMINATE(t, "x", ctx);
    OWNED(emc_vec_release) emc_vec *c = NULL;
    SCALAR(p);
    SCALAR(known);
    TRY(emc_charpoly(&c, A, ctx));
    for (long k = c->length - 1; k >= 0; k--) {
        scalar_mul(&p, p, t);
        scalar_add(&p, p, c->at[k]);
    }
    scalar_sub(&known, t, SCALAR_ONE);
    scalar_div(&p, p, is_stochastic ? known : SCALAR_ONE);
    TRY(require_known_formula(ctx, p));
    FACTORISATION(parts, p);
    for (const struct factor *f = parts.factor; f < parts.factor + parts.count; f++) {
        if (f->exponent < 0 && formula_depends_on(f->base, formula_as_symbol(t)))
            return fail(ctx, "these eigenvalues have no formula: 1 is not seen to be among them");
        for (long k = 0; k < f->exponent; k++)
            TRY(add_roots(S, f->base, t, ctx));
    }
    return EMC_OK;
}
