#include "linalg/solve/factors.h"

#include "base/memory.h"
#include "linalg/solve/markowitz.h"

/* Solving on the left is solving with the transpose, whose triangles are U' and L'. */
static void store_triangles(modular_factors *factors, const sparse_elimination *elimination)
{
    long size = elimination->size;
    const entry_list *triangle[] = {&elimination->lower, &elimination->upper};
    int32_t *reversed = allocate(size, sizeof *reversed);
    for (long k = 0; k < size; k++)
        reversed[k] = elimination->order[size - 1 - k];
    for (solve_side side = SOLVE_RIGHT; side <= SOLVE_LEFT; side++) {
        run_mat_init(&factors->forward[side], triangle[side], side, size, elimination->order, NULL);
        run_mat_init(&factors->backward[side], triangle[!side], side, size, reversed,
                     elimination->inverse);
    }
    deallocate(reversed);
}

/* The core's rows and columns have these indices in the whole matrix; NULL if it is the whole. */
static bool factor_core(modular_factors *factors, const panel_mat *core, const int32_t *index,
                        const digit_field *field, int threads)
{
    if (!dense_lu_init(&factors->core, core, field, threads))
        return false;
    factors->core_size = core->rows;
    int32_t *row = factors->core_source[SOLVE_RIGHT] = allocate(core->rows, sizeof *row);
    int32_t *column = factors->core_source[SOLVE_LEFT] = allocate(core->rows, sizeof *column);
    for (int32_t k = 0; k < core->rows; k++)
        column[k] = index != NULL ? index[k] : k;
    for (long k = 0; k < core->rows; k++)
        row[k] = column[factors->core.row[k]];
    return true;
}

emc_status factors_init(modular_factors *factors, bool *regular, const digit_layer *layer,
                        long size, const digit_field *field, double most_fill, emc_context *ctx)
{
    *factors = (modular_factors){0};
    int threads = context_threads(ctx);
    if (layer_is_dense(layer)) {
        *regular = factor_core(factors, &layer->dense[SOLVE_RIGHT], NULL, field, threads);
        return EMC_OK;
    }
    SCOPED(sparse_elimination_clear) sparse_elimination elimination;
    TRY(sparse_elimination_init(&elimination, &layer->sparse[SOLVE_RIGHT], size, field->p,
                                most_fill, ctx));
    store_triangles(factors, &elimination);
    *regular = factor_core(factors, &elimination.core, elimination.order + elimination.pivots,
                           field, threads);
    return EMC_OK;
}

void factors_clear(modular_factors *factors)
{
    for (solve_side side = SOLVE_RIGHT; side <= SOLVE_LEFT; side++) {
        run_mat_clear(&factors->forward[side]);
        run_mat_clear(&factors->backward[side]);
        deallocate(factors->core_source[side]);
    }
    dense_lu_clear(&factors->core);
}

double factors_work(const modular_factors *factors)
{
    double core = (double)factors->core_size;
    return core * core / DENSE_ADVANTAGE + (double)factors->forward[SOLVE_RIGHT].terms +
           (double)factors->backward[SOLVE_RIGHT].terms;
}

void factors_solve(int32_t *b, int32_t *scratch, const modular_factors *factors, solve_side side,
                   const digit_field *field)
{
    const int32_t *source = factors->core_source[side], *target = factors->core_source[!side];
    run_mat_substitute(b, &factors->forward[side], field->p);
    for (long k = 0; k < factors->core_size; k++)
        scratch[k] = b[source[k]];
    dense_lu_solve(scratch, &factors->core, side, field);
    for (long k = 0; k < factors->core_size; k++)
        b[target[k]] = scratch[k];
    run_mat_substitute(b, &factors->backward[side], field->p);
}
