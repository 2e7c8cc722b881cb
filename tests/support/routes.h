/* Two routes to one number, written in the language, on seeded inputs. */
#ifndef SUPPORT_ROUTES_H
#define SUPPORT_ROUTES_H

#include "support/language.h"

typedef struct {
    const char *ours, *other;
} two_routes;

/* After the definitions, the two are proved equal, and unequal once one is nudged. The definitions
 * may use r(i), for i < 100: a whole number from 1 to 6 that is drawn for this call. */
void check_routes(const char *definitions, two_routes routes);

/* An expression, and a part of its error or of the hint. */
typedef struct {
    const char *expression, *part;
} refusal;

void check_refusal(const char *definitions, refusal wanted);

#endif
