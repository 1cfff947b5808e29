/* A child of the application would send it SIGCHLD and answer its wait(). A child with no exit
 * signal does neither, but exec restores the signal. So such a child only starts the worker and
 * exits, leaving an orphan. Like vfork, it borrows our memory, so the application's size costs
 * nothing and its fork handlers do not run. */
#include "core/compile/spawn.h"

#include "abi/protocol.h"
#include "abi/worker.h"

#include <errno.h>
#include <sched.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

/* glibc's second name for clone. ThreadSanitizer takes a call by the first for a fork, and its
 * child would then reset the application's records. */
int plain_clone(int (*start)(void *), void *stack, int flags, void *argument,
                ...) __asm__("__clone");

typedef struct Plan {
    posix_spawn_file_actions_t files;
    posix_spawnattr_t attributes;
    char *library_path; /* The worker's whole environment, or NULL. */
    int error;
} Plan;

static int go_between(void *argument) {
    Plan *plan = argument;
    char *const words[] = {WORKER_NAME, "serve", NULL};
    char *const environment[] = {plan->library_path, NULL};
    plan->error =
        posix_spawn(NULL, worker_path(), &plan->files, &plan->attributes, words, environment);
    return 0;
}

static pid_t start_go_between(Plan *plan, int exit_signal) {
    static _Alignas(16) char stack[64 << 10];
    return plain_clone(go_between, stack + sizeof stack, CLONE_VM | CLONE_VFORK | exit_signal,
                       plan);
}

static int run_go_between(Plan *plan) {
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    pid_t child = start_go_between(plan, 0);
    /* qemu-user, which runs containers of other architectures, makes only ordinary children. */
    if (child < 0 && errno == EINVAL) child = start_go_between(plan, SIGCHLD);
    int error = child < 0 ? errno : plan->error;
    if (child > 0) waitpid(child, NULL, __WALL);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return error;
}

static bool plan_files(posix_spawn_file_actions_t *files, int socket, int errors) {
    return !posix_spawn_file_actions_adddup2(files, socket, WORKER_SOCKET) &&
           !posix_spawn_file_actions_adddup2(files, errors, STDIN_FILENO) &&
           !posix_spawn_file_actions_adddup2(files, errors, STDOUT_FILENO) &&
           !posix_spawn_file_actions_adddup2(files, errors, STDERR_FILENO) &&
           !posix_spawn_file_actions_addclosefrom_np(files, WORKER_SOCKET + 1);
}

/* In a session of its own, the worker is out of reach of Ctrl-C. */
static void plan_signals(posix_spawnattr_t *attributes) {
    sigset_t all, none;
    sigfillset(&all);
    sigemptyset(&none);
    posix_spawnattr_setsigdefault(attributes, &all);
    posix_spawnattr_setsigmask(attributes, &none);
    posix_spawnattr_setflags(attributes,
                             POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK);
}

/* The application's own libraries are not meant for LLVM, so they stand in only for those that the
 * system lacks. */
static bool plan_library_path(Plan *plan) {
    const char *path = secure_getenv("LD_LIBRARY_PATH");
    return !path || !*path ||
           asprintf(&plan->library_path, "LD_LIBRARY_PATH=" SYSTEM_LIBRARIES ":%s", path) >= 0;
}

int spawn_worker(int socket, int errors) {
    Plan plan = {0};
    if (!plan_library_path(&plan)) return ENOMEM;
    posix_spawn_file_actions_init(&plan.files);
    posix_spawnattr_init(&plan.attributes);
    plan_signals(&plan.attributes);
    int error = plan_files(&plan.files, socket, errors) ? run_go_between(&plan) : ENOMEM;
    free(plan.library_path);
    posix_spawnattr_destroy(&plan.attributes);
    posix_spawn_file_actions_destroy(&plan.files);
    return error;
}
