/* Ties each name to a slot, a definition or a built-in, so that evaluation looks nothing up. A
 * function copies the outer variables that it uses when it is made. */
#include "lang/eval/scope.h"

#include "base/memory.h"
#include "lang/eval/function.h"
#include "lang/syntax/spelling.h"

/* A lambda, or the root of the tree: what has a frame. */
typedef struct function_scope {
    struct function_scope *outer;
    node_builder captures;
    long first_variable;
} function_scope;

typedef struct {
    scope *scope;
    function_scope *function;
    const char **variable; /* those in sight, the innermost last */
    long count, capacity;
    long outermost_used; /* of them, by the node at hand */
} resolver;

/* Searching all names for each of very many unknown ones would take quadratic time. */
enum { MOST_SUGGESTIONS = 100 };

static bool resolve_node(resolver *r, node *n);

static void bind_pattern(resolver *r, node *pattern)
{
    pattern->slot = r->count - r->function->first_variable;
    r->variable =
        reserve(r->variable, &r->capacity, r->count + pattern->count, sizeof *r->variable);
    for (const node *name = pattern->first; name; name = name->next)
        r->variable[r->count++] = name->name;
    node *owner = r->function->captures.parent;
    owner->frame_size = FLINT_MAX(owner->frame_size, pattern->slot + pattern->count);
}

/* Makes n read variable i from within a function. A capture keeps its variable in `mark`. */
static void refer_to_variable(resolver *r, function_scope *function, node *n, long i)
{
    if (i >= function->first_variable) {
        n->kind = NODE_LOCAL;
        n->slot = i - function->first_variable;
        return;
    }
    n->kind = NODE_CAPTURED;
    n->slot = 0;
    const node *known = node_second(function->captures.parent)->next;
    for (; known && known->mark != i; known = known->next)
        n->slot++;
    if (known)
        return;
    node *capture = node_new(&r->scope->pool, NODE_NAME, n->where);
    capture->name = copy_text(n->name, strlen(n->name));
    capture->mark = i;
    refer_to_variable(r, function->outer, capture, i);
    node_append(&function->captures, capture);
}

static const node *find_in_file(const node *file, const char *name)
{
    for (const node *line = file ? file->first : NULL; line; line = line->next) {
        if (line->kind == NODE_DEFINITION && strcmp(line->first->name, name) == 0)
            return line;
        for (const node *n = line->kind == NODE_PARAMETERS ? line->first->first : NULL; n;
             n = n->next)
            if (strcmp(n->name, name) == 0)
                return line;
    }
    return NULL;
}

static const char *nearest_name(const resolver *r, const char *name)
{
    suggestion guess = {.word = name};
    for (long i = r->count; i-- > 0;)
        suggestion_offer(&guess, r->variable[i]);
    for (const definition *d = r->scope->block; d; d = d->hh.next)
        suggestion_offer(&guess, d->name->name);
    for (const definition *d = r->scope->top; d; d = d->hh.next)
        suggestion_offer(&guess, d->name->name);
    for (const builtin_topic *const *topic = r->scope->m->topics; *topic; topic++)
        for (const builtin *row = (*topic)->rows; row->name; row++)
            suggestion_offer(&guess, row->name);
    suggestion_offer(&guess, "true");
    suggestion_offer(&guess, "false");
    suggestion_offer(&guess, "inf");
    return guess.best;
}

static bool reject_name(const resolver *r, const node *n)
{
    emc_context *ctx = r->scope->m->ctx;
    fail_at(r->scope->m, n->where, "unknown name `%s`", n->name);
    if (++r->scope->unknown_names > MOST_SUGGESTIONS)
        return false;
    const node *later = find_in_file(r->scope->file, n->name);
    const char *nearest = nearest_name(r, n->name);
    if (!later && scope_find(r->scope->top, n->name))
        context_hint(ctx, "an imported file sees only its own names and those that it imports");
    else if (later && later->where.source == n->where.source && later->where.start < n->where.start)
        context_hint(ctx, "a definition cannot name itself");
    else if (later)
        context_hint(ctx, "it is defined on line %ld, but a name must be defined before its use",
                     extent_line(later->where));
    else if (nearest)
        context_hint(ctx, "did you mean `%s`?", nearest);
    return false;
}

