/* The pieces of LaTeX in a matrix's entries and names, rewritten as plain text. */
#ifndef FORMATS_TEX_H
#define FORMATS_TEX_H

#include "formats/text/span.h"

/* Takes the text up to a closing brace, after an opening one that was already taken. */
span tex_take_to_brace(span *text);

/* Skips white space, comments, and commands that change only the look. */
void tex_skip_space(span *text);

/* Takes the source of one entry, up to the & or \\ or \end that follows it. */
span tex_take_entry(span *text);

/* Takes the \\ or \cr that ends a row, if it is there. */
void tex_skip_row_end(span *text);

/* An entry as a cell would be written; and as a name, with a list in the language's syntax. */
void tex_add_number(text_buffer *plain, span entry);
void tex_add_name(text_buffer *plain, span entry);

#endif
