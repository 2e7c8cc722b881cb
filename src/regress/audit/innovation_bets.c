/* Each bet on an innovation e has the wealth exp(a S + b T), for two sums S and T over the steps:
 *
 *     on a slope, against a u that the past fixes   S = sum of u e,    T = sum of u^2
 *     on the variance                               S = sum of e^2,    T = the steps
 *     on an event                                   S = its count,     T = the steps
 *
 * The draws are known only to lie in intervals, so the sums are intervals too, and a bet takes the
 * least wealth that they allow. doc/algorithms/audit.md gives a and b. */
#include "base/memory.h"
#include "regress/audit/audit.h"
#include "regress/audit/innovations.h"
#include "regress/audit/tally.h"

/* The events: e lies between these. */
static const struct {
    double low, high;
    const char *words;
} events[] = {
    {0, INFINITY, "above 0"},         {1, INFINITY, "above 1"},    {-INFINITY, -1, "below -1"},
    {2, INFINITY, "above 2"},         {-INFINITY, -2, "below -2"}, {-0.5, 0.5, "within 1/2 of 0"},
    {-1.25, 1.25, "within 5/4 of 0"}, {-3, 3, "within 3 of 0"},
};

/* The bets on one innovation. From ON_STATE on come a slope for each coordinate of the state
 * before, and then one for each earlier innovation of the move. */
enum { EVENTS = sizeof events / sizeof *events, ON_MOVE = EVENTS, ON_VARIANCE, ON_MEAN };
enum { ON_LAST_STEP = ON_MEAN + 1, ON_LAST_RUN, ON_STATE };

/* So many innovations of a run are kept, for the next run's bets. */
enum { KEPT_INNOVATIONS = 1 << 20 };

typedef struct {
    interval S, T;
} bet_sums;

struct innovation_bets {
    const innovation_model *model;
    long kinds, steps;
    bet_sums *sums;    /* by innovation and kind */
    interval *value;   /* of each innovation, in this step */
    bool *is_possible; /* each move, in this step */
    double *last;      /* each innovation, when it was last seen */
    float *last_run;   /* by time and innovation */
    arb_ptr chance;    /* of each event */
};

static void enclose_tail(arb_t p, double x)
{
    BALL(scale);
    arb_rsqrt_ui(scale, 2, AUDIT_PRECISION);
    arb_set_d(p, isinf(x) ? 0 : x);
    arb_mul(p, p, scale, AUDIT_PRECISION);
    arb_hypgeom_erfc(p, p, AUDIT_PRECISION);
    arb_mul_2exp_si(p, p, -1);
    if (isinf(x))
        arb_set_si(p, x < 0);
}

innovation_bets *innovation_bets_new(const innovation_model *model)
{
    long n = model->innovations, kinds = ON_STATE + 2 * model->dimension - 1;
    innovation_bets *bets = allocate(1, sizeof *bets);
    *bets = (innovation_bets){.model = model,
                              .kinds = kinds,
                              .sums = allocate(n * kinds, sizeof(bet_sums)),
                              .value = allocate(n, sizeof(interval)),
                              .is_possible = allocate(model->moves, sizeof(bool)),
                              .last = allocate(n, sizeof(double)),
                              .last_run = allocate(KEPT_INNOVATIONS, sizeof(float)),
                              .chance = _arb_vec_init(EVENTS)};
    BALL(beyond);
    for (long k = 0; k < EVENTS; k++) {
        enclose_tail(bets->chance + k, events[k].low);
        enclose_tail(beyond, events[k].high);
        arb_sub(bets->chance + k, bets->chance + k, beyond, AUDIT_PRECISION);
    }
    return bets;
}

void innovation_bets_free(innovation_bets *bets)
{
    if (!bets)
        return;
    _arb_vec_clear(bets->chance, EVENTS);
    deallocate(bets->last_run);
    deallocate(bets->last);
    deallocate(bets->is_possible);
    deallocate(bets->value);
    deallocate(bets->sums);
    deallocate(bets);
}

