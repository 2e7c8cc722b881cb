#include "linalg/enclose/system.h"

#include "base/memory.h"
#include "linalg/enclose/routes.h"
#include "linalg/solve/gth.h"
#include "number/real/deferred.h"
#include "number/real/exact.h"

#include <string.h>

/* An equality among reals is proved by eliminating in an exact field, which is hopeless past this.
 */
enum { MOST_PROVABLE_ENTRIES = 1 << 16 };

/* The data of the computation that all solutions share. Its inputs are the operator's reals. If the
 * system is provable, they are all its numbers, as gth.c lists them, and are its outputs too. */
typedef struct {
    linear_operator P;
    long anchor;
    bool is_provable;
    emc_context limits;
    route_finder finder;
    linear_operator formed; /* of a network on which Krylov steps have failed */
    linear_operator settled;
    long *indices;
    markov_system whole; /* on all states of the settled matrix */
} enclosed_system;

static void system_free(void *data)
{
    enclosed_system *S = data;
    markov_system_clear(&S->whole);
    deallocate(S->indices);
    route_finder_clear(&S->finder);
    operator_clear(&S->settled);
    operator_clear(&S->formed);
    operator_clear(&S->P);
    deallocate(S);
}

/* A sampler has few different reals, so most repeats are found among the recent ones. */
enum { RECENT = 1 << 12 };

typedef struct {
    scalar *view;
    long count, capacity;
    bool takes_all;
    const computation *recent[RECENT];
} number_list;

static void list_number(number_list *list, scalar x)
{
    if (!list->takes_all) {
        if (!scalar_is_real(x))
            return;
        const computation **seen = list->recent + mix_bits(x.fraction.num) % RECENT;
        if (*seen == computation_of(x))
            return;
        *seen = computation_of(x);
    }
    list->view = reserve(list->view, &list->capacity, list->count + 1, sizeof x);
    list->view[list->count++] = x;
}

static void list_numbers(number_list *list, const linear_operator *P)
{
    for (const operator_link *link = P->link; link < P->link + P->links; link++) {
        const sparse_mat *F = link->factor;
        if (!list->takes_all)
            list_number(list, link->coefficient);
        for (long i = 0; (list->takes_all || !sparse_is_rational(F)) && i < F->rows; i++) {
            list_number(list, sparse_total(F, i));
            for (long k = F->start[i]; k < F->start[i + 1]; k++)
                list_number(list, sparse_weight(F, k));
        }
    }
}

static void copy_numbers(void *output, routine_arguments given, field *K)
{
    for (long k = 0; k < given.of->outputs; k++)
        K->set(element(K, output, k), element(K, given.input, k), K);
}

/* Takes over P. */
static computation *system_new(linear_operator P, long anchor, system_shape shape,
                               const emc_context *ctx)
{
    static const routine holding = {
        .run = copy_numbers, .free_data = system_free, .is_rational = true};
    enclosed_system *S = allocate(1, sizeof *S);
    S->P = P;
    S->anchor = anchor;
    S->is_provable = operator_as_sparse(&P) && shape.entries <= MOST_PROVABLE_ENTRIES;
    S->finder.shape = shape;
    S->limits.threads = context_threads(ctx);
    memcpy(S->limits.limit, ctx->limit, sizeof ctx->limit);
    OWNED(deallocate) number_list *list = allocate(1, sizeof *list);
    list->takes_all = S->is_provable;
    list_numbers(list, &P);
    computation *c = computation_new((computation_plan){&holding, S, .inputs = list->count,
                                                        .outputs = S->is_provable ? list->count : 0,
                                                        .cost = (double)list->count});
    computation_set_inputs(c, 0, list->view, list->count);
    deallocate(list->view);
    return c;
}

/* The rows of the set, with one last column for all the ways out if it has any. */
static sparse_mat *restrict_to_set(const markov_system *system, long entries)
{
    const sparse_mat *A = system->A;
    const state_set *set = &system->set;
    if (set->size == A->columns)
        return sparse_retain((sparse_mat *)A);
    SPARSE_BUILDER(rows, set->size, entries);
    for (long p = 0; p < set->size; p++) {
        long i = set->member[p];
        for (long k = A->start[i]; k < A->start[i + 1]; k++)
            sparse_builder_put(
                &rows, set_contains(set, A->column[k]) ? set->place[A->column[k]] : set->size,
                sparse_weight(A, k));
        sparse_builder_close_row(&rows, sparse_total(A, i));
    }
    return sparse_builder_finish(&rows, set->size + (system->anchor == NO_ANCHOR));
}

computation *enclosed_system_of_set(const markov_system *system, system_shape shape,
                                    const emc_context *ctx)
{
    OWNED(sparse_release) sparse_mat *A = restrict_to_set(system, (long)shape.entries);
    linear_operator P;
    operator_init_sparse(&P, A);
    return system_new(P, system->anchor, shape, ctx);
}

