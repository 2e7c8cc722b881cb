/* Storm's direct encoding: sections that start with @, and then for each state
 *
 *     state 0 [rewards] labels
 *         action 0 [rewards]
 *             target : probability [rewards]
 *
 * A CTMC has rates for the probabilities, and their sum after the state, as in "state 0 !3".
 */
#include "formats/models/model.h"

#include "base/memory.h"
#include "formats/names.h"
#include "formats/text/fields.h"

#include <math.h>

enum { NO_TARGET = -1 };

typedef struct {
    grid *grid;
    source *in;
    span reward_names;     /* the whole line, blanks included */
    name_set placeholders; /* such as $0 */
    span *placeholder_value;
    long placeholder_capacity;
    long state, actions; /* the present state, and how many of its actions were met */
    double exit_rate;    /* that it states, on `exit_line` unless that is 0 */
    long exit_line, first_cell;
} drn_reader;

static void drn_reader_clear(drn_reader *r)
{
    name_set_clear(&r->placeholders);
    deallocate(r->placeholder_value);
}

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
    long k = r->placeholders.spellings.length;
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
    value.at = skip_blanks(value.at, value.end);
    long k = r->placeholder_value && span_starts(value, "$")
                 ? name_set_find(&r->placeholders, value)
                 : -1;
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
    if (span_is(section, "@reward_models")) {
        while (line.at[-1] == ' ')
            line.at--;
        r->reward_names = line;
    }
    if (!span_is(section, "@nr_states"))
        return EMC_OK;
    TRY(source_take_count(&r->grid->rows, r->in, &line, "number of states"));
    r->grid->columns = r->grid->rows;
    return grid_require_size(r->grid, r->in);
}

static emc_status read_header(drn_reader *r)
{
    bool has_type = false;
    for (span section, line; source_next_content(&section, r->in, "//");) {
        if (span_is(section, "@model"))
            return has_type && r->grid->rows > 0
                       ? EMC_OK
                       : fail_on(r->in, r->in->line,
                                 "@type and @nr_states must come before @model");
        if (*section.at != '@')
            return fail_at(r->in, section.at, "expected a section, such as @type: DTMC");
        if (span_skip(&section, "@type:")) {
            has_type = true;
            TRY(read_model_type(r->grid, r->in, span_trim(section)));
        }
        while (next_in_section(&line, r->in))
            TRY(read_section_line(r, section, line));
    }
    return fail_on(r->in, r->in->line, "the file ends before @model");
}

static emc_status declare_rewards(drn_reader *r, span name)
{
    long known = emc_space_size(r->grid->model->annotation->reward_names), k;
    TRY(model_declare_rewards(&k, r->grid, name, r->in));
    return k == known ? EMC_OK : fail_on(r->in, r->in->line, "two reward structures have one name");
}

/* The length of the first list of rewards from here on, or 0. */
static long count_rewards(source in)
{
    if (!memchr(in.rest.at, '[', (size_t)span_length(in.rest)))
        return 0;
    for (span line; source_next_content(&line, &in, "//");) {
        const char *at = memchr(line.at, '[', (size_t)span_length(line));
        if (!at || memchr(line.at, '"', (size_t)(at - line.at)))
            continue;
        long count = !span_starts((span){at, line.end}, "[]");
        for (; at < line.end && *at != ']'; at++)
            count += *at == ',';
        return count;
    }
    return 0;
}

/* Storm writes a blank after each name, and one structure may have the empty name. So if there is
 * one more reward than there are names, that structure is where a blank follows no name. */
static emc_status declare_all_rewards(drn_reader *r)
{
    span names = r->reward_names;
    long unnamed = count_rewards(*r->in);
    for (span rest = names; !span_is_empty(span_take_word(&rest));)
        unnamed--;
    while (!span_is_empty(names) || unnamed == 1) {
        bool is_gap = unnamed == 1 && (span_is_empty(names) || *names.at == ' ');
        unnamed -= is_gap;
        TRY(declare_rewards(r, is_gap ? span_of("") : span_take_word(&names)));
        span_skip(&names, " ");
    }
    return EMC_OK;
}

/* A list in brackets, if there is one, of the present state's rewards or, with a target, of those
 * of its transition there. In discrete time the rewards of a state's one action are earned
 * exactly when the state's are, and they add; in continuous time they are earned by each jump. */
