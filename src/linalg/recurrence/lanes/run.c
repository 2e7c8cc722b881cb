/* Runs a lane program on enough primes to fix each result by the Chinese remainder theorem. Slabs
 * of LANES primes share nothing, so each makes its steps within one core's cache.
 *
 * The numbers grow with each step, so early steps need fewer primes. The steps are cut into rounds,
 * and a slab joins in the first round that needs it, with residues worked out from the others. */
#include "base/costs.h"
#include "linalg/recurrence/lanes/program.h"

#include "base/cpu.h"
#include "base/memory.h"
#include "base/parallel.h"

#include <flint/fmpz_vec.h>
#include <flint/ulong_extras.h>
#include <math.h>
#include <stdatomic.h>
#include <string.h>

enum { SUMS = 3, MAX_ROUNDS = 8 };

typedef struct {
    const lane_program *L;
    const fmpz *x;
    long steps;
    double bits; /* after k steps, every number has at most bits + k rate */

    /* With a row u, the results are its sums of that order from step `first` on; with none, they
     * are the entries of the last vector. */
    const fmpz *u;
    int order;
    long first;

    ulong *prime;
    residues *state; /* for each slab, its vector and its sums; NULL if there is one round */
    int threads;
} lane_job;

typedef struct {
    long from, to;         /* it makes the steps after `from`, up to `to` */
    long old_slabs, slabs; /* in the round before, and in this one */
    long first, results;   /* the step of its first result, and their count */
    ulong *residue;        /* for each result, modulo each prime */

    /* Entry i of the state is the sum of digit[i][j] basis[j] over j <= old_slabs LANES. */
    fmpz *basis;
    double *digit;
} lane_round;

/* The primes in the top eighth below 2^b have at least b - 0.2 bits each and, for b >= 24, more
 * than 2^(b-4) bits in all. Their product is at least 4 times any number of that many bits. */
static double slabs_for(const lane_program *L, double bits)
{
    return ceil((bits + 2) / (L->prime_bits - 0.2) / LANES);
}

static double rounds_cost(const lane_program *L, double steps, double bits, int rounds)
{
    double size = (double)L->size, cost = 0, old_slabs = 0;
    double loading = 16 * (size * (1 + bits / 32) + (double)L->scales * (1 + L->rate / 32));
    for (int r = 1; r <= rounds; r++) {
        double slabs = slabs_for(L, bits + steps * r / rounds * L->rate), old = old_slabs * LANES;
        cost += slabs * (3000 + loading + steps / rounds * (L->cycles + 5 * size + 60));
        cost += (slabs - old_slabs) * (1e4 * LANES + old * (5 * size + 25 * old));
        cost += old * (3 * size + 5 * old + 600);
        old_slabs = slabs;
    }
    return rounds > 1 && 2 * old_slabs * size * sizeof(residues) > 0x1p28 ? INFINITY : cost;
}

static int best_rounds(const lane_program *L, double steps, double bits)
{
    int best = 1;
    for (int rounds = 2; rounds <= MAX_ROUNDS && rounds <= steps; rounds++)
        if (rounds_cost(L, steps, bits, rounds) < rounds_cost(L, steps, bits, best))
            best = rounds;
    return best;
}

double lanes_cost(const lane_program *L, double steps, double bits)
{
    bits += L->head + 40;
    if (bits + steps * L->rate > ldexp(1, L->prime_bits - 5))
        return INFINITY;
    return rounds_cost(L, steps, bits, best_rounds(L, steps, bits));
}

static lane_slab slab_of(const ulong *prime)
{
    lane_slab slab = {0};
    for (int l = 0; l < LANES; l++) {
        slab.p.lane[l] = (double)prime[l];
        slab.inverse.lane[l] = 1 / slab.p.lane[l];
        slab.radix.lane[l] = remainder(0x1p32, slab.p.lane[l]);
    }
    return slab;
}

/* Let M be the product of the old primes, and y_j = x (M / p_j)^-1 modulo p_j. Then x is the sum of
 * y_j M / p_j less a multiple of M. Since |x| <= M / 4, the sum of y_j / p_j is within 1/4 of that
 * multiple, and its rounding errors are far smaller. */
