/* cl_khr_command_buffer, with the prototypes of revision 0.9.8. */
#include "api/common.h"

#include <CL/cl_ext.h>

#define FUNCTION(Type, name) \
    ((Type)clGetExtensionFunctionAddressForPlatform(fixture.platform, #name))
#define CALL(name) FUNCTION(name##_fn, name)

typedef cl_int (*RecordFill)(cl_command_buffer_khr, cl_command_queue, const cl_properties *, cl_mem,
                             const void *, size_t, size_t, size_t, cl_uint,
                             const cl_sync_point_khr *, cl_sync_point_khr *,
                             cl_mutable_command_khr *);

static cl_int record_launch(cl_command_buffer_khr commands, cl_kernel kernel,
                            cl_sync_point_khr after) {
    return CALL(clCommandNDRangeKernelKHR)(commands, NULL, NULL, kernel, 1, NULL, &(size_t){64},
                                           NULL, 1, &after, NULL, NULL);
}

TEST(recorded_commands_replay_with_the_arguments_of_then) {
    cl_mem buffer = fixture_buffer(NULL, 64 * sizeof(cl_int));
    cl_mem other = fixture_buffer(NULL, 64 * sizeof(cl_int));
    cl_kernel kernel = new_increment(buffer);
    cl_command_buffer_khr commands = CALL(clCreateCommandBufferKHR)(1, &fixture.queue, NULL, NULL);
    cl_sync_point_khr filled;
    assert_cl(FUNCTION(RecordFill, clCommandFillBufferKHR)(
        commands, NULL, NULL, other, &(cl_int){10}, 4, 0, 4, 0, NULL, &filled, NULL));
    assert_cl_error(CL_INVALID_SYNC_POINT_WAIT_LIST_KHR,
                    record_launch(commands, kernel, filled + 1));
    assert_cl(record_launch(commands, kernel, filled));
    fixture_arguments(kernel, VALUE(other));
    assert_cl(record_launch(commands, kernel, filled));
    assert_cl_error(CL_INVALID_OPERATION,
                    CALL(clEnqueueCommandBufferKHR)(0, NULL, commands, 0, NULL, NULL));
    assert_cl(CALL(clFinalizeCommandBufferKHR)(commands));
    assert_cl_error(CL_INVALID_OPERATION, record_launch(commands, kernel, filled));
    assert_cl(clReleaseKernel(kernel));

    for (int i = 0; i < 50; i++)
        assert_cl(CALL(clEnqueueCommandBufferKHR)(0, NULL, commands, 0, NULL, NULL));
    assert_cl(CALL(clReleaseCommandBufferKHR)(commands));
    assert_int_equal(first_int(buffer), 50);
    assert_int_equal(first_int(other), 11);
    assert_cl(clReleaseMemObject(buffer) | clReleaseMemObject(other));
}
