#include "support/fuzz.h"

#include "base/memory.h"
#include "chain/chain.h"
#include "cli/serve/client.h"
#include "dist/dist.h"
#include "formats/data.h"
#include "formats/decimals/stochastic.h"
#include "formats/load.h"
#include "formats/models/model.h"
#include "formats/networks/network.h"
#include "lang/program.h"

#include <stdlib.h>
#include <string.h>
#include <yajl/yajl_tree.h>

static emc_context *limited_context(const long *limits)
{
    emc_context *ctx = emc_context_new();
    for (emc_limit limit = 0; limit < EMC_LIMIT_COUNT; limit++)
        if (limits[limit])
            emc_context_set_limit(ctx, limit, limits[limit]);
    emc_context_set_threads(ctx, 1);
    return ctx;
}

static emc_context *reader_context(void)
{
    static const long limits[EMC_LIMIT_COUNT] = {[EMC_MAX_BITS] = 1 << 16,
                                                 [EMC_MAX_STATES] = 1000,
                                                 [EMC_MAX_ITEMS] = 100000,
                                                 [EMC_MAX_MEMORY] = 1 << 24};
    return limited_context(limits);
}

static emc_context *language_context(void)
{
    static const long limits[EMC_LIMIT_COUNT] = {
        [EMC_MAX_BITS] = 1 << 12, [EMC_MAX_DIGITS] = 100,    [EMC_MAX_ITEMS] = 1000,
        [EMC_MAX_STATES] = 40,    [EMC_MAX_PATHS] = 1 << 8,  [EMC_MAX_NESTING] = 50,
        [EMC_MAX_DEPTH] = 30,     [EMC_MAX_MEMORY] = 1 << 24};
    return limited_context(limits);
}

/* Whatever loads must be a chain, or uniformise to one. */
static void check_loading(span text, const char *name, emc_load_options options, expected_time time,
                          emc_context *ctx)
{
    LOADED_CHAIN(loaded);
    OWNED(emc_chain_release) emc_chain *checked = NULL;
    sparse_mat *matrix;
    if (load_chain_text(&loaded, text, name, NULL, &options, time, ctx))
        return;
    if (chain_matrix(&matrix, loaded.chain, ctx) ||
        chain_from_sparse(&checked, loaded.chain->states, matrix, ctx) == EMC_INVALID)
        abort();
}

/* The first byte chooses the options. The rest follows the opening, in a block with no spare byte
 * after it. */
static void fuzz_reader(const fuzz_target *target, const uint8_t *bytes, size_t size)
{
    if (size == 0)
        return;
    emc_load_options options = {.normalize = bytes[0] & 1,
                                .columns = bytes[0] & 2,
                                .decimals = (emc_decimals)(bytes[0] / 4 % 3),
                                .header = (emc_header)(bytes[0] / 64 % 3)};
    size_t skip = strlen(target->opening), length = skip + size - 1;
    char *copy = allocate((long)length, 1);
    memcpy(copy, target->opening, skip);
    memcpy(copy + skip, bytes + 1, size - 1);
    span text = {copy, copy + length};
    emc_context *ctx = reader_context();
    check_loading(text, target->file, options, TIME_EITHER, ctx);
    check_loading(text, target->file, options, TIME_CONTINUOUS, ctx);
    data_table table;
    if (data_table_parse(&table, text, target->file, ctx) == EMC_OK)
        data_table_clear(&table);
    emc_context_free(ctx);
    deallocate(copy);
}

/* The first byte chooses the options. What loads is some paths, none empty, which fit a chain. */
static void fuzz_paths(const fuzz_target *target, const uint8_t *bytes, size_t size)
{
    if (size == 0)
        return;
    emc_path_options options = {(emc_header)(bytes[0] % 3), bytes[0] & 4 ? "state" : NULL,
                                bytes[0] & 8 ? "id" : NULL};
    OWNED(deallocate) char *text = memcpy(allocate((long)size - 1, 1), bytes + 1, size - 1);
    emc_context *ctx = reader_context();
    emc_label *paths = NULL;
    emc_chain *P = NULL, *checked = NULL;
    sparse_mat *matrix;
    if (emc_load_paths_text(&paths, text, size - 1, target->name, &options, ctx) == EMC_OK) {
        for (long k = 0; k == 0 || k < tuple_length(paths); k++)
            if (tuple_length(paths) == 0 || tuple_length(tuple_item(paths, k)) == 0)
                abort();
        if (emc_fit(&P, paths, 1 + bytes[0] / 64, NULL, ctx) == EMC_OK &&
            (chain_matrix(&matrix, P, ctx) || chain_from_sparse(&checked, P->states, matrix, ctx)))
            abort();
    }
    emc_chain_release(checked);
    emc_chain_release(P);
    emc_label_release(paths);
    emc_context_free(ctx);
}

