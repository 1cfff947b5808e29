#include "core/programs/kernel.h"

#include "core/debug_settings.h"
#include "core/memory/image.h"
#include "core/numbers.h"
#include "core/programs/program.h"

#include <string.h>

/* Comparing every pair of arguments must stay cheap beside a launch. */
enum { MAX_COMPARED_ARGUMENTS = 64 };

static void kernel_finalize(void *object) {
    Kernel *kernel = object;
    program_detach_kernel(kernel->program);
    object_release(kernel->program);
}

static size_t block_size(const KernelInfo *info) {
    return check_bounds_offset(info, debug_settings()->checks ? info->argument_count : 0);
}

static size_t arguments_size(const KernelInfo *info) {
    return info->argument_count * (sizeof(Binding) + sizeof(Memory *)) + block_size(info);
}

static BuiltKernel find_in(const Target *target, const char *name) {
    Executable *executable = target->build->executable;
    const KernelInfo *info = executable ? executable_find_kernel(executable, name) : NULL;
    return (BuiltKernel){info ? executable : NULL, info};
}

const KernelInfo *kernel_find(Program *program, const char *name) {
    const KernelInfo *info = NULL;
    FOR_EACH_TARGET(target, program)
        if (!info) info = find_in(target, name).info;
    return info;
}

static bool take_same_arguments(const KernelInfo *info, const KernelInfo *other) {
    bool same = info->argument_count == other->argument_count;
    for (uint32_t i = 0; same && i < info->argument_count; i++) {
        const KernelArgument *own = &info->arguments[i], *theirs = &other->arguments[i];
        same = own->kind == theirs->kind && own->size == theirs->size &&
               own->offset == theirs->offset && own->image_type == theirs->image_type;
    }
    return same;
}

bool kernel_is_defined_alike(Program *program, const KernelInfo *info) {
    FOR_EACH_TARGET(target, program) {
        const KernelInfo *other = find_in(target, info->name).info;
        if (other && !take_same_arguments(info, other)) return false;
    }
    return true;
}

Kernel *kernel_create(Program *program, const KernelInfo *info) {
    size_t builds_size = program->device_count * sizeof(BuiltKernel);
    Kernel *kernel = object_create(sizeof *kernel + builds_size + arguments_size(info),
                                   OBJECT_KERNEL, program->object.context, kernel_finalize);
    if (!kernel) return NULL;
    kernel->program = object_retain(program);
    kernel->has_argument_info = executable_has_argument_info(program_attach_kernel(program));
    kernel->builds = (BuiltKernel *)(kernel + 1);
    for (cl_uint i = 0; i < program->device_count; i++)
        kernel->builds[i] = find_in(&program->targets[i], info->name);
    kernel->info = info;
    kernel->is_checked = debug_settings()->checks;
    kernel->bindings = (Binding *)(kernel->builds + program->device_count);
    kernel->memories = (Memory **)(kernel->bindings + info->argument_count);
    kernel->block = (unsigned char *)(kernel->memories + info->argument_count);
    return kernel;
}

Kernel *kernel_clone(const Kernel *source) {
    Kernel *kernel = kernel_create(source->program, source->info);
    if (!kernel) return NULL;
    kernel->has_indirect_pointers = source->has_indirect_pointers;
    kernel->local_arguments_size = source->local_arguments_size;
    memcpy(kernel->bindings, source->bindings, arguments_size(source->info));
    return kernel;
}

BuiltKernel kernel_built_for(const Kernel *kernel, const Device *device) {
    const Target *target = program_serving_target(kernel->program, device);
    return target ? kernel->builds[target - kernel->program->targets] : (BuiltKernel){0};
}

static void write_argument(Kernel *kernel, cl_uint index, const void *bytes, size_t size) {
    memcpy(kernel->block + kernel->info->arguments[index].offset, bytes, size);
}

static void write_bounds(Kernel *kernel, cl_uint index, size_t offset, size_t size,
                         bool is_read_only) {
    if (!kernel->is_checked) return;
    ArgumentBounds bounds = {offset, size, is_read_only ? 0 : size};
    memcpy(kernel->block + check_bounds_offset(kernel->info, index), &bounds, sizeof bounds);
}

void kernel_set_value(Kernel *kernel, cl_uint index, const void *value) {
    write_argument(kernel, index, value, kernel->info->arguments[index].size);
    kernel->bindings[index].is_set = true;
}

