#include "core/memory/svm.h"

#include "api/memory.h"
#include "api/transfer.h"
#include "core/context.h"
#include "core/numbers.h"

typedef void FreeFunction(cl_command_queue queue, cl_uint count, void *pointers[], void *user_data);

static cl_int allocate(Context *context, cl_svm_mem_flags flags, size_t size, cl_uint alignment,
                       void **pointer) {
    const cl_svm_mem_flags sharing = CL_MEM_SVM_FINE_GRAIN_BUFFER | CL_MEM_SVM_ATOMICS;
    TRY(check_handle(context, OBJECT_CONTEXT));
    REQUIRE(!(flags & ~(KERNEL_ACCESS_FLAGS | sharing)) && (flags & sharing) != CL_MEM_SVM_ATOMICS,
            CL_INVALID_VALUE, "0x%lx is no valid set of SVM flags", flags);
    TRY(check_memory_flags(flags, sharing));
    REQUIRE(!(flags & sharing) || !context->accelerator, CL_INVALID_VALUE,
            "a GPU has only coarse-grained SVM");
    REQUIRE(size && size <= largest_allocation(context), CL_INVALID_BUFFER_SIZE,
            "an allocation has from 1 to %lu bytes, not %zu", largest_allocation(context), size);
    REQUIRE(!alignment || (is_power_of_two(alignment) && alignment <= MAX_STORAGE_ALIGNMENT),
            CL_INVALID_VALUE, "the alignment, %u, is no power of two up to %d", alignment,
            MAX_STORAGE_ALIGNMENT);
    REQUIRE_ALLOCATED(*pointer = svm_allocate(context, size, alignment));
    return CL_SUCCESS;
}

void *clSVMAlloc(cl_context context, cl_svm_mem_flags flags, size_t size, cl_uint alignment) {
    ERROR_SCOPE(__func__, context);
    void *pointer = NULL;
    allocate(context, flags, size, alignment, &pointer);
    return pointer;
}

static void free_pointer(void *pointer) {
    if (pointer && !svm_free(pointer))
        error_report(CL_INVALID_VALUE, "%p did not come from clSVMAlloc, or is freed already",
                     pointer);
}

void clSVMFree(cl_context context, void *pointer) {
    ERROR_SCOPE(__func__, context);
    if (check_handle(context, OBJECT_CONTEXT) == CL_SUCCESS) free_pointer(pointer);
}

static void run_free(Queue *queue, const Command *command) {
    ERROR_SCOPE("clEnqueueSVMFree", queue);
    void **pointers = command->own_data;
    cl_uint count = command->data_size / sizeof *pointers;
    FreeFunction *function = (FreeFunction *)command->call.function;
    if (function) function(queue, count, pointers, command->call.user_data);
    for (cl_uint i = 0; !function && i < count; i++) free_pointer(pointers[i]);
}

cl_int clEnqueueSVMFree(cl_command_queue queue, cl_uint count, void *pointers[],
                        FreeFunction *function, void *user_data, WAIT_PARAMETERS) {
    ENTER(queue, OBJECT_QUEUE);
    REQUIRE(!count == !pointers, CL_INVALID_VALUE, "the list of pointers and its length disagree");
    Command command = {.type = CL_COMMAND_SVM_FREE,
                       .kind = COMMAND_CALL,
                       .data = pointers,
                       .data_size = count * sizeof *pointers,
                       .call = {run_free, (void (*)(void))function, user_data}};
    return enqueue(queue, &command, false, WAIT_ARGUMENTS);
}

/* Any host memory will do, but not an allocation's neighbours or another context's. */
static cl_int check_svm_range(const Queue *queue, const void *pointer, size_t size) {
    REQUIRE(pointer, CL_INVALID_VALUE, "a pointer is NULL");
    const Context *context;
    Span span = svm_find(pointer, &context);
    if (!span.size) return CL_SUCCESS;
    REQUIRE(context == queue->object.context, CL_INVALID_CONTEXT,
            "%p was allocated in another context", pointer);
    REQUIRE(range_fits((uintptr_t)pointer - span.start, size, span.size), CL_INVALID_VALUE,
            "%zu bytes at %p reach past the end of their allocation", size, pointer);
    return CL_SUCCESS;
}

cl_int describe_svm_copy(Command *command, const Queue *queue, void *target, const void *source,
                         size_t size) {
    TRY(check_svm_range(queue, source, size));
    TRY(check_svm_range(queue, target, size));
    *command =
        copy_command(CL_COMMAND_SVM_MEMCPY, NULL, NULL, linear_transfer(source, target, size));
    return check_no_overlap(&command->transfer);
}

cl_int clEnqueueSVMMemcpy(cl_command_queue queue, cl_bool blocking, void *target,
                          const void *source, size_t size, WAIT_PARAMETERS) {
    ENTER(queue, OBJECT_QUEUE);
    Command command;
    TRY(describe_svm_copy(&command, queue, target, source, size));
    return enqueue(queue, &command, blocking, WAIT_ARGUMENTS);
}

cl_int describe_svm_fill(Command *command, const Queue *queue, void *target, const void *pattern,
                         size_t pattern_size, size_t size) {
    TRY(check_svm_range(queue, target, size));
    TRY(check_pattern(pattern, pattern_size, (uintptr_t)target, size));
    *command = fill_command(CL_COMMAND_SVM_MEMFILL, NULL, linear_transfer(NULL, target, size),
                            pattern, pattern_size);
    return CL_SUCCESS;
}

cl_int clEnqueueSVMMemFill(cl_command_queue queue, void *target, const void *pattern,
                           size_t pattern_size, size_t size, WAIT_PARAMETERS) {
    ENTER(queue, OBJECT_QUEUE);
    Command command;
    TRY(describe_svm_fill(&command, queue, target, pattern, pattern_size, size));
    return enqueue(queue, &command, false, WAIT_ARGUMENTS);
}

cl_int clEnqueueSVMMap(cl_command_queue queue, cl_bool blocking, cl_map_flags flags, void *pointer,
                       size_t size, WAIT_PARAMETERS) {
    ENTER(queue, OBJECT_QUEUE);
    TRY(check_svm_range(queue, pointer, size));
    REQUIRE(size, CL_INVALID_VALUE, "the region is empty");
    TRY(check_map_flags(flags));
    return enqueue_nothing(queue, CL_COMMAND_SVM_MAP, NULL, blocking, WAIT_ARGUMENTS);
}

cl_int clEnqueueSVMUnmap(cl_command_queue queue, void *pointer, WAIT_PARAMETERS) {
    ENTER(queue, OBJECT_QUEUE);
    TRY(check_svm_range(queue, pointer, 0));
    return enqueue_nothing(queue, CL_COMMAND_SVM_UNMAP, NULL, false, WAIT_ARGUMENTS);
}

cl_int clEnqueueSVMMigrateMem(cl_command_queue queue, cl_uint count, const void **pointers,
                              const size_t *sizes, cl_mem_migration_flags flags, WAIT_PARAMETERS) {
    ENTER(queue, OBJECT_QUEUE);
    REQUIRE(count && pointers, CL_INVALID_VALUE, "no pointers are given");
    for (cl_uint i = 0; i < count; i++)
        TRY(check_svm_range(queue, pointers[i], sizes ? sizes[i] : 0));
    TRY(check_migration_flags(flags));
    return enqueue_nothing(queue, CL_COMMAND_SVM_MIGRATE_MEM, NULL, false, WAIT_ARGUMENTS);
}
