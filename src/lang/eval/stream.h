/* Long lists that a loop runs over, whose items are made one at a time and never held together. */
#ifndef LANG_EVAL_STREAM_H
#define LANG_EVAL_STREAM_H

#include "lang/eval/eval.h"

typedef struct {
    long count;
    double item_weight;              /* the numbers in one item */
    emc_label *(*next)(void *state); /* a new reference */
    void (*release)(void *state);
    void *state;
} item_source;

/* Whether the call is the list of a loop, which can take these items as they come. */
bool call_may_stream(const call *c, const item_source *items);

/* Gives the items as a built-in's result, in a stream if it may and else in a list. It takes the
 * state over. */
emc_status call_give_items(call *c, const item_source *items);

/* The list of a loop, or a stream in its place. The frame is NULL if the node stands by itself. */
emc_label *evaluate_items(machine *m, node *n, frame *f);

long item_count(const emc_label *items);

/* Item i, borrowed until the next call. Ask for each once, in order. */
emc_label *next_item(const emc_label *items, long i);

#endif
