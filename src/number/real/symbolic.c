/* Running a computation on formulas. */
#include "number/real/symbolic.h"

#include "base/memory.h"
#include "number/sum.h"

static void *new_array(long count, field *K)
{
    (void)K;
    return scalars_new(count);
}

static void free_array(void *x, long count, field *K)
{
    (void)K;
    scalars_free(x, count);
}

static void set(void *y, const void *x, field *K)
{
    (void)K;
    scalar_set(y, *(const scalar *)x);
}

static void set_fraction(void *y, const fmpq *x, field *K)
{
    (void)K;
    scalar_set(y, scalar_of_fraction(x));
}

#define ON_SCALARS(name)                                                                           \
    static void name##_elements(void *z, const void *x, const void *y, field *K)                   \
    {                                                                                              \
        (void)K;                                                                                   \
        scalar_##name(z, *(const scalar *)x, *(const scalar *)y);                                  \
    }
ON_SCALARS(add)
ON_SCALARS(sub)
ON_SCALARS(mul)
ON_SCALARS(div)
ON_SCALARS(addmul)

/* The sum of x[i] y[i * stride]. */
static void dot(scalar *z, const scalar *x, const scalar *y, long stride, long length)
{
    SCALAR_SUM(sum);
    for (long i = 0; i < length; i++)
        scalar_sum_addmul(&sum, x[i], y[i * stride]);
    scalar_sum_take(z, &sum);
}

static void product(void *AB, const void *A, const void *B, long rows, long inner, long columns,
                    field *K)
{
    for (long i = 0; i < rows; i++)
        for (long j = 0; j < columns; j++)
            dot(element(K, AB, i * columns + j), element(K, A, i * inner), element(K, B, j),
                columns, inner);
}

/* A fraction makes the best pivot, as it adds no denominator. Returns `rows` if there is none. */
static long choose_pivot(const scalar *M, long k, long rows, long width)
{
    long best = rows;
    for (long i = rows - 1; i >= k; i--)
        if (!scalar_is_zero(M[i * width + k]) &&
            (best == rows || !scalar_is_rational(M[best * width + k])))
            best = i;
    return best;
}

/* Gauss and Jordan's elimination on [A B], which leaves the solution in place of B. */
static void eliminate(scalar *det, scalar *M, long rows, long width)
{
    scalar_set(det, SCALAR_ONE);
    for (long k = 0; k < rows; k++) {
        long pivot = choose_pivot(M, k, rows, width);
        if (pivot == rows) {
            scalar_clear(det);
            return;
        }
        scalar *row = M + k * width;
        for (long j = k; j < width; j++)
            scalar_swap(row + j, M + pivot * width + j);
        scalar_mul_si(det, *det, pivot == k ? 1 : -1);
        scalar_mul(det, *det, row[k]);
        for (long j = k + 1; j < width; j++)
            scalar_div(row + j, row[j], row[k]);
        for (long i = width > rows ? 0 : k; i < rows; i++)
            for (long j = k + 1; i != k && j < width; j++)
                scalar_submul(M + i * width + j, M[i * width + k], row[j]);
    }
}

static scalar *side_by_side(const scalar *A, const scalar *B, long rows, long columns)
{
    scalar *M = scalars_new(rows * (rows + columns)), *next = M;
    for (long i = 0; i < rows; i++)
        for (long j = 0; j < rows + columns; j++)
            scalar_set(next++, j < rows ? A[i * rows + j] : B[i * columns + j - rows]);
    return M;
}

static void solve(void *X, const void *A, const void *B, long rows, long columns, field *K)
{
    long width = rows + columns;
    scalar *M = side_by_side(A, B, rows, columns);
    SCALAR(det);
    eliminate(&det, M, rows, width);
    for (long i = 0; i < rows; i++)
        for (long j = 0; j < columns; j++)
            scalar_swap(element(K, X, i * columns + j), M + i * width + rows + j);
    scalars_free(M, rows * width);
}

