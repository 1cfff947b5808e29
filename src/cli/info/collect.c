/* Makes the report of this machine. Each driver is asked in a child process of its own, all at
 * once, and this process never calls OpenCL. Children write to files in memory rather than to
 * pipes, so none can block, and a helper process that a driver leaves behind holds nothing up. */
#include "cli/commands.h"
#include "cli/info/drivers.h"
#include "terminal/text.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    LARGEST_FILE = 256 << 20, /* Stops a driver that prints without end. */
    QUOTED_OUTPUT = 400,      /* How much of a failed driver's own output is shown. */
    CHECK_NANOSECONDS = 50 * 1000 * 1000,
};

typedef struct Child {
    const Driver *driver;
    pid_t pid;    /* 0 once it has ended. */
    int messages; /* What driver_probe writes. */
    int output;   /* What the driver prints. */
    off_t progress;
    gint64 progress_time;
    int status;
    bool hung;
} Child;

static int or_exit(int result) {
    if (result >= 0) return result;
    text_complain("cannot start a process to ask a driver: %s", g_strerror(errno));
    exit(STATUS_TROUBLE);
}

static _Noreturn void run_child(const Child *child, bool with_kernels, const sigset_t *mask) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    sigprocmask(SIG_SETMASK, mask, NULL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){LARGEST_FILE, LARGEST_FILE});
    dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    dup2(child->output, STDOUT_FILENO);
    dup2(child->output, STDERR_FILENO);
    driver_probe(child->driver, with_kernels, fdopen(child->messages, "w"));
    _exit(EXIT_SUCCESS);
}

static void start(Child *child, bool with_kernels, const sigset_t *mask) {
    child->messages = or_exit(memfd_create("messages", MFD_CLOEXEC));
    child->output = or_exit(memfd_create("output", MFD_CLOEXEC));
    child->progress_time = g_get_monotonic_time();
    child->pid = or_exit(fork());
    if (child->pid == 0) run_child(child, with_kernels, mask);
}

/* The offset is shared with the child. */
static off_t written(int file) { return lseek(file, 0, SEEK_CUR); }

static bool is_running(Child *child, double seconds) {
    if (child->pid && waitpid(child->pid, &child->status, WNOHANG) != 0) child->pid = 0;
    if (!child->pid) return false;

    off_t progress = written(child->messages);
    if (progress != child->progress) child->progress_time = g_get_monotonic_time();
    child->progress = progress;
    child->hung =
        (double)(g_get_monotonic_time() - child->progress_time) > seconds * G_USEC_PER_SEC;
    if (!child->hung) return true;
    /* It is not waited for: one that is stuck in a kernel module cannot even be killed. */
    kill(child->pid, SIGKILL);
    child->pid = 0;
    return false;
}

static void run_all(Child *children, size_t count, Inquiry inquiry) {
    sigset_t endings, mask;
    sigemptyset(&endings);
    sigaddset(&endings, SIGCHLD);
    signal(SIGCHLD, SIG_DFL);
    sigprocmask(SIG_BLOCK, &endings, &mask);
    fflush(NULL);
    for (size_t i = 0; i < count; i++)
        if (children[i].driver->library) start(&children[i], inquiry.with_kernels, &mask);
    for (;;) {
        size_t running = 0;
        for (size_t i = 0; i < count; i++) running += is_running(&children[i], inquiry.seconds);
        if (!running) break;
        sigtimedwait(&endings, NULL, &(struct timespec){.tv_nsec = CHECK_NANOSECONDS});
    }
    sigprocmask(SIG_SETMASK, &mask, NULL);
}

/* At most the last `limit` bytes. */
static char *read_and_close(int file, off_t limit) {
    off_t size = written(file), kept = MIN(size, limit);
    char *text = g_malloc0(kept + 1);
    if (pread(file, text, kept, size - kept) < 0) *text = '\0';
    close(file);
    return text;
}

