#include "lang/value/print.h"

#include "lang/eval/external.h"
#include "lang/eval/function.h"

static emc_status print_items(value_printer *p, emc_label *const *item, long count,
                              list_marks marks)
{
    text_add(p->text, marks.open);
    for (long i = 0; i < count; i++) {
        if (i > 0)
            text_add(p->text, marks.between);
        TRY(p->print(p, item[i]));
    }
    text_add(p->text, marks.close);
    return EMC_OK;
}

emc_status print_list(value_printer *p, const emc_label *list, list_marks marks)
{
    bool was_verbatim = p->is_verbatim;
    p->is_verbatim |= list->lists_states;
    TRY(print_items(p, list->item, tuple_length(list), marks));
    p->is_verbatim = was_verbatim;
    return EMC_OK;
}

emc_status print_model(value_printer *p, const emc_label *model, bool as_record)
{
    SCOPED(description_clear) description d = {0};
    TRY(value_describe(&d, model, p->ctx));
    if (!as_record)
        p->add_name(p, d.function);
    text_add(p->text, as_record ? "{" : "(");
    bool was_verbatim = p->is_verbatim;
    for (int i = 0, shown = 0; i < d.count; i++) {
        int flags = d.part[i].flags;
        if ((flags & PART_IMPLIED) && !as_record)
            continue;
        text_add(p->text, shown++ > 0 ? ", " : "");
        if ((flags & PART_NAMED) || as_record) {
            p->add_name(p, d.part[i].key);
            text_add(p->text, as_record ? ": " : "=");
        }
        p->is_verbatim = was_verbatim || (flags & PART_VERBATIM);
        TRY(p->print(p, d.part[i].value));
    }
    p->is_verbatim = was_verbatim;
    text_add(p->text, as_record ? "}" : ")");
    return EMC_OK;
}

/* What a closure has captured is bound by a call around it: ((n) -> x -> x^n)(2). */
static emc_status print_closure(value_printer *p, const closure *f)
{
    const node *pattern = f->lambda->first, *body = pattern->next;
    for (const node *capture = body->next; capture; capture = capture->next)
        text_printf(p->text, "%s%s%s", capture == body->next ? "((" : ", ", capture->name,
                    capture->next ? "" : ") -> ");
    text_add_extent(p->text, pattern->count == 1 ? pattern->first->where : pattern->where);
    text_add(p->text, " -> ");
    text_add_extent(p->text, body->where);
    return f->count ? print_items(p, f->captured, f->count, (list_marks){")(", ", ", ")"}) : EMC_OK;
}

static emc_status print_compound(value_printer p, const emc_label *v)
{
    TRY(require_within(p.ctx, EMC_MAX_NESTING, (double)++p.nesting, "the value"));
    TRY(require_within(p.ctx, EMC_MAX_MEMORY, (double)p.text->length, "the value's text"));
    if (label_kind(v) == EMC_LABEL_TUPLE)
        return print_list(&p, v, (list_marks){"[", ", ", "]"});
    const closure *f = value_data(v, &closure_type);
    return f ? print_closure(&p, f) : print_model(&p, v, false);
}

static emc_status add_number(text_buffer *text, const emc_label *v, bool is_verbatim,
                             emc_context *ctx)
{
    const styled_number *style = value_get_style(v);
    if (!style || (style->digits > 0 && is_verbatim))
        return text_add_scalar(text, value_scalar(v), ctx);
    DECIMAL(rounded);
    if (style->digits > 0)
        TRY(scalar_round(&rounded, style->value, style->digits, ctx));
    text_add_decimal(text, style->digits > 0 ? &rounded : &style->written);
    return EMC_OK;
}

static emc_status print_plainly(value_printer *p, const emc_label *v)
{
    value_kind kind = value_get_kind(v);
    if (kind == VALUE_NUMBER)
        return add_number(p->text, v, p->is_verbatim, p->ctx);
    if (kind == VALUE_STRING || kind == VALUE_BOOLEAN)
        text_add_label(p->text, v);
    else if (value_data(v, &external_type))
        text_add(p->text, "<function>");
    else if (builtin_name(v))
        text_add(p->text, builtin_name(v));
    else
        return print_compound(*p, v);
    return EMC_OK;
}

static void add_plain_name(value_printer *p, const char *name)
{
    text_add(p->text, name);
}

emc_status text_add_value(text_buffer *text, const emc_label *v, emc_context *ctx)
{
    value_printer p = {text, ctx, .print = print_plainly, .add_name = add_plain_name};
    return print_plainly(&p, v);
}

emc_status text_add_exact_value(text_buffer *text, const emc_label *v, emc_context *ctx)
{
    value_printer p = {text, ctx, print_plainly, add_plain_name, .is_verbatim = true};
    return print_plainly(&p, v);
}

brief value_brief(const emc_label *v)
{
    if (label_is_plain(v))
        return label_brief(v);
    text_buffer text = {0};
    const styled_number *style = value_get_style(v);
    if (style && style->digits == 0)
        text_add_decimal(&text, &style->written);
    else if (value_get_kind(v) == VALUE_NUMBER)
        return scalar_brief(value_scalar(v));
    else
        text_add(&text, label_kind_name(v));
    return text_take_brief(&text);
}
