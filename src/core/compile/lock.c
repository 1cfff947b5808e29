#include "core/compile/lock.h"

#include "core/compile/workers.h"

#include <pthread.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
static unsigned epoch = 1;

void compile_lock(void) { pthread_mutex_lock(&lock); }
void compile_unlock(void) { pthread_mutex_unlock(&lock); }
void compile_wait(void) { pthread_cond_wait(&changed, &lock); }
void compile_wake(void) { pthread_cond_broadcast(&changed); }
unsigned compile_epoch(void) { return epoch; }

static void start_child(void) {
    epoch++;
    pthread_cond_init(&changed, NULL);
    workers_disown();
    compile_unlock();
}

__attribute__((constructor)) static void watch_forks(void) {
    pthread_atfork(compile_lock, compile_unlock, start_child);
}
