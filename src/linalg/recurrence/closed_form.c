#include "linalg/recurrence/closed_form.h"

#include "base/memory.h"
#include "linalg/scoped.h"

#include <flint/fmpz_poly_factor.h>
#include <flint/fmpz_vec.h>
#include <stdlib.h>

enum { MAX_FORM_DEGREE = 64 };

static int descending(const void *a, const void *b)
{
    return fmpz_cmp(b, a);
}

/* Fills `roots` with the distinct nonzero roots of a monic f, descending, and returns their count;
 * or -1 if some root is not an integer. */
static long integer_roots(fmpz *roots, const fmpz_poly_t f)
{
    fmpz_poly_factor_t factors;
    fmpz_poly_factor_init(factors);
    fmpz_poly_factor(factors, f);
    long count = 0;
    for (long i = 0; i < factors->num && count >= 0; i++) {
        const fmpz_poly_struct *factor = factors->p + i;
        if (factor->length > 2)
            count = -1;
        else if (!fmpz_is_zero(factor->coeffs))
            fmpz_neg(roots + count++, factor->coeffs);
    }
    if (count > 0)
        qsort(roots, count, sizeof *roots, descending);
    fmpz_poly_factor_clear(factors);
    return count;
}

static emc_mat *tabulate_terms(const fmpq_poly_struct *parts, const fmpz *roots, long count,
                               const fmpz_t scale)
{
    long rows = 0;
    for (long i = 0; i < count; i++)
        for (long j = 0; j < parts[i].length; j++)
            rows += !fmpz_is_zero(parts[i].coeffs + j);
    emc_mat *terms = emc_mat_new(rows, 3);
    for (long i = 0, row = 0; i < count; i++)
        for (long j = parts[i].length - 1; j >= 0; j--) {
            if (fmpz_is_zero(parts[i].coeffs + j))
                continue;
            fmpq_poly_get_coeff_fmpq(mat_entry(terms, row, 0), parts + i, j);
            fmpq_set_si(mat_entry(terms, row, 1), j, 1);
            fmpq_set_fmpz_frac(mat_entry(terms, row++, 2), roots + i, scale);
        }
    return terms;
}

/* Partial fractions. What is left over has only the root 0, and is 0 after finitely many terms. */
static emc_closed_form closed_form(const rational_sequence *s)
{
    long degree = fmpz_poly_degree(s->denominator);
    emc_closed_form form = {0};
    fmpz *roots = _fmpz_vec_init(degree + 1);
    long count = degree <= MAX_FORM_DEGREE ? integer_roots(roots, s->denominator) : -1;
    if (count >= 0) {
        rational_sequence rest;
        sequence_init_set(&rest, s);
        fmpq_poly_struct *parts = allocate(count, sizeof *parts);
        for (long i = 0; i < count; i++) {
            fmpq_poly_init(parts + i);
            sequence_split(parts + i, &rest, roots + i);
        }
        form.terms = tabulate_terms(parts, roots, count, s->scale);
        for (long j = rest.numerator->length - 1; j >= 0; j--)
            if (!fmpz_is_zero(rest.numerator->coeffs + j))
                form.from = fmpz_poly_degree(rest.denominator) - j;
        for (long i = 0; i < count; i++)
            fmpq_poly_clear(parts + i);
        deallocate(parts);
        sequence_clear(&rest);
    }
    _fmpz_vec_clear(roots, degree + 1);
    return form;
}

emc_status recurrence_closed_form(emc_closed_form *form, recurrence *R, emc_context *ctx)
{
    const rational_sequence *s;
    if (recurrence_relation(R)) {
        TRY(recurrence_sequence(&s, R, ctx));
        *form = closed_form(s);
    }
    return EMC_OK;
}

/* It is the double sum, up to n - 1, of t_0, 2 t_1, 2 t_2, ... Those have the fraction
 * 2 F - t_0 / x, and moving them one place on multiplies it by scale / x. */
emc_status recurrence_toeplitz_form(emc_closed_form *form, recurrence *R, emc_context *ctx)
{
    if (!recurrence_relation(R))
        return EMC_OK;
    const rational_sequence *terms;
    SCALAR(t_0);
    TRY(recurrence_get(&t_0, R, RECURRENCE_TERM, 0, ctx));
    TRY(recurrence_sequence(&terms, R, ctx));
    rational_sequence s;
    RATIONAL_POLYNOMIAL(first);
    sequence_init_set(&s, terms);
    fmpq_poly_set_fmpz_poly(first, s.denominator);
    fmpq_poly_scalar_mul_fmpq(first, first, &t_0.fraction);
    fmpq_poly_shift_left(s.numerator, s.numerator, 1);
    fmpq_poly_scalar_mul_si(s.numerator, s.numerator, 2);
    fmpq_poly_sub(s.numerator, s.numerator, first);
    fmpq_poly_scalar_mul_fmpz(s.numerator, s.numerator, s.scale);
    fmpz_poly_shift_left(s.denominator, s.denominator, 2);
    sequence_accumulate(&s);
    sequence_accumulate(&s);
    *form = closed_form(&s);
    sequence_clear(&s);
    return EMC_OK;
}
