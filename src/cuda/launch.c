#include "cuda/launch.h"

#include "abi/grid.h"
#include "core/commands/command_buffer.h"
#include "core/error.h"
#include "core/memory/memory.h"
#include "core/memory/residence.h"
#include "core/numbers.h"
#include "core/programs/tiers.h"
#include "core/trace/trace.h"
#include "cuda/module.h"
#include "cuda/transfer.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_ARGUMENT_WORDS = (32764 - sizeof(GridBlock)) / sizeof(uint64_t),
    BLOCKS_PER_MULTIPROCESSOR = 2,
    /* The compiler takes no time from a GPU, so tuning waits only to see which facts repeat. */
    LAUNCHES_BEFORE_TUNING = 2,
};

void gpu_choose_group_size(const Device *device, Range *range, bool must_divide) {
    const size_t *global = range->global;
    size_t *local = range->local;
    size_t fair_size =
        volume(global) / ((size_t)device->traits.multiprocessors * BLOCKS_PER_MULTIPROCESSOR);
    size_t limit = round_up(MIN(MAX(fair_size, 1), SMALL_BLOCK_SIZE), WARP_SIZE);

    /* A warp along x, then rows, which share what they read, and then more along x. */
    local[0] = global[0] % WARP_SIZE ? largest_divisor(global[0], limit, 1) : WARP_SIZE;
    if (!must_divide && local[0] < MIN(global[0], WARP_SIZE / 2)) local[0] = WARP_SIZE;
    local[1] = largest_divisor(global[1], limit / local[0], 1);
    local[2] = largest_divisor(global[2], MIN(limit / (local[0] * local[1]), MAX_BLOCK_DEPTH), 1);
    size_t room = limit / (local[1] * local[2]);
    local[0] = global[0] % local[0] ? room / WARP_SIZE * WARP_SIZE
                                    : largest_divisor(global[0], room, local[0]);
}

cl_int gpu_prepare_launch(const Device *device, Command *command) {
    Launch *launch = &command->launch;
    const KernelInfo *info = launch->kernel->info;
    REQUIRE(info->argument_block_size <= MAX_ARGUMENT_WORDS * sizeof(uint64_t), CL_OUT_OF_RESOURCES,
            "kernel %s has %u bytes of arguments, more than a GPU takes", info->name,
            info->argument_block_size);
    launch->facts &= ~(FACT_CHECKED | FACT_CONFINED); /* Only the CPU has a checked mode. */
    if (volume(launch->range.local) <= SMALL_BLOCK_SIZE) launch->facts |= FACT_SMALL_GROUPS;
    if (launch->local_arguments_size <= SMALL_LOCAL_ARGUMENTS)
        launch->facts |= FACT_SMALL_LOCAL_ARGUMENTS;
    TRY(executable_for(&launch->executable, device, gpu_of(device)->isa));
    return tiers_prepare(command);
}

static const KernelCode *choose_code(const Command *command) {
    const KernelCode *code = tiers_best_code(command);
    tiers_account(&command->launch, code, TUNING_PRICE / LAUNCHES_BEFORE_TUNING);
    return code;
}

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
    const KernelInfo *info = command->launch.kernel->info;
    memcpy(words, command->data, info->argument_block_size);
    for (size_t i = 0; i < command->memory_count; i++) {
        const Memory *memory = command->memories[i];
        if (memory)
            words[info->arguments[i].offset / sizeof *words] =
                (uintptr_t)residence_address(memory, device, memory->data);
    }
}

