/* Numbers as data files print them. */
#ifndef FORMATS_CELL_H
#define FORMATS_CELL_H

#include "formats/text/span.h"
#include "number/fraction.h"

typedef enum {
    CELL_INTEGER,  /* 12 */
    CELL_DECIMAL,  /* 0.50, 1e-3, 12., 25%: its last digit is worth 10^exponent */
    CELL_FRACTION, /* 1/3; and hexadecimal floats and 0.0e+00, which are exact too */
    CELL_INFINITE, /* with the sign of the numerator */
    CELL_MISSING,  /* NaN, NA, an empty field, a spreadsheet's #DIV/0! */
    CELL_WORD      /* a field that is none of these; never in a cell */
} cell_form;

/* A file can hold no number whose last digit is further than this from the units. */
#define CELL_MAX_EXPONENT 100000

/* A finite cell is numerator / denominator * 10^exponent, with no gcd taken. Only a fraction has a
 * denominator other than 1, and only a decimal an exponent other than 0. */
typedef struct {
    fmpz numerator, denominator;
    signed exponent : 18;
    unsigned digits : 8; /* significant ones in a decimal, trailing zeros included; it saturates */
    unsigned kind : 3;
    unsigned comma : 1;   /* its decimal mark is a comma */
    unsigned grouped : 1; /* its mark could also separate thousands, as in 1,234 */
    int32_t row, column;  /* from 0 */
    int32_t line;         /* from 1 */
} cell;

static inline bool cell_is_finite(const cell *c)
{
    return c->kind <= CELL_FRACTION;
}

static inline void cell_clear(cell *c)
{
    fmpz_clear(&c->numerator);
    fmpz_clear(&c->denominator);
}

/* Reads a finite number from the start of [at, end) into a new cell, and returns where it stopped.
 * If there is none it returns NULL, and there is nothing to clear. `mark` is the decimal mark that
 * is accepted besides the point. Numbers of up to 18 digits take no allocation. */
const char *cell_scan(cell *c, const char *at, const char *end, char mark);

/* Reads a whole field, with either decimal mark, or a word such as NaN or -inf, into a new cell. If
 * the field is anything else it returns false, and there is nothing to clear. */
bool cell_parse(cell *c, span field);

/* The kind of a field that is a cell, or CELL_WORD. */
cell_form field_kind(span field);

/* power = 10^k. */
void power_of_ten(fmpz_t power, long k);

/* Of a finite cell: its exact value; an upper bound on its bits; its value to about 15 digits. */
void cell_get_fmpq(fmpq_t x, const cell *c);
double cell_bits(const cell *c);
double cell_approximate(const cell *c);

/* Whether a finite cell could be the print of a number in single precision. */
bool cell_fits_single(const cell *c);

/* The cell as it was printed, for a message. */
brief cell_brief(const cell *c);

/* Half a unit in the last place of an integer or a decimal. */
void cell_half_unit(fmpq_t half, const cell *c);

#endif
