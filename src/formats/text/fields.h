/* Splitting the lines of a table into fields. */
#ifndef FORMATS_FIELDS_H
#define FORMATS_FIELDS_H

#include "formats/text/source.h"

/* In order of preference. A space stands for any run of blanks. */
#define DELIMITERS "\t;,| "

/* Each field is trimmed, and without the quotes round it; those inside are still doubled. A zeroed
 * list is empty. */
typedef struct {
    span *text;
    bool *quoted;
    long count, capacity;
} field_list;

void field_list_clear(field_list *fields);

/* Takes a field and the delimiter after it, and says whether it was quoted. */
bool take_field(span *field, span *line, char delimiter);

/* Empty fields at the end of the line are left out. */
void split_fields(field_list *fields, span line, char delimiter);

/* Up to the first delimiter of any kind. */
span first_word(span line);

/* Cuts off a comment, and says whether the line holds more than delimiters. */
bool keep_data_line(span *line);

/* The same for a line of a table, where a rule such as |---|:--:| holds nothing either. */
bool keep_table_line(span *line, const source *in);

/* The next line that is kept. A quoted field may carry it over line ends. */
bool next_table_line(span *line, source *in);

/* Sets the source's `marked_names` if a line that looks like a comment starts with a name that an
 * earlier line lists. */
void detect_marked_names(source *in);

/* Sets the source's `numbered_rows` if each row has a number before its name, under an empty
 * corner, as pandas and R write a frame that has a column of names. */
void detect_row_numbers(source *in);

/* What a field stands for: doubled quotes are single and, between bars, Markdown's escapes are
 * undone. The result borrows from the field or the buffer. */
span unescape_field(text_buffer *buffer, span field, char delimiter);

#endif
