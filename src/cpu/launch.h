/* Runs kernels on the pool. These are the `prepare` and `run` of DeviceOperations. */
#pragma once

#include "core/device.h"

cl_int launch_prepare(const Device *device, Command *command);
const char *launch_run(const Device *device, const Command *command);
