/* The language's numbers. One is a label that holds a scalar, unless it also remembers how it is to
 * be printed. That never changes its value, and arithmetic forgets it. */
#ifndef LANG_VALUE_NUMBER_H
#define LANG_VALUE_NUMBER_H

#include "label/label.h"
#include "number/round.h"

typedef struct {
    scalar value;
    long digits; /* significant ones, from digits=; or 0, and it prints as `written` */
    decimal written;
    bool was_rounded; /* to become `written`, so that more digits would mislead */
} styled_number;

/* How a number prints, or NULL for any value that has no style. */
const styled_number *value_get_style(const emc_label *v);

/* A view of a number, or 1 or 0 for a boolean. */
static inline scalar value_scalar(const emc_label *v)
{
    return label_kind(v) == EMC_LABEL_OBJECT ? value_get_style(v)->value : label_scalar(v);
}

/* Whether it is a number or a boolean. */
static inline bool value_is_scalar(const emc_label *v)
{
    return label_is_immediate(v) || v->kind == EMC_LABEL_NUMBER || value_get_style(v);
}

static inline bool value_is_inf(const emc_label *v)
{
    return value_is_scalar(v) && scalar_is_infinite(value_scalar(v));
}

/* Whether it is a boolean or a whole number, which may be a real that is plainly one. */
bool value_get_integer(fmpz_t n, const emc_label *v, emc_context *ctx);

/* Whether it is a formula whose values are all integers. */
bool value_is_whole_formula(const emc_label *v);

/* The number that this decimal is, printing as it. The caller has bounded the exponent. */
emc_label *value_from_decimal(const decimal *d, bool was_rounded);

/* The same value, with each finite number in it printing to that many significant digits. */
emc_label *value_with_digits(const emc_label *v, long digits);

/* -v for a finite number or a boolean, in the same style. */
emc_label *number_negated(const emc_label *v);

/* Adds a scalar in the language's syntax: a real as the fraction that it plainly is, as a short
 * expression, or as "≈ " and REAL_DIGITS digits. */
enum { REAL_DIGITS = 15 };
emc_status text_add_scalar(text_buffer *text, scalar x, emc_context *ctx);

#endif
