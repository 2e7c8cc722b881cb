/* What a command is, and what it is given.
 *
 * A command is one file that defines `const command NAME_command`; it is declared at the end of
 * this header and listed in help.c. Its run function is called with the options parsed, the
 * operands counted, the model loaded, and the limits on time and memory in force. It adds its
 * report to run->out, which is printed only if it returns EMC_OK. Otherwise the error in run->ctx
 * is printed, with its place and hint. Notes and progress go through the context too. */
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

#include "lang/program.h"
#include "lang/syntax/spelling.h"
#include "report/reports.h"

typedef struct invocation invocation;

typedef struct {
    const char *name;     /* "values", for --values */
    char letter;          /* 'n', for -n as well; or 0 */
    const char *argument; /* "LIST", or NULL if it takes none */
    const char *meaning;
} command_option;

enum { ANY_NUMBER = -1 };

typedef struct {
    const char *name;
    const char *usage;             /* what follows the name: "DATA [--values LIST] [-n N]" */
    const char *summary;           /* a line of up to 65 columns, lower case, with no full stop */
    const char *description;       /* whole lines of up to 80 columns */
    const char *example;           /* a command line, starting "exactmc " */
    const command_option *options; /* its own, ended by {0}; or NULL */
    unsigned formats;              /* those that --format may name; text is the default */
    long min_operands, max_operands;
    bool has_model; /* takes -f and -D, and operands that may start with a minus sign */
    emc_status (*run)(invocation *run);

    /* In place of `run`, for a command that starts workers: no model is loaded and no limit is in
     * force. It prints for itself and returns the exit status. */
    int (*supervise)(invocation *run);
} command;

typedef struct {
    const command_option *option;
    const char *argument;
} given_option;

struct invocation {
    const command *command;
    const char **operand;
    long operand_count;
    given_option *given; /* in the order typed */
    long given_count;
    report_style style; /* of standard output */
    long jobs;
    double timeout; /* in seconds; 0 for none */
    emc_context *ctx;
    program *program; /* the definitions of -f and -D, if the command has a model */
    text_buffer out;
    emc_space *notes; /* each that has been given, as a string */
    bool failed;      /* set by a comparison or an audit that fails, for exit status 1 */
};

/* The last argument given to an option: "" if it takes none, and NULL if it was not given. */
const char *option_text(const invocation *run, const char *name);

/* The argument of the i-th use of an option, or NULL. */
const char *option_repeated(const invocation *run, const char *name, long i);

/* These leave their result, the default, alone if the option was not given. Both read numbers as
 * the language does ("1e6", "1/20"); the first wants an integer from `least` up, and the second a
 * number from 0 up. */
emc_status option_long(long *n, const invocation *run, const char *name, long least);
emc_status option_number(fmpq_t x, const invocation *run, const char *name);

/* The value of an EXPR among the model's definitions, to release. `name` ("<expression>",
 * "<--given>") stands for the file in its errors. The time limit starts afresh. */
emc_status invocation_evaluate(emc_label **value, invocation *run, const char *name,
                               const char *text);

/* The chance of a false alarm, as an fmpq, unless --alpha gives another. */
#define DEFAULT_ALPHA                                                                              \
    {                                                                                              \
        1, 1000000                                                                                 \
    }

/* What `compare` does with an estimator. */
emc_status compare_estimates(invocation *run, emc_estimator *e);

/* Adds a hint to the bad input just recorded, and yields EMC_INVALID. */
#define with_hint(...) (context_hint(__VA_ARGS__), EMC_INVALID)

/* NULL if there is none. */
const command *command_named(const char *name);

/* Completes the error of an unknown word with the nearest command, if any is near, or a hint. */
emc_status suggest_command(emc_context *ctx, suggestion *nearest, const char *otherwise);

void text_add_overview(text_buffer *text);
void text_add_command_help(text_buffer *text, const command *c);

extern const command analyze_command, audit_command, check_command, compare_command, eval_command,
    explain_command, help_command, serve_command, table_command;

#endif
