/* From the fields of a row to the state that they spell. */
#ifndef REGRESS_AUDIT_STATES_H
#define REGRESS_AUDIT_STATES_H

#include "regress/audit/coordinates.h"

/* Those at column[0..count): one for each coordinate, or just one, which holds a whole list. */
typedef struct {
    const span *row;
    const long *column;
    long count;
} state_fields;

/* The values of the coordinates, as a new tuple; NULL if a list has too few or too many. */
emc_label *read_values(const state_coordinates *C, state_fields fields);

typedef struct {
    long start, length, state;
} known_spelling;

/* A program writes a state the same way each time, so most rows need only a look-up. A zeroed
 * reader can be cleared. */
typedef struct {
    const state_coordinates *coordinates;
    long shift;        /* is added to each number */
    text_buffer text;  /* the spellings already read, one after another */
    emc_space *hashes; /* of each of them */
    known_spelling *spelling;
    long capacity;
} state_reader;

void state_reader_init(state_reader *reader, const state_coordinates *C, long shift);
void state_reader_clear(state_reader *reader);

/* The index of the state, or -1. */
long read_state(state_reader *reader, state_fields fields);

#endif
