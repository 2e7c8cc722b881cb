#include "base/memory.h"
#include "builtins/estimator.h"
#include "cli/command.h"
#include "cli/guard.h"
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

static void release_derivation(void *d)
{
    derivation_free(d);
}

static const value_type derivation_type = {.base = {"a derivation", release_derivation}};

static emc_label *derive_case(emc_label *given, void *data)
{
    OWNED(emc_label_release) emc_label *value = given;
    invocation *run = data;
    emc_estimator *e = value_data(value, &estimator_type);
    derivation *d;
    if (!e) {
        context_set_invalid(run->ctx, "explain needs an estimator, not %s",
                            value_brief(value).text);
        context_hint(run->ctx, "make one with average(P, f, N)");
        return NULL;
    }
    if (derive(&d, run, e) != EMC_OK)
        return NULL;
    derivation_compare(d, run->ctx);
    return value_object(&derivation_type, d);
}

static void report_cases(document *doc, const emc_label *cases, const char *where, emc_context *ctx)
{
    const derivation *d = value_data(cases, &derivation_type);
    if (d && *where)
        doc_heading(doc, where);
    if (d)
        report_derivation(doc, d, ctx);
    for (long k = 0; !d && k < tuple_length(cases); k++) {
        SCOPED(text_clear) text_buffer narrower = {0};
        const emc_label *pair = tuple_item(cases, k);
        text_printf(&narrower, "%s %s", *where ? where : "Where", *where ? "and " : "");
        text_add(&narrower, emc_label_get_string(tuple_item(pair, 0)));
        report_cases(doc, tuple_item(pair, 1), text_view(&narrower), ctx);
    }
}

static emc_status run_explain(invocation *run)
{
    OWNED(emc_label_release) emc_label *cases = NULL;
    expression *e;
    guard_step("<expression>", 1, 1);
    TRY(program_parse(&e, run->program, "<expression>", run->operand[0]));
    TRY(program_evaluate_cases(&cases, run->program, e, &(case_handler){derive_case, run}));
    report_cases(&(document){.out = &run->out, .style = run->style}, cases, "", run->ctx);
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
