/* Matrices. */
#include "lang/builtin.h"
#include "linalg/dense/matrix.h"

static emc_status run_identity(call *c)
{
    long n = arg_long(c, 0, 0, LONG_MAX);
    return c->status ? c->status : emc_identity(out_mat(c), n, c->ctx);
}

/* Items move as they are, so strings, inf and the way that numbers print survive. */
static emc_status run_transpose(call *c)
{
    emc_label *rows = arg_is(c, 0, VALUE_MODEL) ? arg_rows(c, 0) : arg_list(c, 0);
    if (rows && label_kind(rows) != EMC_LABEL_TUPLE)
        return arg_expected(c, 0, "a list");
    if (!rows)
        return c->status;
    long height = tuple_length(rows), width = 0;
    for (long i = 0; i < height; i++) {
        emc_label *row = tuple_item(rows, i);
        if (label_kind(row) != EMC_LABEL_TUPLE)
            return arg_expected(c, 0, "a list of rows");
        if (i > 0 && tuple_length(row) != width)
            return arg_fail(c, 0, "row %ld has %ld entries, but row 0 has %ld", i,
                            tuple_length(row), width);
        width = tuple_length(row);
    }
    emc_label *columns = tuple_new(width);
    for (long j = 0; j < width; j++) {
        emc_label *column = tuple_new(height);
        for (long i = 0; i < height; i++)
            tuple_give(column, i, label_retain(tuple_item(tuple_item(rows, i), j)));
        tuple_give(columns, j, tuple_seal(column));
    }
    return call_give(c, tuple_seal(columns));
}

static emc_status run_inverse(call *c)
{
    emc_mat *A = arg_mat(c, 0);
    return c->status ? c->status : emc_inverse(out_mat(c), A, c->ctx);
}

static emc_status run_det(call *c)
{
    emc_mat *A = arg_mat(c, 0);
    return c->status ? c->status : matrix_det(out_scalar(c), A, c->ctx);
}

static emc_status run_solve(call *c)
{
    emc_mat *A = arg_mat(c, 0);
    arg_list(c, 1);
    if (arg_is_nested(c, 1)) {
        emc_mat *columns = arg_mat(c, 1);
        return c->status ? c->status : emc_solve_matrix(out_mat(c), A, columns, c->ctx);
    }
    emc_vec *column = arg_vec(c, 1);
    return c->status ? c->status : emc_solve(out_vec(c), A, column, c->ctx);
}

static const builtin rows[] = {
    {"identity", "n", NULL, run_identity, "The n by n identity matrix.", "identity(2)",
     "[[1, 0], [0, 1]]"},
    {"transpose", "A", NULL, run_transpose, "The list of a matrix's columns.",
     "transpose([[1, 2, 3], [4, 5, 6]])", "[[1, 4], [2, 5], [3, 6]]"},
    {"inverse", "A", NULL, run_inverse, "The inverse of a matrix; an error if it is singular.",
     "inverse([[2, 1], [1, 2]])", "[[2/3, -1/3], [-1/3, 2/3]]"},
    {"det", "A", NULL, run_det, "The determinant.", "det([[1/2, 1], [1, 3]])", "1/2"},
    {"solve", "A, b", NULL, run_solve,
     "The x with A @ x == b, for a nonsingular A and a list or matrix b.",
     "solve([[2, 1], [1, 2]], [1, 0])", "[2/3, -1/3]"},
    {0},
};

const builtin_topic algebra_topic = {"Matrices", rows};
