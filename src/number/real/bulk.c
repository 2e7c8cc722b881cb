#include "number/real/bulk.h"

#include "base/memory.h"
#include "number/real/deferred.h"
#include "number/real/operation.h"

emc_status require_balls(emc_context *ctx, double count, const char *what)
{
    enum { BYTES = 128 }; /* of a ball, and the scalars and labels that hold it */
    return require_within(ctx, EMC_MAX_MEMORY, isinf(ctx->patience) ? 0 : BYTES * count, what);
}

/* The inputs are the two factors of each term in turn. */
static void run_dot(void *dot, routine_arguments given, field *K)
{
    for (long k = 0; k < given.of->inputs; k += 2)
        K->addmul(dot, element(K, given.input, k), element(K, given.input, k + 1), K);
}

static void enclose_dot(arb_ptr dot, routine_arguments given, long precision)
{
    arb_srcptr factors = given.input;
    arb_dot(dot, NULL, 0, factors, 2, factors + 1, 2, given.of->inputs / 2, precision);
}

static emc_status settle_dot(scalar *dot, routine_arguments given, emc_context *ctx)
{
    const scalar *factors = given.input;
    SCALAR_SUM(sum);
    for (long k = 0; k < given.of->inputs; k += 2)
        scalar_sum_addmul(&sum, factors[k], factors[k + 1]);
    scalar_sum_take(dot, &sum);
    return require_within(ctx, EMC_MAX_BITS, (double)scalar_bits(*dot), "the sum");
}

static bool has_term(const vector *u, const vector *v, long i)
{
    return !scalar_is_zero(vector_weight(u, i)) && !(v && scalar_is_zero(vector_weight(v, i)));
}

void bulk_dot(scalar *dot, const vector *u, const vector *v)
{
    static const routine summing = {.run = run_dot,
                                    .enclose = enclose_dot,
                                    .settle = settle_dot,
                                    .same_data = same_number_as_data};
    long terms = 0;
    for (long i = 0; i < u->length; i++)
        terms += has_term(u, v, i);
    OWNED(computation_release)
    computation *c = computation_new((computation_plan){
        .routine = &summing, .inputs = 2 * terms, .outputs = 1, .cost = (double)terms});
    for (long i = 0, k = 0; i < u->length; i++) {
        if (has_term(u, v, i)) {
            scalar_set(c->input + k++, vector_weight(u, i));
            scalar_set(c->input + k++, v ? vector_weight(v, i) : SCALAR_ONE);
        }
    }
    if (!scalars_are_rational(c->input, c->inputs)) {
        computation_get_outputs(dot, c, 0, 1);
        return;
    }
    SCALAR_SUM(sum);
    for (long k = 0; k < c->inputs; k += 2)
        scalar_sum_addmul(&sum, c->input[k], c->input[k + 1]);
    scalar_sum_take(dot, &sum);
}

bool defer_power(scalar *z, scalar x, scalar k, const emc_context *ctx)
{
    if (ctx->patience > PATIENCE_FOR_DIGITS || !scalar_is_rational(x) || !scalar_is_integer(k) ||
        (double)(scalar_bits(x) - 1) * fabs(fmpz_get_d(&k.fraction.num)) <= PATIENCE_FOR_DIGITS ||
        scalar_bits(k) >= FLINT_BITS)
        return false;
    real_operate(z, OPERATION_POWER, x, k);
    return true;
}

typedef struct {
    const char *what;
    double bits, bytes; /* that the longest product, and all of them, take at least */
    long parent[];
} tree;

static void enclose_products(arb_ptr w, routine_arguments given, long precision)
{
    const tree *T = given.of->data;
    precision += (long)FLINT_BIT_COUNT(given.of->outputs) + 2;
    arb_one(w);
    for (long i = 1; i < given.of->outputs; i++) {
        arb_mul_fmpz(w + i, w + T->parent[i], &given.of->input[i].fraction.num, precision);
        arb_div_fmpz(w + i, w + i, &given.of->input[i].fraction.den, precision);
    }
}

static emc_status settle_products(scalar *w, routine_arguments given, emc_context *ctx)
{
    const tree *T = given.of->data;
    size_tally tally = {.what = T->what};
    TRY(require_within(ctx, EMC_MAX_BITS, T->bits, T->what));
    TRY(require_within(ctx, EMC_MAX_MEMORY, T->bytes, T->what));
    w[0] = SCALAR_ONE;
    for (long i = 1; i < given.of->outputs; i++) {
        scalar_mul(w + i, w[T->parent[i]], given.of->input[i]);
        TRY(tally_scalar(&tally, w[i], ctx));
    }
    return EMC_OK;
}

/* A fraction is at least as long as its logarithm, and at most as long as its factors together.
 * Returns the sum of the latter. */
static double measure_products(tree *T, const scalar *ratio, long count)
{
    OWNED(deallocate) double *size = allocate(count, sizeof *size);
    OWNED(deallocate) double *length = allocate(count, sizeof *length);
    double total = 0;
    for (long i = 1; i < count; i++) {
        size[i] = size[T->parent[i]] + scalar_log2(ratio[i]);
        length[i] = length[T->parent[i]] + (double)scalar_bits(ratio[i]) - 1;
        T->bits = fmax(T->bits, fabs(size[i]));
        T->bytes += fabs(size[i]) / 8;
        total += length[i];
    }
    return total;
}

bool defer_products(vector *w, const long *parent, const scalar *ratio, long count,
                    const char *what, const emc_context *ctx)
{
    enum { OPERATIONS = 10 }; /* that each product meets in all; a bit costs about a cycle */
    static const routine multiplying = {
        .enclose = enclose_products, .settle = settle_products, .free_data = deallocate};
    OWNED(deallocate) tree *T = allocate(1, sizeof *T + count * sizeof *T->parent);
    T->what = what;
    for (long i = 1; i < count; i++)
        T->parent[i] = parent ? parent[i] : i - 1;
    double exact = measure_products(T, ratio, count);
    if (T->bits > (double)ctx->limit[EMC_MAX_BITS] || T->bytes > (double)ctx->limit[EMC_MAX_MEMORY])
        exact = INFINITY;
    if (!should_defer(ctx, exact, OPERATIONS * BALL_CYCLES * (double)count))
        return false;
    OWNED(computation_release)
    computation *c = computation_new((computation_plan){.routine = &multiplying,
                                                        .data = TAKE(T),
                                                        .inputs = count,
                                                        .outputs = count,
                                                        .cost = 2 * (double)count,
                                                        .exact_cost = exact});
    computation_set_inputs(c, 1, ratio + 1, count - 1);
    OWNED(deallocate) scalar *views = scalars_new(count);
    for (long i = 0; i < count; i++)
        views[i] = computation_output(c, i);
    vector_from_weights(w, views, count, SCALAR_ONE);
    return true;
}
