/* Gibbs samplers of normal laws, and autoregressions. */
#include "builtins/gaussian.h"

#include "builtins/estimator.h"
#include "builtins/latent.h"
#include "builtins/samplers.h"
#include "gaussian/rate.h"
#include "gaussian/start.h"
#include "linalg/dense/matrix.h"

static void release_gaussian(void *G)
{
    emc_gaussian_release(G);
}

/* A 1 by 1 matrix is a number on a chain of one number. */
static emc_label *matrix_value(const emc_gaussian *G, const emc_mat *A)
{
    return G->is_scalar ? label_from_scalar(*mat_at(A, 0, 0)) : value_from_mat(A);
}

static emc_status describe_gaussian(description *d, void *data, emc_context *ctx)
{
    const emc_gaussian *G = data;
    if (!G->is_autoregression) {
        describe_gibbs(d, value_object(&normal_type, emc_normal_retain(G->target)), &G->plan);
        return EMC_OK;
    }
    OWNED(emc_mat_release) emc_mat *transpose = NULL;
    TRY(gaussian_step_matrix(&transpose, G, ctx));
    OWNED(emc_mat_release) emc_mat *A = emc_transpose(transpose);
    const emc_vec *mean = G->target->mean;
    d->function = "autoregression";
    description_give(d, "A", matrix_value(G, A), PART_POSITIONAL);
    description_give(d, "noise", matrix_value(G, G->update->noise), PART_NAMED);
    description_give(d, "mean",
                     G->is_scalar ? label_from_scalar(mean->at[0]) : value_from_vec(mean),
                     PART_NAMED);
    return EMC_OK;
}

const value_type gaussian_type = {.base = {"a Gaussian chain", release_gaussian},
                                  .describe = describe_gaussian};

static emc_label *start_value(const start_law *start)
{
    if (!start->covariance)
        return value_from_vec(start->mean);
    return value_object(
        &normal_type, normal_adopt(emc_vec_retain(start->mean), emc_mat_retain(start->covariance)));
}

static emc_label *observable_value(scalar *constant, const emc_observable *f)
{
    if (f->model.type == &quadratic_model) {
        OWNED(emc_mat_release) emc_mat *H = gaussian_quadratic_form(f->model.chain, f->f);
        return value_from_mat(H);
    }
    OWNED(emc_vec_release) emc_vec *a = gaussian_coefficients(constant, f->model.chain, f->f);
    return value_from_vec(a);
}

void describe_gaussian_estimator(description *d, const emc_estimator *e, emc_context *ctx)
{
    SCALAR(constant);
    description_give(d, "chain",
                     value_object(&gaussian_type, emc_gaussian_retain(e->f->model.chain)),
                     PART_POSITIONAL);
    description_give(d, "f", observable_value(&constant, e->f), PART_POSITIONAL);
    description_give(d, "N", label_from_scalar(e->count), PART_VERBATIM);
    if (e->start)
        description_give(d, "start", start_value(e->start), PART_NAMED);
    scalar_simplify(&constant, ctx);
    description_give(d, "constant", label_from_scalar(constant),
                     scalar_is_zero(constant) ? PART_IMPLIED : PART_NAMED);
}

/* The form (x, 1) H (x, 1), in the smaller model if it is plainly affine. */
static emc_status observable_of_form(emc_observable **f, emc_gaussian *G, const emc_mat *H,
                                     emc_context *ctx)
{
    long d = G->dimension;
    bool is_affine = emc_mat_rows(H) == d + 1 && emc_mat_columns(H) == d + 1;
    for (long k = 0; k < d * d && is_affine; k++)
        is_affine = scalar_is_zero(*mat_at(H, k / d, k % d));
    if (!is_affine)
        return emc_gaussian_quadratic(f, G, H, ctx);
    OWNED(emc_vec_release) emc_vec *coefficients = emc_vec_new(d);
    for (long k = 0; k < d; k++)
        scalar_add(coefficients->at + k, *mat_at(H, k, d), *mat_at(H, d, k));
    return gaussian_affine_observable(f, G, coefficients, *mat_at(H, d, d), ctx);
}

