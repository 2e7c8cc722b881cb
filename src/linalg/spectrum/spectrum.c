/* Lists of eigenvalues, and their orders. */
#include "linalg/spectrum/spectrum.h"

#include "base/memory.h"
#include "linalg/spectrum/algebraic.h"
#include "linalg/spectrum/polynomial.h"
#include "number/real/computation.h"

#include <string.h>

enum { ROUGH_PRECISION = 64 };

void spectrum_clear(spectrum *S)
{
    for (eigenvalue *z = S->at; S->count > 0; z++, S->count--) {
        scalar_clear(&z->re);
        scalar_clear(&z->im);
        scalar_clear(&z->modulus);
    }
    deallocate(S->at);
}

static eigenvalue *append(spectrum *S, scalar re, scalar im, scalar modulus)
{
    S->at = reserve(S->at, &S->capacity, S->count + 1, sizeof *S->at);
    eigenvalue *z = S->at + S->count++;
    *z = (eigenvalue){SCALAR_ZERO, SCALAR_ZERO, SCALAR_ZERO, 0, 0};
    scalar_set(&z->re, re);
    scalar_set(&z->im, im);
    scalar_set(&z->modulus, modulus);
    return z;
}

emc_status spectrum_add_real(spectrum *S, scalar x, emc_context *ctx)
{
    return scalar_function(&append(S, x, SCALAR_ZERO, SCALAR_ZERO)->modulus, REAL_ABS, x, ctx);
}

void spectrum_add_pair(spectrum *S, scalar re, scalar im, scalar modulus)
{
    append(S, re, im, modulus);
    scalar_neg(&append(S, re, SCALAR_ZERO, modulus)->im, im);
}

/* Each sets *order to the sign of z - w in some sense. For numbers that may be equal, it may be
 * either sign. */
typedef emc_status comparison(int *order, const eigenvalue *z, const eigenvalue *w,
                              emc_context *ctx);

static bool are_ranked(const eigenvalue *z, const eigenvalue *w)
{
    return z->family != 0 && z->family == w->family;
}

static emc_status by_real_part(int *order, const eigenvalue *z, const eigenvalue *w,
                               emc_context *ctx)
{
    if (!are_ranked(z, w))
        return scalar_compare(order, z->re, w->re, ctx);
    *order = z->rank < w->rank ? 1 : -1;
    return EMC_OK;
}

static emc_status by_modulus(int *order, const eigenvalue *z, const eigenvalue *w, emc_context *ctx)
{
    *order = 0;
    if (are_ranked(z, w) && !scalar_plainly_unequal(z->re, w->re)) {
        int z_sign, w_sign;
        TRY(scalar_sign(&z_sign, z->re, ctx));
        TRY(scalar_sign(&w_sign, w->re, ctx));
        if (z_sign == w_sign) {
            *order = z->rank < w->rank ? z_sign : -z_sign;
            return EMC_OK;
        }
    }
    if (!algebraic_moduli_tie(z, w))
        TRY(scalar_compare(order, z->modulus, w->modulus, ctx));
    if (*order == 0)
        TRY(scalar_compare(order, z->re, w->re, ctx));
    if (*order == 0)
        TRY(scalar_compare(order, z->im, w->im, ctx));
    return EMC_OK;
}

/* By insertion with bisection, as a comparison is dear and may fail. */
static emc_status sort_descending(spectrum *S, comparison *compare, emc_context *ctx)
{
    for (long k = 1; k < S->count; k++) {
        eigenvalue z = S->at[k];
        long low = 0, high = k;
        while (low < high) {
            long middle = (low + high) / 2;
            int order;
            TRY(compare(&order, &z, S->at + middle, ctx));
            if (order > 0)
                high = middle;
            else
                low = middle + 1;
        }
        memmove(S->at + low + 1, S->at + low, (k - low) * sizeof z);
        S->at[low] = z;
    }
    return EMC_OK;
}

