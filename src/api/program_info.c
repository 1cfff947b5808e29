#include "api/entry.h"
#include "api/info.h"
#include "core/programs/program.h"

#include <string.h>

static cl_int devices(InfoRequest request, const Program *program) {
    TRY(info_reserve(request, program->device_count * sizeof(Device *)));
    Device **list = request.value;
    for (cl_uint i = 0; list && i < program->device_count; i++)
        list[i] = program->targets[i].device;
    return CL_SUCCESS;
}

static cl_int binary_sizes(InfoRequest request, Program *program) {
    TRY(info_reserve(request, program->device_count * sizeof(size_t)));
    size_t *sizes = request.value;
    for (cl_uint i = 0; sizes && i < program->device_count; i++) {
        BUILD_REFERENCE build = program_serving_build(program, program->targets[i].device, NULL);
        sizes[i] = build->binary.size;
    }
    return CL_SUCCESS;
}

/* The value is an array of the application's buffers, where NULL skips a device. */
static cl_int binaries(InfoRequest request, Program *program) {
    TRY(info_reserve(request, program->device_count * sizeof(unsigned char *)));
    unsigned char **buffers = request.value;
    for (cl_uint i = 0; buffers && i < program->device_count; i++) {
        BUILD_REFERENCE build = program_serving_build(program, program->targets[i].device, NULL);
        if (buffers[i] && build->binary.size)
            memcpy(buffers[i], build->binary.data, build->binary.size);
    }
    return CL_SUCCESS;
}

static cl_int kernel_names(InfoRequest request, const Executable *executable) {
    uint32_t count = executable_kernel_count(executable);
    if (count == 0) return info_string(request, "");
    size_t size = 0;
    for (uint32_t i = 0; i < count; i++) size += strlen(executable_kernel(executable, i)->name) + 1;
    TRY(info_reserve(request, size));
    char *next = request.value;
    for (uint32_t i = 0; next && i < count; i++) {
        next = stpcpy(next, executable_kernel(executable, i)->name);
        if (i + 1 < count) *next++ = ';';
    }
    return CL_SUCCESS;
}

static cl_int executable_info(InfoRequest request, Program *program, cl_uint name) {
    BUILD_REFERENCE build = program_first_executable_build(program);
    REQUIRE(build, CL_INVALID_PROGRAM_EXECUTABLE, "the program has not been built");
    switch (name) {
    case CL_PROGRAM_NUM_KERNELS:
        return INFO_VALUE(request, size_t, executable_kernel_count(build->executable));
    case CL_PROGRAM_KERNEL_NAMES: return kernel_names(request, build->executable);
    default: return INFO_VALUE(request, cl_bool, CL_FALSE);
    }
}

cl_int clGetProgramInfo(cl_program program, cl_program_info name, size_t size, void *value,
                        size_t *size_ret) {
    ENTER(program, OBJECT_PROGRAM);
    InfoRequest request = {size, value, size_ret};
    switch (name) {
    case CL_PROGRAM_REFERENCE_COUNT: return INFO_VALUE(request, cl_uint, program->object.handles);
    case CL_PROGRAM_CONTEXT: return INFO_VALUE(request, cl_context, program->object.context);
    case CL_PROGRAM_NUM_DEVICES: return INFO_VALUE(request, cl_uint, program->device_count);
    case CL_PROGRAM_DEVICES: return devices(request, program);
    case CL_PROGRAM_SOURCE:
        return program->origin == ORIGIN_SOURCE
                   ? info_bytes(request, program->input, program->input_size + 1)
                   : info_string(request, "");
    case CL_PROGRAM_IL:
        return info_bytes(request, program->input,
                          program->origin == ORIGIN_IL ? program->input_size : 0);
    case CL_PROGRAM_BINARY_SIZES: return binary_sizes(request, program);
    case CL_PROGRAM_BINARIES: return binaries(request, program);
    case CL_PROGRAM_NUM_KERNELS:
    case CL_PROGRAM_KERNEL_NAMES:
    case CL_PROGRAM_SCOPE_GLOBAL_CTORS_PRESENT:
    case CL_PROGRAM_SCOPE_GLOBAL_DTORS_PRESENT: return executable_info(request, program, name);
    default: return info_unknown(name);
    }
}

cl_int clGetProgramBuildInfo(cl_program program, cl_device_id device, cl_program_build_info name,
                             size_t size, void *value, size_t *size_ret) {
    ENTER(program, OBJECT_PROGRAM);
    REQUIRE(program_target(program, device), CL_INVALID_DEVICE,
            "the device is not one of the program's");
    InfoRequest request = {size, value, size_ret};
    bool building;
    BUILD_REFERENCE build = program_serving_build(program, device, &building);
    switch (name) {
    case CL_PROGRAM_BUILD_STATUS:
        return INFO_VALUE(request, cl_build_status,
                          building ? CL_BUILD_IN_PROGRESS : build->status);
    case CL_PROGRAM_BUILD_OPTIONS:
        return info_string(request, build->options ? build->options : "");
    case CL_PROGRAM_BUILD_LOG: return info_string(request, build->log ? build->log : "");
    case CL_PROGRAM_BINARY_TYPE: return INFO_VALUE(request, cl_program_binary_type, build->type);
    case CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE:
        return INFO_VALUE(request, size_t,
                          build->executable ? executable_variables_size(build->executable) : 0);
    default: return info_unknown(name);
    }
}
