#include "regress/audit/sides.h"

#include "base/memory.h"
#include "regress/audit/serial.h"
#include "regress/audit/tally.h"

/* Probabilities are summed as integers in these units, so that a sum of many loses nothing. */
enum { SUM_BITS = 62 };

typedef struct {
    long cut;       /* the least rank of the upper side */
    long chance[2]; /* of each side */
    guess_tally stays;
    serial_sums sums;
} side_bet;

struct side_bets {
    const state_coordinates *coordinates;
    side_bet bet[];
};

/* The cut leaves the sides as nearly even as they can be. */
static side_bet place_cut(const audit_kernel *K, const state_coordinates *C, long i)
{
    const int64_t half = INT64_C(1) << (SUM_BITS - 1);
    OWNED(deallocate) int64_t *mass = allocate(C->range[i].size, sizeof *mass);
    for (long k = 0; k < kernel_entries(K); k++)
        mass[C->rank[kernel_target(K, k) * C->dimension + i]] +=
            (int64_t)(kernel_probability(K, k) * (double)(2 * half));
    long cut = 0;
    int64_t below = 0;
    for (; cut < C->range[i].size && below + mass[cut] / 2 < half; cut++)
        below += mass[cut];
    long lower = (long)(below >> (SUM_BITS - CHANCE_BITS));
    return (side_bet){.cut = cut, .chance = {lower, (1 << CHANCE_BITS) - lower}};
}

side_bets *side_bets_new(const audit_kernel *K, const state_coordinates *C)
{
    side_bets *bets = allocate(1, sizeof *bets + C->dimension * sizeof(side_bet));
    bets->coordinates = C;
    for (long i = 0; i < C->dimension; i++)
        bets->bet[i] = place_cut(K, C, i);
    return bets;
}

void side_bets_free(side_bets *bets)
{
    deallocate(bets);
}

void side_bets_play(side_bets *bets, long from, long to)
{
    const state_coordinates *C = bets->coordinates;
    for (long i = 0; i < C->dimension; i++) {
        side_bet *bet = bets->bet + i;
        bool was_high = C->rank[from * C->dimension + i] >= bet->cut;
        bool is_high = C->rank[to * C->dimension + i] >= bet->cut;
        tally_add(&bet->stays, (guess_tally){1, was_high == is_high, bet->chance[was_high]}, true);
        serial_add(&bet->sums, was_high, is_high);
    }
}

void side_bets_evalue(arb_t evalue, const side_bets *bets)
{
    long d = bets->coordinates->dimension;
    arb_zero(evalue);
    for (long i = 0; i < d && bets->bet->stays.guesses > 0; i++)
        add_tally_wealths(evalue, &bets->bet[i].stays);
    arb_div_si(evalue, evalue, 2 * TALLY_STRENGTHS * d, AUDIT_PRECISION);
}

bool side_bets_see_run(const side_bets *bets)
{
    for (long i = 0; i < bets->coordinates->dimension; i++)
        if (is_serial(&bets->bet[i].sums))
            return true;
    return false;
}
