#include "report/tally.h"

#include "base/memory.h"
#include "label/space.h"
#include "report/document.h"

#include <string.h>

tally tally_begin(text_buffer *out, report_style style, const emc_space *notes)
{
    text_add(out, style.format == FORMAT_TAP ? "TAP version 13\n" : "");
    return (tally){.out = out, .style = style, .notes = notes, .topics = emc_space_range(0)};
}

long tally_count(const verdict_counts *counts)
{
    return counts->of[VERDICT_PASS] + counts->of[VERDICT_FAIL] + counts->of[VERDICT_ERROR];
}

static long failures(const verdict_counts *counts)
{
    return tally_count(counts) - counts->of[VERDICT_PASS];
}

/* TAP and JUnit have each note near the statement that caused it. */
static void add_new_notes(tally *t, text_buffer *text, const char *before, const char *after)
{
    for (; t->notes_given < emc_space_size(t->notes); t->notes_given++) {
        text_add(text, before);
        text_add_escaped(text, emc_label_get_string(emc_space_label(t->notes, t->notes_given)),
                         t->style.format == FORMAT_TAP ? FORMAT_TEXT : FORMAT_JUNIT);
        text_add(text, after);
    }
}

void tally_add(tally *t, verdict v, const char *bytes, long length)
{
    t->total.of[v]++;
    t->in_file.of[v]++;
    text_buffer *text = t->out;
    if (t->style.format == FORMAT_TAP) {
        add_new_notes(t, text, "# note: ", "\n");
        text_printf(text, "%s %ld -", v == VERDICT_PASS ? "ok" : "not ok", tally_count(&t->total));
    } else if (t->style.format == FORMAT_JSON) {
        text = &t->held;
        text_add(text, text->length > 0 ? ",\n  " : "[\n  ");
    } else if (t->style.format == FORMAT_JUNIT) {
        text = &t->held_in_file;
    }
    text_add_bytes(text, bytes, length);
}

static void add_junit_counts(text_buffer *text, const verdict_counts *counts)
{
    text_printf(text, " tests=\"%ld\" failures=\"%ld\" errors=\"%ld\">\n", tally_count(counts),
                counts->of[VERDICT_FAIL], counts->of[VERDICT_ERROR]);
}

static verdict_counts *counts_of_topic(tally *t, const char *file)
{
    const char *slash = strrchr(file, '/');
    OWNED(emc_label_release)
    emc_label *name = label_string(slash ? file : ".", slash ? slash - file : 1);
    long count = emc_space_size(t->topics), i = space_intern(t->topics, name);
    t->in_topic = reserve(t->in_topic, &t->topic_capacity, i + 1, sizeof *t->in_topic);
    if (i == count)
        t->in_topic[i] = (verdict_counts){0};
    return &t->in_topic[i];
}

void tally_end_file(tally *t, const char *file)
{
    if (t->style.format == FORMAT_JUNIT && t->notes_given < emc_space_size(t->notes)) {
        text_add(&t->held_in_file, "    <system-err>");
        add_new_notes(t, &t->held_in_file, "note: ", "\n");
        text_add(&t->held_in_file, "</system-err>\n");
    }
    if (t->held_in_file.length > 0) {
        text_add(&t->held, "  <testsuite name=\"");
        text_add_escaped(&t->held, file, FORMAT_JUNIT);
        text_add_char(&t->held, '"');
        add_junit_counts(&t->held, &t->in_file);
        text_add(&t->held, text_view(&t->held_in_file));
        text_add(&t->held, "  </testsuite>\n");
    }
    verdict_counts *topic = counts_of_topic(t, file);
    topic->files++;
    for (int v = VERDICT_PASS; v <= VERDICT_ERROR; v++)
        topic->of[v] += t->in_file.of[v];
    t->in_file = (verdict_counts){0};
    text_clear(&t->held_in_file);
}

static void add_topics(const tally *t, const char *library)
{
    text_add(t->out, "\nThe case library in ");
    text_add_escaped(t->out, library, FORMAT_TEXT);
    text_add(t->out, "\n\n");
    document d = {.out = t->out, .style = t->style};
    DOC_TABLE(&d, NULL, "topic", "files", "passed", "failed");
    d.table.page.indent = 0;
    for (long i = 0; i < emc_space_size(t->topics); i++) {
        doc_label(&d, NULL, emc_space_label(t->topics, i));
        doc_count(&d, NULL, t->in_topic[i].files);
        doc_count(&d, NULL, t->in_topic[i].of[VERDICT_PASS]);
        doc_count(&d, NULL, failures(&t->in_topic[i]));
    }
    doc_end_table(&d);
    text_add_char(t->out, '\n');
}

void tally_end(tally *t, const char *library)
{
    long passed = t->total.of[VERDICT_PASS], failed = failures(&t->total);
    if (t->style.format == FORMAT_JUNIT) {
        text_add(t->out,
                 "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"exactmc\"");
        add_junit_counts(t->out, &t->total);
        text_add(t->out, text_view(&t->held));
        text_add(t->out, "</testsuites>\n");
    } else if (t->style.format == FORMAT_TAP) {
        add_new_notes(t, t->out, "# note: ", "\n");
        /* The plan 1..0 would pass. */
        text_printf(t->out, passed + failed > 0 ? "1..%ld\n" : "Bail out! no statement to check\n",
                    passed + failed);
    } else {
        if (library && t->style.format == FORMAT_TEXT && emc_space_size(t->topics) > 0)
            add_topics(t, library);
        text_add(&t->held, t->held.length > 0 ? "\n]" : "[]");
        document d = doc_begin(t->out, t->style);
        doc_integer(&d, "passed", passed);
        doc_integer(&d, "failed", failed);
        doc_printf(&d, "%ld passed, %ld failed\n", passed, failed);
        doc_markup(&d, "results", text_view(&t->held), CELL_TEXT);
        doc_end(&d, t->notes);
    }
    emc_space_release(t->topics);
    deallocate(t->in_topic);
    text_clear(&t->held);
}
