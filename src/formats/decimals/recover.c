/* Doubles only propose fractions here. Each row's sum is then checked exactly, and so is each
 * rounding where the file also has a valid reading as written. */
#include "formats/decimals/recover.h"

#include "base/memory.h"

#include <flint/ulong_extras.h>

#include <math.h>

enum { DOUBLE_DIGITS = 15, SINGLE_PLACES = 7, LARGEST_RATE = 1000000000 };

/* For a number up to 1: the errors of holding it in a double, and of our own arithmetic. */
static const double double_error = 5e-16;

/* The same in single precision: the gap between floats just below 1. */
static const double single_error = 0x1p-24;

/* By decimal places: half a unit in the last one, and the largest denominator that is simple. From
 * 6 places on, its square is a thousandth of 10^places, so few decimals match one by chance. */
static const struct {
    double half_unit;
    long denominator;
} simple_at[DOUBLE_DIGITS + 2] = {
    {5e-1, 1},        {5e-2, 3},       {5e-3, 10},     {5e-4, 30},      {5e-5, 30},
    {5e-6, 30},       {5e-7, 31},      {5e-8, 100},    {5e-9, 316},     {5e-10, 1000},
    {5e-11, 3162},    {5e-12, 10000},  {5e-13, 31622}, {5e-14, 100000}, {5e-15, 316227},
    {5e-16, 1000000}, {5e-17, 1000000}};

/* The ways in which a row may have been printed, in the order in which they are tried. */
typedef enum {
    AS_SINGLES,    /* each entry from a float, to as many digits as it shows */
    LIKE_THE_FILE, /* to the file's precision, perhaps without trailing zeros */
    AS_SHOWN,      /* each entry to its own last digit, as R prints column by column */
    AS_DOUBLES,    /* to 15 digits, of which the last happen to be zeros all through the file */
    PRINTING_COUNT
} printing;

typedef struct {
    recovery_rules rules;
    cell *guess; /* the row with fractions for its decimals; other cells are shallow copies */
    long capacity;
    long denominator; /* of the last fraction found, or a multiple */
    integer_row row;
} recovery;

static void recovery_clear(recovery *r)
{
    integer_row_clear(&r->row);
    deallocate(r->guess);
}

long rounded_places(const cell *c, precision printed)
{
    long leading_zeros = -c->exponent - (long)c->digits;
    return FLINT_MIN(printed.places, leading_zeros + printed.significant);
}

/* The places at which to look for a fraction, or 0 to take the entry as written. */
static long trial_places(const cell *c, printing how, recovery_rules rules)
{
    long places = rounded_places(c, rules.printed);
    if (how == AS_SINGLES)
        return FLINT_MAX(-c->exponent, SINGLE_PLACES);
    if (how == AS_SHOWN)
        return -c->exponent >= LONG_DIGITS ? -c->exponent : 0;
    if (how == AS_DOUBLES)
        return places >= DOUBLE_DIGITS - 3 ? FLINT_MAX(places, DOUBLE_DIGITS) : 0;
    return places >= LONG_DIGITS || rules.any_length ? FLINT_MAX(places, 0) : 0;
}

/* The denominator of the first convergent of x in (0, 1] that is within the tolerance, or 0. A
 * fraction p/q within 1/(2 q^2) of x is a convergent, by Legendre's theorem. */
static long convergent_denominator(double x, double tolerance, long largest)
{
    uint64_t a = UINT64_C(1) << 62, b = (uint64_t)ldexp(x, 62);
    for (uint64_t q = 1, q_before = 0; b > 0;) {
        uint64_t quotient = a / b, remainder = a % b;
        if (quotient > (uint64_t)largest || quotient * q + q_before > (uint64_t)largest)
            break;
        uint64_t next = quotient * q + q_before;
        if (ldexp((double)remainder, -62) <= tolerance * (double)next)
            return (long)next;
        q_before = q;
        q = next;
        a = b;
        b = remainder;
    }
    return 0;
}

static cell fraction_for(const cell *c, long p, long q)
{
    return (cell){.numerator = p, .denominator = q, .kind = CELL_FRACTION, .column = c->column};
}

/* At most one simple fraction is within the tolerance, so it does not matter how it is found. Most
 * share the denominator of their neighbours, which is tried first. */
static bool find_fraction(cell *fraction, recovery *r, const cell *c, long places, bool single)
{
    double x = cell_approximate(c), size = r->rules.are_rates ? fmax(x, 1) : 1;
    if (size > LARGEST_RATE)
        return false;
    long whole_digits = (long)ceil(log10(size));
    long index = FLINT_MIN(places, DOUBLE_DIGITS + 1 - whole_digits);
    long largest =
        simple_at[single ? FLINT_MAX(SINGLE_PLACES - whole_digits, 0) : index].denominator;
    double tolerance =
        simple_at[index].half_unit + size * (double_error + (single ? single_error : 0));
    if (x > size + tolerance)
        return false;
    long q = r->denominator, p = (long)(x * (double)q + 0.5);
    if (q > largest || p == 0 || fabs(x * (double)q - (double)p) > tolerance * (double)q) {
        q = convergent_denominator(FLINT_MIN(x - (ceil(size) - 1), 1), tolerance, largest);
        if (q == 0)
            return false;
        p = (long)(x * (double)q + 0.5);
        int64_t common = (int64_t)q * (r->denominator / (long)n_gcd(q, r->denominator));
        r->denominator = common <= largest ? (long)common : q;
    }
    *fraction = fraction_for(c, p, q);
    return true;
}

/* NumPy's savetxt prints 1e-9 as 1.000000000000000062e-09. The digits past a double's or a float's
 * are noise, and the decimal before them is taken if it stops three digits short, which few do by
 * chance. */
