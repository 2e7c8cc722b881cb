#include "estimate/filter.h"

#include "base/memory.h"

#include <flint/fmpz_vec.h>

static void belief_init(belief *b, long order, long states)
{
    b->order = order;
    b->moment = allocate(order + 1, sizeof *b->moment);
    for (long r = 0; r <= order; r++)
        scaled_vec_init(b->moment + r, states);
}

static void belief_set(belief *b, const belief *source)
{
    if (!b->moment)
        belief_init(b, source->order, source->moment->length);
    for (long r = 0; r <= b->order; r++) {
        _fmpz_vec_set(b->moment[r].numerator, source->moment[r].numerator, b->moment[r].length);
        fmpz_set(b->moment[r].denominator, source->moment[r].denominator);
    }
}

static void belief_clear(belief *b)
{
    scaled_vecs_free(b->moment, b->order + 1);
    *b = (belief){0};
}

bool belief_observe(belief *b, const emc_partition *g, long block)
{
    for (long r = 1; r <= b->order; r++)
        keep_block(b->moment + r, g, block);
    return keep_block(b->moment, g, block);
}

static void share_denominator(belief *b)
{
    fmpz_t common, scale;
    fmpz_init_set(common, b->moment->denominator);
    fmpz_init(scale);
    for (long r = 1; r <= b->order; r++)
        include_denominator(common, b->moment[r].denominator);
    for (scaled_vec *v = b->moment; v <= b->moment + b->order; v++) {
        if (fmpz_equal(common, v->denominator))
            continue;
        fmpz_divexact(scale, common, v->denominator);
        _fmpz_vec_scalar_mul_fmpz(v->numerator, v->numerator, v->length, scale);
        fmpz_set(v->denominator, common);
    }
    fmpz_clear(common);
    fmpz_clear(scale);
}

/* From the moments of S to those of S + f: the binomial theorem, by Pascal's rule. */
static void add_term(belief *b, const fmpz *f)
{
    share_denominator(b);
    for (long pass = 1; pass <= b->order; pass++)
        for (long r = b->order; r >= pass; r--)
            for (long i = 0; i < b->moment[r].length; i++)
                fmpz_addmul(b->moment[r].numerator + i, b->moment[r - 1].numerator + i, f + i);
}

emc_status filter_init(filter *F, const emc_estimator *e, long order, emc_context *ctx)
{
    double numbers = (double)e->chain->size * ((double)order + 1);
    double steps = (double)(e->times.N - 1) * (double)e->times.thin;
    scaled_vec law = {0};
    emc_status status = require_within(ctx, EMC_MAX_ITEMS, (double)e->times.N, "the path");
    if (status == EMC_OK)
        status = require_path_room(ctx, e->chain, numbers, steps, "the moments");
    if (status == EMC_OK)
        status = estimator_first_law(&law, e, ctx);
    if (status != EMC_OK)
        return status;
    F->e = e;
    status = estimator_stride(&F->stride, e, ctx);
    if (status == EMC_OK) {
        belief_init(&F->first, order, law.length);
        scaled_vec_swap(F->first.moment, &law);
        add_term(&F->first, e->f->f->numerator);
    }
    scaled_vec_clear(&law);
    return status;
}

void filter_clear(filter *F)
{
    operator_clear(&F->stride);
    belief_clear(&F->first);
}

void filter_advance(belief *b, const filter *F)
{
    for (long r = 0; r <= b->order; r++)
        operator_apply_left(b->moment + r, b->moment + r, &F->stride);
    add_term(b, F->e->f->f->numerator);
}

void filter_moment(fmpq_t x, const belief *b, const filter *F, long r)
{
    fmpz *denominator = fmpq_denref(x);
    _fmpz_vec_sum(fmpq_numref(x), b->moment[r].numerator, b->moment[r].length);
    fmpz_mul_ui(denominator, F->e->f->f->denominator, F->e->times.N);
    fmpz_pow_ui(denominator, denominator, r);
    fmpz_mul(denominator, denominator, b->moment[r].denominator);
    fmpq_canonicalise(x);
}

void filter_mean(fmpq_t mean, const belief *b, const filter *F)
{
    fmpq_t probability;
    fmpq_init(probability);
    filter_moment(probability, b, F, 0);
    filter_moment(mean, b, F, 1);
    fmpq_div(mean, mean, probability);
    fmpq_clear(probability);
}

emc_status trail_init(trail *T, const filter *F, const emc_partition *g, emc_context *ctx)
{
    long N = F->e->times.N;
    double numbers = (double)N * (double)g->size * ((double)F->first.order + 1);
    emc_status status = require_path_room(ctx, F->e->chain, numbers, (double)N / 2, "the moments");
    if (status != EMC_OK)
        return status;
    *T = (trail){F, g, allocate(N, sizeof(long)), 1, allocate(N, sizeof(belief)), {0}};
    belief_set(T->ahead, &F->first);
    return EMC_OK;
}

void trail_clear(trail *T)
{
    for (long t = 0; t < T->F->e->times.N; t++)
        belief_clear(T->ahead + t);
    belief_clear(&T->present);
    deallocate(T->ahead);
    deallocate(T->block);
}

bool trail_observe(trail *T, long t, long block)
{
    if (t + 1 < T->known && T->block[t] == block)
        return true;
    T->block[t] = block;
    T->known = t + 1;
    belief *after = t + 1 < T->F->e->times.N ? T->ahead + t + 1 : &T->present;
    belief_set(after, T->ahead + t);
    if (!belief_observe(after, T->g, block))
        return false;
    if (after != &T->present) {
        filter_advance(after, T->F);
        T->known++;
    }
    return true;
}
