/* A random number that is used twice makes a step resemble an earlier one, its source. Each bet
 * guesses the next state from its source, and stakes that it is right more often than the kernel
 * allows, or less often. */
#include "regress/audit/audit.h"

#include "base/random.h"
#include "regress/audit/tally.h"

#include <math.h>

enum { MOST_LAG = 128, SOURCES = MOST_LAG + MOST_RUNS_BACK };

/* One context in ANCHOR_SPACING is looked up and stored, which is enough to find a long match. */
enum { ANCHOR_SPACING = 8, ANCHOR_SLOTS = 1 << 17, MOST_SHIFT = 16 };

/* A bet is ahead from a promise of this much, which is a little over two standard deviations. */
#define LEAST_PROMISE 2.5

/* From the source a -> b, the guess at x is: b, if x is a; b; and x + b - a. */
typedef enum { SAME_STEP, SAME_END, SAME_MOVE, GUESS_KINDS } guess_kind;

typedef struct {
    uint32_t context, position;
} anchor;

/* Source s < MOST_LAG is the step s + 1 earlier; the rest are the steps at the same time in earlier
 * runs. The last bet follows a match, wherever that is. */
enum { MATCH = SOURCES * GUESS_KINDS, BETS };

struct repeat_bets {
    guess_tally bet[BETS];
    bet_schedule schedule[SOURCES];
    uint32_t context; /* a hash of the latest moves, as far back as they hold 32 bits of surprise */
    long match;       /* the position that followed the same context before, or 0 */
    anchor *anchors;
};

repeat_bets *repeats_new(void)
{
    repeat_bets *bets = allocate(1, sizeof *bets);
    bets->anchors = allocate(ANCHOR_SLOTS, sizeof *bets->anchors);
    return bets;
}

void repeats_free(repeat_bets *bets)
{
    deallocate(bets->anchors);
    deallocate(bets);
}

/* A step, and the source of the guesses at it. */
typedef struct {
    long from, to, source_from, source_to;
} step_pair;

static inline step_pair pair_steps(const draw_history *history, long now, long source)
{
    return (step_pair){history_at(history, now - 1).state, history_at(history, now).state,
                       history_at(history, source - 1).state, history_at(history, source).state};
}

/* What a guess adds to a bet: nothing, if it is impossible or sure. */
static inline guess_tally guess(const audit_kernel *K, step_pair steps, long state)
{
    double p = kernel_chance(K, steps.from, state);
    long counts = (p >= 0) & (p != 1);
    return (guess_tally){counts, counts & (state == steps.to), counts * chance_units(p)};
}

static inline long same_move(const draw_block *block, step_pair steps)
{
    return coordinates_translate(block->coordinates, steps.from, steps.source_from,
                                 steps.source_to);
}

/* Roughly the logarithm of the bet's wealth, at the best r. */
static double promise(const guess_tally *bet)
{
    if (bet->guesses == 0)
        return 0;
    double p = (expected_hits(bet) + ldexp(1, -CHANCE_BITS)) / (double)bet->guesses;
    return binomial_divergence(bet->hits, bet->guesses, fmin(p, 1 - ldexp(1, -CHANCE_BITS)));
}

static void play_guesses(guess_tally *restrict bet, const draw_block *block, long lag,
                         long runs_back)
{
    for (long now = block->first; now < block->end; now++) {
        long time = history_at(block->history, now).time;
        if (runs_back > 0 && (now == block->first || time == 0))
            lag = history_run_distance(block->history, now, runs_back);
        if (time == 0 || !history_recalls(now - lag, now))
            continue;
        step_pair steps = pair_steps(block->history, now, now - lag);
        guess_tally same_end = guess(block->kernel, steps, steps.source_to);
        tally_add(bet + SAME_STEP, same_end, steps.from == steps.source_from);
        tally_add(bet + SAME_END, same_end, true);
        tally_add(bet + SAME_MOVE, guess(block->kernel, steps, same_move(block, steps)), true);
    }
}

