#include "number/real/calcium.h"

#include "base/memory.h"

#include <math.h>

enum { MOST_ALGEBRAIC_DEGREE = 256 };

static ca_ctx_struct *calcium(field *K)
{
    return ((exact_field *)K)->calcium;
}

static double polynomial_size(const fmpz_mpoly_t p)
{
    return (double)p->length * (1 + fabs((double)fmpz_mpoly_max_bits(p)) / 256);
}

static double size(const ca_t x, field *K)
{
    if (CA_IS_SPECIAL(x))
        return 1;
    if (CA_IS_QQ(x, calcium(K)))
        return 1 + (double)fmpq_height_bits(CA_FMPQ(x)) / 256;
    if (CA_FIELD_IS_NF(CA_FIELD(x, calcium(K))))
        return (double)qqbar_degree(CA_FIELD_NF_QQBAR(CA_FIELD(x, calcium(K))));
    return polynomial_size(fmpz_mpoly_q_numref(CA_MPOLY_Q(x))) +
           polynomial_size(fmpz_mpoly_q_denref(CA_MPOLY_Q(x)));
}

/* Pays for work on `count` results. If it cannot, they are unknown. */
static bool afford(ca_ptr results, long count, double products, field *K)
{
    enum { OVERHEAD = 100 };
    bool can = (((exact_field *)K)->effort -= OVERHEAD + products) >= 0;
    for (long i = 0; !can && i < count; i++)
        ca_unknown(results + i, calcium(K));
    return can;
}

static void *new_array(long count, field *K)
{
    ca_ptr x = allocate(count, sizeof *x);
    for (long i = 0; i < count; i++)
        ca_init(x + i, calcium(K));
    return x;
}

static void free_array(void *x, long count, field *K)
{
    for (long i = 0; i < count; i++)
        ca_clear((ca_ptr)x + i, calcium(K));
    deallocate(x);
}

static void set(void *y, const void *x, field *K)
{
    ca_set(y, x, calcium(K));
}

static void set_fraction(void *y, const fmpq *x, field *K)
{
    ca_set_fmpq(y, x, calcium(K));
}

#define FROM_CALCIUM(name, library_call)                                                           \
    static void name(void *z, const void *x, const void *y, field *K)                              \
    {                                                                                              \
        if (afford(z, 1, size(x, K) * size(y, K), K))                                              \
            library_call(z, x, y, calcium(K));                                                     \
    }

FROM_CALCIUM(add, ca_add)
FROM_CALCIUM(sub, ca_sub)
FROM_CALCIUM(mul, ca_mul)
FROM_CALCIUM(divide, ca_div)

static void addmul(void *z, const void *x, const void *y, field *K)
{
    ca_ptr product = new_array(1, K);
    mul(product, x, y, K);
    add(z, z, product, K);
    free_array(product, 1, K);
}

/* Calcium would make a high power a generator of its own, so this squares instead. */
static void whole_power(ca_t z, const ca_t x, long k, field *K)
{
    ca_ptr square = new_array(2, K), one = square + 1;
    ca_one(one, calcium(K));
    if (k < 0)
        divide(square, one, x, K);
    else
        set(square, x, K);
    set(z, one, K);
    for (k = FLINT_ABS(k); k > 0; k >>= 1) {
        if (k & 1)
            mul(z, z, square, K);
        if (k > 1)
            mul(square, square, square, K);
    }
    free_array(square, 2, K);
}

static bool is_modest_integer(const fmpq_t x)
{
    return fmpz_is_one(fmpq_denref(x)) && fmpz_cmp_si(fmpq_numref(x), MOST_EXACT_DEGREE) <= 0 &&
           fmpz_cmp_si(fmpq_numref(x), -MOST_EXACT_DEGREE) >= 0;
}

static void power(void *z, const void *x, const void *y, field *K)
{
    ca_srcptr exponent = y;
    if (CA_IS_QQ(exponent, calcium(K)) && is_modest_integer(CA_FMPQ(exponent)))
        whole_power(z, x, fmpz_get_si(CA_FMPQ_NUMREF(exponent)), K);
    else if (CA_IS_QQ(exponent, calcium(K)) && fmpq_height_bits(CA_FMPQ(exponent)) > 16)
        ca_unknown(z, calcium(K));
    else if (afford(z, 1, size(x, K) * size(y, K), K))
        ca_pow(z, x, y, calcium(K));
}

static void exponential(ca_t y, const ca_t x, field *K)
{
    const exponent_basis *basis = &((exact_field *)K)->basis;
    OWNED(deallocate) long *degree = allocate(basis->units->length, sizeof *degree);
    if (!CA_IS_QQ(x, calcium(K)) || !exponent_basis_express(degree, basis, CA_FMPQ(x))) {
        ca_exp(y, x, calcium(K));
        return;
    }
    ca_ptr factor = new_array(1, K);
    ca_one(y, calcium(K));
    for (long k = 0; k < basis->units->length; k++) {
        if (degree[k] == 0)
            continue;
        set_fraction(factor, &basis->units->at[k].fraction, K);
        ca_exp(factor, factor, calcium(K));
        whole_power(factor, factor, degree[k], K);
        mul(y, y, factor, K);
    }
    free_array(factor, 1, K);
}

