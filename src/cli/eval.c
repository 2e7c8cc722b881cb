#include "cli/command.h"
#include "cli/output.h"
#include "number/real/deferred.h"

static emc_status run_eval(invocation *run)
{
    PATIENCE(run->ctx, style_is_rounded(&run->style) ? PATIENCE_FOR_DIGITS : PATIENCE_ENDLESS);
    for (long i = 0; i < run->operand_count; i++) {
        char name[40];
        snprintf(name, sizeof name, run->operand_count > 1 ? "<expression %ld>" : "<expression>",
                 i + 1);
        OWNED(emc_label_release) emc_label *value = NULL;
        TRY(invocation_evaluate(&value, run, name, run->operand[i]));
        if (i > 0 && (run->style.format & (FORMAT_MARKDOWN | FORMAT_LATEX)))
            text_add_char(&run->out, '\n');
        TRY(report_result(&run->out, output_flush, value, run->style, run->ctx));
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
