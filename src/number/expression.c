/* Reals as expressions in the language, and scalars in messages. */
#include "base/memory.h"
#include "base/number.h"
#include "number/real/operation.h"

#include <string.h>

/* The longest expression that is worth more to a reader than its digits. */
enum { SHORT = 48 };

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

static bool add_phrase(text_buffer *text, scalar x, binding least, int depth);

static bool add_function(text_buffer *text, scalar x, int depth)
{
    static const char *const name[REAL_FUNCTION_COUNT] = {
        "sqrt", "exp", "log", "sin", "cos", "tanh", "normal_cdf", "normal_quantile", "abs", "pi"};
    text_add(text, name[operation_of(x)]);
    if (operation_of(x) == REAL_PI)
        return true;
    text_add_char(text, '(');
    bool added = add_phrase(text, operand_of(x, 0), SUM, depth);
    text_add_char(text, ')');
    return added;
}

static bool add_operation(text_buffer *text, scalar x, int depth)
{
    static const struct {
        const char *sign;
        binding left, right;
    } form[] = {{" + ", SUM, SUM},
                {" - ", SUM, PRODUCT},
                {" * ", PRODUCT, POWER},
                {" / ", PRODUCT, POWER},
                {"^", ATOM, ATOM}};
    if (is_negation(x)) {
        text_add_char(text, '-');
        return add_phrase(text, operand_of(x, 1), POWER, depth);
    }
    int k = operation_of(x) - OPERATION_ADD;
    if (!add_phrase(text, operand_of(x, 0), form[k].left, depth))
        return false;
    text_add(text, form[k].sign);
    return add_phrase(text, operand_of(x, 1), form[k].right, depth);
}

static bool add_bare_phrase(text_buffer *text, scalar x, int depth)
{
    if (scalar_is_rational(x)) {
        if (scalar_bits(x) > 4 * SHORT)
            return false;
        text_add_number(text, &x.fraction);
        return true;
    }
    const computation *c = computation_of(x);
    if (operation_of(x) == OPERATION_NONE)
        return c->routine->describe && c->routine->describe(text, c, output_index(x));
    return (operation_of(x) < REAL_FUNCTION_COUNT ? add_function : add_operation)(text, x, depth);
}

static bool add_phrase(text_buffer *text, scalar x, binding least, int depth)
{
    bool needs_brackets = binding_of(x) < least;
    text_add_repeated(text, '(', needs_brackets);
    if (depth > SHORT || !add_bare_phrase(text, x, depth + 1))
        return false;
    text_add_repeated(text, ')', needs_brackets);
    return text->length <= SHORT;
}

bool text_add_expression(text_buffer *text, scalar x)
{
    SCOPED(text_clear) text_buffer phrase = {0};
    bool is_short = add_phrase(&phrase, x, SUM, 0);
    if (is_short)
        text_add(text, text_view(&phrase));
    return is_short;
}

/* A message makes do with the digits that one ball shows. */
brief scalar_brief(scalar x)
{
    enum { DIGITS = 15, PRECISION = 256 };
    if (!scalar_is_real(x))
        return number_brief(&x.fraction);
    text_buffer text = {0};
    if (!text_add_expression(&text, x)) {
        arb_srcptr ball = real_enclose(x, PRECISION, &(double){0});
        OWNED(deallocate) char *digits = arb_get_str(ball, DIGITS, ARB_STR_NO_RADIUS);
        text_printf(&text, "about %s", arb_contains_zero(ball) ? "0" : digits);
    }
    return text_take_brief(&text);
}
