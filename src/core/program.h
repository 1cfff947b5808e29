/* Program objects. */
#pragma once

#include <CL/cl.h>

#include "core/executable.h"

/* Counts one more kernel object, which forbids building again, and so keeps the result valid until
 * the matching program_detach_kernel. NULL, with nothing counted, if the program is not built. The
 * caller keeps the program itself alive. */
Executable *program_attach_kernel(cl_program program);
void program_detach_kernel(cl_program program);
