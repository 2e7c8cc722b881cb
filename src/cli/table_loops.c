#include "cli/table_loops.h"

#include "base/memory.h"
#include "cli/guard.h"
#include "formats/text/cell.h"
#include "label/space.h"

#include <string.h>

static typed_numbers read_numerals(const loop *l)
{
    typed_numbers typed = {.values = emc_space_range(0)};
    OWNED(emc_label_release) emc_label *numerals = loop_numerals(l);
    for (long k = 0; k < tuple_length(numerals); k++) {
        cell c;
        if (!cell_parse(&c, span_of(emc_label_get_string(tuple_item(numerals, k)))))
            continue;
        SCOPED(fmpq_clear) fmpq x = {0, 1};
        cell_get_fmpq(&x, &c);
        cell_clear(&c);
        OWNED(emc_label_release) emc_label *value = label_take_number(&x);
        if (space_intern(typed.values, value) == typed.numerals.length)
            tuple_builder_give(&typed.numerals, label_retain(tuple_item(numerals, k)));
    }
    return typed;
}

emc_status loops_declare(table_loops *loops, invocation *run)
{
    loops->loop = allocate(run->given_count, sizeof *loops->loop);
    loops->current = allocate(run->given_count, sizeof *loops->current);
    loops->longest = allocate(run->given_count, sizeof *loops->longest);
    loops->typed = allocate(run->given_count, sizeof *loops->typed);
    for (const char *text; (text = option_repeated(run, "for", loops->count)); loops->count++) {
        TRY(program_add_loop(&loops->loop[loops->count], run->program, "<--for>", text));
        loops->typed[loops->count] = read_numerals(loops->loop[loops->count]);
    }
    if (loops->count > 0)
        return EMC_OK;
    context_set_invalid(run->ctx, "a table needs a loop");
    return with_hint(run->ctx, "add one, such as --for 'N in 1..20'");
}

void loops_clear(table_loops *loops)
{
    for (long k = 0; k < loops->count; k++) {
        emc_label_release(loops->current[k]);
        emc_space_release(loops->typed[k].values);
        tuple_builder_clear(&loops->typed[k].numerals);
    }
    deallocate(loops->typed);
    tuple_builder_clear(&loops->runs);
    deallocate(loops->loop);
    deallocate(loops->current);
    deallocate(loops->longest);
    deallocate(loops->first_row);
}

static emc_status set_loop(table_loops *loops, long k, emc_label *item, invocation *run)
{
    if (loops->current[k] == item)
        return EMC_OK;
    emc_label_release(loops->current[k]);
    loops->current[k] = label_retain(item);
    return program_set_loop(run->program, loops->loop[k], item);
}

/* Most often the last loop's list is the same each time, and one copy is enough. */
static emc_status add_run(table_loops *loops, emc_label *list, emc_context *ctx)
{
    if (tuple_length(list) == 0)
        return EMC_OK;
    emc_label *before = loops->run_count > 0 ? loops->runs.item[loops->runs.length - 1] : list;
    bool repeats = label_is_plain(list) && label_is_plain(before) && emc_label_equal(list, before);
    for (long k = 0; k + 1 < loops->count; k++)
        tuple_builder_give(&loops->runs, label_retain(loops->current[k]));
    tuple_builder_give(&loops->runs, label_retain(repeats ? before : list));
    loops->first_row =
        reserve(loops->first_row, &loops->run_capacity, loops->run_count + 1, sizeof(long));
    loops->first_row[loops->run_count++] = loops->rows;
    loops->rows += tuple_length(list);
    return require_within(ctx, EMC_MAX_ITEMS, (double)loops->rows, "the table's rows");
}

static emc_status list_from(table_loops *loops, long k, invocation *run)
{
    OWNED(emc_label_release) emc_label *list = NULL;
    TRY(program_loop_items(&list, run->program, loops->loop[k]));
    loops->longest[k] = FLINT_MAX(loops->longest[k], tuple_length(list));
    if (k + 1 == loops->count)
        return add_run(loops, list, run->ctx);
    for (long i = 0; i < tuple_length(list); i++) {
        TRY(set_loop(loops, k, tuple_item(list, i), run));
        TRY(list_from(loops, k + 1, run));
    }
    return EMC_OK;
}

