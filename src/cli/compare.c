#include "builtins/estimator.h"
#include "builtins/models.h"
#include "cli/command.h"
#include "estimate/estimator.h"
#include "number/real/deferred.h"

/* The value of EXPR as a matrix, of which a list is the one row. */
typedef struct {
    int rank;
    emc_mat *exact;
} reference;

static void reference_clear(reference *r)
{
    emc_mat_release(r->exact);
}

static bool is_list(const emc_label *value)
{
    return label_kind(value) == EMC_LABEL_TUPLE;
}

static emc_status fail_not_numbers(emc_context *ctx, const emc_label *value)
{
    context_set_invalid(ctx, "EXPR must be a number, a list of numbers or a matrix, not %s",
                        value_brief(value).text);
    if (value_data(value, &chain_type) || value_data(value, &dist_type))
        context_hint(ctx, "compare a chain's matrix(P), or a distribution's probs(d)");
    return EMC_INVALID;
}

static bool set_entry(reference *r, long i, long j, const emc_label *item)
{
    if (value_get_kind(item) != VALUE_NUMBER && value_get_kind(item) != VALUE_BOOLEAN)
        return false;
    scalar_set(mat_at(r->exact, i, j), value_scalar(item));
    return true;
}

static emc_status reference_init(reference *r, const emc_label *value, emc_context *ctx)
{
    int rank = value_is_matrix(value) ? 2 : is_list(value);
    long rows = rank == 2 ? tuple_length(value) : 1;
    long columns = rank == 0 ? 1 : tuple_length(rank == 2 ? tuple_item(value, 0) : value);
    *r = (reference){rank, emc_mat_new(rows, columns)};
    for (long i = 0; i < rows; i++) {
        const emc_label *row = rank == 2 ? tuple_item(value, i) : value;
        for (long j = 0; j < columns; j++)
            if (!set_entry(r, i, j, rank == 0 ? value : tuple_item(row, j)))
                return fail_not_numbers(ctx, value);
    }
    return EMC_OK;
}

typedef struct {
    emc_tolerance tolerance;
    mpq_t rtol, atol, ulps;
    text_buffer words; /* "rtol 1e-9, atol 1e-12" */
} request;

static void request_clear(request *r)
{
    mpq_clears(r->rtol, r->atol, r->ulps, NULL);
    text_clear(&r->words);
}

static void add_words(text_buffer *words, const char *name, const char *argument)
{
    text_printf(words, "%s%s %s", words->length > 0 ? ", " : "", name, argument);
}

/* Points *asked at the option's value, if it was given. */
static emc_status read_tolerance(mpq_srcptr *asked, mpq_t value, text_buffer *words,
                                 const invocation *run, const char *name)
{
    if (!option_text(run, name))
        return EMC_OK;
    fmpq_t x;
    fmpq_init(x);
    *asked = value;
    add_words(words, name, option_text(run, name));
    return fraction_export(value, x, option_number(x, run, name));
}

static emc_status read_request(request *r, const invocation *run)
{
    emc_tolerance *t = &r->tolerance;
    t->printed = option_text(run, "printed") != NULL;
    if (t->printed)
        add_words(&r->words, "to the digits", "printed");
    else if (!option_text(run, "rtol") && !option_text(run, "ulps"))
        add_words(&r->words, "rtol", "1e-9");
    TRY(read_tolerance(&t->rtol, r->rtol, &r->words, run, "rtol"));
    TRY(read_tolerance(&t->ulps, r->ulps, &r->words, run, "ulps"));
    return read_tolerance(&t->atol, r->atol, &r->words, run, "atol");
}

static emc_status compare_value(invocation *run, const emc_label *value, const request *asked)
{
    SCOPED(reference_clear) reference r = {0};
    TRY(reference_init(&r, value, run->ctx));
    emc_label *outer, *inner;
    program_axes(&outer, &inner, run->program, value);
    emc_reference exact = {r.exact, NULL, r.rank == 2 ? outer : NULL, r.rank == 2 ? inner : outer};
    emc_comparison result;
    TRY(emc_compare_reference(&result, exact, run->operand[1], asked->tolerance, run->ctx));
    document d = doc_begin(&run->out, run->style);
    report_comparison(&d, &result, r.exact, r.rank, text_view(&asked->words));
    doc_end(&d, run->notes);
    run->failed = !result.agrees;
    return EMC_OK;
}

static emc_status run_compare(invocation *run)
{
    PATIENCE(run->ctx, PATIENCE_FOR_DIGITS);
    SCOPED(request_clear) request asked = {0};
    mpq_inits(asked.rtol, asked.atol, asked.ulps, NULL);
    TRY(read_request(&asked, run));
    program_track_axes(run->program);
    OWNED(emc_label_release) emc_label *value = NULL;
    TRY(invocation_evaluate(&value, run, "<expression>", run->operand[0]));
    if (value_data(value, &estimator_type))
        TRY(require_numeric_times(run->ctx, value_data(value, &estimator_type), "compare"));
    if (value_data(value, &estimator_type))
        return compare_estimates(run, value_data(value, &estimator_type));
    if (option_text(run, "alpha"))
        return fail(run->ctx, "--alpha needs an estimator, such as average(P, f, N), as EXPR");
    return compare_value(run, value, &asked);
}

static const command_option options[] = {
    {"rtol", 0, "R", "the relative error allowed (default 1e-9)"},
    {"atol", 0, "A", "an absolute error allowed on top of any other (default 0)"},
    {"ulps", 0, "U", "allow U steps from the correctly rounded double"},
    {"printed", 0, NULL, "allow half a unit of the last digit printed"},
    {"alpha", 0, "A", "for an estimator, the chance of a false alarm (default 1e-6)"},
    {0},
};

const command compare_command = {
    .name = "compare",
    .usage = "[-f FILE] EXPR THEIRS",
    .summary = "compare another program's numbers with the exact value",
    .description =
        "THEIRS is a data file, or - for standard input, holding a number, a list or a\n"
        "matrix. Each entry must meet every tolerance given; --ulps or --printed replaces\n"
        "the default --rtol. An exact 0 is judged on the scale of the least nonzero entry,\n"
        "or of 1 if that is less. Entries named by the value's states are matched by name.\n"
        "NaN and a wrong shape always fail. A failure names its likely cause, if one fits.\n"
        "If EXPR is an estimator, THEIRS holds Monte Carlo estimates, and each must be\n"
        "within a proved tolerance of its mean.\n",
    .example = "exactmc compare -f model.emc 'autocov(P, f, 0..5)' autocov.csv",
    .options = options,
    .formats = FORMAT_TEXT | FORMAT_JSON,
    .min_operands = 2,
    .max_operands = 2,
    .has_model = true,
    .run = run_compare,
};
