#include "formats/draws.h"

#include "base/memory.h"
#include "base/utf8.h"
#include "formats/coda.h"
#include "formats/text/fields.h"

enum { BLOCK_BYTES = 1 << 16, LONGEST_LINE = 1 << 26 };

/* So many lines must count up before their first column is taken for iterations, or row names. */
enum { COUNTED_LINES = 64, NAMED_LINES = 8 };

/* What CmdStan's comments say. */
typedef struct {
    long warmup, thinning;
    bool saved_warmup, fixed_param;
    bool are_new; /* the next row is the header of the file that they describe */
} stan_settings;

struct draw_reader {
    FILE *stream; /* NULL if the buffer holds all the text */
    bool owns_stream;
    char *name;
    text_buffer buffer;
    long next;    /* where the next line starts in the buffer */
    long checked; /* the whole lines before this are known to be text */
    long line, rows;
    char delimiter;
    long width;
    field_list fields;
    stan_settings stan;
    long to_skip;
};

draw_reader *draws_from_stream(FILE *stream, const char *name)
{
    draw_reader *r = allocate(1, sizeof *r);
    r->stream = stream;
    r->name = copy_text(name, strlen(name));
    r->stan.thinning = 1;
    return r;
}

emc_status draws_open(draw_reader **reader, const char *path, emc_context *ctx)
{
    SCOPED(text_clear) text_buffer table = {0}, name = {0};
    FILE *stream = NULL;
    TRY(coda_read_table(&table, path, ctx));
    if (table.length == 0)
        TRY(open_data_file(&stream, path, ctx));
    text_printf(&name, stream ? "%s" : "%s (as a table)", data_file_name(path));
    draw_reader *r = *reader = draws_from_stream(stream, text_view(&name));
    r->owns_stream = stream != NULL;
    r->checked = table.length;
    r->buffer = table;
    table = (text_buffer){0};
    return EMC_OK;
}

void draws_close(draw_reader *r)
{
    if (!r)
        return;
    if (r->owns_stream)
        close_data_file(r->stream);
    field_list_clear(&r->fields);
    text_clear(&r->buffer);
    deallocate(r->name);
    deallocate(r);
}

const char *draws_file_name(const draw_reader *r)
{
    return r->name;
}

long draws_stated_thinning(const draw_reader *r)
{
    return r->stan.thinning;
}

/* Drops the lines that were taken, and reads until there are whole ones or the file ends. */
static emc_status refill(draw_reader *r, emc_context *ctx)
{
    text_buffer *b = &r->buffer;
    const source in = {.name = r->name, .ctx = ctx};
    if (r->next > 0)
        memmove(b->bytes, b->bytes + r->next, (size_t)(b->length -= r->next));
    r->next = r->checked = 0;
    while (r->checked == 0 && !feof(r->stream)) {
        long before = b->length;
        if (before > LONGEST_LINE)
            return fail_on(&in, r->line + 1, "this line is longer than %d MiB", LONGEST_LINE >> 20);
        TRY(read_data_block(b, r->stream, BLOCK_BYTES, r->name, ctx));
        for (long k = b->length; k > before && r->checked == 0; k--)
            r->checked = b->bytes[k - 1] == '\n' ? k : 0;
    }
    r->checked = feof(r->stream) ? b->length : r->checked;
    const char *text = text_view(b), *bad = find_non_utf8(text, text + r->checked);
    if (!bad)
        return EMC_OK;
    long line = r->line + 1;
    for (; text < bad; text++)
        line += *text == '\n';
    return fail_on(&in, line, "the file is not UTF-8 text");
}

/* The span is null at the end of the file. */
static emc_status next_line(span *line, draw_reader *r, emc_context *ctx)
{
    *line = (span){0};
    if (r->next == r->checked && r->stream)
        TRY(refill(r, ctx));
    if (r->next == r->checked)
        return EMC_OK;
    const char *at = r->buffer.bytes + r->next, *end = r->buffer.bytes + r->checked;
    const char *stop = memchr(at, '\n', (size_t)(end - at));
    *line = (span){at, stop ? stop : end};
    r->next += span_length(*line) + (stop != NULL);
    if (r->line++ == 0)
        span_skip(line, "\xef\xbb\xbf");
    return EMC_OK;
}

/* A comment such as "#     thin = 1 (Default)"; RStan leaves out the blanks. */
static void read_setting(stan_settings *stan, span line)
{
    const char *equals = memchr(line.at, '=', (size_t)span_length(line));
    if (!equals || !span_skip(&line, "#"))
        return;
    span key = span_trim((span){line.at, equals}), value = span_trim((span){equals + 1, line.end});
    long n;
    stan->are_new |= span_is(key, "save_warmup");
    if (span_is(key, "save_warmup"))
        stan->saved_warmup = span_starts(value, "1") || span_starts(value, "true");
    else if (span_is(key, "algorithm"))
        stan->fixed_param = span_starts(value, "fixed_param");
    else if ((span_is(key, "num_warmup") || span_is(key, "warmup")) && span_take_count(&n, &value))
        stan->warmup = n;
    else if (span_is(key, "thin") && span_take_count(&n, &value) && n > 0)
        stan->thinning = n;
}

/* The span is null at the end of the file. Each of several joined files has its own warm-up. */
static emc_status next_row_line(span *line, draw_reader *r, emc_context *ctx)
{
    stan_settings *stan = &r->stan;
    for (;;) {
        TRY(next_line(line, r, ctx));
        if (!line->at)
            return EMC_OK;
        if (!keep_data_line(line)) {
            read_setting(stan, *line);
        } else if (stan->are_new) {
            bool has_warmup = stan->saved_warmup && !stan->fixed_param;
            r->to_skip = has_warmup ? (stan->warmup + stan->thinning - 1) / stan->thinning : 0;
            stan->are_new = false;
            return EMC_OK;
        } else if (r->to_skip == 0) {
            return EMC_OK;
        } else {
            r->to_skip--;
        }
    }
}

