#include "support/process.h"

#include "support/fixture.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

static bool is_child;

/* LeakSanitizer would take what only the parent's other threads point to for a child's leaks. */
__attribute__((visibility("default"))) int __lsan_is_turned_off(void);
int __lsan_is_turned_off(void) { return is_child; }

pid_t start_child(void) {
    (void)fflush(NULL);
    pid_t child = fork();
    assert_true(child >= 0);
    if (child == 0) {
        is_child = true;
        setenv("CMOCKA_TEST_ABORT", "1", true);
    }
    return child;
}

void expect_success(pid_t child) {
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(status, 0);
}

void run_in_child(void (*body)(void)) {
    pid_t child = start_child();
    if (child == 0) {
        body();
        exit(EXIT_SUCCESS);
    }
    expect_success(child);
}

unsigned count_threads(void) {
    g_autoptr(GDir) threads = g_dir_open("/proc/self/task", 0, NULL);
    unsigned count = 0;
    while (g_dir_read_name(threads)) count++;
    return count;
}

Capture capture_start(int descriptor) {
    (void)fflush(NULL);
    Capture capture = {descriptor, dup(descriptor)};
    int file = memfd_create("captured", 0);
    dup2(file, descriptor);
    close(file);
    return capture;
}

/* Nothing is flushed first, as that is for whoever printed to do. */
char *capture_end(Capture capture) {
    off_t size = lseek(capture.descriptor, 0, SEEK_END);
    char *text = g_malloc0(size + 1);
    ssize_t count = pread(capture.descriptor, text, size, 0);
    dup2(capture.saved, capture.descriptor);
    close(capture.saved);
    assert_int_equal(count, size);
    return text;
}
