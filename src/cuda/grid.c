#include "cuda/grid.h"

#include "core/memory/memory.h"
#include "core/memory/residence.h"
#include "core/numbers.h"
#include "cuda/module.h"

#include <string.h>

typedef struct Grids {
    const KernelCode *code;
    CudaStream stream;
    unsigned block_size[3], size[3];
    GridBlock block;
    uint64_t arguments[MAX_ARGUMENT_WORDS];
} Grids;

static CudaResult launch_grid(Grids *grids) {
    const CodeInfo *info = &grids->code->info;
    const unsigned row[3] = {info->block_threads, 1, 1};
    const unsigned *threads = info->block_threads ? row : grids->block_size;
    unsigned size[3];
    for (int axis = 0; axis < 3; axis++)
        size[axis] = divide_up(grids->size[axis], info->block_groups[axis]);
    return cu.LaunchKernel(grids->code->module->function, size[0], size[1], size[2], threads[0],
                           threads[1], threads[2], grids->block.shared_size * info->groups_abreast,
                           grids->stream, (void *[]){&grids->block, grids->arguments}, NULL);
}

/* Covers `axis` and those below it: the whole work-groups first, then the partial one. */
static CudaResult launch_grids(Grids *grids, int axis) {
    GridBlock *block = &grids->block;
    if (axis < 0) return launch_grid(grids);
    uint64_t local = block->local_size[axis], whole_groups = block->global_size[axis] / local;
    for (uint64_t first = 0; first < block->group_count[axis]; first += grids->size[axis]) {
        block->first_group[axis] = first;
        grids->size[axis] = first < whole_groups ? MIN(whole_groups - first, grid_limit(axis)) : 1;
        grids->block_size[axis] = first < whole_groups ? local : block->global_size[axis] % local;
        CUDA_TRY(launch_grids(grids, axis - 1));
    }
    return CUDA_SUCCESS;
}

static void write_arguments(const Device *device, const Command *command, uint64_t *words) {
    const KernelInfo *info = command->launch.info;
    memcpy(words, command->data, info->argument_block_size);
    for (size_t i = 0; i < command->memory_count; i++) {
        const Memory *memory = command->memories[i];
        if (memory)
            words[info->arguments[i].offset / sizeof *words] =
                (uintptr_t)residence_address(memory, device, memory->data);
    }
}

CudaResult grid_issue(const Device *device, const Command *command, const KernelCode *code,
                      CudaStream stream, const unsigned char *printf_buffer) {
    const Launch *launch = &command->launch;
    const DeviceModule *variables = executable_device_variables(launch->executable);
    Grids grids;
    grids.code = code;
    grids.stream = stream;
    size_t shared_size = code->info.scratch_fixed + launch->local_arguments_size;
    grids.block = (GridBlock){.work_dim = launch->range.dimensions,
                              .shared_size = round_up(shared_size, MEMORY_ALIGNMENT),
                              .printf_buffer = (uintptr_t)printf_buffer,
                              .variables = variables ? (uintptr_t)variables->variables : 0};
    for (int axis = 0; axis < 3; axis++) {
        grids.block.global_size[axis] = launch->range.global[axis];
        grids.block.global_offset[axis] = launch->range.offset[axis];
        grids.block.local_size[axis] = launch->range.local[axis];
        grids.block.group_count[axis] =
            divide_up(launch->range.global[axis], launch->range.local[axis]);
    }
    write_arguments(device, command, grids.arguments);
    return launch_grids(&grids, 2);
}
