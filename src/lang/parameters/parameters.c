#include "lang/parameters/parameters.h"

#include "base/memory.h"
#include "lang/eval/call.h"
#include "lang/parameters/family.h"

#include <stdlib.h>

static bool is_replaced(const definition *d)
{
    return d->declaration && (d->body || d->loop || d->value);
}

static bool is_family(const definition *d)
{
    return d->body && d->body->kind == NODE_CALL && d->body->definition == d;
}

static node *condition_of(const node *declaration)
{
    return node_second(declaration);
}

void parameter_list_clear(parameter_list *list)
{
    deallocate(list->at);
}

typedef struct {
    parameter_list *list;
    scope *scope;
    long visit;
    const definition *const *bound; /* by the limits around the node at hand */
    long bound_count;
} gathering;

static void gather_node(gathering g, const node *n);

static void gather_definition(gathering g, definition *d)
{
    for (long k = 0; k < g.bound_count; k++)
        if (g.bound[k] == d)
            return;
    if (d->visit == g.visit || d->problem)
        return;
    d->visit = g.visit;
    bool is_listed = false;
    for (long k = 0; k < g.list->count; k++)
        is_listed |= g.list->at[k] == d;
    if (!is_listed && !d->is_in_block && (d->declaration || is_family(d))) {
        g.list->at = reserve(g.list->at, &g.list->capacity, g.list->count + 1, sizeof *g.list->at);
        g.list->at[g.list->count++] = d;
    }
    if (d->body)
        gather_node(g, d->body);
    if (d->declaration && condition_of(d->declaration))
        gather_node((gathering){g.list, g.scope, g.visit, NULL, 0}, condition_of(d->declaration));
}

static void gather_node(gathering g, const node *n)
{
    enum { MOST_BOUND = 8 };
    const definition *bound[MOST_BOUND];
    if (n->kind == NODE_DEFINED && n->is_parametric)
        gather_definition(g, n->definition);
    if (n->kind == NODE_LIMIT && node_second(n)->next->kind == NODE_DEFINED &&
        g.bound_count < MOST_BOUND) {
        for (long k = 0; k < g.bound_count; k++)
            bound[k] = g.bound[k];
        bound[g.bound_count++] = node_second(n)->next->definition;
        g.list->has_limit |= bound[g.bound_count - 1]->declaration != NULL;
        g.bound = bound;
        g.visit = ++g.scope->visits;
    }
    for (const node *child = n->first; child; child = child->next)
        if (child->is_parametric || child->kind >= NODE_DEFINITION || child->kind == NODE_FOR)
            gather_node(g, child);
}

static int by_order(const void *a, const void *b)
{
    long x = (*(definition *const *)a)->order, y = (*(definition *const *)b)->order;
    return (x > y) - (x < y);
}

void gather_parameters(parameter_list *list, scope *s, const node *root)
{
    gather_node((gathering){list, s, ++s->visits, NULL, 0}, root);
    if (list->count > 1)
        qsort(list->at, list->count, sizeof *list->at, by_order);
}

bool has_free_parameter(const parameter_list *list)
{
    for (long k = 0; k < list->count; k++)
        if (!is_replaced(list->at[k]))
            return true;
    return false;
}

void forget_parametric(scope *s)
{
    for (node **n = s->pool.node; n < s->pool.node + s->pool.count; n++)
        if ((*n)->is_parametric)
            release(TAKE((*n)->value));
}

void session_begin(session *s, scope *names)
{
    *s = (session){names, exploration_new(names->m->ctx), names->m->session, false};
    names->m->session = s;
}

void session_end(session *s)
{
    forget_parametric(s->scope);
    for (definition *d = s->scope->definitions; d; d = d->older)
        release(TAKE(d->stand_in));
    s->scope->m->session = s->outer;
    exploration_free(s->e);
}

