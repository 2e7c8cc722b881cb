/* Errors that are too small to show in any one row, but lean the same way in all of them. Tilting
 * the kernel multiplies by r the probability of each step that has some pattern, and normalises
 * each row. Its likelihood ratio is r^count over the product of 1 + (r - 1) p_x for each departure
 * from a state x, where p_x is the chance of the pattern from there. */
#include "regress/audit/audit.h"

#include <math.h>
#include <stdlib.h>

/* r is (1 + 2^-k) or its inverse for k < STRENGTHS. Coordinates are paired up to PAIR_REACH apart.
 */
enum { PRECISION = AUDIT_PRECISION, STRENGTHS = 12, PAIR_REACH = 24 };

static inline bool has_pattern(step_pattern pattern, const state_coordinates *C, long from, long to)
{
    const int32_t *before = C->rank + from * C->dimension, *after = C->rank + to * C->dimension;
    long i = pattern.coordinate;
    switch (pattern.kind) {
    case STEP_STAYS:
        return from == to;
    case STEP_ENDS_HIGH:
        return after[i] >= pattern.other;
    case STEP_RISES:
        return after[i] > before[i];
    case STEP_FALLS:
        return after[i] < before[i];
    default:
        return after[i] == after[pattern.other];
    }
}

void describe_pattern(text_buffer *text, step_pattern pattern, const state_coordinates *C)
{
    const coordinate_range *range = C->range + pattern.coordinate;
    char subject[40] = "the state";
    if (C->dimension > 1)
        snprintf(subject, sizeof subject, "coordinate %ld", pattern.coordinate);
    bool is_numeric = range->numbers == range->size;
    if (pattern.kind == STEP_STAYS)
        text_add(text, "the state stays the same");
    else if (pattern.kind == STEP_ENDS_HIGH)
        text_printf(text, "%s becomes %s or %s", subject,
                    label_brief(emc_space_label(range->values, pattern.other)).text,
                    is_numeric ? "more" : "a later value");
    else if (pattern.kind == STEP_AGREES)
        text_printf(text, "%s ends equal to coordinate %ld", subject, pattern.other);
    else if (is_numeric)
        text_printf(text, "%s %s", subject, pattern.kind == STEP_RISES ? "rises" : "falls");
    else
        text_printf(text, "%s moves to %s value", subject,
                    pattern.kind == STEP_RISES ? "a later" : "an earlier");
}

static pattern_count count_pattern(step_pattern pattern, const emc_audit *audit)
{
    const audit_kernel *kernel = &audit->kernel;
    pattern_count total = {.pattern = pattern};
    for (long from = 0; from < audit->states; from++) {
        if (audit->departures[from] == 0)
            continue;
        double with = 0, without = 0;
        for (long k = kernel_row(kernel, from); k < kernel_row(kernel, from + 1); k++) {
            bool holds = has_pattern(pattern, &audit->coordinates, from, kernel_target(kernel, k));
            total.count += holds * audit->count[k];
            with += holds * kernel_probability(kernel, k);
            without += !holds * kernel_probability(kernel, k);
        }
        total.expected += (double)audit->departures[from] * with;
        total.variance += (double)audit->departures[from] * with * without;
    }
    return total;
}

/* Bennett's estimate of the logarithm of the likelihood ratio, for the best of the tilts. */
static double promise(pattern_count seen)
{
    double best = -INFINITY, excess = fabs((double)seen.count - seen.expected);
    for (int k = 0; k < STRENGTHS && seen.variance > 0; k++) {
        double gain = ldexp(1, -k);
        best = fmax(best, log1p(gain) * excess - seen.variance * (gain - log1p(gain)));
    }
    return best;
}

typedef struct {
    const emc_audit *audit;
    long patterns;
    pattern_count best;
} pattern_search;

static void consider(pattern_search *search, step_pattern pattern)
{
    pattern_count seen = count_pattern(pattern, search->audit);
    if (search->patterns++ == 0 || promise(seen) > promise(search->best))
        search->best = seen;
}

pattern_count most_suspect_pattern(long *patterns, const emc_audit *audit)
{
    const state_coordinates *C = &audit->coordinates;
    pattern_search search = {.audit = audit};
    bool has_past = !audit->so_far.independent;
    if (has_past)
        consider(&search, (step_pattern){STEP_STAYS, 0, 0});
    for (long i = 0; i < C->dimension; i++) {
        consider(&search, (step_pattern){STEP_ENDS_HIGH, i, C->range[i].size / 2});
        if (has_past && C->range[i].size > 2) {
            consider(&search, (step_pattern){STEP_RISES, i, 0});
            consider(&search, (step_pattern){STEP_FALLS, i, 0});
        }
        for (long j = i + 1; j < C->dimension && j <= i + PAIR_REACH; j++)
            if (space_equal(C->range[i].values, C->range[j].values))
                consider(&search, (step_pattern){STEP_AGREES, i, j});
    }
    *patterns = search.patterns;
    return search.best;
}

/* The steps that have a pattern, or those that lack it. */
typedef struct {
    step_pattern pattern;
    bool holds;
    const state_coordinates *coordinates;
} step_set;

static bool is_in_set(long from, long to, const void *data)
{
    const step_set *set = data;
    return has_pattern(set->pattern, set->coordinates, from, to) == set->holds;
}

/* Multiplies or divides ratio[k] by (1 + chance 2^-k)^power, for each strength k. */
static void scale_ratios(arb_ptr ratio, const arb_t chance, long power)
{
    SCOPED(arb_clear) arb_struct factor = zero_ball();
    for (int k = 0; k < STRENGTHS; k++) {
        arb_mul_2exp_si(&factor, chance, -k);
        arb_add_si(&factor, &factor, 1, PRECISION);
        arb_pow_ui(&factor, &factor, labs(power), PRECISION);
        (power < 0 ? arb_div : arb_mul)(ratio + k, ratio + k, &factor, PRECISION);
    }
}

/* A tilt by 1/r toward a pattern is a tilt by r toward its absence. */
void tilts_evalue(arb_t evalue, const emc_audit *audit)
{
    long patterns, steps = 0;
    pattern_count seen = most_suspect_pattern(&patterns, audit);
    step_set favoured = {seen.pattern, (double)seen.count > seen.expected, &audit->coordinates};
    arb_ptr ratio = _arb_vec_init(STRENGTHS);
    SCOPED(arb_clear) arb_struct chance = zero_ball();
    for (int k = 0; k < STRENGTHS; k++)
        arb_one(ratio + k);
    for (long from = 0; from < audit->states; from++)
        if (audit->departures[from] > 0) {
            kernel_enclose_sum(&chance, &audit->kernel, from, is_in_set, &favoured);
            scale_ratios(ratio, &chance, -audit->departures[from]);
            steps += audit->departures[from];
        }
    arb_one(&chance);
    scale_ratios(ratio, &chance, favoured.holds ? seen.count : steps - seen.count);

    arb_zero(evalue);
    for (int k = 0; k < STRENGTHS; k++)
        arb_add(evalue, evalue, ratio + k, PRECISION);
    arb_div_si(evalue, evalue, 2 * patterns * STRENGTHS, PRECISION);
    _arb_vec_clear(ratio, STRENGTHS);
}
