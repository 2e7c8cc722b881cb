#include "linalg/enclose/float_system.h"

#include "base/memory.h"
#include "base/parallel.h"

enum { ENTRY_BITS = 128, KNOWN_ENTRIES = 1 << 10, LEAST_SHARED_ENTRIES = 1 << 17 };

/* The worst that has been seen of some entries. */
typedef struct {
    double doubt, least;
} entry_quality;

/* What the weights of a row are multiplied by: a quotient of two doubles, or else a ball. */
typedef struct {
    double numerator, denominator;
    bool has_ball;
    scalar coefficient, total;
    arb_t ball, room, product;
    entry_quality quality;
    struct known_entry {
        scalar weight, total;
        twofold entry;
    } * known; /* NULL, or some entries that were found from balls: samplers repeat a few */
} row_share;

/* An integer as a double; one that is not below 2^53 may be wrong, but is not below it either. */
static double small_integer(const fmpz *n)
{
    return COEFF_IS_MPZ(*n) ? INFINITY : (double)*n;
}

static void share_set(row_share *s, scalar coefficient, scalar total)
{
    s->coefficient = coefficient;
    s->total = total;
    s->has_ball = false;
    s->numerator = s->denominator = INFINITY;
    if (scalar_is_rational(coefficient) && scalar_is_integer(total)) {
        s->numerator = small_integer(&coefficient.fraction.num);
        s->denominator =
            small_integer(&coefficient.fraction.den) * small_integer(&total.fraction.num);
    }
}

static twofold share_of_ball(row_share *s, const arb_t weight)
{
    if (arb_is_zero(weight))
        return (twofold){0};
    if (!s->has_ball) {
        arb_set(s->ball, known_ball(s->room, s->coefficient, ENTRY_BITS));
        arb_div(s->ball, s->ball, known_ball(s->room, s->total, ENTRY_BITS), ENTRY_BITS);
        s->has_ball = true;
    }
    arb_mul(s->product, s->ball, weight, ENTRY_BITS);
    bool is_sure = arb_is_finite(s->product) && arb_is_positive(s->product);
    twofold entry = twofold_from_ball(s->product, 0);
    if (!is_sure)
        s->quality.doubt = INFINITY;
    else if (entry.hi > 0)
        s->quality.doubt = fmax(s->quality.doubt, entry.radius / entry.hi * TWOFOLD_SAFETY);
    s->quality.least = is_sure ? fmin(s->quality.least, entry.hi) : s->quality.least;
    return entry;
}

static bool is_same_view(scalar x, scalar y)
{
    return x.fraction.num == y.fraction.num && x.fraction.den == y.fraction.den;
}

static twofold share_of_long(row_share *s, scalar weight)
{
    if (!s->known)
        s->known = allocate(KNOWN_ENTRIES, sizeof *s->known);
    uint64_t hash =
        mix_bits(mix_bits(weight.fraction.num) + weight.fraction.den + s->total.fraction.num);
    struct known_entry *known = s->known + hash % KNOWN_ENTRIES;
    if (!is_same_view(known->weight, weight) || !is_same_view(known->total, s->total))
        *known = (struct known_entry){weight, s->total,
                                      share_of_ball(s, known_ball(s->product, weight, ENTRY_BITS))};
    return known->entry;
}

/* The remainder of a quotient of doubles is a double, so only the second division rounds. */
static twofold share_of(row_share *s, scalar weight)
{
    double n =
        scalar_is_integer(weight) ? s->numerator * small_integer(&weight.fraction.num) : INFINITY;
    if (!(n < 0x1p53 && s->denominator < 0x1p53))
        return share_of_long(s, weight);
    double hi = n / s->denominator;
    return (twofold){hi, fma(-hi, s->denominator, n) / s->denominator, 0};
}

