/* Each pivot is eliminated at once from the active rows that hold it. A row that grows long, such
 * as that of a state which leads everywhere, would then be searched for every pivot; it is set
 * aside for the core instead, and catches up in a single sweep at the end. */
#include "linalg/solve/markowitz.h"

#include "base/memory.h"
#include "linalg/solve/layers.h"
#include "linalg/solve/pivot_queue.h"

#include <math.h>

enum { FIRST_ROOM = 6 };

typedef enum { ACTIVE, SET_ASIDE, ELIMINATED } row_state;

/* Row i and column i of what is left of the matrix, without the diagonal entry. */
typedef struct {
    digit_term *term; /* once eliminated, its row of -U */
    long terms, term_capacity;
    int32_t *holder; /* the rows that have, or once had, a term in the column */
    long holders, holder_capacity;
    long column_terms;
    int32_t diagonal;
    row_state state;
} cross;

typedef struct {
    sparse_elimination *result;
    modulus p;
    cross *cross;
    pivot_queue queue;
    long longest_active_row;
    long terms_added;
    int32_t *slot; /* by column: where the term lies in the row being changed, if it has one */
} eliminator;

static void add_term(eliminator *work, int32_t i, digit_term term)
{
    cross *row = work->cross + i, *column = work->cross + term.column;
    if (row->terms == row->term_capacity)
        row->term =
            reserve(row->term, &row->term_capacity, 2 * row->terms + FIRST_ROOM, sizeof term);
    row->term[row->terms++] = term;
    if (column->holders == column->holder_capacity)
        column->holder = reserve(column->holder, &column->holder_capacity,
                                 2 * column->holders + FIRST_ROOM, sizeof i);
    column->holder[column->holders++] = i;
    work->terms_added++;
    column->column_terms++;
}

/* Markowitz's cost is the product of the two counts. Its square root keeps the queue short. */
static void update_cost(eliminator *work, long i)
{
    const cross *c = work->cross + i;
    if (c->state == ACTIVE)
        pivot_queue_set(&work->queue, i,
                        (long)sqrt(4 * (double)c->terms * (double)c->column_terms));
}

static void load_matrix(eliminator *work, const run_mat *A)
{
    const digit_term *term = A->term;
    for (const term_run *run = A->run; run < A->run + A->runs; run++) {
        for (long k = 0; k < run->terms; k++, term++) {
            if (term->column == run->row)
                work->cross[run->row].diagonal = term->weight;
            else
                add_term(work, run->row, *term);
        }
    }
    for (long i = work->result->size - 1; i >= 0; i--)
        update_cost(work, i);
}

/* Records that the pivot's row clears `weight` from row i. */
static void record_multiple(eliminator *work, long i, long pivot, int32_t weight)
{
    sparse_elimination *result = work->result;
    entry_list_add(&result->lower, i, pivot,
                   digit_multiply(-weight, result->inverse[pivot], work->p));
}

static void eliminate_from_row(eliminator *work, int32_t i, long pivot)
{
    cross *row = work->cross + i;
    const cross *source = work->cross + pivot;
    int32_t *slot = work->slot;
    for (int32_t k = 0; k < row->terms; k++)
        slot[row->term[k].column] = k;
    int64_t weight = row->term[slot[pivot]].weight;
    digit_term last = row->term[--row->terms];
    row->term[slot[pivot]] = last;
    slot[last.column] = slot[pivot];
    record_multiple(work, i, pivot, (int32_t)weight);

    for (long k = 0; k < source->terms; k++) {
        int32_t j = source->term[k].column;
        int64_t change = weight * source->term[k].weight;
        if (j == i)
            row->diagonal = digit_reduce(row->diagonal + change, work->p);
        else if (slot[j] < row->terms && row->term[slot[j]].column == j)
            row->term[slot[j]].weight = digit_reduce(row->term[slot[j]].weight + change, work->p);
        else
            add_term(work, i, (digit_term){j, digit_reduce(change, work->p)});
    }
}

static void eliminate_pivot(eliminator *work, int32_t pivot)
{
    sparse_elimination *result = work->result;
    cross *c = work->cross + pivot;
    c->state = ELIMINATED;
    result->order[result->pivots++] = pivot;
    int32_t inverse = result->inverse[pivot] = digit_invert(c->diagonal, work->p);
    for (digit_term *term = c->term; term < c->term + c->terms; term++) {
        term->weight = digit_multiply(term->weight, -inverse, work->p);
        entry_list_add(&result->upper, pivot, term->column, term->weight);
        work->cross[term->column].column_terms--;
    }
    for (long k = 0; k < c->holders; k++) {
        cross *row = work->cross + c->holder[k];
        if (row->state == ACTIVE && row->terms > work->longest_active_row)
            row->state = SET_ASIDE;
        if (row->state == ACTIVE)
            eliminate_from_row(work, c->holder[k], pivot);
    }
    for (long k = 0; k < c->holders; k++)
        update_cost(work, c->holder[k]);
    for (long k = 0; k < c->terms; k++)
        update_cost(work, c->term[k].column);
}

