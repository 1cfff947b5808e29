/* The worker is invisible to the application, and its death is no more than a failed build. */
#include "program/common.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/pidfd.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PATIENCE_MILLISECONDS = 60000 };

static void await_exit(pid_t process) {
    int handle = pidfd_open(process, 0);
    if (handle < 0 && errno == ESRCH) return;
    assert_int_equal(poll(&(struct pollfd){handle, POLLIN, 0}, 1, PATIENCE_MILLISECONDS), 1);
    close(handle);
}

static volatile sig_atomic_t signals_seen;
static void count_signal(int number G_GNUC_UNUSED) { signals_seen++; }

TEST(the_application_notices_nothing) {
    clUnloadPlatformCompiler(fixture.platform);
    signal(SIGCHLD, count_signal);
    signal(SIGPIPE, count_signal);
    int ends[2];
    assert_int_equal(pipe2(ends, O_NONBLOCK), 0);
    assert_cl(build_something_new());
    pid_t worker = await_worker();

    assert_int_equal(waitpid(-1, NULL, WNOHANG | __WALL), -1);
    assert_int_not_equal(getsid(worker), getsid(0));
    close(ends[1]);
    assert_int_equal(read(ends[0], &(char){0}, 1), 0);
    close(ends[0]);

    kill(worker, SIGKILL);
    await_exit(worker);
    assert_cl(build_something_new());
    assert_int_equal(signals_seen, 0);
    signal(SIGCHLD, SIG_DFL);
    signal(SIGPIPE, SIG_DFL);
}

TEST(the_applications_libraries_come_after_the_systems) {
    g_autofree char *broken = write_file("libraries/libstdc++.so.6", "not a library", -1);
    g_autofree char *folder = g_path_get_dirname(broken);
    g_autofree char *before = g_strdup(getenv("LD_LIBRARY_PATH"));
    g_autofree char *path = g_strjoin(":", folder, before, NULL);
    setenv("LD_LIBRARY_PATH", path, true);
    clUnloadPlatformCompiler(fixture.platform);
    assert_cl(build_something_new());
    setenv("LD_LIBRARY_PATH", before ? before : "", true);

    g_autofree char *file = g_strdup_printf("/proc/%d/environ", await_worker());
    g_autofree char *environment = NULL;
    assert_true(g_file_get_contents(file, &environment, NULL, NULL));
    assert_true(g_str_has_suffix(environment, path));
}

static void *kill_worker(void *unused) {
    kill(await_busy_worker(), SIGKILL);
    return unused;
}

TEST(a_killed_compile_is_a_failed_build) {
    clUnloadPlatformCompiler(fixture.platform);
    assert_cl(build_something_new());
    g_autofree char *source = endless_source();
    GThread *killer = g_thread_new(NULL, kill_worker, NULL);
    expect_failure(source, NULL, CL_BUILD_PROGRAM_FAILURE, "the compiler was killed");
    g_thread_join(killer);
    assert_cl(build_something_new());
}

TEST(a_crash_is_a_failed_build) {
    expect_failure("#pragma clang __debug crash\n", NULL, CL_BUILD_PROGRAM_FAILURE, "crashed");
    expect_failure("#pragma clang __debug llvm_fatal_error\n", NULL, CL_BUILD_PROGRAM_FAILURE,
                   "LLVM ERROR");
    assert_cl(build_something_new());
}

static void *build_forever(void *unused) {
    clBuildProgram(source_program(endless_source()), 0, NULL, NULL, NULL, NULL);
    return unused;
}

TEST(a_busy_worker_blocks_no_build_and_dies_with_the_application) {
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    pid_t child = start_child(), worker;
    if (child == 0) {
        g_thread_new(NULL, build_forever, NULL);
        worker = await_busy_worker();
        _exit(write(ends[1], &worker, sizeof worker) < 0 || build_something_new());
    }
    close(ends[1]);
    assert_int_equal(read(ends[0], &worker, sizeof worker), sizeof worker);
    close(ends[0]);
    expect_success(child);
    await_exit(worker);
}

TEST(a_forked_child_has_its_own_workers) {
    clUnloadPlatformCompiler(fixture.platform);
    assert_cl(build_something_new());
    pid_t worker = await_worker(), child = start_child();
    if (child == 0) _exit(find_worker() || build_something_new());
    expect_success(child);
    assert_cl(build_something_new());
    assert_int_equal(find_worker(), worker);
}

TEST(a_daemon_may_close_every_descriptor) {
    pid_t child = start_child();
    if (child == 0) {
        cl_int before = build_something_new();
        closefrom(0);
        int ends[8][2];
        for (int i = 0; i < 8; i++) before |= pipe2(ends[i], O_NONBLOCK);
        cl_int after = build_something_new();
        for (int i = 0; i < 8; i++)
            after |= read(ends[i][0], &(char){0}, 1) != -1 || errno != EAGAIN;
        _exit(before || after);
    }
    expect_success(child);
}

TEST(a_lack_of_descriptors_fails_only_that_build) {
    clUnloadPlatformCompiler(fixture.platform);
    struct rlimit old;
    getrlimit(RLIMIT_NOFILE, &old);
    cl_int status = CL_BUILD_PROGRAM_FAILURE;
    for (rlim_t limit = 0; status != CL_SUCCESS; limit++) {
        setrlimit(RLIMIT_NOFILE, &(struct rlimit){limit, old.rlim_max});
        status = build_something_new();
        setrlimit(RLIMIT_NOFILE, &old);
        assert_true(limit < 64 && (status == CL_BUILD_PROGRAM_FAILURE || limit > 0));
    }
}

static void *build_several(void *unused G_GNUC_UNUSED) {
    cl_int status = CL_SUCCESS;
    for (int i = 0; i < 4; i++) status |= build_something_new();
    return GINT_TO_POINTER(status);
}

TEST(threads_build_side_by_side) {
    GThread *threads[8];
    for (size_t i = 0; i < G_N_ELEMENTS(threads); i++)
        threads[i] = g_thread_new(NULL, build_several, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(threads); i++) assert_null(g_thread_join(threads[i]));
}
