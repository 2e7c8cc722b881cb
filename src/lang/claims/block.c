/* Theorems and counterexamples: nested loops that look for an instance which breaks a claim. */
#include "lang/statement.h"

#include "base/memory.h"
#include "base/status.h"
#include "lang/claims/judge.h"
#include "lang/eval/stream.h"

typedef struct {
    machine *m;
    outcome *outcome;
    const node *stop; /* the line that broke or failed */
    bool broken;
    const node *vacuous; /* what decided the last claim that was vacuously true */
    long instances;      /* with those that are not counted */
    long done, total;    /* turns of the outermost loop */
} search;

enum { INSTANCES_PER_REPORT = 16 };

bool loop_turn(machine *m, loop *l, emc_label *item)
{
    const node *pattern = l->clause->first;
    emc_label *const *value = unpack(m, pattern, &item);
    if (!value || !machine_may_go_on(m))
        return false;
    for (const node *name = pattern->first; name; name = name->next)
        name->definition->value = *value++;
    label_retain(item);
    release(l->item);
    l->item = item;
    l->stamp++;
    return true;
}

/* Each of these returns whether the search goes on. */

static bool stop_at(search *s, const node *line)
{
    s->stop = line;
    return false;
}

static bool end_instance(search *s, bool counts, bool met)
{
    s->outcome->tried += counts;
    s->outcome->met += counts && met;
    if (++s->instances % INSTANCES_PER_REPORT == 0)
        context_progress(s->m->ctx, "instances", s->done, s->total);
    return true;
}

static bool try_claim(search *s, const node *line, bool *checked)
{
    SCOPED(finding_clear) finding found = {0};
    const emc_label *truth = judge(&found, s->m, line->first, EMPTY_ALL_REFUSED_HERE);
    if (label_is_true(truth)) {
        *checked |= !truth_is_vacuous(truth);
        s->vacuous = truth_is_vacuous(truth) ? found.decider : s->vacuous;
        return true;
    }
    if (truth) {
        s->broken = end_instance(s, true, true);
        evidence_init(&s->outcome->evidence, &found, s->m->ctx);
    }
    return stop_at(s, line);
}

static bool try_lines(search *s, const node *line, bool checked);

static bool try_loop(search *s, const node *line, bool checked)
{
    OWNED(release)
    emc_label *list = evaluate_items(s->m, node_second(line), NULL);
    if (!list)
        return stop_at(s, line);
    for (long i = 0; i < item_count(list); i++) {
        if (line->turns->level == 1) {
            s->done = i;
            s->total = item_count(list);
        }
        if (!loop_turn(s->m, line->turns, next_item(list, i)))
            return stop_at(s, line);
        if (!try_lines(s, line->next, checked))
            return false;
    }
    return true;
}

/* A definition waits until it is needed. An instance counts once one of its claims has `checked`
 * something, in this loop or an outer one. */
static bool try_lines(search *s, const node *line, bool checked)
{
    for (; line; line = line->next) {
        if (line->kind == NODE_FOR)
            return try_loop(s, line, checked);
        if (line->kind == NODE_CLAIM && !try_claim(s, line, &checked))
            return false;
        if (line->kind != NODE_ASSUME)
            continue;
        const emc_label *holds =
            require_boolean(s->m, evaluate_root(s->m, line->first), line->first);
        if (!label_is_true(holds))
            return holds ? end_instance(s, true, false) : stop_at(s, line);
    }
    return end_instance(s, checked, true);
}

/* A value too large to write out gives way to a comment. `_` is left out: a file cannot repeat it.
 */
static void add_loop_value(text_buffer *text, const node *name, emc_context *ctx)
{
    if (strcmp(name->name, "_") == 0)
        return;
    emc_error error = ctx->error;
    SCOPED(text_clear) text_buffer value = {0};
    if (text_add_exact_value(&value, name->definition->value, ctx) == EMC_OK)
        text_printf(text, "%s = %s\n", name->name, text_view(&value));
    else
        text_printf(text, "# %s is too large to print\n", name->name);
    ctx->error = error;
}

void text_add_instance(text_buffer *text, machine *m, const node *block, const node *stop)
{
    stop = stop->kind == NODE_PARAMETERS ? stop->next : stop;
    for (const node *line = block->first; line != stop; line = line->next) {
        const node *body = line->kind == NODE_DEFINITION ? node_second(line) : NULL;
        if (body && body->kind == NODE_CALL && body->definition) {
            text_add_parameter(text, m, body->definition, "\n");
        } else if (body) {
            text_add_extent(text, line->where);
            text_add_char(text, '\n');
        } else if (line->kind == NODE_FOR) {
            for (const node *name = line->first->first; name; name = name->next)
                add_loop_value(text, name, m->ctx);
        } else if (line->kind == NODE_PARAMETERS) {
            for (const node *name = line->first->first; name; name = name->next)
                text_add_parameter(text, m, name->definition, "\n");
        }
    }
}

bool run_block(outcome *o, machine *m, const node *block)
{
    search s = {.m = m, .outcome = o};
    if (!try_lines(&s, block->first, false)) {
        text_buffer instance = {0};
        text_add_instance(&instance, m, block, s.stop);
        o->instance = text_take(&instance);
    } else if (o->met == 0 && s.vacuous) {
        return refuse_vacuous(m, s.vacuous);
    }
    if (s.broken) {
        o->broken = extent_text(s.stop->where);
        o->broken_line = extent_line(s.stop->where);
    }
    bool passes = block->kind == NODE_THEOREM ? !s.broken && o->met > 0 : s.broken;
    o->verdict = passes ? VERDICT_PASS : VERDICT_FAIL;
    return s.broken || !s.stop;
}
