/* A space starts as the range 0..size-1, which stores nothing. A few other labels are kept in an
 * array and searched in turn; more get a hash table, of indices only, as a chain may have 10^7. */
#include "label/space.h"

#include "base/memory.h"

#include <flint/ulong_extras.h>

enum { FEW_LABELS = 8 };

typedef struct {
    uint32_t hash;
    uint32_t position; /* the index plus 1, or 0 in an empty slot */
} slot;

struct emc_space {
    long references;
    long size, capacity;
    emc_label **label; /* NULL for a range */
    long slots;        /* a power of two, at least twice the size; or 0 */
    slot *table;
    emc_label *names; /* of the labels' coordinates, or NULL */
};

emc_space *emc_space_range(long size)
{
    if (size < 0)
        return NULL;
    emc_space *S = allocate(1, sizeof *S);
    S->references = 1;
    S->size = size;
    return S;
}

emc_space *emc_space_retain(emc_space *S)
{
    S->references++;
    return S;
}

void emc_space_release(emc_space *S)
{
    if (!S || --S->references > 0)
        return;
    for (long i = 0; S->label && i < S->size; i++)
        emc_label_release(S->label[i]);
    deallocate(S->label);
    deallocate(S->table);
    emc_label_release(S->names);
    deallocate(S);
}

void space_set_names(emc_space *S, emc_label *names)
{
    S->names = names ? label_retain(names) : NULL;
}

emc_label *emc_space_names(const emc_space *S)
{
    return S->names;
}

long emc_space_size(const emc_space *S)
{
    return S->size;
}

emc_label *emc_space_label(const emc_space *S, long i)
{
    return i < 0 || i >= S->size ? NULL : S->label ? S->label[i] : label_small(i);
}

bool space_is_range(const emc_space *S)
{
    return !S->label;
}

/* The slot that holds the label, or the empty one where it belongs. NULL matches no label. */
static slot *probe(const emc_space *S, const emc_label *a, uint32_t hash)
{
    for (long at = hash;; at++) {
        slot *here = S->table + (at & (S->slots - 1));
        if (here->position == 0 ||
            (a && here->hash == hash && emc_label_equal(S->label[here->position - 1], a)))
            return here;
    }
}

long emc_space_find(const emc_space *S, const emc_label *a)
{
    if (!S->label) {
        long i = label_is_small(a) ? label_small_value(a) : -1;
        return i >= 0 && i < S->size ? i : -1;
    }
    if (S->table)
        return (long)probe(S, a, (uint32_t)label_hash(a))->position - 1;
    for (long i = 0; i < S->size; i++)
        if (emc_label_equal(S->label[i], a))
            return i;
    return -1;
}

static void grow_table(emc_space *S)
{
    slot *old = S->table;
    long old_slots = S->slots;
    S->slots = 2L << FLINT_BIT_COUNT(S->size + 1);
    S->table = allocate(S->slots, sizeof *S->table);
    for (long k = 0; old && k < old_slots; k++)
        if (old[k].position != 0)
            *probe(S, NULL, old[k].hash) = old[k];
    for (long i = 0; !old && i < S->size; i++) {
        uint32_t hash = (uint32_t)label_hash(S->label[i]);
        *probe(S, NULL, hash) = (slot){hash, (uint32_t)i + 1};
    }
    deallocate(old);
}

static long append(emc_space *S, emc_label *a)
{
    bool was_range = !S->label;
    if (was_range && a == label_small(S->size))
        return S->size++;
    S->label = reserve(S->label, &S->capacity, S->size + 1, sizeof *S->label);
    for (long i = 0; was_range && i < S->size; i++)
        S->label[i] = label_small(i);
    S->label[S->size] = label_retain(a);
    return S->size++;
}

long space_intern(emc_space *S, emc_label *a)
{
    if (!S->label || S->size < FEW_LABELS) {
        long i = emc_space_find(S, a);
        return i >= 0 ? i : append(S, a);
    }
    if (2 * (S->size + 1) > S->slots)
        grow_table(S);
    uint32_t hash = (uint32_t)label_hash(a);
    slot *here = probe(S, a, hash);
    if (here->position == 0)
        *here = (slot){hash, (uint32_t)append(S, a) + 1};
    return (long)here->position - 1;
}

long space_intern_integer(emc_space *S, scalar n)
{
    emc_label *a =
        COEFF_IS_MPZ(n.fraction.num) ? label_from_scalar(n) : label_small(n.fraction.num);
    long i = space_intern(S, a);
    emc_label_release(a);
    return i;
}

emc_status require_tuple(emc_context *ctx, const emc_label *a, const char *what)
{
    if (label_kind(a) != EMC_LABEL_TUPLE)
        return fail(ctx, "%s must be a list, not %s", what, label_kind_name(a));
    return EMC_OK;
}

emc_status emc_space_new(emc_space **S, emc_label *labels, emc_context *ctx)
{
    TRY(require_tuple(ctx, labels, "the states"));
    OWNED(emc_space_release) emc_space *space = emc_space_range(0);
    for (long i = 0; i < tuple_length(labels); i++) {
        long first = space_intern(space, tuple_item(labels, i));
        if (first != i)
            return fail(ctx, "the state %s is listed twice, as items %ld and %ld",
                        label_brief(tuple_item(labels, i)).text, first, i);
    }
    *S = TAKE(space);
    return EMC_OK;
}

bool space_equal(const emc_space *S, const emc_space *T)
{
    if (S->size != T->size || !S->label != !T->label)
        return false;
    for (long i = 0; S != T && S->label && i < S->size; i++)
        if (!emc_label_equal(S->label[i], T->label[i]))
            return false;
    return true;
}

bool space_has_shape(const emc_space *S, const emc_label *a)
{
    long to_try = S->label ? S->size : FLINT_MIN(S->size, 1);
    for (long i = 0; i < to_try; i++)
        if (label_same_shape(emc_space_label(S, i), a))
            return true;
    return false;
}

emc_label *space_select(const emc_space *S, const long *indices, long count)
{
    emc_label *tuple = tuple_new(count);
    tuple->lists_states = true;
    for (long k = 0; k < count; k++)
        tuple_give(tuple, k, label_retain(emc_space_label(S, indices ? indices[k] : k)));
    return tuple_seal(tuple);
}

emc_label *space_to_tuple(const emc_space *S)
{
    return space_select(S, NULL, S->size);
}