static emc_status read_observable(emc_observable **f, call *c, long i, scalar constant)
{
    emc_gaussian *G = arg_object(c, 0, &gaussian_type);
    TRY(c->status);
    if (!arg_is(c, i, VALUE_FUNCTION) && !arg_is_nested(c, i)) {
        emc_vec *coefficients = arg_vec(c, i);
        TRY(c->status);
        return gaussian_affine_observable(f, G, coefficients, constant, c->ctx);
    }
    emc_mat *H =
        arg_is_nested(c, i) ? arg_mat(c, i) : arg_quadratic(c, i, G->dimension, G->is_scalar);
    TRY(c->status);
    TRY(require_square(c->ctx, H, "the quadratic form"));
    scalar *corner = mat_at(H, emc_mat_rows(H) - 1, emc_mat_rows(H) - 1);
    scalar_add(corner, *corner, constant);
    return observable_of_form(f, G, H, c->ctx);
}

emc_observable *arg_gaussian_observable(call *c, long i, scalar constant)
{
    emc_observable *f = NULL;
    arg_check(c, i, read_observable(&f, c, i, constant));
    return call_keep_observable(c, f);
}

/* A number stands for that number in each of d coordinates. */
static emc_vec *arg_repeated(call *c, long i, long d)
{
    if (!arg_is(c, i, VALUE_NUMBER))
        return arg_vec(c, i);
    emc_vec *v = call_keep_vec(c, emc_vec_new(d));
    for (long k = 0; k < d; k++)
        scalar_set(v->at + k, arg_scalar(c, i));
    return v;
}

static emc_mat *diagonal_matrix(call *c, scalar x, long d)
{
    emc_mat *A = call_keep_mat(c, emc_mat_new(d, d));
    for (long k = 0; k < d; k++)
        scalar_set(mat_at(A, k, k), x);
    return A;
}

/* A number stands for that multiple of the identity. */
static emc_mat *arg_square(call *c, long i, long d)
{
    return arg_is(c, i, VALUE_NUMBER) ? diagonal_matrix(c, arg_scalar(c, i), d) : arg_mat(c, i);
}

/* A normal law of a list, or of one number; NULL for any other value. */
static const emc_normal *normal_law(call *c, const emc_label *v)
{
    const emc_latent *law = value_data(v, &latent_type);
    if (!law || law->kind != EMC_NORMAL)
        return value_data(v, &normal_type);
    emc_vec *mean = emc_vec_new(1);
    scalar_set(mean->at, law->parameter[0]);
    emc_mat *variance = emc_mat_retain(diagonal_matrix(c, law->parameter[1], 1));
    return call_own(c, normal_adopt(mean, variance), normal_type.base.destroy);
}

static emc_gaussian_start arg_gaussian_start(call *c, long i, const emc_gaussian *G)
{
    emc_gaussian_start start = {0};
    if (arg_is(c, i, VALUE_LIST) || (arg_is(c, i, VALUE_NUMBER) && G && G->is_scalar))
        start.point = arg_repeated(c, i, 1);
    else if (c->argument[i] && !(start.law = normal_law(c, c->argument[i])))
        arg_expected(c, i, "a point or a normal law");
    return start;
}

/* On a chain of one number, it is a law of one number. */
static emc_status give_law(call *c, const emc_gaussian *G, emc_normal *law)
{
    if (!G->is_scalar)
        return call_give(c, value_object(&normal_type, emc_normal_retain(law)));
    return latent_new(out_object(c, &latent_type), EMC_NORMAL, law->mean->at[0],
                      *mat_at(law->covariance, 0, 0), c->ctx);
}

static emc_status run_autoregression(call *c)
{
    emc_mat *A = arg_square(c, 0, 1);
    TRY(c->status);
    TRY(arg_check(c, 0, require_square(c->ctx, A, "the matrix")));
    emc_mat *noise = arg_square(c, 1, emc_mat_rows(A));
    emc_vec *mean = arg_repeated(c, 2, emc_mat_rows(A));
    emc_gaussian *G;
    TRY(c->status);
    TRY(emc_autoregression(&G, A, noise, mean, c->ctx));
    G->is_scalar = arg_is(c, 0, VALUE_NUMBER);
    return call_give(c, value_object(&gaussian_type, G));
}

