/* The language's values in each format. In LaTeX they are for math mode, as numbers are. */
#ifndef REPORT_VALUE_H
#define REPORT_VALUE_H

#include "lang/value/value.h"
#include "report/number.h"

/* Any value on one line: in the language's syntax (escaped for Markdown), in JSON, in LaTeX, or as
 * one field of CSV. A distribution's values and a chain's states are never rounded. It fails if a
 * model is too large to write out, or a rounded number too coarse to round again. */
emc_status report_value(text_buffer *text, const emc_label *value, const report_style *style,
                        emc_context *ctx);
emc_status numerals_add_value(numeral_writer *writer, const emc_label *value,
                              const report_style *style, emc_context *ctx);

/* A state, or any plain label, never rounded. Outside JSON, a string that stands alone is written
 * without its quotes. */
void report_label(text_buffer *text, const emc_label *a, const report_style *style);

/* Whether the value is a list of lists of one length, none empty, that hold no lists. */
bool value_is_matrix(const emc_label *value);

#endif
