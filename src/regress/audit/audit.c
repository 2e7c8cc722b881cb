/* Taking draws, and judging them now and then. */
#include "regress/audit/audit.h"

#include "chain/chain.h"
#include "dist/dist.h"
#include "number/fraction.h"

#include <math.h>

/* In logarithms: a look on the way wants only the terms near the threshold, and a conclusion all
 * that could show in its figure. */
enum { NEAR_THRESHOLD = 5, LEAST_REPORTED = -20 };

/* The weight of each of the two families that bet on memory. All six weights sum to 1. */
#define MEMORY_FAMILY_WEIGHT ((1 - 4 * COUNT_FAMILY_WEIGHT) / 2)

static emc_status audit_of(emc_audit **made, emc_chain *P, emc_context *ctx)
{
    OWNED(emc_audit_free) emc_audit *audit = allocate(1, sizeof *audit);
    *audit = (emc_audit){.chain = emc_chain_retain(P),
                         .states = P->size,
                         .departures = allocate(P->size, sizeof(long)),
                         .visited = allocate(P->size, sizeof(bool)),
                         .last.state = -1,
                         .next_look = FIRST_LOOK,
                         .repeats = repeats_new(),
                         .contexts = contexts_new()};
    fmpq_init(audit->alpha);
    TRY(coordinates_init(&audit->coordinates, P->states, ctx));
    *made = TAKE(audit);
    return EMC_OK;
}

emc_status require_alpha(emc_context *ctx, const mpq_t alpha)
{
    if (mpq_sgn(alpha) <= 0 || mpz_cmp(mpq_numref(alpha), mpq_denref(alpha)) >= 0)
        return fail(ctx, "alpha must lie strictly between 0 and 1");
    return EMC_OK;
}

emc_status audit_open(emc_audit **audit, emc_chain *P, const mpq_t alpha, emc_context *ctx)
{
    if (!P || !alpha)
        return fail(ctx, "the chain and alpha of an audit cannot be NULL");
    TRY(require_alpha(ctx, alpha));
    TRY(audit_of(audit, P, ctx));
    fmpq_set_mpq((*audit)->alpha, alpha);
    return EMC_OK;
}

static emc_status set_kernel(emc_audit *audit, emc_chain *step, long thin, emc_context *ctx)
{
    audit_kernel *K = &audit->kernel;
    TRY(kernel_init(K, step, audit->so_far.independent, &audit->coordinates, ctx));
    audit->count = K->matrix ? allocate(kernel_entries(K), sizeof *audit->count) : NULL;
    audit->updates = K->sweep.updates > 0 ? sweep_bets_new(&K->sweep) : NULL;
    audit->sides = K->is_independent ? side_bets_new(K, &audit->coordinates) : NULL;
    audit->so_far.thin = thin;
    return EMC_OK;
}

emc_status audit_set_thinning(emc_audit *audit, long thin, emc_context *ctx)
{
    if (thin < 1)
        return fail(ctx, "the thinning must be at least 1, not %ld", thin);
    OWNED(emc_chain_release) emc_chain *power = NULL;
    TRY(emc_chain_power(&power, audit->chain, thin, ctx));
    return set_kernel(audit, power, thin, ctx);
}

emc_status emc_audit_new(emc_audit **audit, emc_chain *P, long thin, const mpq_t alpha,
                         emc_context *ctx)
{
    if (!audit)
        return fail(ctx, "the place for the audit cannot be NULL");
    OWNED(emc_audit_free) emc_audit *opened = NULL;
    TRY(audit_open(&opened, P, alpha, ctx));
    TRY(audit_set_thinning(opened, thin, ctx));
    *audit = TAKE(opened);
    return EMC_OK;
}