static twofold chance_of_moving(row_share *s, const sparse_mat *F, long i)
{
    if (sparse_is_rational(F) && !COEFF_IS_MPZ(F->denominator[i])) {
        long loop = sparse_find(F, i, i),
             moving = F->denominator[i] - (loop < 0 ? 0 : F->weight[loop]);
        return share_of(s, scalar_small(moving));
    }
    BALL(sum);
    for (long k = F->start[i]; k < F->start[i + 1]; k++)
        if (F->column[k] != i)
            arb_add(sum, sum, known_ball(s->room, sparse_weight(F, k), ENTRY_BITS), ENTRY_BITS);
    return share_of_ball(s, sum);
}

/* Each part fills a range of the link's rows. On the left it reads all of the factor to do so. */
typedef struct {
    float_system *M;
    float_link *link;
    const operator_link *from;
    bool is_matrix;
    long parts;
    long *next; /* place in each row */
    entry_quality *quality;
} link_filling;

static bool is_kept(const link_filling *job, long i, long j)
{
    return !job->is_matrix || (j != i && j < job->M->size);
}

static void count_part(void *data, long part)
{
    const link_filling *job = data;
    const sparse_mat *F = job->from->factor;
    long size = job->link->rows.size, low = size * part / job->parts,
         high = size * (part + 1) / job->parts;
    bool is_left = job->M->side == SOLVE_LEFT;
    for (long i = is_left ? 0 : low; i < (is_left ? F->rows : high); i++) {
        for (long k = F->start[i]; k < F->start[i + 1]; k++) {
            long row = is_left ? F->column[k] : i;
            if (row >= low && row < high && is_kept(job, i, F->column[k]))
                job->next[row]++;
        }
    }
}

static void fill_diagonal(float_system *M, row_share *s, const sparse_mat *F, long i)
{
    twofold moving = chance_of_moving(s, F, i);
    M->diagonal[i] = moving.hi;
    M->diagonal_lo[i] = moving.lo;
    long last = F->start[i + 1] - 1;
    if (F->column[last] == M->size)
        M->exit[i] = share_of(s, sparse_weight(F, last)).hi;
}

/* A transposition writes all over its arrays. This asks early for the places that entry k needs. */
static void prefetch_places(const link_filling *job, long k, long low, long high)
{
    const sparse_mat *F = job->from->factor;
    if (k + LOOK_AHEAD >= sparse_entries(F))
        return;
    __builtin_prefetch(job->next + F->column[k + LOOK_AHEAD], 1);
    long row = F->column[k + LOOK_AHEAD / 2], at = job->next[row >= low && row < high ? row : low];
    __builtin_prefetch(job->link->rows.column + at, 1);
    __builtin_prefetch(job->link->hi + at, 1);
    __builtin_prefetch(job->link->lo + at, 1);
}

static void fill_part(void *data, long part)
{
    const link_filling *job = data;
    const sparse_mat *F = job->from->factor;
    float_link *link = job->link;
    long size = link->rows.size, low = size * part / job->parts,
         high = size * (part + 1) / job->parts;
    bool is_left = job->M->side == SOLVE_LEFT;
    row_share s = {.quality = {0x1p-106 * TWOFOLD_SAFETY, 1}};
    for (long i = is_left ? 0 : low; i < (is_left ? F->rows : high); i++) {
        share_set(&s, job->from->coefficient, sparse_total(F, i));
        if (job->is_matrix && i >= low && i < high)
            fill_diagonal(job->M, &s, F, i);
        for (long k = F->start[i]; k < F->start[i + 1]; k++) {
            long j = F->column[k], row = is_left ? j : i;
            if (is_left && low < high)
                prefetch_places(job, k, low, high);
            if (row < low || row >= high || !is_kept(job, i, j))
                continue;
            twofold entry = share_of(&s, sparse_weight(F, k));
            long at = job->next[row]++;
            link->rows.column[at] = (int32_t)(is_left ? i : j);
            link->hi[at] = entry.hi;
            link->lo[at] = entry.lo;
        }
    }
    job->quality[part] = s.quality;
    deallocate(s.known);
    arb_clear(s.ball);
    arb_clear(s.room);
    arb_clear(s.product);
}

