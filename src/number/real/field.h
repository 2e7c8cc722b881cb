/* The arithmetic in which a computation is carried out: balls at some precision, or Calcium's exact
 * numbers. An algorithm that is written on this interface serves them all.
 *
 * Nothing here fails. What a field cannot work out, such as a quotient by a ball around 0, becomes
 * an unknown element, as does all that is computed from one. Results may be operands. */
#ifndef NUMBER_REAL_FIELD_H
#define NUMBER_REAL_FIELD_H

#include "number/arb.h"
#include "number/scalar.h"

#include <flint/fmpz_poly.h>

typedef struct field field;
typedef void field_operation(void *z, const void *x, const void *y, field *K);

struct field {
    size_t size; /* of an element */

    /* An array of zeros, and its end. */
    void *(*new_array)(long count, field *K);
    void (*free_array)(void *x, long count, field *K);

    void (*set)(void *y, const void *x, field *K);
    void (*set_fraction)(void *y, const fmpq *x, field *K);
    field_operation *add, *sub, *mul, *div, *power;
    field_operation *addmul; /* z += x y, where z is no operand */
    void (*function)(void *y, real_function function, const void *x, field *K);

    /* The two parts of the one root in the ball, of a primitive irreducible polynomial with a
     * positive leading term. The ball of a real root is real. */
    void (*root)(void *re, void *im, const fmpz_poly_t polynomial, const acb_t ball, field *K);

    /* Matrices lie row by row, and a result is no operand. A has `rows` rows and `inner` columns.
     */
    void (*product)(void *AB, const void *A, const void *B, long rows, long inner, long columns,
                    field *K);
    void (*solve)(void *X, const void *A, const void *B, long rows, long columns, field *K);
    void (*det)(void *det, const void *A, long rows, field *K);

    /* The rows + 1 coefficients of det(xI - A), constant term first. */
    void (*charpoly)(void *coefficients, const void *A, long rows, field *K);
};

/* Element i of an array; writable if the array is. */
static inline void *element(const field *K, const void *array, long i)
{
    return (char *)array + i * (long)K->size;
}

static inline void field_set_small(void *y, long n, field *K)
{
    K->set_fraction(y, &(fmpq){n, 1}, K);
}

typedef struct {
    field field;
    long precision;
} ball_field;

ball_field ball_field_at(long precision);

#endif
