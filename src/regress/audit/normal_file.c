/* Streaming a file of continuous draws into the bets on their innovations. */
#include "base/memory.h"
#include "gaussian/gibbs.h"
#include "regress/audit/audit.h"
#include "regress/audit/innovations.h"
#include "regress/audit/runs.h"
#include "regress/audit/serial.h"

#include <string.h>

/* Rounding that hides a shift of this many standard deviations leaves too little to pass on. */
#define MOST_HIDDEN 0.25

typedef struct {
    long line;
    bool continues;
} waiting_row;

typedef struct {
    const emc_gaussian *chain; /* NULL for independent draws */
    long dimension;
    scalar alpha;
    innovation_model model;
    innovation_bets *bets; /* NULL until the thinning is known */
    interval *last;
    long time, next_look;
    serial_sums *serial; /* for each coordinate */
    emc_normal_audit_result so_far;

    draw_reader *reader;
    draw_row row;
    draw_columns columns;
    run_tracker runs;

    /* Runs that stand beside the first wait until it has ended. */
    interval *values;
    waiting_row *waiting;
    long waiting_count, waiting_capacity, values_capacity;
} normal_stream;

static void normal_stream_clear(normal_stream *in)
{
    deallocate(in->waiting);
    deallocate(in->values);
    run_tracker_clear(&in->runs);
    draw_columns_clear(&in->columns);
    draws_close(in->reader);
    deallocate(in->serial);
    deallocate(in->last);
    innovation_bets_free(in->bets);
    innovation_model_clear(&in->model);
    scalar_clear(&in->alpha);
}

static void judge(normal_stream *in)
{
    BALL(evalue);
    if (in->so_far.rejected)
        return;
    innovation_bets_evalue(evalue, in->bets);
    in->so_far.rejected = evalue_rejects(&in->so_far.log10_evidence, evalue, &in->alpha.fraction);
    in->so_far.judged_after = in->so_far.transitions;
}

static void add_step(normal_stream *in, const interval *x, long line)
{
    emc_normal_audit_result *result = &in->so_far;
    result->transitions++;
    if (!innovation_bets_play(in->bets, in->last, x, ++in->time) && result->impossible++ == 0) {
        result->impossible_line = line;
        result->rejected = true;
        result->log10_evidence = INFINITY;
        result->judged_after = result->transitions;
    }
    for (long c = 0; !in->chain && in->time > 1 && c < in->dimension; c++)
        serial_add(in->serial + c, in->last[c].middle - in->model.mean[c],
                   x[c].middle - in->model.mean[c]);
    if (result->transitions == in->next_look) {
        in->next_look *= LOOK_GROWTH;
        judge(in);
    }
}

static void add_draw(normal_stream *in, const interval *x, waiting_row row)
{
    if (!row.continues) {
        in->so_far.runs++;
        in->time = 0;
    }
    if (row.continues || !in->chain)
        add_step(in, x, row.line);
    memcpy(in->last, x, in->dimension * sizeof *x);
}

/* A program may have rounded an integer to fewer digits than it shows: 12300 stands for 12250 to
 * 12350. */
static double printed_radius(const cell *c)
{
    INTEGER(rest);
    long exponent = c->exponent;
    if (c->kind == CELL_INTEGER && !fmpz_is_zero(&c->numerator))
        exponent = fmpz_remove(rest, &c->numerator, &(fmpz){10});
    return c->kind == CELL_FRACTION ? 0 : pow(10, (double)exponent) / 2;
}

static emc_status read_value(interval *x, span text, emc_context *ctx)
{
    cell c;
    span_skip(&text, "≈ ");
    *x = (interval){NAN, 0};
    if (cell_parse(&c, text)) {
        if (cell_is_finite(&c))
            *x = (interval){cell_approximate(&c), printed_radius(&c)};
        cell_clear(&c);
    }
    if (isnan(x->middle))
        return fail(ctx, "the draw %s is not a finite number", span_brief(text).text);
    if (!(fabs(x->middle) + x->radius < 0x1p200))
        return fail(ctx, "the draw %s is too large to audit", span_brief(text).text);
    return EMC_OK;
}

static emc_status start_bets(normal_stream *in, long thin, emc_context *ctx)
{
    if (thin < 1)
        return fail(ctx, "the thinning must be at least 1, not %ld", thin);
    if (in->chain)
        TRY(innovations_of_chain(&in->model, in->chain, thin, ctx));
    in->bets = innovation_bets_new(&in->model);
    in->so_far.thin = thin;
    return EMC_OK;
}

static emc_status add_row(normal_stream *in, emc_context *ctx)
{
    long width = in->columns.runs_across * in->dimension, k = in->waiting_count;
    in->values = reserve(in->values, &in->values_capacity, (k + 1) * width, sizeof *in->values);
    in->waiting = reserve(in->waiting, &in->waiting_capacity, k + 1, sizeof *in->waiting);
    for (long j = 0; j < width; j++)
        TRY(read_value(in->values + k * width + j, in->row.field[in->columns.state[j]], ctx));
    in->waiting[k].line = in->row.line;
    TRY(run_tracker_add(&in->waiting[k].continues, &in->runs, &in->columns, &in->row, in->reader,
                        ctx));
    if (in->waiting[k].continues && !in->bets)
        TRY(start_bets(in, in->runs.thin, ctx));
    add_draw(in, in->values + k * width, in->waiting[k]);
    in->waiting_count += in->columns.runs_across > 1;
    return EMC_OK;
}

