#pragma once

#include "core/kernel.h"

cl_int check_argument_index(const Kernel *kernel, cl_uint index);
