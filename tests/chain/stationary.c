/* Stationary laws and what rests on them, against the limit matrix of plain linear algebra. */
#include "reference/chains.h"
#include "reference/powers.h"
#include "support/networks.h"
#include "support/test.h"

static emc_vec *row_of(const emc_mat *A, long i)
{
    emc_vec *row = emc_vec_new(emc_mat_columns(A));
    for (long j = 0; j < row->length; j++)
        fmpq_set(row->entry + j, mat_entry(A, i, j));
    return row;
}

static void check_class_laws(emc_chain *P, const emc_mat *limit)
{
    emc_mat *laws;
    emc_vec *pi;
    assert_ok(emc_stationaries(&laws, P, test_ctx));
    const chain_classes *classes = chain_get_classes(P);
    ck_assert_int_eq(emc_mat_rows(laws), classes->closed_count);
    for (long k = 0; k < classes->closed_count; k++)
        assert_same_vector(row_of(laws, k),
                           row_of(limit, class_members(classes, classes->closed[k])[0]));
    if (classes->closed_count > 1) {
        assert_invalid(emc_stationary(&pi, P, test_ctx), "not unique");
        assert_invalid(emc_limit_law(&pi, P, NULL, test_ctx), "not unique");
    } else {
        assert_ok(emc_stationary(&pi, P, test_ctx));
        assert_same_vector(pi, row_of(limit, 0));
    }
    emc_mat_release(laws);
}

static void check_return_times(emc_chain *P, const emc_mat *limit)
{
    emc_vec *times, *expected = emc_vec_new(P->size);
    assert_ok(emc_return_time(&times, P, test_ctx));
    for (long i = 0; i < P->size; i++) {
        if (fmpq_is_zero(mat_entry(limit, i, i)))
            fraction_set_inf(expected->entry + i);
        else
            fmpq_inv(expected->entry + i, mat_entry(limit, i, i));
    }
    assert_same_vector(times, expected);
}

START_TEST(laws_match_the_limit_matrix)
{
    for (long round = 0; round < 700; round++) {
        emc_chain *P = draw_any_chain(round);
        emc_mat *A = naive_operator_matrix(&P->step), *limit = naive_limit_matrix(A);
        check_class_laws(P, limit);
        check_return_times(P, limit);
        emc_vec *start = draw_start(P->size), *law;
        assert_ok(emc_limit_law(&law, P, start, test_ctx));
        bool holds = false;
        assert_ok(emc_is_stationary(&holds, P, law, test_ctx));
        ck_assert(holds);
        assert_ok(emc_is_stationary(&holds, P, start, test_ctx));
        ck_assert(holds == vec_equal(start, law));
        assert_same_vector(law, naive_power_left(start, limit, 1));
        emc_vec_release(start);
        emc_mat_release(limit);
        emc_mat_release(A);
        emc_chain_release(P);
    }
}
END_TEST

static void check_poisson(emc_chain *P)
{
    emc_mat *A = naive_operator_matrix(&P->step), *limit = naive_limit_matrix(A);
    emc_mat *Z = naive_fundamental(A);
    fmpq_mat_sub(Z->entries, Z->entries, limit->entries);
    emc_vec *f = random_vec(P->size, 10), *g = random_vec(P->size, 10);
    emc_vec *expected = naive_power_right(Z, f, 1);
    vector scaled_f = {0}, scaled_g = {0}, u = {0};
    vector_from_vec(&scaled_f, f);
    vector_from_vec(&scaled_g, g);
    fmpq_t form, sum;
    fmpq_init(form);
    fmpq_init(sum);
    assert_ok(chain_poisson_form((scalar *)form, P, &scaled_g, &scaled_f, test_ctx));
    for (long i = 0; i < P->size; i++)
        fmpq_mul(g->entry + i, g->entry + i, mat_entry(limit, 0, i));
    naive_dot(sum, g, expected);
    assert_fmpq_eq(form, sum);
    assert_ok(chain_poisson(&u, P, &scaled_f, test_ctx));
    assert_same_vector(vector_to_vec(&u, NULL), expected);
    fmpq_clear(form);
    fmpq_clear(sum);
    vector_clear(&u);
    vector_clear(&scaled_f);
    vector_clear(&scaled_g);
    emc_vec_release(f);
    emc_vec_release(g);
    emc_mat_release(Z);
    emc_mat_release(limit);
    emc_mat_release(A);
}

