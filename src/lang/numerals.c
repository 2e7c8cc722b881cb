/* How the numbers in a loop's list were typed. */
#include "lang/eval/scope.h"

/* Definitions may use each other many times over, so only so many are followed. */
enum { MOST_DEFINITIONS = 64 };

static bool take_token(text_buffer *text, lexer *lex, token_kind kind)
{
    if (lex->kind != kind)
        return false;
    text_add_bytes(text, lexer_bytes(lex), lex->where.end - lex->where.start);
    lexer_advance(lex);
    return true;
}

/* Adds each item of a list in this text that is a number, with perhaps a sign and a denominator. */
static void scan_items(tuple_builder *numerals, extent where)
{
    SCOPED(text_clear) text_buffer numeral = {0};
    lexer lex = lexer_start(where.source, where.start);
    while (lex.kind > TOKEN_INVALID && lex.where.start < where.end) {
        bool opens_item = lex.kind == TOKEN_OPEN_BRACKET || lex.kind == TOKEN_COMMA;
        lexer_advance(&lex);
        if (!opens_item)
            continue;
        numeral.length = 0;
        take_token(&numeral, &lex, TOKEN_MINUS);
        if (take_token(&numeral, &lex, TOKEN_NUMBER) &&
            (!take_token(&numeral, &lex, TOKEN_DIVIDE) ||
             take_token(&numeral, &lex, TOKEN_NUMBER)) &&
            (lex.kind == TOKEN_COMMA || lex.kind == TOKEN_CLOSE_BRACKET))
            tuple_builder_give(numerals, emc_label_string(text_view(&numeral)));
    }
}

/* Looks in the written lists whose items can reach the value of `n` as they are. */
static void find_numerals(tuple_builder *numerals, const node *n, long *definitions)
{
    if (n->kind == NODE_LIST || n->kind == NODE_CONSTANT) {
        scan_items(numerals, n->where);
    } else if (n->kind == NODE_DEFINED) {
        if (n->definition->body && ++*definitions <= MOST_DEFINITIONS)
            find_numerals(numerals, n->definition->body, definitions);
    } else if (n->kind == NODE_INDEX) {
        find_numerals(numerals, n->first, definitions);
    } else if (n->kind == NODE_CALL || n->kind == NODE_COMPREHENSION || n->kind == NODE_FOR) {
        for (const node *child = node_second(n); child; child = child->next)
            find_numerals(numerals, child, definitions);
    }
}

emc_label *loop_numerals(const loop *l)
{
    tuple_builder numerals = {0};
    long definitions = 0;
    find_numerals(&numerals, l->clause, &definitions);
    return tuple_builder_finish(&numerals);
}