/* A pivot adds its row and column to the sparse factors and takes them from the dense ones. */
static bool pivot_pays(const eliminator *work, const cross *c)
{
    long left = work->result->size - work->result->pivots;
    return c->terms + c->column_terms <= 2 + 2 * left / DENSE_ADVANTAGE;
}

static emc_status require_core(emc_context *ctx, const sparse_elimination *result)
{
    double left = (double)(result->size - result->pivots);
    return require_within(ctx, EMC_MAX_MEMORY, 3 * sizeof(int32_t) * left * left,
                          "the linear system");
}

static emc_status eliminate_cheap_pivots(eliminator *work, double most_fill, emc_context *ctx)
{
    double most_terms = (double)work->terms_added + most_fill;
    for (long i; (i = pivot_queue_pop(&work->queue)) >= 0;) {
        if ((double)work->terms_added > most_terms)
            TRY(require_core(ctx, work->result));
        const cross *c = work->cross + i;
        if (c->state == ACTIVE && c->diagonal != 0 && pivot_pays(work, c))
            eliminate_pivot(work, (int32_t)i);
    }
    return require_core(ctx, work->result);
}

/* Eliminates every pivot from a row that was set aside, which is spread over `dense`. */
static void catch_up(eliminator *work, long i, int32_t *dense)
{
    for (long k = 0; k < work->result->pivots; k++) {
        int32_t pivot = work->result->order[k];
        int64_t weight = dense[pivot];
        if (weight == 0)
            continue;
        dense[pivot] = 0;
        record_multiple(work, i, pivot, (int32_t)weight);
        const cross *source = work->cross + pivot;
        for (const digit_term *term = source->term; term < source->term + source->terms; term++)
            dense[term->column] =
                digit_reduce(dense[term->column] + weight * term->weight, work->p);
    }
}

static void collect_core(eliminator *work)
{
    sparse_elimination *result = work->result;
    int32_t *index = result->order + result->pivots;
    long size = 0;
    for (int32_t i = 0; i < result->size; i++) {
        if (work->cross[i].state != ELIMINATED) {
            index[size++] = i;
            result->inverse[i] = 1;
        }
    }
    panel_mat_init(&result->core, size, size);
    int32_t *dense = allocate(result->size, sizeof *dense);
    for (long i = 0; i < size; i++) {
        const cross *row = work->cross + index[i];
        dense[index[i]] = row->diagonal;
        for (long k = 0; k < row->terms; k++)
            dense[row->term[k].column] = row->term[k].weight;
        if (row->state == SET_ASIDE)
            catch_up(work, index[i], dense);
        for (long j = 0; j < size; j++) {
            *panel_mat_at(&result->core, i, j) = dense[index[j]];
            dense[index[j]] = 0;
        }
    }
    deallocate(dense);
}

emc_status sparse_elimination_init(sparse_elimination *result, const run_mat *A, long size,
                                   modulus p, double most_fill, emc_context *ctx)
{
    *result = (sparse_elimination){.size = size,
                                   .order = allocate(size, sizeof *result->order),
                                   .inverse = allocate(size, sizeof *result->inverse)};
    eliminator work = {.result = result,
                       .p = p,
                       .cross = allocate(size, sizeof *work.cross),
                       .longest_active_row = 16 + 8 * (long)sqrt((double)size),
                       .slot = allocate(size, sizeof *work.slot)};
    pivot_queue_init(&work.queue, size);
    load_matrix(&work, A);
    emc_status status = eliminate_cheap_pivots(&work, most_fill, ctx);
    if (status == EMC_OK)
        collect_core(&work);
    for (long i = 0; i < size; i++) {
        deallocate(work.cross[i].term);
        deallocate(work.cross[i].holder);
    }
    pivot_queue_clear(&work.queue);
    deallocate(work.cross);
    deallocate(work.slot);
    return status;
}

void sparse_elimination_clear(sparse_elimination *result)
{
    deallocate(result->order);
    deallocate(result->inverse);
    entry_list_clear(&result->lower);
    entry_list_clear(&result->upper);
    panel_mat_clear(&result->core);
}
