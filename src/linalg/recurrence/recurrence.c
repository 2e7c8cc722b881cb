/* The engine works on the integers T_k = u W^k v, for the numerators of u and v and W = D A, so
 * that t_k = T_k / (common D^k). It has two ways to answer a request: a jump, which keeps nothing,
 * and a list of all the terms so far. It invests in the list, or in a relation, once that costs no
 * more than it has already spent and is about to spend. */
#include "linalg/recurrence/recurrence.h"

#include "base/costs.h"
#include "base/memory.h"
#include "linalg/recurrence/check.h"
#include "linalg/recurrence/orbit.h"
#include "linalg/recurrence/real_recurrence.h"
#include "linalg/recurrence/symbolic.h"
#include "linalg/recurrence/walk.h"
#include "number/real/deferred.h"

#include <flint/fmpz_vec.h>
#include <math.h>

struct recurrence {
    real_recurrence *real; /* if it is not NULL, it does all the work */
    power_shape shape;
    orbit *deferred;  /* NULL until an answer is deferred */
    double delivered; /* the cycles of the exact answers so far, while there was a choice */

    walk W;
    vector u, v;
    fmpz_t common;      /* the denominators of u and v */
    double common_bits; /* in a term before any step */
    double spent;       /* cycles */

    fmpz *term; /* T_0, ..., T_(known-1) */
    long known, capacity;
    vector stepped; /* W^steps v, or of length 0 */
    long steps;
    long summed;  /* how many terms are in the sums */
    fmpz sums[2]; /* the sum and the double sum, on the scale of their last term */

    long searched; /* the terms in which no relation was found */
    bool solved;   /* whether the next two are set */
    fmpz_poly_t relation;
    rational_sequence sequence;
};

recurrence *recurrence_new(const vector *u, const linear_operator *A, const vector *v)
{
    recurrence *R = allocate(1, sizeof *R);
    if (!vector_is_rational(u) || !operator_is_rational(A) || !vector_is_rational(v)) {
        R->real = real_recurrence_new(u, A, v);
        return R;
    }
    walk_init(&R->W, A, WALK_RIGHT);
    vector_set(&R->u, u);
    vector_set(&R->v, v);
    fmpz_mul(R->common, u->denominator, v->denominator);
    R->common_bits =
        (double)(max_bits(u->numerator, u->length) + max_bits(v->numerator, v->length));
    fmpz_poly_init(R->relation);
    return R;
}

void recurrence_set_shape(recurrence *R, power_shape shape)
{
    R->shape = shape;
}

void recurrence_free(recurrence *R)
{
    if (!R)
        return;
    if (R->real)
        real_recurrence_free(R->real);
    orbit_release(R->deferred);
    walk_clear(&R->W);
    vector_clear(&R->u);
    vector_clear(&R->v);
    fmpz_clear(R->common);
    _fmpz_vec_zero(R->term, R->known);
    deallocate(R->term);
    vector_clear(&R->stepped);
    _fmpz_vec_zero(R->sums, 2);
    fmpz_poly_clear(R->relation);
    if (R->solved)
        sequence_clear(&R->sequence);
    deallocate(R);
}

static double term_bits(const recurrence *R, double k)
{
    return R->common_bits + k * R->W.bits;
}

/* The costs of listing `count` terms in each way. */

static double stepping_cost(const recurrence *R, double count)
{
    double dots = (double)R->W.size * (1 + R->common_bits / FLINT_BITS) / (1 + R->W.entries);
    return walk_cost(&R->W, (double)R->steps, count, 8) * (1 + dots / 2);
}

static double lane_cost(recurrence *R, double count)
{
    return walk_lane_cost(&R->W, count, R->common_bits) +
           (count - (double)R->known) * remaindering_cycles(term_bits(R, count)) / 2;
}

static double relation_cost(const recurrence *R, double count)
{
    if (!R->solved)
        return INFINITY;
    double degree = (double)fmpz_poly_degree(R->relation);
    double limbs = term_bits(R, (count + (double)R->known) / 2) / FLINT_BITS;
    double width = 1 + degree * R->W.bits / (2 * FLINT_BITS);
    return (count - (double)R->known) * relation_step_cycles(degree, limbs, width);
}

static double listing_cost(recurrence *R, double count)
{
    if (count <= (double)R->known)
        return 0;
    return fmin(fmin(stepping_cost(R, count), lane_cost(R, count)), relation_cost(R, count));
}

static void list_by_stepping(recurrence *R, long count, emc_context *ctx)
{
    if (!R->stepped.length)
        vector_set(&R->stepped, &R->v);
    for (long k = R->known; k < count; k++) {
        for (; R->steps < k; R->steps++)
            walk_step(&R->stepped, &R->W);
        _fmpz_vec_dot(R->term + k, R->u.numerator, R->stepped.numerator, R->W.size);
        context_progress(ctx, "steps", k, count);
    }
}

