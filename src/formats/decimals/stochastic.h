/* From the cells of a file to a transition matrix: the four rules for decimals. */
#ifndef FORMATS_STOCHASTIC_H
#define FORMATS_STOCHASTIC_H

#include "formats/decimals/recover.h"

/* The grid is left sorted, and transposed if the options say so. */
emc_status grid_to_stochastic(sparse_mat **matrix, grid *g, const emc_load_options *options,
                              const source *in);

/* Says why a sorted grid is no chain, and what to do about it. Row i is the first to be refused. */
emc_status fail_row_sum(const grid *g, long i, const emc_load_options *options, const source *in);

/* A row within 10^-places of its due sum is taken to be off by the errors of floating point. */
enum { DOUBLE_NOISE_PLACES = 12, SINGLE_NOISE_PLACES = 6 };

emc_status grid_require_square(const grid *g, const source *in);
bool grid_seems_single(const grid *g);

#endif