static void determinant(void *det, const void *A, long rows, field *K)
{
    (void)K;
    scalar *M = side_by_side(A, A, rows, 0);
    eliminate(det, M, rows, rows);
    scalars_free(M, rows * rows);
}

/* For the leading block [[M, c], [r, a]] of order k + 1: 1, -a, -r c, -r M c, -r M^2 c, ... */
static scalar *border_terms(const scalar *A, long n, long k)
{
    scalar *term = scalars_new(k + 2), *row = scalars_new(k);
    term[0] = SCALAR_ONE;
    scalar_neg(term + 1, A[k * n + k]);
    for (long j = 0; j < k; j++)
        scalar_neg(row + j, A[k * n + j]);
    for (long power = 0; power < k; power++) {
        dot(term + 2 + power, row, A + k, n, k);
        scalar *next = scalars_new(k);
        for (long j = 0; j < k && power + 1 < k; j++)
            dot(next + j, row, A + j, n, k);
        scalars_free(row, k);
        row = next;
    }
    scalars_free(row, k);
    return term;
}

/* Berkowitz's method, which never divides. The leading coefficient comes first until the end. */
static void charpoly(void *coefficients, const void *A, long rows, field *K)
{
    (void)K;
    scalar *c = coefficients;
    c[0] = SCALAR_ONE;
    for (long k = 0; k < rows; k++) {
        scalar *term = border_terms(A, rows, k);
        for (long i = k + 1; i > 0; i--)
            dot(c + i, c, term + i, -1, i + 1);
        scalars_free(term, k + 2);
    }
    for (long i = 0; i < rows - i; i++)
        scalar_swap(c + i, c + rows - i);
}

field scalar_field(void)
{
    return (field){.size = sizeof(scalar),
                   .new_array = new_array,
                   .free_array = free_array,
                   .set = set,
                   .set_fraction = set_fraction,
                   .add = add_elements,
                   .sub = sub_elements,
                   .mul = mul_elements,
                   .div = div_elements,
                   .addmul = addmul_elements,
                   .product = product,
                   .solve = solve,
                   .det = determinant,
                   .charpoly = charpoly};
}

bool scalar_is_formula(scalar x)
{
    return symbolic_type_of(x) != NULL;
}

bool scalars_hold_formula(const scalar *x, long count)
{
    for (long i = 0; i < count; i++)
        if (symbolic_type_of(x[i]))
            return true;
    return false;
}

/* An input of c, or of what it shares, that is a formula; or else 0. */
static scalar formula_input(const computation *c)
{
    for (long i = 0; i < c->inputs; i++)
        if (symbolic_type_of(c->input[i]))
            return c->input[i];
    return c->shared ? formula_input(c->shared) : SCALAR_ZERO;
}

static scalar *run_on_formulas(computation *c, scalar like)
{
    const symbolic_type *type = symbolic_type_of(like);
    scalar *output = scalars_new(c->outputs);
    if (!c->routine->run || c->routine->needs_numbers) {
        for (long i = 0; i < c->outputs; i++)
            type->give_up(output + i, like);
        return output;
    }
    scalar *input = scalars_new(c->inputs), *shared = NULL;
    for (long i = 0; i < c->inputs; i++) {
        scalar_set(input + i, scalar_is_zero(c->input[i]) ? SCALAR_ZERO : c->input[i]);
        type->adopt(input + i, like);
    }
    if (c->shared && !computation_formulas(c->shared))
        shared = run_on_formulas(c->shared, like);
    field K = scalar_field();
    const scalar *given = shared || !c->shared ? shared : c->shared->formulas;
    c->routine->run(output, (routine_arguments){input, given, c}, &K);
    scalars_free(input, c->inputs);
    scalars_free(shared, shared ? c->shared->outputs : 0);
    return output;
}

const scalar *computation_formulas(computation *c)
{
    if (!c->is_sorted) {
        c->is_sorted = true;
        bool shares_formulas = c->shared && computation_formulas(c->shared);
        if (shares_formulas || scalars_hold_formula(c->input, c->inputs))
            c->formulas = run_on_formulas(c, formula_input(c));
    }
    return c->formulas;
}
