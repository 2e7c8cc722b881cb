#include "formats/decimals/row.h"

#include "base/memory.h"

#include <flint/fmpz_vec.h>
#include <flint/ulong_extras.h>

void integer_row_clear(integer_row *row)
{
    _fmpz_vec_zero(row->weight, row->capacity);
    deallocate(row->weight);
    fmpz_clear(row->denominator);
    fmpz_clear(row->sum);
    fmpz_clear(row->factor);
}

static void make_room(integer_row *row, long count)
{
    long before = row->capacity;
    row->weight = reserve(row->weight, &row->capacity, FLINT_MAX(count, 1), sizeof(fmpz));
    for (long k = before; k < row->capacity; k++)
        fmpz_init(row->weight + k);
}

/* Whether d is known at a glance to divide the common denominator. */
static bool plainly_divides(fmpz d, fmpz common)
{
    return d == 1 || d == common || (!COEFF_IS_MPZ(d) && !COEFF_IS_MPZ(common) && common % d == 0);
}

/* Sets the denominator to that of the fractions, and finds the lowest place of the decimals. */
static emc_status find_scale(integer_row *row, long *lowest, const cell *cells, long count,
                             emc_context *ctx)
{
    long highest = *lowest = 0;
    fmpz_one(row->denominator);
    for (const cell *c = cells; c < cells + count; c++) {
        if (c->numerator == 0)
            continue;
        *lowest = FLINT_MIN(*lowest, c->exponent);
        highest = FLINT_MAX(highest, c->exponent);
        if (plainly_divides(c->denominator, *row->denominator))
            continue;
        fmpz_lcm(row->denominator, row->denominator, &c->denominator);
        /* Each further lcm costs more, so stop as soon as the row is sure to be refused. */
        if ((double)fmpz_bits(row->denominator) * (double)count / 8 >
            (double)ctx->limit[EMC_MAX_MEMORY])
            break;
    }
    double bits = (double)fmpz_bits(row->denominator) + 3.33 * (double)(highest - *lowest);
    row->bits += bits * (double)count;
    return require_within(ctx, EMC_MAX_MEMORY, row->bits / 8, "the matrix in the file");
}

/* The usual case, in which the weight is a small integer. */
static bool find_small_weight(fmpz *weight, const cell *c, fmpz common, long lowest)
{
    if (COEFF_IS_MPZ(c->numerator) || COEFF_IS_MPZ(common) || c->exponent - lowest > WORD_DIGITS)
        return false;
    fmpz factor = c->denominator == common ? 1 : common / c->denominator;
    return !__builtin_mul_overflow(c->numerator, factor, weight) &&
           !__builtin_mul_overflow(*weight, n_pow(10, (ulong)(c->exponent - lowest)), weight) &&
           *weight <= COEFF_MAX;
}

static void set_large_weight(fmpz_t weight, integer_row *row, const cell *c, long lowest)
{
    power_of_ten(row->factor, c->exponent - lowest);
    fmpz_mul(weight, &c->numerator, row->factor);
    if (!fmpz_equal(&c->denominator, row->denominator)) {
        fmpz_divexact(row->factor, row->denominator, &c->denominator);
        fmpz_mul(weight, weight, row->factor);
    }
}

emc_status integer_row_set(integer_row *row, const cell *cells, long count, emc_context *ctx)
{
    long lowest;
    TRY(find_scale(row, &lowest, cells, count, ctx));
    make_room(row, count);
    fmpz_zero(row->sum);
    ulong high = 0, low = 0; /* the sum of the small weights */
    for (long k = 0; k < count; k++) {
        fmpz small = 0;
        if (cells[k].numerator == 0 ||
            find_small_weight(&small, cells + k, *row->denominator, lowest)) {
            fmpz_clear(row->weight + k);
            row->weight[k] = small;
            high += __builtin_add_overflow(low, (ulong)small, &low);
        } else {
            set_large_weight(row->weight + k, row, cells + k, lowest);
            fmpz_add(row->sum, row->sum, row->weight + k);
        }
    }
    fmpz_set_uiui(row->factor, high, low);
    fmpz_add(row->sum, row->sum, row->factor);
    power_of_ten(row->factor, -lowest);
    fmpz_mul(row->denominator, row->denominator, row->factor);
    return EMC_OK;
}

emc_status integer_row_from_grid(integer_row *row, const grid *g, long i, emc_context *ctx)
{
    return integer_row_set(row, g->cells + g->start[i], g->start[i + 1] - g->start[i], ctx);
}

void integer_row_append(sparse_builder *builder, const integer_row *row, const cell *cells,
                        long count, bool normalise)
{
    for (long k = 0; k < count; k++)
        sparse_builder_add(builder, cells[k].column, row->weight + k);
    sparse_builder_end_row(builder, normalise ? row->sum : row->denominator);
}

void generator_row_excess(fmpz_t excess, const integer_row *row, const cell *cells, long count)
{
    fmpz_set(excess, row->sum);
    for (long k = 0; k < count; k++)
        if (cells[k].column == cells[k].row)
            fmpz_submul_ui(excess, row->weight + k, 2);
}
