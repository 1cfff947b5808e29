/* Copies and fills. */
#pragma once

#include "core/device.h"

uint64_t transfer_estimate(const Command *command);
void transfer_run(const Device *device, const Command *command);