static void list_by_relation(recurrence *R, long count)
{
    long degree = fmpz_poly_degree(R->relation);
    for (long k = R->known; k < count; k++) {
        _fmpz_vec_dot(R->term + k, R->relation->coeffs, R->term + k - degree, degree);
        fmpz_neg(R->term + k, R->term + k);
    }
}

static emc_status list_terms(recurrence *R, long count, emc_context *ctx)
{
    if (count <= R->known)
        return EMC_OK;
    double n = (double)count, cost = listing_cost(R, n);
    bool by_relation = R->solved && cost >= relation_cost(R, n);
    bool by_lanes = isfinite(lane_cost(R, n)) && cost >= lane_cost(R, n);
    double numbers = n + (by_relation || by_lanes ? 0 : 3.0 * (double)R->W.size);
    TRY(require_within(ctx, EMC_MAX_BITS, term_bits(R, n), "a power of the step"));
    TRY(require_room(ctx, numbers, term_bits(R, n), "a power of the step"));
    R->term = reserve(R->term, &R->capacity, count, sizeof *R->term);
    for (long k = R->known; k < count; k++)
        fmpz_init(R->term + k);
    emc_status status = EMC_OK;
    if (by_relation)
        list_by_relation(R, count);
    else if (by_lanes)
        status = checked_lanes_terms(R->term + R->known, &R->W, R->u.numerator, R->v.numerator, 0,
                                     R->known, count - 1, ctx);
    else
        list_by_stepping(R, count, ctx);
    for (long k = R->known; status != EMC_OK && k < count; k++)
        fmpz_clear(R->term + k);
    TRY(status);
    R->known = count;
    R->spent += cost;
    return EMC_OK;
}

/* Let f of degree m hold on the first `count` terms, and let r_k = u W^k f(W) v be what it leaves
 * over. The r_k obey the characteristic polynomial of W, so n zeros in a row make all of them 0:
 * count >= n + m is a proof. And if W^2 and D W agree on f(W) v, or on u f(W), then r_(k+1) = D r_k
 * from k = 1 on, so r_0 = r_1 = 0 is one. */
static bool relation_is_proved(const recurrence *R, long count)
{
    if (count >= R->W.size + fmpz_poly_degree(R->relation))
        return true;
    walk backward = R->W;
    backward.side = WALK_LEFT;
    return walk_settles(R->relation, &R->v, &R->W) || walk_settles(R->relation, &R->u, &backward);
}

/* With 2n terms the search cannot fail. With fewer, it asks for four to spare. */
static emc_status search_terms(recurrence *R, long count, emc_context *ctx)
{
    TRY(list_terms(R, count, ctx));
    bool enough = count >= 2 * R->W.size;
    R->searched = count;
    R->solved = relation_find(R->relation, R->term, count, enough ? R->W.size : count / 2 - 2,
                              enough ? INFINITY : R->W.bits + 2, context_threads(ctx)) &&
                relation_is_proved(R, count);
    if (R->solved)
        sequence_init(&R->sequence, R->relation, R->term, R->common, R->W.scale);
    return EMC_OK;
}

static double search_cost(recurrence *R, long count)
{
    double n = (double)count;
    return listing_cost(R, n) + relation_search_cycles(n) +
           (count >= 2 * R->W.size ? powering_cycles(n, term_bits(R, n)) : 0);
}

/* Structured chains often have relations far shorter than their size, so this tries ..., n / 4 and
 * n / 2 terms before all 2n. It spends up to `early` on a try, and up to `full` on the last. */
static emc_status search(recurrence *R, double early, double full, emc_context *ctx)
{
    long all = 2 * R->W.size;
    int shift = 0;
    while (all >> (shift + 1) >= 8)
        shift++;
    for (; shift >= 0 && !R->solved; shift--)
        if (shift != 1 && all >> shift > R->searched &&
            search_cost(R, all >> shift) <= (shift ? early : full))
            TRY(search_terms(R, all >> shift, ctx));
    return EMC_OK;
}

static double lane_jump_cost(recurrence *R, double k)
{
    return walk_lane_cost(&R->W, k, R->common_bits) + remaindering_cycles(term_bits(R, k));
}

/* What a step adds to an answer, which a relation may show to be less than it adds to a term. */
static double step_bits(const recurrence *R)
{
    return R->solved ? fmpz_dlog(R->sequence.scale) / M_LN2 : R->W.bits;
}

