/* Reals as expressions in the language, and scalars in messages. */
#include "number/expression.h"

#include "base/memory.h"
#include "number/fraction.h"
#include "number/real/operation.h"
#include "number/real/symbolic.h"

#include <string.h>

/* The longest expression that is worth more to a reader than its digits. */
enum { SHORT = 48 };

/* The most steps and characters in one that is written for another program. */
enum { LONG_STEPS = 10000, LONG = 1000000 };

/* How tightly a phrase holds together. */
typedef enum { SUM, PRODUCT, SIGNED, POWER, ATOM } binding;

static bool is_negation(scalar x)
{
    return operation_of(x) == OPERATION_SUB && scalar_is_rational(operand_of(x, 0)) &&
           scalar_is_zero(operand_of(x, 0));
}

static binding binding_of(scalar x)
{
    if (scalar_is_rational(x))
        return !scalar_is_integer(x) ? PRODUCT : fmpq_sgn(&x.fraction) < 0 ? SIGNED : ATOM;
    switch (operation_of(x)) {
    case OPERATION_ADD:
    case OPERATION_SUB:
        return is_negation(x) ? SIGNED : SUM;
    case OPERATION_MUL:
    case OPERATION_DIV:
        return PRODUCT;
    case OPERATION_POWER:
        return POWER;
    default:
        return ATOM;
    }
}

/* Each operation's form: %s stands for an operand, which must bind at least so tightly. */
typedef struct {
    const char *pattern;
    binding left, right;
} form;

enum { NEGATION = OPERATION_NONE, FORMS };

static const form language_forms[FORMS] = {
    [REAL_SQRT] = {"sqrt(%s)", SUM, SUM},
    [REAL_EXP] = {"exp(%s)", SUM, SUM},
    [REAL_LOG] = {"log(%s)", SUM, SUM},
    [REAL_SIN] = {"sin(%s)", SUM, SUM},
    [REAL_COS] = {"cos(%s)", SUM, SUM},
    [REAL_TANH] = {"tanh(%s)", SUM, SUM},
    [REAL_NORMAL_CDF] = {"normal_cdf(%s)", SUM, SUM},
    [REAL_NORMAL_QUANTILE] = {"normal_quantile(%s)", SUM, SUM},
    [REAL_ABS] = {"abs(%s)", SUM, SUM},
    [REAL_PI] = {"pi", SUM, SUM},
    [OPERATION_ADD] = {"%s + %s", SUM, SUM},
    [OPERATION_SUB] = {"%s - %s", SUM, PRODUCT},
    [OPERATION_MUL] = {"%s * %s", PRODUCT, POWER},
    [OPERATION_DIV] = {"%s / %s", PRODUCT, POWER},
    [OPERATION_POWER] = {"%s^%s", ATOM, ATOM},
    [NEGATION] = {"-%s", POWER, POWER},
};

static const form latex_forms[FORMS] = {
    [REAL_SQRT] = {"\\sqrt{%s}", SUM, SUM},
    [REAL_EXP] = {"\\exp\\left(%s\\right)", SUM, SUM},
    [REAL_LOG] = {"\\log\\left(%s\\right)", SUM, SUM},
    [REAL_SIN] = {"\\sin\\left(%s\\right)", SUM, SUM},
    [REAL_COS] = {"\\cos\\left(%s\\right)", SUM, SUM},
    [REAL_TANH] = {"\\tanh\\left(%s\\right)", SUM, SUM},
    [REAL_NORMAL_CDF] = {"\\Phi\\left(%s\\right)", SUM, SUM},
    [REAL_NORMAL_QUANTILE] = {"\\Phi^{-1}\\left(%s\\right)", SUM, SUM},
    [REAL_ABS] = {"\\left|%s\\right|", SUM, SUM},
    [REAL_PI] = {"\\pi", SUM, SUM},
    [OPERATION_ADD] = {"%s + %s", SUM, SUM},
    [OPERATION_SUB] = {"%s - %s", SUM, PRODUCT},
    [OPERATION_MUL] = {"%s \\cdot %s", PRODUCT, POWER},
    [OPERATION_DIV] = {"\\frac{%s}{%s}", SUM, SUM},
    [OPERATION_POWER] = {"{%s}^{%s}", ATOM, SUM},
    [NEGATION] = {"-%s", POWER, POWER},
};

typedef struct {
    text_buffer text;
    const form *forms;
    int steps_left; /* so that a large graph is given up on at once */
    long room;
} writer;

static bool add_phrase(writer *w, scalar x, binding least);

