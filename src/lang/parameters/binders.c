/* Limits and derivatives. The second argument names a variable, which stands for a new symbol while
 * the first is evaluated, whatever it is elsewhere. */
#include "lang/parameters/parameters.h"

#include "lang/eval/function.h"
#include "lang/value/compare.h"
#include "prove/binding.h"

emc_label *map_numbers(const emc_label *v, scalar_map *f, const void *data, emc_context *ctx)
{
    if (value_is_scalar(v) && !value_is_inf(v)) {
        SCALAR(y);
        return f(&y, value_scalar(v), data, ctx) == EMC_OK ? label_take_scalar(&y) : NULL;
    }
    if (label_kind(v) != EMC_LABEL_TUPLE) {
        context_set_invalid(ctx, "this must be a finite number or a list of them, not %s",
                            value_brief(v).text);
        return NULL;
    }
    OWNED(release) emc_label *list = tuple_new(tuple_length(v));
    for (long i = 0; i < tuple_length(v); i++) {
        emc_label *item = map_numbers(tuple_item(v, i), f, data, ctx);
        if (!item)
            return NULL;
        tuple_give(list, i, item);
    }
    return tuple_seal(TAKE(list));
}

typedef struct {
    machine *m;
    node *body, *name;
    frame *f;
} binder;

static const node *declaration_of(binder b)
{
    return b.name->kind == NODE_DEFINED ? b.name->definition->declaration : NULL;
}

/* What was remembered may depend on the variable. */
static void swap_value(binder b, emc_label **value)
{
    definition *d = b.name->kind == NODE_DEFINED ? b.name->definition : NULL;
    emc_label **place = d ? &d->stand_in : b.f->slot + b.name->slot, *kept = *place;
    *place = *value;
    *value = kept;
    if (d && d->declaration)
        forget_parametric(d->scope);
    else if (d)
        scope_forget(d->scope, 0);
}

/* NULL, with *is_admissible false, if the variable's own condition does not hold. */
static emc_label *evaluate_bound(bool *is_admissible, binder b, const binding *variable)
{
    emc_label *value = label_from_scalar(variable->value), *result = NULL;
    const node *declaration = declaration_of(b);
    node *condition = declaration ? node_second(declaration) : NULL;
    swap_value(b, &value);
    const emc_label *holds = condition ? evaluate_root(b.m, condition) : label_boolean(true);
    *is_admissible = !holds || label_is_true(holds);
    if (label_is_true(holds))
        result = evaluate(b.m, b.body, b.f);
    swap_value(b, &value);
    release(value);
    return result;
}

static emc_status limit_of(scalar *y, scalar x, const void *variable, emc_context *ctx)
{
    return formula_limit(y, x, variable, ctx);
}

static emc_label *find_limit(binder b)
{
    const node *declaration = declaration_of(b);
    binding_kind kind = declaration && !declares_integers(declaration) ? BOUND_FAR : BOUND_LARGE;
    SCOPED(binding_end) binding large = {.kind = kind, .place = SCALAR_ZERO};
    binding_begin(&large, b.m->session->e, b.name->name);
    bool is_admissible;
    OWNED(release) emc_label *value = evaluate_bound(&is_admissible, b, &large);
    if (!is_admissible)
        return fail_at(b.m, b.name->where, "`%s` cannot grow, so there is no limit", b.name->name);
    return value ? map_numbers(value, limit_of, &large, b.m->ctx) : NULL;
}

static emc_status value_at_place(scalar *y, scalar x, const void *data, emc_context *ctx)
{
    const binding *nearby = data;
    TRY(require_known_formula(ctx, x));
    bool exists;
    TRY(put_place(y, &exists, x, nearby));
    if (!exists && formula_put(y, x, nearby->variable, nearby->place))
        return fail_undecided_on(ctx, "at a zero of its denominator the value of", x);
    return exists ? EMC_OK
                  : fail(ctx, "there is no derivative at %s", scalar_brief(nearby->place).text);
}

static emc_status slope_at_place(scalar *y, scalar x, const void *nearby, emc_context *ctx)
{
    SCALAR(slope);
    TRY(formula_derivative(&slope, x, ((const binding *)nearby)->variable, ctx));
    return value_at_place(y, slope, nearby, ctx);
}

