/* The built-ins that speak of all values: families of parameters, limits and derivatives. */
#include "builtins/models.h"

#include "lang/parameters/family.h"

enum { MOST_PARAMETERS = 400 };

static long arg_size(call *c, bool is_square)
{
    long n = arg_long(c, 0, 1, LONG_MAX);
    if (c->status == EMC_OK && (double)n * (double)(is_square ? n : 1) > MOST_PARAMETERS) {
        context_set_invalid(c->ctx, "that is past the fixed limit of %d parameters",
                            MOST_PARAMETERS);
        arg_check(c, 0, mark_fixed_limit(c->ctx));
    }
    return n;
}

/* A parameter's name is an expression for it, so that a formula can be pasted. */
static void declare(call *c, scalar *x, long index, scalar usual, text_buffer *name)
{
    call_family_parameter(c, x, index, text_view(name), usual);
    text_clear(name);
}

/* Positive probabilities, each a parameter but for the one at `rest`. */
static emc_status declare_law(call *c, scalar *p, long n, long rest, long row, const char *of)
{
    text_buffer name = {0};
    SCALAR(usual);
    scalar_set(p + rest, SCALAR_ONE);
    for (long j = 0; j < n; j++) {
        if (j == rest)
            continue;
        scalar_div_si(&usual, SCALAR_ONE, n + (j + 2 * FLINT_MAX(row, 0)) % 3);
        text_add(&name, of);
        if (row >= 0)
            text_printf(&name, "[%ld]", row);
        text_printf(&name, "[%ld]", j);
        declare(c, p + j, FLINT_MAX(row, 0) * n + j, usual, &name);
        TRY(call_family_require(c, p[j]));
        scalar_sub(p + rest, p[rest], p[j]);
    }
    return call_family_require(c, p[rest]);
}

/* The flows between the states, up to a common factor, which no entry depends on. */
static emc_status declare_flows(call *c, emc_mat *A, const char *of)
{
    long n = emc_mat_rows(A);
    text_buffer name = {0};
    SCALAR(total);
    for (long i = 0; i < n; i++) {
        for (long j = i; j < n; j++) {
            text_printf(&name, "(stationary(%s)[%ld] * %s[%ld][%ld])", of, i, of, i, j);
            declare(c, mat_at(A, i, j), i * n + j, scalar_small(1 + (i + 2 * j) % 3), &name);
            TRY(call_family_require(c, *mat_at(A, i, j)));
            scalar_set(mat_at(A, j, i), *mat_at(A, i, j));
        }
        scalar_clear(&total);
        for (long j = 0; j < n; j++)
            scalar_add(&total, total, *mat_at(A, i, j));
        for (long j = 0; j < n; j++)
            scalar_div(mat_at(A, i, j), *mat_at(A, i, j), total);
    }
    return EMC_OK;
}

static emc_status run_any_chain(call *c)
{
    long n = arg_size(c, true);
    bool is_reversible = arg_choice(c, 1, "positive|reversible");
    const char *name = call_family_name(c);
    TRY(c->status);
    emc_mat *A = call_keep_mat(c, emc_mat_new(n, n));
    if (is_reversible)
        TRY(declare_flows(c, A, name));
    for (long i = 0; i < n && !is_reversible; i++)
        TRY(declare_law(c, mat_at(A, i, 0), n, i, i, name));
    return emc_chain_new(out_object(c, &chain_type), A, NULL, c->ctx);
}

static emc_status run_any_weights(call *c)
{
    long n = arg_size(c, false);
    const char *name = call_family_name(c);
    TRY(c->status);
    return declare_law(c, (*out_vec(c) = emc_vec_new(n))->at, n, n - 1, -1, name);
}

static emc_status run_any_numbers(call *c)
{
    long n = arg_size(c, false);
    const char *of = call_family_name(c);
    TRY(c->status);
    emc_vec *x = *out_vec(c) = emc_vec_new(n);
    text_buffer name = {0};
    for (long i = 0; i < n; i++) {
        text_printf(&name, "%s[%ld]", of, i);
        declare(c, x->at + i, i, scalar_small(i * (i + 1) / 2), &name);
    }
    return EMC_OK;
}

/* The evaluator takes the calls whose second argument is a name. */
static emc_status refuse_unnamed(call *c)
{
    return arg_fail(c, 1, "the second argument must be the name of a variable");
}

static const builtin rows[] = {
    {"any_chain", "n, kind=\"positive\"", NULL, run_any_chain,
     "Every chain on n states with positive entries, or every \"reversible\" one. Like the next "
     "two, it is the whole right side of a definition.",
     "Q = any_chain(2)\nstationary(Q)[0]", "Q[1][0] / (Q[0][1] + Q[1][0])"},
    {"any_weights", "n", NULL, run_any_weights, "Every list of n positive probabilities.",
     "w = any_weights(3)\nw", "[w[0], w[1], 1 - w[0] - w[1]]"},
    {"any_numbers", "n", NULL, run_any_numbers, "Every list of n real numbers.",
     "f = any_numbers(2)\nvariance(dist(0..1, [1, 1]), f)", "(f[0] - f[1])^2 / 4"},
    {"derivative", "formula, p", NULL, refuse_unnamed,
     "The derivative by the variable named p, at its value. There is none at a kink.",
     "[derivative(x^3, x) for x in 1..2]", "[3, 12]"},
    {0},
};

const builtin_topic parameters_topic = {"Parameters", rows};
