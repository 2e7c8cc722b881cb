/* NumPy's files, and the files that no reader is for. */
#include "formats/data.h"
#include "support/files.h"

#include <stdlib.h>

/* The entries are given by their bits. */
static void write_npy(text_buffer *file, const char *type, const char *order, const char *shape,
                      const uint64_t *entries, long count)
{
    SCOPED(text_clear) text_buffer header = {0};
    text_printf(&header, "{'descr': '%s', 'fortran_order': %s, 'shape': %s, }\n", type, order,
                shape);
    file->length = 0;
    text_add_bytes(file, "\x93NUMPY\1\0", 8);
    text_add_bytes(file, (char[]){(char)header.length, 0}, 2);
    text_add(file, text_view(&header));
    long size = type[2] - '0';
    for (long k = 0; k < count * size; k++)
        text_add_char(
            file, (char)(entries[k / size] >> 8 * (*type == '>' ? size - 1 - k % size : k % size)));
}

static void check_npy(const text_buffer *file, bool as_chain, const char *matrix)
{
    OWNED(emc_mat_release) emc_mat *A = NULL, *wanted = parse_mat(matrix);
    OWNED(emc_chain_release) emc_chain *P = NULL;
    SCOPED(data_table_clear) data_table table = {0};
    if (as_chain) {
        assert_ok(emc_load_text(&P, file->bytes, file->length, "t", NULL, test_ctx));
        assert_ok(emc_chain_matrix(&A, P, test_ctx));
    } else {
        assert_ok(data_table_parse(&table, (span){file->bytes, file->bytes + file->length}, "t",
                                   test_ctx));
        assert_ok(data_table_to_mat(&A, &table, "t", test_ctx));
    }
    ck_assert_msg(fmpq_mat_equal(A->entries, wanted->entries), "not %s", matrix);
}

START_TEST(arrays)
{
    /* 1/3, 2/3, 1 and 0, and then 0.1. */
    static const uint64_t doubles[] = {0x3fd5555555555555, 0x3fe5555555555555, 0x3ff0000000000000,
                                       0, 0x3fb999999999999a};
    static const uint64_t floats_down_columns[] = {0x3eaaaaab, 0x3f800000, 0x3f2aaaab, 0};
    SCOPED(text_clear) text_buffer file = {0};
    write_npy(&file, "<f8", "False", "(2, 2)", doubles, 4);
    check_npy(&file, true, "1/3 2/3; 1 0");
    write_npy(&file, ">f4", "True", "(2, 2)", floats_down_columns, 4);
    check_npy(&file, true, "1/3 2/3; 1 0");
    write_npy(&file, "<f8", "False", "(5,)", doubles, 5);
    check_npy(&file, false, "0.3333333333333333 0.6666666666666666 1 0 0.1");
    write_npy(&file, "<i2", "False", "(2, 1)", (uint64_t[]){0xfffe, 300}, 2);
    check_npy(&file, false, "-2; 300");
    write_npy(&file, "|u1", "False", "()", (uint64_t[]){200}, 1);
    check_npy(&file, false, "200");
}
END_TEST

static uint64_t random_double(random_stream *stream, long k)
{
    char text[32];
    uint64_t bits = random_word(stream), binade = 1024 - random_word(stream) % 60;
    snprintf(text, sizeof text, "%lue-%ld", (unsigned long)(bits % 1000), 1 + k % 17);
    double short_decimal = strtod(text, NULL);
    if (k % 3 == 0 && short_decimal > 0) {
        memcpy(&bits, &short_decimal, sizeof bits);
        return bits + random_word(stream) % 3 - 1;
    }
    uint64_t fraction = k % 3 == 1 ? bits >> 12 : (bits >> 12) << bits % 56 << 12 >> 12;
    return binade << 52 | fraction;
}

/* Among them are powers of 2 and of 10, their neighbours, and ties in the last digit. */
START_TEST(doubles_read_as_printf_spells_them)
{
    enum { COUNT = 60000 };
    static uint64_t entries[COUNT];
    for (long k = 0; k < COUNT; k++)
        entries[k] = random_double(&test_random, k);
    SCOPED(text_clear) text_buffer file = {0};
    SCOPED(data_table_clear) data_table table = {0};
    write_npy(&file, "<f8", "False", "(60000,)", entries, COUNT);
    assert_ok(
        data_table_parse(&table, (span){file.bytes, file.bytes + file.length}, "t", test_ctx));
    for (long k = 0; k < COUNT; k++) {
        double x;
        char text[32] = "nan";
        memcpy(&x, entries + k, sizeof x);
        for (int digits = 15; strtod(text, NULL) != x; digits++)
            snprintf(text, sizeof text, "%.*e", digits - 1, x);
        cell wanted, got = table.cells[k];
        if (!cell_parse(&wanted, span_of(text)) || got.numerator != wanted.numerator ||
            got.exponent != wanted.exponent || got.digits != wanted.digits)
            ck_abort_msg("%s was read as %s", text, cell_brief(&got).text);
    }
}
END_TEST

START_TEST(malformed_arrays)
{
    static const char *const files[][4] = {{"<c8", "False", "(1, 1)", "not of integers"},
                                           {"<f8", "None", "(1, 1)", "order"},
                                           {"<f8", "False", "(1, 1, 1)", "or a matrix"},
                                           {"<f8", "False", "(2, 2)", "declares 4 entries"},
                                           {"<f8", "False", "(0, 0)", "no states"},
                                           {"<f8", "False", "(1, 1)", "NaN"}};
    SCOPED(text_clear) text_buffer file = {0};
    emc_chain *P;
    for (size_t k = 0; k < sizeof files / sizeof *files; k++) {
        write_npy(&file, files[k][0], files[k][1], files[k][2], (uint64_t[]){0x7ff8000000000000},
                  1);
        assert_invalid(emc_load_text(&P, file.bytes, file.length, "t", NULL, test_ctx),
                       files[k][3]);
    }
    assert_invalid(emc_load_text(&P, file.bytes, 20, "t", NULL, test_ctx), "within its header");
}
END_TEST

START_TEST(other_files_are_named)
{
    static const bad_file files[] = {
        {"PK\3\4\xff xl/workbook.xml", 0, "Excel workbook"},
        {"PK\3\4\xff", 0, "unzip"},
        {"\x1f\x8b\x08", 0, "gunzip"},
        {"dtmc\nmodule m\n x : [0..1];\nendmodule\n", 0, "-exportmodel"},
        {"const N = 2;\nmodule m\nendmodule\n", 0, "PRISM program"},
        {"PK,\xff\n", 1, "not UTF-8"},
        {0},
    };
    check_bad_files("t", files, DEFAULTS);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, arrays);
    tcase_add_test(tests, doubles_read_as_printf_spells_them);
    tcase_add_test(tests, malformed_arrays);
    tcase_add_test(tests, other_files_are_named);
}
