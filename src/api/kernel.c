/* Creating kernels and setting their arguments. */
#include "api/kernel.h"

#include "api/memory.h"
#include "core/memory/sampler.h"
#include "core/programs/program.h"

#include <string.h>

/* On success the program counts as having a kernel, so that no other thread can build it anew. */
static cl_int attach(Program *program, const Executable **executable) {
    TRY(check_handle(program, OBJECT_PROGRAM));
    *executable = program_attach_kernel(program);
    REQUIRE(*executable, CL_INVALID_PROGRAM_EXECUTABLE, "the program is not built");
    return CL_SUCCESS;
}

static cl_int create_named(Program *program, const char *name, Kernel **result) {
    REQUIRE(name, CL_INVALID_VALUE, "the kernel's name is NULL");
    const KernelInfo *info = kernel_find(program, name);
    REQUIRE(info, CL_INVALID_KERNEL_NAME, "the program has no kernel named \"%s\"", name);
    REQUIRE(kernel_is_defined_alike(program, info), CL_INVALID_KERNEL_DEFINITION,
            "kernel %s was built with other arguments for another device", name);
    REQUIRE_ALLOCATED(*result = kernel_create(program, info));
    return CL_SUCCESS;
}

cl_kernel clCreateKernel(cl_program program, const char *name, cl_int *errcode_ret) {
    ERROR_SCOPE(__func__, program);
    const Executable *executable;
    cl_int status = attach(program, &executable);
    if (status != CL_SUCCESS) return created(NULL, status, errcode_ret);
    Kernel *kernel = NULL;
    status = create_named(program, name, &kernel);
    program_detach_kernel(program);
    return created(kernel, status, errcode_ret);
}

/* Leaves out those whose arguments differ between devices. Without `kernels` it only counts. */
static cl_int create_all(Program *program, const Executable *executable, Kernel **kernels,
                         cl_uint *count) {
    *count = 0;
    for (cl_uint i = 0; i < executable_kernel_count(executable); i++) {
        const KernelInfo *info = executable_kernel(executable, i);
        if (!kernel_is_defined_alike(program, info)) continue;
        if (kernels && !(kernels[*count] = kernel_create(program, info))) {
            while (*count) object_release(kernels[--*count]);
            return fail(CL_OUT_OF_HOST_MEMORY, "out of memory");
        }
        ++*count;
    }
    return CL_SUCCESS;
}

cl_int clCreateKernelsInProgram(cl_program program, cl_uint num_kernels, cl_kernel *kernels,
                                cl_uint *num_kernels_ret) {
    ERROR_SCOPE(__func__, program);
    const Executable *executable;
    TRY(attach(program, &executable));
    cl_uint count;
    cl_int status = create_all(program, executable, NULL, &count);
    if (kernels)
        status = num_kernels < count ? fail(CL_INVALID_VALUE, "there is room for %u of %u kernels",
                                            num_kernels, count)
                                     : create_all(program, executable, kernels, &count);
    if (!status && num_kernels_ret) *num_kernels_ret = count;
    program_detach_kernel(program);
    return status;
}

static cl_int clone_kernel(const Kernel *source, Kernel **result) {
    TRY(check_handle(source, OBJECT_KERNEL));
    REQUIRE_ALLOCATED(*result = kernel_clone(source));
    return CL_SUCCESS;
}

cl_kernel clCloneKernel(cl_kernel source, cl_int *errcode_ret) {
    ERROR_SCOPE(__func__, source);
    Kernel *kernel = NULL;
    cl_int status = clone_kernel(source, &kernel);
    return created(kernel, status, errcode_ret);
}

cl_int clRetainKernel(cl_kernel kernel) { return retain_handle(__func__, kernel, OBJECT_KERNEL); }

cl_int clReleaseKernel(cl_kernel kernel) { return release_handle(__func__, kernel, OBJECT_KERNEL); }

cl_int check_argument_index(const Kernel *kernel, cl_uint index) {
    REQUIRE(index < kernel->info->argument_count, CL_INVALID_ARG_INDEX,
            "kernel %s has %u arguments, so none has index %u", kernel->info->name,
            kernel->info->argument_count, index);
    return CL_SUCCESS;
}

static cl_int check_size(const KernelArgument *argument, size_t size, size_t expected) {
    REQUIRE(size == expected, CL_INVALID_ARG_SIZE, "argument %s takes %zu bytes, not %zu",
            argument->name, expected, size);
    return CL_SUCCESS;
}

/* The application's variable need not be aligned. */
static void *read_handle(const void *value) {
    void *handle = NULL;
    if (value) memcpy(&handle, value, sizeof handle);
    return handle;
}

static cl_int check_image_argument(const Context *context, const KernelArgument *argument,
                                   const Memory *image) {
    TRY(check_image(context, image));
    REQUIRE(image->type == argument->image_type, CL_INVALID_MEM_OBJECT,
            "argument %s takes an %s, and the image has another type", argument->name,
            argument->type_name);
    cl_kernel_arg_access_qualifier access = argument->access_qualifier;
    REQUIRE(!(access == CL_KERNEL_ARG_ACCESS_READ_ONLY && (image->flags & CL_MEM_WRITE_ONLY)) &&
                !(access == CL_KERNEL_ARG_ACCESS_WRITE_ONLY && (image->flags & CL_MEM_READ_ONLY)),
            CL_INVALID_ARG_VALUE, "the image's flags forbid the access that argument %s declares",
            argument->name);
    return CL_SUCCESS;
}

