/* The closed form of a linear recurrence. Term k is the same combination of the first terms as x^k
 * is of 1, x, x^2, ... modulo the annihilator. That is split into blocks with no common root, in
 * each of which x^k is plain: a power of a root, or a remainder. Whether two roots meet is a
 * question like any other, so it may divide the case. */
#include "linalg/recurrence/symbolic.h"

#include "base/memory.h"
#include "formula/functions.h"
#include "number/sum.h"

/* A monic polynomial, or a power of t - root. */
typedef struct {
    scalar polynomial;
    long multiplicity;
} block;

typedef struct {
    block *at;
    long count;
    long zeros; /* the multiplicity of the root 0, which has no block */
    long t;
} block_list;

static void block_list_clear(block_list *blocks)
{
    for (long i = 0; i < blocks->count; i++)
        scalar_clear(&blocks->at[i].polynomial);
    deallocate(blocks->at);
}

static emc_vec *coefficients_of(const block_list *blocks, long i)
{
    return formula_coefficients(blocks->at[i].polynomial, blocks->t);
}

static long block_degree(const block_list *blocks, long i)
{
    return formula_degree(blocks->at[i].polynomial, blocks->t);
}

static void multiply_out(block *b)
{
    formula_raise(&b->polynomial, b->polynomial, b->multiplicity);
    b->multiplicity = 1;
}

/* The terms k^j root^k of a multiple root are independent only if it is not 0. */
static emc_status list_blocks(block_list *blocks, scalar annihilator, emc_context *ctx)
{
    FACTORISATION(parts, annihilator);
    blocks->at = allocate(parts.count, sizeof *blocks->at);
    for (const struct factor *f = parts.factor; f < parts.factor + parts.count; f++) {
        OWNED(emc_vec_release) emc_vec *c = formula_coefficients(f->base, blocks->t);
        if (formula_as_symbol(f->base) == blocks->t)
            blocks->zeros = f->exponent;
        if (c->length == 1 || formula_as_symbol(f->base) == blocks->t)
            continue;
        block *b = blocks->at + blocks->count++;
        *b = (block){SCALAR_ZERO, f->exponent};
        scalar_div(&b->polynomial, f->base, c->at[c->length - 1]);
        bool has_powers = c->length == 2;
        if (has_powers && f->exponent > 1)
            TRY(scalar_test(&has_powers, c->at[0], NONZERO, ctx));
        if (!has_powers)
            multiply_out(b);
    }
    return EMC_OK;
}

/* Distinct irreducible polynomials with rational coefficients are coprime. Other long ones are not
 * worth the question. */
static emc_status are_coprime(bool *coprime, const block_list *blocks, long i, long j,
                              emc_context *ctx)
{
    bool is_first_short = block_degree(blocks, i) == 1;
    OWNED(emc_vec_release) emc_vec *p = coefficients_of(blocks, is_first_short ? i : j);
    OWNED(emc_vec_release) emc_vec *q = coefficients_of(blocks, is_first_short ? j : i);
    *coprime = scalars_are_rational(p->at, p->length) && scalars_are_rational(q->at, q->length);
    if (p->length > 2)
        return EMC_OK;
    for (long k = q->length - 2; k >= 0; k--)
        scalar_submul(q->at + k, q->at[k + 1], p->at[0]);
    return scalar_test(coprime, q->at[0], NONZERO, ctx);
}

static emc_status merge_blocks_that_meet(block_list *blocks, emc_context *ctx)
{
    for (long i = 1; i < blocks->count; i++)
        for (long j = 0; j < i; j++) {
            bool coprime;
            TRY(are_coprime(&coprime, blocks, i, j, ctx));
            if (coprime)
                continue;
            block *kept = blocks->at + j, *gone = blocks->at + i;
            multiply_out(kept);
            multiply_out(gone);
            scalar_mul(&kept->polynomial, kept->polynomial, gone->polynomial);
            scalar_clear(&gone->polynomial);
            *gone = blocks->at[--blocks->count];
            return merge_blocks_that_meet(blocks, ctx);
        }
    return EMC_OK;
}

