/* All the numbers are positive, so a sum of k products in doubles is low by less than the factor
 * 1 - (k + 1) 2^-53, apart from underflow. The entries are raised by more than that beforehand, and
 * every sum by more than underflow can take. doc/algorithms/diagnostics.md has the rest. */
#include "diagnostics/tilt.h"

#include "base/memory.h"
#include "number/real/computation.h"

#include <math.h>
#include <string.h>

enum {
    PRECISION = 128,
    MOST_SQUARED = 16, /* states in a chain whose tilted matrix is raised to its power */
    LEAST_STEPS = 512, /* that a larger one may take, however much they cost */
};

static const double most_work = 3e7;     /* products, past the least steps */
static const double close_enough = 0.02; /* in the logarithm of the bound */
static const double tiny = 0x1p-1000;

struct upper_chain {
    const linear_operator *step;
    long states;
    double *first;
    double **entry; /* for each link, with its coefficient */
    long *offset;   /* of each node's vector in `work`, and of their end */
    double *work;
};

double upper_double(const arb_t x)
{
    BALL(top);
    arb_get_abs_ubound_arf(arb_midref(top), x, PRECISION);
    return arb_is_finite(x) ? fmax(arf_get_d(arb_midref(top), ARF_RND_UP), tiny) : INFINITY;
}

static emc_status round_link(double *entry, const operator_link *link, long links, emc_context *ctx)
{
    const sparse_mat *A = link->factor;
    BALL(coefficient);
    BALL(of_row);
    BALL(x);
    TRY(scalar_approximate(coefficient, link->coefficient, FLINT_BITS, ctx));
    for (long i = 0; i < A->rows; i++) {
        TRY(scalar_approximate(x, sparse_total(A, i), FLINT_BITS, ctx));
        arb_set_d(of_row, 1 + (double)(A->start[i + 1] - A->start[i] + links + 3) * 0x1p-52);
        arb_mul(of_row, of_row, coefficient, FLINT_BITS);
        arb_div(of_row, of_row, x, FLINT_BITS);
        for (long k = A->start[i]; k < A->start[i + 1]; k++) {
            TRY(scalar_approximate(x, sparse_weight(A, k), FLINT_BITS, ctx));
            arb_mul(x, x, of_row, FLINT_BITS);
            entry[k] = upper_double(x);
        }
    }
    return EMC_OK;
}

static emc_status round_law(double *upper, const vector *law, emc_context *ctx)
{
    BALL(scale);
    BALL(x);
    TRY(scalar_approximate(scale, vector_scale(law), FLINT_BITS, ctx));
    for (long i = 0; i < law->length; i++) {
        TRY(scalar_approximate(x, vector_weight(law, i), FLINT_BITS, ctx));
        arb_div(x, x, scale, FLINT_BITS);
        upper[i] = upper_double(x);
    }
    return EMC_OK;
}

emc_status upper_chain_new(upper_chain **U, const linear_operator *step, const vector *first,
                           emc_context *ctx)
{
    OWNED(upper_chain_free) upper_chain *made = allocate(1, sizeof *made);
    *made = (upper_chain){step, first->length, allocate(first->length, sizeof(double)),
                          allocate(step->links, sizeof(double *)),
                          .offset = allocate(step->nodes + 1, sizeof(long))};
    TRY(round_law(made->first, first, ctx));
    for (long k = 0; k < step->links; k++) {
        const operator_link *link = step->link + k;
        made->entry[k] = allocate(sparse_entries(link->factor), sizeof(double));
        TRY(round_link(made->entry[k], link, step->links, ctx));
        made->offset[link->from + 1] = link->factor->rows;
        made->offset[link->to + 1] = link->factor->columns;
    }
    for (long node = 0; node < step->nodes; node++)
        made->offset[node + 1] += made->offset[node];
    made->work = allocate(made->offset[step->nodes], sizeof(double));
    *U = TAKE(made);
    return EMC_OK;
}

void upper_chain_free(upper_chain *U)
{
    if (!U)
        return;
    for (long k = 0; k < U->step->links; k++)
        deallocate(U->entry[k]);
    deallocate(U->entry);
    deallocate(U->first);
    deallocate(U->offset);
    deallocate(U->work);
    deallocate(U);
}

/* Replaces v by an upper bound on B D v. */
static void apply(double *v, const upper_chain *U, const double *factor)
{
    const linear_operator *B = U->step;
    double *last = U->work + U->offset[B->nodes - 1];
    memset(U->work, 0, U->offset[B->nodes - 1] * sizeof(double));
    for (long i = 0; i < U->states; i++)
        last[i] = factor[i] * v[i] + tiny;
    for (long l = B->links - 1; l >= 0; l--) {
        const sparse_mat *A = B->link[l].factor;
        const double *x = U->work + U->offset[B->link[l].to], *entry = U->entry[l];
        double *y = U->work + U->offset[B->link[l].from];
        for (long i = 0; i < A->rows; i++) {
            double sum = tiny;
            for (long k = A->start[i]; k < A->start[i + 1]; k++)
                sum += entry[k] * x[A->column[k]];
            y[i] += sum;
        }
    }
    memcpy(v, U->work, U->states * sizeof *v);
}

