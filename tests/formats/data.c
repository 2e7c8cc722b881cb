/* Plain numbers, cells as printed, and draws. */
#include "formats/data.h"
#include "formats/draws.h"
#include "support/files.h"

#include <stdlib.h>

START_TEST(numbers_lists_and_matrices)
{
    static const good_file files[] = {
        {"0.333333\n", "0.333333", NULL},
        {"x\n-1\n2.5\n", "-1; 2.5", NULL},
        {"1,2,3", "1 2 3", NULL},
        {"\"\",\"x\"\n\"1\",0.2\n\"2\",0.8\n", "0.2; 0.8", NULL},
        {"  a   b\n0.2 0.8\n", "0.2 0.8", NULL},
        {"   a b\n1  5 6\n2  7 8\n", "5 6; 7 8", NULL},
        {"a 0.2\nb 0.8\ndtype: float64\n", "0.2; 0.8", NULL},
        {"> pi\n[1] 0.2 0.3\n[3] 0.5\n", "0.2 0.3 0.5", NULL},
        {"[1]", "1", NULL},
        {"(0.25, 0.75)\n", "0.25 0.75", NULL},
        {"[1 2\n 3 4]", "1 2; 3 4", NULL},
        {"[0.1000000000000001 0.2000000000000002 0.3000000000000003\n 0.4]",
         "0.1000000000000001 0.2000000000000002 0.3000000000000003 0.4", NULL},
        {"0,1,2\n0.5,0.25,0.25\n", "0.5 0.25 0.25", NULL},
        {"0,1,2\n3,4,5\n", "0 1 2; 3 4 5", NULL},
        {"0,1\n0.5,0.5\n", "0 1; 0.5 0.5", NULL},
        {"t,1,2\n7,0.5,0.25\n8,1,2\n", "0.5 0.25; 1 2", NULL},
        {"1,2\n3,4\n", "1 2; 3 4", NULL},
        {"name,2020,2021\na,1,2\nb,3,4\n", "1 2; 3 4", NULL},
        {"sales,2020,2021\na,1,2\n", "1 2", NULL},
        {"state,5,7\na,1,2\n", "1 2", NULL},
        {"2020,2021\n1.5,2\n", "1.5 2", NULL},
        {"year,2020,2021\n1,3,4\n2,5,6\n", "3 4; 5 6", NULL},
        {"a,1,2\nb,3,4\n", "1 2; 3 4", NULL},
        {"a,1990,2005\nb,1871,1950\n", "1990 2005; 1871 1950", NULL},
        {"2020\n5\n", "2020; 5", NULL},
        {",state,p\n0,rain,0.25\n1,sun,0.75\n", "0.25; 0.75", NULL},
        {"\"\",\"s\",\"p\"\n\"1\",\"a\",1\n\"2\",\"b\",3\n", "1; 3", NULL},
        {"# A tibble: 2 x 2\n      a     b\n  <dbl> <dbl>\n1   1.5     2\n2   3       4\n",
         "1.5 2; 3 4", NULL},
        {"a,b\n0,5\n0,25\n", "0 5; 0 25", NULL},
        {"0, 5\n0, 25\n", "0 5; 0 25", NULL},
        {"Run 1\t0.5\nRun 2\t0.25\n", "0.5; 0.25", NULL},
        {"0    0.5\n1    0.25\nName: x, dtype: float64\n", "0.5; 0.25", NULL},
        {"2-element Vector{Float64}:\n 0.5\n 0.25\n", "0.5; 0.25", NULL},
        {"\xce\xb3"
         "1\n0.5\n",
         "0.5", NULL},
        {"x <- c(0.5, 0.25,\n  2)\n", "0.5 0.25 2", NULL},
        {"np.float64(0.5)\n", "0.5", NULL},
        {"[2/3  1/3]\n[        ]\n[1/7  6/7]\n", "2/3 1/3; 1/7 6/7", NULL},
        {0},
    };
    static const bad_file bad[] = {
        {"0,5\n0,25\n", 1, "0,5 may be two integers, or one number with a decimal comma"},
        {"\"x\"\n1,5\n2,25\n", 2, "decimal comma"},
        {"3\n1,5\n2,25\n", 2, "decimal comma"},
        {"1,5\n2,05\n", 1, "decimal comma"},
        {"25,5%\n74,5%\n", 1, "decimal comma"},
        {"name,a,b\nfoo,about 12,15\nbar,7,9\n", 2, "\"about 12\" is not a number"},
        {"name,a,b\nfoo,$12,$15\nbar,7,9\n", 2, "is not a number"},
        {"name;a;b\nfoo;12;1" NO_BREAK_SPACE "500\nbar;7;9\n", 2, "no-break space"},
        {",a,b\n0,O.5,1\n1,0.5,2\n2,0.5,3\n", 2, "is not a number"},
        {"foo\t3\nbar\t10\nbaz\t1 500\n", 1, "this row has 1 entry"},
        {"3 5 O.5\n10 12 14\n", 1, "is not a number"},
        {"name\ta\tb\nfoo\t3\t1 500\nbar\t10\t12\nbaz\t17\t19\n", 2, "this row has 3 entries"},
        {"1 2\n3 4\n...\n", 3, "leaves entries out"},
        {"1 2\n [ reached getOption(\"max.print\") -- omitted 8 rows ]\n", 2, "leaves entries out"},
        {"  a b\n1 5 6\n2 7 8\n# i 98 more rows\n", 4, "leaves entries out"},
        {"<0.001\n0.25\n", 1, "is not a number"},
        {"\xe2\x80\x93"
         "0.5\n0.25\n",
         1, "is not a number"},
        {"\xc2\xbd\n0.25\n", 1, "is not a number"},
        {"\xef\xbc\x91\n0.25\n", 1, "is not a number"},
        {"0.5\xc2\xa0"
         "0.5\n",
         1, "no-break space"},
        {"x\n\"\"\n0.5\n", 2, "empty cell"},
        {"x\n0.5\n\"\"\n", 3, "empty cell"},
        {"lag,x\n0,\n1,0.25\n2,0.5\n", 2, "empty cell"},
        {"0,\n1,0.25\n2,0.5\n", 1, "empty cell"},
        {"structure(c(0.5, 0.25, 0.5,\n0.75), dim = c(2L, 2L))\n", 1, "write.csv"},
        {"0.1\n--\n0.3\n", 2, "not a number"},
        {"--\n0.1\n0.3\n", 1, "not a number"},
        {"-- --\n0.1 0.3\n", 1, "not a number"},
        {"1.5,2\n3.5,4\n5;6\n", 3, "not a number"},
        {"0.1\n---\n0.3\n", 2, "interrupts"},
        {"0.1 0.2\n-- --\n0.3 0.4\n", 2, "not a number"},
        {"No rain at all 0.5\nSun 0.25\nSnow 0.25\n", 1, "needs quotes"},
        {"0.25\nSegmentation fault\n", 2, "follows the numbers"},
        {"1 2\n3 4\nError: out of memory\n", 3, "follows the numbers"},
        {"\\begin{matrix} 1 \\end{matrix}\nKilled\n", 2, "follows the matrix"},
        {"v =\n\n 1.0e-03 *\n\n 0.25 0.5\n", 3, "writematrix"},
        {"NaN\n1\n", 1, "not a number"},
        {"0.2x\n1\n", 1, "\"0.2x\" is not a number"},
        {"1\noops\n", 2, "\"oops\" is not a number"},
        {"1,2,x\n3,4,5\n", 1, "\"x\" is not a number"},
        {"x,5,2\n3,4,5\n6,7,8\n", 1, "\"x\" is not a number"},
        {"1.0e-03 *\n\n1.5 2.5\n", 1, "not a number"},
        {"[1] 1 2\n[1] 3\n", 2, "go on with [3]"},
        {"[1] 1 TRUE\n", 1, "not a number"},
        {0},
    };
    check_good_data(files);
    check_bad_data(bad);
}
END_TEST

