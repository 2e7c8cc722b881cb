#include "linalg/solve/dixon.h"

#include "base/costs.h"
#include "base/parallel.h"
#include "base/random.h"
#include "linalg/scoped.h"
#include "linalg/solve/numerators.h"
#include "linalg/solve/radix.h"

#include <flint/fmpz_vec.h>
#include <stdlib.h>

/* Spare precision makes a wrong guess unlikely, and leaves room for a factor that one missed. */
enum { SPARE_BITS = 64, PROJECTION_BITS = 16 };

static long longest_numerator(const vector *x)
{
    return max_bits(x->numerator, x->length);
}

/* Enough places to prove a solution whose numerators, and d b, have this many bits. */
static long places_for(const lifting *lift, long bits)
{
    return radix_digits_for(bits + lift->system->norm_bits + SPARE_BITS, lift->system->field.p);
}

/* The fraction that is congruent to the residue and within these many bits, if there is one. It is
 * unique, as the two counts add to at most the bits of the power less 2. */
static bool reconstruct(fmpq_t fraction, const fmpz_t residue, const fmpz_t power,
                        long numerator_bits, long denominator_bits)
{
    INTEGER(reduced);
    INTEGER(numerator_bound);
    INTEGER(denominator_bound);
    fmpz_mod(reduced, residue, power);
    fmpz_setbit(numerator_bound, numerator_bits);
    fmpz_setbit(denominator_bound, denominator_bits);
    bool found =
        fmpq_reconstruct_fmpz_2(fraction, reduced, power, numerator_bound, denominator_bound);
    return found;
}

/* A guessed denominator often lacks a small factor, which shows as numerators longer than `room`.
 * Looks for a factor of up to `factor_bits` bits that shortens them all, and multiplies it in. */
static void complete_denominator(vector *x, const fmpz_t power, long room, long factor_bits)
{
    INTEGER(factor);
    INTEGER(residue);
    FRACTION(fraction);
    fmpz_one(factor);
    bool found = true;
    for (long i = 0; i < x->length && found; i++) {
        if ((long)fmpz_bits(x->numerator + i) <= room)
            continue;
        fmpz_mul(residue, x->numerator + i, factor);
        fmpz_smod(residue, residue, power);
        if ((long)fmpz_bits(residue) <= room)
            continue;
        found = reconstruct(fraction, residue, power, room - factor_bits, factor_bits);
        if (found)
            fmpz_mul(factor, factor, fmpq_denref(fraction));
        found = found && (long)fmpz_bits(factor) <= factor_bits;
    }
    if (found && !fmpz_is_one(factor)) {
        fmpz_mul(x->denominator, x->denominator, factor);
        _fmpz_vec_scalar_mul_fmpz(x->numerator, x->numerator, x->length, factor);
        _fmpz_vec_scalar_smod_fmpz(x->numerator, x->numerator, x->length, power);
    }
}

/* Completes x from a guess at its denominator d, and at the bits of its numerators z, using the
 * first `places` places of the lifting; true if the result is proved.
 *
 * The proof: by construction z = d x modulo M = p^places, so M divides each entry of A z - d b.
 * If A z and d b are both under M / 2 in size, those entries are 0. A is invertible because it is
 * so modulo p, and d is positive, so z / d is the one solution. */
static bool recover(vector *x, const lifting *lift, long places, long expected_bits, int threads)
{
    const modular_system *system = lift->system;
    INTEGER(power);
    radix_power(power, places, system->field.p);
    long half_bits = (long)fmpz_bits(power) - 2, room = half_bits - system->norm_bits;
    numerators_from_digits(x, &lift->x, places, power, &system->field, threads);
    if (room > expected_bits)
        complete_denominator(x, power, room, (room - expected_bits) / 2);
    return longest_numerator(x) <= room &&
           (long)fmpz_bits(x->denominator) + lift->b_bits <= half_bits;
}

typedef struct {
    lifting *lifts;
    long places;
} extension;

static void extend_one(void *data, long k)
{
    const extension *job = data;
    lifting_extend(job->lifts + k, job->places);
}

/* Lifts one or two systems to this many places, side by side. */
static emc_status extend(lifting *lifts, int count, long places, emc_context *ctx)
{
    const modular_system *system = lifts->system;
    TRY(require_room(ctx, (double)system->size * (count + 1), (double)places * DIGIT_BITS,
                     "the solution of the linear system"));
    double work = system->step_work * (double)(places - lifts->x.places);
    int threads = work < PARALLEL_LIFTING_TERMS ? 1 : FLINT_MIN(count, context_threads(ctx));
    parallel_for(count, threads, extend_one, &(extension){lifts, places});
    return EMC_OK;
}

