/* For a base b, F(n) / b^n is monotone wherever G(n) = F(n + 1) - b F(n) keeps its sign, and G has
 * a term fewer. So the changes of G bracket those of F, which bisection then finds. */
#include "prove/changes.h"

#include "base/memory.h"
#include "formula/functions.h"
#include "number/real/operation.h"

#include <string.h>

enum { MOST_COUNT_BITS = 80, MOST_ORDER = 60, MOST_EXACT_COUNT = 256 };

void power_sum_clear(power_sum *F)
{
    for (long k = 0; k < F->count; k++) {
        scalar_clear(&F->term[k].c);
        scalar_clear(&F->term[k].base);
    }
    deallocate(F->term);
}

emc_status power_sum_add(power_sum *F, scalar c, scalar base, long degree)
{
    long k = 0;
    int order = 1, sign;
    for (; k < F->count; k++) {
        TRY(scalar_compare(&order, base, F->term[k].base, F->ctx));
        order = order ? order : (int)(degree - F->term[k].degree);
        if (order <= 0)
            break;
    }
    if (order != 0) {
        F->term = reserve(F->term, &F->capacity, F->count + 1, sizeof *F->term);
        memmove(F->term + k + 1, F->term + k, (F->count++ - k) * sizeof *F->term);
        F->term[k] = (struct monomial){SCALAR_ZERO, SCALAR_ZERO, degree};
        scalar_set(&F->term[k].base, base);
    }
    scalar_add(&F->term[k].c, F->term[k].c, c);
    TRY(scalar_sign(&sign, F->term[k].c, F->ctx));
    if (sign == 0) {
        scalar_clear(&F->term[k].c);
        scalar_clear(&F->term[k].base);
        memmove(F->term + k, F->term + k + 1, (--F->count - k) * sizeof *F->term);
    }
    return F->count > MOST_ORDER ? EMC_LIMIT : EMC_OK;
}

static emc_status sign_of_term(int *sign, const power_sum *F, scalar n)
{
    SCALAR(sum);
    SCALAR(power);
    SCALAR(factor);
    for (const struct monomial *t = F->term; t < F->term + F->count; t++) {
        if (fmpz_cmp_si(&n.fraction.num, MOST_EXACT_COUNT) > 0 && !scalar_is_one(t->base))
            real_operate(&power, OPERATION_POWER, t->base, n);
        else
            TRY(scalar_power(&power, t->base, n, F->ctx));
        formula_raise(&factor, n, t->degree);
        scalar_mul(&factor, factor, t->c);
        scalar_addmul(&sum, factor, power);
    }
    return scalar_sign(sign, sum, F->ctx);
}

/* G, for the least base. */
static emc_status take_difference(power_sum *G, const power_sum *F)
{
    SCALAR(c);
    SCALAR(gap);
    for (const struct monomial *t = F->term; t < F->term + F->count; t++) {
        scalar_sub(&gap, t->base, F->term->base);
        scalar_mul(&c, t->c, gap);
        TRY(power_sum_add(G, c, t->base, t->degree));
        scalar_mul(&c, t->c, t->base);
        for (long j = t->degree - 1; j >= 0; j--) {
            scalar_mul_si(&c, c, j + 1);
            scalar_div_si(&c, c, t->degree - j);
            TRY(power_sum_add(G, c, t->base, j));
        }
    }
    return EMC_OK;
}

/* Adds each n in (low, high] whose sign is not that at n - 1, given that F is monotone there. */
static emc_status bisect(number_list *changes, const power_sum *F, scalar low, int at_low,
                         scalar high, int at_high)
{
    if (at_low == at_high)
        return EMC_OK;
    SCALAR(middle);
    int at_middle;
    fmpz_add(&middle.fraction.num, &low.fraction.num, &high.fraction.num);
    fmpz_fdiv_q_2exp(&middle.fraction.num, &middle.fraction.num, 1);
    if (scalar_identical(middle, low)) {
        number_list_add(changes, high);
        return EMC_OK;
    }
    TRY(sign_of_term(&at_middle, F, middle));
    TRY(bisect(changes, F, low, at_low, middle, at_middle));
    return bisect(changes, F, middle, at_middle, high, at_high);
}

/* Past the last change of G, F moves steadily to the sign of its greatest term, and stays there. */
emc_status find_sign_changes(number_list *changes, const power_sum *F)
{
    if (F->count == 0 || (F->count == 1 && F->term->degree == 0))
        return EMC_OK;
    POWER_SUM(G, F->ctx);
    NUMBER_LIST(turns);
    SCALAR(low);
    SCALAR(high);
    int at_low, at_high, at_last;
    TRY(take_difference(&G, F));
    TRY(find_sign_changes(&turns, &G));
    TRY(sign_of_term(&at_low, F, low));
    TRY(scalar_sign(&at_last, F->term[F->count - 1].c, F->ctx));
    for (long k = 0; k < turns.count || at_low != at_last; k++) {
        scalar_mul_si(&high, low, 2);
        scalar_add(&high, high, SCALAR_ONE);
        if (k < turns.count)
            scalar_set(&high, turns.at[k]);
        if (scalar_bits(high) > MOST_COUNT_BITS)
            return EMC_LIMIT;
        TRY(sign_of_term(&at_high, F, high));
        TRY(bisect(changes, F, low, at_low, high, at_high));
        scalar_swap(&low, &high);
        at_low = at_high;
    }
    return EMC_OK;
}
