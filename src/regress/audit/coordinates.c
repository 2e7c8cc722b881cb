#include "regress/audit/coordinates.h"

#include "base/memory.h"
#include "formats/text/cell.h"
#include "regress/rough.h"

#include <stdlib.h>

/* A decimal stands for a value that rounds to it if it has this many digits; and for one that it
 * matches to as many bits as a double keeps through a few operations. */
enum { LEAST_ROUNDED_DIGITS = 4, NOISE_FREE_BITS = 44 };

static void add_leaves(tuple_builder *leaves, emc_label *a)
{
    if (label_kind(a) != EMC_LABEL_TUPLE)
        tuple_builder_give(leaves, label_retain(a));
    else
        for (long i = 0; i < tuple_length(a); i++)
            add_leaves(leaves, tuple_item(a, i));
}

/* Lists the coordinates of all states, and returns how many each has; 0 if they differ in that. */
static long flatten(tuple_builder *leaves, const emc_space *states)
{
    long dimension = 0;
    for (long s = 0; s < emc_space_size(states); s++) {
        add_leaves(leaves, emc_space_label(states, s));
        dimension = s == 0 ? leaves->length : dimension;
        if (leaves->length != (s + 1) * dimension)
            return 0;
    }
    return dimension;
}

static void list_whole_states(tuple_builder *leaves, const emc_space *states, long count)
{
    SCOPED(text_clear) text_buffer text = {0};
    for (long s = 0; s < count; s++) {
        emc_label *state = emc_space_label(states, s);
        bool is_list = label_kind(state) == EMC_LABEL_TUPLE;
        text.length = 0;
        if (is_list)
            text_add_label(&text, state);
        tuple_builder_give(leaves,
                           is_list ? label_string(text.bytes, text.length) : label_retain(state));
    }
}

typedef struct {
    scalar rough;
    emc_label *value;
} ranked_number;

static int ascending(const void *a, const void *b)
{
    return fmpq_cmp(&((const ranked_number *)a)->rough.fraction,
                    &((const ranked_number *)b)->rough.fraction);
}

static emc_status range_init(coordinate_range *range, emc_label *const *value, long count,
                             long stride, emc_context *ctx)
{
    OWNED(emc_space_release) emc_space *distinct = emc_space_range(0);
    for (long s = 0; s < count; s++)
        space_intern(distinct, value[s * stride]);
    long size = emc_space_size(distinct);
    *range = (coordinate_range){emc_space_range(0), size, 0, scalars_new(size)};
    OWNED(deallocate) ranked_number *numbers = allocate(size, sizeof *numbers);
    for (long k = 0; k < size; k++) {
        emc_label *a = emc_space_label(distinct, k);
        if (label_kind(a) != EMC_LABEL_NUMBER)
            continue;
        TRY(rough_fraction(range->rough + range->numbers, label_scalar(a), ctx));
        numbers[range->numbers] = (ranked_number){range->rough[range->numbers], a};
        range->numbers++;
    }
    qsort(numbers, range->numbers, sizeof *numbers, ascending);
    for (long k = 0; k < range->numbers; k++) {
        range->rough[k] = numbers[k].rough;
        space_intern(range->values, numbers[k].value);
    }
    for (long k = 0; range->numbers < size && k < size; k++)
        space_intern(range->values, emc_space_label(distinct, k));
    return EMC_OK;
}

/* The key in `points` of a row of values. One that is out of its range has the rank -1. */
static emc_label *point_of(const state_coordinates *C, emc_label *const *value)
{
    if (C->dimension == 1)
        return label_small(emc_space_find(C->range->values, *value));
    emc_label *point = tuple_new(C->dimension);
    for (long i = 0; i < C->dimension; i++)
        tuple_give(point, i, label_small(emc_space_find(C->range[i].values, value[i])));
    return tuple_seal(point);
}

