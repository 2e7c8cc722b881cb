/* A far power of a rational matrix, as deferred fractions. */
#include "base/memory.h"
#include "linalg/recurrence/balls/ladder.h"
#include "linalg/recurrence/power.h"
#include "number/real/deferred.h"

typedef struct {
    sparse_mat *A;
    long exponent;
} raising;

static void raising_free(void *data)
{
    sparse_release(((raising *)data)->A);
    deallocate(data);
}

/* Each squaring doubles the relative errors. */
static void enclose_power(arb_ptr power, routine_arguments given, long precision)
{
    enum { GUARD_BITS = 16 };
    const raising *job = given.of->data;
    long n = job->A->rows;
    ball_field balls = ball_field_at(precision + GUARD_BITS + (long)FLINT_BIT_COUNT(job->exponent));
    SCOPED(ladder_clear) ladder L = {&balls.field, n, n, .forward = true};
    ladder_begin(&L);
    for (long i = 0; i < n; i++) {
        arb_one((arb_ptr)L.start + i * n + i);
        for (long k = job->A->start[i]; k < job->A->start[i + 1]; k++)
            arb_fmpz_div_fmpz((arb_ptr)L.square[0] + i * n + job->A->column[k], job->A->weight + k,
                              job->A->denominator + i, balls.precision);
    }
    _arb_vec_set(power, ladder_power(&L, job->exponent), n * n);
}

static emc_status settle_power(scalar *entries, routine_arguments given, emc_context *ctx)
{
    const raising *job = given.of->data;
    OWNED(sparse_release) sparse_mat *power = NULL;
    TRY(sparse_power(&power, job->A, job->exponent, ctx));
    for (long i = 0; i < power->rows; i++)
        for (long k = power->start[i]; k < power->start[i + 1]; k++)
            sparse_stored_entry(entries + i * power->rows + power->column[k], power, i, k);
    return EMC_OK;
}

/* Replaces the pattern X by that of X Y, where Y may be X. */
static void multiply_patterns(bool **X, const bool *Y, long n)
{
    bool *product = allocate(n * n, sizeof *product);
    for (long i = 0; i < n; i++)
        for (long k = 0; k < n; k++)
            for (long j = 0; (*X)[i * n + k] && j < n; j++)
                product[i * n + j] |= Y[k * n + j];
    deallocate(*X);
    *X = product;
}

/* The pairs that a route of k steps joins; to deallocate. */
static bool *power_pattern(const sparse_mat *A, long k)
{
    long n = A->rows;
    OWNED(deallocate) bool *step = allocate(n * n, sizeof *step);
    bool *pattern = allocate(n * n, sizeof *pattern);
    for (long i = 0; i < n; i++)
        for (long m = A->start[i]; m < A->start[i + 1]; m++)
            pattern[i * n + A->column[m]] = step[i * n + A->column[m]] = true;
    for (int bit = (int)FLINT_BIT_COUNT(k) - 2; bit >= 0; bit--) {
        multiply_patterns(&pattern, pattern, n);
        if (k >> bit & 1)
            multiply_patterns(&pattern, step, n);
    }
    return pattern;
}

/* The last squaring is the dearest. */
double matrix_power_cost(const linear_operator *A, long k, double more_bits, const emc_context *ctx)
{
    enum { CYCLES_OF_A_LIMB = 40, MOST_COUNTED = 1 << 20 };
    double n = (double)operator_rows(A), bits = 0, degree = operator_cost(A) / n;
    for (long l = 0; l < A->links; l++)
        bits += (double)k * (double)(sparse_step_bits(A->link[l].factor, MOST_COUNTED) - 1);
    double before = fmin(n, pow(degree, (double)k / 2)), after = fmin(n, before * before);
    if (bits > (double)ctx->limit[EMC_MAX_BITS] ||
        n * after * bits / 8 > (double)ctx->limit[EMC_MAX_MEMORY])
        return INFINITY;
    double limbs = 1 + bits / FLINT_BITS, more = 1 + more_bits / FLINT_BITS;
    double product = k > 1 ? before * before * limbs * log2(1 + limbs) / 4 : 0;
    return CYCLES_OF_A_LIMB * n * (product + after * (limbs + more) * log2(1 + more));
}

emc_status sparse_power_or_deferred(sparse_mat **power, sparse_mat *A, long k, emc_context *ctx)
{
    static const routine squaring = {
        .enclose = enclose_power, .settle = settle_power, .free_data = raising_free};
    long n = A->rows;
    if (k == 1 || !sparse_is_rational(A) || isinf(ctx->patience))
        return suggest_digits(ctx, sparse_power(power, A, k, ctx));
    OPERATOR(step);
    operator_init_sparse(&step, A);
    double exact = matrix_power_cost(&step, k, 0, ctx);
    double balls = ladder_cost(n, n, k, (double)ctx->limit[EMC_MAX_MEMORY] / 2);
    if (!should_defer(ctx, exact, BALL_CYCLES * balls) || isinf(balls))
        return sparse_power(power, A, k, ctx);
    raising *job = allocate(1, sizeof *job);
    *job = (raising){sparse_retain(A), k};
    OWNED(computation_release)
    computation *c = computation_new((computation_plan){
        .routine = &squaring, .data = job, .outputs = n * n, .cost = balls, .exact_cost = exact});
    OWNED(deallocate) bool *pattern = power_pattern(A, k);
    SPARSE_BUILDER(builder, n, n * n);
    for (long i = 0; i < n; i++) {
        for (long j = 0; j < n; j++)
            if (pattern[i * n + j])
                sparse_builder_put(&builder, j, computation_output(c, i * n + j));
        sparse_builder_close_row(&builder, SCALAR_ONE);
    }
    *power = sparse_builder_finish(&builder, n);
    return EMC_OK;
}
