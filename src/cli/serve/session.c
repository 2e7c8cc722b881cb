#include "cli/serve/session.h"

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
    UT_hash_handle hh;
} handle;

static long hold(session *s, emc_label *value, program *model)
{
    handle *h = allocate(1, sizeof *h);
    *h = (handle){.id = ++s->last_handle, .value = value, .model = model};
    HASH_ADD(hh, s->handles, id, sizeof h->id, h);
    return h->id;
}

long session_hold_value(session *s, emc_label *value)
{
    return hold(s, label_retain(value), NULL);
}

long session_hold_model(session *s, program *model)
{
    return hold(s, NULL, model);
}

static handle *find(const session *s, long id)
{
    handle *h;
    HASH_FIND(hh, s->handles, &id, sizeof id, h);
    return h;
}

emc_status session_find_value(emc_label **value, session *s, long id)
{
    const handle *h = find(s, id);
    *value = h ? h->value : NULL;
    return *value ? EMC_OK : fail(s->ctx, "no value has the handle %ld", id);
}

emc_status session_find_model(program **model, session *s, long id)
{
    const handle *h = find(s, id);
    *model = h ? h->model : NULL;
    return *model ? EMC_OK : fail(s->ctx, "no model has the handle %ld", id);
}

static void dismiss_later(session *s, program *guest)
{
    s->leaving =
        reserve(s->leaving, &s->leaving_capacity, s->leaving_count + 1, sizeof *s->leaving);
    s->leaving[s->leaving_count++] = guest;
}

void session_dismiss(session *s, program *guest)
{
    if (!program_dismiss(guest))
        dismiss_later(s, guest);
}

/* A model may be running, in a request that waits for this one. */
void session_drop(session *s, long id)
{
    handle *h = find(s, id);
    if (!h)
        return;
    HASH_DEL(s->handles, h);
    if (h->model)
        dismiss_later(s, h->model);
    emc_label_release(h->value);
    deallocate(h);
}

/* A guest that goes may have held another's functions. */
static void sweep_guests(session *s)
{
    for (long before = -1; s->leaving_count != before;) {
        before = s->leaving_count;
        for (long i = before - 1; i >= 0; i--)
            if (program_dismiss(s->leaving[i]))
                s->leaving[i] = s->leaving[--s->leaving_count];
    }
}

static void on_note(void *data, const char *note)
{
    OWNED(emc_label_release) emc_label *words = emc_label_string(note);
    space_intern(((session *)data)->notes, words);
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

static void add_notes(text_buffer *line, session *s)
{
    long count = emc_space_size(s->notes);
    for (long i = 0; i < count; i++) {
        text_add(line, i == 0 ? ", \"notes\": [" : ", ");
        text_add_escaped(line, emc_label_get_string(emc_space_label(s->notes, i)), FORMAT_JSON);
    }
    text_add(line, count > 0 ? "]" : "");
}

static void send_line(session *s, text_buffer *line)
{
    s->last_sent = s->last_handle;
    s->channel.write(line, s->channel.data);
}

/* `status` is that of reading the request. A reply that fails gives the client no handles. */
static void reply_to(session *s, const message *request, emc_status status)
{
    SCOPED(text_clear) text_buffer reply = {0};
    text_add_char(&reply, '{');
    if (status == EMC_OK && perform_request(&reply, s, request) == EMC_OK) {
        add_notes(&reply, s);
        text_add_char(&reply, '}');
    } else {
        for (long id = s->last_sent + 1; id <= s->last_handle; id++)
            session_drop(s, id);
        reply.length = 0;
        text_add_error_reply(&reply, program_diagnostic(s->host), false);
    }
    send_line(s, &reply);
}

static void drop_all(session *s, const emc_label *ids)
{
    for (long i = 0; i < tuple_length(ids); i++)
        if (label_is_small(tuple_item(ids, i)))
            session_drop(s, label_small_value(tuple_item(ids, i)));
    if (s->depth == 0)
        sweep_guests(s);
}

static void clear_notes(session *s)
{
    emc_space_release(s->notes);
    s->notes = emc_space_range(0);
}

/* Serves requests. Within one, it stops at the client's answer. */
static emc_status serve_until_answer(message *m, session *s)
{
    SCOPED(text_clear) text_buffer line = {0};
    while (s->channel.read(&line, s->channel.data)) {
        if (s->depth == 0)
            guard_step("", 0, 0);
        emc_status status = message_read(m, s, &line);
        if (s->depth > 0 && (m->is_answer || m->at[KEY_RAISE]))
            return status;
        if (status == EMC_OK && m->at[KEY_FREE])
            drop_all(s, m->at[KEY_FREE]);
        else
            reply_to(s, m, status);
        message_clear(m);
        if (s->depth == 0) {
            clear_notes(s);
            context_keep(s->ctx, KEPT_DATA_FILE, NULL, NULL);
        }
    }
    return fail(s->ctx, "the input ended before the function's values came");
}

emc_status session_tabulate(emc_label **values, void *owner, long id, emc_label *arguments)
{
    session *s = owner;
    if (s->depth >= DEEPEST_REQUEST)
        return fail(s->ctx, "the client's functions are nested more than %d deep", DEEPEST_REQUEST);
    SCOPED(text_clear) text_buffer line = {0};
    text_printf(&line, "{\"apply\": %ld, \"to\": ", id);
    arguments->lists_states = true;
    TRY(text_add_wire_value(&line, s, arguments, 0));
    text_add_char(&line, '}');
    send_line(s, &line);

    SCOPED(message_clear) message m = {0};
    s->depth++;
    emc_status status = serve_until_answer(&m, s);
    s->depth--;
    TRY(status);
    if (m.at[KEY_RAISE])
        return fail(s->ctx, "%s", message_string(&m, KEY_RAISE));
    if (tuple_length(m.at[KEY_ANSWER]) != tuple_length(arguments))
        return fail(s->ctx, "the answer has %ld values for %ld arguments",
                    tuple_length(m.at[KEY_ANSWER]), tuple_length(arguments));
    *values = TAKE(m.at[KEY_ANSWER]);
    return EMC_OK;
}

void converse(const invocation *run, line_channel channel)
{
    session s = {channel, run, run->ctx, emc_program_new(run->ctx), .notes = emc_space_range(0)};
    program_track_axes(s.host);
    emc_context_on_note(s.ctx, on_note, &s);
    emc_context_on_progress(s.ctx, NULL, NULL);
    serve_until_answer(&(message){0}, &s);
    guard_relax();
    while (s.handles)
        session_drop(&s, s.handles->id);
    program_forget_axes(s.host);
    sweep_guests(&s);
    deallocate(s.leaving);
    emc_program_free(s.host);
    emc_context_on_note(s.ctx, NULL, NULL);
    emc_space_release(s.notes);
}
