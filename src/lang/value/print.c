#include "lang/value/print.h"

#include "lang/eval/function.h"

typedef struct {
    text_buffer *text;
    emc_context *ctx;
    long nesting;
} writer;

static emc_status write_value(writer w, const emc_label *v);

static void write_number(text_buffer *text, const emc_label *v)
{
    fmpq x = value_view_number(v);
    bool exact;
    const decimal *written = value_get_decimal(v, &exact);
    if (written)
        text_add_decimal(text, written);
    else
        text_add_number(text, &x);
}

static emc_status write_items(writer w, const char *brackets, emc_label *const *item, long count)
{
    emc_status status = EMC_OK;
    text_add_char(w.text, brackets[0]);
    for (long i = 0; i < count && status == EMC_OK; i++) {
        text_add(w.text, i > 0 ? ", " : "");
        status = write_value(w, item[i]);
    }
    text_add_char(w.text, brackets[1]);
    return status;
}

static emc_status write_model(writer w, const emc_label *v)
{
    description d;
    emc_status status = value_describe(&d, v, w.ctx);
    if (status != EMC_OK)
        return status;
    text_printf(w.text, "%s(", d.function);
    const char *separator = "";
    for (int i = 0; i < d.count && status == EMC_OK; i++) {
        if (d.part[i].flags & PART_IMPLIED)
            continue;
        text_add(w.text, separator);
        separator = ", ";
        if (d.part[i].flags & PART_NAMED)
            text_printf(w.text, "%s=", d.part[i].key);
        status = write_value(w, d.part[i].value);
    }
    text_add_char(w.text, ')');
    description_clear(&d);
    return status;
}

/* What a closure has captured is bound by a call around it: ((n) -> x -> x^n)(2). */
static emc_status write_closure(writer w, const closure *f)
{
    const node *pattern = f->lambda->first, *body = pattern->next;
    for (const node *capture = body->next; capture; capture = capture->next)
        text_printf(w.text, "%s%s%s", capture == body->next ? "((" : ", ", capture->name,
                    capture->next ? "" : ") -> ");
    text_add_extent(w.text, pattern->count == 1 ? pattern->first->where : pattern->where);
    text_add(w.text, " -> ");
    text_add_extent(w.text, body->where);
    if (f->count == 0)
        return EMC_OK;
    text_add_char(w.text, ')');
    return write_items(w, "()", f->captured, f->count);
}

static emc_status write_compound(writer w, const emc_label *v)
{
    if (require_within(w.ctx, EMC_MAX_NESTING, (double)++w.nesting, "the value") != EMC_OK ||
        require_within(w.ctx, EMC_MAX_MEMORY, (double)w.text->length, "the value's text") != EMC_OK)
        return EMC_LIMIT;
    if (label_kind(v) == EMC_LABEL_TUPLE)
        return write_items(w, "[]", v->item, tuple_length(v));
    const closure *f = value_data(v, &closure_type);
    return f ? write_closure(w, f) : write_model(w, v);
}

static emc_status write_value(writer w, const emc_label *v)
{
    value_kind kind = value_get_kind(v);
    if (kind == VALUE_NUMBER)
        write_number(w.text, v);
    else if (kind == VALUE_STRING || kind == VALUE_BOOLEAN)
        text_add_label(w.text, v);
    else if (builtin_name(v))
        text_add(w.text, builtin_name(v));
    else
        return write_compound(w, v);
    return EMC_OK;
}

emc_status text_add_value(text_buffer *text, const emc_label *v, emc_context *ctx)
{
    return write_value((writer){text, ctx, 0}, v);
}

brief value_brief(const emc_label *v)
{
    if (label_is_plain(v))
        return label_brief(v);
    text_buffer text = {0};
    if (value_get_kind(v) == VALUE_NUMBER)
        write_number(&text, v);
    else
        text_add(&text, label_kind_name(v));
    return text_take_brief(&text);
}
