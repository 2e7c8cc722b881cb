#include "latent/law.h"

#include "base/memory.h"

#include <flint/arith.h>
#include <flint/fmpz_vec.h>

#include <math.h>

const latent_family latent_families[] = {
    [EMC_NORMAL] = {"normal", {"mean", "variance"}}, [EMC_BETA] = {"beta", {"a", "b"}},
    [EMC_GAMMA] = {"gamma", {"shape", "rate"}},      [EMC_POISSON] = {"poisson", {"rate"}},
    [EMC_GEOMETRIC] = {"geometric", {"p"}},
};

static emc_status require_parameter(emc_context *ctx, emc_latent_kind kind, int i, scalar x)
{
    const latent_family *family = latent_families + kind;
    if (!family->parameter[i] || (kind == EMC_NORMAL && i == 0))
        return EMC_OK;
    int sign, excess = 0;
    TRY(scalar_sign(&sign, x, ctx));
    if (kind == EMC_GEOMETRIC)
        TRY(scalar_compare(&excess, x, SCALAR_ONE, ctx));
    if (sign >= (kind != EMC_POISSON) && excess <= 0)
        return EMC_OK;
    return fail(ctx, "`%s` of %s must be %s, not %s", family->parameter[i], family->name,
                kind == EMC_POISSON     ? "at least 0"
                : kind == EMC_GEOMETRIC ? "positive and at most 1"
                                        : "positive",
                scalar_brief(x).text);
}

static emc_latent *latent_allocate(emc_latent_kind kind)
{
    emc_latent *law = allocate(1, sizeof *law);
    *law = (emc_latent){.references = 1, .kind = kind, .parameter = {SCALAR_ZERO, SCALAR_ZERO}};
    return law;
}

emc_status latent_new(emc_latent **law, emc_latent_kind kind, scalar first, scalar second,
                      emc_context *ctx)
{
    if ((unsigned)kind > EMC_GEOMETRIC)
        return fail(ctx, "%d is not an emc_latent_kind", (int)kind);
    TRY(require_parameter(ctx, kind, 0, first));
    TRY(require_parameter(ctx, kind, 1, second));
    *law = latent_allocate(kind);
    scalar_set((*law)->parameter, first);
    if (latent_families[kind].parameter[1])
        scalar_set((*law)->parameter + 1, second);
    return EMC_OK;
}

emc_status emc_latent_from_dist(emc_latent **law, emc_dist *d, emc_context *ctx)
{
    for (long i = 0; i < d->prob.length; i++) {
        const emc_label *value = emc_space_label(d->support, i);
        if (label_kind(value) != EMC_LABEL_NUMBER)
            return fail(ctx, "a latent is one number, and %s is not", label_brief(value).text);
    }
    *law = latent_allocate(EMC_NORMAL);
    (*law)->finite = emc_dist_retain(d);
    return EMC_OK;
}

emc_latent *emc_latent_retain(emc_latent *law)
{
    law->references++;
    return law;
}

void emc_latent_release(emc_latent *law)
{
    if (!law || --law->references > 0)
        return;
    scalar_clear(law->parameter);
    scalar_clear(law->parameter + 1);
    emc_dist_release(law->finite);
    deallocate(law);
}

static bool is_count(const emc_latent *law)
{
    return law->kind == EMC_POISSON || law->kind == EMC_GEOMETRIC;
}

/* m_(j+1) / m_j, where m_j is the mean of X^j or, for a count, of X (X - 1) ... (X - j + 1). A
 * normal law has no such ratio. */
static void moment_ratio(scalar *ratio, const emc_latent *law, long j)
{
    scalar a = law->parameter[0], b = law->parameter[1];
    SCALAR(divisor);
    if (law->kind == EMC_POISSON) {
        scalar_set(ratio, a);
    } else if (law->kind == EMC_GEOMETRIC) {
        scalar_sub(ratio, SCALAR_ONE, j > 0 ? a : SCALAR_ZERO);
        scalar_mul_si(ratio, *ratio, j + 1);
        scalar_div(ratio, *ratio, a);
    } else {
        scalar_add(ratio, a, scalar_small(j));
        scalar_add(&divisor, b, law->kind == EMC_BETA ? *ratio : SCALAR_ZERO);
        scalar_div(ratio, *ratio, divisor);
    }
}

