/* Every built-in gives the same answer in every domain. Its example is given seeded numbers, which
 * are then veiled: written as numbers of another kind that happen to have the same values. */
#include "support/language.h"

#include "base/memory.h"
#include "builtins/registry.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    const char *prelude; /* definitions that the veil needs */
    const char *zero;    /* what is added to a fraction */
    const char *refusal; /* part of the message of a built-in that lacks this domain, or NULL */
} veil;

static const veil veils[] = {
    {"", "sqrt(2) * sqrt(3) - sqrt(6)", NULL},
    {"", "(exp(1/2) + 1) * (exp(1/2) - 1) - exp(1) + 1", NULL},
    {"real s_ where s_ > 0", "sqrt(s_)^2 - s_", "formula"},
};

enum { VEILS = sizeof veils / sizeof *veils, TRIALS = 4, MOST_LITERALS = 128 };

/* A whole number or a fraction in an example. */
typedef struct {
    const char *start, *end;
    long numerator, denominator;
    bool is_count; /* perhaps: a whole number that is not among probabilities */
} literal;

typedef struct {
    const char *text;
    literal at[MOST_LITERALS];
    long count;
} example;

static bool is_in_name(char c)
{
    return isalnum((unsigned char)c) || c == '_';
}

/* Passes over strings, names, decimals and what stands after a ~. */
static void find_literals(example *e, const char *text)
{
    *e = (example){.text = text};
    for (char *at = (char *)text; *at && *at != '~' && e->count < MOST_LITERALS;) {
        char *start = at;
        if (*at == '"') {
            at = strchr(at + 1, '"') + 1;
        } else if (!isdigit((unsigned char)*at)) {
            while (is_in_name(*at++) && is_in_name(*at))
                ;
        } else {
            long numerator = strtol(at, &at, 10), denominator = 1;
            if (*at == '/' && isdigit((unsigned char)at[1]))
                denominator = strtol(at + 1, &at, 10);
            if (*at == 'e' || (*at == '.' && at[1] != '.'))
                (void)strtod(start, &at);
            else
                e->at[e->count++] = (literal){start, at, numerator, denominator, denominator == 1};
        }
    }
}

/* The length of the list of probabilities, not all of them whole, that starts at x; or 0. */
static long count_probabilities(const example *e, const literal *x)
{
    double sum = 0;
    bool has_fraction = false;
    for (const literal *y = x; x->start[-1] == '[' && y < e->at + e->count; y++) {
        sum += (double)y->numerator / (double)y->denominator;
        has_fraction |= y->denominator > 1;
        if (*y->end == ']')
            return has_fraction && sum > 0.999999 && sum < 1.000001 ? y - x + 1 : 0;
        if (y + 1 == e->at + e->count || y[1].start != y->end + 2)
            break;
    }
    return 0;
}

/* Gives new values to the fractions. Probabilities keep their sum and their zeros. */
static void vary(example *e)
{
    for (literal *x = e->at; x < e->at + e->count; x++) {
        long length = x->start > e->text ? count_probabilities(e, x) : 0, total = 0;
        for (long k = 0; k < length; k++)
            total += x[k].numerator = x[k].numerator ? 1 + random_below(&test_random, 9) : 0;
        for (long k = 0; k < length; k++) {
            x[k].denominator = total;
            x[k].is_count = false;
        }
        if (length > 0) {
            x += length - 1;
        } else if (!x->is_count) {
            x->numerator = 5 * x->numerator - random_below(&test_random, 5);
            x->denominator *= 5;
        }
    }
}

static char *spell(const example *e, const bool *is_veiled, const veil *v)
{
    text_buffer text = {0};
    const char *done = e->text;
    for (long k = 0; k < e->count; done = e->at[k++].end) {
        const literal *x = e->at + k;
        bool hide = is_veiled && is_veiled[k];
        text_printf(&text, "%.*s(%ld/%ld%s%s)", (int)(x->start - done), done, x->numerator,
                    x->denominator, hide ? " + " : "", hide ? v->zero : "");
    }
    text_printf(&text, "%s", done);
    return text_take(&text);
}

static bool passes(const char *prelude, const char *left, const char *relation, const char *right)
{
    SCOPED(text_clear) text_buffer text = {0};
    text_printf(&text, "%s\nclaim (%s) %s %s", prelude, left, relation, right);
    OWNED(deallocate) char *outcome_text = describe_program(text_view(&text));
    return strncmp(outcome_text, "pass", 4) == 0;
}

/* For results that have only enclosures, whose equality is undecided. */
static bool are_inseparable(const veil *v, const char *left, const char *right)
{
    SCOPED(text_clear) text_buffer close = {0}, apart = {0};
    text_printf(&close, "near(%s, %s, 10^-60)", left, right);
    text_printf(&apart, "(%s) != (%s)", left, right);
    return passes(v->prelude, text_view(&close), "==", "true") &&
           !passes(v->prelude, text_view(&apart), "==", "true");
}

