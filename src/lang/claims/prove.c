/* Statements about all values of their parameters. Each instance is first tried on numbers, and
 * then in every case. A case can only prove: a failure or an error counts once it has been met on
 * numbers. */
#include "lang/claims/trial.h"

#include "base/memory.h"
#include "lang/statement.h"

enum { PROBES = 4, DRAWS_PER_PROBE = 3 };

/* What has been found of one instance. The later ones outrank the earlier. */
typedef enum {
    FOUND_NOTHING,
    FOUND_UNDECIDED,
    FOUND_REFUSAL,
    FOUND_FALSE,
    FOUND_UNDEFINED
} discovery;

typedef struct {
    trial *t;
    machine *m;
    exploration *e;
    outcome *o;
    discovery worst;
    bool is_present, holds_somewhere; /* in some case, which may not be known to have a point */
    bool is_inhabited;                /* numbers were found that meet all its conditions */
} inquiry;

static bool seeks_failure(const inquiry *q)
{
    node_kind kind = q->t->root->kind;
    return kind == NODE_REFUTE || kind == NODE_COUNTEREXAMPLE;
}

/* Takes the last run's error or evidence, and with `shows_values` its instance. */
static void record(inquiry *q, discovery found, bool shows_values)
{
    outcome *o = q->o;
    if (found <= q->worst)
        return;
    q->worst = found;
    o->diagnostic = machine_diagnostic(q->m);
    evidence_clear(&o->evidence);
    o->evidence = (evidence){0};
    deallocate(TAKE(o->instance));
    deallocate(TAKE(o->broken));
    o->instance = shows_values ? trial_instance(q->t) : NULL;
    if (found != FOUND_FALSE)
        return;
    evidence_init(&o->evidence, &q->t->found, q->m->ctx);
    exploration_hurry(q->e);
    if (node_is_block(q->t->root)) {
        o->broken = extent_text(q->t->stop->where);
        o->broken_line = extent_line(q->t->stop->where);
    }
}

static run_result run_on_numbers(inquiry *q, const assignment *point, bool judges_claims)
{
    run_result result;
    do {
        exploration_start_at(q->e, point);
        result = trial_run(q->t, judges_claims);
    } while (!exploration_end_run(q->e));
    if (result == RUN_BROKEN)
        record(q, FOUND_FALSE, true);
    else if (result == RUN_ERROR && q->m->ctx->error.status == EMC_INVALID)
        record(q, FOUND_UNDEFINED, true);
    q->is_inhabited |= result <= RUN_BROKEN;
    return result;
}

/* Only the conditions are tested, until a case meets them and has a point. */
static long find_probes(assignment *probe, inquiry *q)
{
    long count = 0;
    while (count == 0 && machine_may_go_on(q->m) && exploration_next(q->e)) {
        run_result result = trial_run(q->t, false);
        if (!exploration_end_run(q->e) || result != RUN_HOLDS || !exploration_point(probe, q->e))
            continue;
        count = 1;
        for (long k = 0; k < PROBES * DRAWS_PER_PROBE && count < PROBES; k++)
            count += q->t->session->has_variables && exploration_draw(probe + count, q->e, 2 * k);
    }
    return count;
}

static void probe(inquiry *q)
{
    assignment point[PROBES] = {0};
    long count = find_probes(point, q);
    for (long k = 0; k < PROBES; k++) {
        if (k < count && q->worst == FOUND_NOTHING &&
            run_on_numbers(q, point + k, false) == RUN_HOLDS)
            run_on_numbers(q, point + k, true);
        assignment_clear(point + k);
    }
}

static void suggest_condition(inquiry *q, const case_node *leaf)
{
    SCOPED(text_clear) text_buffer condition = {0};
    emc_error *error = &q->o->diagnostic.error;
    text_add_exclusion(&condition, leaf);
    if (condition.length > 0)
        snprintf(error->hint, sizeof error->hint, "add the condition %s", text_view(&condition));
}

