/* Digits come from the symmetric enclosures. The characteristic polynomial, which takes far longer,
 * is put off until an equality has to be proved. */
#include "linalg/spectrum/deferred.h"

#include "linalg/dense/matrix.h"
#include "linalg/spectrum/charpoly.h"
#include "linalg/spectrum/symmetric.h"
#include "number/real/computation.h"

#include <flint/fmpz_poly_factor.h>

enum { LEAST_SIZE = 96, ROUGH_PRECISION = 64, MOST_SCALE_BITS = 1 << 13 };

DEFINE_OWNED(emc_context_free)

/* The factor that vanishes in the ball, if it is the only one that may, and does so just once. */
static const fmpz_poly_struct *factor_at(const arb_t ball, const fmpz_poly_factor_t factors,
                                         long precision)
{
    const fmpz_poly_struct *found = NULL;
    BALL(value);
    for (long k = 0; k < factors->num; k++) {
        arb_fmpz_poly_evaluate_arb(value, factors->p + k, ball, precision);
        if (arb_contains_zero(value) && found)
            return NULL;
        found = arb_contains_zero(value) ? factors->p + k : found;
    }
    POLYNOMIAL(derivative);
    if (found)
        fmpz_poly_derivative(derivative, found);
    arb_fmpz_poly_evaluate_arb(value, derivative, ball, precision);
    return arb_contains_zero(value) ? NULL : found;
}

/* The data is the matrix, and the input is the eigenvalue as balls know it. */
static void run_exactly(void *output, routine_arguments given, field *K)
{
    enum { MOST_PRECISION = 1 << 14 };
    OWNED(emc_context_free) emc_context *ctx = emc_context_new();
    POLYNOMIAL(p);
    K->set(output, given.input, K);
    if (scaled_charpoly(p, ((const emc_mat *)given.of->data)->entries, ctx) != EMC_OK)
        return;
    SCOPED(fmpz_poly_factor_clear) fmpz_poly_factor_struct factors;
    fmpz_poly_factor_init(&factors);
    fmpz_poly_factor(&factors, p);
    COMPLEX_BALL(ball);
    for (long precision = 8L * ROUGH_PRECISION; precision <= MOST_PRECISION; precision *= 2) {
        scalar_enclose(acb_realref(ball), given.of->input[0], precision);
        const fmpz_poly_struct *q = factor_at(acb_realref(ball), &factors, precision);
        if (q) {
            void *im = K->new_array(1, K);
            fmpz_poly_primitive_part(p, q);
            K->root(output, im, p, ball, K);
            K->free_array(im, 1, K);
            return;
        }
    }
}

static void copy_ball(arb_ptr output, routine_arguments given, long precision)
{
    (void)precision;
    arb_set(output, given.input);
}

/* Identical inputs are one number, whatever the matrices. */
static bool same_always(const void *data, const void *other)
{
    (void)data;
    (void)other;
    return true;
}

static void free_matrix(void *A)
{
    emc_mat_release(A);
}

/* If d A is an integer matrix, d x is an algebraic integer: so it is whole or irrational. */
static bool is_plainly_irrational(scalar x, const emc_mat *A)
{
    INTEGER(d);
    fmpz_one(d);
    for (long i = 0; i < emc_mat_rows(A); i++)
        for (long j = 0; j < emc_mat_rows(A); j++) {
            include_denominator(d, fmpq_denref(mat_entry(A, i, j)));
            if (fmpz_bits(d) > MOST_SCALE_BITS)
                return false;
        }
    enum { BITS_OF_A_ROUGH_BALL = 20 };
    long bits = (long)fmpz_bits(d);
    long precision = ROUGH_PRECISION + (bits > BITS_OF_A_ROUGH_BALL ? bits : 0);
    BALL(ball);
    scalar_enclose(ball, x, precision);
    arb_mul_fmpz(ball, ball, d, precision);
    return !arb_contains_int(ball);
}

bool find_irrational_extreme(scalar *extreme, const emc_mat *A, long first, emc_context *ctx)
{
    static const routine deferred = {.run = run_exactly,
                                     .enclose = copy_ball,
                                     .same_data = same_always,
                                     .free_data = free_matrix};
    long n = emc_mat_rows(A);
    if (n < LEAST_SIZE || !is_symmetrisable(A, ctx))
        return false;
    OWNED(emc_vec_release) emc_vec *values = symmetric_eigenvalues(A);
    SCALAR(sum);
    BALL(lean);
    scalar_add(&sum, values->at[first], values->at[n - 1]);
    scalar_enclose(lean, sum, ROUGH_PRECISION);
    const scalar *x = values->at + (arb_is_positive(lean) ? first : n - 1);
    if (arb_contains_zero(lean) || !is_plainly_irrational(*x, A))
        return false;
    OWNED(computation_release)
    computation *c = computation_new((computation_plan){
        .routine = &deferred, .data = submatrix(A, NULL, n, NULL, n), .inputs = 1, .outputs = 1});
    computation_set_inputs(c, 0, x, 1);
    computation_get_outputs(extreme, c, 0, 1);
    return true;
}
