#include "report/reports.h"

#include "label/space.h"
#include "report/working.h"

#include <string.h>

enum { MAX_ROWS = 32, MAX_SUMMED_ROWS = 4 };

#define RAW "\\word{raw}"
#define TERMWISE "\\word{termwise}"
#define PATHWISE "\\word{pathwise}"
#define RESIDUAL "\\E[\\Var(" RAW " \\mid \\word{path})]"

static void report_schedule(prose *p, const derivation *d, const char *average)
{
    emc_schedule times = d->times;
    prose_add(p, "The estimator $%s$ is the mean of $f(X_t)$ over $%s%q$ %s from $t = %q$", average,
              strcmp(scalar_brief(d->count).text, "N") == 0 ? "" : "N = ", d->count,
              times.N == 1 ? "time" : "times", d->delay);
    if (times.N > 1 && times.thin > 1)
        prose_add(p, ", in steps of $%d$", times.thin);
    if (!d->raw.means)
        prose_paragraph(p, ". The chain starts from its stationary law $\\pi$.");
    else if (d->raw.covariances)
        prose_paragraph(p, ". The chain has a given start, and the stationary law $\\pi$.");
    else
        prose_paragraph(p, ". The chain has a given start, and several stationary laws.");
}

static void end_table(prose *p, long rows)
{
    doc_end_table(p->doc);
    if (rows > MAX_ROWS)
        prose_paragraph(p, "These are the first $%d$ of $%d$ rows.", (long)MAX_ROWS, rows);
}

static void optional_cell(prose *p, const emc_vec *column, long i)
{
    if (column)
        prose_cell(p, column->at[i]);
    else
        doc_null(p->doc, NULL);
}

static void tabulate_states(prose *p, const derivation *d)
{
    const emc_partition *g = d->summary;
    const emc_vec *means = d->latent.means;
    if (means)
        prose_paragraph(p,
                        "A state is a finite $x$ and a number, in which $f$ is a polynomial. The "
                        "moments of that number given $x$ give those of $f$.");
    PROSE_TABLE(p, means ? "$x$" : "state", d->start ? "start" : NULL, d->pi ? "$\\pi$" : NULL,
                means ? "$\\E[f \\mid x]$" : "$f$", means ? "$\\Var(f \\mid x)$" : NULL,
                g ? "$g$" : NULL);
    for (long i = 0; i < FLINT_MIN(emc_space_size(d->states), MAX_ROWS); i++) {
        doc_label(p->doc, NULL, emc_space_label(d->states, i));
        optional_cell(p, d->start, i);
        optional_cell(p, d->pi, i);
        prose_cell(p, (means ? means : d->raw.f)->at[i]);
        optional_cell(p, d->latent.variances, i);
        doc_label(p->doc, NULL, g ? emc_space_label(g->values, g->block[i]) : NULL);
    }
    end_table(p, emc_space_size(d->states));
}

static void tabulate_coefficients(prose *p, const emc_vec *f, const char *name)
{
    prose_paragraph(p,
                    "Here $%s(x)$ is $\\theta$ plus the deviation of each coordinate from its "
                    "stationary mean, times these coefficients.",
                    name);
    PROSE_TABLE(p, "coordinate", "coefficient");
    for (long i = 0; i < FLINT_MIN(f->length - 1, MAX_ROWS); i++) {
        doc_count(p->doc, NULL, i);
        prose_cell(p, f->at[i]);
    }
    end_table(p, f->length - 1);
}

static void report_setting(prose *p, const derivation *d, const char *average)
{
    doc_heading(p->doc, "The chain and the average");
    report_schedule(p, d, average);
    if (d->states)
        tabulate_states(p, d);
    else if (d->is_affine)
        tabulate_coefficients(p, d->raw.f, "f");
    if (d->raw.covariances)
        prose_paragraph(p, "The target is the mean of $f$ under $\\pi$: $\\theta = %M$.", d->theta);
}