/* The code of a row of ranks (NULL: zeros) after the move from state a to state b. */
static inline uint64_t translated_code(const state_coordinates *C, const int32_t *rank, long a,
                                       long b)
{
    const int32_t *before = C->rank + a * C->dimension, *after = C->rank + b * C->dimension;
    uint64_t code = 0;
    for (long i = 0; i < C->dimension; i++) {
        long size = C->range[i].size, digit = (rank ? rank[i] : 0L) + after[i] - before[i];
        digit += size * ((digit < 0) - (digit >= size));
        code = code * (uint64_t)size + (uint64_t)digit;
    }
    return code;
}

static emc_label *code_label(uint64_t code)
{
    return label_small((long)(code & LABEL_SMALL_MAX));
}

uint64_t coordinates_difference(const state_coordinates *C, long a, long b)
{
    return translated_code(C, NULL, a, b);
}

long coordinates_translate(const state_coordinates *C, long x, long a, long b)
{
    return emc_space_find(C->codes,
                          code_label(translated_code(C, C->rank + x * C->dimension, a, b)));
}

static emc_status rank_leaves(state_coordinates *C, emc_label *const *leaf, long count,
                              long dimension, emc_context *ctx)
{
    *C = (state_coordinates){dimension,
                             allocate(dimension, sizeof *C->range),
                             allocate(count * dimension, sizeof *C->rank),
                             emc_space_range(0),
                             emc_space_range(0),
                             NULL};
    for (long i = 0; i < dimension; i++)
        TRY(range_init(C->range + i, leaf + i, count, dimension, ctx));
    for (long s = 0; s < count; s++) {
        OWNED(emc_label_release) emc_label *point = point_of(C, leaf + s * dimension);
        for (long i = 0; i < dimension; i++)
            C->rank[s * dimension + i] =
                (int32_t)label_small_value(dimension == 1 ? point : tuple_item(point, i));
        space_intern(C->points, point);
        space_intern(C->codes, code_label(translated_code(C, C->rank + s * dimension, s, s)));
    }
    return EMC_OK;
}

emc_status coordinates_init(state_coordinates *C, const emc_space *states, emc_context *ctx)
{
    long count = emc_space_size(states);
    SCOPED(tuple_builder_clear) tuple_builder leaves = {0}, whole = {0};
    long dimension = flatten(&leaves, states);
    *C = (state_coordinates){0};
    if (dimension > 0)
        TRY(rank_leaves(C, leaves.item, count, dimension, ctx));
    const emc_label *names = emc_space_names(states);
    C->names = names && tuple_length(names) == dimension ? names : NULL;
    if (dimension > 0 && emc_space_size(C->points) == count)
        return EMC_OK;

    coordinates_clear(C);
    C->names = NULL;
    list_whole_states(&whole, states, count);
    TRY(rank_leaves(C, whole.item, count, 1, ctx));
    if (emc_space_size(C->points) < count)
        return fail(ctx, "two states of the chain are written alike, so no draw tells them apart");
    return EMC_OK;
}

void coordinates_clear(state_coordinates *C)
{
    for (long i = 0; i < C->dimension; i++) {
        emc_space_release(C->range[i].values);
        scalars_free(C->range[i].rough, C->range[i].size);
    }
    emc_space_release(C->codes);
    emc_space_release(C->points);
    deallocate(C->rank);
    deallocate(C->range);
}

emc_label *coordinates_of(const state_coordinates *C, long state)
{
    const int32_t *rank = C->rank + state * C->dimension;
    emc_label *values = tuple_new(C->dimension);
    for (long i = 0; i < C->dimension; i++)
        tuple_give(values, i, label_retain(emc_space_label(C->range[i].values, rank[i])));
    return tuple_seal(values);
}

static emc_label *shifted(emc_label *value, long shift)
{
    if (label_kind(value) != EMC_LABEL_NUMBER || scalar_is_real(label_scalar(value)))
        return label_retain(value);
    SCALAR(sum);
    scalar_add(&sum, label_scalar(value), scalar_small(shift));
    return label_take_scalar(&sum);
}

