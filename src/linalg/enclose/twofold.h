/* Balls whose midpoints are sums of two doubles, with about 106 bits: enough for the residual of a
 * solution that has 70, at a tenth of the cost of Arb. */
#ifndef LINALG_ENCLOSE_TWOFOLD_H
#define LINALG_ENCLOSE_TWOFOLD_H

#include "number/arb.h"

#include <math.h>

/* |lo| <= u |hi|, where u = 2^-53. After an overflow the radius is not finite. */
typedef struct {
    double hi, lo, radius;
} twofold;

/* More than a few underflows can lose, even if they are flushed to 0. */
#define TWOFOLD_TINY 0x1p-1000

/* A factor that makes up for the roundings in a bound of up to 2^31 positive terms. */
#define TWOFOLD_SAFETY (1 + 0x1p-20)

/* a + b exactly, by Knuth's six operations. */
static inline twofold two_sum(double a, double b)
{
    double hi = a + b, taken = hi - a;
    return (twofold){hi, (a - (hi - taken)) + (b - taken), 0};
}

/* Once multiplied by TWOFOLD_SAFETY, a bound on the size of each number in the ball. */
static inline double twofold_size(twofold x)
{
    return fabs(x.hi) + fabs(x.lo) + x.radius;
}

typedef struct {
    twofold sum;
    double size; /* the sum of the sizes of the terms */
    long terms;
} twofold_dot;

static inline twofold_dot dot_start(twofold first)
{
    return (twofold_dot){first, fabs(first.hi), 0};
}

/* Adds (hi + lo) x. With h the leading product and S the size so far, `small` is under 3u|h| and
 * wrong by 8u^2|h| at most, and the two sums that bring it in lose 4u^2 S + 3u^2|h|. */
static inline void dot_add(twofold_dot *dot, double hi, double lo, twofold x)
{
    double h = hi * x.hi;
    double small = (fma(hi, x.hi, -h) + hi * x.lo) + lo * x.hi;
    double radius = dot->sum.radius + fabs(hi) * x.radius;
    twofold leading = two_sum(dot->sum.hi, h);
    dot->sum = two_sum(leading.hi, (dot->sum.lo + leading.lo) + small);
    dot->sum.radius = radius;
    dot->size += fabs(h);
    dot->terms++;
}

/* The ball of the sum, if each hi + lo was within a relative `doubt` <= 2^-40 of its number. */
static inline twofold dot_finish(const twofold_dot *dot, double doubt)
{
    double terms = (double)dot->terms, relative = doubt + (4 * terms + 12) * 0x1p-106;
    twofold sum = dot->sum;
    sum.radius = (sum.radius + relative * dot->size) * TWOFOLD_SAFETY + terms * TWOFOLD_TINY;
    return sum;
}

/* A ball around x 2^shift, which uses x up; and the other way. */
twofold twofold_from_ball(arb_t x, long shift);
void twofold_get_ball(arb_t ball, twofold x, long shift);

#endif
