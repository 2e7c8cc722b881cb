/* Rewards on states (.srew) and on transitions (.trew). Only their expectation for one step from
 * each state is kept, which is all that an expected total or a long-run average depends on. */
#include "base/memory.h"
#include "formats/models/model.h"

emc_status model_declare_rewards(long *index, const grid *g, span name, const source *in)
{
    chain_annotation *a = g->model->annotation;
    double entries = (double)(emc_space_size(a->reward_names) + 1) * (double)g->rows;
    TRY(source_blame(in, require_room(in->ctx, entries, 1, "the rewards")));
    *index = annotation_declare_rewards(a, name.at, span_length(name), g->rows);
    return EMC_OK;
}

static emc_status get_reward(fmpq_t x, const cell *c, long line, const source *in)
{
    if (!cell_is_finite(c))
        return fail_on(in, line, "a reward must be a finite number");
    cell_get_fmpq(x, c);
    return EMC_OK;
}

emc_status take_state_reward(emc_vec *rewards, long state, const source *in, span *line)
{
    cell c;
    TRY(source_take_cell(&c, in, line));
    SCOPED(cell_clear) cell reward = c;
    SCOPED(fmpq_clear) fmpq x = {0, 1};
    TRY(get_reward(&x, &reward, in->line, in));
    fmpq_add(rewards->entry + state, rewards->entry + state, &x);
    return EMC_OK;
}

/* How often the file lists a transition; once for each action that makes it. */
static long count_listings(const grid *g, long from, long to)
{
    long count = 0;
    for (long k = g->start[from]; k < g->start[from + 1]; k++)
        count += g->cells[k].column == to;
    return count;
}

static void add_jump_reward(emc_vec *rewards, const fmpq_t reward, const sparse_mat *rates, long i)
{
    SCALAR(rate);
    for (long k = rates->start[i]; k < rates->start[i + 1]; k++) {
        sparse_stored_entry(&rate, rates, i, k);
        scalar_addmul(rewards->at + i, scalar_of_fraction(reward), rate);
    }
}

emc_status add_transition_reward(emc_vec *rewards, const cell *c, const loaded_model *m,
                                 const source *in)
{
    long from = m->transposed ? c->column : c->row, to = m->transposed ? c->row : c->column;
    SCOPED(fmpq_clear) fmpq reward = {0, 1}, probability = {0, 1};
    TRY(get_reward(&reward, c, c->line, in));
    if (c->column == EVERY_TARGET) {
        add_jump_reward(rewards, &reward, m->matrix, c->row);
        return EMC_OK;
    }
    sparse_get(&probability, m->matrix, from, to);
    if (fmpq_is_zero(&probability) && count_listings(m->grid, from, to) == 0)
        return fail_on(in, c->line, "the chain has no transition from %ld to %ld", from, to);
    if (m->grid->repeats_add && count_listings(m->grid, from, to) > 1)
        return hinted(in,
                      fail_on(in, c->line,
                              "several actions lead from %ld to %ld, so it is not known which "
                              "earns this reward",
                              from, to),
                      "export the model without actions, or as a .drn file");
    fmpq_addmul(rewards->entry + from, &reward, &probability);
    return EMC_OK;
}

/* The line with the numbers of states and of rewards. Its `line` is 0 if there is none. */
typedef struct {
    long line, rewards;
} reward_count;

/* PRISM starts with that line. Storm starts with a state, which is less than the number of states,
 * so in its dialect either can be told from the other. */
static emc_status read_count(reward_count *count, const grid *g, source *in)
{
    source ahead = *in;
    span line;
    long states;
    *count = (reward_count){0};
    if (!source_next_content(&line, &ahead, "#"))
        return EMC_OK;
    TRY(source_take_count(&states, &ahead, &line, "number of states"));
    if (states != g->rows && g->model->dialect == STORM_TRA)
        return EMC_OK;
    *in = ahead;
    if (states != g->rows)
        return fail_on(in, in->line, "the rewards are for %ld states, but the chain has %ld",
                       states, g->rows);
    count->line = in->line;
    TRY(source_take_count(&count->rewards, in, &line, "number of rewards"));
    return source_end_line(in, line);
}

static emc_status check_count(reward_count declared, long count, const source *in)
{
    if (declared.line == 0 || declared.rewards == count)
        return EMC_OK;
    return fail_on(in, declared.line, "this line declares %ld rewards, but the file has %ld",
                   declared.rewards, count);
}

emc_status read_state_rewards(emc_vec *rewards, const loaded_model *m, source *in)
{
    reward_count declared;
    TRY(read_count(&declared, m->grid, in));
    OWNED(deallocate) bool *given = allocate(rewards->length, sizeof(bool));
    long count = 0, state;
    for (span line; source_next_content(&line, in, "#"); count++) {
        TRY(source_take_index(&state, in, &line, 0, rewards->length, "state"));
        if (given[state])
            return fail_on(in, in->line, "state %ld already has a reward", state);
        given[state] = true;
        TRY(take_state_reward(rewards, state, in, &line));
        TRY(source_end_line(in, line));
    }
    return check_count(declared, count, in);
}

emc_status read_transition_rewards(emc_vec *rewards, const loaded_model *m, source *in)
{
    reward_count declared;
    TRY(read_count(&declared, m->grid, in));
    SCOPED(grid_clear) grid listed = {.rows = rewards->length, .columns = rewards->length};
    TRY(grid_reserve(&listed, 1, in));
    TRY(read_transition_lines(&listed, rewards->length, in));
    TRY(check_count(declared, listed.count, in));
    for (long k = 0; k < listed.count; k++)
        TRY(add_transition_reward(rewards, listed.cells + k, m, in));
    return grid_sort_rows(&listed, in); /* which refuses a transition that is given twice */
}
