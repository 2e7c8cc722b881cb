/* Finite distributions from the inside. */
#ifndef DIST_DIST_H
#define DIST_DIST_H

#include "label/space.h"
#include "number/vector.h"

struct emc_dist {
    long references;
    emc_space *support;
    vector prob; /* positive and reduced; the weights sum to the scale */
};

/* The law with weight i on label i of a space. The weights are nonnegative and not all 0, and
 * scalar_is_zero tells which are. */
emc_dist *dist_from_weights(emc_space *labels, const vector *weights);

/* The same law with its values ascending. They are numbers, or tuples of them in one shape. */
emc_status dist_sorted(emc_dist **sorted, const emc_dist *d, emc_context *ctx);

/* Gathers such weights on plain labels, merging equal ones. A zeroed builder is empty. */
typedef struct {
    emc_space *support;
    scalar *weight;
    long capacity;
} dist_builder;

#define DIST_BUILDER(name) SCOPED(dist_builder_clear) dist_builder name = {0}

void dist_builder_add(dist_builder *builder, emc_label *value, scalar weight);
void dist_builder_clear(dist_builder *builder);

/* Empties the builder, which must hold some positive weight. */
emc_dist *dist_builder_finish(dist_builder *builder);

/* What the functions of the same names in exactmc/ do with fractions, in any domain. */
emc_status dist_binomial(emc_dist **d, long n, scalar p, emc_context *ctx);
emc_status dist_beta_binomial(emc_dist **d, long n, scalar a, scalar b, emc_context *ctx);
emc_status dist_equal(bool *equal, const emc_dist *d, const emc_dist *e, emc_context *ctx);
emc_status dist_prob(scalar *p, const emc_dist *d, const emc_label *value, emc_context *ctx);
void dist_event_prob(scalar *p, const emc_dist *d, const bool *event);
emc_status dist_tv(scalar *distance, const emc_dist *d, const emc_dist *e, emc_context *ctx);
emc_status vec_tv(scalar *distance, const emc_vec *p, const emc_vec *q, emc_context *ctx);
emc_status dist_moment(scalar *moment, const emc_dist *d, const emc_vec *f, long k,
                       emc_context *ctx);
emc_status dist_variance(scalar *variance, const emc_dist *d, const emc_vec *f, emc_context *ctx);
emc_status sample_autocov(scalar *autocov, const emc_vec *x, long lag, emc_context *ctx);

#endif
