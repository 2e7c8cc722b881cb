/* A finite chain as a model: observables are vectors over the states, and multiply entrywise. */
#include "estimate/estimator.h"

#include "chain/chain.h"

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

static emc_status finite_mean(fmpq_t mean, void *P, const scaled_vec *f, emc_context *ctx)
{
    const scaled_vec *pi;
    emc_status status = chain_pi(&pi, P, ctx);
    if (!status)
        scaled_vec_dot(mean, pi, f);
    return status;
}

/* pi_i (f_i - pi f), with the mean of f's numerators in lowest terms. */
static emc_status finite_covariance_row(scaled_vec *u, void *P, const scaled_vec *f,
                                        emc_context *ctx)
{
    const scaled_vec *pi;
    emc_status status = chain_pi(&pi, P, ctx);
    if (status)
        return status;
    fmpq_t mean;
    fmpq_init(mean);
    scaled_vec_dot(mean, pi, &(scaled_vec){f->length, f->numerator, {1}, NULL});
    for (long i = 0; i < f->length; i++) {
        fmpz_mul(u->numerator + i, f->numerator + i, fmpq_denref(mean));
        fmpz_sub(u->numerator + i, u->numerator + i, fmpq_numref(mean));
    }
    fmpz_mul(u->denominator, f->denominator, fmpq_denref(mean));
    scaled_vec_multiply(u, u, pi);
    fmpq_clear(mean);
    return EMC_OK;
}

static emc_status finite_poisson(emc_vec **w, void *P, const scaled_vec *f, emc_context *ctx)
{
    scaled_vec solution;
    scaled_vec_init(&solution, f->length);
    emc_status status = chain_poisson(&solution, P, f, ctx);
    if (!status)
        *w = scaled_vec_to_vec(&solution);
    scaled_vec_clear(&solution);
    return status;
}

static emc_status finite_poisson_form(fmpq_t form, void *P, const scaled_vec *f, emc_context *ctx)
{
    return chain_poisson_form((scalar *)form, P, f, f, ctx);
}

static emc_status finite_product_step(const linear_operator **step, void *P, emc_context *ctx)
{
    (void)ctx;
    *step = finite_step(P);
    return EMC_OK;
}

static sparse_mat *finite_multiplier(void *P, const scaled_vec *f)
{
    (void)P;
    sparse_builder builder;
    sparse_builder_init(&builder, f->length, f->length);
    for (long i = 0; i < f->length; i++) {
        sparse_builder_add(&builder, i, f->numerator + i);
        sparse_builder_end_row(&builder, f->denominator);
    }
    return sparse_builder_finish(&builder, f->length);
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
};

emc_chain *observable_finite_chain(const emc_observable *f)
{
    return f->model.type == &finite_model ? f->model.chain : NULL;
}

emc_status emc_observable_new(emc_observable **o, emc_chain *P, const emc_vec *f, emc_context *ctx)
{
    emc_status status = require_vector(ctx, f, P->size, "the observable");
    if (status)
        return status;
    scaled_vec values;
    scaled_vec_init_vec(&values, f);
    *o = observable_new((chain_model){&finite_model, P}, &values);
    scaled_vec_clear(&values);
    return EMC_OK;
}

/* A NULL start stays NULL, once it is known to stand for one law. */
static emc_status finite_start(start_law **start, emc_chain *P, const emc_vec *probabilities,
                               emc_context *ctx)
{
    if (!probabilities)
        return require_one_closed_class(ctx, P);
    scaled_vec law = {0};
    emc_status status = chain_start(&law, P, probabilities, ctx);
    if (status)
        return status;
    *start = start_law_new(&law, &law, NULL);
    scaled_vec_clear(&law);
    return EMC_OK;
}

emc_status emc_average(emc_estimator **e, emc_chain *P, const emc_vec *f, emc_schedule times,
                       const emc_vec *start, emc_context *ctx)
{
    emc_observable *observable = NULL;
    start_law *law = NULL;
    emc_status status = emc_observable_new(&observable, P, f, ctx);
    if (!status)
        status = finite_start(&law, P, start, ctx);
    if (!status)
        status = estimator_new(e, observable, times, law, ctx);
    emc_observable_release(observable);
    start_law_release(law);
    return status;
}

emc_status estimator_first_law(scaled_vec *law, const emc_estimator *e, emc_context *ctx)
{
    if (!e->start)
        return *law = (vector){0}, chain_start(law, e->chain, NULL, ctx);
    scaled_vec_init_set(law, &e->start->law);
    emc_status status = chain_advance(law, e->chain, e->times.burn, ctx);
    if (status)
        scaled_vec_clear(law);
    return status;
}
