/* A real number is an output of a computation: a routine, applied to scalars that may be reals in
 * their turn. So a real knows how to find itself again, to any precision or exactly. A routine may
 * be one addition or a whole linear solve; large ones keep the graph small. */
#ifndef NUMBER_REAL_COMPUTATION_H
#define NUMBER_REAL_COMPUTATION_H

#include "number/real/field.h"

typedef struct computation computation;

/* A computation's inputs, and the outputs of the one that it shares, as elements of a field. */
typedef struct {
    const void *input, *shared;
    const computation *of;
} routine_arguments;

typedef struct {
    /* Fills the outputs, which are 0. NULL if the numbers can only be enclosed. */
    void (*run)(void *output, routine_arguments given, field *K);

    /* If it is not NULL, this serves for balls. They shrink to points as the precision grows. */
    void (*enclose)(arb_ptr output, routine_arguments given, long precision);

    /* If it is not NULL, this may add an output as a call in the language. */
    bool (*describe)(text_buffer *text, const computation *c, long output);

    /* If it is not NULL: whether two computations with these data agree on identical inputs. */
    bool (*same_data)(const void *data, const void *other);

    void (*free_data)(void *data); /* or NULL */

    /* A routine that takes fractions to fractions has one of these; see deferred.h. The first says
     * that `run` will find them. The second finds them itself, from arguments that are rational
     * scalars, and fails only at a limit. */
    bool is_rational;
    emc_status (*settle)(scalar *output, routine_arguments given, emc_context *ctx);

    bool needs_numbers; /* as `run` takes functions, powers or roots; see symbolic.h */
    const struct symbolic_type *symbolic; /* NULL unless the computation holds a formula */
} routine;

/* The `same_data` of a routine that keeps a number in place of a pointer, or no data. */
bool same_number_as_data(const void *data, const void *other);

/* Whether the outputs are deferred fractions, or else rest on some, or neither. */
typedef enum { NATURE_UNKNOWN, NATURE_FRACTION, NATURE_MIXED, NATURE_REAL } computation_nature;

struct computation {
    long references;
    const routine *routine;
    void *data;          /* the routine's own */
    computation *shared; /* or NULL: many inputs that several computations read, like a matrix */
    long inputs, outputs;
    float cost;       /* in operations of a field */
    float exact_cost; /* the cycles that it takes to settle, beyond those; perhaps infinite */
    bool listed;
    bool is_sorted;   /* by computation_formulas */
    scalar *formulas; /* the outputs, if some input is a formula */
    computation_nature nature;
    scalar *fraction; /* the outputs, once they are settled */

    long precision; /* at which the balls were found; 0 while there are none */
    arb_ptr ball;
    struct exact_values *exact; /* see exact.c */
    scalar input[];
};

typedef struct {
    const routine *routine;
    void *data;
    computation *shared;
    long inputs, outputs;
    double cost, exact_cost;
} computation_plan;

/* Takes over the data and retains what is shared. Each input is 0 until the caller sets it, which
 * it does before anything is asked of an output. */
computation *computation_new(computation_plan plan);
void computation_release(computation *c);
DEFINE_OWNED(computation_release)

/* Sets `count` inputs, from `first` on, and returns the place after them. */
long computation_set_inputs(computation *c, long first, const scalar *x, long count);

/* A computation whose outputs are its inputs, for others to share. */
computation *computation_bundle(long count);

/* The outputs if some input is a formula, and otherwise NULL. */
const scalar *computation_formulas(computation *c);

/* A view of an output. The address is shifted, so that FLINT never takes it for its own. */
static inline scalar computation_output(computation *c, long i)
{
    const scalar *formulas = c->is_sorted ? c->formulas : computation_formulas(c);
    return formulas ? formulas[i] : (scalar){{(fmpz)((uintptr_t)c >> 2), -1 - i}};
}

static inline computation *computation_of(scalar x)
{
    return (computation *)((uintptr_t)x.fraction.num << 2);
}

static inline long output_index(scalar x)
{
    return -1 - x.fraction.den;
}

/* Source k of c, for k <= c->inputs, or NULL where there is none. */
static inline computation *computation_source(const computation *c, long k)
{
    if (k == c->inputs)
        return c->shared;
    return scalar_is_real(c->input[k]) ? computation_of(c->input[k]) : NULL;
}

/* Sets y[0..count-1] to the outputs from `first` on. */
void computation_get_outputs(scalar *y, computation *c, long first, long count);

/* The computations that c rests on, each after its own inputs and c last, but for those that
 * `is_done` accepts and what only they, or settled ones, rest on. The list is to deallocate. */
typedef bool computation_test(const computation *c, const void *data);
computation **computations_in_order(long *count, computation *c, computation_test *is_done,
                                    const void *data);

/* The ball of a real at that working precision or more, borrowed. It may be wide, or not finite.
 * Adds the operations that it took to *work. */
arb_ptr real_enclose(scalar x, long precision, double *work);

/* A ball of any finite scalar at that working precision. */
void scalar_enclose(arb_t ball, scalar x, long precision);

/* A ball of a finite scalar with `bits` correct bits, or exactly 0; unless that is undecided. */
emc_status scalar_approximate(arb_t ball, scalar x, long bits, emc_context *ctx);

#endif
