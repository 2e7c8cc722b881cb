#include "chain/annotation.h"

#include "base/memory.h"
#include "chain/chain.h"

#include <string.h>

enum { LONGEST_LIST_OF_NAMES = 200 };

chain_annotation *annotation_new(void)
{
    chain_annotation *a = allocate(1, sizeof *a);
    a->label_names = emc_space_range(0);
    a->reward_names = emc_space_range(0);
    return a;
}

void annotation_free(chain_annotation *a)
{
    if (!a)
        return;
    for (long k = 0; k < emc_space_size(a->label_names); k++)
        deallocate(a->labelled[k].state);
    for (long k = 0; k < emc_space_size(a->reward_names); k++)
        emc_vec_release(a->rewards[k]);
    deallocate(a->labelled);
    deallocate((void *)a->rewards);
    emc_space_release(a->label_names);
    emc_space_release(a->reward_names);
    deallocate(a);
}

long annotation_find_label(const chain_annotation *a, const char *name, long length)
{
    OWNED(emc_label_release) emc_label *key = label_string(name, length);
    return emc_space_find(a->label_names, key);
}

long annotation_declare_label(chain_annotation *a, const char *name, long length)
{
    OWNED(emc_label_release) emc_label *key = label_string(name, length);
    long known = emc_space_size(a->label_names), k = space_intern(a->label_names, key);
    if (k == known) {
        a->labelled = reserve(a->labelled, &a->label_capacity, k + 1, sizeof *a->labelled);
        a->labelled[k] = (state_list){0};
    }
    return k;
}

void annotation_mark(chain_annotation *a, long label, long state)
{
    state_list *list = &a->labelled[label];
    list->state = reserve(list->state, &list->capacity, list->count + 1, sizeof(long));
    list->state[list->count++] = state;
}

bool *annotation_flags(const chain_annotation *a, long label, long size)
{
    bool *marked = allocate(size, sizeof(bool));
    for (long i = 0; i < a->labelled[label].count; i++)
        marked[a->labelled[label].state[i]] = true;
    return marked;
}

long annotation_declare_rewards(chain_annotation *a, const char *name, long length, long size)
{
    OWNED(emc_label_release) emc_label *key = label_string(name, length);
    long known = emc_space_size(a->reward_names), k = space_intern(a->reward_names, key);
    if (k == known) {
        a->rewards = reserve((void *)a->rewards, &a->reward_capacity, k + 1, sizeof *a->rewards);
        a->rewards[k] = emc_vec_new(size);
    }
    return k;
}

/* `names` are the model's labels or its reward structures, and NULL if the chain is no model. */
static emc_status require_some(const emc_space *names, const char *what, const char *files,
                               emc_context *ctx)
{
    if (names && emc_space_size(names) > 0)
        return EMC_OK;
    context_set_invalid(ctx, "the %s has no %s", names ? "model" : "chain", what);
    if (names)
        context_hint(ctx, "those of NAME.tra are read from %s beside it", files);
    else
        context_hint(ctx, "only a chain loaded from a .tra or .drn file has them");
    return EMC_INVALID;
}

/* With no name, there must be only one to choose from. */
static emc_status choose(long *k, const emc_space *names, const char *name, const char *what,
                         emc_context *ctx)
{
    long count = emc_space_size(names);
    OWNED(emc_label_release) emc_label *key = name ? label_string(name, (long)strlen(name)) : NULL;
    *k = key ? emc_space_find(names, key) : count == 1 ? 0 : -1;
    if (*k >= 0)
        return EMC_OK;
    if (key)
        context_set_invalid(ctx, "the model has no %s %s", what, label_brief(key).text);
    else
        context_set_invalid(ctx, "the model has %ld %ss, so name one", count, what);
    SCOPED(text_clear) text_buffer list = {0};
    for (long i = 0; i < count && list.length < LONGEST_LIST_OF_NAMES; i++)
        text_printf(&list, "%s%s", i ? ", " : "", label_brief(emc_space_label(names, i)).text);
    context_hint(ctx, "it has %s", text_view(&list));
    return EMC_INVALID;
}

emc_status emc_labelled(emc_label **states, const emc_chain *P, const char *name, emc_context *ctx)
{
    if (!states || !P || !name)
        return fail(ctx, "the result, the chain and the label's name must not be NULL");
    const chain_annotation *a = P->annotation;
    long k;
    TRY(require_some(a ? a->label_names : NULL, "labels", "NAME.lab", ctx));
    TRY(choose(&k, a->label_names, name, "label", ctx));
    OWNED(deallocate) bool *marked = annotation_flags(a, k, P->size);
    tuple_builder list = {0};
    for (long i = 0; i < P->size; i++)
        if (marked[i])
            tuple_builder_give(&list, label_retain(emc_space_label(P->states, i)));
    *states = tuple_builder_finish(&list);
    return EMC_OK;
}

emc_status emc_rewards(emc_vec **rewards, const emc_chain *P, const char *name, emc_context *ctx)
{
    if (!rewards || !P)
        return fail(ctx, "the result and the chain must not be NULL");
    const chain_annotation *a = P->annotation;
    long k;
    TRY(require_some(a ? a->reward_names : NULL, "rewards", "NAME.srew and NAME.trew", ctx));
    TRY(choose(&k, a->reward_names, name, "reward structure", ctx));
    *rewards = emc_vec_retain(a->rewards[k]);
    return EMC_OK;
}
