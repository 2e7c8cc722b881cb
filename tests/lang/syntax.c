/* Texts as people type them, and the message for each slip. */
#include "support/language.h"

START_TEST(layout)
{
    static const language_case cases[] = {
        {"", ""},
        {"\ufeffclaim true\r\nclaim\u00a0true\rclaim true # done", "pass | pass | pass"},
        {"x = [1, # one\n\n 2]\nclaim \"a label\":\n  x == (\n[1, 2])", "pass"},
        {"π_1 = 1\ncafé(θ) = θ\nclaim café(π_1) == 1", "pass"},
        {"source = 1\nclaim(x) = x\nclaim claim(source) == 1\nclaim (source) == 1", "pass | pass"},
        {"claim \"a\" == \"a\"", "pass"},
        {"theorem \"t\"\n{ claim true }", "pass 1/1"},
    };
    assert_programs(cases);
}
END_TEST

START_TEST(characters)
{
    static const language_case cases[] = {
        {"claim 1 − 1 == 0", "error 1:9: unexpected character `−`; write - for a minus sign"},
        {"claim \"é\" == 'a'",
         "error 1:14: unexpected character `'`; write strings in straight double quotes"},
        {"claim 2 × 1", "error 1:9: unexpected character `×`; write * for a product"},
        {"$", "error 1:1: unexpected character `$`"},
        {"claim \001", "error 1:7: unexpected control character 1"},
        {"claim \"abc\n\"", "error 1:7: this string has no closing quote on its line"},
    };
    assert_programs(cases);
}
END_TEST

START_TEST(expressions)
{
    static const language_case cases[] = {
        {"claim 1 = 1", "error 1:9: expected the end of the line, not `=`; == compares..."},
        {"claim 2**3", "error 1:9: expected a value, not `*`; write ^ for a power"},
        {"claim 2//3", "error 1:9: expected a value, not `/`; write floor(a / b)..."},
        {"x = 2y", "error 1:6: expected the end of the line, not `y`; write * for a product"},
        {"x = 1 +\n 2",
         "error 1:8: expected a value, but the line ends; a line continues only inside ( ) or [ ]"},
        {"claim 1 != 2 != 1",
         "error 1:14: only <, <=, >, >= and == chain; join the comparisons with `and`"},
        {"claim 1 < 2 in [2]", "error 1:13: only <, <=, >, >= and == chain..."},
        {"claim 1 < 2 ~ 2.0", "error 1:13: only <, <=, >, >= and == chain..."},
        {"claim 1 ~ 1.0 < 2", "error 1:15: only <, <=, >, >= and == chain..."},
        {"claim 1 not 2", "error 1:13: expected `in`, not `2`"},
        {"x = 1 if true", "error 1:14: expected `else`, but the line ends"},
        {"x = (1, 2)", "error 1:7: expected `)`, not `,`; a tuple is written as a list: [a, b]"},
        {"x = [1 2]", "error 1:8: expected `]`, not `2`; put commas between the items"},
        {"x = [1, 2", "error 1:5: this `[` is never closed"},
        {"x = len([1]\nclaim true",
         "error 2:1: expected `)`, not `claim`; the `(` on line 1 is still open"},
        {"x = y[0, 1]", "error 1:8: expected `]`, not `,`; write A[i][j]..."},
        {"x = sum(k for k in y)",
         "error 1:11: expected `)`, not `for`; a comprehension needs its brackets..."},
        {"x = [a for a, b in y]",
         "error 1:13: expected `in`, not `,`; put several names in parentheses..."},
        {"x = [a for (a b) in y]", "error 1:15: expected `)`, not `b`"},
        {"x = [a for 1 in y]", "error 1:12: expected a name, not `1`"},
        {"x = f(a=1, 2)", "error 1:12: an argument without a name follows a named one"},
        {"f(a, a) = 1", "error 1:6: `a` stands twice among these names"},
    };
    assert_programs(cases);
}
END_TEST

START_TEST(statements)
{
    static const language_case cases[] = {
        {"claim true\n1 == 1", "error 2:1: expected a statement or a definition, not `1`; to check "
                               "an expression, put `claim` before it..."},
        {"cliam true",
         "error 1:1: expected a statement or a definition, not `cliam`; did you mean `claim`?"},
        {"source 1", "error 1:8: expected a citation in quotes, not `1`"},
        {"assume true", "error 1:1: this belongs inside a theorem or counterexample"},
        {"theorem {", "error 1:9: expected a title in quotes, not `{`"},
        {"theorem \"t\"\nclaim true", "error 2:1: expected `{`, not `claim`"},
        {"theorem \"t\" {\nclaim true", "error 1:13: this `{` is never closed"},
        {"theorem \"t\" {\nfor x in [1]\n}", "error 1:1: this block has no claim"},
        {"theorem \"t\" {\nclaim true\nassume true\n}",
         "error 3:1: an `assume` cannot follow a claim..."},
        {"theorem \"t\" {\nrefute true\n}",
         "error 2:1: expected `for`, `assume`, `claim`, a definition or `}`, not `refute`; in a "
         "block, write `claim not ..."},
    };
    assert_programs(cases);
}
END_TEST

START_TEST(names)
{
    static const language_case cases[] = {
        {"x = 1\nx = 2", "error 2:1: `x` is already defined, on line 1..."},
        {"theorem \"t\" {\nfor x in [1]\nfor x in [2]\nclaim true\n}",
         "error 3:5: `x` is already defined, on line 2..."},
        {"refute lenn([]) == 1\nclaim true",
         "error 1:8: unknown name `lenn`; did you mean `len`? | pass"},
        {"claim true or True", "error 1:15: unknown name `True`; did you mean `true`?"},
        {"rate = 1\nclaim raet == 1", "error 2:7: unknown name `raet`; did you mean `rate`?"},
        {"claim [cuont for count in [1]] == []",
         "error 1:8: unknown name `cuont`; did you mean `count`?"},
        {"claim x == 1\nx = 1", "error 1:7: unknown name `x`; it is defined on line 2, but a name "
                                "must be defined before its use"},
        {"f(n) = f(n)", "error 1:8: unknown name `f`; a definition cannot name itself"},
        {"x = y\nclaim true\nclaim x == 1",
         "error 1:5: unknown name `y` | pass | error 1:5: unknown name `y`"},
        {"theorem \"t\" {\nfor size in []\ny = sise\nclaim z\n}",
         "error 3:5: unknown name `sise`; did you mean `size`?"},
        {"theorem \"t\" {\nfor x in y\nclaim true\n}", "error 2:10: unknown name `y`"},
        {"theorem \"t\" {\nfor x in [1]\nclaim true\n}\nclaim x == 1",
         "pass 1/1 | error 5:7: unknown name `x`"},
        {"claim len([1]) == 1\nlen = len([1, 2])\nclaim len == 2", "pass | pass"},
        {"x = 1/0\nclaim true\nclaim x == 1", "pass | error 1:6: division by zero"},
    };
    assert_programs(cases);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, layout);
    tcase_add_test(tests, characters);
    tcase_add_test(tests, expressions);
    tcase_add_test(tests, statements);
    tcase_add_test(tests, names);
}
