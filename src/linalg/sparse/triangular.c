/* Block triangular operators, whose powers hold sums of products of powers. */
#include "linalg/sparse/operator.h"

/* Row i is row i of `top`, if there is one, and has a single 1 if 0 <= i + shift < columns. */
static void init_selector(linear_operator *S, const sparse_mat *top, long rows, long columns,
                          long shift)
{
    const fmpz one = 1;
    sparse_builder builder;
    sparse_builder_init(&builder, rows, rows);
    for (long i = 0; i < rows; i++) {
        bool copied = top && i < top->rows;
        if (copied)
            for (long k = top->start[i]; k < top->start[i + 1]; k++)
                sparse_builder_add(&builder, top->column[k], top->weight + k);
        else if (i + shift >= 0 && i + shift < columns)
            sparse_builder_add(&builder, i + shift, &one);
        sparse_builder_end_row(&builder, copied ? top->denominator + i : &one);
    }
    sparse_mat *matrix = sparse_builder_finish(&builder, columns);
    operator_init_sparse(S, matrix);
    sparse_release(matrix);
}

/* [top; I] A [0 I], where A's block begins at `offset` among `size` coordinates. */
static void init_embedded(linear_operator *E, const linear_operator *A, const sparse_mat *top,
                          long offset, long size)
{
    linear_operator out, in;
    init_selector(&out, top, size, operator_rows(A), -offset);
    init_selector(&in, NULL, operator_rows(A), size, offset);
    operator_init_product(E, (const linear_operator *[]){&out, A, &in}, 3);
    operator_clear(&out);
    operator_clear(&in);
}

void operator_init_triangular(linear_operator *T, const linear_operator *A, sparse_mat *C,
                              const linear_operator *B)
{
    const fmpq ones[] = {{1, 1}, {1, 1}};
    linear_operator left, right;
    init_embedded(&left, A, NULL, 0, C->rows + C->columns);
    init_embedded(&right, B, C, C->rows, C->rows + C->columns);
    operator_init_sum(T, (const linear_operator *[]){&left, &right}, ones, 2);
    operator_clear(&left);
    operator_clear(&right);
}
