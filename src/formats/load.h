/* A chain from a file, in discrete or in continuous time. */
#ifndef FORMATS_LOAD_H
#define FORMATS_LOAD_H

#include "chain/continuous/ctmc.h"
#include "formats/text/span.h"

typedef enum { TIME_EITHER, TIME_DISCRETE, TIME_CONTINUOUS } expected_time;

typedef struct {
    emc_ctmc *ctmc;   /* NULL in discrete time */
    emc_chain *chain; /* in continuous time, the uniformised one */
} loaded_chain;

#define LOADED_CHAIN(name) SCOPED(loaded_chain_clear) loaded_chain name = {0}

void loaded_chain_clear(loaded_chain *loaded);

emc_status load_chain(loaded_chain *loaded, const char *path, const emc_load_options *options,
                      expected_time time, emc_context *ctx);

/* `path` is NULL if the bytes come from no file, so that nothing lies beside them. */
emc_status load_chain_text(loaded_chain *loaded, span bytes, const char *name, const char *path,
                           const emc_load_options *given, expected_time time, emc_context *ctx);

#endif
