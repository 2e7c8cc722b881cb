/* The choice among the routes to a proved solution, and what each keeps for the next solve. */
#ifndef LINALG_ENCLOSE_ROUTES_H
#define LINALG_ENCLOSE_ROUTES_H

#include "linalg/enclose/costs.h"
#include "linalg/enclose/multifrontal.h"
#include "linalg/enclose/stiff.h"

typedef enum { ROUTE_KRYLOV, ROUTE_FACTORS, ROUTE_STIFF, ROUTES } solving_route;

/* Zero it, and set the shape. It serves one operator. */
typedef struct {
    system_shape shape;
    bool is_ruled_out[ROUTES]; /* as it has failed, or for a test */
    emc_error refusal;         /* of the factors, if they are too large */
    float_system floats[2];    /* by side */
    long float_precision[2];
    float_factors factors;
    stiff_solver stiff;
} route_finder;

void route_finder_clear(route_finder *finder);

/* Takes the cheapest route that works, and says which. A network has only the first. If the
 * operator's balls are too wide, those of x are not finite. It fails at a limit, or if every route
 * has been ruled out. */
emc_status enclose_solution(arb_ptr x, solving_route *taken, const markov_problem *problem,
                            route_finder *finder, long precision, emc_context *ctx);

#endif
