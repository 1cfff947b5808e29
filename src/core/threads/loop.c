/* A loop is divided evenly among seats, and a seat belongs to one worker, so the same data meets
 * the same cache from launch to launch. A thread works through its own share in shrinking chunks
 * and then through the others'. The first seat goes to whoever claims it: the thread that leads the
 * loop, a guest or the stand-in. Loops stand on boards that are never freed, so a thread may look
 * at one at any time. */
#include "core/threads/loop.h"

#include "core/host.h"
#include "core/numbers.h"

#include <pthread.h>
#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_BOARDS = 32,
    SHARED_TIME = 5 * MICROSECOND, /* Shorter loops stay on one thread. */
    SEAT_TIME = 2 * MICROSECOND,   /* The least work that a seat is given. */
    CHUNK_TIME = MICROSECOND,      /* The least work that is taken at once. */
    CHUNKS_PER_SHARE = 16,         /* At least, so that no costly region falls to one thread. */
    WAKES_PER_THREAD = 4,          /* Sleepers wake each other as a tree. */
    MAX_GRACE = 2 * MILLISECOND,
    LONG_TIME = 10 * MILLISECOND,
    PROBED_FRACTION = 8,
};

/* A board's `visitors` counts the threads at work besides the leader, under these flags. */
enum { BOARD_OPEN = 1 << 30, LEADER_SLEEPS = 1 << 29, VISITOR_COUNT = LEADER_SLEEPS - 1 };

typedef struct Share {
    alignas(CACHE_LINE) _Atomic uint64_t next;
    uint64_t end;
} Share;

typedef struct Board {
    alignas(CACHE_LINE) atomic_int visitors;
    atomic_bool first_seat_taken;
    alignas(CACHE_LINE) Loop loop; /* Its cores are the seats. */
    Ticket ticket;
    uint64_t smallest_chunk, largest_chunk;
    Share *shares;
    alignas(CACHE_LINE) atomic_bool in_use;
} Board;

static Board boards[MAX_BOARDS];

bool loop_is_shared(uint64_t expected_time) { return expected_time >= SHARED_TIME; }

/* Returns how many iterations this thread ran. */
static uint64_t run_share(const Board *board, Share *share) {
    uint64_t done = 0;
    uint64_t first = atomic_load_explicit(&share->next, memory_order_relaxed);
    while (first < share->end) {
        uint64_t left = share->end - first;
        uint64_t chunk = MIN(left, MAX(board->smallest_chunk, MIN(left / 4, board->largest_chunk)));
        if (!atomic_compare_exchange_weak(&share->next, &first, first + chunk)) continue;
        board->loop.body(board->loop.context, first, first + chunk);
        first += chunk;
        done += chunk;
    }
    return done;
}

static uint64_t run_from_seat(const Board *board, unsigned seat) {
    unsigned seats = board->loop.cores.count;
    uint64_t done = 0;
    for (unsigned i = 0; i < seats; i++)
        done += run_share(board, &board->shares[(seat + i) % seats]);
    return done;
}

static void wake_colleagues(Cores cores) {
    pool_wake(cores.first + 1, cores.first + cores.count, WAKES_PER_THREAD);
}

static bool is_member(Cores cores, int worker) {
    return worker != NOT_A_WORKER && (unsigned)worker - cores.first < cores.count;
}

static bool take_seat(Board *board, const Interest *interest, unsigned *seat) {
    int worker = pool_current_worker();
    if (!interest_covers(interest, board->ticket)) return false;
    if (!interest && !is_member(board->loop.cores, worker)) return false;
    *seat = interest ? 0 : worker - board->loop.cores.first;
    return *seat != 0 || !atomic_exchange(&board->first_seat_taken, true);
}

/* When one thread runs out of work, the others have about an iteration left. If it slept through
 * that, it would come late to the next loop, finish that last, and so send the others to sleep. */
static Spin spin_for_the_rest(const Board *board) {
    return (Spin){.grace = MIN(board->loop.expected_time / board->loop.count, MAX_GRACE)};
}

static void shut_door(Board *board) {
    if (atomic_load(&board->visitors) & BOARD_OPEN) atomic_fetch_and(&board->visitors, ~BOARD_OPEN);
}

/* A visitor is counted before it knows that the board is open, since a compare-and-swap would have
 * all of them try over and over. */
static bool visit(Board *board, const Interest *interest, Spin *spin) {
    if (!(atomic_load(&board->visitors) & BOARD_OPEN)) return false;
    unsigned seat;
    bool worked = false;
    if (atomic_fetch_add(&board->visitors, 1) & BOARD_OPEN && take_seat(board, interest, &seat)) {
        wake_colleagues(board->loop.cores);
        worked = run_from_seat(board, seat) > 0;
        if (worked) *spin = spin_for_the_rest(board);
        shut_door(board); /* Nothing is left for latecomers. */
    }
    if (atomic_fetch_sub(&board->visitors, 1) == (LEADER_SLEEPS | 1)) futex_wake(&board->visitors);
    return worked;
}

