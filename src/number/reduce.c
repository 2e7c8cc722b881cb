/* Lowest terms for many fractions with one denominator d. If each gcd(d, n_i) divides a divisor s
 * of d, it is gcd(s, n_i); and batch_shared_factor finds an s that is usually tiny. */
#include "number/reduce.h"

#include "base/parallel.h"
#include "number/batch.h"

enum { FEW_LIMBS = 2, FEW_ENTRIES = 2, MIN_PARALLEL_LIMBS = 1 << 14 };

/* A gcd with a number this long costs many products, so it is worth looking for a shorter s. */
enum { LONG_LIMBS = 16, PARTS = 4, MIN_PART = 8 };

static void reduce_each(fmpq *entries, const vector *v, const fmpz_t shared)
{
    INTEGER(common);
    for (long i = 0; i < v->length; i++) {
        const fmpz *numerator = v->numerator + i;
        if (fmpz_is_zero(numerator)) {
            fmpq_zero(entries + i);
            continue;
        }
        fmpz_gcd(common, numerator, shared);
        if (fmpz_is_one(common)) {
            fmpz_set(fmpq_numref(entries + i), numerator);
            fmpz_set(fmpq_denref(entries + i), v->denominator);
        } else {
            fmpz_divexact(fmpq_numref(entries + i), numerator, common);
            fmpz_divexact(fmpq_denref(entries + i), v->denominator, common);
        }
    }
}

/* A view of one of PARTS consecutive parts of v. */
static vector part_of(const vector *v, long k)
{
    long first = v->length * k / PARTS, end = v->length * (k + 1) / PARTS;
    return (vector){end - first, v->numerator + first, {*v->denominator}, NULL};
}

static bool is_long(const fmpz_t shared, const vector *v)
{
    return fmpz_size(shared) >= LONG_LIMBS && v->length >= PARTS * MIN_PART;
}

typedef struct {
    fmpq *entries;
    const vector *v;
    const fmpz *shared;
    fmpz own[PARTS];
    bool is_shortened;
} parts_job;

static void find_own_factor(void *data, long k)
{
    parts_job *job = data;
    vector part = part_of(job->v, (int)k);
    if (is_long(job->shared, job->v))
        batch_shared_factor(job->own + k, part.numerator, part.length, job->shared, 1);
    else
        fmpz_set(job->own + k, job->shared);
}

static void reduce_by_parts(fmpq *entries, const vector *v, const fmpz_t shared, int threads);

static void reduce_part(void *data, long k)
{
    parts_job *job = data;
    vector part = part_of(job->v, (int)k);
    fmpq *into = job->entries + (part.numerator - job->v->numerator);
    if (job->is_shortened)
        reduce_by_parts(into, &part, job->own + k, 1);
    else
        reduce_each(into, &part, job->own + k);
    fmpz_clear(job->own + k);
}

/* One entry that is a simple fraction makes s long for all. So each part gets an s of its own, and
 * the search goes on for as long as that shortens some of them. */
static void reduce_by_parts(fmpq *entries, const vector *v, const fmpz_t shared, int threads)
{
    if (v->length * (long)fmpz_size(v->denominator) < MIN_PARALLEL_LIMBS)
        threads = 1;
    if (threads == 1 && !is_long(shared, v)) {
        reduce_each(entries, v, shared);
        return;
    }
    parts_job job = {.entries = entries, .v = v, .shared = shared};
    parallel_for(PARTS, is_long(shared, v) ? threads : 1, find_own_factor, &job);
    for (int k = 0; k < PARTS; k++)
        job.is_shortened |= 2 * fmpz_size(job.own + k) < fmpz_size(shared);
    parallel_for(PARTS, threads, reduce_part, &job);
}

void reduce_entries(fmpq *entries, const vector *v, int threads)
{
    if (fmpz_size(v->denominator) <= FEW_LIMBS || v->length <= FEW_ENTRIES) {
        reduce_each(entries, v, v->denominator);
        return;
    }
    INTEGER(shared);
    batch_shared_factor(shared, v->numerator, v->length, v->denominator, threads);
    reduce_by_parts(entries, v, shared, threads);
}
