/* Making, reading and releasing labels. */
#include "label/label.h"

#include "base/memory.h"
#include "number/fraction.h"
#include "number/real/deferred.h"

#include <string.h>

/* The sum of two weights cannot overflow. */
#define WEIGHT_MAX (1L << 61)

static emc_label *label_new(emc_label_kind kind, long items)
{
    emc_label *a = allocate(1, sizeof *a + items * sizeof *a->item);
    a->references = 1;
    a->kind = kind;
    a->plain = kind != EMC_LABEL_OBJECT;
    return a;
}

emc_label *label_take_scalar(scalar *x)
{
    scalar taken = *x;
    *x = SCALAR_ZERO;
    if (scalar_is_integer(taken) && !COEFF_IS_MPZ(taken.fraction.num))
        return label_small(taken.fraction.num);
    emc_label *a = label_new(EMC_LABEL_NUMBER, 0);
    a->as.number = taken;
    a->plain = scalar_is_rational(taken);
    return a;
}

emc_label *label_from_scalar(scalar x)
{
    scalar copy = SCALAR_ZERO;
    scalar_set(&copy, x);
    return label_take_scalar(&copy);
}

emc_status label_intern_scalar(emc_label **a, scalar x, emc_context *ctx)
{
    SCALAR(interned);
    scalar_set(&interned, x);
    TRY(scalar_intern(&interned, ctx));
    *a = label_take_scalar(&interned);
    if (!label_is_immediate(*a))
        (*a)->plain = true;
    return EMC_OK;
}

emc_label *label_take_number(fmpq_t x)
{
    return label_take_scalar((scalar *)x);
}

emc_label *label_number(const fmpq_t x)
{
    return label_from_scalar(scalar_of_fraction(x));
}

emc_label *emc_label_integer(long n)
{
    fmpq_t x;
    fmpq_init(x);
    fmpz_set_si(fmpq_numref(x), n);
    return label_take_number(x);
}

emc_label *emc_label_number(const mpq_t x)
{
    if (mpz_sgn(mpq_denref(x)) <= 0)
        return NULL;
    fmpq_t copy;
    fraction_import(copy, x);
    return label_take_number(copy);
}

emc_label *label_string(const char *text, long length)
{
    emc_label *a = label_new(EMC_LABEL_STRING, 0);
    a->as.string = copy_text(text, length);
    return a;
}

emc_label *emc_label_string(const char *text)
{
    return label_string(text, (long)strlen(text));
}

emc_label *emc_label_boolean(bool truth)
{
    return label_boolean(truth);
}

emc_label *tuple_new(long length)
{
    emc_label *tuple = label_new(EMC_LABEL_TUPLE, length);
    tuple->as.tuple.length = length;
    return tuple;
}

emc_label *tuple_seal(emc_label *tuple)
{
    long weight = tuple_length(tuple);
    tuple->depth = 1;
    for (long i = 0; i < tuple_length(tuple); i++) {
        const emc_label *item = tuple->item[i];
        if (label_is_immediate(item))
            continue;
        tuple->plain &= item->plain;
        tuple->depth = FLINT_MAX(tuple->depth, item->depth + 1);
        weight = FLINT_MIN(weight + label_weight(item), WEIGHT_MAX);
    }
    tuple->as.tuple.weight = weight;
    return tuple;
}

emc_label *emc_label_tuple(emc_label *const *items, long length)
{
    if (length < 0)
        return NULL;
    emc_label *tuple = tuple_new(length);
    for (long i = 0; i < length; i++)
        tuple_give(tuple, i, label_retain(items[i]));
    return tuple_seal(tuple);
}

void tuple_builder_give(tuple_builder *builder, emc_label *item)
{
    builder->item =
        reserve(builder->item, &builder->capacity, builder->length + 1, sizeof *builder->item);
    builder->item[builder->length++] = item;
}