static void tabulate_blocks(prose *p, const derivation *d)
{
    PROSE_TABLE(p, "$g$", "$\\pi(g)$", "$H$", "$V$");
    for (long b = 0; b < FLINT_MIN(emc_mat_rows(d->blocks), MAX_ROWS); b++) {
        doc_label(p->doc, NULL, emc_space_label(d->summary->values, b));
        for (int c = 0; c < 3; c++)
            if (c > 0 && scalar_is_zero(*mat_at(d->blocks, b, 0)))
                doc_text(p->doc, NULL, "undefined");
            else
                prose_cell(p, *mat_at(d->blocks, b, c));
    }
    end_table(p, emc_mat_rows(d->blocks));
}

/* The stationary mean of a column of the blocks' table, written out if it is short. */
static void add_block_mean(prose *p, const derivation *d, int column, const char *name)
{
    if (emc_mat_rows(d->blocks) > MAX_SUMMED_ROWS) {
        prose_add(p, "\\sum_g \\pi(g)\\,%s(g)", name);
        return;
    }
    for (long b = 0, written = 0; b < emc_mat_rows(d->blocks); b++)
        if (!scalar_is_zero(*mat_at(d->blocks, b, 0)))
            prose_add(p, written++ ? " + %p\\cdot{}%p" : "%p\\cdot{}%p", *mat_at(d->blocks, b, 0),
                      *mat_at(d->blocks, b, column));
}

static void report_conditioning(prose *p, const derivation *d)
{
    doc_heading(p->doc, "Conditioning each term");
    prose_add(p, "Under $\\pi$, let $H = \\E[f \\mid g]$");
    prose_add(p, d->blocks ? " and $V = \\Var(f \\mid g)$" : "");
    prose_paragraph(p, " for the summary $g$. The estimator $" TERMWISE
                       "$ is the same average with $H$ in place of $f$.");
    if (d->is_affine)
        tabulate_coefficients(p, d->termwise.f, "H");
    if (!d->blocks)
        return;
    tabulate_blocks(p, d);
    prose_paragraph(p, "It has the same target:");
    add_block_mean(p, d, 1, "H");
    prose_display(p, " = %q = \\theta", d->theta);
}

static void report_finite_breach(prose *p, const derivation *d)
{
    const fresh_report *h = &d->hypothesis;
    const emc_label *from = emc_space_label(d->states, h->from);
    const emc_label *other = emc_space_label(d->states, h->other);
    const emc_label *shown = emc_space_label(d->summary->values, d->summary->block[h->to]);
    if (h->verdict == EMC_HYPOTHESIS_NOT_LUMPABLE)
        prose_paragraph(p,
                        "The summary is not a chain. The states $%l$ and $%l$ show the same "
                        "summary, but the transition to $g = %l$ has probability $%q$ from the "
                        "first and $%q$ from the second.",
                        from, other, shown, h->chance, h->other_chance);
    else
        prose_paragraph(p,
                        "The draw is not fresh. Given that the next summary is $g = %l$, the "
                        "transition to the state $%l$ has probability $%q$ from $%l$ and $%q$ from "
                        "$%l$.",
                        shown, emc_space_label(d->states, h->to), h->chance, from, h->other_chance,
                        other);
}

static void report_gaussian_breach(prose *p, const fresh_report *h)
{
    if (h->verdict == EMC_HYPOTHESIS_NOT_LUMPABLE)
        prose_paragraph(p,
                        "The summary is not a chain. The transition of coordinate $%d$, which is "
                        "in it, depends on coordinate $%d$, which is not.",
                        h->to, h->from);
    else
        prose_paragraph(
            p,
            "The draw is not fresh. Given the next summary, the transition of the other "
            "coordinates still depends on the present coordinate $%d$.",
            h->from);
}

