#include "estimate/working.h"

#include "base/memory.h"

#include <flint/fmpz_poly_factor.h>
#include <flint/fmpz_vec.h>
#include <stdlib.h>

enum { LISTED = 12, MAX_FORM_DEGREE = 64, MAX_SOLVED = 1024 };

/* Cycles that a closed form is worth. */
static const double form_budget = 1e9;

void working_init(emc_working *w)
{
    *w = (emc_working){0};
    mpq_inits(w->mean, w->variance, w->stationary_variance, w->asymptotic_variance, w->bias, w->mse,
              NULL);
}

void working_clear(emc_working *w)
{
    mpq_clears(w->mean, w->variance, w->stationary_variance, w->asymptotic_variance, w->bias,
               w->mse, NULL);
    emc_vec_release(w->f);
    emc_vec_release(w->covariances);
    emc_vec_release(w->numerator);
    emc_vec_release(w->denominator);
    emc_vec_release(w->means);
    emc_mat_release(w->covariance_form.terms);
    emc_mat_release(w->variance_form.terms);
    emc_mat_release(w->mean_form.terms);
}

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

/* N^2 Var is the double sum, up to N - 1, of gamma_0, 2 gamma_1, 2 gamma_2, ... Those have the
 * fraction 2 F - gamma_0 / x, and moving them one place on multiplies it by scale / x. */
static emc_closed_form variance_form(const rational_sequence *covariances, const fmpq_t gamma_0)
{
    rational_sequence s;
    fmpq_poly_t first;
    sequence_init_set(&s, covariances);
    fmpq_poly_init(first);
    fmpq_poly_set_fmpz_poly(first, s.denominator);
    fmpq_poly_scalar_mul_fmpq(first, first, gamma_0);
    fmpq_poly_shift_left(s.numerator, s.numerator, 1);
    fmpq_poly_scalar_mul_si(s.numerator, s.numerator, 2);
    fmpq_poly_sub(s.numerator, s.numerator, first);
    fmpq_poly_scalar_mul_fmpz(s.numerator, s.numerator, s.scale);
    fmpz_poly_shift_left(s.denominator, s.denominator, 2);
    sequence_accumulate(&s);
    sequence_accumulate(&s);
    emc_closed_form form = closed_form(&s);
    fmpq_poly_clear(first);
    sequence_clear(&s);
    return form;
}

/* Lists the first terms, and leaves *s NULL unless the whole sequence comes within the budget. */
static emc_status examine(emc_vec **terms, const rational_sequence **s, recurrence *R, long N,
                          emc_context *ctx)
{
    *terms = emc_vec_new(FLINT_MIN(N, LISTED));
    *s = NULL;
    emc_status status =
        recurrence_expect(R, (*terms)->length, (*terms)->length - 1, LISTED * LISTED / 2.0, ctx);
    for (long k = 0; k < (*terms)->length && !status; k++)
        status = recurrence_get((scalar *)((*terms)->entry + k), R, RECURRENCE_TERM, k, ctx);
    if (!status)
        status = recurrence_plan(R, form_budget, 0, ctx);
    return status || !recurrence_relation(R) ? status : recurrence_sequence(s, R, ctx);
}

static emc_status fill_stationary(emc_working *w, const emc_estimator *e, emc_context *ctx)
{
    emc_estimator *stationary;
    emc_status status = estimator_new(&stationary, e->f, e->times, NULL, ctx);
    if (status)
        return status;
    recurrence *R;
    const rational_sequence *s = NULL;
    status = emc_estimator_variance(w->stationary_variance, stationary, ctx);
    emc_estimator_release(stationary);
    w->has_asymptotic_variance = e->times.thin == 1 && w->f->length <= MAX_SOLVED;
    if (!status && w->has_asymptotic_variance)
        status = emc_asymptotic_variance(w->asymptotic_variance, e->f, ctx);
    if (!status)
        status = observable_covariances(&R, e->f, e->times.thin, e->times.N, ctx);
    if (!status)
        status = examine(&w->covariances, &s, R, e->times.N, ctx);
    if (s) {
        sequence_series(&w->numerator, &w->denominator, s);
        w->covariance_form = closed_form(s);
        w->variance_form = variance_form(s, w->covariances->entry);
    }
    return status;
}

/* A single term is never thinned, so its sequence would say nothing about this schedule. */
static emc_status fill_from_start(emc_working *w, emc_estimator *e, bool has_pi, emc_context *ctx)
{
    recurrence *R;
    const rational_sequence *s = NULL;
    emc_status status = estimator_means(&R, e, ctx);
    if (!status)
        status = examine(&w->means, &s, R, e->times.N, ctx);
    if (s && e->times.N > 1)
        w->mean_form = closed_form(s);
    if (!status && has_pi)
        status = emc_estimator_bias(w->bias, e, ctx);
    return status || !has_pi ? status : emc_estimator_mse(w->mse, e, ctx);
}

emc_status working_fill(emc_working *w, emc_estimator *e, bool has_pi, emc_context *ctx)
{
    w->f = scaled_vec_to_vec(e->f->f);
    emc_status status = emc_estimator_mean(w->mean, e, ctx);
    if (!status)
        status = emc_estimator_variance(w->variance, e, ctx);
    if (!status && has_pi)
        status = fill_stationary(w, e, ctx);
    return status || !e->start ? status : fill_from_start(w, e, has_pi, ctx);
}
