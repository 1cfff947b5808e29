#include "core/compile/background.h"

#include "core/compile/lock.h"
#include "core/host.h"
#include "core/threads/sync.h"
#include "core/threads/thread.h"

#include <pthread.h>

/* Compiles take cores from the kernels, so they run one at a time. But an errand that has been
 * missed for as long as a further compiler takes to start does not wait behind a slow one. */
enum { PATIENCE = 30 * MILLISECOND };

static Errand *queue; /* Newest first. */
static unsigned thread_count, queue_epoch;

static Errand **most_missed(void) {
    Errand **best = &queue;
    for (Errand **link = &queue; *link; link = &(*link)->next)
        if ((*link)->missed >= (*best)->missed) best = link;
    return best;
}

static void *do_errands(void *unused) {
    pthread_setname_np(pthread_self(), "sorrel-compile");
    compile_lock();
    for (Errand **link; *(link = most_missed());) {
        Errand *errand = *link;
        if (thread_count > 1 && errand->missed < PATIENCE) break;
        *link = errand->next;
        compile_unlock();
        errand->run(errand);
        compile_lock();
    }
    thread_count--;
    compile_unlock();
    return unused;
}

static bool add_thread(void) {
    bool started = thread_start(do_errands, NULL);
    thread_count += started;
    return started;
}

bool background_add(Errand *errand) {
    if (queue_epoch != compile_epoch()) {
        queue = NULL;
        thread_count = 0;
        queue_epoch = compile_epoch();
    }
    if (!thread_count && !add_thread()) return false;
    errand->next = queue;
    queue = errand;
    return true;
}

void background_hasten(Errand *errand, uint64_t time) {
    bool was_patient = errand->missed < PATIENCE;
    errand->missed += time;
    if (was_patient && errand->missed >= PATIENCE && thread_count < host()->cores) add_thread();
}
