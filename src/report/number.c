#include "report/number.h"

#include "formula/formula.h"
#include "lang/value/print.h"
#include "number/real/deferred.h"

#include <flint/ulong_extras.h>

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_SHOWN = 40, HEAD_DIGITS = 10, TAIL_DIGITS = 5, FARTHEST_EXACT = 1000 };

/* Exactly: GMP's estimate may be one too many, and when it is differs between versions. */
static long count_digits(const fmpz_t n)
{
    SCOPED(fmpz_clear) fmpz size = 0;
    fmpz_abs(&size, n);
    return fmpz_is_zero(n) ? 0 : fmpz_flog_ui(&size, 10) + 1;
}

long decimal_digits(const decimal *d)
{
    return count_digits(d->significand);
}

static void add_infinity(text_buffer *text, bool is_negative, report_format format)
{
    text_printf(text, "%s%s", is_negative ? "-" : "", format == FORMAT_LATEX ? "\\infty" : "inf");
}

static void add_decimal(text_buffer *text, const decimal *d, report_format format)
{
    long start = text->length;
    text_add_decimal(text, d);
    const char *mark = format == FORMAT_LATEX ? strchr(text_view(text) + start, 'e') : NULL;
    if (mark) {
        long exponent = strtol(mark + 1, NULL, 10);
        text->length = mark - text->bytes;
        text_printf(text, " \\times 10^{%ld}", exponent);
    }
}

static double read_back(const decimal *d)
{
    char text[64];
    snprintf(text, sizeof text, "%lde%ld", fmpz_get_si(d->significand), d->exponent);
    return strtod(text, NULL);
}

/* Of each length, only the nearest decimal can read back as y, and the next one out: at a power of
 * 2, y stands for a wider interval on that side. */
static void find_shortest(decimal *d, double y)
{
    mpq_t exact;
    mpq_init(exact);
    mpq_set_d(exact, y);
    fmpq_t x;
    fraction_import(x, exact);
    for (long digits = fabs(y) < DBL_MIN ? 1 : DBL_DIG;; digits++) {
        decimal_round(d, x, digits);
        if (read_back(d) != y)
            fmpz_add_si(d->significand, d->significand, y > 0 ? 1 : -1);
        if (read_back(d) == y)
            break;
    }
    fmpq_clear(x);
    mpq_clear(exact);
}

/* Zeros before the point stay. */
static void drop_trailing_zeros(decimal *d)
{
    if (fmpz_is_zero(d->significand))
        d->exponent = 0;
    for (; d->exponent != 0 && fmpz_divisible_si(d->significand, 10); d->exponent++)
        fmpz_divexact_ui(d->significand, d->significand, 10);
}

static void add_double(text_buffer *text, double y, const report_style *style)
{
    if (isinf(y)) {
        add_infinity(text, y < 0, style->format);
    } else if (style->notation == NUMBER_HEX) {
        text_printf(text, style->format == FORMAT_LATEX ? "\\mbox{\\texttt{%a}}" : "%a", y);
    } else {
        SCOPED(decimal_clear) decimal d = {0};
        find_shortest(&d, y);
        drop_trailing_zeros(&d);
        add_decimal(text, &d, style->format);
    }
}

/* Only the digits that are shown are found. */
static void add_short_integer(digit_queue *queue, const fmpz_t n)
{
    long count = count_digits(n);
    if (count <= LONGEST_SHOWN) {
        text_add_integer(queue->text, n);
        return;
    }
    fmpz_t head;
    fmpz_init_set_ui(head, 10);
    fmpz_pow_ui(head, head, count - HEAD_DIGITS);
    fmpz_tdiv_q(head, n, head);
    text_printf(queue->text, "%ld...%0*lu (%ld digits)", fmpz_get_si(head), TAIL_DIGITS,
                fmpz_tdiv_ui(n, n_pow(10, TAIL_DIGITS)), count);
    fmpz_clear(head);
}

