/* Powers of an operator, applied to a vector. */
#include "linalg/recurrence/power.h"

#include "base/costs.h"
#include "base/random.h"
#include "linalg/recurrence/check.h"
#include "linalg/recurrence/orbit.h"
#include "linalg/recurrence/real_recurrence.h"
#include "linalg/recurrence/walk.h"
#include "linalg/scoped.h"
#include "number/real/deferred.h"

#include <flint/fmpz_vec.h>
#include <math.h>

static void divide_by_power(vector *x, const fmpz_t base, long k)
{
    INTEGER(power);
    fmpz_pow_ui(power, base, k);
    fmpz_mul(x->denominator, x->denominator, power);
}

static double lane_power_cost(walk *W, long k, double bits)
{
    return walk_lane_cost(W, (double)k, bits) +
           (double)W->size * remaindering_cycles(bits + (double)k * W->bits);
}

static double direct_power_cost(walk *W, long k, double bits)
{
    return fmin(walk_cost(W, 0, (double)k, bits), lane_power_cost(W, k, bits));
}

/* Once the relation is known. */
static double relation_power_cost(const walk *W, long k, double bits)
{
    double n = (double)W->size;
    return 2 * walk_cost(W, 0, n, bits) +
           n * n * (1 + n * W->bits / 128) * (CYCLES_OF_A_CALL + (double)k * W->bits / 48);
}

static emc_status power_by_stepping(vector *x, walk *W, long k, emc_context *ctx)
{
    double bits = (double)max_bits(x->numerator, x->length);
    TRY(require_room(ctx, 3.0 * (double)W->size, bits + (double)k * W->bits,
                     "a power of the step"));
    if (lane_power_cost(W, k, bits) < walk_cost(W, 0, (double)k, bits))
        TRY(checked_lanes_power(x->numerator, W, k, ctx));
    else
        for (long step = 0; step < k; step++) {
            walk_step(x, W);
            context_progress(ctx, "steps", step, k);
        }
    divide_by_power(x, W->scale, k);
    return EMC_OK;
}

/* If f(W) x = 0 and f shrinks by g, then (W / g)^k x = r(W / g) x for r = y^k modulo the new f. */
static emc_status power_by_relation(vector *x, fmpz_poly_t f, const walk *W, long k,
                                    emc_context *ctx)
{
    INTEGER(g);
    INTEGER(scale);
    POLYNOMIAL(r);
    relation_shrink(f, g, W->scale);
    fmpz_divexact(scale, W->scale, g);
    double bits = (double)max_bits(x->numerator, x->length) + (double)k * fmpz_dlog(scale) / M_LN2;
    TRY(require_room(ctx, (double)W->size, bits, "a power of the step"));
    TRY(relation_power(r, f, k, ctx));
    divide_by_power(x, scale, k);
    fmpz_one(scale);
    for (long j = r->length - 2; j >= 0; j--) {
        fmpz_mul(scale, scale, g);
        fmpz_mul(r->coeffs + j, r->coeffs + j, scale);
    }
    VECTOR(y);
    walk_polynomial(&y, r, x, W);
    fmpz_mul(y.denominator, y.denominator, scale);
    vector_swap(x, &y);
    return EMC_OK;
}

static bool annihilates(const fmpz_poly_t f, const vector *x, const walk *W)
{
    VECTOR(y);
    walk_polynomial(&y, f, x, W);
    return _fmpz_vec_is_zero(y.numerator, y.length);
}

/* Sets f to the relation of a projection of the W^j x, or to 0 if finding it would not pay. */
static emc_status projected_relation(fmpz_poly_t f, const vector *x, const walk *W,
                                     random_stream *stream, double direct, long k, emc_context *ctx)
{
    VECTOR(probe);
    vector_zeros(&probe, W->size);
    for (long i = 0; i < W->size; i++)
        fmpz_set_si(probe.numerator + i, random_below(stream, 1L << 24));
    OWNED(recurrence_free)
    recurrence *R =
        W->side == WALK_LEFT ? recurrence_new(x, &W->A, &probe) : recurrence_new(&probe, &W->A, x);
    TRY(recurrence_plan(R, direct, k, ctx));
    if (recurrence_relation(R))
        fmpz_poly_set(f, recurrence_relation(R));
    else
        fmpz_poly_zero(f);
    return EMC_OK;
}

