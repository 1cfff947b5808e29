#include "cuda/module.h"

#include "abi/grid.h"
#include "cuda/transfer.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <unistd.h>

enum { LOG_SIZE = 4096 };

/* exit() runs the destructors of the driver's assembler, which free memory that a background thread
 * inside it still uses. So the exiting thread first takes this lock for good, though it may still
 * load code itself. */
static pthread_rwlock_t assembling = PTHREAD_RWLOCK_INITIALIZER;
static pid_t assembling_process;

static void stop_assembling(void) {
    if (getpid() == assembling_process) pthread_rwlock_wrlock(&assembling);
}

/* Exit handlers run newest first. The assembler registers its own when it is opened. */
static void guard_exit(void) {
    assembling_process = getpid();
    dlopen("libnvidia-ptxjitcompiler.so.1", RTLD_LAZY | RTLD_LOCAL);
    (void)atexit(stop_assembling);
}

/* Static and dynamic shared memory together pass 48 KiB only where a kernel asks for that. */
static CudaResult allow_all_shared_memory(const Gpu *gpu, CudaFunction function) {
    int static_size;
    CUDA_TRY(cu.FuncGetAttribute(&static_size, CUDA_FUNCTION_STATIC_SHARED_SIZE, function));
    return cu.FuncSetAttribute(function, CUDA_FUNCTION_MAX_DYNAMIC_SHARED_SIZE,
                               gpu->most_shared_memory - static_size);
}

static CudaResult read_strings(Gpu *gpu, DeviceModule *module) {
    PrintfStrings *strings = &module->strings;
    unsigned char *address;
    if (cu.ModuleGetGlobal(&address, &strings->size, module->handle, GRID_STRINGS_SYMBOL))
        return CUDA_SUCCESS;
    strings->address = (uintptr_t)address;
    strings->copy = malloc(strings->size);
    return strings->copy
               ? gpu_read(&gpu->streams[RUNTIME_STREAM], strings->copy, address, strings->size)
               : CUDA_OUT_OF_MEMORY;
}

static CudaResult load(Gpu *gpu, Bytes text, DeviceModule *module, char errors[LOG_SIZE]) {
    const int options[] = {CUDA_JIT_ERROR_LOG, CUDA_JIT_ERROR_LOG_SIZE};
    void *values[] = {errors, (void *)(uintptr_t)LOG_SIZE};
    CUDA_TRY(cu.ModuleLoadDataEx(&module->handle, text.data, 2, options, values));
    if (cu.ModuleGetGlobal(&module->variables, NULL, module->handle, GRID_VARIABLES_SYMBOL) ==
        CUDA_SUCCESS)
        return CUDA_SUCCESS;
    CUDA_TRY(cu.ModuleGetFunction(&module->function, module->handle, KERNEL_ENTRY_SYMBOL));
    CUDA_TRY(allow_all_shared_memory(gpu, module->function));
    return read_strings(gpu, module);
}

DeviceModule *module_load(const Device *device, Bytes object, char **log) {
    DeviceModule *module = calloc(1, sizeof *module);
    if (!module) return NULL;
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    Gpu *gpu = gpu_of(device);
    GPU_SCOPE(device);
    pthread_once(&once, guard_exit);
    bool is_locked = pthread_rwlock_rdlock(&assembling) == 0;
    char errors[LOG_SIZE] = "";
    CudaResult result = gpu_scope.result;
    if (result == CUDA_SUCCESS) {
        gpu_begin_sleeping(gpu);
        result = load(gpu, object, module, errors);
        gpu_end_sleeping(gpu);
    }
    if (is_locked) pthread_rwlock_unlock(&assembling);
    if (result == CUDA_SUCCESS) return module;
    if (asprintf(log, "error: %s\n%s", driver_explain(result), errors) < 0) *log = NULL;
    module_unload(device, module);
    return NULL;
}

void module_unload(const Device *device, DeviceModule *module) {
    Gpu *gpu = gpu_of(device);
    GPU_SCOPE(device);
    if (!gpu_scope.result && module->handle) {
        gpu_drain(gpu);
        gpu_begin_sleeping(gpu);
        cu.ModuleUnload(module->handle);
        gpu_end_sleeping(gpu);
    }
    free(module->strings.copy);
    free(module);
}
