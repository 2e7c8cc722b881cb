/* The spaces of polynomial observables, and the linear maps between them. */
#include "latent/chain.h"

#include "base/memory.h"

/* The degree that drawing x adds. */
static long added_degree(const emc_latent_chain *J)
{
    return J->target ? emc_mat_columns(J->conditionals) - 1 : 0;
}

static polynomial_space *find_space(emc_latent_chain *J, long degree)
{
    for (polynomial_space *V = J->spaces; V; V = V->next)
        if (V->degree == degree)
            return V;
    polynomial_space *V = allocate(1, sizeof *V);
    long shared = J->target ? degree + added_degree(J) + 1 : 0;
    *V = (polynomial_space){.chain = J,
                            .degree = degree,
                            .shared = shared,
                            .size = shared + J->count * (degree + 1),
                            .next = J->spaces};
    return J->spaces = V;
}

polynomial_space *product_space(const polynomial_space *V)
{
    return find_space(V->chain, 2 * V->degree + added_degree(V->chain));
}

void polynomial_spaces_free(polynomial_space *first)
{
    for (polynomial_space *V = first, *next; V; V = next) {
        next = V->next;
        emc_label_release(V->memo);
        sparse_release(V->integrate);
        operator_clear(&V->draw_finite);
        operator_clear(&V->step);
        deallocate(V);
    }
}

/* Row x of M holds the means of the powers of z, and row x of the result that of an observable. */
static sparse_mat *integration_matrix(const polynomial_space *V, const emc_mat *M)
{
    SPARSE_BUILDER(builder, V->chain->count, V->size);
    for (long x = 0; x < V->chain->count; x++) {
        for (long j = 0; j < V->shared; j++)
            sparse_builder_put(&builder, j, *mat_at(M, x, j));
        for (long j = 0; j <= V->degree; j++)
            sparse_builder_put(&builder, coefficient_index(V, x, j), *mat_at(M, x, j));
        sparse_builder_close_row(&builder, SCALAR_ONE);
    }
    return sparse_builder_finish(&builder, V->size);
}

static emc_status find_integration(polynomial_space *V, emc_context *ctx)
{
    if (V->integrate)
        return EMC_OK;
    OWNED(emc_mat_release) emc_mat *M = NULL;
    TRY(latent_chain_moments(&M, V->chain, FLINT_MAX(V->degree, V->shared - 1), ctx));
    V->integrate = integration_matrix(V, M);
    return EMC_OK;
}

emc_status polynomial_space_get(polynomial_space **V, emc_latent_chain *J, long degree,
                                emc_context *ctx)
{
    TRY(require_room(ctx, (double)J->count * ((double)degree + 1), 0, "the observable"));
    *V = find_space(J, degree);
    return find_integration(*V, ctx);
}

sparse_mat *finite_inclusion_matrix(const polynomial_space *V)
{
    return sparse_diagonal_ones(V->size, V->chain->count, -V->shared);
}

/* The shared polynomial gains that of each x, times the probability of x. */
static emc_status init_draw_finite(polynomial_space *V, emc_context *ctx)
{
    const emc_latent_chain *J = V->chain;
    long added = added_degree(J);
    TRY(require_room(ctx, (double)V->size * ((double)added + 1), 0, "the step on polynomials"));
    SPARSE_BUILDER(builder, V->shared, V->size);
    for (long k = 0; k < V->shared; k++) {
        sparse_builder_put(&builder, k, SCALAR_ONE);
        for (long j = FLINT_MAX(k - added, 0); j <= FLINT_MIN(k, V->degree); j++)
            for (long x = 0; x < J->count; x++)
                sparse_builder_put(&builder, coefficient_index(V, x, j),
                                   *mat_at(J->conditionals, x, k - j));
        sparse_builder_close_row(&builder, SCALAR_ONE);
    }
    for (long k = V->shared; k < V->size; k++)
        sparse_builder_close_row(&builder, SCALAR_ONE);
    OWNED(sparse_release) sparse_mat *mean = sparse_builder_finish(&builder, V->size);
    operator_init_sparse(&V->draw_finite, mean);
    return EMC_OK;
}

