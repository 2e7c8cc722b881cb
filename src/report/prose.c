#include "report/prose.h"

#include "formula/ring.h"

#include <limits.h>
#include <stdarg.h>
#include <string.h>

/* LaTeX cannot break a fraction of more than 48 digits, and nobody reads one of more than 1,000. */
enum { LINE_WIDTH = 80, LATEX_BITS = 160, TEXT_BITS = 3322, PAGE_DIGITS = 10 };

/* A name comes before any that begins it. */
static const struct {
    const char *name, *plain, *latex;
} symbols[] = {
    {"\\theta", "θ", "\\theta"},
    {"\\pi", "π", "\\pi"},
    {"\\gamma", "γ", "\\gamma"},
    {"\\mu", "μ", "\\mu"},
    {"\\sum", "Σ", "\\sum"},
    {"\\cdot", "·", "\\cdot"},
    {"\\ge", "≥", "\\ge"},
    {"\\le", "≤", "\\le"},
    {"\\approx", "≈", "\\approx"},
    {"\\mid", "|", "\\mid"},
    {"\\(", "(", "\\left("},
    {"\\)", ")", "\\right)"},
    {"\\[", "[", "\\Bigl["},
    {"\\]", "]", "\\Bigr]"},
    {"\\{", "(", "{"},
    {"\\}", ")", "}"},
    {"\\,", " ", "\\,"},
    {"\\Var", "Var", "\\mathrm{Var}"},
    {"\\Cov", "Cov", "\\mathrm{Cov}"},
    {"\\E", "E", "\\mathrm{E}"},
    {"\\word", "", "\\mathrm"},
    {"\\squared", "²", "^{2}"},
};

static bool is_latex(const prose *p)
{
    return p->doc->style.format == FORMAT_LATEX;
}

/* Adds the symbol or character at the start of a template, and returns what follows it. */
static const char *add_symbol(prose *p, const char *template)
{
    for (size_t i = 0; i < sizeof symbols / sizeof *symbols; i++) {
        size_t length = strlen(symbols[i].name);
        if (strncmp(template, symbols[i].name, length) == 0) {
            text_add(&p->pending, is_latex(p) ? symbols[i].latex : symbols[i].plain);
            return template + length;
        }
    }
    if (is_latex(p) || !strchr("${}", *template))
        text_add_char(&p->pending, *template);
    return template + 1;
}

static void add_plain(prose *p, const char *template)
{
    while (*template)
        template = add_symbol(p, template);
}

/* A real is shown as the fraction that it plainly is. */
static void simplified(scalar *y, const prose *p, scalar x)
{
    scalar_set(y, x);
    scalar_simplify(y, p->ctx);
}

static bool is_too_long(const prose *p, scalar x)
{
    SCOPED(text_clear) text_buffer expression = {0};
    if (p->doc->style.digits > 0)
        return false;
    if (scalar_is_real(x))
        return !text_add_expression(&expression, x);
    return scalar_bits(x) > (is_latex(p) ? LATEX_BITS : TEXT_BITS);
}

bool prose_fits(const prose *p, scalar x)
{
    SCALAR(simple);
    simplified(&simple, p, x);
    return !is_too_long(p, simple);
}

/* Counts and weights are never rounded, and a number that is too long always is. */
static report_style style_for(prose *p, scalar x)
{
    report_style style = style_with(p->doc->style, NUMBER_BRIEF, p->doc->style.digits);
    if (scalar_is_integer(x) && scalar_bits(x) <= 64) {
        style.digits = 0;
    } else if (is_too_long(p, x)) {
        style.digits = PAGE_DIGITS;
        *(scalar_is_real(x) ? &p->cut_real : &p->cut_fraction) = true;
    }
    return style;
}

static void weaken_equals_sign(prose *p)
{
    text_buffer *text = &p->pending;
    if (text->length >= 2 && strcmp(text_view(text) + text->length - 2, "= ") == 0) {
        text->length -= 2;
        add_plain(p, "\\approx ");
    }
}

/* Whether a number can stand as a factor, or as a base, without parentheses. */
static bool stands_bare(const prose *p, scalar x, char directive)
{
    int sign;
    if (scalar_is_formula(x))
        return formula_as_symbol(x) >= 0 &&
               symbol_is_variable(ring_of(x)->symbol + formula_as_symbol(x));
    if (scalar_sign(&sign, x, p->ctx) != EMC_OK || sign < 0)
        return false;
    if (scalar_is_real(x))
        return directive == 'p' && is_too_long(p, x);
    return scalar_is_integer(x) || (is_latex(p) && directive == 'p');
}

