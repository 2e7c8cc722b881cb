/* The runs of an exploration, and the cases that wait for one. */
#include "prove/exploration.h"

#include "base/memory.h"
#include "prove/divide.h"

enum { MOST_RUNS = 5000, Z3_SECONDS = 30, SEED = 1 };

static void free_branch(case_node *b)
{
    for (case_node *next; b; b = next) {
        next = b->next;
        free_branch(b->first);
        scalar_clear(&b->value);
        assignment_clear(&b->pins);
        deallocate(b);
    }
}

void exploration_wait(exploration *e, waiting_case c)
{
    e->waiting = reserve(e->waiting, &e->capacity, e->count + 1, sizeof *e->waiting);
    e->waiting[e->count++] = c;
}

static void drop_cases(exploration *e)
{
    while (e->count > 0)
        region_free(e->waiting[--e->count].region);
    region_free(TAKE(e->present.region));
    free_branch(TAKE(e->root));
}

void exploration_restart(exploration *e)
{
    drop_cases(e);
    e->root = allocate(1, sizeof *e->root);
    e->root->value = SCALAR_ZERO;
    exploration_wait(e, (waiting_case){region_new(e->R, e->scratch), e->root});
}

exploration *exploration_new(emc_context *ctx)
{
    exploration *e = allocate(1, sizeof *e);
    *e = (exploration){.ctx = ctx, .scratch = emc_context_new(), .R = ring_new()};
    e->was_proving = ctx->is_proving;
    e->R->listener = ctx;
    e->R->oracle = exploration_oracle(e);
    e->searcher.z3_seconds = Z3_SECONDS;
    e->searcher.random.state = SEED;
    ring_attach(e->R, ctx);
    exploration_restart(e);
    return e;
}

void exploration_free(exploration *e)
{
    drop_cases(e);
    deallocate(e->waiting);
    e->ctx->is_proving = e->was_proving;
    e->R->oracle = (oracle){0};
    e->R->listener = NULL;
    ring_attach(NULL, e->ctx);
    ring_release(e->R);
    emc_context_free(e->scratch);
    deallocate(e);
}

ring *exploration_ring(const exploration *e)
{
    return e->R;
}

static void start_run(exploration *e, waiting_case c, bool is_numeric)
{
    region_free(e->present.region);
    e->present = c;
    e->is_numeric = is_numeric;
    e->ctx->is_proving = !is_numeric;
    e->is_admitted = e->is_cut_short = e->R->wants_rerun = false;
    e->R->run++;
}

bool exploration_next(exploration *e)
{
    if (e->count == 0 || e->runs >= MOST_RUNS)
        return false;
    context_progress(e->ctx, "cases", e->runs, e->runs + e->count);
    e->runs++;
    start_run(e, e->waiting[--e->count], false);
    region_refresh(e->present.region);
    return true;
}

bool exploration_is_complete(const exploration *e)
{
    return e->count == 0;
}

void exploration_hurry(exploration *e)
{
    enum { SHARE = 30 };
    e->R->most_work = FLINT_MIN(e->R->most_work, e->R->work + e->R->most_work / SHARE);
    e->searcher.z3_seconds = FLINT_MIN(e->searcher.z3_seconds, (double)Z3_SECONDS / SHARE);
    e->runs = FLINT_MAX(e->runs, MOST_RUNS - MOST_RUNS / SHARE);
}

void exploration_start_at(exploration *e, const assignment *point)
{
    region *r = region_new(e->R, e->scratch);
    assignment_set(&r->pins, point);
    start_run(e, (waiting_case){r, NULL}, true);
}

bool exploration_end_run(exploration *e)
{
    if (e->R->wants_rerun && !e->is_cut_short && !e->is_numeric)
        exploration_wait(e, (waiting_case){region_copy(e->present.region), e->present.branch});
    return !e->is_cut_short && !e->R->wants_rerun;
}

void exploration_set_admitted(exploration *e, bool is_admitted)
{
    e->is_admitted = is_admitted;
}

long exploration_variable(scalar *x, exploration *e, const void *owner, long index,
                          const char *name, bool is_integer, scalar usual)
{
    region *r = e->present.region;
    long s = ring_variable(e->R, owner, index, name, is_integer ? SYMBOL_INTEGER : SYMBOL_REAL);
    assignment *values = e->is_numeric ? &r->pins : &r->point;
    if (!is_assigned(values, s))
        assign(values, s, usual);
    if (!is_assigned(&r->pins, s))
        formula_of_symbol(x, e->R, s);
    else if (symbolic_type_of(r->pins.value[s]) && formula_is_known(r->pins.value[s]))
        formula_finish(x, formula_copy(e->R, r->pins.value[s]));
    else
        scalar_set(x, r->pins.value[s]);
    return s;
}

emc_status exploration_require(bool *holds, exploration *e, scalar x)
{
    region *r = e->present.region;
    if (!symbolic_type_of(x))
        return scalar_test(holds, x, POSITIVE, e->ctx);
    region_add(r, x, POSITIVE);
    region_settle(r, &e->searcher);
    *holds = !r->is_empty;
    return EMC_OK;
}

static bool add_pins(assignment *point, const region *r)
{
    SCALAR(value);
    for (long s = 0; s < r->pins.size; s++) {
        if (!is_assigned(&r->pins, s))
            continue;
        if (!formula_substitute(&value, r->pins.value[s], point) || symbolic_type_of(value))
            return false;
        scalar_simplify(&value, r->ctx);
        assign(point, s, value);
    }
    return true;
}

bool exploration_point(assignment *point, exploration *e)
{
    assignment_set(point, &e->present.region->point);
    return e->present.region->has_point && add_pins(point, e->present.region);
}

bool exploration_draw(assignment *point, exploration *e, long attempt)
{
    region *r = e->present.region;
    return region_draw(point, r, &e->searcher, attempt) && !region_violation(r, point) &&
           add_pins(point, r);
}

void text_add_attempts(text_buffer *text, const exploration *e)
{
    static const char *const of_z3[] = {
        [Z3_NOT_ASKED] = "",
        [Z3_MISSING] = "; Z3 might decide it, but z3 is not installed",
        [Z3_SILENT] = "; Z3 gave no answer in its time",
        [Z3_USELESS] = "; Z3 knows too little of its powers and functions"};
    text_add(text, "tried: numbers, factors, signs of coefficients, roots and induction");
    text_add(text, of_z3[e->searcher.z3]);
}

case_node *exploration_root(const exploration *e)
{
    return e->root;
}

case_node *exploration_branch(const exploration *e)
{
    return e->present.branch;
}