static bool is_error(const char *description)
{
    return strncmp(description, "error", 5) == 0 || strncmp(description, "limit", 5) == 0;
}

/* The two print alike, cannot be told apart, or are both errors. Otherwise this is false, if the
 * veiled one is refused with a message that holds `excuse`, and else it fails the test. */
static bool agrees(program *p, const example *e, const bool *is_veiled, const veil *v,
                   const char *excuse)
{
    OWNED(deallocate) char *plain = spell(e, NULL, v);
    OWNED(deallocate) char *veiled = spell(e, is_veiled, v);
    OWNED(deallocate) char *wanted = describe_expression(p, plain);
    OWNED(deallocate) char *got = describe_expression(p, veiled);
    SCOPED(text_clear) text_buffer right = {0};
    text_printf(&right, "(%s)", plain);
    if (strcmp(got, wanted) == 0 || (is_error(got) && is_error(wanted) && got[0] == wanted[0]) ||
        passes(v->prelude, veiled, "==", text_view(&right)) || are_inseparable(v, veiled, plain))
        return true;
    ck_assert_msg(is_error(got) &&
                      ((excuse && strstr(got, excuse)) || (v->refusal && strstr(got, v->refusal))),
                  "%s\n gives %.300s\n   not %.300s", veiled, got, wanted);
    return false;
}

/* A seed gives draws from the same law in each domain, but not the same draws. */
static bool gives_draws(const builtin *row)
{
    return strstr(row->parameters, "seed=") && strncmp(row->name, "random_", 7) != 0;
}

/* Only a number that must be an integer may refuse a veil. Those are found one by one, and then
 * the others are veiled: all of them, and then some. */
static void check_veil(program *p, const builtin *row, const veil *v)
{
    example e;
    bool may_veil[MOST_LITERALS] = {0}, is_veiled[MOST_LITERALS] = {0};
    find_literals(&e, row->example);
    for (long k = 0; k < e.count; k++) {
        is_veiled[k] = true;
        may_veil[k] = !e.at[k].is_count || agrees(p, &e, is_veiled, v, "integer");
        is_veiled[k] = false;
    }
    for (int trial = 0; trial < TRIALS && e.count > 0; trial++) {
        find_literals(&e, row->example);
        if (trial > 0)
            vary(&e);
        for (long k = 0; k < e.count; k++)
            is_veiled[k] = may_veil[k] && (trial < 2 || random_below(&test_random, 2));
        agrees(p, &e, is_veiled, v, NULL);
    }
}

START_TEST(each_domain_agrees_with_fractions)
{
    char home[4096];
    ck_assert(getcwd(home, sizeof home) && chdir(TOP_SRCDIR "/tests/formats/files") == 0);
    const veil *v = veils + _i % VEILS;
    OWNED(emc_program_free) program *p = load_program(v->prelude);
    for (const builtin *row = builtin_topics[_i / VEILS]->rows; row->name; row++)
        if (!gives_draws(row))
            check_veil(p, row, v);
    ck_assert_int_eq(chdir(home), 0);
}
END_TEST

/* With any digits, the example is still its printed result, and still has the same exact value. */
static void check_digits(const builtin *row, const char *option)
{
    const char *rest = option + strspn(option, "digits=0123456789");
    SCOPED(text_clear) text_buffer same = {0};
    text_printf(&same, "(%s)", row->example);
    for (int digits = 1; digits < 200; digits *= 3) {
        SCOPED(text_clear) text_buffer call_text = {0};
        text_printf(&call_text, "%.*sdigits=%d%s", (int)(option - row->example), row->example,
                    digits, rest);
        const char *given = text_view(&call_text);
        ck_assert_msg(passes("", given, "~", row->result), "%s", given);
        ck_assert_msg(passes("", given, "==", text_view(&same)), "%s", given);
        ck_assert_msg(!passes("", given, "!=", text_view(&same)), "%s", given);
    }
}

START_TEST(more_digits_never_change_a_verdict)
{
    long checked = 0;
    for (const builtin_topic *const *topic = builtin_topics; *topic; topic++) {
        for (const builtin *row = (*topic)->rows; row->name; row++) {
            const char *option = strstr(row->example, "digits=");
            if (option)
                check_digits(row, option);
            checked += option != NULL;
        }
    }
    ck_assert_int_ge(checked, 6);
}
END_TEST

void add_tests(TCase *tests)
{
    int topics = 0;
    while (builtin_topics[topics])
        topics++;
    tcase_add_loop_test(tests, each_domain_agrees_with_fractions, 0, topics * VEILS);
    tcase_add_test(tests, more_digits_never_change_a_verdict);
}
