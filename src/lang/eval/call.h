/* A call to a built-in, from the inside. */
#ifndef LANG_EVAL_CALL_H
#define LANG_EVAL_CALL_H

#include "lang/eval/function.h"

enum { MAX_PARAMETERS = 12 };

/* A row's parameters, parsed. */
typedef struct {
    const builtin *row;
    long count, required;
    bool variadic;
    char *name[MAX_PARAMETERS];
    emc_label *fallback[MAX_PARAMETERS]; /* the default, or NULL */
} signature;

typedef enum {
    RESULT_VALUE,
    RESULT_SCALAR,
    RESULT_VEC,
    RESULT_MAT,
    RESULT_BOOLEAN,
    RESULT_LONG,
    RESULT_OBJECT
} result_kind;

typedef struct call_state {
    machine *m;
    const signature *signature; /* NULL for an operator */
    const char *title;          /* of every argument, if not NULL */
    const arguments *given;
    emc_label *const *bound; /* by the signature's names */
    struct temporary *temporaries;

    result_kind result_kind;
    long digits;
    const value_type *type;
    union {
        emc_label *value;
        scalar scalar;
        emc_vec *vec;
        emc_mat *mat;
        bool truth;
        long integer;
        void *object;
    } result;
} call_state;

/* Ends a call whose built-in returned this status, and gives its result. */
emc_label *call_finish(call *c, emc_status status);

/* The value of a row that has no parameters. */
emc_label *call_constant(machine *m, const builtin *row);

/* "`N` of average", which lasts as long as the call. */
const char *argument_title(call *c, long i);

#endif
