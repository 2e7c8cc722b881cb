/* Source text to tokens. */
#ifndef LANG_SYNTAX_LEXER_H
#define LANG_SYNTAX_LEXER_H

#include "lang/syntax/source.h"

typedef enum {
    TOKEN_END,
    TOKEN_NEWLINE, /* never inside ( ) or [ ] */
    TOKEN_INVALID,
    TOKEN_NUMBER,
    TOKEN_STRING,
    TOKEN_NAME,

    TOKEN_TRUE,
    TOKEN_FALSE,
    TOKEN_INF,
    TOKEN_IF,
    TOKEN_ELSE,
    TOKEN_FOR,
    TOKEN_AND,
    TOKEN_OR,
    TOKEN_NOT,
    TOKEN_IN,
    TOKEN_NOT_IN, /* made by the parser */

    /* Longer symbols stand before their prefixes. */
    TOKEN_EQUAL,
    TOKEN_UNEQUAL,
    TOKEN_AT_MOST,
    TOKEN_AT_LEAST,
    TOKEN_LESS,
    TOKEN_GREATER,
    TOKEN_TILDE,
    TOKEN_ARROW,
    TOKEN_DOTS,
    TOKEN_PLUS,
    TOKEN_MINUS,
    TOKEN_TIMES,
    TOKEN_DIVIDE,
    TOKEN_MODULO,
    TOKEN_AT,
    TOKEN_POWER,
    TOKEN_ASSIGN,
    TOKEN_COMMA,
    TOKEN_COLON,
    TOKEN_OPEN_PAREN,
    TOKEN_CLOSE_PAREN,
    TOKEN_OPEN_BRACKET,
    TOKEN_CLOSE_BRACKET,
    TOKEN_OPEN_BRACE,
    TOKEN_CLOSE_BRACE,
    TOKEN_KIND_COUNT
} token_kind;

/* The present token and what it takes to find the next. To look ahead, advance a copy. */
typedef struct {
    token_kind kind;
    extent where;
    long previous_end;
    long open_brackets;
} lexer;

/* At the first token from an offset on. */
lexer lexer_start(const source_text *source, long offset);
void lexer_advance(lexer *lex);
token_kind lexer_peek(const lexer *lex);

/* The token's bytes, which have no terminator. */
const char *lexer_bytes(const lexer *lex);
bool lexer_is_word(const lexer *lex, const char *word);

/* What a TOKEN_STRING stands for, to deallocate(). */
char *lexer_string(const lexer *lex);

/* Says what is wrong with a TOKEN_INVALID. */
void lexer_explain(const lexer *lex, emc_context *ctx);

/* Of a keyword or symbol. */
const char *token_spelling(token_kind kind);

/* A run of tokens on one line, without its comments. */
void text_add_extent(text_buffer *text, extent where);
char *extent_text(extent where);

#endif
