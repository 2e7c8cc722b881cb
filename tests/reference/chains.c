#include "reference/chains.h"

#include "base/memory.h"
#include "number/fraction.h"
#include "reference/elimination.h"
#include "reference/powers.h"

#include <flint/fmpz_mat.h>
#include <flint/ulong_extras.h>

static emc_mat *identity_like(const emc_mat *A)
{
    emc_mat *identity = emc_mat_new(emc_mat_rows(A), emc_mat_rows(A));
    fmpq_mat_one(identity->entries);
    return identity;
}

emc_mat *naive_matrix_product(const emc_mat *A, const emc_mat *B)
{
    emc_mat *product = emc_mat_new(emc_mat_rows(A), emc_mat_columns(B));
    fmpq_mat_mul(product->entries, A->entries, B->entries);
    return product;
}

static void multiply_by(emc_mat **product, const emc_mat *B)
{
    emc_mat *old = *product;
    *product = naive_matrix_product(old, B);
    emc_mat_release(old);
}

emc_mat *naive_matrix_power(const emc_mat *A, long k)
{
    emc_mat *power = identity_like(A);
    while (k-- > 0)
        multiply_by(&power, A);
    return power;
}

bool *naive_reachability(const emc_mat *A)
{
    long n = emc_mat_rows(A);
    bool *leads = allocate(n * n, sizeof *leads);
    for (long i = 0; i < n; i++)
        for (long j = 0; j < n; j++)
            leads[i * n + j] = i == j || !fmpq_is_zero(mat_entry(A, i, j));
    for (long k = 0; k < n; k++)
        for (long i = 0; i < n; i++)
            for (long j = 0; j < n; j++)
                leads[i * n + j] |= leads[i * n + k] && leads[k * n + j];
    return leads;
}

/* Going to any simple cycle, round it and back takes fewer than 3 n steps. */
long naive_period(const emc_mat *A, long i)
{
    long n = emc_mat_rows(A), period = 0;
    bool *possible = allocate((3 * n + 1) * n, sizeof *possible);
    possible[i] = true;
    for (long t = 1; t <= 3 * n; t++) {
        for (long j = 0; j < n; j++)
            for (long k = 0; k < n; k++)
                possible[t * n + k] |= possible[(t - 1) * n + j] && fmpq_sgn(mat_entry(A, j, k));
        if (possible[t * n + i])
            period = (long)n_gcd(t, period);
    }
    deallocate(possible);
    return period;
}

/* A basis of the null space, as columns. */
static emc_mat *null_space(const emc_mat *A)
{
    long n = emc_mat_rows(A);
    fmpz_mat_t integral, basis;
    fmpz_mat_init(integral, n, n);
    fmpz_mat_init(basis, n, n);
    fmpq_mat_get_fmpz_mat_rowwise(integral, NULL, A->entries);
    emc_mat *columns = emc_mat_new(n, fmpz_mat_nullspace(basis, integral));
    for (long i = 0; i < n; i++)
        for (long j = 0; j < emc_mat_columns(columns); j++)
            fmpz_set(fmpq_numref(mat_entry(columns, i, j)), fmpz_mat_entry(basis, i, j));
    fmpz_mat_clear(integral);
    fmpz_mat_clear(basis);
    return columns;
}

/* R (L R)^-1 L, for bases R and L of the right and left null spaces. */
emc_mat *naive_limit_matrix(const emc_mat *A)
{
    emc_mat *generator = identity_like(A);
    fmpq_mat_sub(generator->entries, generator->entries, A->entries);
    emc_mat *transpose = emc_transpose(generator), *columns = null_space(transpose);
    emc_mat *R = null_space(generator), *L = emc_transpose(columns);
    emc_mat *LR = naive_matrix_product(L, R);
    eliminate_rationals(L->entries, LR->entries);
    multiply_by(&R, L);
    emc_mat_release(generator);
    emc_mat_release(transpose);
    emc_mat_release(columns);
    emc_mat_release(L);
    emc_mat_release(LR);
    return R;
}

