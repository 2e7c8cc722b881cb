#include "builtins/gaussian.h"
#include "builtins/models.h"
#include "chain/chain.h"
#include "cli/command.h"

typedef struct {
    emc_draw_layout layout;
    fmpq alpha, resolution;
    mpq_t level; /* alpha again */
} audit_request;

static void audit_request_clear(audit_request *asked)
{
    fmpq_clear(&asked->alpha);
    fmpq_clear(&asked->resolution);
    mpq_clear(asked->level);
}

static emc_status read_request(audit_request *asked, const invocation *run)
{
    asked->layout = (emc_draw_layout){option_text(run, "columns"), option_text(run, "chain"), 0};
    TRY(option_number(&asked->alpha, run, "alpha"));
    fmpq_get_mpq(asked->level, &asked->alpha);
    TRY(option_number(&asked->resolution, run, "resolution"));
    if (fmpq_is_zero(&asked->resolution))
        return fail(run->ctx, "--resolution must be above 0");
    return option_long(&asked->layout.thin, run, "thin", 1);
}

/* One of P and the law is NULL. */
static emc_status audit_finite(invocation *run, emc_chain *P, const emc_dist *law,
                               const audit_request *asked)
{
    const char *path = run->operand[1];
    const fmpq *resolution = option_text(run, "resolution") ? &asked->resolution : NULL;
    emc_audit_result result;
    TRY(P ? emc_audit_file(&result, P, path, asked->layout, asked->level, run->ctx)
          : emc_audit_independent_file(&result, law, path, asked->layout, asked->level, run->ctx));
    if (option_text(run, "kernel-only")) {
        result.missed.count = 0;
        result.rejected = result.kernel_rejected;
    }
    document d = doc_begin(&run->out, run->style);
    report_audit(&d, &result, P ? chain_space(P) : dist_space(law), &asked->alpha, resolution);
    doc_end(&d, run->notes);
    run->failed = result.rejected || audit_is_inconclusive(&result, resolution);
    return EMC_OK;
}

static emc_status audit_normal(invocation *run, emc_gaussian *G, emc_normal *law,
                               const audit_request *asked)
{
    const char *path = run->operand[1];
    if (option_text(run, "resolution"))
        return fail(run->ctx, "--resolution is an error in the probability of one state, so it "
                              "needs a finite model");
    emc_normal_audit_result result;
    TRY(G ? emc_audit_gaussian_file(&result, G, path, asked->layout, asked->level, run->ctx)
          : emc_audit_normal_file(&result, law, path, asked->layout, asked->level, run->ctx));
    document d = doc_begin(&run->out, run->style);
    report_normal_audit(&d, &result, &asked->alpha);
    doc_end(&d, run->notes);
    run->failed = result.rejected;
    return EMC_OK;
}

static emc_status run_audit(invocation *run)
{
    SCOPED(audit_request_clear)
    audit_request asked = {.alpha = DEFAULT_ALPHA, .resolution = {1, 1}};
    OWNED(emc_label_release) emc_label *model = NULL;
    mpq_init(asked.level);
    TRY(read_request(&asked, run));
    TRY(invocation_evaluate(&model, run, "<chain>", run->operand[0]));
    emc_chain *P = value_data(model, &chain_type);
    emc_dist *d = value_data(model, &dist_type);
    TRY(P ? require_numeric_chain(run->ctx, P, "audit") : EMC_OK);
    emc_gaussian *G = value_data(model, &gaussian_type);
    OWNED(emc_normal_release) emc_normal *law = value_get_normal(model);
    if (!P && !d && !G && !law)
        return fail(run->ctx, "MODEL must be a chain or a distribution, finite or normal, not %s",
                    value_brief(model).text);
    if (!P && !G && asked.layout.thin > 0)
        return fail(run->ctx,
                    "--thin counts the steps of a chain, and independent draws have none");
    return P || d ? audit_finite(run, P, d, &asked) : audit_normal(run, G, law, &asked);
}

static const command_option options[] = {
    {"alpha", 0, "A", "the bound on the chance of a false alarm (default 1e-6)"},
    {"thin", 0, "S", "each row is S steps after the last (default: the file's, or 1)"},
    {"columns", 0, "A,B", "the state's columns, by name or by position from 1"},
    {"chain", 0, "COLUMN", "the column that tells stacked runs apart, if not a usual one"},
    {"resolution", 0, "R", "fail unless an error of R in one probability could show"},
    {"kernel-only", 0, NULL, "let the runs miss a closed class of a sampler's target"},
    {0},
};

const command audit_command = {
    .name = "audit",
    .usage = "[-f FILE] MODEL DRAWS",
    .summary = "test another sampler's draws against a chain or a distribution",
    .description =
        "MODEL is a chain, or a distribution if the draws should be independent; either\n"
        "may be finite or normal. To test a sampler whose kernel is unknown, start it\n"
        "from each value of sample(d, count), take a few steps, and audit the ends.\n"
        "DRAWS is a file, or - for standard input, with a row for each step and a column\n"
        "for each coordinate of the state: plain CSV, or as coda, JAGS, posterior, ArviZ\n"
        "or Stan write it. A correct sampler fails with probability at most alpha, at any\n"
        "length. A pass says how small an error the draws could have shown.\n",
    .example = "exactmc audit -f model.emc 'gibbs(target)' draws.csv",
    .options = options,
    .formats = FORMAT_TEXT | FORMAT_JSON,
    .min_operands = 2,
    .max_operands = 2,
    .has_model = true,
    .run = run_audit,
};
