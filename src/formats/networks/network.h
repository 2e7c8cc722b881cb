/* Bayesian networks of discrete variables. */
#ifndef FORMATS_NETWORK_H
#define FORMATS_NETWORK_H

#include "formats/names.h"
#include "linalg/sparse/sparse.h"

typedef struct {
    name_set states;
    long parents, *parent;
    long line; /* of its declaration, and then of its table */

    /* Its table has a row for each choice of the parents' states, with the last parent fastest. */
    long first_row, rows; /* there are none until it is read */
} network_variable;

typedef struct {
    emc_space *names; /* of the variables, as strings */
    network_variable *variable;
    long count, capacity;
    grid tables; /* one below the other */
} network;

void network_clear(network *net);

static inline long state_count(const network_variable *v)
{
    return v->states.spellings.length;
}

/* A network in the Bayesian Interchange Format, into a zeroed one. */
bool is_bif(span bytes, const char *name);
emc_status read_bif(network *net, source *in);

/* Refuses the variables so far, if their joint law would be too long to list. */
emc_status require_network_size(const network *net, const source *in);

/* The joint law of the network in a file, with its variables' names. */
emc_status load_network(emc_dist **d, span bytes, const char *name, emc_load_options options,
                        emc_context *ctx);

#endif