static bool require_equal(binder b, const emc_label *one, const emc_label *other, scalar place,
                          const char *otherwise)
{
    bool equal;
    if (!one || !other || values_equal(&equal, one, other, b.m->ctx) != EMC_OK)
        return false;
    if (!equal)
        context_set_invalid(b.m->ctx, "there is no derivative at %s = %s: %s", b.name->name,
                            scalar_brief(place).text, otherwise);
    return equal;
}

/* *slope stays NULL if that side is not admissible. On an edge, where the formula may change, the
 * value there must also be the limit from this side. */
static bool find_slope(emc_label **slope, bool *is_on_edge, binder b, scalar place, int side)
{
    OWNED(release) emc_label *approached = NULL;
    {
        SCOPED(binding_end) binding nearby = {.kind = BOUND_NEARBY, .place = place, .side = side};
        binding_begin(&nearby, b.m->session->e, b.name->name);
        bool is_admissible;
        OWNED(release) emc_label *value = evaluate_bound(&is_admissible, b, &nearby);
        *slope = value ? map_numbers(value, slope_at_place, &nearby, b.m->ctx) : NULL;
        *is_on_edge = nearby.is_on_edge || !is_admissible;
        if (!*slope || !*is_on_edge)
            return *slope || !is_admissible;
        approached = map_numbers(value, value_at_place, &nearby, b.m->ctx);
    }
    OWNED(release) emc_label *there = approached ? evaluate(b.m, b.body, b.f) : NULL;
    return require_equal(b, approached, there, place, "the value jumps");
}

static emc_label *find_derivative(binder b)
{
    OWNED(release) emc_label *at = evaluate(b.m, b.name, b.f), *right = NULL, *left = NULL;
    const node *declaration = declaration_of(b);
    if (!at)
        return NULL;
    if (!value_is_scalar(at) || value_is_inf(at) || (declaration && declares_integers(declaration)))
        return fail_at(b.m, b.name->where, "a derivative is taken by a real variable");
    bool is_on_edge;
    scalar place = value_scalar(at);
    if (!find_slope(&right, &is_on_edge, b, place, 1) ||
        (is_on_edge && !find_slope(&left, &is_on_edge, b, place, -1)) ||
        (left && right && !require_equal(b, left, right, place, "there is a kink")))
        return NULL;
    if (!left && !right)
        return fail_at(b.m, b.name->where, "`%s` cannot vary, so there is no derivative",
                       b.name->name);
    return right ? TAKE(right) : TAKE(left);
}

static emc_label *find(const node *n, binder b)
{
    emc_label *value = n->kind == NODE_LIMIT ? find_limit(b) : find_derivative(b);
    return value ? value : failed_at(b.m, n->where);
}

/* With no parameters about, all questions are on numbers or on the bound variable. */
static emc_label *find_on_numbers(const node *n, binder b)
{
    scope nothing = {.m = b.m};
    SESSION(proof, &nothing);
    while (exploration_next(proof.e)) {
        OWNED(release) emc_label *value = find(n, b);
        if (exploration_end_run(proof.e))
            return TAKE(value);
    }
    return fail_undecided_case(b.m, n->where, NULL, "there are too many cases");
}

/* limit(P, start) is an ordinary call, which shows when the name is no parameter's. */
emc_label *evaluate_binding(machine *m, node *n, frame *f)
{
    binder b = {m, node_second(n), node_second(n)->next, f};
    bool is_parameter = declaration_of(b);
    if (n->kind == NODE_LIMIT && !is_parameter && !b.name->is_bound_here) {
        OWNED(release) emc_label *first = evaluate(m, b.body, f);
        if (!first || value_get_kind(first) == VALUE_MODEL)
            return first ? evaluate_call(m, n, f) : NULL;
    }
    const node *meaning = b.name->kind == NODE_DEFINED ? b.name->definition->body : NULL;
    if (meaning && meaning->is_parametric && !is_parameter)
        return fail_at(m, b.name->where, "`%s` is defined from parameters, so it cannot vary alone",
                       b.name->name);
    return m->session ? find(n, b) : find_on_numbers(n, b);
}
