#include "regress/audit/kernel.h"

#include "base/memory.h"
#include "chain/chain.h"

#include <math.h>

/* Each of the three roundings is by less than 2^-52. */
static double rounded_quotient(const fmpz_t numerator, const fmpz_t denominator)
{
    slong above, below;
    double quotient = fmpz_get_d_2exp(&above, numerator) / fmpz_get_d_2exp(&below, denominator);
    return scalbln(quotient, above - below);
}

emc_status kernel_init(audit_kernel *K, emc_chain *step, emc_context *ctx)
{
    sparse_mat *A;
    TRY(chain_matrix(&A, step, ctx));
    *K = (audit_kernel){emc_chain_retain(step), A, allocate(sparse_entries(A), sizeof(double))};
    for (long from = 0; from < A->rows; from++)
        for (long k = A->start[from]; k < A->start[from + 1]; k++)
            K->probability[k] = rounded_quotient(A->weight + k, A->denominator + from);
    return EMC_OK;
}

void kernel_clear(audit_kernel *K)
{
    deallocate(K->probability);
    emc_chain_release(K->chain);
}

void kernel_enclose(arb_t p, const audit_kernel *K, long from, long entry)
{
    arb_set_round_fmpz(p, K->matrix->weight + entry, AUDIT_PRECISION);
    arb_div_fmpz(p, p, K->matrix->denominator + from, AUDIT_PRECISION);
}

void kernel_enclose_sum(arb_t p, const audit_kernel *K, long from, step_test *is_chosen,
                        const void *data)
{
    SCOPED(fmpz_clear) fmpz weight = 0;
    for (long k = kernel_row(K, from); k < kernel_row(K, from + 1); k++)
        if (is_chosen(from, kernel_target(K, k), data))
            fmpz_add(&weight, &weight, K->matrix->weight + k);
    arb_fmpz_div_fmpz(p, &weight, K->matrix->denominator + from, AUDIT_PRECISION);
}