static void link_init(float_link *link, float_system *M, const operator_link *from, bool is_matrix)
{
    enum { MOST_PARTS = 4 };
    const sparse_mat *F = from->factor;
    long entries = sparse_entries(F), columns = is_matrix ? M->size : F->columns;
    long size = M->side == SOLVE_LEFT ? columns : F->rows;
    link->columns = F->rows + columns - size;
    link->rows = (sparse_pattern){size, allocate(size + 1, sizeof(long)),
                                  allocate(entries + LOOK_AHEAD, sizeof(int32_t))};
    link->hi = reallocate(NULL, entries, sizeof(double));
    link->lo = reallocate(NULL, entries, sizeof(double));
    entry_quality quality[MOST_PARTS];
    long parts = entries < LEAST_SHARED_ENTRIES ? 1 : FLINT_MIN(M->threads, MOST_PARTS);
    link_filling job = {M, link, from, is_matrix, parts, link->rows.start + 1, quality};
    parallel_for(parts, M->threads, count_part, &job);
    for (long i = 0, before = 0; i < size; i++) {
        long count = job.next[i];
        job.next[i] = before;
        before += count;
    }
    parallel_for(parts, M->threads, fill_part, &job);
    for (long part = 0; part < parts; part++) {
        M->doubt = fmax(M->doubt, quality[part].doubt);
        M->is_in_range &= quality[part].least > 0x1p-800;
    }
}

/* A node holds a buffer from the first link that writes it to the last that reads it. */
static void assign_buffers(float_system *M, const linear_operator *P)
{
    bool forward = M->side == SOLVE_LEFT;
    OWNED(deallocate) long *readers = operator_count_readers(P, forward);
    OWNED(deallocate) long *buffer = allocate(2 * P->nodes, sizeof *buffer);
    OWNED(deallocate) bool *is_written = allocate(P->nodes, sizeof *is_written);
    long *spare = buffer + P->nodes, spares = 0;
    buffer[0] = forward ? OPERAND : RESULT;
    buffer[P->nodes - 1] = forward ? RESULT : OPERAND;
    for (long k = 0; k < P->links; k++) {
        operator_passage way = operator_passage_at(P, forward, k);
        float_link *link = M->link + k;
        link->is_first_writer = !is_written[way.target];
        is_written[way.target] = true;
        if (link->is_first_writer && buffer[way.target] != RESULT) {
            buffer[way.target] = spares > 0 ? spare[--spares] : M->buffers++;
            M->buffer_length = FLINT_MAX(M->buffer_length, link->rows.size);
        }
        link->source = buffer[way.source];
        link->target = buffer[way.target];
        link->is_last_reader = --readers[way.source] == 0;
        if (link->is_last_reader && link->source != OPERAND)
            spare[spares++] = link->source;
    }
}

void float_system_init(float_system *M, const linear_operator *P, solve_side side, int threads)
{
    long n = operator_rows(P);
    bool is_matrix = operator_as_sparse(P) != NULL;
    *M = (float_system){.size = n,
                        .side = side,
                        .threads = threads,
                        .links = P->links,
                        .link = allocate(P->links, sizeof *M->link),
                        .diagonal = allocate(n, sizeof(double)),
                        .diagonal_lo = allocate(n, sizeof(double)),
                        .exit = allocate(n, sizeof(double)),
                        .is_in_range = true};
    for (long i = 0; !is_matrix && i < n; i++)
        M->diagonal[i] = 1;
    for (long k = 0; k < P->links; k++)
        link_init(M->link + k, M, operator_passage_at(P, side == SOLVE_LEFT, k).link, is_matrix);
    assign_buffers(M, P);
}

void float_system_clear(float_system *M)
{
    for (long k = 0; k < M->links; k++) {
        deallocate(M->link[k].rows.start);
        deallocate(M->link[k].rows.column);
        deallocate(M->link[k].hi);
        deallocate(M->link[k].lo);
    }
    deallocate(M->link);
    deallocate(M->diagonal);
    deallocate(M->diagonal_lo);
    deallocate(M->exit);
    *M = (float_system){0};
}
