/* What the exact methods cost, and where one overtakes another. These figures only ever choose
 * between methods that give the same answer, so a wrong one costs time and nothing else. They are
 * rough fits to the benchmark on x86-64. A cost is a count of cycles; a limb is 64 bits. */
#ifndef BASE_COSTS_H
#define BASE_COSTS_H

#include <math.h>
#include <stdbool.h>

/* Threads. Waking one takes tens of microseconds, so a loop is shared only above these sizes, each
 * of which is some tenths of a millisecond in the loop's own unit. */
enum {
    PARALLEL_LIFTING_TERMS = 1 << 18,  /* sparse terms, over all the places to be lifted */
    PARALLEL_DIGIT_PRODUCTS = 1 << 22, /* in turning digits into numerators */
    PARALLEL_GCD_LIMBS = 1 << 14,      /* in all the entries to be reduced */
    PARALLEL_PRODUCT_LIMBS = 1 << 13,  /* in all the factors of a product modulo d */
    PARALLEL_TEXT_LIMBS = 1 << 12,     /* in all the numbers to be written as decimals */
    PARALLEL_SQUARE_BITS = 300000,     /* in a polynomial to be squared, or put in a Hankel form */
    PARALLEL_CHARPOLY_SIZE = 32,       /* rows */
    PARALLEL_RELATION_TERMS = 256,     /* for Berlekamp and Massey's search */
    PARALLEL_CYCLES = 3000000          /* where there is a model of the cost */
};

/* The solver. */
enum {
    /* Up to this size, FLINT's own dense solver is the fastest. */
    MAX_CLOSED_FORM_SIZE = 4,

    /* Up to this size, fraction-free elimination is done before lifting is set up. */
    MAX_BAREISS_SIZE = 14,

    /* A pass over a dense matrix takes as long as one over a sparse one with one entry in so many.
     */
    DENSE_ADVANTAGE = 8,

    /* Fewer entries do not repay the table that turns their digits into numerators. */
    MIN_TABLE_ENTRIES = 24
};

/* Lifting is quadratic in the length of the weights, and elimination nearly linear, but with a
 * higher power of the size. */
static inline bool lifting_is_faster(long size, long bits)
{
    return size > MAX_BAREISS_SIZE && (double)bits < pow((double)size, 4) / 10;
}

/* Products and powers of matrices. */
enum {
    /* From this size on, a term of FLINT's dense product costs that fraction of a sparse one. */
    MIN_DENSE_PRODUCT_SIZE = 12,
    DENSE_PRODUCT_ADVANTAGE = 6,

    /* From this size on, balls give a reversible chain's rate sooner than its polynomial does. */
    MIN_ENCLOSED_RATE_SIZE = 96
};

/* A characteristic polynomial takes n^4 short products, which a high power of a small matrix repays
 * by keeping n long numbers in place of n^2. */
static inline bool cayley_hamilton_is_faster(long size, long k)
{
    return size <= 32 && k >= 256 + 16 * size;
}

/* Recurrences. */
enum {
    CYCLES_OF_A_CALL = 35,        /* to GMP, apart from its work on limbs */
    CYCLES_OF_A_SMALL_CALL = 8,   /* if FLINT can keep to single words */
    CYCLES_OF_A_LIMB = 2,         /* in a product with a short factor */
    CYCLES_OF_AN_ANSWER_BIT = 20, /* to reduce a fraction and round it */

    /* Less work than this repays neither a search for a relation nor compiling for lanes. */
    LEAST_PLANNED_CYCLES = 200000,

    /* A short relation is looked for with this share of the cost of doing without it. */
    SHORT_SEARCH_SHARE = 32,

    /* Above this, two squares of half the length beat one, even on one thread. */
    MIN_SPLIT_SQUARE_BITS = 100000
};

/* What may be spent on showing that a result is small, before it is refused as too large. */
#define LAST_RESORT_CYCLES 2e9

/* One step, of so many products of a short weight with a number of that many limbs. */
static inline double step_cycles(double products, double limbs)
{
    double call = limbs < 0.5 ? CYCLES_OF_A_SMALL_CALL : CYCLES_OF_A_CALL;
    return 200 + products * (call + CYCLES_OF_A_LIMB * limbs);
}

/* One term from a relation, whose coefficients have `width` limbs on average. */
static inline double relation_step_cycles(double degree, double limbs, double width)
{
    return 20 + degree * (CYCLES_OF_A_CALL + CYCLES_OF_A_LIMB * limbs * width);
}

/* Berlekamp and Massey's search of that many terms, modulo a few primes. */
static inline double relation_search_cycles(double terms)
{
    return 5e4 + 40 * terms * terms;
}

/* A far term by powers of x modulo a relation. The last square, by FFT, outweighs the others. */
static inline double powering_cycles(double degree, double bits)
{
    double limbs = degree * (1 + bits / 64);
    return 3e4 + 60 * limbs * log2(2 + limbs);
}

/* One number from its residues, by a tree of products. */
static inline double remaindering_cycles(double bits)
{
    double limbs = 2 + bits / 64;
    return 12 * limbs * pow(log2(limbs), 2);
}

#endif
