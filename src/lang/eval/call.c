/* The life of a call to a built-in: its temporaries, its failure and its result. */
#include "lang/eval/call.h"

#include "base/memory.h"

#include <stdarg.h>

typedef struct temporary {
    void *data;
    void (*release)(void *data);
    struct temporary *older;
} temporary;

void *call_own(call *c, void *data, void (*release_data)(void *data))
{
    if (!data)
        return NULL;
    temporary *t = allocate(1, sizeof *t);
    *t = (temporary){data, release_data, c->state->temporaries};
    c->state->temporaries = t;
    return data;
}

static void drop_value(void *value)
{
    emc_label_release(value);
}

static void drop_vec(void *v)
{
    emc_vec_release(v);
}

static void drop_mat(void *A)
{
    emc_mat_release(A);
}

emc_label *call_keep(call *c, emc_label *value)
{
    return label_is_immediate(value) ? value : call_own(c, value, drop_value);
}

emc_vec *call_keep_vec(call *c, emc_vec *v)
{
    return call_own(c, v, drop_vec);
}

emc_mat *call_keep_mat(call *c, emc_mat *A)
{
    return call_own(c, A, drop_mat);
}

void *call_allocate(call *c, long count, size_t size)
{
    return call_own(c, allocate(count, size), deallocate);
}

static void drop_scalar(void *x)
{
    scalars_free(x, 1);
}

scalar *call_scalar(call *c)
{
    return call_own(c, scalars_new(1), drop_scalar);
}

/* The node of argument i, or NULL if it has none. */
static const node *argument_node(const call *c, long i)
{
    const arguments *given = c->state->given;
    const node *argument = given->first;
    for (long k = 0; argument; k++, argument = argument->next)
        if (argument->keyword ? i < c->state->signature->count &&
                                    strcmp(argument->keyword, c->state->signature->name[i]) == 0
                              : k == i)
            break;
    return argument;
}

emc_label *arg_keyword(call *c, long k)
{
    return c->status == EMC_OK ? c->state->bound[c->state->signature->required + k] : NULL;
}

bool arg_is_written(const call *c, long i)
{
    const node *argument = argument_node(c, i);
    return argument && node_is_written(argument);
}

emc_status arg_check(call *c, long i, emc_status status)
{
    if (c->status != EMC_OK || status == EMC_OK)
        return c->status;
    const node *argument = argument_node(c, i);
    if (argument)
        failed_at(c->state->m, argument->where);
    return c->status = status;
}

emc_status arg_fail(call *c, long i, const char *format, ...)
{
    if (c->status != EMC_OK)
        return c->status;
    char message[sizeof c->ctx->error.message];
    va_list values;
    va_start(values, format);
    vsnprintf(message, sizeof message, format, values);
    va_end(values);
    return arg_check(c, i, fail(c->ctx, "%s", message));
}

const char *call_name(const call *c)
{
    return c->state->signature ? c->state->signature->row->name : "this operator";
}

const char *argument_title(call *c, long i)
{
    if (c->state->title)
        return c->state->title;
    const signature *s = c->state->signature;
    text_buffer title = {0};
    if (!s)
        text_printf(&title, "the %s side of %s", i == 0 ? "left" : "right",
                    token_spelling(c->state->given->site->joiner));
    else if (i < (s->variadic ? s->required : s->count))
        text_printf(&title, "`%s` of %s", s->name[i], s->row->name);
    else
        text_printf(&title, "argument %ld of %s", i + 1, s->row->name);
    return call_own(c, text_take(&title), deallocate);
}

emc_status arg_expected(call *c, long i, const char *wanted)
{
    const emc_label *v = arg_value(c, i);
    return arg_fail(c, i, "%s must be %s, not %s", argument_title(c, i), wanted,
                    v ? value_brief(v).text : "left out");
}

