#include "report/style.h"
#include "support/test.h"

static void expect(report_format format, const char *typed, const char *written)
{
    text_buffer text = {0};
    text_add_escaped(&text, typed, format);
    ck_assert_str_eq(text_view(&text), written);
    text_clear(&text);
}

START_TEST(markup_stays_text)
{
    const char *typed = "a&b<c>_\"|$";
    expect(FORMAT_TEXT, typed, typed);
    expect(FORMAT_JSON, typed, "\"a&b<c>_\\\"|$\"");
    expect(FORMAT_CSV, typed, "\"a&b<c>_\"\"|$\"");
    expect(FORMAT_MARKDOWN, typed, "a\\&b\\<c\\>\\_\"\\|\\$");
    expect(FORMAT_JUNIT, typed, "a&amp;b&lt;c&gt;_&quot;|$");
    expect(FORMAT_SVG, typed, "a&amp;b&lt;c&gt;_&quot;|$");
    expect(FORMAT_LATEX, typed,
           "a\\&b\\textless{}c\\textgreater{}\\_\\texttt{\\char34}\\textbar{}\\$");
    expect(FORMAT_TAP, "a # SKIP\nok 2", "a \\# SKIP ok 2");
    expect(FORMAT_LATEX, "[θΩ]é", "{[}\\ensuremath{\\theta}\\ensuremath{\\Omega}]é");
}
END_TEST

START_TEST(spreadsheets_run_nothing)
{
    expect(FORMAT_CSV, "=A1", "'=A1");
    expect(FORMAT_CSV, "@x,y", "\"'@x,y\"");
    expect(FORMAT_CSV, "-1+1", "'-1+1");
    expect(FORMAT_CSV, "a=b", "a=b");
    expect(FORMAT_CSV, "a\nb", "\"a\nb\"");
    expect(FORMAT_CSV, "", "\"\"");
}
END_TEST

START_TEST(controls_and_stray_bytes_are_replaced)
{
    expect(FORMAT_TEXT, "\033[2J\n", "\uFFFD[2J\\n");
    expect(FORMAT_JUNIT, "\001caf\351", "\uFFFDcaf\uFFFD");
    expect(FORMAT_JUNIT, "\357\277\277", "\uFFFD\uFFFD\uFFFD");
    expect(FORMAT_JSON, "\001\377", "\"\\u0001\uFFFD\"");
    expect(FORMAT_LATEX, "\001\377", "??");
}
END_TEST

START_TEST(width_and_shortening_follow_characters)
{
    ck_assert_int_eq(text_width("aθ雨e\314\201", 9), 5);
    text_buffer text = {0};
    text_add(&text, "> θθθθθθθθθθθθθθθθθθθθ");
    text_shorten(&text, 2, 40);
    ck_assert_int_eq(text.length, 42);
    text_shorten(&text, 2, 14);
    ck_assert_str_eq(text_view(&text), "> θθθθθ ... θ");
    text_clear(&text);
}
END_TEST

START_TEST(latex_puts_characters_together_from_their_parts)
{
    expect(FORMAT_LATEX, "ϕϵ", "\\ensuremath{\\phi}\\ensuremath{\\epsilon}");
    expect(FORMAT_LATEX, "x₃ⁿ", "x\\textsubscript{3}\\textsuperscript{n}");
    expect(FORMAT_LATEX, "aσ\u0302 b", "a\\ensuremath{\\hat{\\mbox{\\ensuremath{\\sigma}}}} b");
    expect(FORMAT_LATEX, "ẍ𝐏", "\\ensuremath{\\ddot{\\mbox{x}}}P");
    expect(FORMAT_LATEX, "＆", "\\&");
    expect(FORMAT_LATEX, "雨", "\\ifdefined\\Umathchar 雨\\else\\texttt{[U+96E8]}\\fi{}");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, markup_stays_text);
    tcase_add_test(tests, spreadsheets_run_nothing);
    tcase_add_test(tests, controls_and_stray_bytes_are_replaced);
    tcase_add_test(tests, width_and_shortening_follow_characters);
    tcase_add_test(tests, latex_puts_characters_together_from_their_parts);
}
