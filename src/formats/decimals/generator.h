/* From the cells of a file to the rates of a continuous-time chain. */
#ifndef FORMATS_GENERATOR_H
#define FORMATS_GENERATOR_H

#include "formats/decimals/row.h"

/* Whether the diagonal has negative entries and no positive ones, and the rows do not sum to 1. */
bool grid_is_generator(const grid *g);

/* The rates, by the rules for decimals; it sorts the grid. The diagonal of the result holds the
 * rates of loops or, for a generator, the exit rates as the file has them. */
emc_status grid_to_rates(sparse_mat **rates, grid *g, const emc_load_options *options,
                         const source *in);

#endif
