/* The field of Arb's balls. An unknown element is one that is not finite. */
#include "number/real/field.h"

static long precision_of(const field *K)
{
    return ((const ball_field *)K)->precision;
}

static void *new_array(long count, field *K)
{
    (void)K;
    return _arb_vec_init(count);
}

static void free_array(void *x, long count, field *K)
{
    (void)K;
    _arb_vec_clear(x, count);
}

static void set(void *y, const void *x, field *K)
{
    (void)K;
    arb_set(y, x);
}

static void set_fraction(void *y, const fmpq *x, field *K)
{
    arb_set_fmpq(y, x, precision_of(K));
}

#define FROM_ARB(name, library_call)                                                               \
    static void name(void *z, const void *x, const void *y, field *K)                              \
    {                                                                                              \
        library_call(z, x, y, precision_of(K));                                                    \
    }

FROM_ARB(add, arb_add)
FROM_ARB(sub, arb_sub)
FROM_ARB(mul, arb_mul)
FROM_ARB(divide, arb_div)
FROM_ARB(addmul, arb_addmul)
FROM_ARB(power, arb_pow)

/* erfc(-x / sqrt 2) / 2, which keeps its digits in the lower tail. */
static void normal_cdf(arb_t y, const arb_t x, slong precision)
{
    BALL(scale);
    arb_rsqrt_ui(scale, 2, precision);
    arb_mul(y, x, scale, precision);
    arb_neg(y, y);
    arb_hypgeom_erfc(y, y, precision);
    arb_mul_2exp_si(y, y, -1);
}

/* Arb inverts erfc only from release 2.22 on, so this takes Newton's steps on log cdf, which is
 * concave: from any start they approach the root from the left. They only guess. */
static void guess_quantile(arb_t x, const arb_t p, slong precision)
{
    BALL(cdf);
    BALL(step);
    BALL(density);
    arb_log(x, p, precision);
    arb_mul_si(x, x, -2, precision);
    arb_sqrt(x, x, precision);
    arb_neg(x, x);
    for (int k = 0; k < 2 * FLINT_BITS && arb_is_finite(x); k++) {
        arb_get_mid_arb(x, x);
        normal_cdf(cdf, x, precision);
        arb_sqr(density, x, precision);
        arb_mul_2exp_si(density, density, -1);
        arb_neg(density, density);
        arb_exp(density, density, precision);
        arb_const_pi(step, precision);
        arb_mul_2exp_si(step, step, 1);
        arb_rsqrt(step, step, precision);
        arb_mul(density, density, step, precision);
        arb_div(step, p, cdf, precision);
        arb_log(step, step, precision);
        arb_mul(step, step, cdf, precision);
        arb_div(step, step, density, precision);
        arb_add(x, x, step, precision);
        if (arb_contains_zero(step))
            break;
    }
}

/* The cdf rises, so a ball holds the quantile if the cdf is below p at one end and above at the
 * other. */
static void normal_quantile(arb_t y, const arb_t p, slong precision)
{
    BALL(x);
    BALL(below);
    BALL(above);
    guess_quantile(x, p, precision);
    mag_mul_2exp_si(arb_radref(x), arb_radref(x), 8);
    arb_get_interval_arf(arb_midref(below), arb_midref(above), x, precision);
    normal_cdf(below, below, precision);
    normal_cdf(above, above, precision);
    if (arb_lt(below, p) && arb_gt(above, p)) {
        arb_get_interval_arf(arb_midref(below), arb_midref(above), x, precision);
        arb_set_interval_arf(y, arb_midref(below), arb_midref(above), precision);
    } else {
        arb_indeterminate(y);
    }
}

static void absolute(arb_t y, const arb_t x, slong precision)
{
    (void)precision;
    arb_abs(y, x);
}

static void pi(arb_t y, const arb_t x, slong precision)
{
    (void)x;
    arb_const_pi(y, precision);
}

static void function(void *y, real_function which, const void *x, field *K)
{
    static void (*const by_name[REAL_FUNCTION_COUNT])(arb_t, const arb_t, slong) = {
        [REAL_SQRT] = arb_sqrtpos,      [REAL_EXP] = arb_exp,
        [REAL_LOG] = arb_log,           [REAL_SIN] = arb_sin,
        [REAL_COS] = arb_cos,           [REAL_TANH] = arb_tanh,
        [REAL_NORMAL_CDF] = normal_cdf, [REAL_NORMAL_QUANTILE] = normal_quantile,
        [REAL_ABS] = absolute,          [REAL_PI] = pi,
    };
    by_name[which](y, x, precision_of(K));
}

static void root(void *re, void *im, const fmpz_poly_t polynomial, const acb_t ball, field *K)
{
    (void)polynomial;
    set(re, acb_realref(ball), K);
    set(im, acb_imagref(ball), K);
}

static void matrix_init(arb_mat_t A, arb_srcptr entries, long rows, long columns)
{
    arb_mat_init(A, rows, columns);
    for (long k = 0; entries && k < rows * columns; k++)
        arb_set(arb_mat_entry(A, k / columns, k % columns), entries + k);
}

static void matrix_take(arb_ptr entries, arb_mat_t A)
{
    long columns = arb_mat_ncols(A);
    for (long k = 0; k < arb_mat_nrows(A) * columns; k++)
        arb_swap(entries + k, arb_mat_entry(A, k / columns, k % columns));
}

static void matrix_clear(arb_mat_t *A)
{
    arb_mat_clear(*A);
}

#define MATRIX(name, entries, rows, columns)                                                       \
    SCOPED(matrix_clear) arb_mat_t name;                                                           \
    matrix_init(name, entries, rows, columns)

static void product(void *AB, const void *A, const void *B, long rows, long inner, long columns,
                    field *K)
{
    MATRIX(left, A, rows, inner);
    MATRIX(right, B, inner, columns);
    MATRIX(result, NULL, rows, columns);
    arb_mat_mul(result, left, right, precision_of(K));
    matrix_take(AB, result);
}

static void solve(void *X, const void *A, const void *B, long rows, long columns, field *K)
{
    MATRIX(left, A, rows, rows);
    MATRIX(right, B, rows, columns);
    MATRIX(result, NULL, rows, columns);
    if (arb_mat_solve(result, left, right, precision_of(K)))
        matrix_take(X, result);
    else
        _arb_vec_indeterminate(X, rows * columns);
}

static void det(void *value, const void *A, long rows, field *K)
{
    MATRIX(square, A, rows, rows);
    arb_mat_det(value, square, precision_of(K));
}

static void charpoly(void *coefficients, const void *A, long rows, field *K)
{
    MATRIX(square, A, rows, rows);
    _arb_mat_charpoly(coefficients, square, precision_of(K));
}

ball_field ball_field_at(long precision)
{
    static const field balls = {sizeof(arb_struct),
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
    return (ball_field){balls, precision};
}