static void add_problem(json_t *report, const Driver *driver, const char *message) {
    json_array_append_new(json_object_get(report, "problems"),
                          json_pack("{s:o, s:o*, s:o}", "source", text_json(driver->source),
                                    "driver", driver->library ? text_json(driver->library) : NULL,
                                    "message", text_json(message)));
}

static char *describe_failure(const Child *child, const char *step, char *output, double seconds) {
    GString *text = g_string_new(NULL);
    if (child->hung)
        g_string_printf(text, "it hung for %g s (see --timeout)", seconds);
    else if (WIFSIGNALED(child->status))
        g_string_printf(text, "it crashed (%s)", strsignal(WTERMSIG(child->status)));
    else
        g_string_printf(text, "it ended the process with status %d", WEXITSTATUS(child->status));
    g_string_append_printf(text, " while %s", step ? step : "starting");
    if (*g_strstrip(output))
        g_string_append_printf(text, ", after printing: %s", g_strdelimit(output, "\n", ' '));
    return g_string_free(text, false);
}

/* `head` gets the entry's members after its own, so that what identifies an entry comes first. */
static void append_entry(json_t *entries, json_t *head, json_t *entry) {
    json_object_update_missing(head, entry);
    json_array_append_new(entries, head);
}

static void merge(json_t *report, const Driver *driver, json_t *part) {
    json_t *platforms = json_object_get(report, "platforms"), *platform, *device, *problem;
    size_t i, j;
    json_array_foreach(json_object_get(part, "platforms"), i, platform) {
        size_t number = json_array_size(platforms);
        json_t *devices = json_array();
        json_array_foreach(json_object_get(platform, "devices"), j, device)
            append_entry(devices, json_pack("{s:o}", "id", json_sprintf("%zu:%zu", number, j)),
                         device);
        json_object_set_new(platform, "devices", devices);
        append_entry(platforms,
                     json_pack("{s:o, s:o}", "id", json_sprintf("%zu", number), "driver",
                               text_json(driver->library)),
                     platform);
    }
    json_array_foreach(json_object_get(part, "problems"), i, problem)
        add_problem(report, driver, json_string_value(problem));
    json_t *loader = json_object_get(part, "loader");
    if (loader) json_object_set(report, "loader", loader);
}

static void gather(json_t *report, const Child *child, double seconds) {
    g_autofree char *messages = read_and_close(child->messages, LARGEST_FILE);
    g_autofree char *output = read_and_close(child->output, QUOTED_OUTPUT);
    json_t *latest[JSON_NULL + 1] = {0}; /* Of each JSON type. */
    for (char *rest = messages, *line; (line = strsep(&rest, "\n"));) {
        json_t *message = json_loads(line, JSON_DECODE_ANY, NULL);
        if (!message) continue;
        json_decref(latest[json_typeof(message)]);
        latest[json_typeof(message)] = message;
    }
    merge(report, child->driver, latest[JSON_OBJECT]);
    if (!latest[JSON_TRUE]) {
        g_autofree char *failure =
            describe_failure(child, json_string_value(latest[JSON_STRING]), output, seconds);
        add_problem(report, child->driver, failure);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(latest); i++) json_decref(latest[i]);
}

json_t *report_collect(Inquiry inquiry) {
    g_autoptr(GArray) drivers = drivers_find();
    g_autofree Child *children = g_new0(Child, drivers->len);
    for (size_t i = 0; i < drivers->len; i++)
        children[i].driver = &g_array_index(drivers, Driver, i);
    run_all(children, drivers->len, inquiry);

    json_t *report =
        json_pack("{s:i, s:s, s:{s:{}, s:{}}, s:[], s:[]}", "format", REPORT_FORMAT, "sorrel",
                  SORREL_VERSION, "loader", "properties", "errors", "platforms", "problems");
    for (const Child *child = children; child < children + drivers->len; child++) {
        if (child->driver->library)
            gather(report, child, inquiry.seconds);
        else
            add_problem(report, child->driver, child->driver->problem);
    }
    return report;
}
