/* The field of fractions, in which a rational routine settles its outputs. Its elements are
 * rational scalars. It has no roots, no function but the absolute value, and only whole powers. */
#ifndef NUMBER_REAL_FRACTIONS_H
#define NUMBER_REAL_FRACTIONS_H

#include "number/real/field.h"

/* Once a number has passed the limit on bits, the status says so, and no more work is done. */
typedef struct {
    field field;
    emc_context *ctx;
    emc_status status;
} fraction_field;

fraction_field fraction_field_in(emc_context *ctx);

#endif
