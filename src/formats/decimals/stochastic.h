/* From the cells of a file to a transition matrix: the four rules for decimals. */
#ifndef FORMATS_STOCHASTIC_H
#define FORMATS_STOCHASTIC_H

#include "formats/decimals/recover.h"

/* The grid is left sorted, and transposed if the options say so. */
emc_status grid_to_stochastic(sparse_mat **matrix, grid *s, const emc_load_options *options,
                              const source *in);

/* Says why row i of a sorted grid, which has been set in `row`, cannot be a state's, and what to
 * do about it. */
emc_status fail_row_sum(const grid *s, long i, const integer_row *row, precision printed,
                        const emc_load_options *options, const source *in);

#endif
