/* All that an audit knows of the law of one observed step. Only this file and kernel.c see how its
 * probabilities are stored. The possible transitions are numbered, row by row, as its entries. */
#ifndef REGRESS_AUDIT_KERNEL_H
#define REGRESS_AUDIT_KERNEL_H

#include "regress/audit/sweep.h"

enum { AUDIT_PRECISION = 128 };

/* A zeroed kernel can be cleared. */
typedef struct {
    emc_chain *chain;
    const sparse_mat *matrix; /* NULL for a sweep over many states */
    double *probability;
    bool is_independent; /* the matrix has one row, which stands for every state */
    sweep sweep;         /* has no updates, unless the step is one over more than a few states */
} audit_kernel;

/* The step of independent draws is two links, of which the second is their law. */
emc_status kernel_init(audit_kernel *K, emc_chain *step, bool is_independent,
                       const state_coordinates *C, emc_context *ctx);
void kernel_clear(audit_kernel *K);

/* The entries of a stochastic matrix, as kernel_probability has them; to deallocate. */
emc_status round_probabilities(double **probability, const sparse_mat *A, emc_context *ctx);

static inline long kernel_rows(const audit_kernel *K)
{
    return K->matrix ? K->matrix->rows : 0;
}

/* The row of a state. Where the rest speak of `from`, they mean such a row. */
static inline long kernel_source(const audit_kernel *K, long state)
{
    return K->is_independent ? 0 : state;
}

/* The entries out of a state run from kernel_row(K, from) up to kernel_row(K, from + 1). */
static inline long kernel_row(const audit_kernel *K, long from)
{
    return K->matrix->start[from];
}

static inline long kernel_row_size(const audit_kernel *K, long from)
{
    return kernel_row(K, from + 1) - kernel_row(K, from);
}

static inline long kernel_entries(const audit_kernel *K)
{
    return sparse_entries(K->matrix);
}

static inline long kernel_target(const audit_kernel *K, long entry)
{
    return K->matrix->column[entry];
}

/* The entry of a transition, or -1 if it is impossible. Draws are random, so this bisection takes
 * no branch on them. */
static inline long kernel_find(const audit_kernel *K, long from, long to)
{
    long entry = kernel_row(K, from);
    for (long size = kernel_row_size(K, from); size > 1; size -= size / 2)
        entry += (kernel_target(K, entry + size / 2) <= to) * (size / 2);
    return kernel_target(K, entry) == to ? entry : -1;
}

/* The bets rely on this: the error is at most 2^-48 times the probability, plus 2^-1000. */
static inline double kernel_probability(const audit_kernel *K, long entry)
{
    return K->probability[entry];
}

/* The same between any two states, or as sweep_chance has it; -1 if the step is impossible. */
static inline double kernel_chance(const audit_kernel *K, long state, long to)
{
    if (!K->matrix)
        return sweep_chance(&K->sweep, state, to);
    long entry = kernel_find(K, kernel_source(K, state), to);
    return entry < 0 ? -1 : kernel_probability(K, entry);
}

/* Balls around the probability of an entry, and around that of a step to any chosen state. */
typedef bool step_test(long from, long to, const void *data);
void kernel_enclose(arb_t p, const audit_kernel *K, long from, long entry);
void kernel_enclose_sum(arb_t p, const audit_kernel *K, long from, step_test *is_chosen,
                        const void *data);

#endif
