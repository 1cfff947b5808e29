/* A contest between two forms of a kernel's tuned code.
 *
 * Where time depends on the data, the compiler cannot know whether vectors pay. All forms give the
 * same bits, so two of them can share out the tiles of real launches, and be timed on equal terms.
 * They take turns by stretches of tiles, and change sides from one launch to the next. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

typedef enum Side { SIDE_HOLDER, SIDE_CHALLENGER, SIDE_COUNT } Side;

/* Launches that run at once may share one. */
typedef struct Contest {
    _Atomic uint64_t times[SIDE_COUNT], tiles[SIDE_COUNT];
    atomic_uint launches;
} Contest;

typedef struct Turn {
    Side side;
    uint64_t end;
} Turn;

void contest_start(Contest *contest);

/* Who runs the tiles from `first` on, of a launch that has `count`. */
Turn contest_turn(const Contest *contest, uint64_t first, uint64_t count);
void contest_score(Contest *contest, Side side, uint64_t tiles, uint64_t time);

/* Ends a launch. SIDE_COUNT if there is no winner yet. */
Side contest_judge(Contest *contest);
