#include "formats/text/cell.h"

#include <ctype.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>

enum { MAX_COUNTED_DIGITS = 255 };

static const double exact_power[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                     1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                     1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

void power_of_ten(fmpz_t power, long k)
{
    if (k <= WORD_DIGITS) {
        fmpz_set_ui(power, (ulong)exact_power[k]);
    } else {
        fmpz_set_ui(power, 10);
        fmpz_pow_ui(power, power, (ulong)k);
    }
}

/* What may follow a decimal's digits: Mathematica's mark of precision, an exponent as C, Fortran or
 * Mathematica writes it, and a percent sign. */
static const char *scan_scale(long *exponent, const char *at, const char *end)
{
    if (at < end && *at == '`')
        for (at++; at < end && (is_digit(*at) || *at == '.' || *at == '`');)
            at++;
    long power = 0;
    const char *after = NULL;
    if (at < end && ((*at | ' ') == 'e' || (*at | ' ') == 'd'))
        after = scan_power(&power, at + 1, end);
    else if (end - at > 2 && at[0] == '*' && at[1] == '^')
        after = scan_power(&power, at + 2, end);
    at = after ? after : at;
    bool percent = at < end && *at == '%';
    *exponent += power - (percent ? 2 : 0);
    return at + percent;
}

/* The rest of a fraction, after its slash; Julia doubles that. */
static const char *scan_denominator(cell *c, const char *at, const char *end)
{
    at += at < end && *at == '/';
    while (at < end && *at == ' ')
        at++;
    digit_run run = digits_scan(at, end);
    digits_init_integer(&c->denominator, run);
    c->kind = CELL_FRACTION;
    return fmpz_is_zero(&c->denominator) ? NULL : run.stop;
}

/* A hexadecimal float such as 0x1.8p-3, after its 0x. */
static const char *scan_hexadecimal(cell *c, const char *at, const char *end)
{
    SCOPED(text_clear) text_buffer digits = {0};
    long shift = 0, power = 0;
    for (; at < end && isxdigit((unsigned char)*at); at++)
        text_add_char(&digits, *at);
    if (at < end && *at == '.')
        for (at++; at < end && isxdigit((unsigned char)*at); at++, shift -= 4)
            text_add_char(&digits, *at);
    bool valid = digits.length > 0 && at < end && (*at | ' ') == 'p';
    at = valid ? scan_power(&power, at + 1, end) : NULL;
    if (!at || labs(power) > CELL_MAX_EXPONENT)
        return NULL;
    shift += power;
    fmpz_set_str(&c->numerator, text_view(&digits), 16);
    fmpz *scaled = shift < 0 ? &c->denominator : &c->numerator;
    fmpz_mul_2exp(scaled, scaled, (ulong)labs(shift));
    c->kind = CELL_FRACTION;
    return at;
}

/* A decimal of which the run holds the digits before the mark, if it has one. */
static inline const char *scan_decimal(cell *c, digit_run run, const char *end, char other_mark)
{
    const char *at = run.stop;
    if (at < end &&
        (*at == '.' || (*at == other_mark && at > run.first && end - at > 1 && is_digit(at[1]))))
        digits_scan_places(&run, end);
    if (digits_are_absent(run))
        return NULL;
    long digits = digits_init_integer(&c->numerator, run), exponent = -digits_places(run);
    const char *stop = scan_scale(&exponent, run.stop, end);
    if (stop == at)
        return at < end && *at == '/' ? scan_denominator(c, at + 1, end) : at;
    if (labs(exponent) > CELL_MAX_EXPONENT)
        return NULL;
    if (c->numerator == 0 && stop > run.stop && is_letter(*run.stop)) {
        c->kind = CELL_FRACTION; /* with an exponent, nothing but 0 is printed as 0 */
        return stop;
    }
    c->kind = CELL_DECIMAL;
    c->exponent = (int)exponent;
    c->digits = (unsigned)FLINT_MIN(digits, MAX_COUNTED_DIGITS);
    c->comma = run.mark && *run.mark == ',';
    c->grouped = stop == run.stop && exponent == -3 && at > run.first && at - run.first <= 3 &&
                 *run.first != '0';
    return stop;
}

static inline const char *scan_unsigned(cell *c, const char *first, const char *end, char mark)
{
    digit_run run = digits_scan(first, end);
    const char *at = run.stop;
    char next = at < end ? *at : ' ';
    if (at > first && at - first <= WORD_DIGITS) {
        c->numerator = (fmpz)run.low;
        if (next == '/')
            return scan_denominator(c, at + 1, end);
        if (next != mark && (next <= ' ' || next == ',' || next == ';'))
            return at;
        if (run.low == 0 && (next | ' ') == 'x')
            return scan_hexadecimal(c, at + 1, end);
    }
    return scan_decimal(c, run, end, mark);
}

const char *cell_scan(cell *c, const char *at, const char *end, char mark)
{
    *c = (cell){.denominator = 1, .kind = CELL_INTEGER};
    bool negative = false;
    if (at < end && !is_digit(*at)) {
        span rest = {at, end};
        negative = span_skip(&rest, "-") || span_skip(&rest, "\xe2\x88\x92");
        at = rest.at + (*at == '+');
    }
    at = scan_unsigned(c, at, end, mark);
    if (!at)
        cell_clear(c);
    else if (negative)
        fmpz_neg(&c->numerator, &c->numerator);
    return at;
}

static bool parse_word(cell *c, span field)
{
    static const char *const infinite[] = {"inf", "infinity", "1.#INF", "\xe2\x88\x9e", NULL};
    static const char *const missing[] = {
        "nan",    "na",       "n/a",           "<NA>",      "NA_real_", "null",    "none",
        "#N/A",   "#DIV/0!",  "#NUM!",         "#VALUE!",   "#REF!",    "#NAME?",  "missing",
        "1.#IND", "nan(ind)", "Indeterminate", "undefined", "#NULL!",   "1.#QNAN", NULL};
    *c = (cell){.denominator = 1, .kind = CELL_MISSING};
    if (span_is_empty(field))
        return true;
    bool negative = *field.at == '-';
    field.at += negative || *field.at == '+';
    if (!span_is_among(field, infinite))
        return span_is_among(field, missing);
    c->kind = CELL_INFINITE;
    c->numerator = negative ? -1 : 1;
    return true;
}

/* People type "1 / 3", and spreadsheets in some languages write "25 %". */
static bool finish_spaced(cell *c, span rest)
{
    rest = span_trim(rest);
    if (c->kind == CELL_INTEGER && span_skip(&rest, "/"))
        return scan_denominator(c, rest.at, rest.end) == rest.end;
    if (c->kind == CELL_FRACTION || !span_is(rest, "%"))
        return false;
    if (c->kind == CELL_INTEGER)
        c->digits = (unsigned)FLINT_MIN(fmpz_sizeinbase(&c->numerator, 10), MAX_COUNTED_DIGITS);
    c->kind = CELL_DECIMAL;
    c->exponent -= 2;
    c->grouped = false;
    return true;
}

bool cell_parse(cell *c, span field)
{
    const char *stop = cell_scan(c, field.at, field.end, ',');
    if (stop && (stop == field.end || finish_spaced(c, (span){stop, field.end})))
        return true;
    if (stop)
        cell_clear(c);
    return parse_word(c, field);
}

cell_form field_kind(span field)
{
    cell c;
    if (!cell_parse(&c, field))
        return CELL_WORD;
    cell_clear(&c);
    return (cell_form)c.kind;
}

void cell_get_fmpq(fmpq_t x, const cell *c)
{
    fmpz *numerator = fmpq_numref(x), *denominator = fmpq_denref(x);
    if (c->exponent > 0) {
        power_of_ten(numerator, c->exponent);
        fmpz_mul(numerator, numerator, &c->numerator);
    } else {
        fmpz_set(numerator, &c->numerator);
    }
    if (c->exponent < 0)
        power_of_ten(denominator, -c->exponent);
    else
        fmpz_set(denominator, &c->denominator);
    if (!fmpz_is_one(denominator))
        fmpq_canonicalise(x);
}

double cell_bits(const cell *c)
{
    return (double)(fmpz_bits(&c->numerator) + fmpz_bits(&c->denominator)) +
           3.33 * abs(c->exponent);
}

double cell_approximate(const cell *c)
{
    const fmpz *n = &c->numerator;
    long places = -c->exponent;
    if (c->denominator == 1 && places >= 0 && places < 300 && c->digits < MAX_COUNTED_DIGITS &&
        (!COEFF_IS_MPZ(*n) || c->kind == CELL_DECIMAL))
        return (COEFF_IS_MPZ(*n) ? fmpz_get_d(n) : (double)*n) /
               (places <= 22 ? exact_power[places] : pow(10, (double)places));
    SCOPED(fmpq_clear) fmpq x = {0, 1};
    cell_get_fmpq(&x, c);
    return fraction_double(&x);
}

bool cell_fits_single(const cell *c)
{
    double x = fabs(cell_approximate(c));
    double half_unit = c->kind == CELL_DECIMAL ? 0.5 * pow(10, c->exponent) : 0;
    return x <= FLT_MAX && fabs((float)x - x) <= half_unit + 2 * DBL_EPSILON * x;
}

void cell_half_unit(fmpq_t half, const cell *c)
{
    fmpq_one(half);
    power_of_ten(c->exponent < 0 ? fmpq_denref(half) : fmpq_numref(half), abs(c->exponent));
    fmpq_div_2exp(half, half, 1);
}

brief cell_brief(const cell *c)
{
    text_buffer text = {0};
    if (c->kind == CELL_MISSING) {
        text_add(&text, "NaN");
    } else if (c->kind == CELL_INFINITE) {
        text_add(&text, fmpz_sgn(&c->numerator) < 0 ? "-inf" : "inf");
    } else {
        text_add_decimal(&text, &(decimal){{c->numerator}, c->exponent});
        if (!fmpz_is_one(&c->denominator)) {
            text_add_char(&text, '/');
            text_add_integer(&text, &c->denominator);
        }
    }
    return text_take_brief(&text);
}