static void report_hypothesis(prose *p, const derivation *d)
{
    emc_verdict finding = d->hypothesis.verdict;
    if (d->latent.persists) {
        prose_paragraph(p,
                        "The variance theorem is not used here, as each block of this sampler is "
                        "drawn given the other's last value.");
    } else if (finding == EMC_HYPOTHESIS_UNCHECKED) {
        prose_paragraph(p, "The hypothesis of the variance theorem was not checked, since %s%s.",
                        d->states ? "the chain's matrix is too large"
                                  : "the summary's coordinates were not given",
                        d->has_reals ? ", or some real numbers could not be compared" : "");
    } else if (finding == EMC_HYPOTHESIS_HOLDS) {
        prose_paragraph(p, "The hypothesis of the variance theorem holds: $g(X)$ is a chain, and "
                           "the rest of each averaged state is drawn afresh given its $g$.");
    } else {
        prose_add(p, "The hypothesis of the variance theorem does not hold. ");
        if (finding == EMC_HYPOTHESIS_FAILS_AT_START)
            prose_paragraph(p, "Every transition draws afresh, but the first averaged state is not "
                               "drawn that way. One step of burn-in would mend it.");
        else if (d->states)
            report_finite_breach(p, d);
        else
            report_gaussian_breach(p, &d->hypothesis);
    }
}

static bool is_hard_to_read(const prose *p, scalar x)
{
    return p->doc->style.digits == 0 &&
           (scalar_is_real(x) ? !prose_fits(p, x) : fmpz_sizeinbase(&x.fraction.den, 10) > 12);
}

static void display_identity(prose *p, const derivation *d, const char *conditioned)
{
    prose_display(p, "\\Var(" RAW ") = \\Var(%s) + " RESIDUAL, conditioned);
    bool fits = prose_fits(p, d->raw.variance) && prose_fits(p, d->pathwise_variance) &&
                prose_fits(p, d->residual_variance);
    if (fits)
        prose_display(p, "%q = %q + %q", d->raw.variance, d->pathwise_variance,
                      d->residual_variance);
    if (!fits || is_hard_to_read(p, d->raw.variance) || is_hard_to_read(p, d->pathwise_variance)) {
        prose_paragraph(p, "In rounded decimals, that is");
        prose_display(p, "%g \\approx %g + %g", d->raw.variance, d->pathwise_variance,
                      d->residual_variance);
    }
}

static void report_fresh_identity(prose *p, const derivation *d)
{
    prose_paragraph(p, "So given the path of $g$, the terms are independent: the mean of $" RAW
                       "$ is $" TERMWISE "$, and their conditional variances add.");
    prose_add(p, RESIDUAL " = ");
    if (d->blocks && !d->raw.means) {
        prose_add(p, "\\[");
        add_block_mean(p, d, 2, "V");
        prose_add(p, "\\] / %b = ", d->count);
    }
    prose_display(p, "%q", d->residual_variance);
    prose_paragraph(p, "By the law of total variance,");
    display_identity(p, d, TERMWISE);
}

static void report_lag_shift(prose *p, const derivation *d)
{
    prose_add(
        p, "But a second theorem applies, that of Liu, Wong and Kong for a two-block Gibbs "
           "sampler. Let $c_k$ be the stationary covariance of $f$ over $k$ steps. The "
           "generating functions show that the covariance of $H$ is $c_\\{k+1\\}$ for every $k$");
    if (d->times.thin > 1) {
        prose_paragraph(p, ", and that $c_k$ never rises. So no covariance of $H$ exceeds that of "
                           "$f$.");
    } else {
        prose_paragraph(p, ". So from the stationary law,");
        prose_display(p, "N\\squared{}\\,\\[\\Var(" RAW ") - \\Var(" TERMWISE ")\\] = "
                         "N(c_0 - c_1) + 2\\,\\sum_\\{2 \\le k \\le N\\} (c_1 - c_k)");
        prose_paragraph(p, "No term is negative, since $c_1$ is the variance of $H$ and bounds its "
                           "covariances.");
    }
    prose_add(p, "From the stationary law, conditioning each term is therefore guaranteed not to "
                 "raise the variance, at any $N$. ");
    if (d->raw.means)
        prose_add(p, "That does not extend to the given start. ");
}

