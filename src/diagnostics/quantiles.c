/* The normal quantile q on a fine grid of probabilities up to 1/2, from its Taylor series on one
 * stretch after another. The doubled rank j has the probability (4 j - 3) / (8 S + 2).
 *
 * Every derivative of q shrinks in size as p rises to 1/2 (doc/algorithms/diagnostics.md), so to
 * the right of its centre a series is off by less than the first term that is left out. */
#include "diagnostics/scores.h"

#include "base/memory.h"
#include "number/real/field.h"

#include <flint/fmpz_vec.h>

/* A longer stretch needs more terms at each point, and a shorter one more series. */
enum { LONGEST_STRETCH = 512 };

static void enclose_score(arb_t q, long rank, long S, long precision)
{
    ball_field balls = ball_field_at(precision);
    BALL(p);
    arb_set_si(p, 4 * rank - 3);
    arb_div_si(p, p, 8 * S + 2, precision);
    balls.field.function(q, REAL_NORMAL_QUANTILE, p, &balls.field);
}

/* Sets n to about 2^bits x, and `error` to a bound on |n / 2^bits - x|. */
static void round_to_grid(fmpz_t n, mag_t error, const arb_t x, long bits)
{
    BALL(scaled);
    arb_mul_2exp_si(scaled, x, bits);
    if (arb_is_finite(x))
        arf_get_fmpz(n, arb_midref(scaled), ARF_RND_NEAR);
    mag_add_ui_2exp_si(error, arb_radref(x), 1, -bits);
}

/* The score of the rank first + t, as a series in t for 0 <= t <= length. */
typedef struct {
    long first, length;
    long terms, room;
    arb_ptr q, slope, square; /* the coefficients of q, of q' and of q'^2 */
    mag_t remainder;
} stretch;

static void stretch_clear(stretch *s)
{
    _arb_vec_clear(s->q, 3 * s->room);
    mag_clear(s->remainder);
}

/* From q[0]: the slope is the step in p over the density, and then q'' = q q'^2. */
static void expand(stretch *s, long S, long bits, long precision)
{
    BALL(factor);
    BALL(term);
    arb_const_pi(factor, precision);
    arb_mul_2exp_si(factor, factor, 1);
    arb_sqrt(factor, factor, precision);
    arb_sqr(s->slope, s->q, precision);
    arb_mul_2exp_si(s->slope, s->slope, -1);
    arb_exp(s->slope, s->slope, precision);
    arb_mul(s->slope, s->slope, factor, precision);
    arb_mul_2exp_si(s->slope, s->slope, 1);
    arb_div_si(s->slope, s->slope, 4 * S + 1, precision);
    arb_one(factor);
    for (long k = 0;; k++) {
        arb_div_si(s->q + k + 1, s->slope + k, k + 1, precision);
        arb_mul_si(factor, factor, s->length, precision);
        arb_mul(term, s->q + k + 1, factor, MAG_BITS);
        arb_get_mag(s->remainder, term);
        s->terms = k + 1;
        if (k + 2 == s->room || mag_cmp_2exp_si(s->remainder, -bits) < 0)
            return;
        arb_dot(s->square + k, NULL, 0, s->slope, 1, s->slope + k, -1, k + 1, precision);
        arb_dot(s->slope + k + 1, NULL, 0, s->q, 1, s->square + k, -1, k + 1, precision);
        arb_div_si(s->slope + k + 1, s->slope + k + 1, k + 1, precision);
    }
}

/* The terms that a point needs, as multiples of 2^-(bits + guard), and a bound on the error of
 * their sum. */
static void round_series(vector *rounded, long *guard, mag_t error, const stretch *s, long bits)
{
    BALL(term);
    BALL(power);
    long terms = 0;
    for (arb_one(power);; terms++) {
        arb_mul(term, s->q + terms, power, MAG_BITS);
        arb_get_mag(error, term);
        if (terms == s->terms || (terms > 0 && mag_cmp_2exp_si(error, -bits) < 0))
            break;
        arb_mul_si(power, power, s->length, MAG_BITS);
    }
    *guard = (terms - 1) * (long)FLINT_BIT_COUNT(s->length) + 2;
    vector_zeros(rounded, terms);
    arb_zero(power);
    for (long k = terms - 1; k >= 0; k--) {
        round_to_grid(rounded->numerator + k, arb_radref(term), s->q + k, bits + *guard);
        mag_mul_ui(arb_radref(power), arb_radref(power), s->length);
        mag_add(arb_radref(power), arb_radref(power), arb_radref(term));
    }
    mag_add(error, error, arb_radref(power));
}

