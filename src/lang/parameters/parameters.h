/* Parameters, while something that depends on them is evaluated: once for each case, and again on
 * numbers. Nothing that depends on a parameter is remembered from one run to the next. */
#ifndef LANG_PARAMETERS_PARAMETERS_H
#define LANG_PARAMETERS_PARAMETERS_H

#include "lang/eval/eval.h"
#include "lang/program.h"
#include "prove/cases.h"

/* Top-level parameters, and definitions by any_chain and its kin, in the order of the text. */
typedef struct {
    definition **at;
    long count, capacity;
    bool has_limit; /* in a parameter, which that binds */
} parameter_list;

/* Adds those that a tree uses, and those that their conditions name. */
void gather_parameters(parameter_list *list, scope *s, const node *root);
void parameter_list_clear(parameter_list *list);

/* Whether some of them have not been replaced by numbers. */
bool has_free_parameter(const parameter_list *list);

typedef struct session {
    scope *scope;
    exploration *e;
    struct session *outer;
    bool has_variables; /* whether a run has met one that is free */
} session;

/* A session is its machine's until it ends. */
#define SESSION(name, scope)                                                                       \
    SCOPED(session_end) session name;                                                              \
    session_begin(&(name), scope)

void session_begin(session *s, scope *names);
void session_end(session *s);

/* Forgets all that depends on a parameter. */
void forget_parametric(scope *s);

typedef enum { ADMITTED, NOT_ADMITTED, ADMISSION_FAILED } admission;

/* Gives parameters their values for this run, and tests their conditions. The first takes a line
 * of a block that declares some, or defines a family. With no session, all must be replaced. */
admission admit_line(machine *m, const node *line);
admission admit_parameters(machine *m, const parameter_list *list);

/* The error of conditions that no value meets. `line` may be NULL. Returns NULL. */
void *refuse_inadmissible(machine *m, const parameter_list *list, const node *line);

/* Adds the parameters' values in this run, each followed by `end`: "p = 1/2". */
void text_add_parameter(text_buffer *text, machine *m, definition *d, const char *end);
void text_add_parameters(text_buffer *text, machine *m, const parameter_list *list,
                         const char *end);

/* Adds the declarations of those that are free: "real p where 0 < p < 1; integer N". */
void text_add_region(text_buffer *text, const parameter_list *list);

/* Adds the condition that leaves out a case, unless that is the whole region. */
void text_add_exclusion(text_buffer *text, const case_node *leaf);

/* Records that nothing was found either way in the present case. Returns NULL. */
void *fail_undecided_case(machine *m, extent where, const case_node *leaf, const char *what);

/* The value of an expression for all values of its parameters. The handler may be NULL. */
emc_label *evaluate_for_all(scope *s, node *root, const case_handler *handler);

/* One value from those of the cases, which are released; NULL if none has one. */
emc_label *merge_cases(exploration *e, case_node *root, const case_handler *handler,
                       emc_context *ctx);

/* A limit or a derivative. */
emc_label *evaluate_binding(machine *m, node *n, frame *f);

/* The sum of what `terms` gives, as *slot runs from low to high, one of which is a formula. The
 * terms may be numbers or lists of them. *sum stays NULL if there are none. */
typedef struct {
    emc_label **slot;
    const char *name;
    bool (*terms)(emc_label **sum, void *data);
    void *data;
} summand;

bool sum_over_range(emc_label **sum, machine *m, const summand *term, scalar low, scalar high);

/* The same value with each number replaced; it must be a number, or lists of them. */
typedef emc_status scalar_map(scalar *y, scalar x, const void *data, emc_context *ctx);
emc_label *map_numbers(const emc_label *v, scalar_map *f, const void *data, emc_context *ctx);

#endif
