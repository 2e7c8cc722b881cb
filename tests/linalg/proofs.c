/* Inputs built so that one step of a proof, and nothing else, stands between them and a wrong
 * answer. Random inputs never come near these. */
#include "linalg/recurrence/recurrence.h"
#include "linalg/recurrence/walk.h"
#include "linalg/solve/dixon.h"

#include "support/test.h"

#include <flint/fmpz_vec.h>

/* Row i has a 1 in column i + shift, or in the last column if that is past the end. */
static sparse_mat *shift_matrix(long size, long shift)
{
    sparse_builder builder;
    sparse_builder_init(&builder, size, size);
    for (long i = 0; i < size; i++) {
        sparse_builder_add(&builder, FLINT_MIN(i + shift, size - 1), &(fmpz){1});
        sparse_builder_end_row(&builder, &(fmpz){1});
    }
    return sparse_builder_finish(&builder, size);
}

static void init_constant(vector *x, long length, const fmpz_t value)
{
    vector_zeros(x, length);
    for (long i = 0; i < length; i++)
        fmpz_set(x->numerator + i, value);
}

/* Over a high power of the prime every numerator is 0 modulo the lifting, and so looks short. */
START_TEST(a_denominator_too_long_for_the_lifting_proves_nothing)
{
    enum { SIZE = 16 };
    sparse_mat *identity = shift_matrix(SIZE, 0);
    modular_system system;
    bool regular;
    assert_ok(system_init(&system, &regular, identity, 1, test_ctx));
    solution_hint hint = {.denominator = {system.field.p.prime}};
    fmpz_pow_ui(hint.denominator, hint.denominator, 40);
    vector b = {0}, x = {0};
    init_constant(&b, SIZE, &(fmpz){7});
    vector_zeros(&x, SIZE);
    assert_ok(dixon_solve(&x, &hint, &system, SOLVE_RIGHT, b.numerator, test_ctx));
    ck_assert(vector_identical(&x, &b));
    vector_clear(&x);
    vector_clear(&b);
    fmpz_clear(hint.denominator);
    system_clear(&system);
    sparse_release(identity);
}
END_TEST

/* The terms are 1 until the spike has left, and then 0. A u = u, but u A is not u, so u would
 * vouch for the first terms' relation if it were taken as a column. */
START_TEST(the_row_proves_a_relation_only_from_the_left)
{
    sparse_mat *shift = shift_matrix(100, 1);
    linear_operator A;
    vector ones = {0}, spike = {0};
    operator_init_sparse(&A, shift);
    init_constant(&ones, 100, &(fmpz){1});
    vector_zeros(&spike, 100);
    fmpz_one(spike.numerator + 90);
    recurrence *R = recurrence_new(&ones, &A, &spike);
    fmpq_t sum;
    fmpq_init(sum);
    assert_ok(recurrence_get((scalar *)sum, R, RECURRENCE_SUM, 1000000000, test_ctx));
    assert_fmpq(sum, "91");
    fmpq_clear(sum);
    recurrence_free(R);
    vector_clear(&spike);
    vector_clear(&ones);
    operator_clear(&A);
    sparse_release(shift);
}
END_TEST

/* Coefficients that are all as long as they can be make the middle one of the square longest. */
START_TEST(a_packed_square_has_room_for_its_sums)
{
    static const long lengths[] = {4, 5, 8, 31, 32, 33, 128};
    long length = lengths[_i / 2];
    fmpz_t largest;
    fmpz_poly_t r, expected;
    fmpz_init(largest);
    fmpz_poly_init(r);
    fmpz_poly_init(expected);
    fmpz_setbit(largest, 120000 / length);
    fmpz_sub_ui(largest, largest, 1);
    for (long j = 0; j < length; j++) {
        fmpz_poly_set_coeff_fmpz(r, j, largest);
        fmpz_mul_si(largest, largest, _i % 2 ? -1 : 1);
    }
    fmpz_poly_sqr(expected, r);
    polynomial_square(r, test_ctx);
    ck_assert(fmpz_poly_equal(r, expected));
    fmpz_poly_clear(expected);
    fmpz_poly_clear(r);
    fmpz_clear(largest);
}
END_TEST

