/* Runs kernels on the pool. */
#pragma once

#include "core/device.h"

cl_int launch_prepare(const Device *device, Command *command);
const char *launch_run(const Device *device, const Command *command);
