/* The language's values in each format. In LaTeX they are for math mode, as numbers are. */
#ifndef REPORT_VALUE_H
#define REPORT_VALUE_H

#include "report/number.h"

/* Any value on one line: in the language's syntax (escaped for Markdown), in JSON, in LaTeX, or as
 * one field of CSV. States and outcomes are never rounded. It fails if a model is too large to
 * write out, or a rounded number too coarse to round again. */
emc_status report_value(text_buffer *text, const emc_label *value, report_style style,
                        emc_context *ctx);

/* The same in whole lines. In CSV, Markdown and LaTeX, a distribution or a chain is a table; in the
 * first two so is a list, with an item in each row. `sink` may be NULL. */
emc_status report_result(text_buffer *text, text_sink *sink, const emc_label *value,
                         report_style style, emc_context *ctx);

/* A state, or any plain label. Outside JSON, a string that stands alone loses its quotes. */
void report_label(text_buffer *text, const emc_label *a, report_format format);

/* If the text ends in a JSON object, gives that the key "notes", unless there are none. */
void json_add_notes(text_buffer *json, const emc_space *notes);

/* Whether the value is a list of lists of one length, none empty, that hold no lists. */
bool value_is_matrix(const emc_label *value);

#endif
