#include "linalg/recurrence/walk.h"

#include "base/costs.h"
#include "base/memory.h"
#include "linalg/scoped.h"

#include <flint/fmpz_vec.h>
#include <math.h>

void walk_init(walk *W, const linear_operator *A, walk_side side)
{
    *W = (walk){.side = side, .size = operator_rows(A), .entries = operator_cost(A)};
    operator_init_series(&W->A, A, 1);
    fmpz *scales = operator_node_scales(A, false);
    fmpz_init_set(W->scale, scales);
    W->bits = fmpz_dlog(W->scale) / M_LN2;
    for (const operator_link *link = A->link; link < A->link + A->links; link++) {
        long gain = (long)fmpz_bits(scales + link->from) - (long)fmpz_bits(scales + link->to);
        W->scale_limbs += (double)link->factor->rows * (1 + (double)gain / FLINT_BITS);
    }
    _fmpz_vec_clear(scales, A->nodes);
}

void walk_clear(walk *W)
{
    operator_clear(&W->A);
    fmpz_clear(W->scale);
    lanes_free(W->lanes);
}

/* The operator may come back over any denominator, but D A x is whole. */
void walk_step(vector *x, const walk *W)
{
    INTEGER(kept);
    fmpz_one(kept);
    fmpz_swap(kept, x->denominator);
    if (W->side == WALK_LEFT)
        operator_apply_left(x, x, &W->A);
    else
        operator_apply_right(x, &W->A, x);
    if (!fmpz_equal(x->denominator, W->scale)) {
        FRACTION(ratio);
        fmpq_set_fmpz_frac(ratio, W->scale, x->denominator);
        _fmpz_vec_scalar_mul_fmpz(x->numerator, x->numerator, x->length, fmpq_numref(ratio));
        _fmpz_vec_scalar_divexact_fmpz(x->numerator, x->numerator, x->length, fmpq_denref(ratio));
    }
    fmpz_swap(kept, x->denominator);
}

/* Not by Horner's rule: the coefficients may be far longer than the vectors W^j x. */
void walk_polynomial(vector *y, const fmpz_poly_t p, const vector *x, const walk *W)
{
    VECTOR(power);
    vector_set(&power, x);
    vector_zeros(y, x->length);
    fmpz_set(y->denominator, x->denominator);
    for (long j = 0; j < p->length; j++) {
        if (j > 0)
            walk_step(&power, W);
        _fmpz_vec_scalar_addmul_fmpz(y->numerator, power.numerator, x->length, p->coeffs + j);
    }
}

bool walk_settles(const fmpz_poly_t p, const vector *x, const walk *W)
{
    VECTOR(once);
    VECTOR(twice);
    walk_polynomial(&once, p, x, W);
    walk_step(&once, W);
    vector_set(&twice, &once);
    walk_step(&twice, W);
    _fmpz_vec_scalar_submul_fmpz(twice.numerator, once.numerator, x->length, W->scale);
    return _fmpz_vec_is_zero(twice.numerator, x->length);
}

double walk_cost(const walk *W, double first, double last, double bits)
{
    double limbs = (bits + W->bits * (first + last) / 2) / FLINT_BITS;
    return (last - first) * step_cycles(W->entries + W->scale_limbs, limbs);
}

double walk_lane_cost(walk *W, double last, double bits)
{
    if (walk_cost(W, 0, last, bits) < LEAST_PLANNED_CYCLES + 100 * W->entries)
        return INFINITY;
    if (!W->tried_lanes)
        W->lanes = lanes_new(&W->A, W->side);
    W->tried_lanes = true;
    return W->lanes ? lanes_cost(W->lanes, last, bits) : INFINITY;
}
