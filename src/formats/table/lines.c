/* The lines of a table that are not rows. A row with a slip in it must never pass for one. */
#include "formats/table/table.h"

#include "formats/names.h"

#include <stdlib.h>
#include <utf8proc.h>

/* What the fields of a line are, after the indent. Empty ones are not counted. */
typedef struct {
    long width;
    long words, integers, decimals, missing; /* fractions count as decimals, and inf as missing */
    long first_word;                         /* its index among the fields, if there is one */
    long last_word;
    long whole; /* of the decimals, those such as 1.0, as pandas writes states that were floats */
    bool empty_corner;
} line_census;

static line_census take_census(table *t, span line)
{
    const field_list *fields = &t->fields;
    split_fields(&t->fields, line, t->layout.delimiter);
    line_census n = {.width = fields->count - t->layout.indent};
    n.empty_corner = n.width > 0 && span_is_empty(fields->text[t->layout.indent]);
    for (long j = 0; j < fields->count; j++) {
        cell_form kind = field_kind(fields->text[j]);
        bool quoted_name = kind == CELL_INTEGER && fields->quoted[j] && !t->layout.quoted_numbers;
        if (kind == CELL_WORD || quoted_name) {
            n.first_word = n.words++ == 0 ? j : n.first_word;
            n.last_word = j;
        } else if (kind <= CELL_FRACTION) {
            *(kind == CELL_INTEGER ? &n.integers : &n.decimals) += 1;
            n.whole += span_ends(fields->text[j], ".0");
        } else {
            n.missing += !span_is_empty(fields->text[j]);
        }
    }
    return n;
}

static emc_status fail_ragged(const table *t, const char *at, long width)
{
    long named = t->layout.named, entries = FLINT_MAX(width - named, 0);
    return hinted(t->in,
                  fail_at(t->in, at, "this row has %ld %s, but the others have %ld", entries,
                          entries == 1 ? "entry" : "entries", t->layout.width - named),
                  "write each row whole, on one line, with 0 for an empty cell; if the lines "
                  "were wrapped, as by R's write(), use write.csv()");
}

/* A word where a number should be may be the second word of a name. */
static emc_status fail_late_word(const table *t, span word)
{
    return hinted(t->in, fail_word(t->in, word),
                  "only the first column may hold names, and one with a space needs quotes; "
                  "R's write.csv and pandas' to_csv write them so");
}

/* Blames the first field of the current line that should be a cell and is not; else its length. */
static emc_status fail_row(const table *t, span line)
{
    const field_list *fields = &t->fields;
    for (long j = t->layout.indent + t->layout.named; j < fields->count; j++) {
        if (field_kind(fields->text[j]) == CELL_WORD)
            return t->layout.named && j == t->layout.indent + 1 &&
                           fields->count - t->layout.indent > t->layout.width
                       ? fail_late_word(t, fields->text[j])
                       : fail_word(t->in, fields->text[j]);
    }
    if (fields->count - t->layout.indent == t->layout.width)
        return fail_at(t->in, line.at, "this row starts further left than the others");
    return fail_ragged(t, line.at, fields->count - t->layout.indent);
}

/* Unicode's group of the first letter or digit of any script: 'L', 'N', or 0 if there is none. */
static char first_letter_or_digit(span text)
{
    while (text.at < text.end) {
        utf8proc_int32_t code;
        long length = utf8proc_iterate((const utf8proc_uint8_t *)text.at, span_length(text), &code);
        char group = *utf8proc_category_string(code);
        if (length < 0 || group == 'L' || group == 'N')
            return group;
        text.at += length;
    }
    return 0;
}

/* It does not in <0.001, $5 or 0.2x. */
static bool starts_with_word(span text)
{
    return first_letter_or_digit(text) == 'L';
}

static bool has_word(span text)
{
    for (const char *at = text.at; at + 1 < text.end; at++)
        if (is_letter(at[0]) && is_letter(at[1]))
            return true;
    return starts_with_word(text);
}

/* Whether a line may be passed over, as a title above the rows or a note below them. */
static bool is_text(const table *t, span line, line_census n, bool above)
{
    const table_layout *layout = &t->layout;
    line = span_trim(line);
    if (t->fields.count == 0)
        return layout->width > 1;
    if (n.words == 0)
        return false;
    /* In one column, a lone word below the numbers stands where one should. */
    if (layout->width == 1 && n.width == 1)
        return (starts_with_word(line) || span_ends(line, ":")) && (above || span_find(line, " "));
    long numbers = n.integers + n.decimals + (above ? 0 : n.missing);
    if (numbers == 0)
        return has_word(line) || (n.width != layout->width && !is_one_of(*line.at, ")]}") &&
                                  field_kind(first_word(line)) == CELL_WORD);
    /* A row may have a slip in it, or a name of several words. */
    span last_word = t->fields.text[n.last_word];
    bool ends_like_row = layout->named && n.decimals > 0 &&
                         t->fields.count - n.last_word == layout->width &&
                         !is_one_of(last_word.end[-1], "=:");
    if (ends_like_row || (n.width == layout->width && !above))
        return false;
    if (n.words > layout->named + 1)
        return true;
    if (above)
        return n.decimals == 0 && (n.width != layout->width || layout->delimiter == ' ');
    return numbers == 1 && n.integers == 1 && !layout->named;
}