static emc_chain *chain_of_draws(const emc_dist *d)
{
    long size = d->prob.length;
    OWNED(deallocate) long *zeros = allocate(size, sizeof *zeros);
    OWNED(sparse_release) sparse_mat *forget = sparse_selection(zeros, size, 1);
    OWNED(sparse_release) sparse_mat *draw = sparse_from_row(&d->prob);
    linear_operator step;
    operator_init_sparse(&step, forget);
    operator_add_link(&step, 1, 2, SCALAR_ONE, draw);
    return chain_from_operator(d->support, &step, &d->prob);
}

emc_status emc_audit_new_independent(emc_audit **audit, const emc_dist *d, const mpq_t alpha,
                                     emc_context *ctx)
{
    if (!audit || !d)
        return fail(ctx, "the distribution and the place for the audit cannot be NULL");
    OWNED(emc_chain_release) emc_chain *P = chain_of_draws(d);
    OWNED(emc_audit_free) emc_audit *opened = NULL;
    TRY(audit_open(&opened, P, alpha, ctx));
    opened->so_far.independent = true;
    TRY(set_kernel(opened, P, 1, ctx));
    *audit = TAKE(opened);
    return EMC_OK;
}

void emc_audit_free(emc_audit *audit)
{
    if (!audit)
        return;
    side_bets_free(audit->sides);
    sweep_bets_free(audit->updates);
    contexts_free(audit->contexts);
    repeats_free(audit->repeats);
    deallocate(audit->history.draw);
    deallocate(audit->visited);
    deallocate(audit->departures);
    deallocate(audit->count);
    fmpq_clear(audit->alpha);
    kernel_clear(&audit->kernel);
    coordinates_clear(&audit->coordinates);
    emc_chain_release(audit->chain);
    deallocate(audit);
}

/* Plays the bets on memory over the draws that they have not seen. Before the first step there may
 * be no kernel, and after a rejection some steps may be impossible. */
static void settle_bets(emc_audit *audit)
{
    draw_block block = {&audit->kernel, &audit->coordinates, &audit->history, audit->settled,
                        .end = audit->history.length};
    audit->settled = block.end;
    if (block.first == block.end || audit->so_far.transitions == 0 || audit->so_far.kernel_rejected)
        return;
    for (long now = block.first; now < block.end; now++)
        if (history_at(block.history, now).time > 0)
            block.chance[now - block.first] =
                kernel_chance(block.kernel, history_at(block.history, now - 1).state,
                              history_at(block.history, now).state);
    repeats_play(audit->repeats, &block);
    contexts_play(audit->contexts, &block);
}

static void scale_ball(arb_t x, double weight)
{
    SCOPED(arb_clear) arb_struct factor = zero_ball();
    arb_set_d(&factor, weight);
    arb_mul(x, x, &factor, AUDIT_PRECISION);
}

/* The part of the e-value that bets on one step at a time. The bets on single coordinates, where
 * there are any, take a share of the weight of those on counts. */
static void steps_evalue(arb_t evalue, const emc_audit *audit, double least)
{
    double share = !audit->kernel.matrix ? 1 : audit->updates || audit->sides ? 1.0 / 16 : 0;
    BALL(of_coordinates);
    arb_zero(evalue);
    if (audit->kernel.matrix)
        counts_evalue(evalue, audit, least);
    if (audit->updates)
        sweep_bets_evalue(of_coordinates, audit->updates);
    if (audit->sides)
        side_bets_evalue(of_coordinates, audit->sides);
    scale_ball(evalue, COUNT_FAMILY_WEIGHT * (1 - share));
    scale_ball(of_coordinates, 4 * COUNT_FAMILY_WEIGHT * share);
    arb_add(evalue, evalue, of_coordinates, AUDIT_PRECISION);
}

