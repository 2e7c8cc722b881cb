/* The hypothesis of the variance theorem. Each of its halves compares two probability vectors, and
 * looks only where the second is positive: if they agree there, the first has no mass elsewhere. */
#include "estimate/fresh.h"

#include "base/graph.h"
#include "base/memory.h"

typedef struct {
    const sparse_mat *P;
    const emc_partition *g;
    grouping rows;
    emc_vec *mass;       /* by block: what the present row sends there, and otherwise 0 */
    emc_vec *first_mass; /* the same for the first row that shows the present row's value */
    emc_vec *draw;       /* by state */
    emc_vec *draw_mass;  /* by block: the sum of the draw */
    long *drawn_from;    /* by block: the row that gave its draw */
} fresh_scan;

static void fresh_scan_clear(fresh_scan *scan)
{
    grouping_clear(&scan->rows);
    emc_vec_release(scan->mass);
    emc_vec_release(scan->first_mass);
    emc_vec_release(scan->draw);
    emc_vec_release(scan->draw_mass);
    deallocate(scan->drawn_from);
}

static void add_masses(emc_vec *mass, const fresh_scan *scan, long i)
{
    for (long k = scan->P->start[i]; k < scan->P->start[i + 1]; k++) {
        scalar *sum = mass->at + scan->g->block[scan->P->column[k]];
        scalar_add(sum, *sum, sparse_weight(scan->P, k));
    }
}

static void erase_masses(emc_vec *mass, const fresh_scan *scan, long i)
{
    for (long k = scan->P->start[i]; k < scan->P->start[i + 1]; k++)
        scalar_clear(mass->at + scan->g->block[scan->P->column[k]]);
}

/* The chance that a move from a state has some outcome. */
typedef struct {
    long state;
    scalar weight, total;
} chance;

/* Gives that verdict, if there is none yet and the chances differ. */
static emc_status compare_chances(fresh_report *report, emc_verdict verdict, chance a, chance b,
                                  long to, emc_context *ctx)
{
    bool same = report->verdict != EMC_HYPOTHESIS_HOLDS || a.state == b.state;
    if (!same && scalar_identical(a.total, b.total))
        TRY(scalar_equal(&same, a.weight, b.weight, ctx));
    else if (!same)
        TRY(scalar_products_equal(&same, a.weight, b.total, b.weight, a.total, ctx));
    if (!same) {
        *report = (fresh_report){verdict, a.state, b.state, to, SCALAR_ZERO, SCALAR_ZERO, {0}};
        scalar_div(&report->chance, a.weight, a.total);
        scalar_div(&report->other_chance, b.weight, b.total);
    }
    return EMC_OK;
}

/* The first row to enter a block sets the draw there. */
static void learn_draws(fresh_scan *scan, long i)
{
    for (long k = scan->P->start[i]; k < scan->P->start[i + 1]; k++) {
        long j = scan->P->column[k], b = scan->g->block[j];
        if (scalar_is_zero(scan->draw_mass->at[b])) {
            scalar_set(scan->draw_mass->at + b, scan->mass->at[b]);
            scan->drawn_from[b] = i;
        }
        if (scan->drawn_from[b] == i)
            scalar_set(scan->draw->at + j, sparse_weight(scan->P, k));
    }
}

static emc_status check_row(fresh_report *report, fresh_scan *scan, long i, long first,
                            emc_context *ctx)
{
    const sparse_mat *P = scan->P;
    add_masses(scan->mass, scan, i);
    learn_draws(scan, i);
    for (long k = P->start[i]; k < P->start[i + 1]; k++) {
        long j = P->column[k], b = scan->g->block[j];
        chance first_move = {first, scan->first_mass->at[b], sparse_total(P, first)};
        chance move = {i, scan->mass->at[b], sparse_total(P, i)};
        chance first_draw = {scan->drawn_from[b], scan->draw->at[j], scan->draw_mass->at[b]};
        chance draw = {i, sparse_weight(P, k), scan->mass->at[b]};
        TRY(compare_chances(report, EMC_HYPOTHESIS_NOT_LUMPABLE, first_move, move, j, ctx));
        TRY(compare_chances(report, EMC_HYPOTHESIS_DRAW_DEPENDS, first_draw, draw, j, ctx));
    }
    erase_masses(scan->mass, scan, i);
    return EMC_OK;
}

