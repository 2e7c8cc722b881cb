/* Storm's direct encoding: sections that start with @, and then for each state
 *
 *     state 0 [rewards] labels
 *         action 0 [rewards]
 *             target : probability
 */
#include "formats/models/marking.h"

#include "base/memory.h"
#include "formats/names.h"
#include "formats/text/fields.h"

typedef struct {
    grid *grid;
    source *in;
    span reward_names;
    name_set placeholders; /* such as $0 */
    span *placeholder_value;
    long placeholder_capacity;
    long state, actions; /* the present state, and how many of its actions were met */
} drn_reader;

bool is_drn(const source *in)
{
    source ahead = *in;
    span line;
    return span_ends(span_of(in->name), ".drn") ||
           (source_next_content(&line, &ahead, "//") && span_starts(line, "@type"));
}

/* The next line of the present section, if there is one. */
static bool next_in_section(span *line, source *in)
{
    source ahead = *in;
    if (!source_next_content(line, &ahead, "//") || *line->at == '@')
        return false;
    *in = ahead;
    return true;
}

static emc_status read_placeholder(drn_reader *r, span line)
{
    span name = span_take_word(&line);
    long k = r->placeholders.count;
    if (!span_is(span_take_word(&line), ":") || name_set_add(&r->placeholders, name) < k)
        return fail_at(r->in, name.at, "expected a new placeholder, as in \"$0 : 1/2\"");
    r->placeholder_value =
        reserve(r->placeholder_value, &r->placeholder_capacity, k + 1, sizeof(span));
    r->placeholder_value[k] = line;
    return EMC_OK;
}

/* The text of a value, which may be a placeholder's. */
static span resolve(const drn_reader *r, span value)
{
    value = span_trim(value);
    long k = span_starts(value, "$") ? name_set_find(&r->placeholders, value) : -1;
    return k < 0 ? value : r->placeholder_value[k];
}

/* Sections that do not bear on a chain, such as @nr_choices, are skipped. */
static emc_status read_section_line(drn_reader *r, span section, span line)
{
    if (span_is(section, "@parameters"))
        return fail_at(r->in, line.at,
                       "the model has parameters; give them values before exporting it");
    if (span_is(section, "@placeholders"))
        return read_placeholder(r, line);
    if (span_is(section, "@reward_models"))
        r->reward_names = line;
    if (!span_is(section, "@nr_states"))
        return EMC_OK;
    emc_status status = source_take_count(&r->grid->rows, r->in, &line, "number of states");
    r->grid->columns = r->grid->rows;
    return status ? status : grid_require_size(r->grid, r->in);
}

static emc_status read_header(drn_reader *r)
{
    bool has_type = false;
    for (span section, line; source_next_content(&section, r->in, "//");) {
        emc_status status = EMC_OK;
        if (span_is(section, "@model"))
            return has_type && r->grid->rows > 0
                       ? EMC_OK
                       : fail_on(r->in, r->in->line,
                                 "@type and @nr_states must come before @model");
        if (*section.at != '@')
            return fail_at(r->in, section.at, "expected a section, such as @type: DTMC");
        if (span_skip(&section, "@type:")) {
            has_type = true;
            status = require_dtmc(r->in, span_trim(section));
        }
        while (!status && next_in_section(&line, r->in))
            status = read_section_line(r, section, line);
        if (status)
            return status;
    }
    return fail_on(r->in, r->in->line, "the file ends before @model");
}

static emc_status add_reward_structure(drn_reader *r, span name)
{
    marking *m = r->grid->marking;
    double entries = (double)(emc_space_size(m->reward_names) + 1) * (double)r->grid->rows;
    emc_status status = source_blame(r->in, require_room(r->in->ctx, entries, 1, "the rewards"));
    if (!status && !marking_add_rewards(m, name, r->grid->rows))
        return fail_on(r->in, r->in->line, "two reward structures have one name");
    return status;
}

/* A list in brackets, if there is one. A state has just one action, so that action's rewards are
 * earned exactly when the state's are, and they add. */
static emc_status take_rewards(drn_reader *r, span *line)
{
    *line = span_trim(*line);
    if (!span_skip(line, "["))
        return EMC_OK;
    const char *close = memchr(line->at, ']', (size_t)span_length(*line));
    if (!close)
        return fail_at(r->in, line->at - 1, "this bracket is never closed");
    span list = {line->at, close}, value;
    line->at = close + 1;
    marking *m = r->grid->marking;
    emc_status status = EMC_OK;
    /* A reward structure with no name leaves no trace in the header. */
    if (emc_space_size(m->reward_names) == 0 && !span_is_empty(list))
        status = add_reward_structure(r, span_of(""));
    long count = emc_space_size(m->reward_names), k = 0;
    for (; !status && k < count && !span_is_empty(list); k++) {
        take_field(&value, &list, ',');
        status = add_reward(m->rewards[k], r->state, resolve(r, value), r->in);
    }
    if (!status && (k < count || !span_is_empty(list)))
        return fail_at(r->in, list.at, "expected one reward for each of the %ld reward structures",
                       count);
    return status;
}

static emc_status read_state(drn_reader *r, span line)
{
    long state;
    emc_status status = source_take_index(&state, r->in, &line, 0, r->grid->rows, "state");
    if (status)
        return status;
    if (state != ++r->state)
        return fail_on(r->in, r->in->line, "expected state %ld here", r->state);
    r->actions = 0;
    status = take_rewards(r, &line);
    for (span name; !status && !span_is_empty(line);) {
        take_field(&name, &line, ' ');
        marking_mark(r->grid->marking, marking_label(r->grid->marking, name), state);
    }
    return status;
}

static emc_status read_action(drn_reader *r, span line)
{
    if (++r->actions > 1)
        return fail_on(r->in, r->in->line,
                       "state %ld has a second action, so this is an MDP, not a Markov chain",
                       r->state);
    span_take_word(&line);
    emc_status status = take_rewards(r, &line);
    return status ? status : source_end_line(r->in, line);
}

static emc_status read_transition(drn_reader *r, span line)
{
    long target;
    emc_status status = source_take_index(&target, r->in, &line, 0, r->grid->rows, "state");
    if (status)
        return status;
    line = span_trim(line);
    if (!span_skip(&line, ":"))
        return fail_at(r->in, line.at, "expected a colon after the state");
    line = resolve(r, line);
    status = grid_take_cell(r->grid, r->state, target, r->in, &line);
    return status ? status : source_end_line(r->in, line);
}

static emc_status read_states(drn_reader *r)
{
    emc_status status = EMC_OK;
    for (span name; !status && !span_is_empty(name = span_take_word(&r->reward_names));)
        status = add_reward_structure(r, name);
    for (span line; !status && source_next_content(&line, r->in, "//");) {
        if (span_skip(&line, "state"))
            status = read_state(r, line);
        else if (r->state < 0)
            status = fail_at(r->in, line.at, "expected state 0 here");
        else
            status = span_skip(&line, "action") ? read_action(r, line) : read_transition(r, line);
    }
    if (!status && r->state + 1 < r->grid->rows)
        return fail_on(r->in, r->in->line, "the file declares %ld states, but ends after %ld",
                       r->grid->rows, r->state + 1);
    return status;
}

emc_status read_drn(grid *s, source *in)
{
    drn_reader r = {.grid = s, .in = in, .reward_names = span_of(""), .state = -1};
    name_set_init(&r.placeholders);
    s->marking = marking_new();
    emc_status status = read_header(&r);
    if (!status)
        status = read_states(&r);
    name_set_clear(&r.placeholders);
    deallocate(r.placeholder_value);
    return status;
}
