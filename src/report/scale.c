#include "report/scale.h"

#include <math.h>
#include <stdio.h>

enum { STEPS = 7 };

/* The least of 1, 2 and 5 times a power of 10 that crosses the span in STEPS steps. */
static double round_step(double span)
{
    double power = pow(10, floor(log10(span / STEPS))), leading = span / STEPS / power;
    return power * (leading <= 1 ? 1 : leading <= 2 ? 2 : leading <= 5 ? 5 : 10);
}

/* Returns where its label goes, or NULL if it is off the scale. */
static char *add_tick(axis_scale *s, double at)
{
    if (at < s->low || at > s->high || s->count == MOST_TICKS)
        return NULL;
    s->tick[s->count].at = at;
    return s->tick[s->count++].label;
}

/* An axis whose numbers are all within these powers of 10 has no exponents; any other has them on
 * every tick but 0. */
enum { LEAST_PLAIN = -4, MOST_PLAIN = 5 };

static long leading_place(double x)
{
    return lround(floor(log10(fabs(x)) + 1e-14));
}

/* All the labels end at the step's place, and with an exponent they share it. */
static void add_even_ticks(axis_scale *s, double low, double high, double step, bool is_log)
{
    double first = ceil(low / step), last = floor(high / step);
    long leading = leading_place(fmax(1, fmax(fabs(first), fabs(last))) * step);
    long exponent = leading < LEAST_PLAIN || leading > MOST_PLAIN ? leading : 0;
    int places = (int)fmin(17, fmax(0, (double)(exponent - leading_place(step))));
    for (long k = lround(first); k <= lround(last); k++) {
        double value = (double)k * step;
        char *label = add_tick(s, is_log ? log10(value) : value);
        if (label && exponent == 0)
            snprintf(label, sizeof s->tick[0].label, "%.*f", places, value);
        else if (label && k == 0)
            snprintf(label, sizeof s->tick[0].label, "0");
        else if (label)
            snprintf(label, sizeof s->tick[0].label, "%.*fe%ld", places,
                     value / pow(10, (double)exponent), exponent);
    }
}

static void add_power_tick(axis_scale *s, int leading, long exponent)
{
    char *label = add_tick(s, log10(leading) + (double)exponent);
    bool is_plain = s->low > LEAST_PLAIN - 0.3 && s->high < MOST_PLAIN + 1;
    if (label && is_plain)
        snprintf(label, sizeof s->tick[0].label, "%g", leading * pow(10, (double)exponent));
    else if (label)
        snprintf(label, sizeof s->tick[0].label, "%de%ld", leading, exponent);
}

/* Decades, or every few; with 2 and 5 between if they are few; evenly spaced within just one. */
static void add_log_ticks(axis_scale *s, bool is_whole)
{
    double span = s->high - s->low;
    if (span < 1 && fabs(s->low) < 300) {
        double low = pow(10, s->low), high = pow(10, s->high);
        add_even_ticks(s, low, high, fmax(round_step(high - low), is_whole), true);
        return;
    }
    long step = lround(fmax(1, round_step(span)));
    for (long k = (lround(s->low) / step - 1) * step; (double)k <= s->high; k += step) {
        add_power_tick(s, 1, k);
        if (span < 3.5) {
            add_power_tick(s, 2, k);
            add_power_tick(s, 5, k);
        }
    }
}

axis_scale scale_for(double least, double most, bool is_log, bool is_whole)
{
    double size = fmax(fmax(fabs(least), fabs(most)), is_log ? 1 : 1e-290);
    double margin = 0.04 * (most - least);
    if (most - least <= 1e-12 * size) /* a flat line goes across the middle */
        margin = is_log ? 0.6 : size <= 1e-290 ? 1 : size / 2;
    axis_scale s = {.low = least - margin, .high = most + margin};
    if (is_log)
        add_log_ticks(&s, is_whole);
    else
        add_even_ticks(&s, s.low, s.high, fmax(round_step(s.high - s.low), is_whole), false);
    return s;
}

double scale_place(const axis_scale *s, double coordinate)
{
    return (coordinate - s->low) / (s->high - s->low);
}
