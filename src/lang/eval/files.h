/* Finding programs in folders. */
#ifndef LANG_EVAL_FILES_H
#define LANG_EVAL_FILES_H

#include "label/label.h"

/* Adds, as strings, the paths of the .emc files under a folder, in byte order and without hidden
 * ones. Any other path is added as it is, and so is a folder that cannot be read: loading these
 * says what is wrong with them. */
void find_programs(tuple_builder *paths, const char *path);

#endif
