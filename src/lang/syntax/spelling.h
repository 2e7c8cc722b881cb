/* "Did you mean": the nearest of several names to a misspelt one. */
#ifndef LANG_SYNTAX_SPELLING_H
#define LANG_SYNTAX_SPELLING_H

/* Start it as {.word = ...}, offer it each name, then read `best`: NULL if none is near enough. */
typedef struct {
    const char *word;
    const char *best;
    long distance;
} suggestion;

void suggestion_offer(suggestion *s, const char *name);

#endif
