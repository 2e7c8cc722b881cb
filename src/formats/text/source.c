#include "formats/text/source.h"

#include "base/memory.h"
#include "base/utf8.h"

#include <errno.h>
#include <sys/stat.h>

enum { BLOCK_BYTES = 1 << 16 };

const char *data_file_name(const char *path)
{
    return strcmp(path, "-") == 0 ? "<stdin>" : path;
}

typedef struct {
    char *path;
    text_buffer bytes;
} offered_file;

static void offered_file_free(void *data)
{
    offered_file *file = data;
    deallocate(file->path);
    text_clear(&file->bytes);
    deallocate(file);
}

void offer_data_file(const char *path, text_buffer *bytes, emc_context *ctx)
{
    offered_file *file = allocate(1, sizeof *file);
    *file = (offered_file){copy_text(path, strlen(path)), *bytes};
    *bytes = (text_buffer){0};
    context_keep(ctx, KEPT_DATA_FILE, file, offered_file_free);
}

emc_status open_data_file(FILE **stream, const char *path, emc_context *ctx)
{
    const offered_file *offered = ctx->kept[KEPT_DATA_FILE].data;
    if (offered && strcmp(path, offered->path) == 0)
        *stream = fmemopen(offered->bytes.bytes, (size_t)offered->bytes.length, "rb");
    else
        *stream = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
    return *stream ? EMC_OK : fail(ctx, "cannot open %s: %s", path, strerror(errno));
}

void close_data_file(FILE *stream)
{
    if (stream != stdin)
        fclose(stream);
}

DEFINE_OWNED(close_data_file)

emc_status read_data_block(text_buffer *text, FILE *stream, long wanted, const char *name,
                           emc_context *ctx)
{
    TRY(require_within(ctx, EMC_MAX_MEMORY, (double)text->length + (double)wanted, "the file"));
    char *room = text_extend(text, wanted);
    text->length += (long)fread(room, 1, (size_t)wanted, stream);
    return ferror(stream) ? fail(ctx, "cannot read %s: %s", name, strerror(errno)) : EMC_OK;
}

emc_status read_data_file(text_buffer *text, const char *path, emc_context *ctx)
{
    OWNED(close_data_file) FILE *stream = NULL;
    TRY(open_data_file(&stream, path, ctx));
    struct stat facts;
    bool sized = fstat(fileno(stream), &facts) == 0 && S_ISREG(facts.st_mode);
    for (long wanted = sized ? facts.st_size + 1 : BLOCK_BYTES; !feof(stream);
         wanted = BLOCK_BYTES) {
        long before = text->length;
        TRY(read_data_block(text, stream, wanted, data_file_name(path), ctx));
        /* A device may never end, and one zero byte is enough for source_init to refuse it. */
        if (!sized && !span_starts(span_of_text(text), NPY_MAGIC) &&
            memchr(text->bytes + before, 0, (size_t)(text->length - before)))
            break;
    }
    return EMC_OK;
}

emc_status source_init(source *in, span text, const char *name, emc_context *ctx)
{
    span_skip(&text, "\xef\xbb\xbf");
    *in = (source){.name = name, .text = text, .rest = text, .newline = '\n', .ctx = ctx};
    const char *feed = memchr(text.at, '\n', (size_t)span_length(text));
    const char *first_end = feed ? feed : text.end;
    const char *ret = memchr(text.at, '\r', (size_t)(first_end - text.at));
    if (ret && (!feed || feed + 1 == text.end) && skip_blanks(ret, first_end) < first_end)
        in->newline = '\r';
    const char *bad = find_non_utf8(text.at, text.end);
    if (!bad)
        return EMC_OK;
    return hinted(in, fail_at(in, bad, "the file is not UTF-8 text"),
                  "save it as plain text in UTF-8; in a spreadsheet, as \"CSV UTF-8\"");
}

void source_advance(source *in, const char *to)
{
    for (; in->rest.at < to; in->rest.at++)
        in->line += *in->rest.at == in->newline;
}

