/* The bound is O'Cinneide's argument. By the matrix-tree theorem, each entry of the inverse of
 * I - P is a quotient of two sums of products that take at most one transition from each row. So
 * changing the transitions of one row by factors within exp(d) changes the solution for b >= 0 by
 * factors within exp(2 d). To eliminate a state with k neighbours is to pass to a smaller system
 * with the same solution, but for k + 3 roundings in each of k rows; and its two substitutions
 * round 3 k + 6 times. That comes to at most 11 (k^2 + 1) roundings. */
#include "linalg/enclose/stiff.h"

#include "base/memory.h"
#include "linalg/enclose/refine.h"
#include "linalg/solve/gth.h"

#include <math.h>

/* Numbers with exponents of up to this many bits have no product that leaves a word. */
enum { SHORT_EXPONENT_BITS = 28, NO_ROOT = -1 };

static void drop_factors(stiff_solver *S)
{
    if (S->elimination && S->factors)
        S->K.field.free_array(TAKE(S->factors), S->elimination->outputs, &S->K.field);
    S->precision = 0;
}

void stiff_solver_clear(stiff_solver *S)
{
    drop_factors(S);
    computation_release(TAKE(S->elimination));
    mag_clear(S->error);
}

static emc_status plan(stiff_solver *S, const sparse_mat *A, long root, emc_context *ctx)
{
    drop_factors(S);
    computation_release(TAKE(S->elimination));
    OWNED(deallocate) long *member = allocate(A->rows, sizeof *member);
    OWNED(deallocate) long *place = allocate(A->rows + 1, sizeof *place);
    long size = 0;
    for (long i = 0; i < A->rows; i++)
        if (i != root)
            member[place[i] = size++] = i;
    S->root = root;
    markov_system system = {.A = A, .set = {size, member, place}, .anchor = NO_ANCHOR};
    return gth_factor(&S->elimination, &system, ctx);
}

static bool has_short_exponent(const arf_t x)
{
    return fmpz_bits(ARF_EXPREF(x)) <= SHORT_EXPONENT_BITS;
}

/* Returns whether the numbers are short, and sets `doubt` to a bound on the logarithm of the ratio
 * of any of them to its midpoint. */
static bool survey_inputs(mag_t doubt, const computation *c)
{
    BALL(room);
    BALL(ratio);
    bool is_short = true;
    for (long k = 0; k < c->inputs; k++) {
        scalar x = c->input[k];
        arb_srcptr ball = known_ball(room, x, MAG_BITS);
        is_short &= has_short_exponent(arb_midref(ball));
        if (!scalar_is_real(x))
            continue;
        arb_get_mag_lower(arb_radref(ratio), ball);
        mag_div(arb_radref(ratio), arb_radref(ball), arb_radref(ratio));
        mag_max(doubt, doubt, arb_radref(ratio));
        if (!arb_is_finite(ball) || !arb_is_positive(ball))
            mag_inf(doubt);
    }
    return is_short;
}

/* A chance is a quotient of two inputs, each rounded twice on the way in, and those of leaving are
 * added up: at most 5 roundings in a row for each of its inputs. One more is for b. */
static void factor(stiff_solver *S, long rows, long precision, bool may_be_short)
{
    const computation *c = S->elimination;
    drop_factors(S);
    mag_zero(S->error);
    may_be_short &= survey_inputs(S->error, c);
    if (!mag_is_finite(S->error))
        return;
    double roundings = 11 * gth_work(c) * (1 + 0x1p-20) + 10 * (double)c->inputs + 1;
    long bits = precision + (long)log2(roundings) + 1;
    S->K = may_be_short && bits <= SHORT_POSITIVE_BITS ? short_positive_field()
                                                       : long_positive_field(bits);
    S->precision = precision;
    BALL(room);
    mag_set_d(arb_radref(room), roundings);
    mag_mul_2exp_si(arb_radref(room), arb_radref(room), -S->K.bits);
    mag_mul_ui(S->error, S->error, 4 * rows);
    mag_add(S->error, S->error, arb_radref(room));
    field *K = &S->K.field;
    void *input = K->new_array(c->inputs, K);
    for (long k = 0; k < c->inputs; k++)
        S->K.set_arf(element(K, input, k), arb_midref(known_ball(room, c->input[k], S->K.bits + 2)),
                     K);
    S->factors = K->new_array(c->outputs, K);
    c->routine->run(S->factors, (routine_arguments){.input = input, .of = c}, K);
    K->free_array(input, c->inputs, K);
}

typedef enum { PART_POSITIVE, PART_NEGATIVE, PART_RADIUS, PARTS } ball_part;

static void get_part(arf_t y, const arb_t b, ball_part part)
{
    if (part == PART_RADIUS)
        arf_set_mag(y, arb_radref(b));
    else if (arf_sgn(arb_midref(b)) == (part == PART_POSITIVE ? 1 : -1))
        arf_abs(y, arb_midref(b));
    else
        arf_zero(y);
}

