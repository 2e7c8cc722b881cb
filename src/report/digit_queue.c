#include "report/digit_queue.h"

#include "base/memory.h"
#include "base/random.h"
#include "number/batch.h"
#include "number/fraction.h"

#include <string.h>

enum {
    LONG_LIMBS = 4, /* a shorter integer is converted at once */
    BATCH_LIMBS = 1 << 19,
    SINK_BYTES = 1 << 18, /* so that the text stays in the cache */
    RECENT_SLOTS = 1 << 10
};

struct queued_integer {
    long at;    /* where its digits go in the text */
    long first; /* the one that holds its value and digits: itself, or an earlier equal */
    mpz_t value;
    char *digits;
};

static void convert(digit_queue *queue)
{
    char **digits = allocate(queue->count, sizeof *digits);
    mpz_srcptr *values = allocate(queue->count, sizeof *values);
    long distinct = 0;
    for (long i = 0; i < queue->count; i++) {
        if (queue->waiting[i].first == i) {
            digits[distinct] = queue->waiting[i].digits;
            values[distinct++] = queue->waiting[i].value;
        }
    }
    batch_get_decimal(digits, values, distinct, FLINT_MAX(queue->threads, 1));
    deallocate(digits);
    deallocate(values);
}

/* Opens the text at the place of each waiting integer and puts its digits there. */
static void splice(digit_queue *queue)
{
    text_buffer *text = queue->text;
    long start = queue->waiting[0].at, end = text->length;
    char *between = copy_text(text_view(text) + start, end - start);
    text->length = start;
    for (long i = 0; i < queue->count; i++) {
        const queued_integer *n = &queue->waiting[i];
        long next = i + 1 < queue->count ? n[1].at : end;
        text_add(text, queue->waiting[n->first].digits);
        text_add_bytes(text, between + (n->at - start), next - n->at);
        if (queue->sink && text->length >= SINK_BYTES)
            queue->sink(text);
    }
    deallocate(between);
}

static void end_batch(digit_queue *queue)
{
    if (queue->count == 0)
        return;
    convert(queue);
    splice(queue);
    for (long i = 0; i < queue->count; i++) {
        if (queue->waiting[i].first == i) {
            mpz_clear(queue->waiting[i].value);
            deallocate(queue->waiting[i].digits);
        }
    }
    queue->count = queue->limbs = 0;
    deallocate(queue->recent);
    queue->recent = NULL;
}

static void add_long(digit_queue *queue, const mpz_t value)
{
    if (!queue->recent)
        queue->recent = allocate(RECENT_SLOTS, sizeof(long));
    long size = (long)mpz_size(value), i = queue->count++;
    uint64_t hash = mix_bits(mpz_getlimbn(value, 0) ^ mpz_getlimbn(value, size - 1));
    long *slot = &queue->recent[hash % RECENT_SLOTS];
    queue->waiting = reserve(queue->waiting, &queue->capacity, i + 1, sizeof(queued_integer));
    queued_integer *n = &queue->waiting[i];
    n->at = queue->text->length;
    if (*slot == 0 || mpz_cmp(queue->waiting[*slot - 1].value, value) != 0) {
        *slot = i + 1;
        mpz_init_set(n->value, value);
        n->digits = reallocate(NULL, (long)mpz_sizeinbase(value, 10) + 2, 1);
    }
    n->first = *slot - 1;
    queue->limbs += size;
}

void digit_queue_drain(digit_queue *queue)
{
    /* A batch holds a few integers however long they are, so that each thread has one. */
    bool is_full = queue->limbs >= BATCH_LIMBS && queue->count >= 2L * queue->threads;
    if (is_full || (queue->sink && queue->text->length >= SINK_BYTES)) {
        end_batch(queue);
        if (queue->sink)
            queue->sink(queue->text);
    }
}

void digit_queue_add(digit_queue *queue, const fmpz_t n)
{
    if (COEFF_IS_MPZ(*n) && fmpz_size(n) >= LONG_LIMBS)
        add_long(queue, COEFF_TO_PTR(*n));
    else
        text_add_integer(queue->text, n);
}

void digit_queue_finish(digit_queue *queue)
{
    end_batch(queue);
    deallocate(queue->waiting);
    queue->waiting = NULL;
    queue->capacity = 0;
}