/* A relation this large is reduced by the fast division. */
START_TEST(a_power_modulo_a_large_relation_is_the_remainder)
{
    enum { DEGREE = 40, POWER = 91 };
    fmpz_poly_t f, r, expected;
    fmpz_poly_init(f);
    fmpz_poly_init(r);
    fmpz_poly_init(expected);
    fmpz_poly_set_coeff_ui(f, DEGREE, 1);
    for (long j = 0; j < DEGREE; j++)
        random_integer(f->coeffs + j, 4);
    fmpz_mul_2exp(f->coeffs, &(fmpz){1}, 4000);
    fmpz_poly_set_coeff_ui(expected, POWER, 1);
    fmpz_poly_rem_basecase(expected, expected, f);
    assert_ok(relation_power(r, f, POWER, test_ctx));
    ck_assert(fmpz_poly_equal(r, expected));
    fmpz_poly_clear(expected);
    fmpz_poly_clear(r);
    fmpz_poly_clear(f);
}
END_TEST

/* Primes come a slab at a time, which hides a bound that is a few bits short. So the entries take
 * every length over the width of a slab. On the identity the sums of u v are known. */
START_TEST(the_primes_suffice_at_every_length)
{
    enum { SIZE = 256, LAST = 99 };
    static const long multiple[] = {1, LAST + 1, (LAST + 1) * (LAST + 2) / 2};
    sparse_mat *identity = shift_matrix(SIZE, 0);
    linear_operator A;
    operator_init_sparse(&A, identity);
    lane_program *L = lanes_new(&A, WALK_RIGHT);
    fmpz *number = _fmpz_vec_init(3), *got = number + 1, *expected = number + 2;
    for (long bits = 1; L && bits < 900; bits += 2) {
        vector u = {0}, v = {0};
        fmpz_mul_2exp(number, &(fmpz){1}, bits);
        fmpz_sub_ui(number, number, 1);
        init_constant(&u, SIZE, &(fmpz){255});
        init_constant(&v, SIZE, number);
        lanes_terms(got, L, u.numerator, v.numerator, _i, LAST, LAST, test_ctx);
        fmpz_mul_si(expected, number, 255L * SIZE * multiple[_i]);
        if (!fmpz_equal(got, expected))
            ck_abort_msg("wrong with entries of %ld bits", bits);
        vector_clear(&u);
        vector_clear(&v);
    }
    _fmpz_vec_clear(number, 3);
    lanes_free(L);
    operator_clear(&A);
    sparse_release(identity);
}
END_TEST

/* The powers of a weighted diagonal grow as fast as the bound says. Those of a weighted shift grow
 * as fast for a few steps and then vanish, so their rate in the long run says nothing. */
START_TEST(the_primes_suffice_for_lasting_and_for_passing_growth)
{
    enum { SIZE = 8, WEIGHT_BITS = 12 };
    long shift = _i, steps = shift ? SIZE - 1 : 600;
    sparse_builder builder;
    sparse_builder_init(&builder, SIZE, SIZE);
    for (long i = 0; i < SIZE; i++) {
        if (i + shift < SIZE)
            sparse_builder_add(&builder, i + shift, &(fmpz){1 << WEIGHT_BITS});
        sparse_builder_end_row(&builder, &(fmpz){1});
    }
    sparse_mat *matrix = sparse_builder_finish(&builder, SIZE);
    linear_operator A;
    operator_init_sparse(&A, matrix);
    lane_program *L = lanes_new(&A, WALK_RIGHT);
    fmpz_t number;
    fmpz_init(number);
    for (long bits = 1; L && bits < 900; bits += 30) {
        vector x = {0};
        fmpz_mul_2exp(number, &(fmpz){1}, bits);
        init_constant(&x, SIZE, number);
        lanes_power(x.numerator, L, steps, test_ctx);
        fmpz_mul_2exp(number, number, WEIGHT_BITS * steps);
        ck_assert_msg(fmpz_equal(x.numerator, number), "wrong with entries of %ld bits", bits);
        vector_clear(&x);
    }
    fmpz_clear(number);
    lanes_free(L);
    operator_clear(&A);
    sparse_release(matrix);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_denominator_too_long_for_the_lifting_proves_nothing);
    tcase_add_test(tests, the_row_proves_a_relation_only_from_the_left);
    tcase_add_loop_test(tests, a_packed_square_has_room_for_its_sums, 0, 14);
    tcase_add_test(tests, a_power_modulo_a_large_relation_is_the_remainder);
    tcase_add_loop_test(tests, the_primes_suffice_at_every_length, 0, 3);
    tcase_add_loop_test(tests, the_primes_suffice_for_lasting_and_for_passing_growth, 0, 2);
}
