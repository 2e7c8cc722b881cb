#include "builtins/polynomial.h"

#include "builtins/models.h"
#include "formula/formula.h"
#include "label/space.h"
#include "linalg/dense/matrix.h"

static long value_count(state_layout layout)
{
    return layout.values ? emc_space_size(layout.values) : 1;
}

static const char *latent_name(state_layout layout)
{
    return layout.place == LATENT_FIRST ? "t" : "z";
}

/* The state of finite value x and the number z, which lasts as long as the call. */
static emc_label *state_at(call *c, state_layout layout, long x, scalar z)
{
    emc_label *latent = label_from_scalar(z);
    if (layout.place == LATENT_ALONE)
        return call_keep(c, latent);
    emc_label *value = emc_space_label(layout.values, x);
    if (layout.place == LATENT_FIRST)
        return call_keep(c, state_with_first(latent, value));
    return call_keep(c, emc_label_tuple((emc_label *[]){value, call_keep(c, latent)}, 2));
}

/* What function i gives at each finite value. */
static emc_label *tabulate(call *c, long i, state_layout layout, scalar z)
{
    emc_label *table = call_keep(c, tuple_new(value_count(layout)));
    for (long x = 0; x < value_count(layout) && !c->status; x++)
        tuple_give(table, x, call_apply(c, i, state_at(c, layout, x, z)));
    return c->status || arg_check(c, i, require_label_size(c->ctx, tuple_seal(table))) ? NULL
                                                                                       : table;
}

static void refuse_result(call *c, long i, const char *wanted, const emc_label *result,
                          const emc_label *state)
{
    SCOPED(text_clear) text_buffer place = {0};
    (void)text_add_value(&place, state, c->ctx);
    arg_fail(c, i, "the function must give %s, but gives %s at %s", wanted,
             value_brief(result).text, text_take_brief(&place).text);
}

static bool is_finite_number(const emc_label *v)
{
    return value_is_scalar(v) && !value_is_inf(v);
}

emc_status coefficient_rows(emc_mat **rows, long *other, const emc_vec *values, scalar t,
                            emc_context *ctx)
{
    OWNED(emc_label_release) emc_label *lists = tuple_new(values->length);
    long terms = 1;
    for (*other = 0; *other < values->length; ++*other) {
        OWNED(emc_vec_release) emc_vec *row = NULL;
        TRY(scalar_coefficients(&row, values->at[*other], t, ctx));
        if (!row)
            return EMC_OK;
        terms = FLINT_MAX(terms, row->length);
        TRY(require_room(ctx, (double)values->length * (double)terms, 0, "the polynomials"));
        tuple_give(lists, *other, value_from_vec(row));
    }
    *rows = emc_mat_new(values->length, terms);
    for (long x = 0; x < values->length; x++)
        for (long j = 0; j < tuple_length(tuple_item(lists, x)); j++)
            scalar_set(mat_at(*rows, x, j), value_scalar(tuple_item(tuple_item(lists, x), j)));
    return EMC_OK;
}

static emc_mat *polynomials_of_function(call *c, long i, state_layout layout)
{
    INDETERMINATE(z, latent_name(layout), c->ctx);
    const emc_label *table = tabulate(c, i, layout, z);
    if (!table)
        return NULL;
    emc_vec *values = call_keep_vec(c, emc_vec_new(value_count(layout)));
    emc_mat *F = NULL;
    long x = 0;
    for (; x < values->length && is_finite_number(tuple_item(table, x)); x++)
        scalar_set(values->at + x, value_scalar(tuple_item(table, x)));
    if (x == values->length)
        arg_check(c, i, coefficient_rows(&F, &x, values, z, c->ctx));
    if (!F && !c->status)
        refuse_result(c, i, *latent_name(layout) == 't' ? "a polynomial in t" : "a polynomial in z",
                      tuple_item(table, x), state_at(c, layout, x, z));
    return call_keep_mat(c, F);
}

emc_mat *arg_polynomials(call *c, long i, state_layout layout)
{
    if (!c->status && arg_is(c, i, VALUE_FUNCTION))
        return polynomials_of_function(c, i, layout);
    if (layout.place == LATENT_ALONE || !arg_is(c, i, VALUE_LIST))
        arg_expected(c, i, "a function");
    if (arg_is_nested(c, i))
        return arg_mat(c, i);
    const emc_vec *values = arg_observable(c, i, layout.values);
    return values ? call_keep_mat(c, column_from_vec(values)) : NULL;
}

static emc_status mentions(bool *found, const emc_label *v, scalar z, emc_context *ctx)
{
    if (is_finite_number(v)) {
        OWNED(emc_vec_release) emc_vec *coefficients = NULL;
        TRY(scalar_coefficients(&coefficients, value_scalar(v), z, ctx));
        *found = !coefficients || coefficients->length > 1;
    }
    for (long k = 0; value_get_kind(v) == VALUE_LIST && k < tuple_length(v) && !*found; k++)
        TRY(mentions(found, tuple_item(v, k), z, ctx));
    return EMC_OK;
}

