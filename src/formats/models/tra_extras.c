/* The labels (.lab) and state rewards (.srew) that go with a .tra file. */
#include "formats/models/marking.h"

#include "base/memory.h"

/* Storm: the names between #DECLARATION and #END, then lines of "state name name ...". */
static emc_status read_storm_labels(marking *m, long size, source *in)
{
    span line, name;
    bool declaring = true;
    while (source_next_content(&line, in, "//")) {
        long state = 0;
        if (declaring && span_is(line, "#END")) {
            declaring = false;
            continue;
        }
        emc_status status =
            declaring ? EMC_OK : source_take_index(&state, in, &line, 0, size, "state");
        if (status)
            return status;
        while (!span_is_empty(name = span_take_word(&line))) {
            long label = declaring ? marking_label(m, name) : marking_find_label(m, name);
            if (label < 0)
                return fail_at(in, name.at, "the label \"%s\" was not declared",
                               span_brief(name).text);
            if (!declaring)
                marking_mark(m, label, state);
        }
    }
    return declaring ? fail_on(in, in->line, "the declaration of labels has no #END") : EMC_OK;
}

/* PRISM: 0="init" 1="deadlock" ... */
static emc_status declare_prism_labels(marking *m, const source *in, span line)
{
    for (long expected = 0, index; !span_is_empty(line = span_trim(line)); expected++) {
        const char *at = line.at, *close = NULL;
        if (span_take_count(&index, &line) && index == expected && span_skip(&line, "=\""))
            close = memchr(line.at, '"', (size_t)span_length(line));
        if (!close)
            return fail_at(in, at, "expected a label declared as %ld=\"name\"", expected);
        if (marking_label(m, (span){line.at, close}) != expected)
            return fail_at(in, at, "this label was already declared");
        line.at = close + 1;
    }
    return EMC_OK;
}

/* PRISM: "state: index index ..." */
static emc_status mark_prism_labels(marking *m, long size, const source *in, span line)
{
    long state, label;
    emc_status status = source_take_index(&state, in, &line, 0, size, "state");
    if (!status && !span_skip(&line, ":"))
        return fail_at(in, line.at, "expected a colon after the state");
    while (!status && !span_is_empty(line)) {
        status = source_take_index(&label, in, &line, 0, emc_space_size(m->label_names), "label");
        if (!status)
            marking_mark(m, label, state);
    }
    return status;
}

emc_status read_label_file(marking *m, long size, source *in)
{
    span line;
    source storm = *in;
    if (source_next_content(&line, &storm, "//") && span_is(line, "#DECLARATION"))
        return read_storm_labels(m, size, &storm);
    if (!source_next_content(&line, in, "#"))
        return EMC_OK;
    emc_status status = declare_prism_labels(m, in, line);
    while (!status && source_next_content(&line, in, "#"))
        status = mark_prism_labels(m, size, in, line);
    return status;
}

/* PRISM's comment: # Reward structure "name" */
static span commented_name(source in)
{
    span line;
    while (source_next_line(&line, &in) && span_starts(line, "#")) {
        line = span_trim(line);
        if (span_skip(&line, "# Reward structure \"") && span_ends(line, "\""))
            return (span){line.at, line.end - 1};
    }
    return span_of("");
}

/* PRISM starts with the numbers of states and of rewards. Storm starts with a state, which is less
 * than the number of states, so in its dialect either can be told from the other. */
static emc_status read_reward_count(long *declared, bool optional, long size, source *in)
{
    source ahead = *in;
    span line;
    long states;
    if (!source_next_content(&line, &ahead, "#"))
        return EMC_OK;
    emc_status status = source_take_count(&states, &ahead, &line, "number of states");
    if (status || (optional && states != size))
        return status;
    *in = ahead;
    if (states != size)
        return fail_on(in, in->line, "the rewards are for %ld states, but the chain has %ld",
                       states, size);
    status = source_take_count(declared, in, &line, "number of rewards");
    return status ? status : source_end_line(in, line);
}

static emc_status read_reward(emc_vec *rewards, bool *given, const source *in, span line)
{
    long state;
    emc_status status = source_take_index(&state, in, &line, 0, rewards->length, "state");
    if (status)
        return status;
    if (given[state])
        return fail_on(in, in->line, "state %ld already has a reward", state);
    given[state] = true;
    return add_reward(rewards, state, line, in);
}

emc_status read_reward_file(marking *m, long size, source *in)
{
    emc_vec *rewards = marking_add_rewards(m, commented_name(*in), size);
    long declared = -1, count = 0;
    emc_status status = read_reward_count(&declared, m->is_storm, size, in);
    long count_line = in->line;
    bool *given = allocate(size, sizeof(bool));
    for (span line; !status && source_next_content(&line, in, "#"); count++)
        status = read_reward(rewards, given, in, line);
    deallocate(given);
    if (!status && declared >= 0 && count != declared)
        return fail_on(in, count_line, "this line declares %ld rewards, but the file has %ld",
                       declared, count);
    return status;
}
