/* Derivations, with GMP's fractions for numbers. */
#include "base/memory.h"
#include "gaussian/gibbs.h"

/* The public part comes first, and borrows from the other. */
typedef struct {
    emc_derivation shown;
    derivation *source;
} exported_derivation;

typedef struct {
    mpq_ptr fraction;
    const scalar *number;
} number_pair;

enum { WORKING_NUMBERS = 6, OWN_NUMBERS = 5, NUMBERS = OWN_NUMBERS + 2 * WORKING_NUMBERS };

static void pair_working(number_pair *pair, emc_working *shown, const working *w)
{
    pair[0] = (number_pair){shown->mean, &w->mean};
    pair[1] = (number_pair){shown->variance, &w->variance};
    pair[2] = (number_pair){shown->stationary_variance, &w->stationary_variance};
    pair[3] = (number_pair){shown->asymptotic_variance, &w->asymptotic_variance};
    pair[4] = (number_pair){shown->bias, &w->bias};
    pair[5] = (number_pair){shown->mse, &w->mse};
}

static void pair_numbers(number_pair *pair, emc_derivation *shown)
{
    const derivation *d = ((exported_derivation *)shown)->source;
    pair[0] = (number_pair){shown->theta, &d->theta};
    pair[1] = (number_pair){shown->hypothesis.chance, &d->hypothesis.chance};
    pair[2] = (number_pair){shown->hypothesis.other_chance, &d->hypothesis.other_chance};
    pair[3] = (number_pair){shown->pathwise_variance, &d->pathwise_variance};
    pair[4] = (number_pair){shown->residual_variance, &d->residual_variance};
    pair_working(pair + OWN_NUMBERS, &shown->raw, &d->raw);
    pair_working(pair + OWN_NUMBERS + WORKING_NUMBERS, &shown->termwise, &d->termwise);
}

void emc_derivation_free(emc_derivation *shown)
{
    if (!shown)
        return;
    number_pair pair[NUMBERS];
    pair_numbers(pair, shown);
    for (int k = 0; k < NUMBERS; k++)
        mpq_clear(pair[k].fraction);
    derivation_free(((exported_derivation *)shown)->source);
    deallocate(shown);
}

DEFINE_OWNED(emc_derivation_free)

static emc_working borrow_working(const working *w)
{
    return (emc_working){.f = w->f,
                         .covariances = w->covariances,
                         .numerator = w->series_top,
                         .denominator = w->series_bottom,
                         .covariance_form = w->covariance_form,
                         .variance_form = w->variance_form,
                         .has_asymptotic_variance = w->has_asymptotic_variance,
                         .means = w->means,
                         .mean_form = w->mean_form};
}

/* Takes d over. */
static emc_status export_derivation(emc_derivation **result, derivation *d, emc_context *ctx)
{
    const fresh_report *h = &d->hypothesis;
    exported_derivation *both = allocate(1, sizeof *both);
    both->source = d;
    both->shown = (emc_derivation){
        .form = d->form,
        .times = d->times,
        .states = d->states,
        .pi = d->pi,
        .start = d->start,
        .raw = borrow_working(&d->raw),
        .termwise = borrow_working(&d->termwise),
        .summary = d->summary,
        .blocks = d->blocks,
        .hypothesis = {.verdict = h->verdict, .from = h->from, .other = h->other, .to = h->to},
        .has_identity = d->has_identity,
        .lag_shift = d->lag_shift,
    };
    OWNED(emc_derivation_free) emc_derivation *shown = &both->shown;
    number_pair pair[NUMBERS];
    pair_numbers(pair, shown);
    for (int k = 0; k < NUMBERS; k++)
        mpq_init(pair[k].fraction);
    for (int k = 0; k < NUMBERS; k++)
        TRY(scalar_export(pair[k].fraction, *pair[k].number, ctx));
    *result = TAKE(shown);
    return EMC_OK;
}

emc_status emc_explain(emc_derivation **result, emc_estimator *e, emc_partition *g,
                       emc_context *ctx)
{
    derivation *d;
    TRY(estimator_explain(&d, e, g, ctx));
    return export_derivation(result, d, ctx);
}

emc_status emc_gaussian_explain(emc_derivation **result, emc_estimator *e, const long *given,
                                long count, emc_context *ctx)
{
    derivation *d;
    TRY(gaussian_explain(&d, e, given, count, ctx));
    return export_derivation(result, d, ctx);
}
