/* What a model says of a chain besides its transitions: labelled sets of states, and rewards. */
#ifndef CHAIN_ANNOTATION_H
#define CHAIN_ANNOTATION_H

#include "label/space.h"

typedef struct {
    long *state; /* in any order, perhaps with repeats */
    long count, capacity;
} state_list;

typedef struct chain_annotation {
    emc_space *label_names, *reward_names; /* strings */
    state_list *labelled;                  /* for each label */
    emc_vec *
        *rewards; /* for each reward structure, the expected reward of a step from each state */
    long label_capacity, reward_capacity;
} chain_annotation;

chain_annotation *annotation_new(void);
void annotation_free(chain_annotation *a);

/* The index of a label, or -1; and the same, declaring it if it is new. */
long annotation_find_label(const chain_annotation *a, const char *name, long length);
long annotation_declare_label(chain_annotation *a, const char *name, long length);
void annotation_mark(chain_annotation *a, long label, long state);

/* Whether each of `size` states has the label; to deallocate. */
bool *annotation_flags(const chain_annotation *a, long label, long size);

/* The index of a reward structure, which starts as `size` zeros if it is new. */
long annotation_declare_rewards(chain_annotation *a, const char *name, long length, long size);

#endif
