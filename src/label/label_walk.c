/* Walks over plain labels: comparing, hashing and writing them. */
#include "base/random.h"
#include "label/label.h"
#include "number/fraction.h"

#include <string.h>

typedef bool label_relation(const emc_label *a, const emc_label *b);

static bool items_related(const emc_label *a, const emc_label *b, label_relation *related)
{
    if (tuple_length(a) != tuple_length(b))
        return false;
    for (long i = 0; i < tuple_length(a); i++)
        if (tuple_item(a, i) != tuple_item(b, i) && !related(tuple_item(a, i), tuple_item(b, i)))
            return false;
    return true;
}

bool emc_label_equal(const emc_label *a, const emc_label *b)
{
    if (a == b)
        return true;
    if (label_is_immediate(a) || label_is_immediate(b))
        return label_unmarked(a) == label_unmarked(b);
    if (a->kind != b->kind)
        return false;
    if (a->kind == EMC_LABEL_NUMBER)
        return scalar_identical(a->as.number, b->as.number);
    if (a->kind == EMC_LABEL_STRING)
        return strcmp(a->as.string, b->as.string) == 0;
    return a->kind == EMC_LABEL_TUPLE && items_related(a, b, emc_label_equal);
}

bool label_same_shape(const emc_label *a, const emc_label *b)
{
    if (label_kind(a) != label_kind(b))
        return false;
    return label_kind(a) != EMC_LABEL_TUPLE || items_related(a, b, label_same_shape);
}

static uint64_t hash_step(uint64_t hash, uint64_t word)
{
    return (hash ^ hash >> 29 ^ word) * UINT64_C(0x9e3779b97f4a7c15) + 1;
}

/* A prime that no likely family of states is periodic in. */
#define HASH_MODULUS UWORD(0x3a5c9d17e4b2f111)

uint64_t label_hash(const emc_label *a)
{
    if (label_is_immediate(a))
        return mix_bits((uintptr_t)label_unmarked(a));
    uint64_t hash = mix_bits(a->kind + 1);
    if (a->kind == EMC_LABEL_NUMBER) { /* an interned real is two small integers */
        hash = hash_step(hash, fmpz_fdiv_ui(&a->as.number.fraction.num, HASH_MODULUS));
        hash = hash_step(hash, fmpz_fdiv_ui(&a->as.number.fraction.den, HASH_MODULUS));
    } else if (a->kind == EMC_LABEL_STRING) {
        for (const char *c = a->as.string; *c; c++)
            hash = hash_step(hash, (unsigned char)*c);
    } else if (a->kind == EMC_LABEL_TUPLE) {
        for (long i = 0; i < tuple_length(a); i++) {
            const emc_label *item = tuple_item(a, i);
            hash = hash_step(hash, label_is_small(item) ? (uintptr_t)item : label_hash(item));
        }
    }
    return mix_bits(hash);
}

const char *label_kind_name(const emc_label *a)
{
    static const char *const names[] = {
        [EMC_LABEL_NUMBER] = "a number",
        [EMC_LABEL_STRING] = "a string",
        [EMC_LABEL_BOOLEAN] = "a boolean",
        [EMC_LABEL_TUPLE] = "a list",
    };
    emc_label_kind kind = label_kind(a);
    return kind == EMC_LABEL_OBJECT ? a->as.object.type->name : names[kind];
}

static void add_quoted(text_buffer *text, const char *string)
{
    static const char escaped[] = "\"\\\n\t\r", letters[] = "\"\\ntr";
    text_add_char(text, '"');
    for (; *string; string++) {
        const char *special = strchr(escaped, *string);
        if (special)
            text_add_char(text, '\\');
        text_add_char(text, special ? letters[special - escaped] : *string);
    }
    text_add_char(text, '"');
}

/* Once the text is `enough` bytes long, the rest of each open tuple is left out. */
static void add_label(text_buffer *text, const emc_label *a, long enough)
{
    emc_label_kind kind = label_kind(a);
    if (kind == EMC_LABEL_NUMBER) {
        scalar x = label_scalar(a);
        if (scalar_is_real(x))
            text_add(text, scalar_brief(x).text);
        else
            text_add_fraction(text, &x.fraction);
    } else if (kind == EMC_LABEL_STRING) {
        add_quoted(text, a->as.string);
    } else if (kind == EMC_LABEL_BOOLEAN) {
        text_add(text, emc_label_get_boolean(a) ? "true" : "false");
    } else if (kind == EMC_LABEL_TUPLE) {
        text_add_char(text, '[');
        for (long i = 0; i < tuple_length(a); i++) {
            text_add(text, i > 0 ? ", " : "");
            if (text->length >= enough) {
                text_add(text, "...");
                break;
            }
            add_label(text, tuple_item(a, i), enough);
        }
        text_add_char(text, ']');
    } else {
        text_printf(text, "<%s>", label_kind_name(a));
    }
}

void text_add_label(text_buffer *text, const emc_label *a)
{
    add_label(text, a, WORD_MAX);
}

brief label_brief(const emc_label *a)
{
    enum { ENOUGH = 52 };
    text_buffer text = {0};
    add_label(&text, a, ENOUGH);
    return text_take_brief(&text);
}

char *emc_label_text(const emc_label *a)
{
    text_buffer text = {0};
    text_add_label(&text, a);
    return text_export(&text);
}
