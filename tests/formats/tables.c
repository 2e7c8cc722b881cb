/* Tables and edge lists. */
#include "support/files.h"

#define M "3/4 1/4; 1/2 1/2"
#define AB "[\"a\", \"b\"]"

START_TEST(delimiters_and_numbers)
{
    static const good_file files[] = {
        {"0.75,0.25\n0.5,0.5\n", M, NULL},
        {"\xef\xbb\xbf"
         "0.75, 0.25\r\n.5, 5e-1",
         M, NULL},
        {"0.75,0.25\r0.5,0.5\r", M, NULL},
        {"0,75;0,25\n0,5;0,5\n", M, NULL},
        {"0,75\t0,25\n0,5\t0,5\n", M, NULL},
        {"0,75 0,25\n0,5 0,5\n", M, NULL},
        {"\"0,75\",\"0,25\"\n\"0,5\",\"0,5\"\n", M, NULL},
        {"  3/4   1/4\n\t1/2 \t 2/4  \n", M, NULL},
        {"0.75\t\t0.25\n0.5\t\t0.5\n", M, NULL},
        {"3 / 4,1//4\n+0.5,5.0D-01\n", M, NULL},
        {"75%;25 %\n50,0\xc2\xa0%;\xc2\xa0 50%\xc2\xa0\n", M, NULL},
        {"0x1.8p-1 0x1p-2\n0X.8P0 0x8p-4\n", M, NULL},
        {",,0.75,0.25,,\n,,,,,\n,,0.5,0.5,,\n", M, NULL},
        {"0,1\n0.5,0.5\n", "0 1; 1/2 1/2", NULL},
        {"1\n", "1", NULL},
        {"1,000;0,000\n0,000;1,000\n", "1 0; 0 1", NULL},
        {"1,000\t0,000\n-0,000\t1,000\n", "1 0; 0 1", NULL},
        {0},
    };
    check_good_files("t.csv", files, DEFAULTS);
}
END_TEST

START_TEST(titles_and_notes)
{
    static const good_file files[] = {
        {"Table 1\n\n0.75 0.25\n\n0.5 0.5\n\nSource: a survey of 2020\n", M, NULL},
        {"P =\n   0.7500   0.2500\n   0.5000   0.5000\n", M, NULL},
        {"Two words\n\n0.75 0.25\n0.5 0.5\n", M, NULL},
        {"# a comment\n% another\n// and a third\n0.75 0.25 # wet\n0.5 0.5\n", M, NULL},
        {"Weather; by day, 2020\n,a,b\na,0.75,0.25\nb,0.5,0.5\nPage 1 of 1\n", M, AB},
        {"|   | a | b |\n|---|---|---|\n| a | 3/4 | 1/4 |\n| b | 1/2 | 1/2 |\n", M, AB},
        {"to 1 2\nfrom\n1 0.75 0.25\n2 0.5 0.5\n", M, "[1, 2]"},
        {"to a b\nfrom\na 0.75 0.25\nb 0.5 0.5\n\n[2 rows x 2 columns]\n", M, AB},
        {0},
    };
    check_good_files("t.txt", files, DEFAULTS);
}
END_TEST

