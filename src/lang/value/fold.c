/* Sums, products and dot products of whole lists. */
#include "lang/value/arithmetic.h"

#include "base/sum.h"

/* The entries of a solved system have nearly the same long denominator, and one gcd with a
 * numerator costs more than all the rest. So a run of such terms is added over a common denominator
 * and reduced once; the runs are then added as a tree. */
typedef struct {
    fmpq run; /* not reduced */
    fmpz_t common, scale;
    tree_sum runs;
} fraction_sum;

enum { RUN_SLACK_BITS = 512 }; /* by which a run's denominator may exceed a term's */

static void fraction_sum_init(fraction_sum *sum)
{
    fmpq_init(&sum->run);
    fmpz_init(sum->common);
    fmpz_init(sum->scale);
    tree_sum_init(&sum->runs);
}

static void end_run(fraction_sum *sum)
{
    fmpq_canonicalise(&sum->run);
    tree_sum_add(&sum->runs, &sum->run);
    fmpq_zero(&sum->run);
}

/* The term need not be reduced. */
static void fraction_sum_add(fraction_sum *sum, const fmpq *term)
{
    fmpq *run = &sum->run;
    if (fmpz_is_zero(&term->num) || fmpz_equal(&term->den, &run->den)) {
        fmpz_add(&run->num, &run->num, &term->num);
        return;
    }
    fmpz_gcd(sum->common, &term->den, &run->den);
    if (fmpz_bits(&run->den) - fmpz_bits(sum->common) > RUN_SLACK_BITS) {
        end_run(sum);
        fmpz_one(sum->common);
    }
    fmpz_divexact(sum->scale, &term->den, sum->common);
    fmpz_divexact(sum->common, &run->den, sum->common);
    fmpz_mul(&run->num, &run->num, sum->scale);
    fmpz_addmul(&run->num, &term->num, sum->common);
    fmpz_mul(&run->den, &run->den, sum->scale);
}

static emc_label *fraction_sum_finish(fraction_sum *sum, emc_context *ctx)
{
    end_run(sum);
    tree_sum_finish(&sum->run, &sum->runs);
    bool fits =
        require_within(ctx, EMC_MAX_BITS, (double)number_bits(&sum->run), "the sum") == EMC_OK;
    emc_label *total = fits ? label_take_number(&sum->run) : NULL;
    fmpq_clear(&sum->run);
    fmpz_clear(sum->common);
    fmpz_clear(sum->scale);
    return total;
}

/* Combines items from..to-1, of which there is one at least, as a balanced tree. */
static emc_label *fold_items(token_kind op, const emc_label *list, long from, long to,
                             emc_context *ctx)
{
    if (to - from == 1)
        return value_arithmetic(TOKEN_TIMES, label_small(1), tuple_item(list, from), ctx);
    long middle = from + (to - from) / 2;
    if (to - from == 2)
        return value_arithmetic(op, tuple_item(list, from), tuple_item(list, middle), ctx);
    emc_label *left = fold_items(op, list, from, middle, ctx);
    emc_label *right = left ? fold_items(op, list, middle, to, ctx) : NULL;
    emc_label *result = right ? value_arithmetic(op, left, right, ctx) : NULL;
    emc_label_release(left);
    emc_label_release(right);
    return result;
}

/* Whether each item is a plain number or a boolean. */
static bool is_exact_vector(const emc_label *list)
{
    for (long i = 0; i < tuple_length(list); i++)
        if (!label_is_immediate(tuple_item(list, i)) &&
            label_kind(tuple_item(list, i)) != EMC_LABEL_NUMBER)
            return false;
    return true;
}

/* NULL unless all the items and partial sums are small integers or booleans. */
static emc_label *small_sum(const emc_label *list)
{
    emc_label *total = label_small(0);
    for (long i = 0; i < tuple_length(list) && total; i++) {
        const emc_label *item = tuple_item(list, i);
        if (!label_is_immediate(item))
            return NULL;
        total = small_arithmetic(TOKEN_PLUS, total, label_small(label_view_number(item).num));
    }
    return total;
}

emc_label *value_sum(const emc_label *list, emc_context *ctx)
{
    emc_label *small = small_sum(list);
    if (small)
        return small;
    if (!is_exact_vector(list))
        return fold_items(TOKEN_PLUS, list, 0, tuple_length(list), ctx);
    fraction_sum sum;
    fraction_sum_init(&sum);
    for (long i = 0; i < tuple_length(list); i++) {
        fmpq term = label_view_number(tuple_item(list, i));
        fraction_sum_add(&sum, &term);
    }
    return fraction_sum_finish(&sum, ctx);
}

/* Each multiplication checks its own size; a hopeless product of integers is also refused at once.
 */
emc_label *value_product(const emc_label *list, emc_context *ctx)
{
    double bits = 0;
    bool integers = true, vanishes = false;
    for (long i = 0; i < tuple_length(list); i++) {
        const emc_label *item = tuple_item(list, i);
        if (!value_is_scalar(item)) {
            context_set_invalid(ctx, "item %ld is %s, not a number", i, label_kind_name(item));
            return NULL;
        }
        fmpq x = value_view_number(item);
        bits += (double)fmpz_bits(&x.num) - 1;
        integers &= label_is_plain(item) && x.den == 1;
        vanishes |= x.num == 0;
    }
    if (tuple_length(list) == 0 || (integers && vanishes))
        return label_small(!vanishes);
    if (integers && require_within(ctx, EMC_MAX_BITS, bits, "the product") != EMC_OK)
        return NULL;
    return fold_items(TOKEN_TIMES, list, 0, tuple_length(list), ctx);
}

static emc_label *exact_dot(const emc_label *u, const emc_label *v, long j, emc_context *ctx)
{
    fraction_sum sum;
    fmpq_t term;
    fraction_sum_init(&sum);
    fmpq_init(term);
    for (long i = 0; i < tuple_length(u); i++) {
        fmpq x = label_view_number(tuple_item(u, i));
        fmpq y = label_view_number(j < 0 ? tuple_item(v, i) : tuple_item(tuple_item(v, i), j));
        if (x.num == 0 || y.num == 0)
            continue;
        fmpz_mul(fmpq_numref(term), &x.num, &y.num);
        fmpz_mul(fmpq_denref(term), &x.den, &y.den);
        fraction_sum_add(&sum, term);
    }
    fmpq_clear(term);
    return fraction_sum_finish(&sum, ctx);
}

static emc_label *inexact_dot(const emc_label *u, const emc_label *v, long j, emc_context *ctx)
{
    emc_label *total = label_small(0);
    for (long i = 0; i < tuple_length(u) && total; i++) {
        const emc_label *y = j < 0 ? tuple_item(v, i) : tuple_item(tuple_item(v, i), j);
        emc_label *term = value_arithmetic(TOKEN_TIMES, tuple_item(u, i), y, ctx), *before = total;
        total = term ? value_arithmetic(TOKEN_PLUS, before, term, ctx) : NULL;
        emc_label_release(term);
        emc_label_release(before);
    }
    return total;
}

emc_label *list_dot(const emc_label *u, const emc_label *v, long j, emc_context *ctx)
{
    return (label_is_plain(u) && label_is_plain(v) ? exact_dot : inexact_dot)(u, v, j, ctx);
}