/* 1 - 2 / (exp(2x) + 1). */
static void hyperbolic_tangent(ca_t y, const ca_t x, field *K)
{
    ca_mul_ui(y, x, 2, calcium(K));
    exponential(y, y, K);
    ca_add_ui(y, y, 1, calcium(K));
    ca_si_div(y, -2, y, calcium(K));
    ca_add_ui(y, y, 1, calcium(K));
}

/* (1 + erf(x / sqrt 2)) / 2. */
static void normal_cdf(ca_t y, const ca_t x, field *K)
{
    ca_ptr scaled = new_array(1, K);
    ca_sqrt_ui(scaled, 2, calcium(K));
    divide(scaled, x, scaled, K);
    ca_erf(y, scaled, calcium(K));
    ca_add_ui(y, y, 1, calcium(K));
    ca_div_ui(y, y, 2, calcium(K));
    free_array(scaled, 1, K);
}

/* At a rational multiple of pi this is a real algebraic number, which Calcium would reach only by
 * way of complex ones. Elsewhere, complex exponentials let it prove the identities. */
static void sine_or_cosine(ca_t y, const ca_t x, bool is_sine, field *K)
{
    ca_ptr turns = new_array(1, K);
    ca_pi(turns, calcium(K));
    divide(turns, x, turns, K);
    if (CA_IS_QQ(turns, calcium(K)) &&
        fmpz_cmp_si(CA_FMPQ_DENREF(turns), 2 * MOST_ALGEBRAIC_DEGREE) <= 0) {
        ulong q = fmpz_get_ui(CA_FMPQ_DENREF(turns));
        qqbar_t value;
        qqbar_init(value);
        (is_sine ? qqbar_sin_pi
                 : qqbar_cos_pi)(value, (slong)fmpz_fdiv_ui(CA_FMPQ_NUMREF(turns), 2 * q), q);
        ca_set_qqbar(y, value, calcium(K));
        qqbar_clear(value);
    } else {
        ca_sin_cos_exponential(is_sine ? y : NULL, is_sine ? NULL : y, x, calcium(K));
    }
    free_array(turns, 1, K);
}

static void sine(ca_t y, const ca_t x, field *K)
{
    sine_or_cosine(y, x, true, K);
}

static void cosine(ca_t y, const ca_t x, field *K)
{
    sine_or_cosine(y, x, false, K);
}

/* A real sign spares Calcium the modulus of a complex number. */
static void absolute(ca_t y, const ca_t x, field *K)
{
    truth_t is_negative = ca_check_is_negative_real(x, calcium(K));
    if (is_negative == T_UNKNOWN)
        ca_unknown(y, calcium(K));
    else
        ca_mul_si(y, x, is_negative == T_TRUE ? -1 : 1, calcium(K));
}

static void function(void *y, real_function which, const void *x, field *K)
{
    static void (*const own[REAL_FUNCTION_COUNT])(ca_t, const ca_t, field *) = {
        [REAL_EXP] = exponential,
        [REAL_SIN] = sine,
        [REAL_COS] = cosine,
        [REAL_TANH] = hyperbolic_tangent,
        [REAL_NORMAL_CDF] = normal_cdf,
        [REAL_ABS] = absolute,
    };
    static void (*const calciums[REAL_FUNCTION_COUNT])(ca_t, const ca_t, ca_ctx_t) = {
        [REAL_SQRT] = ca_sqrt, [REAL_LOG] = ca_log};
    if (!afford(y, 1, size(x, K) * size(x, K), K))
        return;
    if (own[which])
        own[which](y, x, K);
    else if (calciums[which])
        calciums[which](y, x, calcium(K));
    else if (which == REAL_PI)
        ca_pi(y, calcium(K));
    else
        ca_unknown(y, calcium(K));
}

/* The root and its conjugate are the generators, as Calcium knows Vieta's relations among roots. */
static void root(void *re, void *im, const fmpz_poly_t polynomial, const acb_t ball, field *K)
{
    double degree = (double)fmpz_poly_degree(polynomial);
    ca_unknown(im, calcium(K));
    if (!afford(re, 1, 30 * degree * degree * (acb_is_real(ball) ? 1 : degree), K))
        return;
    qqbar_t z;
    qqbar_init(z);
    fmpz_poly_set(QQBAR_POLY(z), polynomial);
    acb_set(QQBAR_ENCLOSURE(z), ball);
    ca_set_qqbar(re, z, calcium(K));
    ca_zero(im, calcium(K));
    if (!acb_is_real(ball)) {
        ca_ptr other = new_array(1, K);
        qqbar_conj(z, z);
        ca_set_qqbar(other, z, calcium(K));
        ca_sub(im, re, other, calcium(K));
        ca_add(re, re, other, calcium(K));
        ca_div_si(re, re, 2, calcium(K));
        ca_i(other, calcium(K));
        ca_mul(im, im, other, calcium(K));
        ca_div_si(im, im, -2, calcium(K));
        free_array(other, 1, K);
    }
    qqbar_clear(z);
}

