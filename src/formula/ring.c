/* A ring's symbols. FLINT fixes the number of variables, so the ring lists its formulas, and moves
 * them all when it needs more. */
#include "formula/ring.h"

#include "base/memory.h"

#include <math.h>
#include <string.h>

enum { FIRST_WIDTH = 8 };

/* About a minute, and the work between two reports of progress. */
static const double most_work = 2e10, work_per_report = 1e7;

ring *ring_new(void)
{
    ring *R = allocate(1, sizeof *R);
    R->references = R->run = 1;
    R->most_work = most_work;
    fmpz_mpoly_ctx_init(R->polynomials, FIRST_WIDTH, ORD_LEX);
    return R;
}

void ring_release(ring *R)
{
    if (!R || --R->references > 0)
        return;
    for (symbol *s = R->symbol; s < R->symbol + R->symbols; s++) {
        for (long k = 0; k < s->operands; k++)
            formula_free(s->operand[k]);
        deallocate(s->operand);
        deallocate(s->name);
        scalar_clear(&s->constant);
    }
    deallocate(R->symbol);
    fmpz_mpoly_ctx_clear(R->polynomials);
    deallocate(R);
}

static void release_kept(void *R)
{
    ring_release(R);
}

void ring_attach(ring *R, emc_context *ctx)
{
    if (R)
        R->references++;
    context_keep(ctx, KEPT_RING, R, release_kept);
}

bool ring_afford(ring *R, double work)
{
    if (R->work + work > R->most_work)
        return false;
    if (R->listener && floor((R->work + work) / work_per_report) > R->work / work_per_report)
        context_progress(R->listener, "working out a formula", (long)(R->work / work_per_report),
                         (long)(R->most_work / work_per_report));
    R->work += work;
    return true;
}

/* The new variables come last, so the terms keep their order. */
static void move_polynomial(fmpz_mpoly_t p, const fmpz_mpoly_ctx_t from, const fmpz_mpoly_ctx_t to)
{
    OWNED(deallocate) ulong *exponent = allocate(fmpz_mpoly_ctx_nvars(to), sizeof *exponent);
    fmpz_mpoly_t moved;
    fmpz_mpoly_init(moved, to);
    for (long t = 0; t < p->length; t++) {
        fmpz_mpoly_get_term_exp_ui(exponent, p, t, from);
        fmpz_mpoly_push_term_fmpz_ui(moved, p->coeffs + t, exponent, to);
    }
    fmpz_mpoly_clear(p, from);
    *p = *moved;
}

static void widen(ring *R)
{
    fmpz_mpoly_ctx_t wider;
    fmpz_mpoly_ctx_init(wider, R->symbols + FIRST_WIDTH * (1 + R->symbols / 64), ORD_LEX);
    for (formula *f = R->formulas; f; f = f->next) {
        move_polynomial(&f->q->num, R->polynomials, wider);
        move_polynomial(&f->q->den, R->polynomials, wider);
    }
    fmpz_mpoly_ctx_clear(R->polynomials);
    *R->polynomials = *wider;
}

static bool is_like(const ring *R, const symbol *s, const symbol *like)
{
    if (s->kind != like->kind || s->index != like->index || s->owner != like->owner ||
        s->operands != like->operands || !scalar_identical(s->constant, like->constant))
        return false;
    for (long k = 0; k < s->operands; k++)
        if (!fmpz_mpoly_q_equal(s->operand[k]->q, like->operand[k]->q, R->polynomials))
            return false;
    return true;
}

long ring_symbol(ring *R, symbol like, const scalar *operands)
{
    like.constant = like.kind == SYMBOL_CONSTANT ? like.constant : SCALAR_ZERO;
    like.operand = allocate(like.operands, sizeof *like.operand);
    for (long k = 0; k < like.operands; k++)
        like.operand[k] = formula_copy(R, operands[k]);
    for (long s = 0; s < R->symbols; s++) {
        if (!is_like(R, R->symbol + s, &like))
            continue;
        for (long k = 0; k < like.operands; k++)
            formula_free(like.operand[k]);
        deallocate(like.operand);
        return s;
    }
    if (R->symbols == fmpz_mpoly_ctx_nvars(R->polynomials))
        widen(R);
    R->symbol = reserve(R->symbol, &R->capacity, R->symbols + 1, sizeof *R->symbol);
    symbol *added = R->symbol + R->symbols;
    *added = like;
    added->constant = SCALAR_ZERO;
    scalar_set(&added->constant, like.constant);
    return R->symbols++;
}

long ring_variable(ring *R, const void *owner, long index, const char *name, symbol_kind kind)
{
    symbol like = {.kind = kind, .index = index, .owner = owner, .wanted_origin = 1};
    long s = ring_symbol(R, like, NULL);
    deallocate(R->symbol[s].name);
    R->symbol[s].name = copy_text(name, strlen(name));
    return s;
}

void formula_of_symbol(scalar *x, ring *R, long s)
{
    formula *f = formula_new(R);
    fmpz_mpoly_q_gen(f->q, s, R->polynomials);
    formula_finish(x, f);
}

void symbol_operand(scalar *x, const ring *R, long s, long k)
{
    const formula *operand = R->symbol[s].operand[k];
    formula *f = formula_new(operand->ring);
    fmpz_mpoly_q_set(f->q, operand->q, R->polynomials);
    formula_finish(x, f);
}

sign_set ring_known_signs(const ring *R, scalar x)
{
    if (scalar_is_rational(x))
        return sign_alone(fmpq_sgn(&x.fraction));
    return R->oracle.known ? R->oracle.known(R->oracle.data, x) : ANY_SIGN;
}

/* The lowest that is free is taken again, so a loop does not fill the ring. */
scalar indeterminate_new(const char *name, emc_context *ctx)
{
    static const char owner;
    if (!ctx->kept[KEPT_RING].data) {
        OWNED(ring_release) ring *R = ring_new();
        ring_attach(R, ctx);
    }
    ring *R = ctx->kept[KEPT_RING].data;
    long index = 0;
    for (long s = 0; s < R->symbols; s++)
        index +=
            R->symbol[s].owner == &owner && R->symbol[s].index == index && R->symbol[s].is_in_use;
    if (index == 0 && !R->oracle.test)
        R->work = 0;
    long s = ring_variable(R, &owner, index, name, SYMBOL_REAL);
    R->symbol[s].is_indeterminate = R->symbol[s].is_in_use = true;
    scalar t = SCALAR_ZERO;
    formula_of_symbol(&t, R, s);
    return t;
}

void indeterminate_set_signs(scalar t, sign_finder *find)
{
    ring_of(t)->symbol[formula_as_symbol(t)].find_sign = find;
}

void indeterminate_clear(scalar *t)
{
    if (symbolic_type_of(*t)) {
        indeterminate_set_signs(*t, NULL);
        ring_of(*t)->symbol[formula_as_symbol(*t)].is_in_use = false;
    }
    scalar_clear(t);
}
