/* usage: formula_baseline FILE
 * Solves A x = b over the rational functions with FLINT alone, and reduces each entry. The file has
 * "rows variables" and then [A b] row by row, as polynomials in x1, x2, ... with no spaces. Prints
 * the last entry. The benchmark writes the file, so it is not checked. */
#include <stdio.h>
#include <stdlib.h>

#include <gmp.h>

#include <flint/fmpz_mpoly.h>
#include <flint/fmpz_poly.h>
#include <flint/fmpz_poly_mat.h>

typedef struct {
    long n;
    fmpz_mpoly_ctx_t ring;
    fmpz_mpoly_struct *entries;
    fmpz_mpoly_t top, bottom; /* of the entry that was reduced last */
} problem;

static fmpz_mpoly_struct *at(const problem *p, long i, long j)
{
    return p->entries + i * (p->n + 1) + j;
}

static void solve_in_one_variable(problem *p)
{
    fmpz_poly_mat_t A, b, x;
    fmpz_poly_struct part[4], *det = part, *common = part + 1, *top = part + 2, *bottom = part + 3;
    for (int k = 0; k < 4; k++)
        fmpz_poly_init(part + k);
    fmpz_poly_mat_init(A, p->n, p->n);
    fmpz_poly_mat_init(b, p->n, 1);
    fmpz_poly_mat_init(x, p->n, 1);
    for (long i = 0; i < p->n; i++) {
        for (long j = 0; j < p->n; j++)
            fmpz_mpoly_get_fmpz_poly(fmpz_poly_mat_entry(A, i, j), at(p, i, j), 0, p->ring);
        fmpz_mpoly_get_fmpz_poly(fmpz_poly_mat_entry(b, i, 0), at(p, i, p->n), 0, p->ring);
    }
    fmpz_poly_mat_solve(x, det, A, b);
    for (long i = 0; i < p->n; i++) {
        fmpz_poly_gcd(common, fmpz_poly_mat_entry(x, i, 0), det);
        fmpz_poly_div(top, fmpz_poly_mat_entry(x, i, 0), common);
        fmpz_poly_div(bottom, det, common);
    }
    fmpz_mpoly_set_fmpz_poly(p->top, top, 0, p->ring);
    fmpz_mpoly_set_fmpz_poly(p->bottom, bottom, 0, p->ring);
}

/* Bareiss's elimination leaves the determinant as the last pivot. */
static void solve_in_several(problem *p)
{
    long n = p->n;
    fmpz_mpoly_t sum, term;
    fmpz_mpoly_init(sum, p->ring);
    fmpz_mpoly_init(term, p->ring);
    for (long k = 0; k < n - 1; k++)
        for (long i = k + 1; i < n; i++)
            for (long j = k + 1; j <= n; j++) {
                fmpz_mpoly_mul(sum, at(p, i, j), at(p, k, k), p->ring);
                fmpz_mpoly_mul(term, at(p, i, k), at(p, k, j), p->ring);
                fmpz_mpoly_sub(k > 0 ? sum : at(p, i, j), sum, term, p->ring);
                if (k > 0)
                    fmpz_mpoly_divides(at(p, i, j), sum, at(p, k - 1, k - 1), p->ring);
            }
    const fmpz_mpoly_struct *det = at(p, n - 1, n - 1);
    for (long i = n - 2; i >= 0; i--) {
        fmpz_mpoly_mul(sum, at(p, i, n), det, p->ring);
        for (long j = i + 1; j < n; j++) {
            fmpz_mpoly_mul(term, at(p, i, j), at(p, j, n), p->ring);
            fmpz_mpoly_sub(sum, sum, term, p->ring);
        }
        fmpz_mpoly_divides(at(p, i, n), sum, at(p, i, i), p->ring);
    }
    for (long i = 0; i < n; i++) {
        fmpz_mpoly_gcd(term, at(p, i, n), det, p->ring);
        fmpz_mpoly_divides(p->top, at(p, i, n), term, p->ring);
        fmpz_mpoly_divides(p->bottom, det, term, p->ring);
    }
}

int main(int argc, char **argv)
{
    static problem p;
    static char word[1 << 16], count[32];
    if (argc != 2 || !freopen(argv[1], "r", stdin) || scanf("%65535s %31s", word, count) != 2)
        return 2;
    p.n = atol(word);
    fmpz_mpoly_ctx_init(p.ring, atol(count), ORD_LEX);
    fmpz_mpoly_init(p.top, p.ring);
    fmpz_mpoly_init(p.bottom, p.ring);
    p.entries = flint_malloc(p.n * (p.n + 1) * sizeof *p.entries);
    for (long k = 0; k < p.n * (p.n + 1); k++) {
        fmpz_mpoly_init(p.entries + k, p.ring);
        if (scanf("%65535s", word) != 1 ||
            fmpz_mpoly_set_str_pretty(p.entries + k, word, NULL, p.ring))
            return 2;
    }
    (atol(count) == 1 ? solve_in_one_variable : solve_in_several)(&p);
    printf("(%s)/(%s)\n", fmpz_mpoly_get_str_pretty(p.top, NULL, p.ring),
           fmpz_mpoly_get_str_pretty(p.bottom, NULL, p.ring));
    return 0;
}
