#include "report/reports.h"

#include "base/utf8.h"
#include "lang/syntax/source.h"

#include <stdlib.h>
#include <sys/stat.h>

static void add_place(text_buffer *text, const emc_error *error, const report_style *style)
{
    SCOPED(text_clear) text_buffer place = {0};
    text_add(&place, *error->file ? error->file : "exactmc");
    if (*error->file && error->line > 0)
        text_printf(&place, ":%ld", error->line);
    if (*error->file && error->line > 0 && error->column > 0)
        text_printf(&place, ":%ld", error->column);
    text_add(&place, ": ");
    text_add_coloured(text, text_view(&place), COLOUR_BOLD, style);
}

static const char *skip_characters(const char *at, long count)
{
    for (; count > 0 && *at; count--) {
        do
            at++;
        while (is_continuation(*at));
    }
    return at;
}

void diagnostic_fetch_excerpt(diagnostic *d)
{
    struct stat about;
    bool is_wanted = !*d->excerpt && d->error.line > 0 && d->error.column > 0 &&
                     stat(d->error.file, &about) == 0 && S_ISREG(about.st_mode);
    FILE *file = is_wanted ? fopen(d->error.file, "r") : NULL;
    if (!file)
        return;
    char *line = NULL;
    size_t room = 0;
    long length = 0;
    for (long i = 0; i < d->error.line && length >= 0; i++)
        length = getline(&line, &room, file);
    source_text *source = length > 0 ? source_new("", line, length, false) : NULL;
    if (source && source_find_bad_byte(source) < 0) {
        emc_error error = d->error;
        long at = skip_characters(source->bytes, error.column - 1) - source->bytes;
        diagnostic_place(d, (extent){source, at, at});
        d->error = error;
    }
    if (source)
        source_free(source);
    free(line);
    fclose(file);
}

static void add_excerpt(text_buffer *text, const diagnostic *d, const report_style *style)
{
    const char *from = skip_characters(d->excerpt, d->indent),
               *to = skip_characters(from, d->width);
    SCOPED(text_clear) text_buffer caret = {0};
    text_add_char(&caret, '^');
    text_add_repeated(&caret, '~', text_width(from, to - from) - 1);
    text_add(text, "    ");
    text_add_escaped(text, d->excerpt, FORMAT_TEXT);
    text_add(text, "\n    ");
    text_add_repeated(text, ' ', text_width(d->excerpt, from - d->excerpt));
    text_add_coloured(text, text_view(&caret), COLOUR_GREEN, style);
    text_add_char(text, '\n');
}

void report_remark(text_buffer *text, const char *kind, text_colour colour, const char *remark,
                   const report_style *style)
{
    text_add_coloured(text, kind, colour, style);
    text_add_char(text, ' ');
    text_add_escaped(text, remark, FORMAT_TEXT);
    text_add_char(text, '\n');
}

void report_error(text_buffer *text, const diagnostic *d, const report_style *style)
{
    add_place(text, &d->error, style);
    report_remark(text, "error:", COLOUR_RED, d->error.message, style);
    if (*d->excerpt)
        add_excerpt(text, d, style);
    if (*d->error.hint)
        report_remark(text, "hint:", COLOUR_CYAN, d->error.hint, style);
}
