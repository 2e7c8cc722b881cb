/* A statement with parameters, as far as one run of one instance goes. */
#ifndef LANG_CLAIMS_TRIAL_H
#define LANG_CLAIMS_TRIAL_H

#include "lang/claims/judge.h"
#include "lang/parameters/parameters.h"

typedef enum {
    RUN_HOLDS,
    RUN_VACUOUS, /* its claims hold, but check nothing */
    RUN_BROKEN,
    RUN_ERROR,
    RUN_INADMISSIBLE,
    RUN_ABSENT /* a loop has no item at that turn, in this case */
} run_result;

typedef struct {
    session *session;
    const node *root;
    const parameter_list *parameters;

    /* The instance: an index for each loop, and the greatest length that its list has had. */
    long loops, *turn, *length;

    /* Of the last run. */
    const node *stop; /* the line that broke or failed */
    finding found;
    const node *vacuous; /* what decided a claim that was vacuously true */
} trial;

void trial_init(trial *t, session *s, const node *root, const parameter_list *parameters);
void trial_clear(trial *t);

/* Goes through the lines once, in the present case or at the present point. */
run_result trial_run(trial *t, bool judges_claims);

/* Moves on to the next instance, if there is one. */
bool trial_advance(trial *t);

/* The values and definitions of the last run, as lines to paste; to deallocate. */
char *trial_instance(const trial *t);

/* What the statement ranges over; to deallocate. */
char *trial_region(const trial *t);

#endif
