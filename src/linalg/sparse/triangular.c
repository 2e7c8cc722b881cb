/* Block triangular operators, whose powers hold sums of products of powers. */
#include "linalg/sparse/operator.h"

/* Row i is row i of `top`, if there is one, and has a single 1 if 0 <= i + shift < columns. */
static void init_selector(linear_operator *S, const sparse_mat *top, long rows, long columns,
                          long shift)
{
    SPARSE_BUILDER(builder, rows, rows);
    for (long i = 0; top && i < top->rows; i++)
        sparse_builder_copy_row(&builder, top, i, 0);
    for (long i = top ? top->rows : 0; i < rows; i++) {
        if (i + shift >= 0 && i + shift < columns)
            sparse_builder_put(&builder, i + shift, SCALAR_ONE);
        sparse_builder_close_row(&builder, SCALAR_ONE);
    }
    OWNED(sparse_release) sparse_mat *matrix = sparse_builder_finish(&builder, columns);
    operator_init_sparse(S, matrix);
}

/* [top; I] A [0 I], where A's block begins at `offset` among `size` coordinates. */
static void init_embedded(linear_operator *E, const linear_operator *A, const sparse_mat *top,
                          long offset, long size)
{
    OPERATOR(out);
    OPERATOR(in);
    init_selector(&out, top, size, operator_rows(A), -offset);
    init_selector(&in, NULL, operator_rows(A), size, offset);
    operator_init_product(E, (const linear_operator *[]){&out, A, &in}, 3);
}

void operator_init_triangular(linear_operator *T, const linear_operator *A, sparse_mat *C,
                              const linear_operator *B)
{
    const scalar ones[] = {SCALAR_ONE, SCALAR_ONE};
    OPERATOR(left);
    OPERATOR(right);
    init_embedded(&left, A, NULL, 0, C->rows + C->columns);
    init_embedded(&right, B, C, C->rows, C->rows + C->columns);
    operator_init_sum(T, (const linear_operator *[]){&left, &right}, ones, 2);
}

void operator_init_diagonal(linear_operator *D, const linear_operator *B, long count)
{
    operator_init(D);
    for (const operator_link *link = B->link; link < B->link + B->links; link++) {
        const sparse_mat *F = link->factor;
        SPARSE_BUILDER(builder, count * F->rows, count * sparse_entries(F));
        for (long i = 0; i < count * F->rows; i++)
            sparse_builder_copy_row(&builder, F, i % F->rows, i / F->rows * F->columns);
        OWNED(sparse_release)
        sparse_mat *copies = sparse_builder_finish(&builder, count * F->columns);
        operator_add_link(D, link->from, link->to, link->coefficient, copies);
    }
}
