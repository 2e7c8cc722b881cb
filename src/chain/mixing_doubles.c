/* The mixing time in doubles, with proved errors. The distance from each start never rises, so the
 * starts are taken a panel at a time: the first panel finds its own time, the others are tried at
 * that time, and one that is not yet mixed searches on. The step is squared only while that saves
 * work, so a large sparse chain that mixes soon is never made dense. */
#include "chain/parts.h"

#include "base/memory.h"
#include "base/parallel.h"
#include "linalg/sparse/doubles.h"

#include <math.h>

enum { MOST_RUNGS = 40, STEPS_WORTH_A_SQUARING = 4 };

typedef struct {
    long size;
    double *pi, eps;
    double_matrix rung[MOST_RUNGS]; /* P^(2^k) */
    long steps[MOST_RUNGS];
    long rungs;
    double room; /* in bytes, for more of them */
    int threads;

    long time;               /* the least at which the panels so far are mixed */
    mixing_verdict *verdict; /* of each panel, when it was last tried */
} double_search;

static void search_clear(double_search *s)
{
    for (long k = 0; k < MOST_RUNGS; k++)
        double_matrix_clear(s->rung + k);
    deallocate(s->pi);
    deallocate(s->verdict);
}

/* The margin covers the errors of the laws, of pi and eps, and of a sum that is at most about 2. */
static mixing_verdict judge(const double_search *s, const law_panel *X)
{
    double sum[PANEL_LAWS] = {0}, worst = 0;
    for (long j = 0; j < s->size; j++)
        for (long w = 0; w < PANEL_LAWS; w++)
            sum[w] += fabs(X->at[j][w] - s->pi[j]);
    for (long w = 0; w < PANEL_LAWS; w++)
        worst = fmax(worst, sum[w] / 2);
    double margin = X->error + (double)(s->size + 8) * DOUBLE_ERROR;
    if (!(margin < 0x1p-10) || fabs(worst - s->eps) <= margin)
        return UNDECIDED;
    return worst < s->eps ? MIXED : NOT_MIXED;
}

/* The laws from one panel of starts, and room for the next. */
typedef struct {
    law_panel now, next;
    long time;
} cursor;

static void cursor_clear(cursor *c)
{
    law_panel_clear(&c->now);
    law_panel_clear(&c->next);
}

static void accept_step(cursor *c, long steps)
{
    law_panel passed = c->now;
    c->now = c->next;
    c->next = passed;
    c->time += steps;
}

static void cursor_init(cursor *c, const double_search *s, long panel, long time)
{
    c->time = 0;
    law_panel_init(&c->now, s->size, panel * PANEL_LAWS);
    law_panel_init(&c->next, s->size, 0);
    for (long k = s->rungs - 1; k >= 0; k--) {
        while (c->time + s->steps[k] <= time) {
            law_panel_step(&c->next, &c->now, s->rung + k);
            accept_step(c, s->steps[k]);
        }
    }
}

/* Squaring costs as much as one step from all starts, and each later step as much as the square has
 * entries. */
static void consider_squaring(double_search *s, long time)
{
    const double_matrix *top = s->rung + s->rungs - 1;
    double n = (double)s->size, entries = (double)top->start[s->size];
    double next = fmin(n * n, entries * entries / n), bytes = sizeof(double) + sizeof(int32_t);
    if (s->rungs == MOST_RUNGS || (n * n + next) * bytes > s->room ||
        (double)time * entries < STEPS_WORTH_A_SQUARING * next * (double)s->steps[s->rungs - 1])
        return;
    double_matrix_init_square(s->rung + s->rungs, top, s->threads);
    s->steps[s->rungs] = 2 * s->steps[s->rungs - 1];
    s->room -= (double)s->rung[s->rungs++].start[s->size] * bytes;
}

/* Moves the time on to the least at which the panel is mixed; it is not at the present one. Fails
 * at the first trial that is undecided. */
static bool search_on(double_search *s, long panel)
{
    SCOPED(cursor_clear) cursor c;
    cursor_init(&c, s, panel, s->time);
    mixing_verdict v = NOT_MIXED;
    while (v == NOT_MIXED) {
        consider_squaring(s, c.time);
        law_panel_step(&c.next, &c.now, s->rung + s->rungs - 1);
        if ((v = judge(s, &c.next)) == NOT_MIXED)
            accept_step(&c, s->steps[s->rungs - 1]);
    }
    for (long k = s->rungs - 2; k >= 0 && v != UNDECIDED; k--) {
        law_panel_step(&c.next, &c.now, s->rung + k);
        if ((v = judge(s, &c.next)) == NOT_MIXED)
            accept_step(&c, s->steps[k]);
    }
    s->time = c.time + 1;
    s->verdict[panel] = MIXED;
    return v != UNDECIDED;
}

static void try_panel(void *data, long panel)
{
    double_search *s = data;
    if (s->verdict[panel] == MIXED)
        return;
    SCOPED(cursor_clear) cursor c;
    cursor_init(&c, s, panel, s->time);
    s->verdict[panel] = judge(s, &c.now);
}

/* Each round searches on from the first panel that is still unmixed, and from the last. */
static bool search(double_search *s, emc_context *ctx)
{
    long panels = (s->size + PANEL_LAWS - 1) / PANEL_LAWS;
    s->verdict = allocate(panels, sizeof *s->verdict);
    for (long round = 0;; round++) {
        long unmixed = -1, mixed = 0;
        parallel_for(panels, s->threads, try_panel, s);
        for (long panel = 0; panel < panels; panel++) {
            mixed += s->verdict[panel] == MIXED;
            if (s->verdict[panel] == NOT_MIXED && (unmixed < 0 || round % 2))
                unmixed = panel;
        }
        context_progress(ctx, "starts", mixed, panels);
        if (unmixed < 0)
            return mixed == panels;
        if (!search_on(s, unmixed))
            return false;
    }
}

emc_status find_mixing_time_in_doubles(long *time, const sparse_mat *A, const vector *pi,
                                       scalar eps, emc_context *ctx)
{
    SCOPED(search_clear)
    double_search s = {.size = A->rows,
                       .pi = allocate(A->rows, sizeof *s.pi),
                       .steps = {1},
                       .rungs = 1,
                       .room = (double)ctx->limit[EMC_MAX_MEMORY] / 2,
                       .threads = context_threads(ctx)};
    TRY(probability_double(&s.eps, eps, SCALAR_ONE, ctx));
    for (long j = 0; j < s.size; j++)
        TRY(probability_double(s.pi + j, vector_weight(pi, j), vector_scale(pi), ctx));
    TRY(double_matrix_init(s.rung, A, ctx));
    *time = search(&s, ctx) ? s.time : -1;
    return EMC_OK;
}
