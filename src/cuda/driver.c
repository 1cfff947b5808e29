#include "cuda/driver.h"

#include <dlfcn.h>

enum { OLDEST_VERSION = 12010 };

CudaDriver cu;

bool driver_open(void) {
    void *library = dlopen("libcuda.so.1", RTLD_LAZY | RTLD_LOCAL);
    bool is_whole = library;
#define FIND(name, version, ...) \
    is_whole = is_whole && (*(void **)&cu.name = dlsym(library, "cu" #name #version));
    EACH_CUDA_FUNCTION(FIND)
    int version;
    return is_whole && cu.DriverGetVersion(&version) == CUDA_SUCCESS && version >= OLDEST_VERSION &&
           cu.Init(0) == CUDA_SUCCESS;
}

const char *driver_explain(CudaResult result) {
    const char *reason;
    if (result == CUDA_SUCCESS) return NULL;
    if (result == CUDA_OUT_OF_MEMORY) return "the GPU is out of memory";
    return cu.GetErrorString(result, &reason) == CUDA_SUCCESS ? reason : "the CUDA driver failed";
}