static bool check_replacement(machine *m, definition *d)
{
    OWNED(release) emc_label *value = definition_value(m, d, d->name);
    INTEGER(n);
    bool is_integer = declares_integers(d->declaration);
    if (!value || (value_is_scalar(value) && !value_is_inf(value) &&
                   (!is_integer || value_get_integer(n, value, m->ctx) ||
                    formula_is_whole(value_scalar(value)))))
        return value != NULL;
    return fail_at(m, d->name->where, "`%s` is declared %s, so it cannot be %s", d->name->name,
                   is_integer ? "an integer" : "real", value_brief(value).text);
}

static bool give_value(machine *m, definition *d)
{
    if (is_replaced(d))
        return check_replacement(m, d);
    if (is_family(d)) {
        OWNED(release) emc_label *value = evaluate_root(m, d->body);
        return value != NULL;
    }
    SCALAR(x);
    bool is_integer = declares_integers(d->declaration);
    exploration_variable(&x, m->session->e, d, 0, d->name->name, is_integer,
                         is_integer ? scalar_small(3) : scalar_ratio(1, 2 + d->order % 3));
    m->session->has_variables = true;
    release(d->stand_in);
    d->stand_in = label_take_scalar(&x);
    return true;
}

static admission test_condition(machine *m, const node *declaration)
{
    node *condition = declaration ? condition_of(declaration) : NULL;
    if (!condition)
        return ADMITTED;
    const emc_label *holds = require_boolean(m, evaluate_root(m, condition), condition);
    return !holds ? ADMISSION_FAILED : label_is_true(holds) ? ADMITTED : NOT_ADMITTED;
}

static admission after_failure(machine *m)
{
    return m->is_inadmissible ? NOT_ADMITTED : ADMISSION_FAILED;
}

admission admit_line(machine *m, const node *line)
{
    m->is_inadmissible = false;
    if (line->kind == NODE_DEFINITION) {
        definition *d = line->first->definition;
        return !is_family(d) || give_value(m, d) ? ADMITTED : after_failure(m);
    }
    for (const node *name = line->first->first; name; name = name->next)
        if (!give_value(m, name->definition))
            return ADMISSION_FAILED;
    return test_condition(m, line);
}

admission admit_parameters(machine *m, const parameter_list *list)
{
    m->is_inadmissible = false;
    for (long k = 0; k < list->count; k++) {
        const node *declaration = list->at[k]->declaration;
        if (!give_value(m, list->at[k]))
            return after_failure(m);
        bool is_last = k + 1 == list->count || list->at[k + 1]->declaration != declaration;
        admission found = is_last ? test_condition(m, declaration) : ADMITTED;
        if (found != ADMITTED)
            return found;
    }
    return ADMITTED;
}

void *refuse_inadmissible(machine *m, const parameter_list *list, const node *line)
{
    SCOPED(text_clear) text_buffer replaced = {0};
    for (long k = 0; k < list->count; k++) {
        const node *declaration = list->at[k]->declaration;
        bool is_suspect = is_replaced(list->at[k]) || replaced.length == 0;
        if (is_replaced(list->at[k]))
            text_add_parameter(&replaced, m, list->at[k], ", ");
        if (is_suspect && declaration && condition_of(declaration) &&
            (!line || line->kind == NODE_PARAMETERS))
            line = declaration;
    }
    fail_at(m, line ? line->where : list->at[0]->name->where,
            "no value is admissible: %s%sthe conditions cannot all hold",
            replaced.length > 0 ? "with " : "", text_view(&replaced));
    return NULL;
}

void text_add_parameter(text_buffer *text, machine *m, definition *d, const char *end)
{
    emc_error error = m->ctx->error;
    diagnostic last = m->last;
    OWNED(release) emc_label *value = definition_value(m, d, d->name);
    SCOPED(text_clear) text_buffer written = {0};
    if (value && text_add_exact_value(&written, value, m->ctx) == EMC_OK)
        text_printf(text, "%s = %s%s", d->name->name, text_view(&written), end);
    m->ctx->error = error;
    m->last = last;
}

