/* The solver against rational elimination and, where that is too slow, against A x = b itself. */
#include "support/test.h"

#include "linalg/solve/solve.h"
#include "linalg/solve/system.h"
#include "reference/elimination.h"
#include "support/kernels.h"

#include <flint/ulong_extras.h>

static sparse_mat *sparse_from_fractions(const fmpq_mat_t A)
{
    return sparse_from_dense(&(emc_mat){1, {*A}});
}

typedef enum { DENSE, SCATTERED, GRID, PATH, HUB, SHAPES } shape;

static bool has_edge(shape kind, long size, long i, long j)
{
    long width = (long)n_sqrt(size), gap = labs(i - j);
    switch (kind) {
    case SCATTERED:
        return j == (i + 1) % size || random_below(&test_random, size) < 3;
    case GRID:
        return gap == 1 || gap == width;
    case PATH:
        return gap == 1;
    case HUB:
        return gap == 1 || i == size / 2 || j == size / 3;
    default:
        return true;
    }
}

/* I - Q for a chain that leaks from every state, with weights of up to `bits` bits. */
static sparse_mat *leaking_chain(shape kind, long size, long bits)
{
    sparse_builder builder;
    sparse_builder_init(&builder, size, 0);
    fmpz_t weight, total;
    fmpz_init(weight);
    fmpz_init(total);
    for (long i = 0; i < size; i++) {
        fmpz_one(total);
        for (long j = 0; j < size; j++) {
            if (!has_edge(kind, size, i, j))
                continue;
            random_integer(weight, bits);
            fmpz_abs(weight, weight);
            fmpz_add(total, total, weight);
            fmpz_neg(weight, weight);
            sparse_builder_add(&builder, j, weight);
        }
        sparse_builder_add(&builder, i, total);
        sparse_builder_end_row(&builder, total);
    }
    fmpz_clear(weight);
    fmpz_clear(total);
    return sparse_builder_finish(&builder, size);
}

static void init_random_side(vector *b, long size, long bits)
{
    vector_zeros(b, size);
    for (long i = 0; i < size; i++)
        random_integer(b->numerator + i, bits);
    fmpz_set_si(b->denominator, 1 + random_below(&test_random, 12));
}

static bool solves(const vector *x, const sparse_mat *A, solve_side side, const vector *b)
{
    vector image = {0};
    vector_zeros(&image, A->rows);
    if (side == SOLVE_LEFT)
        sparse_apply_left(&image, x, A);
    else
        sparse_apply_right(&image, A, x);
    bool equal = fmpz_sgn(x->denominator) > 0 && vector_identical(&image, b);
    vector_clear(&image);
    return equal;
}

/* Solves on both sides, with a fresh solver and then with its hint. Releases A. */
static void check_residuals(sparse_mat *A, long b_bits)
{
    linear_solver *solver;
    assert_ok(solver_new(&solver, A, test_ctx));
    solve_side side = (solve_side)random_below(&test_random, 2);
    for (int round = 0; round < 2; round++, side = !side) {
        vector b = {0}, x = {0};
        init_random_side(&b, A->rows, b_bits);
        vector_zeros(&x, 0);
        assert_ok(solver_solve(&x, solver, side, &b, test_ctx));
        ck_assert_msg(solves(&x, A, side, &b), "size %ld, round %d", A->rows, round);
        vector_clear(&b);
        vector_clear(&x);
    }
    solver_free(solver);
    sparse_release(A);
}

enum { SIDES = 3 };

static void compare_side(linear_solver *solver, solve_side side, const fmpq_mat_t system)
{
    long size = fmpq_mat_nrows(system);
    vector x[SIDES] = {0};
    fmpq_mat_t expected;
    fmpq_mat_init(expected, size, SIDES);
    for (int j = 0; j < SIDES; j++) {
        init_random_side(x + j, size, 40 * j);
        for (long i = 0; i < size; i++)
            vector_get((scalar *)fmpq_mat_entry(expected, i, j), x + j, i);
    }
    ck_assert(eliminate_rationals(expected, system));
    assert_ok(solver_solve_many(x, solver, side, x, SIDES, test_ctx));
    for (int j = 0; j < SIDES; j++) {
        emc_vec *got = vector_to_vec(x + j, NULL);
        for (long i = 0; i < size; i++)
            if (!fmpq_equal(got->entry + i, fmpq_mat_entry(expected, i, j)))
                ck_abort_msg("size %ld, side %d, entry %ld", size, j, i);
        emc_vec_release(got);
        vector_clear(x + j);
    }
    fmpq_mat_clear(expected);
}

