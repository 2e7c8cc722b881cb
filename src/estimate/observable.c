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
    scalar_clear(&run->delay);
    vector_clear(&run->first);
    recurrence_free(run->means);
    recurrence_free(run->growth);
    *run = (run_memo){0};
}

/* Takes f over. */
static observable_memo *memo_new(vector *f)
{
    observable_memo *memo = allocate(1, sizeof *memo);
    memo->references = 1;
    vector_swap(&memo->f, f);
    memo->mean = memo->variance = memo->asymptotic_variance = SCALAR_ZERO;
    return memo;
}

static void memo_release(observable_memo *memo)
{
    if (!memo || --memo->references > 0)
        return;
    vector_clear(&memo->f);
    scalar_clear(&memo->mean);
    scalar_clear(&memo->variance);
    scalar_clear(&memo->asymptotic_variance);
    vector_clear(&memo->covariance_row);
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
static observable_memo *recall(chain_model model, vector *f)
{
    emc_label **slot = model.type->memo(model.chain);
    if (!*slot)
        *slot = label_object(&memo_list_type, allocate(1, sizeof(memo_list)));
    observable_memo **recent = ((memo_list *)label_object_data(*slot, &memo_list_type))->memo;
    int i = 0;
    while (i < REMEMBERED && recent[i] && !vector_identical(&recent[i]->f, f))
        i++;
    if (i == REMEMBERED) {
        memo_release(recent[--i]);
        recent[i] = NULL;
    }
    observable_memo *memo = recent[i] ? recent[i] : memo_new(f);
    memmove(recent + 1, recent, i * sizeof *recent);
    return recent[0] = memo;
}

emc_observable *observable_new(chain_model model, const vector *f)
{
    VECTOR(values);
    vector_set(&values, f);
    vector_reduce(&values);
    observable_memo *memo = recall(model, &values);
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
    TRY(f->model.type->mean(&memo->mean, f->model.chain, f->f, ctx));
    TRY(f->model.type->covariance_row(&memo->covariance_row, f->model.chain, f->f, ctx));
    vector_dot(&memo->variance, &memo->covariance_row, f->f);
    memo->knows_moments = true;
    return EMC_OK;
}

emc_status observable_mean(scalar *mean, emc_observable *f, emc_context *ctx)
{
    if (!f->memo->knows_moments)
        return f->model.type->mean(mean, f->model.chain, f->f, ctx);
    scalar_set(mean, f->memo->mean);
    return EMC_OK;
}

emc_status observable_variance(scalar *variance, emc_observable *f, emc_context *ctx)
{
    TRY(find_moments(f, ctx));
    scalar_set(variance, f->memo->variance);
    return EMC_OK;
}

emc_status observable_covariance_row(const vector **u, emc_observable *f, emc_context *ctx)
{
    *u = &f->memo->covariance_row;
    return find_moments(f, ctx);
}

/* The Poisson solution w is the Cesaro sum of A^k (f - pi f), so Cov(f, w) is that of the
 * covariances, lag 0 included. */
emc_status observable_asymptotic_variance(scalar *variance, emc_observable *f, emc_context *ctx)
{
    observable_memo *memo = f->memo;
    if (!memo->knows_asymptotic_variance) {
        SCALAR(form);
        TRY(find_moments(f, ctx));
        if (!scalar_is_zero(memo->variance))
            TRY(f->model.type->poisson_form(&form, f->model.chain, f->f, ctx));
        scalar_mul_si(&form, form, 2);
        scalar_sub(&memo->asymptotic_variance, form, memo->variance);
        memo->knows_asymptotic_variance = true;
    }
    scalar_set(variance, memo->asymptotic_variance);
    return EMC_OK;
}

emc_status observable_covariances(recurrence **covariances, emc_observable *f, long thin,
                                  long count, emc_context *ctx)
{
    observable_memo *memo = f->memo;
    recurrence **kept = thin == 1 ? &memo->covariances : &memo->thinned;
    if (!*kept || (thin != 1 && thin != memo->thin)) {
        OPERATOR(stride);
        TRY(find_moments(f, ctx));
        TRY(operator_init_power(&stride, f->model.type->step(f->model.chain), thin, count, ctx));
        recurrence_free(*kept);
        *kept = recurrence_new(&memo->covariance_row, &stride, f->f);
        recurrence_set_shape(*kept, covariance_shape(f));
        memo->thin = thin == 1 ? memo->thin : thin;
    }
    *covariances = *kept;
    return EMC_OK;
}
