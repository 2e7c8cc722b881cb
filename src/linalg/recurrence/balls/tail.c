#include "linalg/recurrence/balls/tail.h"

enum { WIDEST_GAP = 1 << 30 };

void tail_clear(tail *T)
{
    if (T->difference)
        _arb_vec_clear(T->difference, (T->degree + 1) * T->length);
    *T = (tail){0};
}

static void take_differences(tail *T, arb_srcptr const *recent, long precision)
{
    long n = T->length;
    for (long i = 0; i <= T->degree; i++)
        _arb_vec_set(T->difference + i * n, recent[i], n);
    for (long pass = 1; pass <= T->degree; pass++)
        for (long i = T->degree; i >= pass; i--)
            _arb_vec_sub(T->difference + i * n, T->difference + i * n, T->difference + (i - 1) * n,
                         n, precision);
}

/* Whether no midpoint is beyond the widest radius, so that more steps would gain nothing. */
static bool is_noise(arb_srcptr x, long length)
{
    mag_srcptr widest = arb_radref(x);
    for (long e = 1; e < length; e++)
        widest = mag_cmp(arb_radref(x + e), widest) > 0 ? arb_radref(x + e) : widest;
    for (long e = 0; e < length; e++)
        if (arf_cmpabs_mag(arb_midref(x + e), widest) > 0)
            return false;
    return true;
}

/* Raises an exact number to a bound on each |x_e|. */
static void largest_size(arb_t largest, arb_srcptr x, long length, long precision)
{
    BALL(size);
    for (long e = 0; e < length; e++) {
        if (arb_is_finite(x + e))
            arb_get_abs_ubound_arf(arb_midref(size), x + e, precision);
        else
            arf_pos_inf(arb_midref(size));
        arf_max(arb_midref(largest), arb_midref(largest), arb_midref(size));
    }
}

/* Blocks that are j apart are joined by numbers of about the size c^j. If each weighs 2^horizon c
 * times the next, r is about 1 + 2^-horizon. Sets `stretch` to r^(2^horizon). */
static void weigh_blocks(arb_ptr z, arb_t stretch, const orbit_problem *problem, long horizon,
                         precisions at)
{
    long n = problem->x.length, blocks = problem->shape.blocks;
    OWNED(ball_operator_free) ball_operator *M = ball_operator_new(&problem->A, BALLS_ABSOLUTE, at);
    arb_ptr image = _arb_vec_init(n);
    for (long e = 0; e < n; e++)
        arb_one(z + e);
    ball_operator_apply(image, M, z);
    arb_one(stretch);
    largest_size(stretch, image, n, at.working);
    long size = FLINT_MIN(arf_abs_bound_lt_2exp_si(arb_midref(stretch)), WIDEST_GAP);
    long gap = horizon + size / FLINT_MAX(blocks - 1, 1) + (long)FLINT_BIT_COUNT(blocks);
    for (long e = 0; blocks > 1 && e < n; e++)
        arb_mul_2exp_si(z + e, z + e, gap * (blocks - 1 - e * blocks / n));
    if (blocks > 1)
        ball_operator_apply(image, M, z);
    for (long e = 0; e < n; e++)
        arb_div(image + e, image + e, z + e, at.working);
    arb_one(stretch);
    largest_size(stretch, image, n, at.working);
    for (long j = 0; j < horizon; j++)
        arb_sqr(stretch, stretch, at.working);
    _arb_vec_clear(image, n);
}

/* Replaces x by a ball around 0 that holds all its images up to the horizon. */
static void bound_images(arb_ptr x, const orbit_problem *problem, long horizon, precisions at)
{
    long n = problem->x.length;
    arb_ptr z = _arb_vec_init(n);
    BALL(stretch);
    BALL(norm);
    BALL(bound);
    weigh_blocks(z, stretch, problem, horizon, at);
    for (long e = 0; e < n; e++) {
        if (problem->forward)
            arb_inv(z + e, z + e, at.working);
        arb_abs(x + e, x + e);
        arb_div(x + e, x + e, z + e, at.working);
        if (problem->forward)
            arb_add(norm, norm, x + e, at.working);
    }
    if (!problem->forward)
        largest_size(norm, x, n, at.working);
    arb_mul(norm, norm, stretch, at.working);
    for (long e = 0; e < n; e++) {
        arb_mul(bound, norm, z + e, at.working);
        arb_zero(x + e);
        arb_get_mag(arb_radref(x + e), bound);
    }
    _arb_vec_clear(z, n);
}

bool tail_find(tail *T, arb_srcptr const *recent, const orbit_problem *problem, long horizon,
               precisions at)
{
    long n = problem->x.length, d = problem->shape.blocks;
    *T = (tail){d, n, _arb_vec_init((d + 1) * n)};
    take_differences(T, recent, at.working);
    for (long b = 0; b < d; b++) {
        long first = b * n / d, length = (b + 1) * n / d - first;
        arb_srcptr block = T->difference + d * n + first;
        if (!_arb_vec_is_finite(block, length) || (length > 0 && !is_noise(block, length))) {
            tail_clear(T);
            return false;
        }
    }
    bound_images(T->difference + d * n, problem, horizon, at);
    return true;
}

void tail_project(tail *T, arb_srcptr probe, long precision)
{
    tail projected = {T->degree, 1, _arb_vec_init(T->degree + 1)};
    for (long i = 0; i <= T->degree; i++)
        arb_dot(projected.difference + i, NULL, 0, probe, 1, T->difference + i * T->length, 1,
                T->length, precision);
    tail_clear(T);
    *T = projected;
}

/* Each summation turns C(m, i) into C(m + 1, i + 1). */
void tail_get(arb_ptr y, const tail *T, recurrence_order order, long m, long precision)
{
    INTEGER(binomial);
    _arb_vec_zero(y, T->length);
    for (long i = 0; i <= T->degree; i++) {
        fmpz_bin_uiui(binomial, (ulong)m + order, (ulong)i + order);
        for (long e = 0; e < T->length; e++)
            arb_addmul_fmpz(y + e, T->difference + i * T->length + e, binomial, precision);
    }
}
