#include "formats/data.h"

#include "base/memory.h"
#include "formats/read.h"
#include "label/label.h"
#include "number/vec.h"

/* Moves the cells to their places in a full table. */
static void spread(data_table *table, grid *g)
{
    *table = (data_table){.rows = g->rows, .columns = g->columns};
    table->cells = allocate(g->rows * g->columns, sizeof(cell));
    for (long k = 0; k < g->rows * g->columns; k++)
        table->cells[k] = (cell){.denominator = 1,
                                 .row = (int32_t)(k / g->columns),
                                 .column = (int32_t)(k % g->columns)};
    for (const cell *c = g->cells; c < g->cells + g->count; c++)
        table->cells[c->row * g->columns + c->column] = *c;
    g->count = 0;
    table->row_names = TAKE(g->row_names);
    table->column_names = TAKE(g->column_names);
}

/* The grid says how to read. */
static emc_status parse(data_table *table, grid settings, span bytes, const char *name,
                        emc_context *ctx)
{
    SCOPED(grid_clear) grid g = settings;
    source in;
    TRY(grid_read(&g, &in, bytes, name, ctx));
    TRY(require_room(ctx, (double)g.rows * (double)g.columns, 8 * sizeof(cell),
                     "the matrix in the file"));
    TRY(grid_sort_rows(&g, &in));
    spread(table, &g);
    return EMC_OK;
}

static emc_status parse_file(data_table *table, grid settings, const char *path, emc_context *ctx)
{
    SCOPED(text_clear) text_buffer bytes = {0};
    TRY(read_data_file(&bytes, path, ctx));
    return parse(table, settings, span_of_text(&bytes), data_file_name(path), ctx);
}

emc_status data_table_parse(data_table *table, span text, const char *name, emc_context *ctx)
{
    return parse(table, (grid){.no_notes = true}, text, name, ctx);
}

emc_status data_table_read(data_table *table, const char *path, emc_context *ctx)
{
    return parse_file(table, (grid){.no_notes = true}, path, ctx);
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

emc_label *data_table_margin(const data_table *table, bool is_row)
{
    long count = is_row ? table->columns : table->rows, step = is_row ? 1 : table->columns;
    SCOPED(tuple_builder_clear) tuple_builder names = {0};
    for (const cell *c = table->cells; names.length < count; c += step) {
        if (c->kind != CELL_INTEGER)
            return NULL;
        tuple_builder_give(&names, emc_label_string(cell_brief(c).text));
    }
    return tuple_builder_finish(&names);
}

void data_table_take_margin(data_table *table, bool is_row)
{
    *(is_row ? &table->column_names : &table->row_names) = data_table_margin(table, is_row);
    long kept = 0;
    for (long k = 0; k < table->rows * table->columns; k++) {
        cell c = table->cells[k];
        c.row -= is_row;
        c.column -= !is_row;
        if (c.row < 0 || c.column < 0)
            cell_clear(&c);
        else
            table->cells[kept++] = c;
    }
    table->rows -= is_row;
    table->columns -= !is_row;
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
    TRY(require_within(ctx, EMC_MAX_MEMORY, bits / 8, "the matrix in the file"));
    *A = emc_mat_new(table->rows, table->columns);
    for (const cell *c = table->cells; c < end; c++)
        cell_get_fmpq(mat_entry(*A, c->row, c->column), c);
    return EMC_OK;
}

emc_status emc_load_data_as(emc_mat **A, const char *path, emc_file_format format,
                            emc_header header, emc_context *ctx)
{
    if (!A || !path)
        return fail(ctx, "the result and the path must not be NULL");
    SCOPED(data_table_clear) data_table table = {0};
    TRY(parse_file(&table, (grid){.format = format, .header = header}, path, ctx));
    return data_table_to_mat(A, &table, data_file_name(path), ctx);
}

emc_status emc_load_data(emc_mat **A, const char *path, emc_context *ctx)
{
    return emc_load_data_as(A, path, EMC_FILE_AUTO, EMC_HEADER_AUTO, ctx);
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
