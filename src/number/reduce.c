/* Lowest terms for many fractions with one denominator d. If each gcd(d, n_i) divides a divisor s
 * of d, it is gcd(s, n_i); and batch_shared_factor finds an s that is usually tiny. */
#include "number/reduce.h"

#include "base/costs.h"
#include "base/parallel.h"
#include "number/batch.h"

enum { FEW_LIMBS = 2, FEW_ENTRIES = 2 };

typedef struct {
    fmpq *entries;
    const vector *v;
    const fmpz *shared;
    long parts;
} reduction;

static void reduce_part(void *data, long part)
{
    const reduction *job = data;
    const vector *v = job->v;
    INTEGER(common);
    for (long i = v->length * part / job->parts; i < v->length * (part + 1) / job->parts; i++) {
        const fmpz *numerator = v->numerator + i;
        fmpq *entry = job->entries + i;
        if (fmpz_is_zero(numerator)) {
            fmpq_zero(entry);
            continue;
        }
        fmpz_gcd(common, numerator, job->shared);
        if (fmpz_is_one(common)) {
            fmpz_set(fmpq_numref(entry), numerator);
            fmpz_set(fmpq_denref(entry), v->denominator);
        } else {
            fmpz_divexact(fmpq_numref(entry), numerator, common);
            fmpz_divexact(fmpq_denref(entry), v->denominator, common);
        }
    }
}

void reduce_entries(fmpq *entries, const vector *v, int threads)
{
    long limbs = (long)fmpz_size(v->denominator);
    if (limbs <= FEW_LIMBS || v->length <= FEW_ENTRIES) {
        reduce_part(&(reduction){entries, v, v->denominator, 1}, 0);
        return;
    }
    INTEGER(shared);
    batch_shared_factor(shared, v->numerator, v->length, v->denominator, threads);
    long parts = v->length * limbs < PARALLEL_GCD_LIMBS ? 1 : threads;
    parallel_for(parts, (int)parts, reduce_part, &(reduction){entries, v, shared, parts});
}
