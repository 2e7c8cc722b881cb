/* The steps of a Gaussian chain as independent standard normal innovations, each a linear function
 * of the state before and the state after. Independent draws are the case with no state before. */
#ifndef REGRESS_AUDIT_INNOVATIONS_H
#define REGRESS_AUDIT_INNOVATIONS_H

#include "number/arb.h"

/* A number that is known to lie within `radius` of `middle`. */
typedef struct {
    double middle, radius;
} interval;

/* What is new in one coordinate, given the state before and the earlier coordinates of its move. */
typedef struct {
    long coordinate;
    bool is_determined; /* nothing is: it is 0, where the others have the variance 1 */
    double *weight;     /* on the centred state before, and then on that after */
} innovation;

/* A step is one of the moves. Each draws some coordinates, and leaves the rest alone. */
typedef struct {
    double probability; /* to within a rounding */
    long first, count;  /* of its innovations */
} gaussian_move;

/* A zeroed model can be cleared. */
typedef struct {
    long dimension, moves, innovations;
    double *mean, *deviation; /* of each coordinate, under the stationary law */
    gaussian_move *move;
    innovation *innovation;
} innovation_model;

emc_status innovations_of_law(innovation_model *model, const emc_normal *law, emc_context *ctx);
emc_status innovations_of_chain(innovation_model *model, const emc_gaussian *G, long thin,
                                emc_context *ctx);
void innovation_model_clear(innovation_model *model);

/* Whether the move could take the one state to the other: the rest overlap, and what is determined
 * may be 0. If so, value[i] encloses its i-th innovation. No number is above 2^200 in size. */
bool move_explains(interval *value, const innovation_model *model, const gaussian_move *move,
                   const interval *before, const interval *after);

/* Bets on the innovations. They borrow the model. Freeing takes NULL. */
typedef struct innovation_bets innovation_bets;
innovation_bets *innovation_bets_new(const innovation_model *model);
void innovation_bets_free(innovation_bets *bets);

/* Plays the step that ends `time` >= 1 steps into its run; false if it is impossible. */
bool innovation_bets_play(innovation_bets *bets, const interval *before, const interval *after,
                          long time);

/* A ball around a lower bound on their mean wealth. */
void innovation_bets_evalue(arb_t evalue, const innovation_bets *bets);

/* Fills in the finding and the resolution, and gives the part of that which is due to rounding. The
 * threshold is log(1/alpha). */
double innovation_bets_survey(emc_normal_audit_result *result, const innovation_bets *bets,
                              double threshold);

#endif
