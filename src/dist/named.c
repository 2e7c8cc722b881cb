/* The Bernoulli, binomial and beta-binomial laws, all as draws from an urn. */
#include "dist/dist.h"

#include "number/real/bulk.h"
#include "number/real/deferred.h"

#include <math.h>

/* Each ball drawn goes back with `added` more of its colour. These are views. */
typedef struct {
    scalar successes, failures, added;
} urn;

/* The balls of a colour after k of them have been drawn. */
static void balls_after(scalar *balls, scalar at_first, const urn *u, long k)
{
    scalar_set(balls, at_first);
    scalar_addmul(balls, u->added, scalar_small(k));
}

/* From the chance of k successes in n to that of k + 1. */
static void next_ratio(scalar *rise, scalar *fall, long n, const urn *u, long k)
{
    balls_after(rise, u->successes, u, k);
    scalar_mul_si(rise, *rise, n - k);
    balls_after(fall, u->failures, u, n - k - 1);
    scalar_mul_si(fall, *fall, k + 1);
}

/* weight[k] counts the ways to draw k successes in n: choose(n, k) s_0 ... s_(k-1) f_0 ...
 * f_(n-k-1). Each follows from the last by a ratio of small numbers. The f_j are positive.
 *
 * With q balls added, all are scaled by q^n / n!, which keeps them short. Whole ones stay whole, as
 * a product of k terms that rise by q is divisible by k! but for the primes of q. */
static void count_draws(scalar *weight, long n, const urn *u, bool are_whole)
{
    void (*divide)(scalar *, scalar, scalar) = are_whole ? scalar_divexact : scalar_div;
    SCALAR(balls);
    weight[0] = SCALAR_ONE;
    for (long k = 0; k < n; k++) {
        balls_after(&balls, u->failures, u, k);
        scalar_mul(weight, *weight, balls);
        if (!scalar_is_zero(u->added)) {
            scalar_mul(weight, *weight, u->added);
            divide(weight, *weight, scalar_small(k + 1));
        }
    }
    SCALAR(fall);
    for (long k = 0; k < n; k++) {
        next_ratio(&balls, &fall, n, u, k);
        scalar_mul(weight + k + 1, weight[k], balls);
        divide(weight + k + 1, weight[k + 1], fall);
    }
}

static bool defer_draws(vector *weights, long n, const urn *u, const emc_context *ctx)
{
    OWNED(emc_vec_release) emc_vec *ratio = emc_vec_new(n + 1);
    SCALAR(fall);
    for (long k = 0; k < n; k++) {
        next_ratio(ratio->at + k + 1, &fall, n, u, k);
        scalar_div(ratio->at + k + 1, ratio->at[k + 1], fall);
    }
    return defer_products(weights, NULL, ratio->at, n + 1, "the distribution", ctx);
}

/* The weights sum to b^n for b balls or, with q added, to q^2n choose(b / q + n - 1, n). */
static double total_bits(long n, const urn *u)
{
    SCALAR(balls);
    scalar_add(&balls, u->successes, u->failures);
    if (scalar_is_zero(u->added))
        return (double)n * scalar_log2(balls);
    scalar_div(&balls, balls, u->added);
    double factors = fmin(ceil(exp2(scalar_log2(balls))), (double)n);
    scalar_add(&balls, balls, scalar_small(n + 1));
    return 2 * (double)n * scalar_log2(u->added) + factors * scalar_log2(balls);
}

/* The signs of a and b have been tested. */
static emc_status urn_law(emc_dist **d, long n, scalar a, scalar b, bool reinforced,
                          emc_context *ctx)
{
    if (n < 0)
        return fail(ctx, "the number of trials must not be negative, and is %ld", n);
    if (scalar_is_zero(a) || scalar_is_zero(b)) {
        OWNED(emc_label_release) emc_label *certain = emc_label_integer(scalar_is_zero(b) ? n : 0);
        *d = emc_dist_point(certain);
        return EMC_OK;
    }
    VECTOR(weights);
    vector_from_weights(&weights, (scalar[]){a, b}, 2, SCALAR_ONE);
    const urn u = {vector_weight(&weights, 0), vector_weight(&weights, 1),
                   reinforced ? vector_scale(&weights) : SCALAR_ZERO};
    TRY(require_room(ctx, (double)n + 1, 0, "the distribution"));
    TRY(require_balls(ctx, (double)n + 1, "the distribution"));
    if (scalar_is_formula(a) || scalar_is_formula(b)) /* each is a polynomial of degree n */
        TRY(require_room(ctx, (double)n * (double)n, (double)n, "the distribution"));
    bool is_rational = vector_is_rational(&weights);
    if (!is_rational || isinf(ctx->patience) || !defer_draws(&weights, n, &u, ctx)) {
        double bits = is_rational ? total_bits(n, &u) : 0;
        TRY(suggest_digits(ctx, require_room(ctx, (double)n + 1, bits, "the distribution")));
        OWNED(emc_vec_release) emc_vec *counts = emc_vec_new(n + 1);
        count_draws(counts->at, n, &u, is_rational);
        vector_from_vec(&weights, counts);
    }
    OWNED(emc_space_release) emc_space *values = emc_space_range(n + 1);
    *d = dist_from_weights(values, &weights);
    return EMC_OK;
}

static emc_status least_sign(int *sign, scalar a, scalar b, emc_context *ctx)
{
    int of_a, of_b;
    TRY(scalar_sign(&of_a, a, ctx));
    TRY(scalar_sign(&of_b, b, ctx));
    *sign = FLINT_MIN(of_a, of_b);
    return EMC_OK;
}

emc_status dist_binomial(emc_dist **d, long n, scalar p, emc_context *ctx)
{
    SCALAR(q);
    int sign;
    scalar_sub(&q, SCALAR_ONE, p);
    TRY(least_sign(&sign, p, q, ctx));
    if (sign < 0)
        return fail(ctx, "a probability lies between 0 and 1, and %s does not",
                    scalar_brief(p).text);
    return urn_law(d, n, p, q, false, ctx);
}

emc_status dist_beta_binomial(emc_dist **d, long n, scalar a, scalar b, emc_context *ctx)
{
    int sign;
    TRY(least_sign(&sign, a, b, ctx));
    if (sign <= 0)
        return fail(ctx, "both shape parameters of a beta-binomial law must be positive");
    return urn_law(d, n, a, b, true, ctx);
}
