/* Sorrel lives in other people's processes and must do them no harm. */
#include "api/common.h"

#include <fenv.h>
#include <malloc.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

enum { COUNT = 1 << 20 };

static cl_mem buffer;
static cl_kernel increment;
static cl_event gate, held;

static int create_work(G_GNUC_UNUSED void **state) {
    buffer = fixture_buffer(NULL, COUNT * sizeof(cl_int));
    increment = new_increment(buffer);
    fixture_launch(increment, .global = {COUNT});
    return 0;
}

static void release_work(void) {
    assert_cl(clReleaseKernel(increment) | clReleaseMemObject(buffer));
}

static int destroy_work(G_GNUC_UNUSED void **state) {
    release_work();
    return 0;
}

#define WORK_TEST(name) TEST(name, .setup_func = create_work, .teardown_func = destroy_work)

/* qemu-user 7.2 aborts when the child of a process with threads starts one. */
static void needs_threads_in_a_child(void) {
    fixture_needs_cpu();
    if (getenv("SORREL_TEST_EMULATED")) skip();
}

static void go_on_working(void) {
    cl_event event;
    assert_cl(enqueue_items(fixture.queue, increment, COUNT, NULL, &event));
    while (status_of(event) != CL_COMPLETE) g_usleep(100); /* No help: workers must do it. */
    assert_cl(clReleaseEvent(event));
    assert_int_equal(first_int(buffer), 2);
}

WORK_TEST(a_child_can_use_the_device) {
    needs_threads_in_a_child();
    run_in_child(go_on_working);
    assert_int_equal(first_int(buffer), 1);
}

static void find_work_cut_off(void) {
    assert_true(status_of(held) < 0);
    assert_cl(clSetUserEventStatus(gate, CL_COMPLETE));
    assert_cl_error(CL_OUT_OF_RESOURCES, clFinish(fixture.queue));
    go_on_working();
}

WORK_TEST(a_child_does_not_wait_for_its_parents_commands) {
    needs_threads_in_a_child();
    gate = new_user_event();
    assert_cl(enqueue_items(fixture.queue, increment, COUNT, gate, &held));
    run_in_child(find_work_cut_off);
    assert_cl(clSetUserEventStatus(gate, CL_COMPLETE));
    assert_int_equal(first_int(buffer), 2);
    assert_cl(clReleaseEvent(gate) | clReleaseEvent(held));
}

static void *work_until_stopped(void *stop) {
    cl_command_queue queue = new_queue(0);
    cl_mem own = clCreateBuffer(fixture.context, 0, COUNT * sizeof(cl_int), NULL, NULL);
    while (!g_atomic_int_get((int *)stop)) {
        cl_kernel kernel = new_increment(own);
        for (size_t count = 1; count <= COUNT; count *= 16)
            assert_cl(enqueue_items(queue, kernel, count, NULL, NULL));
        assert_cl(clFinish(queue) | clReleaseKernel(kernel));
    }
    assert_cl(clReleaseMemObject(own) | clReleaseCommandQueue(queue));
    return NULL;
}

static void build_and_go_on(void) {
    increment = new_increment(buffer);
    go_on_working();
}

WORK_TEST(a_fork_may_come_while_another_thread_builds_and_launches) {
    needs_threads_in_a_child();
#ifdef __SANITIZE_ADDRESS__
    skip(); /* Its allocator may be locked in the child. */
#endif
    int stop = false;
    GThread *other = g_thread_new(NULL, work_until_stopped, &stop);
    for (int i = 0; i < 30; i++) run_in_child(build_and_go_on);
    g_atomic_int_set(&stop, true);
    g_thread_join(other);
}

static void leave_work_running(void) {
    assert_int_equal(atexit(release_work), 0);
    for (int i = 0; i < 1000; i++)
        assert_cl(enqueue_items(fixture.queue, increment, COUNT, NULL, NULL));
}

WORK_TEST(exit_with_work_in_flight_and_release_from_atexit) {
    needs_threads_in_a_child();
    run_in_child(leave_work_running);
}

static void wait_for_signal(void) {
    go_on_working();
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGUSR1);
    pthread_sigmask(SIG_BLOCK, &signals, NULL);
    kill(getpid(), SIGUSR1); /* It would kill the process if a worker took it. */
    assert_int_equal(sigwaitinfo(&signals, NULL), SIGUSR1);
}

