/* Mathematical prose that is written once, and comes out as text, Markdown or LaTeX.
 *
 * A template is LaTeX with a few symbols of its own, which prose.c lists; outside LaTeX, dollars
 * and braces drop out. Its directives are:
 *   %d a long;  %s another template, without directives;  %l a label;
 *   %q an fmpq;  %p the same as a factor, and %b as the base of a power, in parentheses if need be;
 *   %m an mpq;  %M the same, with its decimal;  %g its decimal alone.
 * Numbers and labels belong inside dollars. */
#ifndef REPORT_PROSE_H
#define REPORT_PROSE_H

#include "report/table.h"

/* Start it as {.out = text, .style = style}. */
typedef struct {
    text_buffer *out;
    const report_style *style;
    text_buffer pending;
    bool rounded; /* whether some number was too long for a page */
    long lines;   /* ended so far in the pending display */
} prose;

/* Ends with a note if numbers were rounded unasked, and frees the rest. */
void prose_finish(prose *p);

/* Whether a number would be written as the style asks, and not rounded for its length. */
bool prose_fits(const prose *p, mpq_srcptr x);

/* Adds to the pending text. */
void prose_add(prose *p, const char *template, ...);

/* Each adds to the pending text and then writes it out: as a paragraph, or as a displayed formula,
 * which needs no dollars. */
void prose_paragraph(prose *p, const char *template, ...);
void prose_display(prose *p, const char *template, ...);

/* Goes on to another line of the pending display; gives the rough width of the present one. */
void prose_break(prose *p);
long prose_line_width(const prose *p);

void prose_cell(prose *p, report_table *table, const fmpq_t x);
void prose_table(prose *p, report_table *table); /* and clears it */
void prose_heading(prose *p, const char *title);

/* A template without directives as markup, borrowed until the next call; nothing may be pending. */
const char *prose_markup(prose *p, const char *template);

#endif
