#include "core/programs/program.h"

#include "core/compile/lock.h"
#include "core/error.h"

#include <stdlib.h>
#include <string.h>

void build_release(Build *build) {
    if (!build || atomic_fetch_sub(&build->references, 1) > 1) return;
    if (build->executable) executable_release(build->executable);
    free(build->options);
    free(build->log);
    free(build->storage);
    free(build);
}

Build *build_create(const Program *program, cl_build_status status) {
    Build *build = calloc(1, sizeof *build);
    if (!build) return NULL;
    build->references = 1;
    build->status = status;
    Binary binary;
    if (program->origin == ORIGIN_BINARY && !binary_read(program_input(program), &binary)) {
        build->type = binary.type;
        build->binary = program_input(program);
    }
    return build;
}

static void finalize(void *object) {
    Program *program = object;
    build_release(program->build);
    free(program->constants);
    free(program->input);
}

Program *program_create(Context *context, Device *const *devices, cl_uint device_count,
                        ProgramOrigin origin, char *input, size_t input_size) {
    Program *program = object_create(sizeof *program + device_count * sizeof *devices,
                                     OBJECT_PROGRAM, context, finalize);
    if (!program) {
        free(input);
        return NULL;
    }
    program->origin = origin;
    program->input = input;
    program->input_size = input_size;
    program->device_count = device_count;
    memcpy(program->devices, devices, device_count * sizeof *devices);
    program->build = build_create(program, CL_BUILD_NONE);
    if (program->build) return program;
    object_drop_handle(program);
    return NULL;
}

bool program_has_device(const Program *program, const Device *device) {
    for (cl_uint i = 0; i < program->device_count; i++)
        if (program->devices[i] == device) return true;
    return false;
}

Build *program_latest_build(Program *program, bool *building) {
    compile_lock();
    Build *build = program->build;
    build->references++;
    if (building) *building = program->building_in == compile_epoch();
    compile_unlock();
    return build;
}

cl_int program_begin_build(Program *program) {
    compile_lock();
    bool building = program->building_in == compile_epoch();
    unsigned kernels = program->attached_kernels;
    if (!building && kernels == 0) program->building_in = compile_epoch();
    compile_unlock();
    REQUIRE(!building, CL_INVALID_OPERATION, "another thread is building the program");
    REQUIRE(kernels == 0, CL_INVALID_OPERATION, "%u kernel objects still use the program", kernels);
    return CL_SUCCESS;
}

void program_end_build(Program *program, Build *build) {
    compile_lock();
    Build *replaced = build ? program->build : NULL;
    if (build) program->build = build;
    program->building_in = 0;
    compile_unlock();
    build_release(replaced);
}

Executable *program_attach_kernel(Program *program) {
    compile_lock();
    Executable *executable =
        program->building_in == compile_epoch() ? NULL : program->build->executable;
    if (executable) program->attached_kernels++;
    compile_unlock();
    return executable;
}

void program_detach_kernel(Program *program) {
    compile_lock();
    program->attached_kernels--;
    compile_unlock();
}