START_TEST(names_of_states)
{
    static const good_file files[] = {
        {"a,b\n0.75,0.25\n0.5,0.5\n", M, AB},
        {"a,0.75,0.25\nb,0.5,0.5\n", M, AB},
        {"  a b\na 0.75 0.25\nb 0.5 0.5\n", M, AB},
        {"from/to,b,a\na,0.25,0.75\nb,0.5,0.5\n", M, AB},
        {",to a,to b\na,0.75,0.25\nb,0.5,0.5\n", M, AB},
        {"\"\",\"a\",\"b\"\n\"1\",0.75,0.25\n\"2\",0.5,0.5\n", M, AB},
        {"\"a\" \"b\"\n\"1\" 0.75 0.25\n\"2\" 0.5 0.5\n", M, AB},
        {"\"\",\"V1\",\"V2\"\n\"1\",0.75,0.25\n\"2\",0.5,0.5\n", M, NULL},
        {"     [,1] [,2]\n[1,] 0.75 0.25\n[2,] 0.50 0.50\n", M, NULL},
        {"0,1\n0.75,0.25\n0.5,0.5\n", M, NULL},
        {",0,1\n0,0.75,0.25\n1,0.5,0.5\n", M, NULL},
        {"0,0.75,0.25\n1,0.5,0.5\n", M, NULL},
        {"      0    1\n0  0.75 0.25\n1  0.50 0.50\n", M, NULL},
        {"\"5\",\"7\"\n0.75,0.25\n0.5,0.5\n", M, "[5, 7]"},
        {"5,7\n0.75,0.25\n0.5,0.5\n", M, "[5, 7]"},
        {"  5 7\n5 0.75 0.25\n7 0.5 0.5\n", M, "[5, 7]"},
        {"state,-1,1\n-1,0.75,0.25\n1,0.5,0.5\n", M, "[-1, 1]"},
        {",1.0,2.0\n1.0,0.75,0.25\n2.0,0.5,0.5\n", M, "[1, 2]"},
        {"claims,0,1+\n0,0.75,0.25\n1+,0.5,0.5\n", M, "[\"0\", \"1+\"]"},
        {",01,10\n01,0.75,0.25\n10,0.5,0.5\n", M, "[\"01\", \"10\"]"},
        {",None,Sick\nNone,0.75,0.25\nSick,0.5,0.5\n", M, "[\"None\", \"Sick\"]"},
        {"\"x, y\",Z\xc3\xbcrich #2\n0.75,0.25\n0.5,0.5\n", M, "[\"x, y\", \"Z\xc3\xbcrich #2\"]"},
        {",-,+\n+,0.25,0.75\n-,0.5,0.5\n", M, "[\"+\", \"-\"]"},
        {",'+,'-\n'+,0.75,0.25\n'-,0.5,0.5\n", M, "[\"+\", \"-\"]"},
        {",B,A\na,0.25,0.75\nb,0.5,0.5\n", M, AB},
        {",to b (t+1),to a (t+1)\na,0.25,0.75\nb,0.5,0.5\n", M, AB},
        {",0.5,1.5\n0.5,0.75,0.25\n1.5,0.5,0.5\n", M, "[1/2, 3/2]"},
        {"\tS 1\tS 2\nS 1\t0.75\t0.25\nS 2\t0.5\t0.5\n", M, "[\"S 1\", \"S 2\"]"},
        {"Transition matrix\n0.75 0.25\n0.5 0.5\n", M, NULL},
        {",a,All\na,0.75,0.25\nAll,0.5,0.5\n", M, "[\"a\", \"All\"]"},
        {"\"\",#1,%\n# a comment\n#1,0.75,0.25\n%,0.5,0.5\n", M, "[\"#1\", \"%\"]"},
        {",\"[0, 1]\",true\n\"[0, 1]\",0.75,0.25\ntrue,0.5,0.5\n", M, "[[0, 1], true]"},
        {"\"[0,1]\",\"[2,3]\"\n0.75,0.25\n0.5,0.5\n", M, "[\"[0,1]\", \"[2,3]\"]"},
        {",\"a\nb\",c\n\"a\nb\",0.75,0.25\nc,0.5,0.5\n", M, "[\"a\nb\", \"c\"]"},
        {"| a\\|b | \\#c |\n| --: | --: |\n| 3/4 | 1/4 |\n| 1/2 | 1/2 |\n", M, "[\"a|b\", \"#c\"]"},
        {"julia> P\n2\xc3\x97"
         "2 Matrix{Float64}:\n 0.75 0.25\n 0.5 0.5\n",
         M, NULL},
        {"\t#1\t#2\n#1\t0.75\t0.25\n#2\t0.5\t0.5\n", M, "[\"#1\", \"#2\"]"},
        {"### P ###\n0.75 0.25\n### wet\n#1 0\n0.5 0.5\n", M, NULL},
        {"$ ./weather\n0.75 0.25\n0.5 0.5\n", M, NULL},
        {"2024-01-05\n,2.0,1.0\n1.0,0.25,0.75\n2.0,0.5,0.5\n*****\n", M, "[1, 2]"},
        {"a | b\n-- | --\n0.75 | 0.25\n0.5 | 0.5\n", M, AB},
        {">>> P\n0.75 0.25\n0.5 0.5\n", M, NULL},
        {",a,All\na,0.5,0.5\nAll,0.5,0.5\n", ".5 .5; .5 .5", "[\"a\", \"All\"]"},
        {",i,j,x\ni,0,1,0\nj,0,0,1\nx,1,0,0\n", "0 1 0; 0 0 1; 1 0 0", "[\"i\", \"j\", \"x\"]"},
        {"i,j,x\n0,1,0\n0,0,1\n1,0,0\n", "0 1 0; 0 0 1; 1 0 0", "[\"i\", \"j\", \"x\"]"},
        {"i,j,x\n0,1,1\n1,2,1\n2,0,1\n", "0 1 0; 0 0 1; 1 0 0", NULL},
        {",wet,dry\na,0.75,0.25\nb,0.5,0.5\n", M, AB},
        {0},
    };
    check_good_files("t.csv", files, DEFAULTS);
    ck_assert_ptr_nonnull(strstr(last_notes(), "not named like the rows"));
}
END_TEST

