/* The symbols that some formulas share, and who answers questions about them. */
#ifndef FORMULA_RING_H
#define FORMULA_RING_H

#include "formula/formula.h"
#include "number/real/symbolic.h"

#include <flint/fmpz_mpoly.h>
#if __FLINT_RELEASE >= 30000
#include <flint/fmpz_mpoly_q.h>
#else
#include <calcium/fmpz_mpoly_q.h>
#endif

typedef struct ring ring;

/* What was given up on stays so through all arithmetic, and fails any question. */
typedef enum { KNOWN, TOO_LONG, WITHOUT_FORMULA, FROM_ELSEWHERE } formula_state;

typedef struct formula {
    fmpz_mpoly_q_t q;
    ring *ring;
    formula_state state;
    long run;      /* in which it was found */
    char *text[2]; /* NULL, or all that there is of it: see formula_of_text */
    struct formula *previous, *next;
} formula;

typedef enum {
    SYMBOL_REAL, /* these two are the variables */
    SYMBOL_INTEGER,
    SYMBOL_CONSTANT,  /* a real number */
    SYMBOL_EXP,       /* of its operand */
    SYMBOL_POWER,     /* its second operand to the first, which is the count of a variable */
    SYMBOL_REMAINDER, /* coefficient `index` of x^count modulo a monic polynomial; the operands are
                         the count, and that polynomial's other coefficients */
    SYMBOL_FUNCTION   /* operation `index` of number/real/operation.h, of which little is known */
} symbol_kind;

typedef struct {
    symbol_kind kind;
    long index;
    long operands;
    formula **operand;
    scalar constant;

    /* A variable is known by its owner and its index, so that each run finds it again. */
    const void *owner;
    char *name;
    bool is_indeterminate, is_in_use;
    sign_finder *find_sign; /* or NULL */

    /* Powers are taken to the count direction * (v - origin) of an integer v. That is never
     * negative, unless the direction is 0, which stands for 1 and says that v has no bound. */
    long origin, wanted_origin;
    int direction;
    long counted_in; /* the run for which those were chosen */
} symbol;

/* The present case. Only `test` may divide it. `bound` gives the side on which an integer variable
 * is bounded, and the bound: 1 for below, -1 for above, or 0. */
typedef struct {
    emc_status (*test)(bool *holds, void *data, scalar x, sign_set wanted, emc_context *ctx);
    sign_set (*known)(void *data, scalar x);
    int (*bound)(long *bound, void *data, long variable);
    void *data;
} oracle;

struct ring {
    long references;
    fmpz_mpoly_ctx_t polynomials; /* with room for more symbols than there are */
    symbol *symbol;
    long symbols, capacity;
    formula *formulas;

    oracle oracle; /* zeroed when no case is being explored */
    long run;
    bool wants_rerun; /* as a symbol turned out too coarse, so that cancellations were missed */
    bool may_invert;  /* whether a remainder may have a count with a negative multiple */

    double work, most_work; /* in products of terms */
    emc_context *listener;  /* of the progress, or NULL */
};

ring *ring_new(void);
void ring_release(ring *R);
DEFINE_OWNED(ring_release)

/* Makes R, which may be NULL, the ring of a context's indeterminates. */
void ring_attach(ring *R, emc_context *ctx);

/* Counts work, and says whether it may be done. */
bool ring_afford(ring *R, double work);

static inline bool symbol_is_variable(const symbol *s)
{
    return s->kind <= SYMBOL_INTEGER;
}

/* The symbol like this one, which is added if it is new. That moves R->symbol, and any polynomial
 * that is not part of a formula is then unfit for use. The operands are fractions or formulas. */
long ring_symbol(ring *R, symbol like, const scalar *operands);
long ring_variable(ring *R, const void *owner, long index, const char *name, symbol_kind kind);

void formula_of_symbol(scalar *x, ring *R, long s);
void symbol_operand(scalar *x, const ring *R, long s, long k);

/* What the oracle knows of the sign of a fraction or a formula. */
sign_set ring_known_signs(const ring *R, scalar x);

/* Formulas from the inside. A new one is 0, and finishing it gives a fraction if it is one. */

static inline formula *formula_of(scalar x)
{
    return computation_of(x)->data;
}

static inline ring *ring_of(scalar x)
{
    return formula_of(x)->ring;
}

formula *formula_new(ring *R);
formula *formula_copy(ring *R, scalar x);
void formula_free(formula *f);
DEFINE_OWNED(formula_free)
void formula_finish(scalar *x, formula *f);
void formula_give_up(scalar *x, ring *R, formula_state why);

/* A result that has cases. It can only be written, and in LaTeX only if that is not NULL. */
void formula_of_text(scalar *x, ring *R, const char *plain, const char *latex);

static inline bool formula_is_known(scalar x)
{
    return !symbolic_type_of(x) || formula_of(x)->state == KNOWN;
}

/* Some symbols of a ring. Those that were added later are not among them. */
typedef struct {
    long size;
    bool *has;
} symbol_set;

#define SYMBOLS(name, value) SCOPED(symbol_set_clear) symbol_set name = value

void symbol_set_clear(symbol_set *set);

static inline bool symbol_set_has(symbol_set set, long s)
{
    return s < set.size && set.has[s];
}

/* Those that x is a rational function of; and with them, all that are inside those. A number has
 * none. */
symbol_set symbols_of(scalar x);
symbol_set symbols_within(scalar x);

bool formula_depends_on(scalar x, long s);
bool symbol_depends_on(const ring *R, long s, long other);

/* A polynomial as a sum of monomials in some of its symbols, whose coefficients are free of those.
 * The same goes for a formula whose denominator is free of them. */
typedef struct {
    struct term {
        scalar monomial, coefficient;
    } * term;
    long count, capacity;
} term_list;

term_list formula_collect(scalar x, symbol_set symbols);
void term_list_clear(term_list *terms);

/* Whether the numerator of a formula has a negative constant term. */
bool has_negative_constant(scalar x);

/* The symbol that x is, or -1. */
long formula_as_symbol(scalar x);

/* The one variable that x depends on, or else one of these. */
enum { NO_VARIABLE = -1, MANY_VARIABLES = -2 };
long formula_lone_variable(scalar x);

/* The parts of the symbolic_type. */
void formula_combine(scalar *z, int operation, scalar x, scalar y);
void formula_adopt(scalar *x, ring *R);
emc_status formula_power(scalar *z, scalar x, scalar y, emc_context *ctx);
emc_status formula_function(scalar *y, real_function function, scalar given, emc_context *ctx);
bool formula_write(text_buffer *text, scalar x, bool as_latex);

#endif
