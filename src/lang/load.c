/* From a parsed file to definitions and a list of statements. */
#include "lang/statement.h"

#include "base/memory.h"
#include "lang/eval/function.h"

/* Keeps the context's error, unless an earlier one is kept. */
static void keep_problem(diagnostic **problem, const machine *m)
{
    if (*problem)
        return;
    *problem = allocate(1, sizeof **problem);
    **problem = machine_diagnostic(m);
}

/* The body is resolved first, so it cannot see its own name. */
static definition *adopt_definition(scope *s, definition **names, node *name, node *body)
{
    diagnostic *problem = NULL;
    if (!resolve(s, body))
        keep_problem(&problem, s->m);
    definition *d = scope_define(s, names, name);
    if (!d) {
        deallocate(problem);
        return NULL;
    }
    name->definition = d;
    d->body = body;
    d->problem = problem;
    const char *function = !problem && body->kind == NODE_CALL && body->first->kind == NODE_CONSTANT
                               ? builtin_name(body->first->value)
                               : NULL;
    if (function && strncmp(function, "any_", 4) == 0) {
        body->definition = d;
        plan_memory(body);
    }
    return d;
}

/* The last override of a name wins; NULL if there is none. */
static node *override_of(program *p, const char *name)
{
    node *body = NULL;
    for (long i = 0; i < p->override_count; i++) {
        const node *replacement = p->override[i].definition;
        if (strcmp(replacement->first->name, name) == 0) {
            p->override[i].used = true;
            body = node_second(replacement);
        }
    }
    return body;
}

/* A name that is bound or overridden keeps its declaration, whose condition it must meet. An
 * unknown name in that is a problem of each. */
static bool adopt_parameters(program *p, definition **names, node *line, diagnostic **problem)
{
    scope *s = &p->scope;
    for (node *name = line->first->first; name; name = name->next) {
        definition *d = names == &s->top ? scope_find(s->top, name->name) : NULL;
        node *body = names == &s->top ? override_of(p, name->name) : NULL;
        if (!d || !definition_is_bound(d))
            d = body ? adopt_definition(s, names, name, body) : scope_define(s, names, name);
        if (!d)
            return false;
        name->definition = d;
        d->declaration = line;
    }
    if (!node_second(line) || resolve(s, node_second(line)))
        return true;
    keep_problem(problem, s->m);
    for (node *name = line->first->first; name; name = name->next)
        keep_problem(&name->definition->problem, s->m);
    return true;
}

static bool adopt_block_loop(scope *s, node *line, long level, diagnostic **problem)
{
    if (!resolve(s, node_second(line)))
        keep_problem(problem, s->m);
    line->turns = scope_add_loop(s, line, level);
    for (node *name = line->first->first; name; name = name->next) {
        name->definition = scope_define(s, &s->block, name);
        if (!name->definition)
            return false;
        name->definition->loop = line->turns;
    }
    return true;
}

static bool adopt_block(program *p, const node *block, diagnostic **problem)
{
    scope *s = &p->scope;
    long level = 0;
    bool ok = true;
    for (node *line = block->first; ok && line; line = line->next) {
        if (line->kind == NODE_FOR) {
            ok = adopt_block_loop(s, line, ++level, problem);
        } else if (line->kind == NODE_PARAMETERS) {
            ok = adopt_parameters(p, &s->block, line, problem);
        } else if (line->kind == NODE_DEFINITION) {
            const definition *d = adopt_definition(s, &s->block, line->first, node_second(line));
            ok = d != NULL;
            if (ok && d->problem)
                keep_problem(problem, s->m);
        } else if (!resolve(s, line->first)) {
            keep_problem(problem, s->m);
        }
    }
    HASH_CLEAR(hh, s->block);
    return ok;
}

static statement *add_statement(program *p, statement_kind kind, node *n, const char *source)
{
    p->statement =
        reserve(p->statement, &p->statement_capacity, p->statement_count + 1, sizeof *p->statement);
    statement *s = p->statement + p->statement_count++;
    const char *label = n->kind == NODE_PARAMETERS ? NULL : n->name;
    *s = (statement){.info = {kind, extent_line(n->where), label, source, label}, .node = n};
    if (kind != STATEMENT_THEOREM && kind != STATEMENT_COUNTEREXAMPLE)
        s->info.text = s->text = extent_text(n->first->where);
    return s;
}

static bool adopt_statement(program *p, node *n, const char *source)
{
    if (n->kind == NODE_THEOREM || n->kind == NODE_COUNTEREXAMPLE) {
        statement_kind kind =
            n->kind == NODE_THEOREM ? STATEMENT_THEOREM : STATEMENT_COUNTEREXAMPLE;
        return adopt_block(p, n, &add_statement(p, kind, n, source)->problem);
    }
    statement *s =
        add_statement(p, n->kind == NODE_CLAIM ? STATEMENT_CLAIM : STATEMENT_REFUTE, n, source);
    if (!resolve(&p->scope, n->first))
        keep_problem(&s->problem, p->scope.m);
    return true;
}

static bool adopt_top_parameters(program *p, node *line, const char *source, emc_load_mode mode)
{
    OWNED(deallocate) diagnostic *problem = NULL;
    if (!adopt_parameters(p, &p->scope.top, line, &problem) ||
        (problem && mode == EMC_LOAD_DEFINITIONS))
        return false;
    if (problem)
        add_statement(p, STATEMENT_DEFINITION, line, source)->problem = TAKE(problem);
    return true;
}

static bool adopt_top_definition(program *p, node *line, const char *source, emc_load_mode mode)
{
    scope *s = &p->scope;
    const definition *bound = scope_find(s->top, line->first->name);
    if (bound && definition_is_bound(bound))
        return true;
    node *body = override_of(p, line->first->name);
    const definition *d =
        adopt_definition(s, &s->top, line->first, body ? body : node_second(line));
    if (!d || (d->problem && mode == EMC_LOAD_DEFINITIONS))
        return false;
    if (d->problem)
        keep_problem(&add_statement(p, STATEMENT_DEFINITION, line, source)->problem, s->m);
    return true;
}

void program_truncate(program *p, long count)
{
    while (p->statement_count > count) {
        const statement *s = p->statement + --p->statement_count;
        deallocate(s->text);
        deallocate(s->problem);
    }
}

bool program_adopt(program *p, node *file, emc_load_mode mode)
{
    const char *source = NULL;
    bool ok = true;
    long statements = p->statement_count;
    const definition *newest = p->scope.definitions;
    const node *importer = p->scope.file;
    p->scope.file = file;
    for (node *line = file->first; ok && line; line = line->next) {
        if (line->kind == NODE_SOURCE)
            source = line->name;
        else if (line->kind == NODE_IMPORT)
            ok = program_import(p, line);
        else if (line->kind == NODE_DEFINITION)
            ok = adopt_top_definition(p, line, source, mode);
        else if (line->kind == NODE_PARAMETERS)
            ok = adopt_top_parameters(p, line, source, mode);
        else if (mode == EMC_LOAD_ALL)
            ok = adopt_statement(p, line, source);
    }
    p->scope.file = importer;
    if (!ok) {
        program_truncate(p, statements);
        scope_undefine(&p->scope, newest);
    }
    return ok;
}
