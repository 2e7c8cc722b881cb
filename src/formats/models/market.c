/* Matrix Market: a banner, comments, a size line, and then entries, which count from 1. */
#include "formats/read.h"
#include "formats/text/bulk.h"

#define BANNER "%%MatrixMarket"

typedef struct {
    bool is_array;   /* every entry, down the columns; otherwise "row column value" */
    bool is_pattern; /* positions alone, each of which holds 1 */
    int mirror;      /* entry (j, i) is this times entry (i, j); 0 if both are given */
    long entries;    /* as declared */
} market_header;

bool is_matrix_market(const source *in)
{
    source ahead = *in;
    span line;
    return source_next_content(&line, &ahead, "#") && span_starts(line, BANNER);
}

static emc_status fail_banner(const source *in, span word, const char *choices)
{
    return fail_at(in, word.at, "the Matrix Market banner has \"%s\" where it should have %s",
                   span_brief(word).text, choices);
}

static emc_status read_banner(market_header *header, source *in)
{
    static const char *const real[] = {"real", "double", "integer", "unsigned-integer", NULL};
    span line;
    if (!source_next_content(&line, in, "#") || !span_starts(span_take_word(&line), BANNER))
        return fail_on(in, in->line, "the file does not start with %s", BANNER);
    span object = span_take_word(&line), format = span_take_word(&line);
    span field = span_take_word(&line), symmetry = span_take_word(&line);
    header->is_array = span_is(format, "array");
    header->is_pattern = span_is(field, "pattern") && !header->is_array;
    header->mirror = span_is(symmetry, "symmetric") - span_is(symmetry, "skew-symmetric");
    if (!span_is(object, "matrix"))
        return fail_banner(in, object, "matrix");
    if (!header->is_array && !span_is(format, "coordinate"))
        return fail_banner(in, format, "coordinate or array");
    if (!header->is_pattern && !span_is_among(field, real))
        return fail_banner(in, field, "real, integer or, with coordinates, pattern");
    if (!header->mirror && !span_is(symmetry, "general"))
        return fail_banner(in, symmetry, "general, symmetric or skew-symmetric");
    return EMC_OK;
}

static emc_status read_size(grid *g, market_header *header, source *in)
{
    span line;
    if (!source_next_content(&line, in, "%"))
        return fail_on(in, in->line, "the file ends before the line that gives its size");
    TRY(source_take_count(&g->rows, in, &line, "number of rows"));
    TRY(source_take_count(&g->columns, in, &line, "number of columns"));
    if (!header->is_array)
        TRY(source_take_count(&header->entries, in, &line, "number of entries"));
    TRY(source_end_line(in, line));
    TRY(grid_require_size(g, in));
    if (header->mirror && g->rows != g->columns)
        return fail_on(in, in->line, "a symmetric matrix must be square");
    if (header->is_array)
        header->entries =
            header->mirror ? g->rows * (g->rows + header->mirror) / 2 : g->rows * g->columns;
    return EMC_OK;
}

/* Adds the image of the last cell across the diagonal. */
static emc_status add_mirror(grid *g, int mirror, const source *in)
{
    TRY(grid_reserve(g, 1, in));
    const cell *c = grid_next(g) - 1;
    if (c->row == c->column)
        return EMC_OK;
    cell *image = grid_next(g);
    *image = *c;
    fmpz_init_set(&image->numerator, &c->numerator);
    fmpz_init_set(&image->denominator, &c->denominator);
    fmpz_mul_si(&image->numerator, &image->numerator, mirror);
    grid_keep(g, c->column, c->row, c->line);
    return EMC_OK;
}

/* An array's entry is at (i, j); coordinates are read. */
static emc_status read_entry(grid *g, const market_header *header, long i, long j, const source *in,
                             span line)
{
    if (!header->is_array) {
        TRY(source_take_index(&i, in, &line, 1, g->rows, "row"));
        TRY(source_take_index(&j, in, &line, 1, g->columns, "column"));
    }
    span one = span_of("1");
    TRY(grid_take_cell(g, i, j, in, header->is_pattern ? &one : &line));
    if (header->mirror)
        TRY(add_mirror(g, header->mirror, in));
    return source_end_line(in, line);
}

emc_status read_matrix_market(grid *g, source *in)
{
    market_header header = {0};
    TRY(read_banner(&header, in));
    TRY(read_size(g, &header, in));
    long size_line = in->line, count = 0, below = header.mirror < 0, i = below, j = 0;
    if (!header.is_array && !header.is_pattern && !header.mirror)
        count = read_triples_in_bulk(g, in, 1, g->rows, g->columns, header.entries);
    for (span line; source_next_content(&line, in, "%"); count++) {
        if (count == header.entries)
            return fail_on(in, in->line,
                           "there are more entries than the %ld that line %ld declares", count,
                           size_line);
        TRY(read_entry(g, &header, i, j, in, line));
        if (++i == g->rows) {
            j++;
            i = header.mirror ? j + below : 0;
        }
    }
    if (count < header.entries)
        return fail_on(in, size_line, "this line declares %ld entries, but the file has %ld",
                       header.entries, count);
    return EMC_OK;
}
