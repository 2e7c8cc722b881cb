#include "report/analysis.h"
#include "report/table.h"
#include "report/value.h"

/* A person is shown this many rows of a table, states of a class and bits of a fraction (about 20
 * digits); and up to this many closed classes stand side by side. */
enum { SHOWN_ROWS = 20, SHOWN_STATES = 8, SHOWN_BITS = 66, SIDE_BY_SIDE = 3 };

typedef struct {
    text_buffer *out;
    const analysis *a;
    const report_style *style;
    report_table table;
    long rows; /* offered to the table, shown or not */
    bool cut;  /* something was left out */
} page;

static const emc_label *state_of(const page *p, long i)
{
    return emc_space_label(p->a->chain->states, i);
}

static void start_table(page *p, const char *const *headers_then_null)
{
    p->table = (report_table){.style = *p->style, .indent = 2};
    p->rows = 0;
    table_add_headers(&p->table, headers_then_null);
}

/* Counts a row, and says whether to add its cells. */
static bool shows_row(page *p)
{
    return ++p->rows <= SHOWN_ROWS || !p->style->shorten;
}

static void end_table(page *p)
{
    text_add_table(p->out, &p->table);
    table_clear(&p->table);
    long hidden = p->style->shorten ? p->rows - SHOWN_ROWS : 0;
    if (hidden > 0)
        text_printf(p->out, "  and %ld more row%s\n", hidden, plural(hidden, "s"));
    p->cut |= hidden > 0;
}

static void take_cell(page *p, text_buffer *text)
{
    table_add_markup(&p->table, text_view(text), CELL_TEXT);
    text_clear(text);
}

static void add_value(page *p, const fmpq_t x)
{
    text_buffer text = {0};
    if (p->style->shorten && fmpz_bits(fmpq_numref(x)) + fmpz_bits(fmpq_denref(x)) > SHOWN_BITS) {
        text_add(&text, "≈ ");
        report_decimal(&text, x, p->style);
        p->cut = true;
    } else {
        report_number_with_decimal(&text, x, p->style);
    }
    take_cell(p, &text);
}

static void add_state(page *p, long i)
{
    table_add_label(&p->table, state_of(p, i));
}

/* Classes are numbered from 1. One of a single state goes by that state's name. */
static void add_class_name(text_buffer *text, const page *p, long c)
{
    if (class_size(p->a->classes, c) == 1)
        report_label(text, state_of(p, *class_members(p->a->classes, c)), p->style);
    else
        text_printf(text, "class %ld", c + 1);
}

static void add_summary(page *p)
{
    const analysis *a = p->a;
    const chain_classes *classes = a->classes;
    long n = a->chain->size, transient = a->absorption.transient;
    text_add_escaped(p->out, a->file, FORMAT_TEXT);
    text_printf(p->out, ": %ld state%s, %ld transition%s\n", n, plural(n, "s"), a->transitions,
                plural(a->transitions, "s"));
    if (classes->count == 1)
        text_add(p->out, "irreducible");
    else
        text_printf(p->out, "reducible, with %ld closed class%s", classes->closed_count,
                    plural(classes->closed_count, "es"));
    if (transient > 0)
        text_printf(p->out, " and %ld transient state%s", transient, plural(transient, "s"));
    long period = a->period[classes->closed[0]];
    if (classes->closed_count == 1)
        text_printf(p->out, period == 1 ? "; aperiodic" : "; period %ld", period);
    if (classes->count == 1)
        text_add(p->out, a->reversible ? "; reversible" : "; not reversible");
    text_add_char(p->out, '\n');
}

static void add_class_row(page *p, long c)
{
    const chain_classes *classes = p->a->classes;
    long size = class_size(classes, c);
    long shown = p->style->shorten ? FLINT_MIN(size, SHOWN_STATES) : size;
    table_add_count(&p->table, c + 1);
    table_add_text(&p->table, !classes->is_closed[c] ? "transient"
                              : size > 1             ? "closed"
                                                     : "absorbing");
    if (p->a->period[c] > 0)
        table_add_count(&p->table, p->a->period[c]);
    else
        table_add_markup(&p->table, "-", CELL_NUMBER);
    text_buffer text = {0};
    for (long k = 0; k < shown; k++) {
        text_add(&text, k > 0 ? ", " : "");
        report_label(&text, state_of(p, class_members(classes, c)[k]), p->style);
    }
    if (shown < size)
        text_printf(&text, " and %ld more", size - shown);
    p->cut |= shown < size;
    take_cell(p, &text);
}

