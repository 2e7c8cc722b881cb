/* Each file is checked by a worker, which sends its results already written out. */
#include "base/memory.h"
#include "cli/guard.h"
#include "cli/invocation.h"
#include "cli/output.h"
#include "cli/workers.h"
#include "lang/eval/files.h"
#include "report/tally.h"

#include <stdlib.h>
#include <string.h>

/* A result's tag is MESSAGE_RESULT plus its exit status. */
enum { MESSAGE_TEXT = 1, MESSAGE_OVERRIDE_USED, MESSAGE_RESULT };

typedef struct {
    invocation *run;
    emc_label *paths;
    const char *library; /* its folder, if that is what is checked */
    bool is_quiet;

    /* In the parent. */
    tally tally;
    bool *override_is_used;
    int exit_status;

    /* In a worker. */
    long file;
    const statement_info *statement; /* that is running, or NULL */
    const char *source;              /* that was last shown */
    emc_error complaint;             /* likewise */
} check_job;

static const char *path_of(const check_job *job, long file)
{
    return emc_label_get_string(tuple_item(job->paths, file));
}

static const char *name_of(const check_job *job, long file)
{
    return strcmp(path_of(job, file), "-") == 0 ? "<stdin>" : path_of(job, file);
}

/* Text shows the library's files by their place within it. */
static const char *shown_name(const check_job *job, long file)
{
    const char *name = name_of(job, file);
    if (!job->library || job->run->style.format != FORMAT_TEXT)
        return name;
    const char *within = path_of(job, file) + strlen(job->library);
    return *within ? within + (*within == '/') : name;
}

static int exit_status_of(const outcome *o)
{
    if (o->verdict == VERDICT_ERROR)
        return o->diagnostic.error.status == EMC_LIMIT ? EMC_LIMIT : EMC_INVALID;
    return o->verdict != VERDICT_PASS;
}

static void send_source(check_job *job, const char *source)
{
    if (!source || source == job->source || job->run->style.format != FORMAT_TEXT)
        return;
    job->source = source;
    SCOPED(text_clear) text_buffer text = {0};
    report_remark(&text, "source:", COLOUR_BOLD, source, &job->run->style);
    worker_send(MESSAGE_TEXT, text.bytes, text.length);
}

/* One broken definition may spoil every statement after it. */
static void complain_once(check_job *job, diagnostic *d)
{
    const emc_error *last = &job->complaint, *error = &d->error;
    diagnostic_advise(d);
    if (last->line != error->line || last->column != error->column ||
        strcmp(last->message, error->message) != 0 || strcmp(last->file, error->file) != 0)
        complain(d);
    job->complaint = *error;
}

/* Once the result is sent, a stop is no longer this statement's. */
static void send_outcome(check_job *job, outcome *o)
{
    const statement_info *statement = job->statement;
    bool is_shown = o->verdict != VERDICT_PASS || !job->is_quiet;
    if (is_shown && statement)
        send_source(job, statement->source);
    if (o->verdict == VERDICT_ERROR)
        complain_once(job, &o->diagnostic);
    SCOPED(text_clear) text_buffer text = {0};
    if (is_shown)
        report_outcome(&text, shown_name(job, job->file), statement, o, &job->run->style,
                       job->run->ctx);
    guard_hold();
    worker_send(MESSAGE_RESULT + exit_status_of(o), text.bytes, text.length);
    job->statement = NULL;
    guard_step(name_of(job, job->file), 0, 0);
    guard_release();
}

static void run_statement(check_job *job, long i)
{
    guard_hold();
    job->statement = program_statement(job->run->program, i);
    guard_step(name_of(job, job->file), job->statement->line, 1);
    guard_release();
    outcome o;
    program_run(&o, job->run->program, i);
    send_outcome(job, &o);
    outcome_clear(&o);
}

/* Among several files, a -D need replace something in only one; one that cannot be loaded might
 * have been it. */
static emc_status load_file(check_job *job, const char *path)
{
    invocation *run = job->run;
    TRY(invocation_begin_program(run));
    emc_status status = emc_program_load_file(run->program, path, EMC_LOAD_ALL);
    bool is_alone = tuple_length(job->paths) == 1;
    for (long i = 0; option_repeated(run, "define", i); i++)
        if (is_alone || status != EMC_OK || program_override_used(run->program, i))
            worker_send(MESSAGE_OVERRIDE_USED, &i, sizeof i);
    return status == EMC_OK && is_alone ? require_overrides_used(run) : status;
}

static void check_file(void *data, long file)
{
    check_job *job = data;
    invocation *run = job->run;
    guard_hold();
    job->file = file;
    guard_step(name_of(job, file), 0, 0);
    guard_release();
    if (load_file(job, path_of(job, file)) != EMC_OK) {
        send_outcome(
            job, &(outcome){.verdict = VERDICT_ERROR, .diagnostic = invocation_diagnostic(run)});
    } else {
        for (long i = 0; i < emc_program_statement_count(run->program); i++)
            run_statement(job, i);
        if (emc_program_statement_count(run->program) == 0 && tuple_length(job->paths) > 1)
            context_note(run->ctx, "%s has no statement to check", shown_name(job, file));
    }
    guard_relax();
    invocation_end_program(run);
}

