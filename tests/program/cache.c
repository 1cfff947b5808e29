/* The disk cache. A hit shows as a result for which no worker was started. */
#include "program/common.h"

#include <fcntl.h>
#include <glob.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/inotify.h>
#include <sys/mount.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(glob_t, globfree)

static void use_cache(const char *name) {
    g_autofree char *home = g_build_filename(fixture.folder, name, NULL);
    g_setenv("XDG_CACHE_HOME", home, TRUE);
    g_unsetenv("SORREL_CACHE_MIB");
}

static glob_t list_entries(void) {
    g_autofree char *pattern = g_strconcat(g_getenv("XDG_CACHE_HOME"), "/sorrel/[0-9a-f]*", NULL);
    glob_t entries = {0};
    glob(pattern, 0, NULL, &entries);
    return entries;
}

static bool is_hit(const char *source, const char *options, int expected) {
    clUnloadPlatformCompiler(fixture.platform);
    assert_int_equal(run_source(source, options), expected);
    return find_worker() == 0;
}

static atomic_bool is_built;

static void *build_unfinished(G_GNUC_UNUSED void *nothing) {
    cl_program program = source_program(STORING("3"));
    assert_cl(clBuildProgram(program, 0, NULL, NULL, NULL, NULL) | clReleaseProgram(program));
    is_built = true;
    return NULL;
}

static void exit_during_a_compile(void) {
    g_thread_unref(g_thread_new("build", build_unfinished, NULL));
    while (!is_built && !find_worker()) sched_yield();
    exit(EXIT_SUCCESS);
}

TEST(a_compile_is_not_cut_short_twice) {
    use_cache("unfinished");
    assert_cl(build_something_new());
    clUnloadPlatformCompiler(fixture.platform);
    run_in_child(exit_during_a_compile);
    run_in_child(exit_during_a_compile);
    build_unfinished(NULL);
    assert_int_equal(find_worker(), 0);
}

TEST(a_warm_cache_needs_no_worker) {
    use_cache("warm");
    assert_false(is_hit(STORING("X"), "-DX=1", 1));
    assert_true(is_hit(STORING("X"), "-DX=1", 1));
    assert_false(is_hit(STORING("X"), "-DX=2", 2));

    g_auto(glob_t) entries = list_entries();
    struct stat status;
    assert_int_equal(stat(entries.gl_pathv[0], &status), 0);
    assert_int_equal(status.st_mode & 077, 0);
}

TEST(headers_that_change_or_appear_are_noticed) {
    use_cache("headers");
    const char *source = "#include <h.h>\n" STORING("H");
    g_autofree char *options = g_strdup_printf("-I%s/a -I%s/b", fixture.folder, fixture.folder);
    expect_failure(source, options, CL_BUILD_PROGRAM_FAILURE, "not found");
    g_free(write_file("b/h.h", "#define H 1", -1));
    assert_false(is_hit(source, options, 1));
    assert_true(is_hit(source, options, 1));
    g_free(write_file("b/h.h", "#define H 2", -1));
    assert_false(is_hit(source, options, 2));
    g_free(write_file("a/h.h", "#define H 3", -1));
    assert_false(is_hit(source, options, 3));
}

TEST(the_clock_is_not_cached) {
    use_cache("clock");
    for (int i = 0; i < 2; i++) assert_false(is_hit(STORING("sizeof __TIME__"), NULL, 9));
}

static void cut_short(const char *path) { assert_int_equal(truncate(path, 100), 0); }

static void open_to_all(const char *path) { assert_int_equal(chmod(path, 0666), 0); }

static void flip_a_bit(const char *path) {
    g_autofree char *data = NULL;
    size_t size;
    assert_true(g_file_get_contents(path, &data, &size, NULL));
    data[size / 2] ^= 1;
    assert_true(g_file_set_contents_full(path, data, size, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
}

TEST(any_fault_is_a_miss_and_heals) {
    use_cache("faults");
    assert_false(is_hit(STORING("5"), NULL, 5));
    void (*const faults[])(const char *) = {cut_short, open_to_all, flip_a_bit};
    for (size_t i = 0; i < G_N_ELEMENTS(faults); i++) {
        g_auto(glob_t) entries = list_entries();
        for (size_t entry = 0; entry < entries.gl_pathc; entry++)
            faults[i](entries.gl_pathv[entry]);
        assert_false(is_hit(STORING("5"), NULL, 5));
        assert_true(is_hit(STORING("5"), NULL, 5));
    }
    g_auto(glob_t) entries = list_entries();
    assert_int_equal(rename(entries.gl_pathv[0], entries.gl_pathv[1]), 0);
    assert_false(is_hit(STORING("5"), NULL, 5));
}

TEST(builds_work_without_a_cache) {
    g_free(write_file("a file", "", 0));
    use_cache("a file");
    for (int i = 0; i < 2; i++) assert_false(is_hit(STORING("6"), NULL, 6));

    use_cache("off");
    g_setenv("SORREL_CACHE_MIB", "0", TRUE);
    assert_false(is_hit(STORING("6"), NULL, 6));
    assert_false(g_file_test(g_getenv("XDG_CACHE_HOME"), G_FILE_TEST_EXISTS));
}

TEST(the_cache_stays_within_its_limit) {
    use_cache("bounded");
    g_setenv("SORREL_CACHE_MIB", "1", TRUE);
    g_autofree char *filler = g_strnfill(60000, 'x');
    g_autofree char *bystander = write_file("bounded/sorrel/notes", "", 0);
    for (int i = 0; i < 40; i++) {
        g_autofree char *source = g_strdup_printf("constant char text[] = \"%d%s\";", i, filler);
        clReleaseProgram(fixture_program(source, NULL));
        g_auto(glob_t) entries = list_entries();
        off_t total = 0;
        struct stat status;
        for (size_t entry = 0; entry < entries.gl_pathc; entry++)
            if (stat(entries.gl_pathv[entry], &status) == 0) total += status.st_size;
        assert_in_range(total, 1, 1 << 20);
    }
    assert_true(g_file_test(bystander, G_FILE_TEST_EXISTS));
}

/* The worker inherits the limit, and so can write only the start of an entry. */
static void build_with_short_files(void) {
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){200, 200});
    for (int i = 0; i < 2; i++) assert_false(is_hit(STORING("7"), NULL, 7));
}

