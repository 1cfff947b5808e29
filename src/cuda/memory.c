#include "cuda/memory.h"

#include "core/numbers.h"

enum { MAX_SPARE_BYTES = 1 << 30 };

/* Allocations that keep the stream's order can be freed without a wait. */
const char *gpu_allocate(Stream stream, size_t size, unsigned char **address) {
    Gpu *gpu = gpu_of(stream.device);
    GPU_SCOPE(stream.device);
    CudaResult result = gpu_scope.result;
    if (!result)
        result = gpu->has_memory_pools ? cu.MemAllocAsync(address, size, gpu_stream(stream)->handle)
                                       : cu.MemAlloc(address, size);
    if (result) {
        *address = NULL;
        return driver_explain(result);
    }
    size_t spare_bytes = gpu->spare_bytes;
    gpu->spare_bytes = spare_bytes - MIN(size, spare_bytes);
    return stream_issued(gpu_stream(stream), result);
}

/* The driver's pool gives memory back to other processes only at one of the driver's own waits. */
void gpu_free(Stream stream, unsigned char *address, size_t size) {
    Gpu *gpu = gpu_of(stream.device);
    GpuStream *own = gpu_stream(stream);
    GPU_SCOPE(stream.device);
    if (gpu_scope.result) return;
    if (!gpu->has_memory_pools) {
        stream_drain(own);
        cu.MemFree(address);
        return;
    }
    stream_issued(own, cu.MemFreeAsync(address, own->handle));
    if ((gpu->spare_bytes += size) <= MAX_SPARE_BYTES) return;
    gpu->spare_bytes = 0;
    stream_drain(own);
    cu.StreamSynchronize(own->handle);
}

void *gpu_allocate_pinned(const Device *device, size_t size) {
    GPU_SCOPE(device);
    void *address;
    if (gpu_scope.result) return NULL;
    return cu.MemHostAlloc(&address, size, CUDA_HOST_PORTABLE | CUDA_HOST_MAPPED) ? NULL : address;
}

bool gpu_pin(const Device *device, void *address, size_t size) {
    GPU_SCOPE(device);
    return !gpu_scope.result && !cu.MemHostRegister(address, size, CUDA_HOST_PORTABLE);
}

static void release_when_idle(const Device *device, CudaResult (*release)(void *), void *address) {
    GPU_SCOPE(device);
    if (gpu_scope.result) return;
    gpu_drain(gpu_of(device));
    release(address);
}

void gpu_free_pinned(const Device *device, void *address) {
    release_when_idle(device, cu.MemFreeHost, address);
}

void gpu_unpin(const Device *device, void *address) {
    release_when_idle(device, cu.MemHostUnregister, address);
}
