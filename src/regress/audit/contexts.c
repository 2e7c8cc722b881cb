/* A Polya urn for each context: the last few states, the last state and the phase of the time, or
 * where an earlier run stood at that time, which finds runs that are coupled in any way.
 * If a context has been followed n times, n_y of them by y, the urn of mass c gives y the chance
 * (n_y + c p) / (n + c), where the kernel gives it p. As the n_y sum to n, those chances sum to at
 * most 1, even where two contexts share a hash. */
#include "regress/audit/audit.h"

#include "base/random.h"

#include <math.h>

typedef struct {
    long rank; /* see bet_schedule */
    long states, period;
    long runs_back, their_states; /* of that run, up to the one at the time of the draw */
} context_shape;

static const context_shape shapes[] = {
    {1, 2, 1, 0, 0},   {2, 3, 1, 0, 0},   {3, 4, 1, 0, 0},  {4, 5, 1, 0, 0},  {6, 6, 1, 0, 0},
    {8, 8, 1, 0, 0},   {16, 12, 1, 0, 0}, {4, 1, 2, 0, 0},  {8, 1, 3, 0, 0},  {8, 1, 4, 0, 0},
    {8, 1, 5, 0, 0},   {8, 1, 6, 0, 0},   {16, 1, 7, 0, 0}, {16, 1, 8, 0, 0}, {16, 1, 10, 0, 0},
    {16, 1, 12, 0, 0}, {1, 1, 1, 1, 2},   {2, 0, 1, 1, 1},  {2, 1, 1, 2, 2},  {4, 1, 1, 4, 2},
};
static const double masses[] = {2, 16, 128, 1024};

enum { BETS = sizeof shapes / sizeof *shapes, MASSES = sizeof masses / sizeof *masses };
enum { FIRST_SLOTS = 64, MOST_SLOTS = 1 << 16 };

/* A step takes five roundings, and a probability that is low by at most 2^-48; together, less than
 * this.
 */
enum { STEP_ERROR_BITS = 46 };

/* A probability is raised to this, which only lowers a wealth, so that no step can overflow. */
#define LEAST_PROBABILITY 0x1p-400

/* Open addressing. A key is a context's hash above a state plus 2, or above 1 for its total. */
typedef struct {
    struct {
        uint64_t key;
        long count;
    } * slot;
    long slots, used;
} count_table;

typedef struct {
    count_table counts;
    double wealth[MASSES]; /* times 2^exponent */
    long exponent[MASSES];
    bet_schedule schedule;
} context_bet;

struct context_bets {
    context_bet bet[BETS];
};

/* The slot that has the key, or else the empty one that would get it. */
static inline long table_find(const count_table *table, uint64_t key)
{
    long i = (long)(mix_bits(key) & (uint64_t)(table->slots - 1));
    while (table->slot[i].key != key && table->slot[i].key != 0)
        i = (i + 1) & (table->slots - 1);
    return i;
}

/* Given what table_find said, before another key may have taken that slot. */
static inline void table_increment(count_table *table, long i, uint64_t key)
{
    if (table->slot[i].key != key) {
        i = table_find(table, key);
        table->slot[i].key = key;
        table->used++;
    }
    table->slot[i].count++;
}

static void table_grow(count_table *table)
{
    count_table old = *table;
    table->slots = FLINT_MAX(FIRST_SLOTS, 4 * old.slots);
    table->slot = allocate(table->slots, sizeof *table->slot);
    for (long i = 0; i < old.slots; i++)
        if (old.slot[i].key != 0)
            table->slot[table_find(table, old.slot[i].key)] = old.slot[i];
    deallocate(old.slot);
}

/* Whether there is room for a new context and a new state in it. */
static inline bool table_make_room(count_table *table)
{
    if (2 * table->used >= table->slots && table->slots < MOST_SLOTS)
        table_grow(table);
    return 2 * table->used < table->slots;
}

context_bets *contexts_new(void)
{
    context_bets *bets = allocate(1, sizeof *bets);
    for (long b = 0; b < BETS; b++)
        for (long m = 0; m < MASSES; m++)
            bets->bet[b].wealth[m] = 1;
    return bets;
}

void contexts_free(context_bets *bets)
{
    for (long b = 0; b < BETS; b++)
        deallocate(bets->bet[b].counts.slot);
    deallocate(bets);
}

static inline uint64_t hash_states(uint64_t hash, const draw_history *history, long last,
                                   long count)
{
    for (long back = 0; back < count; back++)
        hash =
            hash * UINT64_C(0x9e3779b97f4a7c15) + (uint64_t)history_at(history, last - back).state;
    return hash;
}

