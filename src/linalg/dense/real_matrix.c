/* Dense matrices with reals in them. Each operation is one computation, which its field carries
 * out as a whole. */
#include "linalg/dense/matrix.h"

#include "base/memory.h"
#include "number/real/computation.h"

/* The inputs are A, of `rows` by `inner`, and then any B, of `inner` by `columns`. */
typedef struct {
    long rows, inner, columns;
} shape;

static const void *second_operand(routine_arguments given, const field *K)
{
    const shape *s = given.of->data;
    return element(K, given.input, s->rows * s->inner);
}

static bool same_shape(const void *data, const void *other)
{
    const shape *s = data, *t = other;
    return s->rows == t->rows && s->inner == t->inner && s->columns == t->columns;
}

static void run_product(void *AB, routine_arguments given, field *K)
{
    const shape *s = given.of->data;
    K->product(AB, given.input, second_operand(given, K), s->rows, s->inner, s->columns, K);
}

static void run_solve(void *X, routine_arguments given, field *K)
{
    const shape *s = given.of->data;
    K->solve(X, given.input, second_operand(given, K), s->rows, s->columns, K);
}

static void run_det(void *det, routine_arguments given, field *K)
{
    K->det(det, given.input, ((const shape *)given.of->data)->rows, K);
}

static void run_charpoly(void *coefficients, routine_arguments given, field *K)
{
    K->charpoly(coefficients, given.input, ((const shape *)given.of->data)->rows, K);
}

static long set_matrix_inputs(computation *c, long first, const emc_mat *A)
{
    for (long i = 0; A && i < emc_mat_rows(A) && emc_mat_columns(A) > 0; i++)
        first = computation_set_inputs(c, first, mat_at(A, i, 0), emc_mat_columns(A));
    return first;
}

/* B may be NULL. */
static computation *compute(const routine *task, const emc_mat *A, const emc_mat *B, long outputs)
{
    shape *s = allocate(1, sizeof *s);
    *s = (shape){emc_mat_rows(A), emc_mat_columns(A), B ? emc_mat_columns(B) : 0};
    long depth = task->run == run_product ? s->columns : s->rows + s->columns;
    computation *c = computation_new((computation_plan){
        .routine = task,
        .data = s,
        .inputs = s->inner * (s->rows + s->columns),
        .outputs = outputs,
        .cost = (double)s->rows * (double)s->inner * (double)depth,
    });
    set_matrix_inputs(c, set_matrix_inputs(c, 0, A), B);
    return c;
}

static emc_mat *compute_matrix(const routine *task, const emc_mat *A, const emc_mat *B)
{
    long rows = emc_mat_rows(A), columns = emc_mat_columns(B);
    OWNED(computation_release) computation *c = compute(task, A, B, rows * columns);
    emc_mat *result = emc_mat_new(rows, columns);
    for (long i = 0; i < rows && columns > 0; i++)
        computation_get_outputs(mat_at(result, i, 0), c, i * columns, columns);
    return result;
}

static bool has_term(const emc_mat *A, const emc_mat *B, long i, long j)
{
    for (long k = 0; k < emc_mat_columns(A); k++)
        if (!scalar_is_zero(*mat_at(A, i, k)) && !scalar_is_zero(*mat_at(B, k, j)))
            return true;
    return false;
}

/* An entry with no term is made a plain 0, so that a product of chains keeps an exact support. */
emc_mat *real_matrix_times(const emc_mat *A, const emc_mat *B)
{
    static const routine product = {
        .run = run_product, .is_rational = true, .free_data = deallocate};
    emc_mat *AB = compute_matrix(&product, A, B);
    for (long i = 0; i < emc_mat_rows(AB); i++)
        for (long j = 0; j < emc_mat_columns(AB); j++)
            if (!has_term(A, B, i, j))
                scalar_clear(mat_at(AB, i, j));
    return AB;
}

emc_mat *real_matrix_solve(const emc_mat *A, const emc_mat *B)
{
    static const routine solve = {.run = run_solve, .is_rational = true, .free_data = deallocate};
    return compute_matrix(&solve, A, B);
}

void real_matrix_det(scalar *det, const emc_mat *A)
{
    static const routine determinant = {
        .run = run_det, .is_rational = true, .free_data = deallocate};
    OWNED(computation_release) computation *c = compute(&determinant, A, NULL, 1);
    computation_get_outputs(det, c, 0, 1);
}

emc_vec *real_matrix_charpoly(const emc_mat *A)
{
    static const routine charpoly = {
        .run = run_charpoly, .is_rational = true, .same_data = same_shape, .free_data = deallocate};
    long n = emc_mat_rows(A);
    OWNED(computation_release) computation *c = compute(&charpoly, A, NULL, n + 1);
    emc_vec *coefficients = emc_vec_new(n + 1);
    computation_get_outputs(coefficients->at, c, 0, n);
    coefficients->at[n] = SCALAR_ONE;
    return coefficients;
}
