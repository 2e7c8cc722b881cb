/* How a number is best written depends on the rest of its column: integers are rounded only among
 * other numbers, and if one decimal needs an exponent, all get one. So cells are first kept as
 * drafts, which are plain bytes that can pass between processes and be joined. */
#ifndef REPORT_COLUMN_H
#define REPORT_COLUMN_H

#include "report/table.h"

/* A number that decimal() or significant() has rounded keeps its digits, whatever the style's. */
emc_status draft_add_value(text_buffer *drafts, const emc_label *value, report_style style,
                           emc_context *ctx);

/* A number as it was typed: 0.50, -1e-3 or 2/4. */
void draft_add_numeral(text_buffer *drafts, const char *numeral, report_format format);

/* Text that stays as it is. */
void draft_add_markup(text_buffer *drafts, const char *markup);

/* Adds the drafts, which fill rows of table->columns, as the table's cells. */
void table_add_drafts(report_table *table, const text_buffer *drafts);

#endif