static emc_status run_stationary(call *c)
{
    const emc_gaussian *G = arg_object(c, 0, &gaussian_type);
    return give_law(c, G, G->target);
}

static emc_status run_gibbs(call *c)
{
    emc_normal *target = arg_object(c, 0, &normal_type);
    emc_scan scan = arg_scan(c, 1);
    if (c->status)
        return c->status;
    return emc_gaussian_gibbs(out_object(c, &gaussian_type), target, &scan, c->ctx);
}

static emc_status run_average(call *c)
{
    emc_gaussian *G = arg_object(c, 0, &gaussian_type);
    emc_observable *f = arg_gaussian_observable(c, 1, arg_scalar(c, 6));
    emc_schedule times = arg_schedule(c);
    emc_gaussian_start start = arg_gaussian_start(c, 3, G);
    TRY(c->status);
    emc_estimator **e = out_object(c, &estimator_type);
    return finish_average(c, gaussian_observable_average(e, f, times, start, c->ctx), e);
}

emc_status run_gaussian_termwise(call *c)
{
    long count = 0;
    emc_estimator *e = arg_any_estimator(c, 0);
    if (arg_is(c, 1, VALUE_FUNCTION))
        return arg_expected(c, 1, "a list of coordinates, as the chain is Gaussian");
    long *given = arg_longs(c, 1, 0, LONG_MAX, &count);
    if (c->status)
        return c->status;
    return arg_check(
        c, 1, emc_gaussian_termwise(out_object(c, &estimator_type), e, given, count, c->ctx));
}

static emc_status run_marginal(call *c)
{
    emc_gaussian *G = arg_object(c, 0, &gaussian_type);
    emc_gaussian_start start = arg_gaussian_start(c, 1, G);
    scalar t = arg_count(c, 2, 0);
    OWNED(emc_normal_release) emc_normal *law = NULL;
    TRY(c->status);
    TRY(gaussian_marginal(&law, G, start, t, c->ctx));
    return give_law(c, G, law);
}

static emc_status run_rate(call *c)
{
    emc_gaussian *G = arg_object(c, 0, &gaussian_type);
    call_show_digits(c, arg_digits(c, 1));
    return c->status ? c->status : gaussian_convergence_rate(out_scalar(c), G, c->ctx);
}

#define PAIR "gibbs(normal([0, 0], [[1, 1/2], [1/2, 1]]))"

static const builtin rows[] = {
    {"gibbs", GIBBS_PARAMETERS, &normal_type, run_gibbs,
     "The Gibbs sampler of a normal law. On it an observable is a linear or quadratic function, or "
     "a list of coefficients; a summary is "
     "a list of coordinates; and a start is a point or a normal law.",
     "autocorr(" PAIR ", [1, 0], 1)", "1/4"},
    {"autoregression", "A, noise=1, mean=0", NULL, run_autoregression,
     "The Gaussian chain X' - mean = A (X - mean) + noise, of one number or, for a matrix A, of a "
     "list. `noise` is a variance or a covariance matrix, which may be singular.",
     "autocorr(autoregression(1/2), x -> x^2, 1)", "1/4"},
    {"stationary", "G", &gaussian_type, run_stationary, "The stationary law of a Gaussian chain.",
     "stationary(autoregression(1/2, mean=1))", "normal(1, 4/3)"},
    {"average", "G, f, N, start=, burn=0, thin=1, constant=0", &gaussian_type, run_average,
     "The mean of f + constant at the N times burn, burn + thin, ... of a Gaussian chain. A "
     "quadratic f needs the stationary start.",
     "variance(average(" PAIR ", [1, 0], 2))", "5/8"},
    {"marginal", "G, start, t", &gaussian_type, run_marginal,
     "The normal law of X_t, for a Gaussian chain with a systematic scan.",
     "marginal(" PAIR ", [0, 4], 1)", "normal([2, 1], [[3/4, 3/8], [3/8, 15/16]])"},
    {"convergence_rate", "G, digits=", &gaussian_type, run_rate,
     "The largest eigenvalue modulus of the map that one step of a Gaussian chain applies to the "
     "mean.",
     "convergence_rate(" PAIR ")", "1/4"},
    {0},
};

const builtin_topic gaussian_topic = {"Gaussian chains", rows};
