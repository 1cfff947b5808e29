/* The entry points that create programs. */
#include "api/program.h"

#include "abi/protocol.h"
#include "core/context.h"
#include "core/programs/program_build.h"

#include <spirv/unified1/spirv.h>
#include <stdlib.h>
#include <string.h>

cl_int check_devices_in_context(const Context *context, cl_uint count,
                                const cl_device_id *devices) {
    REQUIRE(!devices == !count, CL_INVALID_VALUE, "device_list and num_devices disagree");
    for (cl_uint i = 0; i < count; i++)
        REQUIRE(context_has_device(context, devices[i]), CL_INVALID_DEVICE,
                "device %u is not in the context", i);
    return CL_SUCCESS;
}

static size_t string_length(const char **strings, const size_t *lengths, cl_uint index) {
    return lengths && lengths[index] ? lengths[index] : strlen(strings[index]);
}

static cl_int create_with_source(Context *context, cl_uint count, const char **strings,
                                 const size_t *lengths, Program **program) {
    TRY(check_handle(context, OBJECT_CONTEXT));
    REQUIRE(count > 0 && strings, CL_INVALID_VALUE, "there are no strings");
    size_t size = 0;
    for (cl_uint i = 0; i < count; i++) {
        REQUIRE(strings[i], CL_INVALID_VALUE, "string %u is NULL", i);
        size_t length = string_length(strings, lengths, i);
        REQUIRE(length <= MAX_SOURCE_BYTES - size, CL_OUT_OF_RESOURCES,
                "the source is longer than the limit of %d MiB", MAX_SOURCE_MIB);
        size += length;
    }
    char *source = malloc(size + 1), *end = source;
    REQUIRE_ALLOCATED(source);
    for (cl_uint i = 0; i < count; i++)
        end = mempcpy(end, strings[i], string_length(strings, lengths, i));
    *end = 0;
    *program = program_create(context, (Selection){0}, ORIGIN_SOURCE, source, size, NULL);
    REQUIRE_ALLOCATED(*program);
    return CL_SUCCESS;
}

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char **strings,
                                     const size_t *lengths, cl_int *errcode_ret) {
    ERROR_SCOPE(__func__, context);
    Program *program = NULL;
    cl_int status = create_with_source(context, count, strings, lengths, &program);
    return created(program, status, errcode_ret);
}

/* The rest of the module is checked by the build, which can give a log. */
static bool starts_as_spirv(Bytes il) {
    uint32_t header[5];
    if (il.size < sizeof header || il.size % sizeof *header != 0) return false;
    memcpy(header, il.data, sizeof header);
    return header[0] == SpvMagicNumber || header[0] == __builtin_bswap32(SpvMagicNumber);
}

static cl_int create_with_il(Context *context, Bytes il, Program **program) {
    TRY(check_handle(context, OBJECT_CONTEXT));
    REQUIRE(il.data && il.size, CL_INVALID_VALUE, "il is NULL or empty");
    REQUIRE(starts_as_spirv(il), CL_INVALID_VALUE, "il is not a SPIR-V module");
    REQUIRE(il.size <= MAX_SOURCE_BYTES, CL_OUT_OF_RESOURCES,
            "the module is longer than the limit of %d MiB", MAX_SOURCE_MIB);
    char *copy = malloc(il.size);
    REQUIRE_ALLOCATED(copy);
    memcpy(copy, il.data, il.size);
    *program = program_create(context, (Selection){0}, ORIGIN_IL, copy, il.size, NULL);
    REQUIRE_ALLOCATED(*program);
    return CL_SUCCESS;
}

cl_program clCreateProgramWithIL(cl_context context, const void *il, size_t length,
                                 cl_int *errcode_ret) {
    ERROR_SCOPE(__func__, context);
    Program *program = NULL;
    cl_int status = create_with_il(context, (Bytes){il, length}, &program);
    return created(program, status, errcode_ret);
}

static cl_int check_binary(cl_uint index, Bytes bytes) {
    REQUIRE(bytes.data && bytes.size, CL_INVALID_VALUE, "binary %u is NULL or empty", index);
    const char *fault = binary_read(bytes, &(Binary){0});
    REQUIRE(!fault, CL_INVALID_BINARY, "binary %u cannot be used: %s", index, fault);
    return CL_SUCCESS;
}

