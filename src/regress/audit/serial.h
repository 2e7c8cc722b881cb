/* Whether numbers that should be independent are correlated with their successors. This only
 * chooses a hint. */
#ifndef REGRESS_AUDIT_SERIAL_H
#define REGRESS_AUDIT_SERIAL_H

#include <math.h>
#include <stdbool.h>

typedef struct {
    double pairs, sum, squares, products;
} serial_sums;

static inline void serial_add(serial_sums *s, double x, double next)
{
    s->pairs++;
    s->sum += (x + next) / 2;
    s->squares += (x * x + next * next) / 2;
    s->products += x * next;
}

/* By more than six standard errors. */
static inline bool is_serial(const serial_sums *s)
{
    double centre = s->sum * s->sum / fmax(1, s->pairs), variance = s->squares - centre;
    return variance > 0 && fabs(s->products - centre) * sqrt(s->pairs) > 6 * variance;
}

#endif
