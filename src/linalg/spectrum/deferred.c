/* Digits come from the symmetric enclosures. The characteristic polynomial, which takes far longer,
 * is put off until an equality or over a thousand digits are asked for. */
#include "linalg/spectrum/deferred.h"

#include "base/costs.h"
#include "base/memory.h"
#include "linalg/dense/matrix.h"
#include "linalg/spectrum/charpoly.h"
#include "linalg/spectrum/roots.h"
#include "linalg/spectrum/symmetric.h"
#include "number/real/computation.h"

#include <flint/fmpz_poly_factor.h>

enum { ROUGH_PRECISION = 64, MOST_PRECISION = 4096 };

DEFINE_OWNED(emc_context_free)

typedef struct {
    emc_mat *A;
    scalar enclosed;   /* the eigenvalue, as balls know it */
    conjugates *roots; /* of its minimal polynomial, once that is found */
    long index;
} deferred;

/* The factor that may vanish in the ball, if there is just one. */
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
    return found;
}

/* The root whose ball is the only one that meets this, or -1. */
static long index_at(const acb_t ball, const conjugates *roots)
{
    for (long i = 0; i < conjugates_degree(roots); i++)
        if (acb_overlaps(ball, roots->root + i))
            return meets_another(ball, roots->root, conjugates_degree(roots), i) ? -1 : i;
    return -1;
}

/* No caller's limits reach a computation, so the polynomial is held to the default ones. */
static bool identify(deferred *x)
{
    if (x->roots)
        return x->index >= 0;
    OWNED(emc_context_free) emc_context *ctx = emc_context_new();
    POLYNOMIAL(p);
    if (scaled_charpoly(p, x->A->entries, ctx) != EMC_OK)
        return false;
    SCOPED(fmpz_poly_factor_clear) fmpz_poly_factor_struct factors;
    fmpz_poly_factor_init(&factors);
    fmpz_poly_factor(&factors, p);
    COMPLEX_BALL(ball);
    for (long precision = 4L * ROUGH_PRECISION; x->index < 0 && precision <= MOST_PRECISION;
         precision *= 2) {
        scalar_enclose(acb_realref(ball), x->enclosed, precision);
        const fmpz_poly_struct *q = factor_at(acb_realref(ball), &factors, precision);
        if (q && !x->roots) {
            fmpz_poly_primitive_part(p, q);
            x->roots = conjugates_new(p);
        }
        x->index = x->roots ? index_at(ball, x->roots) : -1;
    }
    return x->index >= 0;
}

/* A quotient by 0 stands for a number that is unknown. */
static void run_deferred(void *output, routine_arguments given, field *K)
{
    deferred *x = given.of->data;
    void *zero = K->new_array(1, K);
    if (identify(x))
        K->root(output, zero, x->roots->polynomial, conjugates_pin(x->roots, x->index), K);
    else
        K->div(output, zero, zero, K);
    K->free_array(zero, 1, K);
}

static void enclose_deferred(arb_ptr output, routine_arguments given, long precision)
{
    deferred *x = given.of->data;
    if ((x->roots || precision > MOST_PRECISION) && identify(x))
        arb_set(output, acb_realref(conjugates_refine(x->roots, x->index, precision)));
    else
        scalar_enclose(output, x->enclosed, precision);
}

static bool same_deferred(const void *data, const void *other)
{
    return scalar_identical(((const deferred *)data)->enclosed,
                            ((const deferred *)other)->enclosed);
}

static void free_deferred(void *data)
{
    deferred *x = data;
    emc_mat_release(x->A);
    scalar_clear(&x->enclosed);
    if (x->roots)
        conjugates_release(x->roots);
    deallocate(x);
}

/* If d A is an integer matrix, d x is an algebraic integer: so it is whole or irrational. */
static bool is_plainly_irrational(scalar x, const emc_mat *A)
{
    INTEGER(d);
    fmpz_one(d);
    for (long i = 0; i < emc_mat_rows(A); i++)
        for (long j = 0; j < emc_mat_rows(A); j++) {
            include_denominator(d, fmpq_denref(mat_entry(A, i, j)));
            if (fmpz_bits(d) > MOST_PRECISION)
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
    enum { COST = 100000 }; /* too high for a proof that could be done without */
    static const routine task = {.run = run_deferred,
                                 .enclose = enclose_deferred,
                                 .same_data = same_deferred,
                                 .free_data = free_deferred};
    long n = emc_mat_rows(A);
    if (n < MIN_ENCLOSED_RATE_SIZE || !is_symmetrisable(A, ctx))
        return false;
    OWNED(emc_vec_release) emc_vec *values = symmetric_eigenvalues(A);
    SCALAR(sum);
    BALL(lean);
    scalar_add(&sum, values->at[first], values->at[n - 1]);
    scalar_enclose(lean, sum, ROUGH_PRECISION);
    const scalar *x = values->at + (arb_is_positive(lean) ? first : n - 1);
    if (arb_contains_zero(lean) || !is_plainly_irrational(*x, A))
        return false;
    deferred *data = allocate(1, sizeof *data);
    *data = (deferred){submatrix(A, NULL, n, NULL, n), SCALAR_ZERO, NULL, -1};
    scalar_set(&data->enclosed, *x);
    OWNED(computation_release)
    computation *c = computation_new(
        (computation_plan){.routine = &task, .data = data, .outputs = 1, .cost = COST});
    computation_get_outputs(extreme, c, 0, 1);
    return true;
}