/* Adds the solution for one part of b to x, but at the root. */
static void solve_part(arb_ptr x, arb_srcptr b, long size, ball_part part, stiff_solver *S,
                       solve_side side)
{
    field *K = &S->K.field;
    void *y = K->new_array(size, K);
    BALL(value);
    BALL(relative);
    bool is_zero = true;
    for (long i = 0, p = 0; i < size; p += i++ != S->root) {
        get_part(arb_midref(value), b + i, part);
        S->K.set_arf(element(K, y, p), arb_midref(value), K);
        is_zero &= i == S->root || arb_is_zero(value);
    }
    if (!is_zero)
        gth_substitute(y, S->elimination, S->factors, side, K);
    mag_expm1(arb_radref(relative), S->error);
    for (long i = 0, p = 0; !is_zero && i < size; i++) {
        if (i == S->root)
            continue;
        S->K.get_arf(arb_midref(value), element(K, y, p++));
        arf_get_mag(arb_radref(value), arb_midref(value));
        mag_mul(arb_radref(value), arb_radref(value), arb_radref(relative));
        if (part == PART_RADIUS)
            arb_add_error(x + i, value);
        else
            (part == PART_POSITIVE ? arb_add : arb_sub)(x + i, x + i, value, S->K.bits);
    }
    K->free_array(y, size, K);
}

/* The solution that is 0 at the root, of the equations of the other states. */
static void solve_off_root(arb_ptr x, arb_srcptr b, long size, stiff_solver *S, solve_side side,
                           long precision)
{
    bool is_short = true, is_finite = true;
    BALL(radius);
    for (long i = 0; i < size; i++) {
        arf_set_mag(arb_midref(radius), arb_radref(b + i));
        is_short &= has_short_exponent(arb_midref(b + i)) && has_short_exponent(arb_midref(radius));
        is_finite &= arb_is_finite(b + i);
    }
    if (S->precision < precision || !is_short)
        factor(S, size, precision, is_short);
    if (!S->factors || !is_finite) {
        _arb_vec_indeterminate(x, size);
        return;
    }
    _arb_vec_zero(x, size);
    for (ball_part part = 0; part < PARTS; part++)
        solve_part(x, b, size, part, S, side);
}

/* The visits to each state between two to the root. */
static void find_law(arb_ptr law, const markov_problem *problem, stiff_solver *S, long precision)
{
    const sparse_mat *A = operator_as_sparse(problem->P);
    long n = A->rows, bits = precision + FLINT_BITS;
    arb_ptr row = _arb_vec_init(n);
    BALL(room);
    for (long k = A->start[S->root]; k < A->start[S->root + 1]; k++)
        arb_set(row + A->column[k], known_ball(room, sparse_weight(A, k), bits));
    solve_off_root(law, row, n, S, SOLVE_LEFT, precision);
    arb_set(law + S->root, known_ball(room, sparse_total(A, S->root), bits));
    _arb_vec_clear(row, n);
    normalise_solution(law, NULL, &(markov_problem){.kind = PROBLEM_LAW, .size = n}, bits, 1);
}

/* The terms of the solution grow with the time to reach the root, and then cancel. So the root is
 * moved to the likeliest state. */
static emc_status solve_poisson(arb_ptr x, arb_ptr room, const markov_problem *problem,
                                stiff_solver *S, long precision, emc_context *ctx)
{
    long n = problem->size, bits = precision + FLINT_BITS, heaviest = S->root;
    find_law(room, problem, S, precision);
    BALL(mean);
    arb_dot(mean, NULL, 0, room, 1, problem->b, 1, n, bits);
    for (long i = 0; !S->is_root_heavy && i < n; i++)
        heaviest = arf_cmp(arb_midref(room + i), arb_midref(room + heaviest)) > 0 ? i : heaviest;
    S->is_root_heavy |= arb_is_finite(mean);
    if (heaviest != S->root)
        TRY(plan(S, operator_as_sparse(problem->P), heaviest, ctx));
    for (long i = 0; i < n; i++)
        arb_sub(room + i, problem->b + i, mean, bits);
    solve_off_root(x, room, n, S, SOLVE_RIGHT, precision);
    normalise_solution(x, mean, problem, bits, 1);
    return EMC_OK;
}

emc_status enclose_stiff(arb_ptr x, const markov_problem *problem, stiff_solver *S, long precision,
                         emc_context *ctx)
{
    bool is_closed = problem->kind != PROBLEM_TRANSIENT;
    if (!S->elimination)
        TRY(plan(S, operator_as_sparse(problem->P), is_closed ? problem->anchor : NO_ROOT, ctx));
    TRY(require_within(ctx, EMC_MAX_MEMORY,
                       (double)S->elimination->outputs * (64 + (double)precision / 8),
                       "the factors of the linear system"));
    emc_status status = EMC_OK;
    if (!is_closed) {
        solve_off_root(x, problem->b, problem->size, S, problem->side, precision);
    } else if (problem->kind == PROBLEM_LAW) {
        find_law(x, problem, S, precision);
    } else {
        arb_ptr room = _arb_vec_init(problem->size);
        status = solve_poisson(x, room, problem, S, precision, ctx);
        _arb_vec_clear(room, problem->size);
    }
    return status;
}
