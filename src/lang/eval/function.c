/* Closures, and calls in general. */
#include "lang/eval/function.h"

#include "base/memory.h"
#include "lang/eval/axes.h"
#include "lang/eval/external.h"
#include "number/real/deferred.h"

/* Closures can capture one another to any depth, so those that die wait in a list, and only the
 * outermost release empties it. */
static void closure_destroy(void *data)
{
    closure *f = data;
    machine *m = f->m;
    f->next_dying = m->dying;
    m->dying = f;
    f->lambda->closures--;
    if (m->reaping) {
        m->references--; /* never the last, as the outermost release holds one */
        return;
    }
    m->reaping = true;
    while ((f = m->dying)) {
        m->dying = f->next_dying;
        for (long i = 0; i < f->count; i++)
            release(f->captured[i]);
        deallocate(f);
    }
    m->reaping = false;
    machine_release(m);
}

const value_type closure_type = {.base = {"a function", closure_destroy}};

emc_label *closure_new(machine *m, node *lambda, frame *f)
{
    closure *made = allocate(1, sizeof *made + (lambda->count - 2) * sizeof *made->captured);
    made->m = m;
    made->lambda = lambda;
    m->references++;
    lambda->closures++;
    for (node *capture = node_second(lambda)->next; capture; capture = capture->next)
        made->captured[made->count++] = evaluate(m, capture, f);
    return value_object(&closure_type, made);
}

extent keyword_extent(const node *argument)
{
    long start = argument->mark;
    return (extent){argument->where.source, start, start + (long)strlen(argument->keyword)};
}

static bool refuse_arguments(const closure *function, const arguments *given)
{
    const node *pattern = function->lambda->first;
    text_buffer names = {0};
    text_add_extent(&names, pattern->where);
    brief parameters = text_take_brief(&names);
    if (given->count == 1)
        context_set_invalid(function->m->ctx,
                            "a function of %s needs %ld arguments, or a list of "
                            "%ld items, but was given %s",
                            parameters.text, pattern->count, pattern->count,
                            value_brief(given->value[0]).text);
    else
        context_set_invalid(function->m->ctx, "a function of %s was given %ld arguments",
                            parameters.text, given->count);
    return false;
}

/* There are as many arguments as parameters, so if no two meet, all are bound. */
static bool bind_named(frame *f, const closure *function, const arguments *given)
{
    const node *argument = given->first;
    for (long i = 0; i < given->count; i++, argument = argument->next) {
        if (!argument->keyword)
            continue;
        long slot = 0;
        const node *name = function->lambda->first->first;
        for (; name && strcmp(name->name, argument->keyword) != 0; name = name->next)
            slot++;
        if (!name)
            return fail_at(function->m, keyword_extent(argument),
                           "the function has no parameter `%s`", argument->keyword);
        if (f->slot[slot])
            return fail_at(function->m, keyword_extent(argument), "`%s` is given twice",
                           argument->keyword);
        f->slot[slot] = given->value[i];
    }
    return true;
}

bool closure_enter(frame *f, const closure *function, const arguments *given)
{
    long count = function->lambda->first->count, positional = given->positional;
    emc_label *const *value = given->value;
    frame_init(f, function->lambda->frame_size, function->captured);
    if (given->count != count) {
        if (given->count != 1 || positional != 1 || label_kind(*value) != EMC_LABEL_TUPLE ||
            tuple_length(*value) != count)
            return refuse_arguments(function, given);
        value = (*value)->item;
        positional = count;
    }
    for (long i = 0; i < count; i++)
        f->slot[i] = i < positional ? value[i] : NULL;
    return positional == count || bind_named(f, function, given);
}

emc_label *apply(machine *m, const emc_label *function, const arguments *given)
{
    const closure *called = value_data(function, &closure_type);
    if (!machine_descend(m))
        return NULL;
    emc_label *result = NULL;
    if (called) {
        frame f;
        if (closure_enter(&f, called, given))
            result = evaluate(m, node_second(called->lambda), &f);
        frame_clear(&f);
    } else if (value_data(function, &external_type)) {
        result = apply_external(m, function, given);
    } else {
        result = apply_builtin(m, function, given);
        if (m->axes)
            axes_after_builtin(m, result, builtin_name(function), given);
    }
    m->depth--;
    return result;
}

/* Whether it is a built-in that needs only some digits of its arguments. */
static bool only_rounds(const emc_label *function)
{
    const char *name = builtin_name(function);
    return name &&
           (!strcmp(name, "near") || !strcmp(name, "decimal") || !strcmp(name, "significant"));
}

bool prepare_call(prepared_call *call_site, machine *m, const node *n, frame *f)
{
    arguments *given = &call_site->arguments;
    frame_init(&call_site->store, n->count - 1, NULL);
    *given = (arguments){.value = call_site->store.slot, .first = node_second(n), .site = n};
    const emc_label *function = call_site->function = evaluate(m, n->first, f);
    if (!function)
        return false;
    if (value_get_kind(function) != VALUE_FUNCTION) {
        fail_at(m, n->first->where, "this is %s, not a function", label_kind_name(function));
        if (label_kind(function) == EMC_LABEL_TUPLE)
            context_hint(m->ctx, "write x[i] for an item of a list");
        else if (value_get_kind(function) == VALUE_NUMBER)
            context_hint(m->ctx, "write * for a product");
        return false;
    }
    PATIENCE(m->ctx,
             n->count > 2 && only_rounds(function) ? PATIENCE_FOR_DIGITS : m->ctx->patience);
    for (node *argument = node_second(n); argument; argument = argument->next) {
        emc_label *value = evaluate(m, argument, f);
        if (!value)
            return false;
        call_site->store.slot[given->count++] = value;
        given->positional += !argument->keyword;
    }
    return true;
}

void prepared_call_clear(prepared_call *call_site)
{
    release(call_site->function);
    for (long i = 0; i < call_site->arguments.count; i++)
        release(call_site->store.slot[i]);
    frame_clear(&call_site->store);
}

emc_label *evaluate_call(machine *m, const node *n, frame *f)
{
    prepared_call call_site;
    emc_label *result = NULL;
    if (prepare_call(&call_site, m, n, f))
        result = apply(m, call_site.function, &call_site.arguments);
    prepared_call_clear(&call_site);
    return result ? result : failed_at(m, n->where);
}
