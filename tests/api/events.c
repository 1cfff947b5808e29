/* The order of commands, failures, callbacks and profiling. */
#include "api/common.h"

#include <pthread.h>
#include <stdatomic.h>

static cl_event fill_after(cl_command_queue queue, cl_mem buffer, cl_int value, cl_event after) {
    cl_event event;
    assert_cl(clEnqueueFillBuffer(queue, buffer, &value, sizeof value, 0, sizeof value,
                                  after != NULL, after ? &after : NULL, &event));
    return event;
}

#define RELEASE_EVENTS(...) release_events((cl_event[]){__VA_ARGS__, NULL})

static void release_events(const cl_event *events) {
    for (; *events; events++) assert_cl(clReleaseEvent(*events));
}

TEST(an_in_order_queue_lets_nothing_overtake) {
    cl_mem buffer = fixture_buffer(NULL, sizeof(cl_int));
    cl_event gate = new_user_event();
    cl_event first = fill_after(fixture.queue, buffer, 1, gate);
    cl_event second = fill_after(fixture.queue, buffer, 2, NULL);
    assert_int_equal(status_of(second), CL_SUBMITTED);
    assert_cl(clSetUserEventStatus(gate, CL_COMPLETE));
    assert_cl_error(CL_INVALID_OPERATION, clSetUserEventStatus(gate, CL_COMPLETE));
    assert_int_equal(first_int(buffer), 2);
    assert_int_equal(status_of(first), CL_COMPLETE);
    RELEASE_EVENTS(gate, first, second);
    assert_cl(clReleaseMemObject(buffer));
}

