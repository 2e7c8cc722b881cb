/* A limit or a derivative evaluates definitions anew as its variable moves, but arguments and the
 * variables of loops hold finished values. Where those may depend on the variable, the answer would
 * take them for constants, so the expression is refused. */
#include "lang/eval/scope.h"

#include "base/memory.h"

typedef struct {
    scope *s;
    const node *root, *binder;
} inquiry;

typedef bool node_test(const node *n, const inquiry *q);

static const node *variable_of(const node *binder)
{
    return node_second(binder)->next;
}

static bool is_binder(const node *n)
{
    return n->kind == NODE_LIMIT || n->kind == NODE_DERIVATIVE;
}

static bool is_variable(const node *n, const inquiry *q)
{
    const node *variable = variable_of(q->binder);
    if (variable->kind == NODE_DEFINED)
        return n->kind == NODE_DEFINED && n->definition == variable->definition;
    return (n->kind == NODE_LOCAL || n->kind == NODE_CAPTURED) && !strcmp(n->name, variable->name);
}

/* n, its parts, and what their names stand for, each once. It passes over a limit in the variable,
 * if there is one, since that does not depend on it. */
static node_pool reach(scope *s, const node *n, const inquiry *variable)
{
    node_pool found = {0};
    long visit = ++s->visits;
    node_pool_add(&found, (node *)n);
    for (long k = 0; k < found.count; k++) {
        n = found.node[k];
        if (variable && n->kind == NODE_LIMIT && is_variable(variable_of(n), variable))
            continue;
        for (node *child = n->first; child; child = child->next)
            node_pool_add(&found, child);
        definition *d = n->kind == NODE_DEFINED ? n->definition : NULL;
        if (d && d->visit != visit && (d->body || d->loop)) {
            d->visit = visit;
            node_pool_add(&found, d->body ? d->body : node_second(d->loop->clause));
        }
    }
    return found;
}

/* The first node in the list that passes the test. The list is freed. */
static const node *first_of(node_pool found, node_test *test, const inquiry *q)
{
    const node *first = NULL;
    for (long k = 0; k < found.count && !first; k++)
        first = test(found.node[k], q) ? found.node[k] : NULL;
    deallocate(found.node);
    return first;
}

static bool is_the_binder(const node *n, const inquiry *q)
{
    return n == q->binder;
}

static bool leads_to_binder(const node *n, const inquiry *q)
{
    return first_of(reach(q->s, n, NULL), is_the_binder, q);
}

static bool varies(const node *n, const inquiry *q)
{
    return first_of(reach(q->s, n, q), is_variable, q);
}

static bool is_varying_loop(const node *n, const inquiry *q)
{
    return n->kind == NODE_DEFINED && n->definition->loop && !is_variable(n, q) && varies(n, q);
}

/* A function that is passed on may be called with anything in the expression. */
static bool is_passed_function(const node *n, const node *parent)
{
    const node *meant = n->kind == NODE_DEFINED && n->definition->body ? n->definition->body : n;
    return meant->kind == NODE_LAMBDA && !(parent->kind == NODE_CALL && parent->first == n);
}

/* The part of n that may hand the binder a value that depends on its variable. */
static const node *find_feeder(const node *n, const inquiry *q)
{
    bool has_arguments = variable_of(q->binder)->kind == NODE_DEFINED;
    for (const node *part = n->first; part; part = part->next) {
        if (part->kind == NODE_FOR && varies(node_second(part), q) && leads_to_binder(n, q))
            return node_second(part);
        if (has_arguments && n->kind == NODE_CALL && part != n->first &&
            leads_to_binder(n->first, q) && varies(part, q))
            return part;
        if (has_arguments && is_passed_function(part, n) && leads_to_binder(part, q) &&
            varies(q->root, q))
            return part;
        const node *feeder = find_feeder(part, q);
        if (feeder)
            return feeder;
    }
    return NULL;
}

static const node *find_held_value(const inquiry *q)
{
    const node *body = node_second(q->binder);
    const node *held = first_of(reach(q->s, body, NULL), is_varying_loop, q);
    return held || body->closed ? held : find_feeder(q->root, q);
}

static bool refuses(const node *n, const inquiry *within)
{
    if (!is_binder(n) || variable_of(n)->is_bound_here)
        return false;
    const node *held = find_held_value(&(inquiry){within->s, within->root, n});
    if (!held)
        return false;
    fail_at(within->s->m, held->where,
            "this may depend on `%s`, but the %s on line %ld would hold its value fixed",
            variable_of(n)->name, n->first->name, extent_line(n->where));
    context_hint(within->s->m->ctx, "write the formula inside the %s, or in a definition",
                 n->first->name);
    return true;
}

bool check_held_values(scope *s, const node *root)
{
    return !first_of(reach(s, root, NULL), refuses, &(inquiry){s, root, NULL});
}
