/* Which of a table's rows and columns are names or totals. */
#include "formats/table/table.h"

#include "formats/names.h"

#include <math.h>

/* The names along the top, one for each of the grid's columns, or NULL. */
static const span *top_names(const table *t)
{
    long count = t->header.count - t->layout.margin;
    return count < t->grid->columns ? NULL : t->header.text + t->header.count - t->grid->columns;
}

static bool are_integers(const span *fields, long count)
{
    for (long i = 0; i < count; i++)
        if (field_kind(fields[i]) != CELL_INTEGER)
            return false;
    return true;
}

static bool are_zeros_and_ones(const span *fields, long count)
{
    for (long i = 0; i < count; i++)
        if (!span_is(fields[i], "0") && !span_is(fields[i], "1"))
            return false;
    return true;
}

/* How many cells below the first row are integers, and how many are not. */
static long count_below(const grid *s, bool integers)
{
    long count = 0;
    for (const cell *c = s->cells; c < s->cells + s->count; c++)
        count += c->row > 0 && (c->kind == CELL_INTEGER) == integers;
    return count;
}

/* pandas heads its columns 0,1,2. A chain with one row too many must have such a header. Plain data
 * has no shape to go by, so there the rest must be decimals, as pandas prints them. */
static bool first_row_is_header(table *t)
{
    const grid *s = t->grid;
    split_fields(&t->fields, t->first_row, t->layout.delimiter);
    const span *names = t->fields.text + t->fields.count - s->columns;
    if (s->rows < 2 || t->fields.count < s->columns || !are_integers(names, s->columns))
        return false;
    if (t->layout.named && field_kind(t->side[0]) != CELL_WORD)
        return false;
    bool counting = names_are_counting(names, s->columns);
    if (s->for_chain)
        return s->rows == s->columns + 1 &&
               (counting || (count_below(s, false) > 0 && !are_zeros_and_ones(names, s->columns)));
    return counting && span_is(names[0], "0") && s->columns >= 3 && s->rows != s->columns &&
           count_below(s, true) == 0;
}

static bool side_repeats_top(const table *t)
{
    long n = t->grid->rows;
    if (t->header.count < n)
        return false;
    name_set top;
    name_set_init(&top);
    for (long j = t->header.count - n; j < t->header.count; j++)
        name_set_add(&top, t->header.text[j]);
    long found = 0;
    while (found < n && name_set_find(&top, t->side[found]) >= 0)
        found++;
    name_set_clear(&top);
    return found == n;
}

static bool first_column_is_names(const table *t)
{
    const grid *s = t->grid;
    if (t->layout.named || s->columns < 2)
        return false;
    bool counting = names_are_counting(t->side, s->rows);
    if (s->for_chain)
        return s->columns == s->rows + 1 && (counting || side_repeats_top(t));
    /* pandas prints a Series beside its index, and its type below. */
    if (s->columns == 2 && span_find((span){t->side[s->rows - 1].at, t->in->text.end}, "dtype: "))
        return true;
    return counting && t->header.count - t->layout.margin == s->columns - 1;
}

/* Whether the first row ends in about the sum of its other cells. */
static bool ends_in_sum(const grid *s)
{
    double sum = 0, last = 0;
    for (const cell *c = s->cells; c < s->cells + s->count && c->row == 0; c++)
        if (cell_is_finite(c))
            *(c->column == s->columns - 1 ? &last : &sum) += cell_approximate(c);
    return fabs(sum - last) <= last / 50;
}

/* A table of counts often has margins, which would otherwise pass for one more state. */
static void drop_totals(table *t)
{
    grid *s = t->grid;
    const span *top = top_names(t);
    long rows = s->rows, columns = s->columns;
    if (top && columns > 1 && names_total(top[columns - 1]) && ends_in_sum(s)) {
        columns--;
        t->header.count--;
    }
    rows -= t->layout.named && rows > columns && names_total(t->side[rows - 1]);
    if (rows == s->rows && columns == s->columns)
        return;
    grid_crop(s, 0, 0, rows, columns);
    context_note(t->in->ctx, "%s: the totals in the margin were left out", t->in->name);
}

emc_status settle_names(table *t)
{
    grid *s = t->grid;
    const span *side = t->side;
    if (s->for_chain)
        drop_totals(t);
    if (first_column_is_names(t)) {
        t->layout.named = true;
        grid_crop(s, 0, 1, s->rows, s->columns - 1);
    } else if ((s->for_chain || t->header.count == 0) && first_row_is_header(t)) {
        split_fields(&t->header, t->first_row, t->layout.delimiter);
        grid_crop(s, 1, 0, s->rows - 1, s->columns);
        side++;
        if (!s->for_chain)
            context_note(t->in->ctx, "%s: the row 0, 1, 2, ... was taken as a header", t->in->name);
    }
    if (t->header_is_row && !t->layout.named)
        return fail_at(t->in, t->header.text[0].at, "this row has one entry fewer than the others");
    if (!s->for_chain) {
        s->row_names = t->layout.named ? names_from_fields(side, s->rows) : NULL;
        s->column_names = top_names(t) ? names_from_fields(top_names(t), s->columns) : NULL;
    }
    if (!s->for_chain || s->rows != s->columns)
        return EMC_OK;
    return name_states(s, top_names(t), t->layout.named ? side : NULL, t->in);
}
