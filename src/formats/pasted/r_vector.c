/* A vector as R prints it: each line starts with the index of its first item, as in [1] 0.2 0.3. */
#include "formats/read.h"
#include "formats/text/fields.h"

static bool take_position(long *position, span *line)
{
    span rest = span_trim(*line);
    if (!span_skip(&rest, "[") || !span_take_count(position, &rest) || !span_skip(&rest, "] "))
        return false;
    *line = rest;
    return true;
}

/* The console's prompt may have been copied too. */
bool is_r_vector(const source *in)
{
    source ahead = *in;
    span line;
    long position;
    return source_next_content(&line, &ahead, ">") && take_position(&position, &line);
}

emc_status read_r_vector(grid *g, source *in)
{
    g->rows = 1;
    for (span line, field; source_next_content(&line, in, ">");) {
        long position;
        if (!take_position(&position, &line) || position != g->columns + 1)
            return fail_on(in, in->line, "expected R's print of one vector to go on with [%ld]",
                           g->columns + 1);
        while (!span_is_empty(line)) {
            take_field(&field, &line, ' ');
            TRY(grid_add_field(g, 0, g->columns++, field, in));
        }
    }
    return EMC_OK;
}
