#include "cli/table_job.h"

#include "cli/invocation.h"
#include "cli/output.h"
#include "cli/save.h"
#include "number/real/deferred.h"
#include "report/column.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

static emc_status read_shard(long *index, long *parts, const invocation *run)
{
    const char *text = option_text(run, "shard");
    char *end;
    *index = strtol(text ? text : "1/1", &end, 10);
    *parts = *end == '/' ? strtol(end + 1, &end, 10) : 0;
    if (*end != '\0' || *index < 1 || *index > *parts)
        return fail(run->ctx, "--shard must be I/N with I from 1 to N, not \"%s\"", text);
    return EMC_OK;
}

static emc_status check_options(const invocation *run)
{
    static const char *const for_plots[] = {"x", "log-x", "log-y", "x-label", "y-label", "title"};
    const char *picture = option_text(run, "plot"), *output = option_text(run, "output");
    for (size_t i = 0; i < sizeof for_plots / sizeof *for_plots; i++)
        if (!picture && option_text(run, for_plots[i]))
            return fail(run->ctx, "--%s needs --plot OUT.svg", for_plots[i]);
    const char *extension = picture ? strrchr(picture, '.') : NULL;
    if (extension && !strchr(extension, '/') && strcasecmp(extension, ".svg") != 0)
        return fail(run->ctx, "--plot writes SVG, so its file must not end in %s", extension);
    if (picture && output && strcmp(picture, output) == 0)
        return fail(run->ctx, "--plot and --output name the same file");
    if (option_text(run, "no-header") && run->style.format == FORMAT_JSON)
        return fail(run->ctx, "--no-header does not apply to JSON, where headers are the keys");
    if (option_text(run, "pivot") && option_text(run, "shard"))
        return fail(run->ctx, "--pivot needs the whole table, so it does not go with --shard");
    if (picture)
        TRY(require_writable(run->ctx, picture));
    return output ? require_writable(run->ctx, output) : EMC_OK;
}

emc_status table_prepare(table_job *job)
{
    invocation *run = job->run;
    long index, parts;
    TRY(read_shard(&index, &parts, run));
    TRY(check_options(run));
    TRY(invocation_load_model(run));
    TRY(loops_declare(&job->loops, run));
    if (option_text(run, "pivot"))
        TRY(loops_find_name(&job->pivot, &job->loops, run, "pivot"));
    TRY(columns_prepare(job));
    TRY(loops_list_rows(&job->loops, run));
    if (job->notation[0].digits > 0 || job->notation[0].kind >= NUMBER_DOUBLE)
        run->ctx->patience = PATIENCE_FOR_DIGITS;
    job->next_row = row_share(job->loops.rows, index - 1, parts);
    job->end_row = row_share(job->loops.rows, index, parts);
    job->rows = job->end_row - job->next_row;
    TRY(loops_set_row(&job->loops, FLINT_MIN(job->next_row, job->loops.rows - 1), run));
    return job->is_plotted ? plot_prepare(job) : EMC_OK;
}

static bool has_json_header(const report_table *table, const char *key)
{
    for (const char *at = table->headers.bytes; at < table->headers.bytes + table->headers.length;
         at = strchr(at, '\0') + 1)
        if (strcmp(at + 1, key) == 0)
            return true;
    return false;
}

/* In JSON the notes are a key of the last row, unless a column has that name. */
static emc_status add_table(table_job *job)
{
    static const char json_end[] = "\n]\n";
    invocation *run = job->run;
    if (job->pivot >= 0)
        TRY(table_pivot(job));
    else
        table_add_drafts(&job->table, &job->drafts);
    text_clear(&job->drafts);
    if (option_text(run, "no-header"))
        text_clear(&job->table.headers);
    text_add_table(&run->out, &job->table);
    if (job->table.format == FORMAT_JSON && job->rows > 0 &&
        !has_json_header(&job->table, "\"notes\"")) {
        run->out.length -= (long)strlen(json_end);
        json_add_notes(&run->out, run->notes);
        text_add(&run->out, json_end);
    }
    return EMC_OK;
}

/* Nothing is written until every row is there. Returns the exit status. */
static int write_results(table_job *job)
{
    invocation *run = job->run;
    SCOPED(text_clear) text_buffer svg = {0};
    if (add_table(job) != EMC_OK || (job->is_plotted && plot_draw(&svg, job) != EMC_OK))
        return invocation_complain(run);
    saved_file files[] = {{option_text(run, "plot"), .text = &svg},
                          {option_text(run, "output"), .text = &run->out}};
    bool is_taken = option_text(run, "output") || output_offer(&run->out);
    if (save_files(files, 2, run->ctx) != EMC_OK)
        return invocation_complain(run);
    return is_taken ? EMC_OK : EMC_INVALID;
}

static int supervise_table(invocation *run)
{
    table_job job = {.run = run,
                     .table = {.format = run->style.format},
                     .pivot = -1,
                     .is_plotted = option_text(run, "plot")};
    int status = table_compute(&job);
    status = status == EMC_OK ? write_results(&job) : status;
    plot_clear(&job.plot);
    text_clear(&job.points);
    text_clear(&job.drafts);
    table_clear(&job.table);
    columns_clear(&job);
    loops_clear(&job.loops);
    invocation_end_program(run);
    return status;
}

static const command_option table_options[] = {
    {"for", 0, "'NAME in LIST'", "a loop; the last runs fastest"},
    {"both", 0, NULL, "each fraction with its decimal beside it"},
    {"double", 0, NULL, "the nearest double, as its shortest decimal and in hex"},
    {"pivot", 0, "NAME", "lay that loop's values along the top"},
    {"raw-headers", 0, NULL, "take each HEADER as LaTeX, or as Markdown, and not as text"},
    {"output", 'o', "FILE", "write the table there, whole or not at all"},
    {"shard", 0, "I/N", "only the I-th of N consecutive parts, from 1"},
    {"no-header", 0, NULL, "leave out the headers, as when joining shards"},
    {"plot", 0, "OUT.svg", "draw a line for each column and each value of the other loops"},
    {"x", 0, "NAME", "the loop along x (the longest numeric one)"},
    {"log-x", 0, NULL, "a logarithmic x axis"},
    {"log-y", 0, NULL, "a logarithmic y axis"},
    {"x-label", 0, "TEXT", "the x axis's label"},
    {"y-label", 0, "TEXT", "the y axis's label"},
    {"title", 0, "TEXT", "the plot's title"},
    {0}};

const command table_command = {
    .name = "table",
    .usage = "[-f FILE] --for 'N in 1..20' [--for ...] COLUMN...",
    .summary = "tabulate and plot expressions over ranges of parameters",
    .description = "Prints one row for each combination of the loops. A COLUMN is EXPR or\n"
                   "HEADER=EXPR. The loops' names come first in each row, print as typed, and\n"
                   "replace definitions of the same name in FILE. --digits leaves a column of\n"
                   "integers whole; significant(x, D) or decimal(x, places) rounds one column.\n",
    .example = "exactmc table --for 'n in 1..5' --both 'fair=choose(2*n, n) / 4^n'",
    .options = table_options,
    .formats = FORMAT_TEXT | FORMAT_JSON | FORMAT_CSV | FORMAT_MARKDOWN | FORMAT_LATEX,
    .min_operands = 1,
    .max_operands = ANY_NUMBER,
    .has_model = true,
    .supervise = supervise_table,
};
