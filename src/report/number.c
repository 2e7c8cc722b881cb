#include "report/number.h"

#include "lang/value/inexact.h"
#include "lang/value/print.h"

#include <flint/ulong_extras.h>

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_SHOWN = 40, HEAD_DIGITS = 10, TAIL_DIGITS = 5 };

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
    number_import(x, exact);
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
    if (labs(d->exponent) > 1000)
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

/* Every number in every report is written here. `written` is NULL, or the decimal to show. */
static void add_number(digit_queue *queue, const fmpq_t x, const decimal *written,
                       const report_style *style)
{
    text_buffer *text = queue->text;
    number_notation notation = style->notation;
    digit_queue_drain(queue);
    if (style->format == FORMAT_JSON)
        text_add_char(text, '"');
    if (written) {
        add_decimal(text, written, style->format);
    } else if (number_is_inf(x)) {
        add_infinity(text, false, style->format);
    } else if (notation == NUMBER_DOUBLE || notation == NUMBER_HEX) {
        add_double(text, number_double(x), style);
    } else if (notation == NUMBER_BOTH) {
        add_fraction(queue, x, style);
        if (!fmpz_is_one(fmpq_denref(x)) || number_bits(x) >= 64) {
            text_add_char(text, ' ');
            add_rounded(text, x, style);
        }
    } else if (style->digits > 0 || notation == NUMBER_ROUGH || notation == NUMBER_RELATION) {
        add_rounded(text, x, style);
    } else {
        add_fraction(queue, x, style);
    }
    if (style->format == FORMAT_JSON)
        text_add_char(text, '"');
}

void report_numbers(text_buffer *text, const fmpq *x, long count, report_style style)
{
    digit_queue queue = {.text = text, .threads = style.threads};
    for (long i = 0; i < count; i++) {
        text_add(text, i > 0 ? ", " : "");
        add_number(&queue, x + i, NULL, &style);
    }
    digit_queue_finish(&queue);
}

/* Whether all within the radius of x is written alike. Rounding is monotonic, so the ends decide.
 */
static bool rounds_alike(fmpq x, fmpq radius, const report_style *style)
{
    SCOPED(text_clear) text_buffer low = {0};
    SCOPED(text_clear) text_buffer high = {0};
    SCOPED(fmpq_clear) fmpq end = {0, 1};
    fmpq_sub(&end, &x, &radius);
    report_number(&low, &end, *style);
    fmpq_add(&end, &x, &radius);
    report_number(&high, &end, *style);
    return strcmp(text_view(&low), text_view(&high)) == 0;
}

/* A rounded number never gains digits, and loses some only where rounding twice is safe. */
emc_status queue_number(digit_queue *queue, const emc_label *value, const report_style *style,
                        emc_context *ctx)
{
    bool is_exact = true, is_double = style->notation >= NUMBER_DOUBLE;
    bool rounds = style->digits > 0 || is_double;
    const decimal *d = value_get_decimal(value, &is_exact);
    if (d && rounds && (is_exact || is_double || decimal_digits(d) > style->digits))
        d = NULL;
    fmpq x = value_view_number(value);
    if (!d && rounds && style->notation != NUMBER_ROUGH && value_is_rounded(value) &&
        !rounds_alike(x, value_view_radius(value), style)) {
        context_set_invalid(ctx, "%s comes from rounding, and is too coarse to be rounded again",
                            value_brief(value).text);
        context_hint(ctx, "ask for more with digits=");
        return EMC_INVALID;
    }
    add_number(queue, &x, d, style);
    return EMC_OK;
}

double number_coordinate(const emc_label *value, bool is_log)
{
    fmpq x = value_view_number(value);
    if (number_is_inf(&x) || (is_log && fmpq_sgn(&x) <= 0))
        return NAN;
    double y = number_double(&x);
    if (is_log)
        return isnormal(y) ? log10(y) : (fmpz_dlog(&x.num) - fmpz_dlog(&x.den)) / M_LN10;
    return fabs(y) < 1e300 ? y : NAN;
}

brief figure_brief(double x, int digits)
{
    brief figure;
    bool is_count = fabs(x) >= pow(10, digits) - 1 && fabs(x) < 1e15;
    snprintf(figure.text, sizeof figure.text, is_count ? "%.*f" : "%.*g", is_count ? 0 : digits, x);
    return figure;
}