/* On a finer grid Horner's rule is exact. It runs in two's complement, in which only the result has
 * to fit. */
static void evaluate(fmpz *score, mag_t error, const bool *wanted, const stretch *s, long bits)
{
    VECTOR(series);
    BALL(slack);
    INTEGER(value);
    long guard;
    round_series(&series, &guard, arb_radref(slack), s, bits);
    long terms = series.length;
    mag_add_ui_2exp_si(arb_radref(slack), arb_radref(slack), 1, -bits);
    mag_max(error, error, arb_radref(slack));
    long words = (bits + guard + SCORE_BITS + 1) / FLINT_BITS + 1;
    OWNED(deallocate) ulong *coefficient = allocate((terms + 1) * words, sizeof(ulong));
    ulong *sum = coefficient + terms * words;
    for (long k = 0; k < terms; k++) {
        fmpz_fdiv_r_2exp(value, series.numerator + k, words * FLINT_BITS);
        fmpz_get_ui_array(coefficient + k * words, words, value);
    }
    for (long t = 0; t <= s->length; t++) {
        if (!wanted[s->first + t])
            continue;
        mpn_copyi(sum, coefficient + (terms - 1) * words, words);
        for (long k = terms - 2; k >= 0; k--) {
            mpn_mul_1(sum, sum, words, t);
            mpn_add_n(sum, sum, coefficient + k * words, words);
        }
        fmpz_set_signed_ui_array(value, sum, words);
        fmpz_fdiv_q_2exp(score + s->first + t, value, guard);
    }
}

static void move_to_end(stretch *s, long precision)
{
    BALL(q);
    for (long k = s->terms - 1; k >= 0; k--) {
        arb_mul_si(q, q, s->length, precision);
        arb_add(q, q, s->q + k, precision);
    }
    arb_add_error_mag(q, s->remainder);
    arb_swap(s->q, q);
    s->first += s->length;
}

/* The series converges as far as p = 0, and a stretch goes an eighth of that way. An error in its
 * start is magnified up to some S times by the end of the last, which the extra bits allow for. */
static void walk_grid(fmpz *score, mag_t error, const bool *wanted, long first, long S, long bits)
{
    long kept = bits + 2 * (long)FLINT_BIT_COUNT(S), precision = kept + 32, room = kept / 2;
    arb_ptr q = _arb_vec_init(3 * room);
    SCOPED(stretch_clear)
    stretch s = {first, .room = room, .q = q, .slope = q + room, .square = q + 2 * room};
    enclose_score(s.q, first, S, precision);
    while (s.first <= S) {
        s.length = FLINT_MIN(FLINT_MIN(s.first / 8, LONGEST_STRETCH), S + 1 - s.first);
        expand(&s, S, kept, precision);
        evaluate(score, error, wanted, &s, bits);
        move_to_end(&s, precision);
    }
}

/* A series has some bits / 3 terms, so it pays only where there are more scores than that. The
 * middle rank S + 1 has the score 0. */
void lower_scores(fmpz *score, mag_t error, const bool *wanted, long S, long bits)
{
    enum { FIRST_IN_SERIES = 16 };
    long count = 0;
    for (long rank = 2; rank <= S; rank++)
        count += wanted[rank];
    long end = count > bits ? FIRST_IN_SERIES : S + 1;
    BALL(q);
    for (long rank = 2; rank < end; rank++)
        if (wanted[rank]) {
            enclose_score(q, rank, S, bits + 32);
            round_to_grid(score + rank, arb_radref(q), q, bits);
            mag_max(error, error, arb_radref(q));
        }
    if (end <= S)
        walk_grid(score, error, wanted, end, S, bits);
    fmpz_zero(score + S + 1);
}
