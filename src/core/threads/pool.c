#include "core/threads/pool.h"

#include "core/host.h"
#include "core/threads/loop.h"
#include "core/threads/thread.h"

#include <pthread.h>
#include <stdalign.h>
#include <string.h>

typedef enum WorkerState { WORKER_UNSTARTED, WORKER_ASLEEP, WORKER_AWAKE } WorkerState;

/* How long an application takes, at most, from enqueuing to waiting when it does so at once. */
enum { GUEST_DELAY = 2 * MICROSECOND };

/* Every worker stops spinning at the same moment, so a shared count would make them queue. */
typedef struct Spinner {
    alignas(CACHE_LINE) atomic_bool is_spinning;
} Spinner;

static Spinner spinners[MAX_CORES];

static struct {
    alignas(CACHE_LINE) atomic_uint news; /* Changes whenever there is new work. */
    _Atomic(Task *) first;                /* Written under the lock. */
    Task *last;
    alignas(CACHE_LINE) atomic_uint guests;
    atomic_bool guest_came; /* Since the stand-in last woke. */
    atomic_bool stand_in_is_idle;
    alignas(CACHE_LINE) atomic_int states[MAX_CORES];
} pool;

static _Thread_local int current_worker = NOT_A_WORKER;
static _Thread_local Ticket current_ticket;

int pool_current_worker(void) { return current_worker; }

Ticket pool_current_ticket(void) { return current_ticket; }

void pool_announce(void) { atomic_fetch_add(&pool.news, 1); }

/* False if no worker runs and none can be started. */
static bool ensure_free_worker(void) {
    unsigned cores = host()->cores;
    for (unsigned i = 0; i < cores; i++)
        if (atomic_load(&spinners[i].is_spinning)) return true;
    if (pool_wake(1, cores, 1) || pool_wake(0, 1, 1)) return true;
    for (unsigned i = 0; i < cores; i++)
        if (atomic_load(&pool.states[i]) != WORKER_UNSTARTED) return true;
    return false;
}

/* All the spinners come for one task. Those that lose must not queue for the lock, which would put
 * them to sleep just as the winner starts a loop. */
static bool lock_if_there_are_tasks(void) {
    for (Spin spin = {0}; atomic_load(&pool.first);) {
        if (runtime_try_lock()) return true;
        if (spin_again(&spin)) continue;
        runtime_lock();
        return true;
    }
    return false;
}

static Task *take_task(const Interest *interest) {
    if (!lock_if_there_are_tasks()) return NULL;
    Task *previous = NULL;
    Task *task = pool.first;
    for (; task && !interest_covers(interest, task->ticket); task = task->next) previous = task;
    if (task && previous) previous->next = task->next;
    if (task && !previous) pool.first = task->next;
    if (task == pool.last) pool.last = previous;
    runtime_unlock();
    return task;
}

static void add_task(Task *task) {
    task->next = NULL;
    runtime_lock();
    if (pool.first)
        pool.last->next = task;
    else
        pool.first = task;
    pool.last = task;
    runtime_unlock();
    pool_announce();
}

/* Returns the first task that is of no interest. */
static Task *run_chain(Task *task, const Interest *interest) {
    Ticket outer = current_ticket;
    while (task && interest_covers(interest, task->ticket)) {
        current_ticket = task->ticket;
        task = task->run(task);
    }
    current_ticket = outer;
    return task;
}

void pool_submit(Task *task) {
    add_task(task);
    if (ensure_free_worker()) return;
    while ((task = take_task(NULL))) run_chain(task, NULL);
}

void pool_run(Task *task, const Interest *interest) {
    Task *left_over = run_chain(task, interest);
    if (left_over) pool_submit(left_over);
}

static bool stand_in_works(void) {
    return atomic_load(&pool.states[0]) == WORKER_AWAKE && !atomic_load(&pool.stand_in_is_idle);
}

