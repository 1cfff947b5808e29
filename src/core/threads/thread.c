#include "core/threads/thread.h"

#include "core/host.h"
#include "core/numbers.h"

#include <pthread.h>
#include <signal.h>

bool thread_start(void *(*run)(void *), void *argument) {
    /* A fault cannot go to another thread, so the application's handlers still see those. */
    static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGSYS};
    sigset_t blocked;
    sigfillset(&blocked);
    for (size_t i = 0; i < COUNT_OF(faults); i++) sigdelset(&blocked, faults[i]);

    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    bool started = pthread_attr_setsigmask_np(&attributes, &blocked) == 0 &&
                   pthread_create(&thread, &attributes, run, argument) == 0;
    pthread_attr_destroy(&attributes);
    if (!started) return false;
    /* It would inherit the pinning of the thread that happens to start it. */
    pthread_setaffinity_np(thread, sizeof(cpu_set_t), &host()->affinity);
    pthread_detach(thread);
    return true;
}