START_TEST(counts)
{
    static const good_file files[] = {
        {"30,10\n7,7\n", M, NULL},
        {"0,1\n30,10\n7,7\n", M, NULL},
        {",a,b,All\na,30,10,40\nb,7,7,14\nAll,37,17,54\n", M, AB},
        {"a,b,Total\n30,10,40\n7,7,14\n", M, AB},
        {"state,1,2\n1,30,10\n2,7,7\nTotal,37,17\n", M, "[1, 2]"},
        {"from,to,count\na,a,30\na,b,10\nb,a,7\nb,b,7\nTotal,,54\n", M, AB},
        {0},
    };
    static const bad_file bad[] = {
        {"3,000\t1,000\n7\t7\n", 1, "in 3,000, the \",\" may mark decimals or thousands"},
        {"7;7\n3.000;1.000\n", 2, "in 3.000"},
        {"from;to;n\na;a;1.200\n", 2, "in 1.200"},
        {",a,b,Total\na,30,10,40\nb,7,7,15\nTotal,37,17,54\n", 1, "sums of only 2 of the 3 rows"},
        {"4,5\n30,10\n7,7\n", 1, "not square"},
        {"1,2\n3,4,5\n6,7,8\n", 1, "one entry fewer"},
        {"a,b\n1,1\n0,0\n", 3, "state \"b\" sums to 0"},
        {0},
    };
    check_good_files("t.csv", files, (emc_load_options){.normalize = true});
    check_bad_files("t.csv", bad, (emc_load_options){.normalize = true});
}
END_TEST

