/* Checking another program against exact results. Part of <exactmc.h>. The path "-" is
 * standard input. */
#ifndef EXACTMC_REGRESS_H
#define EXACTMC_REGRESS_H

/* An entry must meet each test that is asked for, and `atol` widens them all. A zeroed tolerance
 * asks for rtol = 10^-9 alone. An exact 0 is judged on the scale of the largest finite entry. */
typedef struct {
    mpq_srcptr rtol; /* |theirs - exact| <= rtol |exact|; or NULL */
    mpq_srcptr atol; /* NULL: 0 */
    mpq_srcptr ulps; /* the doubles nearest to each are at most this many apart; or NULL */
    bool printed;    /* within half a unit of the last digit; an integer among decimals is exact */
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
} emc_comparison;

/* Holds the numbers in a data file against a matrix, whose entries may be infinite; one row and one
 * column are the same shape. If the entries are rounded, `radius` bounds their errors, and it is an
 * error if they are too coarse to decide; otherwise it is NULL. Cost: a few exact operations on
 * each entry. */
emc_status emc_compare(emc_comparison *result, const emc_mat *exact, const emc_mat *radius,
                       const char *path, emc_tolerance tolerance, emc_context *ctx);

#endif
