/* The pieces from which every reader of decimals is made. They are inline, as a large file has
 * millions of numbers. */
#ifndef NUMBER_DIGITS_H
#define NUMBER_DIGITS_H

#include <flint/fmpz.h>

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* Any integer of this many digits is a small fmpz. */
enum { WORD_DIGITS = 18 };

/* The digits from `first` to `stop`, perhaps with a decimal mark among them. */
typedef struct {
    const char *first, *mark, *stop;
    uint64_t low; /* the integer that they spell, modulo 2^64 */
} digit_run;

static inline bool is_digit(char c)
{
    return (unsigned char)(c - '0') < 10;
}

static inline void digits_extend(digit_run *run, const char *end)
{
    for (; run->stop < end && is_digit(*run->stop); run->stop++)
        run->low = 10 * run->low + (uint64_t)(*run->stop - '0');
}

static inline digit_run digits_scan(const char *at, const char *end)
{
    digit_run run = {.first = at, .stop = at};
    digits_extend(&run, end);
    return run;
}

/* Takes the character at which the run stopped as its mark, and goes on. There are often many
 * places, so eight are read at a time: added in pairs, then in fours, then whole. */
static inline void digits_scan_places(digit_run *run, const char *end)
{
    run->mark = run->stop++;
#if defined __BYTE_ORDER__ && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
    const uint64_t each_byte = UINT64_C(0x0101010101010101);
    for (uint64_t w; end - run->stop >= 8; run->stop += 8) {
        memcpy(&w, run->stop, sizeof w);
        w ^= '0' * each_byte;
        if ((w | (w + 6 * each_byte)) & 0xf0 * each_byte)
            break;
        w = (w * 10 + (w >> 8)) & UINT64_C(0x00ff00ff00ff00ff);
        w = (w * 100 + (w >> 16)) & UINT64_C(0x0000ffff0000ffff);
        run->low = run->low * 100000000 + (uint32_t)(w * 10000 + (w >> 32));
    }
#endif
    digits_extend(run, end);
}

static inline bool digits_are_absent(digit_run run)
{
    return run.stop - run.first == (run.mark != NULL);
}

static inline long digits_places(digit_run run)
{
    return run.mark ? run.stop - run.mark - 1 : 0;
}

void digits_set_large(fmpz_t n, const char *first, const char *mark, const char *stop);

/* Initialises n to the integer that the digits spell, and counts the significant ones. */
static inline long digits_init_integer(fmpz_t n, digit_run run)
{
    const char *first = run.first;
    while (first < run.stop && (*first == '0' || first == run.mark))
        first++;
    long count = run.stop - first - (run.mark && run.mark > first);
    *n = count <= WORD_DIGITS ? (fmpz)run.low : 0;
    if (count == WORD_DIGITS + 1)
        fmpz_set_ui(n, run.low);
    else if (count > WORD_DIGITS)
        digits_set_large(n, run.first, run.mark, run.stop);
    return count;
}

/* Reads the signed integer after an exponent's letter, and returns where it stopped, or NULL if
 * there is none. It saturates far past any limit on bits, and far from overflow. */
static inline const char *scan_power(long *power, const char *at, const char *end)
{
    bool negative = at < end && *at == '-';
    at += at < end && (*at == '-' || *at == '+');
    const char *first = at;
    long n = 0;
    for (; at < end && is_digit(*at); at++)
        n = FLINT_MIN(10 * n + (*at - '0'), 1L << 56);
    *power = negative ? -n : n;
    return at > first ? at : NULL;
}

#endif