static void add_fraction(digit_queue *queue, const fmpq_t x, const report_style *style)
{
    bool is_cut = style->notation != NUMBER_FULL && style->shorten && style->format == FORMAT_TEXT;
    void (*add_integer)(digit_queue *, const fmpz_t) = is_cut ? add_short_integer : digit_queue_add;
    if (fmpz_is_one(fmpq_denref(x))) {
        add_integer(queue, fmpq_numref(x));
    } else if (style->format == FORMAT_LATEX) {
        SCOPED(fmpz_clear) fmpz size = 0;
        fmpz_abs(&size, fmpq_numref(x));
        text_add(queue->text, fmpq_sgn(x) < 0 ? "-\\frac{" : "\\frac{");
        add_integer(queue, &size);
        text_add(queue->text, "}{");
        add_integer(queue, fmpq_denref(x));
        text_add_char(queue->text, '}');
    } else {
        add_integer(queue, fmpq_numref(x));
        text_add_char(queue->text, '/');
        add_integer(queue, fmpq_denref(x));
    }
}

/* A decimal with a far exponent is taken for inexact, which spares a huge power of 10. */
static bool decimal_is(const decimal *d, const fmpq_t x)
{
    if (labs(d->exponent) > FARTHEST_EXACT)
        return false;
    SCOPED(fmpq_clear) fmpq value = {0, 1};
    decimal_get_bounded(&value, d);
    return fmpq_equal(&value, x);
}

static void add_rounded(text_buffer *text, const fmpq_t x, const report_style *style)
{
    SCOPED(decimal_clear) decimal d = {0};
    decimal_round(&d, x, style->digits > 0 ? style->digits : GLANCE_DIGITS);
    bool is_related = style->notation == NUMBER_RELATION || style->notation == NUMBER_BOTH;
    bool is_exact = (is_related || style->digits == 0) && decimal_is(&d, x);
    if (is_related)
        text_add(text, is_exact ? "= " : style->format == FORMAT_LATEX ? "\\approx " : "≈ ");
    if (is_exact && style->digits == 0)
        drop_trailing_zeros(&d);
    add_decimal(text, &d, style->format);
}

static void add_rational(digit_queue *queue, const fmpq_t x, const report_style *style)
{
    text_buffer *text = queue->text;
    number_notation notation = style->notation;
    if (fraction_is_inf(x)) {
        add_infinity(text, false, style->format);
    } else if (notation == NUMBER_BOTH) {
        add_fraction(queue, x, style);
        if (!fmpz_is_one(fmpq_denref(x)) || fraction_bits(x) >= 64) {
            text_add_char(text, ' ');
            add_rounded(text, x, style);
        }
    } else if (style->digits > 0 || notation == NUMBER_ROUGH || notation == NUMBER_RELATION) {
        add_rounded(text, x, style);
    } else {
        add_fraction(queue, x, style);
    }
}

static emc_status add_real_digits(text_buffer *text, scalar x, long digits, bool is_marked,
                                  report_format format, emc_context *ctx)
{
    DECIMAL(d);
    TRY(scalar_round(&d, x, digits, ctx));
    if (is_marked)
        text_add(text, format == FORMAT_LATEX ? "\\approx " : "≈ ");
    add_decimal(text, &d, format);
    return EMC_OK;
}

/* Its digits if they were asked for; else its expression if that is short, and else marked digits.
 */
static emc_status add_real(text_buffer *text, scalar x, const report_style *style, emc_context *ctx)
{
    number_notation notation = style->notation;
    bool is_plain = notation == NUMBER_FULL || notation == NUMBER_BRIEF;
    long digits = style->digits > 0 ? style->digits : is_plain ? REAL_DIGITS : GLANCE_DIGITS;
    if (notation == NUMBER_ROUGH || (is_plain && style->digits > 0))
        return add_real_digits(text, x, digits, false, style->format, ctx);
    bool is_shown =
        notation != NUMBER_RELATION &&
        (style->format == FORMAT_LATEX ? text_add_latex_expression : text_add_expression)(text, x);
    if (is_shown && is_plain)
        return EMC_OK;
    text_add(text, is_shown ? " " : "");
    return add_real_digits(text, x, digits, true, style->format, ctx);
}

