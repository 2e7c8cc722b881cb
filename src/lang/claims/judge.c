/* Evaluates a claim as `evaluate` would, but follows its logic down to the deciding comparison. */
#include "lang/claims/judge.h"

#include "lang/eval/function.h"

/* Below this many levels of logic and helpers, an expression is simply evaluated. */
enum { DEEPEST_TRACE = 32 };

typedef struct {
    machine *m;
    finding *found;
    empty_all_rule rule;
    int depth;
} trace;

static emc_label *follow(trace t, node *n, frame *f);

void finding_clear(finding *found)
{
    release(found->left);
    release(found->right);
    release(found->tolerance);
    *found = (finding){0};
}

typedef struct {
    trace t;
    frame *f;
} traced_logic;

static emc_label *follow_operand(void *data, node *operand)
{
    const traced_logic *in = data;
    return require_boolean(in->t.m, follow(in->t, operand, in->f), operand);
}

static emc_label *follow_logic(trace t, const node *n, frame *f)
{
    if (n->kind == NODE_NOT)
        t.rule = EMPTY_ALL_ALLOWED;
    return decide_logic(n, follow_operand, &(traced_logic){t, f});
}

static emc_label *follow_comparison(trace t, const node *n, frame *f)
{
    comparison_link last = {0};
    emc_label *truth = evaluate_links(&last, t.m, n, f);
    *t.found = (finding){n, last.left, last.right, .relation = truth ? last.second->joiner : 0};
    return truth;
}

static emc_label *follow_conditional(trace t, const node *n, frame *f)
{
    bool vacuous;
    node *branch = choose_branch(&vacuous, t.m, n, f);
    if (!branch)
        return NULL;
    return vacuous ? truth_new(label_is_true(branch->value), true) : follow(t, branch, f);
}

static trace into_helper(trace t)
{
    if (t.rule == EMPTY_ALL_REFUSED_HERE)
        t.rule = EMPTY_ALL_ALLOWED;
    return t;
}

static emc_label *follow_builtin(trace t, const node *n, const prepared_call *call_site)
{
    const arguments *given = &call_site->arguments;
    const char *name = builtin_name(call_site->function);
    emc_label *value = apply(t.m, call_site->function, given);
    if (value && strcmp(name, "near") == 0 && given->positional >= 2)
        *t.found = (finding){n, label_retain(given->value[0]), label_retain(given->value[1]),
                             label_retain(given->value[2]), TOKEN_EQUAL};
    if (!value || strcmp(name, "all") != 0)
        return value;
    t.found->left = label_retain(given->value[0]);
    if (t.rule == EMPTY_ALL_ALLOWED || tuple_length(t.found->left) > 0)
        return value;
    fail_at(t.m, n->where, "the list is empty, so this claim checks nothing");
    context_hint(t.m->ctx, "check the list's ranges and conditions");
    return NULL;
}

static emc_label *follow_helper(trace t, const closure *helper, const arguments *given)
{
    SCOPED(frame_clear) frame inner;
    if (!closure_enter(&inner, helper, given))
        return NULL;
    return follow(into_helper(t), node_second(helper->lambda), &inner);
}

static emc_label *follow_call(trace t, const node *n, frame *f)
{
    SCOPED(prepared_call_clear) prepared_call call_site;
    if (!prepare_call(&call_site, t.m, n, f))
        return failed_at(t.m, n->where);
    const closure *helper = value_data(call_site.function, &closure_type);
    emc_label *value =
        helper ? follow_helper(t, helper, &call_site.arguments) : follow_builtin(t, n, &call_site);
    return value ? value : failed_at(t.m, n->where);
}

static emc_label *follow_root(trace t, node *root)
{
    SCOPED(frame_clear) frame f;
    frame_init(&f, root->frame_size, NULL);
    return follow(t, root, &f);
}

/* A truth that was first needed elsewhere is traced once more, so that whether a claim counts as
 * checking nothing does not depend on the statements before it. */
static emc_label *follow_definition(trace t, node *n, frame *f)
{
    definition *d = n->definition;
    if (!d->body || d->problem || d->stand_in)
        return evaluate(t.m, n, f);
    const emc_label *known = node_recall(d->body);
    bool is_strict = t.rule == EMPTY_ALL_REFUSED_IN_HELPERS;
    if (known && (!label_is_true(known) || !is_strict || d->is_traced))
        return evaluate(t.m, n, f);
    emc_label *value = follow_root(into_helper(t), d->body);
    if (value) {
        node_remember(d->body, value);
        d->is_traced |= is_strict;
    }
    return value;
}

static emc_label *follow(trace t, node *n, frame *f)
{
    finding_clear(t.found);
    t.found->decider = n;
    if (++t.depth > DEEPEST_TRACE)
        return evaluate(t.m, n, f);
    switch (n->kind) {
    case NODE_NOT:
    case NODE_AND:
    case NODE_OR:
        return follow_logic(t, n, f);
    case NODE_COMPARISON:
        return follow_comparison(t, n, f);
    case NODE_CONDITIONAL:
        return follow_conditional(t, n, f);
    case NODE_CALL:
        return follow_call(t, n, f);
    case NODE_DEFINED:
        return follow_definition(t, n, f);
    default:
        return evaluate(t.m, n, f);
    }
}

emc_label *judge(finding *found, machine *m, node *root, empty_all_rule rule)
{
    return require_boolean(m, follow_root((trace){m, found, rule, 0}, root), root);
}

void *refuse_vacuous(machine *m, const node *decider)
{
    fail_at(m, decider->where, "this rests only on empty lists, so it checks nothing");
    context_hint(m->ctx, "check the ranges and conditions; write LIST == [] to claim that a list "
                         "is empty");
    return NULL;
}