emc_status polynomial_space_step(polynomial_space *V, emc_context *ctx)
{
    emc_latent_chain *J = V->chain;
    if (V->step.links > 0)
        return EMC_OK;
    TRY(find_integration(V, ctx));
    OWNED(sparse_release) sparse_mat *inclusion = finite_inclusion_matrix(V);
    OPERATOR(include);
    OPERATOR(integrate);
    operator_init_sparse(&include, inclusion);
    operator_init_sparse(&integrate, V->integrate);
    if (J->base) {
        operator_init_product(&V->step,
                              (const linear_operator *[]){&include, &J->base->step, &integrate}, 3);
        return EMC_OK;
    }
    OPERATOR(draw_latent);
    operator_init_product(&draw_latent, (const linear_operator *[]){&include, &integrate}, 2);
    if (V->draw_finite.links == 0)
        TRY(init_draw_finite(V, ctx));
    linear_operator views[2];
    for (long b = 0; b < 2; b++)
        views[b] = draws_latent(J, b) ? draw_latent : V->draw_finite;
    return scan_operator_init(&V->step, &J->plan, views, ctx);
}

/* Where the coefficients of one polynomial lie in a vector. */
typedef struct {
    long first, stride, count;
} polynomial_place;

static polynomial_place place_of(const polynomial_space *V, long x)
{
    if (x < 0)
        return (polynomial_place){0, 1, V->shared};
    return (polynomial_place){V->shared + x, V->chain->count, V->degree + 1};
}

/* The coefficient of z^k in the product of a polynomial of f and an unknown one. */
static void put_convolution(sparse_builder *builder, const vector *f, polynomial_place known,
                            polynomial_place unknown, long k)
{
    for (long i = FLINT_MAX(k - unknown.count + 1, 0); i < known.count && i <= k; i++) {
        scalar weight = vector_weight(f, known.first + i * known.stride);
        if (!scalar_is_zero(weight))
            sparse_builder_put(builder, unknown.first + (k - i) * unknown.stride, weight);
    }
}

sparse_mat *polynomial_multiplier(const polynomial_space *to, const polynomial_space *from,
                                  const polynomial_space *V, const vector *f)
{
    SPARSE_BUILDER(builder, to->size, to->size);
    for (long k = 0; k < to->shared; k++) {
        put_convolution(&builder, f, place_of(V, -1), place_of(from, -1), k);
        sparse_builder_close_row(&builder, vector_scale(f));
    }
    for (long k = 0; k <= to->degree; k++)
        for (long x = 0; x < to->chain->count; x++) {
            put_convolution(&builder, f, place_of(V, x), place_of(from, x), k);
            put_convolution(&builder, f, place_of(V, x), place_of(from, -1), k);
            put_convolution(&builder, f, place_of(V, -1), place_of(from, x), k);
            sparse_builder_close_row(&builder, vector_scale(f));
        }
    return sparse_builder_finish(&builder, from->size);
}

emc_status polynomial_row(vector *row, polynomial_space *V, const vector *weights, const scalar *z,
                          emc_context *ctx)
{
    if (!z) {
        TRY(find_integration(V, ctx));
        sparse_apply_left(row, weights, V->integrate);
        return EMC_OK;
    }
    long terms = FLINT_MAX(V->degree + 1, V->shared);
    TRY(require_room(ctx, (double)weights->length * (double)terms,
                     (double)terms * (double)scalar_bits(*z), "the powers of the start"));
    OWNED(emc_mat_release) emc_mat *powers = emc_mat_new(weights->length, terms);
    for (long x = 0; x < weights->length; x++)
        for (long j = 0; j < terms && !scalar_is_zero(vector_weight(weights, x)); j++)
            TRY(scalar_power(mat_at(powers, x, j), *z, scalar_small(j), ctx));
    OWNED(sparse_release) sparse_mat *evaluate = integration_matrix(V, powers);
    sparse_apply_left(row, weights, evaluate);
    return EMC_OK;
}

emc_mat *observable_polynomials(const emc_observable *f)
{
    const polynomial_space *V = observable_space(f);
    OWNED(emc_vec_release) emc_vec *all = vector_to_vec(f->f, NULL);
    long terms = FLINT_MAX(V->degree + 1, V->shared);
    while (terms > V->degree + 1 && scalar_is_zero(all->at[terms - 1]))
        terms--;
    emc_mat *F = emc_mat_new(V->chain->count, terms);
    for (long x = 0; x < V->chain->count; x++)
        for (long j = 0; j < terms; j++)
            scalar_add(mat_at(F, x, j), j < V->shared ? all->at[j] : SCALAR_ZERO,
                       j <= V->degree ? all->at[coefficient_index(V, x, j)] : SCALAR_ZERO);
    return F;
}
