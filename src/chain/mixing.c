/* The mixing time. The worst distance d(t) never rises, so the least t with d(t) <= eps is found by
 * squaring and then bisecting.
 *
 * Exact powers grow with t, and t is astronomical for a nearly decomposable chain. So powers are
 * kept in fixed point, always rounded down. Each is then a lower bound on the true power, and what
 * a row lacks of 1 is exactly the sum of its errors, which bounds d(t) on both sides. When eps lies
 * between the bounds, the exact distance decides if it is affordable, and else more precision.
 *
 * Doubles are tried first, and are enough unless a distance lies very close to eps. */
#include "chain/parts.h"

#include "base/memory.h"
#include "number/real/deferred.h"

#include <flint/fmpz_mat.h>

typedef struct {
    emc_chain *P;
    sparse_mat *A;
    const vector *pi;
    scalar eps;
    double step_bits; /* what a step adds to the exact numbers, at most */
    long precision;

    /* In fixed point: pi, and a lower bound on P^(2^k) for each k below `rungs`. */
    fmpz *pi_floor;
    fmpz_mat_struct *ladder;
    long rungs, capacity;
} mixing_search;

static void clear_fixed_point(mixing_search *s)
{
    while (s->rungs > 0)
        fmpz_mat_clear(s->ladder + --s->rungs);
    for (long j = 0; s->pi_floor && j < s->P->size; j++)
        fmpz_clear(s->pi_floor + j);
    deallocate(TAKE(s->pi_floor));
    deallocate(TAKE(s->ladder));
    s->capacity = 0;
}

/* A row shares sum_j min(P^t_ij, pi_j) with pi, and must share 1 - eps. What it shares is at least
 * the sum of pi_j where the lower bound exceeds it and of the lower bound elsewhere, and at most
 * what the row lacks more. */
static emc_status judge_row(mixing_verdict *v, const mixing_search *s, const fmpz *row,
                            emc_context *ctx)
{
    SCALAR(covered);
    INTEGER(rest);
    INTEGER(lack);
    INTEGER(spare);
    fmpz_setbit(lack, s->precision);
    for (long j = 0; j < s->pi->length; j++) {
        if (fmpz_cmp(row + j, s->pi_floor + j) > 0)
            scalar_add(&covered, covered, vector_weight(s->pi, j));
        else
            fmpz_add(rest, rest, row + j);
        fmpz_sub(lack, lack, row + j);
    }
    scalar_sub(&covered, covered, vector_scale(s->pi));
    scalar_addmul(&covered, s->eps, vector_scale(s->pi));
    TRY(scalar_fixed_point(spare, covered, vector_scale(s->pi), s->precision, ctx));
    fmpz_add(spare, spare, rest);
    *v = fmpz_sgn(spare) >= 0 ? MIXED : fmpz_cmpabs(spare, lack) > 0 ? NOT_MIXED : UNDECIDED;
    return EMC_OK;
}

static emc_status judge_exactly(mixing_verdict *v, const mixing_search *s, long t, emc_context *ctx)
{
    SCALAR(distance);
    int order;
    TRY(chain_worst_distance(&distance, s->P, t, ctx));
    TRY(scalar_compare(&order, distance, s->eps, ctx));
    *v = order <= 0 ? MIXED : NOT_MIXED;
    return EMC_OK;
}

static emc_status judge(mixing_verdict *v, const mixing_search *s, const fmpz_mat_t power,
                        const fmpz_t t, emc_context *ctx)
{
    enum { AFFORDABLE = 16 }; /* times the precision */
    *v = MIXED;
    for (long i = 0; *v != NOT_MIXED && i < s->pi->length; i++) {
        mixing_verdict of_row = MIXED;
        TRY(judge_row(&of_row, s, fmpz_mat_entry(power, i, 0), ctx));
        if (of_row != MIXED)
            *v = of_row;
    }
    if (*v == UNDECIDED && fmpz_bits(t) < 60 &&
        fmpz_get_d(t) * s->step_bits <= AFFORDABLE * (double)s->precision)
        return judge_exactly(v, s, fmpz_get_si(t), ctx);
    return EMC_OK;
}

static void multiply_down(fmpz_mat_t product, const fmpz_mat_t X, const fmpz_mat_t Y,
                          long precision)
{
    fmpz_mat_mul(product, X, Y);
    fmpz_mat_scalar_tdiv_q_2exp(product, product, precision);
}

static emc_status climb(mixing_search *s, emc_context *ctx)
{
    const sparse_mat *A = s->A;
    TRY(require_room(ctx, (double)A->rows * A->rows, (s->rungs + 4.0) * s->precision,
                     "the search for the mixing time"));
    s->ladder = reserve(s->ladder, &s->capacity, s->rungs + 1, sizeof *s->ladder);
    fmpz_mat_struct *top = s->ladder + s->rungs++;
    fmpz_mat_init(top, A->rows, A->rows);
    if (s->rungs > 1)
        multiply_down(top, top - 1, top - 1, s->precision);
    for (long i = 0; s->rungs == 1 && i < A->rows; i++)
        for (long k = A->start[i]; k < A->start[i + 1]; k++)
            TRY(scalar_fixed_point(fmpz_mat_entry(top, i, A->column[k]), sparse_weight(A, k),
                                   sparse_total(A, i), s->precision, ctx));
    return EMC_OK;
}

