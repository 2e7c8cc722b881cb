#include "formats/decimals/stochastic.h"

/* With fewer digits, nearly every decimal is the print of some float. */
enum { DIGITS_THAT_SHOW_SINGLES = 8 };

typedef struct {
    grid *grid;
    const emc_load_options *options;
    const source *in;
    bool single; /* precision */
} chain_file;

static emc_status fail_entry(const cell *c, const source *in)
{
    emc_status status = fail_cell(c, in);
    if (c->kind == CELL_MISSING)
        context_hint(in->ctx, "write 0 for a transition that never happens");
    else if (cell_is_finite(c) && c->row == c->column)
        context_hint(in->ctx,
                     "if this is the generator of a continuous-time chain (CTMC), each row "
                     "must sum to 0");
    return status;
}

static emc_status require_probabilities_or_counts(const grid *g, const source *in)
{
    for (const cell *c = g->cells; g->seen.improper && c < g->cells + g->count; c++)
        if (!cell_is_finite(c) || fmpz_sgn(&c->numerator) < 0)
            return fail_entry(c, in);
    return EMC_OK;
}

emc_status grid_require_square(const grid *g, const source *in)
{
    if (g->rows == g->columns)
        return source_blame(in,
                            require_within(in->ctx, EMC_MAX_STATES, (double)g->rows, "the chain"));
    emc_status status =
        fail_on(in, g->count > 0 ? g->cells[0].line : 0,
                "the matrix is not square: it has %ld %s and %ld %s", g->rows,
                g->rows == 1 ? "row" : "rows", g->columns, g->columns == 1 ? "column" : "columns");
    if (g->columns == 3 && g->rows > 3)
        context_hint(in->ctx, "if it is an edge list, give it the header from,to,probability");
    else if (g->columns == g->rows + 1)
        context_hint(in->ctx, "each state needs a row, even one that was never left; if the first "
                              "column is of names, save it as CSV with the names on top too");
    else if (g->rows == g->columns + 1)
        context_hint(in->ctx, "each state needs a column; if the first row is of names, use "
                              "header=true (--header true)");
    else
        context_hint(in->ctx, "each state needs a row and a column; a state that was never left "
                              "needs a row too, such as one with 1 on the diagonal");
    return status;
}

bool grid_seems_single(const grid *g)
{
    if (g->is_single || g->seen.printed.significant < DIGITS_THAT_SHOW_SINGLES)
        return g->is_single;
    for (const cell *c = g->cells; c < g->cells + g->count; c++)
        if (!cell_fits_single(c))
            return false;
    return true;
}

static emc_status check_sums(bool *all_one, const chain_file *f)
{
    SCOPED(integer_row_clear) integer_row row = {0};
    *all_one = true;
    for (long i = 0; i < f->grid->rows && *all_one; i++) {
        TRY(integer_row_from_grid(&row, f->grid, i, f->in->ctx));
        *all_one = fmpz_equal(row.sum, row.denominator);
    }
    return EMC_OK;
}

/* Rule 1. The matrix is NULL if it does not apply. */
static emc_status try_fractions(sparse_mat **matrix, const chain_file *f)
{
    recovery_rules rules = {.printed = f->grid->seen.printed,
                            .any_length = f->options->decimals == EMC_DECIMALS_NEAREST,
                            .single = f->single};
    *matrix = NULL;
    if (f->options->decimals == EMC_DECIMALS_EXACT ||
        rules.printed.places < (rules.any_length ? 1 : LONG_DIGITS))
        return EMC_OK;
    TRY(check_sums(&rules.strict, f));
    /* Tenths that sum to 1 are as simple as any fractions that they could stand for. */
    if (rules.strict && rules.printed.places == 1)
        return EMC_OK;
    const cell *example;
    SCOPED(fmpq_clear) fmpq fraction = {0, 1};
    TRY(recover_fractions(matrix, &example, &fraction, f->grid, rules, f->in->ctx));
    if (*matrix)
        context_note(f->in->ctx, "%s: rounded decimals were read as fractions, such as %s as %s",
                     f->in->name, cell_brief(example).text, fraction_brief(&fraction).text);
    return EMC_OK;
}

/* Whether a row that does not sum to 1 may be divided by its sum. */
static bool may_normalise(integer_row *row, const chain_file *f)
{
    if (f->options->normalize)
        return !fmpz_is_zero(row->sum);
    SCOPED(fmpz_clear) fmpz excess = 0;
    fmpz_sub(&excess, row->sum, row->denominator);
    power_of_ten(row->factor, f->single ? SINGLE_NOISE_PLACES : DOUBLE_NOISE_PLACES);
    fmpz_mul(&excess, &excess, row->factor);
    return fmpz_cmpabs(&excess, row->denominator) <= 0 &&
           f->options->decimals != EMC_DECIMALS_EXACT;
}

/* Rules 2 to 4. */
static emc_status take_as_written(sparse_mat **matrix, const chain_file *f)
{
    const grid *g = f->grid;
    SCOPED(integer_row_clear) integer_row row = {0};
    SCOPED(sparse_builder_clear) sparse_builder builder;
    sparse_builder_init(&builder, g->rows, g->count);
    long normalised = 0;
    for (long i = 0; i < g->rows; i++) {
        TRY(integer_row_from_grid(&row, g, i, f->in->ctx));
        bool is_off = !fmpz_equal(row.sum, row.denominator);
        if (is_off && !may_normalise(&row, f))
            return fail_row_sum(g, i, f->options, f->in);
        integer_row_append(&builder, &row, g->cells + g->start[i], g->start[i + 1] - g->start[i],
                           true);
        normalised += is_off;
    }
    *matrix = sparse_builder_finish(&builder, g->columns);
    const char *reason = f->single ? ", as their sums were 1 in single precision"
                                   : ", as their sums were within 1e-12 of 1";
    if (normalised > 0)
        context_note(f->in->ctx, "%s: %ld of %ld %s were normalised%s", f->in->name, normalised,
                     g->rows, f->options->columns ? "columns" : "rows",
                     f->options->normalize ? "" : reason);
    return EMC_OK;
}

emc_status grid_to_stochastic(sparse_mat **matrix, grid *g, const emc_load_options *options,
                              const source *in)
{
    TRY(require_probabilities_or_counts(g, in));
    if (!g->name_law)
        TRY(grid_require_square(g, in));
    if (options->columns)
        grid_transpose(g);
    TRY(grid_sort_rows(g, in));
    chain_file f = {.grid = g, .options = options, .in = in, .single = grid_seems_single(g)};
    TRY(try_fractions(matrix, &f));
    return *matrix ? EMC_OK : take_as_written(matrix, &f);
}
