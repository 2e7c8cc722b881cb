/* A distance t from its mean that an estimate exceeds with probability at most alpha. The proofs
 * are in doc/algorithms/diagnostics.md. */
#include "base/memory.h"
#include "diagnostics/diagnostics.h"
#include "diagnostics/tilt.h"
#include "estimate/estimator.h"
#include "gaussian/gibbs.h"
#include "number/real/computation.h"
#include "number/round.h"

#include <math.h>

enum { PRECISION = 128, DIGITS = 3, SEARCH_STEPS = 14 };

/* A decimal of DIGITS digits that is at least the size of every point of the ball. */
static emc_status round_up(scalar *t, const arb_t ball, emc_context *ctx)
{
    DECIMAL(d);
    BALL(top);
    SCALAR(exact);
    arb_get_abs_ubound_arf(arb_midref(top), ball, PRECISION);
    double bits = fabs(fmpz_get_d(ARF_EXPREF(arb_midref(top))));
    TRY(require_within(ctx, EMC_MAX_BITS, bits, "the tolerance"));
    arf_get_fmpq(&exact.fraction, arb_midref(top));
    TRY(scalar_round(&d, exact, DIGITS, ctx));
    scalar_clear(t);
    decimal_get_bounded(&t->fraction, &d);
    fmpz_add_ui(d.significand, d.significand, fmpq_cmp(&t->fraction, &exact.fraction) < 0);
    decimal_get_bounded(&t->fraction, &d);
    return EMC_OK;
}

/* Chernoff's bound for the average of g, whose values are at most 1 in size. */
typedef struct {
    upper_chain *chain;
    long states, N;
    arb_ptr g;
    double *factor;
    arb_t log_odds; /* log(2 / alpha) */
} chernoff;

static void chernoff_clear(chernoff *c)
{
    upper_chain_free(c->chain);
    _arb_vec_clear(c->g, c->states);
    deallocate(c->factor);
    arb_clear(c->log_odds);
}

/* The t at which exp(-N t |theta|) E exp(theta (g_1 + ... + g_N)) is alpha / 2, rounded up. */
static double bound_at(const chernoff *c, double theta)
{
    BALL(tilt);
    BALL(x);
    arb_set_d(tilt, theta);
    for (long i = 0; i < c->states; i++) {
        arb_mul(x, c->g + i, tilt, FLINT_BITS);
        arb_exp(x, x, FLINT_BITS);
        c->factor[i] = upper_double(x);
    }
    upper_chain_product(x, c->chain, c->factor, c->N);
    arb_log(x, x, PRECISION);
    arb_add(x, x, c->log_odds, PRECISION);
    arb_div(x, x, tilt, PRECISION);
    arb_div_si(x, x, c->N, PRECISION);
    return upper_double(x);
}

/* Every tilt gives a valid bound, so this golden-section search in log |theta| only has to be good.
 * The bound falls and then rises, as log E is convex. */
static double least_bound(const chernoff *c, double side)
{
    const double golden = 0.381966011250105, most_tilt = 128;
    double near = -log((double)c->N), far = log(most_tilt), best = near + golden * (far - near);
    double least = bound_at(c, side * exp(best));
    for (int step = 0; step < SEARCH_STEPS; step++) {
        double trial = best + golden * (far - best), bound = bound_at(c, side * exp(trial));
        if (bound < least) {
            near = best;
            best = trial;
            least = bound;
        } else {
            far = near;
            near = trial;
        }
    }
    return least;
}

/* Sets g to (f - mean) / range, where the range is a point that keeps it within 1. */
static emc_status find_deviations(arb_ptr g, arb_t range, emc_estimator *e, emc_context *ctx)
{
    const vector *f = e->f->f;
    long precision = PRECISION + vector_bits(f);
    SCALAR(x);
    BALL(mean);
    BALL(size);
    TRY(estimator_mean(&x, e, ctx));
    TRY(scalar_approximate(mean, x, precision, ctx));
    for (long i = 0; i < f->length; i++) {
        vector_get(&x, f, i);
        TRY(scalar_approximate(g + i, x, precision, ctx));
        arb_sub(g + i, g + i, mean, PRECISION);
        arb_get_abs_ubound_arf(arb_midref(size), g + i, PRECISION);
        arf_max(arb_midref(range), arb_midref(range), arb_midref(size));
    }
    _arb_vec_scalar_div(g, g, f->length, range, PRECISION);
    return EMC_OK;
}

static emc_status by_tilting(arb_t t, emc_estimator *e, scalar alpha, emc_context *ctx)
{
    long n = e->f->f->length;
    VECTOR(first);
    OPERATOR(stride);
    BALL(share);
    SCOPED(chernoff_clear)
    chernoff c = {NULL, n, e->times.N, _arb_vec_init(n), .factor = allocate(n, sizeof(double))};
    TRY(scalar_approximate(c.log_odds, alpha, PRECISION, ctx));
    arb_mul_2exp_si(c.log_odds, c.log_odds, -1);
    arb_log(c.log_odds, c.log_odds, PRECISION);
    arb_neg(c.log_odds, c.log_odds);
    TRY(find_deviations(c.g, t, e, ctx));
    TRY(estimator_first_law(&first, e, ctx));
    TRY(estimator_stride(&stride, e, ctx));
    TRY(upper_chain_new(&c.chain, &stride, &first, ctx));
    arb_set_d(share, fmin(1, fmax(least_bound(&c, 1), least_bound(&c, -1))));
    arb_mul(t, t, share, PRECISION);
    return EMC_OK;
}

static bool is_normal(const emc_estimator *e)
{
    const emc_gaussian *G = e->f->model.type == &gaussian_model ? e->f->model.chain : NULL;
    return G && G->plan.kind == EMC_SCAN_SYSTEMATIC;
}

/* The normal quantile if the estimate is normal, and otherwise Chebyshev's bound. */
static emc_status by_variance(arb_t t, emc_estimator *e, scalar alpha, emc_context *ctx)
{
    SCALAR(square);
    SCALAR(factor);
    TRY(estimator_variance(&square, e, ctx));
    if (is_normal(e)) {
        scalar_div_si(&factor, alpha, 2);
        TRY(scalar_function(&factor, REAL_NORMAL_QUANTILE, factor, ctx));
        scalar_square(&factor, factor);
    } else {
        scalar_div(&factor, SCALAR_ONE, alpha);
    }
    scalar_mul(&square, square, factor);
    TRY(scalar_approximate(t, square, FLINT_BITS, ctx));
    arb_sqrt(t, t, PRECISION);
    return EMC_OK;
}

static bool is_plainly_constant(const vector *f)
{
    for (long i = 1; i < f->length; i++)
        if (!scalar_identical(vector_weight(f, i), vector_weight(f, 0)))
            return false;
    return true;
}

emc_status estimator_tolerance(scalar *tolerance, emc_estimator *e, scalar alpha, emc_context *ctx)
{
    int sign, against_one;
    BALL(t);
    TRY(scalar_sign(&sign, alpha, ctx));
    TRY(scalar_compare(&against_one, alpha, SCALAR_ONE, ctx));
    if (sign <= 0 || against_one >= 0)
        return fail(ctx, "alpha must lie strictly between 0 and 1, not %s",
                    scalar_brief(alpha).text);
    if (e->f->model.type != &finite_model)
        TRY(by_variance(t, e, alpha, ctx));
    else if (!is_plainly_constant(e->f->f))
        TRY(by_tilting(t, e, alpha, ctx));
    return round_up(tolerance, t, ctx);
}
