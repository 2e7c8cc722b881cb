/* The windows of a statistic, which its value on given draws and its mean on a chain share. */
#ifndef DIAGNOSTICS_WINDOWS_H
#define DIAGNOSTICS_WINDOWS_H

#include "number/scalar.h"

/* Among the first `draws` draws lie `whole` windows of one length, each `stride` after the last.
 * At each end there are `partial` more, which are cut short to the lengths 1, 2, ... */
typedef struct {
    long draws, length, stride, whole, partial;
} window_plan;

window_plan plan_windows(emc_statistic kind, long size, long draws);
void sum_squared_lengths(scalar *sum, window_plan plan);

/* Turns the sum, over the windows, of the squared sum of the centred draws into the statistic. */
void finish_windows(scalar *value, emc_statistic kind, window_plan plan);

#endif
