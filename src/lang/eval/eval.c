#include "lang/eval/eval.h"

#include "base/memory.h"
#include "lang/eval/axes.h"
#include "lang/parameters/parameters.h"
#include "lang/value/arithmetic.h"
#include "lang/value/compare.h"
#include "number/real/deferred.h"

void frame_init(frame *f, long size, emc_label *const *captured)
{
    f->slot = size <= FRAME_INLINE_SLOTS ? f->inline_slot : allocate(size, sizeof *f->slot);
    f->captured = captured;
}

void frame_clear(frame *f)
{
    if (f->slot != f->inline_slot)
        deallocate(f->slot);
}

emc_label *require_boolean(machine *m, emc_label *value, const node *n)
{
    if (!value || label_kind(value) == EMC_LABEL_BOOLEAN)
        return value;
    fail_at(m, n->where, "this must be true or false, but it is %s", value_brief(value).text);
    if (label_kind(value) == EMC_LABEL_TUPLE)
        context_hint(m->ctx, "all(...) and any(...) test a list of conditions");
    release(value);
    return NULL;
}

emc_label *require_list(machine *m, emc_label *value, const node *n)
{
    if (!value || label_kind(value) == EMC_LABEL_TUPLE)
        return value;
    fail_at(m, n->where, "this must be a list, but it is %s", value_brief(value).text);
    release(value);
    return NULL;
}

emc_label *evaluate_condition(machine *m, node *n, frame *f)
{
    return require_boolean(m, evaluate(m, n, f), n);
}

static emc_label *combine(machine *m, const node *operand, emc_label *a, emc_label *b)
{
    token_kind op = operand->joiner;
    const value_type *type = NULL;
    if (op == TOKEN_AT || op == TOKEN_POWER)
        type = value_get_type(a);
    if (op == TOKEN_AT && !(type && type->product))
        type = value_get_type(b);
    emc_status (*hook)(call * c) = !type ? NULL : op == TOKEN_AT ? type->product : type->power;
    emc_label *result =
        hook ? call_operator(m, hook, operand, a, b) : value_arithmetic(op, a, b, m->ctx);
    if (m->axes)
        axes_after_operator(m, result, op, a, b);
    return result ? result : failed_at(m, node_joiner_extent(operand));
}

static emc_label *evaluate_negated(machine *m, node *n, frame *f)
{
    emc_label *operand = evaluate(m, n, f);
    emc_label *negated = operand ? value_negate(operand, m->ctx) : NULL;
    if (m->axes)
        axes_after_operator(m, negated, TOKEN_MINUS, operand, operand);
    release(operand);
    return negated ? negated : failed_at(m, n->where);
}

/* Adding fractions one by one takes quadratic time, so a long sum is added as a list is. */
static emc_label *evaluate_long_sum(machine *m, const node *n, frame *f)
{
    emc_label *terms = tuple_new(n->count);
    long i = 0;
    for (node *operand = n->first; operand; operand = operand->next) {
        bool subtracts = operand->joiner == TOKEN_MINUS;
        emc_label *term = (subtracts ? evaluate_negated : evaluate)(m, operand, f);
        if (!term)
            break;
        tuple_give(terms, i++, term);
    }
    emc_label *total = i == n->count ? value_sum(tuple_seal(terms), m->ctx) : NULL;
    release(terms);
    return total ? total : failed_at(m, n->where);
}

static emc_label *evaluate_arithmetic(machine *m, const node *n, frame *f)
{
    enum { LONG_SUM = 1000 };
    if (n->count > LONG_SUM &&
        (node_second(n)->joiner == TOKEN_PLUS || node_second(n)->joiner == TOKEN_MINUS))
        return evaluate_long_sum(m, n, f);
    emc_label *total = evaluate(m, n->first, f);
    for (node *operand = node_second(n); operand && total; operand = operand->next) {
        emc_label *left = total, *right = evaluate(m, operand, f);
        total = small_arithmetic(operand->joiner, left, right);
        if (total)
            continue;
        total = right ? combine(m, operand, left, right) : NULL;
        release(left);
        release(right);
    }
    return total;
}

static bool link_is_vacuous(const node *first, const comparison_link *link)
{
    const node *second = link->second;
    compared a = {link->left, node_is_written(first)}, b = {link->right, node_is_written(second)};
    bool searches = second->joiner == TOKEN_IN || second->joiner == TOKEN_NOT_IN;
    return (searches && !b.written && tuple_length(b.value) == 0) || comparison_is_vacuous(a, b);
}

/* Most comparisons in a loop are of small integers. NULL for another relation. */
static emc_label *compare_small(token_kind relation, long a, long b)
{
    switch (relation) {
    case TOKEN_EQUAL:
        return label_boolean(a == b);
    case TOKEN_UNEQUAL:
        return label_boolean(a != b);
    case TOKEN_AT_MOST:
        return label_boolean(a <= b);
    case TOKEN_AT_LEAST:
        return label_boolean(a >= b);
    case TOKEN_LESS:
        return label_boolean(a < b);
    case TOKEN_GREATER:
        return label_boolean(a > b);
    default:
        return NULL;
    }
}

static emc_label *compare_any(machine *m, const node *first, const comparison_link *link)
{
    bool related;
    if (values_related(&related, link->second->joiner, link->left, link->right, m->ctx) != EMC_OK)
        return failed_at(m, node_joiner_extent(link->second));
    return truth_new(related,
                     label_kind(link->right) != EMC_LABEL_NUMBER && link_is_vacuous(first, link));
}

