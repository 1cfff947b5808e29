#include "core/programs/contest.h"

#include "core/numbers.h"
#include "core/threads/sync.h"

enum { TURNS_PER_LAUNCH = 32, TIME_TO_JUDGE = 4 * MILLISECOND };

/* The challenger's time for a tile over the holder's. */
static const double to_win = 0.93, to_give_up = 2;

static double time_ratio(const Contest *contest) {
    return (double)contest->times[SIDE_CHALLENGER] * (double)contest->tiles[SIDE_HOLDER] /
           ((double)contest->times[SIDE_HOLDER] * (double)contest->tiles[SIDE_CHALLENGER] + 1);
}

/* A long launch need not suffer such a challenger to its end. */
static bool is_hopeless(const Contest *contest) {
    return contest->times[SIDE_CHALLENGER] > contest->times[SIDE_HOLDER] + TIME_TO_JUDGE &&
           time_ratio(contest) > to_give_up;
}

void contest_start(Contest *contest) {
    for (Side side = 0; side < SIDE_COUNT; side++) contest->times[side] = contest->tiles[side] = 0;
    contest->launches = 0;
}

Turn contest_turn(const Contest *contest, uint64_t first, uint64_t count) {
    if (is_hopeless(contest)) return (Turn){SIDE_HOLDER, count};
    uint64_t stretch = divide_up(count, TURNS_PER_LAUNCH), turn = first / stretch;
    return (Turn){(turn + contest->launches) % SIDE_COUNT, (turn + 1) * stretch};
}

void contest_score(Contest *contest, Side side, uint64_t tiles, uint64_t time) {
    contest->tiles[side] += tiles;
    contest->times[side] += time;
}

Side contest_judge(Contest *contest) {
    bool each_had_every_tile = ++contest->launches % SIDE_COUNT == 0;
    if (is_hopeless(contest)) return SIDE_HOLDER;
    if (!each_had_every_tile ||
        contest->times[SIDE_HOLDER] + contest->times[SIDE_CHALLENGER] < TIME_TO_JUDGE)
        return SIDE_COUNT;
    return time_ratio(contest) < to_win ? SIDE_CHALLENGER : SIDE_HOLDER;
}
