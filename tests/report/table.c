#include "report/document.h"
#include "support/test.h"

static void expect(report_format format, bool has_headers, const char *written)
{
    report_table table = {.format = format, .indent = 1};
    table_add_text(&table, "state");
    table_add_text(&table, "π_i");
    table_end_headers(&table);
    if (!has_headers)
        text_clear(&table.headers);
    emc_label *states = parse_label("[\"a&b\", [0, 1]]");
    emc_vec *pi = parse_vec("1/3 2/3");
    table_add_label(&table, tuple_item(states, 0));
    table_add_number(&table, pi->entry, (report_style){.format = format});
    table_add_label(&table, tuple_item(states, 1));
    table_add_number(&table, pi->entry + 1, (report_style){.format = format, .digits = 6});
    text_buffer text = {0};
    text_add_table(&text, &table);
    ck_assert_str_eq(text_view(&text), written);
    text_clear(&text);
    table_clear(&table);
    emc_vec_release(pi);
    emc_label_release(states);
}

START_TEST(each_format)
{
    expect(FORMAT_TEXT, true, " state        π_i\n a&b          1/3\n [0, 1]  0.666667\n");
    expect(FORMAT_CSV, true, "state,π_i\na&b,1/3\n\"[0, 1]\",0.666667\n");
    expect(FORMAT_JSON, true,
           "[\n  {\"state\": \"a&b\", \"π_i\": \"1/3\"},\n"
           "  {\"state\": [\"0\", \"1\"], \"π_i\": \"0.666667\"}\n]\n");
    expect(FORMAT_MARKDOWN, false,
           "|        |          |\n| ------ | -------: |\n"
           "| a\\&b   |      1/3 |\n| [0, 1] | 0.666667 |\n");
    expect(FORMAT_LATEX, true,
           "{\\renewcommand{\\arraystretch}{1.3}%\n\\begin{tabular}{lr}\n\\toprule\n"
           "state & \\ensuremath{\\pi}\\_i \\\\\n\\midrule\na\\&b & $\\frac{1}{3}$ \\\\\n"
           "$\\left(0, 1\\right)$ & $0.666667$ \\\\\n\\bottomrule\n\\end{tabular}}\n");
}
END_TEST

static void expect_document(report_format format, long most_rows, const char *written)
{
    OWNED(emc_vec_release) emc_vec *v = parse_vec("1/8 inf");
    OWNED(emc_label_release) emc_label *a = parse_label("[1/3, true, \"x\"]");
    SCOPED(text_clear) text_buffer text = {0};
    document d = doc_begin(&text, (report_style){.format = format, .digits = 2});
    d.most_rows = most_rows;
    doc_verdict(&d, true);
    doc_printf(&d, "words\n");
    doc_label(&d, "state", a);
    doc_numbers(&d, "all", v->entry, 2);
    DOC_TABLE(&d, "rows", "i", "x", NULL);
    for (long i = 0; i < 2; i++) {
        doc_count(&d, NULL, i);
        doc_number(&d, "x", v->entry + i);
        doc_null(&d, "y");
    }
    doc_end_table(&d);
    DOC_TABLE(&d, "none", "i");
    doc_end_table(&d);
    doc_end(&d, NULL);
    ck_assert_str_eq(text_view(&text), written);
}

START_TEST(one_description_serves_json_and_pages)
{
    expect_document(FORMAT_JSON, 1,
                    "{\"status\": \"pass\", \"state\": [\"1/3\", true, \"x\"], "
                    "\"all\": [\"0.12\", \"inf\"], \"rows\": [{\"x\": \"0.12\", \"y\": null}, "
                    "{\"x\": \"inf\", \"y\": null}], \"none\": []}\n");
    expect_document(FORMAT_TEXT, 0, "PASS: words\n  i     x\n  0  0.12\n  1   inf\n");
    expect_document(FORMAT_TEXT, 1, "PASS: words\n  i     x\n  0  0.12\n  and 1 more row\n");
}
END_TEST

START_TEST(headings)
{
    SCOPED(text_clear) text_buffer text = {0};
    doc_heading(&(document){.out = &text, .style = {.format = FORMAT_MARKDOWN}}, "a_b");
    doc_heading(&(document){.out = &text, .style = {.format = FORMAT_LATEX}}, "a_b");
    doc_heading(&(document){.out = &text, .style = {.format = FORMAT_JSON}}, "a_b");
    doc_heading(&(document){.out = &text, .style = {.format = FORMAT_TEXT, .colour = true}}, "a_b");
    ck_assert_str_eq(text_view(&text),
                     "## a\\_b\n\n\n\\subsection*{a\\_b}\n\n\n\033[1ma_b\033[0m\n\n");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, each_format);
    tcase_add_test(tests, one_description_serves_json_and_pages);
    tcase_add_test(tests, headings);
}
