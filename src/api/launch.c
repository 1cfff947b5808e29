/* Launching kernels, and native functions. */
#include "api/memory.h"
#include "core/numbers.h"
#include "core/programs/kernel.h"

#include <stdlib.h>
#include <string.h>

/* A released object's place may have gone to a new one, which has other bytes. */
static bool is_still_there(const Memory *memory, const Binding *binding) {
    return object_is(memory, OBJECT_MEMORY) && (uintptr_t)memory->data == binding->span.start &&
           memory->size == binding->span.size;
}

static cl_int check_kernel(const Queue *queue, const Kernel *kernel, BuiltKernel *built) {
    TRY(check_member(queue->object.context, kernel, OBJECT_KERNEL));
    *built = kernel_built_for(kernel, queue->device);
    REQUIRE(built->info, CL_INVALID_PROGRAM_EXECUTABLE,
            "the kernel is not built for the queue's device");
    const KernelInfo *info = kernel->info;
    for (cl_uint i = 0; i < info->argument_count; i++) {
        REQUIRE(kernel->bindings[i].is_set, CL_INVALID_KERNEL_ARGS,
                "argument %u (%s) of kernel %s is not set", i, info->arguments[i].name, info->name);
        REQUIRE(!kernel->memories[i] || is_still_there(kernel->memories[i], &kernel->bindings[i]),
                CL_INVALID_KERNEL_ARGS, "argument %u (%s) of kernel %s has been released", i,
                info->arguments[i].name, info->name);
    }
    return CL_SUCCESS;
}

/* Leaves the local size 1. No global size is an empty range. */
static cl_int read_range(Range *range, cl_uint dimensions, const size_t *offset,
                         const size_t *global) {
    REQUIRE(dimensions >= 1 && dimensions <= 3, CL_INVALID_WORK_DIMENSION,
            "a range has 1 to 3 dimensions, not %u", dimensions);
    *range = (Range){dimensions, {0, 0, 0}, {1, 1, 1}, {1, 1, 1}};
    for (cl_uint axis = 0; axis < dimensions; axis++) {
        range->global[axis] = global ? global[axis] : 0;
        range->offset[axis] = offset ? offset[axis] : 0;
        REQUIRE(range_fits(range->offset[axis], range->global[axis], SIZE_MAX),
                CL_INVALID_GLOBAL_OFFSET, "along axis %u the ids would pass the largest size_t",
                axis);
    }
    REQUIRE(volume(range->global) <= PTRDIFF_MAX, CL_INVALID_GLOBAL_WORK_SIZE,
            "the range has too many work-items to count");
    return CL_SUCCESS;
}

static void choose_group_size(const Queue *queue, const KernelInfo *info, Range *range) {
    if (info->required_group_size[0]) {
        for (cl_uint axis = 0; axis < range->dimensions; axis++)
            range->local[axis] = info->required_group_size[axis];
    } else if (volume(range->global)) {
        queue->device->operations->choose_group_size(queue->device, range,
                                                     info->needs_uniform_groups);
    }
}

static cl_int check_group_size(const Device *device, const KernelInfo *info, const Range *range) {
    const size_t *limits = device->traits.max_group_sizes;
    const uint32_t *required = info->required_group_size;
    uint64_t items = volume(range->local);
    REQUIRE(items, CL_INVALID_WORK_GROUP_SIZE, "the work-group is empty");
    for (int axis = 0; axis < 3; axis++) {
        size_t local = range->local[axis];
        REQUIRE(!required[0] || local == required[axis], CL_INVALID_WORK_GROUP_SIZE,
                "kernel %s requires work-groups of %u x %u x %u", info->name, required[0],
                required[1], required[2]);
        REQUIRE(local <= limits[axis], CL_INVALID_WORK_ITEM_SIZE,
                "along axis %d a work-group has at most %zu work-items, not %zu", axis,
                limits[axis], local);
        REQUIRE(!info->needs_uniform_groups || range->global[axis] % local == 0,
                CL_INVALID_WORK_GROUP_SIZE,
                "along axis %d the local size, %zu, does not divide the global size, %zu", axis,
                local, range->global[axis]);
    }
    REQUIRE(items <= limits[0], CL_INVALID_WORK_GROUP_SIZE,
            "a work-group has at most %zu work-items, not %lu", limits[0], items);
    return CL_SUCCESS;
}