static cl_int create_from_copies(Context *context, Selection devices, const size_t *lengths,
                                 const unsigned char **binaries, Program **program) {
    size_t size = 0;
    for (cl_uint i = 0; i < devices.count; i++) size += lengths[i];
    Bytes *copies = malloc(devices.count * sizeof *copies);
    char *all = copies ? malloc(size) : NULL, *end = all;
    for (cl_uint i = 0; all && i < devices.count; i++) {
        copies[i] = (Bytes){end, lengths[i]};
        end = mempcpy(end, binaries[i], lengths[i]);
    }
    if (all) *program = program_create(context, devices, ORIGIN_BINARY, all, size, copies);
    free(copies);
    REQUIRE_ALLOCATED(*program);
    return CL_SUCCESS;
}

static cl_int create_with_binary(Context *context, cl_uint count, const cl_device_id *devices,
                                 const size_t *lengths, const unsigned char **binaries,
                                 cl_int *binary_status, Program **program) {
    TRY(check_handle(context, OBJECT_CONTEXT));
    REQUIRE(count > 0, CL_INVALID_VALUE, "there are no devices");
    TRY(check_devices_in_context(context, count, devices));
    REQUIRE(lengths && binaries, CL_INVALID_VALUE, "lengths or binaries is NULL");
    cl_int first_failure = CL_SUCCESS;
    for (cl_uint i = 0; i < count; i++) {
        cl_int status = check_binary(i, (Bytes){binaries[i], lengths[i]});
        if (binary_status) binary_status[i] = status;
        if (first_failure == CL_SUCCESS) first_failure = status;
    }
    TRY(first_failure);
    return create_from_copies(context, (Selection){count, devices}, lengths, binaries, program);
}

cl_program clCreateProgramWithBinary(cl_context context, cl_uint num_devices,
                                     const cl_device_id *device_list, const size_t *lengths,
                                     const unsigned char **binaries, cl_int *binary_status,
                                     cl_int *errcode_ret) {
    ERROR_SCOPE(__func__, context);
    Program *program = NULL;
    cl_int status = create_with_binary(context, num_devices, device_list, lengths, binaries,
                                       binary_status, &program);
    return created(program, status, errcode_ret);
}

static cl_int refuse_built_in_kernels(Context *context, cl_uint count,
                                      const cl_device_id *devices) {
    TRY(check_handle(context, OBJECT_CONTEXT));
    TRY(check_devices_in_context(context, count, devices));
    return fail(CL_INVALID_VALUE, "no device has built-in kernels");
}

cl_program clCreateProgramWithBuiltInKernels(cl_context context, cl_uint num_devices,
                                             const cl_device_id *device_list,
                                             const char *kernel_names, cl_int *errcode_ret) {
    (void)kernel_names;
    ERROR_SCOPE(__func__, context);
    return created(NULL, refuse_built_in_kernels(context, num_devices, device_list), errcode_ret);
}

cl_int clRetainProgram(cl_program program) {
    return retain_handle(__func__, program, OBJECT_PROGRAM);
}

cl_int clReleaseProgram(cl_program program) {
    return release_handle(__func__, program, OBJECT_PROGRAM);
}

cl_int clSetProgramReleaseCallback(cl_program program,
                                   void(CL_CALLBACK *notify)(cl_program, void *), void *user_data) {
    (void)notify;
    (void)user_data;
    ENTER(program, OBJECT_PROGRAM);
    return fail(CL_INVALID_OPERATION, "no device has destructors for program-scope variables");
}

cl_int clSetProgramSpecializationConstant(cl_program program, cl_uint spec_id, size_t spec_size,
                                          const void *spec_value) {
    ENTER(program, OBJECT_PROGRAM);
    REQUIRE(program->origin == ORIGIN_IL, CL_INVALID_PROGRAM, "the program is not from SPIR-V");
    REQUIRE(spec_value, CL_INVALID_VALUE, "spec_value is NULL");
    return program_set_constant(program, spec_id, (Bytes){spec_value, spec_size});
}
