/* Long weights as short ones: a link becomes parallel links, one for each digit of its weights. */
#include "linalg/recurrence/lanes/program.h"

#include <flint/fmpz_vec.h>
#include <math.h>

/* Past this many digits, GMP's products are the faster. */
enum { MAX_DIGITS = 24 };

/* Each link gets its own copy of its weights, so a very long series is left to the walk. */
enum { MAX_ENTRIES = 1 << 25 };

/* How many digits of *width bits to cut the weights into, or 0 if there would be too many. More
 * digits mean more stages, but longer and so fewer primes. */
static long choose_digits(long *width, const sparse_mat *M)
{
    long longest = 1, bits = max_bits(M->weight, sparse_entries(M));
    for (long i = 0; i < M->rows; i++)
        longest = FLINT_MAX(longest, M->start[i + 1] - M->start[i]);
    double room = 51 - log2((double)longest), best_cost = INFINITY;
    long best = 0;
    for (long digits = 1; digits <= MAX_DIGITS; digits++) {
        long size = (bits + digits - 1) / digits;
        double prime_bits = room - (double)size, cost = (double)digits / prime_bits;
        if (prime_bits >= MIN_PRIME_BITS + 4 && cost < best_cost) {
            best_cost = cost;
            best = digits;
            *width = size;
        }
    }
    return best;
}

static sparse_mat *digit_matrix(const sparse_mat *M, long shift, long width)
{
    sparse_builder builder;
    sparse_builder_init(&builder, M->rows, sparse_entries(M));
    INTEGER(digit);
    for (long i = 0; i < M->rows; i++) {
        for (long e = M->start[i]; e < M->start[i + 1]; e++) {
            fmpz_abs(digit, M->weight + e);
            fmpz_fdiv_q_2exp(digit, digit, shift);
            fmpz_fdiv_r_2exp(digit, digit, width);
            fmpz_mul_si(digit, digit, fmpz_sgn(M->weight + e));
            sparse_builder_add(&builder, M->column[e], digit);
        }
        sparse_builder_end_row(&builder, M->denominator + i);
    }
    return sparse_builder_finish(&builder, M->columns);
}

/* The scale D stays as it was: a prime that a row's denominator loses to one digit, it keeps with
 * another, or it would divide every weight; and the coefficients are left unreduced. */
static void add_digits(linear_operator *split, const operator_link *link, long digits, long width)
{
    for (long j = 0; j < digits; j++) {
        sparse_mat *part = digit_matrix(link->factor, j * width, width);
        operator_add_link(split, link->from, link->to, link->coefficient, part);
        fmpz *numerator = &split->link[split->links - 1].coefficient.fraction.num;
        fmpz_mul_2exp(numerator, numerator, j * width);
        sparse_release(part);
    }
}

bool operator_init_short(linear_operator *split, const linear_operator *A)
{
    operator_init(split);
    double entries = 0;
    for (const operator_link *link = A->link; link < A->link + A->links; link++) {
        long width = 0, digits = choose_digits(&width, link->factor);
        entries += (double)digits * (double)sparse_entries(link->factor);
        if (digits == 0 || entries > MAX_ENTRIES) {
            operator_clear(split);
            return false;
        }
        if (digits == 1)
            operator_add_link(split, link->from, link->to, link->coefficient, link->factor);
        else
            add_digits(split, link, digits, width);
    }
    return true;
}
