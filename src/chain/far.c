#include "chain/far.h"

#include "base/memory.h"
#include "chain/worst.h"
#include "linalg/recurrence/orbit.h"
#include "linalg/recurrence/power.h"
#include "number/real/deferred.h"

/* With reals, steps up to this time suit exact proofs better. */
enum { NEAR_TIME = 16 };

typedef struct {
    vector start;
    orbit *of;
} kept_orbit;

typedef struct far_times {
    double delivered; /* the cycles of the exact answers so far, while there was a choice */
    kept_orbit law, deviation;
    worst_distances *worst;
} far_times;

void far_times_free(far_times *far)
{
    if (!far)
        return;
    vector_clear(&far->law.start);
    vector_clear(&far->deviation.start);
    orbit_release(far->law.of);
    orbit_release(far->deviation.of);
    worst_distances_release(far->worst);
    deallocate(far);
}

static far_times *far_times_of(emc_chain *P)
{
    return P->far ? P->far : (P->far = allocate(1, sizeof *P->far));
}

/* Many cheap answers, as in a table, count as one dear one. */
static bool is_far(emc_chain *P, long t, double exact, double balls, const emc_context *ctx)
{
    if (!operator_is_rational(&P->step))
        return t > NEAR_TIME;
    if (should_defer(ctx, exact + far_times_of(P)->delivered, balls))
        return true;
    P->far->delivered += exact;
    return false;
}

static bool may_be_far(const emc_chain *P, long t, const emc_context *ctx)
{
    return t > 0 && (operator_is_rational(&P->step) ? isfinite(ctx->patience)
                                                    : !operator_holds_formula(&P->step));
}

bool defer_marginal(vector *law, emc_chain *P, const vector *pi, long t, const emc_context *ctx)
{
    if (!may_be_far(P, t, ctx))
        return false;
    kept_orbit *kept = pi ? &far_times_of(P)->deviation : &far_times_of(P)->law;
    bool is_kept = kept->of && vector_identical(&kept->start, law);
    double exact = operator_power_cost(law, &P->step, t, ctx);
    if (!is_far(P, t, exact, is_kept ? 0 : orbit_cost(&P->step, t), ctx))
        return false;
    if (!is_kept) {
        vector_set(&kept->start, law);
        if (pi)
            vector_subtract(law, pi);
        orbit_release(kept->of);
        kept->of = orbit_new(law, &P->step, true, NULL, (power_shape){.is_centred = pi}, ctx);
    }
    orbit_vector(law, kept->of, t, exact);
    return true;
}

bool defer_worst_distance(scalar *distance, emc_chain *P, const vector *pi, long t,
                          const emc_context *ctx)
{
    if (!may_be_far(P, t, ctx))
        return false;
    far_times *far = far_times_of(P);
    double exact = matrix_power_cost(&P->step, t, (double)vector_bits(pi), ctx);
    double balls = far->worst ? 0 : BALL_CYCLES * worst_distance_cost(&P->step, t, ctx);
    if (!is_far(P, t, exact, balls, ctx))
        return false;
    if (!far->worst)
        far->worst = worst_distances_new(&P->step, pi, ctx);
    worst_distance_at(distance, far->worst, t, exact);
    return true;
}
