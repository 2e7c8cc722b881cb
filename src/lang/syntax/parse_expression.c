/* Expressions, from the tightest phrase to the loosest. Lists and fractions of constants are folded
 * as they are read, so that a large matrix takes one node. */
#include "lang/syntax/parser.h"

#include "base/memory.h"
#include "lang/value/arithmetic.h"

#include <string.h>

typedef node *phrase_parser(parser *p);

static node *parse_disjunction(parser *p);
static node *parse_unary(parser *p);

/* A phrase one level deeper. Levels that the phrase adds end with it. */
static node *parse_nested(parser *p, phrase_parser *parse)
{
    long outer = p->nesting;
    node *n = parser_nest(p) ? parse(p) : NULL;
    p->nesting = outer;
    return n;
}

/* A new node around one already parsed. */
static node_builder wrap(parser *p, node_kind kind, node *first)
{
    node_builder builder = {node_new(p->pool, kind, first->where), NULL};
    node_append(&builder, first);
    return builder;
}

/* Takes the present token as an operator, and then its right operand. */
static bool add_operand(parser *p, node_builder *builder, phrase_parser *parse)
{
    lexer joiner = p->token;
    lexer_advance(&p->token);
    if (joiner.kind == TOKEN_NOT) {
        joiner.kind = TOKEN_NOT_IN;
        if (!parser_expect(p, TOKEN_IN))
            return false;
    }
    if (!node_append(builder, parse(p)))
        return false;
    builder->last->joiner = joiner.kind;
    builder->last->mark = joiner.where.start;
    parser_close(p, builder->parent);
    return true;
}

static bool is_constant_number(const node *n)
{
    return n->kind == NODE_CONSTANT && label_kind(n->value) == EMC_LABEL_NUMBER &&
           !value_is_inf(n->value);
}

static node *parse_constant(parser *p, emc_label *value)
{
    node *n = parser_open(p, NODE_CONSTANT);
    n->value = value;
    lexer_advance(&p->token);
    return n;
}

static node *parse_string(parser *p)
{
    OWNED(deallocate) char *text = lexer_string(&p->token);
    return parse_constant(p, emc_label_string(text));
}

static bool add_clauses(parser *p, node_builder *comprehension)
{
    comprehension->parent->kind = NODE_COMPREHENSION;
    for (;;) {
        node *clause;
        if (parser_accept(p, TOKEN_FOR))
            clause = parse_loop(p, parse_disjunction);
        else if (parser_accept(p, TOKEN_IF))
            clause = parser_nest(p) ? parse_disjunction(p) : NULL;
        else
            return true;
        if (!node_append(comprehension, clause))
            return false;
    }
}

static node *fold_list(parser *p, node *list, long mark)
{
    for (const node *item = list->first; item; item = item->next)
        if (item->kind != NODE_CONSTANT)
            return parser_close(p, list);
    emc_label *tuple = tuple_new(list->count);
    long i = 0;
    for (const node *item = list->first; item; item = item->next)
        tuple_give(tuple, i++, label_retain(item->value));
    return parser_fold(p, list, mark, tuple_seal(tuple));
}

static node *parse_list(parser *p)
{
    long mark = p->pool->count;
    node_builder list = {parser_open(p, NODE_LIST), NULL};
    lexer_advance(&p->token);
    while (p->token.kind != TOKEN_CLOSE_BRACKET && p->token.kind != TOKEN_END) {
        if (!node_append(&list, parse_expression(p)))
            return NULL;
        bool comprehends = list.parent->count == 1 && p->token.kind == TOKEN_FOR;
        if (comprehends && !add_clauses(p, &list))
            return NULL;
        if (comprehends || !parser_accept(p, TOKEN_COMMA))
            break;
    }
    if (!parser_expect_closer(p, TOKEN_CLOSE_BRACKET, list.parent->where))
        return NULL;
    return fold_list(p, list.parent, mark);
}

static node *parse_group(parser *p)
{
    extent opener = p->token.where;
    lexer_advance(&p->token);
    node *inner = parse_expression(p);
    if (!inner || !parser_expect_closer(p, TOKEN_CLOSE_PAREN, opener))
        return NULL;
    inner->where.start = opener.start;
    return parser_close(p, inner);
}