static emc_status check_matrix(fresh_report *report, const sparse_mat *P, const emc_partition *g,
                               emc_context *ctx)
{
    long blocks = emc_space_size(g->values);
    SCOPED(fresh_scan_clear)
    fresh_scan scan = {.P = P,
                       .g = g,
                       .mass = emc_vec_new(blocks),
                       .first_mass = emc_vec_new(blocks),
                       .draw = emc_vec_new(g->size),
                       .draw_mass = emc_vec_new(blocks),
                       .drawn_from = allocate(blocks, sizeof(long))};
    grouping_init(&scan.rows, g->block, g->size, blocks);
    for (long b = 0; b < blocks; b++) {
        const long *member = group_members(&scan.rows, b);
        add_masses(scan.first_mass, &scan, member[0]);
        for (long m = 0; m < group_size(&scan.rows, b); m++) {
            TRY(check_row(report, &scan, member[m], member[0], ctx));
            if (report->verdict != EMC_HYPOTHESIS_HOLDS)
                return EMC_OK;
        }
        erase_masses(scan.first_mass, &scan, member[0]);
    }
    vector_from_vec(&report->draw, scan.draw);
    return EMC_OK;
}

static bool shows_base_state(const emc_chain *P, const emc_partition *g)
{
    if (!P->augmented.base)
        return false;
    for (long i = 0; i < P->size; i++)
        if (g->block[i] != P->augmented.forget->column[i])
            return false;
    return true;
}

emc_status fresh_check(fresh_report *report, emc_chain *P, const emc_partition *g, emc_context *ctx)
{
    fresh_report found = FRESH_REPORT_EMPTY; /* owns nothing until the check succeeds */
    found.verdict = EMC_HYPOTHESIS_HOLDS;
    TRY(require_partition(ctx, g, P->size));
    if (shows_base_state(P, g)) {
        OWNED(deallocate) scalar *views = allocate(P->size, sizeof *views);
        for (long i = 0; i < P->size; i++)
            views[i] = sparse_weight(P->augmented.emit, i);
        vector_from_weights(&found.draw, views, P->size, SCALAR_ONE);
    } else {
        sparse_mat *matrix;
        TRY(chain_matrix(&matrix, P, ctx));
        TRY(check_matrix(&found, matrix, g, ctx));
    }
    *report = found;
    return EMC_OK;
}

void fresh_report_clear(fresh_report *report)
{
    scalar_clear(&report->chance);
    scalar_clear(&report->other_chance);
    vector_clear(&report->draw);
    *report = FRESH_REPORT_EMPTY;
}

emc_status fresh_check_start(fresh_report *report, const vector *law, const emc_partition *g,
                             emc_context *ctx)
{
    if (report->verdict != EMC_HYPOTHESIS_HOLDS)
        return EMC_OK;
    OWNED(emc_vec_release) emc_vec *mass = block_weights(law, g);
    OWNED(emc_vec_release) emc_vec *draw_mass = block_weights(&report->draw, g);
    bool covers = true;
    for (long i = 0; i < g->size && covers; i++) {
        scalar given = vector_weight(law, i), drawn = vector_weight(&report->draw, i);
        if (scalar_is_zero(given) || scalar_is_zero(drawn))
            covers = scalar_is_zero(given);
        else
            TRY(scalar_products_equal(&covers, given, draw_mass->at[g->block[i]], drawn,
                                      mass->at[g->block[i]], ctx));
    }
    if (!covers)
        report->verdict = EMC_HYPOTHESIS_FAILS_AT_START;
    return EMC_OK;
}

/* After a step, or from the stationary law, the first state is itself the result of a step. */
emc_status fresh_check_run(fresh_report *report, const emc_estimator *e, const emc_partition *g,
                           emc_context *ctx)
{
    TRY(fresh_check(report, e->chain, g, ctx));
    bool has_stepped = !e->start;
    TRY(has_stepped ? EMC_OK : scalar_test(&has_stepped, e->delay, POSITIVE, ctx));
    if (has_stepped)
        return EMC_OK;
    return fresh_check_start(report, &e->start->law, g, ctx);
}

emc_status emc_fresh(bool *fresh, emc_chain *P, const emc_partition *g, emc_context *ctx)
{
    FRESH_REPORT(report);
    TRY(fresh_check(&report, P, g, ctx));
    *fresh = report.verdict == EMC_HYPOTHESIS_HOLDS;
    return EMC_OK;
}