/* A repeat that gains at all is the plainer finding, even where a context gains more. */
void audit_evalue(arb_t evalue, text_buffer *finding, emc_audit *audit, double least)
{
    SCOPED(arb_clear) arb_struct memory = zero_ball(), contexts = zero_ball();
    SCOPED(text_clear) text_buffer repeat_found = {0}, context_found = {0};
    settle_bets(audit);
    repeats_evalue(&memory, &repeat_found, audit->repeats);
    contexts_evalue(&contexts, &context_found, audit->contexts);
    bool repeat_gains = arf_cmp_si(arb_midref(&memory), 1) > 0;
    arb_add(&memory, &memory, &contexts, AUDIT_PRECISION);
    scale_ball(&memory, MEMORY_FAMILY_WEIGHT);

    steps_evalue(evalue, audit, least);
    if (arb_gt(&memory, evalue))
        text_add(finding, text_view(repeat_gains ? &repeat_found : &context_found));
    arb_add(evalue, evalue, &memory, AUDIT_PRECISION);
}

bool evalue_rejects(double *log10_evidence, const arb_t evalue, const fmpq_t alpha)
{
    BALL(x);
    arb_log_base_ui(x, evalue, 10, AUDIT_PRECISION);
    *log10_evidence = arf_get_d(arb_midref(x), ARF_RND_FLOOR);
    arb_fmpz_div_fmpz(x, fmpq_denref(alpha), fmpq_numref(alpha), AUDIT_PRECISION);
    return arb_ge(evalue, x);
}

static void judge(emc_audit *audit, double least)
{
    emc_audit_result *result = &audit->so_far;
    if (result->kernel_rejected)
        return;
    BALL(evalue);
    SCOPED(text_clear) text_buffer finding = {0};
    audit_evalue(evalue, &finding, audit, least);
    result->kernel_rejected = evalue_rejects(&result->log10_evidence, evalue, audit->alpha);
    result->judged_after = result->transitions;
    if (result->kernel_rejected)
        snprintf(result->memory, sizeof result->memory, "%s", text_view(&finding));
}

bool audit_passes(emc_audit *audit)
{
    if (audit->so_far.transitions < EMC_AUDIT_LEAST_TRANSITIONS)
        return false;
    judge(audit, LEAST_REPORTED);
    return !audit->so_far.kernel_rejected;
}

static void add_impossible(emc_audit_result *result, long from, long to, long line)
{
    if (result->impossible++ > 0)
        return;
    result->first_impossible.from = from;
    result->first_impossible.to = to;
    result->first_impossible.line = line;
    result->kernel_rejected = true;
    result->log10_evidence = INFINITY;
    result->judged_after = result->transitions;
}

static void add_step(emc_audit *audit, long from, long to, long line)
{
    const audit_kernel *K = &audit->kernel;
    long row = kernel_source(K, from), entry = K->matrix ? kernel_find(K, row, to) : -1;
    audit->so_far.transitions++;
    if (K->matrix ? entry < 0 : kernel_chance(K, from, to) < 0) {
        add_impossible(&audit->so_far, from, to, line);
        return;
    }
    if (K->matrix)
        audit->count[entry]++;
    if (audit->updates)
        sweep_bets_play(audit->updates, from, to);
    if (audit->sides && audit->last.time > 1)
        side_bets_play(audit->sides, from, to);
    audit->departures[row]++;
    if (audit->so_far.transitions == audit->next_look) {
        audit->next_look *= LOOK_GROWTH;
        judge(audit, log_threshold(audit->alpha) - NEAR_THRESHOLD);
    }
}

static void add_to_run(emc_audit *audit, long state, long line)
{
    long from = audit->last.state;
    if (from < 0 && audit->so_far.runs <= MOST_RUNS_BACK)
        settle_bets(audit);
    audit->last = (past_draw){(int32_t)state, from < 0 ? 0 : audit->last.time + 1};
    history_add(&audit->history, audit->last);
    if (from < 0)
        audit->so_far.runs++;
    else
        add_step(audit, from, state, line);
    if (audit->history.length - audit->settled == BLOCK_DRAWS)
        settle_bets(audit);
}

