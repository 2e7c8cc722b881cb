/* Checking another program against exact results. Part of <exactmc.h>. The path "-" is
 * standard input. */
#ifndef EXACTMC_REGRESS_H
#define EXACTMC_REGRESS_H

/* An entry must meet each test that is asked for, and `atol` widens them all. A zeroed tolerance
 * asks for rtol = 10^-9 alone. An exact 0 is judged on the scale of the least nonzero entry, or of
 * 1 if that is less; if there is no such entry, `rtol` and `ulps` allow it no error. */
typedef struct {
    mpq_srcptr rtol; /* |theirs - exact| <= rtol |exact|; or NULL */
    mpq_srcptr atol; /* NULL: 0 */
    mpq_srcptr ulps; /* the doubles nearest to each are at most this many apart; or NULL */
    bool printed;    /* within half a unit of the last digit, as by the language's ~ */
} emc_tolerance;

/* Slips that would explain a disagreement. Several may fit at once. */
typedef enum {
    EMC_SLIP_FEW_DIGITS = 1,  /* every digit printed is right */
    EMC_SLIP_MANY_DIGITS = 2, /* right as doubles, but printed to more digits than those hold */
    EMC_SLIP_TRANSPOSED = 4,
    EMC_SLIP_REVERSED = 8,
    EMC_SLIP_LAG_AHEAD = 16,  /* their entry k is exact entry k + 1 */
    EMC_SLIP_LAG_BEHIND = 32, /* their entry k + 1 is exact entry k */
    EMC_SLIP_FACTOR = 64
} emc_slip;

/* How their rows, or their columns, were paired with the exact ones. */
typedef enum {
    EMC_MATCHED_UNNAMED,    /* in order, as they have no names */
    EMC_MATCHED_BY_NAME,    /* their names are the states */
    EMC_MATCHED_BY_POSITION /* in order, though they have other names */
} emc_matching;

typedef struct {
    bool agrees, same_shape;
    long rows, columns; /* of their numbers */
    unsigned slips;     /* the emc_slip values that fit, if they disagree */
    char factor[64];    /* theirs over exact, with EMC_SLIP_FACTOR */

    /* The rest is set only if the shapes are the same. The errors are the largest over all entries:
     * INFINITY where they have a NaN, or just one side is infinite. */
    long mismatches;
    double relative_error, ulps;
    double correct_digits; /* whole ones, by the relative error; INFINITY if there is no error */
    struct {
        long row, column; /* in the exact matrix */
        long line;        /* in their file */
        char theirs[64];
        double relative_error;
    } worst;
    emc_matching row_matching, column_matching;
} emc_comparison;

/* What their numbers are held against. Only `value` is needed. */
typedef struct {
    const emc_mat *value;  /* entries may be infinite; one row and one column are the same shape */
    const emc_mat *radius; /* bounds the errors of entries that are rounded */
    const emc_label *row_states, *column_states; /* tuples, with the state that each stands for */
} emc_reference;

/* Holds the numbers in a data file against a reference. Rows or columns that the file names by
 * its states are matched by name. It is an error if a radius is too wide to decide. Cost: a few
 * exact operations on each entry. */
emc_status emc_compare_reference(emc_comparison *result, emc_reference exact, const char *path,
                                 emc_tolerance tolerance, emc_context *ctx);

/* The same, with no states; `radius` may be NULL. */
emc_status emc_compare(emc_comparison *result, const emc_mat *exact, const emc_mat *radius,
                       const char *path, emc_tolerance tolerance, emc_context *ctx);

/* Monte Carlo estimates against an estimator. The figures are rounded; the verdict is exact. */
typedef struct {
    long count, outside; /* of the estimates, and of those too far from the mean or not finite */
    double mean, tolerance;
    struct {
        long index; /* row by row */
        double value;
        double rounding; /* what it was allowed beyond the tolerance */
    } worst;
} emc_estimates_result;

/* Each of the m numbers in the file is allowed emc_estimator_tolerance at alpha / m, and its
 * printed rounding. So right ones fail with probability at most alpha, however they depend on each
 * other. */
emc_status emc_compare_estimates(emc_estimates_result *result, emc_estimator *e, const char *path,
                                 const mpq_t alpha, emc_context *ctx);

#endif