emc_label *call_apply(call *c, long i, emc_label *x)
{
    if (c->status != EMC_OK)
        return NULL;
    arguments given = {.value = &x, .count = 1, .positional = 1, .site = c->state->given->site};
    emc_label *y = apply(c->state->m, c->argument[i], &given);
    if (!y)
        arg_check(c, i, c->ctx->error.status);
    return y;
}

static void *open_result(call *c, result_kind kind)
{
    c->state->result_kind = kind;
    return &c->state->result;
}

emc_label **out_label(call *c)
{
    return open_result(c, RESULT_VALUE);
}

emc_status call_give(call *c, emc_label *value)
{
    *out_label(c) = value;
    return value ? EMC_OK : c->ctx->error.status;
}

scalar *out_scalar(call *c)
{
    c->state->result.scalar = SCALAR_ZERO;
    return open_result(c, RESULT_SCALAR);
}

void call_show_digits(call *c, long digits)
{
    c->state->digits = digits;
}

emc_vec **out_vec(call *c)
{
    return open_result(c, RESULT_VEC);
}

emc_mat **out_mat(call *c)
{
    return open_result(c, RESULT_MAT);
}

bool *out_boolean(call *c)
{
    return open_result(c, RESULT_BOOLEAN);
}

long *out_long(call *c)
{
    return open_result(c, RESULT_LONG);
}

void *out_object(call *c, const value_type *type)
{
    c->state->type = type;
    return open_result(c, RESULT_OBJECT);
}

/* Entries are moved out of a vector that no one else holds. */
static emc_label *take_vec(emc_vec *v)
{
    emc_label *list = tuple_new(v->length);
    for (long i = 0; i < v->length; i++)
        tuple_give(list, i,
                   v->references == 1 ? label_take_scalar(v->at + i) : label_from_scalar(v->at[i]));
    emc_vec_release(v);
    return tuple_seal(list);
}

/* NULL if the place was never filled. */
static emc_label *take_result(call *c)
{
    call_state *s = c->state;
    switch (s->result_kind) {
    case RESULT_SCALAR:
        return label_take_scalar(&s->result.scalar);
    case RESULT_VEC:
        return s->result.vec ? take_vec(s->result.vec) : NULL;
    case RESULT_MAT:
        return s->result.mat ? value_from_mat(call_keep_mat(c, s->result.mat)) : NULL;
    case RESULT_BOOLEAN:
        return label_boolean(s->result.truth);
    case RESULT_LONG:
        return emc_label_integer(s->result.integer);
    case RESULT_OBJECT:
        return s->result.object ? value_object(s->type, s->result.object) : NULL;
    default:
        return s->result.value;
    }
}

static emc_label *with_digits(emc_label *result, long digits)
{
    if (digits == 0)
        return result;
    OWNED(emc_label_release) emc_label *plain = result;
    return value_with_digits(plain, digits);
}

emc_label *call_finish(call *c, emc_status status)
{
    bool ok = status == EMC_OK && c->status == EMC_OK;
    emc_label *result = take_result(c);
    for (temporary *t = c->state->temporaries, *older; t; t = older) {
        older = t->older;
        t->release(t->data);
        deallocate(t);
    }
    if (ok && require_label_size(c->ctx, result) == EMC_OK)
        return with_digits(result, c->state->digits);
    release(result);
    return NULL;
}

emc_label *call_operator(machine *m, emc_status (*hook)(call *c), const node *operand, emc_label *a,
                         emc_label *b)
{
    emc_label *operands[] = {a, b};
    arguments given = {.value = operands, .count = 2, .positional = 2, .site = operand};
    call_state state = {.m = m, .given = &given};
    call c = {m->ctx, EMC_OK, 2, operands, &state};
    return call_finish(&c, hook(&c));
}

emc_label *call_constant(machine *m, const builtin *row)
{
    call_state state = {.m = m};
    call c = {m->ctx, EMC_OK, 0, NULL, &state};
    return call_finish(&c, row->run(&c));
}
