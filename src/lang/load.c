/* From a parsed file to definitions and a list of statements. */
#include "lang/statement.h"

#include "base/memory.h"

/* Keeps the context's error, unless an earlier one is kept. */
static void keep_problem(diagnostic **problem, const machine *m)
{
    if (*problem)
        return;
    *problem = allocate(1, sizeof **problem);
    **problem = machine_diagnostic(m);
}

/* The body is resolved first, so it cannot see its own name. */
static definition *adopt_definition(scope *s, definition **names, const node *name, node *body)
{
    diagnostic *problem = NULL;
    if (!resolve(s, body))
        keep_problem(&problem, s->m);
    definition *d = scope_define(s, names, name);
    if (!d) {
        deallocate(problem);
        return NULL;
    }
    d->body = body;
    d->problem = problem;
    return d;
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

static bool adopt_block(scope *s, const node *block, diagnostic **problem)
{
    long level = 0;
    bool ok = true;
    for (node *line = block->first; ok && line; line = line->next) {
        if (line->kind == NODE_FOR) {
            ok = adopt_block_loop(s, line, ++level, problem);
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
    *s = (statement){.info = {kind, extent_line(n->where), n->name, source, n->name}, .node = n};
    if (kind != STATEMENT_THEOREM && kind != STATEMENT_COUNTEREXAMPLE)
        s->info.text = s->text = extent_text(n->first->where);
    return s;
}

static bool adopt_statement(program *p, node *n, const char *source)
{
    if (n->kind == NODE_THEOREM || n->kind == NODE_COUNTEREXAMPLE) {
        statement_kind kind =
            n->kind == NODE_THEOREM ? STATEMENT_THEOREM : STATEMENT_COUNTEREXAMPLE;
        return adopt_block(&p->scope, n, &add_statement(p, kind, n, source)->problem);
    }
    statement *s =
        add_statement(p, n->kind == NODE_CLAIM ? STATEMENT_CLAIM : STATEMENT_REFUTE, n, source);
    if (!resolve(&p->scope, n->first))
        keep_problem(&s->problem, p->scope.m);
    return true;
}

/* The last override of a name wins. */
static node *chosen_body(program *p, const node *line)
{
    node *body = node_second(line);
    for (long i = 0; i < p->override_count; i++) {
        const node *replacement = p->override[i].definition;
        if (strcmp(replacement->first->name, line->first->name) == 0) {
            p->override[i].used = true;
            body = node_second(replacement);
        }
    }
    return body;
}

static bool adopt_top_definition(program *p, node *line, const char *source, emc_load_mode mode)
{
    scope *s = &p->scope;
    const definition *bound = scope_find(s->top, line->first->name);
    if (bound && definition_is_bound(bound))
        return true;
    const definition *d = adopt_definition(s, &s->top, line->first, chosen_body(p, line));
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
