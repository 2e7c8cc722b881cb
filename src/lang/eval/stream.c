#include "lang/eval/stream.h"

#include "base/memory.h"
#include "lang/eval/call.h"

/* An inner loop runs over a short list many times, and its chains keep what they have worked out.
 */
enum { HEAVIEST_LISTED = 1 << 14 };

typedef struct {
    item_source source;
    emc_label *item;
} stream;

static void stream_free(void *data)
{
    stream *s = data;
    s->source.release(s->source.state);
    release(s->item);
    deallocate(s);
}

static const value_type stream_type = {.base = {"a list", stream_free}};

bool call_may_stream(const call *c, const item_source *items)
{
    const arguments *given = c->state->given;
    return given->first && given->site == c->state->m->looped_over &&
           (double)items->count * items->item_weight > HEAVIEST_LISTED;
}

emc_status call_give_items(call *c, const item_source *items)
{
    if (call_may_stream(c, items)) {
        stream *s = allocate(1, sizeof *s);
        s->source = *items;
        return call_give(c, value_object(&stream_type, s));
    }
    emc_label *list = tuple_new(items->count);
    for (long i = 0; i < items->count; i++)
        tuple_give(list, i, items->next(items->state));
    items->release(items->state);
    return call_give(c, tuple_seal(list));
}

/* The body of the definition that a node names, or NULL. */
static node *body_of(const node *n)
{
    return n->kind == NODE_DEFINED ? n->definition->body : NULL;
}

emc_label *evaluate_items(machine *m, node *n, frame *f)
{
    const node *outer = m->looped_over;
    m->looped_over = n;
    for (const node *maker = body_of(n); maker; maker = body_of(maker))
        m->looped_over = maker;
    emc_label *items = f ? evaluate(m, n, f) : evaluate_root(m, n);
    m->looped_over = outer;
    if (!items || !value_data(items, &stream_type))
        return require_list(m, items, n);
    for (node *holder = n; holder; holder = body_of(holder))
        release(TAKE(holder->value)); /* a stream serves one loop, once */
    return items;
}

long item_count(const emc_label *items)
{
    const stream *s = value_data(items, &stream_type);
    return s ? s->source.count : tuple_length(items);
}

emc_label *next_item(const emc_label *items, long i)
{
    if (label_kind(items) == EMC_LABEL_TUPLE)
        return tuple_item(items, i);
    stream *s = value_data(items, &stream_type);
    release(s->item);
    return s->item = s->source.next(s->source.state);
}
