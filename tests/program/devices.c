/* Each device of a program has its own build. The devices here are the CPU and its two halves. */
#include "program/common.h"

enum { WHOLE, LEFT, RIGHT, DEVICE_COUNT };

static cl_device_id devices[DEVICE_COUNT];
static cl_command_queue queues[DEVICE_COUNT];

static cl_int build_for(int device, cl_program program, const char *options) {
    return clBuildProgram(program, 1, &devices[device], options, NULL, NULL);
}

/* Makes the fixture's helpers work on this device. */
static void turn_to(int device) {
    fixture.device = devices[device];
    fixture.queue = queues[device];
}

static int run_on(int device, cl_program program) {
    turn_to(device);
    return run_program(program);
}

static cl_int status_for(int device, cl_program program) {
    cl_build_status status;
    assert_cl(clGetProgramBuildInfo(program, devices[device], CL_PROGRAM_BUILD_STATUS,
                                    sizeof status, &status, NULL));
    return status;
}

TEST(each_device_keeps_its_options_and_its_log) {
    cl_program program = source_program(STORING("X"));
    assert_cl(build_for(LEFT, program, "-DX=1") | build_for(RIGHT, program, "-DX=2"));
    assert_int_equal(status_for(WHOLE, program), CL_BUILD_NONE);
    assert_cl_error(CL_BUILD_PROGRAM_FAILURE, build_for(WHOLE, program, ""));
    assert_int_equal(status_for(WHOLE, program), CL_BUILD_ERROR);
    assert_int_equal(run_on(LEFT, program), 1);
    assert_int_equal(run_on(RIGHT, program), 2);
    g_autofree char *log = fixture_build_log(program);
    assert_string_equal(log, "");

    cl_kernel kernel = clCreateKernel(program, "run", NULL);
    assert_cl_error(CL_INVALID_PROGRAM_EXECUTABLE,
                    clEnqueueTask(queues[WHOLE], kernel, 0, NULL, NULL));
    assert_cl(clReleaseKernel(kernel) | clReleaseProgram(program));
}

TEST(each_device_keeps_its_binary) {
    cl_program program = source_program(STORING("X"));
    assert_cl(build_for(LEFT, program, "-DX=1") | build_for(RIGHT, program, "-DX=2"));
    size_t sizes[DEVICE_COUNT];
    assert_cl(clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof sizes, sizes, NULL));
    assert_int_equal(sizes[WHOLE], 0);
    g_autofree unsigned char *left = g_malloc(sizes[LEFT]), *right = g_malloc(sizes[RIGHT]);
    const unsigned char *binaries[] = {NULL, left, right};
    assert_cl(clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof binaries, binaries, NULL));
    assert_cl(clReleaseProgram(program));

    program = clCreateProgramWithBinary(fixture.context, 2, &devices[LEFT], &sizes[LEFT],
                                        &binaries[LEFT], NULL, NULL);
    assert_cl(clBuildProgram(program, 0, NULL, NULL, NULL, NULL));
    assert_int_equal(run_on(LEFT, program), 1);
    assert_int_equal(run_on(RIGHT, program), 2);
    assert_cl(clReleaseProgram(program));
}

static void compile_for(int device, cl_program program, const char *options) {
    assert_cl(clCompileProgram(program, 1, &devices[device], options, 0, NULL, NULL, NULL, NULL));
}

TEST(a_link_takes_each_devices_own_objects) {
    cl_program parts[] = {source_program("int f(void);" STORING("f()")),
                          source_program("int f(void) { return X; }")};
    compile_for(LEFT, parts[0], "");
    compile_for(RIGHT, parts[0], "");
    compile_for(LEFT, parts[1], "-DX=3");
    cl_int status;
    assert_null(clLinkProgram(fixture.context, 0, NULL, NULL, 2, parts, NULL, NULL, &status));
    assert_cl_error(CL_INVALID_OPERATION, status);

    compile_for(RIGHT, parts[1], "-DX=4");
    cl_program program = clLinkProgram(fixture.context, 0, NULL, NULL, 2, parts, NULL, NULL, NULL);
    assert_int_equal(status_for(WHOLE, program), CL_BUILD_NONE);
    assert_int_equal(run_on(LEFT, program), 3);
    assert_int_equal(run_on(RIGHT, program), 4);
    assert_cl(clReleaseProgram(program) | clReleaseProgram(parts[0]) | clReleaseProgram(parts[1]));
}

TEST(a_sub_device_falls_back_on_its_parents_build) {
    cl_program program = source_program(STORING("X"));
    assert_cl(build_for(WHOLE, program, "-DX=5") | build_for(LEFT, program, "-DX=6"));
    assert_int_equal(run_on(LEFT, program), 6);
    assert_int_equal(run_on(RIGHT, program), 5);
    assert_int_equal(status_for(RIGHT, program), CL_BUILD_SUCCESS);
    assert_cl(clReleaseProgram(program));
}

TEST(a_kernel_may_differ_in_all_but_its_arguments) {
    cl_program program =
        source_program("__attribute__((reqd_work_group_size(N, 1, 1))) kernel void sized(void) {}\n"
                       "kernel void typed(T value) {}");
    assert_cl(build_for(LEFT, program, "-DN=1 -DT=int") |
              build_for(RIGHT, program, "-DN=2 -DT=long"));
    cl_int status;
    assert_null(clCreateKernel(program, "typed", &status));
    assert_cl_error(CL_INVALID_KERNEL_DEFINITION, status);
    cl_kernel kernel;
    assert_cl(clCreateKernelsInProgram(program, 1, &kernel, NULL));
    size_t size;
    assert_cl(clGetKernelWorkGroupInfo(kernel, devices[RIGHT], CL_KERNEL_WORK_GROUP_SIZE,
                                       sizeof size, &size, NULL));
    assert_int_equal(size, 2);
    assert_cl(clEnqueueTask(queues[LEFT], kernel, 0, NULL, NULL));
    assert_cl_error(CL_INVALID_WORK_GROUP_SIZE,
                    clEnqueueTask(queues[RIGHT], kernel, 0, NULL, NULL));
    assert_cl(clFinish(queues[LEFT]) | clReleaseKernel(kernel) | clReleaseProgram(program));
}

static int open_devices(void **state) {
    fixture_open(state);
    fixture_close(state);
    devices[WHOLE] = fixture.device;
    const cl_device_partition_property halves[] = {CL_DEVICE_PARTITION_EQUALLY, 1, 0};
    assert_cl(clCreateSubDevices(devices[WHOLE], halves, 2, &devices[LEFT], NULL));
    fixture.context = clCreateContext(NULL, DEVICE_COUNT, devices, NULL, NULL, NULL);
    for (int i = 0; i < DEVICE_COUNT; i++)
        queues[i] = clCreateCommandQueue(fixture.context, devices[i], 0, NULL);
    return 0;
}

static int close_devices(void **state G_GNUC_UNUSED) {
    for (int i = 0; i < DEVICE_COUNT; i++)
        assert_cl(clReleaseCommandQueue(queues[i]) | clReleaseDevice(devices[i]));
    return clReleaseContext(fixture.context);
}

int main(void) {
    g_setenv("SORREL_THREADS", "2", true);
    return registry_run("*", open_devices, close_devices);
}
