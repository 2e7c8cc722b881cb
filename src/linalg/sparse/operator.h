/* A linear operator kept as a network of sparse factors, whose matrix need never be formed.
 *
 * The nodes 0..nodes-1 are vector spaces, and each link leads from a node to a later one through a
 * sparse matrix times a coefficient. The operator is the sum, over the routes from the first node
 * to the last, of the product of their links. So a plain matrix is one link, a product is links in
 * series, a mixture is links in parallel, and a sweep in random order is the lattice of subsets. */
#ifndef LINALG_SPARSE_OPERATOR_H
#define LINALG_SPARSE_OPERATOR_H

#include "linalg/sparse/sparse.h"

typedef struct {
    long from, to;
    scalar coefficient;
    sparse_mat *factor;
} operator_link;

/* Every node lies on a route, and each link is listed after all links into its `from` node. */
typedef struct {
    long nodes;
    long links, capacity;
    operator_link *link;
} linear_operator;

/* Declares an operator with no links, which is cleared when its block is left. */
#define OPERATOR(name) SCOPED(operator_clear) linear_operator name = {0}

/* An operator with no links yet; and one of a single link. Factors are retained. */
void operator_init(linear_operator *A);
void operator_init_sparse(linear_operator *A, sparse_mat *factor);
void operator_clear(linear_operator *A);

void operator_add_link(linear_operator *A, long from, long to, scalar coefficient,
                       sparse_mat *factor);

/* Copies B, times a weight, between two nodes of A. Its inner node k becomes shift + k. */
void operator_splice(linear_operator *A, long first, long last, long shift,
                     const linear_operator *B, scalar weight);

/* The product of `count` >= 1 operators, first to last, and their sum with nonzero weights. */
void operator_init_product(linear_operator *A, const linear_operator *const *factors, long count);
void operator_init_sum(linear_operator *A, const linear_operator *const *terms,
                       const scalar *weights, long count);

/* The product of `count` >= 1 copies of B. */
void operator_init_series(linear_operator *A, const linear_operator *B, long count);

/* Initialises T to the block matrix [[A, C B], [0, B]]; C has A's rows and B's columns. The corner
 * of T^k is the sum of A^i C B^(k-i) over i < k. */
void operator_init_triangular(linear_operator *T, const linear_operator *A, sparse_mat *C,
                              const linear_operator *B);

/* The block matrix with `count` copies of a square B on its diagonal. */
void operator_init_diagonal(linear_operator *D, const linear_operator *B, long count);

long operator_rows(const linear_operator *A);
long operator_columns(const linear_operator *A);
bool operator_is_rational(const linear_operator *A);
bool operator_holds_formula(const linear_operator *A);
/* The stored entries along all links: the multiplications in one application. */
double operator_cost(const linear_operator *A);

/* The matrix if the operator is a single link with coefficient 1, else NULL; borrowed. */
sparse_mat *operator_as_sparse(const linear_operator *A);

/* A row vector flows forward through the links, and a column vector backward. This is the k-th
 * link that it meets, with the node that is read and the one that is written. */
typedef struct {
    const operator_link *link;
    long source, target;
} operator_passage;

operator_passage operator_passage_at(const linear_operator *A, bool forward, long k);
/* For each node, the links that read it; to deallocate. Once they have run, it can be freed. */
long *operator_count_readers(const linear_operator *A, bool forward);
/* For each node of a rational operator, the least integer that clears the denominators on the
 * routes that reach it from the operand. The caller clears this vector. */
fmpz *operator_node_scales(const linear_operator *A, bool forward);

/* y = x A and y = A x, where y may be x. No gcd is taken. */
void operator_apply_left(vector *y, const vector *x, const linear_operator *A);
void operator_apply_right(vector *y, const linear_operator *A, const vector *x);

/* X A and A X, with no matrix on the way taller or wider than X, and the matrix of A itself; unless
 * they are past a limit. */
emc_status operator_multiply_left(sparse_mat **product, const sparse_mat *X,
                                  const linear_operator *A, emc_context *ctx);
emc_status operator_multiply_right(sparse_mat **product, const linear_operator *A,
                                   const sparse_mat *X, emc_context *ctx);
emc_status operator_form(sparse_mat **matrix, const linear_operator *A, emc_context *ctx);

#endif
