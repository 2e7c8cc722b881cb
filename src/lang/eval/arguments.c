/* The getters with which a built-in reads its arguments. */
#include "lang/eval/call.h"

#include "base/memory.h"
#include "lang/eval/external.h"
#include "lang/value/arithmetic.h"

emc_label *arg_value(call *c, long i)
{
    return c->status == EMC_OK && i < c->count ? c->argument[i] : NULL;
}

bool arg_is(const call *c, long i, value_kind kind)
{
    return i < c->count && c->argument[i] && value_get_kind(c->argument[i]) == kind;
}

bool arg_is_nested(const call *c, long i)
{
    const emc_label *v = c->argument[i];
    return arg_is(c, i, VALUE_LIST) && tuple_length(v) > 0 &&
           value_get_kind(tuple_item(v, 0)) == VALUE_LIST;
}

static emc_label *arg_of_kind(call *c, long i, value_kind kind, const char *wanted)
{
    if (arg_value(c, i) && !arg_is(c, i, kind))
        arg_expected(c, i, wanted);
    return arg_value(c, i);
}

emc_label *arg_list(call *c, long i)
{
    return arg_of_kind(c, i, VALUE_LIST, "a list");
}

static emc_label *made_plain(call *c, long i, emc_label *v)
{
    if (!v || label_is_plain(v))
        return v;
    emc_label *plain = NULL;
    arg_check(c, i, value_to_plain(&plain, v, argument_title(c, i), c->ctx));
    return call_keep(c, plain);
}

emc_label *arg_label(call *c, long i)
{
    return made_plain(c, i, arg_value(c, i));
}

emc_label *arg_labels(call *c, long i)
{
    return made_plain(c, i, arg_list(c, i));
}

void *arg_object(call *c, long i, const value_type *type)
{
    const emc_label *v = arg_value(c, i);
    void *data = v ? value_data(v, type) : NULL;
    if (v && !data)
        arg_expected(c, i, type->base.name);
    return data;
}

static void refuse_integer(call *c, long i, const emc_label *v, long min, long max)
{
    char bounds[64] = "";
    if (min != LONG_MIN && max != LONG_MAX)
        snprintf(bounds, sizeof bounds, " from %ld to %ld", min, max);
    else if (min != LONG_MIN || max != LONG_MAX)
        snprintf(bounds, sizeof bounds, " of at %s %ld", max == LONG_MAX ? "least" : "most",
                 max == LONG_MAX ? min : max);
    arg_fail(c, i, "%s%s must be an integer%s, not %s", v == c->argument[i] ? "" : "each item in ",
             argument_title(c, i), bounds, value_brief(v).text);
}

/* v is argument i, or one of its items. */
static long read_long(call *c, long i, const emc_label *v, long min, long max)
{
    long fallback = FLINT_MAX(min, FLINT_MIN(max, 0));
    if (!v)
        return fallback;
    INTEGER(n);
    bool integer = value_get_integer(n, v, c->ctx);
    if (integer && !COEFF_IS_MPZ(*n) && *n >= min && *n <= max)
        return *n;
    if (COEFF_IS_MPZ(*n) && (fmpz_sgn(n) > 0 ? max == LONG_MAX : min == LONG_MIN)) {
        context_set_invalid(c->ctx, "%s is past the fixed limit of 2^62 on counts and times",
                            argument_title(c, i));
        arg_check(c, i, mark_fixed_limit(c->ctx));
    } else if (value_is_whole_formula(v)) {
        arg_check(c, i, require_number(c->ctx, value_scalar(v), argument_title(c, i)));
    } else {
        refuse_integer(c, i, v, min, max);
    }
    return fallback;
}

long arg_long(call *c, long i, long min, long max)
{
    return read_long(c, i, arg_value(c, i), min, max);
}

