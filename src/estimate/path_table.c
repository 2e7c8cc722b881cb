#include "estimate/path_table.h"

#include "base/memory.h"

void inflow_init(inflow *step, sparse_mat *matrix)
{
    *step = (inflow){.matrix = sparse_retain(matrix)};
    sparse_columns_init(&step->into, matrix);
    sparse_row_scales(&step->row_scale, matrix);
}

void inflow_clear(inflow *step)
{
    sparse_release(step->matrix);
    sparse_columns_clear(&step->into);
    vector_clear(&step->row_scale);
}

static path_layer layer_new(long states)
{
    return (path_layer){.keys = emc_space_range(1), .start = allocate(states + 1, sizeof(long))};
}

static void layer_clear(path_layer *layer)
{
    emc_space_release(layer->keys);
    deallocate(layer->start);
    deallocate(layer->key);
    packed_clear(&layer->weights);
}

static long layer_append(path_layer *layer, int32_t key)
{
    layer->key = reserve(layer->key, &layer->key_capacity, layer->entries + 1, sizeof *layer->key);
    layer->key[layer->entries] = key;
    return layer->entries++;
}

void path_table_init(path_table *table, long states)
{
    *table = (path_table){layer_new(states), layer_new(states)};
    layer_append(&table->present, 0);
    packed_one(&table->present.weights);
    table->present.start[1] = 1;
}

void path_table_clear(path_table *table)
{
    layer_clear(&table->present);
    layer_clear(&table->spare);
}

/* Gathers the paths that step into state j, under their old keys. made[key] is one more than the
 * last entry that was made for a key, so it shows whether this state has one yet. `target` is room
 * for an index for each key. */
static void gather(path_layer *next, long *made, int32_t *target, const path_layer *last,
                   const inflow *step, long j)
{
    SCALAR(chance);
    for (long m = step->into.start[j]; m < step->into.start[j + 1]; m++) {
        long i = step->into.row[m], first = last->start[i], count = last->start[i + 1] - first;
        for (long k = 0; k < count; k++) {
            int32_t key = last->key[first + k];
            if (made[key] <= next->start[j])
                made[key] = layer_append(next, key) + 1;
            target[k] = (int32_t)(made[key] - 1);
        }
        scalar_mul(&chance, sparse_weight(step->matrix, step->into.place[m]),
                   vector_weight(&step->row_scale, i));
        packed_addmul(&next->weights, next->entries, target, first, count, chance);
    }
}

static void add_to_keys(path_layer *next, long j, const emc_space *old_keys, scalar gain)
{
    SCALAR(key);
    for (long k = next->start[j]; k < next->entries; k++) {
        scalar_add(&key, label_scalar(emc_space_label(old_keys, next->key[k])), gain);
        next->key[k] = (int32_t)space_intern_integer(next->keys, key);
    }
}

/* The chances in a row add up to the common scale, which so multiplies the total. */
emc_status path_table_step(path_table *table, const inflow *step, const emc_vec *gain,
                           emc_context *ctx)
{
    *table = (path_table){.present = table->spare, .spare = table->present};
    path_layer *next = &table->present, *last = &table->spare;
    emc_space_release(next->keys);
    next->keys = emc_space_range(0);
    next->entries = 0;
    packed_begin(&next->weights, &last->weights, sparse_is_rational(step->matrix),
                 vector_scale(&step->row_scale));
    OWNED(deallocate) long *made = allocate(emc_space_size(last->keys), sizeof *made);
    OWNED(deallocate) int32_t *target = allocate(emc_space_size(last->keys), sizeof *target);
    for (long j = 0; j < step->matrix->columns; j++) {
        if (!scalar_is_infinite(gain->at[j]))
            gather(next, made, target, last, step, j);
        add_to_keys(next, j, last->keys, gain->at[j]);
        next->start[j + 1] = next->entries;
        TRY(require_within(ctx, EMC_MAX_PATHS, (double)next->entries,
                           "the paths, merged by state and sum,"));
    }
    packed_finish(&next->weights);
    return EMC_OK;
}

emc_dist *path_table_keys(const path_table *table)
{
    const path_layer *layer = &table->present;
    OWNED(emc_vec_release) emc_vec *total = emc_vec_new(emc_space_size(layer->keys));
    SCALAR(weight);
    VECTOR(weights);
    for (long k = 0; k < layer->entries; k++) {
        packed_get(&weight, &layer->weights, k);
        scalar_add(total->at + layer->key[k], total->at[layer->key[k]], weight);
    }
    vector_from_vec(&weights, total);
    return dist_from_weights(layer->keys, &weights);
}
