/* What a model checker's files hold besides the transitions. */
#ifndef FORMATS_MODEL_H
#define FORMATS_MODEL_H

#include "chain/annotation.h"
#include "formats/read.h"
#include "linalg/sparse/sparse.h"

typedef enum { PRISM_TRA, STORM_TRA, STORM_DRN } model_dialect;

struct model_file {
    model_dialect dialect;
    chain_annotation *annotation;
    /* From a .drn file, until the probabilities are settled: for each transition that has rewards,
     * a cell for each reward structure in turn. */
    grid transition_rewards;
};

model_file *model_file_new(model_dialect dialect);
void model_file_free(model_file *m);

/* Takes the type of model that the file names, if that is DTMC or CTMC. */
emc_status read_model_type(grid *g, const source *in, span type);

/* The lines of "i j x" or "i x:j x:j ...", among `size` states, that end a .tra or .trew file. */
emc_status read_transition_lines(grid *g, long size, source *in);

/* A model's sorted grid, and the matrix that was made of it: of probabilities, or of rates. */
typedef struct {
    const grid *grid;
    const sparse_mat *matrix;
    bool transposed; /* from how the file has it */
} loaded_model;

/* Adds the transition rewards, and reads the files that lie beside a .tra file, if it has a path.
 */
emc_status complete_model(const loaded_model *m, const char *path, const source *in);

emc_status read_label_file(chain_annotation *a, long size, source *in);

/* These add a .srew or a .trew file to a structure's rewards. */
emc_status read_state_rewards(emc_vec *rewards, const loaded_model *m, source *in);
emc_status read_transition_rewards(emc_vec *rewards, const loaded_model *m, source *in);

/* The index of a reward structure, which is declared if it is new. */
emc_status model_declare_rewards(long *index, const grid *g, span name, const source *in);

/* Adds the next word of a line to a state's reward. */
emc_status take_state_reward(emc_vec *rewards, long state, const source *in, span *line);

/* Adds a transition's reward, times its probability or rate, to that of the state that it leaves.
 * The column may be EVERY_TARGET. */
enum { EVERY_TARGET = -2 };
emc_status add_transition_reward(emc_vec *rewards, const cell *c, const loaded_model *m,
                                 const source *in);

#endif
