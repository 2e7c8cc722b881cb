/* The language: programs, which evaluate text and check statements. Part of <exactmc.h>.
 *
 * A value is a label. Fractions, strings, booleans and lists are the labels of those kinds; every
 * other value (inf, a function, a chain, ...) has the kind EMC_LABEL_OBJECT. Values may outlive
 * their program and pass to another, except that a function runs only in the one that made it. */
#ifndef EXACTMC_LANGUAGE_H
#define EXACTMC_LANGUAGE_H

/* A program starts with the built-ins and no definitions. It reports to its context, which must
 * outlive it. While a call on it is under way, the context's callbacks can only cancel it. */
emc_program *emc_program_new(emc_context *ctx);
void emc_program_free(emc_program *p);

/* An unknown name in a definition fails a load of the definitions alone. In a load of all, it is an
 * error of the statement or definition that holds it. */
typedef enum { EMC_LOAD_ALL, EMC_LOAD_DEFINITIONS } emc_load_mode;

/* Adds the definitions and statements of a text to those so far, and evaluates nothing. `name`
 * stands for the text in errors. The path "-" is standard input. Cost: linear in the text. */
emc_status emc_program_load_text(emc_program *p, const char *name, const char *text, long length,
                                 emc_load_mode mode);
emc_status emc_program_load_file(emc_program *p, const char *path, emc_load_mode mode);

/* Gives a name a value, in place of its last one and of its definition in any text, loaded before
 * or after. If loaded text uses the name, definitions are evaluated again when next needed. Cost:
 * linear in the program. */
emc_status emc_program_bind(emc_program *p, const char *name, emc_label *value);

/* The value of an expression, for which `name` stands in errors. Its paths are relative to the
 * working folder. */
emc_status emc_program_evaluate(emc_label **value, emc_program *p, const char *name,
                                const char *text);

typedef struct {
    const char *name; /* NULL for a positional argument; those come first */
    emc_label *value;
} emc_argument;

/* Calls the built-in, or the function that the program defines, of that name. */
emc_status emc_program_call(emc_label **value, emc_program *p, const char *function,
                            const emc_argument *argument, long count);

/* Its strings are borrowed from the program. */
typedef struct {
    /* "claim", "refute", "theorem" or "counterexample"; "definition" for one with an unknown name
     */
    const char *kind;
    long line;
    const char *label;  /* or title; NULL if there is none */
    const char *source; /* from the last `source` line, or NULL */
    const char *text;   /* the claimed expression, on one line; a block's title; a defined name */
} emc_statement;

long emc_program_statement_count(const emc_program *p);
emc_status emc_program_statement(emc_statement *result, const emc_program *p, long i);

/* Its strings and values are borrowed until the program's next run. Each may be NULL. */
typedef struct {
    bool passed;
    const char *decider;     /* the part of a false claim, or of any refutation, that decided it */
    emc_label *left, *right; /* its two sides, if it is a comparison */
    long tried, met;         /* instances of a block; those that met the assumptions */
    const char *instance;    /* the one that broke a claim, as lines "name = value" */
    bool proved;             /* whether its claims were proved for all values of its parameters */
    const char *region;      /* what those range over */
} emc_outcome;

/* Runs statement i; they may run in any order. An error in the statement is no verdict, but a
 * failure of the call. */
emc_status emc_program_run(emc_outcome *result, emc_program *p, long i);

/* Makes the evaluation, call or run that is under way, or else the next one, fail with EMC_LIMIT.
 * The program is then fit for more. This alone may be called from another thread or a signal
 * handler. It is noticed at each call of a function and each turn of a loop, so a built-in that has
 * begun its mathematics finishes that first. */
void emc_program_cancel(emc_program *p);

/* Any value in the language's syntax, as text to free(). */
emc_status emc_value_text(char **text, const emc_label *value, emc_context *ctx);

/* Values of handles; NULL for NULL. */
emc_label *emc_value_from_vec(const emc_vec *v);
emc_label *emc_value_from_mat(const emc_mat *A);
emc_label *emc_value_from_dist(emc_dist *d);
emc_label *emc_value_from_chain(emc_chain *P);
emc_label *emc_value_from_estimator(emc_estimator *e);

/* Handles of values. Each fails on a value of another kind, and the first two on inf. */
emc_status emc_value_to_vec(emc_vec **v, const emc_label *value, emc_context *ctx);
emc_status emc_value_to_mat(emc_mat **A, const emc_label *value, emc_context *ctx);
emc_status emc_value_to_dist(emc_dist **d, const emc_label *value, emc_context *ctx);
emc_status emc_value_to_chain(emc_chain **P, const emc_label *value, emc_context *ctx);
emc_status emc_value_to_estimator(emc_estimator **e, const emc_label *value, emc_context *ctx);

#endif
