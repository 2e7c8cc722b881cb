#include "report/working.h"

/* Longer formulas would not be read. */
enum { MAX_FORM_TERMS = 24, MAX_SERIES_TERMS = 9, MAX_SUMMED_LAGS = 5, FULL_LINE = 64 };

/* Opens the i-th term of a sum with its sign and, unless that is a 1 that goes without saying, the
 * size of its coefficient. */
static void add_coefficient(prose *p, scalar c, long i, bool has_factor)
{
    int sign;
    SCALAR(size);
    if (scalar_is_formula(c) || scalar_sign(&sign, c, p->ctx) != EMC_OK)
        sign = 1;
    if (i > 0 && prose_line_width(p) + scalar_bits(c) * 3 / 5 > FULL_LINE)
        prose_break(p);
    prose_add(p, sign < 0 ? (i > 0 ? " - " : "-") : (i > 0 ? " + " : ""));
    scalar_mul_si(&size, c, sign);
    scalar_simplify(&size, p->ctx);
    if (has_factor && scalar_is_one(size))
        return;
    prose_add(p, scalar_is_real(size) ? "%p" : "%q", size);
    prose_add(p, has_factor ? "\\cdot{}" : "");
}

static void add_power(prose *p, const char *base, long exponent)
{
    if (exponent > 0)
        prose_add(p, exponent == 1 ? "%s" : "%s^{%d}", base, exponent);
}

static bool is_readable(const emc_closed_form *form)
{
    return form->terms && emc_mat_rows(form->terms) <= MAX_FORM_TERMS;
}

static void display_closed_form(prose *p, const emc_closed_form *form, const char *n)
{
    for (long i = 0; i < emc_mat_rows(form->terms); i++) {
        scalar ratio = *mat_at(form->terms, i, 2);
        long power = fmpz_get_si(&mat_at(form->terms, i, 1)->fraction.num);
        add_coefficient(p, *mat_at(form->terms, i, 0), i, power > 0 || !scalar_is_one(ratio));
        add_power(p, n, power);
        if (!scalar_is_one(ratio))
            prose_add(p, power > 0 ? "\\cdot{}%b^{%s}" : "%b^{%s}", ratio, n);
    }
    if (emc_mat_rows(form->terms) == 0)
        prose_add(p, "0");
    prose_end_display(p);
}

static void display_polynomial(prose *p, const char *name, const emc_vec *coefficients)
{
    bool fits = true;
    for (long j = 0; j < coefficients->length; j++)
        fits &= prose_fits(p, coefficients->at[j]);
    prose_add(p, fits ? "%s(z) = " : "%s(z) \\approx ", name);
    long written = 0;
    for (long j = 0; j < coefficients->length; j++)
        if (!scalar_is_zero(coefficients->at[j])) {
            add_coefficient(p, coefficients->at[j], written++, j > 0);
            add_power(p, "z", j);
        }
    prose_end_display(p);
}

/* N at lag 0, and otherwise the 2 (N - k) ordered pairs of times that are k apart. */
static void lag_weight(scalar *weight, scalar N, long k)
{
    scalar_sub(weight, N, scalar_small(k));
    scalar_mul_si(weight, *weight, k > 0 ? 2 : 1);
}

/* A table stops early once its fractions are long. */
static long rows_to_show(const emc_vec *column)
{
    long rows = FLINT_MIN(column->length, MAX_SUMMED_LAGS);
    while (rows < column->length && !scalar_is_formula(column->at[rows]) &&
           (scalar_is_real(column->at[rows]) || scalar_bits(column->at[rows]) <= 48))
        rows++;
    return rows;
}

/* Beside a given start, a stationary variance is marked as such. */
static const char *stationary_variance(const working *w)
{
    return w->means ? "\\Var_\\pi" : "\\Var";
}

static void tabulate_lags(prose *p, const emc_vec *covariances, scalar N)
{
    PROSE_TABLE(p, "lag $k$", "$\\gamma_k$", "weight", "product");
    SCALAR(x);
    for (long k = 0; k < rows_to_show(covariances); k++) {
        doc_count(p->doc, NULL, k);
        prose_cell(p, covariances->at[k]);
        lag_weight(&x, N, k);
        prose_cell(p, x);
        scalar_mul(&x, x, covariances->at[k]);
        prose_cell(p, x);
    }
    doc_end_table(p->doc);
}

static void display_weighted_sum(prose *p, const working *w, long N, working_names names)
{
    prose_add(p, "%s(%s) = ", stationary_variance(w), names.average);
    if (N > 1 && N <= MAX_SUMMED_LAGS) {
        SCALAR(weight);
        for (long k = 0; k < N; k++) {
            lag_weight(&weight, scalar_small(N), k);
            if (k > 0 && scalar_bits(w->covariances->at[k]) > 20)
                prose_break(p);
            prose_add(p, k ? " + %q\\cdot{}%p" : "\\[%q\\cdot{}%p", weight, w->covariances->at[k]);
        }
        prose_add(p, "\\] / %d\\squared{}", N);
        prose_break(p);
        prose_add(p, " = ");
    }
    prose_display(p, "%M", w->stationary_variance);
}

