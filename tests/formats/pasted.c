/* Matrices in brackets and in LaTeX. */
#include "support/files.h"

#define M "3/4 1/4; 1/2 1/2"
#define AB "[\"a\", \"b\"]"

START_TEST(brackets)
{
    static const good_file files[] = {
        {"[[0.75,0.25],[0.5,0.5]]", M, NULL},
        {"[\n  [\n    0.75,\n    0.25\n  ],\n  [\"1/2\", '1/2'],\n]\n", M, NULL},
        {"[[0.75\n  0.25]\n [0.5  0.5 ]]\n", M, NULL},
        {"# weather\nP = np.array([[.75, .25], # dry\n [.5, .5]], dtype=float64)\n", M, NULL},
        {"[(np.float64(0.75), 0.25), (0.5, 0.5)]", M, NULL},
        {"((3 / 4, 1 // 4), (Fraction(1, 2), Rational(1,2)))", M, NULL},
        {"Matrix([\n[3/4, 1/4],\n[1/2, 1/2]])", M, NULL},
        {"P = {{0.75`, 2.5`15.9*^-1}, {1/2, 0.5}} // MatrixForm", M, NULL},
        {"% weather\nP = [0.75, 0.25; ...\n 0.5 ...\n 0.5];\n", M, NULL},
        {"[3/4 1/4  % dry\n 1/2 1/2]", M, NULL},
        {"```\n[3//4 1//4;\n 1//2\xc2\xa0 1//2;]\n```\n", M, NULL},
        {"chain([[3/4, 1/4], [1/2, 1/2]], states=[\"a\", \"b\"])", M, AB},
        {"{\"states\": [\n\"a\",\n\"b\"\n],\n\"matrix\": [[\"3/4\", \"1/4\"], [0.5, 0.5]]}", M, AB},
        {"{\"matrix\": [[0.75, 0.25], [0.5, 0.5]]}", M, NULL},
        {"In [3]: P\nOut[3]: \narray([[0.75, 0.25],\n [0.5, 0.5]], dtype=float32)\n", M, NULL},
        {"Out[3]= {{3/4, 1/4}, {1/2, 1/2}}", M, NULL},
        {">>> P = pd.DataFrame(numpy.array(\n    [[0.75, 0.25], [0.5, 0.5]],\n))\n", M, NULL},
        {"The weather\n-----------\n[[0.75, 0.25], [0.5, 0.5]].\n", M, NULL},
        {"chain([[3/4, 1/4], [1/2, 1/2]], states=[\"1\", \"2\"])", M, "[\"1\", \"2\"]"},
        {"chain([[3/4, 1/4], [1/2, 1/2]], states=[[0, \"a]\\n\"], true])", M,
         "[[0, \"a]\n\"], true]"},
        {0},
    };
    check_good_files("t.txt", files, DEFAULTS);
}
END_TEST

