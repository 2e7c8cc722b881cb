/* The first terms of a sequence, and the least polynomial that annihilates it. That is found as
 * for independent symbols, with no test of any sign. It divides the characteristic polynomial and
 * is monic, so by Gauss's lemma it has no denominator that the matrix lacks, and it annihilates the
 * sequence at all values of the parameters. */
#include "linalg/recurrence/symbolic.h"

#include "base/memory.h"
#include "formula/ring.h"
#include "linalg/dense/matrix.h"
#include "linalg/recurrence/power.h"
#include "number/sum.h"

/* The sizes up to which the whole characteristic polynomial is taken; the greatest order. */
enum { SMALL_WITH_FORMULAS = 12, SMALL_WITH_FRACTIONS = 48, MOST_ORDER = 128 };

typedef struct {
    sparse_mat *A;
    emc_vec *entries; /* as they are stored */
    bool forward;
    scalar t, annihilator;
    vec_sequence terms;
} krylov;

static void vec_sequence_clear(vec_sequence *s)
{
    for (long i = 0; i < s->count; i++)
        emc_vec_release(s->term[i]);
    deallocate(s->term);
}

static void vec_sequence_give(vec_sequence *s, emc_vec *term)
{
    s->term = reallocate(s->term, s->count + 1, sizeof *s->term);
    s->term[s->count++] = term;
}

static void krylov_clear(krylov *K)
{
    sparse_release(K->A);
    emc_vec_release(K->entries);
    scalar_clear(&K->annihilator);
    vec_sequence_clear(&K->terms);
}

static emc_vec *as_formulas(emc_vec *v, scalar t)
{
    for (long i = 0; i < v->length; i++)
        formula_adopt(v->at + i, ring_of(t));
    return v;
}

static void extend_to(krylov *K, long count)
{
    const sparse_mat *A = K->A;
    while (K->terms.count < count) {
        const emc_vec *x = K->terms.term[K->terms.count - 1];
        emc_vec *y = emc_vec_new(A->rows);
        for (long i = 0; i < A->rows; i++)
            for (long k = A->start[i]; k < A->start[i + 1]; k++)
                scalar_addmul(y->at + (K->forward ? A->column[k] : i), K->entries->at[k],
                              x->at[K->forward ? i : A->column[k]]);
        vec_sequence_give(&K->terms, y);
    }
}

static void polynomial_in(scalar *p, const scalar *c, long count, scalar t)
{
    scalar_clear(p);
    for (long i = count - 1; i >= 0; i--) {
        scalar_mul(p, *p, t);
        scalar_add(p, *p, c[i]);
    }
}

static emc_status take_charpoly(krylov *K, emc_context *ctx)
{
    const sparse_mat *A = K->A;
    OWNED(emc_mat_release) emc_mat *dense = emc_mat_new(A->rows, A->rows);
    OWNED(emc_vec_release) emc_vec *c = NULL;
    for (long i = 0; i < A->rows; i++)
        for (long k = A->start[i]; k < A->start[i + 1]; k++)
            scalar_set(mat_at(dense, i, A->column[k]), K->entries->at[k]);
    TRY(emc_charpoly(&c, dense, ctx));
    polynomial_in(&K->annihilator, c->at, c->length, K->t);
    return EMC_OK;
}

static long first_nonzero(const emc_vec *v, long length)
{
    long i = 0;
    while (i < length && scalar_is_zero(v->at[i]))
        i++;
    return i;
}

/* The first term that depends on those before it. Each row is a combination of terms, and then the
 * polynomial that makes it. */
