/* Stationary laws. A closed class has exactly one, and the chain's are their mixtures, so the
 * classes settle uniqueness and any law that passes the check w P = w may be taken. */
#include "chain/parts.h"

#include "base/memory.h"
#include "linalg/enclose/system.h"
#include "number/real/deferred.h"

/* The laws found so far. That of the k-th closed class has length 0 until it is. */
typedef struct {
    emc_chain *P;
    const chain_classes *classes;
    vector *law;
    long missing;
} law_search;

/* A stationary vector is stationary on each closed class to which it gives weight.
 *
 * Some guesses are right by the way that the chain was made. Among fractions they are checked all
 * the same, for the price of a step; among reals the check could be dear, or undecided. */
static void try_guess(law_search *s, const vector *guess, bool is_certain, emc_context *ctx)
{
    if (s->missing == 0 || !guess)
        return;
    bool is_rational = vector_is_rational(guess) && operator_is_rational(&s->P->step);
    if ((is_rational || !is_certain) && !chain_plainly_preserves(s->P, guess, ctx))
        return;
    for (long k = 0; k < s->classes->closed_count; k++) {
        state_set set = closed_set(s->classes, k);
        if (s->law[k].length > 0 || scalar_is_zero(vector_weight(guess, set.member[0])))
            continue;
        vector_gather(s->law + k, guess, set.member, set.size);
        vector_normalise(s->law + k);
        s->missing--;
    }
}

static void try_uniform_guess(law_search *s, emc_context *ctx)
{
    OWNED(deallocate) bool *is_recurrent = allocate(s->P->size, sizeof *is_recurrent);
    for (long i = 0; i < s->P->size; i++)
        is_recurrent[i] = s->classes->is_closed[s->classes->class_of[i]];
    VECTOR(guess);
    vector_indicator(&guess, is_recurrent, s->P->size);
    try_guess(s, &guess, false, ctx);
}

/* A stationary vector that gives weight to every closed class. */
static emc_status join_laws(vector *sum, emc_chain *P, emc_context *ctx)
{
    const vector *laws;
    TRY(chain_class_laws(&laws, P, ctx));
    OWNED(deallocate) scalar *views = scalars_new(P->size);
    for (long k = 0; k < P->classes->closed_count; k++) {
        state_set set = closed_set(P->classes, k);
        for (long p = 0; p < set.size; p++)
            views[set.member[p]] = vector_weight(laws + k, p);
    }
    vector_from_weights(sum, views, P->size, SCALAR_ONE);
    return EMC_OK;
}

static emc_status try_relative(law_search *s, emc_context *ctx)
{
    if (s->missing == 0 || !s->P->relative)
        return EMC_OK;
    VECTOR(guess);
    TRY(join_laws(&guess, s->P->relative, ctx));
    try_guess(s, &guess, true, ctx);
    return EMC_OK;
}

static emc_status try_core(law_search *s, emc_context *ctx)
{
    const chain_core *core = NULL;
    if (s->missing > 0)
        TRY(chain_get_core(&core, s->P, ctx));
    if (!core)
        return EMC_OK;
    VECTOR(guess);
    TRY(join_laws(&guess, core->chain, ctx));
    operator_apply_left(&guess, &guess, &core->up);
    try_guess(s, &guess, true, ctx);
    return EMC_OK;
}

static void try_products(law_search *s, const emc_context *ctx)
{
    computation *system = s->missing > 0 ? chain_network_system(s->P, NULL, ctx) : NULL;
    if (system) {
        enclosed_law(s->law, system, solve_as_chain);
        s->missing = 0;
    }
}

static markov_system class_system(const sparse_mat *A, const chain_classes *classes, long k)
{
    state_set set = closed_set(classes, k);
    return (markov_system){.A = A, .set = set, .anchor = set.size - 1};
}

emc_status chain_system(markov_system **system, emc_chain *P, emc_context *ctx)
{
    sparse_mat *A;
    if (!P->system.A) {
        TRY(chain_matrix(&A, P, ctx));
        P->system = class_system(A, chain_get_classes(P), 0);
    }
    *system = &P->system;
    return EMC_OK;
}

/* Only a lone closed class keeps its factorisation. */
static emc_status solve_for_law(law_search *s, const sparse_mat *A, long k, emc_context *ctx)
{
    SCOPED(markov_system_clear) markov_system own = class_system(A, s->classes, k);
    markov_system *system = &own;
    if (s->classes->closed_count == 1)
        TRY(chain_system(&system, s->P, ctx));
    return markov_law(s->law + k, system, solve_as_chain, ctx);
}

/* Balance that is undecided only leaves the law to be solved for. */
static emc_status read_law_off(law_search *s, const sparse_mat *A, long k, emc_context *ctx)
{
    state_set set = closed_set(s->classes, k);
    if (has_unit_columns(A, &set, ctx)) {
        vector_uniform(s->law + k, set.size);
        return EMC_OK;
    }
    if (sparse_holds_formula(A))
        return EMC_OK; /* asking would divide the parameters into cases */
    emc_status status = find_balanced_law(&(bool){0}, s->law + k, A, &set, ctx);
    return is_undecided(ctx, status) ? EMC_OK : status;
}

