/* A chain from a file in any format. */
#include "formats/load.h"

#include "formats/decimals/generator.h"
#include "formats/decimals/stochastic.h"
#include "formats/models/model.h"
#include "formats/names.h"
#include "formats/networks/network.h"
#include "formats/read.h"

void loaded_chain_clear(loaded_chain *loaded)
{
    emc_chain_release(loaded->chain);
    emc_ctmc_release(loaded->ctmc);
}

static emc_status read_matrix(sparse_mat **matrix, grid *g, const emc_load_options *options,
                              expected_time time, const source *in)
{
    g->has_rates = g->has_rates || grid_is_generator(g);
    if (g->has_rates && time == TIME_DISCRETE)
        return hinted(in,
                      fail_on(in, 0, "the file holds the rates of a continuous-time chain (CTMC)"),
                      "read it with emc_load_ctmc");
    return (g->has_rates ? grid_to_rates : grid_to_stochastic)(matrix, g, options, in);
}

emc_status load_chain_text(loaded_chain *loaded, span bytes, const char *name, const char *path,
                           const emc_load_options *given, expected_time time, emc_context *ctx)
{
    emc_load_options options = given ? *given : (emc_load_options){0};
    if ((unsigned)options.decimals > EMC_DECIMALS_NEAREST)
        return fail(ctx, "%d is not an emc_decimals", (int)options.decimals);
    SCOPED(grid_clear)
    grid g = {.for_chain = true,
              .format = options.format,
              .header = options.header,
              .has_rates = time == TIME_CONTINUOUS};
    OWNED(sparse_release) sparse_mat *matrix = NULL;
    source in = {.name = name, .ctx = ctx};
    if (options.format == EMC_FILE_AUTO && is_bif(bytes, name))
        return hinted(&in, fail_on(&in, 0, "the file holds a Bayesian network, not a chain"),
                      "load(path) gives its joint law, and gibbs(load(path)) a sampler of that");
    TRY(grid_read(&g, &in, bytes, name, ctx));
    TRY(name_states(&g, &in));
    TRY(read_matrix(&matrix, &g, &options, time, &in));
    if (g.model)
        TRY(complete_model(&(loaded_model){&g, matrix, options.columns}, path, &in));
    loaded->ctmc = g.has_rates ? ctmc_from_rates(g.states, matrix) : NULL;
    loaded->chain = g.has_rates ? emc_chain_retain(emc_uniformised(loaded->ctmc))
                                : chain_from_stochastic(g.states, matrix, NULL);
    loaded->chain->annotation = g.model ? TAKE(g.model->annotation) : NULL;
    return EMC_OK;
}

emc_status load_chain(loaded_chain *loaded, const char *path, const emc_load_options *options,
                      expected_time time, emc_context *ctx)
{
    SCOPED(text_clear) text_buffer bytes = {0};
    TRY(read_data_file(&bytes, path, ctx));
    return load_chain_text(loaded, span_of_text(&bytes), data_file_name(path), path, options, time,
                           ctx);
}

emc_status emc_load(emc_chain **P, const char *path, const emc_load_options *options,
                    emc_context *ctx)
{
    if (!P || !path)
        return fail(ctx, "the result and the path must not be NULL");
    LOADED_CHAIN(loaded);
    TRY(load_chain(&loaded, path, options, TIME_DISCRETE, ctx));
    *P = TAKE(loaded.chain);
    return EMC_OK;
}

emc_status emc_load_ctmc(emc_ctmc **C, const char *path, const emc_load_options *options,
                         emc_context *ctx)
{
    if (!C || !path)
        return fail(ctx, "the result and the path must not be NULL");
    LOADED_CHAIN(loaded);
    TRY(load_chain(&loaded, path, options, TIME_CONTINUOUS, ctx));
    *C = TAKE(loaded.ctmc);
    return EMC_OK;
}

emc_status emc_load_text(emc_chain **P, const char *text, size_t length, const char *name,
                         const emc_load_options *options, emc_context *ctx)
{
    if (!P || !text || !name)
        return fail(ctx, "the result, the text and its name must not be NULL");
    LOADED_CHAIN(loaded);
    TRY(load_chain_text(&loaded, (span){text, text + length}, name, NULL, options, TIME_DISCRETE,
                        ctx));
    *P = TAKE(loaded.chain);
    return EMC_OK;
}
