/* Writing the files that the user named. */
#ifndef CLI_SAVE_H
#define CLI_SAVE_H

#include "base/text.h"

/* Whether a file could be saved there, so that a long run does not find out at its end. */
emc_status require_writable(emc_context *ctx, const char *path);

/* Start it with its path, which may be NULL for no file, and its text. */
typedef struct {
    const char *path;
    const text_buffer *text;
    text_buffer target, draft; /* the names of the ordinary file, and of what will replace it */
} saved_file;

/* Replaces all the ordinary files whole or none of them, even if the command is interrupted. */
emc_status save_files(saved_file *files, int count, emc_context *ctx);

#endif
