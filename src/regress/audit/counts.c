/* Four families of likelihood ratios that depend on the counts of transitions alone. Each is a
 * martingale with mean 1 if the draws follow the kernel. No term is negative, so any may be left
 * out, as those of unvisited states are: floating point picks terms, and only balls add them. */
#include "regress/audit/audit.h"

#include <math.h>

enum { PRECISION = AUDIT_PRECISION, CONCENTRATIONS = 8, SHORT_PRODUCT = 40 };

/* A single transition whose divergence is below this has a likelihood ratio below e^2. */
#define LEAST_DIVERGENCE 2.0

double binomial_divergence(long count, long trials, double p)
{
    double hits = (double)count, misses = (double)(trials - count), n = (double)trials;
    return (hits > 0 ? hits * log(hits / (n * p)) : 0) +
           (misses > 0 ? misses * log(misses / (n * (1 - p))) : 0);
}

/* Multiplies a product by the rising factorial a (a + 1) ... (a + n - 1) over b^n. */
static void multiply_rising(arb_t product, const arb_t a, const arb_t b, long n)
{
    SCOPED(arb_clear) arb_struct factor = zero_ball(), divisor = zero_ball();
    if (n <= SHORT_PRODUCT) {
        arb_rising_ui(&factor, a, n, PRECISION);
    } else {
        arb_add_si(&factor, a, n, PRECISION);
        arb_gamma(&factor, &factor, PRECISION);
        arb_rgamma(&divisor, a, PRECISION);
        arb_mul(&factor, &factor, &divisor, PRECISION);
    }
    arb_pow_ui(&divisor, b, n, PRECISION);
    arb_div(&factor, &factor, &divisor, PRECISION);
    arb_mul(product, product, &factor, PRECISION);
}

/* The likelihood ratio of a Dirichlet prior against fixed probabilities, built cell by cell. */
typedef struct {
    arb_t ratio;
    arb_t prior, probability; /* of the next cell */
} dirichlet;

static void dirichlet_init(dirichlet *d)
{
    arb_init(d->ratio);
    arb_init(d->prior);
    arb_init(d->probability);
    arb_one(d->ratio);
}

static void dirichlet_add_cell(dirichlet *d, long count)
{
    multiply_rising(d->ratio, d->prior, d->probability, count);
}

/* Ends a row whose priors sum to `mass`, a double that is exact. */
static void dirichlet_end_row(dirichlet *d, double mass, long trials)
{
    SCOPED(arb_clear) arb_struct normaliser = zero_ball();
    arb_one(&normaliser);
    arb_one(d->probability);
    arb_set_d(d->prior, mass);
    multiply_rising(&normaliser, d->prior, d->probability, trials);
    arb_div(d->ratio, d->ratio, &normaliser, PRECISION);
}

/* Adds the ratio, divided by the size of its family, to a sum, and clears it. */
static void dirichlet_finish(arb_t sum, dirichlet *d, long family_size)
{
    arb_div_si(d->ratio, d->ratio, family_size, PRECISION);
    arb_add(sum, sum, d->ratio, PRECISION);
    arb_clear(d->probability);
    arb_clear(d->prior);
    arb_clear(d->ratio);
}

/* Krichevsky and Trofimov's prior of 1/2 on each cell of one row. */
static void add_row(arb_t sum, const emc_audit *audit, long from)
{
    const audit_kernel *kernel = &audit->kernel;
    dirichlet d;
    dirichlet_init(&d);
    arb_set_d(d.prior, 0.5);
    for (long k = kernel_row(kernel, from); k < kernel_row(kernel, from + 1); k++)
        if (audit->count[k] > 0) {
            kernel_enclose(d.probability, kernel, from, k);
            dirichlet_add_cell(&d, audit->count[k]);
        }
    dirichlet_end_row(&d, (double)kernel_row_size(kernel, from) / 2, audit->departures[from]);
    dirichlet_finish(sum, &d, kernel_rows(kernel));
}

static bool ends_elsewhere(long from, long to, const void *state)
{
    (void)from;
    return to != *(const long *)state;
}

/* Replaces the probability of an entry by that of the rest of its row, which may be too small to
 * find by subtraction. */
