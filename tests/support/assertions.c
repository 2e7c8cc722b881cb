/* These speak to Check only on failure: each of its own assertions costs a system call. */
#include "support/test.h"

#include <string.h>

void check_status(const char *file, int line, emc_status got, emc_status want, const char *part)
{
    const emc_error *error = emc_context_error(test_ctx);
    if (got != want)
        ck_abort_msg("%s:%d: status %d, not %d; last error: %s", file, line, got, want,
                     error->message);
    if (!strstr(error->message, part) && !strstr(error->hint, part))
        ck_abort_msg("%s:%d: no \"%s\" in: %s (%s)", file, line, part, error->message, error->hint);
}

static void check_entry(const char *file, int line, long i, const fmpq_t x, const fmpq_t y)
{
    if (!fmpq_equal(x, y))
        ck_abort_msg("%s:%d: entry %ld is %s, not %s", file, line, i, fraction_brief(x).text,
                     fraction_brief(y).text);
}

void check_fmpq_eq(const char *file, int line, const fmpq_t x, const fmpq_t y)
{
    check_entry(file, line, 0, x, y);
}

void check_mpq_eq_fmpq(const char *file, int line, const mpq_t x, const fmpq_t y)
{
    fmpq_t value;
    fraction_import(value, x);
    check_fmpq_eq(file, line, value, y);
    fmpq_clear(value);
}

void check_fmpq(const char *file, int line, const fmpq_t x, const char *text)
{
    fmpq_t wanted;
    fmpq_init(wanted);
    parse_number(wanted, text);
    check_fmpq_eq(file, line, x, wanted);
    fmpq_clear(wanted);
}

void check_mpq(const char *file, int line, const mpq_t x, const char *text)
{
    fmpq_t value;
    fraction_import(value, x);
    check_fmpq(file, line, value, text);
    fmpq_clear(value);
}

void check_vec_eq(const char *file, int line, const emc_vec *u, const emc_vec *v)
{
    if (u->length != v->length)
        ck_abort_msg("%s:%d: %ld entries, not %ld", file, line, u->length, v->length);
    for (long i = 0; i < u->length; i++)
        check_entry(file, line, i, u->entry + i, v->entry + i);
}

void check_vec(const char *file, int line, const emc_vec *v, const char *text)
{
    emc_vec *wanted = parse_vec(text);
    check_vec_eq(file, line, v, wanted);
    emc_vec_release(wanted);
}

void check_mat(const char *file, int line, const emc_mat *A, const char *text)
{
    emc_mat *wanted = parse_mat(text);
    long rows = emc_mat_rows(A), columns = emc_mat_columns(A);
    if (rows != emc_mat_rows(wanted) || columns != emc_mat_columns(wanted))
        ck_abort_msg("%s:%d: the matrix is %ld by %ld", file, line, rows, columns);
    for (long i = 0; i < rows; i++)
        for (long j = 0; j < columns; j++)
            check_entry(file, line, i * columns + j, mat_entry(A, i, j), mat_entry(wanted, i, j));
    emc_mat_release(wanted);
}

void check_label(const char *file, int line, const emc_label *a, const char *text)
{
    emc_label *wanted = parse_label(text);
    if (!emc_label_equal(a, wanted))
        ck_abort_msg("%s:%d: %s, not %s", file, line, label_brief(a).text, text);
    emc_label_release(wanted);
}