START_TEST(cells_are_as_printed)
{
    static const struct {
        cell_form kind;
        int exponent, line;
    } wanted[] = {{CELL_MISSING, 0, 1}, {CELL_INFINITE, 0, 1}, {CELL_DECIMAL, -3, 1},
                  {CELL_INTEGER, 0, 3}, {CELL_FRACTION, 0, 3}, {CELL_DECIMAL, 4, 3}};
    data_table table;
    assert_ok(data_table_parse(&table, span_of("NA -Inf 0.000\n\n12 0x1p-1 1.5e5"), "t", test_ctx));
    ck_assert(table.rows == 2 && table.columns == 3);
    for (int k = 0; k < 6; k++) {
        const cell *c = &table.cells[k];
        ck_assert(c->kind == wanted[k].kind && c->exponent == wanted[k].exponent);
        ck_assert_int_eq(c->line, wanted[k].line);
    }
    ck_assert_int_eq(table.cells[1].numerator, -1);
    data_table_clear(&table);
}
END_TEST

static void check_names(const emc_label *names, const char *wanted)
{
    if (wanted)
        assert_label(names, wanted);
    else
        ck_assert_ptr_null(names);
}

START_TEST(names_are_kept)
{
    static const char *const files[][3] = {
        {"a,b\n0.5,0.5\n", NULL, "[\"a\", \"b\"]"},
        {",0\nb,0.5\na,0.5\n", "[\"b\", \"a\"]", "[\"0\"]"},
        {"b 0.5\na 0.5\ndtype: float64\n", "[\"b\", \"a\"]", NULL},
        {"{\"b\": 0.5, \"a\": \"1/2\"}", "[\"b\", \"a\"]", NULL},
        {"{\"values\": [[\"0\", \"1\"], \"a\"], \"probs\": [0.5, 0.5]}", "[\"[0, 1]\", \"a\"]",
         NULL},
        {"     [,1] [,2]\n[1,] 0.5 0.5\n", NULL, NULL},
    };
    for (size_t k = 0; k < sizeof files / sizeof *files; k++) {
        data_table table;
        assert_ok(data_table_parse(&table, span_of(files[k][0]), "t", test_ctx));
        ck_assert_int_eq(table.rows * table.columns, 2);
        check_names(table.row_names, files[k][1]);
        check_names(table.column_names, files[k][2]);
        data_table_clear(&table);
    }
}
END_TEST

