/* Streaming a file of draws into an audit. */
#include "chain/chain.h"
#include "regress/audit/audit.h"
#include "regress/audit/runs.h"
#include "regress/audit/states.h"

/* A guess at another numbering of the states is tried on up to TRIAL_LINES more lines. */
enum { PROGRESS_LINES = 1 << 20, TRIAL_LINES = 1 << 20 };

/* A guess at the thinning takes a dozen powers of the matrix. */
enum { MOST_STATES_TO_THIN = 32 };

/* A draw of a run that stands beside the first, which waits until that has ended. */
typedef struct {
    long state, line;
    bool continues;
} waiting_draw;

typedef struct {
    emc_audit *audit;
    draw_reader *reader;
    draw_row row;
    draw_columns columns;
    const char *header_reason; /* why a first row of numbers was dropped, if it was */
    state_reader states;
    run_tracker runs;
    waiting_draw *waiting; /* row by row */
    long waiting_count, waiting_capacity;
} draw_stream;

static void draw_stream_clear(draw_stream *in)
{
    deallocate(in->waiting);
    run_tracker_clear(&in->runs);
    state_reader_clear(&in->states);
    draw_columns_clear(&in->columns);
    draws_close(in->reader);
    emc_audit_free(in->audit);
}

/* Goes on with a replay of the audit in its place, unless `*fits` is false. */
static emc_status restart(bool *fits, draw_stream *in, long first, long shift, emc_context *ctx)
{
    emc_audit *replay;
    TRY(audit_replay(&replay, in->audit, first, shift, ctx));
    *fits = replay != NULL;
    if (!replay)
        return EMC_OK;
    emc_audit_free(in->audit);
    in->audit = replay;
    state_reader_clear(&in->states);
    state_reader_init(&in->states, &replay->coordinates, shift);
    return EMC_OK;
}

/* A first row that may be a header is one, if it alone spoils an audit's worth of draws. The step
 * from it is then impossible, which a right sampler's never is, so the bound stands. */
static emc_status settle_header(draw_stream *in, emc_context *ctx)
{
    const emc_audit_result *so_far = &in->audit->so_far;
    in->columns.may_be_header = false;
    if (so_far->independent || so_far->impossible != 1 || so_far->judged_after != 1)
        return EMC_OK;
    in->header_reason = "the next cannot follow it";
    bool fits;
    return restart(&fits, in, 1, 0, ctx);
}

static state_fields fields_of_run(const draw_stream *in, long run)
{
    const draw_columns *columns = &in->columns;
    return (state_fields){in->row.field, columns->state + run * columns->count, columns->count};
}

/* Whether an independent draw that is no state is made of values that its coordinates do take. */
static bool is_outside_support(const draw_stream *in, state_fields fields)
{
    const state_coordinates *C = &in->audit->coordinates;
    if (!in->audit->so_far.independent || in->states.shift != 0)
        return false;
    if (in->columns.may_be_header && in->audit->history.length == 0)
        return false;
    OWNED(emc_label_release) emc_label *values = read_values(C, fields);
    for (long i = 0; values && i < C->dimension; i++)
        if (emc_space_find(C->range[i].values, tuple_item(values, i)) < 0)
            return false;
    return values != NULL;
}

static void add_draw(emc_audit *audit, waiting_draw draw)
{
    if (!draw.continues)
        audit_end_run(audit);
    audit_add_draw(audit, draw.state, draw.line);
}

/* `*stray` is the first of the runs side by side whose draw is no state, or -1 if the row was
 * added. */