START_TEST(malformed_tables)
{
    static const bad_file files[] = {
        {"", 0, "no rows of numbers"},
        {"a,b\n", 0, "no rows of numbers"},
        {"a,\"1\",1\n", 0, "no rows of numbers"},
        {"a 2\n\"\" 1.0\n", 0, "no rows of numbers"},
        {"1,0,0\n0,1,0\nmore\n0,1\n", 3, "\"more\" interrupts the rows"},
        {"0.5,0.5,a\n0.5,0.5,b\n", 1, "only the first column"},
        {"0.5,0.5,0\n0.5,0.5\n0,0,1\n", 2, "2 entries, but the others have 3"},
        {"0.5,0.5\n0.5,0.5,0\n0,0,1\n", 1, "2 entries, but the others have 3"},
        {"1,0\n0,1,0\n0,1\n", 2, "3 entries, but the others have 2"},
        {"a,1,0\nb,0,1\nc,0.5\n", 3, "1 entry, but"},
        {"0.5,O.5\n0.5,0.5\n", 1, "\"O.5\" is not a number"},
        {"0.5,0.5\nx,0.5\n0.5,0.5\n", 2, "\"x\" is not a number"},
        {"1,0\n1/0,1\n", 2, "\"1/0\" is not a number"},
        {"1,0\n1,1e-999999\n", 2, "no exponent past"},
        {"1,0\n0,1\n0.5,1 1/2\n", 3, "not a number"},
        {"1 0 0\n0 ... 1\n0 0 1\n", 2, "leaves entries out"},
        {"a,,c\n1,0,0\n0,1,0\n0,0,1\n", 1, "no name"},
        {"1,0\nNA,1\n", 2, "row 2, column 1"},
        {"#DIV/0!,1\n0,1\n", 1, "write 0"},
        {"1,0,0\n0,,1\n0,0,1\n", 2, "empty"},
        {"1,0\n0,inf\n", 2, "infinite"},
        {"-1,1\n2,-2\n", 0, "CTMC"},
        {"1.5,\xe2\x88\x92"
         "0.5\n0,1\n",
         1, "negative"},
        {"1,0,0\n0,1,0\n", 1, "not square: it has 2 rows and 3 columns"},
        {"1,0\n0.5,0.5\n0.25,0.75\n", 1, "not square"},
        {"10,0.5,0.5\n20,0.5,0.5\n", 1, "if the first column is of names"},
        {"5,5,1\n5,6,1\n6,5,1\n6,6,1\n", 1, "edge list"},
        {"1 0\nColumns three and four\n0 1\n", 2, "interrupts"},
        {",a,b\na,1,0\nc,0,1\n", 1, "the column \"b\" has no row"},
        {"a,a\n1,0\n0,1\n", 1, "two states are named \"a\""},
        {"0.333333 0.333333 0.333333\n1 0 0\n0 0 0\n", 3, "state 2 sums to 0"},
        {"0.333333 0.333333 0.333333\n1 0 0\n0 0.5 0.4\n", 3, "state 2 sums to 0.9"},
        {"No Rain 0.5 0.5\nAll Rain 0.5 0.5\n", 1, "write.csv"},
        {"2 x 2 sparse Matrix of class \"dgCMatrix\"\n[1,] 1.0 .\n[2,] 0.5 0.5\n", 2, "as.matrix"},
        {"a,b\n1,0\ncaf\xe9\n", 3, "not UTF-8"},
        {"\xff\xfe"
         "1",
         1, "not UTF-8"},
        {0},
    };
    check_bad_files("t.csv", files, DEFAULTS);
}
END_TEST

START_TEST(quotes_in_names)
{
    emc_chain *P;
    assert_ok(load_text(&P, "t.csv", "\"say \"\"a\"\"\",5\"\n1,0\n0,1\n", DEFAULTS));
    ck_assert_str_eq(emc_label_get_string(emc_space_label(emc_chain_states(P), 0)), "say \"a\"");
    ck_assert_str_eq(emc_label_get_string(emc_space_label(emc_chain_states(P), 1)), "5\"");
    emc_chain_release(P);
}
END_TEST

/* The margin is judged from the first rows. */
START_TEST(entry_in_the_margin)
{
    text_buffer text = {0};
    for (int i = 0; i < 100; i++)
        text_add(&text, ",1,0\n");
    text_add(&text, "5,1,0\n");
    check_bad_data((bad_file[]){{text_view(&text), 101, "further left"}, {0}});
    text_clear(&text);
}
END_TEST

START_TEST(format_and_header)
{
    const char *counts = "4,5\n30,10\n7,7\n", *words = "Our weather\n0.75 0.25\n0.5 0.5\n";
    check_good_files("t", (good_file[]){{counts, M, "[4, 5]"}, {0}},
                     (emc_load_options){.normalize = true, .header = EMC_HEADER_PRESENT});
    check_good_files("t", (good_file[]){{words, M, NULL}, {0}},
                     (emc_load_options){.header = EMC_HEADER_ABSENT});
    check_bad_files("t", (bad_file[]){{"0,1\n.5,.5\n1,0\n", 1, "not square"}, {0}},
                    (emc_load_options){.header = EMC_HEADER_ABSENT});
    check_good_files("t", (good_file[]){{"2 2\n0 1 1\n1 0 1\n", "0 1; 1 0", NULL}, {0}},
                     (emc_load_options){.format = EMC_FILE_TRA});
    for (emc_file_format format = EMC_FILE_TSV; format <= EMC_FILE_NPY; format++) {
        emc_chain *P;
        ck_assert_int_eq(load_text(&P, "t", "1,0\n0,1\n", (emc_load_options){.format = format}),
                         EMC_INVALID);
    }
}
END_TEST

