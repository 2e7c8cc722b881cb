/* From a table's rows to a plot: one loop name runs along x, and there is a line for each column
 * and each value of the other names. */
#include "cli/table_job.h"

#include <math.h>
#include <string.h>

static emc_status find_x_name(table_job *job, const char *name)
{
    for (job->x_name = 0; job->x_name < loops_name_count(&job->loops); job->x_name++)
        if (strcmp(loops_name(&job->loops, job->x_name), name) == 0)
            return EMC_OK;
    return fail(job->run->ctx, "--x must be the name of a loop, not \"%s\"", name);
}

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
        TRY(find_x_name(job, option_text(run, "x")));
    if (!y_label)
        y_label = run->operand_count == 1 ? job->column[0].header : "value";
    job->plot = (plot){
        .title = option_text(run, "title"),
        .x = {x_label ? x_label : loops_name(&job->loops, job->x_name), option_text(run, "log-x")},
        .y = {y_label, option_text(run, "log-y")}};
    return EMC_OK;
}

static emc_status add_coordinate(table_job *job, const emc_label *value, const char *name,
                                 const plot_axis *axis)
{
    if (value_get_kind(value) != VALUE_NUMBER && value_get_kind(value) != VALUE_BOOLEAN)
        return fail(job->run->ctx, "only numbers can be plotted, and %s is %s", name,
                    value_brief(value).text);
    double coordinate;
    TRY(number_coordinate(&coordinate, value, axis->is_log, job->run->ctx));
    text_add_bytes(&job->points, (const char *)&coordinate, sizeof coordinate);
    return EMC_OK;
}

/* A line is known by its name, so that holds the values in full; the legend shortens it. */
static emc_status add_line_name(table_job *job, const char *header)
{
    const table_loops *loops = &job->loops;
    long start = job->points.length, names = loops_name_count(loops);
    if (job->run->operand_count > 1 || names == 1)
        text_add(&job->points, header);
    for (long i = 0; i < names; i++) {
        if (i == job->x_name)
            continue;
        text_printf(&job->points, "%s%s = ", job->points.length > start ? ", " : "",
                    loops_name(loops, i));
        TRY(report_value(&job->points, loops_value(loops, i), (report_style){.format = FORMAT_TEXT},
                         job->run->ctx));
    }
    text_add_char(&job->points, '\0');
    return EMC_OK;
}

emc_status plot_record(table_job *job, long column, const emc_label *value)
{
    const table_loops *loops = &job->loops;
    const char *header = job->column[column].header;
    TRY(add_coordinate(job, loops_value(loops, job->x_name), loops_name(loops, job->x_name),
                       &job->plot.x));
    TRY(add_coordinate(job, value, header, &job->plot.y));
    return add_line_name(job, header);
}

emc_status plot_draw(text_buffer *svg, table_job *job)
{
    long left_out = 0;
    for (long at = 0; at < job->points.length;) {
        double point[2];
        memcpy(point, job->points.bytes + at, sizeof point);
        const char *line = job->points.bytes + at + sizeof point;
        plot_add(&job->plot, line, point[0], point[1]);
        left_out += isnan(point[0]) || isnan(point[1]);
        at += (long)(sizeof point + strlen(line) + 1);
    }
    if (left_out > 0)
        context_note(job->run->ctx,
                     "the plot leaves out %ld point%s: infinite, or not positive on a log axis",
                     left_out, plural(left_out, "s"));
    return text_add_plot(svg, &job->plot, job->run->ctx);
}
