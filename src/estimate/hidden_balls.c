/* The forward and backward passes in balls. Nothing is subtracted, so each step loses no more than
 * a rounding, and a ball's exponent is as wide as the probability of a long path needs. */
#include "base/memory.h"
#include "estimate/hidden.h"
#include "linalg/sparse/ball_operator.h"
#include "linalg/sparse/real_steps.h"
#include "number/real/deferred.h"

#include <string.h>

/* A copy of a hidden path, whose start is in the computation's inputs. */
typedef struct {
    linear_operator A;
    emc_partition *g;
    observation seen;
    bool smooths;
} inference;

static void inference_free(void *data)
{
    inference *job = data;
    operator_clear(&job->A);
    emc_partition_release(job->g);
    observation_clear(&job->seen);
    deallocate(job);
}

static bool is_seen(const observation *seen, long t, long i)
{
    return seen->g->block[i] == seen->block[t];
}

bool hidden_path_support(bool *support, const hidden_path *h)
{
    long n = h->start.length, T = h->seen.length;
    OWNED(deallocate) bool *later = allocate(n, sizeof *later);
    OWNED(journey_free) journey *forward = journey_new(h->steps.A, true, 1);
    OWNED(journey_free) journey *backward = journey_new(h->steps.A, false, 1);
    for (long i = 0; i < n; i++)
        support[i] = !scalar_is_zero(vector_weight(&h->start, i));
    for (long t = 0; t < T; t++) {
        if (t > 0)
            journey_spread(support + t * n, support + (t - 1) * n, forward);
        for (long i = 0; i < n; i++)
            support[t * n + i] &= is_seen(&h->seen, t, i);
    }
    for (long t = T - 1; t > 0; t--) {
        journey_spread(later, support + t * n, backward);
        for (long i = 0; i < n; i++)
            support[(t - 1) * n + i] &= later[i];
    }
    return memchr(support, true, n);
}

static void keep_seen(arb_ptr x, const observation *seen, long t)
{
    for (long i = 0; i < seen->g->size; i++)
        if (!is_seen(seen, t, i))
            arb_zero(x + i);
}

static void sum_balls(arb_t sum, arb_srcptr x, long n, long precision)
{
    arb_zero(sum);
    for (long i = 0; i < n; i++)
        arb_add(sum, sum, x + i, precision);
}

/* Turns each alpha_t into the law at that time. */
static void pass_backward(arb_ptr laws, const inference *job, precisions at)
{
    long n = job->g->size;
    OWNED(ball_operator_free) ball_operator *step = ball_operator_new(&job->A, BALLS_BACKWARD, at);
    arb_ptr beta = _arb_vec_init(n);
    BALL(total);
    for (long i = 0; i < n; i++)
        arb_one(beta + i);
    for (long t = job->seen.length - 1; t >= 0; t--) {
        arb_ptr law = laws + t * n;
        for (long i = 0; i < n; i++)
            arb_mul(law + i, law + i, beta + i, at.working);
        sum_balls(total, law, n, at.working);
        _arb_vec_scalar_div(law, law, n, total, at.working);
        keep_seen(beta, &job->seen, t);
        ball_operator_apply(beta, step, beta);
    }
    _arb_vec_clear(beta, n);
}

static void enclose_inference(arb_ptr result, routine_arguments given, long precision)
{
    enum { GUARD_BITS = 8 };
    const inference *job = given.of->data;
    long n = job->g->size;
    precisions at = {precision, precision + (long)FLINT_BIT_COUNT(job->seen.length) + GUARD_BITS};
    OWNED(ball_operator_free) ball_operator *step = ball_operator_new(&job->A, BALLS_FORWARD, at);
    arb_ptr alpha = _arb_vec_init(n);
    _arb_vec_set(alpha, given.input, n);
    for (long t = 0; t < job->seen.length; t++) {
        if (t > 0)
            ball_operator_apply(alpha, step, alpha);
        keep_seen(alpha, &job->seen, t);
        if (job->smooths)
            _arb_vec_set(result + t * n, alpha, n);
    }
    if (job->smooths)
        pass_backward(result, job, at);
    else
        sum_balls(result, alpha, n, at.working);
    _arb_vec_clear(alpha, n);
}

static emc_status settle_inference(scalar *result, routine_arguments given, emc_context *ctx)
{
    const inference *job = given.of->data;
    hidden_path h = {.seen = job->seen, .steps = {.A = &job->A}};
    vector_from_weights(&h.start, given.input, job->g->size, SCALAR_ONE);
    emc_status status = hidden_path_infer(result, &h, job->smooths, ctx);
    vector_clear(&h.start);
    return status;
}

/* The numbers grow with each step, and smoothing reduces each of them. */
static double exact_cost(const hidden_path *h, bool smooths, const emc_context *ctx)
{
    enum { CYCLES_OF_A_BIT = 20 };
    const linear_operator *A = h->steps.A;
    double T = (double)h->seen.length, bits = 0;
    for (long l = 0; l < A->links; l++)
        bits += T * (double)(sparse_step_bits(A->link[l].factor, 1 << 20) - 1);
    double numbers = (double)h->start.length * (smooths ? T : 1);
    if (bits > (double)ctx->limit[EMC_MAX_BITS] ||
        numbers * bits / 8 > (double)ctx->limit[EMC_MAX_MEMORY])
        return INFINITY;
    return T * operator_cost(A) * (CYCLES_OF_A_BIT + bits / FLINT_BITS) +
           CYCLES_OF_A_BIT * numbers * bits;
}

static bool is_fraction(scalar x)
{
    return scalar_is_rational(x) || scalar_is_deferred(x);
}

static bool has_only_fractions(const vector *v)
{
    for (long i = 0; i < v->length; i++)
        if (!is_fraction(vector_weight(v, i)))
            return false;
    return is_fraction(vector_scale(v));
}

bool hidden_path_defer(scalar *result, const hidden_path *h, bool smooths, const emc_context *ctx)
{
    static const routine inferring = {
        .enclose = enclose_inference, .settle = settle_inference, .free_data = inference_free};
    long n = h->start.length, T = h->seen.length;
    if (isinf(ctx->patience) || !operator_is_rational(h->steps.A) || !has_only_fractions(&h->start))
        return false;
    double exact = exact_cost(h, smooths, ctx);
    double balls = (double)T * ball_operator_cost(h->steps.A) * (smooths ? 3 : 1);
    if (!should_defer(ctx, exact, BALL_CYCLES * balls))
        return false;
    inference *job = allocate(1, sizeof *job);
    *job = (inference){.g = emc_partition_retain((emc_partition *)h->seen.g), .smooths = smooths};
    job->seen = (observation){job->g, T, allocate(T, sizeof *job->seen.block)};
    memcpy(job->seen.block, h->seen.block, T * sizeof *job->seen.block);
    operator_init_series(&job->A, h->steps.A, 1);
    OWNED(computation_release)
    computation *c = computation_new((computation_plan){.routine = &inferring,
                                                        .data = job,
                                                        .inputs = n,
                                                        .outputs = smooths ? T * n : 1,
                                                        .cost = balls,
                                                        .exact_cost = exact});
    vector_get_entries(c->input, &h->start, ctx);
    computation_get_outputs(result, c, 0, c->outputs);
    return true;
}
