#include "base/memory.h"
#include "builtins/estimator.h"
#include "cli/command.h"
#include "gaussian/gibbs.h"
#include "latent/average.h"

static emc_status explain_gaussian(derivation **d, emc_estimator *e, const emc_label *given,
                                   emc_context *ctx)
{
    bool listed = value_get_kind(given) == VALUE_LIST;
    long count = listed ? tuple_length(given) : 0;
    OWNED(deallocate) long *coordinates = allocate(count, sizeof *coordinates);
    for (long k = 0; k < count && listed; k++) {
        listed = label_is_small(tuple_item(given, k));
        coordinates[k] = label_small_value(tuple_item(given, k));
    }
    if (!listed)
        return fail(ctx, "on a Gaussian chain, --given must be a list of coordinates, not %s",
                    value_brief(given).text);
    return gaussian_explain(d, e, coordinates, count, ctx);
}

/* The summary is read as termwise reads it. */
static emc_status explain_latent(derivation **d, invocation *run, emc_estimator *e,
                                 emc_label *given)
{
    OWNED(emc_label_release)
    emc_label *raw = value_object(&estimator_type, emc_estimator_retain(e));
    OWNED(emc_label_release) emc_label *termwise = NULL;
    TRY(emc_program_call(&termwise, run->program, "termwise",
                         (emc_argument[]){{NULL, raw}, {NULL, given}}, 2));
    const emc_estimator *conditioned = value_data(termwise, &estimator_type);
    if (!conditioned || conditioned->source != e)
        return fail(run->ctx, "--given needs the built-in termwise, which the program redefines");
    return latent_explain(d, e, true, conditioned->term_summary, run->ctx);
}

static emc_status derive(derivation **d, invocation *run, emc_estimator *e)
{
    if (!option_text(run, "given"))
        return observable_space(e->f) ? latent_explain(d, e, false, NULL, run->ctx)
                                      : estimator_explain(d, e, NULL, run->ctx);
    OWNED(emc_label_release) emc_label *given = NULL;
    OWNED(emc_label_release) emc_label *shown = NULL;
    TRY(invocation_evaluate(&given, run, "<--given>", option_text(run, "given")));
    if (observable_space(e->f))
        return explain_latent(d, run, e, given);
    if (!e->chain)
        return explain_gaussian(d, e, given, run->ctx);
    TRY(program_tabulate(&shown, run->program, given, emc_chain_states(e->chain), "<--given>"));
    OWNED(emc_partition_release) emc_partition *g = emc_partition_new(shown);
    return estimator_explain(d, e, g, run->ctx);
}

static emc_status run_explain(invocation *run)
{
    OWNED(emc_label_release) emc_label *value = NULL;
    TRY(invocation_evaluate(&value, run, "<expression>", run->operand[0]));
    emc_estimator *e = value_data(value, &estimator_type);
    if (!e) {
        context_set_invalid(run->ctx, "explain needs an estimator, not %s",
                            value_brief(value).text);
        return with_hint(run->ctx, "make one with average(P, f, N)");
    }
    OWNED(derivation_free) derivation *d = NULL;
    TRY(derive(&d, run, e));
    report_derivation(&(document){.out = &run->out, .style = run->style}, d, run->ctx);
    return EMC_OK;
}

static const command_option options[] = {
    {"given", 0, "FUNCTION", "the summary to condition on; for a Gaussian chain, its coordinates"},
    {0},
};

const command explain_command = {
    .name = "explain",
    .usage = "[-f FILE] ESTIMATOR [--given FUNCTION]",
    .summary = "derive the variance of an average, as a textbook would",
    .description =
        "Shows the stationary law, the target, each lag's covariance and weight, and closed\n"
        "forms in the lag and in N. With --given it also derives the Rao-Blackwellized\n"
        "average, says whether the hypothesis of the variance theorem holds or which\n"
        "transition breaks it, and gives each term of the variance identity.\n",
    .example = "exactmc explain -f model.emc raw --given '(x, z) -> x'",
    .options = options,
    .formats = FORMAT_TEXT | FORMAT_MARKDOWN | FORMAT_LATEX,
    .min_operands = 1,
    .max_operands = 1,
    .has_model = true,
    .run = run_explain,
};