static bool find_short_decimal(cell *fraction, const cell *c, bool single)
{
    if (c->digits <= (single ? SINGLE_PLACES : DOUBLE_DIGITS))
        return false;
    double x = cell_approximate(c), scale = 1;
    double bound = single ? 1e4 : 1e12, error = single ? single_error : double_error;
    for (int places = 0; places <= WORD_DIGITS && x * scale < bound; places++, scale *= 10) {
        double p = round(x * scale);
        if (p > 0 && fabs(x * scale - p) <= error * p) {
            *fraction = fraction_for(c, (long)p, (long)scale);
            return true;
        }
    }
    return false;
}

/* A decimal that is no simple fraction can still be exact, like 0.167, if it stops well short of
 * the file's precision. Where the file is valid as written, it must also be short in itself. */
static bool is_short(const cell *c, recovery_rules rules)
{
    SCOPED(fmpz_clear) fmpz rest = 0;
    long zeros = fmpz_remove(&rest, &c->numerator, (fmpz_t){10});
    if ((long)c->digits - zeros < LONG_DIGITS)
        return true;
    return !rules.strict && -c->exponent - zeros <= rounded_places(c, rules.printed) - 3;
}

static bool is_within_half_unit(const cell *c, const fmpq_t x)
{
    SCOPED(fmpq_clear) fmpq error = {0, 1}, half = {0, 1};
    cell_get_fmpq(&error, c);
    fmpq_sub(&error, &error, x);
    fmpq_abs(&error, &error);
    cell_half_unit(&half, c);
    return fmpq_cmp(&error, &half) <= 0;
}

/* Whether a decimal is exactly the rounding of a fraction, or of the double or float nearest to it.
 */
static bool is_rounding(const cell *c, const cell *fraction, bool single)
{
    SCOPED(fmpq_clear) fmpq y = {0, 1};
    cell_get_fmpq(&y, fraction);
    if (is_within_half_unit(c, &y))
        return true;
    /* A simple fraction is above 2^-20, so its double is a multiple of 2^-73. */
    double held = fraction_double(&y);
    fmpz_set_d(fmpq_numref(&y), ldexp(single ? (float)held : held, 73));
    fmpz_one(fmpq_denref(&y));
    fmpq_div_2exp(&y, &y, 73);
    return is_within_half_unit(c, &y);
}

/* Whether a guess differs in value from its cell. */
static bool differs(const cell *c, const cell *guess, integer_row *scratch)
{
    if (guess->kind == c->kind)
        return false;
    power_of_ten(scratch->factor, -c->exponent);
    fmpz_mul(scratch->factor, scratch->factor, &guess->numerator);
    fmpz_submul(scratch->factor, &c->numerator, &guess->denominator);
    return !fmpz_is_zero(scratch->factor);
}

static bool guess_cell(cell *guess, recovery *r, const cell *c, printing how)
{
    *guess = *c;
    if (c->kind != CELL_DECIMAL || c->numerator == 0 || c->exponent >= 0)
        return true;
    long places = trial_places(c, how, r->rules);
    bool single = how == AS_SINGLES;
    if (places > 0 && find_fraction(guess, r, c, places, single) &&
        (!r->rules.strict || !differs(c, guess, &r->row) || is_rounding(c, guess, single)))
        return true;
    *guess = *c;
    return is_short(c, r->rules) || (!r->rules.strict && find_short_decimal(guess, c, single));
}

static bool has_due_sum(integer_row *row, const cell *cells, long count, recovery_rules rules)
{
    if (!rules.are_rates)
        return fmpz_equal(row->sum, row->denominator);
    generator_row_excess(row->factor, row, cells, count);
    return !rules.has_diagonal || fmpz_is_zero(row->factor);
}

/* On success the guess and the integer row hold a reading with the sum that it should have. */
static emc_status recover_row(bool *found, recovery *r, const cell *cells, long count,
                              emc_context *ctx)
{
    r->guess = reserve(r->guess, &r->capacity, FLINT_MAX(count, 1), sizeof(cell));
    *found = false;
    for (printing how = r->rules.single ? AS_SINGLES : LIKE_THE_FILE;
         how < PRINTING_COUNT && !*found; how++) {
        long k = 0;
        r->denominator = 1;
        while (k < count && guess_cell(r->guess + k, r, cells + k, how))
            k++;
        if (k < count)
            continue;
        TRY(integer_row_set(&r->row, r->guess, count, ctx));
        *found = has_due_sum(&r->row, cells, count, r->rules);
    }
    return EMC_OK;
}

emc_status recover_fractions(sparse_mat **matrix, const cell **example, fmpq_t fraction,
                             const grid *g, recovery_rules rules, emc_context *ctx)
{
    SCOPED(recovery_clear) recovery r = {.rules = rules};
    SCOPED(sparse_builder_clear) sparse_builder builder;
    sparse_builder_init(&builder, g->rows, g->count);
    *matrix = NULL;
    *example = NULL;
    for (long i = 0; i < g->rows; i++) {
        const cell *cells = g->cells + g->start[i];
        long count = g->start[i + 1] - g->start[i];
        bool found;
        TRY(recover_row(&found, &r, cells, count, ctx));
        if (!found)
            return EMC_OK;
        for (long k = 0; k < count && !*example; k++) {
            if (differs(cells + k, r.guess + k, &r.row)) {
                *example = cells + k;
                cell_get_fmpq(fraction, r.guess + k);
            }
        }
        integer_row_append(&builder, &r.row, cells, count, !rules.are_rates);
    }
    if (*example)
        *matrix = sparse_builder_finish(&builder, g->columns);
    return EMC_OK;
}
