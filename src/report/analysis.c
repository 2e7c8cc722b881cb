/* The report of `analyze`. */
#include "report/reports.h"

/* A person is shown this many rows of a table, states of a class and bits of a fraction (about 20
 * digits); and up to this many closed classes stand side by side. */
enum { SHOWN_ROWS = 20, SHOWN_STATES = 8, SHOWN_BITS = 66, SIDE_BY_SIDE = 3 };

/* 0 where there is none. */
static long period_of(const analysis *a, long c)
{
    return a->period ? a->period[c] : 0;
}

static const char *wait_title(const analysis *a)
{
    return a->period ? "expected steps" : "expected time";
}

static const char *wait_key(const analysis *a)
{
    return a->period ? "steps" : "time";
}

static void add_state(document *d, const analysis *a, long i)
{
    doc_label(d, NULL, emc_space_label(a->states, i));
}

static void add_members(document *d, const char *key, const analysis *a, long c)
{
    doc_states(d, key, a->states, class_members(a->classes, c), class_size(a->classes, c));
}

/* A page has each fraction with its decimal, and a terminal only the decimal of a long one. */
static void add_number(document *d, const char *key, const fmpq *x)
{
    if (!doc_is_page(d) || !x || !doc_shows_row(d)) {
        doc_number(d, key, x);
        return;
    }
    bool is_deferred = scalar_is_real(scalar_of_fraction(x));
    bool is_long =
        !is_deferred && d->style.shorten && fmpz_bits(&x->num) + fmpz_bits(&x->den) > SHOWN_BITS;
    SCOPED(text_clear) text_buffer text = {0};
    report_number(&text, x,
                  style_with(d->style, is_long || is_deferred ? NUMBER_RELATION : NUMBER_BOTH,
                             d->style.digits));
    doc_markup(d, key, text_view(&text), CELL_TEXT);
    d->is_cut |= is_long;
}

static void add_summary(document *d, const analysis *a, const char *file)
{
    const chain_classes *classes = a->classes;
    long n = emc_space_size(a->states), transient = a->absorption.transient;
    long ends = classes->closed_count, period = period_of(a, classes->closed[0]);
    doc_text(d, "file", file);
    if (!a->period)
        doc_truth(d, "continuous", true);
    doc_states(d, "states", a->states, NULL, n);
    doc_count(d, "transitions", a->transitions);
    doc_truth(d, "irreducible", classes->count == 1);
    doc_label(d, "period", ends == 1 && a->period ? label_small(period) : NULL);
    doc_label(d, "reversible", classes->count == 1 ? label_boolean(a->reversible) : NULL);
    if (doc_is_page(d))
        text_add_escaped(d->out, file, FORMAT_TEXT);
    doc_printf(d, ": %ld state%s, %ld transition%s%s\n", n, plural(n, "s"), a->transitions,
               plural(a->transitions, "s"), a->period ? "" : ", in continuous time");
    if (classes->count == 1)
        doc_printf(d, "irreducible");
    else
        doc_printf(d, "reducible, with %ld closed class%s", ends, plural(ends, "es"));
    if (transient > 0)
        doc_printf(d, " and %ld transient state%s", transient, plural(transient, "s"));
    if (ends == 1 && a->period)
        doc_printf(d, period == 1 ? "; aperiodic" : "; period %ld", period);
    doc_printf(d, classes->count > 1 ? "\n"
                  : a->reversible    ? "; reversible\n"
                                     : "; not reversible\n");
}

static void add_class_row(document *d, const analysis *a, long c)
{
    long size = class_size(a->classes, c);
    long shown = d->style.shorten ? FLINT_MIN(size, SHOWN_STATES) : size;
    doc_count(d, NULL, c + 1);
    doc_text(d, NULL, !a->classes->is_closed[c] ? "transient" : size > 1 ? "closed" : "absorbing");
    if (period_of(a, c) > 0)
        doc_count(d, NULL, period_of(a, c));
    else
        doc_markup(d, NULL, "-", CELL_NUMBER);
    SCOPED(text_clear) text_buffer text = {0};
    for (long k = 0; k < shown; k++) {
        text_add(&text, k > 0 ? ", " : "");
        report_label(&text, emc_space_label(a->states, class_members(a->classes, c)[k]),
                     FORMAT_TEXT);
    }
    if (shown < size)
        text_printf(&text, " and %ld more", size - shown);
    d->is_cut |= shown < size;
    doc_markup(d, NULL, text_view(&text), CELL_TEXT);
}

