/* What an estimator needs to know of a path, as a natural number that adds up along it: the code of
 * the sum of f or, for a pathwise estimator, the number whose digits are the summary's blocks. */
#ifndef ESTIMATE_PATH_CODE_H
#define ESTIMATE_PATH_CODE_H

#include "estimate/filter.h"
#include "number/sum_code.h"

/* A zeroed one is empty. */
typedef struct {
    const emc_estimator *e;
    long passed;  /* of its times */
    scalar range; /* every code is below it */
    sum_code sums;
    scalar place; /* of the digit that was written last */
} path_code;

/* With `listed`, every path of a pathwise estimator's summary will be met, and too many are refused
 * now. */
emc_status path_code_init(path_code *code, const emc_estimator *e, bool listed, emc_context *ctx);
void path_code_clear(path_code *code);

/* The next of its times, or LONG_MAX after the last. */
long path_code_time(const path_code *code);

/* Passes that time: adds `unit` times each state's share of the code to its gain. */
void path_code_pass(path_code *code, emc_vec *gain, scalar unit);

/* A tuple of the estimates, for the codes of possible paths. */
emc_status path_code_estimates(emc_label **estimates, const path_code *code, const emc_vec *codes,
                               emc_context *ctx);

#endif