static void add_digits(text_buffer *text, long count)
{
    for (long zeros = random_below(&test_random, 4); count > 0; count--)
        text_add_char(text, zeros-- > 0 ? '0' : (char)('0' + random_below(&test_random, 10)));
}

/* Rewrites a decimal as a fraction for GMP. */
static void read_naively(fmpq_t x, const char *text)
{
    SCOPED(text_clear) text_buffer fraction = {0};
    long shift = 0;
    for (bool in_places = false; *text && *text != 'e'; text++) {
        shift -= in_places;
        in_places |= *text == '.';
        text_add_bytes(&fraction, text, *text != '.');
    }
    shift += *text ? strtol(text + 1, NULL, 10) : 0;
    text_add(&fraction, shift < 0 ? "/1" : "");
    text_add_repeated(&fraction, '0', labs(shift));
    ck_assert_int_eq(fmpq_set_str(x, text_view(&fraction), 10), 0);
    fmpq_canonicalise(x);
}

/* Lengths on both sides of a word, and of the eight digits that are read at once. */
START_TEST(cells_agree_with_gmp)
{
    fmpq_t got, wanted;
    fmpq_init(got);
    fmpq_init(wanted);
    for (int trial = 0; trial < 5000; trial++) {
        text_buffer text = {0};
        text_add(&text, trial % 5 ? "" : "-");
        add_digits(&text, 1 + random_below(&test_random, trial % 2 ? 2 : 24));
        text_add(&text, (const char *[]){"", ".", "/1"}[trial % 3]);
        add_digits(&text, random_below(&test_random, 26));
        if (trial % 3 == 1 && trial % 4 == 0)
            text_printf(&text, "e%ld", random_below(&test_random, 61) - 30);
        span field = {text.bytes, text.bytes + text.length};
        cell c;
        ck_assert(cell_parse(&c, field));
        cell_get_fmpq(got, &c);
        read_naively(wanted, text_view(&text));
        assert_fmpq_eq(got, wanted);
        cell_clear(&c);
        text_clear(&text);
    }
    fmpq_clear(got);
    fmpq_clear(wanted);
}
END_TEST