/* The earlier run is `lag` draws back. */
static inline uint64_t context_key(context_shape shape, const draw_history *history, long now,
                                   long lag)
{
    uint64_t hash = history_at(history, now).time % (uint32_t)shape.period;
    hash = hash_states(hash, history, now - 1, shape.states);
    return mix_bits(hash_states(hash, history, now - lag, shape.their_states)) << 32;
}

/* Moves a wealth's exponent out of the double. */
static void normalise(context_bet *bet, long m)
{
    int exponent;
    bet->wealth[m] = frexp(bet->wealth[m], &exponent);
    bet->exponent[m] += exponent;
}

static inline void play_step(context_bet *bet, uint64_t context, long to, double p)
{
    count_table *table = &bet->counts;
    bool has_room = table_make_room(table);
    uint64_t total_key = context + 1, cell_key = context + 2 + (uint64_t)to;
    long total_slot = table_find(table, total_key), cell_slot = table_find(table, cell_key);
    double total = (double)table->slot[total_slot].count,
           cell = (double)table->slot[cell_slot].count;
    double scaled = cell / (p > LEAST_PROBABILITY ? p : LEAST_PROBABILITY);
    for (long m = 0; m < MASSES; m++) {
        bet->wealth[m] *= (scaled + masses[m]) / (total + masses[m]);
        if (bet->wealth[m] > 0x1p500 || bet->wealth[m] < 0x1p-500)
            normalise(bet, m);
    }
    if (has_room || cell > 0) {
        table_increment(table, total_slot, total_key);
        table_increment(table, cell_slot, cell_key);
    }
}

static void play_block(context_bet *bet, context_shape shape, const draw_block *block)
{
    for (long now = block->first, lag = 0; now < block->end; now++) {
        past_draw draw = history_at(block->history, now);
        if (shape.runs_back > 0 && (now == block->first || draw.time == 0))
            lag = history_run_distance(block->history, now, shape.runs_back);
        if (draw.time < FLINT_MAX(1, shape.states) ||
            (shape.runs_back > 0 && !history_recalls(now - lag, now)))
            continue;
        play_step(bet, context_key(shape, block->history, now, lag), draw.state,
                  block->chance[now - block->first]);
    }
    bet->schedule.is_ahead = false;
    for (long m = 0; m < MASSES; m++) {
        normalise(bet, m);
        bet->schedule.is_ahead |= bet->exponent[m] > 2;
    }
}

void contexts_play(context_bets *bets, const draw_block *block)
{
    for (long b = 0; b < BETS; b++)
        if (block_has_run_before(block, shapes[b].runs_back) &&
            bet_plays(&bets->bet[b].schedule, shapes[b].rank, block))
            play_block(bets->bet + b, shapes[b], block);
}

/* The sum over the masses, less all that rounding can have added. */
static void get_wealth(arb_t sum, const context_bet *bet)
{
    SCOPED(arb_clear) arb_struct term = zero_ball();
    arb_zero(sum);
    for (long m = 0; m < MASSES; m++) {
        arb_set_d(&term, bet->wealth[m]);
        arb_mul_2exp_si(&term, &term, bet->exponent[m]);
        arb_add(sum, sum, &term, AUDIT_PRECISION);
    }
    arb_set_d(&term, 1 - ldexp(1, -STEP_ERROR_BITS));
    arb_pow_ui(&term, &term, bet->schedule.played, AUDIT_PRECISION);
    arb_mul(sum, sum, &term, AUDIT_PRECISION);
}

void contexts_evalue(arb_t evalue, text_buffer *finding, const context_bets *bets)
{
    SCOPED(arb_clear) arb_struct wealth = zero_ball(), most = zero_ball();
    const context_shape *best = shapes;
    arb_zero(evalue);
    for (long b = 0; b < BETS; b++) {
        get_wealth(&wealth, bets->bet + b);
        arb_add(evalue, evalue, &wealth, AUDIT_PRECISION);
        if (arb_gt(&wealth, &most)) {
            arb_swap(&most, &wealth);
            best = shapes + b;
        }
    }
    arb_div_si(evalue, evalue, BETS * MASSES, AUDIT_PRECISION);
    if (best->runs_back == 1)
        text_add(finding, "a step depends on that of the run before, at that time");
    else if (best->runs_back > 1)
        text_printf(finding, "a step depends on that of the run %ld earlier, at that time",
                    best->runs_back);
    else if (best->period > 1)
        text_printf(finding, "the law of a step changes with a period of %ld", best->period);
    else
        text_printf(finding, "the next state depends on the last %ld", best->states);
}
