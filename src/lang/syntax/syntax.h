/* Syntax trees. The parser makes them, and the resolver then ties each name to what it means. */
#ifndef LANG_SYNTAX_SYNTAX_H
#define LANG_SYNTAX_SYNTAX_H

#include "lang/syntax/lexer.h"

/* The comments list a node's children. Runs such as a + b - c are flat, so only nesting in the
 * source makes a tree deep. */
typedef enum {
    NODE_CONSTANT,
    NODE_NAME,     /* until it is resolved to a constant or to one of the next three */
    NODE_LOCAL,    /* a parameter or a comprehension's variable: a slot of the frame */
    NODE_CAPTURED, /* a local of an enclosing function: a slot of the closure */
    NODE_DEFINED,
    NODE_LIST,          /* items */
    NODE_COMPREHENSION, /* the item, then clauses: NODE_FOR and conditions */
    NODE_FOR,           /* a pattern, a list */
    NODE_PATTERN,       /* names */
    NODE_LAMBDA,        /* a pattern, the body, then the variables that it captures */
    NODE_CALL,          /* the function, then arguments */
    NODE_LIMIT,         /* this and the next: a call whose last argument names a variable */
    NODE_DERIVATIVE,
    NODE_INDEX,      /* a list, an index */
    NODE_ARITHMETIC, /* operands, combined from the left by their joiners */
    NODE_NEGATE,
    NODE_COMPARISON, /* operands; each but the first has a relation as its joiner */
    NODE_PRINTED,    /* the right side of ~; its value is [numbers, their tolerances] */
    NODE_NOT,
    NODE_AND,
    NODE_OR,
    NODE_CONDITIONAL, /* value, condition, value, condition, ..., last value */

    NODE_DEFINITION, /* a name, its body */
    NODE_PARAMETERS, /* a pattern, and a condition if there is one; `name` is the first word */
    NODE_SOURCE,
    NODE_IMPORT,
    NODE_CLAIM, /* this and the next two: an expression */
    NODE_REFUTE,
    NODE_ASSUME,
    NODE_THEOREM, /* this and the next: loops, parameters, assumptions, definitions and claims */
    NODE_COUNTEREXAMPLE
} node_kind;

typedef struct node {
    node_kind kind;
    token_kind joiner; /* the operator before it, which starts at `mark` */
    extent where;
    long mark;
    long count; /* of its children */
    struct node *first, *next;
    char *name;       /* a name; a statement's label, title or citation */
    char *keyword;    /* of a named argument */
    emc_label *value; /* a constant's; a remembered one */

    long slot;                     /* of a variable; of a pattern's first name */
    long frame_size;               /* the slots that a lambda, or the root of a tree, needs */
    long closures;                 /* that were made of a lambda, and still live */
    struct definition *definition; /* of a name; or that a call of any_chain or its kin makes */
    loop *turns;                   /* the loop of a NODE_FOR in a block */

    /* An expression that uses no local variable from outside it is closed. Its value changes only
     * with `loop`, the innermost one that it depends on, so it can be remembered. */
    bool closed, remembers;
    const loop *loop;
    long stamp; /* the loop's, when the value was remembered */

    bool is_parametric; /* whether it depends on a parameter */
    bool is_summed;     /* of a comprehension that is the argument of sum */
    bool is_bound_here; /* of a limit's variable that has no other meaning */
} node;

/* Owns nodes, so that freeing a tree takes no recursion. A zeroed pool is empty. */
typedef struct {
    node **node;
    long count, capacity;
} node_pool;

void node_pool_add(node_pool *pool, node *n);
node *node_new(node_pool *pool, node_kind kind, extent where);

/* Frees all but the first `count` nodes. */
void node_pool_truncate(node_pool *pool, long count);
void node_pool_clear(node_pool *pool);

/* Whether a function still runs on some node after the first `count`. */
bool node_pool_is_in_use(const node_pool *pool, long count);

/* Adds children at the end of a node. Start it as {parent}. */
typedef struct {
    node *parent, *last;
} node_builder;

/* Does nothing, and returns false, for the NULL that a failed parse gives. */
bool node_append(node_builder *builder, node *child);

static inline node *node_second(const node *n)
{
    return n->first->next;
}

static inline bool node_is_block(const node *n)
{
    return n->kind == NODE_THEOREM || n->kind == NODE_COUNTEREXAMPLE;
}

static inline bool declares_integers(const node *parameters)
{
    return parameters->name[0] == 'i';
}

/* Whether the source spells its value out. */
static inline bool node_is_written(const node *n)
{
    return n->kind == NODE_CONSTANT || n->kind == NODE_PRINTED;
}

/* The operator before a node. */
extent node_joiner_extent(const node *n);

#endif