long coordinates_find(const state_coordinates *C, const emc_label *values, long shift)
{
    OWNED(emc_label_release) emc_label *moved = tuple_new(C->dimension);
    for (long i = 0; i < C->dimension; i++)
        tuple_give(moved, i, shifted(tuple_item(values, i), shift));
    OWNED(emc_label_release) emc_label *point = point_of(C, moved->item);
    return emc_space_find(C->points, point);
}

/* How many of the range's numbers are below x, or not above it if `inclusive`. */
static long count_below(const coordinate_range *range, const fmpq_t x, bool inclusive)
{
    long low = 0, high = range->numbers;
    while (low < high) {
        long middle = low + (high - low) / 2;
        if (fmpq_cmp(&range->rough[middle].fraction, x) < inclusive)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* The rank of the one number that a decimal can be a printed form of, or -1. */
static long find_rounded(const coordinate_range *range, const cell *c, const fmpq_t x)
{
    SCOPED(fmpq_clear) fmpq slack = {0, 1}, end = {0, 1};
    if (c->digits >= LEAST_ROUNDED_DIGITS)
        cell_half_unit(&slack, c);
    fmpq_abs(&end, x);
    fmpq_div_2exp(&end, &end, NOISE_FREE_BITS);
    fmpq_add(&slack, &slack, &end);
    fmpq_sub(&end, x, &slack);
    long first = count_below(range, &end, false);
    fmpq_add(&end, x, &slack);
    return count_below(range, &end, true) - first == 1 ? first : -1;
}

/* A real may be written as exactmc prints it. */
static long find_expression(const coordinate_range *range, span field)
{
    for (long k = 0; k < range->numbers; k++) {
        scalar x = label_scalar(emc_space_label(range->values, k));
        SCOPED(text_clear) text_buffer text = {0};
        if (scalar_is_real(x) && text_add_expression(&text, x) && span_is(field, text_view(&text)))
            return k;
    }
    return -1;
}

static long find_boolean(const coordinate_range *range, span field)
{
    bool truth = span_is(field, "true") || span_is(field, "1");
    if (!truth && !span_is(field, "false") && !span_is(field, "0"))
        return -1;
    return emc_space_find(range->values, emc_label_boolean(truth));
}

/* A new label for the number in a field, moved to the one in the range that it stands for; NULL if
 * there is no number. */
static emc_label *read_number(const coordinate_range *range, span field)
{
    span_skip(&field, "≈ ");
    cell parsed;
    if (!cell_parse(&parsed, field))
        return NULL;
    SCOPED(cell_clear) cell c = parsed;
    if (!cell_is_finite(&c))
        return NULL;
    SCOPED(fmpq_clear) fmpq x = {0, 1};
    cell_get_fmpq(&x, &c);
    OWNED(emc_label_release) emc_label *number = label_number(&x);
    bool is_inexact = c.kind == CELL_DECIMAL && emc_space_find(range->values, number) < 0;
    long rank = is_inexact ? find_rounded(range, &c, &x) : -1;
    return rank >= 0 ? label_retain(emc_space_label(range->values, rank)) : TAKE(number);
}

emc_label *range_read(const coordinate_range *range, span field)
{
    OWNED(emc_label_release) emc_label *number = read_number(range, field);
    if (number && emc_space_find(range->values, number) >= 0)
        return TAKE(number);
    OWNED(emc_label_release) emc_label *string = label_string(field.at, span_length(field));
    long rank = emc_space_find(range->values, string);
    rank = rank >= 0 ? rank : find_boolean(range, field);
    rank = rank >= 0 || number ? rank : find_expression(range, field);
    return label_retain(rank >= 0 ? emc_space_label(range->values, rank)
                        : number  ? number
                                  : string);
}
