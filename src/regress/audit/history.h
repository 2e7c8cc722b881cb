/* The draws that an audit remembers: the first KEPT_DRAWS, and as many of the latest. */
#ifndef REGRESS_AUDIT_HISTORY_H
#define REGRESS_AUDIT_HISTORY_H

#include "base/memory.h"

/* The bets on memory are settled a block of draws at a time. */
enum { KEPT_DRAWS = 1 << 21, BLOCK_DRAWS = 256 };

typedef struct {
    int32_t state;
    uint32_t time; /* from 0 in each run; a step ends at each draw whose time is not 0 */
} past_draw;

/* A position counts the draws of all runs. A zeroed history is empty. */
typedef struct {
    past_draw *draw;
    long length, capacity;
} draw_history;

static inline long history_slot(long position)
{
    return position < KEPT_DRAWS ? position : KEPT_DRAWS + (position & (KEPT_DRAWS - 1));
}

static inline past_draw history_at(const draw_history *history, long position)
{
    return history->draw[history_slot(position)];
}

static inline void history_add(draw_history *history, past_draw draw)
{
    long slot = history_slot(history->length++);
    if (slot == history->capacity)
        history->draw = reserve(history->draw, &history->capacity, slot + 1, sizeof draw);
    history->draw[slot] = draw;
}

/* Whether a bet on the draw at `now` may look at the draw at `then` and the one before it. The rest
 * of its block may have overwritten older ones, and no bet may see the future. */
static inline bool history_recalls(long then, long now)
{
    return then > 0 && then < now && (then < KEPT_DRAWS || now - then < KEPT_DRAWS - BLOCK_DRAWS);
}

/* How far the start of the run of `now` is from that of the run `back` before it; or 0. */
static inline long history_run_distance(const draw_history *history, long now, long back)
{
    long own = now - history_at(history, now).time, start = own;
    for (; back > 0; back--) {
        if (!history_recalls(start - 1, now))
            return 0;
        start -= history_at(history, start - 1).time + 1L;
    }
    return own - start;
}

#endif
