/* The working for one average of a derivation, in words. */
#ifndef REPORT_WORKING_H
#define REPORT_WORKING_H

#include "report/prose.h"

/* Templates for what is averaged ("H") and for the average ("\\word{termwise}"). */
typedef struct {
    const char *term, *average;
} working_names;

void report_working(prose *p, const emc_derivation *d, const emc_working *w, working_names names);

#endif
