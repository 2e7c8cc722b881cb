/* With a probe u, the ladder's state at time k is w = A^k x, and then the sum s and the double sum
 * d of the terms before k. A step adds u w to s, and s + u w to d. */
#include "linalg/recurrence/balls/ball_orbit.h"

void orbit_ladder_begin(ladder *L, const orbit_problem *problem, field *K)
{
    long sums = problem->probe.length > 0 ? ORDERS - 1 : 0;
    *L = (ladder){K, problem->x.length + sums, 1, .forward = problem->forward};
    ladder_begin(L);
}

void orbit_ladder_complete(ladder *L, const orbit_problem *problem, const void *probe)
{
    field *K = L->K;
    long n = problem->x.length;
    if (problem->shape.is_centred)
        ladder_centre(L, n);
    for (long i = n; i < L->size; i++) {
        void *row = element(K, L->square[0], i * L->size);
        for (long j = 0; j < n; j++)
            K->set(element(K, row, j), element(K, probe, j), K);
        for (long j = n; j <= i; j++)
            field_set_small(element(K, row, j), 1, K);
    }
}

void orbit_ladder_read(void *output, ladder *L, const orbit_problem *problem, const void *probe,
                       long k)
{
    field *K = L->K;
    long n = problem->x.length;
    const void *state = ladder_power(L, k);
    for (long i = 0; L->size == n && i < n; i++)
        K->set(element(K, output, i), element(K, state, i), K);
    if (L->size > n)
        K->product(output, probe, state, 1, n, 1, K);
    for (long order = 1; order <= L->size - n; order++)
        K->add(element(K, output, order), element(K, output, order - 1),
               element(K, state, n + order - 1), K);
}
