#include "core/programs/program.h"

#include "core/compile/lock.h"
#include "core/context.h"
#include "core/device.h"
#include "core/error.h"

#include <stdlib.h>

Build *build_retain(Build *build) {
    if (build) build->references++;
    return build;
}

void build_release(Build *build) {
    if (!build || atomic_fetch_sub(&build->references, 1) > 1) return;
    if (build->executable) executable_release(build->executable);
    free(build->options);
    free(build->log);
    free(build->storage);
    free(build);
}

Build *build_create(const Target *target, cl_build_status status) {
    Build *build = calloc(1, sizeof *build);
    if (!build) return NULL;
    build->references = 1;
    build->status = status;
    Binary binary;
    if (target->binary.size && !binary_read(target->binary, &binary)) {
        build->type = binary.type;
        build->binary = target->binary;
    }
    return build;
}

static void finalize(void *object) {
    Program *program = object;
    FOR_EACH_TARGET(target, program) build_release(target->build);
    free(program->constants);
    free(program->input);
}

Program *program_create(Context *context, Selection devices, ProgramOrigin origin, char *input,
                        size_t input_size, const Bytes *binaries) {
    if (!devices.count) devices = (Selection){context->device_count, context->devices};
    Program *program = object_create(sizeof *program + devices.count * sizeof(Target),
                                     OBJECT_PROGRAM, context, finalize);
    if (!program) {
        free(input);
        return NULL;
    }
    program->origin = origin;
    program->input = input;
    program->input_size = input_size;
    program->device_count = devices.count;
    for (cl_uint i = 0; i < devices.count; i++) {
        Target *target = &program->targets[i];
        target->device = devices.devices[i];
        if (binaries) target->binary = binaries[i];
        if ((target->build = build_create(target, CL_BUILD_NONE))) continue;
        object_drop_handle(program);
        return NULL;
    }
    return program;
}

Target *program_target(Program *program, const Device *device) {
    FOR_EACH_TARGET(target, program)
        if (target->device == device) return target;
    return NULL;
}

static bool is_building(const Target *target) { return target->building_in == compile_epoch(); }

static bool is_untouched(const Target *target) {
    return target->build->status == CL_BUILD_NONE && !target->binary.size && !is_building(target);
}

Target *program_serving_target(Program *program, const Device *device) {
    for (const Device *heir = device; heir; heir = heir->parent) {
        Target *target = program_target(program, heir);
        if (target && !is_untouched(target)) return target;
    }
    return program_target(program, device);
}

bool selection_has(Selection selection, const Target *target) {
    for (cl_uint i = 0; i < selection.count; i++)
        if (selection.devices[i] == target->device) return true;
    return selection.count == 0;
}

Build *program_serving_build(Program *program, const Device *device, bool *building) {
    compile_lock();
    const Target *target = program_serving_target(program, device);
    Build *build = target ? build_retain(target->build) : NULL;
    if (building) *building = target && is_building(target);
    compile_unlock();
    return build;
}

static const Target *first_with_executable(Program *program) {
    FOR_EACH_TARGET(target, program)
        if (target->build->executable) return target;
    return NULL;
}

Build *program_first_executable_build(Program *program) {
    compile_lock();
    const Target *first = first_with_executable(program);
    Build *build = first ? build_retain(first->build) : NULL;
    compile_unlock();
    return build;
}

static bool any_is_building(Program *program, Selection devices) {
    FOR_EACH_TARGET(target, program)
        if (is_building(target) && selection_has(devices, target)) return true;
    return false;
}

cl_int program_begin_build(Program *program, Selection devices) {
    compile_lock();
    bool building = any_is_building(program, devices);
    unsigned kernels = program->attached_kernels;
    FOR_EACH_TARGET(target, program)
        if (!building && !kernels && selection_has(devices, target))
            target->building_in = compile_epoch();
    compile_unlock();
    REQUIRE(!building, CL_INVALID_OPERATION, "another thread is building the program");
    REQUIRE(kernels == 0, CL_INVALID_OPERATION, "%u kernel objects still use the program", kernels);
    return CL_SUCCESS;
}

void target_end_build(Target *target, Build *build) {
    compile_lock();
    Build *replaced = build ? target->build : NULL;
    if (build) target->build = build_retain(build);
    target->building_in = 0;
    compile_unlock();
    build_release(replaced);
}

Executable *program_attach_kernel(Program *program) {
    compile_lock();
    const Target *first =
        any_is_building(program, (Selection){0}) ? NULL : first_with_executable(program);
    if (first) program->attached_kernels++;
    compile_unlock();
    return first ? first->build->executable : NULL;
}

void program_detach_kernel(Program *program) {
    compile_lock();
    program->attached_kernels--;
    compile_unlock();
}