/* Starts the system on the other side, with a fixed pseudorandom right-hand side c. */
static void dual_init(lifting *dual, const lifting *lift)
{
    long size = lift->system->size;
    random_stream stream = {0};
    fmpz *c = _fmpz_vec_init(size);
    for (long i = 0; i < size; i++)
        fmpz_set_ui(c + i, 1 + (random_word(&stream) >> (64 - PROJECTION_BITS)));
    lifting_init(dual, lift->system, lift->side == SOLVE_LEFT ? SOLVE_RIGHT : SOLVE_LEFT, c);
    _fmpz_vec_clear(c, size);
}

/* The denominator of c x is that of x, but for a small factor. The two liftings give c x to twice
 * their precision, which is what reconstructing a fraction needs. */
static bool guess_projection(fmpq_t projection, const lifting *lifts)
{
    INTEGER(residue);
    INTEGER(power);
    lifting_project(residue, lifts, lifts + 1);
    radix_power(power, 2 * lifts->x.places, lifts->system->field.p);
    long half_bits = (long)fmpz_bits(power) / 2 - 1;
    long margin = lifts->system->norm_bits + SPARE_BITS / 2;
    bool found = reconstruct(projection, residue, power, half_bits - margin, half_bits - margin);
    return found;
}

static long forecast_places(const lifting *lift)
{
    return places_for(lift, lift->b_bits + PROJECTION_BITS + lift->system->determinant_bits);
}

/* The places grow by half, so that a short solution comes early. They stop at the forecast, and go
 * past it by small steps at first. */
static long next_places(const lifting *lift)
{
    long places = lift->x.places, forecast = forecast_places(lift);
    if (places >= forecast)
        return places + (places - forecast) / 2 + places / 8 + 1;
    long next =
        FLINT_MAX(places_for(lift, lift->b_bits + PROJECTION_BITS), places + places / 2 + 4);
    return next > forecast - forecast / 4 ? forecast : next;
}

/* If the forecast is past a limit, only a short solution can be had. The search for one ends once
 * it has taken a small part of the room, and not when that is full. */
static emc_status require_prospect(emc_context *ctx, const lifting *lift, long places)
{
    enum { FREE_PLACES = 32, PARTS = 64 };
    long foreseen = FLINT_MIN(forecast_places(lift), PARTS * (places - FREE_PLACES));
    return require_within(ctx, EMC_MAX_MEMORY,
                          3.0 * (double)lift->system->size * (double)foreseen * DIGIT_BITS / 8,
                          "the solution of the linear system");
}

/* The loop ends: with enough places the projection is reconstructed rightly, and then so is
 * whatever factor its denominator lacks. */
static emc_status search(vector *x, lifting *lifts, emc_context *ctx)
{
    dual_init(lifts + 1, lifts);
    FRACTION(projection);
    for (bool proved = false, first_guess = true; !proved;) {
        long places = next_places(lifts);
        context_progress(ctx, "solving a linear system", lifts->x.places,
                         FLINT_MAX(places, forecast_places(lifts)));
        TRY(require_prospect(ctx, lifts, places));
        TRY(extend(lifts, 2, places, ctx));
        if (!guess_projection(projection, lifts))
            continue;
        fmpz_set(x->denominator, fmpq_denref(projection));
        long bits = FLINT_MAX((long)fmpz_bits(fmpq_numref(projection)),
                              (long)fmpz_bits(x->denominator) + lifts->b_bits);
        if (first_guess)
            places = FLINT_MIN(places, places_for(lifts, bits));
        first_guess = false;
        proved = recover(x, lifts, places, bits, context_threads(ctx));
    }
    return EMC_OK;
}

static emc_status try_hint(bool *proved, vector *x, lifting *lift, const solution_hint *hint,
                           emc_context *ctx)
{
    long bits = hint->gain_bits + lift->b_bits, places = places_for(lift, bits);
    TRY(extend(lift, 1, places, ctx));
    fmpz_set(x->denominator, hint->denominator);
    *proved = recover(x, lift, places, bits, context_threads(ctx));
    return EMC_OK;
}

static void pair_clear(lifting (*lifts)[2])
{
    lifting_clear(*lifts);
    lifting_clear(*lifts + 1);
}

emc_status dixon_solve(vector *x, solution_hint *hint, const modular_system *system,
                       solve_side side, const fmpz *b, emc_context *ctx)
{
    SCOPED(pair_clear) lifting lifts[2] = {0};
    lifting_init(lifts, system, side, b);
    bool proved = lifts->b_bits == 0;
    if (!proved && !fmpz_is_zero(hint->denominator))
        TRY(try_hint(&proved, x, lifts, hint, ctx));
    if (proved)
        return EMC_OK;
    TRY(search(x, lifts, ctx));
    fmpz_set(hint->denominator, x->denominator);
    hint->gain_bits =
        FLINT_MAX(longest_numerator(x) - lifts->b_bits, (long)fmpz_bits(x->denominator));
    return EMC_OK;
}
