/* Files large enough to be read on several threads give the matrix that they were written from. */
#include "support/chains.h"
#include "support/files.h"

enum { SIZE = 300 };

typedef enum { TABLE, TRANSITIONS, MARKET, LAYOUTS } layout;

static const char *const file_name[] = {"t.csv", "t.tra", "t.mtx"};

static sparse_mat *draw_matrix(void)
{
    sparse_builder builder;
    sparse_builder_init(&builder, SIZE, SIZE * SIZE);
    for (long i = 0; i < SIZE; i++) {
        fmpz total = 0;
        for (long j = 0; j < SIZE; j++) {
            fmpz weight = random_below(&test_random, 8) ? random_below(&test_random, 100000) : 0;
            sparse_builder_add(&builder, j, &weight);
            total += weight;
        }
        sparse_builder_end_row(&builder, &total);
    }
    return sparse_builder_finish(&builder, SIZE);
}

static void write_row(text_buffer *text, const sparse_mat *A, long i, layout how)
{
    for (long j = 0; j < SIZE; j++) {
        long k = sparse_find(A, i, j), first = how == MARKET;
        if (how == TABLE)
            text_printf(text, "%ld/%ld%c", k < 0 ? 0 : A->weight[k], A->denominator[i],
                        j + 1 < SIZE ? ',' : '\n');
        else if (k >= 0)
            text_printf(text, "%ld %ld %ld/%ld\n", i + first, j + first, A->weight[k],
                        A->denominator[i]);
    }
}

/* Puts an extra line before a row, and returns its number. */
static long write_file(text_buffer *text, const sparse_mat *A, layout how, long row,
                       const char *extra)
{
    if (how == TRANSITIONS)
        text_printf(text, "%d %ld\n", SIZE, sparse_entries(A));
    if (how == MARKET)
        text_printf(text, "%%%%MatrixMarket matrix coordinate real general\n%d %d %ld\n", SIZE,
                    SIZE, sparse_entries(A));
    for (long i = 0; i < SIZE; i++) {
        text_add(text, i == row ? extra : "");
        write_row(text, A, i, how);
    }
    return how == TABLE ? row + 1 : A->start[row] + 2 + (how == MARKET);
}

START_TEST(any_number_of_threads)
{
    sparse_mat *A = draw_matrix(), *got;
    for (int trial = 0; trial < 3 * LAYOUTS; trial++) {
        layout how = (layout)(trial % LAYOUTS);
        text_buffer text = {0};
        write_file(&text, A, how, random_below(&test_random, SIZE), trial % 2 ? "\n" : "");
        emc_context_set_threads(test_ctx, 1 + trial / LAYOUTS);
        emc_chain *P;
        assert_ok(load_text(&P, file_name[how], text_view(&text), DEFAULTS));
        assert_ok(chain_matrix(&got, P, test_ctx));
        ck_assert(sparse_identical(got, A));
        emc_chain_release(P);
        text_clear(&text);
    }
    sparse_release(A);
}
END_TEST

START_TEST(errors_keep_their_lines)
{
    static const char *const extra[] = {"1,2\n", "0 300 1e30000\n", "1 1 x\n"};
    static const char *const part[] = {"2 entries", "out of range", "not a number"};
    sparse_mat *A = draw_matrix();
    emc_context_set_threads(test_ctx, 3);
    for (layout how = 0; how < LAYOUTS; how++) {
        text_buffer text = {0};
        long line = write_file(&text, A, how, 5 + random_below(&test_random, SIZE - 5), extra[how]);
        check_bad_files(file_name[how], (bad_file[]){{text_view(&text), line, part[how]}, {0}},
                        DEFAULTS);
        text_clear(&text);
    }
    sparse_release(A);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, any_number_of_threads);
    tcase_add_test(tests, errors_keep_their_lines);
}
