#include "cli/serve/client.h"

#include "base/memory.h"
#include "cli/guard.h"
#include "cli/invocation.h"
#include "label/space.h"

#include <uthash.h>

enum { DEEPEST_REQUEST = 64 };

/* It holds a value or a model. Numbers are never used again, so a freed handle is always known. */
typedef struct handle {
    long id;
    emc_label *value;
    program *model;
    bool is_sealed;
    UT_hash_handle hh;
} handle;

static long hold(client *who, handle held)
{
    handle *h = allocate(1, sizeof *h);
    *h = held;
    h->id = ++who->last_handle;
    HASH_ADD(hh, who->handles, id, sizeof h->id, h);
    return h->id;
}

long client_hold_value(client *who, emc_label *value, bool is_sealed)
{
    return hold(who, (handle){.value = label_retain(value), .is_sealed = is_sealed});
}

long client_hold_model(client *who, program *model)
{
    return hold(who, (handle){.model = model});
}

static handle *find(const client *who, long id)
{
    handle *h;
    HASH_FIND(hh, who->handles, &id, sizeof id, h);
    return h;
}

emc_status client_find_value(emc_label **value, client *who, long id, bool is_to_show)
{
    const handle *h = find(who, id);
    if (h && h->is_sealed && !is_to_show) {
        context_set_invalid(who->ctx, "a value that depends on parameters can only be shown");
        return with_hint(who->ctx, "write the whole expression for the model's evaluate");
    }
    *value = h ? h->value : NULL;
    return *value ? EMC_OK : fail(who->ctx, "no value has the handle %ld", id);
}

emc_status client_find_model(program **model, client *who, long id)
{
    const handle *h = find(who, id);
    *model = h ? h->model : NULL;
    return *model ? EMC_OK : fail(who->ctx, "no model has the handle %ld", id);
}

static void dismiss_later(client *who, program *guest)
{
    who->leaving =
        reserve(who->leaving, &who->leaving_capacity, who->leaving_count + 1, sizeof *who->leaving);
    who->leaving[who->leaving_count++] = guest;
}

void client_dismiss(client *who, program *guest)
{
    if (!program_dismiss(guest))
        dismiss_later(who, guest);
}

/* A model may be running, in a request that waits for this one. */
void client_drop(client *who, long id)
{
    handle *h = find(who, id);
    if (!h)
        return;
    HASH_DEL(who->handles, h);
    if (h->model)
        dismiss_later(who, h->model);
    emc_label_release(h->value);
    deallocate(h);
}

/* A guest that goes may have held another's functions. */
static void sweep_guests(client *who)
{
    for (long before = -1; who->leaving_count != before;) {
        before = who->leaving_count;
        for (long i = before - 1; i >= 0; i--)
            if (program_dismiss(who->leaving[i]))
                who->leaving[i] = who->leaving[--who->leaving_count];
    }
}

static void on_note(void *data, const char *note)
{
    OWNED(emc_label_release) emc_label *words = emc_label_string(note);
    space_intern(((client *)data)->notes, words);
}

void text_add_error_reply(text_buffer *line, diagnostic d, bool is_last)
{
    diagnostic_advise(&d);
    diagnostic_fetch_excerpt(&d);
    SCOPED(text_clear) text_buffer report = {0};
    report_error(&report, &d, &(report_style){.format = FORMAT_TEXT});
    text_add(line, "{\"error\": ");
    text_add_escaped(line, d.error.message, FORMAT_JSON);
    text_printf(line, ", \"status\": %d, \"report\": ",
                d.error.status == EMC_LIMIT ? EMC_LIMIT : EMC_INVALID);
    text_add_escaped(line, text_view(&report), FORMAT_JSON);
    text_add(line, is_last ? ", \"ended\": true}" : "}");
}

static void add_notes(text_buffer *line, client *who)
{
    long count = emc_space_size(who->notes);
    for (long i = 0; i < count; i++) {
        text_add(line, i == 0 ? ", \"notes\": [" : ", ");
        text_add_escaped(line, emc_label_get_string(emc_space_label(who->notes, i)), FORMAT_JSON);
    }
    text_add(line, count > 0 ? "]" : "");
}

