/* Conditions as text, with the terms of each sign on a side of their own. */
#include "prove/cases.h"

#include "number/fraction.h"

static void terms_of_sign(scalar *side, scalar p, int sign)
{
    ring *R = ring_of(p);
    const fmpz_mpoly_struct *all = &formula_of(p)->q->num;
    formula *sum = formula_new(R);
    OWNED(formula_free) formula *term = formula_new(R);
    for (long t = 0; t < all->length; t++) {
        if (fmpz_sgn(all->coeffs + t) != sign)
            continue;
        fmpz_mpoly_get_term(&term->q->num, all, t, R->polynomials);
        (sign > 0 ? fmpz_mpoly_add : fmpz_mpoly_sub)(&sum->q->num, &sum->q->num, &term->q->num,
                                                     R->polynomials);
    }
    formula_finish(side, sum);
}

void text_add_condition(text_buffer *text, scalar value, sign_set signs, bool as_latex)
{
    enum { MOST_SORTED = 24 };
    static const char *const relation[][2] = {
        [NEGATIVE] = {" < ", " < "},        [ZERO] = {" == ", " = "},
        [NONPOSITIVE] = {" <= ", " \\le "}, [POSITIVE] = {" > ", " > "},
        [NONZERO] = {" != ", " \\ne "},     [NONNEGATIVE] = {" >= ", " \\ge "}};
    SCALAR(left);
    SCALAR(right);
    formula_split(NULL, &right, value);
    if (symbolic_type_of(right) || formula_length(value) > MOST_SORTED) {
        scalar_set(&left, value);
        scalar_clear(&right);
    } else {
        terms_of_sign(&left, value, 1);
        terms_of_sign(&right, value, -1);
    }
    FACTORISATION(parts, left);
    if (scalar_is_rational(right) && parts.count == 1 && formula_length(left) == 2) {
        scalar_div(&left, left, parts.constant);
        scalar_div(&right, right, parts.constant);
    }
    (as_latex ? text_add_latex_expression : text_add_expression)(text, left);
    text_add(text, relation[signs][as_latex]);
    if (!(as_latex ? text_add_latex_expression : text_add_expression)(text, right))
        text_add_fraction(text, &right.fraction);
}
