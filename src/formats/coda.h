/* The CODA files of JAGS and BUGS. STEMindex.txt has a line "name first last" for each variable,
 * which says where its lines "iteration value" are in STEMchain1.txt, STEMchain2.txt and so on. */
#ifndef FORMATS_CODA_H
#define FORMATS_CODA_H

#include "base/text.h"

/* Appends the table that coda makes of them, with CHAIN, ITER and a column for each variable: of
 * all chains if the path is the index's, and of one if it is that chain's. It appends nothing if
 * the path is neither, or the other file is not there. */
emc_status coda_read_table(text_buffer *table, const char *path, emc_context *ctx);

#endif
