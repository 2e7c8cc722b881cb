/* Products and powers of lists that are vectors and matrices. */
#include "lang/value/arithmetic.h"

#include "linalg/recurrence/power.h"

static bool is_matrix(const emc_label *list)
{
    return tuple_length(list) > 0 && label_kind(tuple_item(list, 0)) == EMC_LABEL_TUPLE;
}

static long column_count(const emc_label *list)
{
    return tuple_length(is_matrix(list) ? tuple_item(list, 0) : list);
}

static emc_status check_operand(const emc_label *list, const char *what, emc_context *ctx)
{
    return is_matrix(list) ? require_matrix_value(ctx, list, what)
                           : require_vector_value(ctx, list, what);
}

static emc_label *product_of_matrices(const emc_label *a, const emc_label *b, emc_context *ctx)
{
    emc_mat *A = NULL, *B = NULL, *AB = NULL;
    bool ok = value_to_mat(&A, a, "the left side", ctx) == EMC_OK &&
              value_to_mat(&B, b, "the right side", ctx) == EMC_OK &&
              emc_matrix_product(&AB, A, B, ctx) == EMC_OK;
    emc_label *product = ok ? value_from_mat(AB) : NULL;
    emc_mat_release(AB);
    emc_mat_release(A);
    emc_mat_release(B);
    return product;
}

/* Row by row of a, and then column by column of b. */
static emc_label *product_by_dots(const emc_label *a, const emc_label *b, emc_context *ctx)
{
    if (!is_matrix(a) && !is_matrix(b))
        return list_dot(a, b, -1, ctx);
    long length = is_matrix(a) ? tuple_length(a) : column_count(b);
    emc_label *list = tuple_new(length);
    for (long i = 0; i < length; i++) {
        emc_label *item =
            is_matrix(a) ? product_by_dots(tuple_item(a, i), b, ctx) : list_dot(a, b, i, ctx);
        if (!item) {
            emc_label_release(list);
            return NULL;
        }
        tuple_give(list, i, item);
    }
    return tuple_seal(list);
}

emc_label *matrix_product(const emc_label *a, const emc_label *b, emc_context *ctx)
{
    if (check_operand(a, "the left side of @", ctx) != EMC_OK ||
        check_operand(b, "the right side of @", ctx) != EMC_OK)
        return NULL;
    if (column_count(a) != tuple_length(b)) {
        context_set_invalid(ctx, "the sizes in @ differ: %ld %s on the left, %ld %s on the right",
                            column_count(a), is_matrix(a) ? "columns" : "entries", tuple_length(b),
                            is_matrix(b) ? "rows" : "entries");
        return NULL;
    }
    if (!is_matrix(a) || !is_matrix(b))
        return product_by_dots(a, b, ctx);
    double entries = (double)tuple_length(a) * (double)column_count(b);
    if (require_room(ctx, entries, 1, "the matrix product") != EMC_OK)
        return NULL;
    return product_of_matrices(a, b, ctx);
}

emc_label *matrix_power(const emc_label *a, scalar k, emc_context *ctx)
{
    OWNED(emc_mat_release) emc_mat *A = NULL, *power = NULL;
    bool ok = value_to_mat(&A, a, "the base of ^", ctx) == EMC_OK &&
              matrix_power_by(&power, A, k, ctx) == EMC_OK;
    return ok ? value_from_mat(power) : NULL;
}

bool value_has_rows(const emc_label *v)
{
    return value_get_type(v) && value_get_type(v)->row;
}

emc_label *value_as_matrix(const emc_label *v, emc_context *ctx)
{
    if (!value_has_rows(v))
        return label_retain((emc_label *)v);
    const value_type *type = value_get_type(v);
    long n = emc_space_size(type->states(value_data(v, type)));
    if (require_room(ctx, (double)n * (double)n, 1, "the matrix") != EMC_OK)
        return NULL;
    OWNED(emc_label_release) emc_label *rows = tuple_new(n);
    for (long i = 0; i < n; i++) {
        emc_label *row;
        if (type->row(&row, value_data(v, type), i, ctx) != EMC_OK)
            return NULL;
        tuple_give(rows, i, row);
    }
    return tuple_seal(TAKE(rows));
}

emc_label *value_to_match(const emc_label *v, const emc_label *other, emc_context *ctx)
{
    return label_kind(other) == EMC_LABEL_TUPLE ? value_as_matrix(v, ctx)
                                                : label_retain((emc_label *)v);
}
