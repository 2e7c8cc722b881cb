#include "linalg/enclose/float_system.h"

#include "base/memory.h"
#include "base/parallel.h"

#include <string.h>

enum { ENTRIES_PER_PASS = 1 << 16 };

void *float_system_buffers(const float_system *M, size_t size)
{
    return allocate(M->buffers * M->buffer_length + 1, size);
}

typedef struct {
    const float_system *M;
    const float_link *link;
    void *target;
    const void *source;
    long rows_per_pass;
} link_product;

static void run_link(loop_body *body, link_product job)
{
    const sparse_pattern *rows = &job.link->rows;
    long passes = 1 + rows->start[rows->size] / ENTRIES_PER_PASS;
    job.rows_per_pass = (rows->size + passes - 1) / passes;
    parallel_for(passes, job.M->threads, body, &job);
}

static void *locate(long buffer, const float_system *M, const void *operand, const void *result,
                    void *buffers, size_t size)
{
    if (buffer < 0)
        return (void *)(buffer == OPERAND ? operand : result);
    return (char *)buffers + buffer * M->buffer_length * size;
}

static void run_links(loop_body *body, void *y, const float_system *M, const void *x, void *buffers,
                      size_t size)
{
    for (const float_link *link = M->link; link < M->link + M->links; link++)
        run_link(body, (link_product){M, link, locate(link->target, M, x, y, buffers, size),
                                      locate(link->source, M, x, y, buffers, size), 0});
}

static void gather_doubles(void *data, long pass)
{
    const link_product *job = data;
    const float_link link = *job->link;
    const double *x = job->source;
    double *y = job->target;
    long first = pass * job->rows_per_pass,
         end = FLINT_MIN(first + job->rows_per_pass, link.rows.size);
    for (long i = first; i < end; i++) {
        double sum = link.is_first_writer ? 0 : y[i];
        for (long k = link.rows.start[i]; k < link.rows.start[i + 1]; k++) {
            __builtin_prefetch(x + link.rows.column[k + LOOK_AHEAD]);
            sum += link.hi[k] * x[link.rows.column[k]];
        }
        y[i] = sum;
    }
}

void float_system_step(double *y, const float_system *M, const double *x, double *buffers)
{
    run_links(gather_doubles, y, M, x, buffers, sizeof *y);
}

void float_system_step_back(double *y, const float_system *M, const double *x, double *buffers)
{
    for (long l = M->links - 1; l >= 0; l--) {
        const float_link *link = M->link + l;
        const double *from = locate(link->target, M, y, x, buffers, sizeof *y);
        double *to = locate(link->source, M, y, x, buffers, sizeof *y);
        if (link->is_last_reader)
            memset(to, 0, link->columns * sizeof *to);
        for (long i = 0; i < link->rows.size; i++)
            for (long k = link->rows.start[i]; k < link->rows.start[i + 1]; k++)
                to[link->rows.column[k]] += link->hi[k] * from[i];
    }
}

static void gather_balls(void *data, long pass)
{
    const link_product *job = data;
    const float_link link = *job->link;
    const twofold *x = job->source;
    twofold *y = job->target;
    bool is_new = link.is_first_writer && link.target != RESULT;
    long first = pass * job->rows_per_pass,
         end = FLINT_MIN(first + job->rows_per_pass, link.rows.size);
    for (long i = first; i < end; i++) {
        twofold_dot dot = dot_start(is_new ? (twofold){0} : y[i]);
        for (long k = link.rows.start[i]; k < link.rows.start[i + 1]; k++) {
            const twofold *ahead = x + link.rows.column[k + LOOK_AHEAD];
            __builtin_prefetch(&ahead->hi);
            __builtin_prefetch(&ahead->radius);
            dot_add(&dot, link.hi[k], link.lo[k], x[link.rows.column[k]]);
        }
        y[i] = dot_finish(&dot, job->M->doubt);
    }
}

static void subtract_diagonal(void *data, long pass)
{
    const link_product *job = data;
    const float_system *M = job->M;
    const twofold *x = job->source;
    twofold *y = job->target;
    long first = pass * job->rows_per_pass, end = FLINT_MIN(first + job->rows_per_pass, M->size);
    for (long i = first; i < end; i++) {
        twofold_dot dot = dot_start(y[i]);
        dot_add(&dot, -M->diagonal[i], -M->diagonal_lo[i], x[i]);
        y[i] = dot_finish(&dot, M->doubt);
    }
}

void float_system_residual(twofold *r, const float_system *M, const twofold *x, twofold *buffers)
{
    run_links(gather_balls, r, M, x, buffers, sizeof *r);
    run_link(subtract_diagonal, (link_product){M, M->link + M->links - 1, r, x, 0});
}