emc_label *tuple_builder_finish(tuple_builder *builder)
{
    emc_label *tuple = tuple_new(builder->length);
    for (long i = 0; i < builder->length; i++)
        tuple_give(tuple, i, builder->item[i]);
    builder->length = 0;
    tuple_builder_clear(builder);
    return tuple_seal(tuple);
}

void tuple_builder_clear(tuple_builder *builder)
{
    for (long i = 0; i < builder->length; i++)
        emc_label_release(builder->item[i]);
    deallocate(builder->item);
    *builder = (tuple_builder){0};
}

emc_label *label_object(const object_type *type, void *data)
{
    emc_label *a = label_new(EMC_LABEL_OBJECT, 0);
    a->as.object.type = type;
    a->as.object.data = data;
    return a;
}

const object_type *label_object_type(const emc_label *a)
{
    return label_kind(a) == EMC_LABEL_OBJECT ? a->as.object.type : NULL;
}

void *label_object_data(const emc_label *a, const object_type *type)
{
    return label_object_type(a) == type ? a->as.object.data : NULL;
}

emc_label *emc_label_retain(emc_label *a)
{
    return label_retain(a);
}

void emc_label_release(emc_label *a)
{
    if (!a || label_is_immediate(a) || --a->references > 0)
        return;
    if (a->kind == EMC_LABEL_NUMBER)
        scalar_clear(&a->as.number);
    else if (a->kind == EMC_LABEL_STRING)
        deallocate(a->as.string);
    else if (a->kind == EMC_LABEL_TUPLE)
        for (long i = 0; i < tuple_length(a); i++)
            emc_label_release(a->item[i]);
    else if (a->as.object.type->destroy)
        a->as.object.type->destroy(a->as.object.data);
    deallocate(a);
}

emc_label_kind emc_label_get_kind(const emc_label *a)
{
    return label_kind(a);
}

bool emc_label_get_number(mpq_t x, const emc_label *a)
{
    bool is_number = label_kind(a) == EMC_LABEL_NUMBER || label_kind(a) == EMC_LABEL_BOOLEAN;
    return is_number && scalar_get_fraction(x, label_scalar(a));
}

const char *emc_label_get_string(const emc_label *a)
{
    return label_kind(a) == EMC_LABEL_STRING ? a->as.string : NULL;
}

bool emc_label_get_boolean(const emc_label *a)
{
    return label_is_true(a);
}

long emc_label_length(const emc_label *a)
{
    return label_kind(a) == EMC_LABEL_TUPLE ? tuple_length(a) : -1;
}

emc_label *emc_label_item(const emc_label *a, long i)
{
    return i >= 0 && i < emc_label_length(a) ? tuple_item(a, i) : NULL;
}

long label_weight(const emc_label *a)
{
    return label_kind(a) == EMC_LABEL_TUPLE ? a->as.tuple.weight : 0;
}

emc_status require_label_size(emc_context *ctx, const emc_label *a)
{
    if (label_kind(a) != EMC_LABEL_TUPLE)
        return EMC_OK;
    TRY(require_within(ctx, EMC_MAX_NESTING, a->depth, "the list"));
    return require_within(ctx, EMC_MAX_ITEMS, (double)label_weight(a),
                          "the list, with the lists inside it,");
}

emc_status vec_from_tuple(emc_vec **v, const emc_label *tuple, const char *what, emc_context *ctx)
{
    for (long i = 0; i < tuple_length(tuple); i++) {
        const emc_label *item = tuple_item(tuple, i);
        if (label_kind(item) != EMC_LABEL_NUMBER && label_kind(item) != EMC_LABEL_BOOLEAN)
            return fail(ctx, "entry %ld of %s is %s, not a number", i, what, label_kind_name(item));
    }
    *v = emc_vec_new(tuple_length(tuple));
    for (long i = 0; i < tuple_length(tuple); i++)
        scalar_set((*v)->at + i, label_scalar(tuple_item(tuple, i)));
    return EMC_OK;
}
