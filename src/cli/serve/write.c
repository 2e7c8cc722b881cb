/* Values as JSON: fractions, strings, booleans and lists as data, and the rest as handles. */
#include "cli/serve/client.h"

#include "number/real/deferred.h"

#include <stdlib.h>
#include <string.h>

/* Every client's JSON holds these exactly. */
#define LARGEST_BARE_INTEGER (1L << 53)

typedef struct {
    text_buffer *line;
    client *who;
    long digits;
    bool is_sealed;
} value_writer;

/* Hexadecimal converts in linear time, and Python sets no limit on its length. */
static void add_hex_integer(text_buffer *line, const fmpz_t n)
{
    char *room = text_extend(line, (long)fmpz_sizeinbase(n, 16) + 1);
    line->length += (long)strlen(fmpz_get_str(room, 16, n));
}

static void add_fraction(text_buffer *line, scalar x)
{
    text_add(line, "{\"hex\":\"");
    add_hex_integer(line, &x.fraction.num);
    if (!scalar_is_integer(x)) {
        text_add_char(line, '/');
        add_hex_integer(line, &x.fraction.den);
    }
    text_add(line, "\"}");
}

static emc_status add_handle(const value_writer *w, emc_label *v)
{
    text_printf(w->line, "{\"handle\":%ld,\"kind\":", client_hold_value(w->who, v, w->is_sealed));
    text_add_escaped(w->line, label_kind_name(v), FORMAT_JSON);
    text_add_char(w->line, '}');
    return EMC_OK;
}

static emc_status add_decimal(const value_writer *w, const emc_label *v)
{
    text_add(w->line, "{\"decimal\":");
    TRY(report_value(w->line, v, (report_style){.format = FORMAT_JSON, .digits = w->digits},
                     w->who->ctx));
    text_add_char(w->line, '}');
    return EMC_OK;
}

static emc_status add_number(const value_writer *w, emc_label *v, bool is_state)
{
    if (is_state && label_is_small(v) && labs(label_small_value(v)) < LARGEST_BARE_INTEGER) {
        text_add_label(w->line, v);
        return EMC_OK;
    }
    if (!is_state && w->digits > 0)
        return add_decimal(w, v);
    SCALAR(x);
    scalar_set(&x, value_scalar(v));
    TRY(scalar_settle(&x, w->who->ctx));
    scalar_simplify(&x, w->who->ctx);
    if (scalar_is_infinite(x))
        text_add(w->line, "{\"hex\":\"inf\"}");
    else if (scalar_is_rational(x))
        add_fraction(w->line, x);
    else
        return add_handle(w, v);
    return EMC_OK;
}

static emc_status add_value(const value_writer *w, emc_label *v, bool is_state)
{
    switch (value_get_kind(v)) {
    case VALUE_NUMBER:
        return add_number(w, v, is_state);
    case VALUE_STRING:
        text_add_escaped(w->line, emc_label_get_string(v), FORMAT_JSON);
        return EMC_OK;
    case VALUE_BOOLEAN:
        text_add(w->line, label_is_true(v) ? "true" : "false");
        return EMC_OK;
    case VALUE_LIST:
        break;
    default:
        return add_handle(w, v);
    }
    TRY(require_within(w->who->ctx, EMC_MAX_MEMORY, (double)w->line->length, "the value's text"));
    text_add(w->line, is_state ? "{\"tuple\":[" : "[");
    for (long i = 0; i < tuple_length(v); i++) {
        if (i > 0)
            text_add_char(w->line, ',');
        TRY(add_value(w, tuple_item(v, i), is_state || v->lists_states));
    }
    text_add(w->line, is_state ? "]}" : "]");
    return EMC_OK;
}

emc_status text_add_wire_value(text_buffer *line, client *who, emc_label *value, long digits,
                               bool is_sealed)
{
    TRY(require_label_size(who->ctx, value));
    return add_value(&(value_writer){line, who, digits, is_sealed}, value, false);
}