static void send_line(client *who, text_buffer *line)
{
    who->last_sent = who->last_handle;
    who->channel.write(line, who->channel.data);
}

/* `status` is that of reading the request. A reply that fails gives the client no handles. */
static void reply_to(client *who, const message *request, emc_status status)
{
    SCOPED(text_clear) text_buffer reply = {0};
    text_add_char(&reply, '{');
    if (status == EMC_OK && perform_request(&reply, who, request) == EMC_OK) {
        add_notes(&reply, who);
        text_add_char(&reply, '}');
    } else {
        for (long id = who->last_sent + 1; id <= who->last_handle; id++)
            client_drop(who, id);
        reply.length = 0;
        text_add_error_reply(&reply, program_diagnostic(who->host), false);
    }
    send_line(who, &reply);
}

static void drop_all(client *who, const emc_label *ids)
{
    for (long i = 0; i < tuple_length(ids); i++)
        if (label_is_small(tuple_item(ids, i)))
            client_drop(who, label_small_value(tuple_item(ids, i)));
    if (who->depth == 0)
        sweep_guests(who);
}

static void clear_notes(client *who)
{
    emc_space_release(who->notes);
    who->notes = emc_space_range(0);
}

/* Serves requests. Within one, it stops at the client's answer. */
static emc_status serve_until_answer(message *m, client *who)
{
    SCOPED(text_clear) text_buffer line = {0};
    while (who->channel.read(&line, who->channel.data)) {
        if (who->depth == 0)
            guard_step("", 0, 0);
        emc_status status = message_read(m, who, &line);
        if (who->depth > 0 && (m->is_answer || m->at[KEY_RAISE]))
            return status;
        if (status == EMC_OK && m->at[KEY_FREE])
            drop_all(who, m->at[KEY_FREE]);
        else
            reply_to(who, m, status);
        message_clear(m);
        if (who->depth == 0) {
            clear_notes(who);
            context_keep(who->ctx, KEPT_DATA_FILE, NULL, NULL);
        }
    }
    return fail(who->ctx, "the input ended before the function's values came");
}

emc_status client_tabulate(emc_label **values, void *owner, long id, emc_label *arguments)
{
    client *who = owner;
    if (who->depth >= DEEPEST_REQUEST)
        return fail(who->ctx, "the client's functions are nested more than %d deep",
                    DEEPEST_REQUEST);
    SCOPED(text_clear) text_buffer line = {0};
    text_printf(&line, "{\"apply\": %ld, \"to\": ", id);
    arguments->lists_states = true;
    TRY(text_add_wire_value(&line, who, arguments, 0, false));
    text_add_char(&line, '}');
    send_line(who, &line);

    SCOPED(message_clear) message m = {0};
    who->depth++;
    emc_status status = serve_until_answer(&m, who);
    who->depth--;
    TRY(status);
    if (m.at[KEY_RAISE])
        return fail(who->ctx, "%s", message_string(&m, KEY_RAISE));
    if (tuple_length(m.at[KEY_ANSWER]) != tuple_length(arguments))
        return fail(who->ctx, "the answer has %ld values for %ld arguments",
                    tuple_length(m.at[KEY_ANSWER]), tuple_length(arguments));
    *values = TAKE(m.at[KEY_ANSWER]);
    return EMC_OK;
}

void converse(const invocation *run, line_channel channel)
{
    client who = {channel, run, run->ctx, emc_program_new(run->ctx), .notes = emc_space_range(0)};
    program_track_axes(who.host);
    emc_context_on_note(who.ctx, on_note, &who);
    emc_context_on_progress(who.ctx, NULL, NULL);
    serve_until_answer(&(message){0}, &who);
    guard_relax();
    while (who.handles)
        client_drop(&who, who.handles->id);
    program_forget_axes(who.host);
    sweep_guests(&who);
    deallocate(who.leaving);
    emc_program_free(who.host);
    emc_context_on_note(who.ctx, NULL, NULL);
    emc_space_release(who.notes);
}
