/* Text with many long integers in it. Finding their digits can cost more than computing them, so
 * they wait in a batch, which is converted on all threads, each distinct integer once. */
#ifndef REPORT_DIGIT_QUEUE_H
#define REPORT_DIGIT_QUEUE_H

#include "base/text.h"

#include <flint/fmpz.h>

/* Takes the text so far and leaves the buffer empty. */
typedef void text_sink(text_buffer *text);

typedef struct queued_integer queued_integer;

/* Set the first three members, then add to `text` as usual between the integers. */
typedef struct {
    text_buffer *text;
    text_sink *sink; /* called whenever much text is ready; or NULL, to keep it all */
    int threads;
    queued_integer *waiting;
    long count, capacity, limbs;
    long *recent; /* a hash table that forgets: 1 + the index of a waiting integer, or 0 */
} digit_queue;

void digit_queue_add(digit_queue *queue, const fmpz_t n);

/* Call it now and then: it converts a batch that is full, and feeds the sink. */
void digit_queue_drain(digit_queue *queue);

/* Completes the text, which may be read only now, and frees the rest. */
void digit_queue_finish(digit_queue *queue);

#endif