static emc_status take_first_dependence(krylov *K, emc_context *ctx)
{
    long n = K->A->rows;
    SCOPED(vec_sequence_clear) vec_sequence rows = {0};
    SCALAR(ratio);
    for (long d = 0; d <= MOST_ORDER; d++) {
        extend_to(K, d + 1);
        emc_vec *row = emc_vec_new(n + 1);
        for (long i = 0; i < n; i++)
            scalar_set(row->at + i, K->terms.term[d]->at[i]);
        formula_raise(row->at + n, K->t, d);
        vec_sequence_give(&rows, row);
        for (long j = 0; j < d; j++) {
            long pivot = first_nonzero(rows.term[j], n);
            scalar_div(&ratio, row->at[pivot], rows.term[j]->at[pivot]);
            for (long i = 0; i <= n && !scalar_is_zero(ratio); i++)
                scalar_submul(row->at + i, ratio, rows.term[j]->at[i]);
        }
        TRY(require_known_formula(ctx, row->at[n]));
        if (first_nonzero(row, n) == n) {
            scalar_set(&K->annihilator, row->at[n]);
            return EMC_OK;
        }
    }
    context_set_invalid(ctx, "undecided: the formula has more than %d eigenvalues", MOST_ORDER);
    return mark_fixed_limit(ctx);
}

static long degree_in(scalar p, scalar t)
{
    return formula_degree(p, formula_as_symbol(t));
}

/* What is left after applying p is annihilated by a polynomial of degree `shifts`. */
static bool annihilates(scalar p, scalar t, const vec_sequence *s, long shifts)
{
    OWNED(emc_vec_release) emc_vec *c = formula_coefficients(p, formula_as_symbol(t));
    SCALAR(total);
    SCALAR_SUM(sum);
    for (long k = 0; k < shifts; k++)
        for (long i = 0; i < s->term[0]->length; i++) {
            for (long j = 0; j < c->length; j++)
                scalar_sum_addmul(&sum, c->at[j], s->term[k + j]->at[i]);
            scalar_sum_take(&total, &sum);
            if (!scalar_is_zero(total))
                return false;
        }
    return true;
}

/* Leaves out the factors that the sequence can do without. */
static void shorten(scalar *annihilator, scalar t, const vec_sequence *s)
{
    FACTORISATION(parts, *annihilator);
    SCALAR(shorter);
    for (const struct factor *f = parts.factor; f < parts.factor + parts.count; f++) {
        OWNED(emc_vec_release) emc_vec *c = formula_coefficients(f->base, formula_as_symbol(t));
        for (long k = 0; k < f->exponent && c->length > 1; k++) {
            scalar_div(&shorter, *annihilator, f->base);
            scalar_mul(&shorter, shorter, c->at[c->length - 1]);
            if (!formula_is_known(shorter) || !annihilates(shorter, t, s, c->length - 1))
                break;
            scalar_swap(annihilator, &shorter);
        }
    }
}

static emc_status krylov_fill(krylov *K, const linear_operator *A, const vector *v,
                              emc_context *ctx)
{
    TRY(operator_form(&K->A, A, ctx));
    K->entries = emc_vec_new(sparse_entries(K->A));
    for (long i = 0; i < K->A->rows; i++)
        for (long k = K->A->start[i]; k < K->A->start[i + 1]; k++)
            sparse_stored_entry(K->entries->at + k, K->A, i, k);
    as_formulas(K->entries, K->t);
    vec_sequence_give(&K->terms, as_formulas(vector_to_vec(v, ctx), K->t));
    if (K->A->rows > (sparse_is_rational(K->A) ? SMALL_WITH_FRACTIONS : SMALL_WITH_FORMULAS))
        return take_first_dependence(K, ctx);
    TRY(take_charpoly(K, ctx));
    TRY(require_known_formula(ctx, K->annihilator));
    extend_to(K, K->A->rows);
    shorten(&K->annihilator, K->t, &K->terms);
    return EMC_OK;
}