/* A term that may not belong in the sum is widened to hold 0. The radius takes in the roundings of
 * the term and of the sum; enclose_sum allows for its own. */
static inline void add_term(interval *sum, double term, double radius, bool is_sure)
{
    double middle = is_sure ? term : term / 2;
    sum->middle += middle;
    sum->radius += radius + fabs(term - middle) + 0x1p-51 * (fabs(term) + fabs(sum->middle));
}

static void enclose_sum(arb_t ball, interval sum, long steps)
{
    arb_set_d(ball, sum.middle);
    mag_set_d(arb_radref(ball), sum.radius * (1 + 0x1p-49 * (double)(steps + 4)) + 0x1p-900);
}

/* A cap keeps one wild draw from swamping the later ones. */
static inline double capped(double u)
{
    return u > 8 ? 8 : u > -8 ? u : -8;
}

static inline void bet_on_slope(bet_sums *sums, double u, interval e, bool is_sure)
{
    add_term(&sums->S, u * e.middle, fabs(u) * e.radius, is_sure);
    add_term(&sums->T, u * u, 0, is_sure);
}

static inline void bet_on_count(bet_sums *sums, double term, double radius, bool is_sure)
{
    add_term(&sums->S, term, radius, is_sure);
    add_term(&sums->T, 1, 0, is_sure);
}

static void play_innovation(innovation_bets *bets, const gaussian_move *move, long i,
                            const interval *before, long time, bool is_sure)
{
    const innovation_model *model = bets->model;
    bet_sums *sums = bets->sums + i * bets->kinds;
    interval e = bets->value[i];
    double least = e.middle - e.radius, most = e.middle + e.radius;
    for (long k = 0; k < EVENTS; k++) {
        bool may = most >= events[k].low && least <= events[k].high;
        bool must = least > events[k].low && most < events[k].high;
        bet_on_count(sums + k, (may + must) / 2.0, (may - must) / 2.0, is_sure);
    }
    bet_on_count(sums + ON_VARIANCE, e.middle * e.middle,
                 (2 * fabs(e.middle) + e.radius) * e.radius, is_sure);
    bet_on_slope(sums + ON_MEAN, 1, e, is_sure);
    bet_on_slope(sums + ON_LAST_STEP, bets->last[i], e, is_sure);
    bets->last[i] = capped(e.middle);
    if (time <= KEPT_INNOVATIONS / model->innovations) {
        float *then = bets->last_run + (time - 1) * model->innovations + i;
        bet_on_slope(sums + ON_LAST_RUN, *then, e, is_sure);
        *then = (float)capped(e.middle);
    }
    sums += ON_STATE;
    for (long c = 0; c < model->dimension; c++)
        bet_on_slope(sums++, capped((before[c].middle - model->mean[c]) / model->deviation[c]), e,
                     is_sure);
    for (long earlier = move->first; earlier < i; earlier++)
        bet_on_slope(sums++, capped(bets->value[earlier].middle), e, is_sure);
}

bool innovation_bets_play(innovation_bets *bets, const interval *before, const interval *after,
                          long time)
{
    const innovation_model *model = bets->model;
    long possible = 0;
    for (long m = 0; m < model->moves; m++)
        possible += bets->is_possible[m] = move_explains(bets->value + model->move[m].first, model,
                                                         model->move + m, before, after);
    bets->steps++;
    for (long m = 0; m < model->moves; m++) {
        const gaussian_move *move = model->move + m;
        double may = bets->is_possible[m], must = may * (possible == 1);
        if (model->moves > 1)
            bet_on_count(bets->sums + move->first * bets->kinds + ON_MOVE, (may + must) / 2,
                         (may - must) / 2, true);
        for (long i = move->first; bets->is_possible[m] && i < move->first + move->count; i++)
            if (!model->innovation[i].is_determined)
                play_innovation(bets, move, i, before, time, possible == 1);
    }
    return possible > 0;
}