emc_status require_note(table *t, span line)
{
    return is_text(t, line, take_census(t, line), false) ? EMC_OK : fail_row(t, line);
}

static bool is_row(const table *t, line_census n)
{
    if (n.width != t->layout.width || n.integers + n.decimals + n.missing == 0)
        return false;
    return n.words == 0 || (n.words == 1 && t->layout.named && n.first_word == t->layout.indent);
}

/* Whether the next line starts with this name, as the side does with the first name of the top. */
static bool starts_next_line(const table *t, span name)
{
    source ahead = *t->in;
    span line, first = {0};
    if (!next_table_line(&line, &ahead))
        return false;
    for (long j = 0; j <= t->layout.indent; j++)
        take_field(&first, &line, t->layout.delimiter);
    return names_agree(first, name);
}

/* Names that read as cells, such as integers, after a corner that is empty or holds a word, or
 * after none. */
static bool is_header_of_numbers(const table *t, span line, line_census n)
{
    const table_layout *layout = &t->layout;
    bool for_chain = t->grid->for_chain;
    long numbers = n.integers + n.decimals + n.missing;
    if (t->header_is_row || numbers == 0)
        return false;
    bool are_integers =
        n.integers + (for_chain && n.width == layout->width ? n.whole : 0) == numbers;
    /* In plain data, a short line that is under a header or ends in a delimiter lacks a value. */
    if (n.words == 0 && !n.empty_corner)
        return are_integers && n.width == layout->width - 1 &&
               (for_chain || layout->delimiter == ' ' ||
                (t->header.count == 0 && line.end[-1] != layout->delimiter));
    if (n.width != layout->width || numbers != n.width - 1)
        return false;
    const span *top = t->fields.text + layout->indent + 1;
    if (!are_integers &&
        !((for_chain || n.missing == 0) && n.width > 2 && starts_next_line(t, *top)))
        return false;
    if (n.empty_corner)
        return true;
    if (n.first_word != layout->indent || layout->named || n.width <= 2)
        return false;
    /* A chain's shape and names will bear the header out. In plain data it could be a slip. */
    OWNED(emc_label_release) emc_label *names = names_from_fields(top, n.width - 1, ',');
    return for_chain || t->grid->header == EMC_HEADER_PRESENT || names_are_counting(names) ||
           names_are_years(names) || names_side(top[-1]);
}

/* Whether the current line has a number after its name, perhaps a damaged one: $5, or "about 5". */
static bool holds_number(const table *t)
{
    for (long j = t->layout.indent + t->layout.named; j < t->fields.count; j++)
        for (span rest = t->fields.text[j]; !span_is_empty(rest);)
            if (first_letter_or_digit(span_take_word(&rest)) == 'N')
                return true;
    return false;
}

/* A chain that loses its first row is not square, but nothing shows that of plain data. So there a
 * line above the rows that is about as long is in doubt if it has a number or touches a header. */
typedef enum { NO_ROW, PERHAPS_ROW, DAMAGED_ROW } row_doubt;

static row_doubt doubt_line(const table *t, span line, line_census n)
{
    const table_layout *layout = &t->layout;
    const grid *g = t->grid;
    if (g->for_chain || g->header == EMC_HEADER_PRESENT || n.empty_corner ||
        span_ends(span_trim(line), ":"))
        return NO_ROW;
    if (n.integers > n.words && n.width >= layout->width)
        return DAMAGED_ROW;
    bool under_header = t->header.count - layout->indent == n.width;
    if (!holds_number(t))
        return under_header && n.width == layout->width && g->header_line + 1 == t->in->line
                   ? PERHAPS_ROW
                   : NO_ROW;
    if (layout->delimiter == ' ' ? span_find(span_trim(line), "\t") != NULL
                                 : under_header && n.width == layout->width && n.width > 1)
        return DAMAGED_ROW;
    return labs(n.width - layout->width) <= 1 ? PERHAPS_ROW : NO_ROW;
}

