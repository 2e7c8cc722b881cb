/* Statements, blocks and whole texts. The words that start a statement are not reserved. */
#include "lang/syntax/parser.h"

#include "lang/syntax/spelling.h"

static void skip_newlines(parser *p)
{
    while (p->token.kind == TOKEN_NEWLINE)
        lexer_advance(&p->token);
}

static bool at_definition(const parser *p)
{
    lexer ahead = p->token;
    lexer_advance(&ahead);
    return p->token.kind == TOKEN_NAME &&
           (ahead.kind == TOKEN_ASSIGN ||
            (ahead.kind == TOKEN_OPEN_PAREN && pattern_precedes(ahead, TOKEN_ASSIGN)));
}

/* f(a, b) = e is short for f = (a, b) -> e. */
static node *parse_definition(parser *p)
{
    long outer = p->nesting;
    node_builder definition = {parser_open(p, NODE_DEFINITION), NULL}, *holder = &definition;
    node_builder lambda;
    if (!node_append(&definition, parse_name(p)))
        return NULL;
    if (p->token.kind == TOKEN_OPEN_PAREN) {
        lambda = (node_builder){parser_open(p, NODE_LAMBDA), NULL};
        node_append(&definition, lambda.parent);
        holder = &lambda;
        if (!node_append(&lambda, parse_pattern(p)))
            return NULL;
    }
    if (!parser_expect(p, TOKEN_ASSIGN) || !node_append(holder, parse_expression(p)))
        return NULL;
    p->nesting = outer;
    parser_close(p, holder->parent);
    return parser_close(p, definition.parent);
}

/* A statement's first word, and the string that must follow it. */
static node *parse_titled(parser *p, node_kind kind, const char *wanted)
{
    node *n = parser_open(p, kind);
    lexer_advance(&p->token);
    if (p->token.kind != TOKEN_STRING)
        return parser_unexpected(p, wanted);
    n->name = lexer_string(&p->token);
    lexer_advance(&p->token);
    return n;
}

static node *parse_assertion(parser *p, node_kind kind)
{
    node_builder assertion = {parser_open(p, kind), NULL};
    lexer_advance(&p->token);
    if (p->token.kind == TOKEN_STRING && lexer_peek(&p->token) == TOKEN_COLON) {
        assertion.parent->name = lexer_string(&p->token);
        lexer_advance(&p->token);
        lexer_advance(&p->token);
        skip_newlines(p);
    }
    if (!node_append(&assertion, parse_expression(p)))
        return NULL;
    return parser_close(p, assertion.parent);
}

static bool at_parameters(const parser *p)
{
    return lexer_is_word(&p->token, "real") || lexer_is_word(&p->token, "integer");
}

static node *parse_parameters(parser *p)
{
    node_builder line = {parser_open(p, NODE_PARAMETERS), NULL};
    line.parent->name = extent_text(p->token.where);
    lexer_advance(&p->token);
    if (!node_append(&line, parse_names(p)))
        return NULL;
    if (lexer_is_word(&p->token, "where")) {
        lexer_advance(&p->token);
        if (!node_append(&line, parse_expression(p)))
            return NULL;
    } else if (p->token.kind != TOKEN_NEWLINE && p->token.kind != TOKEN_END &&
               p->token.kind != TOKEN_CLOSE_BRACE) {
        parser_unexpected(p, "`,`, `where` or the end of the line");
        context_hint(p->m->ctx, "write the conditions after the names: real p where 0 < p < 1");
        return NULL;
    }
    return parser_close(p, line.parent);
}

static void *reject_line(parser *p, const char *wanted, const char *const *words)
{
    parser_unexpected(p, wanted);
    if (p->token.kind == TOKEN_INVALID)
        return NULL;
    const node *word = p->token.kind == TOKEN_NAME ? parse_name(p) : NULL;
    suggestion guess = {.word = word ? word->name : ""};
    for (; word && *words; words++)
        suggestion_offer(&guess, *words);
    if (guess.best)
        context_hint(p->m->ctx, "did you mean `%s`?", guess.best);
    else
        context_hint(p->m->ctx, "to check an expression, put `claim` before it; a line continues "
                                "only inside ( ) or [ ]");
    return NULL;
}