static const gaussian_move *move_of(const innovation_model *model, long i)
{
    const gaussian_move *move = model->move;
    while (i >= move->first + move->count)
        move++;
    return move;
}

/* What S / T tends to. */
static void enclose_expected(arb_t expected, const innovation_bets *bets, long bet)
{
    long kind = bet % bets->kinds;
    arb_set_si(expected, kind == ON_VARIANCE);
    if (kind < EVENTS)
        arb_set(expected, bets->chance + kind);
    if (kind == ON_MOVE) {
        arb_set_d(expected, move_of(bets->model, bet / bets->kinds)->probability);
        arb_add_error_2exp_si(expected, -53);
    }
}

/* The logarithm of the wealth. A slope's a is the step or its opposite. The others have the ratio
 * r = (1 + step)^(+-1): of the precision to 1, or of the event's odds to what they should be. */
static void enclose_log_wealth(arb_t x, const innovation_bets *bets, long bet, double step,
                               int side)
{
    long kind = bet % bets->kinds;
    BALL(a);
    BALL(b);
    BALL(gain); /* r - 1 */
    arb_set_d(gain, 1 + step);
    if (side < 0)
        arb_inv(gain, gain, AUDIT_PRECISION);
    arb_sub_si(gain, gain, 1, AUDIT_PRECISION);
    if (kind >= ON_MEAN) {
        arb_set_d(a, side * step);
        arb_set_d(b, -step * step / 2);
    } else if (kind == ON_VARIANCE) {
        arb_div_si(a, gain, -2, AUDIT_PRECISION);
        arb_log1p(b, gain, AUDIT_PRECISION);
        arb_mul_2exp_si(b, b, -1);
    } else {
        arb_log1p(a, gain, AUDIT_PRECISION);
        enclose_expected(b, bets, bet);
        arb_mul(b, b, gain, AUDIT_PRECISION);
        arb_log1p(b, b, AUDIT_PRECISION);
        arb_neg(b, b);
    }
    enclose_sum(x, bets->sums[bet].S, bets->steps);
    arb_mul(a, a, x, AUDIT_PRECISION);
    enclose_sum(x, bets->sums[bet].T, bets->steps);
    arb_mul(b, b, x, AUDIT_PRECISION);
    arb_add(x, a, b, AUDIT_PRECISION);
}

typedef struct {
    long bet;
    double seen, expected, sigmas;
} deviation;

/* The sigmas are the signed root of the deviance. If `doubt` is 1, S is first moved toward what is
 * expected, as far as the rounding allows. */
static deviation find_deviation(const innovation_bets *bets, long bet, double doubt)
{
    long kind = bet % bets->kinds;
    interval S = bets->sums[bet].S, T = bets->sums[bet].T;
    BALL(expected);
    enclose_expected(expected, bets, bet);
    double p = arf_get_d(arb_midref(expected), ARF_RND_NEAR), gap = S.middle / T.middle - p;
    gap = copysign(fmax(0, fabs(gap) - doubt * (S.radius + p * T.radius) / T.middle), gap);
    double x = fmax(p + gap, 0x1p-900), deviance = gap * gap;
    if (kind == ON_VARIANCE)
        deviance = x - 1 - log(x);
    else if (kind < ON_VARIANCE)
        deviance = 2 * x * log(x / p) + (x < 1 ? 2 * (1 - x) * log((1 - x) / (1 - p)) : 0);
    return (deviation){bet, p + gap, p, copysign(sqrt(fmax(0, deviance) * T.middle), gap)};
}