START_TEST(malformed_brackets)
{
    static const bad_file files[] = {
        {"[[1, 0],\n [0]]", 2, "row 2 has 1 entry, but the first row has 2"},
        {"[1 0; 0 1 0]", 1, "row 2 has 3 entries"},
        {"[[1, 0],\n [0, 1]", 1, "never closed"},
        {"[[1, 0],\n [0, 1}]", 2, "never closed"},
        {"[]", 1, "no numbers"},
        {"[[1, 0], []]", 1, "expected one row"},
        {"[[1, 0], 0, 1]", 1, "expected one row"},
        {"[[1,, 0], [0, 1]]", 1, "expected a number"},
        {"[[Fraction(1, 0)]]", 1, "a numerator and a denominator"},
        {"[[[1]]]", 1, "another bracket"},
        {"[[1, 0], [p, 1]]", 1, "\"p\" is not a number"},
        {"[[1, 0], [0, 1-0]]", 1, "not a number"},
        {"[[1 0]\n ...\n [0 1]]", 2, "leaves entries out"},
        {"[[1, 0],\n[nan, 1]]", 2, "not a number"},
        {"[1 0; 0 1]'", 1, "no operation"},
        {"np.array([[1, 0], [0, 1]]).T", 1, "unexpected \".T\""},
        {"[[1, 0], [0, 1]]\n[[1]]", 2, "after the matrix"},
        {"P = 0.5 * np.array([[1, 0], [0, 1]])", 1, "before the matrix"},
        {"{\"a\": {\"a\": 1}}", 1, "no list named \"matrix\""},
        {"chain([[1]], states=[1, 2])", 1, "2 states are named for 1 rows"},
        {"chain([[1]], states=[a])", 1, "expected a list of numbers"},
        {"chain([[1, 0], [0, 1]], states=[1, 1])", 1, "two states are named 1"},
        {"P = np.linalg.inv([[1, 0], [0, 1]])", 1, "before the matrix"},
        {"P = permutedims([1 0; 0 1])", 1, "before the matrix"},
        {"P = expm(\n  np.array([[1, 0], [0, 1]]))", 1, "before the matrix"},
        {"P = -np.array([[1, 0], [0, 1]])", 1, "before the matrix"},
        {"P = 1 - [1 0; 0 1]", 1, "before the matrix"},
        {"P = 2 * ...\n[1 0; 0 1]", 1, "before the matrix"},
        {"P = A @\n[[1, 0], [0, 1]]", 1, "before the matrix"},
        {"P *= [1 0; 0 1]", 1, "before the matrix"},
        {"P = A > [1 0; 0 1]", 1, "before the matrix"},
        {"P = solve(a=[[1, 0], [0, 1]])", 1, "after the matrix"},
        {"np.array([[1, 0], [0, 1]]", 1, "never closed"},
        {"matrix(c(1, 0, 0, 1), 2)", 1, "write.csv"},
        {0},
    };
    check_bad_files("t.txt", files, DEFAULTS);
}
END_TEST

#define JSON_M "[[0.75, \"1/4\"], [0.5, 5e-1]]"

START_TEST(json)
{
    static const good_file files[] = {
        {"// weather\n```json\n{\"matrix\": " JSON_M "}\n```\n", M, NULL},
        {"{\"old\": {\"matrix\": [[1, 0], [0, 1]]}, \"matrix\": " JSON_M "}", M, NULL},
        {"{\"title\": \"\\\"matrix\\\": [[1]]\", \"data\": null, \"matrix\": " JSON_M "}", M, NULL},
        {"{\"matrix\": " JSON_M ", \"states\": [\"(0,1]\", \"\\u0062\"]}", M, "[\"(0,1]\", \"b\"]"},
        {"{\"matrix\": " JSON_M ", \"states\": [\"-1/2\", \"3\"]}", M, "[-1/2, 3]"},
        {"{\"matrix\": " JSON_M ", \"states\": [[\"0\", \"true\"], [1, true]]}", M,
         "[[0, \"true\"], [1, true]]"},
        {"{\"columns\": [\"b\", \"a\"], \"index\": [\"a\", \"b\"], \"data\": [[0.25, 0.75], [0.5, "
         "0.5]]}",
         M, AB},
        {0},
    };
    static const bad_file bad[] = {
        {"{\"matrix\": [[1]],\n\"sta", 2, "ends before"},
        {"{\"matrix\": [[1]]}\n{\"matrix\": [[1]]}", 2, "malformed"},
        {"{\"matrix\": [[1]],\n\"matrix\": [[1]]}", 2, "a second time"},
        {"{\"matrix\": [[1, 0],\n[1]]}", 2, "row 2 has 1 entry"},
        {"{\"matrix\": [[1, 0], 0, 1]}", 1, "one row"},
        {"{\"matrix\": [1, [1]]}", 1, "another bracket"},
        {"{\"matrix\": [[]]}", 1, "no numbers"},
        {"{\"matrix\": [[true]]}", 1, "\"true\" is not a number"},
        {"{\"matrix\": [[1, 0],\n[null, 1]]}", 2, "row 2, column 1"},
        {"{\"matrix\": [{\"a\": 1}]}", 1, "not an object"},
        {"{\"matrix\": [[1, 0], [0, 1]], \"states\": [\"a\"]}", 1, "1 names for 2 rows"},
        {"{\"matrix\": [[1]], \"states\": [\"a\\u0000\"]}", 1, "no character"},
        {"{\"a\": \"b\"}", 0, "the value of \"a\""},
        {"[{\"a\": 1}]", 1, "orient=\"split\""},
        {0},
    };
    check_good_files("t.json", files, DEFAULTS);
    check_bad_files("t.json", bad, DEFAULTS);
}
END_TEST