static CudaResult issue(const Device *device, const Command *command, const KernelCode *code,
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

static CudaResult print(GpuStream *stream, unsigned char *buffer, const PrintfStrings *strings) {
    PrintfBuffer head;
    CUDA_TRY(gpu_read(stream, &head, buffer, sizeof head));
    size_t size = sizeof head + MIN(head.used, PRINTF_BUFFER_SIZE);
    PrintfBuffer *copy = malloc(size);
    CudaResult result = copy ? gpu_read(stream, copy, buffer, size) : CUDA_OUT_OF_MEMORY;
    if (result == CUDA_SUCCESS) {
        *copy = (PrintfBuffer){PRINTF_BUFFER_SIZE, head.used};
        printf_drain(copy, strings, stdout);
    }
    free(copy);
    return result;
}

static CudaResult issue_and_print(Stream stream, const Command *command, const KernelCode *code) {
    Gpu *gpu = gpu_of(stream.device);
    CudaStream handle = gpu_stream(stream)->handle;
    const PrintfBuffer empty = {PRINTF_BUFFER_SIZE, 0};
    unsigned char *buffer = atomic_exchange(&gpu->spare_printf_buffer, NULL);
    if (!buffer) CUDA_TRY(cu.MemAlloc(&buffer, sizeof empty + PRINTF_BUFFER_SIZE));
    CudaResult result = cu.MemsetD8Async(buffer + sizeof empty, 0, PRINTF_BUFFER_SIZE, handle);
    if (!result) result = cu.MemcpyAsync(buffer, &empty, sizeof empty, handle);
    if (!result) result = issue(stream.device, command, code, handle, buffer);
    if (!result) result = print(gpu_stream(stream), buffer, &code->module->strings);
    buffer = atomic_exchange(&gpu->spare_printf_buffer, buffer);
    if (buffer) cu.MemFree(buffer);
    return result;
}

const char *gpu_launch(Stream stream, const Command *command) {
    GpuStream *own = gpu_stream(stream);
    const KernelCode *code = choose_code(command);
    if (trace_is_on) trace_note_code(code);
    GPU_SCOPE(stream.device);
    if (gpu_scope.result) return driver_explain(gpu_scope.result);
    return driver_explain(
        stream_note(own, command->launch.kernel->info->uses_printf
                             ? issue_and_print(stream, command, code)
                             : issue(stream.device, command, code, own->handle, NULL)));
}

struct DeviceGraph {
    CudaGraphExec handle;
    unsigned quick_launches; /* Those that better code may yet come for. */
};

static unsigned count_quick_launches(const CommandBuffer *buffer) {
    unsigned count = 0;
    for (const Recorded *each = buffer->first; each; each = each->next)
        count += each->command->kind == COMMAND_LAUNCH &&
                 choose_code(each->command)->facts.tier == TIER_QUICK;
    return count;
}

static CudaResult capture(const Device *device, const CommandBuffer *buffer, CudaStream stream,
                          CudaGraphExec *handle) {
    CudaResult result = cu.StreamBeginCapture(stream, CUDA_CAPTURE_RELAXED);
    for (const Recorded *each = buffer->first; each && !result; each = each->next) {
        if (each->command->kind == COMMAND_LAUNCH)
            result = issue(device, each->command, tiers_best_code(each->command), stream, NULL);
    }
    CudaGraph graph;
    CUDA_TRY(cu.StreamEndCapture(stream, &graph));
    if (!result) result = cu.GraphInstantiateWithFlags(handle, graph, 0);
    cu.GraphDestroy(graph);
    return result;
}

/* A graph is made at the first replay, and again when one of its kernels has been tuned. */
static CudaResult update_graph(const Device *device, CommandBuffer *buffer) {
    if (!buffer->graph) buffer->graph = calloc(1, sizeof *buffer->graph);
    DeviceGraph *graph = buffer->graph;
    if (!graph) return CUDA_OUT_OF_MEMORY;
    unsigned quick_launches =
        graph->handle && !graph->quick_launches ? 0 : count_quick_launches(buffer);
    if (graph->handle && quick_launches == graph->quick_launches) return CUDA_SUCCESS;

    CudaStream stream;
    CudaGraphExec handle;
    CUDA_TRY(cu.StreamCreate(&stream, CUDA_STREAM_NON_BLOCKING));
    CudaResult result = capture(device, buffer, stream, &handle);
    cu.StreamDestroy(stream);
    CUDA_TRY(result);
    if (graph->handle) cu.GraphExecDestroy(graph->handle);
    *graph = (DeviceGraph){handle, quick_launches};
    return CUDA_SUCCESS;
}

const char *gpu_replay(Stream stream, CommandBuffer *buffer) {
    Gpu *gpu = gpu_of(stream.device);
    GPU_SCOPE(stream.device);
    if (gpu_scope.result) return driver_explain(gpu_scope.result);
    pthread_mutex_lock(&gpu->lock);
    CudaResult result = update_graph(stream.device, buffer);
    if (!result) result = cu.GraphLaunch(buffer->graph->handle, gpu_stream(stream)->handle);
    pthread_mutex_unlock(&gpu->lock);
    return driver_explain(stream_note(gpu_stream(stream), result));
}

void gpu_free_graph(const Device *device, DeviceGraph *graph) {
    GPU_SCOPE(device);
    if (!gpu_scope.result && graph->handle) cu.GraphExecDestroy(graph->handle);
    free(graph);
}