/* The top of the ladder is mixed and the rung below, if any, is not. Sets t to the last time that
 * is not, bit by bit. */
static emc_status bisect(fmpz_t t, mixing_verdict *v, const mixing_search *s, emc_context *ctx)
{
    fmpz_zero(t);
    if (s->rungs == 1)
        return EMC_OK;
    fmpz_mat_struct *trial = s->ladder + s->rungs - 1, *unmixed = trial - 1;
    fmpz_setbit(t, s->rungs - 2);
    for (long k = s->rungs - 3; *v != UNDECIDED && k >= 0; k--) {
        multiply_down(trial, unmixed, s->ladder + k, s->precision);
        fmpz_setbit(t, k);
        TRY(judge(v, s, trial, t, ctx));
        if (*v == NOT_MIXED)
            fmpz_mat_swap(trial, unmixed);
        else
            fmpz_clrbit(t, k);
    }
    return EMC_OK;
}

static emc_status search_at_precision(fmpz_t t, mixing_verdict *v, mixing_search *s,
                                      emc_context *ctx)
{
    clear_fixed_point(s);
    s->pi_floor = allocate(s->P->size, sizeof *s->pi_floor);
    for (long j = 0; j < s->P->size; j++)
        TRY(scalar_fixed_point(s->pi_floor + j, vector_weight(s->pi, j), vector_scale(s->pi),
                               s->precision, ctx));
    for (*v = NOT_MIXED; *v == NOT_MIXED;) {
        fmpz_zero(t);
        fmpz_setbit(t, s->rungs);
        TRY(climb(s, ctx));
        TRY(judge(v, s, s->ladder + s->rungs - 1, t, ctx));
    }
    if (*v == MIXED)
        TRY(bisect(t, v, s, ctx));
    fmpz_add_ui(t, t, 1);
    return EMC_OK;
}

/* For a chain that is not mixed at time 0, and is at some time. The first precision is enough to
 * tell eps from 0 past the errors of a few products, and at least what lets the product of two
 * entries fit in a word. */
static emc_status search(scalar *time, mixing_search *s, emc_context *ctx)
{
    enum { LEAST_FOR_DOUBLES = 16 };
    INTEGER(t);
    double for_eps = scalar_is_zero(s->eps) ? 0 : -scalar_log2(s->eps);
    TRY(require_within(ctx, EMC_MAX_BITS, for_eps, "the search for the mixing time"));
    long in_doubles = -1;
    if (s->P->size >= LEAST_FOR_DOUBLES || ctx->patience == PATIENCE_NONE)
        TRY(find_mixing_time_in_doubles(&in_doubles, s->A, s->pi, s->eps, ctx));
    if (in_doubles >= 0) {
        scalar_set_si(time, in_doubles);
        return EMC_OK;
    }
    s->step_bits = (double)sparse_step_bits(s->A, WORD_MAX);
    s->precision = FLINT_MAX(30, (long)for_eps + (long)FLINT_BIT_COUNT(s->pi->length) + 12);
    for (mixing_verdict v = UNDECIDED; v == UNDECIDED; s->precision *= 2)
        TRY(search_at_precision(t, &v, s, ctx));
    scalar_set(time, scalar_of_integer(t));
    return EMC_OK;
}

/* With period p, the distance falls to 1 - 1/p. For p > 1 it gets there: each row comes to exceed
 * pi throughout some cyclic class, or else tends to pi. For p = 1 it gets to 0 only if P - 1 pi is
 * nilpotent, and then by time n. This also fetches the matrix, if the search will need it. */
static emc_status will_mix(mixing_verdict *v, mixing_search *s, emc_context *ctx)
{
    long n = s->P->size, period = chain_periods(s->P)[s->P->classes->closed[0]];
    int order;
    *v = NOT_MIXED;
    TRY(scalar_compare(&order, s->eps, scalar_ratio(period - 1, period), ctx));
    if (order < 0)
        return EMC_OK;
    TRY(require_room(ctx, (double)n * n, 1, "the search for the mixing time"));
    TRY(chain_matrix(&s->A, s->P, ctx));
    if (scalar_is_zero(s->eps))
        return sparse_may_flatten(s->A) ? judge_exactly(v, s, n, ctx) : EMC_OK;
    *v = MIXED;
    return EMC_OK;
}

emc_status chain_mixing_time(scalar *t, emc_chain *P, scalar eps, emc_context *ctx)
{
    int sign;
    TRY(scalar_sign(&sign, eps, ctx));
    if (sign < 0)
        return fail(ctx, "eps bounds a distance, so it cannot be negative");
    SCOPED(clear_fixed_point) mixing_search s = {.P = P, .eps = eps};
    mixing_verdict at_once, at_last = NOT_MIXED;
    TRY(chain_pi(&s.pi, P, ctx));
    TRY(judge_exactly(&at_once, &s, 0, ctx));
    if (at_once == NOT_MIXED)
        TRY(will_mix(&at_last, &s, ctx));
    if (at_last == MIXED)
        return search(t, &s, ctx);
    scalar_set(t, at_once == MIXED ? SCALAR_ZERO : SCALAR_INFINITY);
    return EMC_OK;
}
