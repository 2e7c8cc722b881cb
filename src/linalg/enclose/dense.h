/* Dense arithmetic in doubles, on blocks of a matrix that lies row by row. */
#ifndef LINALG_ENCLOSE_DENSE_H
#define LINALG_ENCLOSE_DENSE_H

#include "base/cpu.h"

#include <string.h>

/* C += A B, where A has `rows` rows and `inner` columns. All three have this stride. */
typedef struct {
    double *C;
    const double *A, *B;
    long rows, inner, columns, stride;
} dense_update;

void dense_multiply_add(dense_update update, cpu_level level, int threads);

/* Every processor has vectors of two, which may lie anywhere. */
typedef double double_pair __attribute__((vector_size(16), aligned(8), may_alias));

/* y += c x. */
static inline void dense_add_multiple(double *y, double c, const double *x, long length)
{
    long k = 0;
    for (; k + 2 <= length; k += 2)
        *(double_pair *)(y + k) += c * *(const double_pair *)(x + k);
    if (k < length)
        y[k] += c * x[k];
}

static inline double dense_dot(const double *x, const double *y, long length)
{
    double_pair even = {0}, odd = {0};
    long k = 0;
    for (; k + 4 <= length; k += 4) {
        even += *(const double_pair *)(x + k) * *(const double_pair *)(y + k);
        odd += *(const double_pair *)(x + k + 2) * *(const double_pair *)(y + k + 2);
    }
    double sum = (even[0] + odd[0]) + (even[1] + odd[1]);
    for (; k < length; k++)
        sum += x[k] * y[k];
    return sum;
}

#endif
