/* The working for one average of a derivation, in words. */
#ifndef REPORT_WORKING_H
#define REPORT_WORKING_H

#include "estimate/derivation.h"
#include "report/prose.h"

/* Templates for what is averaged ("H") and for the average ("\\word{termwise}"). */
typedef struct {
    const char *term, *average;
} working_names;

/* What follows "too large", where something was left undone. */
static inline const char *or_too_hard(const derivation *d)
{
    return d->has_reals ? ", or its real numbers too hard to compare," : "";
}

void report_working(prose *p, const derivation *d, const working *w, working_names names);

#endif
