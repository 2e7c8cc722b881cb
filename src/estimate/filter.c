#include "estimate/filter.h"

#include "base/memory.h"

/* From the moments of S to those of S + f: the binomial theorem, by Pascal's rule. */
static void add_term(vector_array *moments, const vector *f)
{
    for (long pass = 1; pass < moments->count; pass++)
        for (long r = moments->count - 1; r >= pass; r--)
            vector_add_product(moments->at + r, moments->at + r - 1, f);
}

emc_status filter_init(filter *F, const emc_estimator *e, long order, emc_context *ctx)
{
    double numbers = (double)e->chain->size * ((double)order + 1);
    TRY(require_numeric_times(ctx, e, "going through the paths"));
    double steps = (double)(e->times.N - 1) * (double)e->times.thin;
    TRY(require_within(ctx, EMC_MAX_ITEMS, (double)e->times.N, "the path"));
    TRY(require_path_room(ctx, &e->chain->step, numbers, steps, "the moments"));
    *F = (filter){.e = e, .steps = {.A = &F->stride}, .first = vector_array_new(order + 1)};
    TRY(estimator_first_law(F->first.at, e, ctx));
    TRY(estimator_stride(&F->stride, e, ctx));
    vector_set(&F->term, e->f->f);
    vector_drop_scale(&F->term);
    for (long r = 1; r <= order; r++)
        vector_multiply(F->first.at + r, F->first.at + r - 1, &F->term);
    return EMC_OK;
}

void filter_clear(filter *F)
{
    vector_clear(&F->term);
    stepper_clear(&F->steps);
    operator_clear(&F->stride);
    vector_array_clear(&F->first);
}

void filter_advance(vector_array *moments, filter *F)
{
    for (long r = 0; r < moments->count; r++)
        stepper_left(moments->at + r, &F->steps);
    add_term(moments, &F->term);
}

void filter_observe(vector_array *moments, const emc_partition *g, long block)
{
    for (long r = 0; r < moments->count; r++)
        vector_keep_group(moments->at + r, g->block, block);
}

void filter_moment(scalar *x, const vector_array *moments, const filter *F, long r)
{
    SCALAR(unit);
    SCALAR(divisor);
    scalar_mul_si(&unit, vector_scale(F->e->f->f), F->e->times.N);
    scalar_set(&divisor, vector_scale(moments->at + r));
    for (long k = 0; k < r; k++)
        scalar_mul(&divisor, divisor, unit);
    vector_sum_weights(x, moments->at + r);
    scalar_div(x, *x, divisor);
}

void filter_mean(scalar *mean, const vector_array *moments, const filter *F)
{
    SCALAR(probability);
    filter_moment(&probability, moments, F, 0);
    filter_moment(mean, moments, F, 1);
    scalar_div(mean, *mean, probability);
}

static void copy_moments(vector_array *moments, const vector_array *source)
{
    if (moments->count == 0)
        *moments = vector_array_new(source->count);
    for (long r = 0; r < source->count; r++)
        vector_set(moments->at + r, source->at + r);
}

emc_status path_filter_init(path_filter *T, const emc_partition *g, emc_context *ctx)
{
    long N = T->F.e->times.N;
    double numbers = (double)N * (double)g->size * (double)T->F.first.count;
    TRY(require_path_room(ctx, &T->F.e->chain->step, numbers, (double)N / 2, "the moments"));
    T->g = g;
    T->block = allocate(N, sizeof *T->block);
    T->known = 1;
    T->ahead = allocate(N + 1, sizeof *T->ahead);
    copy_moments(T->ahead, &T->F.first);
    return EMC_OK;
}

void path_filter_clear(path_filter *T)
{
    for (long t = 0; T->ahead && t <= T->F.e->times.N; t++)
        vector_array_clear(T->ahead + t);
    deallocate(T->ahead);
    deallocate(T->block);
    filter_clear(&T->F);
}

void path_filter_observe(path_filter *T, long t, long block)
{
    if (t + 1 < T->known && T->block[t] == block)
        return;
    T->block[t] = block;
    T->known = t + 2;
    copy_moments(T->ahead + t + 1, T->ahead + t);
    filter_observe(T->ahead + t + 1, T->g, block);
    if (t + 1 < T->F.e->times.N)
        filter_advance(T->ahead + t + 1, &T->F);
}
