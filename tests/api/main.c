/* The runtime as applications see it, through the ICD loader. */
#include "api/tests.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

cl_command_queue new_queue(cl_command_queue_properties flags) {
    cl_int status;
    cl_command_queue queue = clCreateCommandQueue(fixture.context, fixture.device, flags, &status);
    assert_cl(status);
    return queue;
}

cl_event new_user_event(void) {
    cl_int status;
    cl_event event = clCreateUserEvent(fixture.context, &status);
    assert_cl(status);
    return event;
}

cl_int status_of(cl_event event) {
    cl_int status;
    assert_cl(
        clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL));
    return status;
}

cl_int first_int(cl_mem buffer) {
    cl_int value;
    fixture_read(buffer, &value, sizeof value);
    return value;
}

cl_kernel new_increment(cl_mem buffer) {
    cl_kernel kernel =
        fixture_kernel("kernel void add(global int *p) { p[get_global_id(0)]++; }", NULL, "add");
    fixture_arguments(kernel, VALUE(buffer));
    return kernel;
}

cl_int enqueue_items(cl_command_queue queue, cl_kernel kernel, size_t count, cl_event after,
                     cl_event *event) {
    return clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &count, NULL, after != NULL,
                                  after ? &after : NULL, event);
}

static bool is_child;

/* LeakSanitizer would take what only the parent's other threads point to for a child's leaks. */
__attribute__((visibility("default"))) int __lsan_is_turned_off(void);
int __lsan_is_turned_off(void) { return is_child; }

void run_in_child(void (*body)(void)) {
    (void)fflush(NULL);
    pid_t child = fork();
    assert_true(child >= 0);
    if (child == 0) {
        is_child = true;
        setenv("CMOCKA_TEST_ABORT", "1", true);
        body();
        exit(EXIT_SUCCESS);
    }
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(status, 0);
}

/* ThreadSanitizer cannot follow a forked child that starts threads. */
#ifdef __SANITIZE_THREAD__
#define WITH_FORKS(failures) 0
#else
#define WITH_FORKS(failures) (failures)
#endif

int main(void) {
    /* First, while this process has not loaded the library. */
    int failures = WITH_FORKS(test_direct_use());
    failures += test_devices() + test_events() + test_buffers() + test_images() + test_kernels() +
                test_tiers() + test_command_buffers() + WITH_FORKS(test_guest());
    return failures != 0;
}
