/* I - P = D - N in floating point, to multiply by on one side. For a matrix, N is the part of P off
 * the diagonal and D holds the chances of moving, so a state that is seldom left loses no digits.
 * For a network, N is P and D is I. */
#ifndef LINALG_ENCLOSE_FLOAT_SYSTEM_H
#define LINALG_ENCLOSE_FLOAT_SYSTEM_H

#include "linalg/enclose/problem.h"
#include "linalg/enclose/twofold.h"
#include "linalg/solve/fronts.h"

/* A factor of N, transposed on the left side: row i gathers entry i of the image. */
typedef struct {
    sparse_pattern rows;
    double *hi, *lo;
    long columns;
    long source, target; /* buffers; or OPERAND, or RESULT */
    bool is_first_writer, is_last_reader;
} float_link;

enum { OPERAND = -1, RESULT = -2 };

/* A product asks for the operand of an entry this far ahead, so the columns have as many spare. */
enum { LOOK_AHEAD = 48 };

typedef struct {
    long size;
    solve_side side;
    int threads;
    long links;
    float_link *link;
    long buffers, buffer_length;
    double *diagonal, *diagonal_lo;
    double *exit;     /* the chance of leaving the set from each state */
    double doubt;     /* no entry is further than this from its number, relatively */
    bool is_in_range; /* whether every entry is large enough for doubles */
} float_system;

/* Use it only if it is in range and its doubt is at most this. */
#define MOST_DOUBT 0x1p-50

void float_system_init(float_system *M, const linear_operator *P, solve_side side, int threads);
void float_system_clear(float_system *M); /* which may be zeroed */

/* The scratch that the products below need, for elements of that size; to deallocate. */
void *float_system_buffers(const float_system *M, size_t size);

/* y = N x with no bound, and the same on the other side. */
void float_system_step(double *y, const float_system *M, const double *x, double *buffers);
void float_system_step_back(double *y, const float_system *M, const double *x, double *buffers);

/* Adds a ball around (N - D) x to r. */
void float_system_residual(twofold *r, const float_system *M, const twofold *x, twofold *buffers);

#endif
