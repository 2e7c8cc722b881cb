/* The operators on numbers and lists. Each returns a new value, or NULL after an error. */
#ifndef LANG_VALUE_ARITHMETIC_H
#define LANG_VALUE_ARITHMETIC_H

#include "lang/syntax/lexer.h"

/* One of .. + - * / % @ ^ */
emc_label *value_arithmetic(token_kind op, const emc_label *a, const emc_label *b,
                            emc_context *ctx);
emc_label *value_negate(const emc_label *a, emc_context *ctx);

/* The sum of a list's items, which are numbers or lists of one shape, and the product of its
 * numbers. Both take near-linear time in the size of the result. */
emc_label *value_sum(const emc_label *list, emc_context *ctx);
emc_label *value_product(const emc_label *list, emc_context *ctx);

/* The dot product of a vector with v, or with column j >= 0 of v. The caller checks the shapes. */
emc_label *list_dot(const emc_label *u, const emc_label *v, long j, emc_context *ctx);

/* a @ b for vectors and matrices, and a power of a matrix. */
emc_label *matrix_product(const emc_label *a, const emc_label *b, emc_context *ctx);
emc_label *matrix_power(const emc_label *a, scalar k, emc_context *ctx);

/* Whether a value is a model that stands for a matrix where one is expected, as a chain does. */
bool value_has_rows(const emc_label *v);

/* That matrix or, for any other value, the value itself. */
emc_label *value_as_matrix(const emc_label *v, emc_context *ctx);

/* The same if `other` is a list, so that the two can be compared. */
emc_label *value_to_match(const emc_label *v, const emc_label *other, emc_context *ctx);

/* a op b where both are small integers or booleans and the result is small; otherwise NULL, and
 * no error. */
static inline emc_label *small_arithmetic(token_kind op, const emc_label *a, const emc_label *b)
{
    if (!label_is_immediate(a) || !label_is_immediate(b))
        return NULL;
    long x = label_immediate_value(a), y = label_immediate_value(b), z;
    if (op == TOKEN_PLUS)
        z = x + y;
    else if (op == TOKEN_MINUS)
        z = x - y;
    else if (op == TOKEN_MODULO && y > 0)
        z = x % y + (x % y < 0 ? y : 0);
    else if (op != TOKEN_TIMES || __builtin_mul_overflow(x, y, &z))
        return NULL;
    return z >= -LABEL_SMALL_MAX && z <= LABEL_SMALL_MAX ? label_small(z) : NULL;
}

#endif
