#include "formats/networks/statements.h"

#include "base/memory.h"

static bool is_space(char c)
{
    return is_blank(c) || c == '\n';
}

span trim_space(span s)
{
    for (long before = -1; before != span_length(s); s = span_trim(s)) {
        before = span_length(s);
        s.at += s.at < s.end && is_space(*s.at);
        s.end -= s.at < s.end && is_space(s.end[-1]);
    }
    return s;
}

/* The last character of the quoted text that starts here, if it ends on this line; else `at`. */
static const char *quote_end(const char *at, const char *end)
{
    for (const char *c = at + 1; *at == '"' && c < end && *c != '\n' && *c != '\r'; c++)
        if (*c == '"')
            return c;
    return at;
}

span unquoted(span s)
{
    bool is_quoted = span_length(s) > 1 && quote_end(s.at, s.end) == s.end - 1;
    return is_quoted ? (span){s.at + 1, s.end - 1} : s;
}

/* The end of the comment that starts here, or `at`. None starts within a word, such as a URL. */
static const char *comment_end(const char *at, const source *in)
{
    span rest = {at, in->text.end};
    if (at > in->text.at && !is_space(at[-1]) && !is_one_of(at[-1], ";{},)"))
        return at;
    if (span_skip(&rest, "//")) {
        const char *end = memchr(rest.at, in->newline, (size_t)span_length(rest));
        return end ? end : rest.end;
    }
    if (!span_skip(&rest, "/*"))
        return at;
    const char *end = span_find(rest, "*/");
    return end ? end + 2 : rest.end;
}

char *blank_comments(source *in)
{
    span text = in->text;
    char *copy = copy_text(text.at, (size_t)span_length(text));
    for (const char *at = text.at; at < text.end;) {
        const char *end = *at == '/' ? comment_end(at, in) : at;
        end += span_starts((span){at, text.end}, NO_BREAK_SPACE) ? strlen(NO_BREAK_SPACE) : 0;
        if (end == at)
            at = quote_end(at, text.end) + 1;
        for (; at < end; at++)
            copy[at - text.at] = *at == in->newline ? *at : ' ';
    }
    in->text = in->rest = (span){copy, copy + span_length(text)};
    in->line = 1;
    return copy;
}

/* The first of these characters outside quotes, or the end. */
static const char *find_unquoted(span s, const char *set)
{
    while (s.at < s.end && !is_one_of(*s.at, set))
        s.at = quote_end(s.at, s.end) + 1;
    return s.at;
}

/* Moves on to the next piece, counting the lines on the way. */
static source *start_piece(block_reader *r)
{
    source *in = r->in;
    const char *after = r->next;
    while (after < in->rest.end && is_space(*after))
        after++;
    for (; in->rest.at < after; in->rest.at++)
        in->line += *in->rest.at == in->newline;
    return in;
}

emc_status take_header(span *header, block_reader *r)
{
    const source *in = start_piece(r);
    const char *stop = find_unquoted(in->rest, "{};");
    *header = trim_space((span){in->rest.at, stop});
    if (span_is_empty(in->rest))
        return EMC_OK;
    if (stop == in->rest.end || *stop != '{' || span_is_empty(*header))
        return fail_at(in, in->rest.at,
                       "expected a block here: network, variable or probability, and then {");
    r->next = stop + 1;
    return EMC_OK;
}

emc_status take_statement(span *statement, block_reader *r)
{
    const source *in = start_piece(r);
    const char *stop = find_unquoted(in->rest, span_starts(in->rest, "type") ? ";" : ";}");
    if (stop == in->rest.end)
        return fail_on(in, in->line, "the file ends inside a block");
    *statement = trim_space((span){in->rest.at, stop});
    if (span_is_empty(*statement) != (*stop == '}'))
        return fail_at(in, in->rest.at,
                       *stop == '}' ? "this statement lacks its closing ;"
                                    : "there is no statement before this ;");
    r->next = stop + 1;
    return EMC_OK;
}

bool skip_keyword(span *s, const char *keyword)
{
    span rest = *s;
    if (!span_skip(&rest, keyword) || (rest.at < rest.end && is_letter(*rest.at)))
        return false;
    *s = trim_space(rest);
    return true;
}

bool take_bracketed(span *inside, span *s, char open, char close)
{
    const char *end = s->end;
    while (end > s->at && end[-1] != close)
        end--;
    if (end == s->at || *s->at != open)
        return false;
    *inside = trim_space((span){s->at + 1, end - 1});
    *s = trim_space((span){end, s->end});
    return true;
}

/* The end of the interval, such as (0,5], that an item starts with; or its start. */
static const char *interval_end(span s)
{
    if (span_is_empty(s) || !is_one_of(*s.at, "(["))
        return s.at;
    const char *at = s.at + 1;
    while (at < s.end && is_one_of(*at, "0123456789.+-eE, Iinf"))
        at++;
    return at < s.end && is_one_of(*at, ")]") ? at + 1 : s.at;
}

item_list item_list_of(span text, bool is_single)
{
    text = trim_space(text);
    return (item_list){text, is_single || find_unquoted(text, ",") < text.end};
}

bool take_item(span *item, item_list *list)
{
    span rest = list->rest;
    if (span_is_empty(rest))
        return false;
    const char *stop =
        find_unquoted((span){interval_end(rest), rest.end}, list->has_commas ? "," : " \t\r\n");
    *item = unquoted(trim_space((span){rest.at, stop}));
    list->rest = trim_space((span){stop + (stop < rest.end), rest.end});
    return true;
}
