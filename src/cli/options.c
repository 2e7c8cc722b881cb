#include "cli/options.h"

#include "base/memory.h"
#include "lang/eval/machine.h"

#include <ctype.h>
#include <getopt.h>
#include <string.h>

enum { MOST_OPTIONS = 64, FIRST_CODE = 256 };

typedef struct {
    int count;
    const command_option *option[MOST_OPTIONS];
    struct option for_getopt[MOST_OPTIONS + 1];
    char letters[2 * MOST_OPTIONS + 3];
} option_set;

static void add_options(option_set *set, const command_option *options)
{
    for (const command_option *o = options; o && o->name; o++, set->count++) {
        set->option[set->count] = o;
        set->for_getopt[set->count] =
            (struct option){o->name, o->argument ? required_argument : no_argument, NULL,
                            o->letter ? o->letter : FIRST_CODE + set->count};
        char *end = set->letters + strlen(set->letters);
        end[0] = o->letter;
        end[1] = o->letter && o->argument ? ':' : '\0';
    }
}

static const command_option *option_with_code(const option_set *set, int code)
{
    for (int i = 0; i < set->count; i++)
        if (set->for_getopt[i].val == code)
            return set->option[i];
    return NULL;
}

/* An expression may start with a minus sign. So where one is expected, a short option is only its
 * letter alone, -j4 or -Dname=value: -floor(x) and -1/2 are expressions. */
static bool is_operand(const char *word, const option_set *set, bool may_be_expression)
{
    if (word[0] != '-' || word[1] == '\0')
        return true;
    if (!may_be_expression)
        return false;
    if (word[1] == '-')
        return word[2] != '\0' && !isalpha((unsigned char)word[2]);
    const char *rest = word + 2, *equals = strchr(rest, '=');
    if (!option_with_code(set, word[1]))
        return true;
    if (word[1] == 'D' && equals && equals[1] != '=' && !strchr("<>!", equals[-1]))
        return false;
    return *rest != '\0' && (word[1] != 'j' || rest[strspn(rest, "0123456789")] != '\0');
}

static emc_status fail_on_option(invocation *run, const option_set *set, const char *word, int code)
{
    const command_option *known = option_with_code(set, optopt);
    OWNED(deallocate) char *name = copy_text(word, strcspn(word, "="));
    suggestion nearest = {.word = name + strspn(name, "-")};
    for (int i = 0; i < set->count && !known; i++)
        suggestion_offer(&nearest, set->option[i]->name);
    if (known && code == ':')
        context_set_invalid(run->ctx, "%s needs its %s", name, known->argument);
    else if (known)
        context_set_invalid(run->ctx, "%s takes no value", name);
    else
        context_set_invalid(run->ctx, "%s has no option %s", run->command->name, name);
    if (nearest.best)
        return with_hint(run->ctx, "did you mean --%s?", nearest.best);
    return with_hint(run->ctx, "`exactmc help %s` lists the options", run->command->name);
}

emc_status options_parse(invocation *run, int count, char **arguments)
{
    option_set set = {.letters = "+:"};
    add_options(&set, run->command->options);
    add_options(&set, run->command->has_model ? model_options : NULL);
    add_options(&set, common_options);
    add_options(&set, limit_options);
    run->operand = allocate(count, sizeof *run->operand);
    long capacity = 0;
    for (bool options_ended = false; optind < count;) {
        const char *word = arguments[optind];
        if (options_ended || is_operand(word, &set, run->command->has_model)) {
            run->operand[run->operand_count++] = arguments[optind++];
        } else if (strcmp(word, "--") == 0) {
            options_ended = true;
            optind++;
        } else {
            int code = getopt_long(count, arguments, set.letters, set.for_getopt, NULL);
            const command_option *option = option_with_code(&set, code);
            if (!option)
                return fail_on_option(run, &set, word, code);
            run->given = reserve(run->given, &capacity, run->given_count + 1, sizeof *run->given);
            run->given[run->given_count++] = (given_option){option, option->argument ? optarg : ""};
        }
    }
    return EMC_OK;
}

const char *option_repeated(const invocation *run, const char *name, long i)
{
    for (long k = 0; k < run->given_count; k++)
        if (strcmp(run->given[k].option->name, name) == 0 && i-- == 0)
            return run->given[k].argument;
    return NULL;
}

const char *option_text(const invocation *run, const char *name)
{
    for (long k = run->given_count - 1; k >= 0; k--)
        if (strcmp(run->given[k].option->name, name) == 0)
            return run->given[k].argument;
    return NULL;
}

emc_status option_number(fmpq_t x, const invocation *run, const char *name)
{
    const char *text = option_text(run, name);
    emc_status status = text ? fraction_parse(x, text, text + strlen(text), run->ctx) : EMC_OK;
    if (status == EMC_INVALID || (status == EMC_OK && fmpq_sgn(x) < 0))
        return fail(run->ctx, "--%s must be a number from 0 up, not \"%s\"", name, text);
    return status;
}

emc_status option_long(long *n, const invocation *run, const char *name, long least)
{
    const char *text = option_text(run, name);
    if (!text)
        return EMC_OK;
    SCOPED(fmpq_clear) fmpq x = {0, 1};
    emc_status status = option_number(&x, run, name);
    if (status == EMC_LIMIT)
        return status;
    if (status == EMC_INVALID || !fmpz_is_one(&x.den) || fmpq_cmp_si(&x, least) < 0)
        return fail(run->ctx, "--%s must be an integer from %ld up, not \"%s\"", name, least, text);
    if (COEFF_IS_MPZ(x.num)) {
        context_set_invalid(run->ctx, "--%s must be less than 2^62, not %s", name, text);
        return mark_fixed_limit(run->ctx);
    }
    *n = x.num;
    return EMC_OK;
}
