/* The parser's steps and messages, and the smallest phrases. */
#include "lang/syntax/parser.h"

#include "base/memory.h"

#include <string.h>

/* Trees are walked by recursion, so this holds however far the limit on nesting is raised. */
enum { DEEPEST_NESTING = 2000 };

bool parser_start(parser *p, machine *m, node_pool *pool, const source_text *source)
{
    long bad = source_find_bad_byte(source);
    if (bad >= 0) {
        fail_at(m, (extent){source, bad, bad}, "this text is not UTF-8");
        context_hint(m->ctx, "save it with the encoding UTF-8");
        m->last.excerpt[0] = '\0';
        return false;
    }
    *p = (parser){.m = m, .pool = pool, .token = lexer_start(source, 0)};
    return true;
}

node *parser_open(parser *p, node_kind kind)
{
    return node_new(p->pool, kind, p->token.where);
}

node *parser_close(parser *p, node *n)
{
    n->where.end = p->token.previous_end;
    return n;
}

node *parser_fold(parser *p, const node *n, long mark, emc_label *value)
{
    extent where = n->where;
    node_pool_truncate(p->pool, mark);
    node *constant = node_new(p->pool, NODE_CONSTANT, where);
    constant->value = value;
    return parser_close(p, constant);
}

bool parser_accept(parser *p, token_kind kind)
{
    if (p->token.kind != kind)
        return false;
    lexer_advance(&p->token);
    return true;
}

static const char *hint_for_unexpected(const lexer *token)
{
    const char *bytes = token->where.source->bytes;
    bool touches = token->where.start > 0 && token->previous_end == token->where.start;
    char before = touches ? bytes[token->where.start - 1] : ' ';
    if (token->kind == TOKEN_ASSIGN)
        return "== compares; = only defines a name or names an argument";
    if (token->kind == TOKEN_TIMES && before == '*')
        return "write ^ for a power";
    if (token->kind == TOKEN_DIVIDE && before == '/')
        return "write floor(a / b) for a whole quotient, and # before a comment";
    if (token->kind == TOKEN_NAME && (before == ')' || (before >= '0' && before <= '9')))
        return "write * for a product";
    if (token->kind == TOKEN_NEWLINE)
        return "a line continues only inside ( ) or [ ]";
    return "";
}

void *parser_unexpected(parser *p, const char *wanted)
{
    const lexer *token = &p->token;
    if (token->kind == TOKEN_INVALID) {
        lexer_explain(token, p->m->ctx);
        return failed_at(p->m, token->where);
    }
    if (token->kind == TOKEN_END || token->kind == TOKEN_NEWLINE) {
        extent end = {token->where.source, token->previous_end, token->previous_end};
        fail_at(p->m, end, "expected %s, but the line ends", wanted);
    } else {
        text_buffer found = {0};
        text_add_extent(&found, token->where);
        fail_at(p->m, token->where, "expected %s, not `%s`", wanted, text_take_brief(&found).text);
    }
    context_hint(p->m->ctx, "%s", hint_for_unexpected(token));
    return NULL;
}

bool parser_expect(parser *p, token_kind kind)
{
    if (parser_accept(p, kind))
        return true;
    char wanted[16];
    snprintf(wanted, sizeof wanted, "`%s`", token_spelling(kind));
    return parser_unexpected(p, wanted);
}

bool parser_expect_closer(parser *p, token_kind closer, extent opener)
{
    char bracket = opener.source->bytes[opener.start];
    if (p->token.kind == TOKEN_END)
        return fail_at(p->m, opener, "this `%c` is never closed", bracket);
    if (parser_expect(p, closer))
        return true;
    if (extent_line(opener) != extent_line(p->token.where))
        context_hint(p->m->ctx, "the `%c` on line %ld is still open", bracket, extent_line(opener));
    else if (p->token.kind == TOKEN_COMMA)
        context_hint(p->m->ctx, "a tuple is written as a list: [a, b]");
    else if (p->token.kind == TOKEN_NUMBER || p->token.kind == TOKEN_OPEN_BRACKET)
        context_hint(p->m->ctx, "put commas between the items");
    return false;
}

