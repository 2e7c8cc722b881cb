/* Results of computations that take rounded numbers for exact, and so prove no bound on the error.
 * They are trusted to half the digits of their coarsest input, which is a margin and not a proof.
 */
#ifndef LANG_VALUE_DOUBT_H
#define LANG_VALUE_DOUBT_H

#include "lang/value/value.h"

/* Takes v into account in *bits: the significant bits of the coarsest rounded number so far, or 0
 * while there is none. v may be NULL. */
void doubt_include(long *bits, const emc_label *v);

/* Consumes a result, which may be NULL, and gives it back with the doubt that its inputs had.
 * Integers are spared where they may be states, and so are the zeros in a list, which come from
 * the chain's structure. */
emc_label *doubt_attach(emc_label *result, long bits, bool spare_integers);

#endif
