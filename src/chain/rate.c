/* Ordered by classes, a transition matrix is block triangular, so its eigenvalues are those of its
 * classes. By Perron and Frobenius, a closed class of period p has p simple ones of modulus 1, and
 * a transient class has none. */
#include "chain/rate.h"

#include "chain/chain.h"

/* A closed class leaves out its eigenvalue 1. */
static emc_status add_class(spectrum *S, const sparse_mat *matrix, const chain_classes *classes,
                            long c, emc_context *ctx)
{
    long size = class_size(classes, c);
    TRY(require_room(ctx, (double)size * (double)size, FLINT_BITS, "the dense matrix of a class"));
    OWNED(emc_mat_release) emc_mat *block = emc_mat_new(size, size);
    for (long row = 0; row < size; row++) {
        long i = class_members(classes, c)[row];
        for (long k = matrix->start[i]; k < matrix->start[i + 1]; k++) {
            long j = matrix->column[k];
            if (classes->class_of[j] == c)
                sparse_stored_entry(mat_at(block, row, classes->place[j]), matrix, i, k);
        }
    }
    return (classes->is_closed[c] ? spectrum_add_stochastic : spectrum_add_matrix)(S, block, ctx);
}

static emc_status add_classes(spectrum *S, emc_chain *P, emc_context *ctx)
{
    sparse_mat *matrix;
    TRY(chain_matrix(&matrix, P, ctx));
    const chain_classes *classes = chain_get_classes(P);
    for (long c = 0; c < classes->count; c++)
        TRY(add_class(S, matrix, classes, c, ctx));
    return EMC_OK;
}

/* Augmenting a chain only adds eigenvalues 0, as AB and BA share all the others. */
static emc_chain *unaugmented(emc_chain *P)
{
    while (P->augmented.base)
        P = P->augmented.base;
    return P;
}

emc_status spectrum_add_chain(spectrum *S, emc_chain *P, emc_context *ctx)
{
    emc_chain *base = unaugmented(P);
    for (long k = 0; k < chain_get_classes(base)->closed_count; k++)
        TRY(spectrum_add_real(S, SCALAR_ONE, ctx));
    TRY(add_classes(S, base, ctx));
    for (long k = base->size; k < P->size; k++)
        TRY(spectrum_add_real(S, SCALAR_ZERO, ctx));
    return EMC_OK;
}

static bool forgets_its_start(emc_chain *P)
{
    const chain_classes *classes = chain_get_classes(P);
    return classes->closed_count == 1 && chain_periods(P)[classes->closed[0]] == 1;
}

emc_status chain_convergence_rate(scalar *rate, emc_chain *P, emc_context *ctx)
{
    if (!forgets_its_start(unaugmented(P))) {
        scalar_set(rate, SCALAR_ONE);
        return EMC_OK;
    }
    SCOPED(spectrum_clear) spectrum S = {.for_radius = true};
    TRY(add_classes(&S, unaugmented(P), ctx));
    return spectrum_radius(rate, &S, ctx);
}

/* The rate is a plain 1 or else less than 1, so the gap needs no test. */
emc_status chain_relaxation_time(scalar *time, emc_chain *P, emc_context *ctx)
{
    SCALAR(gap);
    TRY(chain_convergence_rate(&gap, P, ctx));
    scalar_sub(&gap, SCALAR_ONE, gap);
    if (scalar_is_zero(gap))
        scalar_set(time, SCALAR_INFINITY);
    else
        scalar_div(time, SCALAR_ONE, gap);
    return EMC_OK;
}
