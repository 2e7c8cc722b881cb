/* A million scores are not a million reals. They are rounded to a common grid, with a proved error,
 * and the statistics of those integers are found exactly. doc/algorithms/diagnostics.md bounds what
 * the rounding moves. */
#include "diagnostics/scores.h"

#include "base/memory.h"
#include "number/ranks.h"
#include "number/real/computation.h"

#include <flint/fmpz_vec.h>

enum {
    ROUGH_BITS = 53, /* the first grid, on which a score is one digit of number/lagged.c */
    FINE_BITS = 109, /* the least for any other, which takes two digits anyway */
};

struct normal_scores {
    long references;
    long draws, runs;
    long *rank; /* doubled */
    long bits;  /* of the grid; 0 while there is none */
    run_set rounded;
    mag_t error;
};

void normal_scores_release(normal_scores *scores)
{
    if (!scores || --scores->references > 0)
        return;
    deallocate(scores->rank);
    run_set_clear(&scores->rounded);
    mag_clear(scores->error);
    deallocate(scores);
}

/* Ranks that lie opposite each other have opposite scores. */
static long lower_rank(long rank, long draws)
{
    return FLINT_MIN(rank, 2 * (draws + 1) - rank);
}

static void round_scores(normal_scores *scores, long bits)
{
    long S = scores->draws;
    OWNED(deallocate) bool *wanted = allocate(S + 2, sizeof *wanted);
    VECTOR(lower);
    VECTOR(draws);
    vector_zeros(&lower, S + 2);
    vector_zeros(&draws, S);
    for (long t = 0; t < S; t++)
        wanted[lower_rank(scores->rank[t], S)] = true;
    mag_zero(scores->error);
    lower_scores(lower.numerator, scores->error, wanted, S, bits);
    for (long t = 0; t < S; t++)
        fmpz_mul_si(draws.numerator + t, lower.numerator + lower_rank(scores->rank[t], S),
                    scores->rank[t] > S + 1 ? -1 : 1);
    fmpz_mul_2exp(draws.denominator, draws.denominator, bits);
    run_set_clear(&scores->rounded);
    run_set_init(&scores->rounded, &draws, scores->runs);
    scores->bits = bits;
}

typedef struct {
    normal_scores *scores;
    bool is_mean;
    long which; /* run or lag */
} question;

static void enclose_answer(arb_ptr answer, routine_arguments given, long precision)
{
    const question *asked = given.of->data;
    normal_scores *scores = asked->scores;
    SCALAR(rounded);
    BALL(moved);
    long bits = precision <= 64 ? ROUGH_BITS : FLINT_MAX(precision, FINE_BITS);
    if (scores->bits < bits)
        round_scores(scores, bits);
    if (asked->is_mean)
        run_set_mean(&rounded, &scores->rounded, asked->which);
    else
        run_set_autocov(&rounded, &scores->rounded, asked->which);
    scalar_enclose(answer, rounded, precision);
    mag_mul_2exp_si(arb_radref(moved), scores->error, SCORE_BITS + 1);
    mag_addmul(arb_radref(moved), scores->error, scores->error);
    arb_add_error(answer, moved);
}

static void free_question(void *data)
{
    normal_scores_release(((question *)data)->scores);
    deallocate(data);
}

static void ask(scalar *answer, question asked)
{
    enum { COST_OF_A_DRAW = 20 };
    static const routine answering = {.enclose = enclose_answer, .free_data = free_question};
    question *kept = allocate(1, sizeof *kept);
    *kept = asked;
    asked.scores->references++;
    scalar_clear(answer);
    double cost = COST_OF_A_DRAW * (double)asked.scores->draws;
    *answer = computation_output(
        computation_new((computation_plan){&answering, kept, .outputs = 1, .cost = cost}), 0);
}

void normal_scores_mean(scalar *mean, normal_scores *scores, long run)
{
    ask(mean, (question){scores, true, run});
}

void normal_scores_autocov(scalar *autocov, normal_scores *scores, long lag)
{
    ask(autocov, (question){scores, false, lag});
}

/* That is so if there are two ranks, or three of which the middle one is central. */
static bool scores_are_affine(const long *index, const long *rank, long S)
{
    long least = rank[index[0]], most = rank[index[S - 1]];
    for (long t = 0; t < S; t++)
        if (rank[t] != least && rank[t] != most &&
            (rank[t] != S + 1 || least + most != 2 * rank[t]))
            return false;
    return true;
}

emc_status run_set_init_scores(run_set *set, const vector *draws, long count, emc_context *ctx)
{
    long S = draws->length;
    OWNED(deallocate) long *index = allocate(S, sizeof *index);
    OWNED(deallocate) long *rank = allocate(S, sizeof *rank);
    TRY(vector_ranks(index, rank, draws, ctx));
    if (scores_are_affine(index, rank, S)) {
        VECTOR(ranks);
        vector_zeros(&ranks, S);
        for (long t = 0; t < S; t++)
            fmpz_set_si(ranks.numerator + t, rank[t]);
        run_set_init(set, &ranks, count);
        return EMC_OK;
    }
    *set = (run_set){count, S / count, .scores = allocate(1, sizeof(normal_scores))};
    *set->scores = (normal_scores){1, S, count, .rank = TAKE(rank)};
    return EMC_OK;
}
