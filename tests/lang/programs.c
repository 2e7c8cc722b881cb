/* Programs as the command uses them: files, overrides, loops, diagnostics and collect. */
#include "support/allocations.h"
#include "support/language.h"

#include <string.h>

#define FILES TOP_SRCDIR "/tests/lang/files"

static void assert_value(program *p, const char *text, const char *wanted)
{
    check_description(text, describe_expression(p, text), wanted);
}

static emc_status load(program *p, const char *text, emc_load_mode mode)
{
    return emc_program_load_text(p, "test.emc", text, (long)strlen(text), mode);
}

/* probe(x) is x, and counts its calls. */
static long probes;

static emc_status run_probe(call *c)
{
    probes++;
    return call_give(c, label_retain(c->argument[0]));
}

static program *load_probed(const char *text)
{
    static const builtin rows[] = {{"probe", "x", NULL, run_probe, "", "", ""}, {0}};
    static const builtin_topic topic = {"Tests", rows}, *const topics[] = {&topic, NULL};
    program *p = program_new(topics, test_ctx);
    assert_ok(load(p, text, EMC_LOAD_ALL));
    probes = 0;
    return p;
}

START_TEST(statements_know_their_place)
{
    program *p =
        load_program("claim true\nsource \"A book\"\n\nrefute \"why\":\n [1, # one\n 2] == []\n"
                     "counterexample \"title\" { claim false }\nx = y");
    ck_assert_int_eq(emc_program_statement_count(p), 4);
    const statement_info *s = program_statement(p, 0);
    ck_assert(s->kind == STATEMENT_CLAIM && s->line == 1 && !s->label && !s->source);
    s = program_statement(p, 1);
    ck_assert(s->kind == STATEMENT_REFUTE && s->line == 4);
    ck_assert_str_eq(s->label, "why");
    ck_assert_str_eq(s->source, "A book");
    ck_assert_str_eq(s->text, "[1, 2] == []");
    ck_assert_int_eq(program_statement(p, 2)->kind, STATEMENT_COUNTEREXAMPLE);
    ck_assert_str_eq(program_statement(p, 2)->label, "title");
    ck_assert_int_eq(program_statement(p, 3)->kind, STATEMENT_DEFINITION);
    emc_program_free(p);
}
END_TEST

START_TEST(diagnostics_show_the_line)
{
    program *p = emc_program_new(test_ctx);
    assert_invalid(load(p, "x = 1\nθ =\tx + nope\n", EMC_LOAD_DEFINITIONS), "unknown name");
    diagnostic d = program_diagnostic(p);
    ck_assert_str_eq(d.error.file, "test.emc");
    ck_assert_str_eq(d.excerpt, "θ = x + nope");
    ck_assert(d.error.line == 2 && d.error.column == 9 && d.indent == 8 && d.width == 4);

    text_buffer line = {0};
    for (int i = 0; i < 201; i++)
        text_add(&line, i == 100 ? "1 / 0 + " : "len([\"éé\"]) + ");
    text_add(&line, "0");
    assert_value(p, text_view(&line), "error 1:1403: division by zero");
    d = program_diagnostic(p);
    ck_assert(strncmp(d.excerpt, "...", 3) == 0 && strstr(d.excerpt, "1 / 0") && d.width == 1);
    text_clear(&line);
    assert_value(p, "1\n2", "error 2:1: expected nothing more, not `2`");
    emc_program_free(p);
}
END_TEST

START_TEST(files_must_be_readable_text)
{
    check_description("Latin-1", describe_program("claim true # caf\xe9"),
                      "error 1:17: this text is not UTF-8...");
    program *p = emc_program_new(test_ctx);
    assert_invalid(emc_program_load_text(p, "wide", "c\0l\0", 4, EMC_LOAD_ALL), "not UTF-8");
    assert_invalid(emc_program_load_file(p, FILES "/missing.emc", EMC_LOAD_ALL), "cannot read");
    assert_invalid(emc_program_load_file(p, FILES, EMC_LOAD_ALL), "cannot read");
    ck_assert_str_eq(program_diagnostic(p).excerpt, "");
    emc_program_free(p);
}
END_TEST