/* A projection nearly always has the vector's own relation, but that is checked, not assumed. A
 * result that would not fit in memory is refused, unless a short search shows that it is smaller.
 */
static emc_status power_along(vector *x, walk *W, long k, emc_context *ctx)
{
    double bits = (double)max_bits(x->numerator, x->length), n = (double)W->size;
    double direct = direct_power_cost(W, k, bits), extra = relation_power_cost(W, k, bits);
    if (k <= 8 || direct < LEAST_PLANNED_CYCLES)
        return power_by_stepping(x, W, k, ctx);
    bool fits =
        n * (bits + (double)k * W->bits) / 8 <= (double)emc_context_limit(ctx, EMC_MAX_MEMORY);
    double budget = fits ? fmax(direct - extra, direct / 8) : 2 * LAST_RESORT_CYCLES;
    random_stream stream = {0};
    POLYNOMIAL(f);
    do
        TRY(projected_relation(f, x, W, &stream, budget, fits ? k : 0, ctx));
    while (!fmpz_poly_is_zero(f) && !annihilates(f, x, W));
    return fmpz_poly_is_zero(f) ? power_by_stepping(x, W, k, ctx)
                                : power_by_relation(x, f, W, k, ctx);
}

static double fraction_power_cost(const vector *x, walk *W, long k, const emc_context *ctx)
{
    double n = (double)W->size, first = (double)vector_bits(x), bits = first + (double)k * W->bits;
    if (bits > (double)ctx->limit[EMC_MAX_BITS] ||
        n * bits / 8 > (double)ctx->limit[EMC_MAX_MEMORY])
        return INFINITY;
    double by_relation = relation_power_cost(W, k, first) + walk_cost(W, 0, 2 * n, first);
    return fmin(direct_power_cost(W, k, first), by_relation) + CYCLES_OF_AN_ANSWER_BIT * n * bits;
}

double operator_power_cost(const vector *x, const linear_operator *A, long k,
                           const emc_context *ctx)
{
    if (!vector_is_rational(x) || !operator_is_rational(A))
        return real_power_cost(A, k, ctx);
    SCOPED(walk_clear) walk W;
    walk_init(&W, A, WALK_LEFT);
    return fraction_power_cost(x, &W, k, ctx);
}

static emc_status power_on_side(vector *x, const linear_operator *A, walk_side side, long k,
                                emc_context *ctx)
{
    if (k == 0)
        return EMC_OK;
    if (!vector_is_rational(x) || !operator_is_rational(A)) {
        real_power(x, A, side == WALK_LEFT, k, ctx);
        return EMC_OK;
    }
    SCOPED(walk_clear) walk W;
    walk_init(&W, A, side);
    double exact = isinf(ctx->patience) ? 0 : fraction_power_cost(x, &W, k, ctx);
    if (!should_defer(ctx, exact, orbit_cost(A, k)))
        return suggest_digits(ctx, power_along(x, &W, k, ctx));
    OWNED(orbit_release) orbit *O = orbit_new(x, A, side == WALK_LEFT, NULL, (power_shape){0}, ctx);
    orbit_vector(x, O, k, exact);
    return EMC_OK;
}

emc_status operator_power_left(vector *x, const linear_operator *A, long k, emc_context *ctx)
{
    return power_on_side(x, A, WALK_LEFT, k, ctx);
}

emc_status operator_power_right(vector *x, const linear_operator *A, long k, emc_context *ctx)
{
    return power_on_side(x, A, WALK_RIGHT, k, ctx);
}
