/* The .lab file that goes with a .tra file. */
#include "formats/models/model.h"

/* Storm: the names between #DECLARATION and #END, then lines of "state name name ...". */
static emc_status read_storm_labels(chain_annotation *a, long size, source *in)
{
    span line, name;
    bool declaring = true;
    while (source_next_content(&line, in, "//")) {
        long state = 0;
        if (declaring && span_is(line, "#END")) {
            declaring = false;
            continue;
        }
        if (!declaring)
            TRY(source_take_index(&state, in, &line, 0, size, "state"));
        while (!span_is_empty(name = span_take_word(&line))) {
            long label = declaring ? annotation_declare_label(a, name.at, span_length(name))
                                   : annotation_find_label(a, name.at, span_length(name));
            if (label < 0)
                return fail_at(in, name.at, "the label \"%s\" was not declared",
                               span_brief(name).text);
            if (!declaring)
                annotation_mark(a, label, state);
        }
    }
    return declaring ? fail_on(in, in->line, "the declaration of labels has no #END") : EMC_OK;
}

/* PRISM: 0="init" 1="deadlock" ... */
static emc_status declare_prism_labels(chain_annotation *a, const source *in, span line)
{
    for (long expected = 0, index; !span_is_empty(line = span_trim(line)); expected++) {
        const char *at = line.at, *close = NULL;
        if (span_take_count(&index, &line) && index == expected && span_skip(&line, "=\""))
            close = memchr(line.at, '"', (size_t)span_length(line));
        if (!close)
            return fail_at(in, at, "expected a label declared as %ld=\"name\"", expected);
        if (annotation_declare_label(a, line.at, close - line.at) != expected)
            return fail_at(in, at, "this label was already declared");
        line.at = close + 1;
    }
    return EMC_OK;
}

/* PRISM: "state: index index ..." */
static emc_status mark_prism_labels(chain_annotation *a, long size, const source *in, span line)
{
    long state, label;
    TRY(source_take_index(&state, in, &line, 0, size, "state"));
    if (!span_skip(&line, ":"))
        return fail_at(in, line.at, "expected a colon after the state");
    while (!span_is_empty(line)) {
        TRY(source_take_index(&label, in, &line, 0, emc_space_size(a->label_names), "label"));
        annotation_mark(a, label, state);
    }
    return EMC_OK;
}

emc_status read_label_file(chain_annotation *a, long size, source *in)
{
    span line;
    source storm = *in;
    if (source_next_content(&line, &storm, "//") && span_is(line, "#DECLARATION"))
        return read_storm_labels(a, size, &storm);
    if (!source_next_content(&line, in, "#"))
        return EMC_OK;
    TRY(declare_prism_labels(a, in, line));
    while (source_next_content(&line, in, "#"))
        TRY(mark_prism_labels(a, size, in, line));
    return EMC_OK;
}