/* A header has a field for each column, and may lack the corner. Between blanks any title of that
 * many words would do, so there it must touch the rows, and not end as a title or start as a
 * prompt does. */
static bool is_header_of_words(const table *t, span line, line_census n)
{
    const table_layout *layout = &t->layout;
    if (t->header_is_row || n.words == 0 ||
        (n.width != layout->width && n.width != layout->width - 1))
        return false;
    if (layout->width == 1)
        return is_text(t, line, n, true);
    const span *last = t->fields.text + t->fields.count - 1;
    if (n.words > 1 && !has_word(line) && span_equals(last[-1], *last))
        return false; /* marks for missing values, such as -- -- */
    /* Some states may be integers, as in 0, 1, 2+. */
    bool is_mixed = n.integers > 0 && (t->grid->for_chain || n.empty_corner) &&
                    (layout->delimiter != ' ' || layout->named || n.integers > 1);
    if (n.decimals > 0 || (n.integers > 0 && !is_mixed && n.words < 2))
        return false;
    if (layout->delimiter != ' ')
        return n.width > 1;
    source ahead = *t->in;
    span next, rest = line;
    char prompt = span_take_word(&rest).end[-1];
    line = span_trim(line);
    return !is_one_of(line.end[-1], ":=") && !span_ends(line, " matrix") &&
           !is_one_of(prompt, ">$") && source_next_line(&next, &ahead) &&
           !span_is_empty(span_trim(next));
}

static void take_header(table *t)
{
    field_list former = t->header;
    t->header = t->fields;
    t->fields = former;
    t->grid->header_line = t->in->line;
}

/* No line reads as a row, so blame a word among numbers, or else a line like a number. */
static emc_status fail_no_rows(table *t)
{
    span suspect = {0}, late_word = {0};
    for (span line; next_table_line(&line, t->in);) {
        if (!suspect.at && !starts_with_word(line) && !span_is_empty(span_trim(line)))
            suspect = span_trim(line);
        for (const char *d = DELIMITERS; *d; d++) {
            split_fields(&t->fields, line, *d);
            const span *field = t->fields.text;
            for (long j = 1; j < t->fields.count; j++) {
                bool after_number = field_kind(field[j - 1]) <= CELL_FRACTION;
                bool before_decimal =
                    j + 1 < t->fields.count && field_kind(field[j + 1]) == CELL_DECIMAL;
                if (field_kind(field[j]) == CELL_WORD && before_decimal)
                    return fail_late_word(t, field[j]);
                if (field_kind(field[j]) == CELL_WORD && after_number && !late_word.at)
                    late_word = field[j];
            }
        }
    }
    if (late_word.at)
        return fail_late_word(t, late_word);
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
    return hinted(t->in,
                  fail_at(t->in, first.at,
                          "%s may be two integers, or one number with a decimal comma",
                          span_brief(first).text),
                  "write decimals with a point, or say format=\"csv\" for two columns or "
                  "format=\"tsv\" for one");
}

emc_status read_table_head(table *t)
{
    table_layout *layout = &t->layout;
    if (layout->width == 0)
        return fail_no_rows(t);
    if (!t->grid->for_chain && t->grid->format != EMC_FILE_CSV && layout->delimiter == ',')
        TRY(refuse_decimal_commas(t));
    bool may_have_header = t->grid->header != EMC_HEADER_ABSENT;
    span line;
    for (source before = *t->in; next_table_line(&line, t->in); before = *t->in) {
        line_census n = take_census(t, line);
        row_doubt doubt = doubt_line(t, line, n);
        if (may_have_header && is_header_of_numbers(t, line, n)) {
            doubt = NO_ROW;
            take_header(t);
            t->header_is_row = n.width < layout->width;
            layout->named |= !t->header_is_row;
            if (!t->header_is_row)
                return EMC_OK;
        } else if (is_row(t, n)) {
            *t->in = before;
            return EMC_OK;
        } else if (doubt != DAMAGED_ROW && may_have_header && is_header_of_words(t, line, n)) {
            take_header(t);
            layout->named |= n.empty_corner && n.width == layout->width && n.width > 1;
        } else if (doubt == DAMAGED_ROW || !is_text(t, line, n, true)) {
            return fail_row(t, line);
        } else if (layout->delimiter == ' ' && !layout->named && n.width > 1 && !t->header_is_row) {
            t->header.count =
                0; /* only the title of the side comes between a header and its rows */
        }
        if (doubt == PERHAPS_ROW)
            context_note(t->in->ctx,
                         "%s: \"%s\" was taken as a header or a title, and not as a row",
                         t->in->name, span_brief(span_trim(line)).text);
    }
    return fail_on(t->in, 0, "the file holds no rows of numbers");
}
