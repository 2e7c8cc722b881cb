/* A front has one more column than rows, for the chance of leaving the set. A pivot is the sum of
 * the rest of its row, as in solve/gth.c, so every operation adds positive numbers. */
#include "linalg/enclose/multifrontal.h"

#include "base/memory.h"
#include "base/parallel.h"
#include "linalg/enclose/dense.h"

#include <stdlib.h>

emc_status float_factors_plan(float_factors *F, const float_system *M, long last, emc_context *ctx)
{
    enum { BITS_WITH_FRONTS = 128 };
    return front_tree_init(&F->tree, &M->link->rows, (front_options){last, true, BITS_WITH_FRONTS},
                           ctx);
}

void float_factors_clear(float_factors *F)
{
    front_tree_clear(&F->tree);
    deallocate(F->cells);
    deallocate(F->memory);
    deallocate(F->law);
    *F = (float_factors){0};
}

typedef struct {
    double *at;
    long size, stride, capacity;
    int32_t *place; /* in this front, of a child's neighbours */
    cpu_level level;
    int threads;
} dense_front;

static double *cell(const dense_front *D, long i, long j)
{
    return D->at + i * D->stride + j;
}

/* The last pivot of a closed chain is 0, and so is its reciprocal here. */
static void eliminate_few(const dense_front *D, long low, long high)
{
    for (long r = low; r < high; r++) {
        double *row = cell(D, r, 0), even = 0, odd = 0;
        for (long j = r + 1; j <= D->size; j += 2) {
            even += row[j];
            odd += j < D->size ? row[j + 1] : 0;
        }
        row[r] = even + odd > 0 ? 1 / (even + odd) : 0;
        for (long i = r + 1; i < high; i++)
            dense_add_multiple(cell(D, i, r + 1), *cell(D, i, r) *= row[r], row + r + 1,
                               D->size - r);
    }
    for (long i = high; i < D->size; i++) {
        double *row = cell(D, i, 0);
        for (long r = low; r < high; r++) {
            double sum = row[r];
            for (long s = low; s < r; s++)
                sum += row[s] * *cell(D, s, r);
            row[r] = sum * *cell(D, r, r);
        }
    }
}

/* Adds the ways through the pivots low..high-1 to a block. */
static void update(const dense_front *D, long low, long high, long row, long rows, long column,
                   long columns)
{
    enum { FEW_PRODUCTS = 256 };
    if (rows * columns * (high - low) > FEW_PRODUCTS) {
        dense_multiply_add((dense_update){cell(D, row, column), cell(D, row, low),
                                          cell(D, low, column), rows, high - low, columns,
                                          D->stride},
                           D->level, D->threads);
        return;
    }
    for (long i = row; i < row + rows; i++)
        for (long r = low; r < high; r++)
            dense_add_multiple(cell(D, i, column), *cell(D, i, r), cell(D, r, column), columns);
}

/* Finishes these pivots' rows and columns, which have had all from the earlier pivots. */
static void eliminate(const dense_front *D, long low, long high)
{
    enum { FEW = 8 };
    if (high - low <= FEW) {
        eliminate_few(D, low, high);
        return;
    }
    long middle = low + (high - low + FEW) / (2 * FEW) * FEW;
    eliminate(D, low, middle);
    update(D, low, middle, middle, high - middle, middle, D->size + 1 - middle);
    update(D, low, middle, high, D->size - high, middle, high - middle);
    eliminate(D, middle, high);
}

typedef struct {
    float_factors *F;
    const float_system *M;
    double *exit;  /* by rank */
    double **rest; /* what each front leaves to its parent */
    grouping tasks;
    cpu_level level;
} factoring;

static long place_in_front(const front_tree *tree, const front *f, int32_t rank)
{
    if (rank < f->first + f->pivots)
        return rank - f->first;
    const int32_t *later = tree->later + f->at;
    long low = 0;
    for (long count = f->neighbours; count > 1; count -= count / 2)
        low += later[low + count / 2] <= rank ? count / 2 : 0;
    return f->pivots + low;
}

static void add_transitions(const dense_front *D, const factoring *job, const front *f)
{
    const front_tree *tree = &job->F->tree;
    bool is_transposed = job->M->side == SOLVE_LEFT;
    for (long i = 0, r = f->first; i < f->pivots; i++, r++) {
        *cell(D, i, D->size) = job->exit[r];
        for (long k = tree->entry_start[r]; k < tree->entry_start[r + 1]; k++) {
            const ranked_entry *entry = tree->entry + k;
            long j = place_in_front(tree, f, entry->other);
            *(entry->is_in_row != is_transposed ? cell(D, i, j) : cell(D, j, i)) =
                job->M->link->hi[entry->place];
        }
    }
}

