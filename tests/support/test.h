/* What every test program gets: a main function, a context, a seeded stream and assertions. */
#ifndef SUPPORT_TEST_H
#define SUPPORT_TEST_H

#include "base/random.h"
#include "label/label.h"
#include "number/fraction.h"
#include "number/vec.h"

#include <check.h>

/* Each test file defines this. */
void add_tests(TCase *tests);

/* Both are new for each test. EXACTMC_TEST_SEED replays or varies the stream. */
extern emc_context *test_ctx;
extern random_stream test_random;

/* From text such as "1/2 -3 0.25 inf", with ";" between the rows of a matrix. */
void parse_number(fmpq_t x, const char *text);
void parse_mpq(mpq_t x, const char *text);
emc_vec *parse_vec(const char *text);
emc_mat *parse_mat(const char *text);

/* From text such as "[[0, 1], \"rain\", true, 1/2]". */
emc_label *parse_label(const char *text);

/* A signed integer of up to `bits` bits, and a quotient of two. */
void random_integer(fmpz_t x, long bits);
void random_number(fmpq_t x, long bits);
emc_vec *random_vec(long length, long bits);

#define HERE __FILE__, __LINE__

/* The call succeeds; it fails with that status and a message or hint that contains `part`. */
#define assert_ok(call) check_status(HERE, call, EMC_OK, "")
#define assert_invalid(call, part) check_status(HERE, call, EMC_INVALID, part)
#define assert_limit(call, part) check_status(HERE, call, EMC_LIMIT, part)

/* The value equals the one written in `text`. */
#define assert_mpq(x, text) check_mpq(HERE, x, text)
#define assert_fmpq(x, text) check_fmpq(HERE, x, text)
#define assert_vec(v, text) check_vec(HERE, v, text)
#define assert_mat(A, text) check_mat(HERE, A, text)
#define assert_label(a, text) check_label(HERE, a, text)

/* Two computed values are equal. */
#define assert_fmpq_eq(x, y) check_fmpq_eq(HERE, x, y)
#define assert_mpq_eq_fmpq(x, y) check_mpq_eq_fmpq(HERE, x, y)
#define assert_vec_eq(u, v) check_vec_eq(HERE, u, v)

void check_status(const char *file, int line, emc_status got, emc_status want, const char *part);
void check_mpq(const char *file, int line, const mpq_t x, const char *text);
void check_fmpq(const char *file, int line, const fmpq_t x, const char *text);
void check_vec(const char *file, int line, const emc_vec *v, const char *text);
void check_mat(const char *file, int line, const emc_mat *A, const char *text);
void check_label(const char *file, int line, const emc_label *a, const char *text);
void check_fmpq_eq(const char *file, int line, const fmpq_t x, const fmpq_t y);
void check_mpq_eq_fmpq(const char *file, int line, const mpq_t x, const fmpq_t y);
void check_vec_eq(const char *file, int line, const emc_vec *u, const emc_vec *v);

#endif
