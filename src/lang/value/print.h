/* Values as text in the language's own syntax. */
#ifndef LANG_VALUE_PRINT_H
#define LANG_VALUE_PRINT_H

#include "lang/value/value.h"

/* Any value, on one line. It fails only if the value is too large to write out. */
emc_status text_add_value(text_buffer *text, const emc_label *v, emc_context *ctx);

/* For messages: a short value itself, and the kind of a model or function. */
brief value_brief(const emc_label *v);

#endif
