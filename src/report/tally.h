/* The report of a whole check, put together from its statements' results. Text and TAP come out as
 * they are added; JSON and JUnit, which start with the counts, come out at the end. */
#ifndef REPORT_TALLY_H
#define REPORT_TALLY_H

#include "lang/program.h"
#include "report/style.h"

typedef struct {
    long files, of[VERDICT_ERROR + 1];
} verdict_counts;

typedef struct {
    report_style style;
    text_buffer *out;
    const emc_space *notes;
    long notes_given;
    verdict_counts total, in_file;
    text_buffer held, held_in_file;
    emc_space *topics;
    verdict_counts *in_topic;
    long topic_capacity;
} tally;

/* The notes are those of the run, and may grow. */
tally tally_begin(text_buffer *out, report_style style, const emc_space *notes);
long tally_count(const verdict_counts *counts);

/* `bytes` come from report_outcome. */
void tally_add(tally *t, verdict v, const char *bytes, long length);

/* A file's topic is its folder. */
void tally_end_file(tally *t, const char *file);

/* Frees the tally. A text report has a summary by topic if `library` names where the topics are. */
void tally_end(tally *t, const char *library);

#endif