cl_int describe_launch(Command *command, const Queue *queue, Kernel *kernel, cl_uint dimensions,
                       const size_t *offset, const size_t *global, const size_t *local) {
    const Device *device = queue->device;
    Range range;
    BuiltKernel built;
    TRY(check_kernel(queue, kernel, &built));
    TRY(read_range(&range, dimensions, offset, global));
    if (local)
        memcpy(range.local, local, dimensions * sizeof *local);
    else
        choose_group_size(queue, built.info, &range);
    TRY(check_group_size(device, built.info, &range));
    uint64_t local_memory = kernel_local_memory_size(kernel, built.info);
    REQUIRE(local_memory <= device->traits.local_memory_size, CL_OUT_OF_RESOURCES,
            "kernel %s needs %lu bytes of local memory, and the device has %lu", kernel->info->name,
            local_memory, device->traits.local_memory_size);

    if (!volume(range.global)) {
        *command = (Command){.type = CL_COMMAND_NDRANGE_KERNEL};
        return CL_SUCCESS;
    }
    *command = kernel_launch(kernel, built, &range);
    return device->operations->prepare(device, command);
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                              const size_t *offset, const size_t *global, const size_t *local,
                              WAIT_PARAMETERS) {
    ENTER(queue, OBJECT_QUEUE);
    Command command;
    TRY(describe_launch(&command, queue, kernel, dimensions, offset, global, local));
    return enqueue(queue, &command, false, WAIT_ARGUMENTS);
}

cl_int clEnqueueTask(cl_command_queue queue, cl_kernel kernel, WAIT_PARAMETERS) {
    ENTER(queue, OBJECT_QUEUE);
    const size_t one = 1;
    Command command;
    TRY(describe_launch(&command, queue, kernel, 1, NULL, &one, &one));
    command.type = CL_COMMAND_TASK;
    return enqueue(queue, &command, false, WAIT_ARGUMENTS);
}

cl_int clGetKernelSuggestedLocalWorkSize(cl_command_queue queue, cl_kernel kernel,
                                         cl_uint dimensions, const size_t *offset,
                                         const size_t *global, size_t *local) {
    ENTER(queue, OBJECT_QUEUE);
    Range range;
    BuiltKernel built;
    TRY(check_kernel(queue, kernel, &built));
    TRY(read_range(&range, dimensions, offset, global));
    REQUIRE(volume(range.global), CL_INVALID_GLOBAL_WORK_SIZE, "the range is empty");
    REQUIRE(local, CL_INVALID_VALUE, "the place for the local size is NULL");
    choose_group_size(queue, built.info, &range);
    memcpy(local, range.local, dimensions * sizeof *local);
    return CL_SUCCESS;
}

typedef void NativeFunction(void *arguments);

static void run_native(Queue *queue, const Command *command) {
    (void)queue;
    ((NativeFunction *)command->call.function)(command->own_data);
}

static cl_int check_native_buffers(const Context *context, const void *arguments, size_t size,
                                   cl_uint count, Memory *const *buffers, const void **places) {
    REQUIRE(!count == !buffers && !count == !places, CL_INVALID_VALUE,
            "the lists of buffers and their length disagree");
    for (cl_uint i = 0; i < count; i++) {
        TRY(check_buffer(context, buffers[i]));
        REQUIRE(range_fits((uintptr_t)places[i] - (uintptr_t)arguments, sizeof(void *), size),
                CL_INVALID_VALUE, "the place of buffer %u is outside the arguments", i);
    }
    return CL_SUCCESS;
}

cl_int clEnqueueNativeKernel(cl_command_queue queue, NativeFunction *function, void *arguments,
                             size_t size, cl_uint count, const cl_mem *buffers, const void **places,
                             WAIT_PARAMETERS) {
    ENTER(queue, OBJECT_QUEUE);
    REQUIRE(!queue->device->accelerator, CL_INVALID_OPERATION, "only the CPU runs native kernels");
    REQUIRE(function, CL_INVALID_VALUE, "the function is NULL");
    REQUIRE(!arguments == !size, CL_INVALID_VALUE, "the arguments and their size disagree");
    TRY(check_native_buffers(queue->object.context, arguments, size, count, buffers, places));

    char *patched = size ? malloc(size) : NULL;
    REQUIRE_ALLOCATED(patched || !size);
    if (size) memcpy(patched, arguments, size);
    for (cl_uint i = 0; i < count; i++)
        memcpy(patched + ((const char *)places[i] - (char *)arguments), &buffers[i]->data,
               sizeof(void *));
    Command command = {.type = CL_COMMAND_NATIVE_KERNEL,
                       .kind = COMMAND_CALL,
                       .memories = buffers,
                       .memory_count = count,
                       .data = patched,
                       .data_size = size,
                       .call = {run_native, (void (*)(void))function, NULL}};
    cl_int status = enqueue(queue, &command, false, WAIT_ARGUMENTS);
    free(patched);
    return status;
}
