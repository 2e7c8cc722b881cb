#include "base/memory.h"
#include "cli/guard.h"
#include "cli/invocation.h"
#include "cli/options.h"
#include "cli/output.h"

#include <string.h>

/* Options may come before the command's name. Moves the name to the front, and finds its command;
 * --help and --version alone belong to `help`. */
static const command *find_command(int count, char **arguments, int *skipped)
{
    for (int i = 1; i < count && (i == 1 || arguments[1][0] == '-'); i++) {
        const command *named = command_named(arguments[i]);
        if (named) {
            memmove(arguments + 2, arguments + 1, (i - 1) * sizeof *arguments);
            *skipped = 1;
            return named;
        }
    }
    const char *word = count > 1 ? arguments[1] : "";
    bool asks = !strcmp(word, "--help") || !strcmp(word, "-h") || !strcmp(word, "--version");
    return asks ? &help_command : NULL;
}

static int refuse_command(invocation *run, const char *word)
{
    if (!word) {
        text_add_overview(&run->out);
        output_message(run->out.bytes, run->out.length);
        return EMC_INVALID;
    }
    SCOPED(text_clear) text_buffer hint = {0};
    text_printf(&hint,
                strstr(word, ".emc") ? "to verify a file, type: exactmc check %s"
                                     : "`exactmc help` lists the commands",
                word);
    context_set_invalid(run->ctx, "\"%s\" is not a command", word);
    suggest_command(run->ctx, &(suggestion){.word = word}, text_view(&hint));
    return invocation_complain(run);
}

static int dispatch(invocation *run, int count, char **arguments)
{
    int skipped = 0;
    run->command = find_command(count, arguments, &skipped);
    if (!run->command)
        return refuse_command(run, count > 1 ? arguments[1] : NULL);
    if (options_parse(run, count - skipped, arguments + skipped) != EMC_OK)
        return invocation_complain(run);
    if (option_text(run, "version"))
        text_printf(&run->out, "exactmc %s\n", emc_version());
    else if (option_text(run, "help") && skipped)
        text_add_command_help(&run->out, run->command);
    else if (options_apply(run) != EMC_OK)
        return invocation_complain(run);
    else
        return run->command->run ? invocation_perform(run) : run->command->supervise(run);
    output_flush(&run->out);
    return EMC_OK;
}

int main(int count, char **arguments)
{
    guard_install();
    output_install();
    invocation run = {.ctx = emc_context_new(), .notes = emc_space_range(0)};
    invocation_listen(&run);
    int status = dispatch(&run, count, arguments);
    progress_clear();
    text_clear(&run.out);
    deallocate(run.operand);
    deallocate(run.given);
    emc_space_release(run.notes);
    emc_context_free(run.ctx);
    emc_thread_cleanup();
    return status;
}
