#include "linalg/enclose/costs.h"

#include "base/memory.h"

#include <math.h>

static double total_bits(const sparse_mat *A, long i)
{
    return sparse_is_rational(A) ? (double)fmpz_bits(A->denominator + i) : FLINT_BITS;
}

system_shape dense_shape(const sparse_mat *A, const state_set *set)
{
    system_shape shape = {.size = (double)set->size, .width = (double)set->size, .depth = 1};
    for (long p = 0; p < set->size; p++) {
        shape.entries += (double)(A->start[set->member[p] + 1] - A->start[set->member[p]]);
        shape.bits += total_bits(A, set->member[p]);
    }
    return shape;
}

/* Past a width at which nothing can be factored, the rest is taken to be as wide. */
system_shape searched_shape(const sparse_mat *A, const state_set *set)
{
    enum { WIDEST = 50000 };
    system_shape shape = dense_shape(A, set);
    OWNED(deallocate) int32_t *queue = allocate(set->size, sizeof *queue);
    OWNED(deallocate) bool *is_seen = allocate(set->size, sizeof *is_seen);
    bool is_whole = set->size == A->columns;
    is_seen[0] = true;
    shape.width = shape.depth = 0;
    for (long at = 0, queued = 1; at < queued; shape.depth++) {
        shape.width = fmax(shape.width, (double)(queued - at));
        if (shape.width > WIDEST) {
            shape.width = fmax(shape.width, (shape.size - (double)at) / 4);
            break;
        }
        for (long end = queued; at < end; at++) {
            for (long i = set->member[queue[at]], k = A->start[i]; k < A->start[i + 1]; k++) {
                long j = A->column[k], q = is_whole ? j : set_contains(set, j) ? set->place[j] : 0;
                if (!is_seen[q])
                    is_seen[queue[queued++] = (int32_t)q] = true;
            }
        }
    }
    return shape;
}

/* Samplers are taken to mix as an expander does, and to fill in as one. */
system_shape network_shape(const linear_operator *P)
{
    double size = (double)operator_rows(P);
    system_shape shape = {size, operator_cost(P), size / 2, 1, 0};
    for (const operator_link *link = P->link; link < P->link + P->links; link++)
        shape.bits += size * (total_bits(link->factor, 0) - 1);
    return shape;
}

double elimination_work(const system_shape *shape)
{
    return fmin(8 * pow(shape->width, 3) + shape->size * fmin(shape->width * shape->width, 100),
                pow(shape->size, 3) / 3);
}

static double factor_cells(const system_shape *shape)
{
    double band = 2 * shape->size * fmin(shape->width, 30);
    return fmin(band + 2 * shape->width * shape->width, shape->size * shape->size);
}

double factoring_cycles(const system_shape *shape, double work)
{
    return work / 8 + 2000 * shape->size + 100 * shape->entries;
}

double krylov_step_cycles(const system_shape *shape)
{
    return 6 * shape->entries + 20 * shape->size;
}

double krylov_cycles(const system_shape *shape)
{
    return (60 + 20 * shape->depth) * krylov_step_cycles(shape);
}

double enclosing_cycles(const system_shape *shape, long count)
{
    double each = 3000 * shape->size + 200 * shape->entries + 10 * factor_cells(shape);
    return fmin(factoring_cycles(shape, elimination_work(shape)) + (double)count * each,
                (double)count * (krylov_cycles(shape) + 3000 * shape->size));
}

/* Lifting passes over the factors for each 27 bits, and then has the fractions to reduce. */
double exact_cycles(const system_shape *shape, long count, const emc_context *ctx)
{
    double bytes = shape->size * shape->bits / 8 * 3 + 4 * factor_cells(shape);
    if (bytes > (double)ctx->limit[EMC_MAX_MEMORY] ||
        shape->bits > (double)ctx->limit[EMC_MAX_BITS])
        return INFINITY;
    double lifting =
        shape->bits / 27 * (factor_cells(shape) / 4 + shape->entries + 20 * shape->size);
    double reducing = shape->size * 40 * pow(shape->bits / FLINT_BITS + 1, 1.5);
    return elimination_work(shape) / 8 + (double)count * (lifting + reducing);
}
