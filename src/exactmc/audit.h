/* Testing another program's draws against a chain. Part of <exactmc.h>. The path "-" is standard
 * input. */
#ifndef EXACTMC_AUDIT_H
#define EXACTMC_AUDIT_H

/* A sequential test that draws come from independent runs of a chain. If they do, the probability
 * that it ever rejects the kernel is at most alpha, however long it runs and however often it is
 * concluded. A NULL where a function needs an object is an error. */
typedef struct emc_audit emc_audit;

enum { EMC_AUDIT_LEAST_TRANSITIONS = 100, EMC_AUDIT_LISTED = 5 };

/* States are indices. */
typedef struct {
    long from, to;
    long count, departures; /* of this transition, and of all from that state */
    double probability;
    double
        sigmas; /* the signed root of the binomial deviance: near standard normal if all is well */
} emc_audit_transition;

/* An error of about `size` in one probability out of that state would have been caught. */
typedef struct {
    long state, departures;
    double size;
} emc_audit_resolution;

typedef struct {
    bool rejected; /* `kernel_rejected`, or a class was `missed` */
    long transitions;
    long runs, thin;
    double log10_evidence; /* of a lower bound on the e-value, which rejects from 1/alpha up */
    long judged_after;     /* the transitions behind that figure */

    long impossible; /* transitions of probability 0; one is enough to reject */
    struct {
        long from, to;
        long line; /* in the file, or 0 */
    } first_impossible;

    long worst_count;
    emc_audit_transition worst[EMC_AUDIT_LISTED];

    /* The kind of step, such as staying put, whose count is the most suspect. */
    struct {
        char description[160];
        long count;
        double expected, sigmas;
    } pattern;

    long unvisited_count, unvisited[EMC_AUDIT_LISTED]; /* how many states, and the first few */
    bool may_be_one_based; /* they were rejected, and pass with 1 taken from each */
    emc_audit_resolution most_visited, least_visited;
    double pattern_resolution; /* the same for the share of all steps that follow a pattern */

    bool kernel_rejected; /* the verdict on the steps alone, to which alpha applies */
    char memory[160];     /* if it rests on a dependence on earlier draws or runs, which; or "" */

    /* A chain made directly by emc_gibbs or emc_metropolis has a target, and the draws cannot
     * follow that unless each closed class holds a run. For other chains these are 0. */
    struct {
        long count, classes; /* the closed classes with no run, and all of them */
        long state;          /* in the first that has none */
    } missed;

    /* Each independent draw counts as a transition from the state 0. An impossible one goes to -1.
     */
    bool independent;
    bool looks_like_run; /* they are correlated from one to the next; this decides nothing */

    /* The chain is a sweep over many states, and was tested one coordinate at a time. No transition
     * is listed, and none has a resolution. */
    bool by_updates;
} emc_audit_result;

/* An observed transition is `thin` >= 1 steps of P, and 0 < alpha < 1. Unless it is one sweep over
 * more than 512 states, it forms the matrix of that power. It takes memory for a count on each
 * entry and up to 50 MB for earlier draws. */
emc_status emc_audit_new(emc_audit **audit, emc_chain *P, long thin, const mpq_t alpha,
                         emc_context *ctx);

/* The same test of draws that should be independent; their indices are into d's support. */
emc_status emc_audit_new_independent(emc_audit **audit, const emc_dist *d, const mpq_t alpha,
                                     emc_context *ctx);
void emc_audit_free(emc_audit *audit);

/* Adds a path of state indices, as a run of its own. Cost: a few bisections of a row for each step,
 * and a conclusion whenever the number of transitions has grown fourfold. */
emc_status emc_audit_add_run(emc_audit *audit, const long *path, long length, emc_context *ctx);

/* Too few transitions are an error, unless one was impossible. Cost: a pass over the visited rows
 * for each coordinate and each pair of them. */
emc_status emc_audit_conclude(emc_audit_result *result, emc_audit *audit, emc_context *ctx);

/* Columns go by their names in the header, or by their positions from 1. */
typedef struct {
    const char *columns; /* "a,b": the coordinates; NULL for all but the bookkeeping */
    const char *chain;   /* a new run starts where it changes; NULL for one such as ".chain" */
    long thin;           /* 0 for what the file states, or else 1 */
} emc_draw_layout;

/* A whole audit of a file with a row for each draw, which is read as a stream. */
emc_status emc_audit_file(emc_audit_result *result, emc_chain *P, const char *path,
                          emc_draw_layout layout, const mpq_t alpha, emc_context *ctx);
emc_status emc_audit_independent_file(emc_audit_result *result, const emc_dist *d, const char *path,
                                      emc_draw_layout layout, const mpq_t alpha, emc_context *ctx);

/* The innovations of a step are what is new in each coordinate, given the last state and the
 * coordinates before it, in standard deviations. Under the model they are independent and standard
 * normal. */
typedef struct {
    bool rejected;
    bool independent, looks_like_run; /* as above */
    long transitions, runs, thin;
    double log10_evidence;
    long judged_after;
    long impossible, impossible_line; /* steps that change what no update could; the first */

    /* The most suspect feature of the innovations, such as "the mean square of the innovation in
     * coordinate 1", and its values. */
    struct {
        char description[160];
        double seen, expected, sigmas;
    } finding;

    double resolution; /* about the least shift in any innovation that would have been caught */
} emc_normal_audit_result;

/* The same for a Gaussian chain, and for independent draws from a normal law. A printed number
 * stands for all that round to it. Cost: the square of the dimension for each draw. */
emc_status emc_audit_gaussian_file(emc_normal_audit_result *result, emc_gaussian *G,
                                   const char *path, emc_draw_layout layout, const mpq_t alpha,
                                   emc_context *ctx);
emc_status emc_audit_normal_file(emc_normal_audit_result *result, emc_normal *law, const char *path,
                                 emc_draw_layout layout, const mpq_t alpha, emc_context *ctx);

#endif
