/* NumPy's .npy: a magic string, a version, the length of a header, the header, which is a Python
 * dictionary, and then the raw entries. */
#include "formats/read.h"

#include <float.h>
#include <math.h>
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

__extension__ typedef unsigned __int128 double_word;

enum { FRACTION_BITS = DBL_MANT_DIG - 1, EXPONENT_BIAS = DBL_MAX_EXP - 1, MOST_PLACES = 32 };

static double_word power_of_five(int k)
{
    double_word power = 1;
    for (double_word base = 5; k > 0; k /= 2, base *= base)
        power *= k % 2 ? base : 1;
    return power;
}

/* The cell that add_floating would spell, for most doubles from 10^-15 to 1, found with no text.
 * For x = m / 2^s, x 10^k is m 5^k / 2^(s - k), and the next double is 5^k away in that numerator.
 */
static bool read_probability(cell *c, uint64_t bits)
{
    int binade = (int)(bits >> FRACTION_BITS) - EXPONENT_BIAS;
    uint64_t leading_bit = 1UL << FRACTION_BITS, m = bits % leading_bit + leading_bit;
    int places = DBL_DIG - 2 - (int)floor(binade * (M_LN2 / M_LN10));
    if (binade >= 0 || places + 3 > MOST_PLACES)
        return false;
    double_word gap = power_of_five(places);
    for (int digits = DBL_DIG; digits <= DBL_DECIMAL_DIG; places++, gap *= 5) {
        int shift = FRACTION_BITS - binade - places;
        double_word scaled = m * gap, unit = (double_word)1 << shift, below = scaled & (unit - 1);
        uint64_t whole = (uint64_t)(scaled >> shift);
        if (digits == DBL_DIG && whole < 100000000000000)
            continue; /* the first digit stands one place later */
        bool is_up = 2 * below > unit || (2 * below == unit && whole % 2);
        double_word error = is_up ? unit - below : below;
        if ((m == leading_bit && error > 0) || (is_up && whole % 100000000000000 == 99999999999999))
            return false; /* the gap below is smaller, or the rounding may gain a digit */
        if (2 * error < gap) {
            *c = (cell){(fmpz)(whole + is_up), 1, -places, (unsigned)digits, .kind = CELL_DECIMAL};
            return true;
        }
        digits++;
    }
    return false;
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
            TRY(grid_reserve(g, 1, in));
            if (layout.kind == 'f' && !g->is_single && read_probability(grid_next(g), bits))
                grid_keep(g, i, j, in->line);
            else if (bits != 0 || !g->for_chain)
                TRY(grid_add_field(g, i, j, spell_entry(&text, bits, &layout), in));
        }
    }
    return EMC_OK;
}
