#include "linalg/recurrence/check.h"

#include "base/memory.h"
#include "linalg/solve/check.h"

#include <flint/ulong_extras.h>
#include <string.h>

/* The kernels' primes lie in the top eighth below a power of 2, and this one just above. It is
 * short, so that many products can be added in a word before they are reduced. */
enum { LEAST_PRIME = 1 << 27, BLOCK = 32 };

/* A link modulo the prime, turned so that each entry of its target is one dot product. */
typedef struct {
    long source, target, rows;
    const long *start;
    const int32_t *column;
    uint32_t *entry;
    sparse_columns transposed; /* what those borrow from, if the walk is on the left */
} modular_link;

/* A walk modulo a prime, and the vector that it has reached. */
typedef struct {
    const walk *W;
    nmod_t mod;
    ulong scale, reciprocal; /* D, and floor(2^64 / p) */
    modular_link *link;
    long *offset; /* of each node in `at`, and then the length of that */
    uint32_t *at, *x;
} modular_walk;

static uint32_t reduce(ulong sum, const modular_walk *M)
{
    __extension__ typedef unsigned __int128 double_word;
    sum -= (ulong)((double_word)sum * M->reciprocal >> FLINT_BITS) * M->mod.n;
    return (uint32_t)(sum >= M->mod.n ? sum - M->mod.n : sum);
}

static uint32_t residue(const fmpz *x, const modular_walk *M)
{
    return COEFF_IS_MPZ(*x) || *x < 0 ? (uint32_t)fmpz_fdiv_ui(x, M->mod.n) : reduce(*x, M);
}

static uint32_t *residues_of(const fmpz *x, long length, const modular_walk *M)
{
    uint32_t *residues = allocate(length, sizeof *residues);
    for (long i = 0; i < length; i++)
        residues[i] = residue(x + i, M);
    return residues;
}

/* Every denominator divides the scale, so none is 0 modulo the prime. */
static uint32_t *entries_of(const operator_link *link, const modular_walk *M)
{
    const sparse_mat *F = link->factor;
    const fmpq *c = &link->coefficient.fraction;
    uint32_t *entry = residues_of(F->weight, sparse_entries(F), M);
    ulong coefficient = nmod_div(residue(&c->num, M), residue(&c->den, M), M->mod), share = 0;
    for (long i = 0; i < F->rows; i++) {
        if (i == 0 || !fmpz_equal(F->denominator + i, F->denominator + i - 1))
            share = nmod_div(coefficient, residue(F->denominator + i, M), M->mod);
        for (long k = F->start[i]; k < F->start[i + 1]; k++)
            entry[k] = reduce(entry[k] * share, M);
    }
    return entry;
}

static modular_link reduce_link(operator_passage way, const modular_walk *M)
{
    const sparse_mat *F = way.link->factor;
    modular_link L = {way.source, way.target, F->rows, F->start, F->column, entries_of(way.link, M),
                      {0}};
    if (M->W->side == WALK_RIGHT)
        return L;
    OWNED(deallocate) uint32_t *by_rows = L.entry;
    sparse_columns_init(&L.transposed, F);
    L.rows = F->columns;
    L.start = L.transposed.start;
    L.column = L.transposed.row;
    L.entry = allocate(sparse_entries(F), sizeof *L.entry);
    for (long k = 0; k < sparse_entries(F); k++)
        L.entry[k] = by_rows[L.transposed.place[k]];
    return L;
}

static modular_walk modular_walk_new(const walk *W, const fmpz *x)
{
    const linear_operator *A = &W->A;
    modular_walk M = {.W = W,
                      .link = allocate(A->links, sizeof *M.link),
                      .offset = allocate(A->nodes + 1, sizeof *M.offset)};
    ulong p = LEAST_PRIME;
    while (M.scale == 0)
        M.scale = fmpz_fdiv_ui(W->scale, p = n_nextprime(p, 1));
    nmod_init(&M.mod, p);
    M.reciprocal = UWORD_MAX / p;
    for (long l = 0; l < A->links; l++) {
        M.link[l] = reduce_link(operator_passage_at(A, W->side == WALK_LEFT, l), &M);
        M.offset[A->link[l].from + 1] = A->link[l].factor->rows;
        M.offset[A->link[l].to + 1] = A->link[l].factor->columns;
    }
    for (long node = 0; node < A->nodes; node++)
        M.offset[node + 1] += M.offset[node];
    M.at = allocate(M.offset[A->nodes], sizeof *M.at);
    M.x = residues_of(x, W->size, &M);
    return M;
}

