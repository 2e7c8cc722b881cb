#include "formats/decimals/generator.h"

#include "base/memory.h"
#include "formats/decimals/recover.h"
#include "formats/decimals/stochastic.h"
#include "label/label.h"

#include <math.h>

static bool is_negative_diagonal(const cell *c)
{
    return c->row == c->column && cell_is_finite(c) && fmpz_sgn(&c->numerator) < 0;
}

static bool has_negative_diagonal(const grid *g)
{
    for (const cell *c = g->cells; g->seen.improper && c < g->cells + g->count; c++)
        if (is_negative_diagonal(c))
            return true;
    return false;
}

bool grid_is_generator(const grid *g)
{
    if (g->rows != g->columns || !has_negative_diagonal(g))
        return false;
    OWNED(deallocate) double *sum = allocate(g->rows, sizeof *sum);
    for (const cell *c = g->cells; c < g->cells + g->count; c++) {
        if (!cell_is_finite(c))
            continue;
        if (c->row == c->column && fmpz_sgn(&c->numerator) > 0)
            return false;
        sum[c->row] += cell_approximate(c);
    }
    for (long i = 0; i < g->rows; i++)
        if (fabs(sum[i] - 1) > 1e-9)
            return true;
    return false;
}

typedef struct {
    grid *grid;
    const emc_load_options *options;
    const source *in;
    bool has_diagonal, single;
} rate_file;

/* Refuses what is no rate, and takes the sign off a generator's diagonal. */
static emc_status take_sizes(const rate_file *f)
{
    for (cell *c = f->grid->cells; c < f->grid->cells + f->grid->count; c++) {
        if (is_negative_diagonal(c))
            fmpz_neg(&c->numerator, &c->numerator);
        else if (!cell_is_finite(c) || fmpz_sgn(&c->numerator) < 0)
            return hinted(f->in, fail_cell(c, f->in),
                          "off the diagonal, write the rate, or 0 if there is no transition");
        else if (f->has_diagonal && c->row == c->column && !fmpz_is_zero(&c->numerator))
            return fail_on(f->in, c->line, "a generator's diagonal cannot be positive, as %s is",
                           cell_brief(c).text);
    }
    return EMC_OK;
}

/* Reads row i, and gives its sum if the file is a generator and else 0; over the denominator. */
static emc_status read_row(fmpz_t excess, integer_row *row, const rate_file *f, long i)
{
    const grid *g = f->grid;
    TRY(integer_row_from_grid(row, g, i, f->in->ctx));
    fmpz_zero(excess);
    if (f->has_diagonal)
        generator_row_excess(excess, row, g->cells + g->start[i], g->start[i + 1] - g->start[i]);
    return EMC_OK;
}

/* The matrix stays NULL unless the decimals are roundings of simple fractions. */
static emc_status try_fractions(sparse_mat **rates, const rate_file *f)
{
    recovery_rules rules = {.printed = f->grid->seen.printed,
                            .any_length = f->options->decimals == EMC_DECIMALS_NEAREST,
                            .single = f->single,
                            .strict = true,
                            .are_rates = true,
                            .has_diagonal = f->has_diagonal};
    if (f->options->decimals == EMC_DECIMALS_EXACT ||
        rules.printed.places < (rules.any_length ? 1 : LONG_DIGITS))
        return EMC_OK;
    SCOPED(integer_row_clear) integer_row row = {0};
    INTEGER(excess);
    for (long i = 0; f->has_diagonal && rules.strict && i < f->grid->rows; i++) {
        TRY(read_row(excess, &row, f, i));
        rules.strict = fmpz_is_zero(excess);
    }
    if (rules.strict && rules.printed.places == 1)
        return EMC_OK;
    const cell *example;
    SCALAR(fraction);
    TRY(recover_fractions(rates, &example, &fraction.fraction, f->grid, rules, f->in->ctx));
    if (*rates)
        context_note(f->in->ctx, "%s: rounded decimals were read as fractions, such as %s as %s",
                     f->in->name, cell_brief(example).text, scalar_brief(fraction).text);
    return EMC_OK;
}

