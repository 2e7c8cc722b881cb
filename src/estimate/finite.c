/* A finite chain as a model: observables are vectors over the states, and multiply entrywise. */
#include "estimate/estimator.h"

#include "chain/chain.h"
#include "linalg/recurrence/power.h"

static void finite_retain(void *P)
{
    emc_chain_retain(P);
}

static void finite_release(void *P)
{
    emc_chain_release(P);
}

static emc_label **finite_memo(void *P)
{
    return &((emc_chain *)P)->memo;
}

static const linear_operator *finite_step(void *P)
{
    return &((emc_chain *)P)->step;
}

static emc_status finite_mean(scalar *mean, void *P, const vector *f, emc_context *ctx)
{
    const vector *pi;
    TRY(chain_pi(&pi, P, ctx));
    vector_dot(mean, pi, f);
    return EMC_OK;
}

/* pi_i (f_i - pi f). */
static emc_status finite_covariance_row(vector *u, void *P, const vector *f, emc_context *ctx)
{
    const vector *pi;
    SCALAR(mean);
    TRY(chain_pi(&pi, P, ctx));
    vector_dot(&mean, pi, f);
    vector_set(u, f);
    vector_subtract_constant(u, mean);
    vector_multiply(u, u, pi);
    return EMC_OK;
}

static emc_status finite_poisson(emc_vec **w, void *P, const vector *f, emc_context *ctx)
{
    VECTOR(solution);
    TRY(chain_poisson(&solution, P, f, ctx));
    *w = vector_to_vec(&solution, ctx);
    return EMC_OK;
}

static emc_status finite_poisson_form(scalar *form, void *P, const vector *f, emc_context *ctx)
{
    return chain_poisson_form(form, P, f, f, ctx);
}

static emc_status finite_product_step(const linear_operator **step, void *P, emc_context *ctx)
{
    (void)ctx;
    *step = finite_step(P);
    return EMC_OK;
}

static sparse_mat *finite_multiplier(void *P, const vector *f)
{
    (void)P;
    return sparse_diagonal(f);
}

static emc_status finite_inclusion(sparse_mat **E, void *P, chain_model other, emc_context *ctx)
{
    emc_chain *Q = other.type == &finite_model ? other.chain : NULL;
    bool equal = Q && space_equal(((emc_chain *)P)->states, Q->states);
    if (equal)
        TRY(emc_chain_equal(&equal, P, Q, ctx));
    *E = equal ? sparse_identity(Q->size) : NULL;
    return EMC_OK;
}

const model_type finite_model = {
    .retain = finite_retain,
    .release = finite_release,
    .memo = finite_memo,
    .step = finite_step,
    .mean = finite_mean,
    .covariance_row = finite_covariance_row,
    .poisson = finite_poisson,
    .poisson_form = finite_poisson_form,
    .product_step = finite_product_step,
    .multiplier = finite_multiplier,
    .inclusion = finite_inclusion,
};

emc_chain *observable_finite_chain(const emc_observable *f)
{
    return f->model.type == &finite_model ? f->model.chain : NULL;
}

emc_status emc_observable_new(emc_observable **o, emc_chain *P, const emc_vec *f, emc_context *ctx)
{
    TRY(require_vector(ctx, f, P->size, "the observable"));
    VECTOR(values);
    vector_from_vec(&values, f);
    *o = observable_new((chain_model){&finite_model, P}, &values);
    return EMC_OK;
}

/* A NULL start stays NULL, once it is known to stand for one law. */
emc_status emc_average(emc_estimator **e, emc_chain *P, const emc_vec *f, emc_schedule times,
                       const emc_vec *start, emc_context *ctx)
{
    OWNED(emc_observable_release) emc_observable *observable = NULL;
    VECTOR(law);
    TRY(emc_observable_new(&observable, P, f, ctx));
    TRY(start ? chain_start(&law, P, start, ctx) : require_one_closed_class(ctx, P));
    OWNED(start_law_release) start_law *given = start ? start_law_new(&law) : NULL;
    return estimator_new(e, observable, times, given, ctx);
}

emc_status estimator_first_law(vector *law, const emc_estimator *e, emc_context *ctx)
{
    if (!e->start)
        return chain_start(law, e->chain, NULL, ctx);
    vector_set(law, &e->start->law);
    if (scalar_is_formula(e->delay))
        return operator_power_by(law, &e->chain->step, true, e->delay, ctx);
    TRY(chain_advance(law, e->chain, e->times.burn, ctx));
    return vector_find_zeros(&(bool){0}, law, ctx);
}