/* The closed ones come first, as they matter most. */
static void add_classes(page *p)
{
    const chain_classes *classes = p->a->classes;
    text_add_heading(p->out, "Classes", p->style);
    start_table(p, (const char *[]){"class", "kind", "period", "states", NULL});
    for (int closed = 1; closed >= 0; closed--)
        for (long c = 0; c < classes->count; c++)
            if (classes->is_closed[c] == closed && shows_row(p))
                add_class_row(p, c);
    end_table(p);
}

static void add_law_rows(page *p, long k, bool with_class)
{
    long c = p->a->classes->closed[k];
    for (long i = 0; i < p->a->law[k]->length; i++) {
        if (!shows_row(p))
            continue;
        if (with_class)
            table_add_count(&p->table, c + 1);
        add_state(p, class_members(p->a->classes, c)[i]);
        add_value(p, p->a->law[k]->entry + i);
    }
}

/* An absorbing state's law goes without saying, unless it is the only one. */
static void add_law_table(page *p, bool several)
{
    static const char *const headers[] = {"class", "state", "probability", NULL};
    start_table(p, headers + !several);
    for (long k = 0; k < p->a->classes->closed_count; k++)
        if (!several || p->a->law[k]->length > 1)
            add_law_rows(p, k, several);
    end_table(p);
}

static void add_laws(page *p)
{
    const chain_classes *classes = p->a->classes;
    bool several = classes->closed_count > 1, periodic = false;
    long absorbing = 0;
    for (long k = 0; k < classes->closed_count; k++) {
        periodic |= p->a->period[classes->closed[k]] > 1;
        absorbing += p->a->law[k]->length == 1;
    }
    text_add_heading(p->out, several ? "Stationary laws" : "Stationary law", p->style);
    if (!several || absorbing < classes->closed_count) {
        add_law_table(p, several);
        text_add(p->out, periodic || classes->count > 1 ? "\n" : "");
    }
    if (several && absorbing > 0)
        text_add(p->out, "  Staying in any one absorbing state is a stationary law.\n");
    if (several)
        text_add(
            p->out,
            "  Every mixture of these laws is stationary: the long run depends on the start.\n");
    else if (classes->count > 1)
        text_add(p->out, "  The transient states have probability 0.\n");
    if (periodic)
        text_add(p->out, "  With a period above 1, the law at time t need not converge; its "
                         "average\n  over time does.\n");
}

/* A row for each start: the steps, and then the chance of each of `ends` closed classes. */
static void add_absorption_grid(page *p, long ends)
{
    const absorption_facts *facts = &p->a->absorption;
    start_table(p, (const char *[]){"from", "expected steps", NULL});
    for (long k = 0; k < ends; k++) {
        text_buffer header = {0};
        text_add(&header, "ends in ");
        add_class_name(&header, p, p->a->classes->closed[k]);
        table_add_header_markup(&p->table, text_view(&header));
        text_clear(&header);
    }
    for (long i = 0; i < facts->count; i++) {
        if (!shows_row(p))
            continue;
        add_state(p, facts->from[i]);
        add_value(p, facts->steps->entry + i);
        for (long k = 0; k < ends; k++)
            add_value(p, mat_entry(facts->probability, i, k));
    }
    end_table(p);
}

