/* What a built-in function is written with. A typical one:
 *
 *     static emc_status run_binomial(call *c)
 *     {
 *         long n = arg_long(c, 0, 0, LONG_MAX);
 *         scalar p = arg_scalar(c, 1);
 *         return c->status ? c->status : dist_binomial(out_object(c, &dist_type), n, p, c->ctx);
 *     }
 *
 * The first getter to fail sets c->status and the later ones do nothing, so one test follows them
 * all. The call owns whatever its getters return, and frees it when it ends. */
#ifndef LANG_BUILTIN_H
#define LANG_BUILTIN_H

#include "lang/value/print.h"

#include <limits.h>

/* `parameters` is as help shows it: "P, f, N, start=, burn=0, scan=\"random\"". A name with = is
 * optional, and comes after the others; a default (an integer, a string, true or false) is filled
 * in for the built-in. A "..." after the required names takes any number of further arguments,
 * and optional ones after it are given by name only.
 * A row with no parameters is a constant.
 *
 * Rows may share a name, across topics too. A call goes to a row whose `first` is the type of its
 * first argument, else to one whose `first` is NULL; among those, to the one that its arguments
 * fit. The tests check that `example`, which may start with a line that is a definition, prints
 * as `result`. */
typedef struct {
    const char *name;
    const char *parameters;
    const value_type *first;
    emc_status (*run)(call *c);
    const char *meaning;
    const char *example;
    const char *result;
} builtin;

typedef struct {
    const char *title;   /* "Finite distributions" */
    const builtin *rows; /* ended by {0} */
} builtin_topic;

struct call {
    emc_context *ctx;
    emc_status status;
    long count;                 /* of the parameters, or with "..." of the arguments */
    emc_label *const *argument; /* by parameter; NULL for an optional one that was left out */
    struct call_state *state;
};

/* Getters. After a failure, and for an optional argument that was left out, they return NULL, false
 * or 0 (arg_long: the allowed value nearest to 0). */

emc_label *arg_value(call *c, long i);  /* anything */
emc_label *arg_list(call *c, long i);   /* a list of anything */
emc_label *arg_rows(call *c, long i);   /* anything, but a chain as its matrix */
emc_label *arg_label(call *c, long i);  /* a number, string, boolean, or list of such */
emc_label *arg_labels(call *c, long i); /* a list of those */
void *arg_object(call *c, long i, const value_type *type);

/* The k-th optional argument after "...", which is not counted among the others. */
emc_label *arg_keyword(call *c, long k);

/* These ask, and never fail. The second is for a list that starts with a list, as a matrix does. */
bool arg_is(const call *c, long i, value_kind kind);
bool arg_is_nested(const call *c, long i);
bool arg_is_written(const call *c, long i); /* as a constant, in the call itself */

/* With LONG_MIN or LONG_MAX for a bound, an integer past 2^62 in size reaches a limit. */
long arg_long(call *c, long i, long min, long max);
long *arg_longs(call *c, long i, long min, long max, long *length);
/* A view of a count that is at least `min`: an integer as arg_long takes it, or a whole formula. */
scalar arg_count(call *c, long i, long min);
const fmpz *arg_fmpz(call *c, long i);
scalar arg_scalar(call *c, long i); /* a view; finite, like all that follow */
emc_vec *arg_vec(call *c, long i);
emc_mat *arg_mat(call *c, long i);

bool arg_boolean(call *c, long i);
const char *arg_string(call *c, long i);
int arg_choice(call *c, long i, const char *choices); /* its place in "hastings|barker" */
long arg_digits(call *c, long i);                     /* within the limit; 0 when left out */
uint64_t arg_seed(call *c, long i);
const char *arg_path(call *c, long i); /* resolved against the file that names it */

/* A function of the state, or a list in state order, tabulated over S, which may be NULL after a
 * failure. arg_table gives a list of any values. A predicate must be a function. */
emc_label *arg_table(call *c, long i, const emc_space *S);
emc_vec *arg_observable(call *c, long i, const emc_space *S);
emc_partition *arg_summary(call *c, long i, const emc_space *S);
bool *arg_predicate(call *c, long i, const emc_space *S);

/* Applies argument i, known to be a function, to x; one of several parameters unpacks a list. The
 * result is a new reference, or NULL with c->status set. */
emc_label *call_apply(call *c, long i, emc_label *x);

/* Gives, as the result, every top-level model of that kind in the programs under a path. */
emc_status call_collect(call *c, const char *path, const char *kind);

const char *call_name(const call *c); /* of the built-in */

/* Failures. Each sets c->status, unless it is set, and returns it. The caret goes under argument i.
 * arg_expected says "`N` of average must be WANTED, not 1/2". context_hint may follow. */
emc_status arg_fail(call *c, long i, const char *format, ...) PRINTF_LIKE(3);
emc_status arg_expected(call *c, long i, const char *wanted);
emc_status arg_check(call *c, long i, emc_status status); /* adopts a library call's status */

/* Temporaries that last until the call ends. Each passes its pointer through, and takes NULL. */
void *call_own(call *c, void *data, void (*release_data)(void *data));
emc_label *call_keep(call *c, emc_label *value);
emc_vec *call_keep_vec(call *c, emc_vec *v);
emc_mat *call_keep_mat(call *c, emc_mat *A);
void *call_allocate(call *c, long count, size_t size); /* zeroed */
scalar *call_scalar(call *c);

/* The result. Either give a value, whose reference the call takes over (NULL passes on the
 * context's error)... */
emc_status call_give(call *c, emc_label *value);

/* ...or pass one of these places to the library, and it becomes the value if the call succeeds.
 * out_object is the address of a handle, such as an emc_chain **. */
scalar *out_scalar(call *c);
emc_vec **out_vec(call *c);
emc_mat **out_mat(call *c);
bool *out_boolean(call *c);
long *out_long(call *c);
emc_label **out_label(call *c);
void *out_object(call *c, const value_type *type);

/* With digits > 0, the numbers in the result will print to that many. Their values stay exact. */
void call_show_digits(call *c, long digits);

#endif
