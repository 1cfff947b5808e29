#include "core/compile/announce.h"

#include "core/compile/lock.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* GDB's manual lays these down, under "JIT Compilation Interface". */

struct Announcement {
    Announcement *next, *previous;
    const void *image;
    uint64_t image_size;
};

enum { JIT_REGISTER = 1, JIT_UNREGISTER = 2 };

/* Both stay private, so that a JIT compiler in the application keeps its own. */
__attribute__((used)) static struct {
    uint32_t version, action;
    Announcement *subject, *first;
} descriptor __asm__("__jit_debug_descriptor") = {.version = 1};

static void stop_debugger(void) __asm__("__jit_debug_register_code");
__attribute__((noinline, used)) static void stop_debugger(void) {
    __asm__ volatile("" ::: "memory");
}

static void notify(uint32_t action, Announcement *subject) {
    descriptor.action = action;
    descriptor.subject = subject;
    stop_debugger();
}

Announcement *announce_to_debugger(const Loaded *loaded) {
    Announcement *announcement = loaded->image ? malloc(sizeof *announcement) : NULL;
    if (!announcement) return NULL;
    compile_lock();
    *announcement = (Announcement){descriptor.first, NULL, loaded->image, loaded->image_size};
    if (descriptor.first) descriptor.first->previous = announcement;
    descriptor.first = announcement;
    notify(JIT_REGISTER, announcement);
    compile_unlock();
    return announcement;
}

void announce_withdraw(Announcement *announcement) {
    if (!announcement) return;
    compile_lock();
    if (announcement->next) announcement->next->previous = announcement->previous;
    *(announcement->previous ? &announcement->previous->next : &descriptor.first) =
        announcement->next;
    notify(JIT_UNREGISTER, announcement);
    compile_unlock();
    free(announcement);
}

/* Anyone may have put something at that name. */
static bool is_own_file(int file) {
    struct stat status;
    return fstat(file, &status) == 0 && S_ISREG(status.st_mode) && status.st_uid == geteuid() &&
           status.st_nlink == 1;
}

void announce_to_perf(const Loaded *loaded, const char *kernel, const char *tier) {
    char path[sizeof "/tmp/perf-4294967295.map"];
    (void)snprintf(path, sizeof path, "/tmp/perf-%u.map", (unsigned)getpid());
    int file =
        open(path, O_WRONLY | O_APPEND | O_CREAT | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC, 0600);
    if (file < 0) return;
    if (is_own_file(file))
        dprintf(file, "%zx %zx %.*s [%s]\n", (size_t)loaded->memory, loaded->size,
                (int)strcspn(kernel, "\n"), kernel, tier);
    close(file);
}
