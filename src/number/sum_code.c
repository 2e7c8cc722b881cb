#include "number/sum_code.h"

#include "base/memory.h"
#include "number/real/calcium.h"
#include "number/real/computation.h"

#include <flint/fmpz_vec.h>

/* Relations are sought among this many generators at most, from balls of that many bits each. */
enum { MOST_RELATED = 8, RELATION_BITS = 48 };

/* Weight i is the sum of generator[r] times entry i of coordinates[r]. */
typedef struct {
    long rank, length;
    scalar *generator; /* views */
    emc_vec **coordinates;
} spanning_set;

static void spanning_set_clear(spanning_set *span)
{
    for (long r = 0; r < span->rank; r++)
        emc_vec_release(span->coordinates[r]);
    deallocate(span->generator);
    deallocate(span->coordinates);
}

static void add_generator(spanning_set *span, scalar x)
{
    span->generator[span->rank] = x;
    span->coordinates[span->rank++] = emc_vec_new(span->length);
}

/* Guesses, by lattice reduction, the coefficients that make x of the first generators. */
static bool guess_combination(emc_vec *coefficients, const scalar *generator, scalar x)
{
    long count = coefficients->length, precision = RELATION_BITS * (count + 2);
    acb_ptr balls = _acb_vec_init(count + 1);
    fmpz *relation = _fmpz_vec_init(count + 1);
    for (long r = 0; r <= count; r++)
        scalar_enclose(acb_realref(balls + r), r < count ? generator[r] : x, 2 * precision);
    bool found = _qqbar_acb_lindep(relation, balls, count + 1, true, precision) &&
                 !fmpz_is_zero(relation + count) && max_bits(relation, count + 1) < RELATION_BITS;
    fmpz_neg(relation + count, relation + count);
    for (long r = 0; found && r < count; r++)
        fmpq_set_fmpz_frac(&coefficients->at[r].fraction, relation + r, relation + count);
    _fmpz_vec_clear(relation, count + 1);
    _acb_vec_clear(balls, count + 1);
    return found;
}

/* A guess counts only once it is proved. */
static bool place_by_relation(spanning_set *span, long i, scalar x, emc_context *ctx)
{
    OWNED(emc_vec_release) emc_vec *guess = emc_vec_new(FLINT_MIN(span->rank, MOST_RELATED));
    if (!guess_combination(guess, span->generator, x))
        return false;
    SCALAR(combination);
    for (long r = 0; r < guess->length; r++)
        scalar_addmul(&combination, guess->at[r], span->generator[r]);
    if (!scalar_plainly_equal(x, combination, ctx))
        return false;
    for (long r = 0; r < guess->length; r++)
        scalar_set(span->coordinates[r]->at + i, guess->at[r]);
    return true;
}

static void place_weight(spanning_set *span, long i, scalar x, emc_context *ctx)
{
    if (scalar_is_rational(x)) {
        scalar_set(span->coordinates[0]->at + i, x);
        return;
    }
    long r = 1;
    while (r < span->rank && (scalar_plainly_unequal(x, span->generator[r]) ||
                              !scalar_plainly_equal(x, span->generator[r], ctx)))
        r++;
    if (r == span->rank && place_by_relation(span, i, x, ctx))
        return;
    if (r == span->rank)
        add_generator(span, x);
    span->coordinates[r]->at[i] = SCALAR_ONE;
}

/* The digit is the whole coordinate above its least value, and goes before the earlier digits. */
static void add_digit(sum_code *code, const emc_vec *coordinates, scalar generator, long terms)
{
    VECTOR(whole);
    SCALAR(x);
    vector_from_vec(&whole, coordinates);
    const fmpz *least = whole.numerator, *most = least;
    for (const fmpz *n = whole.numerator; n < whole.numerator + whole.length; n++) {
        least = fmpz_cmp(n, least) < 0 ? n : least;
        most = fmpz_cmp(n, most) > 0 ? n : most;
    }
    for (long i = 0; i < whole.length; i++) {
        scalar_sub(&x, vector_weight(&whole, i), scalar_of_integer(least));
        scalar_addmul(code->of_entry->at + i, x, code->range);
    }
    scalar *base = code->base->at + code->digits, *unit = code->unit->at + code->digits++;
    scalar_sub(base, scalar_of_integer(most), scalar_of_integer(least));
    scalar_mul_si(base, *base, terms);
    scalar_add(base, *base, SCALAR_ONE);
    scalar_mul(&code->range, code->range, *base);
    scalar_div(unit, generator, vector_scale(&whole));
    scalar_mul_si(&x, scalar_of_integer(least), terms);
    scalar_addmul(&code->origin, x, *unit);
}

emc_status sum_code_init(sum_code *code, const vector *v, long terms, emc_context *ctx)
{
    SCOPED(spanning_set_clear)
    spanning_set span = {0, v->length, allocate(v->length + 1, sizeof(scalar)),
                         allocate(v->length + 1, sizeof(emc_vec *))};
    add_generator(&span, SCALAR_ONE);
    for (long i = 0; i < v->length; i++) {
        place_weight(&span, i, vector_weight(v, i), ctx);
        TRY(require_room(ctx, (double)span.rank * (double)v->length, 0, "the table of sums"));
    }
    *code = (sum_code){.of_entry = emc_vec_new(v->length),
                       .range = SCALAR_ONE,
                       .base = emc_vec_new(span.rank),
                       .unit = emc_vec_new(span.rank),
                       .origin = SCALAR_ZERO};
    SCALAR(generator);
    for (long r = 0; r < span.rank; r++) {
        scalar_div(&generator, span.generator[r], vector_scale(v));
        add_digit(code, span.coordinates[r], generator, terms);
    }
    return EMC_OK;
}

void sum_code_clear(sum_code *code)
{
    emc_vec_release(code->of_entry);
    emc_vec_release(code->base);
    emc_vec_release(code->unit);
    scalar_clear(&code->range);
    scalar_clear(&code->origin);
    *code = (sum_code){0};
}

void sum_code_read(scalar *sum, const sum_code *code, scalar coded)
{
    SCALAR(rest);
    SCALAR(digit);
    scalar_set(&rest, coded);
    scalar_set(sum, code->origin);
    for (long r = 0; r < code->digits; r++) {
        scalar_take_remainder(&digit, &rest, code->base->at[r]);
        scalar_addmul(sum, digit, code->unit->at[r]);
    }
}