static node *parse_block_line(parser *p)
{
    static const char *const words[] = {"for", "assume", "claim", "real", "integer", NULL};
    if (at_definition(p))
        return parse_definition(p);
    if (at_parameters(p))
        return parse_parameters(p);
    if (parser_accept(p, TOKEN_FOR))
        return parse_loop(p, parse_expression);
    if (lexer_is_word(&p->token, "assume"))
        return parse_assertion(p, NODE_ASSUME);
    if (lexer_is_word(&p->token, "claim"))
        return parse_assertion(p, NODE_CLAIM);
    bool refutes = lexer_is_word(&p->token, "refute");
    reject_line(p, "`for`, `assume`, `claim`, a definition or `}`", words);
    if (refutes)
        context_hint(p->m->ctx, "in a block, write `claim not ...`");
    return NULL;
}

static bool end_line(parser *p)
{
    if (p->token.kind != TOKEN_NEWLINE && p->token.kind != TOKEN_END)
        return parser_unexpected(p, "the end of the line");
    skip_newlines(p);
    return true;
}

static bool check_block(parser *p, const node *block)
{
    bool claimed = false;
    for (const node *line = block->first; line; line = line->next) {
        if (line->kind == NODE_ASSUME && claimed) {
            fail_at(p->m, line->where, "an `assume` cannot follow a claim");
            context_hint(p->m->ctx, "put every assumption before the first claim");
            return false;
        }
        if (line->kind == NODE_PARAMETERS && claimed)
            return fail_at(p->m, line->where, "parameters must be declared before the first claim");
        claimed |= line->kind == NODE_CLAIM;
    }
    return claimed || fail_at(p->m, block->where, "this block has no claim");
}

static node *parse_block(parser *p, node_kind kind)
{
    node_builder block = {parse_titled(p, kind, "a title in quotes"), NULL};
    if (!block.parent)
        return NULL;
    skip_newlines(p);
    extent opener = p->token.where;
    if (!parser_expect(p, TOKEN_OPEN_BRACE))
        return NULL;
    skip_newlines(p);
    while (p->token.kind != TOKEN_CLOSE_BRACE && p->token.kind != TOKEN_END)
        if (!node_append(&block, parse_block_line(p)) ||
            (p->token.kind != TOKEN_CLOSE_BRACE && !end_line(p)))
            return NULL;
    p->nesting = 0;
    bool ok = parser_expect_closer(p, TOKEN_CLOSE_BRACE, opener) && check_block(p, block.parent);
    return ok ? block.parent : NULL;
}

static node *parse_statement(parser *p)
{
    static const char *const words[] = {"claim",          "refute",  "theorem",
                                        "counterexample", "source",  "import",
                                        "real",           "integer", NULL};
    if (at_definition(p))
        return parse_definition(p);
    if (at_parameters(p))
        return parse_parameters(p);
    if (lexer_is_word(&p->token, "claim"))
        return parse_assertion(p, NODE_CLAIM);
    if (lexer_is_word(&p->token, "refute"))
        return parse_assertion(p, NODE_REFUTE);
    if (lexer_is_word(&p->token, "theorem"))
        return parse_block(p, NODE_THEOREM);
    if (lexer_is_word(&p->token, "counterexample"))
        return parse_block(p, NODE_COUNTEREXAMPLE);
    if (lexer_is_word(&p->token, "source"))
        return parse_titled(p, NODE_SOURCE, "a citation in quotes");
    if (lexer_is_word(&p->token, "import"))
        return parse_titled(p, NODE_IMPORT, "a file's name in quotes");
    if (p->token.kind == TOKEN_FOR || lexer_is_word(&p->token, "assume"))
        return fail_at(p->m, p->token.where, "this belongs inside a theorem or counterexample");
    return reject_line(p, "a statement or a definition", words);
}

node *parse_file(parser *p)
{
    node_builder file = {parser_open(p, NODE_LIST), NULL};
    skip_newlines(p);
    while (p->token.kind != TOKEN_END)
        if (!node_append(&file, parse_statement(p)) || !end_line(p))
            return NULL;
    return file.parent;
}

static node *parse_alone(parser *p, node *(*parse)(parser *p))
{
    skip_newlines(p);
    node *n = parse(p);
    if (!n || !end_line(p))
        return NULL;
    return p->token.kind == TOKEN_END ? n : parser_unexpected(p, "nothing more");
}

static node *parse_open_loop(parser *p)
{
    return parse_loop(p, parse_expression);
}

node *parse_lone_expression(parser *p)
{
    return parse_alone(p, parse_expression);
}

node *parse_lone_definition(parser *p)
{
    return parse_alone(p, parse_definition);
}

node *parse_lone_loop(parser *p)
{
    return parse_alone(p, parse_open_loop);
}