/* On a page the closed ones come first, as they matter most. */
static void add_classes(document *d, const analysis *a)
{
    doc_list(d, "classes");
    for (long c = 0; c < a->classes->count; c++) {
        doc_record(d, NULL);
        add_members(d, "states", a, c);
        doc_truth(d, "closed", a->classes->is_closed[c]);
        doc_label(d, "period", period_of(a, c) ? label_small(period_of(a, c)) : NULL);
        doc_close(d);
    }
    doc_close(d);
    if (!doc_is_page(d) || a->classes->count == 1)
        return;
    doc_heading(d, "Classes");
    DOC_TABLE(d, NULL, "class", "kind", a->period ? "period" : NULL, "states");
    for (int closed = 1; closed >= 0; closed--)
        for (long c = 0; c < a->classes->count; c++)
            if (a->classes->is_closed[c] == closed)
                add_class_row(d, a, c);
    doc_end_table(d);
}

/* An absorbing state's law goes without saying, unless it is the only one. */
static void add_laws(document *d, const analysis *a)
{
    const chain_classes *classes = a->classes;
    bool several = classes->closed_count > 1, periodic = false;
    long unsaid = 0;
    doc_heading(d, several ? "Stationary laws" : "Stationary law");
    doc_list(d, "stationary");
    DOC_TABLE(d, NULL, several ? "class" : NULL, "state", "probability");
    for (long k = 0; k < classes->closed_count; k++) {
        const emc_vec *law = a->law[k];
        long c = classes->closed[k];
        bool is_said = !several || law->length > 1;
        unsaid += !is_said;
        periodic |= period_of(a, c) > 1;
        doc_record(d, NULL);
        add_members(d, "values", a, c);
        doc_numbers(d, "probs", law->entry, law->length);
        for (long i = 0; is_said && i < law->length; i++) {
            doc_count(d, NULL, c + 1);
            add_state(d, a, class_members(classes, c)[i]);
            add_number(d, NULL, law->entry + i);
        }
        doc_close(d);
    }
    doc_end_table(d);
    doc_close(d);
    if (unsaid < classes->closed_count && (periodic || classes->count > 1))
        doc_printf(d, "\n");
    if (unsaid > 0)
        doc_printf(d, "  Staying in any one absorbing state is a stationary law.\n");
    if (several)
        doc_printf(d, "  Every mixture of these laws is stationary: the long run depends on the "
                      "start.\n");
    else if (classes->count > 1)
        doc_printf(d, "  The transient states have probability 0.\n");
    if (periodic)
        doc_printf(d, "  With a period above 1, the law at time t need not converge; its average\n"
                      "  over time does.\n");
}

/* Classes are numbered from 1. One of a single state goes by that state's name. */
static const char *closed_class_name(text_buffer *text, const char *lead, const analysis *a, long k)
{
    long c = a->classes->closed[k];
    text->length = 0;
    text_add(text, lead);
    if (class_size(a->classes, c) == 1)
        report_label(text, emc_space_label(a->states, *class_members(a->classes, c)), FORMAT_TEXT);
    else
        text_printf(text, "class %ld", c + 1);
    return text_view(text);
}

/* A row for each start: the steps, and then the chance of each of `ends` closed classes. */
static void add_absorption_grid(document *d, const analysis *a, long ends)
{
    const absorption_facts *facts = &a->absorption;
    const char *headers[2 + SIDE_BY_SIDE] = {"from", wait_title(a)};
    text_buffer names[SIDE_BY_SIDE] = {0};
    for (long k = 0; k < ends; k++)
        headers[2 + k] = closed_class_name(&names[k], "ends in ", a, k);
    doc_table(d, NULL, headers, 2 + (int)ends);
    for (long k = 0; k < ends; k++)
        text_clear(&names[k]);
    for (long i = 0; i < facts->count; i++) {
        add_state(d, a, facts->from[i]);
        add_number(d, NULL, facts->steps->entry + i);
        for (long k = 0; k < ends; k++)
            add_number(d, NULL, mat_entry(facts->probability, i, k));
    }
    doc_end_table(d);
}

/* A row for each start and each closed class that it can reach. */
static void add_absorption_list(document *d, const analysis *a)
{
    const absorption_facts *facts = &a->absorption;
    SCOPED(text_clear) text_buffer name = {0};
    doc_printf(d, "\n");
    DOC_TABLE(d, NULL, "from", "ends in", "probability");
    for (long i = 0; i < facts->count; i++) {
        for (long k = 0; k < a->classes->closed_count; k++) {
            if (scalar_is_zero(*mat_at(facts->probability, i, k)))
                continue;
            add_state(d, a, facts->from[i]);
            doc_markup(d, NULL, closed_class_name(&name, "", a, k), CELL_TEXT);
            add_number(d, NULL, mat_entry(facts->probability, i, k));
        }
    }
    doc_end_table(d);
}

