/* The NVIDIA devices. Finding them starts the driver, but makes no context. */
#include "abi/extensions.h"
#include "abi/grid.h"
#include "core/programs/kernel.h"
#include "core/threads/sync.h"
#include "cuda/launch.h"
#include "cuda/module.h"
#include "cuda/transfer.h"

#include <stdlib.h>

enum { NVIDIA_PCI_VENDOR = 0x10de, OLDEST_CAPABILITY = 75, GPU_CACHE_LINE = 128 };

static uint64_t estimate(const Command *command) {
    if (command->kind != COMMAND_LAUNCH) return gpu_transfer_estimate(command);
    return command->launch.kernel->info->uses_printf ? UNKNOWN_TIME : 0;
}

/* Allocations that keep the stream's order can be freed without a wait. */
static const char *allocate(const Device *device, size_t size, unsigned char **address) {
    Gpu *gpu = gpu_of(device);
    GPU_SCOPE(gpu);
    CudaResult result = gpu_scope.result;
    if (!result)
        result = gpu->has_memory_pools ? cu.MemAllocAsync(address, size, gpu->stream)
                                       : cu.MemAlloc(address, size);
    if (result) *address = NULL;
    return driver_explain(result);
}

static void free_memory(const Device *device, unsigned char *address) {
    Gpu *gpu = gpu_of(device);
    GPU_SCOPE(gpu);
    if (gpu_scope.result) return;
    if (gpu->has_memory_pools) {
        cu.MemFreeAsync(address, gpu->stream);
    } else {
        gpu_drain(gpu);
        cu.MemFree(address);
    }
}

static void *allocate_pinned(const Device *device, size_t size) {
    GPU_SCOPE(gpu_of(device));
    void *address;
    return gpu_scope.result ||
                   cu.MemHostAlloc(&address, size, CUDA_HOST_PORTABLE | CUDA_HOST_MAPPED)
               ? NULL
               : address;
}

static void free_pinned(const Device *device, void *address) {
    GPU_SCOPE(gpu_of(device));
    if (gpu_scope.result) return;
    gpu_drain(gpu_of(device));
    cu.MemFreeHost(address);
}

/* A timed one is an event, and any other a ticket. */
struct Mark {
    CudaEvent event;
    GpuTicket ticket;
};

static void free_mark(const Device *device, Mark *mark) {
    if (mark->event) {
        GPU_SCOPE(gpu_of(device));
        if (!gpu_scope.result) cu.EventDestroy(mark->event);
    }
    free(mark);
}

static CudaResult place_mark(Gpu *gpu, bool is_timed, Mark *mark) {
    if (!is_timed) return gpu_take_ticket(gpu, &mark->ticket);
    CUDA_TRY(cu.EventCreate(&mark->event, CUDA_EVENT_BLOCKING));
    return cu.EventRecord(mark->event, gpu->stream);
}

static Mark *add_mark(const Device *device, bool is_timed) {
    GPU_SCOPE(gpu_of(device));
    Mark *mark = gpu_scope.result ? NULL : calloc(1, sizeof *mark);
    if (!mark || place_mark(gpu_of(device), is_timed, mark) == CUDA_SUCCESS) return mark;
    free_mark(device, mark);
    return NULL;
}

static const char *wait_for(const Device *device, Mark *mark) {
    Gpu *gpu = gpu_of(device);
    if (!mark && gpu->done == gpu->issued) return NULL;
    GPU_SCOPE(gpu);
    if (gpu_scope.result) return driver_explain(gpu_scope.result);
    if (!mark) return driver_explain(gpu_drain(gpu));
    return driver_explain(mark->event ? cu.EventSynchronize(mark->event)
                                      : gpu_wait_for(gpu, mark->ticket));
}

static uint64_t time_between(const Device *device, Mark *first, Mark *second) {
    GPU_SCOPE(gpu_of(device));
    float milliseconds;
    if (gpu_scope.result || cu.EventElapsedTime(&milliseconds, first->event, second->event))
        return 0;
    return (uint64_t)((double)milliseconds * MILLISECOND);
}

static const DeviceOperations operations = {.choose_group_size = gpu_choose_group_size,
                                            .prepare = gpu_prepare_launch,
                                            .estimate = estimate,
                                            .run = gpu_launch};

