/* The functions whose values are real numbers. */
#include "lang/builtin.h"

static emc_status run_function(call *c, real_function function)
{
    scalar x = arg_scalar(c, 0);
    call_show_digits(c, arg_digits(c, 1));
    return c->status ? c->status : scalar_function(out_scalar(c), function, x, c->ctx);
}

static emc_status run_sqrt(call *c)
{
    return run_function(c, REAL_SQRT);
}

static emc_status run_exp(call *c)
{
    return run_function(c, REAL_EXP);
}

static emc_status run_log(call *c)
{
    return run_function(c, REAL_LOG);
}

static emc_status run_sin(call *c)
{
    return run_function(c, REAL_SIN);
}

static emc_status run_cos(call *c)
{
    return run_function(c, REAL_COS);
}

static emc_status run_tanh(call *c)
{
    return run_function(c, REAL_TANH);
}

static emc_status run_normal_cdf(call *c)
{
    return run_function(c, REAL_NORMAL_CDF);
}

static emc_status run_normal_quantile(call *c)
{
    return run_function(c, REAL_NORMAL_QUANTILE);
}

static emc_status run_pi(call *c)
{
    return run_function(c, REAL_PI);
}

static const builtin rows[] = {
    {"sqrt", "x, digits=", NULL, run_sqrt, "The square root.", "[sqrt(9/4), sqrt(2)]",
     "[3/2, sqrt(2)]"},
    {"exp", "x, digits=", NULL, run_exp, "The exponential.", "exp(1) * exp(2)", "exp(3)"},
    {"log", "x, digits=", NULL, run_log, "The natural logarithm.", "log(2, digits=6)", "0.693147"},
    {"sin", "x, digits=", NULL, run_sin, "The sine of an angle in radians.", "sin(pi / 6)", "1/2"},
    {"cos", "x, digits=", NULL, run_cos, "The cosine of an angle in radians.", "cos(1, digits=6)",
     "0.540302"},
    {"tanh", "x, digits=", NULL, run_tanh, "The hyperbolic tangent.", "tanh(1/2, digits=6)",
     "0.462117"},
    {"normal_cdf", "x, digits=", NULL, run_normal_cdf,
     "The probability that a standard normal variable is at most x.", "normal_cdf(1, digits=6)",
     "0.841345"},
    {"normal_quantile", "x, digits=", NULL, run_normal_quantile,
     "The inverse of normal_cdf, for 0 < x < 1.", "normal_quantile(0.975, digits=6)", "1.95996"},
    {"pi", "", NULL, run_pi, "The number 3.14159..., unless a definition takes its name.",
     "decimal(pi, 4)", "3.1416"},
    {0},
};

const builtin_topic reals_topic = {"Real numbers", rows};
