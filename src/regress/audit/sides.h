/* Bets that draws which should be independent are not: that a coordinate stays on its side of its
 * median too often, or too seldom. The bets on memory miss that where no whole state recurs. */
#ifndef REGRESS_AUDIT_SIDES_H
#define REGRESS_AUDIT_SIDES_H

#include "regress/audit/kernel.h"

/* They borrow the coordinates. Freeing takes NULL. */
typedef struct side_bets side_bets;
side_bets *side_bets_new(const audit_kernel *K, const state_coordinates *C);
void side_bets_free(side_bets *bets);
void side_bets_play(side_bets *bets, long from, long to);

/* A ball around a lower bound on their mean wealth. */
void side_bets_evalue(arb_t evalue, const side_bets *bets);

/* Whether some coordinate's side is correlated with its last, whatever its law may be. */
bool side_bets_see_run(const side_bets *bets);

#endif