bool source_next_line(span *line, source *in)
{
    if (span_is_empty(in->rest))
        return false;
    const char *stop = memchr(in->rest.at, in->newline, (size_t)span_length(in->rest));
    *line = (span){in->rest.at, stop ? stop : in->rest.end};
    in->rest.at = stop ? stop + 1 : in->rest.end;
    in->line++;
    while (line->end > line->at && (line->end[-1] == '\r' || line->end[-1] == '\n'))
        line->end--;
    return true;
}

bool source_next_content(span *line, source *in, const char *comment)
{
    while (source_next_line(line, in)) {
        *line = span_trim(*line);
        if (!span_is_empty(*line) && (*line->at != *comment || !span_starts(*line, comment)))
            return true;
    }
    return false;
}

void source_place(const source *in, const char *at)
{
    long line = 1, column = 1;
    for (const char *p = in->text.at; p < at; p++) {
        line += *p == in->newline;
        column = *p == in->newline ? 1 : column + (!is_continuation(*p));
    }
    context_place(in->ctx, in->name, line, column);
}

emc_status source_blame(const source *in, emc_status status)
{
    if (status)
        context_place(in->ctx, in->name, in->line, 0);
    return status;
}

emc_status fail_word(const source *in, span field)
{
    emc_status status = fail_at(in, field.at, "\"%s\" is not a number", span_brief(field).text);
    if (span_is(field, "...") || span_is(field, "\xe2\x80\xa6") || span_is(field, "\\cdots"))
        context_hint(in->ctx, "this print leaves entries out; write the whole matrix to a file");
    else if (span_find(field, NO_BREAK_SPACE))
        context_hint(in->ctx, "it holds a no-break space, which does not separate numbers");
    else
        context_hint(in->ctx,
                     "numbers look like 3, 0.25, 1/4, 25%% or 2.5e-1, with no denominator "
                     "of 0 and no exponent past %d",
                     CELL_MAX_EXPONENT);
    return status;
}

emc_status source_cell(cell *c, const source *in, span field)
{
    return cell_parse(c, field) ? EMC_OK : fail_word(in, field);
}

emc_status fail_cell(const cell *c, const source *in)
{
    const char *fault = c->kind == CELL_MISSING    ? "empty or not a number (NA, NaN)"
                        : c->kind == CELL_INFINITE ? "infinite"
                                                   : "negative";
    return fail_on(in, c->line, "the entry in row %ld, column %ld (counting from 1) is %s",
                   c->row + 1L, c->column + 1L, fault);
}

emc_status source_take_cell(cell *c, const source *in, span *line)
{
    const char *stop = cell_scan(c, skip_blanks(line->at, line->end), line->end, '.');
    if (stop && (stop == line->end || is_blank(*stop))) {
        line->at = stop;
        return EMC_OK;
    }
    if (stop)
        cell_clear(c);
    span word = span_take_word(line);
    if (span_is_empty(word))
        return fail_at(in, word.at, "the line ends where a number should be");
    if (span_find(word, ","))
        return fail_at(in, word.at, "\"%s\" has a comma, which this format does not allow",
                       span_brief(word).text);
    return source_cell(c, in, word);
}

emc_status source_take_count(long *count, const source *in, span *line, const char *what)
{
    span rest = *line;
    if (span_take_count(count, &rest) &&
        (span_is_empty(rest) || is_blank(*rest.at) || *rest.at == ':')) {
        *line = rest;
        return EMC_OK;
    }
    span word = span_take_word(line);
    if (span_is_empty(word))
        return fail_at(in, word.at, "the line ends where the %s should be", what);
    return fail_at(in, word.at, "expected the %s, a whole number, but found \"%s\"", what,
                   span_brief(word).text);
}

emc_status source_take_index(long *index, const source *in, span *line, long first, long size,
                             const char *what)
{
    const char *at = line->at;
    TRY(source_take_count(index, in, line, what));
    if (*index < first || *index - first >= size)
        return fail_at(in, skip_blanks(at, line->end),
                       "%s %ld is out of range: they run from %ld to %ld", what, *index, first,
                       first + size - 1);
    *index -= first;
    return EMC_OK;
}

emc_status source_end_line(const source *in, span rest)
{
    rest.at = skip_blanks(rest.at, rest.end);
    if (span_is_empty(rest))
        return EMC_OK;
    return fail_at(in, rest.at, "unexpected \"%s\" at the end of the line", span_brief(rest).text);
}
