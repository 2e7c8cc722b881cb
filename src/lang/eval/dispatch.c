/* Finds the row of the table that a call means, and binds its arguments to that row's parameters.
 */
#include "lang/eval/call.h"

#include "base/memory.h"
#include "lang/syntax/spelling.h"

#include <stdlib.h>

/* All the rows of one name. */
typedef struct builtin_function {
    machine *m;
    const char *name;
    signature *row;
    long count;
    UT_hash_handle hh;
} builtin_function;

static void builtin_destroy(void *f)
{
    machine_release(((builtin_function *)f)->m);
}

const value_type builtin_type = {.base = {"a function", builtin_destroy}};

static emc_label *parse_default(const char *text)
{
    if (*text == '"')
        return label_string(text + 1, (long)strcspn(text + 1, "\""));
    if (*text == 't' || *text == 'f')
        return label_boolean(*text == 't');
    return *text == ',' || *text == '\0' ? NULL : emc_label_integer(strtol(text, NULL, 10));
}

static signature parse_signature(const builtin *row)
{
    signature s = {.row = row};
    const char *at = row->parameters;
    for (; *at; s.count++) {
        s.variadic |= *at == '.';
        at += strspn(at, "., ");
        if (!*at)
            break;
        size_t length = strcspn(at, "=,");
        s.name[s.count] = copy_text(at, length);
        if (at[length] == '=')
            s.fallback[s.count] = parse_default(at + length + 1);
        else
            s.required++;
        at += strcspn(at, ",");
        at += strspn(at, ", ");
    }
    return s;
}

static builtin_function *gather_rows(machine *m, const char *name)
{
    builtin_function *f = NULL;
    for (const builtin_topic *const *topic = m->topics; *topic; topic++)
        for (const builtin *row = (*topic)->rows; row->name; row++) {
            if (strcmp(row->name, name) != 0)
                continue;
            f = f ? f : allocate(1, sizeof *f);
            f->m = m;
            f->name = row->name;
            f->row = reallocate(f->row, f->count + 1, sizeof *f->row);
            f->row[f->count++] = parse_signature(row);
        }
    return f;
}

emc_label *builtin_lookup(machine *m, const char *name)
{
    builtin_function *f;
    HASH_FIND_STR(m->builtins, name, f);
    if (!f && (f = gather_rows(m, name)))
        HASH_ADD_KEYPTR(hh, m->builtins, f->name, strlen(f->name), f);
    if (f && f->row->count == 0)
        return call_constant(m, f->row->row);
    m->references += f != NULL;
    return f ? value_object(&builtin_type, f) : NULL;
}

void builtins_clear(machine *m)
{
    builtin_function *f = m->builtins, *next;
    HASH_CLEAR(hh, m->builtins);
    for (; f; f = next) {
        next = f->hh.next;
        for (const signature *s = f->row; s < f->row + f->count; s++)
            for (long i = 0; i < s->count; i++) {
                deallocate(s->name[i]);
                release(s->fallback[i]);
            }
        deallocate(f->row);
        deallocate(f);
    }
}

const char *builtin_name(const emc_label *v)
{
    const builtin_function *f = value_data(v, &builtin_type);
    return f ? f->name : NULL;
}

const machine *function_machine(const emc_label *v)
{
    const closure *made = value_data(v, &closure_type);
    const builtin_function *built_in = value_data(v, &builtin_type);
    return made ? made->m : built_in ? built_in->m : NULL;
}

/* How well a row suits a call, from worst to best. */
typedef enum {
    FIT_WRONG_TYPE,
    FIT_TOO_MANY,
    FIT_UNKNOWN_NAME,
    FIT_NAMED_TWICE,
    FIT_MISSING,
    FIT_LOOSE, /* optional arguments come without their names */
    FIT_EXACT
} fit;

typedef struct {
    const signature *signature;
    fit fit;
    const node *culprit; /* the named argument at fault */
    long missing;
    emc_label *value[MAX_PARAMETERS];
} binding;

static fit bind_named(binding *b, const arguments *given)
{
    const signature *s = b->signature;
    b->culprit = given->first;
    for (long i = 0; i < given->count; i++, b->culprit = b->culprit->next) {
        if (!b->culprit->keyword)
            continue;
        long k = 0;
        while (k < s->count && strcmp(s->name[k], b->culprit->keyword) != 0)
            k++;
        if (k == s->count)
            return FIT_UNKNOWN_NAME;
        if (b->value[k])
            return FIT_NAMED_TWICE;
        b->value[k] = given->value[i];
    }
    return FIT_EXACT;
}