/* Whatever loads must be a law with a name for each coordinate. */
static void fuzz_network(const fuzz_target *target, const uint8_t *bytes, size_t size)
{
    if (size == 0)
        return;
    emc_load_options options = {.normalize = bytes[0] & 1,
                                .decimals = (emc_decimals)(bytes[0] / 4 % 3)};
    span text = {(const char *)bytes + 1, (const char *)bytes + size};
    OWNED(emc_dist_release) emc_dist *d = NULL, *named = NULL;
    emc_context *ctx = reader_context();
    (void)is_bif(text, "t");
    if (load_network(&d, text, target->file, options, ctx) == EMC_OK &&
        emc_dist_named(&named, d, emc_space_names(d->support), ctx) != EMC_OK)
        abort();
    emc_context_free(ctx);
}

static emc_status toss_coin(emc_dist **law, emc_label *x, void *data, emc_context *ctx)
{
    (void)x, (void)data;
    emc_label *faces = emc_label_tuple((emc_label *[]){label_small(0), label_small(1)}, 2);
    emc_status status = emc_dist_new(law, faces, NULL, ctx);
    emc_label_release(faces);
    return status;
}

/* The choice picks plain states or pairs, and how to read the columns. */
static void audit_draws(const char *path, uint8_t choice, emc_context *ctx)
{
    static const emc_draw_layout layouts[] = {
        {0}, {"1", NULL, 2}, {"a,b", "c", 0}, {"2,1", "3", 1}};
    static const char matrix[] = "[[1/2, 1/2, 0], [1/4, 1/4, 1/2], [1/3, 1/3, 1/3]]";
    emc_chain *P = NULL, *pairs = NULL;
    if (emc_load_text(&P, matrix, sizeof matrix - 1, "t", NULL, ctx) ||
        emc_augment(&pairs, P, toss_coin, NULL, ctx))
        abort();
    mpq_t alpha;
    mpq_init(alpha);
    mpq_set_ui(alpha, 1, 100);
    emc_audit_result result;
    emc_audit_file(&result, choice & 1 ? pairs : P, path, layouts[choice / 2 % 4], alpha, ctx);
    mpq_clear(alpha);
    emc_chain_release(pairs);
    emc_chain_release(P);
}

static void compare_numbers(const char *path, uint8_t choice, emc_context *ctx)
{
    emc_mat *exact = emc_mat_new(1 + choice % 2, 1 + choice / 2 % 4);
    for (long j = 0; j < emc_mat_columns(exact); j++)
        emc_mat_set_si(exact, 0, j, 1 - j, 3);
    emc_comparison result;
    if (emc_compare(&result, exact, NULL, path, (emc_tolerance){.printed = choice & 8}, ctx) ==
            EMC_OK &&
        result.agrees && (!result.same_shape || result.mismatches > 0))
        abort();
    emc_mat_release(exact);
}

/* Another program's draws, and its numbers. The first byte chooses the options. */
static void fuzz_draws(const fuzz_target *target, const uint8_t *bytes, size_t size)
{
    (void)target;
    if (size == 0)
        return;
    FILE *file = tmpfile();
    if (!file || fwrite(bytes + 1, 1, size - 1, file) != size - 1)
        abort();
    char path[32];
    snprintf(path, sizeof path, "/dev/fd/%d", fileno(file));
    emc_context *ctx = reader_context();
    rewind(file);
    audit_draws(path, bytes[0], ctx);
    rewind(file);
    compare_numbers(path, bytes[0], ctx);
    emc_context_free(ctx);
    fclose(file);
}

/* Labels and rewards. */
static void fuzz_labels(const fuzz_target *target, const uint8_t *bytes, size_t size)
{
    static const char model[] = "dtmc\n0 1 .5\n0 2 .5\n1 1 1\n2 0 1\n";
    span text = {(const char *)bytes, (const char *)bytes + size};
    emc_context *ctx = reader_context();
    grid g = {.for_chain = true};
    sparse_mat *matrix;
    source in;
    if (grid_read(&g, &in, span_of(model), "t", ctx) ||
        grid_to_stochastic(&matrix, &g, &(emc_load_options){0}, &in))
        abort();
    g.model->dialect = size % 2 ? STORM_TRA : PRISM_TRA;
    if (source_init(&in, text, target->name, ctx) == EMC_OK) {
        source copy[] = {in, in};
        loaded_model m = {&g, matrix, false};
        emc_vec *rewards = emc_vec_new(g.rows);
        read_label_file(g.model->annotation, g.rows, &in);
        read_state_rewards(rewards, &m, &copy[0]);
        read_transition_rewards(rewards, &m, &copy[1]);
        emc_vec_release(rewards);
    }
    sparse_release(matrix);
    grid_clear(&g);
    emc_context_free(ctx);
}

