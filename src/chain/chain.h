/* Finite chains from the inside. */
#ifndef CHAIN_CHAIN_H
#define CHAIN_CHAIN_H

#include "base/graph.h"
#include "label/space.h"
#include "linalg/solve/markov.h"
#include "linalg/sparse/operator.h"

/* Classes are ordered by their first states, and the members of each ascend. */
typedef struct {
    long count;
    long *class_of; /* of each state, and then of the inner vertices of a network */
    long *place;    /* of each state among the members of its class */
    grouping states;
    bool *is_closed;
    long closed_count;
    long *closed; /* the closed classes, ascending */
    long *period; /* of each class, or 0 if it has no cycle; NULL until chain_periods is called */
} chain_classes;

static inline long class_size(const chain_classes *classes, long c)
{
    return group_size(&classes->states, c);
}

static inline const long *class_members(const chain_classes *classes, long c)
{
    return group_members(&classes->states, c);
}

/* An augmented chain's step is `forget`, then the step of `base`, then `emit`. */
typedef struct {
    emc_chain *base;    /* the chain of x; NULL if the chain is not augmented */
    sparse_mat *forget; /* row [x, z] has one entry, so forget->column[i] is the x of pair i */
    sparse_mat *emit;   /* row x is the law of the pair; pairs are numbered as its entries are */
} augmentation;

struct emc_chain {
    long references;
    long size;
    emc_space *states;
    linear_operator step; /* stochastic, with positive weights and coefficients */
    bool has_target;      /* made directly by gibbs or metropolis, to draw from all its states */
    emc_label *invented;  /* NULL, or a state that fit made absorbing for want of data */
    augmentation augmented;
    struct chain_annotation *annotation; /* a loaded model's labels and rewards, or NULL */
    emc_label *memo; /* an object in which later layers keep what they have worked out */

    /* Guesses at a stationary law. */
    vector candidate;     /* or empty */
    bool keeps_candidate; /* whether it is stationary by the way that the chain was made */
    emc_chain *relative;  /* NULL, or a simpler chain whose stationary laws this one has too */

    emc_chain *root; /* if not NULL, the chain is root^exponent */
    long exponent;

    /* Each is NULL or empty until it is first needed. Read them through the functions below. */
    sparse_mat *matrix;
    chain_classes *classes;
    vector_array class_laws;
    vector padded_law; /* the only one of those, with 0 at the transient states */
    const vector *pi;  /* one of the last two */
    markov_system system;
    computation *network_system;
    struct chain_core *core;
    struct far_times *far;
};

/* A chain whose step the caller knows to be stochastic. It takes `step` over, so do not clear that;
 * it retains `states` (NULL: 0..n-1) and copies `candidate` (NULL: none), which holds weights. */
emc_chain *chain_from_operator(emc_space *states, linear_operator *step, const vector *candidate);
emc_chain *chain_from_stochastic(emc_space *states, sparse_mat *matrix, const vector *candidate);

/* The same from the rows of a square matrix; the builder is finished. */
emc_chain *chain_from_rows(emc_space *states, sparse_builder *rows, const vector *candidate);

/* The same from any matrix, once it is found to be square, stochastic and within the limits. */
emc_status chain_from_sparse(emc_chain **P, emc_space *states, sparse_mat *matrix,
                             emc_context *ctx);

/* The square matrix with x[k] at (from[k], to[k]), which are in range; repeats add. */
sparse_mat *sparse_from_transitions(long size, const long *from, const long *to, const emc_vec *x);

/* A chain that is made from one with an invented row has no stationary law either. */
void chain_inherit_invented(emc_chain *P, const emc_chain *source);
emc_status require_no_invented_row(emc_context *ctx, const emc_chain *P);

/* Refuses a chain of this many states and stored transitions. */
emc_status require_chain_size(emc_context *ctx, double states, double transitions);

/* The stationary law if it has been found, else the candidate or NULL; borrowed. */
const vector *chain_known_law(const emc_chain *P);

/* State i, for a message. */
brief chain_state_brief(const emc_chain *P, long i);

/* The results of these are borrowed from the chain. */
emc_status chain_matrix(sparse_mat **matrix, emc_chain *P, emc_context *ctx);
const chain_classes *chain_get_classes(emc_chain *P);
const long *chain_periods(emc_chain *P);

/* The stationary law, over all states and reduced; an error that names the closed classes if there
 * are several. */
emc_status chain_pi(const vector **pi, emc_chain *P, emc_context *ctx);

/* laws[k] is the stationary law of the k-th closed class, over that class's members alone. */
emc_status chain_class_laws(const vector **laws, emc_chain *P, emc_context *ctx);

/* `what` names the result that needs it: "the reversal". */
emc_status require_one_closed_class(emc_context *ctx, emc_chain *P);
emc_status require_irreducible(emc_context *ctx, emc_chain *P, const char *what);

/* A checked start or, for NULL, the stationary law. */
emc_status chain_start(vector *law, emc_chain *P, const emc_vec *start, emc_context *ctx);

/* Replaces `law` by law P^t. */
emc_status chain_advance(vector *law, emc_chain *P, long t, emc_context *ctx);

/* Sets u to the solution of u - P u = f - pi f with pi u = 0. The
 * factorisation is kept for the next f. */
emc_status chain_poisson(vector *u, emc_chain *P, const vector *f, emc_context *ctx);

/* The sum of pi_i g_i u_i for that u, which costs less than u. */
emc_status chain_poisson_form(scalar *form, emc_chain *P, const vector *g, const vector *f,
                              emc_context *ctx);

/* What the functions of the same names in exactmc/ give as fractions, in any domain. */
emc_status chain_distance(scalar *distance, emc_chain *P, const emc_vec *start, long t,
                          emc_context *ctx);
/* These take a time that is a whole formula; the first takes an integer too. With no start, the
 * distance is that from the worst. */
emc_status chain_marginal(emc_vec **law, emc_chain *P, const emc_vec *start, scalar t,
                          emc_context *ctx);
emc_status chain_distance_at(scalar *distance, emc_chain *P, const emc_vec *start, scalar t,
                             emc_context *ctx);

/* Fails if some probability is a formula. `what` names the result that has none. */
emc_status require_numeric_chain(emc_context *ctx, const emc_chain *P, const char *what);

emc_status chain_worst_distance(scalar *distance, emc_chain *P, long t, emc_context *ctx);
emc_status chain_mixing_time(scalar *t, emc_chain *P, scalar eps, emc_context *ctx);
emc_status chain_path_prob(scalar *p, emc_chain *P, const long *path, long length,
                           const emc_vec *start, emc_context *ctx);
emc_status chain_kemeny(scalar *constant, emc_chain *P, emc_context *ctx);

#endif
