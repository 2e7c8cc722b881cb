#include "support/chains.h"

#include "base/memory.h"
#include "support/test.h"

#include <flint/fmpz_mat.h>

static long below(long bound)
{
    return random_below(&test_random, bound);
}

static void add_weight(fmpz_mat_t W, long i, long j)
{
    fmpz_add_ui(fmpz_mat_entry(W, i, j), fmpz_mat_entry(W, i, j), 1 + below(9));
}

/* A ring through the states first..end-1, and a few more transitions among them. */
static void add_class(fmpz_mat_t W, long first, long end)
{
    for (long i = first; i < end; i++) {
        add_weight(W, i, i + 1 < end ? i + 1 : first);
        for (long k = below(3); k > 0; k--)
            add_weight(W, i, first + below(end - first));
    }
}

/* Each of the states from `first` on leads to an earlier one, and perhaps anywhere. */
static void add_transient(fmpz_mat_t W, long first, long size)
{
    for (long i = first; i < size; i++) {
        add_weight(W, i, below(i));
        for (long k = below(4); k > 0; k--)
            add_weight(W, i, below(size));
    }
}

/* State i is in the cyclic class i mod period, and the states of one cycle join them all. */
static void add_periodic(fmpz_mat_t W, long size)
{
    long period = size < 2 ? 1 : 2 + below(FLINT_MIN(size - 1, 3));
    for (long i = 0; i < size; i++)
        for (long j = (i + 1) % period; j < size; j += period)
            if (i < period || j < period || below(2))
                add_weight(W, i, j);
}

static void add_reversible(fmpz_mat_t W, long size)
{
    add_class(W, 0, size);
    for (long i = 0; i < size; i++) {
        for (long j = 0; j < i; j++) {
            fmpz_add(fmpz_mat_entry(W, i, j), fmpz_mat_entry(W, i, j), fmpz_mat_entry(W, j, i));
            fmpz_set(fmpz_mat_entry(W, j, i), fmpz_mat_entry(W, i, j));
        }
    }
}

static void add_dense(fmpz_mat_t W, long size, bool wide)
{
    fmpz_t bound;
    fmpz_init(bound);
    fmpz_set_str(bound, wide ? "9999999999999999999999999" : "9", 10);
    for (long i = 0; i < size; i++) {
        for (long j = 0; j < size; j++) {
            random_fmpz_below(fmpz_mat_entry(W, i, j), &test_random, bound);
            fmpz_add_ui(fmpz_mat_entry(W, i, j), fmpz_mat_entry(W, i, j), 1);
        }
    }
    fmpz_clear(bound);
}

/* At least `fewest` closed classes if there is room, and exactly one if that is 1. */
static void add_reducible(fmpz_mat_t W, long size, long fewest)
{
    long closed = fewest == 1 ? 1 : FLINT_MIN(size, fewest + below(2)), first = 0;
    for (long spare = size - closed - (fewest == 1 && size > 1); closed > 0; closed--) {
        long extra = below(spare / closed + 1);
        add_class(W, first, first + 1 + extra);
        first += 1 + extra;
        spare -= extra;
    }
    add_transient(W, first, size);
}

static void draw_weights(fmpz_mat_t W, chain_kind kind, long size)
{
    if (kind == CHAIN_SPARSE)
        add_class(W, 0, size);
    else if (kind == CHAIN_REVERSIBLE)
        add_reversible(W, size);
    else if (kind == CHAIN_PERIODIC)
        add_periodic(W, size);
    else if (kind == CHAIN_TRANSIENT || kind == CHAIN_REDUCIBLE)
        add_reducible(W, size, kind == CHAIN_TRANSIENT ? 1 : 2);
    else if (kind != CHAIN_ARBITRARY)
        add_dense(W, size, kind == CHAIN_WIDE);
    for (long i = 0; kind == CHAIN_ARBITRARY && i < size; i++)
        for (long k = below(3); k >= 0; k--)
            add_weight(W, i, below(size));
}

static emc_chain *take_matrix(emc_mat *matrix)
{
    emc_chain *P = NULL;
    assert_ok(emc_chain_new(&P, matrix, NULL, test_ctx));
    emc_mat_release(matrix);
    return P;
}

emc_chain *draw_chain(chain_kind kind, long size)
{
    size = kind == CHAIN_ONE_STATE ? 1 : size;
    fmpz_mat_t W;
    fmpz_mat_init(W, size, size);
    draw_weights(W, kind, size);
    long *place = allocate(size, sizeof *place);
    for (long i = 0; i < size; i++) {
        long j = below(i + 1);
        place[i] = place[j];
        place[j] = i;
    }
    emc_mat *matrix = emc_mat_new(size, size);
    fmpz_t sum;
    fmpz_init(sum);
    for (long i = 0; i < size; i++) {
        fmpz_zero(sum);
        for (long j = 0; j < size; j++)
            fmpz_add(sum, sum, fmpz_mat_entry(W, i, j));
        for (long j = 0; j < size; j++)
            fmpq_set_fmpz_frac(mat_entry(matrix, place[i], place[j]), fmpz_mat_entry(W, i, j), sum);
    }
    fmpz_clear(sum);
    deallocate(place);
    fmpz_mat_clear(W);
    return take_matrix(matrix);
}

emc_vec *draw_start(long size)
{
    vector weights = {0};
    vector_zeros(&weights, size);
    for (long k = below(size + 1); k >= 0; k--)
        fmpz_set_si(weights.numerator + below(size), 1 + below(9));
    vector_normalise(&weights);
    emc_vec *start = vector_to_vec(&weights, NULL);
    vector_clear(&weights);
    return start;
}

emc_chain *parse_chain(const char *text)
{
    return take_matrix(parse_mat(text));
}

emc_mat *dense_matrix(emc_chain *P)
{
    emc_mat *matrix = NULL;
    assert_ok(emc_chain_matrix(&matrix, P, test_ctx));
    return matrix;
}

void check_same_matrix(const char *file, int line, emc_mat *got, emc_mat *want)
{
    ck_assert_msg(emc_mat_rows(got) == emc_mat_rows(want) &&
                      emc_mat_columns(got) == emc_mat_columns(want) &&
                      fmpq_mat_equal(got->entries, want->entries),
                  "%s:%d: the matrices differ", file, line);
    emc_mat_release(got);
    emc_mat_release(want);
}

void check_same_vector(const char *file, int line, emc_vec *got, emc_vec *want)
{
    check_vec_eq(file, line, got, want);
    emc_vec_release(got);
    emc_vec_release(want);
}
