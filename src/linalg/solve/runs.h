/* Sparse matrices of digits, as runs of terms that are summed without reduction. */
#ifndef LINALG_SOLVE_RUNS_H
#define LINALG_SOLVE_RUNS_H

#include "base/memory.h"
#include "linalg/solve/digit.h"
#include "linalg/solve/solve.h"

typedef struct {
    int32_t row, column, weight;
} digit_entry;

/* Entries in any order, as they are found. A zeroed list is empty. */
typedef struct {
    digit_entry *entry;
    long count, capacity;
} entry_list;

static inline void entry_list_add(entry_list *list, long row, long column, int32_t weight)
{
    if (list->count == list->capacity)
        list->entry = reserve(list->entry, &list->capacity, list->count + 1, sizeof *list->entry);
    list->entry[list->count++] = (digit_entry){(int32_t)row, (int32_t)column, weight};
}

void entry_list_clear(entry_list *list);

typedef struct {
    int32_t column, weight;
} digit_term;

/* Fewer than MAX_TERMS terms of one row; a longer row takes several runs. */
typedef struct {
    int32_t row, terms;
    int32_t scale; /* for run_mat_substitute */
} term_run;

/* A zeroed run_mat is also valid, and empty. */
typedef struct {
    long runs, terms;
    term_run *run;
    digit_term *term; /* those of each run in turn */
} run_mat;

/* The square matrix with these entries or, for SOLVE_LEFT, its transpose. Its rows are taken in the
 * given order (NULL: upward), and each has a scale (NULL: all are 1). */
void run_mat_init(run_mat *A, const entry_list *entries, solve_side side, long size,
                  const int32_t *order, const int32_t *scale);
void run_mat_clear(run_mat *A);

/* x[i] = scale[i] x[i] + (A x)[i] modulo p, for each row i in turn. */
void run_mat_substitute(int32_t *x, const run_mat *A, modulus p);

/* sum + p carry += A x, exactly, keeping each sum within SUM_START_MAX. */
void run_mat_accumulate(int64_t *sum, int64_t *carry, const run_mat *A, const int32_t *x,
                        modulus p);

#endif
