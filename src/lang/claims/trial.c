#include "lang/claims/trial.h"

#include "base/memory.h"
#include "lang/statement.h"

static machine *machine_of(const trial *t)
{
    return t->session->scope->m;
}

static const node *first_line(const trial *t)
{
    return node_is_block(t->root) ? t->root->first : NULL;
}

void trial_init(trial *t, session *s, const node *root, const parameter_list *parameters)
{
    *t = (trial){.session = s, .root = root, .parameters = parameters};
    for (const node *line = first_line(t); line; line = line->next)
        t->loops += line->kind == NODE_FOR;
    t->turn = allocate(t->loops, sizeof *t->turn);
    t->length = allocate(t->loops, sizeof *t->length);
}

void trial_clear(trial *t)
{
    deallocate(t->turn);
    deallocate(t->length);
    finding_clear(&t->found);
}

bool trial_advance(trial *t)
{
    for (long k = t->loops - 1; k >= 0; k--) {
        if (++t->turn[k] < t->length[k])
            return true;
        t->turn[k] = t->length[k] = 0;
    }
    return false;
}

static run_result after_admission(admission found)
{
    return found == ADMITTED ? RUN_HOLDS : found == NOT_ADMITTED ? RUN_INADMISSIBLE : RUN_ERROR;
}

/* A loop that keeps its item keeps what was worked out from it, unless an outer one has turned. */
static run_result take_turn(trial *t, const node *line, bool *has_turned)
{
    machine *m = machine_of(t);
    long k = line->turns->level - 1;
    OWNED(release)
    emc_label *list = require_list(m, evaluate_root(m, node_second(line)), node_second(line));
    if (!list)
        return RUN_ERROR;
    t->length[k] = FLINT_MAX(t->length[k], tuple_length(list));
    if (t->turn[k] >= tuple_length(list))
        return RUN_ABSENT;
    emc_label *item = tuple_item(list, t->turn[k]);
    *has_turned |= item != line->turns->item;
    return !*has_turned || loop_turn(m, line->turns, item) ? RUN_HOLDS : RUN_ERROR;
}

static run_result judge_line(trial *t, const node *line, empty_all_rule rule)
{
    finding_clear(&t->found);
    exploration_set_admitted(t->session->e, true);
    const emc_label *truth = judge(&t->found, machine_of(t), line->first, rule);
    if (truth_is_vacuous(truth) && (label_is_true(truth) || line == t->root)) {
        t->vacuous = t->found.decider;
        return RUN_VACUOUS;
    }
    return !truth ? RUN_ERROR : label_is_true(truth) ? RUN_HOLDS : RUN_BROKEN;
}

static run_result test_assumption(trial *t, const node *line)
{
    machine *m = machine_of(t);
    const emc_label *holds = require_boolean(m, evaluate_root(m, line->first), line->first);
    return after_admission(!holds                 ? ADMISSION_FAILED
                           : label_is_true(holds) ? ADMITTED
                                                  : NOT_ADMITTED);
}

static run_result run_line(trial *t, const node *line, bool judges_claims, bool *has_turned)
{
    switch (line->kind) {
    case NODE_FOR:
        return take_turn(t, line, has_turned);
    case NODE_ASSUME:
        return test_assumption(t, line);
    case NODE_CLAIM:
        return judges_claims ? judge_line(t, line, EMPTY_ALL_REFUSED_HERE) : RUN_HOLDS;
    case NODE_PARAMETERS:
        return after_admission(admit_line(machine_of(t), line));
    default:
        return node_second(line)->definition && node_second(line)->kind == NODE_CALL
                   ? after_admission(admit_line(machine_of(t), line))
                   : RUN_HOLDS;
    }
}

run_result trial_run(trial *t, bool judges_claims)
{
    const node *root = t->root;
    forget_parametric(t->session->scope);
    t->stop = node_is_block(root) ? root->first : root;
    run_result result = after_admission(admit_parameters(machine_of(t), t->parameters));
    if (result == RUN_HOLDS && !node_is_block(root) && judges_claims) {
        bool claims = root->kind == NODE_CLAIM;
        result = judge_line(t, root, claims ? EMPTY_ALL_REFUSED_IN_HELPERS : EMPTY_ALL_ALLOWED);
        return result == RUN_VACUOUS ? (refuse_vacuous(machine_of(t), t->vacuous), RUN_ERROR)
                                     : result;
    }
    bool has_turned = false, has_checked = !node_is_block(root);
    for (const node *line = first_line(t); line && result <= RUN_VACUOUS; line = line->next) {
        t->stop = line;
        result = run_line(t, line, judges_claims, &has_turned);
        has_checked |= line->kind == NODE_CLAIM && result == RUN_HOLDS;
    }
    return result > RUN_VACUOUS ? result : has_checked ? RUN_HOLDS : RUN_VACUOUS;
}

char *trial_instance(const trial *t)
{
    text_buffer text = {0};
    text_add_parameters(&text, machine_of(t), t->parameters, "\n");
    if (node_is_block(t->root))
        text_add_instance(&text, machine_of(t), t->root, t->stop);
    return text_take(&text);
}

char *trial_region(const trial *t)
{
    text_buffer text = {0};
    text_add_region(&text, t->parameters);
    for (const node *line = first_line(t); line; line = line->next) {
        bool is_family = line->kind == NODE_DEFINITION && node_second(line)->kind == NODE_CALL &&
                         node_second(line)->definition;
        if (line->kind != NODE_PARAMETERS && !is_family &&
            !(line->kind == NODE_ASSUME && line->first->is_parametric))
            continue;
        text_add(&text, text.length > 0 ? "; " : "");
        text_add_extent(&text, line->where);
    }
    return text_take(&text);
}