/* The solver and the reference agree on whether A is singular, and if not, on both sides. */
static bool compare_with_elimination(const sparse_mat *A)
{
    emc_mat *dense = sparse_to_mat(A);
    linear_solver *solver = NULL;
    emc_status status = solver_new(&solver, A, test_ctx);
    if (status == EMC_OK) {
        compare_side(solver, SOLVE_RIGHT, dense->entries);
        fmpq_mat_transpose(dense->entries, dense->entries);
        compare_side(solver, SOLVE_LEFT, dense->entries);
    } else {
        assert_invalid(status, "singular");
        fmpq_mat_t none;
        fmpq_mat_init(none, A->rows, 1);
        ck_assert(solver == NULL && !eliminate_rationals(none, dense->entries));
        fmpq_mat_clear(none);
    }
    solver_free(solver);
    emc_mat_release(dense);
    return status == EMC_OK;
}

START_TEST(chains_agree_with_elimination)
{
    force_cpu_level(_i);
    static const long sizes[] = {0, 1, 2, 5, 14, 15, 18, 33};
    for (size_t s = 0; s < sizeof sizes / sizeof *sizes; s++) {
        for (shape kind = DENSE; kind < SHAPES; kind++) {
            sparse_mat *A = leaking_chain(kind, sizes[s], sizes[s] < 14 ? 30 : 4);
            ck_assert(compare_with_elimination(A));
            sparse_release(A);
        }
    }
}
END_TEST

/* Any signs, zeros on the diagonal, and often no inverse. */
START_TEST(general_matrices_agree_with_elimination)
{
    force_cpu_level(_i);
    long regular = 0, singular = 0;
    for (int round = 0; round < 60; round++) {
        long size = 1 + random_below(&test_random, round % 20 ? 24 : 40);
        long per_row = 2 + random_below(&test_random, round % 2 ? 4 : size);
        fmpq_mat_t dense;
        fmpq_mat_init(dense, size, size);
        for (long e = 0; e < size * per_row; e++)
            random_number(fmpq_mat_entry(dense, e % size, random_below(&test_random, size)), 2);
        sparse_mat *A = sparse_from_fractions(dense);
        ++*(compare_with_elimination(A) ? &regular : &singular);
        sparse_release(A);
        fmpq_mat_clear(dense);
    }
    ck_assert(regular > 0 && singular > 0);
}
END_TEST

START_TEST(sizes_around_each_block)
{
    force_cpu_level(_i);
    static const long sizes[] = {23, 24, 31, 32, 33, 63, 64, 65, 96, 97, 129, 257};
    for (size_t s = 0; s < sizeof sizes / sizeof *sizes; s++)
        for (shape kind = DENSE; kind < SHAPES; kind++)
            check_residuals(leaking_chain(kind, sizes[s], sizes[s] < 100 ? 7 : 2), 3);
}
END_TEST

START_TEST(weights_around_each_width)
{
    force_cpu_level(_i);
    static const long widths[] = {1,  7,  8,  14, 15, 16, 25, 26, 27, 28, 31,  32, 33,
                                  52, 53, 54, 55, 61, 62, 63, 64, 65, 81, 128, 300};
    for (size_t w = 0; w < sizeof widths / sizeof *widths; w++) {
        check_residuals(leaking_chain(DENSE, 25, widths[w]), 1);
        check_residuals(leaking_chain(SCATTERED, 40, widths[w]), widths[w]);
    }
}
END_TEST

START_TEST(short_dense_weights)
{
    force_cpu_level(_i);
    for (long bits = 9; bits <= 16; bits += bits < 14 ? 5 : 1)
        check_residuals(leaking_chain(DENSE, 66, bits), 100);
}
END_TEST

START_TEST(long_weights_and_long_right_hand_sides)
{
    check_residuals(leaking_chain(PATH, 15, 4000), 5);
    check_residuals(leaking_chain(PATH, 15, 6000), 5);
    check_residuals(leaking_chain(GRID, 30, 5), 60000);
    check_residuals(leaking_chain(DENSE, 4, 5), 60000);
}
END_TEST

