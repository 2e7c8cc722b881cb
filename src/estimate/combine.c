/* Linear combinations of averages over the same times of one run. Such a combination is the average
 * of the combined terms, so all that is known of averages applies to it. */
#include "estimate/combine.h"

static bool same_model(chain_model a, chain_model b)
{
    return a.type == b.type && a.chain == b.chain;
}

/* The matrix that takes the observables of one model to those of a wider one; or NULL. */
static emc_status find_inclusion(sparse_mat **E, chain_model wide, const emc_observable *f,
                                 emc_context *ctx)
{
    *E = same_model(wide, f->model) ? sparse_identity(f->f->length) : NULL;
    if (*E || !wide.type->inclusion)
        return EMC_OK;
    return wide.type->inclusion(E, wide.chain, f->model, ctx);
}

/* Finds which of the two has the model that holds both, and the other's inclusion in it. */
static emc_status find_wider(int *wider, sparse_mat **E, emc_observable *const f[2],
                             emc_context *ctx)
{
    for (*wider = 0; *wider < 2; ++*wider) {
        TRY(find_inclusion(E, f[*wider]->model, f[1 - *wider], ctx));
        if (*E)
            return EMC_OK;
    }
    context_set_invalid(ctx, "the two observables belong to different chains");
    if (!observable_finite_chain(f[0]) && !observable_finite_chain(f[1]))
        context_hint(ctx, "if one chain is meant, define it once, and use its name in both");
    return EMC_INVALID;
}

emc_status observables_align(emc_observable **a, emc_observable **b, emc_observable *f,
                             emc_observable *g, emc_context *ctx)
{
    emc_observable *given[] = {f, g}, **aligned[] = {a, b};
    if (same_model(f->model, g->model)) {
        *a = emc_observable_retain(f);
        *b = emc_observable_retain(g);
        return EMC_OK;
    }
    OWNED(sparse_release) sparse_mat *E = NULL;
    VECTOR(included);
    int wider;
    TRY(find_wider(&wider, &E, given, ctx));
    sparse_apply_right(&included, E, given[1 - wider]->f);
    *aligned[wider] = emc_observable_retain(given[wider]);
    *aligned[1 - wider] = observable_new(given[wider]->model, &included);
    return EMC_OK;
}

static emc_status require_same_times(emc_context *ctx, const emc_estimator *a,
                                     const emc_estimator *b)
{
    bool same_count, same_delay;
    TRY(scalar_equal(&same_count, a->count, b->count, ctx));
    TRY(scalar_equal(&same_delay, a->delay, b->delay, ctx));
    if (same_count && same_delay && estimator_thin(a) == estimator_thin(b))
        return EMC_OK;
    return fail(ctx, "the two averages must be over the same times, but their N, burn or thin "
                     "differ");
}

/* Whether two starts that are no rows of probabilities have the same parameters. */
static emc_status same_parameters(bool *same, const start_law *a, const start_law *b,
                                  emc_context *ctx)
{
    *same = !a->covariance == !b->covariance;
    for (long i = 0; *same && i < a->mean->length; i++) {
        TRY(scalar_equal(same, a->mean->at[i], b->mean->at[i], ctx));
        for (long j = 0; *same && a->covariance && j <= i; j++)
            TRY(scalar_equal(same, *mat_at(a->covariance, i, j), *mat_at(b->covariance, i, j),
                             ctx));
    }
    return EMC_OK;
}

static emc_status same_start(bool *same, const emc_estimator *wide, const emc_estimator *narrow,
                             const sparse_mat *E, emc_context *ctx)
{
    *same = wide->start == narrow->start;
    if (*same || (!wide->chain && (!wide->start || !narrow->start)))
        return EMC_OK;
    const emc_estimator *e[] = {wide, narrow};
    VECTOR(first);
    VECTOR(second);
    for (int k = 0; k < 2; k++)
        if (e[k]->start)
            vector_set(k ? &second : &first, &e[k]->start->law);
        else
            TRY(chain_start(k ? &second : &first, e[k]->chain, NULL, ctx));
    sparse_apply_left(&first, &first, E);
    TRY(vector_equal(same, &first, &second, ctx));
    if (*same && !wide->chain && wide->start->mean)
        return same_parameters(same, wide->start, narrow->start, ctx);
    return EMC_OK;
}

static emc_status require_same_conditioning(emc_context *ctx, const emc_partition *g,
                                            const emc_partition *h)
{
    if (g == h || (g && h && partition_same_grouping(g, h)))
        return EMC_OK;
    return fail(ctx, "a pathwise estimator combines only with one that is conditioned on the path "
                     "of the same summary");
}

/* The plain average of other terms along the same run. */
static emc_estimator *average_like(const emc_estimator *e, const vector *terms, bool has_gaps)
{
    OWNED(emc_observable_release) emc_observable *f = observable_new(e->f->model, terms);
    emc_estimator parts = *e;
    parts.f = parts.original = f;
    parts.source = NULL;
    parts.term_summary = NULL;
    parts.term_coordinates = NULL;
    parts.has_gaps = has_gaps;
    return estimator_copy(&parts);
}

emc_status estimator_combine(emc_estimator **sum, scalar a, emc_estimator *e, scalar b,
                             emc_estimator *other, emc_context *ctx)
{
    emc_estimator *term[] = {e, other};
    scalar factor[] = {a, b};
    OWNED(sparse_release) sparse_mat *E = NULL;
    int wider;
    bool same;
    TRY(find_wider(&wider, &E, (emc_observable *[]){e->f, other->f}, ctx));
    TRY(require_same_times(ctx, e, other));
    TRY(require_same_conditioning(ctx, e->path_summary, other->path_summary));
    TRY(same_start(&same, term[wider], term[1 - wider], E, ctx));
    if (!same)
        return fail(ctx, "the two averages must be over one run, but their starts differ");
    VECTOR(terms);
    sparse_apply_right(&terms, E, term[1 - wider]->f->f);
    vector_times(&terms, factor[1 - wider]);
    vector_addmul(&terms, term[wider]->f->f, factor[wider]);
    *sum = average_like(term[wider], &terms, e->has_gaps || other->has_gaps);
    return EMC_OK;
}

/* Var(e + other) - Var(e - other) is 4 Cov(e, other). */
emc_status estimator_covariance(scalar *covariance, emc_estimator *e, emc_estimator *other,
                                emc_context *ctx)
{
    SCALAR(total);
    SCALAR(variance);
    for (long sign = -1; sign <= 1; sign += 2) {
        OWNED(emc_estimator_release) emc_estimator *sum = NULL;
        TRY(estimator_combine(&sum, SCALAR_ONE, e, scalar_small(sign), other, ctx));
        TRY(estimator_variance(&variance, sum, ctx));
        scalar_addmul(&total, variance, scalar_ratio(sign, 4));
    }
    scalar_swap(covariance, &total);
    return EMC_OK;
}