static inline emc_label *decide_link(machine *m, const node *first, const comparison_link *link)
{
    emc_label *truth = NULL;
    if (label_is_small(link->left) && label_is_small(link->right))
        truth = compare_small(link->second->joiner, label_small_value(link->left),
                              label_small_value(link->right));
    return truth ? truth : compare_any(m, first, link);
}

/* The links are joined as by `and`, and each operand is evaluated once. */
emc_label *evaluate_links(comparison_link *last, machine *m, const node *comparison, frame *f)
{
    bool is_equation = node_second(comparison)->joiner == TOKEN_EQUAL;
    PATIENCE(m->ctx, is_equation ? PATIENCE_FOR_EQUALITY : PATIENCE_FOR_DIGITS);
    emc_label *truth = NULL;
    last->left = evaluate(m, comparison->first, f);
    for (const node *first = comparison->first; last->left; first = first->next) {
        last->second = first->next;
        last->right = evaluate(m, first->next, f);
        emc_label *holds = last->right ? decide_link(m, first, last) : NULL;
        truth = holds && truth ? truth_join(truth, holds, false) : holds;
        if (!last->second->next || !label_is_true(truth))
            break;
        release(last->left);
        last->left = last->right;
    }
    return truth;
}

static emc_label *evaluate_comparison(machine *m, const node *n, frame *f)
{
    comparison_link last = {0};
    emc_label *truth = evaluate_links(&last, m, n, f);
    release(last.left);
    release(last.right);
    return truth;
}

typedef struct {
    machine *m;
    frame *f;
} environment;

static emc_label *test_operand(void *data, node *operand)
{
    const environment *in = data;
    return evaluate_condition(in->m, operand, in->f);
}

node *choose_branch(bool *vacuous, machine *m, const node *conditional, frame *f)
{
    node *branch = conditional->first;
    *vacuous = true;
    for (; branch->next; branch = branch->next->next) {
        const emc_label *holds = evaluate_condition(m, branch->next, f);
        if (!holds)
            return NULL;
        *vacuous &= truth_is_vacuous(holds);
        if (label_is_true(holds))
            break;
    }
    *vacuous =
        *vacuous && node_is_written(branch) && label_kind(branch->value) == EMC_LABEL_BOOLEAN;
    return branch;
}

static emc_label *evaluate_conditional(machine *m, const node *n, frame *f)
{
    bool vacuous;
    node *branch = choose_branch(&vacuous, m, n, f);
    if (!branch)
        return NULL;
    return vacuous ? truth_new(label_is_true(branch->value), true) : evaluate(m, branch, f);
}

emc_label *definition_value(machine *m, const definition *d, const node *n)
{
    if (d->problem)
        return machine_raise(m, d->problem);
    emc_label *known = d->stand_in ? d->stand_in : d->body ? node_recall(d->body) : d->value;
    if (known)
        return label_retain(known);
    if (!d->body && !d->loop)
        return fail_at(m, n->where, "`%s` is a parameter, and a number is needed here", n->name);
    if (!d->body)
        return fail_at(m, n->where, "the loop over `%s` has not started here", n->name);
    if (!machine_descend(m))
        return failed_at(m, n->where);
    emc_label *value = evaluate_root(m, d->body);
    m->depth--;
    return value;
}

static emc_label *evaluate_compound(machine *m, node *n, frame *f)
{
    switch (n->kind) {
    case NODE_DEFINED:
        return definition_value(m, n->definition, n);
    case NODE_LIST:
        return evaluate_list(m, n, f);
    case NODE_COMPREHENSION:
        return evaluate_comprehension(m, n, f);
    case NODE_LAMBDA:
        return closure_new(m, n, f);
    case NODE_CALL:
        return evaluate_call(m, n, f);
    case NODE_LIMIT:
    case NODE_DERIVATIVE:
        return evaluate_binding(m, n, f);
    case NODE_INDEX:
        return evaluate_index(m, n, f);
    case NODE_ARITHMETIC:
        return evaluate_arithmetic(m, n, f);
    case NODE_NEGATE:
        return evaluate_negated(m, n->first, f);
    case NODE_COMPARISON:
        return evaluate_comparison(m, n, f);
    case NODE_CONDITIONAL:
        return evaluate_conditional(m, n, f);
    default:
        return decide_logic(n, test_operand, &(environment){m, f});
    }
}

typedef struct {
    machine *m;
    node *n;
    frame *f;
    emc_label *value;
} moved_evaluation;

static void run_moved(void *data)
{
    moved_evaluation *e = data;
    e->value = evaluate_compound(e->m, e->n, e->f);
}

static emc_label *evaluate_on_new_stack(machine *m, node *n, frame *f)
{
    moved_evaluation e = {m, n, f, NULL};
    return machine_on_new_stack(m, run_moved, &e) ? e.value : failed_at(m, n->where);
}

void node_remember(node *n, emc_label *value)
{
    release(n->value);
    n->value = label_retain(value);
    n->stamp = n->loop ? n->loop->stamp : 0;
}

emc_label *evaluate_afresh(machine *m, node *n, frame *f)
{
    emc_label *value =
        (machine_stack_is_low(m) ? evaluate_on_new_stack : evaluate_compound)(m, n, f);
    if (value && n->remembers)
        node_remember(n, value);
    return value;
}

emc_label *evaluate_root(machine *m, node *root)
{
    SCOPED(frame_clear) frame f;
    frame_init(&f, root->frame_size, NULL);
    return evaluate(m, root, &f);
}
