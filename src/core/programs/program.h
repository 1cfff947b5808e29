/* Program objects. All of a program's devices run the same code, so they share one build. */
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

struct _cl_program {
    Object object;
    ProgramOrigin origin;
    char *input; /* The source, SPIR-V or binary, and a zero byte. */
    size_t input_size;

    /* Under the compile lock. */
    Build *build;
    unsigned building_in; /* An epoch, or 0. */
    unsigned attached_kernels;
    ProgramConstant *constants; /* NULL until the first is set. */
    size_t constant_count;

    cl_uint device_count;
    Device *devices[];
};

/* Takes over `input`, even on failure. NULL if memory is short. */
Program *program_create(Context *context, Device *const *devices, cl_uint device_count,
                        ProgramOrigin origin, char *input, size_t input_size);

static inline Bytes program_input(const Program *program) {
    return (Bytes){program->input, program->input_size};
}

bool program_has_device(const Program *program, const Device *device);

/* One that has nothing yet but the binary that the program may have been created from. */
Build *build_create(const Program *program, cl_build_status status);
/* The latest build, to be released. `building` may be NULL. */
Build *program_latest_build(Program *program, bool *building);
void build_release(Build *build);
#define BUILD_REFERENCE __attribute__((cleanup(build_release_variable))) Build *
static inline void build_release_variable(Build **build) { build_release(*build); }

/* Fails, with a reason, if a build is under way or kernels are attached. */
cl_int program_begin_build(Program *program);
/* Takes over `build`. With NULL, the last one stays. */
void program_end_build(Program *program, Build *build);

/* Counts one more kernel object, which forbids building again, and so keeps the result valid until
 * the matching program_detach_kernel. NULL, with nothing counted, if the program is not built. The
 * caller keeps the program itself alive. */
Executable *program_attach_kernel(Program *program);
void program_detach_kernel(Program *program);
