/* What a model checker's files say of a chain besides its transitions. */
#ifndef FORMATS_MARKING_H
#define FORMATS_MARKING_H

#include "base/space.h"
#include "formats/grid.h"

typedef struct {
    long *state; /* in any order, perhaps with repeats */
    long count, capacity;
} state_list;

struct marking {
    bool is_storm; /* the transitions were in Storm's dialect */
    emc_space *label_names, *reward_names;
    state_list *labelled; /* for each label */
    emc_vec **rewards;    /* for each reward structure */
    long label_capacity, reward_capacity;
};

marking *marking_new(void);
void marking_free(marking *m);

/* The index of a label, or -1; and the same, declaring it if it is new. */
long marking_find_label(const marking *m, span name);
long marking_label(marking *m, span name);
void marking_mark(marking *m, long label, long state);

/* A flag for each of `size` states, to deallocate. */
bool *marking_flags(const marking *m, long label, long size);

/* Declares a reward structure of `size` zeros, and returns it, borrowed; NULL if the name is taken.
 */
emc_vec *marking_add_rewards(marking *m, span name, long size);

/* Adds a reward, which must be a finite number, to a state's. */
emc_status add_reward(emc_vec *rewards, long state, span field, const source *in);

/* The chain takes the marking over; chain_marking is NULL for a chain that has none. */
const marking *chain_marking(const emc_chain *P);
void marking_attach(emc_chain *P, marking *m);

/* The files that go with a .tra file of `size` states. */
emc_status read_label_file(marking *m, long size, source *in);
emc_status read_reward_file(marking *m, long size, source *in);

/* Refuses a type of model, named in the file, unless it is DTMC. */
emc_status require_dtmc(const source *in, span type);

#endif
