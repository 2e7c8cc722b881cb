/* The Gibbs sampler of a finite law. An update forgets a block's coordinates and draws them again:
 * two sparse factors, through the fibres of states that agree outside the block. */
#include "base/memory.h"
#include "chain/chain.h"
#include "dist/dist.h"
#include "sampler/scan.h"

#include <flint/fmpz_vec.h>

static emc_status find_dimension(long *dimension, const emc_space *states, emc_context *ctx)
{
    const emc_label *first = emc_space_label(states, 0);
    for (long i = 0; i < emc_space_size(states); i++) {
        const emc_label *state = emc_space_label(states, i);
        if (label_kind(state) != EMC_LABEL_TUPLE)
            return fail(ctx, "a Gibbs sampler needs values that are lists of coordinates, not %s",
                        label_brief(state).text);
        if (tuple_length(state) != tuple_length(first))
            return fail(ctx, "the values %s and %s have different numbers of coordinates",
                        label_brief(first).text, label_brief(state).text);
    }
    *dimension = tuple_length(first);
    return EMC_OK;
}

/* Each state as a numeral with a digit for each coordinate, so that a fibre is named by the number
 * that is left when the block's digits are set to 0. */
typedef struct {
    long states, dimension;
    int32_t *digit; /* digit[c * states + i] */
    fmpz *place;    /* of each coordinate */
    fmpz *code;     /* of each state */
} numerals;

static void numerals_init(numerals *s, const emc_space *states, long dimension)
{
    long n = emc_space_size(states);
    *s = (numerals){n, dimension, allocate(n * dimension, sizeof(int32_t)),
                    _fmpz_vec_init(dimension + 1), _fmpz_vec_init(n)};
    fmpz_one(s->place);
    for (long c = 0; c < dimension; c++) {
        emc_space *values = emc_space_range(0);
        for (long i = 0; i < n; i++) {
            long digit = space_intern(values, tuple_item(emc_space_label(states, i), c));
            s->digit[c * n + i] = (int32_t)digit;
            fmpz_addmul_ui(s->code + i, s->place + c, digit);
        }
        fmpz_mul_ui(s->place + c + 1, s->place + c, emc_space_size(values));
        emc_space_release(values);
    }
}

static void numerals_clear(numerals *s)
{
    deallocate(s->digit);
    _fmpz_vec_clear(s->place, s->dimension + 1);
    _fmpz_vec_clear(s->code, s->states);
}

/* Numbers the fibres of a block, and returns their count. */
static long find_fibres(long *fibre, const numerals *s, const bool *in_block)
{
    fmpz *rest = _fmpz_vec_init(s->states);
    _fmpz_vec_set(rest, s->code, s->states);
    for (long c = 0; c < s->dimension; c++)
        for (long i = 0; in_block[c] && i < s->states; i++)
            fmpz_submul_ui(rest + i, s->place + c, s->digit[c * s->states + i]);
    emc_space *names = emc_space_range(0);
    for (long i = 0; i < s->states; i++)
        fibre[i] = space_intern_integer(names, rest + i);
    long count = emc_space_size(names);
    emc_space_release(names);
    _fmpz_vec_clear(rest, s->states);
    return count;
}

/* Row k is the target given fibre k. */
static sparse_mat *full_conditionals(const sparse_mat *forget, const fmpz *weight)
{
    sparse_columns members;
    sparse_columns_init(&members, forget);
    sparse_builder builder;
    sparse_builder_init(&builder, forget->columns, forget->rows);
    fmpz_t total;
    fmpz_init(total);
    for (long k = 0; k < forget->columns; k++) {
        fmpz_zero(total);
        for (long m = members.start[k]; m < members.start[k + 1]; m++) {
            sparse_builder_add(&builder, members.row[m], weight + members.row[m]);
            fmpz_add(total, total, weight + members.row[m]);
        }
        sparse_builder_end_row(&builder, total);
    }
    fmpz_clear(total);
    sparse_columns_clear(&members);
    return sparse_builder_finish(&builder, forget->rows);
}

static void update_init(linear_operator *update, const numerals *s, const bool *in_block,
                        const fmpz *weight)
{
    long *fibre = allocate(s->states, sizeof *fibre);
    long fibres = find_fibres(fibre, s, in_block);
    sparse_mat *forget = sparse_selection(fibre, s->states, fibres);
    sparse_mat *draw = full_conditionals(forget, weight);
    operator_init_sparse(update, forget);
    operator_add_link(update, 1, 2, NULL, draw);
    sparse_release(forget);
    sparse_release(draw);
    deallocate(fibre);
}

static emc_status build_sampler(emc_chain **K, const emc_dist *target, const scan_plan *plan,
                                emc_context *ctx)
{
    numerals s;
    numerals_init(&s, target->support, plan->dimension);
    linear_operator step, *updates = allocate(plan->blocks, sizeof *updates);
    for (long b = 0; b < plan->blocks; b++)
        update_init(updates + b, &s, plan->member + b * plan->dimension, target->prob.numerator);
    emc_status status = scan_operator_init(&step, plan, updates, ctx);
    if (status == EMC_OK) {
        *K = chain_from_operator(target->support, &step, &target->prob);
        (*K)->has_target = true;
    }
    for (long b = 0; b < plan->blocks; b++)
        operator_clear(updates + b);
    deallocate(updates);
    numerals_clear(&s);
    return status;
}

emc_status emc_gibbs(emc_chain **K, const emc_dist *target, const emc_scan *scan, emc_context *ctx)
{
    long dimension;
    scan_plan plan;
    emc_status status = find_dimension(&dimension, target->support, ctx);
    if (status == EMC_OK)
        status = scan_plan_init(&plan, scan, dimension, ctx);
    if (status != EMC_OK)
        return status;
    double states = (double)target->prob.length;
    status = require_within(ctx, EMC_MAX_STATES, states, "the sampler");
    if (status == EMC_OK)
        status = require_room(ctx, 2 * states * (double)plan.blocks, 0, "the sampler");
    if (status == EMC_OK)
        status = build_sampler(K, target, &plan, ctx);
    scan_plan_clear(&plan);
    return status;
}
