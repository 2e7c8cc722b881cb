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
static emc_status round_real_row(double *probability, const sparse_mat *A, long i, emc_context *ctx)
{
    BALL(total);
    BALL(p);
    TRY(scalar_approximate(total, sparse_total(A, i), AUDIT_PRECISION, ctx));
    for (long k = A->start[i]; k < A->start[i + 1]; k++) {
        TRY(scalar_approximate(p, sparse_weight(A, k), AUDIT_PRECISION, ctx));
        arb_div(p, p, total, AUDIT_PRECISION);
        probability[k] = arf_get_d(arb_midref(p), ARF_RND_NEAR);
    }
    return EMC_OK;
}

emc_status round_probabilities(double **probability, const sparse_mat *A, emc_context *ctx)
{
    double *rounded = *probability = allocate(sparse_entries(A), sizeof *rounded);
    for (long i = 0; i < A->rows; i++)
        if (!sparse_is_rational(A))
            TRY(round_real_row(rounded, A, i, ctx));
        else
            for (long k = A->start[i]; k < A->start[i + 1]; k++)
                rounded[k] = rounded_quotient(sparse_weight(A, k), sparse_total(A, i));
    return EMC_OK;
}

/* The rows of a small sweep show all that its updates do. Those of a large one are seldom seen
 * twice, so they would show nothing. */
emc_status kernel_init(audit_kernel *K, emc_chain *step, bool is_independent,
                       const state_coordinates *C, emc_context *ctx)
{
    enum { SMALL_SWEEP = 16, LARGE_SWEEP = 512 };
    *K = (audit_kernel){emc_chain_retain(step), .is_independent = is_independent};
    sparse_mat *A = is_independent ? step->step.link[1].factor : NULL;
    if (!A && step->size > SMALL_SWEEP)
        TRY(sweep_init(&K->sweep, &step->step, C, ctx));
    if (K->sweep.updates > 0 && step->size > LARGE_SWEEP)
        return EMC_OK;
    if (!A)
        TRY(chain_matrix(&A, step, ctx));
    K->matrix = A;
    return round_probabilities(&K->probability, A, ctx);
}

void kernel_clear(audit_kernel *K)
{
    deallocate(K->probability);
    sweep_clear(&K->sweep);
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