static void complement(arb_t p, const audit_kernel *kernel, long from, long entry)
{
    long to = kernel_target(kernel, entry);
    if (kernel_probability(kernel, entry) > 0.5) {
        kernel_enclose_sum(p, kernel, from, ends_elsewhere, &to);
    } else {
        arb_sub_si(p, p, 1, PRECISION);
        arb_neg(p, p);
    }
}

/* The same prior on two cells: one transition, and the rest of its row. */
static void add_transition(arb_t sum, const emc_audit *audit, long from, long entry)
{
    const audit_kernel *kernel = &audit->kernel;
    dirichlet d;
    dirichlet_init(&d);
    arb_set_d(d.prior, 0.5);
    kernel_enclose(d.probability, kernel, from, entry);
    dirichlet_add_cell(&d, audit->count[entry]);
    complement(d.probability, kernel, from, entry);
    dirichlet_add_cell(&d, audit->departures[from] - audit->count[entry]);
    dirichlet_end_row(&d, 1, audit->departures[from]);
    dirichlet_finish(sum, &d, kernel_entries(kernel));
}

/* All rows at once, each with a prior centred on the kernel, of mass 4^level times its size. A row
 * that was left once, or has one cell, has the ratio 1. */
static void add_spread(arb_t sum, const emc_audit *audit, int level)
{
    const audit_kernel *kernel = &audit->kernel;
    dirichlet d;
    dirichlet_init(&d);
    for (long from = 0; from < kernel_rows(kernel); from++) {
        if (audit->departures[from] < 2 || kernel_row_size(kernel, from) < 2)
            continue;
        long mass = kernel_row_size(kernel, from) << 2 * level;
        for (long k = kernel_row(kernel, from); k < kernel_row(kernel, from + 1); k++)
            if (audit->count[k] == 1) {
                arb_mul_si(d.ratio, d.ratio, mass, PRECISION);
            } else if (audit->count[k] > 1) {
                kernel_enclose(d.probability, kernel, from, k);
                arb_mul_si(d.prior, d.probability, mass, PRECISION);
                dirichlet_add_cell(&d, audit->count[k]);
            }
        dirichlet_end_row(&d, (double)mass, audit->departures[from]);
    }
    dirichlet_finish(sum, &d, CONCENTRATIONS);
}

static double log_rising(double a, long n)
{
    int sign;
    return lgamma_r(a + (double)n, &sign) - lgamma_r(a, &sign);
}

/* Roughly the logarithm of what add_spread adds; infinite or NaN if a probability underflows. */
static double spread_promise(const emc_audit *audit, int level)
{
    const audit_kernel *kernel = &audit->kernel;
    double sum = 0;
    for (long from = 0; from < kernel_rows(kernel); from++) {
        if (audit->departures[from] < 2)
            continue;
        double mass = ldexp((double)kernel_row_size(kernel, from), 2 * level);
        sum -= log_rising(mass, audit->departures[from]);
        for (long k = kernel_row(kernel, from); k < kernel_row(kernel, from + 1); k++)
            if (audit->count[k] > 0) {
                double p = kernel_probability(kernel, k);
                sum += log_rising(mass * p, audit->count[k]) - (double)audit->count[k] * log(p);
            }
    }
    return sum;
}

void counts_evalue(arb_t evalue, const emc_audit *audit, double least)
{
    const audit_kernel *kernel = &audit->kernel;
    tilts_evalue(evalue, audit);
    for (int level = 0; level < CONCENTRATIONS; level++)
        if (!(spread_promise(audit, level) < least))
            add_spread(evalue, audit, level);
    for (long from = 0; from < kernel_rows(kernel); from++) {
        long trials = audit->departures[from];
        if (trials == 0 || kernel_row_size(kernel, from) < 2)
            continue;
        add_row(evalue, audit, from);
        for (long k = kernel_row(kernel, from); k < kernel_row(kernel, from + 1); k++)
            if (binomial_divergence(audit->count[k], trials, kernel_probability(kernel, k)) >
                LEAST_DIVERGENCE)
                add_transition(evalue, audit, from, k);
    }
}
