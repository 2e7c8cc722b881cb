#include "formula/substitute.h"

#include "base/memory.h"
#include "formula/functions.h"
#include "number/real/operation.h"

/* Past this many bits, the power of a fraction is left as a real, whose sign is cheap. */
enum { MOST_POWER_BITS = 1 << 14 };

void assignment_clear(assignment *a)
{
    scalars_free(a->value, a->size);
    *a = (assignment){0};
}

void assign(assignment *a, long variable, scalar value)
{
    if (variable >= a->size)
        a->value = reallocate(a->value, variable + 1, sizeof *a->value);
    while (a->size <= variable)
        a->value[a->size++] = SCALAR_INFINITY;
    scalar_set(a->value + variable, value);
}

void assignment_set(assignment *a, const assignment *source)
{
    assignment_clear(a);
    for (long s = source->size - 1; s >= 0; s--)
        assign(a, s, source->value[s]);
}

typedef struct {
    ring *R;
    bool to_numbers;
    assignment of_symbol; /* for those that change */
    emc_context *ctx;     /* for questions about numbers; made when it is first needed */
} substitution;

static void substitution_clear(substitution *job)
{
    assignment_clear(&job->of_symbol);
    emc_context_free(job->ctx);
}

static emc_context *scratch_context(substitution *job)
{
    return job->ctx ? job->ctx : (job->ctx = emc_context_new());
}

/* A symbol's value as a quotient, and the greatest power of the symbol that is met. */
typedef struct {
    long symbol, degree;
    scalar top, bottom;
} replacement;

/* p at the values, times each bottom to its degree. That takes no gcd. */
static void horner(scalar *y, scalar p, const replacement *r, long count)
{
    if (count == 0 || scalar_is_zero(p)) {
        scalar_set(y, p);
        return;
    }
    OWNED(emc_vec_release) emc_vec *c = formula_coefficients(p, r->symbol);
    SCALAR(sum);
    SCALAR(scale);
    SCALAR(term);
    formula_raise(&scale, r->bottom, r->degree - (c->length - 1));
    for (long k = c->length - 1; k >= 0; k--) {
        horner(&term, c->at[k], r + 1, count - 1);
        scalar_mul(&sum, sum, r->top);
        scalar_addmul(&sum, term, scale);
        if (k > 0)
            scalar_mul(&scale, scale, r->bottom);
    }
    scalar_swap(y, &sum);
}

static bool is_fit_divisor(substitution *job, scalar x)
{
    bool is_nonzero = !scalar_is_zero(x);
    return (symbolic_type_of(x) || !scalar_is_real(x) ||
            scalar_test(&is_nonzero, x, NONZERO, scratch_context(job)) == EMC_OK) &&
           is_nonzero;
}

static bool replace_symbols(scalar *y, scalar x, substitution *job)
{
    SYMBOLS(used, symbols_of(x));
    SCALAR(top);
    SCALAR(bottom);
    OWNED(deallocate) replacement *r = allocate(used.size, sizeof *r);
    long count = 0;
    formula_split(&top, &bottom, x);
    for (long s = 0; s < used.size; s++) {
        if (!used.has[s] || !is_assigned(&job->of_symbol, s))
            continue;
        scalar value = job->of_symbol.value[s];
        long degree = FLINT_MAX(formula_degree(top, s), formula_degree(bottom, s));
        r[count] = (replacement){s, degree, SCALAR_ZERO, SCALAR_ONE};
        if (scalar_is_real(value) && !symbolic_type_of(value))
            scalar_set(&r[count].top, value);
        else
            formula_split(&r[count].top, &r[count].bottom, value);
        count++;
    }
    horner(&top, top, r, count);
    horner(&bottom, bottom, r, count);
    for (long k = 0; k < count; k++) {
        scalar_clear(&r[k].top);
        scalar_clear(&r[k].bottom);
    }
    if (!is_fit_divisor(job, bottom))
        return false;
    if (count > 0)
        scalar_div(y, top, bottom);
    else
        scalar_set(y, x);
    return formula_is_known(*y);
}

