/* A chain from a file in any format. */
#include "chain/chain.h"
#include "formats/decimals/stochastic.h"
#include "formats/models/marking.h"

#include <unistd.h>

typedef emc_status companion_reader(marking *m, long size, source *in);

/* Reads NAME.lab, say, for NAME.tra, if it is there. */
static emc_status read_companion(grid *s, const char *tra, const char *extension,
                                 companion_reader *reader, emc_context *ctx)
{
    text_buffer path = {0}, text = {0};
    text_add_bytes(&path, tra, (long)(strlen(tra) - strlen(".tra")));
    text_add(&path, extension);
    emc_status status = EMC_OK;
    if (access(text_view(&path), F_OK) == 0) {
        source in;
        status = read_data_file(&text, text_view(&path), ctx);
        if (!status)
            status = source_init(&in, span_of_text(&text), text_view(&path), ctx);
        if (!status)
            status = reader(s->marking, s->rows, &in);
    }
    text_clear(&text);
    text_clear(&path);
    return status;
}

static emc_status read_companions(grid *s, const char *path, emc_context *ctx)
{
    if (!s->marking || !span_ends(span_of(path), ".tra") ||
        emc_space_size(s->marking->reward_names) > 0)
        return EMC_OK;
    emc_status status = read_companion(s, path, ".lab", read_label_file, ctx);
    return status ? status : read_companion(s, path, ".srew", read_reward_file, ctx);
}

static emc_status load(emc_chain **P, span text, const char *name, bool is_file,
                       const emc_load_options *options, emc_context *ctx)
{
    static const emc_load_options defaults = {0};
    grid s = {.for_chain = true};
    sparse_mat *matrix = NULL;
    source in;
    emc_status status = source_init(&in, text, name, ctx);
    if (!status)
        status = grid_read(&s, &in);
    if (!status && is_file)
        status = read_companions(&s, name, ctx);
    if (!status)
        status = grid_to_stochastic(&matrix, &s, options ? options : &defaults, &in);
    if (!status) {
        *P = chain_from_stochastic(s.states, matrix, NULL);
        if (s.marking)
            marking_attach(*P, s.marking);
        s.marking = NULL;
    }
    sparse_release(matrix);
    grid_clear(&s);
    return status;
}

emc_status emc_load(emc_chain **P, const char *path, const emc_load_options *options,
                    emc_context *ctx)
{
    text_buffer text = {0};
    emc_status status = read_data_file(&text, path, ctx);
    if (!status)
        status = load(P, span_of_text(&text), data_file_name(path), true, options, ctx);
    text_clear(&text);
    return status;
}

emc_status emc_load_text(emc_chain **P, const char *text, size_t length, const char *name,
                         const emc_load_options *options, emc_context *ctx)
{
    return load(P, (span){text, text + length}, name, false, options, ctx);
}
