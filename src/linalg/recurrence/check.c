#include "linalg/recurrence/check.h"

#include "base/memory.h"
#include "linalg/solve/check.h"

#include <flint/fmpz_vec.h>
#include <flint/ulong_extras.h>
#include <string.h>

/* A walk modulo a prime, and the vector that it has reached. */
typedef struct {
    const walk *W;
    nmod_t mod;
    ulong scale;
    ulong **entry; /* of each link, times its coefficient */
    long *offset;  /* of each node in `at`, and then the length of that */
    ulong *at, *x;
} modular_walk;

static ulong *residues_of(const fmpz *x, long length, nmod_t mod)
{
    ulong *residue = allocate(length, sizeof *residue);
    _fmpz_vec_get_nmod_vec(residue, x, length, mod);
    return residue;
}

/* Every denominator divides the scale, so none is 0 modulo the prime. */
static ulong *reduce_link(const operator_link *link, nmod_t mod)
{
    const sparse_mat *F = link->factor;
    const fmpq *c = &link->coefficient.fraction;
    ulong *entry = residues_of(F->weight, sparse_entries(F), mod);
    ulong coefficient = nmod_div(fmpz_fdiv_ui(&c->num, mod.n), fmpz_fdiv_ui(&c->den, mod.n), mod);
    for (long i = 0; i < F->rows; i++) {
        ulong share = nmod_div(coefficient, fmpz_fdiv_ui(F->denominator + i, mod.n), mod);
        for (long k = F->start[i]; k < F->start[i + 1]; k++)
            entry[k] = nmod_mul(entry[k], share, mod);
    }
    return entry;
}

static modular_walk modular_walk_new(const walk *W, const fmpz *x)
{
    const linear_operator *A = &W->A;
    modular_walk M = {.W = W,
                      .entry = allocate(A->links, sizeof *M.entry),
                      .offset = allocate(A->nodes + 1, sizeof *M.offset)};
    ulong p = CHECK_PRIME;
    while ((M.scale = fmpz_fdiv_ui(W->scale, p)) == 0)
        p = n_nextprime(p, 1);
    nmod_init(&M.mod, p);
    for (long l = 0; l < A->links; l++) {
        M.entry[l] = reduce_link(A->link + l, M.mod);
        M.offset[A->link[l].from + 1] = A->link[l].factor->rows;
        M.offset[A->link[l].to + 1] = A->link[l].factor->columns;
    }
    for (long node = 0; node < A->nodes; node++)
        M.offset[node + 1] += M.offset[node];
    M.at = allocate(M.offset[A->nodes], sizeof *M.at);
    M.x = residues_of(x, W->size, M.mod);
    return M;
}

static void modular_walk_clear(modular_walk *M)
{
    for (long l = 0; l < M->W->A.links; l++)
        deallocate(M->entry[l]);
    deallocate(M->entry);
    deallocate(M->offset);
    deallocate(M->at);
    deallocate(M->x);
}

static void flow(ulong *y, const ulong *x, const sparse_mat *F, const ulong *entry, bool forward,
                 nmod_t mod)
{
    for (long i = 0; i < F->rows; i++) {
        for (long k = F->start[i]; k < F->start[i + 1]; k++) {
            long from = forward ? i : F->column[k], to = forward ? F->column[k] : i;
            y[to] = nmod_add(y[to], nmod_mul(x[from], entry[k], mod), mod);
        }
    }
}

static void step(modular_walk *M)
{
    const linear_operator *A = &M->W->A;
    bool forward = M->W->side == WALK_LEFT;
    ulong *first = M->at, *last = M->at + M->offset[A->nodes - 1];
    memset(M->at, 0, M->offset[A->nodes] * sizeof *M->at);
    memcpy(forward ? first : last, M->x, M->W->size * sizeof *M->x);
    for (long k = 0; k < A->links; k++) {
        operator_passage way = operator_passage_at(A, forward, k);
        flow(M->at + M->offset[way.target], M->at + M->offset[way.source], way.link->factor,
             M->entry[way.link - A->link], forward, M->mod);
    }
    for (long i = 0; i < M->W->size; i++)
        M->x[i] = nmod_mul((forward ? last : first)[i], M->scale, M->mod);
}

emc_status checked_lanes_terms(fmpz *out, const walk *W, const fmpz *u, const fmpz *v, int order,
                               long first, long last, emc_context *ctx)
{
    lanes_terms(out, W->lanes, u, v, order, first, last, ctx);
    SCOPED(modular_walk_clear) modular_walk M = modular_walk_new(W, v);
    OWNED(deallocate) ulong *row = residues_of(u, W->size, M.mod);
    ulong sum[2] = {0};
    for (long k = 0; k <= last; k++, step(&M)) {
        ulong term = 0;
        for (long i = 0; i < W->size; i++)
            term = nmod_add(term, nmod_mul(row[i], M.x[i], M.mod), M.mod);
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