scalar arg_count(call *c, long i, long min)
{
    const emc_label *v = arg_value(c, i);
    if (!v || !value_is_whole_formula(v))
        return scalar_small(arg_long(c, i, min, LONG_MAX));
    bool fits = true;
    if (min != LONG_MIN)
        arg_check(
            c, i,
            scalar_test_difference(&fits, value_scalar(v), scalar_small(min), NONNEGATIVE, c->ctx));
    if (!fits)
        refuse_integer(c, i, v, min, LONG_MAX);
    return c->status ? scalar_small(FLINT_MAX(min, 0)) : value_scalar(v);
}

long *arg_longs(call *c, long i, long min, long max, long *length)
{
    const emc_label *list = arg_of_kind(c, i, VALUE_LIST, "a list of integers");
    long count = list ? tuple_length(list) : 0;
    long *items = list ? call_allocate(c, count, sizeof *items) : NULL;
    for (long k = 0; k < count && c->status == EMC_OK; k++)
        items[k] = read_long(c, i, tuple_item(list, k), min, max);
    *length = c->status == EMC_OK ? count : 0;
    return c->status == EMC_OK ? items : NULL;
}

scalar arg_scalar(call *c, long i)
{
    const emc_label *v = arg_value(c, i);
    if (v && (!value_is_scalar(v) || value_is_inf(v)))
        arg_expected(c, i, "a finite number");
    return v && !c->status ? value_scalar(v) : SCALAR_ZERO;
}

const fmpz *arg_fmpz(call *c, long i)
{
    const emc_label *v = arg_value(c, i);
    fmpz *n = &call_scalar(c)->fraction.num;
    if (v && !value_get_integer(n, v, c->ctx))
        arg_expected(c, i, "an integer");
    return arg_value(c, i) ? n : NULL;
}

/* A title takes time to make, so a conversion that fails is run again to get its message. */
static emc_vec *made_vec(call *c, long i, const emc_label *v)
{
    emc_vec *vec = NULL;
    if (v && value_to_vec(&vec, v, "", c->ctx) != EMC_OK)
        arg_check(c, i, require_vector_value(c->ctx, v, argument_title(c, i)));
    return call_keep_vec(c, vec);
}

emc_vec *arg_vec(call *c, long i)
{
    return made_vec(c, i, arg_value(c, i));
}

emc_label *arg_rows(call *c, long i)
{
    emc_label *v = arg_value(c, i);
    if (!v || !value_has_rows(v))
        return v;
    emc_label *rows = value_as_matrix(v, c->ctx);
    arg_check(c, i, rows ? EMC_OK : c->ctx->error.status);
    return call_keep(c, rows);
}

emc_mat *arg_mat(call *c, long i)
{
    const emc_label *v = arg_rows(c, i);
    emc_mat *A = NULL;
    if (v && value_to_mat(&A, v, "", c->ctx) != EMC_OK)
        arg_check(c, i, require_matrix_value(c->ctx, v, argument_title(c, i)));
    return call_keep_mat(c, A);
}

bool arg_boolean(call *c, long i)
{
    return label_is_true(arg_of_kind(c, i, VALUE_BOOLEAN, "true or false"));
}

const char *arg_string(call *c, long i)
{
    const emc_label *v = arg_of_kind(c, i, VALUE_STRING, "a string");
    return v ? emc_label_get_string(v) : NULL;
}

int arg_choice(call *c, long i, const char *choices)
{
    const emc_label *v = arg_value(c, i);
    if (!v)
        return 0;
    const char *word = label_kind(v) == EMC_LABEL_STRING ? emc_label_get_string(v) : "";
    text_buffer wanted = {0};
    int found = -1;
    for (int k = 0; *choices && found < 0; k++) {
        size_t length = strcspn(choices, "|");
        bool last = choices[length] == '\0';
        if (strlen(word) == length && memcmp(word, choices, length) == 0)
            found = k;
        text_printf(&wanted, "%s\"%.*s\"",
                    k == 0 ? ""
                    : last ? " or "
                           : ", ",
                    (int)length, choices);
        choices += length + !last;
    }
    if (found < 0)
        arg_expected(c, i, text_view(&wanted));
    text_clear(&wanted);
    return FLINT_MAX(found, 0);
}

