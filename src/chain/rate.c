/* Ordered by classes, a transition matrix is block triangular, so its eigenvalues are those of its
 * classes. By Perron and Frobenius, a closed class of period p has p simple ones of modulus 1, and
 * a transient class has none. */
#include "chain/chain.h"
#include "linalg/rounding.h"
#include "linalg/spectrum/spectrum.h"

static emc_status add_class(spectrum *S, const sparse_mat *matrix, const chain_classes *classes,
                            long c, emc_context *ctx)
{
    long size = class_size(classes, c);
    emc_status status =
        require_room(ctx, (double)size * (double)size, FLINT_BITS, "the dense matrix of a class");
    if (status != EMC_OK)
        return status;
    fmpq_mat_t block;
    fmpq_mat_init(block, size, size);
    for (long row = 0; row < size; row++) {
        long i = class_members(classes, c)[row];
        for (long k = matrix->start[i]; k < matrix->start[i + 1]; k++)
            if (classes->class_of[matrix->column[k]] == c)
                fmpq_set_fmpz_frac(fmpq_mat_entry(block, row, classes->place[matrix->column[k]]),
                                   matrix->weight + k, matrix->denominator + i);
    }
    status = spectrum_add_matrix(S, block, classes->is_closed[c], ctx);
    fmpq_mat_clear(block);
    return status;
}

static emc_status add_classes(spectrum *S, emc_chain *P, emc_context *ctx)
{
    sparse_mat *matrix = NULL;
    emc_status status = chain_matrix(&matrix, P, ctx);
    const chain_classes *classes = chain_get_classes(P);
    for (long c = 0; status == EMC_OK && c < classes->count; c++)
        status = add_class(S, matrix, classes, c, ctx);
    return status;
}

emc_status emc_convergence_rate(mpq_t rate, emc_chain *P, long digits, emc_context *ctx)
{
    emc_status status = require_rounding(ctx, digits);
    if (status != EMC_OK)
        return status;

    /* Augmenting a chain only adds eigenvalues 0, as AB and BA share all the others. */
    while (P->augmented.base)
        P = P->augmented.base;
    const chain_classes *classes = chain_get_classes(P);
    if (classes->closed_count > 1 || chain_periods(P)[classes->closed[0]] > 1) {
        mpq_set_ui(rate, 1, 1);
        return EMC_OK;
    }
    spectrum S = {0};
    status = add_classes(&S, P, ctx);
    if (status == EMC_OK)
        status = spectral_radius(rate, &S, digits, "the rate of convergence", ctx);
    spectrum_clear(&S);
    return status;
}
