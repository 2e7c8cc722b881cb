/* From a line of JSON to a message. Each inner object becomes a value as soon as it closes. */
#include "cli/serve/client.h"

#include "base/memory.h"
#include "base/utf8.h"
#include "formats/text/source.h"
#include "lang/eval/external.h"

#include <yajl/yajl_parse.h>

typedef enum { ANYTHING, STRING, COUNT, BOOLEAN, LIST } key_kind;

static const struct {
    const char *name;
    key_kind kind;
} keys[KEY_COUNT] = {
    [KEY_CALL] = {"call", STRING},     [KEY_EVALUATE] = {"evaluate", STRING},
    [KEY_LOAD] = {"load", STRING},     [KEY_DEFINE] = {"define", STRING},
    [KEY_CHECK] = {"check", COUNT},    [KEY_SHOW] = {"show", ANYTHING},
    [KEY_FOLDER] = {"folder", STRING}, [KEY_COMMAND] = {"command", STRING},
    [KEY_FREE] = {"free", LIST},       [KEY_ANSWER] = {"answer", LIST},
    [KEY_RAISE] = {"raise", STRING},   [KEY_ARGUMENTS] = {"arguments", LIST},
    [KEY_NAMES] = {"names", LIST},     [KEY_MODEL] = {"model", COUNT},
    [KEY_DIGITS] = {"digits", COUNT},  [KEY_CLAIMS] = {"claims", BOOLEAN},
    [KEY_AS] = {"as", STRING},         [KEY_HEX] = {"hex", STRING},
    [KEY_TUPLE] = {"tuple", LIST},     [KEY_HANDLE] = {"handle", COUNT},
    [KEY_KIND] = {"kind", STRING},     [KEY_FUNCTION] = {"function", COUNT},
    [KEY_FILE] = {"file", STRING},     [KEY_TEXT] = {"text", STRING},
    [KEY_BASE64] = {"base64", STRING},
};

void message_clear(message *m)
{
    for (message_key key = 0; key < KEY_COUNT; key++)
        emc_label_release(m->at[key]);
    *m = (message){0};
}

static emc_status message_give(message *m, message_key key, emc_label *value, emc_context *ctx)
{
    static const char *const wanted[] = {"", "a string", "an integer from 0 up", "true or false",
                                         "an array"};
    m->at[key] = value;
    key_kind kind = label_is_small(value) && label_small_value(value) >= 0 ? COUNT
                    : label_kind(value) == EMC_LABEL_STRING                ? STRING
                    : label_kind(value) == EMC_LABEL_BOOLEAN               ? BOOLEAN
                    : label_kind(value) == EMC_LABEL_TUPLE                 ? LIST
                                                                           : ANYTHING;
    if (keys[key].kind != ANYTHING && keys[key].kind != kind)
        return fail(ctx, "\"%s\" must be %s", keys[key].name, wanted[keys[key].kind]);
    return EMC_OK;
}

static bool read_hex_integer(fmpz_t n, const char *digits)
{
    const char *first = digits + (*digits == '-');
    return *first && !first[strspn(first, "0123456789abcdef")] && fmpz_set_str(n, digits, 16) == 0;
}

static emc_status read_hex(emc_label **value, const char *text, emc_context *ctx)
{
    if (strcmp(text, "inf") == 0) {
        *value = value_inf();
        return EMC_OK;
    }
    size_t top = strcspn(text, "/");
    const char *bottom = text[top] ? text + top + 1 : "1";
    TRY(require_within(ctx, EMC_MAX_BITS, 4.0 * (double)FLINT_MAX(top, strlen(bottom)) - 7,
                       "the number"));
    OWNED(deallocate) char *numerator = copy_text(text, top);
    SCOPED(fmpq_clear) fmpq x = {0, 1};
    if (!read_hex_integer(&x.num, numerator) || !read_hex_integer(&x.den, bottom) ||
        fmpz_sgn(&x.den) <= 0)
        return fail(ctx, "\"%s\" is no fraction in hexadecimal", span_brief(span_of(text)).text);
    fmpq_canonicalise(&x);
    *value = label_take_number(&x);
    return EMC_OK;
}