static void add_child(const dense_front *D, const factoring *job, const front *f, long c)
{
    const front_tree *tree = &job->F->tree;
    const int32_t *own = tree->later + tree->front[c].at, *later = tree->later + f->at;
    long count = tree->front[c].neighbours;
    for (long k = 0, at = 0; k < count; k++) {
        bool is_pivot = own[k] < f->first + f->pivots;
        while (!is_pivot && later[at] < own[k])
            at++;
        D->place[k] = (int32_t)(is_pivot ? own[k] - f->first : f->pivots + at);
    }
    D->place[count] = (int32_t)D->size;
    const double *rest = job->rest[c];
    for (long i = 0; i < count; i++) {
        double *row = cell(D, D->place[i], 0);
        for (long j = 0; j <= count; j++)
            row[D->place[j]] += *rest++;
    }
    deallocate(job->rest[c]);
}

static void factor_front(dense_front *D, const factoring *job, long index)
{
    const front_tree *tree = &job->F->tree;
    const front *f = tree->front + index;
    long k = f->pivots, t = f->neighbours;
    D->size = k + t;
    D->stride = D->size < 64 ? D->size + 1 : (D->size + 8) / 16 * 16 + 8; /* no power of 2 */
    D->at = reserve(D->at, &D->capacity, D->size * D->stride, sizeof *D->at);
    memset(D->at, 0, D->size * D->stride * sizeof *D->at);
    add_transitions(D, job, f);
    for (long c = f->child; c != NO_FRONT; c = tree->front[c].sibling)
        add_child(D, job, f, c);
    eliminate(D, 0, k);
    update(D, 0, k, k, t, k, t + 1);
    double *kept = job->F->cells[index];
    for (long i = 0; i < D->size; kept += i++ < k ? D->size : k)
        memcpy(kept, cell(D, i, 0), (i < k ? D->size : k) * sizeof *kept);
    double *rest = job->rest[index] = t > 0 ? reallocate(NULL, t * (t + 1), sizeof *rest) : NULL;
    for (long i = 0; i < t; i++)
        memcpy(rest + i * (t + 1), cell(D, k + i, k), (t + 1) * sizeof *rest);
}

static void factor_task(void *data, long task)
{
    const factoring *job = data;
    dense_front D = {.place = allocate(job->F->widest + 1, sizeof *D.place),
                     .level = job->level,
                     .threads = job->M->threads};
    for (long k = 0; k < group_size(&job->tasks, task); k++)
        factor_front(&D, job, group_members(&job->tasks, task)[k]);
    deallocate(D.at);
    deallocate(D.place);
}

/* Small subtrees are packed into tasks, which need nothing from each other. The fronts above them
 * make the last task, which shares out its products instead. */
static void find_tasks(grouping *tasks, const front_tree *tree, int threads)
{
    enum { TASKS_PER_THREAD = 4, PRODUCTS_PER_CELL = 30, LEAST_TASK = 1 << 22, ABOVE = -1 };
    OWNED(deallocate) double *work = allocate(tree->count, sizeof *work);
    OWNED(deallocate) long *task = allocate(tree->count, sizeof *task);
    double total = 0, packed = 0;
    for (long f = 0; f < tree->count; f++) {
        double k = tree->front[f].pivots, size = k + tree->front[f].neighbours;
        double own = size * size * (k + PRODUCTS_PER_CELL);
        total += own;
        work[f] += own;
        if (tree->front[f].parent != NO_FRONT)
            work[tree->front[f].parent] += work[f];
    }
    double most = fmax(total / TASKS_PER_THREAD / threads, LEAST_TASK);
    long count = 0;
    for (long f = tree->count - 1; f >= 0; f--) {
        long parent = tree->front[f].parent;
        task[f] = parent == NO_FRONT ? ABOVE : task[parent];
        if (task[f] == ABOVE && work[f] <= most) {
            bool is_new = count == 0 || packed + work[f] > most;
            packed = is_new ? work[f] : packed + work[f];
            task[f] = (count += is_new) - 1;
        }
    }
    for (long f = 0; f < tree->count; f++)
        task[f] = task[f] == ABOVE ? count : task[f];
    grouping_init(tasks, task, tree->count, count + 1);
}

void float_factors_find(float_factors *F, const float_system *M, bool is_closed)
{
    const front_tree *tree = &F->tree;
    F->cells = allocate(tree->count, sizeof *F->cells);
    double *next = F->memory = reallocate(NULL, (long)tree->cells, sizeof *F->memory);
    for (long f = 0; f < tree->count; f++) {
        long k = tree->front[f].pivots, t = tree->front[f].neighbours;
        F->cells[f] = next;
        next += k * (k + 2 * t);
        F->widest = FLINT_MAX(F->widest, k + t);
    }
    OWNED(deallocate) double *exit = allocate(M->size, sizeof *exit);
    OWNED(deallocate) double **rest = allocate(tree->count, sizeof *rest);
    for (long i = 0; !is_closed && i < M->size; i++)
        exit[tree->rank[i]] = M->exit[i];
    factoring job = {F, M, exit, rest, .level = cpu_level_in_use()};
    find_tasks(&job.tasks, tree, M->threads);
    parallel_for(job.tasks.count - 1, M->threads, factor_task, &job);
    factor_task(&job, job.tasks.count - 1);
    grouping_clear(&job.tasks);
    if (is_closed)
        float_factors_find_law(F);
}