/* Whether a field ends inside a name such as z[1,2], which was cut at a comma. */
static bool is_cut_name(span field)
{
    const char *at = field.end;
    while (at > field.at && at[-1] != '[' && at[-1] != ']')
        at--;
    return at > field.at + 1 && at[-1] == '[' && *field.at != '[';
}

/* Such names often stand in a header without quotes. */
static void join_cut_names(field_list *fields)
{
    long kept = 0;
    for (long j = 0; j < fields->count; j++)
        if (kept > 0 && !fields->quoted[kept - 1] && is_cut_name(fields->text[kept - 1])) {
            fields->text[kept - 1].end = fields->text[j].end;
        } else {
            fields->text[kept] = fields->text[j];
            fields->quoted[kept++] = fields->quoted[j];
        }
    fields->count = kept;
}

static void split_names(draw_reader *r, span line, char delimiter)
{
    split_fields(&r->fields, line, delimiter);
    join_cut_names(&r->fields);
}

/* The first row is split at the first delimiter that it has. */
static char choose_delimiter(draw_reader *r, span line)
{
    for (const char *delimiter = DELIMITERS; *delimiter; delimiter++) {
        split_names(r, line, *delimiter);
        if (r->fields.count > 1)
            return *delimiter;
    }
    return ',';
}

static source lines_from(const draw_reader *r, const char *at)
{
    return (source){.rest = {at, r->buffer.bytes + r->checked}, .newline = '\n'};
}

/* Whether the rows are JAGS's "iteration value", without their index. */
static bool counts_iterations(const draw_reader *r, span first)
{
    source ahead = lines_from(r, first.at);
    long step = 0, last = 0, count;
    for (span line; ahead.line < COUNTED_LINES && source_next_line(&line, &ahead); last = count) {
        if (!span_take_count(&count, &line) || (ahead.line > 2 && count - last != step))
            return false;
        step = count - last;
    }
    return r->delimiter == ' ' && r->width == 2 && ahead.line == COUNTED_LINES && step > 0;
}

/* Whether the next lines have one more field than the header, and start with R's row names 1, 2 and
 * so on. If so, this sets the delimiter by them, as the header may have had none. */
static bool next_rows_are_named(draw_reader *r)
{
    source ahead = lines_from(r, r->buffer.bytes + r->next);
    SCOPED(field_list_clear) field_list fields = {0};
    char delimiter = 0;
    for (span line; ahead.line < NAMED_LINES && source_next_line(&line, &ahead);) {
        span rest = line;
        long name;
        bool is_quoted = span_skip(&rest, "\"");
        if (!span_take_count(&name, &rest) || name != ahead.line ||
            (is_quoted && !span_skip(&rest, "\"")) || span_is_empty(rest) ||
            !strchr(DELIMITERS, *rest.at))
            return false;
        split_fields(&fields, line, delimiter = *rest.at);
        if (fields.count != r->fields.count + 1)
            return false;
    }
    r->delimiter = delimiter ? delimiter : r->delimiter;
    return delimiter != 0;
}

static void prepend_empty_field(field_list *fields)
{
    fields->text = reserve(fields->text, &fields->capacity, fields->count + 1, sizeof(span));
    fields->quoted = reallocate(fields->quoted, fields->capacity, sizeof(bool));
    memmove(fields->text + 1, fields->text, (size_t)fields->count * sizeof(span));
    memmove(fields->quoted + 1, fields->quoted, (size_t)fields->count++ * sizeof(bool));
    fields->text[0].end = fields->text[0].at;
}

/* Makes doubled quotes single, in the reader's own buffer. */
static void unquote(draw_reader *r, span *field)
{
    char *to = r->buffer.bytes + (field->at - r->buffer.bytes);
    for (const char *at = field->at; at < field->end; at += 1 + (*at == '"'))
        *to++ = *at;
    field->end = to;
}

static emc_status fail_width(const draw_reader *r, const source *in)
{
    emc_status status =
        fail_on(in, r->line, "this row has %ld %s, but the first has %ld", r->fields.count,
                r->fields.count == 1 ? "field" : "fields", r->width);
    if (r->rows == 2)
        context_hint(in->ctx, "if the first is a title, start it with #");
    return status;
}

static emc_status split_first_row(draw_reader *r, span line, const source *in)
{
    if (span_find(span_trim(line), "\r"))
        return fail_on(in, r->line, "the lines end in CR alone; save them with LF or CRLF");
    r->delimiter = choose_delimiter(r, line);
    split_names(r, line, r->delimiter);
    if (next_rows_are_named(r))
        prepend_empty_field(&r->fields);
    r->width = r->fields.count;
    return EMC_OK;
}

emc_status draws_next(draw_row *row, draw_reader *r, emc_context *ctx)
{
    span line;
    *row = (draw_row){.line = r->line};
    TRY(next_row_line(&line, r, ctx));
    if (!line.at)
        return EMC_OK;
    const source in = {.name = r->name, .ctx = ctx};
    if (r->rows++ > 0)
        split_fields(&r->fields, line, r->delimiter);
    else
        TRY(split_first_row(r, line, &in));
    if (r->fields.count != r->width)
        join_cut_names(&r->fields);
    if (r->fields.count != r->width)
        return fail_width(r, &in);
    for (long j = 0; j < r->width; j++)
        if (r->fields.quoted[j])
            unquote(r, &r->fields.text[j]);
    *row =
        (draw_row){r->fields.text, r->width, r->line, r->rows == 1 && counts_iterations(r, line)};
    return EMC_OK;
}