static void add_absorption(document *d, const analysis *a)
{
    const absorption_facts *facts = &a->absorption;
    long ends = a->classes->closed_count;
    doc_heading(d, "Absorption");
    doc_record(d, "absorption");
    doc_states(d, "from", a->states, facts->from, facts->count);
    doc_list(d, "probabilities");
    for (long i = 0; i < facts->count; i++)
        doc_numbers(d, NULL, mat_entry(facts->probability, i, 0), ends);
    doc_close(d);
    doc_numbers(d, wait_key(a), facts->steps->entry, facts->count);
    doc_truth(d, "complete", facts->count == facts->transient);
    add_absorption_grid(d, a, ends <= SIDE_BY_SIDE ? ends : 0);
    if (ends > SIDE_BY_SIDE && doc_is_page(d))
        add_absorption_list(d, a);
    if (facts->count < facts->transient)
        doc_printf(d, "\n  This is one of %ld transient states; --all-starts gives them all.\n",
                   facts->transient);
    doc_close(d);
}

static void add_labels(document *d, const analysis *a)
{
    bool has_start = a->initial >= 0;
    char title[64];
    snprintf(title, sizeof title, has_start ? "Labels, from state %ld" : "Labels", a->initial);
    if (a->label_count > 0)
        doc_heading(d, title);
    DOC_TABLE(d, "labels", "label", "states", has_start ? "ever reached" : NULL,
              has_start ? wait_title(a) : NULL);
    for (long k = 0; k < a->label_count; k++) {
        doc_text(d, "name", a->label[k].name);
        doc_count(d, "count", a->label[k].states);
        add_number(d, "probability", has_start ? a->label[k].probability->entry : NULL);
        add_number(d, wait_key(a), has_start ? a->label[k].steps->entry : NULL);
    }
    doc_end_table(d);
}

/* A row of a table of two columns; what would be 0/0 is only a null in JSON. */
static void add_moment(document *d, const char *title, const char *key, const moment_facts *m,
                       moment_index i)
{
    bool is_defined = m->autocorr || (i != MOMENT_IAT && i != MOMENT_ESS);
    if (!is_defined && doc_is_page(d))
        return;
    doc_text(d, NULL, title);
    add_number(d, key, is_defined ? m->value->entry + i : NULL);
}

static void add_average(document *d, const moment_facts *m)
{
    char title[96];
    snprintf(title, sizeof title, "Their average over %ld step%s, from the stationary law", m->N,
             plural(m->N, "s"));
    doc_heading(d, title);
    doc_record(d, "average");
    doc_count(d, "n", m->N);
    DOC_TABLE(d, NULL, "", "");
    add_moment(d, "variance", "variance", m, MOMENT_AVERAGE_VARIANCE);
    add_moment(d, "effective sample size", "ess", m, MOMENT_ESS);
    doc_end_table(d);
    doc_close(d);
}

static void add_moments(document *d, const moment_facts *m)
{
    long lags = m->autocov->length;
    doc_heading(d, "The values, under the stationary law");
    doc_record(d, "moments");
    DOC_TABLE(d, NULL, "", "");
    add_moment(d, "mean", "mean", m, MOMENT_MEAN);
    add_moment(d, "variance", "variance", m, MOMENT_VARIANCE);
    doc_numbers(d, "autocov", m->autocov->entry, lags);
    doc_numbers(d, "autocorr", m->autocorr ? m->autocorr->entry : NULL, lags);
    add_moment(d, "asymptotic variance", "asymptotic_variance", m, MOMENT_ASYMPTOTIC_VARIANCE);
    add_moment(d, "autocorrelation time", "iat", m, MOMENT_IAT);
    doc_end_table(d);
    doc_printf(d, "\n");
    DOC_TABLE(d, NULL, "lag", "covariance", m->autocorr ? "correlation" : NULL);
    for (long k = 0; k < lags; k++) {
        doc_count(d, NULL, k);
        add_number(d, NULL, m->autocov->entry + k);
        add_number(d, NULL, m->autocorr ? m->autocorr->entry + k : NULL);
    }
    doc_end_table(d);
    if (m->N > 0)
        add_average(d, m);
    else
        doc_null(d, "average");
    doc_close(d);
}

void report_analysis(document *d, const analysis *a, const char *file)
{
    d->most_rows = d->style.shorten ? SHOWN_ROWS : 0;
    add_summary(d, a, file);
    add_classes(d, a);
    add_laws(d, a);
    if (a->absorption.count > 0)
        add_absorption(d, a);
    else
        doc_null(d, "absorption");
    add_labels(d, a);
    if (a->moments.value)
        add_moments(d, &a->moments);
    else
        doc_null(d, "moments");
    if (d->is_cut)
        doc_printf(d,
                   "\nShortened for the terminal. For every row and every fraction in full, send "
                   "the\noutput to a file or use --format json.\n");
}
