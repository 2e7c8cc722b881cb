/* Families of all the weights and chains with a given denominator. */
#include "sampler/family.h"

#include "base/memory.h"

#include <math.h>

emc_status require_family(emc_context *ctx, double count, long n, bool of_chains)
{
    enum { BYTES_IN_A_HANDLE = 1024 };
    if (n < 1)
        return fail(ctx, "a family needs at least 1 state, not %ld", n);
    if (count < 0)
        return fail(ctx, "the size of a family must not be negative");
    double entries = (double)n * (of_chains ? (double)n : 1);
    TRY(require_room(ctx, fmax(count, 1) * entries, FLINT_BITS, "the family"));
    return require_within(ctx, EMC_MAX_MEMORY, of_chains * count * BYTES_IN_A_HANDLE, "the family");
}

static long total_weight(const long *weight, long n)
{
    long total = 0;
    for (long j = 0; j < n; j++)
        total += weight[j];
    return total;
}

void set_probability_row(emc_mat *A, long i, const long *weight)
{
    long n = emc_mat_columns(A), total = total_weight(weight, n);
    for (long j = 0; j < n; j++)
        emc_mat_set_si(A, i, j, weight[j], total);
}

emc_chain *chain_from_counts(const long *weight, long n)
{
    SCALAR(count);
    SPARSE_BUILDER(rows, n, n * n);
    for (const long *row = weight; row < weight + n * n; row += n) {
        for (long j = 0; j < n; j++) {
            scalar_set_si(&count, row[j]);
            sparse_builder_put(&rows, j, count);
        }
        scalar_set_si(&count, total_weight(row, n));
        sparse_builder_close_row(&rows, count);
    }
    return chain_from_rows(NULL, &rows, NULL);
}

void emc_chains_free(emc_chain **chains, long count)
{
    for (long k = 0; chains && k < count; k++)
        emc_chain_release(chains[k]);
    deallocate(chains);
}

/* The ways to write q as n nonnegative parts, choose(q + n - 1, n - 1); exact when it is small
 * enough to list. */
static double count_compositions(long n, long q)
{
    double count = 1, larger = (double)FLINT_MAX(n - 1, q);
    for (long k = 1; k <= FLINT_MIN(n - 1, q) && isfinite(count); k++)
        count = count * (larger + (double)k) / (double)k;
    return count;
}

/* The next composition in lexicographic order. After the last, it starts again and returns false.
 */
static bool next_composition(long *part, long n)
{
    long last = n - 1;
    while (part[last] == 0)
        last--;
    long moved = part[last];
    part[last] = 0;
    part[n - 1] = moved - (last > 0);
    if (last > 0)
        part[last - 1]++;
    return last > 0;
}

static emc_status count_family(long *count, long n, long q, bool of_chains, emc_context *ctx)
{
    if (q < 1)
        return fail(ctx, "the denominator must be at least 1, not %ld", q);
    double members = n < 1 ? 1 : pow(count_compositions(n, q), of_chains ? (double)n : 1);
    TRY(require_family(ctx, members, n, of_chains));
    *count = lround(members);
    return EMC_OK;
}

emc_status emc_all_weights(emc_mat **weights, long n, long q, emc_context *ctx)
{
    long count;
    TRY(count_family(&count, n, q, false, ctx));
    long *part = allocate(n, sizeof *part);
    part[n - 1] = q;
    *weights = emc_mat_new(count, n);
    for (long k = 0; k < count; k++, next_composition(part, n))
        set_probability_row(*weights, k, part);
    deallocate(part);
    return EMC_OK;
}

emc_status emc_all_chains(emc_chain ***chains, long *count, long n, long q, emc_context *ctx)
{
    TRY(count_family(count, n, q, true, ctx));
    long *weight = allocate(n * n, sizeof *weight);
    for (long i = 0; i < n; i++)
        weight[i * n + n - 1] = q;
    *chains = allocate(*count, sizeof **chains);
    for (long k = 0; k < *count; k++) {
        (*chains)[k] = chain_from_counts(weight, n);
        long turning = n - 1; /* the rows turn like an odometer's wheels */
        while (turning >= 0 && !next_composition(weight + turning * n, n))
            turning--;
    }
    deallocate(weight);
    return EMC_OK;
}
