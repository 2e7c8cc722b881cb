/* A sequence as a sum of terms c n^j r^n. */
#ifndef LINALG_RECURRENCE_CLOSED_FORM_H
#define LINALG_RECURRENCE_CLOSED_FORM_H

#include "linalg/recurrence/recurrence.h"

/* The form of t_n, and that of the sum of t_|i - j| over 0 <= i, j < n. Each leaves the form alone
 * unless the generating function has been found, and the terms and every r are fractions. */
emc_status recurrence_closed_form(emc_closed_form *form, recurrence *R, emc_context *ctx);
emc_status recurrence_toeplitz_form(emc_closed_form *form, recurrence *R, emc_context *ctx);

#endif
