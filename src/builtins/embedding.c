/* The part of <exactmc/language.h> that knows the built-ins and their models. */
#include "builtins/estimator.h"
#include "builtins/models.h"
#include "builtins/registry.h"
#include "lang/program.h"

emc_program *emc_program_new(emc_context *ctx)
{
    return ctx ? program_new(builtin_topics, ctx) : NULL;
}

static emc_status require_given(emc_context *ctx, const void *result, const emc_label *value)
{
    return result && value ? EMC_OK : fail(ctx, "the result and the value cannot be NULL");
}

emc_status emc_value_text(char **text, const emc_label *value, emc_context *ctx)
{
    TRY(require_given(ctx, text, value));
    SCOPED(text_clear) text_buffer written = {0};
    TRY(text_add_value(&written, value, ctx));
    *text = text_export(&written);
    return EMC_OK;
}

emc_label *emc_value_from_vec(const emc_vec *v)
{
    return v ? value_from_vec(v) : NULL;
}

emc_label *emc_value_from_mat(const emc_mat *A)
{
    return A ? value_from_mat(A) : NULL;
}

emc_label *emc_value_from_dist(emc_dist *d)
{
    return d ? value_object(&dist_type, emc_dist_retain(d)) : NULL;
}

emc_label *emc_value_from_chain(emc_chain *P)
{
    return P ? value_object(&chain_type, emc_chain_retain(P)) : NULL;
}

emc_label *emc_value_from_estimator(emc_estimator *e)
{
    return e ? value_object(&estimator_type, emc_estimator_retain(e)) : NULL;
}

emc_status emc_value_to_vec(emc_vec **v, const emc_label *value, emc_context *ctx)
{
    TRY(require_given(ctx, v, value));
    return value_to_vec(v, value, "the value", ctx);
}

emc_status emc_value_to_mat(emc_mat **A, const emc_label *value, emc_context *ctx)
{
    TRY(require_given(ctx, A, value));
    return value_to_mat(A, value, "the value", ctx);
}

static emc_status require_model(emc_context *ctx, const void *result, const emc_label *value,
                                const value_type *type)
{
    TRY(require_given(ctx, result, value));
    if (!value_data(value, type))
        return fail(ctx, "the value must be %s, not %s", type->base.name, value_brief(value).text);
    return EMC_OK;
}

emc_status emc_value_to_dist(emc_dist **d, const emc_label *value, emc_context *ctx)
{
    TRY(require_model(ctx, d, value, &dist_type));
    *d = emc_dist_retain(value_data(value, &dist_type));
    return EMC_OK;
}

emc_status emc_value_to_chain(emc_chain **P, const emc_label *value, emc_context *ctx)
{
    TRY(require_model(ctx, P, value, &chain_type));
    *P = emc_chain_retain(value_data(value, &chain_type));
    return EMC_OK;
}

emc_status emc_value_to_estimator(emc_estimator **e, const emc_label *value, emc_context *ctx)
{
    TRY(require_model(ctx, e, value, &estimator_type));
    *e = emc_estimator_retain(value_data(value, &estimator_type));
    return EMC_OK;
}