static bool power_of_numbers(scalar *y, scalar base, scalar count, substitution *job)
{
    bool is_long = scalar_is_rational(base) && scalar_is_integer(count) && scalar_bits(base) > 1 &&
                   fmpz_cmp_si(&count.fraction.num, MOST_POWER_BITS / scalar_bits(base)) > 0;
    if (!is_long)
        return scalar_power(y, base, count, scratch_context(job)) == EMC_OK;
    real_operate(y, OPERATION_POWER, base, count);
    return true;
}

/* The symbol's function, of new operands. */
static bool apply_symbol(scalar *y, long s, const scalar *x, substitution *job)
{
    const symbol like = job->R->symbol[s];
    bool is_numeric = job->to_numbers || scalars_are_rational(x, like.operands);
    if (like.kind == SYMBOL_REMAINDER)
        return remainder_entry(y, job->R, x + 1, like.operands - 1, x[0], like.index);
    if (like.kind == SYMBOL_POWER || like.index == OPERATION_POWER) {
        scalar base = x[like.kind == SYMBOL_POWER], exponent = x[like.kind != SYMBOL_POWER];
        return is_numeric ? power_of_numbers(y, base, exponent, job)
                          : formula_whole_power(y, job->R, base, exponent);
    }
    real_function function = like.kind == SYMBOL_EXP ? REAL_EXP : (real_function)like.index;
    if (is_numeric)
        return scalar_function(y, function, x[0], scratch_context(job)) == EMC_OK;
    formula_apply(y, job->R, function, x[0]);
    return true;
}

static bool find_symbol(long s, substitution *job)
{
    SCALAR(value);
    OWNED(emc_vec_release) emc_vec *x = emc_vec_new(job->R->symbol[s].operands);
    for (long k = 0; k < x->length; k++) {
        symbol_operand(x->at + k, job->R, s, k);
        if (!replace_symbols(x->at + k, x->at[k], job))
            return false;
        if (!job->to_numbers)
            formula_adopt(x->at + k, job->R);
    }
    if (!apply_symbol(&value, s, x->at, job) || !formula_is_known(value))
        return false;
    if (formula_as_symbol(value) != s)
        assign(&job->of_symbol, s, value);
    return true;
}

bool formula_substitute(scalar *y, scalar x, const assignment *a)
{
    if (!symbolic_type_of(x) || !formula_is_known(x)) {
        scalar_set(y, x);
        return formula_is_known(x);
    }
    SYMBOLS(used, symbols_within(x));
    SCOPED(substitution_clear) substitution job = {.R = ring_of(x), .to_numbers = true};
    for (long s = 0; s < used.size; s++)
        if (used.has[s] && symbol_is_variable(job.R->symbol + s))
            job.to_numbers &= is_assigned(a, s) && !symbolic_type_of(a->value[s]);
    for (long s = 0; s < used.size; s++) {
        const symbol *at = job.R->symbol + s;
        if (!used.has[s])
            continue;
        if (symbol_is_variable(at) && is_assigned(a, s))
            assign(&job.of_symbol, s, a->value[s]);
        else if (at->kind == SYMBOL_CONSTANT && job.to_numbers)
            assign(&job.of_symbol, s, at->constant);
        else if (at->operands > 0 && !find_symbol(s, &job))
            return false;
    }
    SCALAR(result);
    if (!replace_symbols(&result, x, &job))
        return false;
    if (!job.to_numbers)
        formula_adopt(&result, job.R);
    scalar_swap(y, &result);
    return true;
}

bool formula_put(scalar *y, scalar x, long variable, scalar value)
{
    ASSIGNMENT(a);
    assign(&a, variable, value);
    return formula_substitute(y, x, &a);
}
