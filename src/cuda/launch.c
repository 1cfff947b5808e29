#include "cuda/launch.h"

#include "core/error.h"
#include "core/numbers.h"
#include "core/trace/trace.h"
#include "cuda/grid.h"
#include "cuda/module.h"
#include "cuda/transfer.h"

#include <stdlib.h>

enum {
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
    const KernelInfo *info = launch->info;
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

const KernelCode *gpu_choose_code(const Command *command) {
    const KernelCode *code = tiers_best_code(command);
    tiers_account(&command->launch, code, TUNING_PRICE / LAUNCHES_BEFORE_TUNING);
    return code;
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
    if (!result) result = grid_issue(stream.device, command, code, handle, buffer);
    if (!result) result = print(gpu_stream(stream), buffer, &code->module->strings);
    buffer = atomic_exchange(&gpu->spare_printf_buffer, buffer);
    if (buffer) cu.MemFree(buffer);
    return result;
}

const char *gpu_launch(Stream stream, const Command *command) {
    GpuStream *own = gpu_stream(stream);
    const KernelCode *code = gpu_choose_code(command);
    if (trace_is_on) trace_note_code(code);
    GPU_SCOPE(stream.device);
    if (gpu_scope.result) return driver_explain(gpu_scope.result);
    return driver_explain(
        stream_note(own, command->launch.info->uses_printf
                             ? issue_and_print(stream, command, code)
                             : grid_issue(stream.device, command, code, own->handle, NULL)));
}
