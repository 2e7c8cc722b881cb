/* Families of probability lists or of chains, whose members are made one at a time. */
#ifndef SAMPLER_FAMILY_H
#define SAMPLER_FAMILY_H

#include "base/random.h"
#include "chain/chain.h"

typedef struct family {
    long count, made; /* members */
    long n, rows;     /* a member is `rows` lists of n weights: one, or n for a chain */
    bool of_chains;
    long *weight;
    void (*advance)(struct family *f); /* sets the weights to those of member number `made` */

    long most; /* the sum of a row; in a random family, the largest weight */
    random_stream stream;
    emc_family kind;
    long *order; /* a shuffle of the states, so that no structure lines up with their numbers */
} family;

/* All whose probabilities are multiples of 1/q; and some that are drawn from a seed. */
emc_status family_all(family **f, long n, long q, bool of_chains, emc_context *ctx);
emc_status family_random(family **f, long count, long n, bool of_chains, emc_family kind,
                         uint64_t seed, emc_context *ctx);

/* What those two share: it checks the sizes, and leaves `advance` to be set. */
emc_status family_new(family **f, double count, long n, bool of_chains, emc_context *ctx);
void family_free(family *f);
DEFINE_OWNED(family_free)

emc_chain *family_next_chain(family *f);
emc_vec *family_next_weights(family *f);

/* Refuses a family whose members cannot all be held at once. */
emc_status require_listable(emc_context *ctx, const family *f);

/* These list a whole family, and free it. */
emc_status family_list_chains(emc_chain ***chains, family *f, emc_context *ctx);
emc_status family_list_weights(emc_mat **weights, family *f, emc_context *ctx);

#endif
