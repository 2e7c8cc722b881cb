/* A table's columns: their headers, their notations and their cells. */
#include "cli/table_job.h"

#include "base/memory.h"
#include "cli/guard.h"
#include "report/column.h"

#include <string.h>

/* Splits HEADER=EXPR at an = that the language could not have written: one outside brackets and
 * strings that is no part of a comparison. A header in double quotes may hold anything else. */
static const char *find_assignment(const char *column)
{
    long depth = 0;
    bool in_string = false;
    const char *unbalanced = NULL;
    for (const char *at = column; *at; at++) {
        if (in_string && *at == '\\' && at[1])
            at++;
        else if (*at == '"')
            in_string = !in_string;
        else if (!in_string)
            depth += (*at == '(' || *at == '[') - (*at == ')' || *at == ']');
        if (*at != '=' || at == column || at[1] == '=' || strchr("=<>!", at[-1]))
            continue;
        if (!in_string && depth <= 0)
            return at;
        unbalanced = unbalanced ? unbalanced : at;
    }
    return in_string ? unbalanced : NULL; /* a header with one quote, such as 5" */
}

static char *header_from(const char *start, const char *end)
{
    while (start < end && *start == ' ')
        start++;
    while (start < end && end[-1] == ' ')
        end--;
    return copy_text(start, end - start);
}

static emc_status parse_column(table_column *column, const char *text, long i, invocation *run)
{
    const char *equals = find_assignment(text);
    column->header = header_from(text, equals ? equals : text + strlen(text));
    char *header = column->header;
    size_t length = strlen(header);
    if (equals && length >= 2 && header[0] == '"' &&
        strchr(header + 1, '"') == header + length - 1) {
        memmove(header, header + 1, length - 2);
        header[length - 2] = '\0';
    }
    column->is_raw = equals && option_text(run, "raw-headers") &&
                     (run->style.format & (FORMAT_LATEX | FORMAT_MARKDOWN));
    snprintf(column->place, sizeof column->place, "<column %ld>", i + 1);
    return program_parse(&column->expression, run->program, column->place,
                         equals ? equals + 1 : text);
}

static void add_notation(table_job *job, number_notation notation, long digits, const char *suffix)
{
    job->notation[job->notation_count] =
        (table_notation){notation, digits, job->notation_count == 0 ? "" : suffix};
    job->notation_count++;
}

static void choose_notations(table_job *job)
{
    long digits = job->run->style.digits;
    bool both = option_text(job->run, "both"), doubles = option_text(job->run, "double");
    if (both || (digits == 0 && !doubles))
        add_notation(job, NUMBER_FULL, 0, "");
    if (digits > 0 || (both && !doubles))
        add_notation(job, NUMBER_FULL, digits > 0 ? digits : GLANCE_DIGITS, "_decimal");
    if (doubles) {
        add_notation(job, NUMBER_DOUBLE, 0, "_double");
        add_notation(job, NUMBER_HEX, 0, "_hex");
    }
}

void columns_add_header(report_table *table, const table_job *job, long k, const char *more)
{
    const table_column *column = job->column + k / job->notation_count;
    SCOPED(text_clear) text_buffer text = {0}, markup = {0};
    text_add(column->is_raw ? &markup : &text, column->header);
    text_printf(&text, "%s%s", job->notation[k % job->notation_count].suffix, more);
    text_add_escaped(&markup, text_view(&text), table->format);
    table_add_markup(table, text_view(&markup), CELL_TEXT);
}

/* JSON would lose one of two columns with the same header, and a plot would merge their lines. */
static emc_status require_new_header(table_job *job, emc_space *seen, const char *name,
                                     const char *suffix)
{
    SCOPED(text_clear) text_buffer header = {0};
    text_printf(&header, "%s%s", name, suffix);
    OWNED(emc_label_release) emc_label *key = emc_label_string(text_view(&header));
    long count = emc_space_size(seen);
    if (space_intern(seen, key) == count || !(job->is_plotted || job->table.format == FORMAT_JSON))
        return EMC_OK;
    context_set_invalid(job->run->ctx, "two columns have the header \"%s\"", text_view(&header));
    return with_hint(job->run->ctx, "name one with HEADER=EXPR; a loop is already a column");
}

emc_status columns_prepare(table_job *job)
{
    invocation *run = job->run;
    job->column = allocate(run->operand_count, sizeof *job->column);
    choose_notations(job);
    OWNED(emc_space_release) emc_space *seen = emc_space_range(0);
    for (long i = 0; i < loops_name_count(&job->loops); i++) {
        TRY(require_new_header(job, seen, loops_name(&job->loops, i), ""));
        table_add_text(&job->table, loops_name(&job->loops, i));
    }
    for (long i = 0; i < run->operand_count; i++) {
        TRY(parse_column(&job->column[i], run->operand[i], i, run));
        for (int k = 0; k < job->notation_count; k++) {
            TRY(require_new_header(job, seen, job->column[i].header, job->notation[k].suffix));
            columns_add_header(&job->table, job, i * job->notation_count + k, "");
        }
    }
    table_end_headers(&job->table);
    return EMC_OK;
}

void columns_clear(table_job *job)
{
    for (long i = 0; job->column && i < job->run->operand_count; i++)
        deallocate(job->column[i].header);
    deallocate(job->column);
}

static emc_status add_cells(table_job *job, long i)
{
    invocation *run = job->run;
    guard_step(job->column[i].place, 1, 1);
    OWNED(emc_label_release) emc_label *value = NULL;
    TRY(program_evaluate(&value, run->program, job->column[i].expression));
    for (const table_notation *n = job->notation; n < job->notation + job->notation_count; n++)
        TRY(draft_add_value(&job->drafts, value, style_with(run->style, n->kind, n->digits),
                            run->ctx));
    return job->is_plotted ? plot_record(job, i, value) : EMC_OK;
}

static emc_status add_loop_value(table_job *job, long i)
{
    const char *numeral = loops_numeral(&job->loops, i);
    if (!numeral)
        return draft_add_value(&job->drafts, loops_value(&job->loops, i),
                               style_with(job->run->style, NUMBER_FULL, 0), job->run->ctx);
    draft_add_numeral(&job->drafts, numeral, job->table.format);
    return EMC_OK;
}

emc_status columns_add_row(table_job *job, long row)
{
    guard_hold();
    emc_status status = loops_set_row(&job->loops, row, job->run);
    job->is_in_row = status == EMC_OK;
    guard_release();
    TRY(status);
    for (long i = 0; i < loops_name_count(&job->loops); i++)
        TRY(add_loop_value(job, i));
    for (long i = 0; i < job->run->operand_count; i++)
        TRY(add_cells(job, i));
    if (job->pivot < 0)
        return EMC_OK;
    SCOPED(text_clear) text_buffer top = {0};
    TRY(loops_spell(&top, &job->loops, job->pivot, false, job->run->ctx));
    draft_add_markup(&job->drafts, text_view(&top));
    return EMC_OK;
}
