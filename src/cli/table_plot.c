/* From a table's rows to a plot: one loop name runs along x, and there is a line for each column
 * and each value of the other names. */
#include "cli/table_job.h"

#include <math.h>
#include <string.h>

/* The name of its line follows it; see plot_add. */
typedef struct {
    double x, y;
    long first_factor;
} recorded_point;

/* The numeric loop with the longest list, or the last of those. */
static void choose_x_name(table_job *job)
{
    const table_loops *loops = &job->loops;
    for (long k = 0, first = 0, longest = 0; k < loops->count; k++) {
        for (long i = loop_name_count(loops->loop[k]) - 1; i >= 0; i--) {
            if (value_get_kind(loop_value(loops->loop[k], i)) == VALUE_NUMBER &&
                loops->longest[k] >= longest) {
                longest = loops->longest[k];
                job->x_name = first + i;
            }
        }
        first += loop_name_count(loops->loop[k]);
    }
}

emc_status plot_prepare(table_job *job)
{
    const invocation *run = job->run;
    const char *x_label = option_text(run, "x-label"), *y_label = option_text(run, "y-label");
    if (!option_text(run, "x"))
        choose_x_name(job);
    else
        TRY(loops_find_name(&job->x_name, &job->loops, run, "x"));
    if (!y_label)
        y_label = run->operand_count == 1 ? job->column[0].header : "value";
    job->plot = (plot){
        .title = option_text(run, "title"),
        .x = {x_label ? x_label : loops_name(&job->loops, job->x_name), option_text(run, "log-x")},
        .y = {y_label, option_text(run, "log-y")}};
    return EMC_OK;
}

static emc_status find_coordinate(double *coordinate, const emc_label *value, const char *name,
                                  const plot_axis *axis, emc_context *ctx)
{
    if (value_get_kind(value) != VALUE_NUMBER && value_get_kind(value) != VALUE_BOOLEAN)
        return fail(ctx, "only numbers can be plotted, and %s is %s", name,
                    value_brief(value).text);
    return number_coordinate(coordinate, value, axis->is_log, ctx);
}

/* A line is known by its name, so that holds the values in full; the legend shortens it. Its first
 * factor is the column if there are several, and otherwise the first loop that can tell lines
 * apart. */
static emc_status name_line(text_buffer *name, long *first_factor, table_job *job,
                            const char *header)
{
    const table_loops *loops = &job->loops;
    long names = loops_name_count(loops);
    if (job->run->operand_count > 1 || names == 1)
        text_add(name, header);
    *first_factor = name->length;
    for (long i = 0; i < names; i++) {
        if (i == job->x_name)
            continue;
        text_printf(name, "%s%s = ", name->length > 0 ? ", " : "", loops_name(loops, i));
        TRY(loops_spell(name, loops, i, true, job->run->ctx));
        if (*first_factor == 0 && loops_name_varies(loops, i))
            *first_factor = name->length;
    }
    return EMC_OK;
}

emc_status plot_record(table_job *job, long column, const emc_label *value)
{
    const table_loops *loops = &job->loops;
    const char *header = job->column[column].header;
    emc_context *ctx = job->run->ctx;
    recorded_point point;
    SCOPED(text_clear) text_buffer name = {0};
    TRY(find_coordinate(&point.x, loops_value(loops, job->x_name), loops_name(loops, job->x_name),
                        &job->plot.x, ctx));
    TRY(find_coordinate(&point.y, value, header, &job->plot.y, ctx));
    TRY(name_line(&name, &point.first_factor, job, header));
    text_add_bytes(&job->points, (const char *)&point, sizeof point);
    text_add_bytes(&job->points, text_view(&name), name.length + 1);
    return EMC_OK;
}

emc_status plot_draw(text_buffer *svg, table_job *job)
{
    long left_out = 0;
    for (long at = 0; at < job->points.length;) {
        recorded_point point;
        memcpy(&point, job->points.bytes + at, sizeof point);
        const char *line = job->points.bytes + at + sizeof point;
        plot_add(&job->plot, line, point.first_factor, point.x, point.y);
        left_out += isnan(point.x) || isnan(point.y);
        at += (long)(sizeof point + strlen(line) + 1);
    }
    if (left_out > 0)
        context_note(job->run->ctx,
                     "the plot leaves out %ld point%s: infinite, or not positive on a log axis",
                     left_out, plural(left_out, "s"));
    return text_add_plot(svg, &job->plot, job->run->ctx);
}