typedef emc_status matrix_route(law_search *s, const sparse_mat *A, long k, emc_context *ctx);

static emc_status try_matrix(law_search *s, matrix_route *route, emc_context *ctx)
{
    for (long k = 0; k < s->classes->closed_count; k++) {
        if (s->law[k].length > 0)
            continue;
        sparse_mat *A;
        TRY(chain_matrix(&A, s->P, ctx));
        TRY(route(s, A, k, ctx));
        s->missing -= s->law[k].length > 0;
    }
    return EMC_OK;
}

/* The cheapest routes come first, and a network is formed only when all else has failed. */
static emc_status find_laws(law_search *s, emc_context *ctx)
{
    const sparse_mat *plain = operator_as_sparse(&s->P->step);
    bool is_read_first = plain && sparse_is_rational(plain);
    if (is_read_first)
        TRY(try_matrix(s, read_law_off, ctx));
    try_guess(s, s->P->candidate.length > 0 ? &s->P->candidate : NULL, s->P->keeps_candidate, ctx);
    TRY(try_relative(s, ctx));
    if (!plain && s->missing > 0 && !s->P->augmented.base)
        try_uniform_guess(s, ctx);
    try_products(s, ctx);
    TRY(try_core(s, ctx));
    if (!is_read_first)
        TRY(try_matrix(s, read_law_off, ctx));
    return try_matrix(s, solve_for_law, ctx);
}

/* A law that was deferred for some digits would slow all exact work that is built on it. */
static emc_status settle_law(vector *law, emc_context *ctx)
{
    if (!scalar_is_deferred(vector_weight(law, 0)) && !scalar_is_deferred(vector_scale(law)))
        return EMC_OK;
    TRY(vector_settle(law, ctx));
    vector_reduce(law);
    return EMC_OK;
}

emc_status chain_class_laws(const vector **laws, emc_chain *P, emc_context *ctx)
{
    TRY(require_no_invented_row(ctx, P));
    if (!P->class_laws.at) {
        const chain_classes *classes = chain_get_classes(P);
        SCOPED(vector_array_clear) vector_array found = vector_array_new(classes->closed_count);
        law_search s = {P, classes, found.at, found.count};
        for (long k = 0; k < found.count; k++) {
            if (class_size(classes, classes->closed[k]) == 1) {
                vector_uniform(s.law + k, 1);
                s.missing--;
            }
        }
        TRY(find_laws(&s, ctx));
        P->class_laws = (vector_array){TAKE(found.at), found.count};
    }
    for (long k = 0; isinf(ctx->patience) && k < P->class_laws.count; k++)
        TRY(settle_law(P->class_laws.at + k, ctx));
    *laws = P->class_laws.at;
    return EMC_OK;
}

emc_status chain_pi(const vector **pi, emc_chain *P, emc_context *ctx)
{
    const vector *laws;
    TRY(require_one_closed_class(ctx, P));
    TRY(chain_class_laws(&laws, P, ctx));
    bool is_stale = vector_is_rational(laws) && !vector_is_rational(&P->padded_law);
    if ((!P->pi || is_stale) && P->classes->count > 1)
        vector_scatter(&P->padded_law, laws, closed_set(P->classes, 0).member, P->size);
    *pi = P->pi = P->classes->count > 1 ? &P->padded_law : laws;
    return EMC_OK;
}

emc_status emc_stationary(emc_vec **pi, emc_chain *P, emc_context *ctx)
{
    const vector *law;
    TRY(chain_pi(&law, P, ctx));
    *pi = vector_to_vec(law, ctx);
    return EMC_OK;
}

emc_status emc_stationaries(emc_mat **laws, emc_chain *P, emc_context *ctx)
{
    const vector *found;
    const chain_classes *classes = chain_get_classes(P);
    TRY(require_room(ctx, (double)classes->closed_count * P->size, 1,
                     "the table of stationary laws"));
    TRY(chain_class_laws(&found, P, ctx));
    *laws = emc_mat_new(classes->closed_count, P->size);
    for (long k = 0; k < classes->closed_count; k++) {
        state_set set = closed_set(classes, k);
        OWNED(emc_vec_release) emc_vec *law = vector_to_vec(found + k, ctx);
        for (long p = 0; p < set.size; p++)
            scalar_swap(mat_at(*laws, k, set.member[p]), law->at + p);
    }
    return EMC_OK;
}

/* Kac's formula: the reciprocal of the state's probability under its class's law. */
emc_status emc_return_time(emc_vec **times, emc_chain *P, emc_context *ctx)
{
    const vector *laws;
    TRY(chain_class_laws(&laws, P, ctx));
    *times = emc_vec_new(P->size);
    for (long i = 0; i < P->size; i++)
        (*times)->at[i] = SCALAR_INFINITY;
    for (long k = 0; k < P->classes->closed_count; k++) {
        state_set set = closed_set(P->classes, k);
        OWNED(emc_vec_release) emc_vec *law = vector_to_vec(laws + k, ctx);
        for (long p = 0; p < set.size; p++)
            scalar_div((*times)->at + set.member[p], SCALAR_ONE, law->at[p]);
    }
    return EMC_OK;
}
