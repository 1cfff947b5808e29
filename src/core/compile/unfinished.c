#include "core/compile/unfinished.h"

#include "abi/cache.h"
#include "core/compile/lock.h"
#include "core/threads/sync.h"

#include <fcntl.h>
#include <stdatomic.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { MAX_COMPILES = 8, MAX_WAIT = 1000 * MILLISECOND };

/* Without locks, since exit may be called at any time. */
struct Unfinished {
    atomic_uint epoch; /* Any but the process's own means that it is free. */
    _Atomic uint64_t low, high;
};

static Unfinished compiles[MAX_COMPILES];

Unfinished *unfinished_begin(Digest key) {
    for (Unfinished *compile = compiles; compile < compiles + MAX_COMPILES; compile++) {
        if (atomic_exchange(&compile->epoch, compile_epoch()) == compile_epoch()) continue;
        compile->low = key.low;
        compile->high = key.high;
        return compile;
    }
    return NULL;
}

void unfinished_end(Unfinished *compile) {
    if (compile) compile->epoch = 0;
}

/* The entry grows by a byte before the wait, so that no third exit waits too. */
static bool is_cut_short_again(const char *path) {
    int file = open(path, O_WRONLY | O_APPEND | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    struct stat status;
    bool is_again =
        file >= 0 && fstat(file, &status) == 0 && status.st_size == 0 && write(file, "", 1) == 1;
    if (file < 0) file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (file >= 0) close(file);
    return is_again;
}

__attribute__((destructor)) static void settle_at_exit(void) {
    uint64_t deadline = clock_now() + MAX_WAIT;
    for (const Unfinished *compile = compiles; compile < compiles + MAX_COMPILES; compile++) {
        if (compile->epoch != compile_epoch()) continue;
        CacheSettings cache;
        cache_settings(&cache);
        char path[CACHE_PATH_SIZE];
        cache_entry_path(cache.directory, (Digest){.low = compile->low, .high = compile->high},
                         path);
        if (!cache.limit || !is_cut_short_again(path)) continue;
        while (compile->epoch && clock_now() < deadline)
            nanosleep(&(struct timespec){.tv_nsec = MILLISECOND}, NULL);
    }
}