WORK_TEST(workers_take_none_of_the_hosts_signals) {
    needs_threads_in_a_child();
    run_in_child(wait_for_signal);
}

WORK_TEST(floating_point_state_neither_leaks_in_nor_out) {
    cl_kernel kernel = fixture_kernel(
        "kernel void add(global float *p) { p[0] += 0x1p-30f; p[1] /= p[2]; }", NULL, "add");
    for (int i = 0; i < 20; i++) {
        cl_float values[] = {1, 1, 0};
        cl_mem data =
            clCreateBuffer(fixture.context, CL_MEM_USE_HOST_PTR, sizeof values, values, NULL);
        fixture_arguments(kernel, VALUE(data));
        feclearexcept(FE_ALL_EXCEPT);
        fesetround(FE_UPWARD);
        feenableexcept(FE_DIVBYZERO);
        fixture_launch(kernel, .global = {1});
        int raised = fetestexcept(FE_ALL_EXCEPT);
        volatile float sum = 1;
        sum += 0x1p-30F;
        fesetenv(FE_DFL_ENV);
        fixture_read(data, values, sizeof values);
        assert_int_equal(raised, 0);
        assert_true(sum > 1 && values[0] == 1);
        assert_cl(clReleaseMemObject(data));
    }
    assert_cl(clReleaseKernel(kernel));
}

static void run_out_of_memory(void) {
    cl_ulong largest;
    cl_int status;
    struct rlimit old;
    assert_cl(clGetDeviceInfo(fixture.device, CL_DEVICE_MAX_MEM_ALLOC_SIZE, sizeof largest,
                              &largest, NULL));
    getrlimit(RLIMIT_AS, &old);
    setrlimit(RLIMIT_AS, &(struct rlimit){0, old.rlim_max});
    cl_mem refused = clCreateBuffer(fixture.context, 0, largest, NULL, &status);
    void *also_refused = clSVMAlloc(fixture.context, 0, largest, 0);
    setrlimit(RLIMIT_AS, &old);
    assert_true(!refused && !also_refused);
    assert_cl_error(CL_MEM_OBJECT_ALLOCATION_FAILURE, status);
    go_on_working();
}

WORK_TEST(a_failed_allocation_is_an_error) {
    needs_threads_in_a_child();
    run_in_child(run_out_of_memory);
}

/* How often the runtime's threads have been given a processor, or -1 if one is not asleep. */
static long count_awakenings(void) {
    long count = 0;
    g_autoptr(GDir) threads = g_dir_open("/proc/self/task", 0, NULL);
    for (const char *thread; (thread = g_dir_read_name(threads));) {
        g_autofree char *path = g_strdup_printf("/proc/self/task/%s/status", thread), *text = NULL;
        if (!g_file_get_contents(path, &text, NULL, NULL) || !strstr(text, "\tsorrel\n")) continue;
        if (!strstr(text, "(sleeping)")) return -1;
        count += strtol(strchr(strstr(text, "voluntary_ctxt_switches"), '\t'), NULL, 10);
    }
    return count;
}

WORK_TEST(idle_workers_fall_asleep_and_stay_so) {
    go_on_working();
    long count;
    do {
        count = count_awakenings();
        g_usleep(100000);
    } while (count < 0 || count != count_awakenings());
    g_usleep(300000);
    assert_int_equal(count_awakenings(), count);
}

static void launch_many(int count) {
    for (int i = 0; i < count; i++) {
        cl_event event;
        assert_cl(enqueue_items(fixture.queue, increment, 64, NULL, &event));
        assert_cl(clReleaseEvent(event));
        if (i % 100 == 0) assert_cl(clFinish(fixture.queue));
    }
    assert_cl(clFinish(fixture.queue));
}

WORK_TEST(memory_stays_flat_over_a_million_launches) {
    launch_many(1000);
    size_t before = mallinfo2().uordblks;
    launch_many(1000000);
    assert_true(mallinfo2().uordblks < before + (1 << 20));
    assert_int_equal(first_int(buffer), 1 + 1000 + 1000000);
}
