/* The reports. Those that take a document add to its open record. */
#ifndef REPORT_REPORTS_H
#define REPORT_REPORTS_H

#include "analysis/analysis.h"
#include "estimate/derivation.h"
#include "lang/program.h"
#include "report/document.h"

void report_analysis(document *d, const analysis *a, const char *file);
void report_derivation(document *doc, const derivation *d, emc_context *ctx);
/* The resolution is the one that was asked for, or NULL. */
bool audit_is_inconclusive(const emc_audit_result *result, const fmpq *resolution);
void report_audit(document *d, const emc_audit_result *result, const emc_space *states,
                  const fmpq_t alpha, const fmpq *resolution);
void report_normal_audit(document *d, const emc_normal_audit_result *result, const fmpq_t alpha);
void report_estimates(document *d, const emc_estimates_result *result, const char *start,
                      const fmpq_t alpha);

/* `rank` is 0 for a number, 1 for a list, which is one row, and 2 for a matrix. `criterion` says in
 * a few words what was asked of each entry. */
void report_comparison(document *d, const emc_comparison *result, const emc_mat *exact, int rank,
                       const char *criterion);

/* One statement's result, in text, JSON, TAP or JUnit. `s` is NULL for an error that is the
 * whole file's. What needs a count is left to the tally, such as TAP's "ok 7". */
void report_outcome(text_buffer *text, const char *file, const statement_info *s, const outcome *o,
                    const report_style *style, emc_context *ctx);

/* An error as users see it: the place and the cause, the line with a caret, and what to do. */
void report_error(text_buffer *text, const diagnostic *d, const report_style *style);

/* A line such as "note: ...". */
void report_remark(text_buffer *text, const char *kind, text_colour colour, const char *remark,
                   const report_style *style);

/* An error from a data file or a limit has a place but no excerpt. This reads the line again, if it
 * is in an ordinary file. */
void diagnostic_fetch_excerpt(diagnostic *d);

#endif
