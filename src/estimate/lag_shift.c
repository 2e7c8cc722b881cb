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

/* Cycles that a generating function is worth, once the first lag has shown that it is needed. */
static const double series_budget = 2e10;

/* The coefficients of a continued fraction grow with the square of its depth. */
enum { MAX_FRACTION_DEGREE = 32 };

/* The power series p / q in lowest terms, with q(0) = 1. Constant terms come first, and zeros fill
 * both vectors to one length. */
typedef struct {
    vector p, q;
    long degree; /* of q */
} series;

static void series_clear(series *s)
{
    vector_clear(&s->p);
    vector_clear(&s->q);
}

static void pad(vector *v, const emc_vec *coefficients, long length)
{
    VECTOR(zeros);
    vector_zeros(&zeros, length - coefficients->length);
    vector_from_vec(v, coefficients);
    vector_join(v, v, &zeros);
}

/* The generating function of the covariances, unless it is too costly: then s stays empty. */
static emc_status find_series(series *s, emc_observable *f, emc_context *ctx)
{
    recurrence *R;
    OWNED(emc_vec_release) emc_vec *p = NULL;
    OWNED(emc_vec_release) emc_vec *q = NULL;
    TRY(observable_covariances(&R, f, 1, 2, ctx));
    TRY(recurrence_try_series(&p, &q, R, series_budget, ctx));
    if (q) {
        pad(&s->p, p, f->f->length + 1);
        pad(&s->q, q, f->f->length + 1);
        s->degree = q->length - 1;
    }
    return EMC_OK;
}

/* Replaces s by (s - s(0)) / z, which is in lowest terms too. */
static void drop_first_term(series *s)
{
    SCALAR(first);
    VECTOR(zero);
    vector_get(&first, &s->p, 0);
    scalar_neg(&first, first);
    vector_addmul(&s->p, &s->q, first);
    vector_slice(&s->p, &s->p, 1, s->p.length - 1);
    vector_zeros(&zero, 1);
    vector_join(&s->p, &s->p, &zero);
    vector_reduce(&s->p);
}

/* Whether s(z) = s(0) + z t(z). */
static emc_status is_shift(bool *holds, const series *s, const series *t, emc_context *ctx)
{
    SCOPED(series_clear) series rest = {0};
    vector_set(&rest.p, &s->p);
    vector_set(&rest.q, &s->q);
    drop_first_term(&rest);
    TRY(vector_equal(holds, &rest.q, &t->q, ctx));
    return *holds ? vector_equal(holds, &rest.p, &t->p, ctx) : EMC_OK;
}

/* Whether s = a / (1 - b z / (1 - c z / ...)) with positive a, b, c, ... By Stieltjes's theorem its
 * coefficients are then a positive mixture of powers r^k with r >= 0, and if bounded they never
 * rise. Each round replaces s by (1 - s(0) / s) / z, and so uses it up. */
static emc_status has_positive_fraction(bool *holds, series *s, emc_context *ctx)
{
    SCALAR(inverse);
    for (;;) {
        int sign;
        TRY(scalar_sign(&sign, vector_weight(&s->p, 0), ctx));
        if (sign <= 0)
            return vector_find_zeros(holds, &s->p, ctx);
        scalar_div(&inverse, vector_scale(&s->p), vector_weight(&s->p, 0));
        vector_times(&s->p, inverse);
        vector_reduce(&s->p);
        vector_swap(&s->p, &s->q);
        vector_times(&s->p, scalar_small(-1));
        drop_first_term(s);
    }
}

/* The first lag alone rules out most chains, however large. */
static emc_status first_lag_agrees(bool *agrees, emc_observable *f, emc_observable *H,
                                   emc_context *ctx)
{
    OWNED(emc_vec_release) emc_vec *of_f = NULL;
    SCALAR(of_H);
    TRY(emc_autocov(&of_f, f, (long[]){1}, 1, ctx));
    TRY(observable_variance(&of_H, H, ctx));
    if (scalar_is_formula(of_H)) { /* and no case is made for the values at which they meet */
        *agrees = scalar_plainly_equal(of_f->at[0], of_H, ctx);
        return EMC_OK;
    }
    return scalar_equal(agrees, of_f->at[0], of_H, ctx);
}

/* Leaves the verdict alone if that is too costly. */
static emc_status judge(emc_lag_shift *verdict, emc_observable *f, emc_observable *H, long thin,
                        emc_context *ctx)
{
    SCOPED(series_clear) series of_f = {0};
    SCOPED(series_clear) series of_H = {0};
    bool holds;
    TRY(first_lag_agrees(&holds, f, H, ctx));
    if (holds) {
        TRY(find_series(&of_f, f, ctx));
        if (of_f.q.length > 0)
            TRY(find_series(&of_H, H, ctx));
        if (of_H.q.length == 0)
            return EMC_OK;
        TRY(is_shift(&holds, &of_f, &of_H, ctx));
    }
    if (holds && thin > 1) {
        if (of_f.degree > MAX_FRACTION_DEGREE)
            return EMC_OK;
        TRY(has_positive_fraction(&holds, &of_f, ctx));
    }
    *verdict = holds ? EMC_SHIFT_HOLDS : EMC_SHIFT_FAILS;
    return EMC_OK;
}

emc_status check_lag_shift(emc_lag_shift *verdict, emc_observable *f, emc_observable *H, long thin,
                           emc_context *ctx)
{
    *verdict = EMC_SHIFT_UNCHECKED;
    emc_status status = judge(verdict, f, H, thin, ctx);
    return is_undecided(ctx, status) ? EMC_OK : status;
}
