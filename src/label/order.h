/* The ascending order of labels. */
#ifndef LABEL_ORDER_H
#define LABEL_ORDER_H

#include "label/label.h"

/* The sign of a - b. Numbers go by value, strings by code points, false before true, and tuples by
 * their first items that differ, a shorter one first. Different kinds are an error. */
emc_status label_order(int *order, const emc_label *a, const emc_label *b, emc_context *ctx);

#endif