static emc_status add_row(long *stray, draw_stream *in, emc_context *ctx)
{
    long across = in->columns.runs_across;
    if (in->waiting_count + across > in->waiting_capacity)
        in->waiting = reserve(in->waiting, &in->waiting_capacity, in->waiting_count + across,
                              sizeof *in->waiting);
    waiting_draw *draw = in->waiting + in->waiting_count;
    for (*stray = 0; *stray < across; ++*stray) {
        draw[*stray].state = read_state(&in->states, fields_of_run(in, *stray));
        if (draw[*stray].state < 0 && !is_outside_support(in, fields_of_run(in, *stray)))
            return EMC_OK;
    }
    *stray = -1;
    bool continues;
    TRY(run_tracker_add(&continues, &in->runs, &in->columns, &in->row, in->reader, ctx));
    if (continues && in->audit->so_far.thin == 0)
        TRY(audit_set_thinning(in->audit, in->runs.thin, ctx));
    for (long run = 0; run < across; run++)
        draw[run] = (waiting_draw){draw[run].state, in->row.line, continues};
    add_draw(in->audit, draw[0]);
    in->waiting_count += across > 1 ? across : 0;
    if (in->columns.may_be_header && in->audit->so_far.transitions > EMC_AUDIT_LEAST_TRANSITIONS)
        return settle_header(in, ctx);
    return EMC_OK;
}

static bool is_header_row(draw_stream *in)
{
    if (in->columns.may_be_header && in->audit->history.length == 0) {
        in->columns.may_be_header = false;
        in->header_reason = "it is not a state";
        return true;
    }
    return draw_columns_repeat_header(&in->columns, &in->row);
}

static emc_status place_at_row(emc_status status, const draw_stream *in, emc_context *ctx)
{
    if (status == EMC_INVALID)
        context_place(ctx, draws_file_name(in->reader), in->row.line, 0);
    return status;
}

/* From the row in hand to the end of the file, to `last_line`, or to a `*stray` draw. */
static emc_status add_rows(long *stray, draw_stream *in, long last_line, emc_context *ctx)
{
    while (in->row.count > 0 && in->row.line <= last_line) {
        if (in->row.line % PROGRESS_LINES == 0)
            context_progress(ctx, "reading draws", in->row.line, 0);
        TRY(place_at_row(add_row(stray, in, ctx), in, ctx));
        if (*stray >= 0 && !is_header_row(in))
            return EMC_OK;
        if (*stray >= 0)
            run_tracker_end(&in->runs);
        TRY(draws_next(&in->row, in->reader, ctx));
    }
    *stray = -1;
    return EMC_OK;
}

/* What must be added to the draws to make them all states, these values too, and to make them
 * pass; or 0. It uses the stream up, and what goes wrong on the way only refutes the guess. */
static long find_numbering(draw_stream *in, const emc_label *values, emc_context *ctx)
{
    for (long shift = -1; shift <= 1; shift += 2) {
        bool fits = coordinates_find(&in->audit->coordinates, values, shift) >= 0;
        long stray;
        if (fits && restart(&fits, in, 0, shift, ctx) == EMC_OK && fits)
            return add_rows(&stray, in, in->row.line + TRIAL_LINES, ctx) == EMC_OK && stray < 0 &&
                           audit_passes(in->audit)
                       ? shift
                       : 0;
    }
    return 0;
}

static emc_status fail_stray(draw_stream *in, state_fields fields, emc_context *ctx)
{
    long dimension = in->audit->coordinates.dimension, line = in->row.line;
    OWNED(emc_label_release) emc_label *values = read_values(&in->audit->coordinates, fields);
    if (!values) {
        context_set_invalid(ctx, "a state has %ld coordinates, but this draw is %s", dimension,
                            span_brief(fields.row[fields.column[0]]).text);
        context_hint(ctx, "give a column for each coordinate");
        return place_at_row(EMC_INVALID, in, ctx);
    }
    long shift = find_numbering(in, values, ctx);
    OWNED(emc_label_release) emc_label *states = space_to_tuple(in->audit->chain->states);
    context_set_invalid(ctx, "the draw %s is not a %s",
                        label_brief(dimension == 1 ? tuple_item(values, 0) : values).text,
                        in->audit->so_far.independent ? "value of the distribution"
                                                      : "state of the chain");
    context_place(ctx, draws_file_name(in->reader), line, 0);
    if (shift < 0)
        context_hint(ctx, "the draws fit the chain in 1-based numbering: subtract 1 from them, or "
                          "number the model's states from 1, as in chain(..., states=1..n)");
    else if (shift > 0)
        context_hint(ctx, "the draws fit the chain in 0-based numbering: add 1 to them, or number "
                          "the model's states from 0");
    else
        context_hint(ctx, "the states are %s", label_brief(states).text);
    return EMC_INVALID;
}

