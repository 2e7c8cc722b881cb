/* Mathematical prose that is written once, and comes out as text, Markdown or LaTeX.
 *
 * A template is LaTeX with a few symbols of its own, which prose.c lists; outside LaTeX, dollars
 * and braces drop out. Its directives are:
 *   %d a long;  %s another template, without directives;  %l a label;
 *   %q a scalar;  %p the same as a factor, and %b as the base of a power, in parentheses if need
 * be; %M the same with its decimal;  %g its decimal alone. Numbers and labels belong inside
 * dollars. */
#ifndef REPORT_PROSE_H
#define REPORT_PROSE_H

#include "report/document.h"

/* Start it as {.doc = document, .ctx = context}. */
typedef struct {
    document *doc;
    emc_context *ctx; /* for questions about reals */
    text_buffer pending;
    bool cut_fraction, cut_real; /* whether some number was too long for a page */
    long lines;                  /* ended so far in the pending display */
} prose;

/* Ends with a note if numbers were rounded unasked, and frees the rest. */
void prose_finish(prose *p);

/* Whether a number would be written as the style asks, and not rounded for its length. */
bool prose_fits(const prose *p, scalar x);

/* Adds to the pending text. */
void prose_add(prose *p, const char *template, ...);

/* Each adds to the pending text and then writes it out: as a paragraph, or as a displayed formula,
 * which needs no dollars. */
#define prose_paragraph(p, ...) (prose_add(p, __VA_ARGS__), prose_end_paragraph(p))
#define prose_display(p, ...) (prose_add(p, __VA_ARGS__), prose_end_display(p))
void prose_end_paragraph(prose *p);
void prose_end_display(prose *p);

/* Goes on to another line of the pending display; gives the rough width of the present one. */
void prose_break(prose *p);
long prose_line_width(const prose *p);

/* As DOC_TABLE, with templates for headers, and doc_number. doc_end_table ends it. */
#define PROSE_TABLE(p, ...) prose_table(p, STRINGS(__VA_ARGS__))
void prose_table(prose *p, const char *const *headers, int count);
void prose_cell(prose *p, scalar given);

#endif