void kernel_set_local(Kernel *kernel, cl_uint index, size_t size) {
    kernel->bindings[index] = (Binding){.is_set = true, .local_size = size};
    write_bounds(kernel, index, 0, size, false);
    uint64_t offset = 0;
    for (cl_uint i = 0; i < kernel->info->argument_count; i++) {
        if (kernel->info->arguments[i].kind != ARGUMENT_LOCAL) continue;
        write_argument(kernel, i, &offset, sizeof offset);
        offset += round_up(kernel->bindings[i].local_size, MEMORY_ALIGNMENT);
    }
    kernel->local_arguments_size = offset;
}

void kernel_set_memory(Kernel *kernel, cl_uint index, Memory *memory) {
    if (!memory) {
        kernel_set_pointer(kernel, index, NULL);
        return;
    }
    if (memory_is_image(memory)) {
        ImageDescriptor descriptor = image_descriptor(memory);
        write_argument(kernel, index, &descriptor, sizeof descriptor);
    } else {
        write_argument(kernel, index, &memory->data, sizeof memory->data);
    }
    write_bounds(kernel, index, 0, memory->size, memory->flags & CL_MEM_READ_ONLY);
    kernel->memories[index] = memory;
    kernel->bindings[index] = (Binding){.is_set = true,
                                        .is_shared = memory->is_svm || memory->has_device_address,
                                        .span = {(uintptr_t)memory->data, memory->size}};
}

void kernel_set_pointer(Kernel *kernel, cl_uint index, const void *pointer) {
    Span span = pointer ? svm_find(pointer, NULL) : (Span){0};
    if (pointer && !span.size) span = (Span){UNKNOWN_OBJECT_START, UNKNOWN_OBJECT_SIZE};
    write_bounds(kernel, index, (uintptr_t)pointer - span.start, span.size, false);
    write_argument(kernel, index, &pointer, sizeof pointer);
    kernel->memories[index] = NULL;
    kernel->bindings[index] = (Binding){.is_set = true, .is_shared = pointer, .span = span};
}

uint64_t kernel_local_memory_size(const Kernel *kernel, const KernelInfo *built) {
    uint64_t size = built->local_memory_size;
    for (cl_uint i = 0; i < kernel->info->argument_count; i++)
        size = saturating_add(size, kernel->bindings[i].local_size);
    return size;
}

static bool arguments_are_distinct(const Kernel *kernel) {
    if (kernel->info->argument_count > MAX_COMPARED_ARGUMENTS) return false;
    for (cl_uint i = 0; i < kernel->info->argument_count; i++) {
        Span span = kernel->bindings[i].span;
        for (cl_uint j = 0; span.size && j < i; j++) {
            Span other = kernel->bindings[j].span;
            if (ranges_overlap(span.start, span.size, other.start, other.size)) return false;
        }
    }
    return true;
}

static uint32_t facts_of_range(const Range *range) {
    uint32_t facts = FACT_SMALL_LAUNCH | FACT_ZERO_OFFSET | FACT_UNIFORM_GROUPS;
    for (cl_uint axis = 0; axis < range->dimensions; axis++) {
        if (!range_fits(range->offset[axis], range->global[axis], SMALL_LAUNCH_MAX_ID))
            facts &= ~FACT_SMALL_LAUNCH;
        if (range->offset[axis]) facts &= ~FACT_ZERO_OFFSET;
        if (range->global[axis] % range->local[axis]) facts &= ~FACT_UNIFORM_GROUPS;
    }
    return facts;
}

Command kernel_launch(Kernel *kernel, BuiltKernel built, const Range *range) {
    Launch launch = {.executable = built.executable,
                     .info = built.info,
                     .range = *range,
                     .facts = facts_of_range(range),
                     .shares_memory = kernel->has_indirect_pointers,
                     .local_arguments_size = kernel->local_arguments_size};
    if (kernel->has_indirect_pointers) launch.facts &= ~FACT_SMALL_LAUNCH;
    for (cl_uint i = 0; i < kernel->info->argument_count; i++) {
        if (kernel->bindings[i].span.size > SMALL_LAUNCH_MAX_BYTES)
            launch.facts &= ~FACT_SMALL_LAUNCH;
        launch.shares_memory |= kernel->bindings[i].is_shared;
    }
    /* Shared memory may hold pointers, which reach an argument's bytes by a second way. */
    if (!launch.shares_memory && arguments_are_distinct(kernel))
        launch.facts |= FACT_DISTINCT_BUFFERS;
    if (kernel->is_checked)
        launch.facts |= FACT_CHECKED | (launch.shares_memory ? 0 : FACT_CONFINED);

    return (Command){.type = CL_COMMAND_NDRANGE_KERNEL,
                     .kind = COMMAND_LAUNCH,
                     .subjects = {kernel},
                     .memories = kernel->memories,
                     .memory_count = kernel->info->argument_count,
                     .data = kernel->block,
                     .data_size = block_size(kernel->info),
                     .launch = launch};
}
