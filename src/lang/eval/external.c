#include "lang/eval/external.h"

#include "base/memory.h"
#include "label/space.h"
#include "lang/eval/function.h"

typedef struct {
    external_fn *tabulate;
    void *owner;
    long id;
    emc_space *foreseen;
    emc_label *values; /* at those */
} external;

static void external_destroy(void *data)
{
    external *f = data;
    emc_space_release(f->foreseen);
    release(f->values);
    deallocate(f);
}

const value_type external_type = {.base = {"a function", external_destroy}};

emc_label *external_new(external_fn *tabulate, void *owner, long id)
{
    external *f = allocate(1, sizeof *f);
    *f = (external){tabulate, owner, id, emc_space_range(0), NULL};
    return value_object(&external_type, f);
}

static emc_label *pack(emc_label *const *item, long count)
{
    emc_label *list = tuple_new(count);
    for (long i = 0; i < count; i++)
        tuple_give(list, i, label_retain(item[i]));
    return tuple_seal(list);
}

emc_label *apply_external(machine *m, const emc_label *function, const arguments *given)
{
    const external *f = value_data(function, &external_type);
    if (given->positional < given->count) {
        context_set_invalid(m->ctx, "a function from another program takes no named arguments");
        return NULL;
    }
    OWNED(release)
    emc_label *x =
        given->count == 1 ? label_retain(*given->value) : pack(given->value, given->count);
    long known = label_is_plain(x) ? emc_space_find(f->foreseen, x) : -1;
    if (known >= 0)
        return label_retain(tuple_item(f->values, known));
    OWNED(release) emc_label *asked = pack(&x, 1);
    OWNED(release) emc_label *values = NULL;
    if (f->tabulate(&values, f->owner, f->id, asked) != EMC_OK)
        return NULL;
    return label_retain(tuple_item(values, 0));
}

static external *arg_external(const call *c, long i)
{
    return c->status || !c->argument[i] ? NULL : value_data(c->argument[i], &external_type);
}

void call_foresee_items(call *c, long i, const emc_label *list)
{
    external *f = arg_external(c, i);
    if (!f)
        return;
    OWNED(emc_space_release) emc_space *distinct = emc_space_range(0);
    for (long k = 0; k < tuple_length(list); k++)
        space_intern(distinct, tuple_item(list, k));
    OWNED(release) emc_label *asked = space_to_tuple(distinct);
    emc_label *values;
    if (arg_check(c, i, f->tabulate(&values, f->owner, f->id, asked)) != EMC_OK)
        return;
    emc_space_release(f->foreseen);
    release(f->values);
    f->foreseen = TAKE(distinct);
    f->values = values;
}

void call_foresee(call *c, long i, const emc_space *S)
{
    if (arg_external(c, i))
        call_foresee_items(c, i, call_keep(c, space_to_tuple(S)));
}
