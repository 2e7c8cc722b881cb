#include "lang/value/value.h"

#include "base/memory.h"
#include "lang/eval/external.h"
#include "lang/eval/function.h"

value_kind value_get_kind(const emc_label *v)
{
    switch (label_kind(v)) {
    case EMC_LABEL_NUMBER:
        return VALUE_NUMBER;
    case EMC_LABEL_STRING:
        return VALUE_STRING;
    case EMC_LABEL_BOOLEAN:
        return VALUE_BOOLEAN;
    case EMC_LABEL_TUPLE:
        return VALUE_LIST;
    default:
        break;
    }
    const value_type *type = value_get_type(v);
    if (value_get_style(v))
        return VALUE_NUMBER;
    return type == &closure_type || type == &builtin_type || type == &external_type ? VALUE_FUNCTION
                                                                                    : VALUE_MODEL;
}

emc_label *value_object(const value_type *type, void *data)
{
    return label_object(&type->base, data);
}

void *value_data(const emc_label *v, const value_type *type)
{
    return label_object_data(v, &type->base);
}

const value_type *value_get_type(const emc_label *v)
{
    return (const value_type *)label_object_type(v);
}

void description_give(description *d, const char *key, emc_label *value, int flags)
{
    d->part[d->count].key = key;
    d->part[d->count].value = value;
    d->part[d->count++].flags = flags;
}

void description_clear(description *d)
{
    while (d->count > 0)
        emc_label_release(d->part[--d->count].value);
}

emc_status value_describe(description *d, const emc_label *v, emc_context *ctx)
{
    *d = (description){0};
    emc_status status = value_get_type(v)->describe(d, v->as.object.data, ctx);
    if (status != EMC_OK)
        description_clear(d);
    return status;
}

emc_label *value_inf(void)
{
    return label_from_scalar(SCALAR_INFINITY);
}

emc_label *value_from_vec(const emc_vec *v)
{
    emc_label *list = tuple_new(v->length);
    for (long i = 0; i < v->length; i++)
        tuple_give(list, i, label_from_scalar(v->at[i]));
    return tuple_seal(list);
}

emc_label *value_from_mat(const emc_mat *A)
{
    long rows = emc_mat_rows(A), columns = emc_mat_columns(A);
    emc_label *list = tuple_new(rows);
    for (long i = 0; i < rows; i++) {
        emc_label *row = tuple_new(columns);
        for (long j = 0; j < columns; j++)
            tuple_give(row, j, label_from_scalar(*mat_at(A, i, j)));
        tuple_give(list, i, tuple_seal(row));
    }
    return tuple_seal(list);
}

static const char *kind_or_inf(const emc_label *v)
{
    return value_is_inf(v) ? "inf" : label_kind_name(v);
}

emc_status value_to_plain(emc_label **plain, emc_label *v, const char *what, emc_context *ctx)
{
    if (label_is_plain(v)) {
        *plain = label_retain(v);
        return EMC_OK;
    }
    if (value_get_kind(v) == VALUE_NUMBER && !value_is_inf(v))
        return label_intern_scalar(plain, value_scalar(v), ctx);
    if (label_kind(v) != EMC_LABEL_TUPLE)
        return fail(ctx, "%s may hold only finite numbers, strings, booleans and lists, not %s",
                    what, kind_or_inf(v));
    OWNED(emc_label_release) emc_label *list = tuple_new(tuple_length(v));
    for (long i = 0; i < tuple_length(v); i++)
        TRY(value_to_plain(list->item + i, tuple_item(v, i), what, ctx));
    *plain = tuple_seal(TAKE(list));
    return EMC_OK;
}

/* The first item of a list that is neither a finite number nor a boolean, or -1. */
static long find_non_number(const emc_label *list)
{
    for (long i = 0; i < tuple_length(list); i++)
        if (!value_is_scalar(tuple_item(list, i)) || value_is_inf(tuple_item(list, i)))
            return i;
    return -1;
}

static void copy_entries(scalar *entries, const emc_label *list)
{
    for (long i = 0; i < tuple_length(list); i++)
        scalar_set(entries + i, value_scalar(tuple_item(list, i)));
}

emc_status require_vector_value(emc_context *ctx, const emc_label *v, const char *what)
{
    if (label_kind(v) != EMC_LABEL_TUPLE)
        return fail(ctx, "%s must be a list of numbers, not %s", what, label_kind_name(v));
    long bad = find_non_number(v);
    if (bad >= 0)
        return fail(ctx, "entry %ld of %s is %s, not a finite number", bad, what,
                    kind_or_inf(tuple_item(v, bad)));
    return EMC_OK;
}

emc_status value_to_vec(emc_vec **vec, const emc_label *v, const char *what, emc_context *ctx)
{
    TRY(require_vector_value(ctx, v, what));
    *vec = emc_vec_new(tuple_length(v));
    copy_entries((*vec)->at, v);
    return EMC_OK;
}

static emc_status check_row(const emc_label *rows, long i, const char *what, emc_context *ctx)
{
    const emc_label *row = tuple_item(rows, i);
    if (label_kind(row) != EMC_LABEL_TUPLE)
        return fail(ctx, "%s must be a matrix, a list of rows, but row %ld is %s", what, i,
                    label_kind_name(row));
    if (tuple_length(row) != tuple_length(tuple_item(rows, 0)))
        return fail(ctx, "row %ld of %s has length %ld, but row 0 has length %ld", i, what,
                    tuple_length(row), tuple_length(tuple_item(rows, 0)));
    long bad = find_non_number(row);
    if (bad >= 0)
        return fail(ctx, "entry [%ld][%ld] of %s is %s, not a finite number", i, bad, what,
                    kind_or_inf(tuple_item(row, bad)));
    return EMC_OK;
}

emc_status require_matrix_value(emc_context *ctx, const emc_label *v, const char *what)
{
    if (label_kind(v) != EMC_LABEL_TUPLE)
        return fail(ctx, "%s must be a matrix, a list of rows, not %s", what, label_kind_name(v));
    for (long i = 0; i < tuple_length(v); i++)
        TRY(check_row(v, i, what, ctx));
    return EMC_OK;
}

emc_status value_to_mat(emc_mat **A, const emc_label *v, const char *what, emc_context *ctx)
{
    TRY(require_matrix_value(ctx, v, what));
    long rows = tuple_length(v), columns = rows > 0 ? tuple_length(tuple_item(v, 0)) : 0;
    *A = emc_mat_new(rows, columns);
    for (long i = 0; i < rows && columns > 0; i++)
        copy_entries(mat_at(*A, i, 0), tuple_item(v, i));
    return EMC_OK;
}
