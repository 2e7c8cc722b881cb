/* Standard output, standard error and the progress line. */
#ifndef CLI_OUTPUT_H
#define CLI_OUTPUT_H

#include "report/style.h"

/* Turns a closed pipe and an oversized file from signals into errors. */
void output_install(void);

/* A plain style, with colour and shortening if the descriptor is a terminal. */
report_style output_style(int descriptor);

/* Writes all of it, or returns false with errno set. */
bool write_fully(int descriptor, const void *bytes, long length);

/* Empties `text` to standard output; if that fails, the process ends with status 2. */
void output_flush(text_buffer *text);

/* The same, but if the reader has left it only returns false. */
bool output_offer(text_buffer *text);

/* To standard error. */
void output_message(const char *bytes, long length);

/* One line on standard error, if it is a terminal, until the next write. Ask before each. */
bool progress_is_due(void);
void progress_show(const char *line, long length);
void progress_clear(void);

#endif
