/* Chains and numbers from data files. */
#include "builtins/continuous.h"
#include "formats/data.h"
#include "formats/load.h"
#include "formats/networks/network.h"
#include "formats/read.h"

static emc_header arg_header(call *c, long i)
{
    if (!c->argument[i])
        return EMC_HEADER_AUTO;
    return arg_boolean(c, i) ? EMC_HEADER_PRESENT : EMC_HEADER_ABSENT;
}

static emc_status run_load(call *c)
{
    const char *path = arg_path(c, 0);
    emc_load_options options = {0};
    options.normalize = arg_boolean(c, 1);
    options.columns = arg_boolean(c, 2);
    options.decimals = (emc_decimals)arg_choice(c, 3, "auto|exact|nearest");
    options.format = (emc_file_format)arg_choice(c, 4, FILE_FORMAT_NAMES);
    options.header = arg_header(c, 5);
    expected_time time = arg_boolean(c, 6) ? TIME_CONTINUOUS : TIME_EITHER;
    LOADED_CHAIN(loaded);
    SCOPED(text_clear) text_buffer text = {0};
    TRY(c->status);
    TRY(read_data_file(&text, path, c->ctx));
    span bytes = span_of_text(&text);
    const char *name = data_file_name(path);
    if (options.format == EMC_FILE_AUTO && time == TIME_EITHER && is_bif(bytes, name))
        return load_network(out_object(c, &dist_type), bytes, name, options, c->ctx);
    TRY(load_chain_text(&loaded, bytes, name, path, &options, time, c->ctx));
    return call_give(c, loaded.ctmc ? value_object(&ctmc_type, TAKE(loaded.ctmc))
                                    : value_object(&chain_type, TAKE(loaded.chain)));
}

static emc_status run_load_paths(call *c)
{
    const char *path = arg_path(c, 0);
    emc_path_options options = {.header = arg_header(c, 1)};
    options.column = arg_string(c, 2);
    options.by = arg_string(c, 3);
    return c->status ? c->status : emc_load_paths(out_label(c), path, &options, c->ctx);
}

static emc_status run_load_data(call *c)
{
    const char *path = arg_path(c, 0);
    emc_file_format format = (emc_file_format)arg_choice(c, 1, FILE_FORMAT_NAMES);
    emc_header header = arg_header(c, 2);
    TRY(c->status);
    emc_mat *A;
    TRY(emc_load_data_as(&A, path, format, header, c->ctx));
    const emc_vec *list = call_keep_vec(c, vec_from_line(call_keep_mat(c, A)));
    if (!list)
        return call_give(c, value_from_mat(A));
    return call_give(c, list->length == 1 ? label_from_scalar(list->at[0]) : value_from_vec(list));
}

static emc_status run_labelled(call *c)
{
    const emc_chain *P = arg_any_chain(c, 0);
    const char *name = arg_string(c, 1);
    TRY(c->status);
    emc_label **states = out_label(c);
    TRY(emc_labelled(states, P, name, c->ctx));
    (*states)->lists_states = true;
    return EMC_OK;
}

static emc_status run_rewards(call *c)
{
    const emc_chain *P = arg_any_chain(c, 0);
    const char *name = arg_string(c, 1);
    return c->status ? c->status : emc_rewards(out_vec(c), P, name, c->ctx);
}

static const builtin rows[] = {
    {"load",
     "path, normalize=false, columns=false, decimals=\"auto\", format=\"auto\", header=, "
     "rates=false",
     NULL, run_load,
     "The chain in a table, an edge list, a pasted matrix, or a .json, .npy, .mtx, .tra or .drn "
     "file. normalize "
     "divides each row by its sum; columns transposes; decimals is \"exact\" to take decimals as "
     "written, or \"nearest\" to read 0.333 as 1/3. format, such as \"csv\", and header, true or "
     "false, settle what the content leaves in doubt. A generator, or a model that says it is a "
     "CTMC, gives a continuous-time chain; `rates` does so for a file that does not say. A "
     "Bayesian network in BIF gives its joint law.",
     "stationary(load(\"weather.csv\"))", "[3/5, 2/5]"},
    {"load_data", "path, format=\"auto\", header=", NULL, run_load_data,
     "The number, list (one row or column) or matrix in a file, as written.",
     "load_data(\"rainfall.txt\")", "[0, 25/2]"},
    {"load_paths", "path, header=, column=, by=", NULL, run_load_paths,
     "The list of paths in a file: one on each line, or one down a column. In a table, `column` "
     "names the column of states, and `by` one that tells the paths apart.",
     "load_paths(\"walks.txt\")", "[[\"a\", \"b\", \"a\"], [\"b\", \"b\"]]"},
    {"labelled", "P, name", NULL, run_labelled, "The states of a loaded model that carry a label.",
     "labelled(load(\"coin.tra\"), \"heads\")", "[1]"},
    {"rewards", "P, name=", NULL, run_rewards,
     "A loaded model's expected reward for a step from each state, transition rewards included; in "
     "continuous time, its rate of reward. "
     "The name chooses among several reward structures.",
     "rewards(load(\"coin.tra\"))", "[1, 0]"},
    {0},
};

const builtin_topic files_topic = {"Data files", rows};
