#include "support/routes.h"

#include "base/memory.h"

#include <string.h>

static void add_definitions(text_buffer *text, const char *definitions)
{
    text_add(text, "r(i) = [");
    for (int i = 0; i < 100; i++)
        text_printf(text, "%s%ld", i > 0 ? ", " : "", 1 + random_below(&test_random, 6));
    text_printf(text, "][i]\n%s\n", definitions);
}

void check_routes(const char *definitions, two_routes routes)
{
    SCOPED(text_clear) text_buffer text = {0};
    add_definitions(&text, definitions);
    text_printf(&text, "ours = 1 * (%s)\nother = %s\n", routes.ours, routes.other);
    text_add(&text, "claim ours == other\nclaim ours != other + 10^-30\n");
    check_description(routes.ours, describe_program(text_view(&text)), "pass | pass");
}

void check_refusal(const char *definitions, refusal wanted)
{
    SCOPED(text_clear) text_buffer text = {0};
    add_definitions(&text, definitions);
    OWNED(emc_program_free) program *p = load_program(text_view(&text));
    OWNED(deallocate) char *got = describe_expression(p, wanted.expression);
    bool failed = strncmp(got, "error", 5) == 0 || strncmp(got, "limit", 5) == 0;
    ck_assert_msg(failed && strstr(got, wanted.part), "%s\n  gives  %.600s\n  wanted %s",
                  wanted.expression, got, wanted.part);
}
