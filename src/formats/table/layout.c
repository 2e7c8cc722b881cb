/* Titles and notes can hold any punctuation, so the layout is the one under which the most fields
 * of the first lines read as numbers. */
#include "formats/table/table.h"

#include <limits.h>

enum { SAMPLE_ROWS = 64, SAMPLE_BYTES = 1 << 14, FEWEST_SAMPLE_ROWS = 4 };

/* A line in which every field after the first is a cell. */
typedef struct {
    long indent, fields, numbers, gaps;
    cell_form first;
    bool first_quoted, last_quoted;
} row_shape;

typedef struct {
    row_shape row[SAMPLE_ROWS];
    long count, first_rows, score; /* the margin is judged without the last line */
    bool titled;                   /* some other line is above the first row */
} sample;

static bool find_shape(row_shape *shape, const field_list *fields)
{
    long indent = 0, last = fields->count - 1;
    while (indent < last && span_is_empty(fields->text[indent]))
        indent++;
    if (last < 0)
        return false;
    *shape = (row_shape){.indent = indent,
                         .fields = fields->count,
                         .first = field_kind(fields->text[indent]),
                         .first_quoted = fields->quoted[indent],
                         .last_quoted = fields->quoted[last]};
    shape->numbers = shape->first != CELL_WORD;
    for (long j = indent + 1; j <= last; j++) {
        if (field_kind(fields->text[j]) == CELL_WORD)
            return false;
        *(span_is_empty(fields->text[j]) ? &shape->gaps : &shape->numbers) += 1;
    }
    return shape->numbers > 0;
}

/* Adds a line to the sample of each delimiter, and says whether it is a row in any. */
static bool sample_line(sample *samples, field_list *fields, span line)
{
    bool is_row = false;
    long tabbed_numbers = LONG_MAX;
    for (long d = 0; DELIMITERS[d]; d++) {
        sample *s = &samples[d];
        row_shape *shape = &s->row[s->count];
        split_fields(fields, line, DELIMITERS[d]);
        if (!find_shape(shape, fields)) {
            s->titled |= s->count == 0;
            continue;
        }
        /* The 1 of "State 1" is no entry if a tab follows it. */
        if (DELIMITERS[d] == '\t' && is_letter(*line.at) && !span_find(fields->text[0], "."))
            tabbed_numbers = shape->numbers;
        else if (DELIMITERS[d] == ' ')
            shape->numbers = FLINT_MIN(shape->numbers, tabbed_numbers);
        /* Several tabs in a row are more likely alignment than missing values. */
        s->score += 2 * shape->numbers - (DELIMITERS[d] == '\t' && shape->gaps > 0);
        s->count++;
        is_row = true;
    }
    return is_row;
}

/* The first rows, and the last line, where a state such as 100+ may be the only word. */
static void take_samples(sample *samples, source in)
{
    SCOPED(field_list_clear) field_list fields = {0};
    long rows = 0, bytes = 0;
    span line;
    while (rows < SAMPLE_ROWS - 1 && (bytes < SAMPLE_BYTES || rows < FEWEST_SAMPLE_ROWS) &&
           next_table_line(&line, &in)) {
        bool is_row = sample_line(samples, &fields, line);
        rows += is_row;
        bytes += is_row ? span_length(line) : 0;
    }
    for (long d = 0; DELIMITERS[d]; d++)
        samples[d].first_rows = samples[d].count;
    const char *last = in.rest.end;
    while (last > in.rest.at && (is_blank(last[-1]) || last[-1] == '\n'))
        last--;
    while (last > in.rest.at && last[-1] != in.newline)
        last--;
    in.rest.at = last;
    if (next_table_line(&line, &in))
        sample_line(samples, &fields, line);
}

/* The number of fields in the rows that hold the most numbers. */
static long usual_fields(const sample *s)
{
    long best = 0, most = 0;
    for (long i = 0; i < s->first_rows; i++) {
        long numbers = 0;
        for (long k = 0; k < s->first_rows; k++)
            numbers += s->row[k].fields == s->row[i].fields ? s->row[k].numbers : 0;
        if (numbers >= most) {
            most = numbers;
            best = s->row[i].fields;
        }
    }
    return best;
}

/* One word in the first column may be a header's corner or a slip, so most rows must have one. But
 * under a header a chain's states can be mostly integers, as in 0, 1, 2, 3+; its shape will show
 * whether that reading is right. */
static bool rows_are_named(const sample *s, const table_layout *layout, bool for_chain)
{
    long rows = 0, names = 0, integers = 0; /* the last two are of the rows after the first */
    bool first_is_named = false, first_is_missing = false;
    for (const row_shape *r = s->row; r < s->row + s->count; r++) {
        if (r->fields != layout->indent + layout->width)
            continue;
        bool is_name = r->first == CELL_WORD ||
                       (r->first == CELL_INTEGER && r->first_quoted && !layout->quoted_numbers);
        if (rows++ == 0) {
            first_is_named = is_name;
            first_is_missing = r->first == CELL_MISSING; /* or a state named None */
            continue;
        }
        names += is_name;
        integers += !is_name && r->first == CELL_INTEGER;
    }
    if (names == 0)
        return rows == 1 && first_is_named;
    if ((first_is_named || first_is_missing) && 2 * names >= rows - 1)
        return true;
    return for_chain && (s->titled || first_is_named) && names + integers == rows - 1;
}

table_layout find_layout(const grid *g, const source *in)
{
    sample samples[sizeof DELIMITERS - 1] = {0};
    take_samples(samples, *in);
    const sample *best = samples;
    for (long d = 1; DELIMITERS[d]; d++)
        best = samples[d].score > best->score ? &samples[d] : best;
    if (g->format == EMC_FILE_CSV || g->format == EMC_FILE_TSV)
        best = &samples[strcspn(DELIMITERS, g->format == EMC_FILE_CSV ? "," : "\t")];
    if (best->first_rows == 0)
        return (table_layout){.delimiter = ','};

    long fields = usual_fields(best);
    table_layout layout = {.delimiter = DELIMITERS[best - samples], .indent = fields};
    for (const row_shape *r = best->row; r < best->row + best->first_rows; r++) {
        if (r->fields == fields) {
            layout.indent = FLINT_MIN(layout.indent, r->indent);
            layout.quoted_numbers = r->last_quoted;
        }
    }
    layout.width = fields - layout.indent;
    layout.named = layout.width > 1 && rows_are_named(best, &layout, g->for_chain);
    return layout;
}