static node *parse_primary(parser *p)
{
    switch (p->token.kind) {
    case TOKEN_NUMBER:
        return parse_numeral(p);
    case TOKEN_STRING:
        return parse_string(p);
    case TOKEN_TRUE:
    case TOKEN_FALSE:
        return parse_constant(p, label_boolean(p->token.kind == TOKEN_TRUE));
    case TOKEN_INF:
        return parse_constant(p, value_inf());
    case TOKEN_NAME:
        return parse_name(p);
    case TOKEN_OPEN_PAREN:
        return parse_nested(p, parse_group);
    case TOKEN_OPEN_BRACKET:
        return parse_nested(p, parse_list);
    default:
        return parser_unexpected(p, "a value");
    }
}

static bool add_argument(parser *p, node_builder *arguments)
{
    node *keyword = NULL;
    if (p->token.kind == TOKEN_NAME && lexer_peek(&p->token) == TOKEN_ASSIGN) {
        keyword = parse_name(p);
        lexer_advance(&p->token);
    } else if (arguments->last->keyword) {
        return fail_at(p->m, p->token.where, "an argument without a name follows a named one");
    }
    if (!node_append(arguments, parse_expression(p)))
        return false;
    if (keyword) {
        arguments->last->keyword = copy_text(keyword->name, strlen(keyword->name));
        arguments->last->mark = keyword->where.start;
    }
    return true;
}

static node *parse_call(parser *p, node *function)
{
    extent opener = p->token.where;
    node_builder arguments = wrap(p, NODE_CALL, function);
    lexer_advance(&p->token);
    while (p->token.kind != TOKEN_CLOSE_PAREN && p->token.kind != TOKEN_END) {
        if (!add_argument(p, &arguments))
            return NULL;
        if (!parser_accept(p, TOKEN_COMMA))
            break;
    }
    if (parser_expect_closer(p, TOKEN_CLOSE_PAREN, opener))
        return parser_close(p, arguments.parent);
    if (p->token.kind == TOKEN_FOR)
        context_hint(p->m->ctx, "a comprehension needs its brackets: f([x for x in A])");
    return NULL;
}

static node *parse_index(parser *p, node *list)
{
    extent opener = p->token.where;
    node_builder index = wrap(p, NODE_INDEX, list);
    lexer_advance(&p->token);
    if (!node_append(&index, parse_expression(p)))
        return NULL;
    if (parser_expect_closer(p, TOKEN_CLOSE_BRACKET, opener))
        return parser_close(p, index.parent);
    if (p->token.kind == TOKEN_COMMA || p->token.kind == TOKEN_COLON)
        context_hint(p->m->ctx, "write A[i][j] for an entry and x[i..j] for a slice, and put "
                                "commas between the rows of a matrix");
    return NULL;
}

static node *parse_postfix(parser *p)
{
    long outer = p->nesting;
    node *n = parse_primary(p);
    while (n && (p->token.kind == TOKEN_OPEN_PAREN || p->token.kind == TOKEN_OPEN_BRACKET)) {
        if (!parser_nest(p))
            return NULL;
        n = p->token.kind == TOKEN_OPEN_PAREN ? parse_call(p, n) : parse_index(p, n);
    }
    p->nesting = outer;
    return n;
}

static node *parse_exponent(parser *p)
{
    return parse_nested(p, parse_unary);
}

static node *parse_power(parser *p)
{
    node *base = parse_postfix(p);
    if (!base || p->token.kind != TOKEN_POWER)
        return base;
    node_builder power = wrap(p, NODE_ARITHMETIC, base);
    return add_operand(p, &power, parse_exponent) ? power.parent : NULL;
}

static node *parse_prefix(parser *p, node_kind kind, phrase_parser *parse)
{
    node_builder prefix = {parser_open(p, kind), NULL};
    lexer_advance(&p->token);
    return node_append(&prefix, parse_nested(p, parse)) ? parser_close(p, prefix.parent) : NULL;
}

static node *parse_unary(parser *p)
{
    if (p->token.kind != TOKEN_MINUS)
        return parse_power(p);
    long mark = p->pool->count;
    node *n = parse_prefix(p, NODE_NEGATE, parse_unary);
    if (!n || !is_constant_number(n->first))
        return n;
    return parser_fold(p, n, mark, value_negate(n->first->value, p->m->ctx));
}

