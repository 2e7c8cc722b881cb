/* Which of a table's outer rows and columns are names or totals. */
#include "formats/names.h"
#include "formats/table/table.h"

#include <math.h>

/* The last `count` fields of a line, as names; NULL if it has too few. */
static emc_label *last_names(const table *t, const field_list *line, long count)
{
    if (line->count - t->layout.indent < count)
        return NULL;
    return names_from_fields(line->text + line->count - count, count, t->layout.delimiter);
}

static emc_label *side_names(const table *t, long first)
{
    return names_from_fields(t->side + first, t->grid->rows, t->layout.delimiter);
}

/* How many cells below the first row are integers, or how many are not. */
static long count_below(const grid *g, bool integers)
{
    long count = 0;
    for (const cell *c = g->cells; c < g->cells + g->count; c++)
        count += c->row > 0 && (c->kind == CELL_INTEGER) == integers;
    return count;
}

/* Whether some cell below the first row could be a year too. */
static bool has_years_below(const grid *g)
{
    for (const cell *c = g->cells; c < g->cells + g->count; c++)
        if (c->row > 0 && c->kind == CELL_INTEGER && is_year(c->numerator))
            return true;
    return false;
}

/* Plain data has no shape to go by. A first row of integers is its header if the corner is a title
 * such as "name", if they alone are years, or if they are pandas' 0,1,2 over decimals. Other
 * integers over decimals stay, and a note says so, unless the caller will settle it by the shape.
 */
static bool integers_head_data(const table *t, const emc_label *names)
{
    const grid *g = t->grid;
    bool over_decimals = count_below(g, true) == 0;
    if ((t->layout.named && names_side(t->side[0])) ||
        (names_are_years(names) && (g->columns > 1 || t->layout.named) && !has_years_below(g)))
        return true;
    bool counts = names_are_counting(names);
    if (over_decimals && counts && span_is(name_at(names, 0), "0") && g->columns >= 3 &&
        g->rows != g->columns)
        return true;
    if (over_decimals && (counts || t->layout.named) && g->columns > 1 && !g->no_notes)
        context_note(t->in->ctx,
                     "%s: the row %s was read as numbers; if it is a header, say header=true",
                     t->in->name, span_brief(span_trim(t->first_row)).text);
    return false;
}

/* A chain with one row too many must have a header, such as pandas' 0,1,2. */
static bool first_row_is_header(table *t)
{
    const grid *g = t->grid;
    split_fields(&t->fields, t->first_row, t->layout.delimiter);
    if (g->header != EMC_HEADER_AUTO)
        return g->header == EMC_HEADER_PRESENT && t->header.count == 0 && g->rows > 1;
    bool shape_fits =
        g->for_chain ? g->rows == g->columns + 1 : t->header.count == 0 && g->rows > 1;
    if (!shape_fits || (t->layout.named && field_kind(t->side[0]) != CELL_WORD))
        return false;
    OWNED(emc_label_release) emc_label *names = last_names(t, &t->fields, g->columns);
    bool could_be_row = true; /* of a chain */
    for (long j = 0; j < g->columns; j++) {
        if (!names || field_kind(name_at(names, j)) != CELL_INTEGER)
            return false;
        could_be_row &= span_is(name_at(names, j), "0") || span_is(name_at(names, j), "1");
    }
    if (!g->for_chain)
        return integers_head_data(t, names);
    return names_are_counting(names) || (!could_be_row && count_below(g, false) > 0);
}

static bool side_repeats_top(const table *t)
{
    long n = t->grid->rows;
    SCOPED(name_set_clear) name_set top = {0};
    for (long j = t->header.count - n; j >= 0 && j < t->header.count; j++)
        name_set_add(&top, t->header.text[j]);
    for (long i = 0; i < n; i++)
        if (name_set_find(&top, t->side[i]) < 0)
            return false;
    return true;
}

