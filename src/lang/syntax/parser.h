/* Tokens to syntax trees, by recursive descent. The grammar is in doc/language.md. Each parse_
 * function starts at the present token, and returns NULL after an error. */
#ifndef LANG_SYNTAX_PARSER_H
#define LANG_SYNTAX_PARSER_H

#include "lang/eval/machine.h"
#include "lang/syntax/syntax.h"

typedef struct {
    machine *m;
    node_pool *pool;
    lexer token;
    long nesting;
} parser;

/* Fails if the text is not UTF-8. */
bool parser_start(parser *p, machine *m, node_pool *pool, const source_text *source);

/* A whole text. parse_file gives a NODE_LIST of statements. */
node *parse_file(parser *p);
node *parse_lone_expression(parser *p);
node *parse_lone_definition(parser *p);
node *parse_lone_loop(parser *p); /* "N in LIST", as a NODE_FOR */

/* The rest is shared by the parser's own files. */

node *parse_expression(parser *p);
node *parse_name(parser *p);
node *parse_pattern(parser *p); /* x, or (x, y, ...) */
node *parse_names(parser *p);   /* x, y, ... as a pattern */
node *parse_loop(parser *p, node *(*parse_list)(parser *p));
node *parse_numeral(parser *p);
node *parse_printed(parser *p);

/* A node that starts at the present token, and its end at the last token taken. */
node *parser_open(parser *p, node_kind kind);
node *parser_close(parser *p, node *n);

/* Replaces a node, and all made since the pool held `mark`, by a value that it takes over. */
node *parser_fold(parser *p, const node *n, long mark, emc_label *value);

bool parser_accept(parser *p, token_kind kind);
bool parser_expect(parser *p, token_kind kind);
bool parser_expect_closer(parser *p, token_kind closer, extent opener);
void *parser_unexpected(parser *p, const char *wanted);

/* Counts a level of nesting, unless that is past the limit; its end is p->nesting--. */
bool parser_nest(parser *p);

/* Whether a pattern starts at this token and is followed by that one. */
bool pattern_precedes(lexer ahead, token_kind kind);

#endif
