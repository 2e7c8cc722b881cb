#include "lang/syntax/lexer.h"

#include "base/utf8.h"

#include <string.h>

static const char *const spellings[TOKEN_KIND_COUNT] = {
    [TOKEN_TRUE] = "true",       [TOKEN_FALSE] = "false",   [TOKEN_INF] = "inf",
    [TOKEN_IF] = "if",           [TOKEN_ELSE] = "else",     [TOKEN_FOR] = "for",
    [TOKEN_AND] = "and",         [TOKEN_OR] = "or",         [TOKEN_NOT] = "not",
    [TOKEN_IN] = "in",           [TOKEN_NOT_IN] = "not in", [TOKEN_EQUAL] = "==",
    [TOKEN_UNEQUAL] = "!=",      [TOKEN_AT_MOST] = "<=",    [TOKEN_AT_LEAST] = ">=",
    [TOKEN_LESS] = "<",          [TOKEN_GREATER] = ">",     [TOKEN_TILDE] = "~",
    [TOKEN_ARROW] = "->",        [TOKEN_DOTS] = "..",       [TOKEN_PLUS] = "+",
    [TOKEN_MINUS] = "-",         [TOKEN_TIMES] = "*",       [TOKEN_DIVIDE] = "/",
    [TOKEN_MODULO] = "%",        [TOKEN_AT] = "@",          [TOKEN_POWER] = "^",
    [TOKEN_ASSIGN] = "=",        [TOKEN_COMMA] = ",",       [TOKEN_COLON] = ":",
    [TOKEN_OPEN_PAREN] = "(",    [TOKEN_CLOSE_PAREN] = ")", [TOKEN_OPEN_BRACKET] = "[",
    [TOKEN_CLOSE_BRACKET] = "]", [TOKEN_OPEN_BRACE] = "{",  [TOKEN_CLOSE_BRACE] = "}",
};

/* What people paste from a typeset page, or bring from another language. */
static const struct {
    const char *seen, *hint;
} slips[] = {
    {"−", "write - for a minus sign"},
    {"–", "write - for a minus sign"},
    {"×", "write * for a product"},
    {"·", "write * for a product"},
    {"÷", "write / for a quotient"},
    {"≤", "write <="},
    {"≥", "write >="},
    {"≠", "write !="},
    {"≈", "write ~"},
    {"→", "write ->"},
    {"∞", "write inf"},
    {"²", "write ^2"},
    {"“", "write strings in straight double quotes"},
    {"”", "write strings in straight double quotes"},
    {"‘", "write strings in straight double quotes"},
    {"'", "write strings in straight double quotes"},
    {"&", "write `and`"},
    {"|", "write `or`, or abs(x)"},
    {"!", "write `not`, or factorial(n)"},
    {";", "write one statement a line, and a matrix as [[a, b], [c, d]]"},
};

static const char escape_letters[] = "\"\\ntr", escape_meanings[] = "\"\\\n\t\r";

const char *token_spelling(token_kind kind)
{
    return spellings[kind];
}

static bool starts_with(const char *text, const char *prefix)
{
    return *text == *prefix && strncmp(text, prefix, strlen(prefix)) == 0;
}

static long character_length(const char *at)
{
    long length = 1;
    while (is_continuation(at[length]))
        length++;
    return length;
}

/* The bytes of the letter here, or 0. Letters are _ and the Latin, Greek and Cyrillic ones. */
static long letter_length(const char *at)
{
    if ((unsigned char)((*at | ' ') - 'a') < 26 || *at == '_')
        return 1;
    if ((*at & 0xe0) != 0xc0)
        return 0;
    int code = (at[0] & 0x1f) << 6 | (at[1] & 0x3f);
    bool latin = code >= 0xc0 && code <= 0x24f && code != 0xd7 && code != 0xf7;
    return latin || (code >= 0x386 && code <= 0x4ff) ? 2 : 0;
}

static const char *skip_space(const char *at, bool and_newlines)
{
    for (;;) {
        if (*at == ' ' || *at == '\t' || (*at == '\n' && and_newlines))
            at++;
        else if (starts_with(at, "\xc2\xa0")) /* a no-break space */
            at += 2;
        else if (*at == '#')
            at += strcspn(at, "\n");
        else
            return at;
    }
}

/* Each scanner finds the kind of the token that starts at *at, and moves *at past it. */

static token_kind scan_word(const char **at)
{
    const char *start = *at;
    for (long step; (step = (**at >= '0' && **at <= '9') ? 1 : letter_length(*at)) > 0;)
        *at += step;
    for (token_kind kind = TOKEN_TRUE; kind <= TOKEN_IN; kind++)
        if (starts_with(start, spellings[kind]) && (long)strlen(spellings[kind]) == *at - start)
            return kind;
    return TOKEN_NAME;
}