/* An expression holds nothing that JSON escapes. */
static emc_status add_real_object(text_buffer *text, scalar x, emc_context *ctx)
{
    SCOPED(text_clear) text_buffer expression = {0};
    const char *quote = text_add_expression(&expression, x) ? "\"" : "";
    text_printf(text, "{\"expression\": %s%s%s, \"decimal\": \"", quote,
                *quote ? text_view(&expression) : "null", quote);
    TRY(add_real_digits(text, x, REAL_DIGITS, false, FORMAT_JSON, ctx));
    text_add(text, "\"}");
    return EMC_OK;
}

/* Whether the style would show a deferred fraction in full, or mark its decimal as exact. */
static emc_status shows_fraction(bool *shows, scalar x, const report_style *style, emc_context *ctx)
{
    number_notation notation = style->notation;
    *shows = notation == NUMBER_BOTH || (notation <= NUMBER_BRIEF && style->digits == 0);
    if (*shows || (notation != NUMBER_RELATION && style->digits > 0))
        return EMC_OK;
    DECIMAL(d);
    SCALAR(rounded);
    TRY(scalar_round(&d, x, style->digits > 0 ? style->digits : GLANCE_DIGITS, ctx));
    if (labs(d.exponent) <= FARTHEST_EXACT)
        decimal_get_bounded(&rounded.fraction, &d);
    *shows = !scalar_plainly_unequal(x, rounded);
    return EMC_OK;
}

/* Replaces a real by the fraction that is to be shown for it, if there is one. A deferred fraction
 * that is too dear for the context's patience is shown as a real is. */
static emc_status find_fraction(scalar *x, const report_style *style, emc_context *ctx)
{
    bool shows = style->digits == 0 || style->notation == NUMBER_BOTH;
    if (scalar_is_deferred(*x))
        TRY(shows_fraction(&shows, *x, style, ctx));
    if (!shows || settling_cost(*x) > fmax(ctx->patience, PATIENCE_FOR_REPORT))
        return EMC_OK;
    if (scalar_is_deferred(*x))
        return scalar_settle(x, ctx);
    scalar_simplify(x, ctx);
    return EMC_OK;
}

/* A formula has no digits. One with cases may hold any value, and so a user's text. */
static emc_status add_formula(text_buffer *text, scalar x, report_format format, emc_context *ctx)
{
    SCOPED(text_clear) text_buffer plain = {0};
    if (format == FORMAT_LATEX && text_add_latex_expression(text, x))
        return EMC_OK;
    if (!text_add_expression(&plain, x))
        return require_known_formula(ctx, x);
    text_add(text, format == FORMAT_JSON    ? "{\"expression\": "
                   : format == FORMAT_LATEX ? "\\mbox{"
                                            : "");
    if (format & (FORMAT_JSON | FORMAT_LATEX))
        text_add_escaped(text, text_view(&plain), format);
    else
        text_add(text, text_view(&plain));
    text_add(text, format == FORMAT_JSON    ? ", \"decimal\": null}"
                   : format == FORMAT_LATEX ? "}"
                                            : "");
    return EMC_OK;
}