static double power_jump_cost(const recurrence *R, double k)
{
    double degree = (double)(R->solved ? fmpz_poly_degree(R->relation) : R->W.size);
    return powering_cycles(degree, term_bits(R, 6 * degree) + k * step_bits(R));
}

/* A result past the limit on bits is refused, unless a short search shows that it is smaller. */
emc_status recurrence_plan(recurrence *R, double direct, long k, emc_context *ctx)
{
    if (R->real || R->solved || direct + R->spent < LEAST_PLANNED_CYCLES / 2.0)
        return EMC_OK;
    if (term_bits(R, (double)k) > (double)emc_context_limit(ctx, EMC_MAX_BITS))
        return search(R, LAST_RESORT_CYCLES / 2, LAST_RESORT_CYCLES / 2, ctx);
    double budget = direct + R->spent;
    return search(R, budget / SHORT_SEARCH_SHARE, budget - power_jump_cost(R, (double)k), ctx);
}

const fmpz_poly_struct *recurrence_relation(const recurrence *R)
{
    return R->solved ? R->relation : NULL;
}

static void unscale(fmpq_t x, const recurrence *R, const fmpz_t T, long k)
{
    INTEGER(base);
    fmpz_mul(base, R->common, R->W.scale);
    fmpz_set(fmpq_numref(x), T);
    fmpz_pow_ui(fmpq_denref(x), R->W.scale, k);
    fmpz_mul(fmpq_denref(x), fmpq_denref(x), R->common);
    fraction_reduce(x, base);
}

static const fmpz *listed(recurrence *R, recurrence_order order, long k)
{
    if (order == RECURRENCE_TERM)
        return R->term + k;
    if (R->summed > k + 1) {
        R->summed = 0;
        _fmpz_vec_zero(R->sums, 2);
    }
    for (; R->summed <= k; R->summed++) {
        _fmpz_vec_scalar_mul_fmpz(R->sums, R->sums, 2, R->W.scale);
        fmpz_add(R->sums, R->sums, R->term + R->summed);
        fmpz_add(R->sums + 1, R->sums + 1, R->sums);
    }
    return R->sums + order - 1;
}

static emc_status jump_by_powering(fmpq_t x, recurrence *R, recurrence_order order, long k,
                                   emc_context *ctx)
{
    SCOPED(sequence_clear) rational_sequence sums;
    sequence_init_set(&sums, &R->sequence);
    for (int i = 0; i < (int)order; i++)
        sequence_accumulate(&sums);
    return sequence_term(x, &sums, k, ctx);
}

static emc_status jump_in_lanes(fmpq_t x, recurrence *R, recurrence_order order, long k,
                                emc_context *ctx)
{
    TRY(require_room(ctx, 16, term_bits(R, (double)k), "a power of the step"));
    INTEGER(T);
    TRY(checked_lanes_terms(T, &R->W, R->u.numerator, R->v.numerator, (int)order, k, k, ctx));
    unscale(x, R, T, k);
    return EMC_OK;
}

/* How many terms to list in order to have term k, or 0 to jump. Lanes start again from the first
 * step, so their list grows by half at a time. A list that a jump could replace may take an eighth
 * of the memory. */
static long terms_to_list(recurrence *R, long k, double jump, const emc_context *ctx)
{
    double count = (double)k + 1;
    if (!R->solved && lane_cost(R, count) < stepping_cost(R, count))
        count = fmax(count, 1.5 * (double)R->known);
    bool fits = count * (64 + term_bits(R, count)) < (double)emc_context_limit(ctx, EMC_MAX_MEMORY);
    if (isinf(jump) || (fits && listing_cost(R, count) <= jump + R->spent))
        return count < 0x1p62 ? (long)count : WORD_MAX;
    return 0;
}

static emc_status get_fraction(fmpq_t x, recurrence *R, recurrence_order order, long k,
                               emc_context *ctx)
{
    if (k >= R->known) {
        double in_lanes = lane_jump_cost(R, (double)k);
        TRY(recurrence_plan(R, fmin(in_lanes, stepping_cost(R, (double)k)), k, ctx));
        double by_powering = R->solved ? power_jump_cost(R, (double)k) : INFINITY;
        double jump = fmin(in_lanes, by_powering);
        long count = terms_to_list(R, k, jump, ctx);
        if (count == 0) {
            TRY((by_powering <= in_lanes ? jump_by_powering : jump_in_lanes)(x, R, order, k, ctx));
            R->spent += jump;
            return EMC_OK;
        }
        TRY(list_terms(R, count, ctx));
    }
    unscale(x, R, listed(R, order, k), k);
    return EMC_OK;
}

