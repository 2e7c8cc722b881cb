/* The numbers that are not plain labels: inf, rounded numbers, and what is computed from those. */
#ifndef LANG_VALUE_INEXACT_H
#define LANG_VALUE_INEXACT_H

#include "lang/value/value.h"

/* The number that the value stands for lies within this distance of it. A shallow copy. */
fmpq value_view_radius(const emc_label *v);

/* The radius that arithmetic passes on. A result of decimal() is meant as it stands: it has none.
 */
fmpq value_view_carried_radius(const emc_label *v);

/* A number that prints as the fraction x, and stands for one within `radius` of it. */
emc_label *value_from_ball(const fmpq_t x, const fmpq_t radius);

/* Whether there is a radius to pass on. */
bool value_is_rounded(const emc_label *v);

/* The least (side -1) or greatest (side 1) number that a finite v may stand for in arithmetic. */
void value_get_end(fmpq_t end, const emc_label *v, int side);

/* Replaces a finite *v by one that prints alike, and may also stand for `end`. */
void value_widen(emc_label **v, const fmpq_t end);

/* The floor of a finite number or a boolean. */
emc_label *number_floor(const emc_label *v);

/* A finite number rounded at 10^exponent. It fails if v is itself too coarse to tell the result. */
emc_status value_round_at(emc_label **rounded, const emc_label *v, long exponent, emc_context *ctx);

/* -v for a finite number or a boolean; a decimal stays one. */
emc_label *number_negated(const emc_label *v);

bool value_is_inf(const emc_label *v);

/* Numbers of all sorts share this type, unless they are plain. */
extern const value_type inexact_type;

#endif