static void stop_file(void *data, const emc_error *why)
{
    send_outcome(data, &(outcome){.verdict = VERDICT_ERROR, .diagnostic = {.error = *why}});
}

static void receive(void *data, int tag, const char *bytes, long length)
{
    check_job *job = data;
    if (tag == MESSAGE_OVERRIDE_USED) {
        long i;
        memcpy(&i, bytes, sizeof i);
        job->override_is_used[i] = true;
    } else if (tag == MESSAGE_TEXT) {
        text_add_bytes(&job->run->out, bytes, length);
    } else {
        int status = tag - MESSAGE_RESULT;
        job->exit_status = FLINT_MAX(job->exit_status, status);
        tally_add(&job->tally, FLINT_MIN(status, (int)VERDICT_ERROR), bytes, length);
    }
}

/* An error that the parent finds, rather than a worker. */
static void count_error(check_job *job, const char *name, emc_error error)
{
    outcome o = {.verdict = VERDICT_ERROR, .diagnostic = {.error = error}};
    SCOPED(text_clear) text_buffer text = {0};
    report_outcome(&text, name, NULL, &o, &job->run->style, job->run->ctx);
    receive(job, MESSAGE_RESULT + exit_status_of(&o), text.bytes, text.length);
}

static emc_error in_file(emc_error error, const check_job *job, long file)
{
    snprintf(error.file, sizeof error.file, "%s", name_of(job, file));
    return error;
}

static bool announce_crash(void *data, long file, emc_error crash)
{
    complain(&(diagnostic){.error = in_file(crash, data, file)});
    return true;
}

static bool finish_file(void *data, long file, const emc_error *crash)
{
    check_job *job = data;
    if (crash)
        count_error(job, shown_name(job, file), in_file(*crash, job, file));
    tally_end_file(&job->tally, shown_name(job, file));
    return true;
}

static const char *library_folder(void)
{
    const char *folder = getenv("EXACTMC_CASES");
    return folder && *folder ? folder : CASES_DIR;
}

static emc_label *find_files(const invocation *run)
{
    tuple_builder paths = {0};
    if (run->operand_count == 0)
        find_programs(&paths, library_folder());
    for (long i = 0; i < run->operand_count; i++) {
        long before = paths.length;
        find_programs(&paths, run->operand[i]);
        if (paths.length == before && run->operand_count > 1)
            context_note(run->ctx, "%s has no .emc file", run->operand[i]);
    }
    return tuple_builder_finish(&paths);
}

static void refuse_idle_check(check_job *job)
{
    invocation *run = job->run;
    long files = tuple_length(job->paths);
    for (long i = 0; files > 0 && option_repeated(run, "define", i); i++) {
        if (!job->override_is_used[i]) {
            fail_on_unused_override(run, i);
            output_flush(&run->out);
            invocation_complain(run);
            count_error(job, "-D", run->ctx->error);
            tally_end_file(&job->tally, "-D");
        }
    }
    if (tally_count(&job->tally.total) > 0)
        return;
    context_set_invalid(run->ctx, "no statement to check%s",
                        files ? "" : ": no .emc file was found");
    context_hint(run->ctx, "a statement starts with claim, refute, theorem or counterexample");
    if (files == 1)
        context_place(run->ctx, shown_name(job, 0), 0, 0);
    job->exit_status = invocation_complain(run);
}

static int supervise_check(invocation *run)
{
    int status = invocation_begin_program(run) == EMC_OK ? EMC_OK : invocation_complain(run);
    invocation_end_program(run); /* it only showed that each -D is well formed */
    if (status != EMC_OK)
        return status;
    check_job job = {.run = run,
                     .paths = find_files(run),
                     .library = run->operand_count == 0 ? library_folder() : NULL,
                     .is_quiet = option_text(run, "quiet") && run->style.format == FORMAT_TEXT,
                     .tally = tally_begin(&run->out, run->style, run->notes),
                     .override_is_used = allocate(run->given_count, sizeof(bool))};
    workers_run(&(task_list){.count = tuple_length(job.paths),
                             .name = "files",
                             .data = &job,
                             .work = check_file,
                             .stop = stop_file,
                             .announce = announce_crash,
                             .receive = receive,
                             .finish = finish_file},
                run);
    refuse_idle_check(&job);
    tally_end(&job.tally, job.library);
    output_flush(&run->out);
    deallocate(job.override_is_used);
    emc_label_release(job.paths);
    return job.exit_status;
}

const command check_command = {
    .name = "check",
    .usage = "[PATH...]",
    .summary = "verify every statement in .emc files and folders",
    .description =
        "Verifies each claim, refutation, theorem and counterexample, goes on after a\n"
        "failure or an error, and returns the highest status met. The PATH - is standard\n"
        "input. With no PATH it checks the installed case library, and sums up by topic.\n",
    .example = "echo 'claim choose(4, 2) == 6' | exactmc check -",
    .options = (const command_option[]){{"define", 'D', "NAME=EXPR", "replace a definition"},
                                        {"quiet", 'q', NULL, "in text, show only what fails"},
                                        {0}},
    .formats = FORMAT_TEXT | FORMAT_JSON | FORMAT_TAP | FORMAT_JUNIT,
    .max_operands = ANY_NUMBER,
    .supervise = supervise_check,
};