void audit_add_draw(emc_audit *audit, long state, long line)
{
    if (audit->so_far.independent && !audit_in_run(audit))
        add_to_run(audit, 0, line);
    if (state < 0) {
        add_step(audit, 0, state, line);
        return;
    }
    audit->visited[state] = true;
    add_to_run(audit, state, line);
}

emc_status emc_audit_add_run(emc_audit *audit, const long *path, long length, emc_context *ctx)
{
    if (length < 0)
        return fail(ctx, "a path cannot have %ld draws", length);
    if (!audit || (!path && length > 0))
        return fail(ctx, "the audit and the path cannot be NULL");
    for (long t = 0; t < length; t++)
        if (path[t] < 0 || path[t] >= audit->states)
            return fail(ctx, "step %ld of the path is %ld, but the states have the indices 0..%ld",
                        t, path[t], audit->states - 1);
    audit_end_run(audit);
    for (long t = 0; t < length; t++)
        audit_add_draw(audit, path[t], 0);
    return EMC_OK;
}

/* The state that each visited one becomes, to deallocate; or NULL. */
static long *shift_visited(const emc_audit *audit, long shift)
{
    OWNED(deallocate) long *shifted = allocate(audit->states, sizeof *shifted);
    for (long state = 0; state < audit->states; state++)
        if (audit->visited[state]) {
            OWNED(emc_label_release) emc_label *values = coordinates_of(&audit->coordinates, state);
            shifted[state] = coordinates_find(&audit->coordinates, values, shift);
            if (shifted[state] < 0 || (shift != 0 && shifted[state] == state))
                return NULL;
        }
    return TAKE(shifted);
}

/* Gives the copy the early draws from `first` on, each as the state that `renamed` says, if any. */
static void add_early_draws(emc_audit *copy, const emc_audit *audit, long first, long end,
                            const long *renamed)
{
    for (long position = first; position < end; position++) {
        past_draw draw = history_at(&audit->history, position);
        if (draw.time == 0)
            audit_end_run(copy);
        if (draw.time > 0 || !audit->so_far.independent)
            audit_add_draw(copy, renamed ? renamed[draw.state] : draw.state, 0);
    }
}

emc_status audit_fits_thinned(bool *fits, const emc_audit *audit, long thin, emc_context *ctx)
{
    OWNED(emc_audit_free) emc_audit *copy = NULL;
    TRY(audit_of(&copy, audit->chain, ctx));
    fmpq_set(copy->alpha, audit->alpha);
    TRY(audit_set_thinning(copy, thin, ctx));
    long end = FLINT_MIN(audit->history.length, KEPT_DRAWS);
    for (long first = 0; first < end && !copy->so_far.kernel_rejected; first += BLOCK_DRAWS)
        add_early_draws(copy, audit, first, FLINT_MIN(end, first + BLOCK_DRAWS), NULL);
    *fits = audit_passes(copy);
    return EMC_OK;
}

emc_status audit_replay(emc_audit **replay, const emc_audit *audit, long first, long shift,
                        emc_context *ctx)
{
    *replay = NULL;
    OWNED(deallocate) long *shifted = shift_visited(audit, shift);
    if (!shifted)
        return EMC_OK;
    OWNED(emc_audit_free) emc_audit *copy = NULL;
    TRY(audit_of(&copy, audit->chain, ctx));
    fmpq_set(copy->alpha, audit->alpha);
    copy->so_far.independent = audit->so_far.independent;
    if (audit->so_far.thin > 0)
        TRY(set_kernel(copy, audit->kernel.chain, audit->so_far.thin, ctx));
    add_early_draws(copy, audit, first, FLINT_MIN(audit->history.length, KEPT_DRAWS), shifted);
    if (!audit_in_run(audit) || audit->history.length > KEPT_DRAWS)
        audit_end_run(copy);
    *replay = TAKE(copy);
    return EMC_OK;
}
