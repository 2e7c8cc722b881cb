/* The syntax of a BIF file: blocks "header { statement; ... }", and lists of names. Programs write
 * names as they are, so a name may hold blanks, or be an interval such as (0,5]. */
#ifndef FORMATS_STATEMENTS_H
#define FORMATS_STATEMENTS_H

#include "formats/text/source.h"

/* Makes `in` read a copy of its text with blanks for comments and no-break spaces. The copy is to
 * deallocate. */
char *blank_comments(source *in);

typedef struct {
    source *in;
    const char *next; /* the first character that was not taken */
} block_reader;

/* These leave `in` on the line where the text starts. The text is trimmed, and empty at the end of
 * the file or of the block. */
emc_status take_header(span *header, block_reader *r);
emc_status take_statement(span *statement, block_reader *r);

/* Without the blanks and line ends around it; without the double quotes. */
span trim_space(span s);
span unquoted(span s);

/* Drops a keyword, unless more letters follow it. */
bool skip_keyword(span *s, const char *keyword);

/* Takes what lies between the opening bracket that s starts with, and the last closing one. */
bool take_bracketed(span *inside, span *s, char open, char close);

/* A list of items, between commas or, if it has none, between blanks. */
typedef struct {
    span rest;
    bool has_commas;
} item_list;

/* A list that `is_single` is not split at blanks. */
item_list item_list_of(span text, bool is_single);

/* The next item, without its quotes; false if there is none. */
bool take_item(span *item, item_list *list);

#endif
