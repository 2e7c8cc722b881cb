/* The report of `compare` on an estimator. */
#include "report/reports.h"

#include <math.h>

static void add_worst(document *d, const emc_estimates_result *result)
{
    doc_record(d, "worst");
    doc_count(d, "index", result->worst.index);
    doc_figure(d, "value", result->worst.value, 15);
    doc_figure(d, "rounding", result->worst.rounding, 3);
    doc_close(d);
    if (result->count > 1)
        doc_printf(d, "The furthest, entry %ld,", result->worst.index);
    else
        doc_printf(d, "It");
    doc_printf(d, " is %s", figure_brief(result->worst.value, 9).text);
    if (isfinite(result->worst.value))
        doc_printf(d, ", off by %s",
                   figure_brief(fabs(result->worst.value - result->mean), 3).text);
    if (result->worst.rounding > result->tolerance / 100)
        doc_printf(d, "; its rounding allows %s more",
                   figure_brief(result->worst.rounding, 2).text);
    doc_printf(d, ".\n");
}

void report_estimates(document *d, const emc_estimates_result *result, const char *start,
                      const fmpq_t alpha)
{
    bool passes = result->outside == 0;
    doc_verdict(d, passes);
    doc_number(d, "alpha", alpha);
    doc_count(d, "estimates", result->count);
    doc_count(d, "outside", result->outside);
    doc_figure(d, "mean", result->mean, 15);
    doc_figure(d, "tolerance", result->tolerance, 3);
    doc_text(d, "start", start);
    if (result->count == 1)
        doc_printf(d, "the estimate is");
    else if (passes)
        doc_printf(d, "all %ld estimates are", result->count);
    else
        doc_printf(d, "%ld of %ld estimates %s", result->outside, result->count,
                   result->outside == 1 ? "is" : "are");
    doc_printf(d, " %swithin %s of the mean %s (alpha = %s)\n", passes ? "" : "not ",
               figure_brief(result->tolerance, 3).text, figure_brief(result->mean, 9).text,
               figure_brief(fraction_double(alpha), 6).text);
    add_worst(d, result);
    if (!passes && result->count > 1 && result->worst.index == 0 && result->worst.value == 0)
        doc_printf(d, "If the first line is a header and not an estimate, give it a name.\n");
    if (!passes)
        doc_printf(d,
                   "Each run was taken to start from %s.\nIf it did not, give average its start= "
                   "and burn=.\n",
                   start);
}