static bool add_form(writer *w, const form *shape, scalar left, scalar right)
{
    bool is_first = true;
    for (const char *c = shape->pattern; *c; c++) {
        if (*c != '%')
            text_add_char(&w->text, *c);
        else if (!add_phrase(w, is_first ? left : right, is_first ? shape->left : shape->right))
            return false;
        is_first &= *c != '%';
        c += *c == '%';
    }
    return true;
}

static bool is_negative(scalar x)
{
    return is_negation(x) || (scalar_is_rational(x) && fmpq_sgn(&x.fraction) < 0);
}

static bool add_operation(writer *w, scalar x)
{
    int op = operation_of(x);
    scalar left = operand_of(x, 0), right = operand_of(x, op >= REAL_FUNCTION_COUNT);
    if (is_negation(x))
        return add_form(w, w->forms + NEGATION, right, right);
    SCALAR(opposite);
    if ((op == OPERATION_ADD || op == OPERATION_SUB) && is_negative(right)) {
        if (is_negation(right))
            scalar_set(&opposite, operand_of(right, 1));
        else
            scalar_neg(&opposite, right);
        return add_form(w, w->forms + (op == OPERATION_ADD ? OPERATION_SUB : OPERATION_ADD), left,
                        opposite);
    }
    return add_form(w, w->forms + op, left, right);
}

static bool add_bare_phrase(writer *w, scalar x)
{
    if (scalar_is_rational(x)) {
        if (scalar_bits(x) > 4 * w->room)
            return false;
        text_add_fraction(&w->text, &x.fraction);
        return true;
    }
    if (operation_of(x) != OPERATION_NONE)
        return add_operation(w, x);
    const computation *c = computation_of(x);
    return w->forms == language_forms && c->routine->describe &&
           c->routine->describe(&w->text, c, output_index(x));
}

static bool add_phrase(writer *w, scalar x, binding least)
{
    bool needs_brackets = binding_of(x) < least, is_latex = w->forms == latex_forms;
    text_add(&w->text, !needs_brackets ? "" : is_latex ? "\\left(" : "(");
    if (--w->steps_left < 0 || !add_bare_phrase(w, x))
        return false;
    text_add(&w->text, !needs_brackets ? "" : is_latex ? "\\right)" : ")");
    return is_latex || w->text.length <= w->room;
}

/* A NULL text only asks whether x can be written. */
static bool add_within(text_buffer *text, scalar x, writer w)
{
    if (symbolic_type_of(x))
        return symbolic_type_of(x)->write(text, x, w.forms == latex_forms);
    bool is_short = add_phrase(&w, x, SUM);
    if (is_short && text)
        text_add(text, text_view(&w.text));
    text_clear(&w.text);
    return is_short;
}

static bool add_in_forms(text_buffer *text, scalar x, const form *forms)
{
    return add_within(text, x, (writer){.forms = forms, .steps_left = SHORT, .room = SHORT});
}

bool text_add_long_expression(text_buffer *text, scalar x)
{
    return add_within(text, x, (writer){.forms = language_forms, LONG_STEPS, LONG});
}

bool text_add_expression(text_buffer *text, scalar x)
{
    return add_in_forms(text, x, language_forms);
}

bool text_add_latex_expression(text_buffer *text, scalar x)
{
    if (scalar_is_rational(x) && !scalar_is_integer(x)) {
        text_add(text, fmpq_sgn(&x.fraction) < 0 ? "-\\frac{" : "\\frac{");
        INTEGER(size);
        fmpz_abs(size, &x.fraction.num);
        text_add_integer(text, size);
        text_add(text, "}{");
        text_add_integer(text, &x.fraction.den);
        text_add(text, "}");
        return true;
    }
    return add_in_forms(NULL, x, language_forms) && add_in_forms(text, x, latex_forms);
}

/* A message makes do with the digits that one ball shows. */
brief scalar_brief(scalar x)
{
    enum { DIGITS = 15, PRECISION = 256 };
    if (!scalar_is_real(x))
        return fraction_brief(&x.fraction);
    text_buffer text = {0};
    if (symbolic_type_of(x) && !text_add_expression(NULL, x)) {
        text_add(&text, "a formula");
    } else if (!text_add_expression(&text, x)) {
        arb_srcptr ball = real_enclose(x, PRECISION, &(double){0});
        OWNED(deallocate) char *digits = arb_get_str(ball, DIGITS, ARB_STR_NO_RADIUS);
        text_printf(&text, "about %s", arb_contains_zero(ball) ? "0" : digits);
    }
    return text_take_brief(&text);
}
