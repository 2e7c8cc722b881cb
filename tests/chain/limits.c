/* A call that meets a limit leaves its result alone, and the chain fit for the next call. */
#include "base/memory.h"
#include "support/networks.h"
#include "support/test.h"

typedef emc_status matrix_fn(emc_mat **, emc_chain *, emc_context *);

static emc_status as_row(emc_mat **M, emc_vec *v, emc_status status)
{
    if (status == EMC_OK) {
        *M = emc_mat_new(1, v->length);
        for (long j = 0; j < v->length; j++)
            fmpq_set(mat_entry(*M, 0, j), v->entry + j);
    }
    emc_vec_release(v);
    return status;
}

static emc_status limit_from_first(emc_mat **M, emc_chain *P, emc_context *ctx)
{
    emc_vec *start = emc_vec_new(P->size), *law = NULL;
    fmpq_one(start->entry);
    emc_status status = emc_limit_law(&law, P, start, ctx);
    emc_vec_release(start);
    return as_row(M, law, status);
}

static emc_status variance_to_first(emc_mat **M, emc_chain *P, emc_context *ctx)
{
    bool *target = allocate(P->size, sizeof *target);
    target[0] = true;
    emc_vec *h = NULL;
    emc_status status = emc_hitting_time_variance(&h, P, target, ctx);
    deallocate(target);
    return as_row(M, h, status);
}

static emc_status poisson_of_first(emc_mat **M, emc_chain *P, emc_context *ctx)
{
    vector f = {0};
    vector_zeros(&f, P->size);
    fmpz_one(f.numerator);
    emc_status status = chain_poisson(&f, P, &f, ctx);
    emc_vec *u = vector_to_vec(&f, NULL);
    vector_clear(&f);
    return as_row(M, u, status);
}

static emc_status time_to_mix(emc_mat **M, emc_chain *P, emc_context *ctx)
{
    mpq_t eps, t;
    bool finite;
    mpq_inits(eps, t, NULL);
    mpq_set_si(eps, 1, 100);
    emc_status status = emc_mixing_time(mpq_numref(t), &finite, P, eps, ctx);
    emc_vec *time = emc_vec_new(1);
    emc_vec_set(time, 0, t);
    mpq_clears(eps, t, NULL);
    return as_row(M, time, status);
}

static emc_status reversed_matrix(emc_mat **M, emc_chain *P, emc_context *ctx)
{
    emc_chain *R = NULL;
    emc_status status = emc_reverse(&R, P, ctx);
    if (status == EMC_OK)
        status = emc_chain_matrix(M, R, ctx);
    emc_chain_release(R);
    return status;
}

static matrix_fn *const functions[] = {
    emc_chain_matrix,  emc_stationaries, emc_visits,       emc_absorption,
    emc_first_passage, emc_fundamental,  limit_from_first, variance_to_first,
    poisson_of_first,  time_to_mix,      reversed_matrix,
};

/* Raises the limit until it no longer stands in the way, and counts the refusals. */
static emc_status call_until_allowed(emc_mat **M, long *refusals, matrix_fn *function, emc_chain *P,
                                     emc_limit limit)
{
    long usual = emc_context_limit(test_ctx, limit);
    emc_status status = EMC_LIMIT;
    for (long allowed = 2; status == EMC_LIMIT; allowed += allowed / 2) {
        ck_assert_ptr_null(*M);
        emc_context_set_limit(test_ctx, limit, allowed);
        status = function(M, P, test_ctx);
        *refusals += status == EMC_LIMIT;
    }
    emc_context_set_limit(test_ctx, limit, usual);
    return status;
}

START_TEST(a_refusal_spoils_nothing)
{
    static const emc_limit limits[] = {EMC_MAX_ITEMS, EMC_MAX_BITS, EMC_MAX_MEMORY};
    long refusals = 0;
    for (long round = 0; round < 75; round++) {
        random_stream before = test_random;
        emc_chain *P = draw_any_chain(round);
        test_random = before;
        emc_chain *twin = draw_any_chain(round);
        emc_mat *got = NULL, *wanted = NULL;
        emc_status status = functions[_i](&wanted, twin, test_ctx);
        ck_assert_int_eq(call_until_allowed(&got, &refusals, functions[_i], P, limits[round % 3]),
                         status);
        if (status == EMC_OK)
            assert_same_matrix(got, wanted);
        emc_chain_release(P);
        emc_chain_release(twin);
    }
    ck_assert_int_gt(refusals, 0);
}
END_TEST

START_TEST(a_large_product_is_refused_by_its_pattern)
{
    enum { SIZE = 200 };
    emc_chain *P = draw_chain(CHAIN_DENSE, SIZE), *square;
    sparse_mat *A;
    assert_ok(emc_chain_product(&square, P, P, test_ctx));
    emc_context_set_limit(test_ctx, EMC_MAX_ITEMS, SIZE * SIZE / 2);
    assert_limit(chain_matrix(&A, square, test_ctx), "the transition matrix");
    emc_context_set_limit(test_ctx, EMC_MAX_ITEMS, SIZE * SIZE);
    assert_ok(chain_matrix(&A, square, test_ctx));
    emc_chain_release(square);
    emc_chain_release(P);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_large_product_is_refused_by_its_pattern);
    tcase_add_loop_test(tests, a_refusal_spoils_nothing, 0, sizeof functions / sizeof *functions);
}
