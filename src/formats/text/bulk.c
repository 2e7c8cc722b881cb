#include "formats/text/bulk.h"

#include "base/memory.h"
#include "base/parallel.h"

enum { BYTES_PER_THREAD = 1 << 18 };

/* A run of whole lines, and the stretch of the grid's own array that its cells go to. */
typedef struct {
    source in;
    grid part;
    long first, lines, taken; /* the index of its first line, and counts of lines */
} chunk;

static long count_lines(span text, char newline)
{
    enum { BLOCK = 128 }; /* a loop of fixed length is vectorised */
    long count = !span_is_empty(text) && text.end[-1] != newline;
    for (; span_length(text) >= BLOCK; text.at += BLOCK) {
        unsigned char in_block = 0;
        for (int k = 0; k < BLOCK; k++)
            in_block += text.at[k] == newline;
        count += in_block;
    }
    for (; text.at < text.end; text.at++)
        count += *text.at == newline;
    return count;
}

/* Returns the number of lines, without the empty ones at the end. */
static long cut_into_chunks(chunk *chunks, int count, const source *in)
{
    span rest = in->rest;
    while (rest.end > rest.at && (is_blank(rest.end[-1]) || rest.end[-1] == '\n'))
        rest.end--;
    long lines = 0;
    for (int k = 0; k < count; k++) {
        const char *cut = rest.at + span_length(rest) / (count - k);
        cut = memchr(cut, in->newline, (size_t)(rest.end - cut));
        chunks[k].in = *in;
        chunks[k].in.rest = (span){rest.at, cut ? cut + 1 : rest.end};
        chunks[k].in.line += lines;
        chunks[k].first = lines;
        lines += chunks[k].lines = count_lines(chunks[k].in.rest, in->newline);
        rest.at = chunks[k].in.rest.end;
    }
    return lines;
}

/* It works on a copy, so that threads share no cache line. */
static void read_chunk(chunk *shared, bulk_reader reader)
{
    chunk c = *shared;
    for (source ahead = c.in; !span_is_empty(ahead.rest); c.taken++) {
        long count = c.part.count;
        if (!reader.read_line(&c.part, &ahead, c.first + c.taken, reader.data)) {
            grid_truncate(&c.part, count);
            break;
        }
        c.in.rest.at = ahead.rest.at;
    }
    *shared = c;
}

static void append_part(grid *g, const grid *part)
{
    cell *next = grid_next(g);
    if (part->cells != next)
        memmove(next, part->cells, (size_t)part->count * sizeof(cell));
    cell_census *seen = &g->seen;
    seen->printed.significant =
        FLINT_MAX(seen->printed.significant, part->seen.printed.significant);
    seen->printed.places = FLINT_MAX(seen->printed.places, part->seen.printed.places);
    seen->large |= part->seen.large;
    seen->improper |= part->seen.improper;
    seen->grouped |= part->seen.grouped;
    seen->out_of_order |= part->seen.out_of_order ||
                          (g->count > 0 && part->count > 0 && !cell_follows(next, next - 1));
    g->count += part->count;
}

/* Joins the chunks up to the first line that was not plain, and drops the rest. */
static long join_chunks(grid *g, source *in, chunk *chunks, int count)
{
    long taken = 0;
    for (chunk *c = chunks; c < chunks + count; c++) {
        if (c->first != taken) {
            grid_truncate(&c->part, 0);
            continue;
        }
        append_part(g, &c->part);
        taken += c->taken;
        in->rest.at = c->in.rest.at;
    }
    in->line += taken;
    return taken;
}

/* The room is for every cell, though a chain's zeros will not be kept, so it stays well within the
 * limits. The format's own reader is the one to reach them. */
static bool has_room(const grid *g, double cells, const emc_context *ctx)
{
    cells += (double)g->count;
    return cells <= (double)ctx->limit[EMC_MAX_ITEMS] &&
           cells * sizeof(cell) <= (double)ctx->limit[EMC_MAX_MEMORY] / 4;
}

typedef struct {
    chunk *chunks;
    bulk_reader reader;
} bulk_job;

static void read_one_chunk(void *data, long k)
{
    const bulk_job *job = data;
    read_chunk(job->chunks + k, job->reader);
}

long read_in_bulk(grid *g, source *in, bulk_reader reader)
{
    int count = (int)FLINT_MIN(context_threads(in->ctx), span_length(in->rest) / BYTES_PER_THREAD);
    if (count == 0)
        return 0;
    chunk *chunks = allocate(count, sizeof *chunks);
    long lines = cut_into_chunks(chunks, count, in), taken = 0;
    if (lines <= reader.most_lines &&
        has_room(g, (double)lines * (double)reader.cells_per_line, in->ctx) &&
        grid_reserve(g, lines * reader.cells_per_line, in) == EMC_OK) {
        for (chunk *c = chunks; c < chunks + count; c++)
            c->part = (grid){.for_chain = g->for_chain,
                             .cells = grid_next(g) + c->first * reader.cells_per_line};
        parallel_for(count, count, read_one_chunk, &(bulk_job){chunks, reader});
        taken = join_chunks(g, in, chunks, count);
    }
    deallocate(chunks);
    return taken;
}

typedef struct {
    long first, rows, columns;
} triple_range;

/* An index and the blank after it. */
static inline bool take_index(long *index, span *text, long first, long size)
{
    if (!span_take_count(index, text) || span_is_empty(*text) || !is_blank(*text->at++))
        return false;
    *index -= first;
    return *index >= 0 && *index < size;
}

/* The lines are short, so their ends are not looked for in advance. */
static bool read_triple(grid *part, source *in, long index, const void *data)
{
    const triple_range *range = data;
    span text = in->rest;
    long i, j;
    (void)index;
    if (!take_index(&i, &text, range->first, range->rows) ||
        !take_index(&j, &text, range->first, range->columns))
        return false;
    const char *stop = cell_scan(grid_next(part), skip_blanks(text.at, text.end), text.end, '.');
    if (!stop)
        return false;
    grid_keep(part, i, j, ++in->line);
    stop = skip_blanks(stop, text.end);
    in->rest.at = stop + (stop < text.end);
    return stop == text.end || *stop == '\n';
}

long read_triples_in_bulk(grid *g, source *in, long first, long rows, long columns, long most_lines)
{
    triple_range range = {first, rows, columns};
    bulk_reader reader = {read_triple, &range, 1, most_lines};
    return in->newline == '\n' ? read_in_bulk(g, in, reader) : 0;
}
