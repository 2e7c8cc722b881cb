#include "lang/syntax/spelling.h"

#include <ctype.h>
#include <stdbool.h>
#include <string.h>

enum { LONGEST_WORD = 40 };

static long smaller(long a, long b)
{
    return a < b ? a : b;
}

static bool same_letter(char a, char b)
{
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* The fewest insertions, deletions, replacements and swaps of neighbours, whatever the case. */
static long edit_distance(const char *a, long m, const char *b, long n)
{
    long d[LONGEST_WORD + 1][LONGEST_WORD + 1] = {{0}};
    for (long i = 0; i <= m; i++)
        for (long j = 0; j <= n; j++) {
            if (i == 0 || j == 0) {
                d[i][j] = i + j;
                continue;
            }
            d[i][j] = smaller(d[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]),
                              smaller(d[i - 1][j], d[i][j - 1]) + 1);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                d[i][j] = smaller(d[i][j], d[i - 2][j - 2] + 1);
        }
    return d[m][n];
}

/* A name is near if at most a third of the word's letters are wrong. */
void suggestion_offer(suggestion *s, const char *name)
{
    long m = (long)strlen(s->word), n = (long)strlen(name), allowed = m / 3;
    if (m > LONGEST_WORD || n > LONGEST_WORD || m - n > allowed || n - m > allowed)
        return;
    long distance = edit_distance(s->word, m, name, n);
    if (distance <= allowed && (!s->best || distance < s->distance)) {
        s->best = name;
        s->distance = distance;
    }
}
