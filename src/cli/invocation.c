#include "cli/invocation.h"

#include "cli/guard.h"
#include "cli/options.h"
#include "cli/output.h"
#include "cli/workers.h"
#include "label/space.h"

#include <string.h>
#include <unistd.h>

/* A worker's notes come here again in its parent, which may have had them from another. */
static void on_note(void *data, const char *note)
{
    invocation *run = data;
    OWNED(emc_label_release) emc_label *words = emc_label_string(note);
    long given = emc_space_size(run->notes);
    if (space_intern(run->notes, words) < given)
        return;
    SCOPED(text_clear) text_buffer text = {0};
    report_style style = output_style(STDERR_FILENO);
    report_remark(&text, "note:", COLOUR_CYAN, note, &style);
    if (!worker_send(MESSAGE_NOTE, note, (long)strlen(note) + 1))
        output_message(text.bytes, text.length);
}

static void on_progress(void *data, const char *task, long done, long total)
{
    (void)data;
    if (progress_is_due())
        relay_progress(task, done, total);
}

void invocation_listen(invocation *run)
{
    emc_context_on_note(run->ctx, on_note, run);
    emc_context_on_progress(run->ctx, on_progress, NULL);
}

emc_status invocation_begin_program(invocation *run)
{
    run->program = emc_program_new(run->ctx);
    for (long i = 0; option_repeated(run, "define", i); i++)
        TRY(program_override(run->program, option_repeated(run, "define", i)));
    return EMC_OK;
}

void invocation_end_program(invocation *run)
{
    emc_program_free(run->program);
    run->program = NULL;
}

emc_status fail_on_unused_override(invocation *run, long i)
{
    const char *assignment = option_repeated(run, "define", i);
    context_set_invalid(run->ctx, "-D %s replaces nothing: no definition has the name %.*s",
                        assignment, (int)strcspn(assignment, "=("), assignment);
    context_hint(run->ctx, "-D replaces a top-level definition in a file; it cannot add one");
    return EMC_INVALID;
}

emc_status require_overrides_used(invocation *run)
{
    for (long i = 0; option_repeated(run, "define", i); i++)
        if (!program_override_used(run->program, i))
            return fail_on_unused_override(run, i);
    return EMC_OK;
}

emc_status invocation_load_model(invocation *run)
{
    TRY(invocation_begin_program(run));
    for (long i = 0; option_repeated(run, "file", i); i++) {
        const char *path = option_repeated(run, "file", i);
        guard_step(path, 0, 0);
        TRY(emc_program_load_file(run->program, path, EMC_LOAD_DEFINITIONS));
        guard_step("", 0, 0);
    }
    return require_overrides_used(run);
}

emc_status invocation_evaluate(emc_label **value, invocation *run, const char *name,
                               const char *text)
{
    guard_step(name, 1, 1);
    return emc_program_evaluate(value, run->program, name, text);
}

diagnostic invocation_diagnostic(const invocation *run)
{
    return run->program ? program_diagnostic(run->program) : (diagnostic){.error = run->ctx->error};
}

void diagnostic_advise(diagnostic *d)
{
    emc_error *error = &d->error;
    if (error->status != EMC_LIMIT || error->limit >= EMC_LIMIT_COUNT ||
        strstr(error->hint, "--max-"))
        return;
    SCOPED(text_clear) text_buffer hint = {0};
    text_printf(&hint, "%.200s%sraise the limit with --%s", error->hint,
                *error->hint ? ", or " : "", limit_options[error->limit].name);
    snprintf(error->hint, sizeof error->hint, "%s", text_view(&hint));
}

int complain(diagnostic *d)
{
    diagnostic_advise(d);
    diagnostic_fetch_excerpt(d);
    SCOPED(text_clear) text_buffer text = {0};
    report_style style = output_style(STDERR_FILENO);
    report_error(&text, d, &style);
    if (!worker_send(MESSAGE_FOR_STDERR, text.bytes, text.length))
        output_message(text.bytes, text.length);
    return d->error.status == EMC_LIMIT ? EMC_LIMIT : EMC_INVALID;
}

int invocation_complain(const invocation *run)
{
    diagnostic d = invocation_diagnostic(run);
    return complain(&d);
}

static emc_status load_and_run(invocation *run)
{
    if (run->command->has_model)
        TRY(invocation_load_model(run));
    TRY(run->command->run(run));
    output_flush(&run->out);
    return EMC_OK;
}

static int run_command(void *data)
{
    invocation *run = data;
    int exit_status = load_and_run(run) == EMC_OK ? run->failed : invocation_complain(run);
    guard_relax();
    invocation_end_program(run);
    return exit_status;
}

static int stop_command(void *data, const emc_error *why)
{
    (void)data;
    return complain(&(diagnostic){.error = *why});
}

int invocation_perform(invocation *run)
{
    return guard_run(&(guarded_job){run_command, stop_command, run, run->timeout, run->ctx});
}