START_TEST(bad_arguments)
{
    emc_chain *P;
    emc_mat *A;
    assert_invalid(load_text(&P, "t", "1", (emc_load_options){.decimals = (emc_decimals)3}),
                   "emc_decimals");
    assert_invalid(load_text(&P, "t", "1", (emc_load_options){.format = (emc_file_format)-1}),
                   "emc_file_format");
    assert_invalid(load_text(&P, "t", "1", (emc_load_options){.header = (emc_header)3}),
                   "emc_header");
    assert_invalid(emc_load(&P, NULL, NULL, test_ctx), "NULL");
    assert_invalid(emc_load_text(NULL, "1", 1, "t", NULL, test_ctx), "NULL");
    assert_invalid(emc_load_data(&A, NULL, test_ctx), "NULL");
    assert_invalid(emc_labelled(NULL, NULL, NULL, test_ctx), "NULL");
    assert_invalid(emc_rewards(NULL, NULL, NULL, test_ctx), "NULL");
}
END_TEST

START_TEST(edge_lists)
{
    static const good_file files[] = {
        {"from,to,probability\na,b,0.25\na,a,0.75\nb,a,1/2\nb,b,50%\n\nCounted in May\n", M, AB},
        {"A title\nProb;Target;Source\n0,5;a;b\n0,5;b;b\n0,25;b;a\n0,75;a;a\n", "1/2 1/2; 1/4 3/4",
         "[\"b\", \"a\"]"},
        {"  t0 t1 prob\n1 a a 0.75\n2 a b 0.25\n3 b a 0.5\n4 b b 0.5\n", M, AB},
        {"from\tto\tp\n10\t9\t0.5\n10\t10\t0.5\n9\t9\t0.75\n9\t10\t0.25\n", M, "[9, 10]"},
        {"p,to,from,\"\"\n1,b,a,1\n1,a,b,2\n", "0 1; 1 0", AB},
        {"from,to,p\na,c,1\nb,a,1\nc,b,1\n", "0 0 1; 1 0 0; 0 1 0", "[\"a\", \"b\", \"c\"]"},
        {0},
    };
    static const bad_file bad[] = {
        {"from,to,p\n", 1, "no edges"},
        {"from,to,p\na,a,0\na,a,1\n", 3, "already given, on line 2"},
        {"from,to,p\na,a,0.5\na,b,0.5\n", 3, "state \"b\" sums to 0"},
        {"from,to,p\na,a\n", 2, "2 fields, but the header has 3"},
        {"from,to,p\na\na,a,1\n", 2, "1 field, but"},
        {"from,to,p\na,a,0,5\n", 2, "4 fields, but"},
        {"from,to,p\n,a,1\n", 2, "no name"},
        {"from,to,p\na,a,one\n", 2, "not a number"},
        {0},
    };
    check_good_files("t.csv", files, DEFAULTS);
    check_bad_files("t.csv", bad, DEFAULTS);
    check_good_files(
        "t", (good_file[]){{"from,to,p\na,A,1\nA,a,1\n", "0 1; 1 0", "[\"a\", \"A\"]"}, {0}},
        DEFAULTS);
    ck_assert_str_eq(last_notes(), "t: \"a\" and \"A\" were read as two states\n");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, delimiters_and_numbers);
    tcase_add_test(tests, titles_and_notes);
    tcase_add_test(tests, names_of_states);
    tcase_add_test(tests, counts);
    tcase_add_test(tests, malformed_tables);
    tcase_add_test(tests, quotes_in_names);
    tcase_add_test(tests, entry_in_the_margin);
    tcase_add_test(tests, format_and_header);
    tcase_add_test(tests, bad_arguments);
    tcase_add_test(tests, edge_lists);
}
