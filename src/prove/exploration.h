/* An exploration from the inside. */
#ifndef PROVE_EXPLORATION_H
#define PROVE_EXPLORATION_H

#include "prove/binding.h"
#include "prove/search.h"

typedef struct {
    region *region;
    case_node *branch;
} waiting_case;

struct exploration {
    emc_context *ctx;
    emc_context *scratch; /* for questions whose failure is no error */
    ring *R;
    searcher searcher;

    waiting_case *waiting;
    long count, capacity, runs;
    case_node *root;

    waiting_case present;
    bool is_numeric, is_admitted, is_cut_short, was_proving;
    binding *bindings; /* the innermost */
};

/* Decides the question if it has one answer throughout a region, as far as can be proved. */
typedef enum { ANSWER_NO, ANSWER_YES, ANSWER_VARIES } answer;
answer ask_region(exploration *e, region *r, scalar x, sign_set wanted);

/* A factor of x whose sign must be known for the question, and the signs to tell from the rest. */
bool find_open_factor(scalar *factor, sign_set *signs, region *r, scalar x, sign_set wanted);

/* The oracle's parts for a formula that holds a bound variable. */
binding *innermost_binding(const exploration *e, scalar x);
emc_status test_bound(bool *holds, binding *b, scalar x, sign_set wanted);
sign_set known_bound(binding *b, scalar x);

#endif
