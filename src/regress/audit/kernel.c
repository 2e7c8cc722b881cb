#include "regress/audit/kernel.h"

#include "base/memory.h"
#include "chain/chain.h"
#include "number/real/computation.h"

#include <math.h>

/* Of integers. Each of the three roundings is by less than 2^-52. */
static double rounded_quotient(scalar weight, scalar total)
{
    slong above, below;
    double quotient = fmpz_get_d_2exp(&above, &weight.fraction.num) /
                      fmpz_get_d_2exp(&below, &total.fraction.num);
    return scalbln(quotient, above - below);
}

/* A real keeps the ball that is found for it here, so kernel_enclose is as close later on. */
static emc_status find_real_row(audit_kernel *K, long from, emc_context *ctx)
{
    BALL(total);
    BALL(p);
    TRY(scalar_approximate(total, sparse_total(K->matrix, from), AUDIT_PRECISION, ctx));
    for (long k = kernel_row(K, from); k < kernel_row(K, from + 1); k++) {
        TRY(scalar_approximate(p, sparse_weight(K->matrix, k), AUDIT_PRECISION, ctx));
        arb_div(p, p, total, AUDIT_PRECISION);
        K->probability[k] = arf_get_d(arb_midref(p), ARF_RND_NEAR);
    }
    return EMC_OK;
}

emc_status kernel_init(audit_kernel *K, emc_chain *step, emc_context *ctx)
{
    sparse_mat *A;
    TRY(chain_matrix(&A, step, ctx));
    *K = (audit_kernel){emc_chain_retain(step), A, allocate(sparse_entries(A), sizeof(double))};
    for (long from = 0; from < A->rows; from++)
        if (!sparse_is_rational(A))
            TRY(find_real_row(K, from, ctx));
        else
            for (long k = kernel_row(K, from); k < kernel_row(K, from + 1); k++)
                K->probability[k] = rounded_quotient(sparse_weight(A, k), sparse_total(A, from));
    return EMC_OK;
}

void kernel_clear(audit_kernel *K)
{
    deallocate(K->probability);
    emc_chain_release(K->chain);
}

static void divide_by_total(arb_t p, const audit_kernel *K, long from)
{
    BALL(total);
    scalar_enclose(total, sparse_total(K->matrix, from), AUDIT_PRECISION);
    arb_div(p, p, total, AUDIT_PRECISION);
}

void kernel_enclose(arb_t p, const audit_kernel *K, long from, long entry)
{
    scalar_enclose(p, sparse_weight(K->matrix, entry), AUDIT_PRECISION);
    divide_by_total(p, K, from);
}

void kernel_enclose_sum(arb_t p, const audit_kernel *K, long from, step_test *is_chosen,
                        const void *data)
{
    BALL(weight);
    arb_zero(p);
    for (long k = kernel_row(K, from); k < kernel_row(K, from + 1); k++)
        if (is_chosen(from, kernel_target(K, k), data)) {
            scalar_enclose(weight, sparse_weight(K->matrix, k), AUDIT_PRECISION);
            arb_add(p, p, weight, AUDIT_PRECISION);
        }
    divide_by_total(p, K, from);
}