/* Rows and columns with more terms than one sum may take, and a row that is set aside. */
START_TEST(a_state_that_leads_everywhere)
{
    check_residuals(leaking_chain(HUB, MAX_TERMS + 40, 1), 1);
}
END_TEST

static sparse_mat *with_scaled_entries(sparse_mat *A, long row, long columns, const fmpz_t factor)
{
    emc_mat *dense = sparse_to_mat(A);
    for (long j = 0; j < A->columns; j++) {
        fmpq *entry = mat_entry(dense, row, j);
        fmpq_mul_fmpz(entry, entry, A->denominator + row);
        if (j < columns)
            fmpq_mul_fmpz(entry, entry, factor);
    }
    sparse_mat *scaled = sparse_from_dense(dense);
    emc_mat_release(dense);
    sparse_release(A);
    return scaled;
}

/* The first primes that the solver tries divide the first pivot, or the whole determinant. */
START_TEST(unlucky_primes)
{
    force_cpu_level(_i);
    fmpz_t product;
    fmpz_init_set_ui(product, 1);
    for (long attempt = 0; attempt < 7; attempt++) {
        fmpz_mul_si(product, product, system_prime(attempt));
        for (int variant = 0; variant < 4; variant++) {
            sparse_mat *A = leaking_chain(variant % 2 ? PATH : DENSE, variant % 2 ? 40 : 16, 4);
            check_residuals(with_scaled_entries(A, 0, variant < 2 ? 1 : A->columns, product), 4);
        }
    }
    fmpz_clear(product);
}
END_TEST

static sparse_mat *diagonal_matrix(const vector *diagonal)
{
    sparse_builder builder;
    sparse_builder_init(&builder, diagonal->length, diagonal->length);
    for (long i = 0; i < diagonal->length; i++) {
        sparse_builder_add(&builder, i, diagonal->numerator + i);
        sparse_builder_end_row(&builder, diagonal->denominator);
    }
    return sparse_builder_finish(&builder, diagonal->length);
}

/* With 1 + p^k on the diagonal, the first k digits are those of a short solution, which is wrong.
 * Each unit vector also has a denominator that the hint from the one before does not cover. */
START_TEST(a_solution_that_looks_short_is_not_taken)
{
    enum { SIZE = 16 };
    vector diagonal = {0}, b[SIZE] = {0}, x[SIZE] = {0};
    vector_zeros(&diagonal, SIZE);
    for (long i = 0; i < SIZE; i++) {
        fmpz_set_si(diagonal.numerator + i, system_prime(0));
        fmpz_pow_ui(diagonal.numerator + i, diagonal.numerator + i, 1 + 7 * i);
        fmpz_add_ui(diagonal.numerator + i, diagonal.numerator + i, 1);
        vector_zeros(b + i, SIZE);
        vector_zeros(x + i, SIZE);
        fmpz_one(b[i].numerator + i);
    }
    sparse_mat *A = diagonal_matrix(&diagonal);
    linear_solver *solver;
    assert_ok(solver_new(&solver, A, test_ctx));
    assert_ok(solver_solve_many(x, solver, SOLVE_RIGHT, b, SIZE, test_ctx));
    for (long i = 0; i < SIZE; i++) {
        ck_assert(solves(x + i, A, SOLVE_RIGHT, b + i));
        vector_clear(b + i);
        vector_clear(x + i);
    }
    solver_free(solver);
    sparse_release(A);
    vector_clear(&diagonal);
}
END_TEST

/* A random sum of the entries 1 / q lacks about one in q of the primes q. */
START_TEST(factors_that_the_projection_misses)
{
    vector diagonal = {0};
    for (long size = 15; size < 200; size += 7) {
        vector_zeros(&diagonal, size);
        for (long i = 0; i < size; i++)
            fmpz_set_si(diagonal.numerator + i, 1 + i);
        check_residuals(diagonal_matrix(&diagonal), 2);
        vector_clear(&diagonal);
    }
}
END_TEST

