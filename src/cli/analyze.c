/* exactmc analyze: a report on the chain in a data file. */
#include "cli/command.h"
#include "formats/data.h"
#include "formats/load.h"
#include "formats/read.h"
#include "formats/text/fields.h"
#include "number/real/deferred.h"

#include <unistd.h>

enum { DEFAULT_LAGS = 5, DEFAULT_DIGITS = 12 };

/* The place of an option's word among choices such as "auto|exact"; 0 if it is not given. */
static emc_status read_choice(int *place, const invocation *run, const char *name,
                              const char *choices)
{
    const char *word = option_text(run, name);
    span rest = span_of(choices), choice;
    SCOPED(text_clear) text_buffer listed = {0};
    for (*place = 0; !span_is_empty(rest); ++*place) {
        take_field(&choice, &rest, '|');
        if (!word || span_equals(choice, span_of(word)))
            return EMC_OK;
        text_add(&listed, *place == 0 ? "" : span_is_empty(rest) ? " or " : ", ");
        text_add_bytes(&listed, choice.at, span_length(choice));
    }
    return fail(run->ctx, "--%s must be %s, not \"%s\"", name, text_view(&listed),
                span_brief(span_of(word)).text);
}

static emc_status read_load_options(emc_load_options *load, const invocation *run)
{
    int decimals, format, header;
    TRY(read_choice(&decimals, run, "decimals", "auto|exact|nearest"));
    TRY(read_choice(&format, run, "read-as", FILE_FORMAT_NAMES));
    TRY(read_choice(&header, run, "header", "auto|true|false"));
    *load = (emc_load_options){.normalize = option_text(run, "normalize"),
                               .columns = option_text(run, "columns"),
                               .decimals = (emc_decimals)decimals,
                               .format = (emc_file_format)format,
                               .header = (emc_header)header};
    return EMC_OK;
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
    emc_load_options load;
    long N = 0, lags = DEFAULT_LAGS;
    TRY(read_load_options(&load, run));
    TRY(option_long(&N, run, "steps", 1));
    TRY(option_long(&lags, run, "lags", 0));

    LOADED_CHAIN(loaded);
    OWNED(emc_vec_release) emc_vec *f = NULL;
    SCOPED(analysis_clear) analysis a = {0};
    expected_time time = option_text(run, "rates") ? TIME_CONTINUOUS : TIME_EITHER;
    TRY(load_chain(&loaded, run->operand[0], &load, time, ctx));
    if (loaded.ctmc && N > 0)
        return fail(ctx, "-n counts steps, but this chain is in continuous time");
    if (values)
        TRY(read_values(&f, values, loaded.chain, ctx));
    bool shows_fractions = run->style.digits == 0 || run->style.format == FORMAT_TEXT;
    PATIENCE(ctx, shows_fractions ? PATIENCE_FOR_REPORT : PATIENCE_FOR_DIGITS);
    bool all_starts = option_text(run, "all-starts");
    TRY(loaded.ctmc ? analyze_ctmc(&a, loaded.ctmc, all_starts, ctx)
                    : analyze_chain(&a, loaded.chain, all_starts, ctx));
    if (values)
        TRY(loaded.ctmc ? analyze_ctmc_values(&a.moments, loaded.ctmc, f, lags, ctx)
                        : analyze_values(&a.moments, loaded.chain, f, lags, N, ctx));
    if (shows_fractions && analysis_has_deferred(&a)) {
        run->style.digits = run->style.digits > 0 ? run->style.digits : DEFAULT_DIGITS;
        context_note(ctx,
                     "the fractions would take long to find, so these are decimals, correctly "
                     "rounded to %ld digits; `exactmc eval` gives fractions at any size",
                     run->style.digits);
    }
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
    {"rates", 0, NULL, "the file holds the rates of a continuous-time chain"},
    {"columns", 0, NULL, "the file's columns sum to 1, not its rows"},
    {"decimals", 0, "HOW", "exact: as written; nearest: read 0.333 as 1/3"},
    {"header", 0, "BOOL", "true if a table's first row names its columns, false if none does"},
    {"read-as", 0, "FORMAT", "the file's format, such as csv or tra, if it is in doubt"},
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
        "mean, lagged covariances and asymptotic variance. A generator, or a model that\n"
        "says it is a CTMC, is in continuous time.\n",
    .example = "exactmc analyze weather.csv --values 0,1 -n 100",
    .options = options,
    .formats = FORMAT_TEXT | FORMAT_JSON,
    .min_operands = 1,
    .max_operands = 1,
    .run = run_analyze,
};
