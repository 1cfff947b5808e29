/* PTX that the driver has assembled and loaded. */
#pragma once

#include "core/commands/printf.h"
#include "cuda/gpu.h"

/* It has either a kernel or a program's variables. */
struct DeviceModule {
    CudaModule handle;
    CudaFunction function;
    unsigned char *variables;
    PrintfStrings strings;
};

DeviceModule *module_load(const Device *device, Bytes object, char **log);
void module_unload(const Device *device, DeviceModule *module);
