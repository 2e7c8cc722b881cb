#include "regress/audit/sweep.h"

#include "base/memory.h"
#include "regress/audit/kernel.h"

#include <math.h>

/* These keep the roundings in a route, and in a sum over a row, far below what the bets allow. */
enum { MOST_UPDATES = 256, LONGEST_ROW = 1 << 16 };

void sweep_clear(sweep *S)
{
    for (long k = 0; k < S->updates; k++) {
        deallocate(S->update[k].probability);
        deallocate(S->update[k].changed);
    }
    deallocate(S->update);
    *S = (sweep){0};
}

static bool is_series(const linear_operator *step)
{
    for (long k = 0; k < step->links; k++)
        if (step->link[k].from != k || step->link[k].to != k + 1 ||
            !scalar_is_one(step->link[k].coefficient))
            return false;
    return true;
}

/* Every factor of a chain's step is stochastic, so one with an entry for each row only selects. */
static bool split_into_updates(sweep *S, const linear_operator *step, long states)
{
    S->update = allocate(step->links, sizeof *S->update);
    for (long k = 0; k < step->links; k++) {
        sweep_update *update = S->update + S->updates++;
        update->draw = step->link[k].factor;
        if (update->draw->columns != states && sparse_entries(update->draw) == states) {
            update->select = update->draw;
            update->draw = step->link[++k].factor;
        }
        if (update->draw->columns != states)
            return false;
    }
    return S->updates >= 2 && S->updates <= MOST_UPDATES;
}

/* False if it can change a coordinate that is already taken, or has too long a row. */
static bool take_coordinates(bool *is_taken, sweep_update *update, const state_coordinates *C)
{
    const sparse_mat *A = update->draw;
    long d = C->dimension;
    OWNED(deallocate) int32_t *differs = allocate(d, sizeof *differs);
    for (long state = 0; state < A->columns; state++) {
        long row = update_row(update, state);
        if (A->start[row + 1] - A->start[row] > LONGEST_ROW)
            return false;
        for (long k = A->start[row]; k < A->start[row + 1]; k++)
            for (long i = 0; A->column[k] != state && i < d; i++)
                differs[i] |= C->rank[state * d + i] ^ C->rank[A->column[k] * d + i];
    }
    update->changed = allocate(d, sizeof *update->changed);
    for (long i = 0; i < d; i++)
        if (differs[i]) {
            if (is_taken[i])
                return false;
            is_taken[i] = true;
            update->changed[update->changes++] = i;
        }
    return true;
}

emc_status sweep_init(sweep *S, const linear_operator *step, const state_coordinates *C,
                      emc_context *ctx)
{
    SCOPED(sweep_clear) sweep found = {.coordinates = C};
    OWNED(deallocate) bool *is_taken = allocate(C->dimension, sizeof *is_taken);
    if (!is_series(step) || !split_into_updates(&found, step, operator_rows(step)))
        return EMC_OK;
    for (long k = 0; k < found.updates; k++)
        if (!take_coordinates(is_taken, found.update + k, C))
            return EMC_OK;
    for (long k = 0; k < found.updates; k++)
        TRY(round_probabilities(&found.update[k].probability, found.update[k].draw, ctx));
    *S = found;
    found = (sweep){0};
    return EMC_OK;
}

long update_find(const sweep_update *update, const state_coordinates *C, long state, long end)
{
    const sparse_mat *A = update->draw;
    const int32_t *wanted = C->rank + end * C->dimension;
    long row = update_row(update, state);
    for (long k = A->start[row]; k < A->start[row + 1]; k++) {
        const int32_t *rank = C->rank + A->column[k] * C->dimension;
        long i = 0;
        while (i < update->changes && rank[update->changed[i]] == wanted[update->changed[i]])
            i++;
        if (i == update->changes)
            return k;
    }
    return -1;
}

double sweep_chance(const sweep *S, long from, long to)
{
    double p = 1 + 0x1p-38;
    for (const sweep_update *update = S->update; update < S->update + S->updates; update++) {
        long entry = update_find(update, S->coordinates, from, to);
        if (entry < 0)
            return -1;
        p *= update->probability[entry];
        from = update->draw->column[entry];
    }
    return from == to ? p + 0x1p-950 : -1;
}