START_TEST(overrides_replace_definitions)
{
    program *p = emc_program_new(test_ctx);
    assert_invalid(program_override(p, "n + 1"), "expected `=`");
    assert_ok(program_override(p, "n=0"));
    assert_ok(program_override(p, "n=base + 1"));
    assert_ok(program_override(p, "absent=1"));
    assert_ok(load(p, "base = 10\nn = 1\ntwice = 2 * n\nclaim skipped", EMC_LOAD_DEFINITIONS));
    ck_assert(program_override_used(p, 1) && !program_override_used(p, 2));
    ck_assert_int_eq(emc_program_statement_count(p), 0);
    assert_value(p, "twice", "22");
    emc_program_free(p);
}
END_TEST

START_TEST(work_is_done_once)
{
    program *p = load_probed("x = probe(1)\nunused = probe(2)\nf(k) = k + probe(x)\n"
                             "theorem \"t\" {\nfor a in 1..3\nfor b in probe(1..4)\n"
                             "claim probe(a) + probe(b) == a + b\n}");
    assert_value(p, "[f(k) + x for k in 0..2]", "[2, 3, 4]");
    ck_assert_int_eq(probes, 2);
    outcome o;
    program_run(&o, p, 0);
    ck_assert(o.verdict == VERDICT_PASS && o.met == 12);
    ck_assert_int_eq(probes, 2 + 1 + 3 + 12);
    outcome_clear(&o);
    emc_program_free(p);
}
END_TEST

static void add_cell(text_buffer *cells, program *p, const expression *column)
{
    emc_label *value;
    assert_ok(program_evaluate(&value, p, column));
    assert_ok(text_add_value(cells, value, test_ctx));
    text_add_char(cells, ' ');
    emc_label_release(value);
}

START_TEST(loops_renew_only_what_depends_on_them)
{
    program *p =
        load_probed("N = 99\nfixed = probe(1000)\nouter = probe(100 * N)\nf(x) = x + outer");
    loop *first, *second;
    expression *column;
    assert_ok(program_add_loop(&first, p, "<loop>", "N in 1..2"));
    assert_ok(program_add_loop(&second, p, "<loop>", "(a, b) in [[k, 0] for k in 1..N]"));
    assert_ok(program_parse(&column, p, "<column>", "f(a) + b + fixed"));
    emc_label *outer_items, *inner_items;
    text_buffer cells = {0};
    assert_invalid(program_loop_items(&inner_items, p, second), "has not started");
    assert_ok(program_loop_items(&outer_items, p, first));
    for (long i = 0; i < tuple_length(outer_items); i++) {
        assert_ok(program_set_loop(p, first, tuple_item(outer_items, i)));
        assert_ok(program_loop_items(&inner_items, p, second));
        for (long j = 0; j < tuple_length(inner_items); j++) {
            assert_ok(program_set_loop(p, first, tuple_item(outer_items, i)));
            assert_ok(program_set_loop(p, second, tuple_item(inner_items, j)));
            add_cell(&cells, p, column);
        }
        emc_label_release(inner_items);
    }
    ck_assert_int_eq(probes, 3);
    assert_ok(program_set_loop(p, first, label_small(5)));
    add_cell(&cells, p, column);
    ck_assert_str_eq(text_view(&cells), "1101 1201 1202 1502 ");
    ck_assert_int_eq(loop_name_count(second), 2);
    ck_assert_str_eq(loop_name(second, 1), "b");
    assert_label(loop_value(second, 0), "2");
    assert_label(loop_value(first, 0), "5");
    assert_invalid(program_set_loop(p, second, label_small(1)), "need a list of 2 items");
    emc_label_release(outer_items);
    text_clear(&cells);
    emc_program_free(p);
}
END_TEST

START_TEST(bad_loops_are_refused)
{
    program *p = load_program("N = 3");
    loop *l, *other;
    emc_label *items;
    assert_ok(program_add_loop(&l, p, "<loop>", "N in 1..N"));
    assert_invalid(program_loop_items(&items, p, l), "its own loop");
    assert_invalid(program_add_loop(&other, p, "<loop>", "k = 1"), "expected `in`");
    assert_invalid(program_add_loop(&other, p, "<loop>", "k in nothing"), "unknown name");
    assert_invalid(program_add_loop(&other, p, "<loop>", "N in [1]"), "already has a loop");
    emc_program_free(p);
}
END_TEST

