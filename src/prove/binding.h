/* Variables that a sum, a limit or a derivative binds. A question about one cannot divide the case,
 * so each kind answers it in its own way, from questions about the other variables. */
#ifndef PROVE_BINDING_H
#define PROVE_BINDING_H

#include "prove/cases.h"

typedef enum {
    BOUND_SUMMED, /* an integer from 0 to `place`; the answer must hold for all */
    BOUND_LARGE,  /* an integer; the answer is that for all large ones */
    BOUND_FAR,    /* the same for a real */
    BOUND_NEARBY  /* a real; the answer is that just beside `place`, on one `side` */
} binding_kind;

enum { LARGE_AT_LEAST = 1 << 10 };

typedef struct binding {
    binding_kind kind;
    scalar place; /* borrowed */
    int side;

    /* A sum's question fails, and sets `cut`, if the answer changes at that value. A derivative is
     * `on_edge` if a question's value was 0 at the place. */
    scalar cut;
    bool has_cut, is_on_edge;

    scalar value; /* the variable, as a formula */
    long variable;
    exploration *e;
    struct binding *outer;
} binding;

/* Fill in the first three. The binding lasts until it is ended, innermost first. */
void binding_begin(binding *b, exploration *e, const char *name);
void binding_end(binding *b);

/* The limit of x as the variable of a large binding grows; it may be infinite. */
emc_status formula_limit(scalar *limit, scalar x, const binding *b, emc_context *ctx);

/* x at the place of a nearby binding. */
emc_status put_place(scalar *y, bool *exists, scalar x, const binding *b);

/* The sum of x over the range of a summed binding. */
emc_status formula_sum(scalar *sum, scalar x, const binding *b, emc_context *ctx);

/* The sign of x for all large values. */
emc_status eventual_sign(sign_set *signs, scalar x, const binding *b, emc_context *ctx);

/* Records that something could not be worked out, and returns EMC_LIMIT. */
emc_status fail_undecided_on(emc_context *ctx, const char *what, scalar x);

#endif