/* Takes some steps, with the vector kept as v 2^exponent. False if it overflows. */
static bool advance(double *v, long *exponent, const upper_chain *U, const double *factor,
                    long steps)
{
    for (long t = 0; t < steps; t++) {
        double sum = 0;
        apply(v, U, factor);
        for (long i = 0; i < U->states; i++)
            sum += v[i];
        if (!isfinite(sum))
            return false;
        if (sum > 0x1p-100 && sum < 0x1p100)
            continue;
        for (long i = 0; i < U->states; i++)
            v[i] = fmax(scalbn(v[i], -ilogb(sum)), tiny);
        *exponent += ilogb(sum);
    }
    return true;
}

/* p D v, for an array of balls v. */
static void start_with(arb_t bound, const upper_chain *U, const double *factor, arb_srcptr v)
{
    BALL(p);
    BALL(term);
    arb_zero(bound);
    for (long i = 0; i < U->states; i++) {
        arb_set_d(p, U->first[i]);
        arb_set_d(term, factor[i]);
        arb_mul(term, term, p, PRECISION);
        arb_addmul(bound, term, v + i, PRECISION);
    }
}

static void product_by_squaring(arb_t bound, const upper_chain *U, const double *factor, long N)
{
    long n = U->states;
    arb_mat_t tilted;
    arb_mat_init(tilted, n, n);
    for (long j = 0; j < n; j++) {
        double column[MOST_SQUARED] = {0};
        column[j] = 1;
        apply(column, U, factor);
        for (long i = 0; i < n; i++)
            arb_set_d(arb_mat_entry(tilted, i, j), column[i]);
    }
    arb_mat_pow_ui(tilted, tilted, N - 1, PRECISION);
    arb_ptr v = _arb_vec_init(n);
    for (long i = 0; i < n; i++)
        for (long j = 0; j < n; j++)
            arb_add(v + i, v + i, arb_mat_entry(tilted, i, j), PRECISION);
    start_with(bound, U, factor, v);
    _arb_vec_clear(v, n);
    arb_mat_clear(tilted);
}

/* The largest of later[i] / earlier[i], rounded up, and about how many times the least that is. */
static double largest_ratio(double *spread, const double *later, const double *earlier, long n)
{
    double most = 0, least = INFINITY;
    for (long i = 0; i < n; i++) {
        most = fmax(most, later[i] / earlier[i]);
        least = fmin(least, later[i] / earlier[i]);
    }
    *spread = most / least;
    return nextafter(most, INFINITY);
}

/* If a block of steps raises no entry of v by more than a ratio, no later block does. Blocks double
 * until the entries grow nearly alike, or the steps or the allowance of work run out. */
static void product_by_blocks(arb_t bound, const upper_chain *U, const double *factor, long N)
{
    long n = U->states, left = N - 1, exponent = 0, blocks = 0, growth = 0;
    double longest = fmax(LEAST_STEPS, most_work / operator_cost(U->step)) / 4, ratio = 1, spread;
    OWNED(deallocate) double *v = allocate(2 * n, sizeof *v);
    for (long i = 0; i < n; i++)
        v[i] = 1;
    arb_indeterminate(bound);
    for (long block = 8; left > 0; block *= 2) {
        growth = 0;
        blocks = left / block;
        if (!advance(v, &exponent, U, factor, left % block))
            return;
        memcpy(v + n, v, n * sizeof *v);
        if (blocks == 0)
            break;
        if (!advance(v, &growth, U, factor, block))
            return;
        ratio = largest_ratio(&spread, v, v + n, n);
        exponent += growth;
        left = --blocks * block;
        if ((double)blocks * log(spread) < close_enough || (double)block >= longest)
            break;
    }
    BALL(rest);
    arb_ptr balls = _arb_vec_init(n);
    for (long i = 0; i < n; i++)
        arb_set_d(balls + i, v[i]);
    start_with(bound, U, factor, balls);
    _arb_vec_clear(balls, n);
    arb_mul_2exp_si(bound, bound, exponent);
    arb_set_d(rest, ratio);
    arb_mul_2exp_si(rest, rest, growth);
    arb_pow_ui(rest, rest, blocks, PRECISION);
    arb_mul(bound, bound, rest, PRECISION);
}

void upper_chain_product(arb_t bound, const upper_chain *U, const double *factor, long N)
{
    (U->states <= MOST_SQUARED ? product_by_squaring : product_by_blocks)(bound, U, factor, N);
}