static token_kind scan_string(const char **at)
{
    for (++*at; **at != '"'; ++*at) {
        if (**at == '\0' || **at == '\n')
            return TOKEN_INVALID;
        if (**at == '\\' && ((*at)[1] == '"' || (*at)[1] == '\\'))
            ++*at;
    }
    ++*at;
    return TOKEN_STRING;
}

static token_kind scan_symbol(const char **at)
{
    for (token_kind kind = TOKEN_EQUAL; kind < TOKEN_KIND_COUNT; kind++)
        if (starts_with(*at, spellings[kind])) {
            *at += strlen(spellings[kind]);
            return kind;
        }
    *at += character_length(*at);
    return TOKEN_INVALID;
}

static token_kind scan(const char **at, const char *end)
{
    if (*at == end)
        return TOKEN_END;
    if (**at == '\n') {
        ++*at;
        return TOKEN_NEWLINE;
    }
    if (**at == '"')
        return scan_string(at);
    if (letter_length(*at) > 0)
        return scan_word(at);
    const char *start = *at;
    decimal number;
    decimal_init(&number);
    *at = decimal_scan(&number, start, end, '.');
    decimal_clear(&number);
    return *at > start ? TOKEN_NUMBER : scan_symbol(at);
}

void lexer_advance(lexer *lex)
{
    if (lex->kind == TOKEN_OPEN_PAREN || lex->kind == TOKEN_OPEN_BRACKET)
        lex->open_brackets++;
    else if (lex->kind == TOKEN_CLOSE_PAREN || lex->kind == TOKEN_CLOSE_BRACKET)
        lex->open_brackets--;
    const char *bytes = lex->where.source->bytes;
    const char *at = skip_space(bytes + lex->where.end, lex->open_brackets > 0);
    lex->previous_end = lex->where.end;
    lex->where.start = at - bytes;
    lex->kind = scan(&at, bytes + lex->where.source->length);
    lex->where.end = at - bytes;
}

lexer lexer_start(const source_text *source, long offset)
{
    lexer lex = {.where = {source, offset, offset}};
    lexer_advance(&lex);
    return lex;
}

token_kind lexer_peek(const lexer *lex)
{
    lexer ahead = *lex;
    lexer_advance(&ahead);
    return ahead.kind;
}

const char *lexer_bytes(const lexer *lex)
{
    return lex->where.source->bytes + lex->where.start;
}

bool lexer_is_word(const lexer *lex, const char *word)
{
    return lex->where.end - lex->where.start == (long)strlen(word) &&
           starts_with(lexer_bytes(lex), word);
}

/* A backslash that starts no escape stands for itself, as in "\pi". */
char *lexer_string(const lexer *lex)
{
    text_buffer text = {0};
    for (const char *at = lexer_bytes(lex) + 1; *at != '"'; at++) {
        const char *letter = *at == '\\' ? strchr(escape_letters, at[1]) : NULL;
        at += letter != NULL;
        text_add_char(&text, letter ? escape_meanings[letter - escape_letters] : *at);
    }
    return text_take(&text);
}

void lexer_explain(const lexer *lex, emc_context *ctx)
{
    const char *at = lexer_bytes(lex);
    if (*at == '"')
        context_set_invalid(ctx, "this string has no closing quote on its line");
    else if ((unsigned char)*at < ' ' || *at == 0x7f)
        context_set_invalid(ctx, "unexpected control character %d", *at);
    else
        context_set_invalid(ctx, "unexpected character `%.*s`", (int)character_length(at), at);
    for (size_t i = 0; i < sizeof slips / sizeof *slips; i++)
        if (starts_with(at, slips[i].seen))
            context_hint(ctx, "%s", slips[i].hint);
}

void text_add_extent(text_buffer *text, extent where)
{
    lexer lex = lexer_start(where.source, where.start), previous = lex;
    for (; lex.where.start < where.end; lexer_advance(&lex)) {
        if (lex.kind == TOKEN_NEWLINE)
            continue;
        bool hugs = previous.kind == TOKEN_OPEN_PAREN || previous.kind == TOKEN_OPEN_BRACKET ||
                    lex.kind == TOKEN_CLOSE_PAREN || lex.kind == TOKEN_CLOSE_BRACKET;
        if (lex.where.start > previous.where.end && !hugs)
            text_add_char(text, ' ');
        text_add_bytes(text, lexer_bytes(&lex), lex.where.end - lex.where.start);
        previous = lex;
    }
}

char *extent_text(extent where)
{
    text_buffer text = {0};
    text_add_extent(&text, where);
    return text_take(&text);
}
