/* Values for tests: from text, and at random. */
#include "support/test.h"

#include <string.h>

static void parse_span(fmpq_t x, const char *text, long length)
{
    emc_context *ctx = emc_context_new(); /* so that the test's last error stays */
    if (length == 3 && strncmp(text, "inf", 3) == 0)
        fraction_set_inf(x);
    else if (fraction_parse(x, text, text + length, ctx) != EMC_OK)
        ck_abort_msg("in the test itself: %s", ctx->error.message);
    emc_context_free(ctx);
}

void parse_number(fmpq_t x, const char *text)
{
    parse_span(x, text, (long)strlen(text));
}

void parse_mpq(mpq_t x, const char *text)
{
    fmpq_t value;
    fmpq_init(value);
    parse_number(value, text);
    fraction_export(x, value, EMC_OK);
}

/* Reads the entries into `entries`, unless that is NULL, and counts them. */
static long parse_entries(fmpq *entries, const char *text)
{
    static const char gaps[] = " ,;\n";
    long count = 0;
    for (text += strspn(text, gaps); *text; text += strspn(text, gaps), count++) {
        long length = (long)strcspn(text, gaps);
        if (entries)
            parse_span(entries + count, text, length);
        text += length;
    }
    return count;
}

emc_vec *parse_vec(const char *text)
{
    emc_vec *v = emc_vec_new(parse_entries(NULL, text));
    parse_entries(v->entry, text);
    return v;
}

emc_mat *parse_mat(const char *text)
{
    emc_vec *v = parse_vec(text);
    long rows = *text != '\0';
    for (const char *c = text; *c; c++)
        rows += *c == ';';
    long columns = rows > 0 ? v->length / rows : 0;
    ck_assert_int_eq(rows * columns, v->length);
    emc_mat *A = emc_mat_new(rows, columns);
    for (long i = 0; i < rows; i++)
        for (long j = 0; j < columns; j++)
            fmpq_set(mat_entry(A, i, j), v->entry + i * columns + j);
    emc_vec_release(v);
    return A;
}

static emc_label *read_label(const char **text)
{
    const char *start = *text;
    if (*start == '[') {
        tuple_builder items = {0};
        for (++*text; **text != ']'; *text += strspn(*text, ", "))
            tuple_builder_give(&items, read_label(text));
        ++*text;
        return tuple_builder_finish(&items);
    }
    if (*start == '"') {
        *text += strcspn(start + 1, "\"") + 2;
        return label_string(start + 1, *text - start - 2);
    }
    *text += strcspn(start, ",]");
    if (*start == 't' || *start == 'f')
        return label_boolean(*start == 't');
    fmpq_t x;
    fmpq_init(x);
    parse_span(x, start, *text - start);
    return label_take_number(x);
}

emc_label *parse_label(const char *text)
{
    return read_label(&text);
}

void random_integer(fmpz_t x, long bits)
{
    fmpz_t bound;
    fmpz_init_set_ui(bound, 1);
    fmpz_mul_2exp(bound, bound, bits);
    random_fmpz_below(x, &test_random, bound);
    if (random_below(&test_random, 2))
        fmpz_neg(x, x);
    fmpz_clear(bound);
}

void random_number(fmpq_t x, long bits)
{
    random_integer(fmpq_numref(x), bits);
    do
        random_integer(fmpq_denref(x), bits);
    while (fmpz_is_zero(fmpq_denref(x)));
    fmpq_canonicalise(x);
}

emc_vec *random_vec(long length, long bits)
{
    emc_vec *v = emc_vec_new(length);
    for (long i = 0; i < length; i++)
        random_number(v->entry + i, bits);
    return v;
}
