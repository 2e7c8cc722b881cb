/* Values as text: the one walk over lists and models, which each format steers by two hooks. */
#ifndef LANG_VALUE_PRINT_H
#define LANG_VALUE_PRINT_H

#include "lang/value/value.h"

/* Any value in the language's own syntax, on one line. It fails only if the value is too large. */
emc_status text_add_value(text_buffer *text, const emc_label *v, emc_context *ctx);

/* The same, with no number cut to the digits that it was to be printed with. */
emc_status text_add_exact_value(text_buffer *text, const emc_label *v, emc_context *ctx);

/* For messages: a short value itself, and the kind of a model or function. */
brief value_brief(const emc_label *v);

typedef struct value_printer value_printer;
struct value_printer {
    text_buffer *text;
    emc_context *ctx;
    emc_status (*print)(value_printer *p, const emc_label *v); /* each item or part */
    void (*add_name)(value_printer *p, const char *name);      /* of a model or a part */
    bool is_verbatim; /* within states or a PART_VERBATIM */
    long nesting;
};

typedef struct {
    const char *open, *between, *close;
} list_marks;

emc_status print_list(value_printer *p, const emc_label *list, list_marks marks);

/* As the call that makes it, or as a record of all its parts: {name: part, ...}. */
emc_status print_model(value_printer *p, const emc_label *model, bool as_record);

#endif