/* Whether the other line of each state, its column, sums to about 0. */
static bool columns_balance(const grid *g)
{
    OWNED(deallocate) double *sum = allocate(2 * g->rows, sizeof *sum);
    double *size = sum + g->rows;
    for (const cell *c = g->cells; c < g->cells + g->count; c++) {
        sum[c->column] += (c->row == c->column ? -1 : 1) * cell_approximate(c);
        size[c->column] += cell_approximate(c);
    }
    for (long j = 0; j < g->rows; j++)
        if (fabs(sum[j]) > 1e-6 * size[j])
            return false;
    return true;
}

static emc_status fail_balance(const rate_file *f, long i, const fmpz_t excess,
                               const integer_row *row)
{
    const grid *g = f->grid;
    SCALAR(sum);
    scalar_div(&sum, scalar_of_integer(excess), scalar_of_integer(row->denominator));
    emc_status status = fail_on(
        f->in, g->cells[g->start[i]].line, "the generator's %s of state %s sums to %.6g, not 0",
        f->options->columns ? "column" : "row",
        label_brief(g->states ? emc_space_label(g->states, i) : label_small(i)).text,
        fraction_double(&sum.fraction));
    if (columns_balance(g))
        context_hint(f->in->ctx, f->options->columns
                                     ? "leave out columns=true (--columns)"
                                     : "read it transposed, with columns=true (--columns)");
    else
        context_hint(
            f->in->ctx,
            "correct it; or use decimals=\"nearest\" (--decimals nearest) to read 0.333 as "
            "1/3, or normalize=true (--normalize) to set the diagonal from the rates");
    return status;
}

static bool is_noise(const fmpz_t excess, integer_row *row, const rate_file *f)
{
    power_of_ten(row->factor, f->single ? SINGLE_NOISE_PLACES : DOUBLE_NOISE_PLACES);
    fmpz_mul(row->factor, row->factor, excess);
    return fmpz_cmpabs(row->factor, row->sum) <= 0 && f->options->decimals != EMC_DECIMALS_EXACT;
}

static emc_status take_as_written(sparse_mat **rates, const rate_file *f)
{
    const grid *g = f->grid;
    SCOPED(integer_row_clear) integer_row row = {0};
    SPARSE_BUILDER(builder, g->rows, g->count);
    INTEGER(excess);
    long corrected = 0;
    for (long i = 0; i < g->rows; i++) {
        TRY(read_row(excess, &row, f, i));
        if (!fmpz_is_zero(excess) && !f->options->normalize && !is_noise(excess, &row, f))
            return fail_balance(f, i, excess, &row);
        integer_row_append(&builder, &row, g->cells + g->start[i], g->start[i + 1] - g->start[i],
                           false);
        corrected += !fmpz_is_zero(excess);
    }
    *rates = sparse_builder_finish(&builder, g->columns);
    if (corrected > 0)
        context_note(f->in->ctx, "%s: %ld of %ld diagonal entries were set from the rates%s",
                     f->in->name, corrected, g->rows,
                     f->options->normalize ? "" : ", as they were off by rounding alone");
    return EMC_OK;
}

emc_status grid_to_rates(sparse_mat **rates, grid *g, const emc_load_options *options,
                         const source *in)
{
    rate_file f = {g, options, in, .has_diagonal = has_negative_diagonal(g)};
    if (options->normalize && !f.has_diagonal)
        return hinted(
            in, fail_on(in, 0, "the rates of a continuous-time chain are not normalised"),
            "leave out normalize=true (--normalize); jump_chain gives the embedded chain");
    TRY(take_sizes(&f));
    TRY(grid_require_square(g, in));
    if (options->columns)
        grid_transpose(g);
    TRY(grid_sort_rows(g, in));
    f.single = grid_seems_single(g);
    *rates = NULL;
    TRY(try_fractions(rates, &f));
    return *rates ? EMC_OK : take_as_written(rates, &f);
}
