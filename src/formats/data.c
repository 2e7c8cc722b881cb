#include "formats/data.h"

#include "base/memory.h"
#include "base/vec.h"
#include "formats/grid.h"

/* Moves the cells to their places in a full table. */
static void spread(data_table *table, grid *s)
{
    *table = (data_table){.rows = s->rows, .columns = s->columns};
    table->cells = allocate(s->rows * s->columns, sizeof(cell));
    for (long k = 0; k < s->rows * s->columns; k++)
        table->cells[k] = (cell){.denominator = 1,
                                 .row = (int32_t)(k / s->columns),
                                 .column = (int32_t)(k % s->columns)};
    for (const cell *c = s->cells; c < s->cells + s->count; c++)
        table->cells[c->row * s->columns + c->column] = *c;
    s->count = 0;
    table->row_names = TAKE(s->row_names);
    table->column_names = TAKE(s->column_names);
}

emc_status data_table_parse(data_table *table, span text, const char *name, emc_context *ctx)
{
    grid s = {0};
    source in;
    emc_status status = source_init(&in, text, name, ctx);
    if (!status)
        status = grid_read(&s, &in);
    if (!status)
        status = require_room(ctx, (double)s.rows * (double)s.columns, 8 * sizeof(cell),
                              "the matrix in the file");
    if (!status)
        status = grid_sort_rows(&s, &in);
    if (!status)
        spread(table, &s);
    grid_clear(&s);
    return status;
}

emc_status data_table_read(data_table *table, const char *path, emc_context *ctx)
{
    text_buffer text = {0};
    emc_status status = read_data_file(&text, path, ctx);
    if (!status)
        status = data_table_parse(table, span_of_text(&text), data_file_name(path), ctx);
    text_clear(&text);
    return status;
}

void data_table_clear(data_table *table)
{
    for (long k = 0; k < table->rows * table->columns; k++)
        cell_clear(&table->cells[k]);
    deallocate(table->cells);
    emc_label_release(table->row_names);
    emc_label_release(table->column_names);
    *table = (data_table){0};
}

/* Whether the first row is the integers 0, 1, 2, ... and no other cell is an integer. */
static bool starts_with_indices(const data_table *table)
{
    for (long k = 0; k < table->rows * table->columns; k++) {
        const cell *c = table->cells + k;
        if (k < table->columns ? c->kind != CELL_INTEGER || c->numerator != k
                               : c->kind == CELL_INTEGER)
            return false;
    }
    return true;
}

void data_table_expect(data_table *table, long count, const char *path, emc_context *ctx)
{
    if (table->column_names || table->row_names || (table->rows - 1) * table->columns != count ||
        !starts_with_indices(table))
        return;
    table->rows--;
    memmove(table->cells, table->cells + table->columns, (size_t)count * sizeof(cell));
    for (long k = 0; k < count; k++)
        table->cells[k].row--;
    context_note(ctx, "%s: the first line was taken as a header", data_file_name(path));
}

emc_status data_table_to_mat(emc_mat **A, const data_table *table, const char *name,
                             emc_context *ctx)
{
    const source in = {.name = name, .ctx = ctx};
    const cell *end = table->cells + table->rows * table->columns;
    double bits = 0;
    for (const cell *c = table->cells; c < end; c++) {
        if (!cell_is_finite(c))
            return fail_cell(c, &in);
        bits += cell_bits(c);
    }
    emc_status status = require_within(ctx, EMC_MAX_MEMORY, bits / 8, "the matrix in the file");
    if (status)
        return status;
    *A = emc_mat_new(table->rows, table->columns);
    for (const cell *c = table->cells; c < end; c++)
        cell_get_fmpq(mat_entry(*A, c->row, c->column), c);
    return EMC_OK;
}

emc_status emc_load_data(emc_mat **A, const char *path, emc_context *ctx)
{
    data_table table = {0};
    emc_status status = data_table_read(&table, path, ctx);
    if (!status)
        status = data_table_to_mat(A, &table, data_file_name(path), ctx);
    data_table_clear(&table);
    return status;
}

emc_vec *vec_from_line(const emc_mat *A)
{
    long rows = emc_mat_rows(A), columns = emc_mat_columns(A);
    if (rows > 1 && columns > 1)
        return NULL;
    emc_vec *v = emc_vec_new(rows * columns);
    for (long k = 0; k < v->length; k++)
        fmpq_set(v->entry + k, mat_entry(A, k / columns, k % columns));
    return v;
}
