/* A conversation with a client, in lines of JSON. doc/protocol.md describes them. */
#ifndef CLI_SERVE_CLIENT_H
#define CLI_SERVE_CLIENT_H

#include "cli/command.h"

typedef struct {
    /* The first is false at the end of the input. Both lines are without their endings. */
    bool (*read)(text_buffer *line, void *data);
    void (*write)(text_buffer *line, void *data);
    void *data;
} line_channel;

typedef struct {
    line_channel channel;
    const invocation *run;
    emc_context *ctx;
    program *host; /* has no names; each request and each model is its guest */
    struct handle *handles;
    long last_handle, last_sent; /* the newest, and the newest that the client has seen */
    program **leaving;           /* guests whose functions may still be held */
    long leaving_count, leaving_capacity;
    emc_space *notes; /* of the request under way */
    int depth;        /* of requests made while a client's function runs */
} client;

/* Answers requests until the input ends. The run gives the context and the style. */
void converse(const invocation *run, line_channel channel);

/* The reply that reports an error. */
void text_add_error_reply(text_buffer *line, diagnostic d, bool is_last);

/* Handles. A value is retained, a model taken over; what is found is borrowed. A value in
 * parameters holds only in their region, which another request would not know, so it is sealed: it
 * can only be shown. */
long client_hold_value(client *who, emc_label *value, bool is_sealed);
long client_hold_model(client *who, program *model);
emc_status client_find_value(emc_label **value, client *who, long id, bool is_to_show);
emc_status client_find_model(program **model, client *who, long id);
void client_drop(client *who, long id);

/* Takes over a guest that is not running, and frees it once none of its functions is held. */
void client_dismiss(client *who, program *guest);

/* An external_fn: asks the client, and serves its requests until it answers. */
emc_status client_tabulate(emc_label **values, void *owner, long id, emc_label *arguments);

/* A JSON object. A key that is absent has NULL. The keys up to KEY_COMMAND ask for a reply. */
typedef enum {
    KEY_CALL,
    KEY_EVALUATE,
    KEY_LOAD,
    KEY_DEFINE,
    KEY_CHECK,
    KEY_SHOW,
    KEY_FOLDER,
    KEY_COMMAND,
    KEY_FREE,
    KEY_ANSWER,
    KEY_RAISE,
    KEY_ARGUMENTS,
    KEY_NAMES,
    KEY_MODEL,
    KEY_DIGITS,
    KEY_CLAIMS,
    KEY_AS,
    KEY_HEX,
    KEY_TUPLE,
    KEY_HANDLE,
    KEY_KIND,
    KEY_FUNCTION,
    KEY_FILE,
    KEY_TEXT,
    KEY_BASE64,
    KEY_COUNT
} message_key;

typedef struct {
    emc_label *at[KEY_COUNT];
    bool is_answer; /* known even if its values could not be read */
} message;

void message_clear(message *m);

/* Reads a line, with the objects inside it as the values that they stand for. Each key's value is
 * of the kind that the key takes. The message is to clear even after a failure. */
emc_status message_read(message *m, client *who, const text_buffer *line);

static inline const char *message_string(const message *m, message_key key)
{
    return emc_label_get_string(m->at[key]);
}

static inline long message_count(const message *m, message_key key)
{
    return m->at[key] ? label_small_value(m->at[key]) : 0;
}

/* With digits > 0, numbers that are not states are rounded. */
emc_status text_add_wire_value(text_buffer *line, client *who, emc_label *value, long digits,
                               bool is_sealed);

/* Carries out a request, and adds the members of its reply. */
emc_status perform_request(text_buffer *reply, client *who, const message *m);

/* The value of a message with KEY_CALL. */
emc_status perform_call(emc_label **value, client *who, const message *m);

#endif