long arg_digits(call *c, long i)
{
    if (!arg_value(c, i))
        return 0;
    long digits = arg_long(c, i, 1, LONG_MAX);
    return c->status || arg_check(c, i, require_digits(c->ctx, digits)) ? 0 : digits;
}

uint64_t arg_seed(call *c, long i)
{
    const fmpz *seed = arg_fmpz(c, i);
    if (seed && (fmpz_sgn(seed) < 0 || !fmpz_abs_fits_ui(seed)))
        arg_expected(c, i, "an integer from 0 to 2^64 - 1");
    return seed && c->status == EMC_OK ? fmpz_get_ui(seed) : 0;
}

const char *arg_path(call *c, long i)
{
    const char *path = arg_string(c, i);
    const source_text *source = c->state->given->site->where.source;
    return path ? call_own(c, source_resolve_path(source, path), deallocate) : NULL;
}

emc_label *arg_table(call *c, long i, const emc_space *S)
{
    emc_label *v = arg_value(c, i);
    if (!v)
        return NULL;
    long size = emc_space_size(S);
    if (arg_is(c, i, VALUE_LIST)) {
        if (tuple_length(v) != size)
            arg_fail(c, i, "%s needs %ld entries, one for each state or value, but has %ld",
                     argument_title(c, i), size, tuple_length(v));
        return arg_value(c, i);
    }
    if (!arg_of_kind(c, i, VALUE_FUNCTION, "a function or a list"))
        return NULL;
    call_foresee(c, i, S);
    emc_label *table = call_keep(c, tuple_new(size));
    for (long k = 0; k < size && c->status == EMC_OK; k++)
        tuple_give(table, k, call_apply(c, i, emc_space_label(S, k)));
    if (c->status == EMC_OK)
        arg_check(c, i, require_label_size(c->ctx, tuple_seal(table)));
    return c->status == EMC_OK ? table : NULL;
}

static void refuse_entry(call *c, long i, const emc_label *state, const emc_label *entry,
                         const char *wanted)
{
    arg_fail(c, i, "%s must give %s, but gives %s at %s", argument_title(c, i), wanted,
             value_brief(entry).text, label_brief(state).text);
}

emc_vec *arg_observable(call *c, long i, const emc_space *S)
{
    const emc_label *table = arg_table(c, i, S);
    for (long k = 0; table && k < tuple_length(table); k++) {
        const emc_label *entry = tuple_item(table, k);
        if (!label_is_immediate(entry) && (!value_is_scalar(entry) || value_is_inf(entry))) {
            refuse_entry(c, i, emc_space_label(S, k), entry, "finite numbers");
            return NULL;
        }
    }
    return made_vec(c, i, table);
}

static void drop_partition(void *g)
{
    emc_partition_release(g);
}

emc_partition *arg_summary(call *c, long i, const emc_space *S)
{
    const emc_label *shown = made_plain(c, i, arg_table(c, i, S));
    return shown ? call_own(c, emc_partition_new(shown), drop_partition) : NULL;
}

emc_label *tabulate_summary(machine *m, const node *site, emc_label *g, const emc_space *S)
{
    arguments given = {.value = &g, .count = 1, .positional = 1, .site = site};
    call_state state = {.m = m, .given = &given, .title = "the summary"};
    call c = {m->ctx, EMC_OK, 1, &g, &state};
    emc_label *shown = made_plain(&c, 0, arg_table(&c, 0, S));
    return call_finish(&c, call_give(&c, shown ? label_retain(shown) : NULL));
}

bool *arg_predicate(call *c, long i, const emc_space *S)
{
    arg_of_kind(c, i, VALUE_FUNCTION, "a function");
    const emc_label *table = arg_table(c, i, S);
    if (!table)
        return NULL;
    bool *holds = call_allocate(c, tuple_length(table), sizeof *holds);
    for (long k = 0; k < tuple_length(table); k++) {
        const emc_label *entry = tuple_item(table, k);
        if (label_kind(entry) != EMC_LABEL_BOOLEAN) {
            refuse_entry(c, i, emc_space_label(S, k), entry, "true or false");
            return NULL;
        }
        holds[k] = label_is_true(entry);
    }
    return holds;
}
