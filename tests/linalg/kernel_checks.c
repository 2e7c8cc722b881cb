/* A wrong result from a vector kernel is an error. */
#include "linalg/recurrence/check.h"
#include "linalg/solve/check.h"
#include "support/operators.h"
#include "support/test.h"

enum { SIZE = 12, STEPS = 20 };

static void draw_integers(vector *x, long bits)
{
    vector_zeros(x, SIZE);
    for (long i = 0; i < SIZE; i++)
        random_integer(x->numerator + i, bits);
}

START_TEST(a_wrong_solution_is_caught)
{
    solve_side side = _i % 2 ? SOLVE_LEFT : SOLVE_RIGHT;
    OWNED(sparse_release) sparse_mat *drawn = draw_sparse(SIZE, SIZE, 4, 10 + 20 * _i);
    OWNED(sparse_release) sparse_mat *identity = sparse_identity(SIZE);
    OWNED(sparse_release) sparse_mat *A = NULL;
    assert_ok(sparse_combine(&A, SCALAR_ONE, drawn, scalar_ratio(1, 101), identity, test_ctx));
    VECTOR(x);
    VECTOR(b);
    draw_integers(&x, 10 + 30 * _i);
    vector_zeros(&b, SIZE);
    for (long i = 0; i < SIZE; i++) {
        for (long k = A->start[i]; k < A->start[i + 1]; k++) {
            long to = side == SOLVE_LEFT ? A->column[k] : i, from = i + A->column[k] - to;
            fmpz_addmul(b.numerator + to, A->weight + k, x.numerator + from);
        }
    }
    SCOPED(solution_check_clear) solution_check check;
    solution_check_init(&check, A);
    assert_ok(check_solution(&check, side, &x, b.numerator, test_ctx));
    for (long i = 0; i <= SIZE; i++) {
        fmpz *number = i < SIZE ? x.numerator + i : x.denominator;
        fmpz_combit(number, 7 * i);
        assert_limit(check_solution(&check, side, &x, b.numerator, test_ctx), "faulty");
        fmpz_combit(number, 7 * i);
    }
}
END_TEST

/* Lanes that were compiled for the other side stand in for faulty ones. */
START_TEST(wrong_steps_are_caught)
{
    OPERATOR(A);
    OWNED(sparse_release) sparse_mat *factor = draw_sparse(SIZE, SIZE, 4, 8);
    operator_init_sparse(&A, factor);
    VECTOR(u);
    VECTOR(v);
    INTEGER(term);
    draw_integers(&u, 20);
    draw_integers(&v, 20);
    for (walk_side side = WALK_RIGHT; side <= WALK_LEFT; side++) {
        SCOPED(walk_clear) walk W;
        walk_init(&W, &A, WALK_RIGHT);
        W.lanes = lanes_new(&A, side);
        if (!W.lanes)
            return;
        emc_status wanted = side == W.side ? EMC_OK : EMC_LIMIT;
        ck_assert_int_eq(
            checked_lanes_terms(term, &W, u.numerator, v.numerator, _i, STEPS, STEPS, test_ctx),
            wanted);
        ck_assert_int_eq(checked_lanes_power(v.numerator, &W, STEPS, test_ctx), wanted);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_wrong_solution_is_caught, 0, 8);
    tcase_add_loop_test(tests, wrong_steps_are_caught, 0, 3);
}