static const Accelerator accelerator = {
    .allocate = allocate,
    .free = free_memory,
    .allocate_pinned = allocate_pinned,
    .free_pinned = free_pinned,
    .transfer = gpu_transfer,
    .replay = gpu_replay,
    .free_graph = gpu_free_graph,
    .load = module_load,
    .unload = module_unload,
    .mark = add_mark,
    .free_mark = free_mark,
    .wait = wait_for,
    .time_between = time_between,
};

static int attribute(int handle, CudaAttribute name) {
    int value = 0;
    cu.DeviceGetAttribute(&value, name, handle);
    return value;
}

static bool describe(int handle, DeviceTraits *traits) {
    size_t memory_size;
    if (cu.DeviceTotalMem(&memory_size, handle)) return false;
    *traits = (DeviceTraits){
        .type = CL_DEVICE_TYPE_GPU,
        .vendor_id = NVIDIA_PCI_VENDOR,
        .own_capabilities = CAPABILITY_NVIDIA_EXTENSION,
        .multiprocessors = attribute(handle, CUDA_MULTIPROCESSORS),
        .megahertz = attribute(handle, CUDA_KILOHERTZ) / 1000,
        .memory_size = memory_size,
        .max_allocation = memory_size / 4,
        .cache_size = attribute(handle, CUDA_L2_CACHE_SIZE),
        .cache_line = GPU_CACHE_LINE,
        .local_memory_size = attribute(handle, CUDA_SHARED_MEMORY_PER_BLOCK),
        .corrects_errors = attribute(handle, CUDA_CORRECTS_ERRORS),
        .register_lanes = {1, 1, 1, 1},
        .max_group_sizes = {MAX_BLOCK_SIZE, MAX_BLOCK_SIZE, MAX_BLOCK_DEPTH},
        .sub_group_size = WARP_SIZE,
        .svm = CL_DEVICE_SVM_COARSE_GRAIN_BUFFER,
        .nvidia = {.major = attribute(handle, CUDA_CAPABILITY_MAJOR),
                   .minor = attribute(handle, CUDA_CAPABILITY_MINOR),
                   .registers_per_block = attribute(handle, CUDA_REGISTERS_PER_BLOCK),
                   .warp_size = WARP_SIZE,
                   .overlaps_copies = CL_FALSE, /* All work goes through one stream. */
                   .limits_kernel_time = attribute(handle, CUDA_LIMITS_KERNEL_TIME),
                   .is_integrated = attribute(handle, CUDA_IS_INTEGRATED)}};
    return !cu.DeviceGetName(traits->name, sizeof traits->name, handle) &&
           !cu.DeviceGetUuid(traits->uuid, handle);
}

static Device *create(int ordinal, unsigned site) {
    int handle;
    DeviceTraits traits;
    if (cu.DeviceGet(&handle, ordinal) || !describe(handle, &traits)) return NULL;
    unsigned capability = 10 * traits.nvidia.major + traits.nvidia.minor;
    Device *device = capability < OLDEST_CAPABILITY
                         ? NULL
                         : object_create(sizeof *device, OBJECT_DEVICE, NULL, NULL);
    if (!device) return NULL;
    device->operations = &operations;
    device->accelerator = &accelerator;
    device->site = site;
    device->traits = traits;
    device->cores = (Cores){0, 1};
    *gpu_of(device) =
        (Gpu){.handle = handle,
              .isa = capability >= 90   ? ISA_SM_90
                     : capability >= 80 ? ISA_SM_80
                                        : ISA_SM_75,
              .most_shared_memory = attribute(handle, CUDA_MOST_SHARED_MEMORY_PER_BLOCK),
              .has_memory_pools = attribute(handle, CUDA_HAS_MEMORY_POOLS),
              .lock = PTHREAD_MUTEX_INITIALIZER,
              .staging.lock = PTHREAD_MUTEX_INITIALIZER};
    return device;
}

void cuda_devices_create(Device *sites[MAX_SITES]) {
    int count;
    if (!driver_open() || cu.DeviceGetCount(&count)) return;
    unsigned site = HOST_SITE + 1;
    for (int ordinal = 0; ordinal < count && site < MAX_SITES; ordinal++) {
        sites[site] = create(ordinal, site);
        site += sites[site] != NULL;
    }
}
