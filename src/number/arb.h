/* Arb stands beside FLINT 2 and inside FLINT 3. */
#ifndef NUMBER_ARB_H
#define NUMBER_ARB_H

#include "base/status.h"

#include <gmp.h>
#include <mpfr.h>

#include <flint/flint.h>

#if __FLINT_RELEASE >= 30000
#include <flint/acb.h>
#include <flint/arb.h>
#include <flint/arb_fmpz_poly.h>
#include <flint/arb_hypgeom.h>
#include <flint/arb_mat.h>
#else
#include <acb.h>
#include <arb.h>
#include <arb_fmpz_poly.h>
#include <arb_hypgeom.h>
#include <arb_mat.h>
#endif

/* Declares a ball that is 0, and is cleared when its block is left. */
#define BALL(name)                                                                                 \
    SCOPED(ball_clear) arb_t name;                                                                 \
    arb_init(name)

static inline void ball_clear(arb_t *ball)
{
    arb_clear(*ball);
}

#define COMPLEX_BALL(name)                                                                         \
    SCOPED(complex_ball_clear) acb_t name;                                                         \
    acb_init(name)

static inline void complex_ball_clear(acb_t *ball)
{
    acb_clear(*ball);
}

#endif