static cl_int set_object(Kernel *kernel, cl_uint index, size_t size, const void *value) {
    const KernelArgument *argument = &kernel->info->arguments[index];
    const Context *context = kernel->object.context;
    TRY(check_size(argument, size, sizeof(void *)));
    void *handle = read_handle(value);
    if (argument->kind == ARGUMENT_SAMPLER) {
        TRY(check_member(context, handle, OBJECT_SAMPLER));
        kernel_set_value(kernel, index, &((const Sampler *)handle)->bits);
        return CL_SUCCESS;
    }
    if (argument->kind == ARGUMENT_IMAGE)
        TRY(check_image_argument(context, argument, handle));
    else if (handle)
        TRY(check_buffer(context, handle));
    kernel_set_memory(kernel, index, handle);
    return CL_SUCCESS;
}

__attribute__((noinline)) static cl_int set_argument(Kernel *kernel, cl_uint index, size_t size,
                                                     const void *value) {
    ERROR_SCOPE("clSetKernelArg", kernel);
    TRY(check_handle(kernel, OBJECT_KERNEL));
    TRY(check_argument_index(kernel, index));
    const KernelArgument *argument = &kernel->info->arguments[index];
    switch (argument->kind) {
    case ARGUMENT_VALUE:
        REQUIRE(value, CL_INVALID_ARG_VALUE, "the value of argument %s is NULL", argument->name);
        TRY(check_size(argument, size, argument->size));
        kernel_set_value(kernel, index, value);
        return CL_SUCCESS;
    case ARGUMENT_LOCAL:
        REQUIRE(!value, CL_INVALID_ARG_VALUE, "local argument %s takes a size but no value",
                argument->name);
        kernel_set_local(kernel, index, size);
        return CL_SUCCESS;
    default: return set_object(kernel, index, size, value);
    }
}

/* Opening an error scope takes longer than setting a value or a buffer, so sound ones skip it. */
cl_int clSetKernelArg(cl_kernel kernel, cl_uint index, size_t size, const void *value) {
    if (!object_is(kernel, OBJECT_KERNEL) || index >= kernel->info->argument_count || !value ||
        size != kernel->info->arguments[index].size)
        return set_argument(kernel, index, size, value);
    ArgumentKind kind = kernel->info->arguments[index].kind;
    Memory *buffer = kind == ARGUMENT_GLOBAL ? read_handle(value) : NULL;
    if (kind == ARGUMENT_VALUE)
        kernel_set_value(kernel, index, value);
    else if (object_is(buffer, OBJECT_MEMORY) && !memory_is_image(buffer) &&
             buffer->object.context == kernel->object.context)
        kernel_set_memory(kernel, index, buffer);
    else
        return set_argument(kernel, index, size, value);
    return CL_SUCCESS;
}

static cl_int set_pointer(Kernel *kernel, cl_uint index, const void *pointer, cl_int wrong_kind) {
    TRY(check_argument_index(kernel, index));
    const KernelArgument *argument = &kernel->info->arguments[index];
    REQUIRE(argument->kind == ARGUMENT_GLOBAL || argument->kind == ARGUMENT_CONSTANT, wrong_kind,
            "argument %s is no pointer to global or constant memory", argument->name);
    kernel_set_pointer(kernel, index, pointer);
    return CL_SUCCESS;
}

cl_int clSetKernelArgSVMPointer(cl_kernel kernel, cl_uint index, const void *pointer) {
    ENTER(kernel, OBJECT_KERNEL);
    return set_pointer(kernel, index, pointer, CL_INVALID_ARG_VALUE);
}

cl_int clSetKernelArgDevicePointerEXT(cl_kernel kernel, cl_uint index,
                                      cl_mem_device_address_ext address) {
    ENTER(kernel, OBJECT_KERNEL);
    return set_pointer(kernel, index, (const void *)(uintptr_t)address, CL_INVALID_ARG_INDEX);
}

static bool has_cpu(const Program *program) {
    for (cl_uint i = 0; i < program->device_count; i++)
        if (!program->targets[i].device->accelerator) return true;
    return false;
}

cl_int clSetKernelExecInfo(cl_kernel kernel, cl_kernel_exec_info name, size_t size,
                           const void *value) {
    ENTER(kernel, OBJECT_KERNEL);
    REQUIRE(value || !size, CL_INVALID_VALUE, "the value is NULL");
    switch (name) {
    case CL_KERNEL_EXEC_INFO_SVM_PTRS:
    case CL_KERNEL_EXEC_INFO_DEVICE_PTRS_EXT:
        REQUIRE(size % sizeof(void *) == 0, CL_INVALID_VALUE, "%zu bytes are no list of pointers",
                size);
        kernel->has_indirect_pointers |= size != 0;
        return CL_SUCCESS;
    case CL_KERNEL_EXEC_INFO_SVM_FINE_GRAIN_SYSTEM:
        REQUIRE(size == sizeof(cl_bool), CL_INVALID_VALUE, "%zu bytes are no cl_bool", size);
        REQUIRE(!*(const cl_bool *)value || has_cpu(kernel->program), CL_INVALID_OPERATION,
                "only the CPU can use any host memory");
        kernel->has_indirect_pointers |= *(const cl_bool *)value;
        return CL_SUCCESS;
    default: return fail(CL_INVALID_VALUE, "0x%x is no known setting", name);
    }
}
