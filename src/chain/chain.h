/* Finite chains from the inside. */
#ifndef CHAIN_CHAIN_H
#define CHAIN_CHAIN_H

#include "base/graph.h"
#include "base/space.h"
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
    augmentation augmented;
    struct chain_annotation *annotation; /* a loaded model's labels and rewards, or NULL */
    emc_label *memo; /* an object in which later layers keep what they have worked out */

    /* Guesses at a stationary law, which are checked before use; either may be NULL. */
    scaled_vec *candidate;
    emc_chain *relative; /* a simpler chain that should have the same one */

    emc_chain *root; /* if not NULL, the chain is root^exponent */
    long exponent;

    /* Each is NULL until it is first needed. Read them through the functions below. */
    sparse_mat *matrix;
    chain_classes *classes;
    scaled_vec *class_law;
    scaled_vec *pi;
    struct linear_solver *solver;
    struct chain_core *core;
};

/* A chain whose step the caller knows to be stochastic. It takes `step` over, so do not clear that;
 * it retains `states` (NULL: 0..n-1) and copies `candidate` (NULL: none), which holds weights. */
emc_chain *chain_from_operator(emc_space *states, linear_operator *step,
                               const scaled_vec *candidate);
emc_chain *chain_from_stochastic(emc_space *states, sparse_mat *matrix,
                                 const scaled_vec *candidate);

/* The same from any matrix, once it is found to be square, stochastic and within the limits. */
emc_status chain_from_sparse(emc_chain **P, emc_space *states, sparse_mat *matrix,
                             emc_context *ctx);

/* Refuses a chain of this many states and stored transitions. */
emc_status require_chain_size(emc_context *ctx, double states, double transitions);

/* The stationary law if it has been found, else the candidate or NULL; borrowed. */
const scaled_vec *chain_known_law(const emc_chain *P);

/* State i, for a message. */
brief chain_state_brief(const emc_chain *P, long i);

/* The results of these are borrowed from the chain. */
emc_status chain_matrix(sparse_mat **matrix, emc_chain *P, emc_context *ctx);
const chain_classes *chain_get_classes(emc_chain *P);
const long *chain_periods(emc_chain *P);

/* The stationary law, over all states and reduced; an error that names the closed classes if there
 * are several. */
emc_status chain_pi(const scaled_vec **pi, emc_chain *P, emc_context *ctx);

/* laws[k] is the stationary law of the k-th closed class, over that class's members alone. */
emc_status chain_class_laws(const scaled_vec **laws, emc_chain *P, emc_context *ctx);

/* `what` names the result that needs it: "the reversal". */
emc_status require_one_closed_class(emc_context *ctx, emc_chain *P);
emc_status require_irreducible(emc_context *ctx, emc_chain *P, const char *what);

/* Initialises `law`, on success only, to a checked start or, for NULL, to the stationary law. */
emc_status chain_start(scaled_vec *law, emc_chain *P, const emc_vec *start, emc_context *ctx);

/* Replaces `law` by law P^t. */
emc_status chain_advance(scaled_vec *law, emc_chain *P, long t, emc_context *ctx);

/* Sets u, which is initialised, to the solution of u - P u = f - pi f with pi u = 0. The
 * factorisation is kept for the next f. */
emc_status chain_poisson(scaled_vec *u, emc_chain *P, const scaled_vec *f, emc_context *ctx);

/* The sum of pi_i g_i u_i for that u, which costs less than u. */
emc_status chain_poisson_form(fmpq_t form, emc_chain *P, const scaled_vec *g, const scaled_vec *f,
                              emc_context *ctx);

#endif