/* Those m_0..m_degree. Integration by parts gives a normal law's. */
static void recurrent_moments(scalar *m, const emc_latent *law, long degree)
{
    m[0] = SCALAR_ONE;
    for (long j = 0; j < degree; j++)
        if (law->kind == EMC_NORMAL) {
            scalar_mul_si(m + j + 1, law->parameter[1], j);
            scalar_mul(m + j + 1, m[j + 1], m[FLINT_MAX(j - 1, 0)]);
            scalar_addmul(m + j + 1, law->parameter[0], m[j]);
        } else {
            moment_ratio(m + j + 1, law, j);
            scalar_mul(m + j + 1, m[j + 1], m[j]);
        }
}

/* Replaces a count's m_k by the mean of X^k, through Stirling's numbers of the second kind. */
static void falling_to_power(scalar *m, long k)
{
    SCALAR_SUM(sum);
    fmpz *stirling = _fmpz_vec_init(k + 1);
    arith_stirling_number_2_vec(stirling, (ulong)k, k + 1);
    for (long j = 0; j <= k; j++)
        scalar_sum_addmul(&sum, scalar_of_integer(stirling + j), m[j]);
    scalar_sum_take(m + k, &sum);
    _fmpz_vec_clear(stirling, k + 1);
}

static emc_status require_room_for_moments(emc_context *ctx, const emc_latent *law, double count)
{
    double bits = (double)(scalar_bits(law->parameter[0]) + scalar_bits(law->parameter[1]));
    return require_room(ctx, count + 1, count * (bits + log2(count + 1)), "the moments");
}

emc_status latent_moments(scalar *moments, const emc_latent *law, long degree, emc_context *ctx)
{
    if (law->finite) {
        for (long k = 0; k <= degree; k++)
            TRY(dist_moment(moments + k, law->finite, NULL, k, ctx));
        return EMC_OK;
    }
    TRY(require_room_for_moments(ctx, law, (double)degree));
    recurrent_moments(moments, law, degree);
    for (long k = degree; k > 1 && is_count(law); k--)
        falling_to_power(moments, k);
    return EMC_OK;
}

/* The ratios hold downward too, while the integral converges at 0. */
static emc_status negative_moment(scalar *moment, const emc_latent *law, long k, emc_context *ctx)
{
    const latent_family *family = latent_families + law->kind;
    if (law->kind != EMC_BETA && law->kind != EMC_GAMMA)
        return fail(ctx, "a %s law takes only moments with k >= 0, not %ld", family->name, k);
    int order;
    TRY(scalar_compare(&order, law->parameter[0], scalar_small(-k), ctx));
    if (order <= 0)
        return fail(ctx, "moment %ld of this %s law is infinite: k must exceed -%s", k,
                    family->name, family->parameter[0]);
    SCALAR(ratio);
    scalar_set(moment, SCALAR_ONE);
    for (long j = -1; j >= k; j--) {
        moment_ratio(&ratio, law, j);
        scalar_div(moment, *moment, ratio);
    }
    return EMC_OK;
}

emc_status latent_moment(scalar *moment, const emc_latent *law, long k, emc_context *ctx)
{
    if (law->finite)
        return dist_moment(moment, law->finite, NULL, k, ctx);
    TRY(require_room_for_moments(ctx, law, fabs((double)k)));
    if (k < 0)
        return negative_moment(moment, law, k, ctx);
    OWNED(emc_vec_release) emc_vec *m = emc_vec_new(k + 1);
    recurrent_moments(m->at, law, k);
    if (is_count(law))
        falling_to_power(m->at, k);
    scalar_swap(moment, m->at + k);
    return EMC_OK;
}

emc_vec *integrate_rows(const emc_mat *F, const emc_mat *M)
{
    emc_vec *integrals = emc_vec_new(emc_mat_rows(F));
    for (long x = 0; x < integrals->length; x++)
        for (long j = 0; j < emc_mat_columns(F); j++)
            scalar_addmul(integrals->at + x, *mat_at(F, x, j), *mat_at(M, x, j));
    return integrals;
}

emc_vec *integrate_squares(const emc_mat *F, const emc_mat *M)
{
    long terms = emc_mat_columns(F);
    OWNED(emc_mat_release) emc_mat *squares = emc_mat_new(emc_mat_rows(F), 2 * terms - 1);
    for (long x = 0; x < emc_mat_rows(F); x++)
        for (long i = 0; i < terms; i++)
            for (long j = 0; j < terms && !scalar_is_zero(*mat_at(F, x, i)); j++)
                scalar_addmul(mat_at(squares, x, i + j), *mat_at(F, x, i), *mat_at(F, x, j));
    return integrate_rows(squares, M);
}