static void add_number(prose *p, scalar given, char directive)
{
    SCALAR(x);
    simplified(&x, p, given);
    report_style style = directive == 'g' ? p->doc->style : style_for(p, x);
    if (style.digits > p->doc->style.digits && !scalar_is_formula(x))
        weaken_equals_sign(p);
    bool wrapped = strchr("pb", directive) && !stands_bare(p, x, directive);
    add_plain(p, wrapped ? "\\(" : "");
    if (directive == 'g' || (directive == 'M' && style.digits == 0))
        style.notation = directive == 'g' ? NUMBER_ROUGH : NUMBER_BOTH;
    report_number(&p->pending, &x.fraction, style);
    add_plain(p, wrapped ? "\\)" : "");
}

void prose_add(prose *p, const char *template, ...)
{
    va_list arguments;
    va_start(arguments, template);
    while (*template) {
        if (*template != '%') {
            template = add_symbol(p, template);
            continue;
        }
        char directive = template[1];
        template += 2;
        if (directive == 'd')
            text_printf(&p->pending, "%ld", va_arg(arguments, long));
        else if (directive == 's')
            add_plain(p, va_arg(arguments, const char *));
        else if (directive == 'l')
            report_label(&p->pending, va_arg(arguments, const emc_label *), p->doc->style.format);
        else
            add_number(p, va_arg(arguments, scalar), directive);
    }
    va_end(arguments);
}

void prose_finish(prose *p)
{
    if (p->cut_fraction)
        prose_paragraph(p, "Fractions too long for the page are rounded to $%d$ digits.",
                        (long)PAGE_DIGITS);
    if (p->cut_real)
        prose_paragraph(p, "Real numbers with no short expression are rounded to $%d$ digits.",
                        (long)PAGE_DIGITS);
    text_clear(&p->pending);
}

static void start_block(prose *p)
{
    const text_buffer *out = p->doc->out;
    if (out->length >= 2 && out->bytes[out->length - 2] != '\n')
        text_add_char(p->doc->out, '\n');
}

void prose_end_paragraph(prose *p)
{
    start_block(p);
    /* Only text is wrapped: in Markdown, a line that began with a minus sign would start a list. */
    long width = p->doc->style.format == FORMAT_TEXT ? LINE_WIDTH : LONG_MAX;
    text_add_wrapped(p->doc->out, text_view(&p->pending), 0, 0, width);
    p->pending.length = 0;
}

void prose_break(prose *p)
{
    text_add(&p->pending, is_latex(p) ? " \\\\[2ex]\n\\displaystyle\\qquad{}" : "\n       ");
    p->lines++;
}

long prose_line_width(const prose *p)
{
    const char *pending = text_view(&p->pending), *line = strrchr(pending, '\n');
    line = line ? line + 1 : pending;
    long width = text_width(line, (long)strlen(line));
    return is_latex(p) ? width / 2 : width;
}

void prose_end_display(prose *p)
{
    const char *math = text_view(&p->pending);
    start_block(p);
    if (!is_latex(p))
        text_printf(p->doc->out, "    %s\n", math);
    else if (p->lines > 0)
        text_printf(p->doc->out, "\\[ \\begin{array}{l}\\displaystyle %s\n\\end{array} \\]\n",
                    math);
    else
        text_printf(p->doc->out, "\\[ %s \\]\n", math);
    p->pending.length = p->lines = 0;
}

void prose_table(prose *p, const char *const *headers, int count)
{
    const char *markup[DOC_COLUMNS] = {0};
    text_buffer text[DOC_COLUMNS] = {0};
    for (int i = 0; i < count; i++) {
        add_plain(p, headers[i] ? headers[i] : "");
        text[i] = p->pending;
        p->pending = (text_buffer){0};
        markup[i] = headers[i] ? text_view(&text[i]) : NULL;
    }
    start_block(p);
    doc_table(p->doc, NULL, markup, count);
    p->doc->table.page.indent = 4;
    for (int i = 0; i < count; i++)
        text_clear(&text[i]);
}

void prose_cell(prose *p, scalar given)
{
    SCALAR(x);
    simplified(&x, p, given);
    doc_number_as(p->doc, NULL, &x.fraction, style_for(p, x));
}
