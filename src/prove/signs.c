/* Finding the signs of a formula, by the cheapest methods first. */
#include "prove/range.h"

#include "base/memory.h"

enum { QUICK_STEPS = 40, THOROUGH_STEPS = 20000, MOST_QUICKLY_FACTORED = 300 };

/* In products of terms: what one question may take from the ring's allowance. */
static const double quick_work = 1e7, thorough_work = 1e9;

/* Term by term, from the signs of the symbols. */
static sign_set evident_signs(region *r, scalar x)
{
    SYMBOLS(used, symbols_of(x));
    OWNED(deallocate) sign_set *of_symbol = allocate(used.size, sizeof *of_symbol);
    for (long s = 0; s < used.size; s++)
        of_symbol[s] = used.has[s] ? region_range(r, s)->signs : POSITIVE;
    const fmpz_mpoly_ctx_struct *polynomials = r->R->polynomials;
    const fmpz_mpoly_struct *p = &formula_of(x)->q->num;
    OWNED(deallocate) ulong *power = allocate(fmpz_mpoly_ctx_nvars(polynomials), sizeof *power);
    sign_set sum = ZERO;
    for (long t = 0; t < p->length && sum != ANY_SIGN; t++) {
        sign_set term = sign_alone(fmpz_sgn(p->coeffs + t));
        fmpz_mpoly_get_term_exp_ui(power, p, t, polynomials);
        for (long s = 0; s < used.size; s++)
            if (power[s] > 0)
                term = signs_times(term, signs_raised(of_symbol[s], (long)power[s]));
        sum = signs_plus(sum, term);
    }
    return sum;
}

static sign_set sign_of_number(const region *r, scalar x)
{
    return sign_at(r, x, &(assignment){0});
}

/* Where the two parts differ in sign, the one with the greater square decides. */
static sign_set signs_with_root(prover *p, scalar x)
{
    SCALAR(a);
    SCALAR(b);
    SCALAR(y);
    if (!split_by_last_root(&a, &b, &y, x))
        return ANY_SIGN;
    sign_set of_a = prove_signs(p, a);
    sign_set of_b = signs_times(prove_signs(p, b), prove_signs(p, y) & NONNEGATIVE);
    sign_set signs = signs_plus(of_a, of_b);
    if (signs != ANY_SIGN)
        return signs;
    scalar_square(&a, a);
    scalar_square(&b, b);
    scalar_submul(&a, b, y);
    sign_set excess = prove_signs(p, a);
    return (excess & POSITIVE ? of_a & NONZERO : 0) | (excess & NEGATIVE ? of_b & NONZERO : 0) |
           (excess & ZERO ? (of_a & of_b) | ZERO : 0);
}

static sign_set signs_of_factor(prover *p, scalar x)
{
    sign_set signs =
        (p->ignores_facts ? ANY_SIGN : region_lookup(p->r, x)) & evident_signs(p->r, x);
    if (is_one_sign(signs) || --p->steps < 0)
        return signs;
    long variable = formula_lone_variable(x);
    SCALAR(exponent);
    if (variable == NO_VARIABLE)
        return sign_of_number(p->r, x);
    if (is_exp_minus_one(&exponent, x))
        return signs & prove_signs(p, exponent);
    signs &= signs_with_root(p, x);
    if (!is_one_sign(signs))
        signs &= signs_by_elimination(p, x);
    if (!is_one_sign(signs) && p->is_thorough && variable >= 0)
        signs &= signs_by_cells(p->r, x, variable, p->ignores_facts);
    if (!is_one_sign(signs) && p->is_thorough)
        signs &= signs_by_induction(p, x);
    return signs;
}

static sign_set signs_of_polynomial(prover *p, scalar x)
{
    if (!symbolic_type_of(x))
        return sign_alone(fmpq_sgn(&x.fraction));
    sign_set evident = evident_signs(p->r, x);
    if (is_one_sign(evident) || p->steps < 0 ||
        (!p->is_thorough && formula_length(x) > MOST_QUICKLY_FACTORED))
        return evident;
    FACTORISATION(parts, x);
    sign_set signs = sign_alone(fmpq_sgn(&parts.constant.fraction));
    for (const struct factor *f = parts.factor; f < parts.factor + parts.count; f++)
        signs = signs_times(signs, signs_raised(signs_of_factor(p, f->base), f->exponent));
    return signs & evident;
}

/* A denominator is not 0 in the region, so the signs of the quotient are those of the product. */
sign_set prove_signs(prover *p, scalar x)
{
    if (!symbolic_type_of(x))
        return scalar_is_rational(x) ? sign_alone(fmpq_sgn(&x.fraction)) : sign_of_number(p->r, x);
    if (!formula_is_known(x))
        return ANY_SIGN;
    sign_set known = p->ignores_facts ? ANY_SIGN : region_lookup(p->r, x);
    if (is_one_sign(known))
        return known;
    SCALAR(top);
    SCALAR(bottom);
    formula_split(&top, &bottom, x);
    sign_set above = signs_of_polynomial(p, top);
    if (above == ANY_SIGN || above == ZERO)
        return known & above;
    return known & signs_times(above, signs_of_polynomial(p, bottom) & NONZERO);
}

static sign_set signs_within(prover p, scalar x, double work)
{
    ring *R = p.r->R;
    double most_work = R->most_work;
    R->most_work = FLINT_MIN(most_work, R->work + work);
    sign_set signs = prove_signs(&p, x);
    R->most_work = most_work;
    return signs;
}

sign_set quick_signs(region *r, scalar x)
{
    return signs_within((prover){.r = r, .steps = QUICK_STEPS}, x, quick_work);
}

sign_set region_signs(region *r, scalar x)
{
    return signs_within((prover){r, THOROUGH_STEPS, .is_thorough = true}, x, thorough_work);
}

bool region_contradicts_itself(region *r)
{
    for (long k = 0; k < r->facts && !r->is_empty; k++) {
        const fact *f = r->fact + k;
        prover p = {r, THOROUGH_STEPS / 10, .is_thorough = true, .ignores_facts = true};
        if (!f->is_derived && f->side == 0)
            r->is_empty = (signs_within(p, f->value, thorough_work / 10) & f->signs) == 0;
    }
    return r->is_empty;
}
