#include "support/networks.h"

#include "support/test.h"

static long below(long bound)
{
    return random_below(&test_random, bound);
}

emc_status draw_small_law(emc_dist **law, emc_label *x, void *data, emc_context *ctx)
{
    (void)x;
    (void)data;
    emc_label *values = parse_label("[0, 1, 2]");
    emc_vec *weights = draw_start(3);
    emc_status status = emc_dist_new(law, values, weights, ctx);
    emc_vec_release(weights);
    emc_label_release(values);
    return status;
}

/* Other probabilities on the same support, with a long denominator. */
static void lengthen(emc_vec *row)
{
    vector weights = {0};
    vector_from_vec(&weights, row);
    for (long j = 0; j < row->length; j++)
        fmpz_mul_si(weights.numerator + j, weights.numerator + j, 1 + below(1L << 36));
    vector_normalise(&weights);
    vector_get_entries(row->at, &weights, NULL);
    vector_clear(&weights);
}

static void add_stochastic_link(linear_operator *A, long from, long rows, long columns)
{
    bool wide = below(3) == 0;
    sparse_builder builder;
    sparse_builder_init(&builder, rows, rows);
    for (long i = 0; i < rows; i++) {
        emc_vec *row = draw_start(columns);
        if (wide)
            lengthen(row);
        sparse_builder_add_row(&builder, NULL, row->entry, columns);
        emc_vec_release(row);
    }
    sparse_mat *factor = sparse_builder_finish(&builder, columns);
    operator_add_link(A, from, from + 1, SCALAR_ONE, factor);
    sparse_release(factor);
}

static emc_chain *draw_rectangular(long size)
{
    linear_operator step;
    operator_init(&step);
    long links = 2 + below(2);
    for (long node = 0, rows = size; node < links; node++) {
        long columns = node == links - 1 ? size : 1 + below(size + 1);
        add_stochastic_link(&step, node, rows, columns);
        rows = columns;
    }
    return chain_from_operator(NULL, &step, NULL);
}

static emc_chain *draw_factor(long size)
{
    static const chain_kind kinds[] = {CHAIN_SPARSE,    CHAIN_REVERSIBLE, CHAIN_PERIODIC,
                                       CHAIN_TRANSIENT, CHAIN_REDUCIBLE,  CHAIN_ARBITRARY};
    return below(4) == 0 ? draw_rectangular(size) : draw_chain(kinds[below(6)], size);
}

emc_chain *draw_network(long size)
{
    emc_chain *P = draw_factor(size), *Q = draw_factor(size), *C = NULL;
    emc_vec *weights = draw_start(2);
    long form = below(6);
    if (form == 0)
        assert_ok(emc_chain_product(&C, P, Q, test_ctx));
    else if (form == 1)
        assert_ok(emc_mix(&C, (emc_chain *[]){P, Q}, 2, weights, test_ctx));
    else if (form == 2)
        assert_ok(emc_lazy(&C, P, test_ctx));
    else if (form == 3)
        assert_ok(emc_chain_power(&C, P, 2 + below(3), test_ctx));
    else if (form == 4)
        assert_ok(emc_augment(&C, P, draw_small_law, NULL, test_ctx));
    else
        C = draw_rectangular(size);
    emc_vec_release(weights);
    emc_chain_release(P);
    emc_chain_release(Q);
    return C;
}

emc_chain *draw_any_chain(long round)
{
    long size = round % 37 == 36 ? 12 + below(6) : 1 + below(7);
    return round % 2 ? draw_network(size) : draw_chain(round / 2 % CHAIN_KINDS, size);
}
