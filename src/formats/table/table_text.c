/* The lines of a table that are not rows. A row with a slip in it must never pass for one. */
#include "formats/table/table.h"

#include "formats/names.h"

/* What the fields of a line are, after the margin. */
typedef struct {
    long width;
    long words, integers, others; /* other cells; empty fields are not counted */
    long finite;
    long first_word; /* its index among the fields, if there is one */
    bool empty_corner;
} line_census;

/* Whether the next line starts with this field, as the side does with the first name of the top. */
static bool starts_next_line(const table *t, span field)
{
    source ahead = *t->in;
    span line, first = {0};
    if (next_table_line(&line, &ahead))
        take_field(&first, &line, t->layout.delimiter);
    return first.at && span_equals(first, field);
}

static line_census take_census(table *t, span line)
{
    const field_list *fields = &t->fields;
    split_fields(&t->fields, line, t->layout.delimiter);
    long margin = t->layout.margin;
    line_census census = {.width = fields->count - margin};
    census.empty_corner = census.width > 0 && span_is_empty(fields->text[margin]);
    bool may_be_header = census.empty_corner || (census.width > 0 && t->grid->for_chain &&
                                                 field_kind(fields->text[margin]) == CELL_WORD);
    bool names_side = may_be_header && t->grid->for_chain && census.width > 2 &&
                      starts_next_line(t, fields->text[margin + 1]);
    for (long j = fields->count - 1; j >= 0; j--) {
        cell_form kind = field_kind(fields->text[j]);
        /* pandas writes states that were ever floats as 1.0. */
        if (kind <= CELL_FRACTION &&
            (names_side || (may_be_header && span_ends(fields->text[j], ".0"))))
            kind = CELL_INTEGER;
        bool quoted_name = kind == CELL_INTEGER && fields->quoted[j] && !t->layout.quoted_numbers;
        if (kind == CELL_WORD || quoted_name) {
            census.words++;
            census.first_word = j;
        } else if (!span_is_empty(fields->text[j])) {
            *(kind == CELL_INTEGER ? &census.integers : &census.others) += 1;
            census.finite += kind <= CELL_FRACTION;
        }
    }
    return census;
}

static emc_status fail_ragged(const table *t, const char *at, long width)
{
    long named = t->layout.named, entries = FLINT_MAX(width - named, 0);
    emc_status status = fail_at(t->in, at, "this row has %ld %s, but the others have %ld", entries,
                                entries == 1 ? "entry" : "entries", t->layout.width - named);
    context_hint(t->in->ctx, "write each row whole, on one line, with 0 for an empty cell; if the "
                             "lines were wrapped, as by R's write(), use write.csv()");
    return status;
}

/* Blames the first field of the current line that should be a cell and is not; else its length. */
static emc_status fail_row(const table *t, span line)
{
    const field_list *fields = &t->fields;
    for (long j = t->layout.margin + t->layout.named; j < fields->count; j++) {
        if (field_kind(fields->text[j]) == CELL_WORD)
            return fail_word(t->in, fields->text[j]);
    }
    if (fields->count - t->layout.margin == t->layout.width)
        return fail_at(t->in, line.at, "this row starts further left than the others");
    return fail_ragged(t, line.at, fields->count - t->layout.margin);
}

/* A digit, perhaps after signs, as in <0.001, $5 or a dash for a minus. In UTF-8 the signs are
 * U+0080..00BF and U+2000..2FFF, and the digits include U+00BC..00BE (1/4 to 3/4) and U+FF10..FF19.
 */
static bool starts_like_number(span field)
{
    for (; field.at < field.end; field.at++) {
        const unsigned char *c = (const unsigned char *)field.at;
        if (is_digit(*field.at) || (c[0] == 0xc2 && c[1] >= 0xbc && c[1] <= 0xbe) ||
            (c[0] == 0xef && c[1] == 0xbc && c[2] >= 0x90 && c[2] <= 0x99))
            return !span_ends(field, ":");
        if (is_letter(*field.at) || *c == '[' || (*c > 0xc2 && *c != 0xe2))
            break;
    }
    return false;
}

/* Whether a line with a word in it, or of the wrong length, was still meant as a row. */
static bool is_spoilt_row(const table *t, line_census census, bool above)
{
    long numbers = census.integers + census.others;
    /* Among other names, None and NA are names too. */
    if (above && numbers > 0 && census.finite == 0 && census.words > 0)
        return false;
    if (t->fields.count == 0)
        return t->layout.width == 1;
    if (numbers == 0)
        return t->layout.width <= 1 && census.words == 1 &&
               (starts_like_number(t->fields.text[census.first_word]) ||
                (!above && !span_find(t->fields.text[census.first_word], " ")));
    if (census.words == 0)
        return true;
    if (census.width == t->layout.width && !above)
        return true;
    if (census.width == t->layout.width && census.first_word > t->layout.margin)
        return census.others > 0 || !(t->grid->for_chain || census.empty_corner);
    if (census.width == t->layout.width && census.words == 1 && !t->grid->for_chain)
        return census.others > 0 || census.width > 2 || t->layout.delimiter != ' '; /* Table 1 */
    if (census.words > t->layout.named + 1)
        return false;
    return above ? census.others > 0 : t->layout.named || numbers > 1 || census.others > 0;
}

emc_status judge_line_below(table *t, span line)
{
    line_census census = take_census(t, line);
    return is_spoilt_row(t, census, false) ? fail_row(t, line) : EMC_OK;
}

static void take_header(table *t, bool is_row)
{
    field_list former = t->header;
    t->header = t->fields;
    t->fields = former;
    t->header_is_row = is_row;
}

/* A header has a field for each column, and may lack the corner. Between blanks any title of that
 * many words would do, so there it must touch the rows. */