emc_status loops_list_rows(table_loops *loops, invocation *run)
{
    guard_step("<--for>", 1, 1);
    TRY(list_from(loops, 0, run));
    if (loops->rows > 0)
        return EMC_OK;
    context_set_invalid(run->ctx, "the table has no rows, as a loop's list is empty");
    return with_hint(run->ctx, "a..b is empty when b < a");
}

static long run_of(const table_loops *loops, long row)
{
    long low = 0;
    for (long high = loops->run_count; high - low > 1;) {
        long middle = low + (high - low) / 2;
        *(loops->first_row[middle] <= row ? &low : &high) = middle;
    }
    return low;
}

long loops_block_end(const table_loops *loops, long row, long k)
{
    if (k + 1 == loops->count)
        return row + 1;
    long i = run_of(loops, row);
    emc_label **runs = loops->runs.item, **item = runs + i * loops->count;
    while (++i < loops->run_count)
        if (memcmp(runs + i * loops->count, item, (k + 1) * sizeof *item) != 0)
            return loops->first_row[i];
    return loops->rows;
}

emc_status loops_set_row(table_loops *loops, long row, invocation *run)
{
    long i = run_of(loops, row);
    emc_label **item = loops->runs.item + i * loops->count;
    long last = loops->count - 1;
    for (long k = 0; k < last; k++)
        TRY(set_loop(loops, k, item[k], run));
    return set_loop(loops, last, tuple_item(item[last], row - loops->first_row[i]), run);
}

long loops_name_count(const table_loops *loops)
{
    long count = 0;
    for (long k = 0; k < loops->count; k++)
        count += loop_name_count(loops->loop[k]);
    return count;
}

/* The loop of a name. Turns *i into the name's place within it. */
static long loop_of(const table_loops *loops, long *i)
{
    long k = 0;
    for (; *i >= loop_name_count(loops->loop[k]); k++)
        *i -= loop_name_count(loops->loop[k]);
    return k;
}

const char *loops_name(const table_loops *loops, long i)
{
    long k = loop_of(loops, &i);
    return loop_name(loops->loop[k], i);
}

emc_label *loops_value(const table_loops *loops, long i)
{
    long k = loop_of(loops, &i);
    return loop_value(loops->loop[k], i);
}

bool loops_name_varies(const table_loops *loops, long i)
{
    return loops->longest[loop_of(loops, &i)] > 1;
}

const char *loops_numeral(const table_loops *loops, long i)
{
    const emc_label *value = loops_value(loops, i);
    const typed_numbers *typed = loops->typed + loop_of(loops, &i);
    if (label_kind(value) != EMC_LABEL_NUMBER || !scalar_is_rational(label_scalar(value)))
        return NULL;
    long found = emc_space_find(typed->values, value);
    return found < 0 ? NULL : emc_label_get_string(typed->numerals.item[found]);
}

emc_status loops_spell(text_buffer *text, const table_loops *loops, long i, bool quoted,
                       emc_context *ctx)
{
    const emc_label *value = loops_value(loops, i);
    const char *words = label_kind(value) == EMC_LABEL_STRING && !quoted
                            ? emc_label_get_string(value)
                            : loops_numeral(loops, i);
    if (!words)
        return report_value(text, value, (report_style){.format = FORMAT_TEXT}, ctx);
    text_add(text, words);
    return EMC_OK;
}

emc_status loops_find_name(long *i, const table_loops *loops, const invocation *run,
                           const char *option)
{
    const char *name = option_text(run, option);
    for (*i = 0; *i < loops_name_count(loops); ++*i)
        if (strcmp(loops_name(loops, *i), name) == 0)
            return EMC_OK;
    return fail(run->ctx, "--%s must be the name of a loop, not \"%s\"", option, name);
}
