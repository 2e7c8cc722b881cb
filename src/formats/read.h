/* From the bytes of a file to a grid. */
#ifndef FORMATS_READ_H
#define FORMATS_READ_H

#include "formats/grid.h"

/* In the order of emc_file_format. */
#define FILE_FORMAT_NAMES "auto|table|csv|tsv|edges|pasted|json|latex|mtx|tra|drn|npy"

/* Fills a grid, zeroed but for what the caller sets, and leaves in `in` what later messages need.
 * The caller clears the grid, after a failure too. */
emc_status grid_read(grid *g, source *in, span bytes, const char *name, emc_context *ctx);

/* Each format has a test that it is the one, and a reader. */
bool is_matrix_market(const source *in);
emc_status read_matrix_market(grid *g, source *in);
bool is_drn(const source *in);
emc_status read_drn(grid *g, source *in);
bool is_transition_file(const source *in);
emc_status read_transition_file(grid *g, source *in);
bool is_json(const source *in);
emc_status read_json(grid *g, source *in);
bool is_latex(const source *in);
emc_status read_latex(grid *g, source *in);
bool is_r_vector(const source *in);
emc_status read_r_vector(grid *g, source *in);
bool is_bracketed(const source *in);
emc_status read_bracketed(grid *g, source *in);
bool is_edge_list(const source *in);
emc_status read_edge_list(grid *g, source *in);
emc_status read_table(grid *g, source *in);
emc_status read_npy(grid *g, source *in);

#endif