static void report_guarantee(prose *p, const derivation *d)
{
    if (d->lag_shift == EMC_SHIFT_HOLDS)
        report_lag_shift(p, d);
    else if (d->lag_shift == EMC_SHIFT_UNCHECKED)
        prose_add(p,
                  "The chain is too large%s for the theorem on two-block Gibbs samplers to be "
                  "checked, so no guarantee is proved for conditioning each term. ",
                  or_too_hard(d));
    else if (d->hypothesis.verdict == EMC_HYPOTHESIS_UNCHECKED)
        prose_add(p, "So no guarantee is proved for conditioning each term. ");
    else
        prose_add(p, "So conditioning each term comes with no guarantee. ");
}

static void compare_variances(prose *p, const derivation *d)
{
    int order = d->order;
    if (!d->knows_order &&
        scalar_compare(&order, d->termwise.variance, d->raw.variance, p->ctx) != EMC_OK) {
        prose_paragraph(p, "Here the two variances are too close for their order to be decided.");
        return;
    }
    prose_paragraph(p, "Here it %s:",
                    order < 0   ? "lowers the variance"
                    : order > 0 ? "raises the variance"
                                : "leaves the variance as it was");
    bool glance = is_hard_to_read(p, d->termwise.variance) || is_hard_to_read(p, d->raw.variance);
    prose_display(p,
                  glance ? "\\Var(" TERMWISE ") \\approx %g %s %g \\approx \\Var(" RAW ")"
                         : "\\Var(" TERMWISE ") = %q %s %q = \\Var(" RAW ")",
                  d->termwise.variance,
                  order < 0   ? "<"
                  : order > 0 ? ">"
                              : "=",
                  d->raw.variance);
}

static void report_general_identity(prose *p, const derivation *d)
{
    report_guarantee(p, d);
    compare_variances(p, d);
    prose_add(p, "The estimator $" PATHWISE "$, which is the mean of $" RAW
                 "$ given the whole path of $g$, is never worse");
    if (!d->has_identity) {
        bool has_paths = d->states && !d->latent.persists;
        prose_paragraph(p, has_paths ? ", but the paths are too many to go through here." : ".");
        return;
    }
    prose_paragraph(p, ", by the law of total variance:");
    display_identity(p, d, PATHWISE);
}

static void report_conditioned(prose *p, const derivation *d)
{
    report_setting(p, d, RAW);
    report_conditioning(p, d);
    doc_heading(p->doc, "The variance of the termwise average");
    report_working(p, d, &d->termwise, (working_names){"H", TERMWISE});
    doc_heading(p->doc, "The variance of the raw average");
    report_working(p, d, &d->raw, (working_names){"f", RAW});
    doc_heading(p->doc, "The variance identity");
    report_hypothesis(p, d);
    if (d->hypothesis.verdict == EMC_HYPOTHESIS_HOLDS)
        report_fresh_identity(p, d);
    else
        report_general_identity(p, d);
    if (d->form != EMC_FORM_PLAIN)
        prose_paragraph(p, "The estimator asked about is $%s$, with variance $%M$.",
                        d->form == EMC_FORM_TERMWISE ? TERMWISE : PATHWISE,
                        d->form == EMC_FORM_TERMWISE ? d->termwise.variance : d->pathwise_variance);
}

void report_derivation(document *doc, const derivation *d, emc_context *ctx)
{
    prose p = {.doc = doc, .ctx = ctx};
    if (d->termwise.f) {
        report_conditioned(&p, d);
    } else {
        report_setting(&p, d, "Y");
        doc_heading(doc, "The variance of the average");
        report_working(&p, d, &d->raw, (working_names){"f", "Y"});
    }
    prose_finish(&p);
}
