/* One value from those of the cases. Where they differ, an entry is written with `if`. */
#include "lang/parameters/parameters.h"

#include "base/memory.h"

typedef struct {
    emc_label *value;
    const case_node *branch;
} piece;

static char *text_of(const emc_label *v, emc_context *ctx)
{
    text_buffer text = {0};
    text_add_exact_value(&text, v, ctx);
    return text_take(&text);
}

static bool read_alike(const emc_label *a, const emc_label *b, emc_context *ctx)
{
    OWNED(deallocate) char *first = text_of(a, ctx), *second = text_of(b, ctx);
    return strcmp(first, second) == 0;
}

/* Whether no function is taken outside its domain at the pins, and no power divides. */
static bool has_plain_symbols(scalar x, const assignment *pins)
{
    SYMBOLS(used, symbols_within(x));
    SCALAR(count);
    SCALAR(base);
    for (long s = 0; s < used.size; s++) {
        symbol_kind kind = ring_of(x)->symbol[s].kind;
        if (!used.has[s] || kind <= SYMBOL_CONSTANT)
            continue;
        symbol_operand(&base, ring_of(x), s, kind == SYMBOL_POWER);
        symbol_operand(&count, ring_of(x), s, 0);
        if (kind == SYMBOL_POWER && scalar_is_rational(base) && !scalar_is_zero(base))
            continue;
        SCALAR(there);
        if (!formula_substitute(&there, count, pins) ||
            (!formula_same(there, count) &&
             (kind == SYMBOL_FUNCTION || !scalar_is_rational(there) ||
              (kind != SYMBOL_EXP && fmpq_sgn(&there.fraction) < 0))))
            return false;
    }
    return true;
}

/* Whether the general formula is defined in a special case, and has its value there. */
static bool covers(const emc_label *general, piece special, emc_context *ctx)
{
    if (special.branch->signs == NONZERO || value_get_kind(general) != VALUE_NUMBER ||
        value_get_kind(special.value) != VALUE_NUMBER || !scalar_is_formula(value_scalar(general)))
        return false;
    scalar x = value_scalar(general), y = value_scalar(special.value);
    const assignment *pins = &special.branch->pins;
    SCALAR(there);
    SCALAR(allowed);
    if (!formula_is_known(x) || !formula_is_known(y) || !has_plain_symbols(x, pins) ||
        (!scalar_is_formula(y) && !scalar_is_rational(y)))
        return false;
    formula_split(NULL, &there, x);
    formula_split(NULL, &allowed, y);
    if (!formula_substitute(&there, there, pins) ||
        !(scalar_is_formula(there) || scalar_is_rational(there)) || scalar_is_zero(there))
        return false;
    FACTORISATION(divisors, there);
    for (long k = 0; k < divisors.count; k++) {
        scalar_div(&there, allowed, divisors.factor[k].base);
        formula_split(NULL, &there, there);
        if (scalar_is_formula(there))
            return false;
    }
    SCALAR(wanted);
    return formula_substitute(&there, x, pins) && formula_substitute(&wanted, y, pins) &&
           scalar_plainly_equal(there, wanted, ctx);
}

static void add_piece(text_buffer *text, const emc_label *v, bool is_last, emc_context *ctx)
{
    bool has_cases = value_is_scalar(v) && !formula_is_known(value_scalar(v)) && !is_last;
    OWNED(deallocate) char *written = text_of(v, ctx);
    text_printf(text, has_cases ? "(%s)" : "%s", written);
}

static bool add_latex_piece(text_buffer *text, const emc_label *v)
{
    if (label_kind(v) == EMC_LABEL_BOOLEAN || value_is_inf(v)) {
        text_add(text, value_is_inf(v)    ? "\\infty"
                       : label_is_true(v) ? "\\mbox{true}"
                                          : "\\mbox{false}");
        return true;
    }
    return value_get_kind(v) == VALUE_NUMBER && text_add_latex_expression(text, value_scalar(v));
}

