#include "linalg/solve/layers.h"

#include "base/memory.h"
#include "linalg/solve/radix.h"

/* Gives dense storage to the layers that enough of the weights reach. */
static void allocate_dense_layers(layered_mat *layers, const sparse_mat *A)
{
    long *ending = allocate(layers->count, sizeof *ending);
    long entries = sparse_entries(A), size = layers->size;
    for (long e = 0; e < entries && layers->count > 1; e++)
        ending[fmpz_bits(A->weight + e) / DIGIT_BITS]++;
    double dense_work = (double)size * (double)round_to_panels(size) / DENSE_ADVANTAGE;
    for (long k = 0; k < layers->count && (double)entries > dense_work; entries -= ending[k++])
        panel_mat_init(&layers->layer[k].dense[SOLVE_RIGHT], size, size);
    deallocate(ending);
}

static inline void store_digit(digit_layer *layer, entry_list *list, long i, long j, int32_t digit)
{
    if (layer_is_dense(layer))
        *panel_mat_at(&layer->dense[SOLVE_RIGHT], i, j) = digit;
    else if (digit != 0)
        entry_list_add(list, i, j, digit);
}

/* Sends each digit of each weight to its dense layer, or to the list for its sparse one. */
static void distribute_digits(layered_mat *layers, entry_list *lists, const sparse_mat *A,
                              modulus p)
{
    radix_table radix;
    radix_init(&radix, p, layers->count);
    int32_t *digit = allocate(layers->count, sizeof *digit);
    for (long i = 0; i < A->rows; i++) {
        for (long e = A->start[i]; e < A->start[i + 1]; e++) {
            const fmpz *weight = A->weight + e;
            if (!COEFF_IS_MPZ(*weight) && FLINT_ABS(*weight) <= p.prime / 2) {
                store_digit(layers->layer, lists, i, A->column[e], (int32_t)*weight);
                continue;
            }
            long count = radix_digits_for((long)fmpz_bits(weight), p);
            radix_expand(digit, count, weight, &radix);
            for (long k = 0; k < count; k++)
                store_digit(layers->layer + k, lists + k, i, A->column[e], digit[k]);
        }
    }
    deallocate(digit);
    radix_clear(&radix);
}

void layered_mat_init(layered_mat *layers, const sparse_mat *A, long bits, modulus p)
{
    long count = radix_digits_for(bits, p);
    *layers = (layered_mat){A->rows, count, allocate(count, sizeof *layers->layer)};
    entry_list *lists = allocate(count, sizeof *lists);
    allocate_dense_layers(layers, A);
    distribute_digits(layers, lists, A, p);
    for (long k = 0; k < count; k++) {
        digit_layer *layer = layers->layer + k;
        if (layer_is_dense(layer))
            panel_mat_init_transpose(&layer->dense[SOLVE_LEFT], &layer->dense[SOLVE_RIGHT]);
        else
            for (solve_side side = SOLVE_RIGHT; side <= SOLVE_LEFT; side++)
                run_mat_init(&layer->sparse[side], lists + k, side, A->rows, NULL, NULL);
        entry_list_clear(lists + k);
    }
    deallocate(lists);
}

void layered_mat_clear(layered_mat *layers)
{
    for (long k = 0; k < layers->count; k++) {
        for (solve_side side = SOLVE_RIGHT; side <= SOLVE_LEFT; side++) {
            panel_mat_clear(&layers->layer[k].dense[side]);
            run_mat_clear(&layers->layer[k].sparse[side]);
        }
    }
    deallocate(layers->layer);
}

double layered_mat_work(const layered_mat *layers)
{
    double work = 0;
    for (long k = 0; k < layers->count; k++) {
        const panel_mat *dense = &layers->layer[k].dense[SOLVE_RIGHT];
        work += (double)dense->rows * (double)dense->stride / DENSE_ADVANTAGE;
        work += (double)layers->layer[k].sparse[SOLVE_RIGHT].terms;
    }
    return work;
}

void layer_accumulate(int64_t *sum, int64_t *carry, const digit_layer *layer, solve_side side,
                      const int32_t *x, const digit_field *field)
{
    panel_mat_accumulate(sum, carry, &layer->dense[side], x, field);
    run_mat_accumulate(sum, carry, &layer->sparse[side], x, field->p);
}