static void play_source(repeat_bets *bets, long source, const draw_block *block)
{
    guess_tally *bet = bets->bet + source * GUESS_KINDS;
    bet_schedule *schedule = bets->schedule + source;
    long lag = source + 1, runs_back = FLINT_MAX(0, lag - MOST_LAG);
    if (!block_has_run_before(block, runs_back))
        return;
    long cost = block->kernel->matrix ? 1 : block->kernel->sweep.updates; /* of a guess */
    if (!bet_plays(schedule, cost * (runs_back > 0 ? runs_back : 2 * lag - 1), block))
        return;
    play_guesses(bet, block, lag, runs_back);
    schedule->is_ahead = false;
    for (int kind = 0; kind < GUESS_KINDS; kind++)
        schedule->is_ahead |= promise(bet + kind) > LEAST_PROMISE;
}

/* Bets that the step to `now` goes on with the match, and says whether it did. */
static bool follow_match(repeat_bets *bets, const draw_block *block, long now)
{
    if (!history_recalls(bets->match, now))
        return false;
    step_pair steps = pair_steps(block->history, now, bets->match);
    long state = same_move(block, steps);
    tally_add(bets->bet + MATCH, guess(block->kernel, steps, state), true);
    return state == steps.to;
}

/* The older moves are shifted out by the bits of surprise in the new one, so that the context
 * reaches further back in a chain that seldom moves. */
static uint32_t next_context(uint32_t context, const draw_block *block, long now)
{
    long from = history_at(block->history, now - 1).state;
    long to = history_at(block->history, now).state;
    double p = block->chance[now - block->first];
    long rounded = (long)(p * M_SQRT2 * (1 << MOST_SHIFT)) | 1;
    int surprise = MOST_SHIFT + 1 - (int)FLINT_BIT_COUNT(rounded);
    uint64_t move = coordinates_difference(block->coordinates, from, to);
    return (context << surprise) + (uint32_t)mix_bits(move + 1);
}

/* Finds copies at any distance: a run that joins another, or a generator that cycles. */
static void play_match(repeat_bets *bets, const draw_block *block)
{
    for (long now = block->first; now < block->end && now < UINT32_MAX; now++) {
        past_draw draw = history_at(block->history, now);
        if (bets->match > 0)
            bets->match = draw.time == 0 || follow_match(bets, block, now) ? bets->match + 1 : 0;
        if (draw.time == 0)
            continue;
        bets->context = next_context(bets->context, block, now);
        uint64_t hash = mix_bits(bets->context);
        if (hash % ANCHOR_SPACING != 0)
            continue;
        anchor *seen = bets->anchors + hash / ANCHOR_SPACING % ANCHOR_SLOTS;
        if (bets->match == 0 && seen->context == bets->context)
            bets->match = seen->position;
        *seen = (anchor){bets->context, (uint32_t)now + 1};
    }
}

void repeats_play(repeat_bets *bets, const draw_block *block)
{
    for (long source = 0; source < SOURCES; source++)
        play_source(bets, source, block);
    play_match(bets, block);
}

static void describe(text_buffer *text, const guess_tally *bet, long index)
{
    static const char *const likeness[GUESS_KINDS] = {
        "had the same start and end as", "ended in the same state as", "made the same move as"};
    long lag = index / GUESS_KINDS + 1;
    text_printf(text, "%ld steps %s ", bet->hits,
                likeness[index == MATCH ? SAME_MOVE : index % GUESS_KINDS]);
    if (index == MATCH)
        text_add(text, "an earlier stretch that they had matched so far");
    else if (lag == 1)
        text_add(text, "the step before");
    else if (lag <= MOST_LAG)
        text_printf(text, "the step %ld earlier", lag);
    else if (lag == MOST_LAG + 1)
        text_add(text, "the run before, at that time");
    else
        text_printf(text, "the run %ld earlier, at that time", lag - MOST_LAG);
    text_printf(text, ", where %.0f were expected", expected_hits(bet));
}

void repeats_evalue(arb_t evalue, text_buffer *finding, const repeat_bets *bets)
{
    long best = 0;
    double most = 0;
    for (long i = 0; i < BETS; i++) {
        double here = promise(bets->bet + i);
        best = here > most ? i : best;
        most = fmax(most, here);
    }
    arb_zero(evalue);
    if (most == 0)
        return;
    add_tally_wealths(evalue, bets->bet + best);
    arb_div_si(evalue, evalue, 2 * TALLY_STRENGTHS * BETS, AUDIT_PRECISION);
    describe(finding, bets->bet + best, best);
}
