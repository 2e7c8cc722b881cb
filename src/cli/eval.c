#include "cli/command.h"
#include "cli/guard.h"
#include "cli/output.h"
#include "number/real/deferred.h"

/* In JSON, a value that is an object gains the notes as its last key. */
static emc_status print_value(invocation *run, const emc_label *value, bool is_state)
{
    report_style style = is_state ? style_with(run->style, NUMBER_FULL, 0) : run->style;
    if (style.format != FORMAT_JSON || emc_space_size(run->notes) == 0)
        return report_result(&run->out, output_flush, value, style, run->ctx);
    SCOPED(text_clear) text_buffer json = {0};
    TRY(report_value(&json, value, style, run->ctx));
    json_add_notes(&json, run->notes);
    text_add(&run->out, text_view(&json));
    text_add_char(&run->out, '\n');
    return EMC_OK;
}

static emc_status run_eval(invocation *run)
{
    PATIENCE(run->ctx, style_is_rounded(&run->style) ? PATIENCE_FOR_DIGITS : PATIENCE_ENDLESS);
    for (long i = 0; i < run->operand_count; i++) {
        char name[40];
        snprintf(name, sizeof name, run->operand_count > 1 ? "<expression %ld>" : "<expression>",
                 i + 1);
        OWNED(emc_label_release) emc_label *value = NULL;
        expression *e;
        guard_step(name, 1, 1);
        TRY(program_parse(&e, run->program, name, run->operand[i]));
        TRY(program_evaluate(&value, run->program, e));
        if (i > 0 && (run->style.format & (FORMAT_MARKDOWN | FORMAT_LATEX)))
            text_add_char(&run->out, '\n');
        TRY(print_value(run, value, program_gave_state(run->program, e)));
        output_flush(&run->out);
    }
    return EMC_OK;
}

const command eval_command = {
    .name = "eval",
    .usage = "[-f FILE] EXPR...",
    .summary = "print the exact value of each expression",
    .description = "Prints each value on one line, in the language's own syntax, and stops at the\n"
                   "first error. In CSV and Markdown a list has one item in each row.\n",
    .example = "exactmc eval 'stationary(chain([[1/2, 1/2], [1/4, 3/4]]))'",
    .formats = FORMAT_TEXT | FORMAT_JSON | FORMAT_CSV | FORMAT_MARKDOWN | FORMAT_LATEX,
    .min_operands = 1,
    .max_operands = ANY_NUMBER,
    .has_model = true,
    .run = run_eval,
};
