#include "number/real/exponents.h"

#include "number/vector.h"

#include <flint/fmpz_lll.h>
#include <flint/fmpz_vec.h>

enum {
    MOST_DEGREE_ALONE = 1 << 12, /* in one unit */
    MOST_RELATED = 256,          /* exponents among which relations are sought */
    SHORT_RELATION_BITS = 6
};

static void matrix_clear(fmpz_mat_t *A)
{
    fmpz_mat_clear(*A);
}

#define INTEGER_MATRIX(name, rows, columns)                                                        \
    SCOPED(matrix_clear) fmpz_mat_t name;                                                          \
    fmpz_mat_init(name, rows, columns)

/* Replaces R by the integer rows that are orthogonal to its own and have at most that many bits, in
 * a reduced basis of them all. They are what LLL makes of [I | c R^T] for a large c. */
static void take_orthogonal_rows(fmpz_mat_t R, long most_bits)
{
    long count = fmpz_mat_nrows(R), m = fmpz_mat_ncols(R), kept = 0;
    INTEGER_MATRIX(lattice, m, m + count);
    for (long i = 0; i < m; i++) {
        fmpz_one(fmpz_mat_entry(lattice, i, i));
        for (long k = 0; k < count; k++)
            fmpz_mul_2exp(fmpz_mat_entry(lattice, i, m + k), fmpz_mat_entry(R, k, i), FLINT_BITS);
    }
    fmpz_lll_t settings;
    fmpz_lll_context_init_default(settings);
    fmpz_lll(lattice, NULL, settings);
    for (long i = 0; i < m; i++) {
        const fmpz *row = fmpz_mat_entry(lattice, i, 0);
        if (_fmpz_vec_is_zero(row + m, count) && max_bits(row, m) <= most_bits)
            fmpz_mat_swap_rows(lattice, NULL, kept++, i);
    }
    INTEGER_MATRIX(rows, kept, m);
    for (long i = 0; i < kept; i++)
        _fmpz_vec_swap(fmpz_mat_entry(rows, i, 0), fmpz_mat_entry(lattice, i, 0), m);
    fmpz_mat_swap(R, rows);
}

/* The exponents are orthogonal to their short relations, so they are a combination of the rows that
 * are; the units are its weights. The solve is exact, so a poor reduction only finds no units. */
static emc_vec *solve_for_units(const fmpz_mat_t coefficients, const emc_vec *exponents)
{
    long count = fmpz_mat_ncols(coefficients), m = exponents->length;
    OWNED(emc_mat_release) emc_mat *A = emc_mat_new(m, count);
    OWNED(emc_mat_release) emc_mat *b = emc_mat_new(m, 1);
    OWNED(emc_mat_release) emc_mat *x = emc_mat_new(count, 1);
    fmpq_mat_set_fmpz_mat(A->entries, coefficients);
    for (long i = 0; i < m; i++)
        scalar_set(mat_at(b, i, 0), exponents->at[i]);
    bool is_solved = count > 0 && fmpq_mat_can_solve(x->entries, A->entries, b->entries);
    emc_vec *units = emc_vec_new(is_solved ? count : 0);
    for (long k = 0; k < units->length; k++)
        scalar_swap(units->at + k, mat_at(x, k, 0));
    return units;
}

void exponent_basis_init(exponent_basis *basis, emc_vec *exponents)
{
    long m = exponents->length;
    VECTOR(whole);
    INTEGER(content);
    INTEGER_MATRIX(rows, m > 0, m);
    vector_from_vec(&whole, exponents);
    _fmpz_vec_content(content, whole.numerator, m);
    for (long i = 0; i < m; i++)
        fmpz_divexact(fmpz_mat_entry(rows, 0, i), whole.numerator + i, content);
    if (m > 1 && m <= MOST_RELATED &&
        fmpz_cmp_si(fmpz_mat_entry(rows, 0, m - 1), MOST_DEGREE_ALONE) > 0) {
        take_orthogonal_rows(rows, SHORT_RELATION_BITS);
        take_orthogonal_rows(rows, WORD_MAX);
    }
    fmpz_mat_init(basis->coefficients, m, fmpz_mat_nrows(rows));
    fmpz_mat_transpose(basis->coefficients, rows);
    basis->exponents = emc_vec_retain(exponents);
    basis->units = solve_for_units(basis->coefficients, exponents);
}

void exponent_basis_clear(exponent_basis *basis)
{
    emc_vec_release(basis->units);
    emc_vec_release(basis->exponents);
    fmpz_mat_clear(basis->coefficients);
}

static bool is_modest(const fmpz_t n)
{
    return !COEFF_IS_MPZ(*n) && FLINT_ABS(*n) <= MOST_EXACT_DEGREE;
}

bool exponent_basis_express(long *coefficients, const exponent_basis *basis, const fmpq_t x)
{
    long count = basis->units->length;
    SCALAR(y);
    if (count == 1) {
        scalar_div(&y, scalar_of_fraction(x), basis->units->at[0]);
        *coefficients = y.fraction.num;
        return scalar_is_integer(y) && is_modest(&y.fraction.num);
    }
    fmpq_abs(&y.fraction, x);
    long i = 0;
    while (i < basis->exponents->length && !scalar_identical(basis->exponents->at[i], y))
        i++;
    bool is_found = count > 0 && i < basis->exponents->length;
    for (long k = 0; is_found && k < count; k++) {
        is_found = is_modest(fmpz_mat_entry(basis->coefficients, i, k));
        coefficients[k] = is_found ? fmpq_sgn(x) * *fmpz_mat_entry(basis->coefficients, i, k) : 0;
    }
    return is_found;
}
