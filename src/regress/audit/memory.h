/* Bets that the next draw depends on more than the last one: on earlier draws of its run, or on
 * other runs. Each is decided from the draws before it alone, which is all that the proof asks. */
#ifndef REGRESS_AUDIT_MEMORY_H
#define REGRESS_AUDIT_MEMORY_H

#include "regress/audit/coordinates.h"
#include "regress/audit/history.h"
#include "regress/audit/kernel.h"

/* A step is compared with so many runs before its own. Each of those first runs starts a block. */
enum { MOST_RUNS_BACK = 8 };

/* The draws at first..end-1, at most BLOCK_DRAWS of them, whose steps are all possible. */
typedef struct {
    const audit_kernel *kernel;
    const state_coordinates *coordinates;
    const draw_history *history;
    long first, end;
    double chance[BLOCK_DRAWS]; /* of the step to each, if it ends one */
} draw_block;

/* The bets on an earlier run save their turns until there is one. */
static inline bool block_has_run_before(const draw_block *block, long runs_back)
{
    return runs_back == 0 || history_run_distance(block->history, block->first, runs_back) > 0;
}

/* There are hundreds of bets, and to sit a block out is fair too. So a bet plays every block only
 * while it is ahead. Otherwise it plays a share of them that falls with its rank: OPENING_PACE over
 * the rank until it has had its opening, and then 1 / RESTING_PAUSE over the rank. */
typedef struct {
    long played; /* draws */
    bool is_ahead;
} bet_schedule;

static inline bool bet_plays(bet_schedule *bet, long rank, const draw_block *block)
{
    enum { OPENING_DRAWS = 1 << 15, OPENING_PACE = 16, RESTING_PAUSE = 8 };
    long opening = FLINT_MIN(OPENING_DRAWS, OPENING_PACE * (block->first + BLOCK_DRAWS));
    bool is_due = (bet->played + BLOCK_DRAWS) * rank <= opening + block->first / RESTING_PAUSE;
    if (!(is_due || bet->is_ahead) || bet->played > UINT32_MAX - BLOCK_DRAWS)
        return false;
    bet->played += block->end - block->first;
    return true;
}

/* Each family has the same four functions. Its e-value is a ball around a lower bound on the mean
 * wealth of its bets, and `finding` is told what the best of them found. */

/* Bets that a step repeats an earlier one. */
typedef struct repeat_bets repeat_bets;
repeat_bets *repeats_new(void);
void repeats_free(repeat_bets *bets);
void repeats_play(repeat_bets *bets, const draw_block *block);
void repeats_evalue(arb_t evalue, text_buffer *finding, const repeat_bets *bets);

/* Bets that learn the law of the next state in each context, such as the last three states. */
typedef struct context_bets context_bets;
context_bets *contexts_new(void);
void contexts_free(context_bets *bets);
void contexts_play(context_bets *bets, const draw_block *block);
void contexts_evalue(arb_t evalue, text_buffer *finding, const context_bets *bets);

#endif