static fit bind(binding *b, const arguments *given)
{
    const signature *s = b->signature;
    long unnamed = s->variadic ? FLINT_MIN(given->positional, s->required) : given->positional;
    for (long i = 0; i < s->count; i++)
        b->value[i] = i < unnamed ? given->value[i] : NULL;
    fit named = given->count > given->positional ? bind_named(b, given) : FIT_EXACT;
    if (s->row->first && b->value[0] && value_get_type(b->value[0]) != s->row->first)
        return FIT_WRONG_TYPE;
    if (given->positional > s->count && !s->variadic)
        return FIT_TOO_MANY;
    if (named != FIT_EXACT)
        return named;
    for (b->missing = 0; b->missing < s->count; b->missing++) {
        if (!b->value[b->missing] && b->missing < s->required)
            return FIT_MISSING;
        if (!b->value[b->missing])
            b->value[b->missing] = s->fallback[b->missing];
    }
    return given->positional > s->required ? FIT_LOOSE : FIT_EXACT;
}

/* A row for the first argument's own type comes before any other. */
static int rank(const binding *b)
{
    bool typed = b->signature->row->first && b->value[0] && b->fit != FIT_WRONG_TYPE;
    return (int)b->fit + (typed ? FIT_EXACT : 0);
}

static void refuse_type(machine *m, const builtin_function *f, const binding *b)
{
    SCOPED(text_clear) text_buffer kinds = {0};
    for (long i = 0; i < f->count; i++) {
        const char *kind = f->row[i].row->first->base.name;
        if (!strstr(text_view(&kinds), kind))
            text_printf(&kinds, "%s%s", i > 0 ? " or " : "", kind);
    }
    context_set_invalid(m->ctx, "the first argument of %s must be %s, not %s", f->name,
                        text_view(&kinds), label_kind_name(b->value[0]));
}

static void hint_usage(machine *m, const builtin_function *f, const binding *b)
{
    const signature *s = b->signature;
    suggestion guess = {.word = b->fit == FIT_UNKNOWN_NAME ? b->culprit->keyword : ""};
    for (long i = 0; i < s->count; i++)
        suggestion_offer(&guess, s->name[i]);
    SCOPED(text_clear) text_buffer hint = {0};
    if (guess.best)
        text_printf(&hint, "did you mean `%s`? ", guess.best);
    const char *lead = "write";
    for (const signature *other = f->row; other < f->row + f->count; other++)
        if (b->fit == FIT_WRONG_TYPE || other->row->first == s->row->first) {
            text_printf(&hint, "%s %s(%s)", lead, f->name, other->row->parameters);
            lead = " or";
        }
    context_hint(m->ctx, "%s", text_view(&hint));
}

static void refuse_call(machine *m, const builtin_function *f, const binding *b)
{
    const signature *s = b->signature;
    if (b->fit == FIT_WRONG_TYPE)
        refuse_type(m, f, b);
    else if (b->fit == FIT_TOO_MANY)
        context_set_invalid(m->ctx, "too many arguments for %s", f->name);
    else if (b->fit == FIT_MISSING)
        context_set_invalid(m->ctx, "%s lacks its argument `%s`", f->name, s->name[b->missing]);
    else if (b->fit == FIT_NAMED_TWICE)
        fail_at(m, keyword_extent(b->culprit), "`%s` is given twice", b->culprit->keyword);
    else
        fail_at(m, keyword_extent(b->culprit), "%s has no parameter `%s`", f->name,
                b->culprit->keyword);
    hint_usage(m, f, b);
}

emc_label *apply_builtin(machine *m, const emc_label *function, const arguments *given)
{
    const builtin_function *f = value_data(function, &builtin_type);
    binding best = {.signature = f->row};
    best.fit = bind(&best, given);
    for (long i = 1; i < f->count; i++) {
        binding other = {.signature = f->row + i};
        other.fit = bind(&other, given);
        if (rank(&other) > rank(&best))
            best = other;
    }
    if (best.fit < FIT_LOOSE) {
        refuse_call(m, f, &best);
        return NULL;
    }
    call_state state = {.m = m, .signature = best.signature, .given = given};
    call c = {m->ctx, EMC_OK, best.signature->count, best.value, &state};
    state.bound = best.value;
    if (best.signature->variadic) {
        c.count = FLINT_MAX(given->positional, best.signature->required);
        c.argument = given->positional == c.count ? given->value : best.value;
    }
    return call_finish(&c, best.signature->row->run(&c));
}
