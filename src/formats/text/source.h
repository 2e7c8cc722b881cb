/* The text of a data file: reading it, walking its lines, and failing at a place in it. */
#ifndef FORMATS_SOURCE_H
#define FORMATS_SOURCE_H

#include "formats/text/cell.h"

/* A copy of a source is an independent position in the same text. */
typedef struct {
    const char *name;
    span text;         /* without its byte order mark */
    span rest;         /* the lines not yet taken */
    long line;         /* the number of the last one taken */
    char newline;      /* '\r' in a file from a classic Mac */
    bool marked_names; /* a name such as #1 starts a row, so a comment's mark needs a blank after it
                        */
    bool numbered_rows; /* and the numbers are left out of a table's lines */
    emc_context *ctx;
} source;

/* The path "-" is standard input, which close_data_file leaves open. */
const char *data_file_name(const char *path);
emc_status open_data_file(FILE **stream, const char *path, emc_context *ctx);
void close_data_file(FILE *stream);

/* Until the next offer, that path stands for these bytes, which are taken over and not empty. */
void offer_data_file(const char *path, text_buffer *bytes, emc_context *ctx);

/* Appends up to `wanted` bytes; fewer only at the end of the file. */
emc_status read_data_block(text_buffer *text, FILE *stream, long wanted, const char *name,
                           emc_context *ctx);

#define NPY_MAGIC "\x93NUMPY"

/* Appends a whole file. The caller clears the buffer, after a failure too. */
emc_status read_data_file(text_buffer *text, const char *path, emc_context *ctx);

static inline span span_of_text(const text_buffer *text)
{
    const char *bytes = text_view(text);
    return (span){bytes, bytes + text->length};
}

/* Refuses text that is not UTF-8. */
emc_status source_init(source *in, span text, const char *name, emc_context *ctx);

/* Moves on to a later character, counting the lines on the way. */
void source_advance(source *in, const char *to);

/* The next line, without its ending, or false if there is none. */
bool source_next_line(span *line, source *in);

/* The next line that is neither blank nor starts with `comment`, trimmed. */
bool source_next_content(span *line, source *in, const char *comment);

/* Bad input at a character of the text, or on a line (0: in the file as a whole). */
#define fail_at(in, at, ...)                                                                       \
    (context_set_invalid((in)->ctx, __VA_ARGS__), source_place(in, at), EMC_INVALID)
#define fail_on(in, line, ...)                                                                     \
    (context_set_invalid((in)->ctx, __VA_ARGS__), context_place((in)->ctx, (in)->name, line, 0),   \
     EMC_INVALID)

/* Gives bad input that was just recorded a hint, and passes on its status. */
#define hinted(in, failure, ...)                                                                   \
    ((void)(failure), context_hint((in)->ctx, __VA_ARGS__), EMC_INVALID)

void source_place(const source *in, const char *at);

/* Passes on a status, after placing a failure on the current line. */
emc_status source_blame(const source *in, emc_status status);

/* A field that must be a cell, and the refusal of one that is not. */
emc_status source_cell(cell *c, const source *in, span field);
emc_status fail_word(const source *in, span field);

/* Refuses a cell that is missing, infinite or negative. */
emc_status fail_cell(const cell *c, const source *in);

/* These take the next word of a line: a cell; a count; one of `size` indices that count from
 * `first`, which comes back counted from 0. `what` names it in messages. */
emc_status source_take_cell(cell *c, const source *in, span *line);
emc_status source_take_count(long *count, const source *in, span *line, const char *what);
emc_status source_take_index(long *index, const source *in, span *line, long first, long size,
                             const char *what);

/* Refuses anything but blanks. */
emc_status source_end_line(const source *in, span rest);

#endif