emc_mat *naive_fundamental(const emc_mat *A)
{
    emc_mat *system = naive_limit_matrix(A), *Z = identity_like(A);
    fmpq_mat_sub(system->entries, system->entries, A->entries);
    fmpq_mat_add(system->entries, system->entries, Z->entries);
    eliminate_rationals(Z->entries, system->entries);
    emc_mat_release(system);
    return Z;
}

static emc_mat *stop_at(const emc_mat *A, const bool *target)
{
    emc_mat *stopped = identity_like(A);
    for (long i = 0; i < emc_mat_rows(A); i++)
        for (long j = 0; !target[i] && j < emc_mat_rows(A); j++)
            fmpq_set(mat_entry(stopped, i, j), mat_entry(A, i, j));
    return stopped;
}

emc_vec *naive_hitting_prob(const emc_mat *A, const bool *target)
{
    emc_mat *stopped = stop_at(A, target), *limit = naive_limit_matrix(stopped);
    emc_vec *indicator = emc_vec_new(emc_mat_rows(A));
    for (long i = 0; i < indicator->length; i++)
        emc_vec_set_si(indicator, i, target[i], 1);
    emc_vec *h = naive_power_right(limit, indicator, 1);
    emc_vec_release(indicator);
    emc_mat_release(limit);
    emc_mat_release(stopped);
    return h;
}

emc_vec *naive_hitting_reward(const emc_mat *A, const bool *target, const emc_vec *f)
{
    emc_mat *stopped = stop_at(A, target), *Z = naive_fundamental(stopped);
    emc_vec *prob = naive_hitting_prob(A, target), *reward = emc_vec_new(emc_mat_rows(A));
    for (long i = 0; i < reward->length; i++) {
        if (!target[i] && !f)
            fmpq_one(reward->entry + i);
        else if (!target[i] && !fraction_is_inf(f->entry + i))
            fmpq_set(reward->entry + i, f->entry + i);
    }
    emc_vec *h = naive_power_right(Z, reward, 1);
    for (long i = 0; i < h->length; i++)
        if (!fmpq_is_one(prob->entry + i))
            fraction_set_inf(h->entry + i);
    emc_vec_release(prob);
    emc_vec_release(reward);
    emc_mat_release(Z);
    emc_mat_release(stopped);
    return h;
}

/* Each step adds the variance of the mean time that is left after it. */
emc_vec *naive_hitting_variance(const emc_mat *A, const bool *target)
{
    emc_vec *h = naive_hitting_reward(A, target, NULL), *added = emc_vec_new(h->length);
    fmpq_t x;
    fmpq_init(x);
    for (long i = 0; i < h->length; i++) {
        for (long j = 0; j < h->length; j++) {
            if (fraction_is_inf(h->entry + i) || fraction_is_inf(h->entry + j))
                continue;
            fmpq_sub(x, h->entry + j, h->entry + i);
            fmpq_add_si(x, x, 1);
            fmpq_mul(x, x, x);
            fmpq_addmul(added->entry + i, x, mat_entry(A, i, j));
        }
    }
    emc_vec *variance = naive_hitting_reward(A, target, added);
    fmpq_clear(x);
    emc_vec_release(added);
    emc_vec_release(h);
    return variance;
}

void naive_row_distance(fmpq_t distance, const emc_mat *A, const emc_mat *B)
{
    fmpq_t x, sum;
    fmpq_init(x);
    fmpq_init(sum);
    fmpq_zero(distance);
    for (long i = 0; i < emc_mat_rows(A); i++) {
        fmpq_zero(sum);
        for (long j = 0; j < emc_mat_columns(A); j++) {
            fmpq_sub(x, mat_entry(A, i, j), mat_entry(B, i, j));
            fmpq_abs(x, x);
            fmpq_add(sum, sum, x);
        }
        if (fmpq_cmp(sum, distance) > 0)
            fmpq_set(distance, sum);
    }
    fmpq_div_2exp(distance, distance, 1);
    fmpq_clear(x);
    fmpq_clear(sum);
}
