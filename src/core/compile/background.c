#include "core/compile/background.h"

#include <pthread.h>
#include <signal.h>

#include "core/compile/lock.h"

static Errand *first, **last = &first;
static unsigned running_epoch;

static void *do_errands(void *unused) {
    pthread_setname_np(pthread_self(), "sorrel-compile");
    compile_lock();
    while (first) {
        Errand *errand = first;
        first = errand->next;
        if (!first) last = &first;
        compile_unlock();
        errand->run(errand);
        compile_lock();
    }
    running_epoch = 0;
    compile_unlock();
    return unused;
}

/* The application's signals are for its own threads. */
static bool start_thread(void) {
    pthread_attr_t attributes;
    sigset_t all;
    sigfillset(&all);
    pthread_attr_init(&attributes);
    pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
    pthread_t thread;
    bool started = pthread_attr_setsigmask_np(&attributes, &all) == 0 &&
                   pthread_create(&thread, &attributes, do_errands, NULL) == 0;
    pthread_attr_destroy(&attributes);
    return started;
}

bool background_add(Errand *errand) {
    if (running_epoch != compile_epoch()) {
        first = NULL;
        last = &first;
        if (!start_thread()) return false;
        running_epoch = compile_epoch();
    }
    errand->next = NULL;
    *last = errand;
    last = &errand->next;
    return true;
}