START_TEST(poisson_matches_the_group_inverse)
{
    for (long round = 0; round < 500; round++) {
        emc_chain *P = draw_any_chain(round);
        if (chain_get_classes(P)->closed_count == 1)
            check_poisson(P);
        emc_chain_release(P);
    }
}
END_TEST

/* The matrix of w_i A_ij. */
static emc_mat *flows(const emc_vec *w, emc_chain *P)
{
    emc_mat *F = naive_operator_matrix(&P->step);
    for (long i = 0; i < P->size; i++)
        for (long j = 0; j < P->size; j++)
            fmpq_mul(mat_entry(F, i, j), mat_entry(F, i, j), w->entry + i);
    return F;
}

static bool check_detailed_balance(emc_chain *P, const emc_vec *w)
{
    bool holds;
    emc_mat *F = flows(w, P), *transpose = emc_transpose(F);
    assert_ok(emc_detailed_balance(&holds, P, w, test_ctx));
    ck_assert(holds == (bool)fmpq_mat_equal(F->entries, transpose->entries));
    emc_mat_release(F);
    emc_mat_release(transpose);
    return holds;
}

static void check_reversal(emc_chain *P)
{
    emc_vec *pi;
    emc_chain *R;
    bool reversible;
    assert_ok(emc_stationary(&pi, P, test_ctx));
    assert_ok(emc_reversible(&reversible, P, test_ctx));
    ck_assert(reversible == check_detailed_balance(P, pi));
    if (emc_irreducible(P)) {
        assert_ok(emc_reverse(&R, P, test_ctx));
        emc_mat *F = flows(pi, P);
        assert_same_matrix(flows(pi, R), emc_transpose(F));
        emc_mat_release(F);
        emc_chain_release(R);
    } else {
        assert_invalid(emc_reverse(&R, P, test_ctx), "the reversal needs an irreducible chain");
    }
    emc_vec_release(pi);
}

START_TEST(reversal_transposes_the_flows)
{
    for (long round = 0; round < 500; round++) {
        emc_chain *P = draw_any_chain(round);
        emc_vec *w = draw_start(P->size);
        bool holds;
        check_detailed_balance(P, w);
        if (chain_get_classes(P)->closed_count == 1)
            check_reversal(P);
        else
            assert_invalid(emc_reversible(&holds, P, test_ctx), "closed classes");
        emc_vec_release(w);
        emc_chain_release(P);
    }
}
END_TEST

START_TEST(a_sweep_is_found_irreversible_without_its_matrix)
{
    emc_chain *P = parse_chain("1/2 1/2 0; 1/2 1/2 0; 0 0 1"), *PQ, *QP;
    emc_chain *Q = parse_chain("1 0 0; 0 1/2 1/2; 0 1/2 1/2");
    emc_vec *pi;
    bool holds;
    assert_ok(emc_chain_product(&PQ, P, Q, test_ctx));
    assert_ok(emc_chain_product(&QP, Q, P, test_ctx));
    assert_ok(emc_stationary(&pi, PQ, test_ctx));
    assert_ok(emc_reversible(&holds, PQ, test_ctx));
    ck_assert(!holds && !check_detailed_balance(PQ, pi));
    assert_ok(emc_chain_equal(&holds, PQ, QP, test_ctx));
    ck_assert(!holds && !PQ->matrix);
    emc_chain_release(P);
    assert_ok(emc_reverse(&P, PQ, test_ctx));
    assert_ok(emc_chain_equal(&holds, P, QP, test_ctx));
    ck_assert(holds);
    emc_vec_release(pi);
    emc_chain_release(P);
    emc_chain_release(Q);
    emc_chain_release(PQ);
    emc_chain_release(QP);
}
END_TEST

