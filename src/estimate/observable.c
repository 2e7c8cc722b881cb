/* Observables, and the memory that a chain keeps of the most recent ones. */
#include "estimate/memo.h"

#include "base/memory.h"
#include "linalg/recurrence/power.h"

#include <string.h>

enum { REMEMBERED = 8 };

/* The most recently used comes first. */
typedef struct {
    observable_memo *memo[REMEMBERED];
} memo_list;

void run_memo_clear(run_memo *run)
{
    start_law_release(run->start);
    scaled_vec_clear(&run->first);
    recurrence_free(run->means);
    recurrence_free(run->growth);
    *run = (run_memo){0};
}

/* Takes f over. */
static observable_memo *memo_new(scaled_vec *f)
{
    observable_memo *memo = allocate(1, sizeof *memo);
    memo->references = 1;
    scaled_vec_swap(&memo->f, f);
    fmpq_init(memo->mean);
    fmpq_init(memo->variance);
    fmpq_init(memo->asymptotic_variance);
    return memo;
}

static void memo_release(observable_memo *memo)
{
    if (!memo || --memo->references > 0)
        return;
    scaled_vec_clear(&memo->f);
    fmpq_clear(memo->mean);
    fmpq_clear(memo->variance);
    fmpq_clear(memo->asymptotic_variance);
    scaled_vec_clear(&memo->covariance_row);
    recurrence_free(memo->covariances);
    recurrence_free(memo->thinned);
    run_memo_clear(&memo->run);
    deallocate(memo);
}

static void memo_list_destroy(void *data)
{
    memo_list *list = data;
    for (int i = 0; i < REMEMBERED; i++)
        memo_release(list->memo[i]);
    deallocate(list);
}

static const object_type memo_list_type = {"a chain's observables", memo_list_destroy};

/* The memo for these values, which may be taken over; borrowed from the chain. */
static observable_memo *recall(chain_model model, scaled_vec *f)
{
    emc_label **slot = model.type->memo(model.chain);
    if (!*slot)
        *slot = label_object(&memo_list_type, allocate(1, sizeof(memo_list)));
    observable_memo **recent = ((memo_list *)label_object_data(*slot, &memo_list_type))->memo;
    int i = 0;
    while (i < REMEMBERED && recent[i] && !scaled_vec_equal(&recent[i]->f, f))
        i++;
    if (i == REMEMBERED) {
        memo_release(recent[--i]);
        recent[i] = NULL;
    }
    observable_memo *memo = recent[i] ? recent[i] : memo_new(f);
    memmove(recent + 1, recent, i * sizeof *recent);
    return recent[0] = memo;
}

emc_observable *observable_new(chain_model model, const scaled_vec *f)
{
    scaled_vec values;
    scaled_vec_init_set(&values, f);
    scaled_vec_reduce(&values);
    observable_memo *memo = recall(model, &values);
    scaled_vec_clear(&values);
    memo->references++;
    model.type->retain(model.chain);
    emc_observable *o = allocate(1, sizeof *o);
    *o = (emc_observable){.references = 1, .model = model, .f = &memo->f, .memo = memo};
    return o;
}

emc_observable *emc_observable_retain(emc_observable *f)
{
    f->references++;
    return f;
}

void emc_observable_release(emc_observable *f)
{
    if (!f || --f->references > 0)
        return;
    memo_release(f->memo);
    f->model.type->release(f->model.chain);
    deallocate(f);
}

static emc_status find_moments(emc_observable *f, emc_context *ctx)
{
    observable_memo *memo = f->memo;
    if (memo->knows_moments)
        return EMC_OK;
    scaled_vec u;
    scaled_vec_init(&u, f->f->length);
    emc_status status = f->model.type->mean(memo->mean, f->model.chain, f->f, ctx);
    if (!status)
        status = f->model.type->covariance_row(&u, f->model.chain, f->f, ctx);
    if (!status) {
        scaled_vec_dot(memo->variance, &u, f->f);
        scaled_vec_swap(&memo->covariance_row, &u);
        memo->knows_moments = true;
    }
    scaled_vec_clear(&u);
    return status;
}

emc_status observable_mean(fmpq_t mean, emc_observable *f, emc_context *ctx)
{
    if (!f->memo->knows_moments)
        return f->model.type->mean(mean, f->model.chain, f->f, ctx);
    fmpq_set(mean, f->memo->mean);
    return EMC_OK;
}

emc_status observable_variance(fmpq_t variance, emc_observable *f, emc_context *ctx)
{
    emc_status status = find_moments(f, ctx);
    if (!status)
        fmpq_set(variance, f->memo->variance);
    return status;
}

emc_status observable_covariance_row(const scaled_vec **u, emc_observable *f, emc_context *ctx)
{
    *u = &f->memo->covariance_row;
    return find_moments(f, ctx);
}

/* The Poisson solution w is the Cesaro sum of A^k (f - pi f), so Cov(f, w) is that of the
 * covariances, lag 0 included. */
emc_status observable_asymptotic_variance(fmpq_t variance, emc_observable *f, emc_context *ctx)
{
    observable_memo *memo = f->memo;
    if (!memo->knows_asymptotic_variance) {
        emc_status status = find_moments(f, ctx);
        if (!status && !fmpq_is_zero(memo->variance))
            status =
                f->model.type->poisson_form(memo->asymptotic_variance, f->model.chain, f->f, ctx);
        if (status)
            return status;
        fmpq_mul_2exp(memo->asymptotic_variance, memo->asymptotic_variance, 1);
        fmpq_sub(memo->asymptotic_variance, memo->asymptotic_variance, memo->variance);
        memo->knows_asymptotic_variance = true;
    }
    fmpq_set(variance, memo->asymptotic_variance);
    return EMC_OK;
}

emc_status observable_covariances(recurrence **covariances, emc_observable *f, long thin,
                                  long count, emc_context *ctx)
{
    observable_memo *memo = f->memo;
    recurrence **kept = thin == 1 ? &memo->covariances : &memo->thinned;
    if (!*kept || (thin != 1 && thin != memo->thin)) {
        linear_operator stride;
        emc_status status = find_moments(f, ctx);
        if (!status)
            status =
                operator_init_power(&stride, f->model.type->step(f->model.chain), thin, count, ctx);
        if (status)
            return status;
        recurrence_free(*kept);
        *kept = recurrence_new(&memo->covariance_row, &stride, f->f);
        memo->thin = thin == 1 ? memo->thin : thin;
        operator_clear(&stride);
    }
    *covariances = *kept;
    return EMC_OK;
}
