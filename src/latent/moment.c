/* E[e^k] on a chain with a latent. Let G_r be the mean of the r-th power of a sum of terms, given
 * the state at the first of them. One more term in front makes it the sum over j of
 * choose(r, j) f^j B G_(r-j). That is linear in (G_0, ..., G_k), so the moment is some u T^N v. */
#include "latent/average.h"

#include "linalg/recurrence/power.h"

/* A pass of Pascal's rule: from level `first` on, each G_r gains M G_(r-1). */
static sparse_mat *pascal_pass(const sparse_mat *M, long first, long k)
{
    SPARSE_BUILDER(builder, (k + 1) * M->rows, (k + 1) * M->rows);
    for (long r = 0; r <= k; r++)
        for (long i = 0; i < M->rows; i++) {
            sparse_builder_put(&builder, r * M->rows + i, sparse_total(M, i));
            for (long m = M->start[i]; m < M->start[i + 1] && r >= first; m++)
                sparse_builder_put(&builder, (r - 1) * M->rows + M->column[m], sparse_weight(M, m));
            sparse_builder_close_row(&builder, sparse_total(M, i));
        }
    return sparse_builder_finish(&builder, (k + 1) * M->rows);
}

/* The passes in series, and then B on each level. */
static void init_transfer(linear_operator *T, const sparse_mat *M, const linear_operator *B, long k)
{
    long size = M->rows, last = k + 1 + (k + 1) * B->nodes;
    operator_init(T);
    for (long pass = 0; pass < k; pass++) {
        OWNED(sparse_release) sparse_mat *factor = pascal_pass(M, k - pass, k);
        operator_add_link(T, pass, pass + 1, SCALAR_ONE, factor);
    }
    for (long r = 0, node = k + 1; r <= k; r++, node += B->nodes) {
        OWNED(sparse_release)
        sparse_mat *put = sparse_diagonal_ones((k + 1) * size, size, -r * size);
        OWNED(sparse_release)
        sparse_mat *take = sparse_diagonal_ones(size, (k + 1) * size, r * size);
        operator_add_link(T, k, node, SCALAR_ONE, put);
        operator_splice(T, node, node + B->nodes - 1, node, B, SCALAR_ONE);
        operator_add_link(T, node + B->nodes - 1, last, SCALAR_ONE, take);
    }
}

static emc_status first_row(vector *row, polynomial_space *W, const emc_estimator *e,
                            emc_context *ctx)
{
    if (!e->start) {
        const vector *pi;
        TRY(latent_chain_pi(&pi, W->chain, ctx));
        return polynomial_row(row, W, pi, NULL, ctx);
    }
    VECTOR(weights);
    latent_start_weights(&weights, e);
    TRY(polynomial_row(row, W, &weights, e->start->mean ? e->start->mean->at : NULL, ctx));
    return operator_power_by(row, &W->step, true, e->delay, ctx);
}

/* Each factor f adds at most the degree of its own polynomials. */
static emc_status space_for_power(polynomial_space **W, const polynomial_space *V, long k,
                                  emc_context *ctx)
{
    long degree = FLINT_MAX(V->degree, V->shared - 1);
    double levels = (double)k + 1, size = (double)V->chain->count * (levels * (double)degree + 1);
    TRY(require_room(ctx, levels * levels * size * ((double)V->degree + 2), 0, "the moments"));
    TRY(polynomial_space_get(W, V->chain, k * degree, ctx));
    return polynomial_space_step(*W, ctx);
}

emc_status latent_average_moment(scalar *moment, emc_estimator *e, long k, emc_context *ctx)
{
    polynomial_space *V = observable_space(e->f), *W;
    OPERATOR(B);
    OPERATOR(T);
    VECTOR(f);
    VECTOR(u);
    VECTOR(v);
    VECTOR(zeros);
    SCALAR(divisor);
    TRY(space_for_power(&W, V, k, ctx));
    TRY(operator_init_power(&B, &W->step, estimator_thin(e), e->times.N, ctx));
    vector_set(&f, e->f->f);
    vector_drop_scale(&f);
    OWNED(sparse_release) sparse_mat *M = polynomial_multiplier(W, W, V, &f);
    init_transfer(&T, M, &B, k);

    TRY(first_row(&u, W, e, ctx));
    vector_zeros(&zeros, k * W->size);
    vector_join(&u, &zeros, &u);
    OWNED(sparse_release) sparse_mat *inclusion = finite_inclusion_matrix(W);
    vector_uniform(&v, W->chain->count);
    vector_drop_scale(&v);
    sparse_apply_right(&v, inclusion, &v);
    vector_join(&v, &v, &zeros);

    OWNED(recurrence_free) recurrence *R = recurrence_new(&u, &T, &v);
    TRY(recurrence_at(moment, R, RECURRENCE_TERM, e->count, ctx));
    scalar_mul(&divisor, vector_scale(e->f->f), e->count);
    TRY(scalar_power(&divisor, divisor, scalar_small(k), ctx));
    scalar_div(moment, *moment, divisor);
    return EMC_OK;
}