/* Any bytes load as a program, or give an error with a place. */
static void fuzz_parser(const fuzz_target *target, const uint8_t *bytes, size_t size)
{
    emc_context *ctx = reader_context();
    program *p = emc_program_new(ctx);
    if (emc_program_load_text(p, target->name, (const char *)bytes, (long)size, EMC_LOAD_ALL) !=
        EMC_OK) {
        diagnostic d = program_diagnostic(p);
        if (d.error.status == EMC_OK || d.error.line < 1 || d.error.column < 1)
            abort();
    }
    emc_program_free(p);
    emc_context_free(ctx);
}

static void run_statements(program *p)
{
    for (long i = 0; i < emc_program_statement_count(p); i++) {
        outcome o;
        program_run(&o, p, i);
        if (o.verdict == VERDICT_ERROR && o.diagnostic.error.status == EMC_OK)
            abort();
        outcome_clear(&o);
    }
}

static void print_expression(program *p, const char *text, emc_context *ctx)
{
    expression *e;
    emc_label *value;
    if (program_parse(&e, p, "fuzz", text) != EMC_OK || program_evaluate(&value, p, e) != EMC_OK)
        return;
    text_buffer printed = {0};
    text_add_value(&printed, value, ctx);
    text_clear(&printed);
    emc_label_release(value);
}

/* An input may read files in the working folder only. */
static bool stays_at_home(const char *text)
{
    bool reads = strstr(text, "load") || strstr(text, "collect");
    return !reads || !(strpbrk(text, "/\\") || strstr(text, "..") || strstr(text, "\"-\""));
}

/* Runs any bytes as a program, or else as an expression. */
static void fuzz_evaluator(const fuzz_target *target, const uint8_t *bytes, size_t size)
{
    char *text = copy_text((const char *)bytes, size);
    if (strlen(text) == size && stays_at_home(text)) {
        emc_context *ctx = language_context();
        program *p = emc_program_new(ctx);
        if (emc_program_load_text(p, target->name, text, (long)size, EMC_LOAD_ALL) == EMC_OK)
            run_statements(p);
        else
            print_expression(p, text, ctx);
        emc_program_free(p);
        emc_context_free(ctx);
    }
    deallocate(text);
}

static bool next_request(text_buffer *line, void *data)
{
    span *rest = data;
    if (span_is_empty(*rest))
        return false;
    const char *end = memchr(rest->at, '\n', (size_t)span_length(*rest));
    line->length = 0;
    text_add_bytes(line, rest->at, (end ? end : rest->end) - rest->at);
    rest->at = end ? end + 1 : rest->end;
    return true;
}

static void check_reply(text_buffer *line, void *data)
{
    (void)data;
    yajl_val parsed = yajl_tree_parse(text_view(line), NULL, 0);
    if (!YAJL_IS_OBJECT(parsed) || memchr(line->bytes, '\n', (size_t)line->length))
        abort();
    yajl_tree_free(parsed);
}

/* Whatever a client sends, each reply is one line of JSON. It may name no other folder. */
static void fuzz_protocol(const fuzz_target *target, const uint8_t *bytes, size_t size)
{
    (void)target;
    span rest = {(const char *)bytes, (const char *)bytes + size};
    bool reads = span_find(rest, "load") || span_find(rest, "collect") ||
                 span_find(rest, "import") || span_find(rest, "command");
    if (span_find(rest, "folder") || span_find(rest, "\\u") || span_find(rest, "\"-") ||
        (reads && (span_find(rest, "/") || span_find(rest, ".."))))
        return;
    invocation run = {.ctx = language_context(), .jobs = 1};
    converse(&run, (line_channel){next_request, check_reply, &rest});
    emc_context_free(run.ctx);
}

const fuzz_target fuzz_targets[] = {
    {"table", fuzz_reader, "t.csv", ""},
    {"brackets", fuzz_reader, "t.txt", "["},
    {"drn", fuzz_reader, "t.drn", "@type: DTMC\n"},
    {"rates", fuzz_reader, "t.drn", "@type: CTMC\n"},
    {"edges", fuzz_reader, "t.csv", "from,to,p\n"},
    {"json", fuzz_reader, "t.json", "{\""},
    {"npy", fuzz_reader, "t.npy", NPY_MAGIC},
    {"tabular", fuzz_reader, "t.tex", "\\begin{tabular}"},
    {"latex", fuzz_reader, "t.tex", "\\begin{matrix}"},
    {"market", fuzz_reader, "t.mtx", "%%MatrixMarket matrix "},
    {"r_vector", fuzz_reader, "t.txt", "[1] "},
    {"tra", fuzz_reader, "t.tra", ""},
    {"paths", fuzz_paths, NULL, NULL},
    {"bif", fuzz_network, "t.bif", NULL},
    {"draws", fuzz_draws, NULL, NULL},
    {"labels", fuzz_labels, NULL, NULL},
    {"parser", fuzz_parser, NULL, NULL},
    {"evaluator", fuzz_evaluator, NULL, NULL},
    {"protocol", fuzz_protocol, NULL, NULL},
    {0},
};