TEST(a_write_that_is_cut_short_is_a_miss) {
    use_cache("short");
    run_in_child(build_with_short_files);
    assert_false(is_hit(STORING("7"), NULL, 7));
    assert_true(is_hit(STORING("7"), NULL, 7));
}

static bool put_text(const char *path, const char *text) {
    int file = open(path, O_WRONLY | O_CREAT, 0600);
    return write(file, text, strlen(text)) == (ssize_t)strlen(text) && close(file) == 0;
}

/* In a user namespace, which takes no privilege, though a system may forbid it. */
static bool mount_small_disk(const char *folder) {
    g_autofree char *user = g_strdup_printf("0 %u 1", geteuid());
    g_autofree char *group = g_strdup_printf("0 %u 1", getegid());
    return mkdir(folder, 0700) == 0 && unshare(CLONE_NEWUSER | CLONE_NEWNS) == 0 &&
           put_text("/proc/self/setgroups", "deny") && put_text("/proc/self/uid_map", user) &&
           put_text("/proc/self/gid_map", group) &&
           mount("small", folder, "tmpfs", 0, "size=64k") == 0;
}

static void build_on_a_full_disk(const char *disk) {
    g_autofree char *ballast = g_build_filename(disk, "ballast", NULL);
    g_autofree char *too_much = g_strnfill(128 << 10, 'x');
    assert_false(is_hit(STORING("8"), NULL, 8));
    assert_false(put_text(ballast, too_much));
    for (int i = 0; i < 2; i++) assert_false(is_hit(STORING("9"), NULL, 9));
    assert_true(is_hit(STORING("8"), NULL, 8));
    assert_int_equal(truncate(ballast, 0), 0);
    assert_false(is_hit(STORING("9"), NULL, 9));
    assert_true(is_hit(STORING("9"), NULL, 9));
}

TEST(a_full_disk_keeps_its_entries_and_takes_more_once_it_has_room) {
    enum { FORBIDDEN = 77 };
    use_cache("full");
    pid_t child = start_child();
    if (child == 0) {
        if (!mount_small_disk(g_getenv("XDG_CACHE_HOME"))) _exit(FORBIDDEN);
        build_on_a_full_disk(g_getenv("XDG_CACHE_HOME"));
        _exit(EXIT_SUCCESS);
    }
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    if (WIFEXITED(status) && WEXITSTATUS(status) == FORBIDDEN) skip();
    assert_int_equal(status, 0);
}

/* Has Linux kill the worker within the very system call that does this to the cache. */
static int kill_worker_at(uint32_t step) {
    g_autofree char *folder = g_build_filename(g_getenv("XDG_CACHE_HOME"), "sorrel", NULL);
    int watch = inotify_init1(IN_CLOEXEC);
    assert_true(inotify_add_watch(watch, folder, step) >= 0);
    assert_int_equal(fcntl(watch, F_SETFL, O_ASYNC), 0);
    assert_int_equal(fcntl(watch, F_SETOWN, await_worker()) | fcntl(watch, F_SETSIG, SIGKILL), 0);
    return watch;
}

TEST(a_writer_that_is_killed_at_any_step_does_no_harm) {
    static const uint32_t steps[] = {IN_CREATE, IN_MODIFY, IN_CLOSE_WRITE, IN_MOVED_TO};
    use_cache("killed");
    for (int i = 0; i < (int)G_N_ELEMENTS(steps); i++) {
        g_autofree char *option = g_strdup_printf("-DX=%d", i);
        clUnloadPlatformCompiler(fixture.platform);
        assert_cl(build_something_new());
        int watch = kill_worker_at(steps[i]);
        expect_failure(STORING("X"), option, CL_BUILD_PROGRAM_FAILURE, "the compiler was killed");
        close(watch);
        assert_false(is_hit(STORING("X"), option, i));
        assert_true(is_hit(STORING("X"), option, i));
    }
}

TEST(processes_share_the_cache) {
    enum { PROCESSES = 32, PROGRAMS = 4 };
    use_cache("shared");
    pid_t children[PROCESSES];
    char options[PROGRAMS][8];
    for (int i = 0; i < PROGRAMS; i++) g_snprintf(options[i], sizeof options[i], "-DX=%d", i);
    for (int i = 0; i < PROCESSES; i++) {
        if ((children[i] = start_child())) continue;
        _exit(run_source(STORING("X"), options[i % PROGRAMS]) != i % PROGRAMS);
    }
    for (int i = 0; i < PROCESSES; i++) expect_success(children[i]);
    for (int i = 0; i < PROGRAMS; i++) assert_true(is_hit(STORING("X"), options[i], i));
}
