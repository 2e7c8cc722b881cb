/* The options that commands share, and what they set. */
#include "cli/options.h"

#include "base/parallel.h"
#include "cli/host.h"
#include "cli/output.h"

#include <ctype.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

enum { DEFAULT_TIMEOUT = 600 };

const command_option common_options[] = {
    {"format", 0, "FORMAT", "how to write the results"},
    {"digits", 0, "D", "round to D significant digits, ties to even"},
    {"jobs", 'j', "J", "use J cores (default: all)"},
    {"timeout", 0, "SECONDS", "time for one statement or expression (600; 0 for none)"},
    {"help", 'h', NULL, "show the command's help"},
    {"version", 0, NULL, "show the version"},
    {0}};

const command_option model_options[] = {
    {"file", 'f', "FILE", "bring in FILE's definitions, not its claims; repeatable"},
    {"define", 'D', "NAME=EXPR", "replace a definition of FILE"},
    {0}};

const command_option limit_options[] = {
    [EMC_MAX_BITS] = {"max-bits", 0, "N", "bits in one number (2^30)"},
    [EMC_MAX_DIGITS] = {"max-digits", 0, "N", "digits in a rounded result (1e7)"},
    [EMC_MAX_ITEMS] = {"max-items", 0, "N", "items in a list, or transitions in a chain (1e8)"},
    [EMC_MAX_STATES] = {"max-states", 0, "N", "states in a chain (1e7)"},
    [EMC_MAX_PATHS] = {"max-paths", 0, "N", "enumerated paths (2^22)"},
    [EMC_MAX_NESTING] = {"max-nesting", 0, "N", "nesting of brackets and of lists (1000)"},
    [EMC_MAX_DEPTH] = {"max-depth", 0, "N", "depth of evaluation (1e5)"},
    [EMC_MAX_MEMORY] = {"max-memory", 0, "SIZE", "as 500M or 8G (half of what is available)"},
    [EMC_LIMIT_COUNT] = {0}};

/* In the order of their bits. */
static const char *const format_names[] = {"text",  "json", "csv",   "markdown",
                                           "latex", "tap",  "junit", NULL};

void text_add_formats(text_buffer *text, unsigned formats)
{
    formats |= FORMAT_TEXT;
    for (int i = 0; format_names[i]; i++) {
        if (formats >> i & 1) {
            text_add(text, i == 0 ? "" : formats >> i == 1 ? " or " : ", ");
            text_add(text, format_names[i]);
        }
    }
}

static emc_status apply_format(invocation *run)
{
    const char *name = option_text(run, "format");
    for (int i = 0; format_names[i]; i++) {
        if (((run->command->formats | FORMAT_TEXT) >> i & 1) &&
            strcasecmp(name ? name : "text", format_names[i]) == 0) {
            run->style.format = 1 << i;
            run->style.colour &= i == 0;
            run->style.shorten &= i == 0;
            return EMC_OK;
        }
    }
    SCOPED(text_clear) text_buffer names = {0};
    text_add_formats(&names, run->command->formats);
    return fail(run->ctx, "the format of %s must be %s, not \"%s\"", run->command->name,
                text_view(&names), name);
}

static emc_status apply_memory(invocation *run)
{
    static const char units[] = "KMGT";
    const char *text = option_text(run, "max-memory");
    char *unit = NULL;
    double bytes = text ? strtod(text, &unit) : host_memory_allowed() / 2;
    if (text) {
        const char *power = *unit ? strchr(units, toupper((unsigned char)*unit)) : NULL;
        if (power)
            bytes = ldexp(bytes, 10 * (int)(power - units + 1));
        const char *rest = power ? unit + 1 : unit;
        if ((*rest && strcasecmp(rest, "B") != 0 && strcasecmp(rest, "iB") != 0) ||
            !(bytes >= 1 << 20))
            return fail(run->ctx,
                        "--max-memory must be a size from 1M up, such as 500M or 8G, "
                        "not \"%s\"",
                        text);
    }
    emc_context_set_limit(run->ctx, EMC_MAX_MEMORY, (long)fmin(bytes, 0x1p62));
    return EMC_OK;
}

static emc_status apply_limits(invocation *run)
{
    for (emc_limit limit = 0; limit < EMC_MAX_MEMORY; limit++) {
        const char *name = limit_options[limit].name;
        long value = emc_context_limit(run->ctx, limit);
        TRY(option_long(&value, run, name, 1));
        emc_context_set_limit(run->ctx, limit, value);
        if (emc_context_limit(run->ctx, limit) < value)
            return fail(run->ctx, "--%s must be at most %ld", name,
                        emc_context_limit(run->ctx, limit));
    }
    return apply_memory(run);
}

static emc_status count_operands(invocation *run)
{
    const command *c = run->command;
    if (run->operand_count < c->min_operands)
        context_set_invalid(run->ctx, "%s needs more arguments", c->name);
    else if (c->max_operands != ANY_NUMBER && run->operand_count > c->max_operands)
        context_set_invalid(run->ctx, "%s has one argument too many: \"%s\"", c->name,
                            run->operand[c->max_operands]);
    else
        return EMC_OK;
    return with_hint(run->ctx, "usage: exactmc %s %s", c->name, c->usage);
}

emc_status options_apply(invocation *run)
{
    run->style = output_style(STDOUT_FILENO);
    TRY(count_operands(run));
    TRY(apply_format(run));

    SCOPED(fmpq_clear) fmpq seconds = {DEFAULT_TIMEOUT, 1};
    TRY(option_number(&seconds, run, "timeout"));
    run->timeout = fmpq_is_zero(&seconds) ? 0 : fmax(fraction_double(&seconds), DBL_MIN);

    long cores = run->jobs = parallel_cores();
    TRY(option_long(&run->jobs, run, "jobs", 1));
    run->style.threads = (int)FLINT_MIN(run->jobs, cores);
    emc_context_set_threads(run->ctx, run->style.threads);

    TRY(apply_limits(run));
    TRY(option_long(&run->style.digits, run, "digits", 1));
    return run->style.digits == 0 ? EMC_OK : require_digits(run->ctx, run->style.digits);
}
