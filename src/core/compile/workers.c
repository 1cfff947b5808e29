#include "core/compile/workers.h"

#include "abi/protocol.h"
#include "abi/worker.h"
#include "core/compile/lock.h"
#include "core/compile/spawn.h"
#include "core/host.h"
#include "core/numbers.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_WORKERS = 32 };

typedef enum WorkerState { WORKER_ABSENT, WORKER_IDLE, WORKER_BUSY } WorkerState;

/* A daemon may close every descriptor and reuse the numbers. The inode shows that it has. */
typedef struct Descriptor {
    int number;
    ino_t inode;
} Descriptor;

typedef struct Worker {
    WorkerState state;
    bool fresh;
    Descriptor socket;
    Descriptor errors; /* A file in memory that holds its stderr. */
} Worker;

static Worker workers[MAX_WORKERS];

static ino_t inode_of(int number) {
    struct stat status;
    return fstat(number, &status) == 0 ? status.st_ino : 0;
}

static bool is_ours(Descriptor descriptor) {
    return descriptor.inode && descriptor.inode == inode_of(descriptor.number);
}

static void close_if_ours(Descriptor descriptor) {
    if (is_ours(descriptor)) close(descriptor.number);
}

/* Moves a new descriptor clear of the standard ones, which the application may have closed. */
static Descriptor adopt(int number) {
    if (number >= 0 && number <= WORKER_SOCKET) {
        int low = number;
        number = fcntl(low, F_DUPFD_CLOEXEC, WORKER_SOCKET + 1);
        close(low);
    }
    return (Descriptor){number, number < 0 ? 0 : inode_of(number)};
}

static void dismiss(Worker *worker) {
    close_if_ours(worker->socket);
    close_if_ours(worker->errors);
    *worker = (Worker){WORKER_ABSENT};
}

/* The lock is held, so that no forked child gets descriptors which it would not know to close. */
static int start(Worker *worker) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) return errno;
    *worker = (Worker){.fresh = true, .socket = adopt(ends[0])};
    Descriptor far_end = adopt(ends[1]);
    worker->errors = adopt(memfd_create(WORKER_NAME, MFD_CLOEXEC));
    bool opened = worker->socket.inode && far_end.inode && worker->errors.inode;
    int error = opened ? spawn_worker(far_end.number, worker->errors.number) : errno;
    close_if_ours(far_end);
    if (error) dismiss(worker);
    return error;
}

/* One for each processor, and one for the background. */
static int worker_limit(void) { return MIN(host()->cores + 1, MAX_WORKERS); }

static Worker *find(WorkerState state, int limit) {
    for (int i = 0; i < limit; i++)
        if (workers[i].state == state) return &workers[i];
    return NULL;
}

static int acquire(Worker **result) {
    compile_lock();
    Worker *worker;
    while (!(worker = find(WORKER_IDLE, MAX_WORKERS)) &&
           !(worker = find(WORKER_ABSENT, worker_limit())))
        compile_wait();
    if (!is_ours(worker->socket)) dismiss(worker);
    int error = worker->state == WORKER_ABSENT ? start(worker) : 0;
    if (!error) worker->state = WORKER_BUSY;
    compile_unlock();
    *result = worker;
    return error;
}

static void release(Worker *worker, bool sound) {
    compile_lock();
    worker->state = WORKER_IDLE;
    worker->fresh = false;
    if (!sound) dismiss(worker);
    compile_wake();
    compile_unlock();
}

static void read_last_words(const Worker *worker, char *text, size_t size) {
    off_t end = lseek(worker->errors.number, 0, SEEK_END);
    off_t start = end > (off_t)size - 1 ? end - (off_t)size + 1 : 0;
    ssize_t count = pread(worker->errors.number, text, size - 1, start);
    if (count > 0)
        text[count] = 0;
    else
        snprintf(text, size, "error: the compiler was killed\n");
}

bool workers_exchange(Bytes message, Writer *reply, char *trouble, size_t trouble_size) {
    for (;;) {
        Worker *worker;
        *reply = (Writer){0};
        int error = acquire(&worker);
        if (error) {
            snprintf(trouble, trouble_size, "error: cannot start %s: %s\n", worker_path(),
                     strerrordesc_np(error));
            return false;
        }
        bool answered = message_send(worker->socket.number, message) &&
                        message_receive(worker->socket.number, reply);
        /* One that never took the message left while it was idle. */
        bool stale = !answered && !worker->fresh && (errno == EPIPE || errno == ECONNRESET);
        if (!answered) read_last_words(worker, trouble, trouble_size);
        release(worker, answered);
        if (!stale) return answered;
        free(reply->data);
    }
}

void workers_dismiss_idle(void) {
    compile_lock();
    for (Worker *worker; (worker = find(WORKER_IDLE, MAX_WORKERS));) dismiss(worker);
    compile_unlock();
}

void workers_disown(void) {
    for (int i = 0; i < MAX_WORKERS; i++) dismiss(&workers[i]);
}
