/* Turns programs into requests to the compiler, and its replies into builds.
 *
 * The first three go between program_begin_build and the application's callback, and end the build.
 * Each returns what its entry point does. */
#pragma once

#include "core/programs/program.h"

cl_int program_build(Program *program, Selection devices, const char *options);
cl_int program_compile(Program *program, Selection devices, const char *options,
                       const char *const *header_names, Program *const *headers,
                       cl_uint header_count);
/* Leaves out the devices for which the inputs have no binary. */
cl_int program_link(Program *program, const char *options, Program *const *inputs, cl_uint count);

cl_int program_set_constant(Program *program, uint32_t id, Bytes value);
