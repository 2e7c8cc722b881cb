#include "linalg/solve/check.h"

#include "base/memory.h"
#include "base/random.h"

__extension__ typedef unsigned __int128 double_word;

/* sum + a b, where all are residues. */
static ulong add_product(ulong sum, ulong a, ulong b)
{
    double_word x = (double_word)a * b + sum;
    ulong folded = (ulong)(x >> 61) + ((ulong)x & CHECK_PRIME);
    return folded >= CHECK_PRIME ? folded - CHECK_PRIME : folded;
}

static ulong residue(const fmpz *x)
{
    if (COEFF_IS_MPZ(*x))
        return fmpz_fdiv_ui(x, CHECK_PRIME);
    long small = *x % (long)CHECK_PRIME;
    return small < 0 ? small + CHECK_PRIME : (ulong)small;
}

void solution_check_init(solution_check *check, const sparse_mat *A)
{
    long n = A->rows;
    ulong *r = allocate(3 * n, sizeof *r), *row = r + n, *column = r + 2 * n;
    *check = (solution_check){r, {[SOLVE_RIGHT] = row, [SOLVE_LEFT] = column}};
    random_stream stream = {0};
    for (long i = 0; i < n; i++)
        r[i] = 1 + random_word(&stream) % (CHECK_PRIME - 1);
    for (long i = 0; i < n; i++) {
        for (long k = A->start[i]; k < A->start[i + 1]; k++) {
            ulong weight = residue(A->weight + k);
            row[A->column[k]] = add_product(row[A->column[k]], r[i], weight);
            column[i] = add_product(column[i], weight, r[A->column[k]]);
        }
    }
}

void solution_check_clear(solution_check *check)
{
    deallocate(check->probe);
}

static ulong project(const ulong *r, const fmpz *x, long length)
{
    ulong sum = 0;
    for (long i = 0; i < length; i++)
        sum = add_product(sum, r[i], residue(x + i));
    return sum;
}

emc_status check_solution(const solution_check *check, solve_side side, const vector *x,
                          const fmpz *b, emc_context *ctx)
{
    ulong wanted = add_product(0, residue(x->denominator), project(check->probe, b, x->length));
    if (project(check->image[side], x->numerator, x->length) != wanted)
        return refuse_faulty_kernel(ctx);
    return EMC_OK;
}

emc_status refuse_faulty_kernel(emc_context *ctx)
{
    context_set_invalid(ctx, "a result failed its check modulo a prime, so this build of exactmc "
                             "or this processor is faulty");
    context_hint(ctx, "set EXACTMC_KERNELS=portable, or build with another compiler");
    return mark_fixed_limit(ctx);
}