void pool_help(const Interest *interest, const atomic_int *status) {
    atomic_fetch_add(&pool.guests, 1);
    atomic_store_explicit(&pool.guest_came, true, memory_order_relaxed);
    for (Spin spin = {0}; atomic_load(status) > 0;) {
        unsigned seen = atomic_load(&pool.news);
        Task *task = take_task(interest);
        if (task) {
            pool_run(task, interest);
            spin = (Spin){0};
            continue;
        }
        if (stand_in_works()) break; /* Every core is taken. */
        if (loop_join(interest, &spin)) continue;
        bool patient = spin_again(&spin);
        while (patient && atomic_load(&pool.news) == seen && atomic_load(status) > 0)
            patient = spin_again(&spin);
        if (!patient) break;
    }
    atomic_fetch_sub(&pool.guests, 1);
    /* A loop may have counted on this guest, which had no interest in it or has missed it. */
    if (loop_awaits_guest()) pool_wake(0, 1, 1);
}

/* False once the worker should sleep instead. The stand-in leaves its core to a guest at once. */
static bool spin_for_news(unsigned seen, Spin *spin) {
    atomic_store(&spinners[current_worker].is_spinning, true);
    bool patient;
    do {
        patient = spin_again(spin) && !(current_worker == 0 && atomic_load(&pool.guest_came));
    } while (patient && atomic_load(&pool.news) == seen);
    atomic_store(&spinners[current_worker].is_spinning, false);
    return patient;
}

static void sleep_without_news(unsigned seen) {
    atomic_int *state = &pool.states[current_worker];
    atomic_store(state, WORKER_ASLEEP);
    if (atomic_load(&pool.news) != seen) {
        atomic_store(state, WORKER_AWAKE);
        return;
    }
    while (atomic_load(state) == WORKER_ASLEEP) futex_sleep(state, WORKER_ASLEEP);
    if (current_worker == 0) atomic_store(&pool.guest_came, false);
}

static void await_news(unsigned seen, Spin *spin) {
    if (current_worker == 0) atomic_store(&pool.stand_in_is_idle, true);
    if (!spin_for_news(seen, spin)) {
        sleep_without_news(seen);
        *spin = (Spin){0};
    }
    if (current_worker == 0) atomic_store(&pool.stand_in_is_idle, false);
}

static void *work(void *state) {
    current_worker = (int)((atomic_int *)state - pool.states);
    pthread_setname_np(pthread_self(), "sorrel");
    for (Spin spin = {0};;) {
        unsigned seen = atomic_load(&pool.news);
        Task *task = take_task(NULL);
        if (task) {
            if (atomic_load(&pool.first)) ensure_free_worker();
            run_chain(task, NULL);
            spin = (Spin){0};
        } else if (!loop_join(NULL, &spin)) {
            await_news(seen, &spin); /* News that brings no work does not prolong the spinning. */
        }
    }
    return NULL;
}

static bool wake(atomic_int *state) {
    int found = atomic_load(state);
    if (found == WORKER_AWAKE || !atomic_compare_exchange_strong(state, &found, WORKER_AWAKE))
        return false;
    if (found == WORKER_ASLEEP) {
        futex_wake(state);
        return true;
    }
    if (thread_start(work, state)) return true;
    atomic_store(state, WORKER_UNSTARTED);
    return false;
}

unsigned pool_wake(unsigned first, unsigned end, unsigned limit) {
    unsigned woken = 0;
    for (unsigned i = first; i < end && woken < limit; i++) woken += wake(&pool.states[i]);
    return woken;
}

void pool_wake_stand_in(unsigned worker) {
    if (atomic_load(&pool.states[worker]) == WORKER_AWAKE) return;
    if (worker == 0) {
        for (uint64_t start = clock_now(); clock_now() - start < GUEST_DELAY;)
            if (atomic_load(&pool.guests)) return;
    }
    wake(&pool.states[worker]);
}

/* A child has none of the workers, and does not repeat its parent's work. */
static void forget_workers(void) {
    for (unsigned i = 0; i < MAX_CORES; i++)
        if (pool.states[i] != WORKER_UNSTARTED) spinners[i].is_spinning = false;
    memset(&pool, 0, sizeof pool);
}

__attribute__((constructor)) static void prepare_for_fork(void) {
    pthread_atfork(NULL, NULL, forget_workers);
}