/* A matrix of Calcium's, with the mean size of its entries. */
typedef struct {
    ca_mat_t entries;
    double size;
    field *K;
} matrix;

static void matrix_init(matrix *A, ca_srcptr entries, long rows, long columns, field *K)
{
    *A = (matrix){.K = K};
    ca_mat_init(A->entries, rows, columns, calcium(K));
    for (long k = 0; entries && k < rows * columns; k++) {
        set(ca_mat_entry(A->entries, k / columns, k % columns), entries + k, K);
        A->size += size(entries + k, K) / (double)(rows * columns);
    }
}

static void matrix_take(ca_ptr entries, matrix *A)
{
    long columns = ca_mat_ncols(A->entries);
    for (long k = 0; k < ca_mat_nrows(A->entries) * columns; k++)
        ca_swap(entries + k, ca_mat_entry(A->entries, k / columns, k % columns), calcium(A->K));
}

static void matrix_clear(matrix *A)
{
    ca_mat_clear(A->entries, calcium(A->K));
}

#define MATRIX(name, ...)                                                                          \
    SCOPED(matrix_clear) matrix name;                                                              \
    matrix_init(&name, __VA_ARGS__)

/* Minors grow with their order, so elimination costs about n^3 products of n times the size. */
static double elimination_cost(const matrix *A, long columns)
{
    double n = (double)ca_mat_nrows(A->entries);
    return n * n * (n + (double)columns) * (100 + n * n * A->size * A->size);
}

static void product(void *AB, const void *A, const void *B, long rows, long inner, long columns,
                    field *K)
{
    for (long k = 0; k < rows * columns; k++) {
        ca_ptr sum = (ca_ptr)AB + k;
        ca_zero(sum, calcium(K));
        for (long j = 0; j < inner && !CA_IS_SPECIAL(sum); j++)
            addmul(sum, (ca_srcptr)A + k / columns * inner + j,
                   (ca_srcptr)B + j * columns + k % columns, K);
    }
}

static void solve(void *X, const void *A, const void *B, long rows, long columns, field *K)
{
    MATRIX(left, A, rows, rows, K);
    MATRIX(right, B, rows, columns, K);
    MATRIX(result, NULL, rows, columns, K);
    if (!afford(X, rows * columns, elimination_cost(&left, columns), K))
        return;
    if (ca_mat_nonsingular_solve(result.entries, left.entries, right.entries, calcium(K)) == T_TRUE)
        matrix_take(X, &result);
    else
        for (long k = 0; k < rows * columns; k++)
            ca_unknown((ca_ptr)X + k, calcium(K));
}

static void det(void *value, const void *A, long rows, field *K)
{
    MATRIX(square, A, rows, rows, K);
    if (afford(value, 1, elimination_cost(&square, 0), K))
        ca_mat_det(value, square.entries, calcium(K));
}

static void charpoly(void *coefficients, const void *A, long rows, field *K)
{
    MATRIX(square, A, rows, rows, K);
    if (afford(coefficients, rows + 1, elimination_cost(&square, rows * rows), K))
        _ca_mat_charpoly(coefficients, square.entries, calcium(K));
}

exact_field *exact_field_new(emc_vec *exponents)
{
    exact_field *K = allocate(1, sizeof *K);
    K->field = (field){sizeof(ca_struct),
                       new_array,
                       free_array,
                       set,
                       set_fraction,
                       add,
                       sub,
                       mul,
                       divide,
                       power,
                       addmul,
                       function,
                       root,
                       product,
                       solve,
                       det,
                       charpoly};
    K->references = 1;
    ca_ctx_init(K->calcium);
    K->calcium->options[CA_OPT_QQBAR_DEG_LIMIT] = MOST_ALGEBRAIC_DEGREE;
    exponent_basis_init(&K->basis, exponents);
    return K;
}

void exact_field_release(void *data)
{
    exact_field *K = data;
    if (!K || --K->references > 0)
        return;
    ca_ctx_clear(K->calcium);
    exponent_basis_clear(&K->basis);
    deallocate(K);
}

/* By Lindemann's theorem: pi, and exp and log of a fraction, which Calcium keeps only where they
 * are not 1 and 0. */
bool is_plainly_transcendental(const ca_t x, exact_field *K)
{
    if (CA_IS_SPECIAL(x))
        return false;
    ca_field_srcptr F = CA_FIELD(x, K->calcium);
    if (!CA_FIELD_IS_GENERIC(F) || CA_FIELD_LENGTH(F) != 1 ||
        fmpz_mpoly_q_is_fmpq(CA_MPOLY_Q(x), CA_FIELD_MCTX(F, K->calcium)))
        return false;
    const ca_ext_struct *generator = CA_FIELD_EXT_ELEM(F, 0);
    if (CA_EXT_HEAD(generator) == CA_Exp || CA_EXT_HEAD(generator) == CA_Log)
        return CA_IS_QQ(CA_EXT_FUNC_ARGS(generator), K->calcium);
    return CA_EXT_HEAD(generator) == CA_Pi;
}
