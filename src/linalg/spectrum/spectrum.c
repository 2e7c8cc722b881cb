#include "linalg/spectrum/spectrum.h"

#include "base/memory.h"
#include "linalg/dense/matrix.h"
#include "linalg/rounding.h"
#include "linalg/spectrum/charpoly.h"

#include <flint/fmpz_poly_factor.h>
#include <stdlib.h>

enum { ISOLATION_BITS = 32 };

void spectrum_clear(spectrum *S)
{
    for (long k = 0; k < S->factors; k++) {
        _acb_vec_clear(S->factor[k].root, conjugates_degree(S->factor + k));
        fmpz_poly_clear(S->factor[k].polynomial);
    }
    deallocate(S->factor);
}

static void add_roots(spectrum *S, const fmpz_poly_t p)
{
    fmpz_poly_factor_t factors;
    fmpz_poly_factor_init(factors);
    fmpz_poly_factor(factors, p);
    S->factor = reserve(S->factor, &S->capacity, S->factors + factors->num, sizeof *S->factor);
    for (long k = 0; k < factors->num; k++) {
        conjugates *roots = S->factor + S->factors++;
        *roots = (conjugates){.multiplicity = factors->exp[k]};
        fmpz_poly_init(roots->polynomial);
        fmpz_poly_swap(roots->polynomial, factors->p + k);
        roots->root = _acb_vec_init(conjugates_degree(roots));
    }
    fmpz_poly_factor_clear(factors);
}

static void remove_root_one(fmpz_poly_t p)
{
    fmpz_poly_t factor;
    fmpz_poly_init(factor);
    fmpz_poly_set_coeff_si(factor, 1, 1);
    fmpz_poly_set_coeff_si(factor, 0, -1);
    fmpz_poly_div(p, p, factor);
    fmpz_poly_clear(factor);
}

emc_status spectrum_add_matrix(spectrum *S, const fmpq_mat_t A, bool except_one, emc_context *ctx)
{
    fmpz_poly_t p;
    fmpz_poly_init(p);
    emc_status status = scaled_charpoly(p, A, ctx);
    if (status == EMC_OK) {
        if (except_one)
            remove_root_one(p);
        add_roots(S, p);
    }
    fmpz_poly_clear(p);
    return status;
}

static long count_complex(spectrum *S)
{
    long count = 0;
    for (conjugates *roots = S->factor; roots < S->factor + S->factors; roots++) {
        if (conjugates_degree(roots) == 1)
            continue;
        conjugates_refine(roots, ISOLATION_BITS);
        for (long i = 0; i < conjugates_degree(roots); i++)
            count += acb_is_real(roots->root + i) ? 0 : roots->multiplicity;
    }
    return count;
}

typedef struct {
    conjugates *roots;
    long index;
} real_root;

static void enclose_root(arb_t ball, void *data, long precision)
{
    const real_root *root = data;
    conjugates_refine(root->roots, precision);
    arb_set(ball, acb_realref(root->roots->root + root->index));
}

/* A root of an irreducible polynomial is rational just when the degree is 1. */
static emc_status round_root(fmpq_t value, real_root root, long digits, emc_context *ctx)
{
    if (conjugates_degree(root.roots) > 1)
        return digits == EMC_EXACT ? fail_irrational(ctx, "an eigenvalue")
                                   : round_irrational(value, enclose_root, &root, digits, ctx);
    const fmpz *coefficient = root.roots->polynomial->coeffs;
    fmpq_set_fmpz_frac(value, coefficient, coefficient + 1);
    fmpq_neg(value, value);
    return round_rational(value, value, digits, ctx);
}

static int descending(const void *x, const void *y)
{
    return fmpq_cmp(y, x);
}

/* Rounding is monotone, so sorting the rounded values gives the order of the true ones. */
static emc_status round_real_spectrum(emc_vec *values, spectrum *S, long digits, emc_context *ctx)
{
    long complex_count = count_complex(S);
    if (complex_count > 0) {
        context_set_invalid(ctx, "%ld of the %ld eigenvalues are not real", complex_count,
                            values->length);
        context_hint(ctx, "charpoly gives them all exactly, and convergence_rate takes any chain");
        return EMC_INVALID;
    }
    fmpq *next = values->entry;
    for (conjugates *roots = S->factor; roots < S->factor + S->factors; roots++)
        for (long i = 0; i < conjugates_degree(roots); i++) {
            emc_status status = round_root(next, (real_root){roots, i}, digits, ctx);
            if (status != EMC_OK)
                return status;
            for (long copy = 1; copy < roots->multiplicity; copy++)
                fmpq_set(next + copy, next);
            next += roots->multiplicity;
        }
    if (values->length > 1)
        qsort(values->entry, values->length, sizeof *values->entry, descending);
    return EMC_OK;
}

emc_status emc_eigenvalues(emc_vec **values, const emc_mat *A, long digits, emc_context *ctx)
{
    emc_status status = require_square(ctx, A, "the matrix");
    if (status == EMC_OK)
        status = require_rounding(ctx, digits);
    if (status != EMC_OK)
        return status;
    spectrum S = {0};
    emc_vec *rounded = emc_vec_new(emc_mat_rows(A));
    status = spectrum_add_matrix(&S, A->entries, false, ctx);
    if (status == EMC_OK)
        status = round_real_spectrum(rounded, &S, digits, ctx);
    if (status == EMC_OK)
        *values = emc_vec_retain(rounded);
    emc_vec_release(rounded);
    spectrum_clear(&S);
    return status;
}
