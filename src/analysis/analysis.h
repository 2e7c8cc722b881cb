/* The chief facts about a chain, all at once: classes, stationary laws, absorption and moments. */
#ifndef ANALYSIS_ANALYSIS_H
#define ANALYSIS_ANALYSIS_H

#include "chain/chain.h"

/* Where the chain ends, from some of its transient states. */
typedef struct {
    long count;     /* 0 if no state is transient */
    long transient; /* if this is more than `count`, the whole table was too large */
    long *from;
    emc_mat *probability; /* a row for each of those, and a column for each closed class */
    emc_vec *steps;       /* expected, until a closed class is entered */
} absorption_facts;

typedef struct {
    const char *name;
    long states;
    emc_vec *probability, *steps; /* one entry each; NULL unless there is one initial state */
} label_facts;

typedef enum {
    MOMENT_MEAN,
    MOMENT_VARIANCE,
    MOMENT_ASYMPTOTIC_VARIANCE,
    MOMENT_IAT,              /* unless the variance is 0 */
    MOMENT_AVERAGE_VARIANCE, /* unless N is 0 */
    MOMENT_ESS,              /* unless either is; it may be infinite */
    MOMENT_COUNT
} moment_index;

/* The stationary moments of an observable. */
typedef struct {
    emc_vec *value;              /* by moment_index; NULL if no observable was given */
    emc_vec *autocov, *autocorr; /* from lag 0; the second is NULL if the variance is 0 */
    long N;                      /* 0 if no average was asked for */
} moment_facts;

/* Start it zeroed, and clear it after a failure too. It borrows from the chain. */
typedef struct {
    const emc_space *states;
    long transitions;
    const chain_classes *classes;
    const long *period; /* of each class; NULL in continuous time, where steps are times */
    bool reversible;    /* where the chain is irreducible */
    emc_vec **law;      /* for each closed class, over its members */
    absorption_facts absorption;
    long initial; /* the one state labelled "init", or -1 */
    label_facts *label;
    long label_count;
    moment_facts moments;
} analysis;

void analysis_clear(analysis *a);

/* All but the moments. Unless `all_starts` is set, a very large table of absorption probabilities
 * is cut to the row of one state. */
emc_status analyze_chain(analysis *a, emc_chain *P, bool all_starts, emc_context *ctx);

/* The moments of f up to a lag, and those of its average over N steps unless N is 0. */
emc_status analyze_values(moment_facts *m, emc_chain *P, emc_vec *f, long last_lag, long N,
                          emc_context *ctx);

/* The same in continuous time, with the lags 0, 1, ... in its units. */
emc_status analyze_ctmc(analysis *a, const emc_ctmc *C, bool all_starts, emc_context *ctx);
emc_status analyze_ctmc_values(moment_facts *m, emc_ctmc *C, const emc_vec *f, long last_lag,
                               emc_context *ctx);

/* Whether some of its numbers are deferred fractions; see number/real/deferred.h. */
bool analysis_has_deferred(const analysis *a);

#endif
