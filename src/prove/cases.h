/* Exploring a computation for all values of its variables. It is run once for each case. When it
 * asks a question whose answer differs within the case, the case is divided: the run goes on in one
 * part, and the others wait their turn. So the cases always cover all values.
 *
 *     while (exploration_next(e)) {
 *         ... compute, with numbers from exploration_variable ...
 *         if (exploration_end_run(e))
 *             ... the result holds throughout the present case ...
 *     }
 */
#ifndef PROVE_CASES_H
#define PROVE_CASES_H

#include "formula/substitute.h"

typedef struct exploration exploration;

/* While it lives, the context's indeterminates belong to its ring. */
exploration *exploration_new(emc_context *ctx);
void exploration_free(exploration *e);
DEFINE_OWNED(exploration_free)

ring *exploration_ring(const exploration *e);

/* Starts a run in the next case, unless there is none or there have been too many. */
bool exploration_next(exploration *e);
bool exploration_is_complete(const exploration *e);

/* Drops the cases that wait, and has the whole space wait in their place. */
void exploration_restart(exploration *e);

/* Allows far less work from now on, as the answer is known and only an error could change it. */
void exploration_hurry(exploration *e);

/* Starts a run in which each variable is a number. It is no case. */
void exploration_start_at(exploration *e, const assignment *point);

/* False if the run was cut short, so that its result is to be ignored. Its case waits again; a
 * run on numbers is for the caller to repeat. */
bool exploration_end_run(exploration *e);

/* Says whether the run is now past the conditions on its variables. It starts out among them. */
void exploration_set_admitted(exploration *e, bool is_admitted);

/* What a variable is in this run. `usual` is a likely value. Returns its symbol. */
long exploration_variable(scalar *x, exploration *e, const void *owner, long index,
                          const char *name, bool is_integer, scalar usual);

/* Narrows the case to where x is positive, for a condition that is part of the variables' meaning.
 * *holds says whether anything is left. */
emc_status exploration_require(bool *holds, exploration *e, scalar x);

/* A point of the case that was last run, if one was found; and another, drawn at random. */
bool exploration_point(assignment *point, exploration *e);
bool exploration_draw(assignment *point, exploration *e, long attempt);

/* Says what was tried in order to find a point. */
void text_add_attempts(text_buffer *text, const exploration *e);

/* The tree of cases. A node is where the sign of a value is in a set. */
typedef struct case_node {
    scalar value;
    sign_set signs;
    bool is_own;     /* whether it arose in the computation, and not in its conditions */
    assignment pins; /* that hold from here on */
    struct case_node *parent, *first, *next;
    emc_label *result; /* the caller's to set at a leaf, and to release */
} case_node;

case_node *exploration_root(const exploration *e);
case_node *exploration_branch(const exploration *e);

/* Adds "p < 1/2" for such a condition. */
void text_add_condition(text_buffer *text, scalar value, sign_set signs, bool as_latex);

#endif