static const struct {
    const char *chain, *law;
    bool solved;
} structured[] = {
    {"0 2/3 1/3; 1/3 0 2/3; 2/3 1/3 0", "1/3 1/3 1/3", false},
    {"1/2 1/2 0; 1/4 0 3/4; 0 1/5 4/5", "2/21 4/21 15/21", false},
    /* The columns that are looked at first sum to 1, and the others do not. */
    {"0 1 0 0; 0 0 1 0; 0 1/2 0 1/2; 1 0 0 0", "1/6 1/3 1/3 1/6", true},
    /* Balanced along a spanning tree, but not round the cycle. */
    {"0 1/2 1/2; 1/2 0 1/2; 1/3 2/3 0", "8/27 10/27 1/3", true},
};

START_TEST(structure_spares_the_solver)
{
    emc_chain *P = parse_chain(structured[_i].chain);
    emc_vec *pi;
    assert_ok(emc_stationary(&pi, P, test_ctx));
    assert_same_vector(pi, parse_vec(structured[_i].law));
    ck_assert((P->system.solver != NULL) == structured[_i].solved);
    emc_chain_release(P);
}
END_TEST

static emc_chain *square_with_candidate(const char *matrix, const char *weights)
{
    emc_chain *P = parse_chain(matrix);
    emc_vec *w = parse_vec(weights);
    vector candidate = {0};
    vector_from_vec(&candidate, w);
    linear_operator step;
    operator_init_product(&step, (const linear_operator *[]){&P->step, &P->step}, 2);
    emc_chain *square = chain_from_operator(NULL, &step, &candidate);
    vector_clear(&candidate);
    emc_vec_release(w);
    emc_chain_release(P);
    return square;
}

START_TEST(a_candidate_is_checked)
{
    emc_vec *pi;
    emc_chain *P = square_with_candidate("1/2 1/2; 1/4 3/4", _i ? "2 4" : "2 5");
    assert_ok(emc_stationary(&pi, P, test_ctx));
    assert_same_vector(pi, parse_vec("1/3 2/3"));
    ck_assert((P->matrix == NULL) == _i);
    emc_chain_release(P);
    P = square_with_candidate("0 1; 1 0", "1 1");
    assert_invalid(emc_stationary(&pi, P, test_ctx), "2 closed classes: [0], [1]");
    emc_chain_release(P);
}
END_TEST

START_TEST(a_candidate_may_miss_a_class)
{
    emc_mat *laws;
    emc_chain *P =
        square_with_candidate("1/2 1/2 0 0; 1/4 3/4 0 0; 0 0 0 1; 0 0 1/3 2/3", "1 2 0 0");
    assert_ok(emc_stationaries(&laws, P, test_ctx));
    assert_same_matrix(laws, parse_mat("1/3 2/3 0 0; 0 0 1/4 3/4"));
    emc_chain_release(P);
}
END_TEST

START_TEST(bad_weights_and_large_laws_are_refused)
{
    emc_chain *P = parse_chain("1/2 1/2 0; 1e-30 0 0.999999999999999999999999999999; 0 1/5 4/5");
    emc_vec *zero = parse_vec("0 0 0"), *pi;
    bool holds;
    assert_invalid(emc_is_stationary(&holds, P, zero, test_ctx), "weights");
    assert_invalid(emc_detailed_balance(&holds, P, zero, test_ctx), "weights");
    assert_invalid(emc_limit_law(&pi, P, zero, test_ctx), "start");
    emc_context_set_limit(test_ctx, EMC_MAX_MEMORY, 20);
    assert_limit(emc_stationary(&pi, P, test_ctx), "stationary law");
    emc_vec_release(zero);
    emc_chain_release(P);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, laws_match_the_limit_matrix);
    tcase_add_test(tests, poisson_matches_the_group_inverse);
    tcase_add_test(tests, reversal_transposes_the_flows);
    tcase_add_test(tests, a_sweep_is_found_irreversible_without_its_matrix);
    tcase_add_loop_test(tests, structure_spares_the_solver, 0,
                        sizeof structured / sizeof *structured);
    tcase_add_loop_test(tests, a_candidate_is_checked, 0, 2);
    tcase_add_test(tests, a_candidate_may_miss_a_class);
    tcase_add_test(tests, bad_weights_and_large_laws_are_refused);
}
