/* Definitions, loops, and the resolver that ties names to them. */
#ifndef LANG_EVAL_SCOPE_H
#define LANG_EVAL_SCOPE_H

#include "lang/eval/machine.h"
#include "lang/syntax/syntax.h"

#include <uthash.h>

/* A name of a file or a block. It has no body if a loop sets its value, or if it is bound. */
typedef struct definition {
    const node *name;
    node *body;          /* which remembers its value */
    emc_label *value;    /* its own if it is bound; else borrowed from the loop's item */
    const loop *loop;    /* that sets it */
    diagnostic *problem; /* an unknown name in its body */
    bool is_traced;      /* by a claim, so it is known to assert no all([]) */

    /* A parameter has no value of its own, unless a body, a loop or a binding replaces it. */
    const node *declaration;
    emc_label *stand_in; /* owned: its value in this run, or inside a limit or a derivative */
    long order, visit;
    bool is_in_block;

    struct scope *scope;
    struct definition *older;
    UT_hash_handle hh;
} definition;

static inline bool definition_is_bound(const definition *d)
{
    return !d->body && !d->loop && (!d->declaration || d->value);
}

/* A `for` line of a block or a table. No value outlives the turn of a loop that it depends on, so
 * functions need not capture the names of loops. */
struct loop {
    node *clause;
    long level; /* from 1, the outermost */
    emc_label *item;
    long stamp; /* changes with each turn */
    struct loop *older;
};

/* The names of a file, and of the block being resolved. It owns every definition and loop. */
typedef struct scope {
    machine *m;
    node_pool pool;
    definition *top, *block; /* hashes */
    definition *definitions;
    loop *loops;
    const node *file; /* while it is being resolved */
    long unknown_names, visits;
    bool has_binders; /* a limit or a derivative */
} scope;

/* The end of a scope, in two steps: functions that outlive the first still need their nodes. */
void scope_release_values(scope *s);
void scope_clear(scope *s);

definition *scope_find(definition *names, const char *name);

/* Adds a name to s->top or s->block, unless it is there. Only a loop's `_` gives way. */
definition *scope_define(scope *s, definition **names, const node *name);

/* Takes the names of all definitions after this one out of s->top. */
void scope_undefine(scope *s, const definition *newest);

/* Gives a top-level name a value in place of what it had. */
void scope_bind(scope *s, definition *d, emc_label *value);

/* Forgets what the nodes remember, from the one at this place in the pool on. */
void scope_forget(scope *s, long mark);

/* A loop whose names are still to be defined. */
loop *scope_add_loop(scope *s, node *clause, long level);

/* Resolves every name in an expression that stands by itself, and plans what it remembers. */
bool resolve(scope *s, node *root);

/* Fails if a limit or a derivative would hold fixed a value that may depend on its variable. */
bool check_held_values(scope *s, const node *root);

/* Finds the loop that each part of a resolved tree depends on, and marks the parts that are
 * evaluated more often than they change. */
void plan_memory(node *root);

#endif