static emc_status add_file(draw_stream *in, emc_draw_layout layout, emc_context *ctx)
{
    TRY(draws_next(&in->row, in->reader, ctx));
    if (in->row.count == 0)
        return EMC_OK;
    const state_coordinates *C = &in->audit->coordinates;
    TRY(place_at_row(draw_columns_init(&in->columns, &in->row, layout, C, ctx), in, ctx));
    if (in->columns.header)
        TRY(draws_next(&in->row, in->reader, ctx));
    state_reader_init(&in->states, C, 0);
    long stray;
    TRY(add_rows(&stray, in, LONG_MAX, ctx));
    if (stray >= 0)
        return fail_stray(in, fields_of_run(in, stray), ctx);
    if (in->header_reason)
        context_note(ctx, "the first row of %s is taken for a header, as %s",
                     draws_file_name(in->reader), in->header_reason);
    for (long run = 1; run < in->columns.runs_across; run++)
        for (long k = run; k < in->waiting_count; k += in->columns.runs_across)
            add_draw(in->audit, in->waiting[k]);
    return EMC_OK;
}

/* posterior and CmdStanPy number their rows afresh after thinning, so only the draws can show it.
 * It is no pass, as a sampler that takes several steps at once looks the same. */
static void suggest_thinning(const draw_stream *in, emc_context *ctx)
{
    static const long usual[] = {2, 3, 4, 5, 6, 8, 10, 15, 20, 25, 50, 100};
    bool fits = false;
    for (size_t k = 0; !fits && k < sizeof usual / sizeof *usual; k++) {
        if (audit_fits_thinned(&fits, in->audit, usual[k], ctx) != EMC_OK)
            return;
        if (fits)
            context_note(ctx,
                         "the draws would fit if each row were %ld steps after the last; %s "
                         "does not say that it was thinned, so if it was, give --thin",
                         usual[k], draws_file_name(in->reader));
    }
}

static emc_status audit_stream(emc_audit_result *result, draw_stream *in, const char *path,
                               emc_draw_layout layout, emc_context *ctx)
{
    TRY(draws_open(&in->reader, path, ctx));
    TRY(add_file(in, layout, ctx));
    emc_status status = emc_audit_conclude(result, in->audit, ctx);
    if (status != EMC_OK)
        context_place(ctx, draws_file_name(in->reader), 0, 0);
    return status;
}

emc_status emc_audit_file(emc_audit_result *result, emc_chain *P, const char *path,
                          emc_draw_layout layout, const mpq_t alpha, emc_context *ctx)
{
    if (!result || !path)
        return fail(ctx, "the path and the place for the result cannot be NULL");
    SCOPED(draw_stream_clear) draw_stream in = {.runs.asked = layout.thin};
    TRY(audit_open(&in.audit, P, alpha, ctx));
    if (layout.thin != 0)
        TRY(audit_set_thinning(in.audit, layout.thin, ctx));
    TRY(audit_stream(result, &in, path, layout, ctx));
    if (result->kernel_rejected && layout.thin == 0 && result->thin == 1 &&
        in.audit->states <= MOST_STATES_TO_THIN)
        suggest_thinning(&in, ctx);
    return EMC_OK;
}

emc_status emc_audit_independent_file(emc_audit_result *result, const emc_dist *d, const char *path,
                                      emc_draw_layout layout, const mpq_t alpha, emc_context *ctx)
{
    if (!result || !path)
        return fail(ctx, "the path and the place for the result cannot be NULL");
    SCOPED(draw_stream_clear) draw_stream in = {.runs.asked = 1};
    TRY(emc_audit_new_independent(&in.audit, d, alpha, ctx));
    return audit_stream(result, &in, path, layout, ctx);
}