/* Operands joined by any of the operators first..last. */
static node *parse_run(parser *p, node_kind kind, token_kind first, token_kind last,
                       phrase_parser *parse)
{
    node *operand = parse(p);
    if (!operand || p->token.kind < first || p->token.kind > last)
        return operand;
    node_builder run = wrap(p, kind, operand);
    while (p->token.kind >= first && p->token.kind <= last)
        if (!add_operand(p, &run, parse))
            return NULL;
    return run.parent;
}

/* A fraction that cannot be folded, such as 1/0, fails if and when it is evaluated. */
static node *parse_product(parser *p)
{
    long mark = p->pool->count;
    node *n = parse_run(p, NODE_ARITHMETIC, TOKEN_TIMES, TOKEN_AT, parse_unary);
    if (!n || n->kind != NODE_ARITHMETIC || n->count != 2 || !is_constant_number(n->first) ||
        !is_constant_number(node_second(n)) || node_second(n)->joiner != TOKEN_DIVIDE)
        return n;
    emc_label *quotient =
        value_arithmetic(TOKEN_DIVIDE, n->first->value, node_second(n)->value, p->m->ctx);
    return quotient ? parser_fold(p, n, mark, quotient) : n;
}

static node *parse_sum(parser *p)
{
    return parse_run(p, NODE_ARITHMETIC, TOKEN_PLUS, TOKEN_MINUS, parse_product);
}

static node *parse_range(parser *p)
{
    node *low = parse_sum(p);
    if (!low || p->token.kind != TOKEN_DOTS)
        return low;
    node_builder range = wrap(p, NODE_ARITHMETIC, low);
    return add_operand(p, &range, parse_sum) ? range.parent : NULL;
}

static bool at_relation(const parser *p)
{
    return p->token.kind >= TOKEN_NOT && p->token.kind <= TOKEN_TILDE;
}

/* a != b != c would not say that all three differ, so it does not chain. */
static bool chains(token_kind relation)
{
    return relation == TOKEN_EQUAL || (relation >= TOKEN_AT_MOST && relation <= TOKEN_GREATER);
}

static node *parse_comparison(parser *p)
{
    node *left = parse_range(p);
    if (!left || !at_relation(p))
        return left;
    node_builder comparison = wrap(p, NODE_COMPARISON, left);
    do {
        phrase_parser *parse = p->token.kind == TOKEN_TILDE ? parse_printed : parse_range;
        if (!add_operand(p, &comparison, parse))
            return NULL;
    } while (chains(comparison.last->joiner) && chains(p->token.kind));
    if (!at_relation(p))
        return comparison.parent;
    fail_at(p->m, p->token.where, "only <, <=, >, >= and == chain");
    context_hint(p->m->ctx, "join the comparisons with `and`");
    return NULL;
}

static node *parse_negation(parser *p)
{
    if (p->token.kind == TOKEN_NOT)
        return parse_prefix(p, NODE_NOT, parse_negation);
    return parse_comparison(p);
}

static node *parse_conjunction(parser *p)
{
    return parse_run(p, NODE_AND, TOKEN_AND, TOKEN_AND, parse_negation);
}

static node *parse_disjunction(parser *p)
{
    return parse_run(p, NODE_OR, TOKEN_OR, TOKEN_OR, parse_conjunction);
}

static node *parse_lambda(parser *p)
{
    long outer = p->nesting;
    node_builder lambda = {parser_open(p, NODE_LAMBDA), NULL};
    if (!node_append(&lambda, parse_pattern(p)) || !parser_expect(p, TOKEN_ARROW) ||
        !node_append(&lambda, parse_expression(p)))
        return NULL;
    p->nesting = outer;
    return parser_close(p, lambda.parent);
}

static node *parse_branch(parser *p)
{
    return pattern_precedes(p->token, TOKEN_ARROW) ? parse_lambda(p) : parse_disjunction(p);
}

node *parse_expression(parser *p)
{
    node *value = parse_branch(p);
    if (!value || p->token.kind != TOKEN_IF)
        return value;
    node_builder conditional = wrap(p, NODE_CONDITIONAL, value);
    while (parser_accept(p, TOKEN_IF))
        if (!node_append(&conditional, parse_disjunction(p)) || !parser_expect(p, TOKEN_ELSE) ||
            !node_append(&conditional, parse_branch(p)))
            return NULL;
    return parser_close(p, conditional.parent);
}