TEST(out_of_order_commands_pass_markers_but_not_barriers) {
    cl_command_queue queue = new_queue(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
    cl_mem buffer = fixture_buffer(NULL, sizeof(cl_int));
    cl_event gate = new_user_event();
    cl_event held = fill_after(queue, buffer, 1, gate);
    cl_event marker;
    assert_cl(clEnqueueMarkerWithWaitList(queue, 0, NULL, &marker));
    cl_event passing = fill_after(queue, buffer, 2, NULL);
    assert_cl(clEnqueueBarrierWithWaitList(queue, 0, NULL, NULL));
    cl_event barred = fill_after(queue, buffer, 3, NULL);

    assert_cl(clWaitForEvents(1, &passing));
    assert_int_equal(first_int(buffer), 2);
    assert_int_equal(status_of(marker), CL_SUBMITTED);
    assert_int_equal(status_of(barred), CL_SUBMITTED);
    assert_cl(clSetUserEventStatus(gate, CL_COMPLETE));
    assert_cl(clFinish(queue));
    assert_int_equal(first_int(buffer), 3);
    assert_int_equal(status_of(marker), CL_COMPLETE);
    RELEASE_EVENTS(gate, held, marker, passing, barred);
    assert_cl(clReleaseMemObject(buffer));
    assert_cl(clReleaseCommandQueue(queue));
}

static cl_int end_long_chain(cl_mem buffer, cl_int gate_status) {
    enum { LENGTH = 100000 };
    cl_event gate = new_user_event();
    cl_event last = fill_after(fixture.queue, buffer, 1, gate);
    for (cl_int i = 2; i <= LENGTH; i++) {
        cl_event previous = last;
        last = fill_after(fixture.queue, buffer, i, previous);
        RELEASE_EVENTS(previous);
    }
    assert_cl(clSetUserEventStatus(gate, gate_status));
    cl_int status = clWaitForEvents(1, &last);
    RELEASE_EVENTS(gate, last);
    return status;
}

TEST(success_and_failure_pass_down_long_chains) {
    cl_mem buffer = fixture_buffer(NULL, sizeof(cl_int));
    assert_cl_error(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, end_long_chain(buffer, -1));
    assert_int_equal(first_int(buffer), 0);
    assert_cl(end_long_chain(buffer, CL_COMPLETE));
    assert_int_equal(first_int(buffer), 100000);
    assert_cl(clReleaseMemObject(buffer));
}

TEST(a_blocking_read_after_a_failed_event_reads_nothing) {
    cl_mem buffer = fixture_buffer(NULL, sizeof(cl_int));
    cl_event gate = new_user_event();
    cl_int value = 7;
    assert_cl(clSetUserEventStatus(gate, -5));
    assert_cl_error(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST,
                    clEnqueueReadBuffer(fixture.queue, buffer, CL_TRUE, 0, sizeof value, &value, 1,
                                        &gate, NULL));
    assert_int_equal(value, 7);
    RELEASE_EVENTS(gate);
    assert_cl(clReleaseMemObject(buffer));
}

static void push_status(G_GNUC_UNUSED cl_event event, cl_int status, void *statuses) {
    g_async_queue_push(statuses, GINT_TO_POINTER(status + 100));
}

TEST(callbacks_run_once_for_each_status) {
    g_autoptr(GAsyncQueue) statuses = g_async_queue_new();
    cl_mem buffer = fixture_buffer(NULL, sizeof(cl_int));
    cl_event gate = new_user_event();
    cl_event event = fill_after(fixture.queue, buffer, 1, gate);
    for (cl_int status = CL_COMPLETE; status <= CL_SUBMITTED; status++)
        assert_cl(clSetEventCallback(event, status, push_status, statuses));
    RELEASE_EVENTS(event);
    assert_int_equal(g_async_queue_length(statuses), 1);
    assert_cl(clSetUserEventStatus(gate, CL_COMPLETE));
    /* The specification leaves their order open, and the pool may run two at once. */
    int seen = 0;
    for (int i = 0; i < 3; i++) seen |= 1 << (GPOINTER_TO_INT(g_async_queue_pop(statuses)) - 100);
    assert_int_equal(seen, 1 << CL_SUBMITTED | 1 << CL_RUNNING | 1 << CL_COMPLETE);
    RELEASE_EVENTS(gate);
    assert_cl(clReleaseMemObject(buffer));
}

static void count_call(G_GNUC_UNUSED cl_event event, G_GNUC_UNUSED cl_int status, void *calls) {
    ++*(int *)calls;
}

TEST(an_event_takes_a_million_callbacks) {
    enum { COUNT = 1000000 };
    cl_event gate = new_user_event();
    int calls = 0;
    for (int i = 0; i < COUNT; i++)
        assert_cl(clSetEventCallback(gate, CL_COMPLETE, count_call, &calls));
    assert_cl(clSetUserEventStatus(gate, CL_COMPLETE));
    assert_int_equal(calls, COUNT);
    RELEASE_EVENTS(gate);
}

typedef struct Relay {
    int left;
    cl_event done;
} Relay;

static void pass_on(cl_event event, G_GNUC_UNUSED cl_int status, void *data) {
    Relay *relay = data;
    clReleaseEvent(event);
    if (--relay->left == 0) {
        clSetUserEventStatus(relay->done, CL_COMPLETE);
        return;
    }
    clEnqueueMarkerWithWaitList(fixture.queue, 0, NULL, &event);
    clSetEventCallback(event, CL_COMPLETE, pass_on, relay);
}

TEST(callbacks_that_set_off_each_other_do_not_nest) {
    Relay relay = {100000, new_user_event()};
    pass_on(new_user_event(), CL_COMPLETE, &relay);
    assert_cl(clWaitForEvents(1, &relay.done));
    assert_int_equal(relay.left, 0);
    RELEASE_EVENTS(relay.done);
}

static GMutex held_by_application;

static void lock_and_open(G_GNUC_UNUSED cl_event event, cl_int status, void *gate) {
    g_mutex_lock(&held_by_application);
    g_mutex_unlock(&held_by_application);
    clSetUserEventStatus(gate, status);
}

TEST(opening_a_gate_runs_no_callback_of_a_transfer_behind_it) {
    cl_event gate = new_user_event(), called = new_user_event(), write;
    cl_int value = 7;
    cl_mem buffer = fixture_buffer(NULL, sizeof value);
    assert_cl(clEnqueueWriteBuffer(fixture.queue, buffer, CL_FALSE, 0, sizeof value, &value, 1,
                                   &gate, &write));
    assert_cl(clSetEventCallback(write, CL_COMPLETE, lock_and_open, called));
    g_mutex_lock(&held_by_application);
    assert_cl(clSetUserEventStatus(gate, CL_COMPLETE));
    g_mutex_unlock(&held_by_application);
    assert_cl(clWaitForEvents(1, &called));
    assert_int_equal(first_int(buffer), 7);
    assert_cl(clReleaseEvent(gate) | clReleaseEvent(called) | clReleaseEvent(write) |
              clReleaseMemObject(buffer));
}

TEST(profiling_times_rise_on_the_host_clock) {
    cl_command_queue queue = new_queue(CL_QUEUE_PROFILING_ENABLE);
    cl_mem buffer = fixture_buffer(NULL, sizeof(cl_int));
    for (int gated = 0; gated < 2; gated++) {
        cl_ulong times[7];
        cl_event gate = new_user_event();
        assert_cl(clGetHostTimer(fixture.device, &times[0]));
        cl_event event = fill_after(queue, buffer, 1, gated ? gate : NULL);
        assert_cl(clSetUserEventStatus(gate, CL_COMPLETE));
        assert_cl(clFinish(queue));
        assert_cl(clGetHostTimer(fixture.device, &times[6]));
        for (int i = 0; i < 5; i++)
            assert_cl(clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_QUEUED + i, sizeof *times,
                                              &times[1 + i], NULL));
        for (int i = 0; i < 6; i++) assert_true(times[i] <= times[i + 1]);
        assert_cl_error(
            CL_PROFILING_INFO_NOT_AVAILABLE,
            clGetEventProfilingInfo(gate, CL_PROFILING_COMMAND_END, sizeof *times, times, NULL));
        RELEASE_EVENTS(gate, event);
    }
    assert_cl(clReleaseMemObject(buffer));
    assert_cl(clReleaseCommandQueue(queue));
}

