/* The value of an expression for all values of its parameters. */
#include "lang/parameters/parameters.h"

typedef struct {
    session *session;
    const parameter_list *parameters;
    node *root;
    const case_handler *handler;
} evaluation;

/* NULL for an error, and for values that are not admissible. */
static emc_label *run(evaluation *job, admission *found)
{
    machine *m = job->session->scope->m;
    forget_parametric(job->session->scope);
    release(TAKE(job->root->value));
    *found = admit_parameters(m, job->parameters);
    exploration_set_admitted(job->session->e, true);
    emc_label *value = *found == ADMITTED ? evaluate_root(m, job->root) : NULL;
    return value && job->handler ? job->handler->finish(value, job->handler->data) : value;
}

/* An error on numbers too means that the expression is undefined there. Otherwise the first one
 * stands: something has no formula, or a limit was reached. */
static void explain_error(evaluation *job)
{
    machine *m = job->session->scope->m;
    exploration *e = job->session->e;
    const case_node *leaf = exploration_branch(e);
    const diagnostic first = machine_diagnostic(m);
    ASSIGNMENT(point);
    if (first.error.status == EMC_LIMIT)
        return;
    if (!exploration_point(&point, e)) {
        fail_undecided_case(m, job->root->where, leaf, "this may be undefined");
        return;
    }
    admission found;
    exploration_start_at(e, &point);
    OWNED(release) emc_label *value = run(job, &found);
    if (value || found == NOT_ADMITTED || m->ctx->error.status == EMC_LIMIT) {
        machine_raise(m, &first);
        return;
    }
    SCOPED(text_clear) text_buffer values = {0}, exclusion = {0};
    text_add_exclusion(&exclusion, leaf);
    text_add_parameters(&values, m, job->parameters, ", ");
    if (exclusion.length > 0)
        context_hint(m->ctx, "that is so at %.*s; add the condition %s", (int)values.length - 2,
                     text_view(&values), text_view(&exclusion));
}

static emc_label *explore(evaluation *job)
{
    machine *m = job->session->scope->m;
    exploration *e = job->session->e;
    bool ok = true, is_inhabited = false;
    while (ok && exploration_next(e)) {
        admission found;
        OWNED(release) emc_label *value = run(job, &found);
        ASSIGNMENT(point);
        if (!exploration_end_run(e) || found == NOT_ADMITTED)
            continue;
        is_inhabited |= exploration_point(&point, e);
        ok = value != NULL;
        exploration_branch(e)->result = TAKE(value);
    }
    if (!ok)
        explain_error(job);
    OWNED(release) emc_label *merged = merge_cases(e, exploration_root(e), job->handler, m->ctx);
    if (!ok)
        return NULL;
    if (!exploration_is_complete(e))
        return fail_undecided_case(m, job->root->where, NULL, "there are too many cases");
    if (!merged)
        return refuse_inadmissible(m, job->parameters, NULL);
    return is_inhabited
               ? TAKE(merged)
               : fail_undecided_case(m, job->root->where, NULL, "no admissible value was found");
}

emc_label *evaluate_for_all(scope *s, node *root, const case_handler *handler)
{
    SCOPED(parameter_list_clear) parameter_list parameters = {0};
    if (root->is_parametric && !s->m->session) /* or else a handler asks, within one case */
        gather_parameters(&parameters, s, root);
    if (has_free_parameter(&parameters)) {
        SESSION(proof, s);
        return explore(&(evaluation){&proof, &parameters, root, handler});
    }
    admission found = admit_parameters(s->m, &parameters);
    if (found == NOT_ADMITTED)
        return refuse_inadmissible(s->m, &parameters, NULL);
    emc_label *value = found == ADMITTED ? evaluate_root(s->m, root) : NULL;
    return value && handler ? handler->finish(value, handler->data) : value;
}
