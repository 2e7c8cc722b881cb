/* Answering a run's questions, and dividing its case when the answer varies. */
#ifndef PROVE_DIVIDE_H
#define PROVE_DIVIDE_H

#include "prove/exploration.h"

oracle exploration_oracle(exploration *e);

/* Takes the case's region over. */
void exploration_wait(exploration *e, waiting_case c);

#endif
