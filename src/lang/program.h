/* What the command needs of a program beyond <exactmc/language.h>: excerpts for errors, the whole
 * evidence for a verdict, -D, and the loops of a table. Nothing here prints. Deep evaluation finds
 * its own stack, so a caller needs no more than the usual one. Long theorems report to the
 * context's progress callback. */
#ifndef LANG_PROGRAM_H
#define LANG_PROGRAM_H

#include "lang/builtin.h"

typedef emc_program program;
typedef struct expression expression; /* owned by its program, as is a loop */
typedef struct loop loop;

/* An error, with the line at fault. A very long line is cut to the part around the place. */
typedef struct {
    emc_error error;
    char excerpt[512]; /* tabs become spaces; empty if the place is unknown or in a data file */
    long indent;       /* characters of the excerpt before the place */
    long width;        /* characters to underline: at least 1 */
} diagnostic;

/* With these built-ins; `topics` ends with NULL. */
program *program_new(const builtin_topic *const *topics, emc_context *ctx);

/* A guest has names of its own, but its functions run in its host and the host's other guests. To
 * dismiss one that is not running frees it, or returns false if a function of it is still held. */
program *program_new_guest(program *host);
bool program_dismiss(program *guest);

/* The last failure of a call on the program. */
diagnostic program_diagnostic(const program *p);

/* Before loading: "name=EXPR" will replace the top-level definition of that name. After loading:
 * whether the i-th of these replaced one. */
emc_status program_override(program *p, const char *text);
bool program_override_used(const program *p, long i);

typedef enum {
    STATEMENT_CLAIM,
    STATEMENT_REFUTE,
    STATEMENT_THEOREM,
    STATEMENT_COUNTEREXAMPLE,
    STATEMENT_DEFINITION /* listed only if it holds an unknown name, so always an error */
} statement_kind;

typedef struct {
    statement_kind kind;
    long line;
    const char *label;  /* or title; NULL if there is none */
    const char *source; /* from the last `source` line, or NULL */
    const char *text;   /* the claimed expression, on one line; a block's title; a defined name */
} statement_info;

const statement_info *program_statement(const program *p, long i);

/* The comparison that decided a claim, found through `and`, `not`, `if` and helper functions. */
typedef struct {
    char *text; /* of the deciding expression; NULL, with all else, if there is none */
    const char
        *relation; /* "==", "~", "near", ...; NULL, with the values, if it is no comparison */
    emc_label *left, *right;
    char *entry; /* "[1][0]", "probs[2]": the first that differs, or is false in all(...) */
    emc_label *left_entry, *right_entry; /* NULL unless the two sides differ there */
    bool truncated; /* the printed value of a failed ~ is the exact one cut off, not rounded */
} evidence;

typedef enum { VERDICT_PASS, VERDICT_FAIL, VERDICT_ERROR } verdict;

typedef struct {
    verdict verdict;
    diagnostic diagnostic; /* of an error: its status is EMC_INVALID or EMC_LIMIT */
    evidence evidence;     /* of a false claim, a broken instance, or a refutation either way */

    /* Blocks. A block that fails with no `instance` met no instance (met == 0), or is a
     * counterexample that broke no claim. */
    long tried, met; /* instances; those that met the assumptions */
    char *instance;  /* that broke a claim or raised the error: lines "name = value\n", or NULL */
    char *broken;    /* the claim that it broke, as a line to paste: "claim x > 0", or NULL */
    long broken_line;

    /* Statements with parameters. `instance` then starts with their values, if it is not NULL. */
    char *region; /* what they range over, or NULL if there are none */
    bool is_proved, has_loops;
} outcome;

/* Runs statement i; they may run in any order. The outcome is then to clear. */
void program_run(outcome *o, program *p, long i);
void outcome_clear(outcome *o);

/* All of what emc_program_run last found. */
const outcome *program_last_outcome(const program *p);

/* An expression to evaluate many times. It sees the definitions and the loops so far. `name`
 * ("<expression>") is its name in messages, and its paths are relative to the working folder. The
 * value is a new reference. */
emc_status program_parse(expression **e, program *p, const char *name, const char *text);
emc_status program_evaluate(emc_label **value, program *p, const expression *e);

/* Whether the expression that was just evaluated picked a state from a list of states. */
bool program_gave_state(const program *p, const expression *e);

/* Where an expression has parameters, `finish` is given its value in each case, while questions can
 * still be asked there. It releases that, and gives a result or NULL. The results of several cases
 * come as a list of pairs [condition, result], which may be nested. */
typedef struct {
    emc_label *(*finish)(emc_label *value, void *data);
    void *data;
} case_handler;

emc_status program_evaluate_cases(emc_label **results, program *p, const expression *e,
                                  const case_handler *handler);

/* Once asked to, before it evaluates anything, a program remembers which states the items of each
 * list stand for. program_axes then gives those of a list, and those that all its rows share:
 * borrowed until the next evaluation, and NULL where they are not known. */
void program_track_axes(program *p);
void program_forget_axes(program *p);
void program_axes(emc_label **outer, emc_label **inner, const program *p, const emc_label *list);

/* The plain list that a summary, a function of the state or a list in state order, shows over S. */
emc_status program_tabulate(emc_label **table, program *p, emc_label *f, const emc_space *S,
                            const char *name);

/* Adds "N in LIST" or "(a, b) in LIST", whose names replace any definitions of them. Add all loops
 * before evaluating anything. LIST may use earlier loops, which must be set when it is asked for.
 */
emc_status program_add_loop(loop **l, program *p, const char *name, const char *text);
emc_status program_loop_items(emc_label **list, program *p, const loop *l);

/* Binds the loop's names to an item, and forgets just the definitions that depend on them. */
emc_status program_set_loop(program *p, const loop *l, emc_label *item);

/* A loop's names, and their present values, borrowed. */
long loop_name_count(const loop *l);
const char *loop_name(const loop *l, long i);
emc_label *loop_value(const loop *l, long i);

/* The numbers that are written out in its list, as a new tuple of strings such as "0.50". */
emc_label *loop_numerals(const loop *l);

#endif
