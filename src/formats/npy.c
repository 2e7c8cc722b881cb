/* NumPy's .npy: a magic string, a version, the length of a header, the header, which is a Python
 * dictionary, and then the raw entries. */
#include "formats/read.h"

#include <float.h>
#include <stdlib.h>

typedef struct {
    char kind; /* f, i, u or b: floating, signed, unsigned or boolean */
    long size; /* in bytes */
    bool big_endian, down_columns;
} npy_layout;

static uint64_t read_bits(const char *at, long size, bool big_endian)
{
    uint64_t bits = 0;
    for (long k = 0; k < size; k++)
        bits = bits << 8 | (unsigned char)at[big_endian ? k : size - 1 - k];
    return bits;
}

/* Takes the header, and leaves the source at the entries. */
static emc_status take_header(span *header, source *in)
{
    enum { VERSION_BYTES = 2, LONGEST_COUNT = 4 };
    span *rest = &in->rest;
    if (!span_skip(rest, NPY_MAGIC) || span_length(*rest) < VERSION_BYTES + LONGEST_COUNT)
        return fail_on(in, 0, "the file does not start as NumPy's .npy files do");
    long count_bytes = *rest->at == 1 ? 2 : LONGEST_COUNT;
    long length = (long)read_bits(rest->at + VERSION_BYTES, count_bytes, false);
    rest->at += VERSION_BYTES + count_bytes;
    if (length > span_length(*rest))
        return fail_on(in, 0, "the file ends within its header");
    *header = (span){rest->at, rest->at + length};
    rest->at = header->end;
    return EMC_OK;
}

/* The text from a key's value on; empty if the key is not there. */
static span value_of(span header, const char *key)
{
    const char *at = span_find(header, key);
    return span_trim((span){at ? at + strlen(key) : header.end, header.end});
}

static emc_status read_layout(npy_layout *layout, span header, const source *in)
{
    static const char *const types[] = {"f4'", "f8'", "i1'", "i2'", "i4'", "i8'",
                                        "u1'", "u2'", "u4'", "u8'", "b1'", NULL};
    span order = value_of(header, "'fortran_order':"), type = value_of(header, "'descr':");
    layout->down_columns = span_starts(order, "True");
    layout->big_endian = span_starts(type, "'>");
    if (!layout->down_columns && !span_starts(order, "False"))
        return fail_on(in, 0, "the header does not give the order of the entries");
    if (!span_skip_any(&type, (const char *[]){"'<", "'>", "'|", NULL}) ||
        !span_skip_any(&type, types))
        return hinted(in, fail_on(in, 0, "the array is not of integers, floats or doubles"),
                      "save it as numpy.save(FILE, P.astype(float))");
    layout->kind = type.at[-3];
    layout->size = type.at[-2] - '0';
    return EMC_OK;
}

/* A number is 1 by 1, and a list is one row. */
static emc_status read_shape(grid *g, span header, const source *in)
{
    span shape = value_of(header, "'shape':");
    g->rows = g->columns = 1;
    bool opened = span_skip(&shape, "(");
    for (long axes = 0, length; axes < 2 && span_take_count(&length, &shape); axes++) {
        g->rows = g->columns;
        g->columns = length;
        span_skip(&shape, ",");
    }
    if (!opened || !span_starts(span_trim(shape), ")"))
        return fail_on(in, 0, "the array is not a number, a list or a matrix");
    return grid_require_size(g, in);
}

/* The fewest digits that give x back, but no fewer than its type always keeps. So an entry reads
 * as it would from a text file, and is seen to be precise even if it is as short as 0.5. */
static void add_floating(text_buffer *text, double x, bool single)
{
    for (int digits = single ? FLT_DIG : DBL_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
        text->length = 0;
        text_printf(text, "%.*e", digits - 1, x);
        if ((single ? strtof(text_view(text), NULL) : strtod(text_view(text), NULL)) == x)
            return;
    }
}

static span spell_entry(text_buffer *text, uint64_t bits, const npy_layout *layout)
{
    long spare = 64 - 8 * layout->size;
    text->length = 0;
    if (layout->kind == 'i') {
        text_printf(text, "%ld", (long)(bits << spare) >> spare);
    } else if (layout->kind != 'f') {
        text_printf(text, "%lu", (unsigned long)bits);
    } else if (layout->size == sizeof(float)) {
        float x;
        memcpy(&x, &(uint32_t){(uint32_t)bits}, sizeof x);
        add_floating(text, x, true);
    } else {
        double x;
        memcpy(&x, &bits, sizeof x);
        add_floating(text, x, false);
    }
    return span_of_text(text);
}

emc_status read_npy(grid *g, source *in)
{
    span header;
    npy_layout layout;
    TRY(take_header(&header, in));
    TRY(read_layout(&layout, header, in));
    TRY(read_shape(g, header, in));
    long count = g->rows * g->columns, bytes = span_length(in->rest);
    if (bytes / layout.size != count || bytes % layout.size != 0)
        return fail_on(in, 0, "the header declares %ld entries of %ld bytes, but %ld bytes follow",
                       count, layout.size, bytes);
    g->is_single = layout.kind == 'f' && layout.size == sizeof(float);
    SCOPED(text_clear) text_buffer text = {0};
    for (long i = 0; i < g->rows; i++) {
        for (long j = 0; j < g->columns; j++) {
            long k = layout.down_columns ? j * g->rows + i : i * g->columns + j;
            uint64_t bits =
                read_bits(in->rest.at + k * layout.size, layout.size, layout.big_endian);
            if (bits != 0 || !g->for_chain)
                TRY(grid_add_field(g, i, j, spell_entry(&text, bits, &layout), in));
        }
    }
    return EMC_OK;
}
