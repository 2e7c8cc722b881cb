/* Matrices, eigenvalues, and the functions whose values may be irrational. */
#include "lang/builtin.h"
#include "lang/value/inexact.h"

typedef emc_status rounded_fn(mpq_t y, const mpq_t x, long digits, emc_context *ctx);

/* The function at the first argument (side 0) or at one of its ends, or NULL after an error. */
static emc_label *rounded_at(call *c, rounded_fn *function, long digits, int side)
{
    fmpq_t x;
    fmpq_init(x);
    mpq_ptr argument = call_mpq(c), y = call_mpq(c);
    fmpq center = value_view_number(c->argument[0]);
    if (side != 0)
        value_get_end(x, c->argument[0], side);
    fmpq_get_mpq(argument, side != 0 ? x : &center);
    emc_status status = function(y, argument, digits, c->ctx);
    fmpq_set_mpq(x, y);
    emc_label *value = status == EMC_OK ? value_from_rounded(x, digits) : NULL;
    fmpq_clear(x);
    return value;
}

/* The function rises, so its values at the ends of a rounded argument bound the truth. */
static emc_label *carry_bounds(call *c, rounded_fn *function, long digits)
{
    emc_label *y = rounded_at(c, function, digits, 0);
    fmpq_t end;
    fmpq_init(end);
    for (int side = -1; side <= 1 && y; side += 2) {
        const emc_label *bound = call_keep(c, rounded_at(c, function, digits, side));
        if (bound) {
            value_get_end(end, bound, side);
            value_widen(&y, end);
            continue;
        }
        if (c->ctx->error.status == EMC_INVALID)
            arg_fail(c, 0, "this is rounded too coarsely to tell it from 0");
        emc_label_release(y);
        y = NULL;
    }
    fmpq_clear(end);
    return y;
}

static emc_status run_rounded(call *c, rounded_fn *function)
{
    mpq_srcptr x = arg_mpq(c, 0);
    long digits = arg_digits(c, 1);
    if (c->status)
        return c->status;
    if (!value_is_rounded(c->argument[0]))
        return function(out_rounded(c, digits), x, digits, c->ctx);
    if (digits == 0)
        return arg_fail(c, 0, "this is rounded, so the result needs digits= too");
    return call_give(c, carry_bounds(c, function, digits));
}

static emc_status run_sqrt(call *c)
{
    return run_rounded(c, emc_sqrt);
}

static emc_status run_exp(call *c)
{
    return run_rounded(c, emc_exp);
}

static emc_status run_log(call *c)
{
    return run_rounded(c, emc_log);
}

static emc_status run_identity(call *c)
{
    long n = arg_long(c, 0, 0, LONG_MAX);
    return c->status ? c->status : emc_identity(out_mat(c), n, c->ctx);
}

/* Items move as they are, so strings, inf and rounded numbers survive. */
static emc_status run_transpose(call *c)
{
    emc_label *rows = arg_list(c, 0);
    if (c->status)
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
    return c->status ? c->status : emc_det(out_mpq(c), A, c->ctx);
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

static emc_status run_charpoly(call *c)
{
    emc_mat *A = arg_mat(c, 0);
    return c->status ? c->status : emc_charpoly(out_vec(c), A, c->ctx);
}

static emc_status run_eigenvalues(call *c)
{
    emc_mat *A = arg_mat(c, 0);
    long digits = arg_digits(c, 1);
    return c->status ? c->status : emc_eigenvalues(out_rounded_vec(c, digits), A, digits, c->ctx);
}

static const builtin rows[] = {
    {"sqrt", "x, digits=", NULL, run_sqrt,
     "The square root: exact if it is rational, or correctly rounded to `digits`.",
     "[sqrt(9/4), sqrt(2, digits=6)]", "[3/2, 1.41421]"},
    {"exp", "x, digits=", NULL, run_exp, "The exponential, correctly rounded to `digits`.",
     "exp(1, digits=6)", "2.71828"},
    {"log", "x, digits=", NULL, run_log, "The natural logarithm, correctly rounded to `digits`.",
     "log(2, digits=6)", "0.693147"},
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
    {"charpoly", "A", NULL, run_charpoly,
     "The coefficients of det(xI - A), from the constant term to the leading 1.",
     "charpoly([[3/4, 1/4], [1/4, 3/4]])", "[1/2, -3/2, 1]"},
    {"eigenvalues", "A, digits=", NULL, run_eigenvalues,
     "The eigenvalues, descending and with multiplicity; an error if some are not real.",
     "eigenvalues([[1, 1], [1, 0]], digits=4)", "[1.618, -0.6180]"},
    {0},
};

const builtin_topic algebra_topic = {"Matrices and irrational numbers", rows};
