#include "regress/audit/runs.h"

#include "formats/text/source.h"

#include <math.h>

void run_tracker_clear(run_tracker *runs)
{
    text_clear(&runs->name);
}

static void follow_name(run_tracker *runs, span name)
{
    if (span_equals(name, span_of_text(&runs->name)))
        return;
    run_tracker_end(runs);
    runs->name.length = 0;
    text_add_bytes(&runs->name, name.at, span_length(name));
}

/* CmdStanPy writes 100000.0, and R writes 1e+05. */
static bool read_count(long *count, span field)
{
    span rest = field;
    if (span_take_count(count, &rest) && (span_is_empty(rest) || span_is(rest, ".0")))
        return true;
    cell c;
    if (!cell_parse(&c, field))
        return false;
    double value = cell_is_finite(&c) ? cell_approximate(&c) : INFINITY;
    cell_clear(&c);
    *count = fabs(value) < 1e14 ? lround(value) : 0;
    return fabs(value - (double)*count) < 1e-3;
}

/* How far the count in a column has moved since the last row; 0 if there is no such column. */
static emc_status advance(long *step, long *count, const draw_row *row, long column,
                          emc_context *ctx)
{
    long before = *count;
    if (column >= 0 && !read_count(count, row->field[column]))
        return fail(ctx, "the iteration %s is not a whole number",
                    span_brief(row->field[column]).text);
    *step = *count - before;
    return EMC_OK;
}

static emc_status fail_repeated(long iteration, emc_context *ctx)
{
    context_set_invalid(ctx, "iteration %ld stands twice in a row", iteration);
    context_hint(ctx, "give a row for each draw and a column for each coordinate, with the rows of "
                      "each run together");
    return EMC_INVALID;
}

/* Rows may be missing here and there, but not after every row: then the thinning is not one. */
static emc_status skip_gap(run_tracker *runs, long step, const draw_row *row,
                           const draw_reader *reader, emc_context *ctx)
{
    if (step < runs->thin || runs->length < 2) {
        context_set_invalid(
            ctx, "this draw is %ld step%s after the last, but earlier ones were %ld apart", step,
            step == 1 ? "" : "s", runs->thin);
        context_hint(ctx, "keep every draw, rejections too, or thin all runs alike");
        return EMC_INVALID;
    }
    if (runs->gaps++ == 0)
        context_note(ctx,
                     "%s skips iterations before line %ld; a new run starts after each such gap",
                     draws_file_name(reader), row->line);
    run_tracker_end(runs);
    return EMC_OK;
}

/* The iterations have moved by `step`, or the file does not count them and that is 0. */
static emc_status follow_thinning(run_tracker *runs, long step, const draw_row *row,
                                  const draw_reader *reader, emc_context *ctx)
{
    step = runs->asked > 0 ? runs->asked : step > 1 ? step : draws_stated_thinning(reader);
    if (runs->thin > 0)
        return step == runs->thin ? EMC_OK : skip_gap(runs, step, row, reader, ctx);
    runs->thin = step;
    if (runs->asked == 0 && step > 1)
        context_note(ctx, "%s says that it was thinned by %ld, so each row is that many steps",
                     draws_file_name(reader), step);
    return EMC_OK;
}

emc_status run_tracker_add(bool *continues, run_tracker *runs, const draw_columns *columns,
                           const draw_row *row, const draw_reader *reader, emc_context *ctx)
{
    long step = 0, serial_step = 0;
    if (columns->run >= 0)
        follow_name(runs, row->field[columns->run]);
    if (columns->iteration >= 0 || columns->serial >= 0) {
        TRY(advance(&step, &runs->iteration, row, columns->iteration, ctx));
        TRY(advance(&serial_step, &runs->serial, row, columns->serial, ctx));
        step = step != 0 ? step : serial_step;
        if (step == 0 && runs->length > 0)
            return fail_repeated(columns->iteration >= 0 ? runs->iteration : runs->serial, ctx);
    }
    if (step < 0)
        run_tracker_end(runs);
    if (runs->length > 0)
        TRY(follow_thinning(runs, step, row, reader, ctx));
    *continues = runs->length++ > 0;
    return EMC_OK;
}
