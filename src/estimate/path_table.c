#include "estimate/path_table.h"

#include "base/memory.h"

#include <flint/fmpz_vec.h>

void inflow_init(inflow *step, sparse_mat *matrix)
{
    step->matrix = sparse_retain(matrix);
    sparse_columns_init(&step->into, matrix);
    sparse_init_row_scales(&step->row_scale, matrix);
}

void inflow_clear(inflow *step)
{
    sparse_release(step->matrix);
    sparse_columns_clear(&step->into);
    scaled_vec_clear(&step->row_scale);
}

static void layer_init(path_layer *layer, long states)
{
    *layer = (path_layer){.keys = emc_space_range(1), .width = 1};
    layer->start = allocate(states + 1, sizeof *layer->start);
    fmpz_one(layer->bound);
}

static void layer_clear(path_layer *layer)
{
    emc_space_release(layer->keys);
    deallocate(layer->start);
    deallocate(layer->key);
    deallocate(layer->weight);
    fmpz_clear(layer->bound);
}

static mp_limb_t *layer_weight(const path_layer *layer, long k)
{
    return layer->weight + k * layer->width;
}

/* A new entry, of weight 0. */
static long layer_append(path_layer *layer, long key)
{
    long k = layer->entries++;
    layer->key = reserve(layer->key, &layer->key_capacity, k + 1, sizeof *layer->key);
    layer->weight =
        reserve(layer->weight, &layer->limb_capacity, (k + 1) * layer->width, sizeof(mp_limb_t));
    layer->key[k] = (int32_t)key;
    mpn_zero(layer_weight(layer, k), layer->width);
    return k;
}

void path_table_init(path_table *table, long states)
{
    layer_init(&table->present, states);
    layer_init(&table->spare, states);
    layer_append(&table->present, 0);
    table->present.weight[0] = 1;
    table->present.start[1] = 1;
}

void path_table_clear(path_table *table)
{
    layer_clear(&table->present);
    layer_clear(&table->spare);
}

/* sum += x * y, where the sum has at least as many limbs as x and y together, and the result fits.
 */
static void add_product(mp_limb_t *sum, long width, const mp_limb_t *x, long size, const mpz_t y)
{
    for (long l = 0; l < (long)mpz_size(y); l++) {
        mp_limb_t carry = mpn_addmul_1(sum + l, x, size, mpz_getlimbn(y, l));
        mpn_add_1(sum + l + size, sum + l + size, width - l - size, carry);
    }
}

/* Gathers the paths that step into state j, under their old keys. made[key] is one more than the
 * last entry that was made for a key, so it shows whether this state has one yet. */
static void gather(path_layer *next, long *made, const path_layer *last, const inflow *step, long j)
{
    long size = fmpz_size(last->bound);
    fmpz_t product;
    mpz_t chance;
    fmpz_init(product);
    mpz_init(chance);
    for (long m = step->into.start[j]; m < step->into.start[j + 1]; m++) {
        long i = step->into.row[m];
        fmpz_mul(product, step->matrix->weight + step->into.place[m],
                 step->row_scale.numerator + i);
        fmpz_get_mpz(chance, product);
        for (long k = last->start[i]; k < last->start[i + 1]; k++) {
            long key = last->key[k];
            if (made[key] <= next->start[j])
                made[key] = layer_append(next, key) + 1;
            add_product(layer_weight(next, made[key] - 1), next->width, layer_weight(last, k), size,
                        chance);
        }
    }
    fmpz_clear(product);
    mpz_clear(chance);
}

static void add_to_keys(path_layer *next, long j, const emc_space *old_keys, const fmpz_t gain)
{
    fmpz_t key;
    fmpz_init(key);
    for (long k = next->start[j]; k < next->entries; k++) {
        fmpq old = label_view_number(emc_space_label(old_keys, next->key[k]));
        fmpz_add(key, &old.num, gain);
        next->key[k] = (int32_t)space_intern_integer(next->keys, key);
    }
    fmpz_clear(key);
}

emc_status path_table_step(path_table *table, const inflow *step, const fmpz *gain,
                           emc_context *ctx)
{
    path_layer last = table->present, next = table->spare;
    emc_space_release(next.keys);
    next.keys = emc_space_range(0);
    next.entries = 0;
    /* The chances in a row add up to the common denominator, which so multiplies the total. */
    fmpz_mul(next.bound, last.bound, step->row_scale.denominator);
    next.width = fmpz_size(last.bound) + fmpz_size(step->row_scale.denominator);
    long *made = allocate(emc_space_size(last.keys), sizeof *made);
    emc_status status = EMC_OK;
    for (long j = 0; status == EMC_OK && j < step->matrix->columns; j++) {
        if (fmpz_sgn(gain + j) >= 0)
            gather(&next, made, &last, step, j);
        add_to_keys(&next, j, last.keys, gain + j);
        next.start[j + 1] = next.entries;
        status = require_within(ctx, EMC_MAX_PATHS, (double)next.entries,
                                "the paths, merged by state and sum,");
    }
    deallocate(made);
    *table = (path_table){.present = next, .spare = last};
    return status;
}

long path_table_bits(const path_table *table)
{
    return (long)fmpz_bits(table->present.bound);
}

emc_dist *path_table_keys(const path_table *table)
{
    const path_layer *layer = &table->present;
    fmpz *total = _fmpz_vec_init(emc_space_size(layer->keys));
    fmpz_t weight;
    fmpz_init(weight);
    for (long k = 0; k < layer->entries; k++) {
        fmpz_set_ui_array(weight, layer_weight(layer, k), layer->width);
        fmpz_add(total + layer->key[k], total + layer->key[k], weight);
    }
    fmpz_clear(weight);
    emc_dist *law =
        dist_from_weights(layer->keys, &(vector){emc_space_size(layer->keys), total, {1}, NULL});
    _fmpz_vec_clear(total, emc_space_size(layer->keys));
    return law;
}
