/* The right side of ~, where it matters how each number is written. */
#include "lang/syntax/parser.h"

#include "lang/value/arithmetic.h"

#include <string.h>

/* A value and its tolerance, which have one shape. Both are NULL after an error. */
typedef struct {
    emc_label *value, *tolerance;
} printed;

typedef struct {
    parser *p;
    bool only_integers;
} printed_parser;

static printed reject(parser *p)
{
    parser_unexpected(p, "a number as printed");
    if (p->token.kind != TOKEN_INVALID)
        context_hint(p->m->ctx, "the right side of ~ is written out, as 0.25 or [0.25, 1/3]; for "
                                "a computed one use near(a, b, tolerance)");
    return (printed){0};
}

static bool is_integer_token(const lexer *token)
{
    return (long)strspn(lexer_bytes(token), "0123456789") == token->where.end - token->where.start;
}

/* Whether every number in the phrase that starts here is a plain integer. */
static bool has_only_integers(lexer ahead)
{
    long outer = ahead.open_brackets;
    for (bool more = true; more && ahead.kind != TOKEN_END;) {
        if (ahead.kind == TOKEN_NUMBER &&
            (!is_integer_token(&ahead) || lexer_peek(&ahead) == TOKEN_DIVIDE))
            return false;
        more = ahead.kind == TOKEN_MINUS;
        lexer_advance(&ahead);
        more |= ahead.open_brackets > outer;
    }
    return true;
}

/* A number that prints as it is written, within half a unit: 5 in the place after its last. */
static printed read_decimal(const lexer *token, emc_context *ctx)
{
    SCOPED(decimal_clear) decimal written = {0};
    SCOPED(fmpq_clear) fmpq half = {0, 1};
    decimal_scan(&written, lexer_bytes(token), token->where.source->bytes + token->where.end, '.');
    long place =
        is_integer_token(token) ? bare_integer_exponent(written.significand) : written.exponent;
    if (decimal_get_fmpq(&half, &(decimal){{5}, place - 1}, ctx) != EMC_OK)
        return (printed){0};
    return (printed){value_from_decimal(&written, false), label_take_number(&half)};
}

static printed parse_magnitude(const printed_parser *reader)
{
    parser *p = reader->p;
    lexer token = p->token;
    if (token.kind != TOKEN_NUMBER)
        return reject(p);
    const node *number = parse_numeral(p);
    if (!number)
        return (printed){0};
    printed x = {NULL, label_small(0)};
    if (parser_accept(p, TOKEN_DIVIDE)) {
        const node *divisor = parse_numeral(p);
        if (divisor)
            x.value = value_arithmetic(TOKEN_DIVIDE, number->value, divisor->value, p->m->ctx);
    } else if (reader->only_integers || !is_integer_token(&token)) {
        x = read_decimal(&token, p->m->ctx);
    } else {
        x.value = label_retain(number->value);
    }
    if (!x.value)
        failed_at(p->m, token.where);
    return x;
}

static printed parse_item(const printed_parser *reader);

static printed parse_items(const printed_parser *reader)
{
    parser *p = reader->p;
    extent opener = p->token.where;
    SCOPED(tuple_builder_clear) tuple_builder values = {0}, tolerances = {0};
    bool ok = parser_nest(p);
    lexer_advance(&p->token);
    while (ok && p->token.kind != TOKEN_CLOSE_BRACKET && p->token.kind != TOKEN_END) {
        printed item = parse_item(reader);
        ok = item.value != NULL;
        tuple_builder_give(&values, item.value);
        tuple_builder_give(&tolerances, item.tolerance);
        if (!parser_accept(p, TOKEN_COMMA))
            break;
    }
    p->nesting--;
    if (ok && parser_expect_closer(p, TOKEN_CLOSE_BRACKET, opener))
        return (printed){tuple_builder_finish(&values), tuple_builder_finish(&tolerances)};
    return (printed){0};
}

static printed parse_grouped_item(const printed_parser *reader)
{
    parser *p = reader->p;
    extent opener = p->token.where;
    if (!parser_nest(p))
        return (printed){0};
    lexer_advance(&p->token);
    printed x = parse_item(reader);
    p->nesting--;
    if (!x.value || parser_expect_closer(p, TOKEN_CLOSE_PAREN, opener))
        return x;
    emc_label_release(x.value);
    emc_label_release(x.tolerance);
    return (printed){0};
}

static printed parse_item(const printed_parser *reader)
{
    parser *p = reader->p;
    if (p->token.kind == TOKEN_OPEN_PAREN)
        return parse_grouped_item(reader);
    if (p->token.kind == TOKEN_OPEN_BRACKET)
        return parse_items(reader);
    if (parser_accept(p, TOKEN_INF))
        return (printed){value_inf(), label_small(0)};
    bool negative = parser_accept(p, TOKEN_MINUS);
    long mark = p->pool->count;
    printed x = parse_magnitude(reader);
    node_pool_truncate(p->pool, mark);
    if (x.value && negative) {
        OWNED(emc_label_release) emc_label *magnitude = x.value;
        x.value = value_negate(magnitude, p->m->ctx);
    }
    return x;
}

node *parse_printed(parser *p)
{
    node *n = parser_open(p, NODE_PRINTED);
    printed x = parse_item(&(printed_parser){p, has_only_integers(p->token)});
    if (!x.value)
        return NULL;
    n->value = tuple_new(2);
    tuple_give(n->value, 0, x.value);
    tuple_give(n->value, 1, x.tolerance);
    tuple_seal(n->value);
    if (p->token.kind >= TOKEN_DOTS && p->token.kind <= TOKEN_POWER) {
        fail_at(p->m, p->token.where, "the right side of ~ cannot be computed");
        context_hint(p->m->ctx, "move the arithmetic to the left, or use near(a, b, tolerance)");
        return NULL;
    }
    return parser_close(p, n);
}
