/* Program objects. Each of a program's devices has its own latest build, which it shares with those
 * that were built from the same request. */
#pragma once

#include "abi/binary.h"
#include "core/object.h"
#include "core/programs/executable.h"

typedef enum ProgramOrigin {
    ORIGIN_SOURCE,
    ORIGIN_IL,
    ORIGIN_BINARY,
    ORIGIN_LINK,
} ProgramOrigin;

/* What one build, compile or link left. It never changes; the next one replaces it. */
typedef struct Build {
    atomic_uint references;
    cl_build_status status;
    char *options, *log; /* NULL stands for empty. */
    cl_program_binary_type type;
    Bytes binary;
    void *storage; /* Behind `binary`, unless the program's input is. */
    Executable *executable;
} Build;

typedef struct ProgramConstant {
    uint32_t id;
    uint32_t size;
    bool is_set;
    uint64_t value;
} ProgramConstant;

/* One of a program's devices. */
typedef struct Target {
    Device *device;
    Bytes binary; /* What the program was created from, if that is binaries. */

    /* Under the compile lock. */
    Build *build;
    unsigned building_in; /* An epoch, or 0. */
} Target;

/* The devices that a call names. Without any it means all of the program's. */
typedef struct Selection {
    cl_uint count;
    Device *const *devices;
} Selection;

struct _cl_program {
    Object object;
    ProgramOrigin origin;
    char *input; /* SPIR-V, binaries, or source with a zero byte after it. */
    size_t input_size;

    /* Under the compile lock. */
    unsigned attached_kernels;
    ProgramConstant *constants; /* NULL until the first is set. */
    size_t constant_count;

    cl_uint device_count;
    Target targets[];
};

#define FOR_EACH_TARGET(target, program)         \
    for (Target * (target) = (program)->targets; \
         (target) < (program)->targets + (program)->device_count; (target)++)

/* Takes over `input`, even on failure. `binaries` is NULL, or points into that for each device.
 * NULL if memory is short. */
Program *program_create(Context *context, Selection devices, ProgramOrigin origin, char *input,
                        size_t input_size, const Bytes *binaries);

static inline Bytes program_input(const Program *program) {
    return (Bytes){program->input, program->input_size};
}

/* NULL if the device is not one of the program's. */
Target *program_target(Program *program, const Device *device);
/* The same, but a sub-device for which nothing was built gets its parent's. It needs the lock, or
 * an attached kernel. */
Target *program_serving_target(Program *program, const Device *device);
bool selection_has(Selection selection, const Target *target);

/* One that has nothing yet but the binary that the program may have been created from. */
Build *build_create(const Target *target, cl_build_status status);

/* These give builds that are to be released, or NULL. `building` may be NULL. */
Build *program_serving_build(Program *program, const Device *device, bool *building);
Build *program_first_executable_build(Program *program);

/* Both take NULL too, and the first returns its argument. */
Build *build_retain(Build *build);
void build_release(Build *build);
#define BUILD_REFERENCE __attribute__((cleanup(build_release_variable))) Build *
static inline void build_release_variable(Build **build) { build_release(*build); }

/* Fails, with a reason, if a build is under way for one of the devices or kernels are attached. */
cl_int program_begin_build(Program *program, Selection devices);
/* With NULL, the last build stays. */
void target_end_build(Target *target, Build *build);

/* Counts one more kernel object, which forbids building again, and so keeps every build as it is
 * until the matching program_detach_kernel. Returns the first device's executable that there is, or
 * NULL with nothing counted. The caller keeps the program itself alive. */
Executable *program_attach_kernel(Program *program);
void program_detach_kernel(Program *program);