static bool all_are(const emc_label *table, scalar z)
{
    for (long x = 0; x < tuple_length(table); x++)
        if (!is_finite_number(tuple_item(table, x)) ||
            !scalar_identical(value_scalar(tuple_item(table, x)), z))
            return false;
    return true;
}

static void drop_partition(void *g)
{
    emc_partition_release(g);
}

emc_partition *arg_latent_summary(call *c, long i, state_layout layout)
{
    if (arg_is(c, i, VALUE_STRING)) {
        arg_choice(c, i, "latent");
        return NULL;
    }
    if (!arg_is(c, i, VALUE_FUNCTION))
        return arg_summary(c, i, layout.values);
    INDETERMINATE(z, latent_name(layout), c->ctx);
    emc_label *table = tabulate(c, i, layout, z), *shown = NULL;
    bool found = false;
    if (!table || all_are(table, z) || arg_check(c, i, mentions(&found, table, z, c->ctx)))
        return NULL;
    if (found)
        arg_fail(c, i, "a summary must be the latent itself, or not depend on it");
    else
        arg_check(c, i, value_to_plain(&shown, table, "the summary", c->ctx));
    return shown ? call_own(c, emc_partition_new(call_keep(c, shown)), drop_partition) : NULL;
}

bool *arg_finite_predicate(call *c, long i, state_layout layout)
{
    if (!arg_is(c, i, VALUE_FUNCTION))
        arg_expected(c, i, "a function");
    INDETERMINATE(z, latent_name(layout), c->ctx);
    const emc_label *table = tabulate(c, i, layout, z);
    bool *holds = call_allocate(c, value_count(layout), sizeof *holds);
    for (long x = 0; table && x < value_count(layout) && !c->status; x++) {
        if (label_kind(tuple_item(table, x)) != EMC_LABEL_BOOLEAN)
            refuse_result(c, i, "true or false", tuple_item(table, x), state_at(c, layout, x, z));
        holds[x] = label_is_true(tuple_item(table, x));
    }
    return c->status ? NULL : holds;
}

typedef struct {
    emc_vec *variables;
    emc_mat *H;
    bool is_quadratic;
} form_reader;

static void form_reader_clear(form_reader *r)
{
    for (long k = 0; k < r->variables->length; k++)
        indeterminate_clear(r->variables->at + k);
    emc_vec_release(r->variables);
}

/* Reads the part of the function that is y times variables `row` and `column`, where d stands
 * for 1. Only the variables from `first` on are left in y. */
static emc_status read_terms(form_reader *r, scalar y, long first, long row, long column,
                             emc_context *ctx)
{
    long d = r->variables->length, room = (row == d) + (column == d);
    SCALAR(rest);
    scalar_set(&rest, y);
    for (long k = first; k < d && r->is_quadratic && !scalar_is_rational(rest); k++) {
        OWNED(emc_vec_release) emc_vec *in_k = NULL;
        TRY(scalar_coefficients(&in_k, rest, r->variables->at[k], ctx));
        r->is_quadratic = in_k && in_k->length - 1 <= room;
        for (long j = 1; r->is_quadratic && j < in_k->length; j++)
            TRY(read_terms(r, in_k->at[j], k + 1, FLINT_MIN(row, k), j == room ? k : d, ctx));
        if (r->is_quadratic)
            scalar_swap(&rest, in_k->at);
    }
    scalar_swap(mat_at(r->H, row, column), &rest);
    return EMC_OK;
}

emc_mat *arg_quadratic(call *c, long i, long d, bool is_scalar)
{
    SCOPED(form_reader_clear)
    form_reader r = {emc_vec_new(d), call_keep_mat(c, emc_mat_new(d + 1, d + 1)), true};
    for (long k = 0; k < d; k++) {
        char name[32];
        snprintf(name, sizeof name, is_scalar ? "x" : "x%ld", k);
        r.variables->at[k] = indeterminate_new(name, c->ctx);
    }
    emc_label *state = call_keep(c, value_from_vec(r.variables));
    state = is_scalar ? tuple_item(state, 0) : state;
    const emc_label *y = call_keep(c, call_apply(c, i, state));
    if (!y)
        return NULL;
    if (is_finite_number(y))
        arg_check(c, i, read_terms(&r, value_scalar(y), 0, d, d, c->ctx));
    if (y && !c->status && !(is_finite_number(y) && r.is_quadratic))
        refuse_result(c, i, "a polynomial of degree 2 at most, as the chain is Gaussian", y, state);
    return c->status ? NULL : r.H;
}