static emc_label *write_cases(ring *R, const piece *pieces, long count, emc_context *ctx)
{
    SCOPED(text_clear) text_buffer plain = {0}, latex = {0};
    bool has_latex = true;
    text_add(&latex, "\\left\\{\\begin{array}{ll}");
    for (const piece *p = pieces; p < pieces + count; p++) {
        bool is_last = p == pieces + count - 1;
        add_piece(&plain, p->value, is_last, ctx);
        has_latex &= add_latex_piece(&latex, p->value);
        text_add(&latex, is_last ? " & \\mbox{otherwise}\\end{array}\\right." : " & \\mbox{if } ");
        if (is_last)
            break;
        text_add(&plain, " if ");
        text_add_condition(&plain, p->branch->value, p->branch->signs, false);
        text_add(&plain, " else ");
        text_add_condition(&latex, p->branch->value, p->branch->signs, true);
        text_add(&latex, " \\\\[2pt] ");
    }
    SCALAR(x);
    formula_of_text(&x, R, text_view(&plain), has_latex ? text_view(&latex) : NULL);
    return label_take_scalar(&x);
}

static bool are_lists_alike(const piece *pieces, long count)
{
    for (const piece *p = pieces; p < pieces + count; p++)
        if (label_kind(p->value) != EMC_LABEL_TUPLE ||
            tuple_length(p->value) != tuple_length(pieces->value))
            return false;
    return true;
}

static emc_label *merge(ring *R, const piece *pieces, long count, emc_context *ctx)
{
    if (are_lists_alike(pieces, count)) {
        emc_label *list = tuple_new(tuple_length(pieces->value));
        OWNED(deallocate) piece *items = allocate(count, sizeof *items);
        for (long i = 0; i < tuple_length(list); i++) {
            for (long k = 0; k < count; k++)
                items[k] = (piece){tuple_item(pieces[k].value, i), pieces[k].branch};
            tuple_give(list, i, merge(R, items, count, ctx));
        }
        return tuple_seal(list);
    }
    for (long general = 0; general < count; general++) {
        bool serves_all = true;
        for (long k = 0; k < count && serves_all; k++)
            serves_all = k == general || read_alike(pieces[general].value, pieces[k].value, ctx) ||
                         covers(pieces[general].value, pieces[k], ctx);
        if (serves_all)
            return label_retain(pieces[general].value);
    }
    return write_cases(R, pieces, count, ctx);
}

static emc_label *list_cases(const piece *pieces, long count)
{
    emc_label *list = tuple_new(count);
    for (long k = 0; k < count; k++) {
        SCOPED(text_clear) text_buffer text = {0};
        text_add_condition(&text, pieces[k].branch->value, pieces[k].branch->signs, false);
        emc_label *pair = tuple_new(2);
        tuple_give(pair, 0, label_string(text_view(&text), text.length));
        tuple_give(pair, 1, label_retain(pieces[k].value));
        tuple_give(list, k, tuple_seal(pair));
    }
    return tuple_seal(list);
}

static emc_label *merge_below(ring *R, case_node *b, const case_handler *handler, emc_context *ctx)
{
    OWNED(deallocate) piece *pieces = NULL;
    long count = 0, capacity = 0;
    for (case_node *part = b->first; part; part = part->next) {
        pieces = reserve(pieces, &capacity, count + 1, sizeof *pieces);
        pieces[count] = (piece){merge_below(R, part, handler, ctx), part};
        count += pieces[count].value != NULL;
    }
    if (count <= 1)
        return count == 1 ? pieces->value : TAKE(b->result);
    emc_label *merged = handler ? list_cases(pieces, count) : merge(R, pieces, count, ctx);
    for (long k = 0; k < count; k++)
        release(pieces[k].value);
    return merged;
}

/* No case is the present one, so nothing that holds in only one of them is used. */
emc_label *merge_cases(exploration *e, case_node *root, const case_handler *handler,
                       emc_context *ctx)
{
    emc_error error = ctx->error;
    exploration_start_at(e, &(assignment){0});
    emc_label *merged = merge_below(exploration_ring(e), root, handler, ctx);
    ctx->error = error;
    return merged;
}
