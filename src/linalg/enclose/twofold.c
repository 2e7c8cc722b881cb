#include "linalg/enclose/twofold.h"

enum { BITS = 128, LEAST_EXPONENT = -940, MOST_EXPONENT = 1000 };

/* Takes the double that is nearest to the midpoint out of x. */
static double take_double(arb_t x)
{
    if (arf_cmpabs_2exp_si(arb_midref(x), LEAST_EXPONENT) < 0)
        return 0;
    double taken = arf_get_d(arb_midref(x), ARF_RND_NEAR);
    BALL(part);
    arb_set_d(part, taken);
    arb_sub(x, x, part, BITS);
    return taken;
}

twofold twofold_from_ball(arb_t x, long shift)
{
    if (arb_is_zero(x))
        return (twofold){0};
    arb_mul_2exp_si(x, x, shift);
    if (!arb_is_finite(x) || arf_cmpabs_2exp_si(arb_midref(x), MOST_EXPONENT) > 0)
        return (twofold){.radius = INFINITY};
    double hi = take_double(x);
    twofold near = two_sum(hi, take_double(x));
    arb_add_error_arf(x, arb_midref(x));
    if (!mag_is_zero(arb_radref(x)))
        near.radius = mag_get_d(arb_radref(x)) + TWOFOLD_TINY;
    return near;
}

void twofold_get_ball(arb_t ball, twofold x, long shift)
{
    BALL(low);
    arb_set_d(ball, x.hi);
    mag_set_d(arb_radref(ball), x.radius);
    arb_set_d(low, x.lo);
    arb_add(ball, ball, low, BITS);
    if (shift != 0)
        arb_mul_2exp_si(ball, ball, shift);
}
