#include "compiler/worker/serve.h"

#include "compiler/guard.h"
#include "compiler/worker/requests.h"
#include "compiler/worker/store.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <unistd.h>

/* An idle worker gives its memory back by leaving. The library starts another when it needs one. */
enum { IDLE_MILLISECONDS = 60 * 1000 };

static void leave_if_abandoned(int signal_number G_GNUC_UNUSED) {
    int saved_errno = errno;
    if (poll(&(struct pollfd){WORKER_SOCKET, POLLRDHUP, 0}, 1, 0) > 0) _exit(EXIT_SUCCESS);
    errno = saved_errno;
}

/* However the application ends, its end of the socket closes, even in the middle of a compile. */
static void follow_application(void) {
    sigaction(SIGIO, &(struct sigaction){.sa_handler = leave_if_abandoned, .sa_flags = SA_RESTART},
              NULL);
    fcntl(WORKER_SOCKET, F_SETOWN, getpid());
    fcntl(WORKER_SOCKET, F_SETFL, O_ASYNC);
    leave_if_abandoned(SIGIO);
}

static bool wait_for_request(void) {
    return TEMP_FAILURE_RETRY(
               poll(&(struct pollfd){WORKER_SOCKET, POLLIN, 0}, 1, IDLE_MILLISECONDS)) > 0;
}

/* The entry is written before the reply, since the application may exit as soon as it has that. */
static bool send_reply(const Job *job, const Envelope *envelope) {
    g_autofree char *log = g_utf8_make_valid(job->log->str, job->log->len);
    Writer reply = {0};
    reply_write(&reply, &(Reply){job->status, log, written(&job->result), written(&job->files)});
    Digest key = cache_key(envelope->request);
    write_checksum(&reply, key);
    if (reply.failed || job->result.failed || job->files.failed) abort();
    if (!job->used_clock)
        store_put(envelope->cache_directory, envelope->cache_limit, key, written(&reply));
    bool sent = message_send(WORKER_SOCKET, written(&reply));
    free(reply.data);
    return sent;
}

static bool answer(Bytes message) {
    Envelope envelope;
    if (!envelope_read(message, &envelope)) {
        g_printerr("error: the library and " WORKER_NAME " are from different releases\n");
        return false;
    }
    guard_restart_clock(envelope.seconds);
    /* A working directory that is gone holds no headers, and nor does this one. */
    if (chdir(envelope.working_directory) != 0 && chdir("/proc/self/fdinfo") != 0) return false;
    g_autoptr(Job) job = job_new();
    request_run(job, &envelope);
    return chdir("/") == 0 && send_reply(job, &envelope);
}

void serve(void) {
    follow_application();
    for (bool serving = true; serving && wait_for_request();) {
        Writer message;
        serving = message_receive(WORKER_SOCKET, &message) && answer(written(&message));
        free(message.data);
    }
}
