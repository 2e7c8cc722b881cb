/* Balls around the vectors of an orbit, or around its terms and their sums. */
#ifndef LINALG_RECURRENCE_BALLS_BALL_ORBIT_H
#define LINALG_RECURRENCE_BALLS_BALL_ORBIT_H

#include "linalg/recurrence/balls/ladder.h"
#include "linalg/recurrence/recurrence.h"

/* The scales of the vectors are 1. A probe of length 0 is none. */
typedef struct {
    linear_operator A;
    bool forward;
    vector x, probe;
    power_shape shape;
    double memory; /* in bytes, that squaring may take */
} orbit_problem;

/* With a probe, what is found at a time is a number of each recurrence_order. */
enum { ORDERS = 3 };

static inline long orbit_outputs(const orbit_problem *problem)
{
    return problem->probe.length > 0 ? ORDERS : problem->x.length;
}

/* A ladder for the problem, with room for the sums. The caller sets x and A in its leading places,
 * and then completes it. The probe is in the same field. */
void orbit_ladder_begin(ladder *L, const orbit_problem *problem, field *K);
void orbit_ladder_complete(ladder *L, const orbit_problem *problem, const void *probe);
void orbit_ladder_read(void *output, ladder *L, const orbit_problem *problem, const void *probe,
                       long k);

typedef struct ball_orbit ball_orbit;

/* Encloses the outputs at time k, of which only `wanted` needs to be narrow, or all if that is -1.
 * Keeps its work in *kept, which is NULL at first, and returns the operations that it would take
 * without. */
double ball_orbit_enclose(arb_ptr output, ball_orbit **kept, const orbit_problem *problem, long k,
                          long wanted, long precision);
void ball_orbit_free(ball_orbit *O);

#endif
