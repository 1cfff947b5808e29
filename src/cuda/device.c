/* The NVIDIA devices. Finding them starts the driver, but makes no context. */
#include "abi/extensions.h"
#include "abi/grid.h"
#include "core/programs/kernel.h"
#include "cuda/graph.h"
#include "cuda/launch.h"
#include "cuda/marks.h"
#include "cuda/memory.h"
#include "cuda/module.h"
#include "cuda/transfer.h"

enum { NVIDIA_PCI_VENDOR = 0x10de, OLDEST_CAPABILITY = 75, GPU_CACHE_LINE = 128 };

static uint64_t estimate(const Command *command) {
    if (command->kind != COMMAND_LAUNCH) return gpu_transfer_estimate(command);
    return command->launch.info->uses_printf ? UNKNOWN_TIME : 0;
}

static const DeviceOperations operations = {.choose_group_size = gpu_choose_group_size,
                                            .prepare = gpu_prepare_launch,
                                            .estimate = estimate};

static const Accelerator accelerator = {
    .allocate = gpu_allocate,
    .free = gpu_free,
    .allocate_pinned = gpu_allocate_pinned,
    .free_pinned = gpu_free_pinned,
    .pin = gpu_pin,
    .unpin = gpu_unpin,
    .launch = gpu_launch,
    .transfer = gpu_transfer,
    .replay = gpu_replay,
    .free_graph = gpu_free_graph,
    .load = module_load,
    .unload = module_unload,
    .mark = gpu_mark,
    .free_mark = gpu_free_mark,
    .wait = gpu_wait,
    .follow = gpu_follow,
    .time_between = gpu_time_between,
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
                   .overlaps_copies = attribute(handle, CUDA_COPY_ENGINES) > 0,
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
              .lock = PTHREAD_MUTEX_INITIALIZER};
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