enum { THREADS = 6, ROUNDS = 300, LARGE_COUNT = 1 << 18 };

typedef struct Crowd {
    cl_command_queue shared_queue;
    int unguarded_count; /* Only the shared queue's order protects it. */
    atomic_int errors;
} Crowd;

static void count(void *argument) { (*(Crowd **)argument)->unguarded_count++; }

/* Each round is a large fill on a queue of its own, then a count on the shared one, then a read. */
static void *work_in_crowd(void *data) {
    Crowd *crowd = data;
    cl_command_queue queue = clCreateCommandQueue(fixture.context, fixture.device,
                                                  CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, NULL);
    cl_mem buffer = clCreateBuffer(fixture.context, 0, LARGE_COUNT * sizeof(int), NULL, NULL);
    for (int round = 1; round <= ROUNDS; round++) {
        cl_event gate = clCreateUserEvent(fixture.context, NULL);
        cl_event filled;
        cl_event counted;
        int value = 0;
        size_t offset = round * 7919 % LARGE_COUNT * sizeof value;
        cl_int status =
            clEnqueueFillBuffer(queue, buffer, &round, sizeof round, 0, LARGE_COUNT * sizeof round,
                                round % 2, round % 2 ? &gate : NULL, &filled);
        status |= clEnqueueNativeKernel(crowd->shared_queue, count, (void *)&crowd, sizeof crowd, 0,
                                        NULL, NULL, 1, &filled, &counted);
        status |= clSetUserEventStatus(gate, CL_COMPLETE);
        status |= clEnqueueReadBuffer(queue, buffer, CL_TRUE, offset, sizeof value, &value, 1,
                                      &counted, NULL);
        status |= clReleaseEvent(gate) | clReleaseEvent(filled) | clReleaseEvent(counted);
        crowd->errors += status != CL_SUCCESS || value != round;
    }
    clReleaseMemObject(buffer);
    clReleaseCommandQueue(queue);
    return NULL;
}

TEST(many_threads_share_queues_and_the_pool) {
    fixture_needs_cpu();
    Crowd crowd = {.shared_queue = fixture.queue};
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, work_in_crowd, &crowd), 0);
    for (int i = 0; i < THREADS; i++) pthread_join(threads[i], NULL);
    assert_int_equal(crowd.errors, 0);
    assert_int_equal(crowd.unguarded_count, THREADS * ROUNDS);
}