static deviation find_worst(const innovation_bets *bets, double doubt)
{
    deviation worst = {.bet = ON_MEAN};
    for (long bet = 0; bet < bets->model->innovations * bets->kinds; bet++)
        if (bets->sums[bet].T.middle > 0) {
            deviation here = find_deviation(bets, bet, doubt);
            worst = fabs(here.sigmas) > fabs(worst.sigmas) ? here : worst;
        }
    return worst;
}

static long count_bets(const innovation_bets *bets)
{
    return bets->model->innovations * bets->kinds * 2 * TALLY_STRENGTHS;
}

/* Only the most suspect sums are played out. The logarithm is capped, so that it cannot overflow.
 */
void innovation_bets_evalue(arb_t evalue, const innovation_bets *bets)
{
    long bet = find_worst(bets, 1).bet;
    BALL(x);
    BALL(least);
    BALL(cap);
    arb_set_si(cap, 1 << 30);
    arb_zero(evalue);
    for (int k = 0; k < 2 * TALLY_STRENGTHS; k++) {
        enclose_log_wealth(x, bets, bet, ldexp(1, STRONGEST - k / 2), k % 2 ? 1 : -1);
        arb_zero(least);
        arb_get_lbound_arf(arb_midref(least), x, AUDIT_PRECISION);
        arf_min(arb_midref(least), arb_midref(least), arb_midref(cap));
        if (arf_cmp_si(arb_midref(least), -(1 << 30)) < 0)
            continue;
        arb_exp(least, least, AUDIT_PRECISION);
        arb_add(evalue, evalue, least, AUDIT_PRECISION);
    }
    arb_div_si(evalue, evalue, count_bets(bets), AUDIT_PRECISION);
}

static void describe(text_buffer *text, const innovation_bets *bets, long bet)
{
    const innovation_model *model = bets->model;
    long kind = bet % bets->kinds, i = bet / bets->kinds, other = kind - ON_STATE;
    long c = model->innovation[i].coordinate;
    if (kind == ON_MOVE)
        text_printf(text, "the share of the steps that update the block of coordinate %ld", c);
    else if (kind < EVENTS)
        text_printf(text, "the share of the innovations in coordinate %ld that are %s", c,
                    events[kind].words);
    else
        text_printf(text, "the %s of the innovation in coordinate %ld",
                    kind == ON_VARIANCE ? "mean square"
                    : kind == ON_MEAN   ? "mean"
                                        : "slope",
                    c);
    if (kind == ON_LAST_STEP)
        text_add(text, " against its last value");
    else if (kind == ON_LAST_RUN)
        text_add(text, " against that of the run before, at that time");
    else if (other >= model->dimension)
        text_printf(
            text, " against that in coordinate %ld",
            model->innovation[move_of(model, i)->first + other - model->dimension].coordinate);
    else if (other >= 0)
        text_printf(text, " against coordinate %ld of the draw before", other);
}

/* A shift s adds s^2 / 2 to the logarithm of the wealth at each step, less what rounding hides. */
double innovation_bets_survey(emc_normal_audit_result *result, const innovation_bets *bets,
                              double threshold)
{
    deviation worst = find_worst(bets, 0);
    SCOPED(text_clear) text_buffer text = {0};
    describe(&text, bets, worst.bet);
    snprintf(result->finding.description, sizeof result->finding.description, "%s",
             text_view(&text));
    result->finding.seen = worst.seen;
    result->finding.expected = worst.expected;
    result->finding.sigmas = worst.sigmas;
    double price = threshold + log((double)count_bets(bets)), hidden = 0;
    for (long i = 0; i < bets->model->innovations; i++) {
        bet_sums sums = bets->sums[i * bets->kinds + ON_MEAN];
        if (bets->model->innovation[i].is_determined)
            continue;
        double rounding = sums.T.middle > 0 ? sums.S.radius / sums.T.middle : 0;
        hidden = fmax(hidden, rounding);
        result->resolution = fmax(result->resolution, sqrt(2 * price / sums.T.middle) + rounding);
    }
    return hidden;
}
