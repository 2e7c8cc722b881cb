/* exactmc analyze: a report on the chain in a data file. */
#include "cli/command.h"
#include "formats/data.h"
#include "formats/text/source.h"

#include <unistd.h>

enum { DEFAULT_LAGS = 5 };

static emc_status read_decimals(emc_decimals *decimals, const char *choice, emc_context *ctx)
{
    static const char *const names[] = {[EMC_DECIMALS_AUTO] = "auto",
                                        [EMC_DECIMALS_EXACT] = "exact",
                                        [EMC_DECIMALS_NEAREST] = "nearest"};
    for (*decimals = EMC_DECIMALS_AUTO; *decimals <= EMC_DECIMALS_NEAREST; ++*decimals)
        if (!choice || strcmp(choice, names[*decimals]) == 0)
            return EMC_OK;
    return fail(ctx, "--decimals must be auto, exact or nearest, not \"%s\"",
                span_brief(span_of(choice)).text);
}

/* The argument is a list, with or without its brackets, or else a file. */
static emc_status parse_values(emc_mat **A, const char *argument, emc_context *ctx)
{
    if (!strpbrk(argument, ",[") && access(argument, F_OK) == 0)
        return emc_load_data(A, argument, ctx);
    SCOPED(text_clear) text_buffer list = {0};
    text_printf(&list, strchr(argument, '[') ? "%s" : "[%s]", argument);
    SCOPED(data_table_clear) data_table table = {0};
    if (data_table_parse(&table, span_of_text(&list), "--values", ctx) == EMC_OK &&
        data_table_to_mat(A, &table, "--values", ctx) == EMC_OK)
        return EMC_OK;
    if (ctx->error.status != EMC_INVALID)
        return EMC_LIMIT;
    context_place(ctx, "<--values>", 0, 0);
    return with_hint(ctx,
                     "give a number for each state, as in --values 0,1/2,1, or a file of them");
}

static emc_status read_values(emc_vec **f, const char *argument, emc_chain *P, emc_context *ctx)
{
    OWNED(emc_mat_release) emc_mat *A = NULL;
    TRY(parse_values(&A, argument, ctx));
    *f = vec_from_line(A);
    if (!*f)
        return fail(ctx, "--values must be a list, not a matrix");
    TRY(require_vector(ctx, *f, emc_chain_size(P), "--values"));
    if (require_one_closed_class(ctx, P) != EMC_OK)
        return with_hint(ctx, "leave out --values to see the law of each class");
    return EMC_OK;
}

static emc_status run_analyze(invocation *run)
{
    emc_context *ctx = run->ctx;
    const char *values = option_text(run, "values");
    if (!values && (option_text(run, "steps") || option_text(run, "lags"))) {
        context_set_invalid(ctx, "-n and --lags need --values");
        return with_hint(ctx, "give a value for each state, as in --values 0,1,1");
    }
    emc_load_options load = {.normalize = option_text(run, "normalize"),
                             .columns = option_text(run, "columns")};
    long N = 0, lags = DEFAULT_LAGS;
    TRY(read_decimals(&load.decimals, option_text(run, "decimals"), ctx));
    TRY(option_long(&N, run, "steps", 1));
    TRY(option_long(&lags, run, "lags", 0));

    OWNED(emc_chain_release) emc_chain *P = NULL;
    OWNED(emc_vec_release) emc_vec *f = NULL;
    SCOPED(analysis_clear) analysis a = {0};
    TRY(emc_load(&P, run->operand[0], &load, ctx));
    if (values)
        TRY(read_values(&f, values, P, ctx));
    TRY(analyze_chain(&a, P, option_text(run, "all-starts"), ctx));
    if (values)
        TRY(analyze_values(&a.moments, P, f, lags, N, ctx));
    document d = doc_begin(&run->out, run->style);
    report_analysis(&d, &a, data_file_name(run->operand[0]));
    doc_end(&d, run->notes);
    return EMC_OK;
}

static const command_option options[] = {
    {"values", 0, "LIST", "a number for each state, as in 0,1/2,1, or a file of them"},
    {"steps", 'n', "N", "the variance and ESS of their average over N steps"},
    {"lags", 0, "K", "their covariances up to lag K (default 5)"},
    {"normalize", 0, NULL, "divide each row by its sum, as for counts"},
    {"columns", 0, NULL, "the file's columns sum to 1, not its rows"},
    {"decimals", 0, "HOW", "exact: as written; nearest: read 0.333 as 1/3"},
    {"all-starts", 0, NULL, "absorption from every state, however large the table"},
    {0},
};

const command analyze_command = {
    .name = "analyze",
    .usage = "DATA [--values LIST] [-n N]",
    .summary = "report on the chain in a data file",
    .description =
        "Reports the classes, period, reversibility, stationary laws and absorption of\n"
        "the chain in DATA: a table, an edge list, a pasted matrix, a Matrix Market file,\n"
        "or a model from PRISM or Storm; - is standard input. With --values it adds their\n"
        "mean, lagged covariances and asymptotic variance.\n",
    .example = "exactmc analyze weather.csv --values 0,1 -n 100",
    .options = options,
    .formats = FORMAT_TEXT | FORMAT_JSON,
    .min_operands = 1,
    .max_operands = 1,
    .run = run_analyze,
};
