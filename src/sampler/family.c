/* Families of all the weights and chains with a given denominator. */
#include "sampler/family.h"

#include "base/memory.h"

#include <math.h>

emc_status family_new(family **f, double count, long n, bool of_chains, emc_context *ctx)
{
    if (n < 1)
        return fail(ctx, "a family needs at least 1 state, not %ld", n);
    if (count < 0)
        return fail(ctx, "the size of a family must not be negative");
    long rows = of_chains ? n : 1;
    TRY(require_within(ctx, EMC_MAX_ITEMS, count, "the family"));
    TRY(require_room(ctx, (double)rows * (double)n, FLINT_BITS, "the family"));
    *f = allocate(1, sizeof **f);
    **f = (family){.count = lround(count), .n = n, .rows = rows, .of_chains = of_chains};
    (*f)->weight = allocate(rows * n, sizeof(long));
    return EMC_OK;
}

void family_free(family *f)
{
    deallocate(f->weight);
    deallocate(f->order);
    deallocate(f);
}

emc_status require_listable(emc_context *ctx, const family *f)
{
    enum { BYTES_IN_A_HANDLE = 1024 };
    double count = (double)f->count;
    TRY(require_room(ctx, count * (double)(f->rows * f->n), FLINT_BITS, "the family"));
    return require_within(ctx, EMC_MAX_MEMORY, f->of_chains * count * BYTES_IN_A_HANDLE,
                          "the family");
}

static long total_weight(const long *weight, long n)
{
    long total = 0;
    for (long j = 0; j < n; j++)
        total += weight[j];
    return total;
}

static const long *next_member(family *f)
{
    f->advance(f);
    f->made++;
    return f->weight;
}

emc_vec *family_next_weights(family *f)
{
    const long *weight = next_member(f);
    long total = total_weight(weight, f->n);
    emc_vec *v = emc_vec_new(f->n);
    for (long j = 0; j < f->n; j++)
        emc_vec_set_si(v, j, weight[j], total);
    return v;
}

emc_chain *family_next_chain(family *f)
{
    const long *weight = next_member(f);
    long n = f->n;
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

emc_status family_list_chains(emc_chain ***chains, family *f, emc_context *ctx)
{
    OWNED(family_free) family *members = f;
    TRY(require_listable(ctx, members));
    *chains = allocate(members->count, sizeof **chains);
    for (long k = 0; k < members->count; k++)
        (*chains)[k] = family_next_chain(members);
    return EMC_OK;
}

emc_status family_list_weights(emc_mat **weights, family *f, emc_context *ctx)
{
    OWNED(family_free) family *members = f;
    TRY(require_listable(ctx, members));
    *weights = emc_mat_new(members->count, members->n);
    for (long k = 0; k < members->count; k++) {
        const long *weight = next_member(members);
        for (long j = 0, total = total_weight(weight, members->n); j < members->n; j++)
            emc_mat_set_si(*weights, k, j, weight[j], total);
    }
    return EMC_OK;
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

/* The rows turn like an odometer's wheels. */
static void advance_in_order(family *f)
{
    for (long i = f->rows - 1; i >= 0; i--)
        if (f->made == 0)
            f->weight[i * f->n + f->n - 1] = f->most;
        else if (next_composition(f->weight + i * f->n, f->n))
            return;
}

emc_status family_all(family **f, long n, long q, bool of_chains, emc_context *ctx)
{
    if (q < 1)
        return fail(ctx, "the denominator must be at least 1, not %ld", q);
    double members = n < 1 ? 1 : pow(count_compositions(n, q), of_chains ? (double)n : 1);
    TRY(family_new(f, members, n, of_chains, ctx));
    (*f)->most = q;
    (*f)->advance = advance_in_order;
    return EMC_OK;
}

emc_status emc_all_weights(emc_mat **weights, long n, long q, emc_context *ctx)
{
    family *f;
    TRY(family_all(&f, n, q, false, ctx));
    return family_list_weights(weights, f, ctx);
}

emc_status emc_all_chains(emc_chain ***chains, long *count, long n, long q, emc_context *ctx)
{
    family *f;
    TRY(family_all(&f, n, q, true, ctx));
    *count = f->count;
    return family_list_chains(chains, f, ctx);
}
