/* Cramer's rule at many points modulo many primes. Each result is a sum of products that take one
 * entry from each row and at most one from b. That bounds its degree in each symbol and the sum of
 * its coefficients' sizes, so enough points and primes determine it: nothing is guessed. Several
 * symbols become powers of one, as Kronecker had it. */
#include "linalg/solve/polynomial.h"

#include "base/memory.h"
#include "base/nmod.h"
#include "base/parallel.h"

#include <flint/nmod_mat.h>
#include <flint/nmod_vec.h>
#include <flint/ulong_extras.h>
#include <math.h>
#include <string.h>

enum { MOST_POINTS = 2500, MOST_SYMBOLS = 3, PRIME_BITS = 59, MOST_ATTEMPTS = 4 };

static const double most_products = 2e10;

typedef struct {
    long entry, exponent; /* the place in the system, row by row; the power of the one variable */
    const fmpz *coefficient;
} packed_term;

typedef struct {
    const emc_mat *system;
    ring *R;
    long n, points, primes;
    long *stride, *degree; /* by symbol */
    packed_term *term;
    long terms, capacity, top; /* `top` is the greatest exponent */
    ulong *prime;
    nmod_mat_struct *image; /* by prime: the coefficients, with a column for each result */
    bool *is_lucky;
} problem;

static void problem_clear(problem *job)
{
    for (long k = 0; job->image && k < job->primes; k++)
        nmod_mat_clear(job->image + k);
    void *arrays[] = {job->stride, job->degree, job->term, job->prime, job->image, job->is_lucky};
    for (size_t k = 0; k < sizeof arrays / sizeof *arrays; k++)
        deallocate(arrays[k]);
}

static const fmpz_mpoly_struct *polynomial_at(const problem *job, long i, long j)
{
    scalar x = *mat_at(job->system, i, j);
    return scalar_is_formula(x) ? &formula_of(x)->q->num : NULL;
}

/* Line i is a row of A, and line n is b. */
static void find_degrees(problem *job)
{
    long n = job->n, width = fmpz_mpoly_ctx_nvars(job->R->polynomials);
    OWNED(deallocate) long *own = allocate(2 * width, sizeof *own);
    for (long i = 0; i <= n; i++) {
        long *most = memset(own + width, 0, width * sizeof *own);
        for (long k = 0; k < n; k++) {
            const fmpz_mpoly_struct *p = polynomial_at(job, i < n ? i : k, i < n ? k : n);
            if (p)
                fmpz_mpoly_degrees_si(own, p, job->R->polynomials);
            for (long s = 0; p && s < width; s++)
                most[s] = FLINT_MAX(most[s], own[s]);
        }
        for (long s = 0; s < width; s++)
            job->degree[s] += most[s];
    }
}

/* The first symbol is the most significant, so the powers keep the order of the terms. */
static bool find_strides(problem *job)
{
    long symbols = 0;
    job->points = 1;
    for (long s = job->R->symbols - 1; s >= 0 && job->points <= MOST_POINTS; s--) {
        job->stride[s] = job->points;
        job->points *= job->degree[s] + 1;
        symbols += job->degree[s] > 0;
    }
    return job->points <= MOST_POINTS && symbols <= MOST_SYMBOLS;
}

static void add_term(problem *job, packed_term t)
{
    job->term = reserve(job->term, &job->capacity, job->terms + 1, sizeof *job->term);
    job->term[job->terms++] = t;
    job->top = FLINT_MAX(job->top, t.exponent);
}

static void pack_terms(problem *job)
{
    OWNED(deallocate)
    ulong *power = allocate(fmpz_mpoly_ctx_nvars(job->R->polynomials), sizeof(ulong));
    for (long entry = 0; entry < job->n * (job->n + 1); entry++) {
        long i = entry / (job->n + 1), j = entry % (job->n + 1);
        const fmpz_mpoly_struct *p = polynomial_at(job, i, j);
        if (!p && !scalar_is_zero(*mat_at(job->system, i, j)))
            add_term(job, (packed_term){entry, 0, &mat_at(job->system, i, j)->fraction.num});
        for (long t = 0; p && t < p->length; t++) {
            long exponent = 0;
            fmpz_mpoly_get_term_exp_ui(power, p, t, job->R->polynomials);
            for (long s = 0; s < job->R->symbols; s++)
                exponent += (long)power[s] * job->stride[s];
            add_term(job, (packed_term){entry, exponent, p->coeffs + t});
        }
    }
}

