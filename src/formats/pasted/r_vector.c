/* A vector as R prints it: each line starts with the index of its first item, as in [1] 0.2 0.3. */
#include "formats/grid.h"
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

emc_status read_r_vector(grid *s, source *in)
{
    s->rows = 1;
    for (span line, field; source_next_content(&line, in, ">");) {
        long position;
        if (!take_position(&position, &line) || position != s->columns + 1)
            return fail_on(in, in->line, "expected R's print of one vector to go on with [%ld]",
                           s->columns + 1);
        while (!span_is_empty(line)) {
            take_field(&field, &line, ' ');
            emc_status status = grid_reserve(s, 1, in);
            if (!status)
                status = source_cell(grid_next(s), in, field);
            if (status)
                return status;
            grid_keep(s, 0, s->columns++, in->line);
        }
    }
    return EMC_OK;
}
