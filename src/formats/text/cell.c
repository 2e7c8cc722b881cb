#include "formats/text/cell.h"

#include <ctype.h>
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

/* Appends a run of digits to *value, which wraps if there are too many. */
static inline const char *scan_digits(uint64_t *value, const char *at, const char *end)
{
    uint64_t n = *value;
    for (; at < end && is_digit(*at); at++)
        n = 10 * n + (uint64_t)(*at - '0');
    *value = n;
    return at;
}

/* The same for the long runs after a decimal mark: eight digits at a time, added in pairs, then in
 * fours, then whole. */
static inline const char *scan_many_digits(uint64_t *value, const char *at, const char *end)
{
#if defined __BYTE_ORDER__ && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
    const uint64_t each_byte = UINT64_C(0x0101010101010101);
    for (uint64_t w; end - at >= 8; at += 8) {
        memcpy(&w, at, sizeof w);
        w ^= '0' * each_byte;
        if ((w | (w + 6 * each_byte)) & 0xf0 * each_byte)
            break;
        w = (w * 10 + (w >> 8)) & UINT64_C(0x00ff00ff00ff00ff);
        w = (w * 100 + (w >> 16)) & UINT64_C(0x0000ffff0000ffff);
        *value = *value * 100000000 + (uint32_t)(w * 10000 + (w >> 32));
    }
#endif
    return scan_digits(value, at, end);
}

/* Initialises n to the digits from `at` to `end`, whose wrapped value is known, and counts the
 * significant ones. */
static inline long set_significand(fmpz *n, uint64_t wrapped, const char *at, const char *end,
                                   const char *mark)
{
    const char *first = at;
    while (first < end && (*first == '0' || first == mark))
        first++;
    long digits = end - first - (mark && mark > first);
    *n = 0;
    if (digits <= WORD_DIGITS) {
        *n = (fmpz)wrapped;
    } else if (digits == WORD_DIGITS + 1) {
        fmpz_set_ui(n, wrapped);
    } else {
        decimal d;
        decimal_init(&d);
        decimal_scan(&d, at, end, mark ? *mark : '.');
        fmpz_swap(n, d.significand);
        decimal_clear(&d);
    }
    return digits;
}

/* The signed count after an exponent's letter, or NULL. It saturates beyond the largest allowed. */
static const char *scan_power(long *power, const char *at, const char *end)
{
    bool negative = at < end && *at == '-';
    at += at < end && (*at == '-' || *at == '+');
    const char *first = at;
    long n = 0;
    for (; at < end && is_digit(*at); at++)
        n = FLINT_MIN(10 * n + (*at - '0'), 100L * CELL_MAX_EXPONENT);
    if (at == first)
        return NULL;
    *power = negative ? -n : n;
    return at;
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
    uint64_t n = 0;
    at += at < end && *at == '/';
    while (at < end && *at == ' ')
        at++;
    const char *stop = scan_digits(&n, at, end);
    if (stop - at <= WORD_DIGITS)
        c->denominator = (fmpz)n;
    else
        set_significand(&c->denominator, n, at, stop, NULL);
    c->kind = CELL_FRACTION;
    return fmpz_is_zero(&c->denominator) ? NULL : stop;
}

/* A hexadecimal float such as 0x1.8p-3, after its 0x. */
static const char *scan_hexadecimal(cell *c, const char *at, const char *end)
{
    text_buffer digits = {0};
    long shift = 0, power = 0;
    for (; at < end && isxdigit((unsigned char)*at); at++)
        text_add_char(&digits, *at);
    if (at < end && *at == '.')
        for (at++; at < end && isxdigit((unsigned char)*at); at++, shift -= 4)
            text_add_char(&digits, *at);
    bool valid = digits.length > 0 && at < end && (*at | ' ') == 'p';
    at = valid ? scan_power(&power, at + 1, end) : NULL;
    if (at && labs(power) <= CELL_MAX_EXPONENT) {
        shift += power;
        fmpz_set_str(&c->numerator, text_view(&digits), 16);
        fmpz *scaled = shift < 0 ? &c->denominator : &c->numerator;
        fmpz_mul_2exp(scaled, scaled, (ulong)labs(shift));
        c->kind = CELL_FRACTION;
    } else {
        at = NULL;
    }
    text_clear(&digits);
    return at;
}

/* A decimal whose digits before the mark, if it has one, run from `first` to `at`. */
static const char *scan_decimal(cell *c, uint64_t n, const char *first, const char *at,
                                const char *end, char other_mark)
{
    const char *mark = NULL;
    if (at < end &&
        (*at == '.' || (*at == other_mark && at > first && end - at > 1 && is_digit(at[1])))) {
        mark = at;
        at = scan_many_digits(&n, at + 1, end);
    }
    if (at - first == (mark != NULL))
        return NULL;
    long digits = set_significand(&c->numerator, n, first, at, mark);
    long exponent = mark ? mark + 1 - at : 0;
    const char *stop = scan_scale(&exponent, at, end);
    if (!mark && stop == at)
        return at < end && *at == '/' ? scan_denominator(c, at + 1, end) : at;
    c->kind = CELL_DECIMAL;
    c->exponent = (int)exponent;
    c->digits = (unsigned)FLINT_MIN(digits, MAX_COUNTED_DIGITS);
    c->comma = mark && *mark == ',';
    c->grouped = stop == at && exponent == -3 && mark > first && mark - first <= 3 && *first != '0';
    return labs(exponent) <= CELL_MAX_EXPONENT ? stop : NULL;
}

static inline const char *scan_unsigned(cell *c, const char *first, const char *end, char mark)
{
    uint64_t n = 0;
    const char *at = scan_digits(&n, first, end);
    char next = at < end ? *at : ' ';
    if (at > first && at - first <= WORD_DIGITS) {
        c->numerator = (fmpz)n;
        if (next == '/')
            return scan_denominator(c, at + 1, end);
        if (next != mark && (next <= ' ' || next == ',' || next == ';'))
            return at;
        if (n == 0 && (next | ' ') == 'x')
            return scan_hexadecimal(c, at + 1, end);
    }
    return scan_decimal(c, n, first, at, end, mark);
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
    fmpq_t x;
    fmpq_init(x);
    cell_get_fmpq(x, c);
    double value = number_double(x);
    fmpq_clear(x);
    return value;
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
