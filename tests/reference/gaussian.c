#include "reference/gaussian.h"

#include "label/label.h"

#define at fmpq_mat_entry

void naive_gaussian_init(naive_gaussian *run, const emc_normal *target, emc_scan scan,
                         const emc_vec *mean, const emc_mat *covariance)
{
    long d = target->dimension;
    *run = (naive_gaussian){.target = target, .scan = scan};
    fmpq_mat_init(run->moments, d + 2, d + 2);
    fmpq_one(at(run->moments, d + 1, d + 1));
    for (long i = 0; i < d; i++) {
        fmpq_set(at(run->moments, i, d + 1), mean->entry + i);
        fmpq_set(at(run->moments, d + 1, i), mean->entry + i);
        for (long j = 0; j < d; j++) {
            if (covariance)
                fmpq_set(at(run->moments, i, j), mat_entry(covariance, i, j));
            fmpq_addmul(at(run->moments, i, j), mean->entry + i, mean->entry + j);
        }
    }
}

void naive_gaussian_clear(naive_gaussian *run)
{
    fmpq_mat_clear(run->moments);
}

/* Z becomes T Z T^T. */
static void map_moments(fmpq_mat_t Z, const fmpq_mat_t T)
{
    fmpq_mat_t half, transpose;
    fmpq_mat_init_set(half, Z);
    fmpq_mat_init_set(transpose, T);
    fmpq_mat_transpose(transpose, T);
    fmpq_mat_mul(half, T, Z);
    fmpq_mat_mul(Z, half, transpose);
    fmpq_mat_clear(transpose);
    fmpq_mat_clear(half);
}

static bool in_block(const naive_gaussian *run, long b, long i)
{
    if (!run->scan.blocks)
        return i == b;
    const emc_label *block = tuple_item(run->scan.blocks, b);
    for (long k = 0; k < tuple_length(block); k++)
        if (tuple_item(block, k) == label_small(i))
            return true;
    return false;
}

/* Conditions on one coordinate j after another: each moves the estimate T z of x by its share of
 * the surprise x_j - (T z)_j, and takes that much from the covariance. */
static void condition_on(fmpq_mat_t T, fmpq_mat_t noise, long j)
{
    fmpq_mat_t old_map, old_noise;
    fmpq_t gain;
    fmpq_mat_init_set(old_map, T);
    fmpq_mat_init_set(old_noise, noise);
    fmpq_init(gain);
    for (long i = 0; i < fmpq_mat_nrows(T); i++) {
        fmpq_div(gain, at(old_noise, i, j), at(old_noise, j, j));
        fmpq_add(at(T, i, j), at(T, i, j), gain);
        for (long k = 0; k < fmpq_mat_ncols(T); k++) {
            fmpq_submul(at(T, i, k), gain, at(old_map, j, k));
            fmpq_submul(at(noise, i, k), gain, at(old_noise, j, k));
        }
    }
    fmpq_clear(gain);
    fmpq_mat_clear(old_noise);
    fmpq_mat_clear(old_map);
}

static void draw_block(fmpq_mat_t Z, const naive_gaussian *run, long b)
{
    long d = run->target->dimension;
    fmpq_mat_t T, noise;
    fmpq_mat_init(T, d + 2, d + 2);
    fmpq_mat_init(noise, d + 2, d + 2);
    fmpq_one(at(T, d, d));
    fmpq_one(at(T, d + 1, d + 1));
    for (long i = 0; i < d; i++) {
        fmpq_set(at(T, i, d + 1), run->target->mean->entry + i);
        for (long j = 0; j < d; j++)
            fmpq_set(at(noise, i, j), mat_entry(run->target->covariance, i, j));
    }
    for (long j = 0; j < d; j++)
        if (!in_block(run, b, j))
            condition_on(T, noise, j);
    map_moments(Z, T);
    fmpq_mat_add(Z, Z, noise);
    fmpq_mat_clear(noise);
    fmpq_mat_clear(T);
}

static long block_count(const naive_gaussian *run)
{
    return run->scan.blocks ? tuple_length(run->scan.blocks) : run->target->dimension;
}

/* Draws one of the blocks in the mask, by weight; then, in a permutation scan, all the others. */
static void draw_any(fmpq_mat_t Z, const naive_gaussian *run, unsigned mask)
{
    const fmpq_t one = {{1, 1}};
    fmpq_mat_t before, branch;
    fmpq_t total;
    fmpq_mat_init_set(before, Z);
    fmpq_mat_init_set(branch, Z);
    fmpq_init(total);
    fmpq_mat_zero(Z);
    for (long b = 0; b < block_count(run); b++) {
        if (!(mask >> b & 1))
            continue;
        const fmpq *weight = run->scan.weights ? run->scan.weights->entry + b : one;
        fmpq_mat_set(branch, before);
        draw_block(branch, run, b);
        if (run->scan.kind == EMC_SCAN_PERMUTATION && mask != 1U << b)
            draw_any(branch, run, mask ^ 1U << b);
        fmpq_mat_scalar_mul_fmpq(branch, branch, weight);
        fmpq_mat_add(Z, Z, branch);
        fmpq_add(total, total, weight);
    }
    fmpq_inv(total, total);
    fmpq_mat_scalar_mul_fmpq(Z, Z, total);
    fmpq_clear(total);
    fmpq_mat_clear(branch);
    fmpq_mat_clear(before);
}

void naive_gaussian_steps(naive_gaussian *run, long count)
{
    for (long t = 0; t < count; t++)
        if (run->scan.kind != EMC_SCAN_SYSTEMATIC)
            draw_any(run->moments, run, (1U << block_count(run)) - 1);
        else
            for (long b = 0; b < block_count(run); b++)
                draw_block(run->moments, run, b);
}

void naive_gaussian_average(naive_gaussian *run, const emc_vec *coefficients, const fmpq_t constant,
                            emc_schedule times)
{
    long d = run->target->dimension;
    fmpz_t N = {times.N};
    fmpq_mat_t add;
    fmpq_mat_init(add, d + 2, d + 2);
    fmpq_mat_one(add);
    for (long i = 0; i < d; i++)
        fmpq_div_fmpz(at(add, d, i), coefficients->entry + i, N);
    fmpq_div_fmpz(at(add, d, d + 1), constant, N);
    for (long k = 0; k < times.N; k++) {
        naive_gaussian_steps(run, k == 0 ? times.burn : times.thin);
        map_moments(run->moments, add);
    }
    fmpq_mat_clear(add);
}

void naive_gaussian_mean(fmpq_t mean, const naive_gaussian *run, long i)
{
    fmpq_set(mean, at(run->moments, i, run->target->dimension + 1));
}

void naive_gaussian_covariance(fmpq_t covariance, const naive_gaussian *run, long i, long j)
{
    long one = run->target->dimension + 1;
    fmpq_set(covariance, at(run->moments, i, j));
    fmpq_submul(covariance, at(run->moments, i, one), at(run->moments, j, one));
}
