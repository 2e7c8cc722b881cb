/* Sizes at which the engine leaves plain stepping, against one application at a time. */
#include "linalg/recurrence/recurrence.h"

#include "linalg/recurrence/power.h"
#include "support/kernels.h"
#include "support/test.h"

#include <flint/fmpz_vec.h>

/* Rows of `per_row` positive weights over `total`, or over their own sum if that is 0. */
static void draw_rows(linear_operator *A, long n, long per_row, long total)
{
    sparse_builder builder;
    sparse_builder_init(&builder, n, n * per_row);
    for (long i = 0; i < n; i++) {
        fmpz sum = 0;
        for (long k = 0; k < per_row; k++) {
            fmpz weight = 1 + random_below(&test_random, total ? total / per_row : 4);
            if (total && k == per_row - 1)
                weight = total - sum;
            sparse_builder_add(&builder, random_below(&test_random, n), &weight);
            sum += weight;
        }
        sparse_builder_end_row(&builder, &sum);
    }
    sparse_mat *matrix = sparse_builder_finish(&builder, n);
    operator_init_sparse(A, matrix);
    sparse_release(matrix);
}

static void init_random(vector *x, long n)
{
    emc_vec *entries = random_vec(n, 2);
    vector_from_vec(x, entries);
    emc_vec_release(entries);
}

/* Gives the term, sum and double sum at k, and leaves A^k v in v. The sums are kept as vectors of
 * one entry, which take no gcds. */
static emc_vec *step_plainly(const vector *u, const linear_operator *A, vector *v, long k)
{
    vector sums[3] = {0};
    for (int order = 0; order < 3; order++)
        vector_zeros(sums + order, 1);
    for (long step = 0; step <= k; step++) {
        if (step > 0)
            operator_apply_right(v, A, v);
        _fmpz_vec_dot(sums->numerator, u->numerator, v->numerator, v->length);
        fmpz_mul(sums->denominator, u->denominator, v->denominator);
        for (int order = 1; order < 3; order++)
            vector_add(sums + order, sums + order - 1);
    }
    emc_vec *results = emc_vec_new(3);
    for (int order = 0; order < 3; order++) {
        vector_get(results->at + order, sums + order, 0);
        vector_clear(sums + order);
    }
    return results;
}

/* Each order is asked for alone, and then after a run of requests that makes a list pay. */
static void check_requests(const vector *u, const linear_operator *A, const vector *v, long k,
                           const emc_vec *expected)
{
    fmpq_t x;
    fmpq_init(x);
    recurrence *used = recurrence_new(u, A, v);
    for (long j = 0; j < FLINT_MIN(k, 300); j += 1 + j / 9)
        assert_ok(recurrence_get((scalar *)x, used, RECURRENCE_SUM, j, test_ctx));
    for (int order = 0; order < 3; order++) {
        recurrence *fresh = recurrence_new(u, A, v);
        assert_ok(recurrence_get((scalar *)x, fresh, order, k, test_ctx));
        assert_fmpq_eq(x, expected->entry + order);
        assert_ok(recurrence_get((scalar *)x, used, order, k, test_ctx));
        assert_fmpq_eq(x, expected->entry + order);
        recurrence_free(fresh);
    }
    recurrence_free(used);
    fmpq_clear(x);
}

START_TEST(every_method_gives_the_same_numbers)
{
    static const struct {
        long n, per_row, total, k;
    } shapes[] = {{150, 4, 1000, 200}, {60, 3, 0, 90},   {33, 40, 1000, 400},
                  {4, 6, 1000, 6001},  {20, 30, 0, 150}, {16, 20, 1L << 50, 60}};
    force_cpu_level(_i % 2 ? CPU_AVX512 : _i % 4 ? CPU_AVX2 : CPU_PORTABLE);
    test_random.state += _i;
    long n = shapes[_i / 2].n, k = shapes[_i / 2].k;
    linear_operator A;
    vector u = {0}, v = {0}, slow = {0};
    draw_rows(&A, n, shapes[_i / 2].per_row, shapes[_i / 2].total);
    init_random(&u, n);
    init_random(&v, n);
    vector_set(&slow, &v);
    emc_vec *expected = step_plainly(&u, &A, &slow, k);
    check_requests(&u, &A, &v, k, expected);

    fmpq_t x;
    fmpq_init(x);
    assert_ok(operator_power_left(&u, &A, k, test_ctx));
    vector_dot((scalar *)x, &u, &v);
    assert_fmpq_eq(x, expected->entry);
    assert_ok(operator_power_right(&v, &A, k, test_ctx));
    ck_assert(vector_identical(&v, &slow));
    fmpq_clear(x);
    emc_vec_release(expected);
    vector_clear(&u);
    vector_clear(&v);
    vector_clear(&slow);
    operator_clear(&A);
}
END_TEST

START_TEST(a_limit_stops_every_method)
{
    force_cpu_level(_i);
    linear_operator A;
    vector v = {0};
    draw_rows(&A, 500, 4, 1000);
    init_random(&v, 500);
    recurrence *R = recurrence_new(&v, &A, &v);
    const rational_sequence *s;
    fmpq_t x;
    fmpq_init(x);
    emc_context_set_limit(test_ctx, EMC_MAX_BITS, 2000);
    assert_ok(recurrence_get((scalar *)x, R, RECURRENCE_SUM, 100, test_ctx));
    assert_limit(recurrence_get((scalar *)x, R, RECURRENCE_SUM, 300, test_ctx), "bits");
    assert_limit(recurrence_sequence(&s, R, test_ctx), "bits");
    assert_limit(operator_power_left(&v, &A, 300, test_ctx), "bits");
    fmpq_clear(x);
    recurrence_free(R);
    vector_clear(&v);
    operator_clear(&A);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, every_method_gives_the_same_numbers, 0, 12);
    tcase_add_loop_test(tests, a_limit_stops_every_method, 0, CPU_LEVELS);
}