emc_status operator_power_by(vector *x, const linear_operator *A, bool forward, scalar k,
                             emc_context *ctx)
{
    if (!scalar_is_formula(k))
        return (forward ? operator_power_left : operator_power_right)(x, A, k.fraction.num, ctx);
    INDETERMINATE(t, "x", ctx);
    SCOPED(krylov_clear) krylov K = {.forward = forward, .t = t, .annihilator = SCALAR_ZERO};
    OWNED(emc_vec_release) emc_vec *power = NULL;
    TRY(krylov_fill(&K, A, x, ctx));
    TRY(sequence_closed_form(&power, &K.terms, K.annihilator, t, k, ctx));
    vector_from_vec(x, power);
    return EMC_OK;
}

static emc_status matrix_power_by_number(emc_mat **power, emc_mat *A, scalar k, emc_context *ctx)
{
    mpz_t exponent;
    mpz_init(exponent);
    fmpz_get_mpz(exponent, &k.fraction.num);
    emc_status status = emc_matrix_power(power, A, exponent, ctx);
    mpz_clear(exponent);
    return status;
}

emc_status matrix_power_by(emc_mat **power, emc_mat *A, scalar k, emc_context *ctx)
{
    if (!scalar_is_formula(k))
        return matrix_power_by_number(power, A, k, ctx);
    OWNED(emc_mat_release) emc_mat *inverse = NULL;
    SCALAR(steps);
    bool is_natural;
    TRY(require_square(ctx, A, "the base of ^"));
    TRY(scalar_test(&is_natural, k, NONNEGATIVE, ctx));
    TRY(is_natural ? EMC_OK : emc_inverse(&inverse, A, ctx));
    scalar_mul_si(&steps, k, is_natural ? 1 : -1);
    long n = emc_mat_rows(A);
    OWNED(sparse_release) sparse_mat *factor = sparse_from_dense(inverse ? inverse : A);
    OWNED(emc_mat_release) emc_mat *rows = emc_mat_new(n, n);
    OPERATOR(step);
    VECTOR(row);
    operator_init_sparse(&step, factor);
    for (long i = 0; i < n; i++) {
        vector_unit(&row, n, i);
        TRY(operator_power_by(&row, &step, true, steps, ctx));
        vector_get_entries(mat_at(rows, i, 0), &row, ctx);
    }
    *power = TAKE(rows);
    return EMC_OK;
}

/* Each sum multiplies the annihilator by t - 1. */
emc_status symbolic_term(scalar *x, const vector *u, const linear_operator *A, const vector *v,
                         recurrence_order order, scalar k, emc_context *ctx)
{
    INDETERMINATE(t, "x", ctx);
    SCOPED(krylov_clear) krylov K = {.t = t, .annihilator = SCALAR_ZERO};
    SCOPED(vec_sequence_clear) vec_sequence sums = {0};
    OWNED(emc_vec_release) emc_vec *row = as_formulas(vector_to_vec(u, ctx), t), *term = NULL;
    TRY(krylov_fill(&K, A, v, ctx));
    long count = FLINT_MAX(degree_in(K.annihilator, t) + (long)order, 1);
    extend_to(&K, count);
    for (long j = 0; j < count; j++) {
        SCALAR_SUM(sum);
        for (long i = 0; i < row->length; i++)
            scalar_sum_addmul(&sum, row->at[i], K.terms.term[j]->at[i]);
        vec_sequence_give(&sums, emc_vec_new(1));
        scalar_sum_take(sums.term[j]->at, &sum);
    }
    SCALAR(shifted);
    for (int pass = 0; pass < (int)order; pass++) {
        for (long j = 1; j < count; j++)
            scalar_add(sums.term[j]->at, sums.term[j]->at[0], sums.term[j - 1]->at[0]);
        scalar_mul(&shifted, K.annihilator, t);
        scalar_sub(&K.annihilator, shifted, K.annihilator);
    }
    shorten(&K.annihilator, t, &sums);
    TRY(sequence_closed_form(&term, &sums, K.annihilator, t, k, ctx));
    scalar_swap(x, term->at);
    return require_known_formula(ctx, *x);
}