/* A row for each start and each closed class that it can reach. */
static void add_absorption_list(page *p)
{
    const absorption_facts *facts = &p->a->absorption;
    start_table(p, (const char *[]){"from", "ends in", "probability", NULL});
    for (long i = 0; i < facts->count; i++) {
        for (long k = 0; k < p->a->classes->closed_count; k++) {
            if (fmpq_is_zero(mat_entry(facts->probability, i, k)) || !shows_row(p))
                continue;
            text_buffer name = {0};
            add_class_name(&name, p, p->a->classes->closed[k]);
            add_state(p, facts->from[i]);
            take_cell(p, &name);
            add_value(p, mat_entry(facts->probability, i, k));
        }
    }
    end_table(p);
}

static void add_absorption(page *p)
{
    const absorption_facts *facts = &p->a->absorption;
    long ends = p->a->classes->closed_count;
    text_add_heading(p->out, "Absorption", p->style);
    add_absorption_grid(p, ends <= SIDE_BY_SIDE ? ends : 0);
    if (ends > SIDE_BY_SIDE) {
        text_add_char(p->out, '\n');
        add_absorption_list(p);
    }
    if (facts->count < facts->transient)
        text_printf(p->out,
                    "\n  This is one of %ld transient states; --all-starts gives them all.\n",
                    facts->transient);
}

static void add_labels(page *p)
{
    const analysis *a = p->a;
    text_buffer title = {0};
    text_add(&title, "Labels");
    if (a->initial >= 0)
        text_printf(&title, ", from state %ld", a->initial);
    text_add_heading(p->out, text_view(&title), p->style);
    text_clear(&title);
    start_table(p, (const char *[]){"label", "states", a->initial >= 0 ? "ever reached" : NULL,
                                    "expected steps", NULL});
    for (const label_facts *label = a->label; label < a->label + a->label_count; label++) {
        if (!shows_row(p))
            continue;
        table_add_text(&p->table, label->name);
        table_add_count(&p->table, label->states);
        if (a->initial >= 0) {
            add_value(p, label->probability->entry);
            add_value(p, label->steps->entry);
        }
    }
    end_table(p);
}

static void add_figure(page *p, const char *name, const fmpq_t x)
{
    table_add_text(&p->table, name);
    add_value(p, x);
}

static void start_figures(page *p, const char *title)
{
    text_add_heading(p->out, title, p->style);
    start_table(p, (const char *[]){NULL});
    p->table.columns = 2;
}

static void add_moments(page *p, const moment_facts *m)
{
    start_figures(p, "The values, under the stationary law");
    add_figure(p, "mean", m->mean);
    add_figure(p, "variance", m->variance);
    add_figure(p, "asymptotic variance", m->asymptotic_variance);
    if (m->autocorr)
        add_figure(p, "autocorrelation time", m->iat);
    end_table(p);
    text_add_char(p->out, '\n');
    start_table(p, (const char *[]){"lag", "covariance", m->autocorr ? "correlation" : NULL, NULL});
    for (long k = 0; k < m->autocov->length; k++) {
        if (!shows_row(p))
            continue;
        table_add_count(&p->table, k);
        add_value(p, m->autocov->entry + k);
        if (m->autocorr)
            add_value(p, m->autocorr->entry + k);
    }
    end_table(p);
}

static void add_average(page *p, const moment_facts *m)
{
    text_buffer title = {0};
    text_printf(&title, "Their average over %ld step%s, from the stationary law", m->N,
                plural(m->N, "s"));
    start_figures(p, text_view(&title));
    text_clear(&title);
    add_figure(p, "variance", m->average_variance);
    if (m->autocorr)
        add_figure(p, "effective sample size", m->ess);
    end_table(p);
}

void report_analysis_text(text_buffer *out, const analysis *a, const report_style *style)
{
    page p = {.out = out, .a = a, .style = style};
    add_summary(&p);
    if (a->classes->count > 1)
        add_classes(&p);
    add_laws(&p);
    if (a->absorption.count > 0)
        add_absorption(&p);
    if (a->label_count > 0)
        add_labels(&p);
    if (a->moments.f)
        add_moments(&p, &a->moments);
    if (a->moments.N > 0)
        add_average(&p, &a->moments);
    if (p.cut)
        text_add(
            out,
            "\nShortened for the terminal. For every row and every fraction in full, send the\n"
            "output to a file or use --format json.\n");
}
