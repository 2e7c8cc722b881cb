/* Crout's method on tiles. F starts as the matrix and G as its transpose, and only their lower
 * halves are worked on, so that every sum runs along two panels. */
#include "linalg/solve/dense_lu.h"

#include "base/memory.h"
#include "base/parallel.h"

#include <flint/nmod_mat.h>

/* Each step ends with the threads waiting for one another, which a short step does not repay. */
static int threads_for(double products, int threads)
{
    return products < 1 << 22 ? 1 : threads;
}

/* Gauss-Jordan elimination in place, on the leading `size` rows and columns. */
static bool tile_invert(int32_t *tile, long size, const digit_field *field)
{
    for (long k = 0; k < size; k++) {
        int32_t *pivot_column = tile + k * PANEL;
        if (pivot_column[k] == 0)
            return false;
        int32_t inverse = digit_invert(pivot_column[k], field->p);
        int32_t scaled[PANEL] = {0};
        pivot_column[k] = 1;
        panel_addmul(scaled, pivot_column, &inverse, 1, field);
        for (long c = 0; c < size; c++) {
            int32_t *column = tile + c * PANEL, multiple = -column[k];
            column[k] = 0;
            panel_addmul(column, scaled, &multiple, 1, field);
        }
        memcpy(pivot_column, scaled, sizeof scaled);
    }
    return true;
}

/* tile = -tile right'. */
static void tile_scale(int32_t *tile, const int32_t *right, const digit_field *field)
{
    int32_t negated[TILE];
    for (int e = 0; e < TILE; e++) {
        negated[e] = -tile[e];
        tile[e] = 0;
    }
    tile_addmul(tile, negated, right, PANEL, field);
}

/* Takes from tile (i, j) of F what the first j pivots remove. */
static int32_t *update_tile(panel_mat *F, const panel_mat *G, long i, long j,
                            const digit_field *field)
{
    int32_t *tile = panel_mat_at(F, i, j);
    tile_addmul(tile, panel_mat_at(F, i, 0), panel_mat_at(G, j, 0), j, field);
    return tile;
}

typedef struct {
    panel_mat *F, *G;
    const digit_field *field;
    long column;
    int32_t *pivot;
} tile_job;

static void update_below(void *data, long tile)
{
    const tile_job *job = data;
    long j = job->column, i = j + (tile + 1) * PANEL;
    update_tile(job->F, job->G, i, j, job->field);
    tile_scale(update_tile(job->G, job->F, i, j, job->field), job->pivot, job->field);
}

/* Leaves L D below the diagonal of F, -U' below that of G, and D^-1 and its transpose on them. */
static bool eliminate(panel_mat *F, panel_mat *G, const digit_field *field, int threads)
{
    long size = F->rows;
    for (long j = 0; j < size; j += PANEL) {
        int32_t *pivot = update_tile(F, G, j, j, field);
        if (!tile_invert(pivot, FLINT_MIN(PANEL, size - j), field))
            return false;
        tile_transpose(panel_mat_at(G, j, j), pivot);
        parallel_for((size - j - 1) / PANEL, threads_for(2.0 * PANEL * j * (size - j), threads),
                     update_below, &(tile_job){F, G, field, j, pivot});
    }
    return true;
}

static void arrange_column(void *data, long tile)
{
    const tile_job *job = data;
    panel_mat *F = job->F, *G = job->G;
    for (long j = tile * PANEL, i = j + PANEL; i < F->rows; i += PANEL) {
        tile_scale(panel_mat_at(F, i, j), panel_mat_at(G, j, j), job->field);
        tile_transpose(panel_mat_at(F, j, i), panel_mat_at(G, i, j));
        tile_transpose(panel_mat_at(G, j, i), panel_mat_at(F, i, j));
    }
}

/* From what `eliminate` leaves to the form that dense_lu describes. */
static void arrange_factors(panel_mat *F, panel_mat *G, const digit_field *field, int threads)
{
    parallel_for((F->rows + PANEL - 1) / PANEL,
                 threads_for(0.5 * PANEL * F->rows * F->rows, threads), arrange_column,
                 &(tile_job){.F = F, .G = G, .field = field});
    for (long i = 0; i < F->rows; i++) {
        int32_t *diagonal = panel_mat_at(F, i, i);
        *diagonal = *panel_mat_at(G, i, i) = digit_reduce(*diagonal - 1, field->p);
    }
}

/* Factors lu->factors[SOLVE_RIGHT] in place, unless one of its leading minors vanishes. */
static bool factor_in_order(dense_lu *lu, const digit_field *field, int threads)
{
    panel_mat *F = &lu->factors[SOLVE_RIGHT], *G = &lu->factors[SOLVE_LEFT];
    panel_mat_clear(G);
    panel_mat_init_transpose(G, F);
    if (!eliminate(F, G, field, threads))
        return false;
    arrange_factors(F, G, field, threads);
    return true;
}

/* The leading minors of a chain's matrix are positive, so it hardly ever needs its rows exchanged.
 * When some matrix does, FLINT finds an order in which no leading minor vanishes. */
static bool reorder_rows(dense_lu *lu, const panel_mat *A, modulus p)
{
    long size = A->rows;
    nmod_mat_t residues;
    nmod_mat_init(residues, size, size, p.prime);
    for (long i = 0; i < size; i++)
        for (long j = 0; j < size; j++)
            nmod_mat_entry(residues, i, j) = (*panel_mat_at(A, i, j) + p.prime) % p.prime;
    long rank = nmod_mat_lu(lu->row, residues, 1);
    nmod_mat_clear(residues);
    if (rank < size)
        return false;
    for (long i = 0; i < size; i++)
        for (long j = 0; j < size; j++)
            *panel_mat_at(&lu->factors[SOLVE_RIGHT], i, j) = *panel_mat_at(A, lu->row[i], j);
    return true;
}

bool dense_lu_init(dense_lu *lu, const panel_mat *A, const digit_field *field, int threads)
{
    *lu = (dense_lu){.row = allocate(A->rows, sizeof *lu->row)};
    for (long i = 0; i < A->rows; i++)
        lu->row[i] = i;
    panel_mat_init_copy(&lu->factors[SOLVE_RIGHT], A);

    return factor_in_order(lu, field, threads) ||
           (reorder_rows(lu, A, field->p) && factor_in_order(lu, field, threads));
}

void dense_lu_clear(dense_lu *lu)
{
    panel_mat_clear(&lu->factors[SOLVE_RIGHT]);
    panel_mat_clear(&lu->factors[SOLVE_LEFT]);
    deallocate(lu->row);
}

void dense_lu_solve(int32_t *b, const dense_lu *lu, solve_side side, const digit_field *field)
{
    const panel_mat *F = &lu->factors[side];
    for (long i = PANEL; i < F->rows; i += PANEL)
        panel_addmul(b + i, panel_mat_at(F, i, 0), b, i, field);
    for (long i = F->stride - PANEL; i >= 0; i -= PANEL)
        panel_addmul(b + i, panel_mat_at(F, i, i), b + i, F->rows - i, field);
}