static void expand_state(lane_round *round, const lane_job *job)
{
    long primes = round->old_slabs * LANES, count = job->L->size + SUMS;
    round->basis = _fmpz_vec_init(primes + 1);
    round->digit = allocate(count * (primes + 1), sizeof *round->digit);
    fmpz *product = round->basis + primes;
    fmpz_one(product);
    for (long j = 0; j < primes; j++)
        fmpz_mul_ui(product, product, job->prime[j]);
    double *inverse = allocate(primes, sizeof *inverse);
    for (long s = 0; s < round->old_slabs; s++) {
        lane_slab slab = slab_of(job->prime + s * LANES);
        residues c;
        for (long l = 0, j = s * LANES; l < LANES; l++, j++) {
            ulong p = job->prime[j];
            fmpz_divexact_ui(round->basis + j, product, p);
            c.lane[l] =
                remainder((double)n_invmod(fmpz_fdiv_ui(round->basis + j, p), p), (double)p);
            inverse[j] = slab.inverse.lane[l];
        }
        job->L->kernel->spread(round->digit + s * LANES, primes + 1, job->state + s * count, &c,
                               count, &slab);
    }
    for (double *y = round->digit; y < round->digit + count * (primes + 1); y += primes + 1) {
        double multiple = 0;
        for (long j = 0; j < primes; j++)
            multiple += y[j] * inverse[j];
        y[primes] = -floor(multiple + 0.5);
    }
    deallocate(inverse);
}

static void store_result(const lane_round *round, const lane_job *job, long result, long s,
                         const residues *x)
{
    for (int l = 0; l < LANES; l++) {
        long p = (long)job->prime[s * LANES + l], r = (long)x->lane[l];
        r += r < 0 ? p : 0;
        round->residue[(result * round->slabs + s) * LANES + l] = r == p ? 0 : r;
    }
}

static void step(residues **buffer, const lane_program *L, const lane_slab *slab)
{
    for (const lane_stage *stage = L->stage; stage < L->stage + L->stages; stage++)
        L->kernel->stage(buffer[stage->target], stage, buffer[stage->source], slab);
    residues *result = buffer[L->result];
    buffer[L->result] = buffer[0];
    buffer[0] = result;
}

/* Sets x to slab s's vector and sums at the start of a round. */
static void enter_round(residues *x, const lane_job *job, const lane_round *round, long s,
                        const lane_slab *slab)
{
    long count = job->L->size + SUMS, terms = round->old_slabs * LANES + 1;
    if (s < round->old_slabs) {
        memcpy(x, job->state + s * count, count * sizeof *x);
    } else if (round->old_slabs == 0) {
        job->L->kernel->load(x, job->x, job->L->size, slab);
        memset(x + job->L->size, 0, SUMS * sizeof *x);
    } else {
        void *memory;
        residues *basis = allocate_lines(&memory, terms, sizeof *basis);
        job->L->kernel->load(basis, round->basis, terms, slab);
        job->L->kernel->gather(x, count, round->digit, basis, terms, slab);
        deallocate(memory);
    }
}

/* `buffer` has the program's buffers, then one for u, then one for the scales. */
static void run_slab(const lane_job *job, const lane_round *round, long s, residues **buffer)
{
    const lane_program *L = job->L;
    lane_slab slab = slab_of(job->prime + s * LANES);
    slab.scale = buffer[L->buffers + 1];
    L->kernel->load(slab.scale, L->scale, L->scales, &slab);
    if (job->u)
        L->kernel->load(buffer[L->buffers], job->u, L->size, &slab);
    enter_round(buffer[0], job, round, s, &slab);
    residues sums[SUMS];
    memcpy(sums, buffer[0] + L->size, sizeof sums);
    for (long k = round->from + 1; k <= round->to; k++) {
        if (k > 0)
            step(buffer, L, &slab);
        if (job->u && (job->order > 0 || k >= job->first))
            L->kernel->probe(sums, buffer[0], buffer[L->buffers], L->size, &slab);
        if (job->u && k >= job->first)
            store_result(round, job, k - round->first, s, sums + job->order);
    }
    for (long i = 0; !job->u && i < round->results; i++)
        store_result(round, job, i, s, buffer[0] + i);
    memcpy(buffer[0] + L->size, sums, sizeof sums);
    if (round->to < job->steps)
        memcpy(job->state + s * (L->size + SUMS), buffer[0], (L->size + SUMS) * sizeof *sums);
}

typedef struct {
    const lane_job *job;
    const lane_round *round;
    emc_context *ctx;
    atomic_long taken;
} slab_queue;

/* Takes slabs until none is left. */
static void run_slabs(void *data, long thread)
{
    (void)thread;
    slab_queue *queue = data;
    const lane_job *job = queue->job;
    const lane_round *round = queue->round;
    const lane_program *L = job->L;
    long rows = L->buffer_rows + SUMS;
    void *memory;
    residues *room = allocate_lines(&memory, (L->buffers + 1) * rows + L->scales, sizeof *room);
    residues **buffer = allocate(L->buffers + 2, sizeof *buffer);
    for (long b = 0; b < L->buffers + 2; b++)
        buffer[b] = room + b * rows;
    for (long s; (s = atomic_fetch_add(&queue->taken, 1)) < round->slabs;) {
        run_slab(job, round, s, buffer);
        if (!parallel_is_helper())
            context_progress(queue->ctx, "steps",
                             round->from + (round->to - round->from) * (s + 1) / round->slabs,
                             job->steps);
    }
    deallocate(buffer);
    deallocate(memory);
}

