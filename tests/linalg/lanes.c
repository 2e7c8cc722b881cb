/* Each lane kernel against the walk in whole numbers. */
#include "linalg/recurrence/walk.h"

#include "linalg/recurrence/lanes/program.h"
#include "support/kernels.h"
#include "support/operators.h"
#include "support/test.h"

#include <flint/fmpz_vec.h>
#include <math.h>

static void init_random(vector *x, long length, long bits)
{
    vector_zeros(x, length);
    for (long i = 0; i < length; i++)
        random_integer(x->numerator + i, bits);
}

static void check_power(const lane_program *L, const walk *W, const vector *x, long steps)
{
    vector fast = {0}, slow = {0};
    vector_set(&fast, x);
    vector_set(&slow, x);
    lanes_power(fast.numerator, L, steps, test_ctx);
    for (long k = 0; k < steps; k++)
        walk_step(&slow, W);
    ck_assert(vector_identical(&fast, &slow));
    vector_clear(&fast);
    vector_clear(&slow);
}

static void check_terms(const lane_program *L, const walk *W, const vector *u, const vector *v,
                        long steps)
{
    fmpz *slow = _fmpz_vec_init(steps + 1), *fast = _fmpz_vec_init(steps + 1);
    vector x = {0};
    vector_set(&x, v);
    for (long k = 0; k <= steps; k++, walk_step(&x, W))
        _fmpz_vec_dot(slow + k, u->numerator, x.numerator, x.length);
    for (int order = 0; order < 3; order++) {
        long first = random_below(&test_random, steps / 2 + 1);
        lanes_terms(fast, L, u->numerator, v->numerator, order, first, steps, test_ctx);
        ck_assert(_fmpz_vec_equal(fast, slow + first, steps + 1 - first));
        for (long k = 1; k <= steps; k++)
            fmpz_addmul(slow + k, slow + k - 1, W->scale);
    }
    vector_clear(&x);
    _fmpz_vec_clear(slow, steps + 1);
    _fmpz_vec_clear(fast, steps + 1);
}

/* A processor without a fused multiply-add has no lanes to test, and must then refuse them all. */
static void check_operator(const linear_operator *A, const vector *u, const vector *v, long steps)
{
    for (int level = CPU_PORTABLE; level <= CPU_AVX512; level++)
        for (walk_side side = WALK_RIGHT; side <= WALK_LEFT; side++) {
            force_cpu_level(level);
            walk W;
            walk_init(&W, A, side);
            lane_program *L = lanes_new(A, side);
            ck_assert((L != NULL) == (lane_kernel_choose() != NULL));
            if (L)
                check_power(L, &W, v, steps);
            if (L && side == WALK_RIGHT)
                check_terms(L, &W, u, v, steps);
            lanes_free(L);
            walk_clear(&W);
        }
}

START_TEST(random_operators)
{
    static const long sizes[] = {1, 2, 5, 30, 31, 32, 63}, widths[] = {1, 31, 33, 62, 64, 200};
    test_random.state += _i;
    long n = sizes[_i % 7];
    linear_operator A;
    vector u = {0}, v = {0};
    draw_operator(&A, n, _i < 40 ? 1 + _i % 20 : 8 * _i - 290);
    init_random(&u, n, widths[_i % 6]);
    init_random(&v, n, widths[_i / 6 % 6]);
    check_operator(&A, &u, &v, _i % 25);
    vector_clear(&u);
    vector_clear(&v);
    operator_clear(&A);
}
END_TEST

static void init_constant(linear_operator *A, long n, long weight, bool mixed_denominators)
{
    sparse_builder builder;
    sparse_builder_init(&builder, n, n * n);
    for (long i = 0; i < n; i++) {
        for (long j = 0; j < n; j++)
            sparse_builder_add(&builder, j, &(fmpz){weight});
        sparse_builder_end_row(&builder, &(fmpz){mixed_denominators ? 2 * i + 1 : 1});
    }
    sparse_mat *matrix = sparse_builder_finish(&builder, n);
    operator_init_sparse(A, matrix);
    sparse_release(matrix);
}

/* Equal entries make every sum as large as its bound allows, for the accumulators and for the
 * count of primes alike. Row sums are exact powers of 2, on both sides of a split into digits. */
START_TEST(sums_at_their_bounds)
{
    long n = _i < 5 ? 8 : 64, row_bits = _i < 5 ? 3 + _i : 6 + (_i - 5) * 3;
    linear_operator A;
    vector ones = {0};
    init_constant(&A, n, (1L << row_bits) / n, _i % 2 && n == 8);
    vector_zeros(&ones, n);
    for (long i = 0; i < n; i++)
        fmpz_set_si(ones.numerator + i, -COEFF_MAX);
    check_operator(&A, &ones, &ones, 40);
    vector_clear(&ones);
    operator_clear(&A);
}
END_TEST

START_TEST(long_weights_and_hopeless_lengths_are_declined)
{
    linear_operator A;
    sparse_mat *wide = draw_sparse(20, 20, 5, 2000);
    operator_init_sparse(&A, wide);
    ck_assert_ptr_null(lanes_new(&A, WALK_RIGHT));
    operator_clear(&A);
    sparse_release(wide);
    init_constant(&A, 2, 1L << 16, false);
    walk W;
    walk_init(&W, &A, WALK_RIGHT);
    ck_assert(isinf(walk_lane_cost(&W, 1e8, 1)));
    ck_assert(isfinite(walk_lane_cost(&W, 1e4, 1)) == (lane_kernel_choose() != NULL));
    walk_clear(&W);
    operator_clear(&A);
}
END_TEST

START_TEST(threads_do_not_change_the_result)
{
    linear_operator A;
    vector u = {0}, v = {0};
    init_constant(&A, 40, 1001, true);
    init_random(&u, 40, 9);
    init_random(&v, 40, 9);
    emc_context_set_threads(test_ctx, 1 + 2 * _i);
    check_operator(&A, &u, &v, 90);
    vector_clear(&u);
    vector_clear(&v);
    operator_clear(&A);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, random_operators, 0, 60);
    tcase_add_loop_test(tests, sums_at_their_bounds, 0, 13);
    tcase_add_test(tests, long_weights_and_hopeless_lengths_are_declined);
    tcase_add_loop_test(tests, threads_do_not_change_the_result, 0, 2);
}