computation *enclosed_system_of_network(const linear_operator *P, long anchor,
                                        const emc_context *ctx)
{
    linear_operator copy;
    operator_init_series(&copy, P, 1);
    return system_new(copy, anchor, network_shape(P), ctx);
}

static markov_system system_on_all(enclosed_system *S, const linear_operator *P)
{
    long n = operator_rows(P);
    if (!S->indices) {
        S->indices = allocate(n + 1, sizeof *S->indices);
        for (long i = 0; i <= n; i++)
            S->indices[i] = i;
    }
    return (markov_system){
        .A = operator_as_sparse(P), .set = {n, S->indices, S->indices}, .anchor = S->anchor};
}

/* The data of a solution. Its inputs are the right-hand side. */
typedef struct {
    problem_kind kind;
    solve_side side;
    exact_method *exactly;
} solution;

static bool form_network(enclosed_system *S)
{
    OWNED(sparse_release) sparse_mat *matrix = NULL;
    if (operator_as_sparse(&S->P) || S->formed.links > 0 ||
        operator_form(&matrix, &S->P, &S->limits) != EMC_OK)
        return false;
    operator_init_sparse(&S->formed, matrix);
    state_set all = system_on_all(S, &S->formed).set;
    route_finder_clear(&S->finder);
    S->finder =
        (route_finder){.shape = searched_shape(matrix, &all), .is_ruled_out[ROUTE_KRYLOV] = true};
    return true;
}

/* The bound multiplies the radii of the operator by the time to reach a root, so its reals get more
 * than the working precision. */
static void sharpen(const scalar *x, long count, long precision)
{
    for (long k = 0; k < count; k++)
        if (scalar_is_real(x[k]))
            real_enclose(x[k], precision + FLINT_BITS, &(double){0});
}

static bool solve_by_some_route(arb_ptr x, markov_problem problem, enclosed_system *S,
                                long precision)
{
    problem.P = S->formed.links > 0 ? &S->formed : &S->P;
    const sparse_mat *formed = S->formed.links > 0 ? operator_as_sparse(&S->formed) : NULL;
    if (formed && !sparse_is_rational(formed))
        sharpen(formed->general, sparse_entries(formed) + formed->rows, precision);
    return enclose_solution(x, &(solving_route){0}, &problem, &S->finder, precision, &S->limits) ==
           EMC_OK;
}

/* The right-hand side is copied, as its fractions deserve more than the working precision, and
 * as the lent balls do not outlast the sharpening. */
static void enclose(arb_ptr x, routine_arguments given, long precision)
{
    const computation *c = given.of;
    const solution *wanted = c->data;
    enclosed_system *S = c->shared->data;
    arb_ptr b = c->inputs > 0 ? _arb_vec_init(c->inputs) : NULL;
    markov_problem problem = {wanted->kind, NULL, wanted->side, c->outputs, S->anchor, b, true};
    for (long i = 0; i < c->inputs; i++) {
        arb_set(b + i, known_ball(b + i, c->input[i], precision + FLINT_BITS));
        problem.is_exact &= !scalar_is_real(c->input[i]);
    }
    sharpen(c->shared->input, c->shared->inputs, precision);
    if (!solve_by_some_route(x, problem, S, precision) &&
        !(form_network(S) && solve_by_some_route(x, problem, S, precision)))
        _arb_vec_indeterminate(x, c->outputs);
    if (b)
        _arb_vec_clear(b, c->inputs);
}

static void run_exactly(void *x, routine_arguments given, field *K)
{
    const solution *wanted = given.of->data;
    enclosed_system *S = given.of->shared->data;
    const markov_system system = system_on_all(S, &S->P);
    OWNED(computation_release) computation *elimination = NULL;
    if (gth_factor(&elimination, &system, &S->limits) != EMC_OK ||
        gth_work(elimination) > FULL_EFFORT / 10) {
        for (long i = 0; i < given.of->outputs; i++) /* 0 / 0 is unknown */
            K->div(element(K, x, i), element(K, x, i), element(K, x, i), K);
        return;
    }
    for (long i = 0; i < given.of->inputs; i++)
        K->set(element(K, x, i), element(K, given.input, i), K);
    if (wanted->kind == PROBLEM_LAW)
        field_set_small(element(K, x, S->anchor), 1, K);
    void *factors = K->new_array(elimination->outputs, K);
    elimination->routine->run(factors,
                              (routine_arguments){.input = given.shared, .of = elimination}, K);
    gth_substitute(x, elimination, factors, wanted->side, K);
    K->free_array(factors, elimination->outputs, K);
}

