/* Let f have the stationary covariances c_k, and let H have c_(k+1), as when f is a function of one
 * block of a two-block Gibbs sampler and H its mean given the other (Liu, Wong and Kong, 1994).
 * Over N consecutive times, the variance of the sum of f exceeds that of H by
 *
 *     N (c_0 - c_1) + 2 (c_1 - c_2) + 2 (c_1 - c_3) + ... + 2 (c_1 - c_N).
 *
 * No term is negative, since c_1 is the variance of H and bounds its covariances. Thinned times
 * need more: that c_k never rises, so that each covariance of H is at most that of f.
 *
 * Both facts are read off the generating functions. So it does not matter how the chain was made,
 * or whether it is finite. */
#include "estimate/lag_shift.h"

#include "base/status.h"

/* Cycles that a generating function is worth, once the first lag has shown that it is needed. */
static const double series_budget = 2e10;

/* The coefficients of a continued fraction grow with the square of its depth. */
enum { MAX_FRACTION_DEGREE = 32 };

/* The power series p / q, with q(0) = 1. */
typedef struct {
    fmpq_poly_t p, q;
} series;

static series series_zero(void)
{
    series s;
    fmpq_poly_init(s.p);
    fmpq_poly_init(s.q);
    fmpq_poly_one(s.q);
    return s;
}

static void series_clear(series *s)
{
    fmpq_poly_clear(s->p);
    fmpq_poly_clear(s->q);
}

static void set_coefficients(fmpq_poly_t f, const emc_vec *coefficients)
{
    for (long j = coefficients->length - 1; j >= 0; j--)
        fmpq_poly_set_coeff_fmpq(f, j, coefficients->entry + j);
}

/* The generating function of the covariances, unless it is too costly. */
static emc_status find_series(series *s, bool *found, emc_observable *f, emc_context *ctx)
{
    recurrence *R;
    const rational_sequence *sequence;
    TRY(observable_covariances(&R, f, 1, 2, ctx));
    TRY(recurrence_plan(R, series_budget, 0, ctx));
    *found = recurrence_relation(R) != NULL;
    if (*found) {
        TRY(recurrence_sequence(&sequence, R, ctx));
        OWNED(emc_vec_release) emc_vec *numerator = NULL;
        OWNED(emc_vec_release) emc_vec *denominator = NULL;
        sequence_series(&numerator, &denominator, sequence);
        set_coefficients(s->p, numerator);
        set_coefficients(s->q, denominator);
    }
    return EMC_OK;
}

/* Whether s(z) = s(0) + z t(z). */
static bool is_shift(const series *s, const series *t)
{
    SCOPED(series_clear) series sides = series_zero();
    fmpq_poly_set_trunc(sides.p, s->p, 1);
    fmpq_poly_mul(sides.p, sides.p, s->q);
    fmpq_poly_sub(sides.p, s->p, sides.p);
    fmpq_poly_shift_right(sides.p, sides.p, 1);
    fmpq_poly_mul(sides.p, sides.p, t->q);
    fmpq_poly_mul(sides.q, t->p, s->q);
    return fmpq_poly_equal(sides.p, sides.q);
}

/* Whether s = a / (1 - b z / (1 - c z / ...)) with positive a, b, c, ... By Stieltjes's theorem its
 * coefficients are then a positive mixture of powers r^k with r >= 0, and if bounded they never
 * rise. It uses s up. */
static bool has_positive_fraction(series *s)
{
    fmpq_t first;
    fmpq_init(first);
    while (!fmpq_poly_is_zero(s->p) && fmpz_sgn(s->p->coeffs) > 0) {
        fmpq_poly_get_coeff_fmpq(first, s->p, 0);
        fmpq_poly_scalar_div_fmpq(s->p, s->p, first);
        fmpq_poly_sub(s->q, s->p, s->q);
        fmpq_poly_shift_right(s->q, s->q, 1);
        fmpq_poly_swap(s->p, s->q);
    }
    fmpq_clear(first);
    return fmpq_poly_is_zero(s->p);
}

/* The first lag alone rules out most chains, however large. */
static emc_status first_lag_agrees(bool *agrees, emc_observable *f, emc_observable *H,
                                   emc_context *ctx)
{
    OWNED(emc_vec_release) emc_vec *of_f = NULL;
    OWNED(emc_vec_release) emc_vec *of_H = NULL;
    TRY(emc_autocov(&of_f, f, (long[]){1}, 1, ctx));
    TRY(emc_autocov(&of_H, H, (long[]){0}, 1, ctx));
    *agrees = vec_equal(of_f, of_H);
    return EMC_OK;
}

emc_status check_lag_shift(emc_lag_shift *verdict, emc_observable *f, emc_observable *H, long thin,
                           emc_context *ctx)
{
    SCOPED(series_clear) series of_f = series_zero();
    SCOPED(series_clear) series of_H = series_zero();
    bool agrees = false, found = false;
    *verdict = EMC_SHIFT_FAILS;
    TRY(first_lag_agrees(&agrees, f, H, ctx));
    if (!agrees)
        return EMC_OK;
    TRY(find_series(&of_f, &found, f, ctx));
    if (found)
        TRY(find_series(&of_H, &found, H, ctx));
    if (found && !is_shift(&of_f, &of_H))
        return EMC_OK;
    if (!found || (thin > 1 && fmpq_poly_degree(of_f.q) > MAX_FRACTION_DEGREE))
        *verdict = EMC_SHIFT_UNCHECKED;
    else if (thin == 1 || has_positive_fraction(&of_f))
        *verdict = EMC_SHIFT_HOLDS;
    return EMC_OK;
}
