/* What the parts of the lane engine share: its compiler, its kernel and its driver. */
#ifndef LINALG_RECURRENCE_LANES_PROGRAM_H
#define LINALG_RECURRENCE_LANES_PROGRAM_H

#include "base/cpu.h"
#include "linalg/recurrence/lanes.h"

enum { LANES = 16, DENSE_ROWS = 4, MIN_PRIME_BITS = 24, MAX_PRIME_BITS = 48 };

/* An integer modulo each of LANES primes p, in doubles; a stored one is at most p in size. */
typedef struct {
    _Alignas(64) double lane[LANES];
} residues;

/* Sets row i of the target, or adds to it, scale[scale_of[i]] times the sum over start[i] <= k <
 * start[i + 1] of weight[k] source[column[k]]. A dense stage has no `column`: it has all the
 * weights of each row, and rows of zeros up to a multiple of DENSE_ROWS. */
typedef struct {
    long source, target; /* buffers */
    bool adds;
    long rows, columns;
    int32_t *start, *column;
    double *weight;
    int32_t *scale_of; /* NULL if every scale is 1 */
} lane_stage;

typedef struct lane_kernel lane_kernel;

struct lane_program {
    const lane_kernel *kernel;
    long size;
    lane_stage *stage;
    long stages;
    long buffers, buffer_rows; /* a step reads buffer 0 */
    long result;               /* and leaves its result in this one */
    fmpz *scale;               /* the first is D */
    long scales, scale_capacity;
    int prime_bits; /* 2^prime_bits times a row's sum of weights is at most 2^51 */
    double cycles;  /* in a step of one slab */

    /* The absolute row sums of W^k are at most 2^(head + k rate). */
    double head, rate;
};

/* LANES primes, and the program's scales modulo them. */
typedef struct {
    residues p, inverse, radix; /* p, 1 / p and 2^32 modulo p */
    residues *scale;
} lane_slab;

struct lane_kernel {
    double slowness; /* against 512-bit vectors */

    /* Each comes out at most p / 2 in size, and so can be the second factor of a product. */
    void (*load)(residues *x, const fmpz *integers, long count, const lane_slab *slab);

    void (*stage)(residues *target, const lane_stage *stage, const residues *source,
                  const lane_slab *slab);

    /* Sets digit[i * stride + l] to lane l of x[i] times c, for i < count. */
    void (*spread)(double *digit, long stride, const residues *x, const residues *c, long count,
                   const lane_slab *slab);

    /* Sets x[i] to the sum over j < terms of digit[i * terms + j] basis[j], for i < count. */
    void (*gather)(residues *x, long count, const double *digit, const residues *basis, long terms,
                   const lane_slab *slab);

    /* Sets sums[0] to the dot product of x and u, and the next two to D times themselves plus the
     * one before. */
    void (*probe)(residues sums[3], const residues *x, const residues *u, long count,
                  const lane_slab *slab);
};

/* Initialises `split` to A with short weights, or returns false if they are too long or too many.
 */
bool operator_init_short(linear_operator *split, const linear_operator *A);

/* Sets `head` and `rate`, for an A with short weights and a program whose scale D is set. */
void lanes_bound_growth(lane_program *L, const linear_operator *A);

/* The best kernel that the processor runs, or NULL if it has no fused multiply-add. */
const lane_kernel *lane_kernel_choose(void);

#ifdef HAVE_X86_KERNELS
extern const lane_kernel lane_kernel_avx2, lane_kernel_avx512;
#endif

#endif
