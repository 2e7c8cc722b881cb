/* Exact draws from a normal law. A uniform number is an endless string of seeded bits, of which an
 * enclosure reads as many as it needs. So a draw is a real like any other, and never a rounded one.
 */
#include "gaussian/sample.h"

#include "base/memory.h"
#include "linalg/dense/matrix.h"
#include "number/real/computation.h"

static void enclose_uniform(arb_t u, uint64_t seed, long precision)
{
    random_stream stream = {seed};
    INTEGER(bits);
    long length = 0;
    for (; length < precision + 32; length += 32) {
        fmpz_mul_2exp(bits, bits, 32);
        fmpz_add_ui(bits, bits, random_word(&stream) >> 32);
    }
    arb_set_fmpz(u, bits);
    arb_add_error_2exp_si(u, 0);
    arb_mul_2exp_si(u, u, -length);
}

/* Box and Muller's sqrt(-2 log u) cos(pi v). */
static void enclose_standard(arb_ptr z, routine_arguments given, long precision)
{
    const uint64_t *seed = given.of->data;
    BALL(v);
    enclose_uniform(z, seed[0], precision);
    enclose_uniform(v, seed[1], precision);
    arb_log(z, z, precision);
    arb_mul_si(z, z, -2, precision);
    arb_sqrt(z, z, precision);
    arb_cos_pi(v, v, precision);
    arb_mul(z, z, v, precision);
}

static void draw_standard(scalar *z, random_stream *stream)
{
    static const routine drawing = {.enclose = enclose_standard, .free_data = deallocate};
    uint64_t *seed = allocate(2, sizeof *seed);
    seed[0] = random_word(stream);
    seed[1] = random_word(stream);
    scalar_clear(z);
    *z = computation_output(
        computation_new((computation_plan){&drawing, seed, .outputs = 1, .cost = 50}), 0);
}

/* The lower triangle becomes Cholesky's factor. Each root is taken after the elimination, which
 * therefore stays in the domain of the covariance. */
static emc_status factor(emc_mat *L, emc_context *ctx)
{
    long d = emc_mat_rows(L);
    SCALAR(x);
    for (long k = 0; k < d; k++) {
        for (long i = k + 1; i < d; i++) {
            scalar_div(&x, *mat_at(L, i, k), *mat_at(L, k, k));
            for (long j = k + 1; j <= i; j++)
                scalar_submul(mat_at(L, i, j), x, *mat_at(L, j, k));
        }
        TRY(scalar_function(&x, REAL_SQRT, *mat_at(L, k, k), ctx));
        for (long i = k; i < d; i++)
            scalar_div(mat_at(L, i, k), *mat_at(L, i, k), x);
    }
    return EMC_OK;
}

emc_status normal_sample(emc_mat **draws, const emc_normal *law, long count, uint64_t seed,
                         emc_context *ctx)
{
    enum { BITS_OF_A_TERM = 4096 };
    long d = law->dimension;
    TRY(require_room(ctx, (double)count * (double)d * (double)(d + 1) / 2, BITS_OF_A_TERM,
                     "the sample"));
    OWNED(emc_mat_release) emc_mat *L = submatrix(law->covariance, NULL, d, NULL, d);
    OWNED(emc_vec_release) emc_vec *z = emc_vec_new(d);
    random_stream stream = {seed};
    TRY(factor(L, ctx));
    *draws = emc_mat_new(count, d);
    for (long t = 0; t < count; t++)
        for (long i = 0; i < d; i++) {
            draw_standard(z->at + i, &stream);
            scalar_set(mat_at(*draws, t, i), law->mean->at[i]);
            for (long j = 0; j <= i; j++)
                scalar_addmul(mat_at(*draws, t, i), *mat_at(L, i, j), z->at[j]);
        }
    return EMC_OK;
}
