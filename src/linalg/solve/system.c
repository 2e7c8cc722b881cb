#include "linalg/solve/system.h"

#include "linalg/solve/bareiss.h"

#include <flint/fmpz_vec.h>
#include <flint/ulong_extras.h>
#include <math.h>

/* No gap between primes under 2^27 is as long as the spacing, so the primes differ. */
enum { PRIME_SPACING = 2000, ATTEMPTS_BEFORE_RANK = 4 };

/* The carries of a row with this many digits stay within SUM_START_MAX; see lifting.c. */
#define MAX_ROW_DIGITS 0x1p29

int64_t system_prime(long attempt)
{
    return (int64_t)n_nextprime(PRIME_MAX - PRIME_SPACING * (attempt + 1), 1);
}

/* The product of each row's largest weight. For a chain these lie on the diagonal, and by the
 * matrix-tree theorem their product bounds the determinant closely. */
static long forecast_determinant_bits(const sparse_mat *A)
{
    double nats = 0;
    INTEGER(largest);
    for (long i = 0; i < A->rows; i++) {
        _fmpz_vec_height(largest, A->weight + A->start[i], A->start[i + 1] - A->start[i]);
        nats += fmpz_is_zero(largest) ? 0 : fmpz_dlog(largest);
    }
    return (long)(nats / log(2));
}

/* Only a singular matrix or a contrived one fails with several primes; its rank tells which. */
static emc_status has_full_rank(bool *full, const sparse_mat *A, emc_context *ctx)
{
    TRY(require_room(ctx, (double)A->rows * (double)A->rows, 1, "the linear system"));
    fmpz_mat_t weights;
    sparse_init_weights(weights, A, NULL);
    *full = fmpz_mat_rank(weights) == A->rows;
    fmpz_mat_clear(weights);
    return EMC_OK;
}

/* A solution of the forecast length may be past the limit on memory. A shorter one is then a long
 * shot, which is not worth much fill. */
static double fill_allowed(const modular_system *system, const sparse_mat *A,
                           const emc_context *ctx)
{
    double limit = (double)ctx->limit[EMC_MAX_MEMORY];
    bool fits = (double)A->rows * (double)system->determinant_bits / 8 <= limit;
    return fits ? INFINITY : fmax((double)sparse_entries(A), limit / 1024);
}

static emc_status try_prime(modular_system *system, bool *regular, const sparse_mat *A, long bits,
                            int64_t prime, emc_context *ctx)
{
    system->field = (digit_field){modulus_of(prime), kernels_choose()};
    layered_mat_init(&system->layers, A, bits, system->field.p);
    emc_status status = factors_init(&system->factors, regular, system->layers.layer, A->rows,
                                     &system->field, fill_allowed(system, A, ctx), ctx);
    system->step_work = layered_mat_work(&system->layers) + factors_work(&system->factors);
    if (status != EMC_OK || !*regular)
        system_clear(system);
    return status;
}

emc_status system_init(modular_system *system, bool *regular, const sparse_mat *A, long bits,
                       emc_context *ctx)
{
    system->size = A->rows;
    system->norm_bits = bits + (long)FLINT_BIT_COUNT(A->rows);
    system->determinant_bits = forecast_determinant_bits(A);
    bool sums_fit = (double)A->rows * ((double)bits / (DIGIT_BITS - 1) + 2) <= MAX_ROW_DIGITS;
    for (long attempt = 0; sums_fit && attempt < PRIME_ATTEMPTS; attempt++) {
        TRY(try_prime(system, regular, A, bits, system_prime(attempt), ctx));
        if (*regular)
            return EMC_OK;
        if (attempt + 1 == ATTEMPTS_BEFORE_RANK) {
            TRY(has_full_rank(regular, A, ctx));
            if (!*regular)
                return EMC_OK;
        }
    }
    context_set_limit_reached(ctx, EMC_MAX_BITS, "the determinant of the linear system");
    return EMC_LIMIT;
}

void system_clear(modular_system *system)
{
    layered_mat_clear(&system->layers);
    factors_clear(&system->factors);
}
