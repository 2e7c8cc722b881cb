#include "linalg/enclose/routes.h"

#include "base/memory.h"
#include "linalg/enclose/refine.h"

enum { BITS_IN_A_ROUND = 80 };

void route_finder_clear(route_finder *finder)
{
    float_system_clear(finder->floats);
    float_system_clear(finder->floats + 1);
    float_factors_clear(&finder->factors);
    stiff_solver_clear(&finder->stiff);
}

/* Reals that were known only roughly are converted again. */
static const float_system *floats_for(route_finder *finder, const markov_problem *problem,
                                      long precision, int threads)
{
    float_system *M = finder->floats + problem->side;
    long *known = finder->float_precision + problem->side;
    if (*known == 0 || (M->doubt > 0x1p-100 && *known < precision)) {
        float_system_clear(M);
        float_system_init(M, problem->P, problem->side, threads);
        *known = precision;
    }
    return M;
}

static bool try_krylov(arb_ptr x, const markov_problem *problem, const float_system *M,
                       double cycles, const route_finder *finder, long precision)
{
    double steps =
        cycles / krylov_step_cycles(&finder->shape) * (1 + (double)precision / BITS_IN_A_ROUND);
    krylov_solver solver = {steps, NULL};
    bool is_solved = enclose_by_refinement(
        x, problem, M, (approximate_solver){krylov_solve, &solver, NULL}, precision);
    deallocate(solver.room);
    return is_solved;
}

/* The last pivot of a closed chain takes up the rounding errors of all the other equations. If it
 * turns out to be seldom visited, the likeliest state takes its place. */
static bool factor(float_factors *F, const float_system *M, bool is_closed, emc_context *ctx)
{
    float_factors_find(F, M, is_closed);
    long last = 0, likeliest = 0;
    for (long i = 0; is_closed && i < M->size; i++) {
        last = F->tree.rank[i] == M->size - 1 ? i : last;
        likeliest = F->law[i] > F->law[likeliest] ? i : likeliest;
    }
    if (!is_closed || !(F->law[last] < 0x1p-20 * F->law[likeliest]))
        return true;
    float_factors_clear(F);
    if (float_factors_plan(F, M, likeliest, ctx) != EMC_OK)
        return false;
    float_factors_find(F, M, is_closed);
    return true;
}

static bool try_factors(arb_ptr x, const markov_problem *problem, const float_system *M,
                        float_factors *F, long precision, emc_context *ctx)
{
    if (!F->cells && !factor(F, M, problem->kind != PROBLEM_TRANSIENT, ctx))
        return false;
    return enclose_by_refinement(x, problem, M,
                                 (approximate_solver){float_factors_solve, F, F->law}, precision);
}

static double known_work(const route_finder *finder)
{
    return finder->factors.tree.rank ? finder->factors.tree.work : elimination_work(&finder->shape);
}

/* Krylov steps get as long as factoring would take. */
static solving_route cheapest_route(double *budget, const route_finder *finder, long precision)
{
    const system_shape *shape = &finder->shape;
    const bool *is_out = finder->is_ruled_out;
    double rounds = floor((double)precision / BITS_IN_A_ROUND) - 1;
    if (!is_out[ROUTE_STIFF] && 4 * rounds * (shape->entries + shape->size) > known_work(finder))
        return ROUTE_STIFF;
    *budget = is_out[ROUTE_FACTORS] ? INFINITY : factoring_cycles(shape, known_work(finder));
    if (!is_out[ROUTE_KRYLOV] && !(finder->factors.cells && !is_out[ROUTE_FACTORS]) &&
        krylov_cycles(shape) < *budget)
        return ROUTE_KRYLOV;
    return is_out[ROUTE_FACTORS] ? ROUTE_STIFF : ROUTE_FACTORS;
}

static void rule_out(route_finder *finder, solving_route route)
{
    finder->is_ruled_out[route] = true;
    if (route == ROUTE_FACTORS)
        float_factors_clear(&finder->factors);
}

/* Once the order of elimination is known, so is its cost, and the choice is made again. Where the
 * factors fail, the chain is too stiff for Krylov steps as well. */
static bool try_in_doubles(arb_ptr x, solving_route route, double budget, const float_system *M,
                           const markov_problem *problem, route_finder *finder, long precision,
                           emc_context *ctx)
{
    if (route == ROUTE_FACTORS && !finder->factors.tree.rank) {
        if (float_factors_plan(&finder->factors, M, ANY_LAST, ctx) != EMC_OK) {
            rule_out(finder, ROUTE_FACTORS);
            finder->is_ruled_out[ROUTE_STIFF] = true;
            finder->refusal = ctx->error;
        }
        return false;
    }
    if (route == ROUTE_KRYLOV ? try_krylov(x, problem, M, budget, finder, precision)
                              : try_factors(x, problem, M, &finder->factors, precision, ctx))
        return true;
    rule_out(finder, route);
    rule_out(finder, ROUTE_KRYLOV);
    return false;
}

/* Balls that show no midpoint yet say nothing about the routes. */
static bool is_usable(const markov_problem *problem)
{
    bool has_midpoint = !problem->b;
    for (long i = 0; problem->b && i < problem->size; i++) {
        if (!arb_is_finite(problem->b + i))
            return false;
        has_midpoint |= arb_is_nonzero(problem->b + i);
    }
    return has_midpoint;
}

static emc_status refuse(const route_finder *finder, emc_context *ctx)
{
    if (finder->refusal.status != EMC_OK) {
        ctx->error = finder->refusal;
        return EMC_LIMIT;
    }
    context_set_invalid(ctx, "no route solves the linear system");
    return mark_fixed_limit(ctx);
}

emc_status enclose_solution(arb_ptr x, solving_route *taken, const markov_problem *problem,
                            route_finder *finder, long precision, emc_context *ctx)
{
    if (!operator_as_sparse(problem->P))
        finder->is_ruled_out[ROUTE_FACTORS] = finder->is_ruled_out[ROUTE_STIFF] = true;
    for (double budget;;) {
        *taken = cheapest_route(&budget, finder, precision);
        if (*taken == ROUTE_STIFF)
            return finder->is_ruled_out[ROUTE_STIFF]
                       ? refuse(finder, ctx)
                       : enclose_stiff(x, problem, &finder->stiff, precision, ctx);
        const float_system *M = floats_for(finder, problem, precision, context_threads(ctx));
        if (!M->is_in_range) {
            rule_out(finder, ROUTE_KRYLOV);
            rule_out(finder, ROUTE_FACTORS);
        } else if (!(M->doubt <= MOST_DOUBT) || !is_usable(problem)) {
            _arb_vec_indeterminate(x, problem->size);
            return EMC_OK;
        } else if (try_in_doubles(x, *taken, budget, M, problem, finder, precision, ctx)) {
            return EMC_OK;
        }
    }
}
