#include "number/packed.h"

#include "base/memory.h"
#include "number/real/computation.h"

#include <string.h>

/* What packed_addmul was told, for the computation to carry out. Its inputs are the weights of the
 * source, and then a factor for each run. */
typedef struct packed_terms {
    struct run {
        long first, count;
        scalar factor;
    } * run;
    int32_t *target; /* of all the runs in turn */
    long runs, run_capacity, targets, target_capacity;
} packed_terms;

static void terms_free(void *data)
{
    packed_terms *terms = data;
    for (long r = 0; r < terms->runs; r++)
        scalar_clear(&terms->run[r].factor);
    deallocate(terms->run);
    deallocate(terms->target);
    deallocate(terms);
}

static void terms_record(packed_terms *terms, const int32_t *target, long first, long count,
                         scalar factor)
{
    terms->run = reserve(terms->run, &terms->run_capacity, terms->runs + 1, sizeof *terms->run);
    terms->run[terms->runs] = (struct run){first, count, SCALAR_ZERO};
    scalar_set(&terms->run[terms->runs++].factor, factor);
    terms->target =
        reserve(terms->target, &terms->target_capacity, terms->targets + count, sizeof *target);
    memcpy(terms->target + terms->targets, target, count * sizeof *target);
    terms->targets += count;
}

static void run_terms(void *sums, routine_arguments given, field *K)
{
    const packed_terms *terms = given.of->data;
    const int32_t *target = terms->target;
    for (long r = 0; r < terms->runs; r++) {
        const void *factor = element(K, given.input, given.of->inputs - terms->runs + r);
        for (long k = 0; k < terms->run[r].count; k++)
            K->addmul(element(K, sums, *target++), factor,
                      element(K, given.input, terms->run[r].first + k), K);
    }
}

static void forget_reals(packed_list *list)
{
    if (list->terms)
        terms_free(TAKE(list->terms));
    computation_release(TAKE(list->reals));
}

void packed_clear(packed_list *list)
{
    forget_reals(list);
    scalar_clear(&list->bound);
    deallocate(list->limb);
    *list = (packed_list){0};
}

void packed_one(packed_list *list)
{
    packed_clear(list);
    *list = (packed_list){.count = 1, .bound = SCALAR_ONE, .width = 1, .limb_capacity = 1};
    list->limb = allocate(1, sizeof *list->limb);
    list->limb[0] = 1;
}

static long limbs_of(scalar n)
{
    return (long)fmpz_size(&n.fraction.num);
}

void packed_begin(packed_list *list, const packed_list *source, bool is_whole, scalar growth)
{
    forget_reals(list);
    list->count = 0;
    list->source = source;
    list->real_lists = is_whole && source->real_lists == 0 ? 0 : source->real_lists + 1;
    if (list->real_lists > 0) {
        list->terms = allocate(1, sizeof *list->terms);
        return;
    }
    scalar_clear(&list->bound);
    scalar_mul(&list->bound, source->bound, growth);
    list->width = limbs_of(source->bound) + limbs_of(growth);
}

static mp_limb_t *limbs_at(const packed_list *list, long k)
{
    return list->limb + k * list->width;
}

/* The sums have as many limbs as a weight of the source and the factor together, and they fit. */
static void addmul_integers(packed_list *list, const int32_t *target, long first, long count,
                            const fmpz_t factor)
{
    long size = limbs_of(list->source->bound);
    mpz_t y;
    mpz_init(y);
    fmpz_get_mpz(y, factor);
    for (long k = 0; k < count; k++) {
        const mp_limb_t *x = limbs_at(list->source, first + k);
        mp_limb_t *sum = limbs_at(list, target[k]);
        for (long l = 0; l < (long)mpz_size(y); l++) {
            mp_limb_t carry = mpn_addmul_1(sum + l, x, size, mpz_getlimbn(y, l));
            mpn_add_1(sum + l + size, sum + l + size, list->width - l - size, carry);
        }
    }
    mpz_clear(y);
}

void packed_addmul(packed_list *list, long length, const int32_t *target, long first, long count,
                   scalar factor)
{
    if (count == 0)
        return;
    if (list->terms) {
        terms_record(list->terms, target, first, count, factor);
    } else {
        list->limb =
            reserve(list->limb, &list->limb_capacity, length * list->width, sizeof *list->limb);
        memset(limbs_at(list, list->count), 0,
               (length - list->count) * list->width * sizeof *list->limb);
        addmul_integers(list, target, first, count, &factor.fraction.num);
    }
    list->count = length;
}

void packed_finish(packed_list *list)
{
    static const routine sums_of_multiples = {
        .run = run_terms, .is_rational = true, .free_data = terms_free};
    const packed_list *source = TAKE(list->source);
    packed_terms *terms = TAKE(list->terms);
    if (!terms)
        return;
    list->reals = computation_new((computation_plan){.routine = &sums_of_multiples,
                                                     .data = terms,
                                                     .inputs = source->count + terms->runs,
                                                     .outputs = list->count,
                                                     .cost = (double)terms->targets});
    for (long k = 0; k < source->count; k++)
        packed_get(list->reals->input + k, source, k);
    for (long r = 0; r < terms->runs; r++)
        scalar_swap(list->reals->input + source->count + r, &terms->run[r].factor);
}

void packed_get(scalar *x, const packed_list *list, long k)
{
    scalar_clear(x);
    if (list->reals)
        computation_get_outputs(x, list->reals, k, 1);
    else
        fmpz_set_ui_array(&x->fraction.num, limbs_at(list, k), list->width);
}

long packed_bits(const packed_list *list)
{
    return list->reals ? list->real_lists * 8 * (long)sizeof(arb_struct) : scalar_bits(list->bound);
}