/* The product of the lines' norms, each taken as at least 1, and a bit for the sign. */
static long count_primes(const problem *job)
{
    long n = job->n;
    OWNED(emc_vec_release) emc_vec *norm = emc_vec_new(n + 1);
    INTEGER(bound);
    for (const packed_term *t = job->term; t < job->term + job->terms; t++) {
        fmpz *sum = &norm->at[t->entry % (n + 1) == n ? n : t->entry / (n + 1)].fraction.num;
        (fmpz_sgn(t->coefficient) > 0 ? fmpz_add : fmpz_sub)(sum, sum, t->coefficient);
    }
    fmpz_set_ui(bound, 2);
    for (long i = 0; i <= n; i++)
        if (!scalar_is_zero(norm->at[i]))
            fmpz_mul(bound, bound, &norm->at[i].fraction.num);
    return (long)fmpz_bits(bound) / PRIME_BITS + 1;
}

/* Zeros are passed over, which is all that a banded system needs. False if A is singular. */
static bool solve_modulo(ulong *result, ulong **row, long n, nmod_t mod)
{
    ulong det = 1;
    for (long k = 0; k < n; k++) {
        long pivot = k;
        while (pivot < n && row[pivot][k] == 0)
            pivot++;
        if (pivot == n)
            return false;
        ulong *top = row[pivot];
        row[pivot] = row[k];
        row[k] = top;
        det = nmod_mul(pivot == k ? det : nmod_neg(det, mod), top[k], mod);
        long end = n - 1; /* the last two columns are often all that is not in the band */
        while (end > k + 1 && top[end - 1] == 0)
            end--;
        ulong inverse = top[k] = nmod_inv(top[k], mod);
        for (long i = k + 1; i < n; i++) {
            if (row[i][k] == 0)
                continue;
            ulong ratio = nmod_neg(nmod_mul(row[i][k], inverse, mod), mod);
            _nmod_vec_scalar_addmul_nmod(row[i] + k + 1, top + k + 1, FLINT_MAX(end - k - 1, 0),
                                         ratio, mod);
            for (long j = FLINT_MAX(n - 1, k + 1); j <= n; j++)
                row[i][j] = nmod_add(row[i][j], nmod_mul(ratio, top[j], mod), mod);
        }
    }
    result[n] = det;
    for (long i = n - 1; i >= 0; i--) {
        ulong sum = nmod_mul(row[i][n], det, mod);
        for (long j = i + 1; j < n; j++)
            if (row[i][j] != 0)
                sum = nmod_sub(sum, nmod_mul(row[i][j], result[j], mod), mod);
        result[i] = nmod_mul(sum, row[i][i], mod);
    }
    return true;
}

/* Row i of the values is at the point first + i. */
static bool find_values(nmod_mat_t values, const problem *job, ulong first)
{
    long n = job->n;
    nmod_t mod = values->mod;
    OWNED(deallocate) ulong *c = allocate(job->terms + job->top + 1 + n * (n + 1), sizeof *c);
    OWNED(deallocate) ulong **row = allocate(n, sizeof *row);
    ulong *power = c + job->terms, *entry = power + job->top + 1;
    for (long t = 0; t < job->terms; t++)
        c[t] = fmpz_fdiv_ui(job->term[t].coefficient, mod.n);
    for (long i = 0; i < job->points; i++) {
        power[0] = 1;
        for (long e = 1; e <= job->top; e++)
            power[e] = nmod_mul(power[e - 1], first + i, mod);
        memset(entry, 0, n * (n + 1) * sizeof *entry);
        for (long t = 0; t < job->terms; t++) {
            ulong *sum = entry + job->term[t].entry;
            *sum = nmod_add(*sum, nmod_mul(c[t], power[job->term[t].exponent], mod), mod);
        }
        for (long k = 0; k < n; k++)
            row[k] = entry + k * (n + 1);
        if (!solve_modulo(&nmod_mat_entry(values, i, 0), row, n, mod))
            return false;
    }
    return true;
}

/* Column i holds the coefficients of Lagrange's polynomial for the point first + i. Its divisor is
 * i! (count - 1 - i)!, up to sign. */
