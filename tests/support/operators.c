#include "support/operators.h"

#include "support/test.h"

sparse_mat *draw_sparse(long rows, long columns, long per_row, long bits)
{
    sparse_builder builder;
    sparse_builder_init(&builder, rows, rows * per_row);
    fmpz_t x;
    fmpz_init(x);
    for (long i = 0; i < rows; i++) {
        for (long k = random_below(&test_random, 2 * per_row + 1); k > 0; k--) {
            random_integer(x, bits);
            sparse_builder_add(&builder, random_below(&test_random, columns), x);
        }
        fmpz_set_si(x, 1 + random_below(&test_random, 6));
        sparse_builder_end_row(&builder, x);
    }
    fmpz_clear(x);
    return sparse_builder_finish(&builder, columns);
}

static void draw_link(linear_operator *A, long from, long to, long rows, long columns, long bits)
{
    fmpq_t coefficient;
    fmpq_init(coefficient);
    fmpq_set_si(coefficient, 2 * random_below(&test_random, 4) - 3,
                1 + random_below(&test_random, 3));
    sparse_mat *factor = draw_sparse(rows, columns, 2, bits);
    operator_add_link(A, from, to, scalar_of_fraction(coefficient), factor);
    sparse_release(factor);
    fmpq_clear(coefficient);
}

void draw_operator(linear_operator *A, long size, long bits)
{
    long shape = random_below(&test_random, 3), inner = 1 + random_below(&test_random, 2 * size);
    if (shape == 0) {
        sparse_mat *matrix = draw_sparse(size, size, 3, bits);
        operator_init_sparse(A, matrix);
        sparse_release(matrix);
        return;
    }
    operator_init(A);
    draw_link(A, 0, 1, size, inner, bits);
    draw_link(A, 1, 2, inner, size, bits);
    if (shape == 2)
        draw_link(A, 0, 2, size, size, bits);
    draw_link(A, 2, 3, size, size, bits);
    if (shape == 2)
        draw_link(A, 1, 3, inner, size, bits);
}
