/* Queries, contexts, errors in words, and sub-devices. */
#include "api/common.h"

#include <string.h>

TEST(queries_give_exact_sizes_and_write_no_more) {
    char text[128];
    size_t size;
    memset(text, '#', sizeof text);
    assert_cl(clGetDeviceInfo(fixture.device, CL_DEVICE_VERSION, 0, NULL, &size));
    assert_cl_error(CL_INVALID_VALUE,
                    clGetDeviceInfo(fixture.device, CL_DEVICE_VERSION, size - 1, text, NULL));
    assert_int_equal(text[0], '#');
    assert_cl(clGetDeviceInfo(fixture.device, CL_DEVICE_VERSION, sizeof text, text, NULL));
    assert_true(g_str_has_prefix(text, "OpenCL 3.1 "));
    assert_int_equal(strlen(text) + 1, size);
    assert_int_equal(text[size], '#');
    assert_cl_error(CL_INVALID_VALUE, clGetDeviceInfo(fixture.device, 0, 0, NULL, &size));
}

TEST(extensions_agree_with_their_versions_and_fit_small_buffers) {
    char text[2048];
    cl_name_version list[128];
    size_t size;
    assert_cl(clGetDeviceInfo(fixture.device, CL_DEVICE_EXTENSIONS, sizeof text, text, NULL));
    assert_cl(clGetDeviceInfo(fixture.device, CL_DEVICE_EXTENSIONS_WITH_VERSION, sizeof list, list,
                              &size));
    g_auto(GStrv) names = g_strsplit(text, " ", 0);
    assert_int_equal(g_strv_length(names), size / sizeof *list);
    for (size_t i = 0; names[i]; i++) assert_string_equal(names[i], list[i].name);
}

TEST(the_numeric_language_version_is_that_of_the_string) {
    enum { OPENCL_C_NUMERIC_VERSION_KHR = 0x105F };
    char text[64];
    cl_version version;
    assert_cl(clGetDeviceInfo(fixture.device, CL_DEVICE_OPENCL_C_VERSION, sizeof text, text, NULL));
    assert_cl(clGetDeviceInfo(fixture.device, OPENCL_C_NUMERIC_VERSION_KHR, sizeof version,
                              &version, NULL));
    g_autofree char *prefix =
        g_strdup_printf("OpenCL C %u.%u ", CL_VERSION_MAJOR(version), CL_VERSION_MINOR(version));
    assert_true(g_str_has_prefix(text, prefix));
}

static void keep_message(const char *message, G_GNUC_UNUSED const void *details,
                         G_GNUC_UNUSED size_t size, void *kept) {
    g_string_assign(kept, message);
}

TEST(errors_reach_the_context_in_words) {
    g_autoptr(GString) message = g_string_new(NULL);
    cl_context context = clCreateContext(NULL, 1, &fixture.device, keep_message, message, NULL);
    cl_command_queue queue = clCreateCommandQueue(context, fixture.device, 0, NULL);
    cl_mem buffer = clCreateBuffer(context, 0, 100, NULL, NULL);
    char bytes[16];
    assert_cl_error(CL_INVALID_VALUE,
                    clEnqueueReadBuffer(queue, buffer, CL_TRUE, 90, 16, bytes, 0, NULL, NULL));
    assert_string_equal(
        message->str,
        "clEnqueueReadBuffer: 16 bytes at offset 90 do not fit a buffer of 100 (error -30)");
    assert_cl_error(CL_INVALID_CONTEXT, clEnqueueReadBuffer(fixture.queue, buffer, CL_TRUE, 0, 16,
                                                            bytes, 0, NULL, NULL));
    assert_cl(clReleaseMemObject(buffer));
    assert_cl(clReleaseCommandQueue(queue));
    assert_cl(clReleaseContext(context));
}

static void note_context(G_GNUC_UNUSED cl_context context, void *log) {
    g_string_append(log, "context ");
}

static void note_memory(G_GNUC_UNUSED cl_mem memory, void *log) { g_string_append(log, "memory "); }

TEST(objects_keep_their_context_alive) {
    g_autoptr(GString) log = g_string_new(NULL);
    cl_context context = clCreateContextFromType(NULL, CL_DEVICE_TYPE_CPU, NULL, NULL, NULL);
    cl_mem buffer = clCreateBuffer(context, 0, 1, NULL, NULL);
    assert_cl(clSetContextDestructorCallback(context, note_context, log));
    assert_cl(clSetMemObjectDestructorCallback(buffer, note_memory, log));
    assert_cl(clReleaseContext(context));
    assert_cl_error(CL_INVALID_CONTEXT, clReleaseContext(context));
    assert_string_equal(log->str, "");
    assert_cl(clReleaseMemObject(buffer));
    assert_string_equal(log->str, "memory context ");
}

TEST(sub_devices_work_side_by_side) {
    fixture_needs_cpu();
    enum { SIZE = 8 << 20 };
    cl_uint cores;
    assert_cl(
        clGetDeviceInfo(fixture.device, CL_DEVICE_MAX_COMPUTE_UNITS, sizeof cores, &cores, NULL));
    cl_device_partition_property request[] = {CL_DEVICE_PARTITION_BY_COUNTS, cores / 2,
                                              cores - cores / 2, 0, 0};
    cl_device_id parts[2];
    cl_int status = clCreateSubDevices(fixture.device, request, 2, parts, NULL);
    assert_cl_error(cores > 1 ? CL_SUCCESS : CL_INVALID_VALUE, status);
    if (cores == 1) return;

    cl_context context = clCreateContext(NULL, 2, parts, NULL, NULL, NULL);
    g_autofree char *bytes = g_malloc0(2 * SIZE);
    cl_command_queue queues[2];
    for (int i = 0; i < 2; i++) {
        assert_cl(
            clGetDeviceInfo(parts[i], CL_DEVICE_MAX_COMPUTE_UNITS, sizeof cores, &cores, NULL));
        assert_int_equal(cores, request[1 + i]);
        queues[i] = clCreateCommandQueue(context, parts[i], 0, NULL);
        assert_cl(clReleaseDevice(parts[i]));
        assert_cl(
            clEnqueueSVMMemFill(queues[i], bytes + i * SIZE, &"ab"[i], 1, SIZE, 0, NULL, NULL));
    }
    for (int i = 0; i < 2; i++) {
        assert_cl(clFinish(queues[i]));
        assert_cl(clReleaseCommandQueue(queues[i]));
    }
    size_t wrong = 0;
    for (size_t i = 0; i < 2 * SIZE; i++) wrong += bytes[i] != "ab"[i / SIZE];
    assert_int_equal(wrong, 0);
    assert_cl(clReleaseContext(context));
}

TEST(absent_features_say_so) {
    cl_int status;
    assert_null(clCreatePipe(fixture.context, 0, 4, 4, NULL, &status));
    assert_cl_error(CL_INVALID_OPERATION, status);
    cl_queue_properties on_device[] = {
        CL_QUEUE_PROPERTIES, CL_QUEUE_ON_DEVICE | CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, 0};
    assert_null(
        clCreateCommandQueueWithProperties(fixture.context, fixture.device, on_device, &status));
    assert_cl_error(CL_INVALID_QUEUE_PROPERTIES, status);
}