void text_add_parameters(text_buffer *text, machine *m, const parameter_list *list, const char *end)
{
    for (long k = 0; k < list->count; k++)
        if (!is_replaced(list->at[k]))
            text_add_parameter(text, m, list->at[k], end);
}

void text_add_region(text_buffer *text, const parameter_list *list)
{
    const node *open = NULL; /* the declaration whose names are being written */
    for (long k = 0; k < list->count; k++) {
        const definition *d = list->at[k];
        const node *declaration = d->declaration;
        if (!is_replaced(d)) {
            text_add(text, open ? ", " : text->length > 0 ? "; " : "");
            if (declaration && !open)
                text_add(text, declares_integers(declaration) ? "integer " : "real ");
            text_printf(text, "%s%s", d->name->name, declaration ? "" : " = ");
            open = declaration;
        }
        if (is_family(d))
            text_add_extent(text, d->body->where);
        if (k + 1 < list->count && list->at[k + 1]->declaration == declaration)
            continue;
        if (open && condition_of(open)) {
            text_add(text, " where ");
            text_add_extent(text, condition_of(open)->where);
        }
        open = NULL;
    }
}

/* A later division of the same value says all that an earlier one does. */
static void add_conditions(text_buffer *text, const case_node *leaf, bool negated)
{
    enum { MOST_SHOWN = 3, LONGEST = 100 };
    const case_node *shown[MOST_SHOWN];
    int count = 0;
    for (const case_node *b = leaf; b->parent && count < MOST_SHOWN; b = b->parent)
        if (b->is_own && (count == 0 || !formula_same(b->value, shown[count - 1]->value)))
            shown[count++] = b;
    for (int k = count - 1; k >= 0; k--) {
        SCOPED(text_clear) text_buffer one = {0};
        sign_set signs = shown[k]->signs;
        text_add_condition(&one, shown[k]->value, negated ? ANY_SIGN & ~signs : signs, false);
        text_add(text, one.length > LONGEST ? text_take_brief(&one).text : text_view(&one));
        text_add(text, k == 0 ? "" : negated ? " or " : " and ");
    }
}

void text_add_exclusion(text_buffer *text, const case_node *leaf)
{
    add_conditions(text, leaf, true);
}

void *fail_undecided_case(machine *m, extent where, const case_node *leaf, const char *what)
{
    SCOPED(text_clear) text_buffer condition = {0}, attempts = {0};
    if (leaf && leaf->parent)
        add_conditions(&condition, leaf, false);
    text_add_attempts(&attempts, m->session->e);
    context_set_invalid(m->ctx, "undecided: %s%s%s", what, condition.length ? " where " : "",
                        text_view(&condition));
    context_hint(m->ctx, "%s", text_view(&attempts));
    mark_fixed_limit(m->ctx);
    return failed_at(m, where);
}

const char *call_family_name(call *c)
{
    const node *site = c->state->given->site;
    const char *function = call_name(c);
    if (c->status == EMC_OK && !(c->state->given->first && site->definition)) {
        c->status = fail(c->ctx, "%s must be the whole right side of a definition", function);
        context_hint(c->ctx, "the definition names its parameters: Q = %s(3)", function);
    } else if (c->status == EMC_OK && !c->state->m->session) {
        c->status = fail(c->ctx, "%s has no single value, and one is needed here", function);
    }
    return c->status ? NULL : site->definition->name->name;
}

void call_family_parameter(call *c, scalar *x, long index, const char *name, scalar usual)
{
    session *s = c->state->m->session;
    exploration_variable(x, s->e, c->state->given->site->definition, index, name, false, usual);
    s->has_variables = true;
}

emc_status call_family_require(call *c, scalar x)
{
    bool holds;
    TRY(exploration_require(&holds, c->state->m->session->e, x));
    c->state->m->is_inadmissible = !holds;
    return holds ? EMC_OK : fail(c->ctx, "no value is admissible");
}
