/* A step that is a sweep: updates in a fixed order, no two of which can change the same coordinate.
 * The state before and the state after then show every state in between. So the probability of a
 * transition is a product along one route, and the matrix is never needed. */
#ifndef REGRESS_AUDIT_SWEEP_H
#define REGRESS_AUDIT_SWEEP_H

#include "linalg/sparse/operator.h"
#include "number/arb.h"
#include "regress/audit/coordinates.h"

/* From a state, an update draws from one row of a stochastic matrix. */
typedef struct {
    const sparse_mat
        *select; /* has a single 1 in that row's column; NULL if it is the state's own */
    const sparse_mat *draw;
    double *probability;    /* of each entry, as kernel_probability has it */
    long *changed, changes; /* the coordinates that it can change */
} sweep_update;

/* A zeroed sweep has no updates. It borrows the operator and the coordinates. */
typedef struct {
    const state_coordinates *coordinates;
    sweep_update *update;
    long updates;
} sweep;

/* Leaves S without updates if the step is no sweep. */
emc_status sweep_init(sweep *S, const linear_operator *step, const state_coordinates *C,
                      emc_context *ctx);
void sweep_clear(sweep *S);

static inline long update_row(const sweep_update *update, long state)
{
    return update->select ? update->select->column[state] : state;
}

/* The entry by which an update leaves `state` on the way to `end`; or -1. */
long update_find(const sweep_update *update, const state_coordinates *C, long state, long end);

/* The probability of a transition, too high by less than the factor 1 + 2^-36 and 2^-900 more; or
 * -1 if it is impossible. */
double sweep_chance(const sweep *S, long from, long to);

/* Bets on the value that each coordinate is given, in its turn. */
typedef struct sweep_bets sweep_bets;
sweep_bets *sweep_bets_new(const sweep *S);
void sweep_bets_free(sweep_bets *bets);                     /* takes NULL */
void sweep_bets_play(sweep_bets *bets, long from, long to); /* a possible transition */

/* A ball around a lower bound on their mean wealth. */
void sweep_bets_evalue(arb_t evalue, const sweep_bets *bets);

/* Fills in the most suspect pattern, and gives the number of bets that it was chosen from. */
long sweep_bets_survey(emc_audit_result *result, const sweep_bets *bets);

#endif