/* What x^k is in each block in turn, for a formula or a number k. */
static emc_status power_in_blocks(scalar *image, const block_list *blocks, scalar k,
                                  emc_context *ctx)
{
    SCALAR(power);
    for (long i = 0; i < blocks->count; i++) {
        OWNED(emc_vec_release) emc_vec *m = coefficients_of(blocks, i), *rest = NULL;
        long d = m->length - 1;
        if (d == 1) {
            scalar_neg(&power, m->at[0]);
            TRY(scalar_power(&power, power, k, ctx));
        } else if (!(rest = remainder_of_power(ring_of(blocks->at[i].polynomial), m->at, d, k))) {
            context_set_invalid(ctx,
                                "undecided: there is no formula at %s steps, as the eigenvalues "
                                "are not rational",
                                scalar_brief(k).text);
            return mark_fixed_limit(ctx);
        }
        for (long j = 0; j < d * blocks->at[i].multiplicity; j++, image++) {
            scalar_set(image, rest ? rest->at[j] : power);
            scalar_mul(&power, power, k);
        }
    }
    return EMC_OK;
}

/* With V's rows the images of 1, x, x^2, ..., the solution of V Y = terms holds the coefficient of
 * each part of an image. The determinant is a product of what was found not to be 0. */
static emc_status combine_terms(emc_vec *term, emc_vec *const *first, long d,
                                const block_list *blocks, scalar k, emc_context *ctx)
{
    OWNED(emc_vec_release) emc_vec *V = emc_vec_new(d * d), *unit = emc_vec_new(d * d);
    OWNED(emc_vec_release) emc_vec *inverse = emc_vec_new(d * d), *image = emc_vec_new(d);
    for (long i = 0; i < d; i++) {
        TRY(power_in_blocks(V->at + i * d, blocks, scalar_small(i), ctx));
        unit->at[i * d + i] = SCALAR_ONE;
    }
    TRY(power_in_blocks(image->at, blocks, k, ctx));
    field K = scalar_field();
    K.solve(inverse->at, V->at, unit->at, d, d, &K);
    SCALAR(coefficient);
    SCALAR_SUM(sum);
    for (long entry = 0; entry < term->length; entry++)
        for (long part = 0; part < d; part++) {
            for (long i = 0; i < d; i++)
                scalar_sum_addmul(&sum, inverse->at[part * d + i], first[i]->at[entry]);
            scalar_sum_take(&coefficient, &sum);
            scalar_addmul(term->at + entry, coefficient, image->at[part]);
        }
    return EMC_OK;
}

emc_status sequence_closed_form(emc_vec **term, const vec_sequence *first, scalar annihilator,
                                scalar t, scalar k, emc_context *ctx)
{
    TRY(require_known_formula(ctx, annihilator));
    SCOPED(block_list_clear) block_list blocks = {.t = formula_as_symbol(t)};
    TRY(list_blocks(&blocks, annihilator, ctx));
    SCALAR(later);
    scalar_set(&later, k);
    for (long i = 0; i < blocks.zeros; i++) {
        bool is_later;
        TRY(scalar_test(&is_later, later, POSITIVE, ctx));
        if (!is_later) {
            *term = vec_copy(first->term[i]);
            return EMC_OK;
        }
        scalar_sub(&later, later, SCALAR_ONE);
    }
    TRY(merge_blocks_that_meet(&blocks, ctx));
    OWNED(emc_vec_release) emc_vec *sum = emc_vec_new(first->term[0]->length);
    long d = formula_degree(annihilator, blocks.t) - blocks.zeros;
    TRY(combine_terms(sum, first->term + blocks.zeros, d, &blocks, later, ctx));
    *term = TAKE(sum);
    return EMC_OK;
}
