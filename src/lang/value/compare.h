/* The relations. Operands of different kinds or shapes are an error, so that a slip is never false.
 */
#ifndef LANG_VALUE_COMPARE_H
#define LANG_VALUE_COMPARE_H

#include "lang/syntax/lexer.h"

/* Any relation. The right side of ~ is the pair [numbers, their tolerances]. */
emc_status values_related(bool *related, token_kind relation, const emc_label *a,
                          const emc_label *b, emc_context *ctx);

emc_status values_equal(bool *equal, const emc_label *a, const emc_label *b, emc_context *ctx);

/* Whether each number in a is within its tolerance of the one in b. `tolerance` is a number, or has
 * their shape. */
emc_status values_near(bool *near, const emc_label *a, const emc_label *b,
                       const emc_label *tolerance, emc_context *ctx);

#endif
