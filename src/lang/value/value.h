/* The language's values. Each is a label: numbers, strings, booleans and lists pass to the
 * mathematics as they are, and all the rest is an object whose type is a value_type. */
#ifndef LANG_VALUE_VALUE_H
#define LANG_VALUE_VALUE_H

#include "lang/value/number.h"

typedef enum {
    VALUE_NUMBER, /* a fraction, a real or inf */
    VALUE_STRING,
    VALUE_BOOLEAN,
    VALUE_LIST,
    VALUE_FUNCTION,
    VALUE_MODEL /* a distribution, a chain, ...: see value_describe */
} value_kind;

typedef struct call call;

/* A model as the call that makes it: function(part, ..., key=part). JSON shows every key. */
enum {
    PART_POSITIONAL = 0,
    PART_NAMED = 1,   /* printed as key=value */
    PART_IMPLIED = 2, /* left out of the call, like the states 0..n-1 */
    PART_VERBATIM = 4 /* never rounded, like states and counts */
};
enum { DESCRIPTION_MAX_PARTS = 8 };

typedef struct {
    const char *function;
    int count;
    struct {
        const char *key;
        emc_label *value;
        int flags;
    } part[DESCRIPTION_MAX_PARTS];
} description;

/* Takes over the reference to `value`, which may be any value, another model too. */
void description_give(description *d, const char *key, emc_label *value, int flags);
void description_clear(description *d);

/* What the language knows of a kind of model. Every hook but `describe` may be NULL. */
typedef struct {
    object_type base; /* {"a chain", release} */

    /* Fills an empty description, which the caller clears even after a failure. */
    emc_status (*describe)(description *d, void *data, emc_context *ctx);
    emc_status (*equal)(bool *equal, void *a, void *b, emc_context *ctx);

    /* These are written like built-ins, with the two operands as arguments. `product` is a @ b,
     * where one side at least has this type; `power` is a ^ b, where a has. */
    emc_status (*product)(call *c);
    emc_status (*power)(call *c);

    /* a x + b y, for models that can be added and scaled. x may be y. */
    emc_status (*combine)(void **sum, scalar a, void *x, scalar b, void *y, emc_context *ctx);

    /* a[i], for a model that is indexed as a matrix with a row for each of its states. */
    emc_status (*row)(emc_label **row, void *data, long i, emc_context *ctx);

    /* A chain's states or a distribution's values, borrowed: what lists of results run over. */
    const emc_space *(*states)(const void *data);

    /* The kind under which `collect` gathers these, and a test that leaves some out. */
    const char *collected_as;
    bool (*is_collected)(const void *data);
} value_type;

value_kind value_get_kind(const emc_label *v);

/* The value takes over the reference to `data`. value_data is NULL for a value of another type, and
 * value_get_type for one that is no object. */
emc_label *value_object(const value_type *type, void *data);
void *value_data(const emc_label *v, const value_type *type);
const value_type *value_get_type(const emc_label *v);

/* The description of a model, to clear after a success. */
emc_status value_describe(description *d, const emc_label *v, emc_context *ctx);

/* New lists, whose entries may be infinite. */
emc_label *value_from_vec(const emc_vec *v);
emc_label *value_from_mat(const emc_mat *A);
emc_label *value_inf(void);

/* These refuse inf and name the value by `what` ("the weights") in their messages. In vectors and
 * matrices, booleans become 1 and 0. */
emc_status value_to_plain(emc_label **plain, emc_label *v, const char *what, emc_context *ctx);
emc_status value_to_vec(emc_vec **vec, const emc_label *v, const char *what, emc_context *ctx);
emc_status value_to_mat(emc_mat **A, const emc_label *v, const char *what, emc_context *ctx);

/* The checks of the last two, without the copy. */
emc_status require_vector_value(emc_context *ctx, const emc_label *v, const char *what);
emc_status require_matrix_value(emc_context *ctx, const emc_label *v, const char *what);

#endif
