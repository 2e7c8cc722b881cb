#include "lang/value/doubt.h"

#include "lang/value/inexact.h"

/* From fewer bits than these, the radius is made too wide to decide anything. */
enum { FEWEST_USEFUL_BITS = 7, HOPELESS_BITS = 64 };

static long magnitude(const fmpq_t x)
{
    return (long)fmpz_bits(fmpq_numref(x)) - (long)fmpz_bits(fmpq_denref(x));
}

static long significant_bits(const emc_label *v)
{
    if (!value_is_rounded(v))
        return value_model_bits(v);
    fmpq x = value_view_number(v), radius = value_view_carried_radius(v);
    return FLINT_MAX(magnitude(&x) - magnitude(&radius), 1);
}

void doubt_include(long *bits, const emc_label *v)
{
    if (!v || label_is_plain(v))
        return;
    if (label_kind(v) == EMC_LABEL_TUPLE) {
        for (long i = 0; i < tuple_length(v); i++)
            doubt_include(bits, tuple_item(v, i));
        return;
    }
    long own = significant_bits(v);
    if (own > 0 && (*bits == 0 || own < *bits))
        *bits = own;
}

/* The radius is (1 + |x|) 2^(-bits/2): it does not vanish where terms have cancelled. */
static emc_label *doubtful_number(emc_label *v, long bits)
{
    fmpq x = value_view_number(v);
    fmpq_t end;
    fmpq_init(end);
    fmpq_abs(end, &x);
    fmpq_add_si(end, end, 1);
    if (bits < FEWEST_USEFUL_BITS)
        fmpq_mul_2exp(end, end, HOPELESS_BITS);
    else
        fmpq_div_2exp(end, end, bits / 2);
    fmpq_add(end, end, &x);
    value_widen(&v, end);
    fmpq_clear(end);
    return v;
}

emc_label *doubt_attach(emc_label *result, long bits, bool spare_integers)
{
    if (!result || bits == 0)
        return result;
    value_kind kind = value_get_kind(result);
    if (kind == VALUE_MODEL)
        return value_rounded_model(result, bits);
    if (kind == VALUE_NUMBER && !value_is_inf(result))
        return spare_integers && label_is_immediate(result) ? result
                                                            : doubtful_number(result, bits);
    if (kind != VALUE_LIST)
        return result;
    emc_label *list = tuple_new(tuple_length(result));
    for (long i = 0; i < tuple_length(result); i++) {
        emc_label *item = label_retain(tuple_item(result, i));
        tuple_give(list, i, doubt_attach(item, bits, spare_integers || item == label_small(0)));
    }
    emc_label_release(result);
    return tuple_seal(list);
}