static void modular_walk_clear(modular_walk *M)
{
    for (long l = 0; l < M->W->A.links; l++) {
        deallocate(M->link[l].entry);
        sparse_columns_clear(&M->link[l].transposed);
    }
    deallocate(M->link);
    deallocate(M->offset);
    deallocate(M->at);
    deallocate(M->x);
}

/* The length is a constant, so that compilers use vector instructions of their own accord. */
static ulong dot_of_block(const uint32_t *x, const uint32_t *y)
{
    ulong sum = 0;
    for (int i = 0; i < BLOCK; i++)
        sum += (ulong)x[i] * y[i];
    return sum;
}

static uint32_t add_dot(ulong sum, const uint32_t *x, const uint32_t *y, long length,
                        const modular_walk *M)
{
    long i = 0;
    for (; i + BLOCK <= length; i += BLOCK)
        sum = reduce(sum, M) + dot_of_block(x + i, y + i);
    for (; i < length; i++)
        sum += (ulong)x[i] * y[i];
    return reduce(sum, M);
}

/* A row whose columns have no gaps needs no indices. */
static void flow(uint32_t *y, const uint32_t *x, const modular_link *L, const modular_walk *M)
{
    for (long i = 0; i < L->rows; i++) {
        long k = L->start[i], length = L->start[i + 1] - k;
        if (length >= BLOCK && L->column[k + length - 1] - L->column[k] == length - 1) {
            y[i] = add_dot(y[i], L->entry + k, x + L->column[k], length, M);
            continue;
        }
        ulong sum = y[i];
        for (long end = k + length; k < end; k++) {
            sum += (ulong)L->entry[k] * x[L->column[k]];
            sum = sum >> 63 ? reduce(sum, M) : sum;
        }
        y[i] = reduce(sum, M);
    }
}

static void step(modular_walk *M)
{
    const linear_operator *A = &M->W->A;
    const modular_link *first = M->link, *last = M->link + A->links - 1;
    memset(M->at, 0, M->offset[A->nodes] * sizeof *M->at);
    memcpy(M->at + M->offset[first->source], M->x, M->W->size * sizeof *M->x);
    for (const modular_link *L = first; L <= last; L++)
        flow(M->at + M->offset[L->target], M->at + M->offset[L->source], L, M);
    const uint32_t *image = M->at + M->offset[last->target];
    for (long i = 0; i < M->W->size; i++)
        M->x[i] = reduce(image[i] * M->scale, M);
}

emc_status checked_lanes_terms(fmpz *out, const walk *W, const fmpz *u, const fmpz *v, int order,
                               long first, long last, emc_context *ctx)
{
    lanes_terms(out, W->lanes, u, v, order, first, last, ctx);
    SCOPED(modular_walk_clear) modular_walk M = modular_walk_new(W, v);
    OWNED(deallocate) uint32_t *row = residues_of(u, W->size, &M);
    ulong sum[2] = {0};
    for (long k = 0; k <= last; k++, step(&M)) {
        ulong term = add_dot(0, row, M.x, W->size, &M);
        for (int level = 0; level < order; level++)
            term = sum[level] = nmod_add(nmod_mul(sum[level], M.scale, M.mod), term, M.mod);
        if (k >= first && fmpz_fdiv_ui(out + k - first, M.mod.n) != term)
            return refuse_faulty_kernel(ctx);
    }
    return EMC_OK;
}

emc_status checked_lanes_power(fmpz *x, const walk *W, long steps, emc_context *ctx)
{
    SCOPED(modular_walk_clear) modular_walk M = modular_walk_new(W, x);
    lanes_power(x, W->lanes, steps, ctx);
    for (long k = 0; k < steps; k++)
        step(&M);
    for (long i = 0; i < W->size; i++)
        if (fmpz_fdiv_ui(x + i, M.mod.n) != M.x[i])
            return refuse_faulty_kernel(ctx);
    return EMC_OK;
}
