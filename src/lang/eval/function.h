/* Functions as values, and calls to them. */
#ifndef LANG_EVAL_FUNCTION_H
#define LANG_EVAL_FUNCTION_H

#include "lang/eval/eval.h"

extern const value_type closure_type, builtin_type;

typedef struct closure {
    machine *m;
    node *lambda;
    struct closure *next_dying;
    long count;
    emc_label *captured[];
} closure;

emc_label *closure_new(machine *m, node *lambda, frame *f);

/* The built-in of that name as a new value, or NULL, with no error, if there is none. */
emc_label *builtin_lookup(machine *m, const char *name);
void builtins_clear(machine *m);

/* NULL for any value that is not a built-in. */
const char *builtin_name(const emc_label *v);

/* The machine that made a function; NULL for any other value. */
const machine *function_machine(const emc_label *v);

/* The arguments of a call, the positional ones first. Values are borrowed. */
typedef struct {
    emc_label *const *value;
    long count, positional;
    const node *first; /* their nodes; NULL when a built-in applies a function */
    const node *site;  /* the call in the source that is under way */
} arguments;

/* A call's function and arguments, evaluated and owned. */
typedef struct {
    emc_label *function;
    arguments arguments;
    frame store;
} prepared_call;

/* It is to clear even after a failure. */
bool prepare_call(prepared_call *call_site, machine *m, const node *n, frame *f);
void prepared_call_clear(prepared_call *call_site);

emc_label *evaluate_call(machine *m, const node *n, frame *f);

/* The failure of a call that has no nodes of its own may still lack its place. */
emc_label *apply(machine *m, const emc_label *function, const arguments *given);
emc_label *apply_builtin(machine *m, const emc_label *function, const arguments *given);

/* See external.h. Several arguments go as one list. */
emc_label *apply_external(machine *m, const emc_label *function, const arguments *given);

/* Starts the frame in which a closure's body runs; it is to clear even after a failure. */
bool closure_enter(frame *f, const closure *function, const arguments *given);

/* Runs a model's hook for the operator before `operand`. */
emc_label *call_operator(machine *m, emc_status (*hook)(call *c), const node *operand, emc_label *a,
                         emc_label *b);

/* What arg_summary would tabulate, for a caller that is no built-in. Paths are relative to `site`.
 */
emc_label *tabulate_summary(machine *m, const node *site, emc_label *g, const emc_space *S);

/* The name before the = of a named argument. */
extent keyword_extent(const node *argument);

#endif
