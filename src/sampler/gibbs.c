/* The Gibbs sampler of a finite law. An update forgets a block's coordinates and draws them again:
 * two sparse factors, through the fibres of states that agree outside the block. */
#include "base/memory.h"
#include "chain/chain.h"
#include "dist/dist.h"
#include "number/hash.h"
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

/* Each state as a number with a digit for each coordinate, so that a fibre is named by the number
 * that is left when the block's digits are set to 0. */
typedef struct {
    long states, dimension;
    int32_t *digit; /* digit[c * states + i] */
    fmpz *place;    /* of each coordinate */
    fmpz *code;     /* of each state */
} state_codes;

static void state_codes_init(state_codes *s, const emc_space *states, long dimension)
{
    long n = emc_space_size(states);
    *s = (state_codes){n, dimension, allocate(n * dimension, sizeof(int32_t)),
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

static void state_codes_clear(state_codes *s)
{
    deallocate(s->digit);
    _fmpz_vec_clear(s->place, s->dimension + 1);
    _fmpz_vec_clear(s->code, s->states);
}

/* Numbers the fibres of a block, and returns their count. */
static long find_fibres(long *fibre, const state_codes *s, const bool *in_block)
{
    fmpz *rest = _fmpz_vec_init(s->states);
    _fmpz_vec_set(rest, s->code, s->states);
    for (long c = 0; c < s->dimension; c++)
        for (long i = 0; in_block[c] && i < s->states; i++)
            fmpz_submul_ui(rest + i, s->place + c, s->digit[c * s->states + i]);
    emc_space *names = emc_space_range(0);
    for (long i = 0; i < s->states; i++)
        fibre[i] = space_intern_integer(names, scalar_of_integer(rest + i));
    long count = emc_space_size(names);
    emc_space_release(names);
    _fmpz_vec_clear(rest, s->states);
    return count;
}

/* A target has few different reals, as a rule. Equal weights then become one computation, and so do
 * the totals of fibres with equal weights, which keeps the graph of computations small. */
enum { KNOWN_WEIGHTS = 1 << 8, KNOWN_SUMS = 1 << 10 };

static void merge_weights(vector *target)
{
    if (vector_is_rational(target))
        return;
    OWNED(deallocate) scalar *views = scalars_new(target->length);
    scalar known[KNOWN_WEIGHTS];
    for (long i = 0, count = 0; i < target->length; i++) {
        views[i] = vector_weight(target, i);
        long k = count < KNOWN_WEIGHTS ? 0 : count;
        while (k < count && !scalar_identical(known[k], views[i]))
            k++;
        if (k < count)
            views[i] = known[k];
        else if (count < KNOWN_WEIGHTS)
            known[count++] = views[i];
    }
    vector_from_weights(target, views, target->length, vector_scale(target));
}

static void add_weight(scalar *total, scalar weight, emc_vec *known)
{
    if (!scalar_is_real(weight) || scalar_is_zero(*total)) {
        scalar_add(total, *total, weight);
        return;
    }
    scalar *terms = known->at + 3 * (scalar_pair_hash(*total, weight) % KNOWN_SUMS),
           *sum = terms + 2;
    if (!scalar_identical(terms[0], *total) || !scalar_identical(terms[1], weight)) {
        scalar_set(terms, *total);
        scalar_set(terms + 1, weight);
        scalar_add(sum, *total, weight);
    }
    scalar_set(total, *sum);
}

/* Row k is the target given fibre k. */
static sparse_mat *full_conditionals(const sparse_mat *forget, const vector *target)
{
    SCOPED(sparse_columns_clear) sparse_columns members;
    sparse_columns_init(&members, forget);
    OWNED(emc_vec_release)
    emc_vec *known = emc_vec_new(vector_is_rational(target) ? 0 : 3 * KNOWN_SUMS);
    SPARSE_BUILDER(rows, forget->columns, forget->rows);
    for (long k = 0; k < forget->columns; k++) {
        SCALAR(total);
        bool is_alone = members.start[k + 1] - members.start[k] == 1;
        for (long m = members.start[k]; m < members.start[k + 1]; m++) {
            scalar weight = is_alone ? SCALAR_ONE : vector_weight(target, members.row[m]);
            sparse_builder_put(&rows, members.row[m], weight);
            add_weight(&total, weight, known);
        }
        sparse_builder_close_row(&rows, total);
    }
    return sparse_builder_finish(&rows, forget->rows);
}

static void update_init(linear_operator *update, const state_codes *s, const bool *in_block,
                        const vector *target)
{
    OWNED(deallocate) long *fibre = allocate(s->states, sizeof *fibre);
    long fibres = find_fibres(fibre, s, in_block);
    OWNED(sparse_release) sparse_mat *forget = sparse_selection(fibre, s->states, fibres);
    OWNED(sparse_release) sparse_mat *draw = full_conditionals(forget, target);
    operator_init_sparse(update, forget);
    operator_add_link(update, 1, 2, SCALAR_ONE, draw);
}

emc_status emc_gibbs(emc_chain **K, const emc_dist *target, const emc_scan *scan, emc_context *ctx)
{
    long dimension;
    SCAN_PLAN(plan);
    TRY(find_dimension(&dimension, target->support, ctx));
    TRY(scan_plan_init(&plan, scan, dimension, ctx));
    double states = (double)target->prob.length;
    TRY(require_within(ctx, EMC_MAX_STATES, states, "the sampler"));
    TRY(require_room(ctx, 2 * states * (double)plan.blocks, 0, "the sampler"));
    SCOPED(state_codes_clear) state_codes s;
    state_codes_init(&s, target->support, dimension);
    VECTOR(weights);
    vector_set(&weights, &target->prob);
    merge_weights(&weights);
    for (long b = 0; b < plan.blocks; b++)
        update_init(plan.update + b, &s, plan.member + b * dimension, &weights);
    linear_operator step;
    TRY(scan_operator_init(&step, &plan, plan.update, ctx));
    *K = chain_from_operator(target->support, &step, &weights);
    (*K)->has_target = (*K)->keeps_candidate = true;
    return EMC_OK;
}