bool parser_nest(parser *p)
{
    emc_context *ctx = p->m->ctx;
    if (require_within(ctx, EMC_MAX_NESTING, (double)++p->nesting, "the source") != EMC_OK)
        return failed_at(p->m, p->token.where);
    if (p->nesting <= DEEPEST_NESTING)
        return true;
    fail_at(p->m, p->token.where, "no source may nest more than %d levels deep", DEEPEST_NESTING);
    mark_fixed_limit(ctx);
    return false;
}

node *parse_name(parser *p)
{
    if (p->token.kind != TOKEN_NAME)
        return parser_unexpected(p, "a name");
    node *name = parser_open(p, NODE_NAME);
    name->name = copy_text(lexer_bytes(&p->token), name->where.end - name->where.start);
    lexer_advance(&p->token);
    return name;
}

bool pattern_precedes(lexer ahead, token_kind kind)
{
    if (ahead.kind == TOKEN_NAME)
        return lexer_peek(&ahead) == kind;
    if (ahead.kind != TOKEN_OPEN_PAREN)
        return false;
    do
        lexer_advance(&ahead);
    while (ahead.kind == TOKEN_NAME || ahead.kind == TOKEN_COMMA);
    return ahead.kind == TOKEN_CLOSE_PAREN && lexer_peek(&ahead) == kind;
}

static bool add_distinct_name(parser *p, node_builder *pattern)
{
    node *name = parse_name(p);
    if (!name)
        return false;
    for (const node *other = pattern->parent->first; other; other = other->next)
        if (strcmp(other->name, name->name) == 0 && strcmp(name->name, "_") != 0)
            return fail_at(p->m, name->where, "`%s` stands twice among these names", name->name);
    return node_append(pattern, name);
}

/* Each name counts as a level of nesting, which bounds the search for a variable. */
node *parse_pattern(parser *p)
{
    node_builder pattern = {parser_open(p, NODE_PATTERN), NULL};
    bool several = parser_accept(p, TOKEN_OPEN_PAREN);
    do {
        if (!add_distinct_name(p, &pattern) || !parser_nest(p))
            return NULL;
    } while (several && parser_accept(p, TOKEN_COMMA));
    if (several && !parser_expect(p, TOKEN_CLOSE_PAREN))
        return NULL;
    return parser_close(p, pattern.parent);
}

node *parse_names(parser *p)
{
    node_builder pattern = {parser_open(p, NODE_PATTERN), NULL};
    do {
        if (!add_distinct_name(p, &pattern))
            return NULL;
    } while (parser_accept(p, TOKEN_COMMA));
    return parser_close(p, pattern.parent);
}

node *parse_loop(parser *p, node *(*parse_list)(parser *p))
{
    node_builder clause = {parser_open(p, NODE_FOR), NULL};
    if (!node_append(&clause, parse_pattern(p)))
        return NULL;
    if (p->token.kind == TOKEN_COMMA) {
        parser_unexpected(p, "`in`");
        context_hint(p->m->ctx, "put several names in parentheses: for (a, b) in ...");
        return NULL;
    }
    if (!parser_expect(p, TOKEN_IN) || !node_append(&clause, parse_list(p)))
        return NULL;
    return parser_close(p, clause.parent);
}

node *parse_numeral(parser *p)
{
    if (p->token.kind != TOKEN_NUMBER)
        return parser_unexpected(p, "a number");
    node *n = parser_open(p, NODE_CONSTANT);
    SCOPED(decimal_clear) decimal written = {0};
    SCOPED(fmpq_clear) fmpq x = {0, 1};
    decimal_scan(&written, lexer_bytes(&p->token), n->where.source->bytes + n->where.end, '.');
    if (decimal_get_fmpq(&x, &written, p->m->ctx) == EMC_OK)
        n->value = label_take_number(&x);
    lexer_advance(&p->token);
    return n->value ? n : failed_at(p->m, n->where);
}
