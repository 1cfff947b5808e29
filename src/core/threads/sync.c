#include "core/threads/sync.h"

#include <limits.h>
#include <linux/futex.h>
#include <pthread.h>
#include <sched.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

/* Waking a thread takes tens of microseconds, so shorter gaps are bridged by spinning. After the
 * first few, a spinner lets any other thread that wants its core go first. */
enum { SPIN_LIMIT = 150 * MICROSECOND, SPIN_SELFISHLY = 10 * MICROSECOND };

static pthread_mutex_t lock = PTHREAD_ADAPTIVE_MUTEX_INITIALIZER_NP;

void runtime_lock(void) { pthread_mutex_lock(&lock); }

bool runtime_try_lock(void) { return pthread_mutex_trylock(&lock) == 0; }

void runtime_unlock(void) { pthread_mutex_unlock(&lock); }

__attribute__((constructor)) static void hold_lock_across_fork(void) {
    pthread_atfork(runtime_lock, runtime_unlock, runtime_unlock);
}

static uint64_t read_clock(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (uint64_t)now.tv_sec * 1000 * MILLISECOND + now.tv_nsec;
}

uint64_t clock_now(void) { return read_clock(CLOCK_MONOTONIC); }

uint64_t clock_of_thread(void) { return read_clock(CLOCK_THREAD_CPUTIME_ID); }

bool spin_again(Spin *spin) {
    uint64_t now = clock_now();
    if (!spin->start) spin->start = now;
    if (now - spin->start > SPIN_LIMIT + spin->grace) return false;
    if (now - spin->start > SPIN_SELFISHLY) sched_yield();
    processor_pause();
    return true;
}

void futex_sleep(atomic_int *word, int value) {
    syscall(SYS_futex, word, FUTEX_WAIT_PRIVATE, value, NULL);
}

void futex_wake(atomic_int *word) { syscall(SYS_futex, word, FUTEX_WAKE_PRIVATE, INT_MAX); }