/* The cycles of get_fraction, or INFINITY past the limit on bits. */
static double fraction_cost(recurrence *R, long k, const emc_context *ctx)
{
    double time = (double)k, bits = R->common_bits + time * step_bits(R);
    if (bits > (double)emc_context_limit(ctx, EMC_MAX_BITS))
        return INFINITY;
    double by_powering = power_jump_cost(R, time) + (R->solved ? 0 : search_cost(R, 2 * R->W.size));
    double jump = fmin(by_powering, lane_jump_cost(R, time));
    return fmin(jump, listing_cost(R, time + 1)) + CYCLES_OF_AN_ANSWER_BIT * bits;
}

/* A short search comes first, as a short relation can make any time cheap. Many cheap answers, as
 * in a table, count as one dear one. */
static emc_status try_deferring(bool *is_deferred, scalar *x, recurrence *R, recurrence_order order,
                                long k, emc_context *ctx)
{
    const double short_search = 1e6;
    double balls = R->deferred ? 0 : orbit_cost(&R->W.A, k);
    if (!R->deferred && should_defer(ctx, fraction_cost(R, k, ctx), balls))
        TRY(search(R, fmax(short_search, balls) / 4, fmax(short_search, balls / 4), ctx));
    double exact = fraction_cost(R, k, ctx);
    *is_deferred = should_defer(ctx, exact + R->delivered, balls);
    if (!*is_deferred) {
        R->delivered += exact;
        return EMC_OK;
    }
    if (!R->deferred)
        R->deferred = orbit_new(&R->v, &R->W.A, false, &R->u, R->shape, ctx);
    orbit_term(x, R->deferred, order, k, exact);
    return EMC_OK;
}

emc_status recurrence_get(scalar *x, recurrence *R, recurrence_order order, long k,
                          emc_context *ctx)
{
    if (R->real)
        return real_recurrence_get(x, R->real, R->shape, order, k, ctx);
    bool is_deferred = false;
    if (isfinite(ctx->patience))
        TRY(try_deferring(&is_deferred, x, R, order, k, ctx));
    if (is_deferred)
        return EMC_OK;
    SCALAR(fraction);
    TRY(suggest_digits(ctx, get_fraction(&fraction.fraction, R, order, k, ctx)));
    scalar_swap(x, &fraction);
    return EMC_OK;
}

emc_status recurrence_at(scalar *x, recurrence *R, recurrence_order order, scalar k,
                         emc_context *ctx)
{
    if (!scalar_is_formula(k))
        return recurrence_get(x, R, order, k.fraction.num, ctx);
    return R->real ? real_recurrence_at(x, R->real, order, k, ctx)
                   : symbolic_term(x, &R->u, &R->W.A, &R->v, order, k, ctx);
}

emc_status recurrence_expect(recurrence *R, long count, long last, double total, emc_context *ctx)
{
    if (R->real || count <= 1 || last < R->known)
        return EMC_OK;
    enum { ATTEMPTS = 4 }; /* at rising precision, as late terms are small */
    if (isfinite(ctx->patience) &&
        should_defer(ctx, listing_cost(R, (double)last), ATTEMPTS * orbit_cost(&R->W.A, last)))
        return EMC_OK;
    TRY(recurrence_plan(R, listing_cost(R, (double)last), last, ctx));
    TRY(suggest_digits(
        ctx, require_within(ctx, EMC_MAX_MEMORY, total * step_bits(R) / 4, "the list of lags")));
    double jump = R->solved ? power_jump_cost(R, (double)last) : lane_jump_cost(R, (double)last);
    return list_terms(R, terms_to_list(R, last, (double)count * jump / 2, ctx), ctx);
}

emc_status recurrence_sequence(const rational_sequence **sequence, recurrence *R, emc_context *ctx)
{
    TRY(search(R, INFINITY, INFINITY, ctx));
    *sequence = &R->sequence;
    return EMC_OK;
}

emc_status recurrence_series(emc_vec **numerator, emc_vec **denominator, recurrence *R,
                             emc_context *ctx)
{
    if (R->real)
        return real_recurrence_series(numerator, denominator, R->real, ctx);
    TRY(search(R, INFINITY, INFINITY, ctx));
    sequence_series(numerator, denominator, &R->sequence);
    return EMC_OK;
}

emc_status recurrence_try_series(emc_vec **numerator, emc_vec **denominator, recurrence *R,
                                 double budget, emc_context *ctx)
{
    TRY(recurrence_plan(R, budget, 0, ctx));
    if (R->real ? real_recurrence_series_cost(R->real) > budget : !R->solved)
        return EMC_OK;
    emc_status status = recurrence_series(numerator, denominator, R, ctx);
    return is_undecided(ctx, status) ? EMC_OK : status;
}