static definition *find_at_top(const scope *s, const node *n)
{
    definition *d = scope_find(s->top, n->name);
    bool is_seen =
        d && (definition_is_bound(d) || source_sees(n->where.source, d->name->where.source));
    return is_seen ? d : NULL;
}

static bool resolve_name(resolver *r, node *n)
{
    for (long i = r->count; i-- > 0;)
        if (strcmp(r->variable[i], n->name) == 0) {
            refer_to_variable(r, r->function, n, i);
            r->outermost_used = i;
            return true;
        }
    n->definition = scope_find(r->scope->block, n->name);
    if (!n->definition)
        n->definition = find_at_top(r->scope, n);
    if (!n->definition)
        n->value = builtin_lookup(r->scope->m, n->name);
    if (!n->definition && !n->value)
        return reject_name(r, n);
    n->kind = n->definition ? NODE_DEFINED : NODE_CONSTANT;
    return true;
}

static bool resolve_lambda(resolver *r, node *lambda)
{
    function_scope inner = {r->function, {lambda, node_second(lambda)}, r->count};
    r->function = &inner;
    bind_pattern(r, lambda->first);
    bool ok = resolve_node(r, node_second(lambda));
    r->function = inner.outer;
    return ok;
}

static bool resolve_comprehension(resolver *r, node *n)
{
    for (node *clause = node_second(n); clause; clause = clause->next) {
        if (!resolve_node(r, clause->kind == NODE_FOR ? node_second(clause) : clause))
            return false;
        if (clause->kind == NODE_FOR)
            bind_pattern(r, clause->first);
    }
    return resolve_node(r, n->first);
}

static bool is_known(const resolver *r, const node *n)
{
    for (long i = 0; i < r->count; i++)
        if (strcmp(r->variable[i], n->name) == 0)
            return true;
    return scope_find(r->scope->block, n->name) || find_at_top(r->scope, n);
}

/* Some built-ins need to see their arguments as they are written. */
static bool resolve_call(resolver *r, node *n)
{
    if (!resolve_node(r, n->first))
        return false;
    const char *function = n->first->kind == NODE_CONSTANT ? builtin_name(n->first->value) : NULL;
    node *body = node_second(n), *name = n->count == 3 ? body->next : NULL;
    bool is_limit = function && strcmp(function, "limit") == 0;
    bool binds = name && name->kind == NODE_NAME && !name->keyword && !body->keyword &&
                 (is_limit || (function && strcmp(function, "derivative") == 0));
    if (binds && is_limit && !is_known(r, name)) {
        name->is_bound_here = true;
        bind_pattern(r, &(node){.first = name, .count = 1});
    }
    for (node *argument = body; argument; argument = argument->next)
        if (!resolve_node(r, argument))
            return false;
    if (binds && (name->kind == NODE_DEFINED || name->kind == NODE_LOCAL)) {
        n->kind = is_limit ? NODE_LIMIT : NODE_DERIVATIVE;
        r->scope->has_binders = true;
    }
    if (n->count == 2 && function && strcmp(function, "sum") == 0)
        body->is_summed = true;
    return true;
}

static bool resolve_node(resolver *r, node *n)
{
    long in_sight = r->count, used_before = r->outermost_used;
    bool ok = true;
    r->outermost_used = LONG_MAX;
    if (n->kind == NODE_NAME)
        ok = resolve_name(r, n);
    else if (n->kind == NODE_LAMBDA)
        ok = resolve_lambda(r, n);
    else if (n->kind == NODE_CALL)
        ok = resolve_call(r, n);
    else if (n->kind == NODE_COMPREHENSION)
        ok = resolve_comprehension(r, n);
    else
        for (node *child = n->first; ok && child; child = child->next)
            ok = resolve_node(r, child);
    n->closed = r->outermost_used >= in_sight;
    r->count = in_sight;
    r->outermost_used = FLINT_MIN(r->outermost_used, used_before);
    return ok;
}

bool resolve(scope *s, node *root)
{
    function_scope outermost = {.captures = {root, NULL}};
    resolver r = {.scope = s, .function = &outermost};
    bool ok = resolve_node(&r, root) && (!s->has_binders || check_held_values(s, root));
    deallocate(r.variable);
    if (ok)
        plan_memory(root);
    root->remembers = root->kind != NODE_CONSTANT;
    return ok;
}