/* A case in which the statement was false or failed. Returns whether it is undefined there. */
static bool look_into(inquiry *q, run_result result)
{
    const case_node *leaf = exploration_branch(q->e);
    const diagnostic first = machine_diagnostic(q->m);
    extent where = q->t->stop->where;
    ASSIGNMENT(point);
    bool has_point = exploration_point(&point, q->e);
    discovery before = q->worst;
    q->worst = before == FOUND_UNDEFINED ? FOUND_FALSE : before;
    run_result on_numbers = has_point ? run_on_numbers(q, &point, true) : RUN_ABSENT;
    if (q->worst == FOUND_UNDEFINED) {
        suggest_condition(q, leaf);
        return true;
    }
    q->worst = FLINT_MAX(q->worst, before);
    if (result == RUN_ERROR && (has_point || first.error.status == EMC_LIMIT)) {
        machine_raise(q->m, &first);
        record(q, first.error.status == EMC_LIMIT ? FOUND_UNDECIDED : FOUND_REFUSAL, false);
    } else if (on_numbers != RUN_BROKEN) {
        if (on_numbers != RUN_ERROR)
            fail_undecided_case(q->m, where, leaf,
                                result == RUN_ERROR
                                    ? "this is undefined if there are values"
                                    : "neither a proof nor a counterexample was found");
        record(q, FOUND_UNDECIDED, on_numbers == RUN_ERROR);
    }
    return false;
}

/* A failure settles a claim. A refutation goes on, as an error would outrank it. */
static bool is_settled(const inquiry *q)
{
    return q->worst == FOUND_FALSE && !seeks_failure(q);
}

static void explore(inquiry *q)
{
    exploration_restart(q->e);
    while (!is_settled(q) && machine_may_go_on(q->m) && exploration_next(q->e)) {
        run_result result = trial_run(q->t, true);
        if (!exploration_end_run(q->e))
            continue;
        ASSIGNMENT(point);
        q->is_present |= result != RUN_ABSENT && result != RUN_VACUOUS;
        q->holds_somewhere |= result == RUN_HOLDS;
        if (result == RUN_HOLDS && !q->is_inhabited && exploration_point(&point, q->e))
            run_on_numbers(q, &point, false);
        if ((result == RUN_BROKEN || result == RUN_ERROR) && look_into(q, result))
            return;
    }
    if (is_settled(q) || (exploration_is_complete(q->e) && q->holds_somewhere <= q->is_inhabited))
        return;
    if (machine_may_go_on(q->m))
        fail_undecided_case(q->m, q->t->root->where, NULL,
                            exploration_is_complete(q->e) ? "no admissible value was found"
                                                          : "there are too many cases");
    record(q, FOUND_UNDECIDED, false);
}

static discovery try_instance(trial *t, outcome *o, discovery so_far)
{
    outcome own = {0};
    inquiry q = {t, t->session->scope->m, t->session->e, &own, .worst = FOUND_NOTHING};
    probe(&q);
    explore(&q);
    o->tried += q.is_present || q.worst != FOUND_NOTHING;
    o->met += q.worst == FOUND_FALSE || (q.worst == FOUND_NOTHING && q.holds_somewhere);
    if (q.worst > so_far) {
        own.tried = o->tried;
        own.met = o->met;
        outcome_clear(o);
        *o = own;
    } else {
        outcome_clear(&own);
    }
    return FLINT_MAX(q.worst, so_far);
}

/* Each instance has a ring of its own. One that is undecided leaves the rest to be tried. */
static discovery try_instances(trial *t, outcome *o)
{
    discovery worst = FOUND_NOTHING;
    do {
        if (t->loops > 0)
            context_progress(t->session->scope->m->ctx, "instances", t->turn[0], t->length[0]);
        worst = try_instance(t, o, worst);
        forget_parametric(t->session->scope);
        exploration_free(t->session->e);
        t->session->e = exploration_new(t->session->scope->m->ctx);
    } while (worst <= FOUND_UNDECIDED && machine_may_go_on(t->session->scope->m) &&
             trial_advance(t));
    return worst;
}

bool prove_statement(outcome *o, scope *s, const node *root, const parameter_list *parameters)
{
    SESSION(proof, s);
    SCOPED(trial_clear) trial t;
    trial_init(&t, &proof, root, parameters);
    discovery worst = try_instances(&t, o);
    proof.has_variables |= parameters->has_limit;
    o->region = proof.has_variables ? trial_region(&t) : NULL;
    o->has_loops = t.loops > 0;
    if (!machine_may_go_on(s->m))
        return false;
    if (worst != FOUND_NOTHING && worst != FOUND_FALSE)
        return machine_raise(s->m, &o->diagnostic);
    if (o->met == 0 && t.vacuous)
        return refuse_vacuous(s->m, t.vacuous);
    if (o->met == 0)
        return refuse_inadmissible(s->m, parameters, node_is_block(root) ? root : NULL);
    bool claims = root->kind == NODE_CLAIM || root->kind == NODE_THEOREM;
    o->is_proved = worst == FOUND_NOTHING && proof.has_variables;
    o->verdict = (worst == FOUND_NOTHING) == claims ? VERDICT_PASS : VERDICT_FAIL;
    return true;
}
