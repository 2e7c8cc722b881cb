/* Solving with the factors of multifrontal.c. Each front works on a dense copy of its entries. */
#include "linalg/enclose/multifrontal.h"

#include "base/memory.h"
#include "linalg/enclose/dense.h"

typedef void front_pass(double *x, const double *cells, long k, long size);

static void forward_right(double *x, const double *cells, long k, long size)
{
    for (long i = 1; i < k; i++)
        x[i] += dense_dot(cells + i * size, x, i);
    for (long i = k; i < size; i++)
        x[i] += dense_dot(cells + k * size + (i - k) * k, x, k);
}

static void backward_right(double *x, const double *cells, long k, long size)
{
    for (long r = k - 1; r >= 0; r--) {
        const double *pivot = cells + r * size + r;
        x[r] = (x[r] + dense_dot(pivot + 1, x + r + 1, size - r - 1)) * *pivot;
    }
}

static void forward_left(double *x, const double *cells, long k, long size)
{
    for (long r = 0; r < k; r++) {
        const double *pivot = cells + r * size + r;
        dense_add_multiple(x + r + 1, x[r] *= *pivot, pivot + 1, size - r - 1);
    }
}

static void backward_left(double *x, const double *cells, long k, long size)
{
    for (long i = k; i < size; i++)
        dense_add_multiple(x, x[i], cells + k * size + (i - k) * k, k);
    for (long i = k - 1; i > 0; i--)
        dense_add_multiple(x, x[i], cells + i * size, i);
}

/* x is in the order of the ranks. */
static void sweep(double *x, const float_factors *F, front_pass *pass, bool is_forward)
{
    const front_tree *tree = &F->tree;
    OWNED(deallocate) double *own = allocate(F->widest, sizeof *own);
    for (long step = 0; step < tree->count; step++) {
        long index = is_forward ? step : tree->count - 1 - step;
        const front *f = tree->front + index;
        const int32_t *later = tree->later + f->at;
        long k = f->pivots, t = f->neighbours;
        for (long i = 0; i < k; i++)
            own[i] = x[f->first + i];
        for (long i = 0; i < t; i++)
            own[k + i] = x[later[i]];
        pass(own, F->cells[index], k, k + t);
        for (long i = 0; i < k; i++)
            x[f->first + i] = own[i];
        for (long i = 0; is_forward && i < t; i++)
            x[later[i]] = own[k + i];
    }
}

void float_factors_find_law(float_factors *F)
{
    long n = F->tree.size;
    OWNED(deallocate) double *x = allocate(n, sizeof *x);
    x[n - 1] = 1;
    sweep(x, F, backward_left, false);
    double total = 0;
    for (long r = 0; r < n; r++)
        total += x[r];
    F->law = allocate(n, sizeof *F->law);
    for (long i = 0; i < n; i++)
        F->law[i] = x[F->tree.rank[i]] / total;
}

bool float_factors_solve(double *y, const float_problem *problem, void *factors)
{
    const float_factors *F = factors;
    long n = F->tree.size;
    bool is_left = problem->M->side == SOLVE_LEFT;
    y[n] = problem->kind == PROBLEM_POISSON ? dense_dot(F->law, problem->r, n) : 0;
    OWNED(deallocate) double *x = allocate(n, sizeof *x);
    for (long i = 0; i < n; i++)
        x[F->tree.rank[i]] = problem->r[i] - y[n];
    sweep(x, F, is_left ? forward_left : forward_right, true);
    sweep(x, F, is_left ? backward_left : backward_right, false);
    for (long i = 0; i < n; i++)
        y[i] = x[F->tree.rank[i]];
    return true;
}