/* A ball around the largest modulus. */
static void enclose_radius(arb_t radius, const spectrum *S)
{
    BALL(modulus);
    for (long k = 0; k < S->count; k++) {
        scalar_enclose(modulus, S->at[k].modulus, ROUGH_PRECISION);
        arb_max(radius, radius, modulus, ROUGH_PRECISION);
    }
}

/* Algebraic contenders are ordered, so that the radius is one of them. A maximum of others needs
 * no decision. */
emc_status spectrum_radius(scalar *radius, const spectrum *S, emc_context *ctx)
{
    BALL(bound);
    BALL(modulus);
    SCALAR(largest);
    const eigenvalue *best = NULL;
    enclose_radius(bound, S);
    for (long k = 0; k < S->count; k++) {
        const eigenvalue *z = S->at + k;
        scalar_enclose(modulus, z->modulus, ROUGH_PRECISION);
        if (arb_lt(modulus, bound))
            continue;
        int order = 1;
        emc_status status = EMC_OK;
        bool can_order = !best || (!S->has_enclosures && scalar_identical(largest, best->modulus));
        if (best && can_order)
            status = by_modulus(&order, z, best, ctx);
        if (!can_order || status != EMC_OK) {
            TRY(scalar_max(&largest, largest, z->modulus, ctx));
        } else if (order > 0) {
            best = z;
            scalar_set(&largest, z->modulus);
        }
    }
    scalar_swap(radius, &largest);
    return EMC_OK;
}

static bool is_real(const eigenvalue *z)
{
    return scalar_identical(z->im, SCALAR_ZERO);
}

emc_status spectrum_real_values(emc_vec **values, spectrum *S, emc_context *ctx)
{
    long complex_count = 0;
    for (long k = 0; k < S->count; k++)
        complex_count += !is_real(S->at + k);
    if (complex_count > 0) {
        context_set_invalid(ctx, "%ld of the %ld eigenvalues are not real", complex_count,
                            S->count);
        context_hint(ctx, "spectrum gives them all, and convergence_rate takes any chain");
        return EMC_INVALID;
    }
    TRY(sort_descending(S, by_real_part, ctx));
    *values = emc_vec_new(S->count);
    for (long k = 0; k < S->count; k++)
        scalar_set((*values)->at + k, S->at[k].re);
    return EMC_OK;
}

emc_status spectrum_table(emc_mat **table, spectrum *S, emc_context *ctx)
{
    TRY(sort_descending(S, by_modulus, ctx));
    *table = emc_mat_new(S->count, 2);
    for (long k = 0; k < S->count; k++) {
        scalar_set(mat_at(*table, k, 0), S->at[k].re);
        scalar_set(mat_at(*table, k, 1), S->at[k].im);
        scalar_simplify(mat_at(*table, k, 1), ctx);
    }
    return EMC_OK;
}

emc_status matrix_spectral_radius(scalar *radius, const emc_mat *A, emc_context *ctx)
{
    SCOPED(spectrum_clear) spectrum S = {.for_radius = true};
    TRY(spectrum_add_matrix(&S, A, ctx));
    return spectrum_radius(radius, &S, ctx);
}

emc_status polynomial_real_root(scalar *root, const emc_vec *coefficients, long i, emc_context *ctx)
{
    SCOPED(spectrum_clear) spectrum all = {0}, real = {0};
    TRY(require_vector(ctx, coefficients, coefficients->length, "the coefficients"));
    for (long k = 0; k < coefficients->length; k++)
        TRY(require_number(ctx, coefficients->at[k], "root"));
    TRY(spectrum_add_polynomial(&all, coefficients, ctx));
    for (long k = 0; k < all.count; k++)
        if (is_real(all.at + k))
            append(&real, all.at[k].re, SCALAR_ZERO, SCALAR_ZERO);
    if (real.count == 0)
        return fail(ctx, "the polynomial has no real root");
    if (i < 0 || i >= real.count)
        return fail(ctx, "the real roots of the polynomial are numbered from 0 to %ld, not %ld",
                    real.count - 1, i);
    TRY(sort_descending(&real, by_real_part, ctx));
    scalar_set(root, real.at[real.count - 1 - i].re);
    return EMC_OK;
}
