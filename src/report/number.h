/* The one place where a number becomes text, JSON (a string), LaTeX (for math mode, without the
 * dollars) or a point of a plot. The cost is that of finding the digits. */
#ifndef REPORT_NUMBER_H
#define REPORT_NUMBER_H

#include "lang/value/value.h"
#include "report/digit_queue.h"
#include "report/style.h"

/* Numbers of the library, with commas between them. */
void report_numbers(text_buffer *text, const fmpq *x, long count, report_style style);
#define report_number(text, x, style) report_numbers(text, x, 1, style)

/* A number of the language. It fails if a digit of a real is undecided. */
emc_status queue_number(digit_queue *queue, const emc_label *value, const report_style *style,
                        emc_context *ctx);

/* A number or a boolean, or its logarithm, which is right far outside the range of doubles; NaN if
 * the axis has no place for it. */
emc_status number_coordinate(double *y, const emc_label *value, bool is_log, emc_context *ctx);

/* A measurement, to that many digits. */
brief figure_brief(double x, int digits);

/* How many significant digits a decimal has. */
long decimal_digits(const decimal *d);

#endif
