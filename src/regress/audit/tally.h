/* A bet that guesses come true more often than the kernel allows, or less often.
 *
 * Multiplying a guess's probability p by r, and normalising, gives the factor r^hit over
 * 1 + (r - 1) p. The product of n such denominators is at most the n-th power of their mean, so a
 * bet keeps three integers: its guesses, its hits and the sum of the p. */
#ifndef REGRESS_AUDIT_TALLY_H
#define REGRESS_AUDIT_TALLY_H

#include "number/arb.h"

#include <math.h>

/* r is 1 + 2^(STRONGEST - k) or its inverse, for each strength k < TALLY_STRENGTHS. */
enum { STRONGEST = 4, TALLY_STRENGTHS = 16 };

/* A probability is summed in units of 2^-CHANCE_BITS, with an error of less than CHANCE_ERROR. */
enum { CHANCE_BITS = 30, CHANCE_ERROR = 2 };

typedef struct {
    long guesses, hits;
    uint64_t chance;
} guess_tally;

static inline long chance_units(double p)
{
    return (long)(p * (1 << CHANCE_BITS));
}

static inline void tally_add(guess_tally *tally, guess_tally more, bool counts)
{
    tally->guesses += counts * more.guesses;
    tally->hits += counts * more.hits;
    tally->chance += counts * more.chance;
}

static inline double expected_hits(const guess_tally *tally)
{
    return ldexp((double)tally->chance, -CHANCE_BITS);
}

/* A ball around a lower bound on the wealth at one strength, of the bet on hits or on misses; and
 * roughly its logarithm. There has been a guess. */
void tally_wealth(arb_t wealth, const guess_tally *tally, bool on_hits, int strength);
double tally_log_wealth(const guess_tally *tally, bool on_hits, int strength);

/* Adds the wealths at every strength, on the side that is ahead. */
void add_tally_wealths(arb_t sum, const guess_tally *tally);

#endif