static void fill_lagrange(nmod_mat_t L, long count, ulong first)
{
    nmod_t mod = L->mod;
    OWNED(deallocate) ulong *all = allocate(2 * count + 1, sizeof *all);
    ulong *factorial = all + count + 1;
    all[0] = factorial[0] = 1;
    for (long i = 0; i < count; i++) {
        for (long k = i + 1; k >= 0; k--)
            all[k] = nmod_sub(k > 0 ? all[k - 1] : 0, nmod_mul(all[k], first + i, mod), mod);
        if (i > 0)
            factorial[i] = nmod_mul(factorial[i - 1], i, mod);
    }
    for (long i = 0; i < count; i++) {
        ulong scale = nmod_inv(nmod_mul(factorial[i], factorial[count - 1 - i], mod), mod), c = 0;
        scale = (count - 1 - i) % 2 ? nmod_neg(scale, mod) : scale;
        for (long k = count - 1; k >= 0; k--) {
            c = nmod_add(all[k + 1], nmod_mul(c, first + i, mod), mod);
            nmod_mat_entry(L, k, i) = nmod_mul(c, scale, mod);
        }
    }
}

static void find_image(void *data, long k)
{
    problem *job = data;
    nmod_mat_t values, L;
    nmod_mat_init(values, job->points, job->n + 1, job->prime[k]);
    nmod_mat_init(L, job->points, job->points, job->prime[k]);
    for (int attempt = 1; attempt <= MOST_ATTEMPTS && !job->is_lucky[k]; attempt++) {
        ulong first = mix_bits(attempt) >> 8;
        job->is_lucky[k] = find_values(values, job, first);
        if (job->is_lucky[k]) {
            fill_lagrange(L, job->points, first);
            nmod_mat_mul(job->image + k, L, values);
        }
    }
    nmod_mat_clear(values);
    nmod_mat_clear(L);
}

static emc_vec *combine_images(const problem *job)
{
    const fmpz_mpoly_ctx_struct *polynomials = job->R->polynomials;
    emc_vec *y = emc_vec_new(job->n + 1);
    OWNED(deallocate) ulong *residue = allocate(job->primes, sizeof *residue);
    OWNED(deallocate) ulong *power = allocate(fmpz_mpoly_ctx_nvars(polynomials), sizeof *power);
    INTEGER(c);
    fmpz_comb_t comb;
    fmpz_comb_temp_t room;
    fmpz_comb_init(comb, job->prime, job->primes);
    fmpz_comb_temp_init(room, comb);
    for (long j = 0; j <= job->n; j++) {
        formula *f = formula_new(job->R);
        for (long e = job->points - 1; e >= 0; e--) {
            for (long k = 0; k < job->primes; k++)
                residue[k] = nmod_mat_entry(job->image + k, e, j);
            fmpz_multi_CRT_ui(c, residue, comb, room, 1);
            for (long s = 0; s < job->R->symbols; s++)
                power[s] = e / job->stride[s] % (job->degree[s] + 1);
            if (!fmpz_is_zero(c))
                fmpz_mpoly_push_term_fmpz_ui(&f->q->num, c, power, polynomials);
        }
        formula_finish(y->at + j, f);
    }
    fmpz_comb_temp_clear(room);
    fmpz_comb_clear(comb);
    return y;
}

emc_vec *cramer_by_interpolation(const emc_mat *system, ring *R, int threads)
{
    long n = emc_mat_rows(system), width = fmpz_mpoly_ctx_nvars(R->polynomials);
    SCOPED(problem_clear)
    problem job = {system, R, n, .stride = allocate(width, sizeof(long)),
                   .degree = allocate(width, sizeof(long))};
    find_degrees(&job);
    if (!find_strides(&job))
        return NULL;
    pack_terms(&job);
    job.primes = count_primes(&job);
    double per_point =
        (double)n * (fmin((double)(n * n), (double)job.terms) / 3 + (double)(n + job.points));
    double products = (double)job.primes * (double)job.points * per_point;
    if (products > most_products || !ring_afford(R, products / 4))
        return NULL;
    job.prime = allocate(job.primes, sizeof *job.prime);
    job.image = allocate(job.primes, sizeof *job.image);
    job.is_lucky = allocate(job.primes, sizeof *job.is_lucky);
    for (long k = 0; k < job.primes; k++) {
        job.prime[k] = n_nextprime(k > 0 ? job.prime[k - 1] : (ulong)1 << PRIME_BITS, 1);
        nmod_mat_init(job.image + k, job.points, n + 1, job.prime[k]);
    }
    parallel_for(job.primes, products > 1e6 ? threads : 1, find_image, &job);
    return memchr(job.is_lucky, false, job.primes) ? NULL : combine_images(&job);
}