static emc_status take_rewards(drn_reader *r, long target, span *line)
{
    line->at = skip_blanks(line->at, line->end);
    if (!span_skip(line, "["))
        return EMC_OK;
    const char *close = memchr(line->at, ']', (size_t)span_length(*line));
    if (!close)
        return fail_at(r->in, line->at - 1, "this bracket is never closed");
    span list = {line->at, close}, value;
    line->at = close + 1;
    model_file *m = r->grid->model;
    long count = emc_space_size(m->annotation->reward_names), k = 0;
    for (; k < count && !span_is_empty(list); k++) {
        take_field(&value, &list, ',');
        value = resolve(r, value);
        if (target == NO_TARGET)
            TRY(take_state_reward(m->annotation->rewards[k], r->state, r->in, &value));
        else
            TRY(grid_take_cell(&m->transition_rewards, r->state, target, r->in, &value));
        TRY(source_end_line(r->in, value));
    }
    if (k < count || !span_is_empty(list))
        return fail_at(r->in, list.at, "expected one reward for each of the %ld reward structures",
                       count);
    return EMC_OK;
}

/* The exit rate says nothing new, but shows that the numbers after it are rates. */
static emc_status check_exit_rate(const drn_reader *r)
{
    double sum = 0;
    for (long k = r->first_cell; r->exit_line > 0 && k < r->grid->count; k++)
        sum += cell_is_finite(r->grid->cells + k) ? cell_approximate(r->grid->cells + k) : NAN;
    if (r->exit_line > 0 && fabs(sum - r->exit_rate) > 1e-3 * r->exit_rate)
        return fail_on(r->in, r->exit_line, "the exit rate is %g, but the state's rates sum to %g",
                       r->exit_rate, sum);
    return EMC_OK;
}

static emc_status take_exit_rate(drn_reader *r, span *line)
{
    TRY(check_exit_rate(r));
    r->exit_line = 0;
    line->at = skip_blanks(line->at, line->end);
    if (!r->grid->has_rates || !span_skip(line, "!"))
        return EMC_OK;
    cell c;
    span word = resolve(r, span_take_word(line));
    TRY(source_take_cell(&c, r->in, &word));
    r->exit_rate = cell_is_finite(&c) ? cell_approximate(&c) : NAN;
    r->exit_line = r->in->line;
    r->first_cell = r->grid->count;
    cell_clear(&c);
    return EMC_OK;
}

static emc_status read_state(drn_reader *r, span line)
{
    long state;
    TRY(source_take_index(&state, r->in, &line, 0, r->grid->rows, "state"));
    if (state != ++r->state)
        return fail_on(r->in, r->in->line, "expected state %ld here", r->state);
    r->actions = 0;
    TRY(take_exit_rate(r, &line));
    TRY(take_rewards(r, NO_TARGET, &line));
    chain_annotation *a = r->grid->model->annotation;
    for (span name; !span_is_empty(line);) {
        if (!take_field(&name, &line, ' ') && span_starts(name, "["))
            return fail_at(r->in, name.at, "a state's rewards must come before its labels");
        annotation_mark(a, annotation_declare_label(a, name.at, span_length(name)), state);
    }
    return EMC_OK;
}

static emc_status read_action(drn_reader *r, span line)
{
    if (++r->actions > 1)
        return fail_on(r->in, r->in->line,
                       "state %ld has a second action, so this is an MDP, not a Markov chain",
                       r->state);
    const char *rewards = span_find(line, "[");
    span name = {line.at, rewards ? rewards : line.end};
    line.at = name.end;
    span_take_word(&name);
    TRY(source_end_line(r->in, name));
    TRY(take_rewards(r, r->grid->has_rates ? EVERY_TARGET : NO_TARGET, &line));
    return source_end_line(r->in, line);
}

static emc_status read_transition(drn_reader *r, span line)
{
    long target;
    TRY(source_take_index(&target, r->in, &line, 0, r->grid->rows, "state"));
    line.at = skip_blanks(line.at, line.end);
    if (!span_skip(&line, ":"))
        return fail_at(r->in, line.at, "expected a colon after the state");
    span probability = resolve(r, span_take_word(&line));
    TRY(grid_take_cell(r->grid, r->state, target, r->in, &probability));
    TRY(source_end_line(r->in, probability));
    TRY(take_rewards(r, target, &line));
    return source_end_line(r->in, line);
}

emc_status read_drn(grid *g, source *in)
{
    SCOPED(drn_reader_clear)
    drn_reader r = {.grid = g, .in = in, .reward_names = span_of(""), .state = -1};
    g->model = model_file_new(STORM_DRN);
    TRY(read_header(&r));
    TRY(declare_all_rewards(&r));
    for (span line; source_next_content(&line, in, "//");) {
        if (span_skip(&line, "state"))
            TRY(read_state(&r, line));
        else if (r.state < 0)
            return fail_at(in, line.at, "expected state 0 here");
        else
            TRY(span_skip(&line, "action") ? read_action(&r, line) : read_transition(&r, line));
    }
    if (r.state + 1 < g->rows)
        return fail_on(in, in->line, "the file declares %ld states, but ends after %ld", g->rows,
                       r.state + 1);
    return check_exit_rate(&r);
}
