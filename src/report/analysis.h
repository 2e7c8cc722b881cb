/* What `analyze` finds out about a chain, and its reports. */
#ifndef REPORT_ANALYSIS_H
#define REPORT_ANALYSIS_H

#include "chain/chain.h"
#include "report/style.h"

/* Where the chain ends, from some of its transient states. */
typedef struct {
    long count;     /* 0 if no state is transient */
    long transient; /* if this is more than `count`, the whole table was too large */
    long *from;
    emc_mat *probability; /* a row for each of those, and a column for each closed class */
    emc_vec *steps;       /* expected, until a closed class is entered */
} absorption_facts;

typedef struct {
    const char *name;
    long states;
    emc_vec *probability, *steps; /* one entry each; NULL unless there is one initial state */
} label_facts;

/* The stationary moments of an observable. */
typedef struct {
    emc_vec *f; /* NULL if none was given */
    fmpq_t mean, variance, asymptotic_variance;
    emc_vec *autocov, *autocorr; /* from lag 0; the second is NULL if the variance is 0 */
    fmpq_t iat;                  /* with autocorr */
    long N;                      /* 0 if no average was asked for */
    fmpq_t average_variance;
    fmpq_t ess; /* with N and autocorr; it may be infinite */
} moment_facts;

typedef struct {
    const char *file;
    emc_chain *chain;
    long transitions;
    const chain_classes *classes;
    const long *period; /* of each class */
    bool reversible;    /* where the chain is irreducible */
    emc_vec **law;      /* for each closed class, over its members */
    absorption_facts absorption;
    long initial; /* the one state labelled "init", or -1 */
    label_facts *label;
    long label_count;
    moment_facts moments;
} analysis;

void report_analysis_text(text_buffer *out, const analysis *a, const report_style *style);
void report_analysis_json(text_buffer *out, const analysis *a, const report_style *style);

#endif