static bool first_column_is_names(const table *t)
{
    const grid *g = t->grid;
    if (t->layout.named || g->columns < 2)
        return false;
    /* pandas prints a Series beside its index, and its type below. */
    if (!g->for_chain && g->columns == 2 &&
        span_find((span){t->side[g->rows - 1].at, t->in->text.end}, "dtype: "))
        return true;
    if (g->columns != 1 + (g->for_chain ? g->rows : t->header.count - t->layout.indent))
        return false;
    OWNED(emc_label_release) emc_label *side = side_names(t, 0);
    return names_are_counting(side) || (g->for_chain && side_repeats_top(t));
}

/* Counts the rows whose last cell is about the sum of the others, and those that sum to about 1
 * with it. */
static void count_sums(long *ending_in_sum, long *summing_to_one, const grid *g)
{
    const double rounding = 0.02;
    *ending_in_sum = *summing_to_one = 0;
    for (long i = 0, k = 0; i < g->rows; i++) {
        double others = 0, last = 0;
        for (const cell *c; k < g->count && (c = g->cells + k)->row == i; k++)
            if (cell_is_finite(c))
                *(c->column == g->columns - 1 ? &last : &others) += cell_approximate(c);
        *ending_in_sum += fabs(others - last) <= rounding * last;
        *summing_to_one += fabs(others + last - 1) <= rounding;
    }
}

/* A table of counts often has totals, which would otherwise pass for one more state. But a state
 * can be named All too, so the sums must bear the name out. */
static emc_status drop_totals(table *t)
{
    grid *g = t->grid;
    long rows = g->rows, columns = g->columns;
    if (columns > 1 && t->header.count - t->layout.indent >= columns &&
        names_total(t->header.text[t->header.count - 1])) {
        long ending_in_sum, summing_to_one;
        count_sums(&ending_in_sum, &summing_to_one, g);
        bool is_state = summing_to_one == rows || 2 * ending_in_sum <= rows;
        if (!is_state && ending_in_sum < rows)
            return hinted(t->in,
                          fail_at(t->in, t->header.text[t->header.count - 1].at,
                                  "this column holds the sums of only %ld of the %ld rows",
                                  ending_in_sum, rows),
                          "correct the totals or delete them; if it is a state, rename it");
        columns -= !is_state;
        t->header.count -= !is_state;
    }
    rows -= t->layout.named && rows > columns && names_total(t->side[rows - 1]);
    if (rows < g->rows || columns < g->columns) {
        grid_crop(g, 0, 0, rows, columns);
        context_note(t->in->ctx, "%s: the totals in the margin were left out", t->in->name);
    }
    return EMC_OK;
}

emc_status settle_margins(table *t)
{
    grid *g = t->grid;
    long first_row = 0;
    if (g->for_chain)
        TRY(drop_totals(t));
    else if (t->layout.named && g->rows > 2 && names_total(t->side[g->rows - 1]))
        context_note(t->in->ctx, "%s: the row %s was read like the others", t->in->name,
                     span_brief(t->side[g->rows - 1]).text);
    if (first_row_is_header(t)) {
        split_fields(&t->header, t->first_row, t->layout.delimiter);
        g->header_line = g->count > 0 ? g->cells[0].line : 0;
        grid_crop(g, ++first_row, 0, g->rows - 1, g->columns);
        if (!g->for_chain && g->header == EMC_HEADER_AUTO)
            context_note(t->in->ctx, "%s: the row %s was taken as a header", t->in->name,
                         span_brief(span_trim(t->first_row)).text);
    } else if (first_column_is_names(t)) {
        t->layout.named = true;
        grid_crop(g, 0, 1, g->rows, g->columns - 1);
    }
    if (t->header_is_row && !t->layout.named)
        return fail_at(t->in, t->header.text[0].at, "this row has one entry fewer than the others");
    g->column_names = last_names(t, &t->header, g->columns);
    g->row_names = t->layout.named ? side_names(t, first_row) : NULL;
    drop_default_names(g);
    return EMC_OK;
}
