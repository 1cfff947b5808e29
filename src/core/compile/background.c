#include "core/compile/background.h"

#include <pthread.h>

#include "core/compile/lock.h"
#include "core/threads/thread.h"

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

bool background_add(Errand *errand) {
    if (running_epoch != compile_epoch()) {
        first = NULL;
        last = &first;
        if (!thread_start(do_errands, NULL)) return false;
        running_epoch = compile_epoch();
    }
    errand->next = NULL;
    *last = errand;
    last = &errand->next;
    return true;
}
