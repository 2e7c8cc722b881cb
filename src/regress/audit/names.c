#include "regress/audit/names.h"

/* Any other name that ends in two underscores is COLUMN_OTHER too. */
static const struct {
    const char *name;
    column_role role;
    bool is_plain_word;
} bookkeeping[] = {
    {"", COLUMN_OTHER, false},
    /* posterior */
    {".chain", COLUMN_RUN, false},
    {".iteration", COLUMN_ITERATION, false},
    {".draw", COLUMN_SERIAL, false},
    {".log_weight", COLUMN_OTHER, false},
    /* CmdStanPy */
    {"chain__", COLUMN_RUN, false},
    {"iter__", COLUMN_ITERATION, false},
    {"draw__", COLUMN_SERIAL, false},
    /* coda, in capitals; ArviZ; JAGS */
    {"chain", COLUMN_RUN, true},
    {"iter", COLUMN_ITERATION, true},
    {"iteration", COLUMN_ITERATION, true},
    {"draw", COLUMN_ITERATION, true},
    {"deviance", COLUMN_OTHER, true},
};

/* Takes a quoted item of a Python tuple, and the comma after it. */
static bool take_quoted(span *item, span *tuple)
{
    if (!span_skip(tuple, "'"))
        return false;
    const char *close = span_find(*tuple, "'");
    if (!close)
        return false;
    *item = (span){tuple->at, close};
    tuple->at = close + 1;
    span_skip(tuple, ", ");
    return true;
}

/* ArviZ writes ('z[0]', 0), or ('posterior', 'z[0]', 0) if it has several groups. */
static void unwrap_tuple(column_name *name)
{
    static const char *const other_groups[] = {"sample_stats",
                                               "log_likelihood",
                                               "log_prior",
                                               "posterior_predictive",
                                               "predictions",
                                               "prior",
                                               "prior_predictive",
                                               "sample_stats_prior",
                                               "unconstrained_posterior",
                                               NULL};
    span tuple = name->element, first;
    if (!span_skip(&tuple, "(") || !take_quoted(&first, &tuple))
        return;
    name->element = first;
    if (span_is(first, "posterior"))
        take_quoted(&name->element, &tuple);
    else if (span_is_among(first, other_groups) || span_starts(first, "warmup_"))
        name->role = COLUMN_OTHER;
}

/* R puts an X before a name that starts with a digit. */
static void take_run(column_name *name)
{
    span rest = name->element;
    long run;
    rest.at += !span_is_empty(rest) && *rest.at == 'X';
    if (span_take_count(&run, &rest) && span_skip(&rest, ".") && !span_is_empty(rest) &&
        !is_digit(*rest.at)) {
        name->run = run;
        name->element = rest;
    }
}

/* Where the indices start in z[1,2], in CmdStan's z.1.2, or in z.1.2. as R rewrites the first. */
static const char *find_indices(span element)
{
    if (span_ends(element, "]") && span_find(element, "["))
        return span_find(element, "[");
    const char *start = element.end;
    for (const char *at = element.end; at > element.at + 1 && (is_digit(at[-1]) || at[-1] == '.');
         at--)
        if (at[-1] == '.' && at < element.end)
            start = at - 1;
    return start;
}

column_name column_name_parse(span field)
{
    column_name name = {.element = field};
    unwrap_tuple(&name);
    take_run(&name);
    const char *indices = find_indices(name.element);
    name.variable = (span){name.element.at, indices};
    name.indices = (span){indices, name.element.end};
    if (span_ends(name.element, "__"))
        name.role = COLUMN_OTHER;
    for (size_t k = 0; k < sizeof bookkeeping / sizeof *bookkeeping; k++)
        if (span_is(name.element, bookkeeping[k].name)) {
            name.role = bookkeeping[k].role;
            name.is_plain_word = bookkeeping[k].is_plain_word;
        }
    return name;
}

/* The next index, or -1. */
static long take_index(span *indices)
{
    long index;
    indices->at += !span_is_empty(*indices);
    return span_take_count(&index, indices) ? index : -1;
}

int column_indices_compare(const column_name *a, const column_name *b)
{
    span left = a->indices, right = b->indices;
    long i, j;
    do {
        i = take_index(&left);
        j = take_index(&right);
    } while (i == j && i >= 0);
    return (i > j) - (i < j);
}
