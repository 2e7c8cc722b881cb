#include "lang/statement.h"

#include "base/memory.h"
#include "lang/claims/judge.h"
#include "lang/eval/axes.h"

#include <stdlib.h>

struct expression {
    node *root;
    expression *older;
};

static void program_destroy(void *data)
{
    program *p = data;
    program_truncate(p, 0);
    for (expression *e = p->expressions, *older; e; e = older) {
        older = e->older;
        deallocate(e);
    }
    scope_clear(&p->scope);
    for (source_text *source = p->sources, *older; source; source = older) {
        older = source->older;
        source_free(source);
    }
    if (p->own_machine)
        builtins_clear(p->own_machine);
    deallocate(p->own_machine);
    deallocate(p->statement);
    deallocate(p->override);
    deallocate(p);
}

program *program_new(const builtin_topic *const *topics, emc_context *ctx)
{
    program *p = allocate(1, sizeof *p);
    p->scope.m = p->own_machine = machine_new(topics, ctx, program_destroy, p);
    return p;
}

/* The program lets go of its values now. Its text stays until no function of it is held. */
void emc_program_free(emc_program *p)
{
    if (!p)
        return;
    outcome_clear(&p->last_outcome);
    scope_release_values(&p->scope);
    if (!p->own_machine) {
        program_destroy(p);
        return;
    }
    axis_table_free(p->own_machine->axes);
    collected_files_clear(p->own_machine);
    machine_release(p->own_machine);
}

diagnostic program_diagnostic(const program *p)
{
    return machine_diagnostic(p->scope.m);
}

emc_status program_status(const program *p, bool ok)
{
    return ok ? EMC_OK : p->scope.m->ctx->error.status;
}

static node *parse_source(program *p, source_text *source, node *(*parse)(parser *p))
{
    source->older = p->sources;
    p->sources = source;
    parser reader;
    return parser_start(&reader, p->scope.m, &p->scope.pool, source) ? parse(&reader) : NULL;
}

node *program_parse_text(program *p, const char *name, const char *text, node *(*parse)(parser *p))
{
    return parse_source(p, source_new(name, text, (long)strlen(text), false), parse);
}

emc_status program_override(program *p, const char *text)
{
    node *line = program_parse_text(p, "<-D>", text, parse_lone_definition);
    if (line) {
        p->override = reallocate(p->override, p->override_count + 1, sizeof *p->override);
        p->override[p->override_count++] = (override){line, false};
    }
    return program_status(p, line);
}

bool program_override_used(const program *p, long i)
{
    return p->override[i].used;
}

emc_status program_load_source(program *p, source_text *source, emc_load_mode mode)
{
    node *file = parse_source(p, source, parse_file);
    source->is_loading = true;
    bool ok = file && program_adopt(p, file, mode);
    source->is_loading = false;
    for (source_text *undone = p->sources; !ok && undone != source->older; undone = undone->older)
        free(TAKE(undone->identity));
    return program_status(p, ok);
}

const statement_info *program_statement(const program *p, long i)
{
    return &p->statement[i].info;
}

static bool run_assertion(outcome *o, machine *m, const node *n)
{
    bool claims = n->kind == NODE_CLAIM;
    SCOPED(finding_clear) finding found = {0};
    const emc_label *truth =
        judge(&found, m, n->first, claims ? EMPTY_ALL_REFUSED_IN_HELPERS : EMPTY_ALL_ALLOWED);
    if (truth_is_vacuous(truth))
        truth = refuse_vacuous(m, found.decider);
    o->verdict = label_is_true(truth) == claims ? VERDICT_PASS : VERDICT_FAIL;
    if (truth && (!claims || o->verdict == VERDICT_FAIL))
        evidence_init(&o->evidence, &found, m->ctx);
    return truth != NULL;
}

static bool declares_parameters(const node *n)
{
    for (const node *line = node_is_block(n) ? n->first : NULL; line; line = line->next)
        if (line->kind == NODE_PARAMETERS ||
            (line->kind == NODE_DEFINITION && node_second(line)->kind == NODE_CALL &&
             node_second(line)->definition))
            return true;
    return false;
}

static bool run_statement(outcome *o, scope *s, const node *n)
{
    SCOPED(parameter_list_clear) parameter_list parameters = {0};
    gather_parameters(&parameters, s, n);
    if (has_free_parameter(&parameters) || parameters.has_limit || declares_parameters(n))
        return prove_statement(o, s, n, &parameters);
    admission found = admit_parameters(s->m, &parameters);
    if (found == NOT_ADMITTED)
        return refuse_inadmissible(s->m, &parameters, NULL);
    return found == ADMITTED && (node_is_block(n) ? run_block : run_assertion)(o, s->m, n);
}

void program_run(outcome *o, program *p, long i)
{
    const statement *s = p->statement + i;
    machine *m = p->scope.m;
    machine_claim_stack(m);
    *o = (outcome){0};
    if (s->problem)
        machine_raise(m, s->problem);
    else if (run_statement(o, &p->scope, s->node))
        return;
    o->verdict = VERDICT_ERROR;
    o->diagnostic = machine_diagnostic(m);
}

const outcome *program_last_outcome(const program *p)
{
    return &p->last_outcome;
}

void outcome_clear(outcome *o)
{
    evidence_clear(&o->evidence);
    deallocate(o->instance);
    deallocate(o->broken);
    deallocate(o->region);
}

emc_status program_parse(expression **e, program *p, const char *name, const char *text)
{
    node *root = program_parse_text(p, name, text, parse_lone_expression);
    if (!root || !resolve(&p->scope, root))
        return program_status(p, false);
    *e = allocate(1, sizeof **e);
    **e = (expression){root, p->expressions};
    p->expressions = *e;
    return EMC_OK;
}

emc_status program_evaluate(emc_label **value, program *p, const expression *e)
{
    return program_evaluate_cases(value, p, e, NULL);
}

emc_status program_evaluate_cases(emc_label **results, program *p, const expression *e,
                                  const case_handler *handler)
{
    machine_claim_stack(p->scope.m);
    emc_label *result = evaluate_for_all(&p->scope, e->root, handler);
    if (result)
        *results = result;
    return program_status(p, result);
}

bool program_gave_state(const program *p, const expression *e)
{
    const node *root = e->root;
    while (root->kind == NODE_DEFINED && root->definition->body)
        root = root->definition->body;
    return p->scope.m->state_site == root;
}

void program_track_axes(program *p)
{
    if (!p->scope.m->axes)
        p->scope.m->axes = axis_table_new();
}

void program_forget_axes(program *p)
{
    axis_table_free(TAKE(p->scope.m->axes));
}

void program_axes(emc_label **outer, emc_label **inner, const program *p, const emc_label *list)
{
    axes known = axes_of(p->scope.m, list);
    *outer = known.outer;
    *inner = known.inner;
}

emc_status program_tabulate(emc_label **table, program *p, emc_label *f, const emc_space *S,
                            const char *name)
{
    machine *m = p->scope.m;
    const node *site = program_parse_text(p, name, "[]", parse_lone_expression);
    machine_claim_stack(m);
    emc_label *shown = site ? tabulate_summary(m, site, f, S) : NULL;
    if (shown)
        *table = shown;
    else if (m->ctx->error.file[0] == '\0')
        context_place(m->ctx, name, 0, 0);
    return program_status(p, shown);
}

emc_status program_add_loop(loop **l, program *p, const char *name, const char *text)
{
    node *clause = program_parse_text(p, name, text, parse_lone_loop);
    loop *added = clause ? program_adopt_loop(p, clause) : NULL;
    if (added)
        *l = added;
    return program_status(p, added);
}