/* Reads all the rows, and writes them as "line:field|field ". */
static emc_status read_draws(text_buffer *rows, long *thinning, const char *text)
{
    FILE *stream = fmemopen((void *)text, strlen(text), "r");
    draw_reader *reader = draws_from_stream(stream, "t");
    draw_row row;
    emc_status status;
    while (!(status = draws_next(&row, reader, test_ctx)) && row.count > 0) {
        text_printf(rows, "%ld:", row.line);
        for (long j = 0; j < row.count; j++) {
            text_add_bytes(rows, row.field[j].at, span_length(row.field[j]));
            text_add_char(rows, j + 1 < row.count ? '|' : ' ');
        }
    }
    *thinning = draws_stated_thinning(reader);
    draws_close(reader);
    fclose(stream);
    return status;
}

START_TEST(rows_of_draws)
{
    static const char *const files[][2] = {
        {"\xef\xbb\xbf"
         "1\r\n\r\n2",
         "1:1 3:2 "},
        {"a b\n --   +\n", "1:a|b 2:--|+ "},
        {"x;y\n0,5;\"a \"\"b\"\"\"\n", "1:x|y 2:0,5|a \"b\" "},
        {"\"x\"\n\"1\" 5\n\"2\" 6\n", "1:|x 2:1|5 3:2|6 "},
        {"# num_warmup = 3\n# save_warmup = true\n# thin = 2\nlp__,x\n0,7\n0,8\n# "
         "Adaptation\n0,9\n",
         "4:lp__|x 8:0|9 "},
        {"# num_warmup = 3\n# save_warmup = 1\n# algorithm = fixed_param\nx\n7\n", "4:x 5:7 "},
    };
    text_buffer rows = {0};
    long thinning;
    for (int k = 0; k < 6; k++) {
        assert_ok(read_draws(&rows, &thinning, files[k][0]));
        ck_assert_str_eq(text_view(&rows), files[k][1]);
        ck_assert_int_eq(thinning, k == 4 ? 2 : 1);
        text_clear(&rows);
    }
    assert_invalid(read_draws(&rows, &thinning, "1,2\n3\n"), "1 field, but the first has 2");
    ck_assert_ptr_nonnull(strstr(test_ctx->error.hint, "title"));
    assert_invalid(read_draws(&rows, &thinning, "1\r2\r"), "CR alone");
    assert_invalid(read_draws(&rows, &thinning, "1\n2\n\xe9\n"), "not UTF-8");
    ck_assert_int_eq(test_ctx->error.line, 3);
    text_clear(&rows);
}
END_TEST

START_TEST(draws_cross_blocks)
{
    text_buffer file = {0}, wanted = {0}, rows = {0};
    for (long k = 1; k <= 30000; k++) {
        text_printf(&file, "%ld,\xc3\xa9\n", k * k);
        text_printf(&wanted, "%ld:%ld|\xc3\xa9 ", k, k * k);
    }
    long thinning;
    assert_ok(read_draws(&rows, &thinning, text_view(&file)));
    ck_assert(strcmp(text_view(&rows), text_view(&wanted)) == 0);
    text_clear(&file);
    text_clear(&wanted);
    text_clear(&rows);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, numbers_lists_and_matrices);
    tcase_add_test(tests, cells_are_as_printed);
    tcase_add_test(tests, names_are_kept);
    tcase_add_test(tests, cells_agree_with_gmp);
    tcase_add_test(tests, rows_of_draws);
    tcase_add_test(tests, draws_cross_blocks);
}
