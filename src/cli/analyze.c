/* exactmc analyze: a report on the chain in a data file. */
#include "cli/analyze.h"

#include "cli/command.h"
#include "formats/data.h"
#include "formats/text/source.h"

#include <unistd.h>

enum { DEFAULT_LAGS = 5 };

typedef struct {
    emc_load_options load;
    const char *values; /* NULL if there are none */
    long lags, N;
} request;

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

static emc_status read_request(request *r, const invocation *run)
{
    *r = (request){.values = option_text(run, "values"), .lags = DEFAULT_LAGS};
    r->load.normalize = option_text(run, "normalize") != NULL;
    r->load.columns = option_text(run, "columns") != NULL;
    if (!r->values && (option_text(run, "steps") || option_text(run, "lags"))) {
        emc_status status = fail(run->ctx, "-n and --lags need --values");
        context_hint(run->ctx, "give a value for each state, as in --values 0,1,1");
        return status;
    }
    emc_status status = read_decimals(&r->load.decimals, option_text(run, "decimals"), run->ctx);
    if (!status)
        status = option_long(&r->N, run, "steps", 1);
    return status ? status : option_long(&r->lags, run, "lags", 0);
}

/* The argument is a list, with or without its brackets, or else a file. */
static emc_status parse_values(emc_mat **A, const char *argument, emc_context *ctx)
{
    if (!strpbrk(argument, ",[") && access(argument, F_OK) == 0)
        return emc_load_data(A, argument, ctx);
    text_buffer list = {0};
    text_printf(&list, strchr(argument, '[') ? "%s" : "[%s]", argument);
    data_table table = {0};
    emc_status status = data_table_parse(&table, span_of_text(&list), "--values", ctx);
    if (!status)
        status = data_table_to_mat(A, &table, "--values", ctx);
    if (status == EMC_INVALID) {
        context_place(ctx, "<--values>", 0, 0);
        context_hint(ctx,
                     "give a number for each state, as in --values 0,1/2,1, or a file of them");
    }
    data_table_clear(&table);
    text_clear(&list);
    return status;
}

static emc_status read_values(emc_vec **f, const char *argument, emc_chain *P, emc_context *ctx)
{
    emc_mat *A;
    emc_status status = parse_values(&A, argument, ctx);
    if (status)
        return status;
    *f = vec_from_line(A);
    emc_mat_release(A);
    if (!*f)
        return fail(ctx, "--values must be a list, not a matrix");
    status = require_vector(ctx, *f, P->size, "--values");
    if (!status && (status = require_one_closed_class(ctx, P)))
        context_hint(ctx, "leave out --values to see the law of each class");
    return status;
}

static emc_status report_on(invocation *run, emc_chain *P, const request *r)
{
    analysis a;
    analysis_init(&a, P, data_file_name(run->operand[0]));
    emc_vec *f = NULL;
    emc_status status = r->values ? read_values(&f, r->values, P, run->ctx) : EMC_OK;
    if (!status)
        status = analyze_chain(&a, option_text(run, "all-starts") != NULL, run->ctx);
    if (!status && f)
        status = analyze_values(&a, f, r->lags, r->N, run->ctx);
    if (!status && run->style.format == FORMAT_JSON)
        report_analysis_json(&run->out, &a, &run->style);
    else if (!status)
        report_analysis_text(&run->out, &a, &run->style);
    emc_vec_release(f);
    analysis_clear(&a);
    return status;
}

static emc_status run_analyze(invocation *run)
{
    request r;
    emc_chain *P = NULL;
    emc_status status = read_request(&r, run);
    if (!status)
        status = emc_load(&P, run->operand[0], &r.load, run->ctx);
    if (!status)
        status = report_on(run, P, &r);
    emc_chain_release(P);
    return status;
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
