/* A sweep gives its coordinates their values one after another, each from a law that the past
 * fixes. A bet tilts those laws toward an event, or away from it. The turns are tallied in cells,
 * by the coordinate and by the chance of the event, and a bet plays on groups of cells: on one
 * group, or on all at once, with a side for each. Only the best bet is worked out. */
#include "base/memory.h"
#include "regress/audit/audit.h"
#include "regress/audit/tally.h"

#include <string.h>

/* From EQUALS on: the value equals that which the coordinate 1, 2, ... places further on has now.
 */
enum { IS_HIGH, STAYS, IS_LIKELIEST, EQUALS, MOST_OFFSETS = 24, BAND_BITS = 4 };
enum { BANDS = 1 << BAND_BITS };

/* A grouping is a set of these. */
enum { BY_COORDINATE = 1, BY_BAND = 2, GROUPINGS = 4 };

struct sweep_bets {
    const sweep *S;
    long dimension, events;
    guess_tally *cell; /* by event, coordinate and band */
    int32_t *now;      /* the ranks of the state, as far as it has been drawn */
    double *law;       /* by rank; 0 between turns */
};

sweep_bets *sweep_bets_new(const sweep *S)
{
    const state_coordinates *C = S->coordinates;
    long d = C->dimension, events = EQUALS + FLINT_MIN(d - 1, MOST_OFFSETS), values = 0;
    for (long i = 0; i < d; i++)
        values = FLINT_MAX(values, C->range[i].size);
    sweep_bets *bets = allocate(1, sizeof *bets);
    *bets = (sweep_bets){S,
                         d,
                         events,
                         allocate(events * d * BANDS, sizeof(guess_tally)),
                         allocate(d, sizeof(int32_t)),
                         allocate(values, sizeof(double))};
    return bets;
}

void sweep_bets_free(sweep_bets *bets)
{
    if (!bets)
        return;
    deallocate(bets->cell);
    deallocate(bets->now);
    deallocate(bets->law);
    deallocate(bets);
}

static guess_tally *cells_of(const sweep_bets *bets, long event, long coordinate)
{
    return bets->cell + (event * bets->dimension + coordinate) * BANDS;
}

static void count_event(sweep_bets *bets, long event, long coordinate, double p, bool happened)
{
    long chance = chance_units(p), band = FLINT_MIN(chance >> (CHANCE_BITS - BAND_BITS), BANDS - 1);
    tally_add(cells_of(bets, event, coordinate) + band, (guess_tally){1, happened, chance},
              p > 0 && p < 1);
}

/* Adds up the entries of the row that agree with the update's earlier turns, and gives their sum.
 */
static double find_law(sweep_bets *bets, const sweep_update *update, long row, long turn)
{
    const sparse_mat *A = update->draw;
    double total = 0;
    for (long k = A->start[row]; k < A->start[row + 1]; k++) {
        const int32_t *rank = bets->S->coordinates->rank + A->column[k] * bets->dimension;
        bool agrees = true;
        for (long i = 0; i < turn; i++)
            agrees &= rank[update->changed[i]] == bets->now[update->changed[i]];
        bets->law[rank[update->changed[turn]]] += agrees * update->probability[k];
        total += agrees * update->probability[k];
    }
    return total;
}

/* A turn whose law is lost to underflow is sat out. */
static void play_turn(sweep_bets *bets, long c, long value, double total)
{
    long size = bets->S->coordinates->range[c].size, likeliest = 0;
    const double *law = bets->law;
    double high = 0;
    if (total < 0x1p-900)
        return;
    for (long rank = 0; rank < size; rank++) {
        high += rank >= size / 2 ? law[rank] : 0;
        likeliest = law[rank] > law[likeliest] ? rank : likeliest;
    }
    count_event(bets, IS_HIGH, c, high / total, value >= size / 2);
    for (long event = STAYS; event < bets->events; event++) {
        long other = event == STAYS ? c : c + event - EQUALS + 1;
        other -= other >= bets->dimension ? bets->dimension : 0;
        long guess = event == IS_LIKELIEST ? likeliest : bets->now[other];
        count_event(bets, event, c, law[guess] / total, value == guess);
    }
}

void sweep_bets_play(sweep_bets *bets, long from, long to)
{
    const state_coordinates *C = bets->S->coordinates;
    memcpy(bets->now, C->rank + from * C->dimension, C->dimension * sizeof *bets->now);
    for (long k = 0; k < bets->S->updates; k++) {
        const sweep_update *update = bets->S->update + k;
        for (long turn = 0; turn < update->changes; turn++) {
            long c = update->changed[turn];
            int32_t value = C->rank[to * C->dimension + c];
            play_turn(bets, c, value, find_law(bets, update, update_row(update, from), turn));
            memset(bets->law, 0, C->range[c].size * sizeof *bets->law);
            bets->now[c] = value;
        }
        from = update->draw->column[update_find(update, C, from, to)];
    }
}

static long count_groups(const sweep_bets *bets, int grouping)
{
    return (grouping & BY_COORDINATE ? bets->dimension : 1) * (grouping & BY_BAND ? BANDS : 1);
}

static long group_of(long cell, int grouping)
{
    long coordinate = grouping & BY_COORDINATE ? cell / BANDS : 0;
    return grouping & BY_BAND ? coordinate * BANDS + cell % BANDS : coordinate;
}

enum { ALL_GROUPS = -1 };

