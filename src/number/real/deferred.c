#include "number/real/deferred.h"

#include "base/memory.h"
#include "number/real/fractions.h"
#include "number/vector.h"

emc_status suggest_digits(emc_context *ctx, emc_status status)
{
    emc_limit limit = ctx->error.limit;
    if (status == EMC_LIMIT && (limit == EMC_MAX_BITS || limit == EMC_MAX_MEMORY))
        context_hint(ctx, "ask for a decimal with --digits, which needs no fraction");
    return status;
}

static bool is_classified(const computation *c, const void *unused)
{
    (void)unused;
    return c->nature != NATURE_UNKNOWN;
}

/* Once its sources have been classified. */
static void classify(computation *c)
{
    bool is_rational = c->routine->settle || c->routine->is_rational;
    bool has_deferred = false;
    for (long k = 0; k <= c->inputs; k++) {
        const computation *from = computation_source(c, k);
        is_rational &= !from || from->nature == NATURE_FRACTION;
        has_deferred |= from && from->nature != NATURE_REAL;
    }
    c->nature = is_rational ? NATURE_FRACTION : has_deferred ? NATURE_MIXED : NATURE_REAL;
}

static computation_nature nature_of(computation *c)
{
    long count = 0;
    OWNED(deallocate) computation **order = computations_in_order(&count, c, is_classified, NULL);
    for (long k = 0; k < count; k++)
        classify(order[k]);
    return c->nature;
}

bool scalar_is_deferred(scalar x)
{
    return scalar_is_real(x) && nature_of(computation_of(x)) == NATURE_FRACTION;
}

static bool needs_no_settling(const computation *c, const void *unused)
{
    (void)unused;
    return c->fraction || c->nature == NATURE_REAL;
}

static computation **list_unsettled(long *count, scalar x)
{
    *count = 0;
    if (!scalar_is_real(x) || nature_of(computation_of(x)) == NATURE_REAL)
        return NULL;
    return computations_in_order(count, computation_of(x), needs_no_settling, NULL);
}

double settling_cost(scalar x)
{
    long count;
    OWNED(deallocate) computation **order = list_unsettled(&count, x);
    double cycles = 0;
    for (long k = 0; k < count; k++)
        if (order[k]->nature == NATURE_FRACTION)
            cycles += order[k]->exact_cost + BALL_CYCLES * order[k]->cost;
    return cycles;
}

/* A view of the fraction that x has been found to be, or else x. */
static scalar settled(scalar x)
{
    const scalar *fractions = scalar_is_real(x) ? computation_of(x)->fraction : NULL;
    return fractions ? fractions[output_index(x)] : x;
}

static emc_status settle(computation *c, emc_context *ctx)
{
    OWNED(deallocate) scalar *input = scalars_new(c->inputs);
    for (long i = 0; i < c->inputs; i++)
        input[i] = settled(c->input[i]);
    scalar *output = scalars_new(c->outputs);
    routine_arguments given = {input, c->shared ? c->shared->fraction : NULL, c};
    fraction_field fractions = fraction_field_in(ctx);
    if (c->routine->settle)
        fractions.status = c->routine->settle(output, given, ctx);
    else
        c->routine->run(output, given, &fractions.field);
    if (fractions.status != EMC_OK) {
        scalars_free(output, c->outputs);
        return fractions.status;
    }
    c->fraction = output;
    c->precision = 0;
    return EMC_OK;
}

emc_status scalar_settle(scalar *x, emc_context *ctx)
{
    bool wants_digits = ctx->patience == PATIENCE_FOR_DIGITS;
    PATIENCE(ctx, PATIENCE_ENDLESS);
    long count;
    OWNED(deallocate) computation **order = list_unsettled(&count, *x);
    for (long k = 0; k < count; k++) {
        emc_status status = order[k]->nature == NATURE_FRACTION ? settle(order[k], ctx) : EMC_OK;
        if (status == EMC_LIMIT && wants_digits)
            context_hint(ctx, "the fraction is needed here, perhaps for a tie or an exact 0");
        if (status != EMC_OK)
            return wants_digits ? status : suggest_digits(ctx, status);
    }
    scalar_set(x, settled(*x));
    return EMC_OK;
}

emc_status vector_settle(vector *v, emc_context *ctx)
{
    if (vector_is_rational(v))
        return EMC_OK;
    for (long i = 0; i <= v->length; i++)
        TRY(scalar_settle(v->general + i, ctx));
    vector_from_weights(v, v->general, v->length, vector_scale(v));
    return EMC_OK;
}

bool scalar_get_fraction(mpq_t result, scalar x)
{
    SCALAR(fraction);
    if (scalar_is_deferred(x)) {
        emc_context *ctx = emc_context_new();
        scalar_set(&fraction, x);
        scalar_settle(&fraction, ctx);
        emc_context_free(ctx);
        x = fraction;
    }
    if (scalar_is_rational(x))
        fmpq_get_mpq(result, &x.fraction);
    return scalar_is_rational(x);
}
