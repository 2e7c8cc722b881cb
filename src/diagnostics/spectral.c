/* The effective sample size from the spectrum at 0 of an autoregression, fitted by the Yule-Walker
 * equations at the order with the least AIC.
 *
 * Levinson's recursion runs without fractions. With D_k the determinant of the first k rows and
 * columns of the autocovariances' Toeplitz matrix, the fit of order k has the polynomial A / D_k,
 * where A has whole coefficients, and the innovation variance D_(k+1) / D_k. Every D_k is positive
 * unless the draws are all equal. */
#include "diagnostics/diagnostics.h"
#include "diagnostics/runs.h"

typedef struct {
    long order;
    emc_vec *A;      /* its constant term is D_order */
    scalar next;     /* D_(order+1) */
    const vector *r; /* the autocovariances are its weights */
} yule_walker;

static void yule_walker_clear(yule_walker *fit)
{
    emc_vec_release(fit->A);
    scalar_clear(&fit->next);
}

static void raise_order(yule_walker *fit)
{
    long k = ++fit->order;
    const scalar *A = fit->A->at;
    emc_vec *raised = emc_vec_new(k + 1);
    SCALAR(gap);
    for (long j = 0; j < k; j++)
        scalar_addmul(&gap, A[j], vector_weight(fit->r, k - j));
    scalar_set(raised->at, fit->next);
    scalar_neg(raised->at + k, gap);
    for (long j = 1; j < k; j++) {
        scalar_mul(raised->at + j, fit->next, A[j]);
        scalar_submul(raised->at + j, gap, A[k - j]);
        scalar_divexact(raised->at + j, raised->at[j], A[0]);
    }
    scalar_square(&fit->next, fit->next);
    scalar_submul(&fit->next, gap, gap);
    scalar_divexact(&fit->next, fit->next, A[0]);
    emc_vec_release(fit->A);
    fit->A = raised;
}

/* The size is n s^2 / spectrum, with s^2 = r_0 n / (n - 1) and the spectrum
 * innovation variance * n / (n - order - 1) / (the polynomial at 1)^2. */
static void find_size(scalar *ess, const yule_walker *fit, long n)
{
    SCALAR(divisor);
    scalar_clear(ess);
    for (long j = 0; j <= fit->order; j++)
        scalar_add(ess, *ess, fit->A->at[j]);
    scalar_square(ess, *ess);
    scalar_mul(ess, *ess, vector_weight(fit->r, 0));
    scalar_mul_si(ess, *ess, n * (n - fit->order - 1));
    scalar_mul(&divisor, fit->A->at[0], fit->next);
    scalar_mul_si(&divisor, divisor, n - 1);
    scalar_div(ess, *ess, divisor);
}

/* exp(AIC / n), but for a constant factor. */
static emc_status find_criterion(scalar *criterion, const yule_walker *fit, long n,
                                 emc_context *ctx)
{
    scalar_div_si(criterion, scalar_small(2 * fit->order), n);
    TRY(scalar_function(criterion, REAL_EXP, *criterion, ctx));
    scalar_mul(criterion, *criterion, fit->next);
    scalar_div(criterion, *criterion, fit->A->at[0]);
    return EMC_OK;
}

/* The smaller of n - 1 and floor(10 log10 n). */
static long highest_order(long n)
{
    INTEGER(power);
    fmpz_set_si(power, n);
    fmpz_pow_ui(power, power, 10);
    return FLINT_MIN(n - 1, fmpz_flog_ui(power, 10));
}

static emc_status lies_on_a_line(bool *is_line, const vector *x, emc_context *ctx)
{
    SCALAR(outer);
    *is_line = true;
    for (long t = 2; t < x->length && *is_line; t++) {
        scalar_add(&outer, vector_weight(x, t - 2), vector_weight(x, t));
        scalar_div_si(&outer, outer, 2);
        TRY(scalar_equal(is_line, outer, vector_weight(x, t - 1), ctx));
    }
    return EMC_OK;
}

static void find_autocovs(vector *r, vector *draws)
{
    RUN_SET(set);
    run_set_init(&set, draws, 1);
    run_set_expect(&set, highest_order(set.length) + 1);
    vector_from_weights(r, set.autocov, set.known, SCALAR_ONE);
}

emc_status ar_ess(scalar *ess, const emc_vec *run, emc_context *ctx)
{
    VECTOR(draws);
    VECTOR(r);
    SCALAR(least);
    SCALAR(criterion);
    bool is_line;
    TRY(take_draws(&draws, run, 2, "an autoregression", ctx));
    TRY(lies_on_a_line(&is_line, &draws, ctx));
    scalar_clear(ess);
    if (is_line)
        return EMC_OK;
    find_autocovs(&r, &draws);
    SCOPED(yule_walker_clear) yule_walker fit = {0, emc_vec_new(1), SCALAR_ZERO, &r};
    fit.A->at[0] = SCALAR_ONE;
    scalar_set(&fit.next, vector_weight(&r, 0));
    for (least = SCALAR_INFINITY;; raise_order(&fit)) {
        int order;
        TRY(find_criterion(&criterion, &fit, run->length, ctx));
        TRY(scalar_compare(&order, criterion, least, ctx));
        if (order < 0) {
            scalar_swap(&least, &criterion);
            find_size(ess, &fit, run->length);
        }
        if (fit.order == r.length - 1)
            return EMC_OK;
    }
}
