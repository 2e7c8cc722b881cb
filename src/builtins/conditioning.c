/* Laws of estimators, and conditioning on the path of a summary. */
#include "builtins/estimator.h"
#include "builtins/latent.h"
#include "builtins/models.h"

#include "estimate/estimator.h"
#include "estimate/observation.h"

/* A summary over the states of the estimator in argument 0. */
static emc_partition *arg_path_summary(call *c, long i, const emc_estimator *e, const char *name)
{
    if (!e || arg_check(c, 0, require_finite_estimator(c->ctx, e, name)))
        return NULL;
    return arg_summary(c, i, chain_space(e->chain));
}

static emc_status run_law(call *c)
{
    emc_estimator *e = arg_estimator(c, 0), *other = arg_estimator(c, 1);
    if (c->status)
        return c->status;
    emc_dist **law = out_object(c, &dist_type);
    return other ? emc_joint_law(law, e, other, c->ctx) : emc_law(law, e, c->ctx);
}

static emc_status run_pathwise(call *c)
{
    emc_estimator *e = arg_any_estimator(c, 0);
    if (e && observable_space(e->f))
        return run_latent_pathwise(c);
    emc_partition *g = arg_path_summary(c, 1, e, "pathwise");
    return c->status ? c->status : emc_pathwise(out_object(c, &estimator_type), e, g, c->ctx);
}

static emc_status run_residual_variance(call *c)
{
    emc_estimator *e = arg_any_estimator(c, 0);
    if (e && observable_space(e->f))
        return run_latent_residual_variance(c);
    emc_partition *g = arg_path_summary(c, 1, e, "residual_variance");
    return c->status ? c->status : estimator_residual_variance(out_scalar(c), e, g, c->ctx);
}

static emc_status run_given(call *c)
{
    emc_estimator *e = arg_estimator(c, 0);
    emc_partition *g = arg_path_summary(c, 1, e, "given");
    emc_label *observed = arg_labels(c, 2);
    return c->status ? c->status : emc_given(out_object(c, &dist_type), e, g, observed, c->ctx);
}

#define HIDDEN_PARAMETERS "J, g, observed, start="

typedef struct {
    emc_chain *J;
    emc_partition *g;
    emc_label *observed;
    emc_vec *start;
} hidden_arguments;

static hidden_arguments args_hidden(call *c)
{
    hidden_arguments a = {.J = arg_chain(c, 0)};
    a.g = arg_summary(c, 1, chain_space(a.J));
    a.observed = arg_labels(c, 2);
    a.start = arg_start(c, 3, a.J);
    return a;
}

static emc_status run_smooth(call *c)
{
    hidden_arguments a = args_hidden(c);
    return c->status ? c->status : emc_smooth(out_mat(c), a.J, a.g, a.observed, a.start, c->ctx);
}

static emc_status run_likelihood(call *c)
{
    hidden_arguments a = args_hidden(c);
    return c->status ? c->status
                     : observed_likelihood(out_scalar(c), a.J, a.g, a.observed, a.start, c->ctx);
}

static emc_status run_best_path(call *c)
{
    hidden_arguments a = args_hidden(c);
    if (c->status)
        return c->status;
    long length = tuple_length(a.observed), *path = call_allocate(c, length, sizeof *path);
    TRY(emc_best_path(path, a.J, a.g, a.observed, a.start, c->ctx));
    return call_give(c, space_select(chain_space(a.J), path, length));
}

#define RING "chain([[0, 1, 0], [0, 1/2, 1/2], [1/2, 0, 1/2]])"

static const builtin rows[] = {
    {"law", "e, other=", NULL, run_law,
     "The whole distribution of an estimator, values ascending; or that of the pair, for two with "
     "the same chain and start. It is built from path probabilities alone.",
     "law(average(chain([[3/4, 1/4], [1/4, 3/4]]), [0, 1], 2))",
     "dist([0, 1/2, 1], [3/8, 1/4, 3/8])"},
    {"pathwise", "e, g", NULL, run_pathwise,
     "The mean of e given g at all N averaged times. Its variance is never larger than e's.",
     "variance(pathwise(average(" RING ", [0, 1, 2], 2), [0, 1, 1]))", "4/25"},
    {"residual_variance", "e, g", NULL, run_residual_variance,
     "The mean of the variance of e given g at all N averaged times: what pathwise removes.",
     "residual_variance(average(" RING ", [0, 1, 2], 2), [0, 1, 1])", "1/10"},
    {"given", "e, g, observed", NULL, run_given,
     "The distribution of e when g took the N observed values.",
     "given(average(" RING ", [0, 1, 2], 2), [0, 1, 1], [1, 1])",
     "dist([1, 3/2, 2], [1/3, 1/3, 1/3])"},
    {"smooth", HIDDEN_PARAMETERS, NULL, run_smooth,
     "For each time 0..N-1, the law of the state given all the observed values of g.",
     "smooth(" RING ", [0, 1, 1], [1, 1])", "[[0, 2/3, 1/3], [0, 1/3, 2/3]]"},
    {"likelihood", HIDDEN_PARAMETERS, NULL, run_likelihood,
     "The probability that g takes the observed values at the times 0..N-1.",
     "likelihood(" RING ", [0, 1, 1], [1, 1])", "3/5"},
    {"best_path", HIDDEN_PARAMETERS, NULL, run_best_path,
     "The most probable path of states given the observed values; of several, the first in state "
     "order.",
     "best_path(" RING ", [0, 1, 1], [1, 1, 0])", "[1, 2, 0]"},
    {0},
};

const builtin_topic conditioning_topic = {"Laws and conditioning on a path", rows};
