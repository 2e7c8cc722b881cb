/* t = 1 / (1 + s) maps s > 0 onto 0 < t < 1. If the coefficients in s have one sign, so has the
 * polynomial; that settles products of t and 1 - t. Otherwise Sturm's theorem counts the positive
 * roots of odd multiplicity, which are where the sign changes. */
#include "latent/unit_interval.h"

#include "base/context.h"

#include <flint/fmpq_poly.h>
#include <flint/fmpz_poly.h>
#include <flint/fmpz_poly_factor.h>

/* (1 + s)^degree p(1 / (1 + s)), by Horner's rule. */
static emc_vec *on_half_line(const scalar *p, long count)
{
    emc_vec *q = emc_vec_new(count);
    for (long k = 0; k < count; k++) {
        for (long j = k; j > 0; j--)
            scalar_add(q->at + j, q->at[j], q->at[j - 1]);
        scalar_add(q->at, q->at[0], p[k]);
    }
    return q;
}

static bool has_positive_root(const fmpz_poly_t squarefree)
{
    slong negative, positive = 0;
    long zero = fmpz_is_zero(squarefree->coeffs), length = squarefree->length - zero;
    if (length == 2)
        return fmpz_sgn(squarefree->coeffs + zero) != fmpz_sgn(squarefree->coeffs + zero + 1);
    if (length > 2)
        _fmpz_poly_num_real_roots_sturm(&negative, &positive, squarefree->coeffs + zero, length);
    return positive > 0;
}

static bool changes_sign(const emc_vec *q)
{
    fmpq_poly_t rational;
    fmpz_poly_t whole;
    fmpz_poly_factor_t factors;
    fmpq_poly_init(rational);
    fmpz_poly_init(whole);
    fmpz_poly_factor_init(factors);
    for (long j = 0; j < q->length; j++)
        fmpq_poly_set_coeff_fmpq(rational, j, q->entry + j);
    fmpq_poly_get_numerator(whole, rational);
    fmpz_poly_factor_squarefree(factors, whole);
    bool changes = false;
    for (long k = 0; k < factors->num && !changes; k++)
        changes = factors->exp[k] % 2 == 1 && has_positive_root(factors->p + k);
    fmpz_poly_factor_clear(factors);
    fmpz_poly_clear(whole);
    fmpq_poly_clear(rational);
    return changes;
}

emc_status sign_on_unit_interval(unit_sign *sign, const scalar *coefficients, long count,
                                 emc_context *ctx)
{
    OWNED(emc_vec_release) emc_vec *q = on_half_line(coefficients, count);
    int first = 0, last = 0;
    bool is_mixed = false;
    for (long j = 0; j < count; j++) {
        int of_term;
        TRY(scalar_sign(&of_term, q->at[j], ctx));
        first = first ? first : of_term;
        last = of_term ? of_term : last;
        is_mixed |= last != first;
    }
    if (is_mixed && first == last && !scalars_are_rational(q->at, count)) {
        context_set_invalid(ctx, "the sign of a polynomial between 0 and 1 is not found, as its "
                                 "coefficients are not all fractions");
        return mark_fixed_limit(ctx);
    }
    *sign = is_mixed && (first != last || changes_sign(q)) ? UNIT_VARIES : (unit_sign)first;
    return EMC_OK;
}
