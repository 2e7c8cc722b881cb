#include "report/outcome.h"

#include "lang/value/print.h"
#include "report/value.h"

#include <string.h>

enum { LONGEST_ON_TERMINAL = 300, LONGEST = 1000, HEAVIEST = 100000, CLOSE_BITS = 12 };

bool report_side(text_buffer *text, const emc_label *value, const report_style *style,
                 emc_context *ctx)
{
    long start = text->length, most_items = ctx->limit[EMC_MAX_ITEMS];
    emc_context_set_limit(ctx, EMC_MAX_ITEMS, FLINT_MIN(most_items, HEAVIEST));
    bool fits = label_weight(value) <= HEAVIEST && report_value(text, value, style, ctx) == EMC_OK;
    emc_context_set_limit(ctx, EMC_MAX_ITEMS, most_items);
    if (!fits)
        text->length = start;
    return fits;
}

/* A huge value is only named: the entry that differs says more. */
static void add_shortened(text_buffer *text, const emc_label *value, const report_style *style,
                          emc_context *ctx)
{
    long start = text->length;
    if (!report_side(text, value, style, ctx))
        text_add_escaped(text, value_brief(value).text, FORMAT_TEXT);
    text_shorten(text, start, style->shorten ? LONGEST_ON_TERMINAL : LONGEST);
}

static void add_side(text_buffer *text, const char *title, const emc_label *value,
                     const report_style *style, emc_context *ctx)
{
    text_printf(text, "%-7s", title);
    if (label_kind(value) == EMC_LABEL_NUMBER) {
        fmpq x = label_view_number(value);
        report_number_with_decimal(text, &x, style);
    } else {
        report_style exact = style_exact(style), rounded = *style;
        rounded.digits = style->digits > 0 ? style->digits : GLANCE_DIGITS;
        long start = text->length;
        add_shortened(text, value, &exact, ctx);
        if (value_get_kind(value) != VALUE_STRING && strchr(text_view(text) + start, '/')) {
            text_add(text, "\n     ≈ ");
            add_shortened(text, value, &rounded, ctx);
        }
    }
    text_add_char(text, '\n');
}

static long rough_log2(const fmpq_t x)
{
    return (long)fmpz_bits(fmpq_numref(x)) - (long)fmpz_bits(fmpq_denref(x));
}

/* The decimals of two close numbers look the same. */
static void add_difference(text_buffer *text, const emc_label *left, const emc_label *right)
{
    if (value_get_kind(left) != VALUE_NUMBER || value_get_kind(right) != VALUE_NUMBER)
        return;
    fmpq a = value_view_number(left), b = value_view_number(right);
    if (number_is_inf(&a) || number_is_inf(&b) || fmpq_equal(&a, &b))
        return;
    fmpq_t difference;
    fmpq_init(difference);
    fmpq_sub(difference, &a, &b);
    if (rough_log2(difference) + CLOSE_BITS < rough_log2(&a)) {
        text_buffer rounded = {0};
        bool is_exact =
            report_decimal(&rounded, difference, &(report_style){.format = FORMAT_TEXT});
        text_printf(text, "left - right %s %s\n", is_exact ? "=" : "≈", text_view(&rounded));
        text_clear(&rounded);
    }
    fmpq_clear(difference);
}

/* Beside a printed decimal, the exact value is shown to two more digits than that has. */
static void add_sides(text_buffer *text, const emc_label *left, const emc_label *right,
                      const report_style *style, emc_context *ctx)
{
    report_style finer = *style;
    bool is_exact;
    const decimal *printed = value_get_decimal(right, &is_exact);
    if (printed && style->digits == 0 && decimal_digits(printed) + 2 > GLANCE_DIGITS)
        finer.digits = decimal_digits(printed) + 2;
    add_side(text, "left:", left, &finer, ctx);
    add_side(text, "right:", right, style, ctx);
    add_difference(text, left, right);
}

void report_evidence(text_buffer *text, const evidence *e, const char *claimed,
                     const report_style *style, emc_context *ctx)
{
    if (e->text && strcmp(e->text, claimed) != 0) {
        text_add(text, "decided by: ");
        long start = text->length;
        text_add_escaped(text, e->text, FORMAT_TEXT);
        text_shorten(text, start, LONGEST_ON_TERMINAL);
        text_add_char(text, '\n');
    }
    if (e->left && e->right)
        add_sides(text, e->left, e->right, style, ctx);
    if (e->entry) {
        text_add(text, e->left ? "first difference at " : "first false item at ");
        text_add_escaped(text, e->entry, FORMAT_TEXT);
        text_add(text, e->left_entry ? ":\n" : "\n");
    }
    if (e->left_entry && e->right_entry)
        add_sides(text, e->left_entry, e->right_entry, style, ctx);
    if (e->truncated)
        text_add(text, "the printed value is a truncation of the exact one, not a rounding\n");
}