/* Entries of one size and either sign make the determinant far larger than its forecast. */
START_TEST(a_determinant_past_the_forecast)
{
    enum { SIZE = 150 };
    fmpq_mat_t dense;
    fmpq_mat_init(dense, SIZE, SIZE);
    for (long e = 0; e < SIZE * SIZE; e++)
        fmpq_set_si(fmpq_mat_entry(dense, e / SIZE, e % SIZE),
                    2 * random_below(&test_random, 2) - 1, 1);
    check_residuals(sparse_from_fractions(dense), 3);
    fmpq_mat_clear(dense);
}
END_TEST

/* The determinant has thousands of bits, but no number may have more than 400. */
START_TEST(a_short_solution_comes_early_and_a_long_one_is_refused)
{
    sparse_mat *A = leaking_chain(GRID, 400, 7);
    vector x = {0}, b[SIDES] = {0};
    init_random_side(&x, A->rows, 5);
    for (int j = 0; j < SIDES; j++)
        init_random_side(b + j, A->rows, 5);
    sparse_apply_right(b, A, &x);
    linear_solver *solver;
    assert_ok(solver_new(&solver, A, test_ctx));
    emc_context_set_limit(test_ctx, EMC_MAX_BITS, 400);
    assert_ok(solver_solve(b, solver, SOLVE_RIGHT, b, test_ctx));
    ck_assert(vector_identical(b, &x));
    assert_limit(solver_solve(b, solver, SOLVE_RIGHT, b + 1, test_ctx), "linear system");
    assert_limit(solver_solve_many(b, solver, SOLVE_RIGHT, b + 1, 2, test_ctx), "linear system");
    ck_assert(vector_identical(b, &x));
    solver_free(solver);
    emc_context_set_limit(test_ctx, EMC_MAX_MEMORY, 1000);
    assert_limit(solver_new(&solver, A, test_ctx), "linear system");
    for (int j = 0; j < SIDES; j++)
        vector_clear(b + j);
    vector_clear(&x);
    sparse_release(A);
}
END_TEST

START_TEST(threads_change_nothing)
{
    sparse_mat *A = leaking_chain(_i == 0 ? DENSE : SCATTERED, _i == 0 ? 530 : 600, 3);
    vector b[SIDES] = {0}, x[2][SIDES] = {0};
    for (int j = 0; j < SIDES; j++)
        init_random_side(b + j, A->rows, 5);
    for (int run = 0; run < 2; run++) {
        emc_context_set_threads(test_ctx, run == 0 ? 1 : 3);
        linear_solver *solver;
        assert_ok(solver_new(&solver, A, test_ctx));
        for (int j = 0; j < SIDES; j++)
            vector_zeros(x[run] + j, 0);
        assert_ok(solver_solve_many(x[run], solver, SOLVE_LEFT, b, SIDES, test_ctx));
        solver_free(solver);
    }
    for (int j = 0; j < SIDES; j++) {
        ck_assert(solves(x[0] + j, A, SOLVE_LEFT, b + j));
        ck_assert(fmpz_equal(x[0][j].denominator, x[1][j].denominator));
        ck_assert(vector_identical(x[0] + j, x[1] + j));
        vector_clear(x[0] + j);
        vector_clear(x[1] + j);
        vector_clear(b + j);
    }
    sparse_release(A);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, chains_agree_with_elimination, CPU_PORTABLE, CPU_AVX512 + 1);
    tcase_add_loop_test(tests, general_matrices_agree_with_elimination, CPU_PORTABLE,
                        CPU_AVX512 + 1);
    tcase_add_loop_test(tests, sizes_around_each_block, CPU_PORTABLE, CPU_AVX512 + 1);
    tcase_add_loop_test(tests, weights_around_each_width, CPU_PORTABLE, CPU_AVX512 + 1);
    tcase_add_loop_test(tests, short_dense_weights, CPU_PORTABLE, CPU_AVX512 + 1);
    tcase_add_loop_test(tests, unlucky_primes, CPU_PORTABLE, CPU_AVX512 + 1);
    tcase_add_test(tests, long_weights_and_long_right_hand_sides);
    tcase_add_test(tests, a_state_that_leads_everywhere);
    tcase_add_test(tests, a_solution_that_looks_short_is_not_taken);
    tcase_add_test(tests, factors_that_the_projection_misses);
    tcase_add_test(tests, a_determinant_past_the_forecast);
    tcase_add_test(tests, a_short_solution_comes_early_and_a_long_one_is_refused);
    tcase_add_loop_test(tests, threads_change_nothing, 0, 2);
}