/* No word is a value of any coordinate. A first row 0, 1, 2, ... is pandas' header, or else a start
 * that is no loss. */
static emc_status read_header(normal_stream *in, emc_draw_layout layout, emc_context *ctx)
{
    OWNED(emc_space_release) emc_space *none = emc_space_range(0);
    OWNED(deallocate) coordinate_range *range = allocate(in->dimension, sizeof *range);
    for (long i = 0; i < in->dimension; i++)
        range[i].values = none;
    state_coordinates C = {.dimension = in->dimension, .range = range};
    TRY(draw_columns_init(&in->columns, &in->row, layout, &C, ctx));
    if (in->columns.count != in->dimension)
        return fail(ctx, "a state has %ld coordinates, but the draws have 1 column", in->dimension);
    bool is_header = in->columns.header || in->columns.may_be_header;
    return is_header ? draws_next(&in->row, in->reader, ctx) : EMC_OK;
}

static emc_status place_at_row(emc_status status, const normal_stream *in, emc_context *ctx)
{
    if (status == EMC_INVALID)
        context_place(ctx, draws_file_name(in->reader), in->row.count > 0 ? in->row.line : 0, 0);
    return status;
}

static emc_status add_file(normal_stream *in, emc_draw_layout layout, emc_context *ctx)
{
    TRY(draws_next(&in->row, in->reader, ctx));
    if (in->row.count > 0)
        TRY(place_at_row(read_header(in, layout, ctx), in, ctx));
    while (in->row.count > 0) {
        if (draw_columns_repeat_header(&in->columns, &in->row))
            run_tracker_end(&in->runs);
        else
            TRY(place_at_row(add_row(in, ctx), in, ctx));
        TRY(draws_next(&in->row, in->reader, ctx));
    }
    long across = in->columns.runs_across;
    for (long run = 1; run < across; run++)
        for (long k = 0; k < in->waiting_count; k++)
            add_draw(in, in->values + (k * across + run) * in->dimension, in->waiting[k]);
    return EMC_OK;
}

static emc_status conclude(normal_stream *in, emc_context *ctx)
{
    emc_normal_audit_result *result = &in->so_far;
    if (!result->rejected)
        TRY(require_enough_draws(ctx, result->transitions, result->runs, result->independent));
    judge(in);
    for (long c = 0; c < in->dimension; c++)
        result->looks_like_run |= is_serial(in->serial + c);
    double hidden = innovation_bets_survey(result, in->bets, log_threshold(&in->alpha.fraction));
    if (result->rejected || hidden < MOST_HIDDEN)
        return EMC_OK;
    context_set_invalid(ctx,
                        "the draws leave their innovations in doubt by %.2g standard "
                        "deviations, which is too much to judge them",
                        hidden);
    context_hint(ctx, in->model.moves > 1 ? "print more digits, and let no block hold another"
                                          : "print them with more digits");
    return EMC_INVALID;
}

static emc_status audit_normal_file(emc_normal_audit_result *result, const emc_gaussian *G,
                                    const emc_normal *law, const char *path, emc_draw_layout layout,
                                    const mpq_t alpha, emc_context *ctx)
{
    if (!result || !law || !path || !alpha)
        return fail(ctx, "no argument of an audit of a file can be NULL");
    TRY(require_alpha(ctx, alpha));
    SCOPED(normal_stream_clear)
    normal_stream in = {.chain = G,
                        .dimension = law->dimension,
                        .alpha = SCALAR_ZERO,
                        .last = allocate(law->dimension, sizeof(interval)),
                        .next_look = FIRST_LOOK,
                        .serial = allocate(law->dimension, sizeof(serial_sums)),
                        .so_far.independent = !G,
                        .runs.asked = G ? layout.thin : 1};
    TRY(scalar_import(&in.alpha, alpha, ctx));
    if (!G)
        TRY(innovations_of_law(&in.model, law, ctx));
    for (long c = 0; !G && c < in.dimension; c++)
        in.last[c].middle = in.model.mean[c];
    if (in.runs.asked != 0)
        TRY(start_bets(&in, in.runs.asked, ctx));
    TRY(draws_open(&in.reader, path, ctx));
    TRY(add_file(&in, layout, ctx));
    TRY(place_at_row(conclude(&in, ctx), &in, ctx));
    *result = in.so_far;
    return EMC_OK;
}

emc_status emc_audit_gaussian_file(emc_normal_audit_result *result, emc_gaussian *G,
                                   const char *path, emc_draw_layout layout, const mpq_t alpha,
                                   emc_context *ctx)
{
    return audit_normal_file(result, G, G ? G->target : NULL, path, layout, alpha, ctx);
}

emc_status emc_audit_normal_file(emc_normal_audit_result *result, emc_normal *law, const char *path,
                                 emc_draw_layout layout, const mpq_t alpha, emc_context *ctx)
{
    return audit_normal_file(result, NULL, law, path, layout, alpha, ctx);
}
