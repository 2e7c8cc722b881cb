/* Evaluating resolved trees. A value that is returned is a new reference; NULL is a failure, which
 * has been given its place. */
#ifndef LANG_EVAL_EVAL_H
#define LANG_EVAL_EVAL_H

#include "lang/eval/scope.h"
#include "lang/eval/truth.h"

enum { FRAME_INLINE_SLOTS = 6 };

/* The variables of one call. Their values are borrowed, from the caller or from a list in use. */
typedef struct {
    emc_label **slot;
    emc_label *const *captured;
    emc_label *inline_slot[FRAME_INLINE_SLOTS];
} frame;

void frame_init(frame *f, long size, emc_label *const *captured);
void frame_clear(frame *f);

emc_label *evaluate_condition(machine *m, node *n, frame *f);
emc_label *evaluate_list(machine *m, const node *n, frame *f);
emc_label *evaluate_comprehension(machine *m, const node *n, frame *f);
emc_label *evaluate_index(machine *m, const node *n, frame *f);

/* The value of a definition, for that mention of its name. */
emc_label *definition_value(machine *m, const definition *d, const node *n);

/* An expression that stands by itself. */
emc_label *evaluate_root(machine *m, node *root);

/* The value that a node remembers, borrowed, or NULL if it has none that is still good. */
static inline emc_label *node_recall(const node *n)
{
    return !n->loop || n->stamp == n->loop->stamp ? n->value : NULL;
}

void node_remember(node *n, emc_label *value);

/* A node that is no variable, whatever it remembers. */
emc_label *evaluate_afresh(machine *m, node *n, frame *f);

/* Most nodes are variables and constants, which take no call. */
static inline emc_label *evaluate(machine *m, node *n, frame *f)
{
    if (n->kind == NODE_LOCAL)
        return label_retain(f->slot[n->slot]);
    if (n->kind == NODE_CAPTURED)
        /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): only a closure's body captures */
        return label_retain(f->captured[n->slot]);
    return n->value && node_recall(n) ? label_retain(n->value) : evaluate_afresh(m, n, f);
}

/* These pass a failure on, and otherwise fail, releasing the value, unless it is of their kind. */
emc_label *require_boolean(machine *m, emc_label *value, const node *n);
emc_label *require_list(machine *m, emc_label *value, const node *n);

/* The truth of `not`, `and` or `or`, whose operands are decided in turn by test(data, operand). */
static inline emc_label *decide_logic(const node *n, emc_label *(*test)(void *data, node *operand),
                                      void *data)
{
    emc_label *truth = test(data, n->first);
    if (n->kind == NODE_NOT)
        return truth ? truth_not(truth) : NULL;
    bool decisive = n->kind == NODE_OR;
    for (node *operand = node_second(n); operand && truth && label_is_true(truth) != decisive;
         operand = operand->next) {
        emc_label *next = test(data, operand);
        truth = next ? truth_join(truth, next, decisive) : NULL;
    }
    return truth;
}

/* The branch that a conditional's conditions choose. Where that is a written `true` or `false`, it
 * only restates them, and *vacuous says whether they all were. */
node *choose_branch(bool *vacuous, machine *m, const node *conditional, frame *f);

/* One link of a comparison such as a < b <= c: the node of its right side, and both values. */
typedef struct {
    const node *second;
    emc_label *left, *right;
} comparison_link;

/* Leaves the last link that it tried in *last, which starts zeroed; the values are the caller's. */
emc_label *evaluate_links(comparison_link *last, machine *m, const node *comparison, frame *f);

/* The values that an item gives to a pattern's names, borrowed from *item. */
emc_label *const *unpack(machine *m, const node *pattern, emc_label *const *item);

static inline void release(emc_label *value)
{
    if (!label_is_immediate(value))
        emc_label_release(value);
}
DEFINE_OWNED(release)

#endif