START_TEST(latex)
{
    static const good_file files[] = {
        {"\\begin{pmatrix} 0.75 & 0.25 \\\\ 0.5 & 0.5 \\end{pmatrix}", M, NULL},
        {"% table 2\n\\begin{equation}P_1 = \\left[\\begin{array}{c|c}\n\\frac34 & \\dfrac{1}{4} "
         "\\\\[1ex] % dry\n\\hline \\displaystyle\\tfrac 1 2 & \\nicefrac{ 5 }{10} \\\\\n"
         "\\end{array}\\right].\\end{equation}",
         M, NULL},
        {"Table 1\n\\begin{bmatrix*}[r] 0{,}75 & 25\\,\\% \\cr 5 \\times 10^{-1} & "
         "{0.5}\\end{bmatrix*}",
         M, NULL},
        {"\\begin{table}\\caption{2 days}\n\\begin{tabular}{lrr}\n\\toprule\n{} & b & a \\\\\nfrom "
         "& & \\\\\n\\midrule\n"
         "a & .25 & .75 \\\\\n\\textbf{b} & $\\frac12$ & .5 "
         "\\\\\n\\bottomrule\n\\end{tabular}\n\\end{table}",
         M, AB},
        {"\\begin{tabular}{rr} 5 & 7 \\\\ \\midrule .75 & .25 \\\\ .5 & .5 \\end{tabular}", M,
         "[5, 7]"},
        {"\\begin{tabular}{rr} .75 & .25 \\\\ \\hline .5 & .5 \\end{tabular}", M, NULL},
        {"\\begin{tabular}{rr} a & .75 & .25 \\\\ b & .5 & .5 \\end{tabular}", M, AB},
        {"```latex\nP \\approx \\Bigl(\\begin{matrix} .75 & .25 \\\\ .5 & .5 \\end{matrix}\\Bigr) "
         "\\notag\n```",
         M, NULL},
        {"$$\\begin{array}{c|cc} & a & b \\\\ a & .75 & .25 \\\\ b & .5 & .5 \\end{array}$$ is P.",
         M, AB},
        {0},
    };
    static const bad_file bad[] = {
        {"P = \\frac12\n% note\n\\begin{matrix} 1 \\end{matrix}", 1, "before the matrix"},
        {"P = {\\begin{matrix} 1 \\end{matrix}}^T", 1, "an operation"},
        {"P = -\\begin{matrix} 1 \\end{matrix}", 1, "before the matrix"},
        {"P = \\exp\\left(\\begin{matrix} 1 \\end{matrix}\\right)", 1, "before the matrix"},
        {"P = \\begin{matrix} 1 \\end{matrix} \\cdot 2", 1, "an operation"},
        {"\\begin{tabular}{rr} a & b & c \\\\\n 1 & 0 \\end{tabular}", 1, "the header has 3"},
        {"\\begin{matrix} 1 & 0 \\\\\n 1 \\end{matrix}", 2, "row 2 has 1 entry"},
        {"\\begin{matrix} 1 & 0 \\\\\n p & 1-p \\end{matrix}", 2, "\"p\" is not a number"},
        {"\\begin{matrix} 1\\frac12 \\end{matrix}", 1, "not a number"},
        {"\\begin{matrix} \\frac123 \\end{matrix}", 1, "not a number"},
        {"\\begin{matrix} 2 \\cdot 3 \\end{matrix}", 1, "not a number"},
        {"\\begin{matrix} 1 & \\\\ 0 & 1 \\end{matrix}", 1, "empty"},
        {"\\begin{matrix} 1", 1, "no \\end"},
        {"\\begin{matrix}\\end{matrix}", 1, "no entries"},
        {"P = \\frac{1}{2}\n\\begin{matrix} 1 \\end{matrix}", 1, "a factor"},
        {"\\left(\\begin{matrix} 1 \\end{matrix}\\right)^T", 1, "an operation"},
        {"\\begin{matrix} 1 \\end{matrix}\n\\begin{matrix} 1 \\end{matrix}", 2, "another matrix"},
        {0},
    };
    check_good_files("t.tex", files, DEFAULTS);
    check_bad_files("t.tex", bad, DEFAULTS);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, brackets);
    tcase_add_test(tests, malformed_brackets);
    tcase_add_test(tests, json);
    tcase_add_test(tests, latex);
}
