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

/* These cut off a comment, and say whether the line holds more than delimiters; the second also
 * rejects a ruled line. */
bool keep_data_line(span *line);
bool keep_table_line(span *line);

/* The next line that is kept. */
bool next_table_line(span *line, source *in);

/* Appends a field with its doubled quotes made single. */
void text_add_field(text_buffer *text, span field);

#endif
