/* The status and the opaque handles. Part of <exactmc.h>. */
#ifndef EXACTMC_TYPES_H
#define EXACTMC_TYPES_H

/* The values are the command's exit statuses. */
typedef enum { EMC_OK = 0, EMC_INVALID = 2, EMC_LIMIT = 3 } emc_status;

typedef struct emc_context emc_context;       /* limits, callbacks and the last error */
typedef struct emc_vec emc_vec;               /* a vector of rationals */
typedef struct emc_mat emc_mat;               /* a dense matrix of rationals */
typedef struct emc_label emc_label;           /* a number, string, boolean or tuple of labels */
typedef struct emc_space emc_space;           /* distinct labels, in order */
typedef struct emc_partition emc_partition;   /* a summary: the label that each state shows */
typedef struct emc_dist emc_dist;             /* a finite distribution */
typedef struct emc_chain emc_chain;           /* a finite Markov chain */
typedef struct emc_ctmc emc_ctmc;             /* one in continuous time */
typedef struct emc_observable emc_observable; /* a function of the state of a chain */
typedef struct emc_estimator emc_estimator;   /* an average along a chain */
typedef struct emc_normal emc_normal;         /* a multivariate normal law */
typedef struct emc_gaussian emc_gaussian;     /* a normal law's sampler, or an autoregression */
typedef struct emc_program emc_program;       /* definitions and statements in the language */

#endif
