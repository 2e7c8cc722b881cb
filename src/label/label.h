/* Labels from the inside. The language's values are labels too, so states pass between it and the
 * mathematics without being copied; what only the language knows travels as an object.
 *
 * As with FLINT's fmpz, a small integer lives in the pointer itself, and so does a boolean. Never
 * dereference a label: use the functions here. */
#ifndef LABEL_LABEL_H
#define LABEL_LABEL_H

#include "base/text.h"
#include "number/vec.h"

/* Each object points to one static description of its type. */
typedef struct {
    const char *name; /* "a chain" */
    void (*destroy)(void *data);
} object_type;

struct emc_label {
    long references;
    unsigned char kind;
    bool plain;        /* holds no object, infinity or real that is not interned, however deep */
    bool lists_states; /* a tuple taken from a space: reports do not round its items */
    int depth;         /* of nested tuples */
    union {
        scalar number;
        char *string;
        struct {
            long length;
            long weight; /* see label_weight */
        } tuple;
        struct {
            const object_type *type;
            void *data;
        } object;
    } as;
    emc_label *item[];
};

enum { LABEL_TAG_INTEGER = 1, LABEL_TAG_BOOLEAN = 2, LABEL_TAG_MASK = 3 };

/* The language marks some booleans with this bit (see lang/eval/truth.h). It is no part of their
 * value, so read a boolean with label_is_true, never by comparing pointers. */
enum { LABEL_BIT_VACUOUS = 8 };

/* Every integer of at most this magnitude is small, so equal small labels are equal pointers. */
#define LABEL_SMALL_MAX COEFF_MAX

static inline bool label_is_immediate(const emc_label *a)
{
    return ((uintptr_t)a & LABEL_TAG_MASK) != 0;
}

static inline bool label_is_small(const emc_label *a)
{
    return ((uintptr_t)a & LABEL_TAG_INTEGER) != 0;
}

static inline emc_label *label_small(long n)
{
    return (emc_label *)((uintptr_t)n << 1 | LABEL_TAG_INTEGER);
}

static inline long label_small_value(const emc_label *a)
{
    return (intptr_t)a >> 1;
}

static inline emc_label *label_boolean(bool truth)
{
    return (emc_label *)((uintptr_t)truth << 2 | LABEL_TAG_BOOLEAN);
}

/* The same label, without the mark that a boolean may have. */
static inline const emc_label *label_unmarked(const emc_label *a)
{
    bool is_boolean = ((uintptr_t)a & LABEL_TAG_MASK) == LABEL_TAG_BOOLEAN;
    return is_boolean ? (emc_label *)((uintptr_t)a & ~(uintptr_t)LABEL_BIT_VACUOUS) : a;
}

/* False for any other label, and for NULL. */
static inline bool label_is_true(const emc_label *a)
{
    return ((uintptr_t)a & ~(uintptr_t)LABEL_BIT_VACUOUS) == (uintptr_t)label_boolean(true);
}

static inline emc_label_kind label_kind(const emc_label *a)
{
    if (label_is_immediate(a))
        return label_is_small(a) ? EMC_LABEL_NUMBER : EMC_LABEL_BOOLEAN;
    return (emc_label_kind)a->kind;
}

static inline emc_label *label_retain(emc_label *a)
{
    if (!label_is_immediate(a))
        a->references++;
    return a;
}

/* Only plain labels can be compared, hashed, printed or used as states. */
static inline bool label_is_plain(const emc_label *a)
{
    return label_is_immediate(a) || a->plain;
}

/* A finite number; the first copies x and the second leaves it 0. */
emc_label *label_number(const fmpq_t x);
emc_label *label_take_number(fmpq_t x);

/* Any number, which is plain only if it is a fraction. The second leaves x as 0. */
emc_label *label_from_scalar(scalar x);
emc_label *label_take_scalar(scalar *x);

/* A finite number as a plain label, for which a real is interned. */
emc_status label_intern_scalar(emc_label **a, scalar x, emc_context *ctx);

/* A small integer, or 1 or 0 for a boolean. */
static inline long label_immediate_value(const emc_label *a)
{
    return label_is_small(a) ? label_small_value(a) : label_is_true(a);
}

/* A view of a number, or 1 or 0 for a boolean. */
static inline scalar label_scalar(const emc_label *a)
{
    return label_is_immediate(a) ? scalar_small(label_immediate_value(a)) : a->as.number;
}

/* The same where it is known to be a fraction. */
static inline fmpq label_view_number(const emc_label *a)
{
    return label_scalar(a).fraction;
}

emc_label *label_string(const char *text, long length);

/* A tuple is built in three steps: make it, give it each item's reference, and seal it. It can be
 * released at any step. */
emc_label *tuple_new(long length);
emc_label *tuple_seal(emc_label *tuple);

static inline void tuple_give(emc_label *tuple, long i, emc_label *item)
{
    tuple->item[i] = item;
}

static inline long tuple_length(const emc_label *tuple)
{
    return tuple->as.tuple.length;
}

static inline emc_label *tuple_item(const emc_label *tuple, long i)
{
    return tuple->item[i];
}

/* A tuple whose length is not known in advance. A zeroed builder is empty. */
typedef struct {
    emc_label **item;
    long length, capacity;
} tuple_builder;

void tuple_builder_give(tuple_builder *builder, emc_label *item);
emc_label *tuple_builder_finish(tuple_builder *builder);
void tuple_builder_clear(tuple_builder *builder);

/* The object owns `data`. label_object_data is NULL for any label that is not of that type. */
emc_label *label_object(const object_type *type, void *data);
const object_type *label_object_type(const emc_label *a);
void *label_object_data(const emc_label *a, const object_type *type);

/* The items that a walk over the label meets, shared ones each time; it saturates. Tuples that
 * share items can be exponentially heavier than their memory, and walks recurse, so whoever nests
 * labels at a user's request checks them with require_label_size. */
long label_weight(const emc_label *a);
emc_status require_label_size(emc_context *ctx, const emc_label *a);

uint64_t label_hash(const emc_label *a);

/* Whether the kinds agree, and the lengths of tuples, all the way down. */
bool label_same_shape(const emc_label *a, const emc_label *b);

/* "a number", "a string", "a boolean", "a list", or the name of an object's type. */
const char *label_kind_name(const emc_label *a);

/* In the language's syntax: strings are quoted, with \" \\ \n \t and \r as escapes. */
void text_add_label(text_buffer *text, const emc_label *a);
brief label_brief(const emc_label *a);

/* The vector of a tuple of numbers, in which booleans count as 1 and 0. */
emc_status vec_from_tuple(emc_vec **v, const emc_label *tuple, const char *what, emc_context *ctx);

#endif
