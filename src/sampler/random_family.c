/* Families drawn from a seed. Users store seeds: the order of the draws here must never change. */
#include "base/memory.h"
#include "base/random.h"
#include "sampler/family.h"

#include <string.h>

/* Early members have small numbers, so that the first counterexample is easy to read. */
static long largest_weight(long member)
{
    return FLINT_MIN(4 + member, 100);
}

static long draw_weight(family *s)
{
    return 1 + random_below(&s->stream, s->most);
}

static bool draw_coin(family *s)
{
    return random_below(&s->stream, 2);
}

static long *cell(const family *s, long a, long b)
{
    return s->weight + s->order[a] * s->n + s->order[b];
}

static void shuffle_states(family *s)
{
    for (long i = 0; i < s->n; i++) {
        long j = random_below(&s->stream, i + 1);
        s->order[i] = s->order[j];
        s->order[j] = i;
    }
}

/* A ring through first..end-1, and half of the other transitions among them. */
static void draw_class(family *s, long first, long end)
{
    for (long a = first; a < end; a++)
        for (long b = first; b < end; b++)
            if (b == (a + 1 < end ? a + 1 : first) || draw_coin(s))
                *cell(s, a, b) = draw_weight(s);
}

/* A walk on a connected graph with symmetric weights: a tree, and half of the other edges. */
static void draw_reversible(family *s)
{
    for (long a = 0; a < s->n; a++) {
        long parent = a > 0 ? random_below(&s->stream, a) : s->n == 1 ? 0 : -1;
        for (long b = 0; b <= a; b++)
            if (b == parent || draw_coin(s))
                *cell(s, a, b) = *cell(s, b, a) = draw_weight(s);
    }
}

/* State a has the phase a mod period, and may move to every state of the next phase. */
static void draw_periodic(family *s)
{
    long period = 2 + random_below(&s->stream, s->n - 1);
    for (long a = 0; a < s->n; a++)
        for (long b = (a + 1) % period; b < s->n; b += period)
            *cell(s, a, b) = draw_weight(s);
}

/* Two or more classes; half of those after the first leak into an earlier one. */
static void draw_reducible(family *s)
{
    for (long first = 0, end; first < s->n; first = end) {
        end = first + 1 + random_below(&s->stream, s->n - FLINT_MAX(first, 1));
        draw_class(s, first, end);
        if (first > 0 && draw_coin(s)) {
            long entered = random_below(&s->stream, first);
            *cell(s, first, entered) = draw_weight(s);
        }
    }
}

static void draw_chain(family *s)
{
    s->most = largest_weight(s->made);
    memset(s->weight, 0, s->n * s->n * sizeof *s->weight);
    shuffle_states(s);
    if (s->kind == EMC_FAMILY_REVERSIBLE)
        draw_reversible(s);
    else if (s->kind == EMC_FAMILY_PERIODIC)
        draw_periodic(s);
    else if (s->kind == EMC_FAMILY_REDUCIBLE)
        draw_reducible(s);
    else
        draw_class(s, 0, s->n);
}

static void draw_weights(family *s)
{
    s->most = largest_weight(s->made);
    for (long j = 0; j < s->n; j++)
        s->weight[j] = draw_weight(s);
}

emc_status family_random(family **f, long count, long n, bool of_chains, emc_family kind,
                         uint64_t seed, emc_context *ctx)
{
    if ((unsigned)kind > EMC_FAMILY_REDUCIBLE)
        return fail(ctx, "there is no family of kind %d", (int)kind);
    if (n == 1 && (kind == EMC_FAMILY_PERIODIC || kind == EMC_FAMILY_REDUCIBLE))
        return fail(ctx, "a periodic or reducible chain needs at least 2 states");
    TRY(family_new(f, (double)count, n, of_chains, ctx));
    (*f)->stream = (random_stream){seed};
    (*f)->kind = kind;
    (*f)->order = allocate(n, sizeof(long));
    (*f)->advance = of_chains ? draw_chain : draw_weights;
    return EMC_OK;
}

emc_status emc_random_chains(emc_chain ***chains, long count, long n, emc_family kind,
                             uint64_t seed, emc_context *ctx)
{
    family *f;
    TRY(family_random(&f, count, n, true, kind, seed, ctx));
    return family_list_chains(chains, f, ctx);
}

emc_status emc_random_weights(emc_mat **weights, long count, long n, uint64_t seed,
                              emc_context *ctx)
{
    family *f;
    TRY(family_random(&f, count, n, false, EMC_FAMILY_IRREDUCIBLE, seed, ctx));
    return family_list_weights(weights, f, ctx);
}
