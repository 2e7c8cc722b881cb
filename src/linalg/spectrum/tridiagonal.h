/* The symmetric eigenproblem in doubles. Nothing here is proved. */
#ifndef LINALG_SPECTRUM_TRIDIAGONAL_H
#define LINALG_SPECTRUM_TRIDIAGONAL_H

double dot_of_doubles(const double *x, const double *y, long n);

/* y += c x. */
void addmul_doubles(double *restrict y, const double *restrict x, double c, long n);

/* The eigenvalues, descending, and an orthonormal row of `vectors` for each. The entries of A are
 * at most 1 in size, and are used up. */
void guess_eigenvectors(double *values, double *vectors, double *A, long n);

#endif
