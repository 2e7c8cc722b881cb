/* A chain from a file in any format. */
#include "chain/chain.h"
#include "formats/decimals/stochastic.h"
#include "formats/models/model.h"
#include "formats/names.h"
#include "formats/read.h"

/* `path` is NULL if the bytes come from no file, so that nothing lies beside them. */
static emc_status load(emc_chain **P, span bytes, const char *name, const char *path,
                       emc_load_options options, emc_context *ctx)
{
    if ((unsigned)options.decimals > EMC_DECIMALS_NEAREST)
        return fail(ctx, "%d is not an emc_decimals", (int)options.decimals);
    SCOPED(grid_clear)
    grid g = {.for_chain = true, .format = options.format, .header = options.header};
    OWNED(sparse_release) sparse_mat *matrix = NULL;
    source in;
    TRY(grid_read(&g, &in, bytes, name, ctx));
    TRY(name_states(&g, &in));
    TRY(grid_to_stochastic(&matrix, &g, &options, &in));
    if (g.model)
        TRY(complete_model(&(loaded_model){&g, matrix, options.columns}, path, &in));
    *P = chain_from_stochastic(g.states, matrix, NULL);
    (*P)->annotation = g.model ? TAKE(g.model->annotation) : NULL;
    return EMC_OK;
}

emc_status emc_load(emc_chain **P, const char *path, const emc_load_options *options,
                    emc_context *ctx)
{
    if (!P || !path)
        return fail(ctx, "the result and the path must not be NULL");
    SCOPED(text_clear) text_buffer bytes = {0};
    TRY(read_data_file(&bytes, path, ctx));
    return load(P, span_of_text(&bytes), data_file_name(path), path,
                options ? *options : (emc_load_options){0}, ctx);
}

emc_status emc_load_text(emc_chain **P, const char *text, size_t length, const char *name,
                         const emc_load_options *options, emc_context *ctx)
{
    if (!P || !text || !name)
        return fail(ctx, "the result, the text and its name must not be NULL");
    return load(P, (span){text, text + length}, name, NULL,
                options ? *options : (emc_load_options){0}, ctx);
}