START_TEST(summaries_are_tabulated)
{
    program *p = load_program("");
    emc_space *S = emc_space_range(3);
    expression *e;
    emc_label *f, *table;
    assert_ok(program_parse(&e, p, "<e>", "x -> x > 0"));
    assert_ok(program_evaluate(&f, p, e));
    assert_ok(program_tabulate(&table, p, f, S, "<summary>"));
    assert_label(table, "[false, true, true]");
    assert_invalid(program_tabulate(&table, p, label_small(1), S, "<summary>"),
                   "the summary must be a function or a list");
    ck_assert_str_eq(program_diagnostic(p).error.file, "<summary>");
    emc_label_release(table);
    emc_label_release(f);
    emc_space_release(S);
    emc_program_free(p);
}
END_TEST

START_TEST(collect_gathers_models)
{
    program *p = emc_program_new(test_ctx);
    assert_ok(emc_program_load_file(p, FILES "/library/gathers.emc", EMC_LOAD_DEFINITIONS));
    assert_value(p, "sizes", "[1, 2, 3]");
    assert_value(p, "collect(\"" FILES "/library\", \"dist\")", "[dist([7], [1])]");
    assert_value(p, "[mean(e) for e in estimators]", "[1/2]");
    assert_value(p, "collect(\"" FILES "/broken.emc\", \"dist\")", "error 2:7: division by zero");
    ck_assert_str_eq(program_diagnostic(p).excerpt, "x = 1 / 0");
    assert_value(p, "collect(\"" FILES "/missing\", \"dist\")", "error 0:0: cannot read...");
    assert_value(p, "collect(\"" TOP_SRCDIR "/src/lang\", \"dist\")",
                 "error 1:9: there is no .emc file under...");
    emc_program_free(p);
}
END_TEST

/* The failing instance, followed by the claim that it broke, is a file that fails too. */
START_TEST(instances_can_be_pasted)
{
    program *p = load_program("theorem \"t\" {\nfor P in all_chains(3, 2)\nassume irreducible(P)\n"
                              "for (d, name) in [[uniform([[0, 1/2]]), \"a\\\"b\"]]\n"
                              "back(Q) = reverse(Q)\nclaim \"label\":\n back(P) == P\n}");
    outcome o;
    program_run(&o, p, 0);
    ck_assert(o.verdict == VERDICT_FAIL && o.broken_line == 6);
    text_buffer file = {0};
    text_printf(&file, "%s%s", o.instance, o.broken);
    check_description(text_view(&file), describe_program(text_view(&file)), "fail (chain(...");
    text_clear(&file);
    outcome_clear(&o);
    emc_program_free(p);
}
END_TEST

START_TEST(a_long_session_keeps_no_expression)
{
    allocations_in_use();
    OWNED(emc_program_free) program *p = load_program("P = chain([[1/2, 1/2], [1, 0]])");
    long after_first = 0;
    for (long turn = 0; turn < 50; turn++) {
        emc_label *list, *total;
        assert_ok(emc_program_evaluate(&list, p, "<e>", "[mean(P, x -> x + k) for k in 1..9]"));
        assert_ok(emc_program_bind(p, "xs", list));
        assert_ok(emc_program_call(&total, p, "sum", &(emc_argument){NULL, list}, 1));
        assert_label(total, "48");
        assert_invalid(emc_program_evaluate(&total, p, "<e>", "(x -> xs"), "never closed");
        emc_label_release(list);
        after_first = turn == 0 ? allocations_in_use() : after_first;
    }
    ck_assert_int_eq(allocations_in_use(), after_first);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_long_session_keeps_no_expression);
    tcase_add_test(tests, statements_know_their_place);
    tcase_add_test(tests, diagnostics_show_the_line);
    tcase_add_test(tests, files_must_be_readable_text);
    tcase_add_test(tests, overrides_replace_definitions);
    tcase_add_test(tests, work_is_done_once);
    tcase_add_test(tests, loops_renew_only_what_depends_on_them);
    tcase_add_test(tests, bad_loops_are_refused);
    tcase_add_test(tests, summaries_are_tabulated);
    tcase_add_test(tests, collect_gathers_models);
    tcase_add_test(tests, instances_can_be_pasted);
}
