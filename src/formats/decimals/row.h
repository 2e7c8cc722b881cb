/* A row of cells as integers over one denominator. */
#ifndef FORMATS_ROW_H
#define FORMATS_ROW_H

#include "formats/grid.h"
#include "linalg/sparse/sparse.h"

/* One is used for row after row, so that its integers are allocated once. It starts zeroed. */
typedef struct {
    fmpz *weight; /* of each cell */
    long capacity;
    fmpz_t denominator, sum, factor;
    double bits; /* in the weights of all the rows so far */
} integer_row;

void integer_row_clear(integer_row *row);

/* From nonnegative cells, unless the rows so far are past a limit. Cost: linear, with a gcd only
 * where a denominator does not divide the common one so far. */
emc_status integer_row_set(integer_row *row, const cell *cells, long count, emc_context *ctx);

/* The same for row i of a sorted grid. */
emc_status integer_row_from_grid(integer_row *row, const grid *g, long i, emc_context *ctx);

/* Ends a row of the builder with these numbers; if `normalise`, over their positive sum. */
void integer_row_append(sparse_builder *builder, const integer_row *row, const cell *cells,
                        long count, bool normalise);

/* The sum of a generator's row, whose diagonal is held without its sign; over the denominator. */
void generator_row_excess(fmpz_t excess, const integer_row *row, const cell *cells, long count);

#endif
