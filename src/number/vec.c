/* Vectors and matrices with each entry in lowest terms. */
#include "number/vec.h"

#include "base/memory.h"
#include "number/fraction.h"
#include "number/real/deferred.h"
#include "number/sum.h"
#include "number/vector.h"

emc_vec *emc_vec_new(long length)
{
    if (length < 0)
        return NULL;
    emc_vec *v = allocate(1, sizeof *v);
    v->references = 1;
    v->length = length;
    v->at = scalars_new(length);
    return v;
}

emc_vec *emc_vec_retain(emc_vec *v)
{
    v->references++;
    return v;
}

void emc_vec_release(emc_vec *v)
{
    if (!v || --v->references > 0)
        return;
    scalars_free(v->at, v->length);
    deallocate(v);
}

long emc_vec_length(const emc_vec *v)
{
    return v->length;
}

static bool get_fraction(mpq_t x, const scalar *entry)
{
    return entry && scalar_get_fraction(x, *entry);
}

static emc_status set_fraction(scalar *entry, const mpq_t x)
{
    if (!entry || mpz_sgn(mpq_denref(x)) <= 0)
        return EMC_INVALID;
    scalar_clear(entry);
    fmpq_set_mpq(&entry->fraction, x);
    return EMC_OK;
}

/* These are NULL out of range. */
static scalar *find_in_vec(const emc_vec *v, long i)
{
    return i >= 0 && i < v->length ? v->at + i : NULL;
}

static scalar *find_in_mat(const emc_mat *A, long i, long j)
{
    bool inside = i >= 0 && i < emc_mat_rows(A) && j >= 0 && j < emc_mat_columns(A);
    return inside ? mat_at(A, i, j) : NULL;
}

/* A zero denominator is stored as infinity, which every function refuses with a message. */
static emc_status set_quotient(scalar *entry, long numerator, unsigned long denominator)
{
    if (!entry)
        return EMC_INVALID;
    scalar_set(entry, denominator == 0 ? SCALAR_INFINITY : SCALAR_ZERO);
    if (denominator != 0)
        fmpq_set_si(&entry->fraction, numerator, denominator);
    return EMC_OK;
}

bool emc_vec_get(mpq_t x, const emc_vec *v, long i)
{
    return get_fraction(x, find_in_vec(v, i));
}

emc_status emc_vec_set(emc_vec *v, long i, const mpq_t x)
{
    return set_fraction(find_in_vec(v, i), x);
}

emc_status emc_vec_set_si(emc_vec *v, long i, long numerator, unsigned long denominator)
{
    return set_quotient(find_in_vec(v, i), numerator, denominator);
}

emc_vec *vec_copy(const emc_vec *v)
{
    emc_vec *copy = emc_vec_new(v->length);
    for (long i = 0; i < v->length; i++)
        scalar_set(copy->at + i, v->at[i]);
    return copy;
}

bool vec_equal(const emc_vec *u, const emc_vec *v)
{
    bool equal = u->length == v->length;
    for (long i = 0; equal && i < u->length; i++)
        equal = scalar_identical(u->at[i], v->at[i]);
    return equal;
}

emc_mat *emc_mat_new(long rows, long columns)
{
    if (rows < 0 || columns < 0)
        return NULL;
    emc_mat *A = allocate(1, sizeof *A);
    A->references = 1;
    fmpq_mat_init(A->entries, rows, columns);
    return A;
}

emc_mat *emc_mat_retain(emc_mat *A)
{
    A->references++;
    return A;
}

void emc_mat_release(emc_mat *A)
{
    if (!A || --A->references > 0)
        return;
    for (long i = 0; i < emc_mat_rows(A); i++)
        for (long j = 0; j < emc_mat_columns(A); j++)
            if (scalar_is_real(*mat_at(A, i, j)))
                scalar_clear(mat_at(A, i, j));
    fmpq_mat_clear(A->entries);
    deallocate(A);
}

bool mat_is_rational(const emc_mat *A)
{
    for (long i = 0; i < emc_mat_rows(A) && emc_mat_columns(A) > 0; i++)
        if (!scalars_are_rational(mat_at(A, i, 0), emc_mat_columns(A)))
            return false;
    return true;
}

long emc_mat_rows(const emc_mat *A)
{
    return fmpq_mat_nrows(A->entries);
}

