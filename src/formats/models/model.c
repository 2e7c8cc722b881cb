/* A model, and the files that lie beside NAME.tra: NAME.lab, NAME.srew and NAME.trew and, for
 * several reward structures, NAME1.srew, NAME1.trew, NAME2.srew and so on. */
#include "formats/models/model.h"

#include "base/memory.h"

#include <unistd.h>

model_file *model_file_new(model_dialect dialect)
{
    model_file *m = allocate(1, sizeof *m);
    m->dialect = dialect;
    m->annotation = annotation_new();
    return m;
}

void model_file_free(model_file *m)
{
    if (!m)
        return;
    annotation_free(m->annotation);
    grid_clear(&m->transition_rewards);
    deallocate(m);
}

emc_status read_model_type(grid *g, const source *in, span type)
{
    if (span_is(type, "dtmc") && g->has_rates)
        return hinted(in, fail_at(in, type.at, "the model is a DTMC, so it holds no rates"),
                      "leave out rates=true (--rates)");
    g->has_rates = span_is(type, "ctmc");
    if (g->has_rates || span_is(type, "dtmc"))
        return EMC_OK;
    return hinted(in,
                  fail_at(in, type.at, "the model's type is %s, not a Markov chain (DTMC or CTMC)",
                          span_brief(type).text),
                  "resolve its choices with a scheduler, and export the chain");
}

typedef struct {
    text_buffer path, bytes;
    source in;
    bool exists;
} companion;

static void companion_clear(companion *file)
{
    text_clear(&file->path);
    text_clear(&file->bytes);
}

static bool find_companion(companion *file, span stem, const char *number, const char *extension)
{
    file->path.length = 0;
    text_add_bytes(&file->path, stem.at, span_length(stem));
    text_printf(&file->path, "%s%s", number, extension);
    return file->exists = access(text_view(&file->path), F_OK) == 0;
}

static emc_status open_companion(companion *file, span stem, const char *number,
                                 const char *extension, emc_context *ctx)
{
    if (!find_companion(file, stem, number, extension))
        return EMC_OK;
    TRY(read_data_file(&file->bytes, text_view(&file->path), ctx));
    return source_init(&file->in, span_of_text(&file->bytes), text_view(&file->path), ctx);
}

/* PRISM's comment is: # Reward structure "name" */
static span structure_name(const companion *file, span otherwise)
{
    source in = file->in;
    for (span line; source_next_line(&line, &in) && span_starts(line, "#");) {
        line = span_trim(line);
        const char *quote = span_find(line, "\"");
        if (span_starts(line, "# Reward structure") && quote && line.end - quote > 2 &&
            span_ends(line, "\""))
            return (span){quote + 1, line.end - 1};
    }
    return otherwise;
}

/* The two files with one number are one structure, unless their comments name two. With no such
 * comment, the number is its name. */
static emc_status read_reward_files(bool *found, const loaded_model *m, span stem,
                                    const char *number, emc_context *ctx)
{
    SCOPED(companion_clear) companion states = {0}, transitions = {0};
    TRY(open_companion(&states, stem, number, ".srew", ctx));
    TRY(open_companion(&transitions, stem, number, ".trew", ctx));
    if (!states.exists)
        TRY(open_companion(&states, stem, number, ".state.rew", ctx));
    if (!transitions.exists)
        TRY(open_companion(&transitions, stem, number, ".trans.rew", ctx));
    *found = states.exists || transitions.exists;
    span name = structure_name(&states, structure_name(&transitions, span_of(number)));
    const chain_annotation *a = m->grid->model->annotation;
    long known = emc_space_size(a->reward_names);
    for (int k = 0; k < 2; k++) {
        companion *file = k == 0 ? &states : &transitions;
        long index;
        if (!file->exists)
            continue;
        TRY(model_declare_rewards(&index, m->grid, structure_name(file, name), &file->in));
        if (index < known)
            return fail_on(&file->in, 0, "another file has already given the reward structure %s",
                           label_brief(emc_space_label(a->reward_names, index)).text);
        TRY((k == 0 ? read_state_rewards : read_transition_rewards)(a->rewards[index], m,
                                                                    &file->in));
    }
    return EMC_OK;
}

static emc_status read_companions(const loaded_model *m, span stem, emc_context *ctx)
{
    SCOPED(companion_clear) companion labels = {0};
    TRY(open_companion(&labels, stem, "", ".lab", ctx));
    if (labels.exists)
        TRY(read_label_file(m->grid->model->annotation, m->grid->rows, &labels.in));
    bool found;
    TRY(read_reward_files(&found, m, stem, "", ctx));
    /* A structure that is all 0 may have no file, so one gap does not end the numbers. */
    for (long k = 1, gaps = 0; gaps < 2; k++) {
        SCOPED(text_clear) text_buffer number = {0};
        SCOPED(companion_clear) companion other_model = {0};
        text_printf(&number, "%ld", k);
        found = false;
        if (!find_companion(&other_model, stem, text_view(&number), ".tra"))
            TRY(read_reward_files(&found, m, stem, text_view(&number), ctx));
        gaps = found ? 0 : gaps + 1;
    }
    return EMC_OK;
}

emc_status complete_model(const loaded_model *m, const char *path, const source *in)
{
    const model_file *file = m->grid->model;
    long structures = emc_space_size(file->annotation->reward_names);
    for (long k = 0; k < file->transition_rewards.count; k++)
        TRY(add_transition_reward(file->annotation->rewards[k % structures],
                                  file->transition_rewards.cells + k, m, in));
    if (!path || file->dialect == STORM_DRN || !span_ends(span_of(path), ".tra"))
        return EMC_OK;
    return read_companions(m, (span){path, path + strlen(path) - strlen(".tra")}, in->ctx);
}
