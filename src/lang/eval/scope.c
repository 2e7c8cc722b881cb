#include "lang/eval/scope.h"

#include "base/memory.h"

void scope_release_values(scope *s)
{
    for (definition *d = s->definitions; d; d = d->older)
        if (definition_is_bound(d))
            emc_label_release(d->value);
    for (loop *l = s->loops; l; l = l->older)
        emc_label_release(l->item);
    for (long i = 0; i < s->pool.count; i++)
        emc_label_release(TAKE(s->pool.node[i]->value));
}

void scope_clear(scope *s)
{
    HASH_CLEAR(hh, s->top);
    HASH_CLEAR(hh, s->block);
    for (definition *d = s->definitions, *older; d; d = older) {
        older = d->older;
        deallocate(d->problem);
        deallocate(d);
    }
    for (loop *l = s->loops, *older; l; l = older) {
        older = l->older;
        deallocate(l);
    }
    node_pool_clear(&s->pool);
}

definition *scope_find(definition *names, const char *name)
{
    definition *d;
    HASH_FIND_STR(names, name, d);
    return d;
}

definition *scope_define(scope *s, definition **names, const node *name)
{
    definition *earlier = scope_find(*names, name->name);
    if (earlier && !(earlier->loop && strcmp(name->name, "_") == 0)) {
        const source_text *other = earlier->name->where.source;
        bool is_elsewhere = other != name->where.source;
        fail_at(s->m, name->where, "`%s` is already defined, on line %ld%s%s", name->name,
                extent_line(earlier->name->where), is_elsewhere ? " of " : "",
                is_elsewhere ? other->name : "");
        context_hint(s->m->ctx, "a name is defined once: choose another");
        return NULL;
    }
    definition *d = allocate(1, sizeof *d);
    d->name = name;
    d->scope = s;
    d->is_in_block = names == &s->block;
    d->order = s->definitions ? s->definitions->order + 1 : 0;
    d->older = s->definitions;
    s->definitions = d;
    if (earlier)
        HASH_DEL(*names, earlier);
    HASH_ADD_KEYPTR(hh, *names, name->name, strlen(name->name), d);
    return d;
}

void scope_undefine(scope *s, const definition *newest)
{
    for (definition *d = s->definitions; d != newest; d = d->older)
        if (s->top && scope_find(s->top, d->name->name) == d)
            HASH_DEL(s->top, d);
}

void scope_forget(scope *s, long mark)
{
    for (long i = mark; i < s->pool.count; i++)
        if (!node_is_written(s->pool.node[i]))
            emc_label_release(TAKE(s->pool.node[i]->value));
}

static bool is_used(const scope *s, const definition *d)
{
    for (long i = 0; i < s->pool.count; i++)
        if (s->pool.node[i]->definition == d)
            return true;
    return false;
}

void scope_bind(scope *s, definition *d, emc_label *value)
{
    label_retain(value);
    emc_label_release(d->value);
    deallocate(TAKE(d->problem));
    d->body = NULL;
    d->value = value;
    if (!is_used(s, d))
        return;
    scope_forget(s, 0);
    for (definition *other = s->definitions; other; other = other->older)
        other->is_traced = false;
}

loop *scope_add_loop(scope *s, node *clause, long level)
{
    loop *l = allocate(1, sizeof *l);
    *l = (loop){.clause = clause, .level = level, .older = s->loops};
    s->loops = l;
    return l;
}

static long level_of(const loop *l)
{
    return l ? l->level : 0;
}

/* A variable or a constant is as quick to evaluate as to remember. */
static bool is_worth_remembering(const node *n)
{
    return n->closed && n->first && n->kind != NODE_FOR && n->kind != NODE_PATTERN;
}

void plan_memory(node *root)
{
    root->loop = NULL;
    root->is_parametric = root->kind == NODE_CALL && root->definition;
    if (root->kind == NODE_DEFINED) {
        const definition *d = root->definition;
        root->loop = d->body ? d->body->loop : d->loop;
        root->is_parametric = d->declaration || (d->body && d->body->is_parametric) ||
                              (d->loop && node_second(d->loop->clause)->is_parametric);
    }
    for (node *child = root->first; child; child = child->next) {
        plan_memory(child);
        root->is_parametric |= child->is_parametric;
        if (level_of(child->loop) > level_of(root->loop))
            root->loop = child->loop;
    }
    bool repeats = !root->closed || root->kind == NODE_LAMBDA || root->kind == NODE_COMPREHENSION;
    for (node *child = root->first; child; child = child->next)
        child->remembers = is_worth_remembering(child) &&
                           (repeats || level_of(child->loop) < level_of(root->loop));
}
