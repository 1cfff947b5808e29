/* The part of the CUDA driver API that Sorrel uses, declared here so that it builds without the
 * toolkit. Every function is in CUDA 12.1. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef enum CudaResult {
    CUDA_SUCCESS = 0,
    CUDA_INVALID_VALUE = 1,
    CUDA_OUT_OF_MEMORY = 2,
    CUDA_NOT_READY = 600
} CudaResult;

typedef struct CudaContext *CudaContext;
typedef struct CudaStream *CudaStream;
typedef struct CudaEvent *CudaEvent;
typedef struct CudaModule *CudaModule;
typedef struct CudaFunction *CudaFunction;
typedef struct CudaGraph *CudaGraph;
typedef struct CudaGraphExec *CudaGraphExec;

typedef enum CudaAttribute {
    CUDA_SHARED_MEMORY_PER_BLOCK = 8,
    CUDA_REGISTERS_PER_BLOCK = 12,
    CUDA_KILOHERTZ = 13,
    CUDA_MULTIPROCESSORS = 16,
    CUDA_LIMITS_KERNEL_TIME = 17,
    CUDA_IS_INTEGRATED = 18,
    CUDA_CORRECTS_ERRORS = 32,
    CUDA_L2_CACHE_SIZE = 38,
    CUDA_COPY_ENGINES = 40,
    CUDA_CAPABILITY_MAJOR = 75,
    CUDA_CAPABILITY_MINOR = 76,
    CUDA_MOST_SHARED_MEMORY_PER_BLOCK = 97,
    CUDA_HAS_MEMORY_POOLS = 115,
} CudaAttribute;

enum {
    CUDA_CONTEXT_SLEEPS = 4,
    CUDA_CONTEXT_SCHEDULING = 7,
    CUDA_STREAM_NON_BLOCKING = 1,
    CUDA_EVENT_UNTIMED = 2,
    CUDA_HOST_PORTABLE = 1,
    CUDA_HOST_MAPPED = 2,
    CUDA_MEMORY_UNIFIED = 4,
    CUDA_POINTER_MEMORY_TYPE = 2,
    CUDA_FUNCTION_STATIC_SHARED_SIZE = 1,
    CUDA_FUNCTION_MAX_DYNAMIC_SHARED_SIZE = 8,
    CUDA_JIT_ERROR_LOG = 5,
    CUDA_JIT_ERROR_LOG_SIZE = 6,
    CUDA_CAPTURE_RELAXED = 2,
    CUDA_MAX_PARAMETER_BYTES = 32764,
};

/* Device addresses are 64-bit numbers in cuda.h, which are passed just as pointers are. */
typedef struct CudaCopySide {
    size_t x, y;
    int memory_type;
    void *host, *address, *array;
    size_t pitch;
} CudaCopySide;

typedef struct CudaCopy2D {
    CudaCopySide source, target;
    size_t width, height;
} CudaCopy2D;

/* The name without "cu", the suffix of its version, and the parameters. */
// clang-format off
#define EACH_CUDA_FUNCTION(row) \
    row(Init, , unsigned) \
    row(DriverGetVersion, , int *) \
    row(GetErrorString, , CudaResult, const char **) \
    row(DeviceGetCount, , int *) \
    row(DeviceGet, , int *, int) \
    row(DeviceGetName, , char *, int, int) \
    row(DeviceGetUuid, _v2, unsigned char *, int) \
    row(DeviceTotalMem, _v2, size_t *, int) \
    row(DeviceGetAttribute, , int *, CudaAttribute, int) \
    row(DevicePrimaryCtxRetain, , CudaContext *, int) \
    row(CtxPushCurrent, _v2, CudaContext) \
    row(CtxPopCurrent, _v2, CudaContext *) \
    row(CtxGetFlags, , unsigned *) \
    row(CtxSetFlags, , unsigned) \
    row(StreamCreate, , CudaStream *, unsigned) \
    row(StreamDestroy, _v2, CudaStream) \
    row(StreamQuery, , CudaStream) \
    row(StreamSynchronize, , CudaStream) \
    row(StreamWaitEvent, , CudaStream, CudaEvent, unsigned) \
    row(StreamWriteValue32, _v2, CudaStream, void *, unsigned, unsigned) \
    row(StreamBeginCapture, _v2, CudaStream, int) \
    row(StreamEndCapture, , CudaStream, CudaGraph *) \
    row(GraphInstantiateWithFlags, , CudaGraphExec *, CudaGraph, unsigned long long) \
    row(GraphLaunch, , CudaGraphExec, CudaStream) \
    row(GraphDestroy, , CudaGraph) \
    row(GraphExecDestroy, , CudaGraphExec) \
    row(EventCreate, , CudaEvent *, unsigned) \
    row(EventRecord, , CudaEvent, CudaStream) \
    row(EventSynchronize, , CudaEvent) \
    row(EventElapsedTime, , float *, CudaEvent, CudaEvent) \
    row(EventDestroy, _v2, CudaEvent) \
    row(MemAllocAsync, , unsigned char **, size_t, CudaStream) \
    row(MemFreeAsync, , void *, CudaStream) \
    row(MemAlloc, _v2, unsigned char **, size_t) \
    row(MemFree, _v2, void *) \
    row(MemHostAlloc, , void **, size_t, unsigned) \
    row(MemFreeHost, , void *) \
    row(MemHostRegister, _v2, void *, size_t, unsigned) \
    row(MemHostUnregister, , void *) \
    row(PointerGetAttributes, , unsigned, const int *, void **, const void *) \
    row(MemcpyAsync, , void *, const void *, size_t, CudaStream) \
    row(Memcpy2DAsync, _v2, const CudaCopy2D *, CudaStream) \
    row(MemsetD8Async, , void *, unsigned char, size_t, CudaStream) \
    row(MemsetD32Async, , void *, unsigned, size_t, CudaStream) \
    row(ModuleLoadDataEx, , CudaModule *, const void *, unsigned, const int *, void **) \
    row(ModuleUnload, , CudaModule) \
    row(ModuleGetFunction, , CudaFunction *, CudaModule, const char *) \
    row(ModuleGetGlobal, _v2, unsigned char **, size_t *, CudaModule, const char *) \
    row(FuncGetAttribute, , int *, int, CudaFunction) \
    row(FuncSetAttribute, , CudaFunction, int, int) \
    row(LaunchKernel, , CudaFunction, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, \
        unsigned, CudaStream, void **, void **)
// clang-format on

#define DECLARE_CUDA_FUNCTION(name, version, ...) CudaResult (*name)(__VA_ARGS__);
typedef struct CudaDriver {
    EACH_CUDA_FUNCTION(DECLARE_CUDA_FUNCTION)
} CudaDriver;

extern CudaDriver cu;

/* Fills `cu`. False if the machine has no driver that works and is new enough. */
bool driver_open(void);

/* NULL for success. */
const char *driver_explain(CudaResult result);

/* Returns from the calling function on failure. */
#define CUDA_TRY(call)                                         \
    do {                                                       \
        CudaResult tried_result = (call);                      \
        if (tried_result != CUDA_SUCCESS) return tried_result; \
    } while (0)