static bool could_be_header(const table *t, span line, line_census census)
{
    if (census.width != t->layout.width && census.width != t->layout.width - 1)
        return false;
    if (t->layout.delimiter != ' ')
        return census.width > 1 || t->layout.width == 1;
    source ahead = *t->in;
    span next;
    line = span_trim(line);
    return !span_ends(line, ":") && !span_ends(line, "=") && !span_ends(line, " matrix") &&
           source_next_line(&next, &ahead) && !span_is_empty(span_trim(next));
}

static bool is_first_row(const table *t, line_census census)
{
    if (census.width != t->layout.width || census.integers + census.others == 0)
        return false;
    return census.words == 0 ||
           (census.words == 1 && t->layout.named && census.first_word == t->layout.margin);
}

/* States that are integers, after a corner that is empty or holds a word, or after none. */
static bool is_header_of_integers(const table *t, span line, line_census census)
{
    if (census.others > 0 || census.integers == 0 || t->header_is_row)
        return false;
    /* In plain data, a short line that is under a header or ends in a delimiter lacks a value. */
    char delimiter = t->layout.delimiter;
    if (census.words == 0 && !census.empty_corner)
        return census.width == t->layout.width - 1 &&
               (t->grid->for_chain || delimiter == ' ' ||
                (t->header.count == 0 && line.end[-1] != delimiter));
    if (census.width != t->layout.width || census.integers != census.width - 1)
        return false;
    if (census.empty_corner)
        return true;
    /* A chain's shape and names will bear the header out. In plain data it could be a slip. */
    const span *names = t->fields.text + t->layout.margin + 1;
    return !t->layout.named && census.first_word == t->layout.margin && census.integers > 1 &&
           (t->grid->for_chain || names_are_counting(names, census.integers));
}

/* No line reads as a row, so blame a word that follows a number, or else a line like a number. */
static emc_status fail_no_rows(table *t)
{
    span suspect = {0};
    for (span line; next_table_line(&line, t->in);) {
        if (!suspect.at && starts_like_number(line))
            suspect = span_trim(line);
        for (const char *d = DELIMITERS; *d; d++) {
            split_fields(&t->fields, line, *d);
            const span *field = t->fields.text;
            for (long j = 1; j < t->fields.count; j++) {
                if (field_kind(field[j - 1]) > CELL_FRACTION || field_kind(field[j]) != CELL_WORD)
                    continue;
                emc_status status = fail_word(t->in, field[j]);
                context_hint(t->in->ctx, "only the first column of a table may hold names");
                return status;
            }
        }
    }
    if (suspect.at)
        return fail_word(t->in, suspect);
    emc_status status = fail_on(t->in, 0, "the file holds no rows of numbers");
    if (t->grid->for_chain)
        context_hint(t->in->ctx,
                     "give a square table, or an edge list with the header from,to,probability");
    return status;
}

/* Whether a line is one number that no program would write for two integers: 0,05 or 1,5e-3. */
static bool is_plainly_decimal(span line, const char *comma)
{
    return (comma[1] == '0' && line.end - comma > 2) || span_starts(line, "-0,") ||
           field_kind((span){comma + 1, line.end}) != CELL_INTEGER;
}

/* If every line is a number with a decimal comma, it is also two integers. The comma separates
 * them, with a note, unless something speaks for one column: a header or a row with no comma, the
 * spelling of a number, or a first column of zeros. */
static emc_status refuse_decimal_commas(const table *t)
{
    source ahead = *t->in;
    span first = {0};
    long pairs = 0, zeros = 0;
    bool one_column = false, in_rows = false;
    for (span line; next_table_line(&line, &ahead);) {
        line = span_trim(line);
        const char *comma = span_find(line, ",");
        bool is_cell = field_kind(line) != CELL_WORD;
        if (comma && !is_cell)
            return EMC_OK;
        in_rows |= is_cell;
        one_column |= comma ? is_plainly_decimal(line, comma) : is_cell || !in_rows;
        zeros += span_starts(line, "0,");
        if (comma && pairs++ == 0)
            first = line;
    }
    if (pairs == 0)
        return EMC_OK;
    if (!one_column && (zeros < pairs || pairs == 1)) {
        context_note(t->in->ctx, "%s: %s was read as two integers, not as a decimal", t->in->name,
                     span_brief(first).text);
        return EMC_OK;
    }
    emc_status status = fail_at(t->in, first.at,
                                "%s may be two integers, or one number with a "
                                "decimal comma",
                                span_brief(first).text);
    context_hint(t->in->ctx, "write decimals with a point, or put a space after a comma that "
                             "separates columns");
    return status;
}

emc_status read_table_head(table *t)
{
    if (t->layout.width == 0)
        return fail_no_rows(t);
    if (!t->grid->for_chain && t->layout.delimiter == ',' && refuse_decimal_commas(t))
        return EMC_INVALID;
    span line;
    for (source before = *t->in; next_table_line(&line, t->in); before = *t->in) {
        line_census census = take_census(t, line);
        if (is_header_of_integers(t, line, census)) {
            t->layout.named |= census.width == t->layout.width;
            take_header(t, census.width < t->layout.width);
            if (t->layout.named && !t->header_is_row)
                return EMC_OK;
        } else if (is_first_row(t, census)) {
            *t->in = before;
            return EMC_OK;
        } else if (is_spoilt_row(t, census, true)) {
            return fail_row(t, line);
        } else if (could_be_header(t, line, census) && !t->header_is_row) {
            take_header(t, false);
            if (census.empty_corner && census.width == t->layout.width && census.width > 1)
                t->layout.named = true;
        }
    }
    return fail_on(t->in, 0, "the file holds no rows of numbers");
}
