/* A quick proof that no power of a matrix has equal rows. */
#include "linalg/sparse/sparse.h"

#include "base/memory.h"
#include "base/nmod.h"
#include "base/random.h"

#include <flint/ulong_extras.h>

/* If some power of A has equal rows then A^n has, and makes every x constant. This tries one
 * arbitrary x modulo a prime, and proves nothing if the prime divides a denominator. */
bool sparse_may_flatten(const sparse_mat *A)
{
    if (!sparse_is_rational(A))
        return true;
    long n = A->rows;
    nmod_t mod;
    nmod_init(&mod, (UWORD(1) << 61) - 1);
    OWNED(deallocate) ulong *room = allocate(sparse_entries(A) + 2 * n, sizeof *room);
    ulong *x = room, *image = room + n, *entry = room + 2 * n;
    bool is_unlucky = false;
    for (long i = 0; !is_unlucky && i < n; i++) {
        ulong denominator = fmpz_fdiv_ui(A->denominator + i, mod.n);
        is_unlucky = denominator == 0;
        ulong inverse = is_unlucky ? 0 : n_invmod(denominator, mod.n);
        for (long k = A->start[i]; k < A->start[i + 1]; k++)
            entry[k] = nmod_mul(fmpz_fdiv_ui(A->weight + k, mod.n), inverse, mod);
        x[i] = mix_bits(i + 1) % mod.n;
    }
    for (long t = 0; !is_unlucky && t < n; t++) {
        _nmod_vec_zero(image, n);
        for (long i = 0; i < n; i++)
            for (long k = A->start[i]; k < A->start[i + 1]; k++)
                image[i] = nmod_add(image[i], nmod_mul(entry[k], x[A->column[k]], mod), mod);
        _nmod_vec_set(x, image, n);
    }
    return is_unlucky || _nmod_vec_equal(x, x + 1, n - 1);
}
