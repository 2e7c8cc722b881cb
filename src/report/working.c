#include "report/working.h"

/* Longer formulas would not be read. */
enum { MAX_FORM_TERMS = 24, MAX_SERIES_TERMS = 9, MAX_SUMMED_LAGS = 5, FULL_LINE = 64 };

/* Opens the i-th term of a sum with its sign and, unless that is a 1 that goes without saying, the
 * size of its coefficient. */
static void add_coefficient(prose *p, const fmpq_t c, long i, bool has_factor)
{
    if (i > 0 && prose_line_width(p) + number_bits(c) * 3 / 5 > FULL_LINE)
        prose_break(p);
    prose_add(p, fmpq_sgn(c) < 0 ? (i > 0 ? " - " : "-") : (i > 0 ? " + " : ""));
    fmpq_t size;
    fmpq_init(size);
    fmpq_abs(size, c);
    if (!has_factor || !fmpq_is_one(size))
        prose_add(p, has_factor ? "%q\\cdot{}" : "%q", size);
    fmpq_clear(size);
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
        const fmpq *ratio = mat_entry(form->terms, i, 2);
        long power = fmpz_get_si(fmpq_numref(mat_entry(form->terms, i, 1)));
        add_coefficient(p, mat_entry(form->terms, i, 0), i, power > 0 || !fmpq_is_one(ratio));
        add_power(p, n, power);
        if (!fmpq_is_one(ratio))
            prose_add(p, power > 0 ? "\\cdot{}%b^{%s}" : "%b^{%s}", ratio, n);
    }
    if (emc_mat_rows(form->terms) == 0)
        prose_add(p, "0");
    prose_end_display(p);
}

static void display_polynomial(prose *p, const char *name, const emc_vec *coefficients)
{
    prose_add(p, "%s(z) = ", name);
    long written = 0;
    for (long j = 0; j < coefficients->length; j++)
        if (!fmpq_is_zero(coefficients->entry + j)) {
            add_coefficient(p, coefficients->entry + j, written++, j > 0);
            add_power(p, "z", j);
        }
    prose_end_display(p);
}

/* N at lag 0, and otherwise the 2 (N - k) ordered pairs of times that are k apart. */
static void lag_weight(fmpq_t weight, long N, long k)
{
    fmpq_set_si(weight, N - k, 1);
    fmpq_mul_2exp(weight, weight, k > 0);
}

/* A table stops early once its fractions are long. */
static long rows_to_show(const emc_vec *column)
{
    long rows = FLINT_MIN(column->length, MAX_SUMMED_LAGS);
    while (rows < column->length && number_bits(column->entry + rows) <= 48)
        rows++;
    return rows;
}

/* Beside a given start, a stationary variance is marked as such. */
static const char *stationary_variance(const emc_working *w)
{
    return w->means ? "\\Var_\\pi" : "\\Var";
}

static void tabulate_lags(prose *p, const emc_vec *covariances, long N)
{
    PROSE_TABLE(p, "lag $k$", "$\\gamma_k$", "weight", "product");
    fmpq_t x;
    fmpq_init(x);
    for (long k = 0; k < rows_to_show(covariances); k++) {
        doc_count(p->doc, NULL, k);
        prose_cell(p, covariances->entry + k);
        lag_weight(x, N, k);
        prose_cell(p, x);
        fmpq_mul(x, x, covariances->entry + k);
        prose_cell(p, x);
    }
    fmpq_clear(x);
    doc_end_table(p->doc);
}

static void display_weighted_sum(prose *p, const emc_working *w, long N, working_names names)
{
    prose_add(p, "%s(%s) = ", stationary_variance(w), names.average);
    if (N > 1 && N <= MAX_SUMMED_LAGS) {
        fmpq_t weight;
        fmpq_init(weight);
        for (long k = 0; k < N; k++) {
            lag_weight(weight, N, k);
            if (k > 0 && number_bits(w->covariances->entry + k) > 20)
                prose_break(p);
            prose_add(p, k ? " + %q\\cdot{}%p" : "\\[%q\\cdot{}%p", weight,
                      w->covariances->entry + k);
        }
        fmpq_clear(weight);
        prose_add(p, "\\] / %d\\squared{}", N);
        prose_break(p);
        prose_add(p, " = ");
    }
    prose_display(p, "%M", w->stationary_variance);
}

static void report_lags(prose *p, const emc_derivation *d, const emc_working *w,
                        working_names names)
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
    tabulate_lags(p, w->covariances, N);
    if (N > rows_to_show(w->covariances))
        prose_paragraph(p, "With the later lags as well,");
    display_weighted_sum(p, w, N, names);
}

static void report_closed_forms(prose *p, const emc_working *w, working_names names)
{
    prose_paragraph(p, "In closed form, for $k \\ge %d$ and $N \\ge %d$,", w->covariance_form.from,
                    FLINT_MAX(w->variance_form.from, 1));
    prose_add(p, "\\gamma_k = ");
    display_closed_form(p, &w->covariance_form, "k");
    prose_add(p, "N\\squared{}\\,%s(%s) = ", stationary_variance(w), names.average);
    display_closed_form(p, &w->variance_form, "N");
}

static void report_every_lag(prose *p, const emc_working *w, working_names names)
{
    if (is_readable(&w->covariance_form) && is_readable(&w->variance_form)) {
        report_closed_forms(p, w, names);
    } else if (!w->denominator) {
        prose_paragraph(p, "The chain is too large for a closed form to be looked for.");
    } else if (w->denominator->length > MAX_SERIES_TERMS) {
        prose_paragraph(p,
                        "The generating function of the $\\gamma_k$ has a denominator of degree "
                        "$%d$, which is too long to show here.",
                        w->denominator->length - 1);
    } else {
        prose_paragraph(p, "Some eigenvalues that matter are not rational. The generating function "
                           "$\\sum_k \\gamma_k z^{k} = p(z) / q(z)$ gives every lag, where");
        display_polynomial(p, "p", w->numerator);
        display_polynomial(p, "q", w->denominator);
    }
}

static void report_start(prose *p, const emc_derivation *d, const emc_working *w,
                         working_names names)
{
    prose_paragraph(p,
                    "From the given start, the terms $%s(X_t)$ of the average have the means "
                    "$\\mu_k$, for $k$ from $0$ to $%d$.",
                    names.term, d->times.N - 1);
    PROSE_TABLE(p, "term $k$", "$\\mu_k$");
    for (long k = 0; k < rows_to_show(w->means); k++) {
        doc_count(p->doc, NULL, k);
        prose_cell(p, w->means->entry + k);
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

void report_working(prose *p, const emc_derivation *d, const emc_working *w, working_names names)
{
    if (w->covariances) {
        report_lags(p, d, w, names);
        report_every_lag(p, w, names);
    }
    if (w->has_asymptotic_variance)
        prose_paragraph(p, "As $N$ grows, $N\\,%s(%s)$ tends to $%M$.", stationary_variance(w),
                        names.average, w->asymptotic_variance);
    if (w->means)
        report_start(p, d, w, names);
}
