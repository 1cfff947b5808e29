#pragma once

#include "core/programs/kernel.h"

cl_int check_argument_index(const Kernel *kernel, cl_uint index);
