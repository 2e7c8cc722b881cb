#include "formats/models/marking.h"

#include "base/memory.h"
#include "chain/chain.h"

marking *marking_new(void)
{
    marking *m = allocate(1, sizeof *m);
    m->label_names = emc_space_range(0);
    m->reward_names = emc_space_range(0);
    return m;
}

void marking_free(marking *m)
{
    if (!m)
        return;
    for (long k = 0; k < emc_space_size(m->label_names); k++)
        deallocate(m->labelled[k].state);
    for (long k = 0; k < emc_space_size(m->reward_names); k++)
        emc_vec_release(m->rewards[k]);
    deallocate(m->labelled);
    deallocate((void *)m->rewards);
    emc_space_release(m->label_names);
    emc_space_release(m->reward_names);
    deallocate(m);
}

static long find_name(const emc_space *names, span name)
{
    emc_label *key = label_string(name.at, span_length(name));
    long index = emc_space_find(names, key);
    emc_label_release(key);
    return index;
}

static long add_name(emc_space *names, span name)
{
    emc_label *key = label_string(name.at, span_length(name));
    long index = space_intern(names, key);
    emc_label_release(key);
    return index;
}

long marking_find_label(const marking *m, span name)
{
    return find_name(m->label_names, name);
}

long marking_label(marking *m, span name)
{
    long known = emc_space_size(m->label_names), k = add_name(m->label_names, name);
    if (k == known) {
        m->labelled = reserve(m->labelled, &m->label_capacity, k + 1, sizeof *m->labelled);
        m->labelled[k] = (state_list){0};
    }
    return k;
}

void marking_mark(marking *m, long label, long state)
{
    state_list *list = &m->labelled[label];
    list->state = reserve(list->state, &list->capacity, list->count + 1, sizeof(long));
    list->state[list->count++] = state;
}

bool *marking_flags(const marking *m, long label, long size)
{
    bool *marked = allocate(size, sizeof(bool));
    for (long i = 0; i < m->labelled[label].count; i++)
        marked[m->labelled[label].state[i]] = true;
    return marked;
}

emc_vec *marking_add_rewards(marking *m, span name, long size)
{
    long k = emc_space_size(m->reward_names);
    if (add_name(m->reward_names, name) < k)
        return NULL;
    m->rewards = reserve((void *)m->rewards, &m->reward_capacity, k + 1, sizeof *m->rewards);
    return m->rewards[k] = emc_vec_new(size);
}

emc_status add_reward(emc_vec *rewards, long state, span field, const source *in)
{
    cell c;
    emc_status status = source_take_cell(&c, in, &field);
    if (status)
        return status;
    if (!cell_is_finite(&c))
        return fail_on(in, in->line, "a reward must be a finite number");
    fmpq_t x;
    fmpq_init(x);
    cell_get_fmpq(x, &c);
    fmpq_add(rewards->entry + state, rewards->entry + state, x);
    fmpq_clear(x);
    cell_clear(&c);
    return source_end_line(in, field);
}

emc_status require_dtmc(const source *in, span type)
{
    if (span_is(type, "dtmc"))
        return EMC_OK;
    emc_status status = fail_at(in, type.at,
                                "the model's type is %s, not a discrete-time Markov "
                                "chain (DTMC)",
                                span_brief(type).text);
    context_hint(in->ctx, span_is(type, "ctmc")
                              ? "export its embedded or uniformised chain instead"
                              : "resolve its choices with a scheduler, and export the chain");
    return status;
}

static void destroy_marking(void *m)
{
    marking_free(m);
}

static const object_type marking_type = {"a model", destroy_marking};

void marking_attach(emc_chain *P, marking *m)
{
    P->annotation = label_object(&marking_type, m);
}

const marking *chain_marking(const emc_chain *P)
{
    return P->annotation ? label_object_data(P->annotation, &marking_type) : NULL;
}

static emc_status find_marking(const marking **m, const emc_chain *P, const char *wanted,
                               emc_context *ctx)
{
    *m = chain_marking(P);
    if (*m)
        return EMC_OK;
    emc_status status = fail(ctx, "the chain has no %s", wanted);
    context_hint(ctx, "only a chain loaded from a .tra or .drn file has them");
    return status;
}

static void hint_names(emc_context *ctx, const emc_space *names)
{
    text_buffer list = {0};
    for (long k = 0; k < emc_space_size(names) && list.length < 200; k++)
        text_printf(&list, "%s%s", k ? ", " : "", label_brief(emc_space_label(names, k)).text);
    context_hint(ctx, "it has %s", text_view(&list));
    text_clear(&list);
}

static emc_status fail_absent(emc_context *ctx, const char *what, const char *extension)
{
    emc_status status = fail(ctx, "the model has no %s", what);
    context_hint(ctx, "those of NAME.tra are read from NAME%s beside it", extension);
    return status;
}

static emc_status fail_unknown(emc_context *ctx, const emc_space *names, const char *what,
                               const char *name)
{
    emc_status status =
        fail(ctx, "the model has no %s \"%s\"", what, span_brief(span_of(name)).text);
    hint_names(ctx, names);
    return status;
}

emc_status emc_labelled(emc_label **states, const emc_chain *P, const char *name, emc_context *ctx)
{
    const marking *m;
    emc_status status = find_marking(&m, P, "labels", ctx);
    if (status)
        return status;
    if (emc_space_size(m->label_names) == 0)
        return fail_absent(ctx, "labels", ".lab");
    long k = marking_find_label(m, span_of(name));
    if (k < 0)
        return fail_unknown(ctx, m->label_names, "label", name);
    bool *marked = marking_flags(m, k, P->size);
    tuple_builder list = {0};
    for (long i = 0; i < P->size; i++)
        if (marked[i])
            tuple_builder_give(&list, label_retain(emc_space_label(P->states, i)));
    deallocate(marked);
    *states = tuple_builder_finish(&list);
    return EMC_OK;
}

emc_status emc_rewards(emc_vec **rewards, const emc_chain *P, const char *name, emc_context *ctx)
{
    const marking *m;
    emc_status status = find_marking(&m, P, "rewards", ctx);
    if (status)
        return status;
    long count = emc_space_size(m->reward_names);
    if (count == 0)
        return fail_absent(ctx, "rewards", ".srew");
    if (!name && count > 1) {
        status = fail(ctx, "the model has %ld reward structures, so name one", count);
        hint_names(ctx, m->reward_names);
        return status;
    }
    long k = name ? find_name(m->reward_names, span_of(name)) : 0;
    if (k < 0)
        return fail_unknown(ctx, m->reward_names, "reward structure", name);
    *rewards = emc_vec_retain(m->rewards[k]);
    return EMC_OK;
}