/* Every number in every report is written here. `written` is NULL, or the decimal to show. */
static emc_status add_number(digit_queue *queue, scalar x, const decimal *written,
                             const report_style *style, emc_context *ctx)
{
    text_buffer *text = queue->text;
    bool is_json = style->format == FORMAT_JSON, is_double = style->notation >= NUMBER_DOUBLE;
    bool is_rounded = written || style_is_rounded(style);
    SCALAR(simple);
    if (scalar_is_formula(x)) {
        scalar_set(&simple, x);
        scalar_simplify(&simple, ctx);
        x = simple;
    }
    if (scalar_is_formula(x)) {
        digit_queue_drain(queue);
        return add_formula(text, x, style->format, ctx);
    }
    if (scalar_is_real(x) && !written && !is_double) {
        scalar_set(&simple, x);
        TRY(find_fraction(&simple, style, ctx));
        x = simple;
    }
    digit_queue_drain(queue);
    if (is_json && scalar_is_real(x) && !is_rounded)
        return add_real_object(text, x, ctx);
    text_add_repeated(text, '"', is_json);
    if (written) {
        add_decimal(text, written, style->format);
    } else if (is_double) {
        double nearest;
        TRY(scalar_double(&nearest, x, ctx));
        add_double(text, nearest, style);
    } else if (scalar_is_real(x)) {
        TRY(add_real(text, x, style, ctx));
    } else {
        add_rational(queue, &x.fraction, style);
    }
    text_add_repeated(text, '"', is_json);
    return EMC_OK;
}

/* A page of many numbers is not given up for one whose digits cannot be proved. */
static void add_real_or_word(digit_queue *queue, scalar x, const report_style *style)
{
    emc_context *ctx = emc_context_new();
    ctx->patience = PATIENCE_FOR_REPORT;
    long start = queue->text->length;
    if (add_number(queue, x, NULL, style, ctx) != EMC_OK) {
        queue->text->length = start;
        text_add(queue->text, style->format == FORMAT_JSON ? "null" : "undecided");
    }
    emc_context_free(ctx);
}

void report_numbers(text_buffer *text, const fmpq *x, long count, report_style style)
{
    digit_queue queue = {.text = text, .threads = style.threads};
    for (long i = 0; i < count; i++) {
        text_add(text, i > 0 ? ", " : "");
        if (scalar_is_real(scalar_of_fraction(x + i)))
            add_real_or_word(&queue, scalar_of_fraction(x + i), &style);
        else
            add_number(&queue, scalar_of_fraction(x + i), NULL, &style, NULL);
    }
    digit_queue_finish(&queue);
}

/* What was rounded, or is to be, never gains digits from the style. */
emc_status queue_number(digit_queue *queue, const emc_label *value, const report_style *style,
                        emc_context *ctx)
{
    const styled_number *own = value_get_style(value);
    if (!own || style->notation >= NUMBER_DOUBLE)
        return add_number(queue, value_scalar(value), NULL, style, ctx);
    long own_digits = own->digits > 0 ? own->digits : decimal_digits(&own->written);
    bool keeps_own = style->digits == 0 ||
                     ((own->digits > 0 || own->was_rounded) && own_digits <= style->digits);
    DECIMAL(rounded);
    if (keeps_own && own->digits > 0)
        TRY(scalar_round(&rounded, own->value, own->digits, ctx));
    const decimal *written = own->digits > 0 ? &rounded : &own->written;
    return add_number(queue, own->value, keeps_own ? written : NULL, style, ctx);
}

emc_status number_coordinate(double *y, const emc_label *value, bool is_log, emc_context *ctx)
{
    scalar x = value_scalar(value);
    int sign = 1;
    if (is_log)
        TRY(scalar_sign(&sign, x, ctx));
    *y = NAN;
    if (scalar_is_infinite(x) || sign <= 0)
        return EMC_OK;
    TRY(scalar_double(y, x, ctx));
    if (is_log)
        *y = isnormal(*y) ? log10(*y) : scalar_log2(x) * (M_LN2 / M_LN10);
    else if (fabs(*y) >= 1e300)
        *y = NAN;
    return EMC_OK;
}

brief figure_brief(double x, int digits)
{
    brief figure;
    bool is_count = fabs(x) >= pow(10, digits) - 1 && fabs(x) < 1e15;
    snprintf(figure.text, sizeof figure.text, is_count ? "%.*f" : "%.*g", is_count ? 0 : digits, x);
    return figure;
}
