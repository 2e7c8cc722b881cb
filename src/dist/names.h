/* Names of coordinates, and the values observed at some of them. */
#ifndef DIST_NAMES_H
#define DIST_NAMES_H

#include "dist/dist.h"

/* They are a tuple of distinct strings. */
emc_status require_names(emc_context *ctx, emc_label *names);

typedef struct {
    long dimension;
    const emc_label **value; /* of each coordinate, borrowed; NULL if it is not observed */
} observed_values;

#define OBSERVED_VALUES(name) SCOPED(observed_clear) observed_values name = {0}

/* From the arguments of emc_dist_observe. The names may be NULL. */
emc_status observed_init(observed_values *seen, long dimension, const emc_label *names,
                         const emc_label *coordinates, const emc_label *values, emc_context *ctx);
void observed_clear(observed_values *seen);

/* Whether a tuple has the observed values; and its other items as a new tuple, or NULL for NULL. */
bool observed_agree(const observed_values *seen, const emc_label *tuple);
emc_label *observed_remove(const observed_values *seen, const emc_label *tuple);

/* Says why it admits none of these tuples. */
emc_status refuse_observed(const observed_values *seen, const emc_space *values,
                           const emc_label *names, emc_context *ctx);

#endif