typedef struct {
    long event, group;
    int grouping, strength;
    double promise; /* roughly the logarithm of its wealth, times its weight among its like */
} sweep_bet;

/* For each group, the logarithms of the wealths on misses and on hits; both 0 if it is empty. */
typedef double both_sides[2];

static void weigh_groups(both_sides *group, const sweep_bets *bets, sweep_bet bet)
{
    const guess_tally *cell = cells_of(bets, bet.event, 0);
    memset(group, 0, count_groups(bets, bet.grouping) * sizeof *group);
    for (long i = 0; i < bets->dimension * BANDS; i++)
        for (int on_hits = 0; on_hits < 2 && cell[i].guesses > 0; on_hits++)
            group[group_of(i, bet.grouping)][on_hits] +=
                tally_log_wealth(cell + i, on_hits, bet.strength);
}

static void consider(sweep_bet *best, sweep_bet bet, both_sides *group, long groups)
{
    sweep_bet on_all = bet;
    for (bet.group = 0; bet.group < groups; bet.group++) {
        const double *side = group[bet.group];
        if (side[0] == 0 && side[1] == 0)
            continue;
        on_all.promise += fmax(side[0], side[1]) - M_LN2;
        bet.promise = fmax(side[0], side[1]) - log(2 * (double)groups);
        *best = bet.promise > best->promise ? bet : *best;
    }
    *best = on_all.promise > best->promise ? on_all : *best;
}

static sweep_bet find_best_bet(both_sides *group, const sweep_bets *bets)
{
    sweep_bet best = {.promise = -INFINITY};
    for (long event = 0; event < bets->events; event++)
        for (int grouping = 0; grouping < GROUPINGS; grouping++)
            for (int strength = 0; strength < TALLY_STRENGTHS; strength++) {
                sweep_bet bet = {event, ALL_GROUPS, grouping, strength, 0};
                weigh_groups(group, bets, bet);
                consider(&best, bet, group, count_groups(bets, grouping));
            }
    weigh_groups(group, bets, best);
    return best;
}

/* A group that is played takes either side with the weight 1/2. */
void sweep_bets_evalue(arb_t evalue, const sweep_bets *bets)
{
    long cells = bets->dimension * BANDS;
    OWNED(deallocate) both_sides *group = allocate(cells, sizeof *group);
    OWNED(deallocate) bool *is_played = allocate(cells, sizeof *is_played);
    sweep_bet bet = find_best_bet(group, bets);
    const guess_tally *cell = cells_of(bets, bet.event, 0);
    BALL(wealth);
    arb_one(evalue);
    for (long i = 0; i < cells; i++) {
        long g = group_of(i, bet.grouping);
        if (cell[i].guesses == 0 || (bet.group != ALL_GROUPS && bet.group != g))
            continue;
        tally_wealth(wealth, cell + i, group[g][1] > group[g][0], bet.strength);
        arb_mul(evalue, evalue, wealth, AUDIT_PRECISION);
        arb_mul_2exp_si(evalue, evalue, is_played[g] ? 0 : -1);
        is_played[g] = true;
    }
    long alike = bet.group == ALL_GROUPS ? 1 : count_groups(bets, bet.grouping);
    arb_div_si(evalue, evalue, 2 * alike * bets->events * GROUPINGS * TALLY_STRENGTHS,
               AUDIT_PRECISION);
}

/* The coordinate is ALL_GROUPS for any. */
static void describe_event(text_buffer *text, const sweep_bets *bets, long event, long coordinate)
{
    if (coordinate == ALL_GROUPS)
        text_add(text, "a coordinate ");
    else
        text_printf(text, "coordinate %ld ", coordinate);
    if (event < EQUALS)
        text_add(text, (const char *[]){"takes a value in its upper half", "keeps its value",
                                        "takes its likeliest value"}[event]);
    else if (coordinate == ALL_GROUPS)
        text_printf(text, "becomes equal to the one %ld further on, cyclically",
                    event - EQUALS + 1);
    else
        text_printf(text, "becomes equal to coordinate %ld",
                    (coordinate + event - EQUALS + 1) % bets->dimension);
}

static double find_sigmas(guess_tally *total, const guess_tally *cell, long cells)
{
    double variance = 0;
    for (long i = 0; i < cells; i++)
        if (cell[i].guesses > 0) {
            double expected = expected_hits(cell + i);
            variance += expected * (1 - expected / (double)cell[i].guesses);
            tally_add(total, cell[i], true);
        }
    return variance > 0 ? ((double)total->hits - expected_hits(total)) / sqrt(variance) : 0;
}

long sweep_bets_survey(emc_audit_result *result, const sweep_bets *bets)
{
    for (long event = 0; event < bets->events; event++)
        for (long c = ALL_GROUPS; c < bets->dimension; c++) {
            guess_tally total = {0};
            double sigmas = find_sigmas(&total, cells_of(bets, event, FLINT_MAX(c, 0)),
                                        (c == ALL_GROUPS ? bets->dimension : 1) * BANDS);
            if (result->pattern.description[0] && fabs(sigmas) <= fabs(result->pattern.sigmas))
                continue;
            SCOPED(text_clear) text_buffer text = {0};
            describe_event(&text, bets, event, c);
            snprintf(result->pattern.description, sizeof result->pattern.description, "%s",
                     text_view(&text));
            result->pattern.count = total.hits;
            result->pattern.expected = expected_hits(&total);
            result->pattern.sigmas = sigmas;
        }
    return bets->events * bets->dimension * GROUPINGS;
}
