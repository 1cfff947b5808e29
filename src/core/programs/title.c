#include "core/programs/title.h"

/* A contest slows down two launches, which a kernel should be likely to make up for. */
enum { LAUNCHES_BEFORE_CONTEST = 3 };

static void close_contest(Title *title) {
    title->challenger = NULL;
    title->time = title->launches = 0;
    title->rivals_left &= title->rivals_left - 1;
}

static void ask_for_rival(Title *title, const Launch *launch, CodeWait wait) {
    CodeFacts facts = title->holder->facts;
    facts.approach = __builtin_ctzll(title->rivals_left);
    const KernelCode *rival = executable_code(launch->executable, launch->info, &facts, wait);
    if (rival && rival->entry) {
        contest_start(&title->contest);
        title->challenger = rival;
    } else if (rival) {
        close_contest(title);
    }
}

void title_pay(Title *title, const Launch *launch, uint64_t time, uint64_t price) {
    if (atomic_flag_test_and_set(&title->is_busy)) return;
    title->time += time;
    title->launches++;
    if (title->rivals_left && !title->challenger && title->launches >= LAUNCHES_BEFORE_CONTEST) {
        if (title->time >= price)
            ask_for_rival(title, launch, CODE_IN_BACKGROUND);
        else if (title->launches == LAUNCHES_BEFORE_CONTEST)
            ask_for_rival(title, launch, CODE_IF_CACHED);
    }
    atomic_flag_clear(&title->is_busy);
}

void title_award(Title *title, const KernelCode *challenger, Side winner) {
    if (winner == SIDE_COUNT || atomic_flag_test_and_set(&title->is_busy)) return;
    if (title->challenger == challenger) {
        if (winner == SIDE_CHALLENGER) title->holder = challenger;
        close_contest(title);
    }
    atomic_flag_clear(&title->is_busy);
}