bool loop_join(const Interest *interest, Spin *spin) {
    for (Board *board = boards; board < boards + MAX_BOARDS; board++)
        if (visit(board, interest, spin)) return true;
    return false;
}

bool loop_awaits_guest(void) {
    for (const Board *board = boards; board < boards + MAX_BOARDS; board++)
        if ((board->visitors & BOARD_OPEN) && !board->first_seat_taken) return true;
    return false;
}

static Board *claim_board(void) {
    for (Board *board = boards; board < boards + MAX_BOARDS; board++) {
        if (atomic_exchange(&board->in_use, true)) continue;
        if (!board->shares)
            board->shares = aligned_alloc(CACHE_LINE, host()->cores * sizeof(Share));
        if (board->shares) return board;
        atomic_store(&board->in_use, false);
    }
    return NULL;
}

/* Short loops get fewer seats, in steps of two so that the division seldom changes. */
static unsigned count_seats(const Loop *loop, uint64_t iterations) {
    unsigned seats = MIN(loop->cores.count, iterations);
    while (seats > 2 && loop->expected_time / seats < SEAT_TIME) seats = divide_up(seats, 2);
    return seats;
}

static void divide(Board *board, const Loop *loop, uint64_t first, unsigned seats) {
    uint64_t share = (loop->count - first) / seats;
    uint64_t extra = (loop->count - first) % seats;
    board->loop = *loop;
    board->loop.cores.count = seats;
    board->ticket = pool_current_ticket();
    board->smallest_chunk = divide_up(loop->count, MAX(loop->expected_time / CHUNK_TIME, 1));
    board->largest_chunk = share / CHUNKS_PER_SHARE;
    for (unsigned seat = 0; seat < seats; seat++) {
        atomic_store_explicit(&board->shares[seat].next, first, memory_order_relaxed);
        board->shares[seat].end = first += share + (seat < extra);
    }
}

static void close_board(Board *board) {
    shut_door(board);
    Spin spin = spin_for_the_rest(board);
    while (atomic_load(&board->visitors) && spin_again(&spin)) continue;
    if (atomic_load(&board->visitors)) {
        for (int seen; (seen = atomic_fetch_or(&board->visitors, LEADER_SLEEPS)) & VISITOR_COUNT;)
            futex_sleep(&board->visitors, seen | LEADER_SLEEPS);
        atomic_fetch_and(&board->visitors, ~LEADER_SLEEPS);
    }
    atomic_store_explicit(&board->in_use, false, memory_order_release);
}

static uint64_t extrapolate(uint64_t time, uint64_t done, uint64_t count) {
    return saturating_multiply(time, count) / done;
}

/* A long loop goes in chunks even so, since a launch changes to better code between them. */
static uint64_t run_alone(const Loop *loop, uint64_t first) {
    uint64_t start = clock_now();
    uint64_t chunk = divide_up(loop->count, loop->expected_time < LONG_TIME ? 1 : CHUNKS_PER_SHARE);
    for (; first < loop->count; first += chunk)
        loop->body(loop->context, first, MIN(first + chunk, loop->count));
    return clock_now() - start;
}

/* The leader times only its own chunks, which leaves out the cost of waking and waiting. */
static uint64_t run_together(const Loop *loop, uint64_t first) {
    unsigned seats = count_seats(loop, loop->count - first);
    Board *board = seats > 1 ? claim_board() : NULL;
    if (!board) return run_alone(loop, first);

    divide(board, loop, first, seats);
    Cores cores = board->loop.cores;
    int worker = pool_current_worker();
    unsigned seat = is_member(cores, worker) ? worker - cores.first : 0;
    atomic_store_explicit(&board->first_seat_taken, seat == 0, memory_order_relaxed);
    atomic_fetch_or(&board->visitors, BOARD_OPEN);
    pool_announce();
    wake_colleagues(cores);
    if (seat != 0) pool_wake_stand_in(cores.first);

    uint64_t start = clock_now();
    uint64_t done = run_from_seat(board, seat);
    uint64_t time = clock_now() - start;
    close_board(board);
    return done ? extrapolate(time, done, loop->count - first) : clock_now() - start;
}

uint64_t loop_run(const Loop *loop) {
    if (loop_is_shared(loop->expected_time) || loop->count == 1) return run_together(loop, 0);

    /* Data can make a loop far longer than the last one, so its start is timed on its own. */
    uint64_t probed = divide_up(loop->count, PROBED_FRACTION);
    uint64_t start = clock_now();
    loop->body(loop->context, 0, probed);
    uint64_t time = clock_now() - start;
    Loop rest = *loop;
    rest.expected_time = extrapolate(time, probed, loop->count);
    if (rest.expected_time > 4 * SHARED_TIME) return time + run_together(&rest, probed);
    loop->body(loop->context, probed, loop->count);
    return clock_now() - start;
}

static void forget_loops(void) {
    for (Board *board = boards; board < boards + MAX_BOARDS; board++) {
        atomic_store(&board->visitors, 0);
        atomic_store(&board->in_use, false);
    }
}

__attribute__((constructor)) static void prepare_for_fork(void) {
    pthread_atfork(NULL, NULL, forget_loops);
}