static emc_status settle_matrix(sparse_mat **settled, sparse_mat *A, emc_context *ctx)
{
    if (sparse_is_rational(A)) {
        *settled = sparse_retain(A);
        return EMC_OK;
    }
    SPARSE_BUILDER(rows, A->rows, sparse_entries(A));
    SCALAR(x);
    for (long i = 0; i < A->rows; i++) {
        for (long k = A->start[i]; k < A->start[i + 1]; k++) {
            sparse_stored_entry(&x, A, i, k);
            TRY(scalar_settle(&x, ctx));
            sparse_builder_put(&rows, A->column[k], x);
        }
        sparse_builder_close_row(&rows, SCALAR_ONE);
    }
    *settled = sparse_builder_finish(&rows, A->columns);
    return EMC_OK;
}

static emc_status settle_operator(enclosed_system *S, emc_context *ctx)
{
    OPERATOR(made);
    operator_init(&made);
    for (const operator_link *link = S->P.link; link < S->P.link + S->P.links; link++) {
        SCALAR(coefficient);
        OWNED(sparse_release) sparse_mat *factor = NULL;
        scalar_set(&coefficient, link->coefficient);
        TRY(scalar_settle(&coefficient, ctx));
        TRY(settle_matrix(&factor, link->factor, ctx));
        operator_add_link(&made, link->from, link->to, coefficient, factor);
    }
    operator_init_series(&S->settled, &made, 1);
    S->whole = system_on_all(S, &S->settled);
    return EMC_OK;
}

static emc_status settle(scalar *output, routine_arguments given, emc_context *ctx)
{
    const solution *wanted = given.of->data;
    enclosed_system *S = given.of->shared->data;
    if (S->settled.links == 0)
        TRY(settle_operator(S, ctx));
    VECTOR(x);
    if (wanted->kind != PROBLEM_LAW)
        vector_from_weights(&x, given.input, given.of->inputs, SCALAR_ONE);
    if (wanted->exactly)
        TRY(wanted->exactly(&x, &S->settled, S->anchor, ctx));
    else if (wanted->kind == PROBLEM_LAW)
        TRY(markov_law(&x, &S->whole, NULL, ctx));
    else
        TRY(markov_solve(&x, 1, &S->whole, wanted->side, ctx));
    vector_get_entries(output, &x, ctx);
    return EMC_OK;
}

/* The right-hand side is x, which is empty for the law. */
static void make_solution(vector *x, computation *system, solution wanted)
{
    static const routine solving[] = {
        {.enclose = enclose, .settle = settle, .free_data = deallocate},
        {.run = run_exactly, .enclose = enclose, .settle = settle, .free_data = deallocate}};
    const enclosed_system *S = system->data;
    long n = operator_rows(&S->P);
    solution *data = allocate(1, sizeof *data);
    *data = wanted;
    OWNED(computation_release)
    computation *c = computation_new(
        (computation_plan){solving + S->is_provable, data, system, x->length, n,
                           .cost = enclosing_cycles(&S->finder.shape, 1) / BALL_CYCLES,
                           .exact_cost = exact_cycles(&S->finder.shape, 1, &S->limits)});
    for (long i = 0; i < x->length; i++)
        scalar_set(c->input + i, vector_weight(x, i));
    OWNED(deallocate) scalar *views = scalars_new(n);
    for (long i = 0; i < n; i++)
        views[i] = computation_output(c, i);
    vector_from_weights(x, views, n, x->length > 0 ? vector_scale(x) : SCALAR_ONE);
}

void enclosed_solve(vector *x, computation *system, solve_side side, exact_method *exactly)
{
    bool is_zero = true, is_closed = ((enclosed_system *)system->data)->anchor != NO_ANCHOR;
    for (long i = 0; is_zero && i < x->length; i++)
        is_zero = scalar_is_zero(vector_weight(x, i));
    if (!is_zero)
        make_solution(x, system,
                      (solution){is_closed ? PROBLEM_POISSON : PROBLEM_TRANSIENT, side, exactly});
}

void enclosed_law(vector *law, computation *system, exact_method *exactly)
{
    vector_clear(law);
    *law = (vector){0};
    make_solution(law, system, (solution){PROBLEM_LAW, SOLVE_LEFT, exactly});
}

static bool has_formula(const scalar *x, long count)
{
    for (long k = 0; k < count; k++)
        if (scalar_is_formula(x[k]))
            return true;
    return false;
}

bool row_has_numbers(const sparse_mat *A, long i)
{
    return sparse_is_rational(A) ||
           (!scalar_is_formula(sparse_total(A, i)) &&
            !has_formula(A->general + A->start[i], A->start[i + 1] - A->start[i]));
}

bool operator_has_numbers(const linear_operator *P)
{
    for (const operator_link *link = P->link; link < P->link + P->links; link++) {
        if (scalar_is_formula(link->coefficient))
            return false;
        for (long i = 0; !sparse_is_rational(link->factor) && i < link->factor->rows; i++)
            if (!row_has_numbers(link->factor, i))
                return false;
    }
    return true;
}

bool vector_has_numbers(const vector *x)
{
    return vector_is_rational(x) || !has_formula(x->general, x->length + 1);
}