static void report_lags(prose *p, const derivation *d, const working *w, working_names names)
{
    long N = d->times.N;
    prose_add(p, !w->means ? "Let " : "First suppose a stationary start. Let ");
    prose_add(p, "$\\gamma_k = \\Cov(%s(X_0), %s(X_", names.term, names.term);
    prose_add(p, d->times.thin > 1 ? "\\{%dk\\}))$. " : "k))$. ", d->times.thin);
    prose_paragraph(
        p,
        "Then $N\\squared{}\\,%s(%s)$ is the sum of the $\\gamma_k$, with weight $N$ at lag "
        "$0$ and $2(N - k)$ at each lag $k$ from $1$ to $N - 1$.",
        stationary_variance(w), names.average);
    tabulate_lags(p, w->covariances, d->count);
    if (N > rows_to_show(w->covariances))
        prose_paragraph(p, "With the later lags as well,");
    display_weighted_sum(p, w, N, names);
}

static void report_closed_forms(prose *p, const working *w, working_names names)
{
    prose_paragraph(p, "In closed form, for $k \\ge %d$ and $N \\ge %d$,", w->covariance_form.from,
                    FLINT_MAX(w->variance_form.from, 1));
    prose_add(p, "\\gamma_k = ");
    display_closed_form(p, &w->covariance_form, "k");
    prose_add(p, "N\\squared{}\\,%s(%s) = ", stationary_variance(w), names.average);
    display_closed_form(p, &w->variance_form, "N");
}

/* A closed form is sought only among fractions, so only there does its absence say something. */
static bool has_irrational_ratio(const working *w)
{
    const emc_vec *top = w->series_top, *bottom = w->series_bottom;
    return bottom->length > 1 && scalars_are_rational(top->at, top->length) &&
           scalars_are_rational(bottom->at, bottom->length);
}

static void report_every_lag(prose *p, const derivation *d, const working *w, working_names names)
{
    if (is_readable(&w->covariance_form) && is_readable(&w->variance_form)) {
        report_closed_forms(p, w, names);
    } else if (scalars_hold_formula(w->covariances->at, w->covariances->length) &&
               !w->series_bottom) {
        if (!scalar_is_formula(d->count))
            prose_paragraph(p, "With an integer parameter for $N$, this would be a closed form.");
    } else if (!w->series_bottom) {
        prose_paragraph(p, "The chain is too large%s for a closed form to be looked for.",
                        or_too_hard(d));
    } else if (w->series_bottom->length > MAX_SERIES_TERMS) {
        prose_paragraph(p,
                        "The generating function of the $\\gamma_k$ has a denominator of degree "
                        "$%d$, which is too long to show here.",
                        w->series_bottom->length - 1);
    } else {
        if (has_irrational_ratio(w))
            prose_add(p, "Some eigenvalues that matter are not rational. ");
        prose_paragraph(p, "The generating function $\\sum_k \\gamma_k z^{k} = p(z) / q(z)$ gives "
                           "every lag, where");
        display_polynomial(p, "p", w->series_top);
        display_polynomial(p, "q", w->series_bottom);
    }
}

static void report_start(prose *p, const derivation *d, const working *w, working_names names)
{
    SCALAR(last);
    scalar_sub(&last, d->count, SCALAR_ONE);
    prose_paragraph(p,
                    "From the given start, the terms $%s(X_t)$ of the average have the means "
                    "$\\mu_k$, for $k$ from $0$ to $%q$.",
                    names.term, last);
    PROSE_TABLE(p, "term $k$", "$\\mu_k$");
    for (long k = 0; k < rows_to_show(w->means); k++) {
        doc_count(p->doc, NULL, k);
        prose_cell(p, w->means->at[k]);
    }
    doc_end_table(p->doc);
    if (is_readable(&w->mean_form)) {
        prose_paragraph(p, "In closed form, for $k \\ge %d$,", w->mean_form.from);
        prose_add(p, "\\mu_k = ");
        display_closed_form(p, &w->mean_form, "k");
    }
    prose_paragraph(
        p, "The mean of the average is the mean of the $\\mu_k$. Its variance is the "
           "mean of the $N\\squared{}$ covariances of pairs of terms, which depend on both "
           "times and not just on the lag.");
    prose_display(p, "\\E(%s) = %M", names.average, w->mean);
    prose_display(p, "\\Var(%s) = %M", names.average, w->variance);
    if (!w->covariances)
        return;
    prose_display(p, "\\word{bias} = \\E(%s) - \\theta = %M", names.average, w->bias);
    prose_display(p, "\\word{MSE} = \\Var(%s) + \\word{bias}\\squared{} = %M", names.average,
                  w->mse);
}

void report_working(prose *p, const derivation *d, const working *w, working_names names)
{
    if (w->covariances) {
        report_lags(p, d, w, names);
        report_every_lag(p, d, w, names);
    }
    if (w->has_asymptotic_variance)
        prose_paragraph(p, "As $N$ grows, $N\\,%s(%s)$ tends to $%M$.", stationary_variance(w),
                        names.average, w->asymptotic_variance);
    if (w->means)
        report_start(p, d, w, names);
}
