/* A comparison from the inside. */
#ifndef REGRESS_COMPARE_H
#define REGRESS_COMPARE_H

#include "formats/data.h"
#include "number/vec.h"

/* An emc_tolerance, with its defaults filled in. */
typedef struct {
    fmpq rtol, atol, ulps;
    bool by_rtol, by_ulps, by_digits;
} criteria;

void criteria_init(criteria *tests, emc_tolerance tolerance);
void criteria_clear(criteria *tests);

/* Both sides' entries are numbered row by row. */
typedef struct {
    const emc_mat *exact, *radius;
    emc_mat *rough; /* the exact entries as fractions, for the figures and the slips */
    const criteria *tests;
    data_table theirs;
    bool has_decimals; /* among their cells */

    /* An exact 0 has no size of its own for an error to be relative to. It gets that of the least
     * nonzero entry, but at most 1; or 0 if there is no such entry, or if some entry is a doubtful
     * zero: a real that can be neither told from 0 nor proved to be 0. Its rough value is 0. */
    scalar zero_scale, rough_zero_scale;
    bool has_doubtful_zero;
} comparison;

static inline long exact_count(const comparison *c)
{
    return emc_mat_rows(c->exact) * emc_mat_columns(c->exact);
}

static inline long their_count(const comparison *c)
{
    return c->theirs.rows * c->theirs.columns;
}

static inline const fmpq *matrix_item(const emc_mat *A, long k)
{
    return mat_entry(A, k / emc_mat_columns(A), k % emc_mat_columns(A));
}

static inline scalar matrix_scalar(const emc_mat *A, long k)
{
    return scalar_of_fraction(matrix_item(A, k));
}

static inline bool is_list_shape(long rows, long columns)
{
    return rows == 1 || columns == 1;
}

/* Takes a first row or column of theirs as names, with a note, if it is the one too many and lists
 * the states or counts as pandas does. */
void find_integer_names(comparison *c, const emc_reference *exact, const char *file,
                        emc_context *ctx);

/* Where the shapes are the same, moves each of their cells to the place that its names give it. */
void match_names(emc_comparison *result, comparison *c, const emc_reference *exact);

/* Fills in the rough entries and the scale of 0. */
emc_status survey_exact(comparison *c, emc_context *ctx);

/* Roughly what an error in a finite entry is relative to. */
void rough_scale(fmpq_t scale, const comparison *c, const fmpq_t rough);

/* How far a finite cell may be from the number that it was printed for. */
void printing_error(fmpq_t error, const comparison *c, const cell *theirs);

bool both_are_inf(const cell *theirs, const fmpq_t exact);

typedef struct {
    bool passes;
    double relative_error, ulps, correct_digits;
} entry_verdict;

/* Judges entry k exactly, or else fails. */
emc_status judge_entry(entry_verdict *v, const comparison *c, long k, emc_context *ctx);

/* Fills in the slips, and the factor, of a result that does not agree. */
void find_slips(emc_comparison *result, const comparison *c);

#endif
