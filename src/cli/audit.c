#include "builtins/models.h"
#include "cli/command.h"

enum { DEFAULT_ALPHA_INVERSE = 1000000 };

static emc_status run_audit(invocation *run)
{
    emc_draw_layout layout = {option_text(run, "columns"), option_text(run, "chain"), 0};
    SCOPED(fmpq_clear) fmpq alpha = {1, DEFAULT_ALPHA_INVERSE};
    OWNED(emc_label_release) emc_label *value = NULL;
    TRY(option_number(&alpha, run, "alpha"));
    TRY(option_long(&layout.thin, run, "thin", 1));
    TRY(invocation_evaluate(&value, run, "<chain>", run->operand[0]));
    emc_chain *P = value_data(value, &chain_type);
    if (!P)
        return fail(run->ctx, "CHAIN must be a finite chain, not %s", value_brief(value).text);

    SCOPED(mpq_clear) __mpq_struct level;
    mpq_init(&level);
    fmpq_get_mpq(&level, &alpha);
    emc_audit_result result;
    TRY(emc_audit_file(&result, P, run->operand[1], layout, &level, run->ctx));
    if (option_text(run, "kernel-only")) {
        result.missed.count = 0;
        result.rejected = result.kernel_rejected;
    }
    document d = doc_begin(&run->out, run->style);
    report_audit(&d, &result, chain_space(P), &alpha);
    doc_end(&d, run->notes);
    run->failed = result.rejected;
    return EMC_OK;
}

static const command_option options[] = {
    {"alpha", 0, "A", "the bound on the chance of a false alarm (default 1e-6)"},
    {"thin", 0, "S", "each row is S steps after the last (default: the file's, or 1)"},
    {"columns", 0, "A,B", "the state's columns, by name or by position from 1"},
    {"chain", 0, "COLUMN", "the column that tells stacked runs apart, if not a usual one"},
    {"kernel-only", 0, NULL, "let the runs miss a closed class of a sampler's target"},
    {0},
};

const command audit_command = {
    .name = "audit",
    .usage = "[-f FILE] CHAIN DRAWS",
    .summary = "test another sampler's draws against the exact kernel",
    .description =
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
