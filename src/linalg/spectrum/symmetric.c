/* If w_i A_ij = w_j A_ji, then A is similar to the symmetric matrix with the entries
 * sqrt(A_ij A_ji), signed as A_ij is. One computation holds that matrix and what is known of its
 * eigenvalues, and each eigenvalue is another that shares it. */
#include "linalg/spectrum/symmetric.h"

#include "base/memory.h"
#include "linalg/spectrum/ritz.h"
#include "number/real/computation.h"

#include <string.h>

static bool is_proved_equal(scalar x, scalar a, scalar y, scalar b, emc_context *ctx)
{
    bool equal;
    return scalar_products_equal(&equal, x, a, y, b, ctx) == EMC_OK && equal;
}

static bool is_proved_positive(scalar x, scalar y, emc_context *ctx)
{
    int first, second;
    return scalar_sign(&first, x, ctx) == EMC_OK && scalar_sign(&second, y, ctx) == EMC_OK &&
           first * second > 0;
}

/* A breadth-first search. The edge that first reaches an index fixes its weight. */
bool is_symmetrisable(const emc_mat *A, emc_context *ctx)
{
    long n = emc_mat_rows(A), queued = 1;
    OWNED(emc_vec_release) emc_vec *w = emc_vec_new(n);
    OWNED(deallocate) long *queue = allocate(n, sizeof *queue);
    OWNED(deallocate) bool *finished = allocate(n, sizeof *finished);
    w->at[0] = SCALAR_ONE;
    for (long k = 0; k < queued; k++) {
        long i = queue[k];
        finished[i] = true;
        for (long j = 0; j < n; j++) {
            scalar there = *mat_at(A, i, j), back = *mat_at(A, j, i);
            if (finished[j] || (scalar_is_zero(there) && scalar_is_zero(back)))
                continue;
            if (!scalar_is_zero(w->at[j])) {
                if (!is_proved_equal(w->at[i], there, w->at[j], back, ctx))
                    return false;
            } else if (is_proved_positive(there, back, ctx)) {
                scalar_div(w->at + j, there, back);
                scalar_mul(w->at + j, w->at[j], w->at[i]);
                queue[queued++] = j;
            } else if (!scalar_is_zero(there) || !scalar_is_zero(back)) {
                return false;
            }
        }
    }
    return queued == n;
}

/* The inputs are the stored entries of A, row by row. With each, its mirror image is stored. */
static void enclose_matrix(arb_ptr output, routine_arguments given, long precision)
{
    symmetric_problem *problem = given.of->data;
    arb_srcptr A = given.input;
    OWNED(deallocate) long *next = allocate(problem->size, sizeof *next);
    memcpy(next, problem->start, problem->size * sizeof *next);
    for (long k = 0; k < given.of->inputs; k++) {
        long back = next[problem->column[k]]++;
        arb_ptr entry = problem->entry + k;
        if (back == k) {
            arb_set(entry, A + k);
        } else if (back > k) {
            arb_mul(entry, A + k, A + back, precision);
            arb_sqrtpos(entry, entry, precision);
            if (arb_contains_zero(A + k)) {
                arb_get_mag(arb_radref(entry), entry);
                arf_zero(arb_midref(entry));
            } else if (arb_is_negative(A + k)) {
                arb_neg(entry, entry);
            }
            arb_set(problem->entry + back, entry);
        }
    }
    arb_zero(output);
}

static bool same_pattern(const void *data, const void *other)
{
    const symmetric_problem *x = data, *y = other;
    return x->size == y->size && !memcmp(x->start, y->start, (x->size + 1) * sizeof *x->start) &&
           !memcmp(x->column, y->column, x->start[x->size] * sizeof *x->column);
}

static bool is_stored(const emc_mat *A, long i, long j)
{
    return i == j || !scalar_is_zero(*mat_at(A, i, j)) || !scalar_is_zero(*mat_at(A, j, i));
}

static computation *share_matrix(const emc_mat *A)
{
    static const routine matrix = {
        .enclose = enclose_matrix, .same_data = same_pattern, .free_data = symmetric_problem_free};
    long n = emc_mat_rows(A), count = 0;
    for (long k = 0; k < n * n; k++)
        count += is_stored(A, k / n, k % n);
    symmetric_problem *problem = symmetric_problem_new(n, count);
    computation *c = computation_new((computation_plan){
        .routine = &matrix, .data = problem, .inputs = count, .outputs = 1, .cost = (double)count});
    for (long i = 0, k = 0; i < n; i++) {
        for (long j = 0; j < n; j++)
            if (is_stored(A, i, j)) {
                problem->column[k] = j;
                scalar_set(c->input + k++, *mat_at(A, i, j));
            }
        problem->start[i + 1] = k;
    }
    return c;
}

/* The rank stands in place of a pointer to data. */
static void enclose_eigenvalue(arb_ptr output, routine_arguments given, long precision)
{
    symmetric_enclose(output, given.of->shared->data, (intptr_t)given.of->data, precision);
}

emc_vec *symmetric_eigenvalues(const emc_mat *A)
{
    enum { COST_OF_AN_ENTRY = 500, LEAST_COST = 200000 };
    static const routine eigenvalue = {.enclose = enclose_eigenvalue,
                                       .same_data = same_number_as_data};
    OWNED(computation_release) computation *matrix = share_matrix(A);
    emc_vec *values = emc_vec_new(emc_mat_rows(A));
    for (long k = 0; k < values->length; k++) {
        OWNED(computation_release)
        computation *c = computation_new(
            (computation_plan){.routine = &eigenvalue,
                               .data = (void *)(intptr_t)k,
                               .shared = matrix,
                               .outputs = 1,
                               .cost = LEAST_COST + COST_OF_AN_ENTRY * (double)matrix->inputs});
        computation_get_outputs(values->at + k, c, 0, 1);
    }
    return values;
}