static emc_status read_base64(text_buffer *bytes, const char *text, emc_context *ctx)
{
    static const char alphabet[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    unsigned char place[UCHAR_MAX + 1] = {0}; /* from 1 */
    for (unsigned char k = 0; alphabet[k]; k++)
        place[(unsigned char)alphabet[k]] = k + 1;
    char *out = text_extend(bytes, (long)strlen(text));
    for (unsigned bits = 0, count = 0; *text; text++) {
        unsigned digit = place[(unsigned char)*text];
        if (digit == 0 && *text != '=' && *text != '\n')
            return fail(ctx, "the file is not in base64");
        if (digit == 0)
            continue;
        bits = bits << 6 | (digit - 1);
        if ((count += 6) >= 8)
            *out++ = (char)(bits >> (count -= 8));
    }
    bytes->length = out - bytes->bytes;
    return EMC_OK;
}

static emc_status read_file(emc_label **path, const message *m, emc_context *ctx)
{
    SCOPED(text_clear) text_buffer bytes = {0};
    if (m->at[KEY_BASE64])
        TRY(read_base64(&bytes, message_string(m, KEY_BASE64), ctx));
    else if (m->at[KEY_TEXT])
        text_add(&bytes, message_string(m, KEY_TEXT));
    if (bytes.length == 0)
        return fail(ctx, "%s is empty", message_string(m, KEY_FILE));
    offer_data_file(message_string(m, KEY_FILE), &bytes, ctx);
    *path = label_retain(m->at[KEY_FILE]);
    return EMC_OK;
}

static emc_status read_object(emc_label **value, client *who, const message *m, bool is_to_show)
{
    if (m->at[KEY_HEX])
        return read_hex(value, message_string(m, KEY_HEX), who->ctx);
    if (m->at[KEY_FILE])
        return read_file(value, m, who->ctx);
    if (m->at[KEY_CALL])
        return perform_call(value, who, m);
    if (m->at[KEY_FUNCTION]) {
        *value = external_new(client_tabulate, who, message_count(m, KEY_FUNCTION));
        return EMC_OK;
    }
    emc_label *known = m->at[KEY_TUPLE];
    if (m->at[KEY_HANDLE])
        TRY(client_find_value(&known, who, message_count(m, KEY_HANDLE), is_to_show));
    if (!known)
        return fail(who->ctx, "this object stands for no value");
    *value = label_retain(known);
    return EMC_OK;
}

/* An array or an object that is open. */
typedef struct {
    bool is_object;
    tuple_builder items;
    message members;
    message_key key; /* that awaits its value */
} container;

typedef struct {
    client *who;
    yajl_handle parser;
    container *open;
    long depth, capacity;
    message *result;
    emc_status status;
} line_reader;

static void line_reader_clear(line_reader *r)
{
    yajl_free(r->parser);
    for (long k = 0; k < r->depth; k++) {
        tuple_builder_clear(&r->open[k].items);
        message_clear(&r->open[k].members);
    }
    deallocate(r->open);
}

/* Takes over the value. */
static emc_status add_value(line_reader *r, emc_label *value)
{
    if (r->depth == 0) {
        emc_label_release(value);
        return fail(r->who->ctx, "a line must hold one JSON object");
    }
    container *c = r->open + r->depth - 1;
    if (c->is_object)
        return message_give(c == r->open ? r->result : &c->members, c->key, value, r->who->ctx);
    tuple_builder_give(&c->items, value);
    return EMC_OK;
}

static emc_status add_number(line_reader *r, span text)
{
    if (span_length(text) == 1)
        return add_value(r, label_small(*text.at - '0'));
    SCOPED(fmpq_clear) fmpq x = {0, 1};
    TRY(fraction_parse(&x, text.at, text.end, r->who->ctx));
    return add_value(r, label_take_number(&x));
}

static emc_status add_string(line_reader *r, span text)
{
    if (find_non_utf8(text.at, text.end))
        return fail(r->who->ctx, "a string must be UTF-8 text, with no NUL in it");
    return add_value(r, label_string(text.at, span_length(text)));
}

static emc_status add_key(line_reader *r, span name)
{
    container *c = r->open + r->depth - 1;
    for (c->key = 0; c->key < KEY_COUNT && !span_is(name, keys[c->key].name);)
        c->key++;
    if (c->key == KEY_COUNT)
        return fail(r->who->ctx, "the protocol has no key \"%s\"", span_brief(name).text);
    message *m = c == r->open ? r->result : &c->members;
    m->is_answer |= c->key == KEY_ANSWER;
    return m->at[c->key] ? fail(r->who->ctx, "\"%s\" is given twice", keys[c->key].name) : EMC_OK;
}

static emc_status open_container(line_reader *r, bool is_object)
{
    TRY(require_within(r->who->ctx, EMC_MAX_NESTING, (double)r->depth - 1, "the value"));
    r->open = reserve(r->open, &r->capacity, r->depth + 1, sizeof *r->open);
    r->open[r->depth++] = (container){.is_object = is_object};
    return EMC_OK;
}

static emc_status close_array(line_reader *r)
{
    OWNED(emc_label_release) emc_label *list = tuple_builder_finish(&r->open[--r->depth].items);
    TRY(require_within(r->who->ctx, EMC_MAX_ITEMS, (double)tuple_length(list), "the list"));
    return add_value(r, TAKE(list));
}

static emc_status close_object(line_reader *r)
{
    SCOPED(message_clear) message m = r->open[--r->depth].members;
    if (r->depth == 0)
        return EMC_OK;
    emc_label *value;
    TRY(read_object(&value, r->who, &m,
                    r->depth == 1 && r->open->is_object && r->open->key == KEY_SHOW));
    return add_value(r, value);
}

/* The parser goes on while its callbacks return true. */
static int go_on(void *reader, emc_status status)
{
    return (((line_reader *)reader)->status = status) == EMC_OK;
}

static int on_null(void *r)
{
    return go_on(r, fail(((line_reader *)r)->who->ctx, "null stands for no value"));
}

static int on_boolean(void *r, int truth)
{
    return go_on(r, add_value(r, label_boolean(truth)));
}

static int on_number(void *r, const char *text, size_t length)
{
    return go_on(r, add_number(r, (span){text, text + length}));
}

static int on_string(void *r, const unsigned char *text, size_t length)
{
    return go_on(r, add_string(r, (span){(const char *)text, (const char *)text + length}));
}

static int on_key(void *r, const unsigned char *text, size_t length)
{
    return go_on(r, add_key(r, (span){(const char *)text, (const char *)text + length}));
}

static int on_object(void *r)
{
    return go_on(r, open_container(r, true));
}

static int on_object_end(void *r)
{
    return go_on(r, close_object(r));
}

static int on_array(void *r)
{
    return go_on(r, open_container(r, false));
}

static int on_array_end(void *r)
{
    return go_on(r, close_array(r));
}

emc_status message_read(message *m, client *who, const text_buffer *line)
{
    static const yajl_callbacks callbacks = {on_null,       on_boolean, NULL,        NULL,
                                             on_number,     on_string,  on_object,   on_key,
                                             on_object_end, on_array,   on_array_end};
    SCOPED(line_reader_clear) line_reader r = {.who = who, .result = m};
    r.parser = yajl_alloc(&callbacks, NULL, &r);
    yajl_config(r.parser, yajl_dont_validate_strings, 1);
    if (yajl_parse(r.parser, (const unsigned char *)text_view(line), line->length) ==
            yajl_status_ok &&
        yajl_complete_parse(r.parser) == yajl_status_ok)
        return EMC_OK;
    TRY(r.status);
    unsigned char *cause = yajl_get_error(r.parser, 0, NULL, 0);
    context_set_invalid(who->ctx, "the line is not JSON (%.*s)", (int)strcspn((char *)cause, "\n"),
                        cause);
    yajl_free_error(r.parser, cause);
    return EMC_INVALID;
}