typedef struct {
    fmpz *out;
    const lane_round *round;
    fmpz_comb_struct *comb;
    long shares;
} lift_job;

static void lift_share(void *data, long share)
{
    const lift_job *job = data;
    long primes = job->round->slabs * LANES;
    fmpz_comb_temp_t scratch;
    fmpz_comb_temp_init(scratch, job->comb);
    for (long i = share; i < job->round->results; i += job->shares)
        fmpz_multi_CRT_ui(job->out + i, job->round->residue + i * primes, job->comb, scratch, 1);
    fmpz_comb_temp_clear(scratch);
}

static void lift(fmpz *out, const lane_job *job, const lane_round *round)
{
    long primes = round->slabs * LANES;
    double cost = (double)round->results * remaindering_cycles((double)primes * job->L->prime_bits);
    long threads = cost > PARALLEL_CYCLES ? FLINT_MIN(job->threads, round->results) : 1;
    fmpz_comb_t comb;
    fmpz_comb_init(comb, job->prime, primes);
    parallel_for(threads, job->threads, lift_share, &(lift_job){out, round, comb, threads});
    fmpz_comb_clear(comb);
}

static void run_round(fmpz *out, const lane_job *job, lane_round *round, emc_context *ctx)
{
    round->first = FLINT_MAX(job->first, round->from + 1);
    if (job->u)
        round->results = FLINT_MAX(round->to - round->first + 1, 0);
    else
        round->results = round->to == job->steps ? job->L->size : 0;
    round->residue = allocate(round->results * round->slabs * LANES, sizeof *round->residue);
    if (round->old_slabs > 0 && round->slabs > round->old_slabs)
        expand_state(round, job);
    int threads = (int)FLINT_MIN(job->threads, round->slabs);
    parallel_for(threads, threads, run_slabs, &(slab_queue){job, round, ctx, 0});
    if (round->results > 0)
        lift(out + (job->u ? round->first - job->first : 0), job, round);
    if (round->basis)
        _fmpz_vec_clear(round->basis, round->old_slabs * LANES + 1);
    deallocate(round->digit);
    deallocate(round->residue);
}

static void run_job(fmpz *out, lane_job *job, emc_context *ctx)
{
    const lane_program *L = job->L;
    double steps = (double)job->steps;
    int rounds = best_rounds(L, steps, job->bits);
    long slabs = (long)slabs_for(L, job->bits + steps * L->rate);
    job->threads = (double)slabs * steps * L->cycles > (double)PARALLEL_CYCLES * rounds
                       ? context_threads(ctx)
                       : 1;
    job->prime = allocate(slabs * LANES, sizeof *job->prime);
    ulong p = UWORD(7) << (L->prime_bits - 3);
    for (long i = 0; i < slabs * LANES; i++)
        job->prime[i] = p = n_nextprime(p, 1);
    void *memory = NULL;
    if (rounds > 1)
        job->state = allocate_lines(&memory, slabs * (L->size + SUMS), sizeof *job->state);
    lane_round round = {.to = -1};
    for (int r = 1; r <= rounds; r++) {
        round =
            (lane_round){.from = round.to, .to = job->steps * r / rounds, .old_slabs = round.slabs};
        round.slabs = (long)slabs_for(L, job->bits + (double)round.to * L->rate);
        run_round(out, job, &round, ctx);
    }
    deallocate(memory);
    deallocate(job->prime);
}

/* With k times the rate, this bounds the bits in the entries of x W^k and W^k x, and in their sum.
 */
static double starting_bits(const lane_program *L, const fmpz *x)
{
    return (double)max_bits(x, L->size) + log2((double)L->size) + L->head;
}

/* The rate is at least log2 D, so each of the at most (k + 1)^order terms of a sum, with its power
 * of D, is within the bound for term k. */
void lanes_terms(fmpz *out, const lane_program *L, const fmpz *u, const fmpz *v, int order,
                 long first, long last, emc_context *ctx)
{
    double bits =
        (double)max_bits(u, L->size) + starting_bits(L, v) + order * log2((double)last + 1);
    lane_job job = {
        .L = L, .x = v, .steps = last, .bits = bits, .u = u, .order = order, .first = first};
    run_job(out, &job, ctx);
}

void lanes_power(fmpz *x, const lane_program *L, long steps, emc_context *ctx)
{
    lane_job job = {.L = L, .x = x, .steps = steps, .bits = starting_bits(L, x)};
    run_job(x, &job, ctx);
}
