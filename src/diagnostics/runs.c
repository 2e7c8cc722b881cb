#include "diagnostics/runs.h"

#include "base/memory.h"
#include "diagnostics/scores.h"

/* All of these are sums of weights. The draws are not centred, as that would lengthen them. */
typedef struct run_sums {
    lagged_products products;
    scalar total;
    scalar overlap; /* of both factors over the pairs at the next lag k: all but k from each end */
} run_sums;

emc_status take_draws(vector *draws, const emc_vec *given, long least, const char *name,
                      emc_context *ctx)
{
    if (given->length < least)
        return fail(ctx, "%s needs at least %ld draws, not %ld", name, least, given->length);
    TRY(require_vector(ctx, given, given->length, "the draws"));
    vector_from_vec(draws, given);
    return EMC_OK;
}

void run_set_init(run_set *set, vector *draws, long count)
{
    *set = (run_set){count, draws->length / count, .run = allocate(count, sizeof(run_sums))};
    vector_swap(&set->draws, draws);
    for (long j = 0; j < count; j++) {
        run_sums *run = set->run + j;
        *run = (run_sums){
            {&set->draws, j * set->length, .length = set->length}, SCALAR_ZERO, SCALAR_ZERO};
        for (long t = j * set->length; t < (j + 1) * set->length; t++)
            scalar_add(&run->total, run->total, vector_weight(&set->draws, t));
        scalar_mul_si(&run->overlap, run->total, 2);
    }
}

void run_set_clear(run_set *set)
{
    for (long j = 0; set->run && j < set->count; j++) {
        lagged_products_clear(&set->run[j].products);
        scalar_clear(&set->run[j].total);
        scalar_clear(&set->run[j].overlap);
    }
    deallocate(set->run);
    vector_clear(&set->draws);
    scalars_free(set->autocov, set->known);
    normal_scores_release(set->scores);
    *set = (run_set){0};
}

void run_set_mean(scalar *mean, const run_set *set, long run)
{
    if (set->scores) {
        normal_scores_mean(mean, set->scores, run);
        return;
    }
    scalar_div(mean, set->run[run].total, vector_scale(&set->draws));
    scalar_div_si(mean, *mean, set->length);
}

/* With T the total of n draws and m = T / n, the centred products at lag k sum to
 * products - m overlap + (n - k) m^2. */
static void add_autocovs(run_set *set, run_sums *run, long end)
{
    long n = set->length, first = set->known, start = run->products.start;
    OWNED(emc_vec_release) emc_vec *products = emc_vec_new(end - first);
    SCALAR(divisor);
    SCALAR(term);
    lagged_products_get(products->at, &run->products, first, end - first);
    scalar_mul_si(&divisor, vector_scale(&set->draws), n);
    scalar_square(&divisor, divisor);
    scalar_mul_si(&divisor, divisor, n * set->count);
    for (long k = first; k < end; k++) {
        scalar_mul_si(&term, run->total, n - k);
        scalar_submul(&term, run->overlap, scalar_small(n));
        scalar_mul(&term, term, run->total);
        scalar_addmul(&term, products->at[k - first], scalar_small(n * n));
        scalar_div(&term, term, divisor);
        scalar_add(set->autocov + k, set->autocov[k], term);
        scalar_sub(&run->overlap, run->overlap, vector_weight(&set->draws, start + k));
        scalar_sub(&run->overlap, run->overlap, vector_weight(&set->draws, start + n - 1 - k));
    }
}

void run_set_expect(run_set *set, long lags)
{
    long end = FLINT_MIN(lags, set->length);
    if (set->scores || end <= set->known)
        return;
    set->autocov = reallocate(set->autocov, end, sizeof(scalar));
    for (long k = set->known; k < end; k++)
        set->autocov[k] = SCALAR_ZERO;
    for (long j = 0; j < set->count; j++)
        add_autocovs(set, set->run + j, end);
    set->known = end;
}

void run_set_autocov(scalar *autocov, run_set *set, long lag)
{
    enum { LEAST_BATCH = 8 };
    if (set->scores) {
        normal_scores_autocov(autocov, set->scores, lag);
        return;
    }
    if (lag >= set->known)
        run_set_expect(set, lag == 0 ? 1 : lag + LEAST_BATCH + lag / 8);
    scalar_set(autocov, set->autocov[lag]);
}