long emc_mat_columns(const emc_mat *A)
{
    return fmpq_mat_ncols(A->entries);
}

bool emc_mat_get(mpq_t x, const emc_mat *A, long i, long j)
{
    return get_fraction(x, find_in_mat(A, i, j));
}

emc_status emc_mat_set(emc_mat *A, long i, long j, const mpq_t x)
{
    return set_fraction(find_in_mat(A, i, j), x);
}

emc_status emc_mat_set_si(emc_mat *A, long i, long j, long numerator, unsigned long denominator)
{
    return set_quotient(find_in_mat(A, i, j), numerator, denominator);
}

emc_status require_finite_vector(emc_context *ctx, const emc_vec *v, long length, const char *what)
{
    if (v->length != length)
        return fail(ctx, "%s must have %ld %s, not %ld", what, length,
                    length == 1 ? "entry" : "entries", v->length);
    for (long i = 0; i < length; i++)
        if (scalar_is_infinite(v->at[i]))
            return fail(ctx, "entry %ld of %s is infinite", i, what);
    return EMC_OK;
}

/* The product of the denominators bounds their common multiple, which is worked out only if that
 * bound is too high, and only until it is too high itself. */
emc_status require_common_scale(emc_context *ctx, const emc_vec *v, const char *what)
{
    if (!scalars_are_rational(v->at, v->length))
        return EMC_OK;
    double entries = 0, limbs = 0;
    for (long i = 0; i < v->length; i++) {
        entries += !fmpq_is_zero(v->entry + i);
        limbs +=
            !fmpz_is_one(fmpq_denref(v->entry + i)) * (double)fmpz_size(fmpq_denref(v->entry + i));
    }
    if (entries * limbs * sizeof(ulong) <= (double)ctx->limit[EMC_MAX_MEMORY])
        return EMC_OK;
    INTEGER(common);
    fmpz_one(common);
    for (long i = 0; i < v->length; i++) {
        include_denominator(common, fmpq_denref(v->entry + i));
        TRY(require_within(ctx, EMC_MAX_MEMORY, entries * (double)fmpz_bits(common) / 8, what));
    }
    return EMC_OK;
}

emc_status require_vector(emc_context *ctx, const emc_vec *v, long length, const char *what)
{
    TRY(require_finite_vector(ctx, v, length, what));
    return require_common_scale(ctx, v, "the list, over one denominator,");
}

emc_status require_weights(emc_context *ctx, const emc_vec *w, long length, const char *what)
{
    TRY(require_vector(ctx, w, length, what));
    bool some_positive = false;
    for (long i = 0; i < length; i++) {
        int sign;
        TRY(scalar_sign(&sign, w->at[i], ctx));
        if (sign < 0)
            return fail(ctx, "entry %ld of %s is negative: %s", i, what,
                        scalar_brief(w->at[i]).text);
        some_positive |= sign > 0;
    }
    return some_positive ? EMC_OK : fail(ctx, "no entry of %s is positive", what);
}

emc_status require_probabilities(emc_context *ctx, const emc_vec *p, long length, const char *what)
{
    TRY(require_weights(ctx, p, length, what));
    VECTOR(law);
    SCALAR(total);
    bool is_one;
    vector_from_vec(&law, p);
    vector_sum(&total, &law);
    TRY(scalar_equal(&is_one, total, SCALAR_ONE, ctx));
    if (!is_one)
        return fail(ctx, "the entries of %s sum to %s, not 1", what, scalar_brief(total).text);
    return EMC_OK;
}

emc_status require_finite_matrix(emc_context *ctx, const emc_mat *A, const char *what)
{
    for (long i = 0; i < emc_mat_rows(A); i++)
        for (long j = 0; j < emc_mat_columns(A); j++)
            if (scalar_is_infinite(*mat_at(A, i, j)))
                return fail(ctx, "entry [%ld][%ld] of %s is infinite", i, j, what);
    return EMC_OK;
}

bool matrix_holds_formula(const emc_mat *A)
{
    for (long i = 0; i < emc_mat_rows(A) && emc_mat_columns(A) > 0; i++)
        if (scalars_hold_formula(mat_at(A, i, 0), emc_mat_columns(A)))
            return true;
    return false;
}
