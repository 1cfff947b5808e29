#include "cuda/memory.h"

#include "core/memory/svm.h"
#include "core/numbers.h"
#include "core/threads/sync.h"

enum {
    MAX_SPARE_BYTES = 1 << 30,
    MAX_PINS = 256,
    SMALLEST_PIN = 32 << 10,
    LARGEST_PAGE = 64 << 10
};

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
    return driver_explain(stream_note(gpu_stream(stream), result));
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
    stream_note(own, cu.MemFreeAsync(address, own->handle));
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

static void release_when_idle(const Device *device, CudaResult (*release)(void *), void *address) {
    GPU_SCOPE(device);
    if (gpu_scope.result) return;
    gpu_drain(gpu_of(device));
    release(address);
}

void gpu_free_pinned(const Device *device, void *address) {
    release_when_idle(device, cu.MemFreeHost, address);
}

/* The driver knows a pin by its address. If the application frees the memory of a buffer that it
 * never releases, whatever next lies there would be copied to and from the old pages. So all other
 * transfers ask this list, and keep such addresses from the driver. */
static struct {
    Span spans[MAX_PINS];
    atomic_uint count;
} pins; /* Under the runtime's lock. */

static bool list_pin(Span span) {
    runtime_lock();
    bool fits = pins.count < MAX_PINS;
    for (unsigned i = 0; i < pins.count; i++)
        fits &= !ranges_overlap(span.start, span.size, pins.spans[i].start, pins.spans[i].size);
    if (fits) pins.spans[pins.count++] = span;
    runtime_unlock();
    return fits;
}

static void unlist_pin(const void *address) {
    runtime_lock();
    Span *span = pins.spans;
    while (span->start != (uintptr_t)address) span++;
    *span = pins.spans[--pins.count];
    runtime_unlock();
}

bool gpu_is_near_pin(const void *address) {
    if (!pins.count) return false;
    uintptr_t page = (uintptr_t)address / LARGEST_PAGE * LARGEST_PAGE;
    bool is_near = false;
    runtime_lock();
    for (unsigned i = 0; i < pins.count; i++)
        is_near |= ranges_overlap(page, LARGEST_PAGE, pins.spans[i].start, pins.spans[i].size);
    runtime_unlock();
    return is_near;
}

bool gpu_pin(const Device *device, void *address, size_t size) {
    GPU_SCOPE(device);
    if (gpu_scope.result || size < SMALLEST_PIN || !list_pin((Span){(uintptr_t)address, size}))
        return false;
    if (cu.MemHostRegister(address, size, CUDA_HOST_PORTABLE) == CUDA_SUCCESS) return true;
    unlist_pin(address);
    return false;
}

void gpu_unpin(const Device *device, void *address) {
    release_when_idle(device, cu.MemHostUnregister, address);
    unlist_pin(address);
}
