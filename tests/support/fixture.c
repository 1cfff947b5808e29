#include "support/fixture.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

Fixture fixture;

enum { SKIPPED = 77 };

static pid_t folder_owner;

/* The loader reads its environment once, at the first call, so this cannot wait for a set-up. */
__attribute__((constructor)) static void isolate_process(void) {
    g_autoptr(GError) error = NULL;
    fixture.folder = g_dir_make_tmp("sorrel-test-XXXXXX", &error);
    g_assert_no_error(error);
    folder_owner = getpid();

    const char *library = getenv("SORREL_TEST_LIBRARY");
    fixture.library = library ? library : BUILD_DIR "/libsorrel.so";
    g_autofree char *icd = g_build_filename(fixture.folder, "tested.icd", NULL);
    g_file_set_contents_full(icd, fixture.library, -1, G_FILE_SET_CONTENTS_NONE, 0600, &error);
    g_assert_no_error(error);

    g_autofree char *vendors = g_strconcat(fixture.folder, "/", NULL);
    setenv("OCL_ICD_VENDORS", vendors, true);
    unsetenv("OCL_ICD_FILENAMES");
    setenv("XDG_CACHE_HOME", fixture.folder, true);
    cmocka_set_test_filter(getenv("SORREL_TEST_FILTER"));
}

static int remove_entry(const char *path, const struct stat *status G_GNUC_UNUSED,
                        int kind G_GNUC_UNUSED, struct FTW *place G_GNUC_UNUSED) {
    return remove(path);
}

__attribute__((destructor)) static void remove_folder(void) {
    enum { OPEN_FOLDERS = 8 };
    /* A forked child leaves it to its parent. */
    if (getpid() != folder_owner) return;
    g_autofree char *perf_map = g_strdup_printf("/tmp/perf-%d.map", folder_owner);
    unlink(perf_map); /* Left by programs built with -g. */
    nftw(fixture.folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

int fixture_open(void **state G_GNUC_UNUSED) {
    cl_int status;
    assert_cl(clGetPlatformIDs(1, &fixture.platform, NULL));
    assert_cl(clGetDeviceIDs(fixture.platform, CL_DEVICE_TYPE_DEFAULT, 1, &fixture.device, NULL));
    const char *wanted = getenv("SORREL_DEVICES");
    if (wanted && g_str_has_prefix(wanted, "gpu") && !fixture_is_gpu()) {
        print_message("There is no GPU to test.\n");
        exit(SKIPPED);
    }
    fixture.context = clCreateContext(NULL, 1, &fixture.device, NULL, NULL, &status);
    assert_cl(status);
    fixture.queue = clCreateCommandQueue(fixture.context, fixture.device, 0, &status);
    assert_cl(status);
    return 0;
}

int fixture_close(void **state G_GNUC_UNUSED) {
    assert_cl(clReleaseCommandQueue(fixture.queue));
    assert_cl(clReleaseContext(fixture.context));
    return 0;
}

void fixture_expect(cl_int expected, cl_int status, const char *call, const char *file, int line) {
    if (status == expected) return;
    print_error("%s gave %d, not %d\n", call, status, expected);
    _fail(file, line);
}

char *fixture_build_log(cl_program program) {
    size_t size = 0;
    assert_cl(clGetProgramBuildInfo(program, fixture.device, CL_PROGRAM_BUILD_LOG, 0, NULL, &size));
    char *log = g_malloc(size);
    assert_cl(
        clGetProgramBuildInfo(program, fixture.device, CL_PROGRAM_BUILD_LOG, size, log, NULL));
    return log;
}

GBytes *fixture_binary(cl_program program) {
    size_t size;
    assert_cl(clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL));
    void *data = g_malloc(size);
    assert_cl(clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof data, &data, NULL));
    return g_bytes_new_take(data, size);
}

cl_program fixture_program(const char *source, const char *options) {
    cl_int status;
    cl_program program = clCreateProgramWithSource(fixture.context, 1, &source, NULL, &status);
    assert_cl(status);
    g_autofree char *all =
        g_strjoin(" ", options ? options : "", getenv("SORREL_TEST_OPTIONS"), NULL);
    status = clBuildProgram(program, 0, NULL, all, NULL, NULL);
    if (status != CL_SUCCESS) {
        g_autofree char *log = fixture_build_log(program);
        g_printerr("%s\n", log);
    }
    assert_cl(status);
    return program;
}

cl_kernel fixture_kernel(const char *source, const char *options, const char *name) {
    cl_int status;
    cl_program program = fixture_program(source, options);
    cl_kernel kernel = clCreateKernel(program, name, &status);
    assert_cl(status);
    assert_cl(clReleaseProgram(program));
    return kernel;
}

cl_mem fixture_buffer(const void *data, size_t size) {
    cl_int status;
    cl_mem buffer = clCreateBuffer(fixture.context, CL_MEM_READ_WRITE, size, NULL, &status);
    assert_cl(status);
    g_autofree void *zeros = data ? NULL : g_malloc0(size);
    assert_cl(clEnqueueWriteBuffer(fixture.queue, buffer, CL_TRUE, 0, size, data ? data : zeros, 0,
                                   NULL, NULL));
    return buffer;
}

void fixture_read(cl_mem buffer, void *data, size_t size) {
    assert_cl(clEnqueueReadBuffer(fixture.queue, buffer, CL_TRUE, 0, size, data, 0, NULL, NULL));
}

void fixture_set_arguments(cl_kernel kernel, const FixtureArgument *arguments, size_t count) {
    for (cl_uint i = 0; i < count; i++)
        assert_cl(clSetKernelArg(kernel, i, arguments[i].size, arguments[i].value));
}

cl_uint fixture_dimensions(const FixtureRange *range) {
    cl_uint dimensions = 1;
    while (dimensions < G_N_ELEMENTS(range->global) && range->global[dimensions]) dimensions++;
    return dimensions;
}

void fixture_launch_range(cl_kernel kernel, const FixtureRange *range) {
    cl_event event;
    assert_cl(clEnqueueNDRangeKernel(fixture.queue, kernel, fixture_dimensions(range),
                                     range->offset, range->global,
                                     range->local[0] ? range->local : NULL, 0, NULL, &event));
    assert_cl(clWaitForEvents(1, &event));
    assert_cl(clReleaseEvent(event));
}

bool fixture_is_gpu(void) {
    cl_device_type type;
    assert_cl(clGetDeviceInfo(fixture.device, CL_DEVICE_TYPE, sizeof type, &type, NULL));
    return type == CL_DEVICE_TYPE_GPU;
}

size_t fixture_sub_group_size(void) {
    size_t size;
    assert_cl(clGetDeviceInfo(fixture.device, CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_MULTIPLE,
                              sizeof size, &size, NULL));
    return size;
}
