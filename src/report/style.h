/* How results are written, and how a user's text stays text in each format. */
#ifndef REPORT_STYLE_H
#define REPORT_STYLE_H

#include "report/characters.h"

/* Each is one bit, so that a set of formats is their union. */
typedef enum {
    FORMAT_TEXT = 1,
    FORMAT_JSON = 2,
    FORMAT_CSV = 4,
    FORMAT_MARKDOWN = 8,
    FORMAT_LATEX = 16,
    FORMAT_TAP = 32,
    FORMAT_JUNIT = 64,
    FORMAT_SVG = 128
} report_format;

typedef enum {
    NUMBER_FULL,     /* 33/1024, or its decimal if the style has digits */
    NUMBER_BRIEF,    /* the same; a terminal sees 1234567890...67890 (1200 digits) */
    NUMBER_ROUGH,    /* the decimal, even of a state */
    NUMBER_RELATION, /* ≈ 0.0322266, or = 0.75 */
    NUMBER_BOTH,     /* 33/1024 ≈ 0.0322266, but a short integer alone */
    NUMBER_DOUBLE,   /* the shortest decimal that reads back as the nearest double */
    NUMBER_HEX       /* that double as C's %a */
} number_notation;

enum { GLANCE_DIGITS = 6 };

typedef struct {
    report_format format;
    number_notation notation;
    long digits;  /* significant, in decimals; 0 for fractions, and GLANCE_DIGITS beside them */
    bool shorten; /* a person is watching: a report may cut what is long */
    bool colour;
    int threads; /* for turning long numbers into digits; 0 counts as 1 */
} report_style;

static inline report_style style_with(report_style style, number_notation notation, long digits)
{
    style.notation = notation;
    style.digits = digits;
    return style;
}

static inline bool style_is_rounded(const report_style *style)
{
    return style->digits > 0 || style->notation >= NUMBER_DOUBLE;
}

/* Adds a user's text so that the format shows it and never obeys it. JSON and CSV get a whole
 * string or field, with its quotes; LaTeX gets text mode; text and TAP get one line. */
void text_add_escaped(text_buffer *text, const char *string, report_format format);

/* The part of that which is LaTeX's, for valid UTF-8 with no control characters. */
void text_add_latex(text_buffer *text, const char *string);

typedef enum { COLOUR_BOLD = 1, COLOUR_RED = 31, COLOUR_GREEN = 32, COLOUR_CYAN = 36 } text_colour;

/* Adds words as plain text, in colour if the style has it. */
void text_add_coloured(text_buffer *text, const char *words, text_colour colour,
                       const report_style *style);

#endif
