#include "regress/audit/tally.h"

#include "regress/audit/kernel.h"

/* A tilt by 1/r toward hits is a tilt by r toward misses. Either way the wealth falls as the chance
 * of winning rises, so that is rounded up. */
void tally_wealth(arb_t wealth, const guess_tally *tally, bool on_hits, int strength)
{
    BALL(cost);
    arb_set_ui(cost, tally->chance);
    arb_div_si(cost, cost, tally->guesses, AUDIT_PRECISION);
    if (!on_hits) {
        arb_neg(cost, cost);
        arb_add_si(cost, cost, 1 << CHANCE_BITS, AUDIT_PRECISION);
    }
    arb_add_si(cost, cost, CHANCE_ERROR, AUDIT_PRECISION);
    arb_mul_2exp_si(cost, cost, STRONGEST - strength - CHANCE_BITS);
    arb_add_si(cost, cost, 1, AUDIT_PRECISION);
    arb_pow_ui(cost, cost, tally->guesses, AUDIT_PRECISION);
    arb_set_d(wealth, 1 + ldexp(1, STRONGEST - strength));
    arb_pow_ui(wealth, wealth, on_hits ? tally->hits : tally->guesses - tally->hits,
               AUDIT_PRECISION);
    arb_div(wealth, wealth, cost, AUDIT_PRECISION);
}

double tally_log_wealth(const guess_tally *tally, bool on_hits, int strength)
{
    double n = (double)tally->guesses, gain = ldexp(1, STRONGEST - strength);
    double wins = (double)tally->hits, p = expected_hits(tally) / n;
    return (on_hits ? wins : n - wins) * log1p(gain) - n * log1p(gain * (on_hits ? p : 1 - p));
}

void add_tally_wealths(arb_t sum, const guess_tally *tally)
{
    BALL(wealth);
    for (int strength = 0; strength < TALLY_STRENGTHS; strength++) {
        tally_wealth(wealth, tally, (double)tally->hits > expected_hits(tally), strength);
        arb_add(sum, sum, wealth, AUDIT_PRECISION);
    }
}
