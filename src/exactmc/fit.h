/* Chains from observed paths. Part of <exactmc.h>.
 *
 * `paths` is a tuple of tuples of labels. At an order k > 1, a state is a tuple of k successive
 * values. States ascend if they are numbers, or tuples of numbers of one shape; otherwise they come
 * in first-seen order. Time is linear in the paths. */
#ifndef EXACTMC_FIT_H
#define EXACTMC_FIT_H

/* How often the paths step from each state to each; and the states, unless that is NULL. */
emc_status emc_transition_counts(emc_mat **counts, emc_space **states, const emc_label *paths,
                                 long order, emc_context *ctx);

/* The chain of greatest likelihood. A state with no step from it absorbs. Unless it is in the tuple
 * `absorbing`, which may be NULL, the context hears a note, and the stationary laws of the chain
 * and of those made from it are refused. */
emc_status emc_fit(emc_chain **P, const emc_label *paths, long order, const emc_label *absorbing,
                   emc_context *ctx);

/* The paths in a file, as doc/data-files.md describes it. Zeroed options, or NULL, are the
 * defaults.
 */
typedef struct {
    emc_header header;
    const char *column; /* the name of the column that holds the states, or NULL */
    const char *by;     /* with that, the name of one that tells the paths apart, or NULL */
} emc_path_options;

emc_status emc_load_paths(emc_label **paths, const char *path, const emc_path_options *options,
                          emc_context *ctx);
emc_status emc_load_paths_text(emc_label **paths, const char *text, size_t length, const char *name,
                               const emc_path_options *options, emc_context *ctx);

#endif
