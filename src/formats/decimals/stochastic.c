#include "formats/decimals/stochastic.h"

/* A row within 10^-NOISE_PLACES of 1 is taken to be off by the errors of floating point. */
enum { NOISE_PLACES = 12 };

typedef struct {
    grid *grid;
    const emc_load_options *options;
    const source *in;
    precision printed;
} chain_file;

static emc_status fail_entry(const cell *c, const source *in)
{
    emc_status status = fail_cell(c, in);
    if (c->kind == CELL_MISSING)
        context_hint(in->ctx, "write 0 for a transition that never happens");
    else if (cell_is_finite(c) && c->row == c->column)
        context_hint(in->ctx, "if these are the rates of a continuous-time chain (CTMC), give its "
                              "embedded or uniformised chain instead");
    return status;
}

static emc_status require_probabilities_or_counts(const grid *s, const source *in)
{
    for (const cell *c = s->cells; s->seen.improper && c < s->cells + s->count; c++)
        if (!cell_is_finite(c) || fmpz_sgn(&c->numerator) < 0)
            return fail_entry(c, in);
    return EMC_OK;
}

static emc_status require_square(const grid *s, const source *in)
{
    if (s->rows == s->columns)
        return source_blame(in,
                            require_within(in->ctx, EMC_MAX_STATES, (double)s->rows, "the chain"));
    emc_status status =
        fail_on(in, s->count > 0 ? s->cells[0].line : 0,
                "the matrix is not square: it has %ld %s and %ld %s", s->rows,
                s->rows == 1 ? "row" : "rows", s->columns, s->columns == 1 ? "column" : "columns");
    if (s->columns == 3 && s->rows > 3)
        context_hint(in->ctx, "if it is an edge list, give it the header from,to,probability");
    else if (s->columns == s->rows + 1)
        context_hint(in->ctx, "each state needs a row, even one that was never left; if the first "
                              "column is of names, save it as CSV with the names on top too");
    else
        context_hint(in->ctx, "each state needs a row and a column; a state that was never left "
                              "needs a row too, such as one with 1 on the diagonal");
    return status;
}

static emc_status set_row(integer_row *row, const chain_file *f, long i)
{
    const grid *s = f->grid;
    return integer_row_set(row, s->cells + s->start[i], s->start[i + 1] - s->start[i], f->in->ctx);
}

static emc_status check_sums(bool *all_one, const chain_file *f)
{
    integer_row row;
    integer_row_init(&row);
    emc_status status = EMC_OK;
    *all_one = true;
    for (long i = 0; i < f->grid->rows && *all_one && !status; i++) {
        status = set_row(&row, f, i);
        *all_one = fmpz_equal(row.sum, row.denominator);
    }
    integer_row_clear(&row);
    return status;
}

/* Rule 1. The matrix is NULL if it does not apply. */
static emc_status try_fractions(sparse_mat **matrix, const chain_file *f)
{
    recovery_rules rules = {f->printed, f->options->decimals == EMC_DECIMALS_NEAREST, false};
    *matrix = NULL;
    if (f->options->decimals == EMC_DECIMALS_EXACT ||
        f->printed.places < (rules.any_length ? 1 : LONG_DIGITS))
        return EMC_OK;
    const cell *example;
    fmpq_t fraction;
    fmpq_init(fraction);
    emc_status status = check_sums(&rules.strict, f);
    /* Tenths that sum to 1 are as simple as any fractions that they could stand for. */
    if (!status && !(rules.strict && f->printed.places == 1))
        status = recover_fractions(matrix, &example, fraction, f->grid, rules, f->in->ctx);
    if (*matrix)
        context_note(f->in->ctx, "%s: rounded decimals were read as fractions, such as %s as %s",
                     f->in->name, cell_brief(example).text, number_brief(fraction).text);
    fmpq_clear(fraction);
    return status;
}

/* Whether a row that does not sum to 1 may be divided by its sum. */
static bool may_normalise(integer_row *row, const emc_load_options *options)
{
    if (options->normalize)
        return !fmpz_is_zero(row->sum);
    fmpz_t excess;
    fmpz_init(excess);
    fmpz_sub(excess, row->sum, row->denominator);
    power_of_ten(row->factor, NOISE_PLACES);
    fmpz_mul(excess, excess, row->factor);
    bool is_noise = fmpz_cmpabs(excess, row->denominator) <= 0;
    fmpz_clear(excess);
    return is_noise && options->decimals != EMC_DECIMALS_EXACT;
}

/* Rules 2 to 4. */
static emc_status take_as_written(sparse_mat **matrix, const chain_file *f)
{
    const grid *s = f->grid;
    integer_row row;
    integer_row_init(&row);
    sparse_builder builder;
    sparse_builder_init(&builder, s->rows, s->count);
    emc_status status = EMC_OK;
    long normalised = 0;
    for (long i = 0; i < s->rows && !status; i++) {
        status = set_row(&row, f, i);
        bool is_off = !status && !fmpz_equal(row.sum, row.denominator);
        if (is_off && !may_normalise(&row, f->options))
            status = fail_row_sum(s, i, &row, f->printed, f->options, f->in);
        if (!status)
            integer_row_append(&builder, &row, s->cells + s->start[i],
                               s->start[i + 1] - s->start[i]);
        normalised += is_off;
    }
    if (!status)
        *matrix = sparse_builder_finish(&builder, s->columns);
    if (!status && normalised > 0)
        context_note(f->in->ctx, "%s: %ld of %ld %s were normalised%s", f->in->name, normalised,
                     s->rows, f->options->columns ? "columns" : "rows",
                     f->options->normalize ? "" : ", as their sums were within 1e-12 of 1");
    sparse_builder_clear(&builder);
    integer_row_clear(&row);
    return status;
}

emc_status grid_to_stochastic(sparse_mat **matrix, grid *s, const emc_load_options *options,
                              const source *in)
{
    chain_file f = {.grid = s, .options = options, .in = in, .printed = s->seen.printed};
    emc_status status = require_probabilities_or_counts(s, in);
    if (!status)
        status = require_square(s, in);
    if (status)
        return status;
    if (options->columns)
        grid_transpose(s);
    status = grid_sort_rows(s, in);
    if (!status)
        status = try_fractions(matrix, &f);
    return status || *matrix ? status : take_as_written(matrix, &f);
}
