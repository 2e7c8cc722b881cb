/* Vectors and matrices of rationals. Part of <exactmc.h>.
 *
 * A new one holds zeros, and is NULL for a negative size; fill it before passing it on. Indices
 * count from 0. A setter refuses one that is out of range, and a getter then returns false. Some
 * results, such as hitting times, have infinite entries; no function accepts those. */
#ifndef EXACTMC_VEC_H
#define EXACTMC_VEC_H

emc_vec *emc_vec_new(long length);
emc_vec *emc_vec_retain(emc_vec *v);
void emc_vec_release(emc_vec *v);
long emc_vec_length(const emc_vec *v);

/* Returns false, and leaves x alone, when the entry is infinite or, coming from the language, a
 * real that is not held as a fraction. */
bool emc_vec_get(mpq_t x, const emc_vec *v, long i);
emc_status emc_vec_set(emc_vec *v, long i, const mpq_t x);
emc_status emc_vec_set_si(emc_vec *v, long i, long numerator, unsigned long denominator);

emc_mat *emc_mat_new(long rows, long columns);
emc_mat *emc_mat_retain(emc_mat *A);
void emc_mat_release(emc_mat *A);
long emc_mat_rows(const emc_mat *A);
long emc_mat_columns(const emc_mat *A);

bool emc_mat_get(mpq_t x, const emc_mat *A, long i, long j);
emc_status emc_mat_set(emc_mat *A, long i, long j, const mpq_t x);
emc_status emc_mat_set_si(emc_mat *A, long i, long j, long numerator, unsigned long denominator);

#endif
