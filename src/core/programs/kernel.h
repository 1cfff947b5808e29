/* Kernel objects: a kernel of a built program, and its arguments as a launch will pass them. */
#pragma once

#include "core/commands/command.h"
#include "core/memory/svm.h"
#include "core/programs/executable.h"

typedef struct Binding {
    bool is_set;
    bool is_shared;    /* It points to memory that the application knows the address of. */
    Span span;         /* What a pointer or image may reach. Empty for NULL. */
    size_t local_size; /* Of a pointer to local memory. */
} Binding;

/* A kernel as it was built for one device. Empty if it was not. */
typedef struct BuiltKernel {
    Executable *executable;
    const KernelInfo *info;
} BuiltKernel;

struct _cl_kernel {
    Object object;
    Program *program;
    BuiltKernel *builds;    /* For each of the program's devices. */
    const KernelInfo *info; /* The first of those. All have the same name and arguments. */
    bool has_argument_info;
    bool is_checked;
    bool has_indirect_pointers; /* It was told of pointers that are no arguments. */
    size_t local_arguments_size;
    Binding *bindings;
    Memory **memories; /* By argument. The specification forbids holding these alive. */
    unsigned char *block;
};

/* These two need a program with an attached kernel. The first is NULL if no device has a kernel of
 * that name, and the second says whether all that do agree on its arguments. */
const KernelInfo *kernel_find(Program *program, const char *name);
bool kernel_is_defined_alike(Program *program, const KernelInfo *info);

/* NULL if memory is short. */
Kernel *kernel_create(Program *program, const KernelInfo *info);
Kernel *kernel_clone(const Kernel *source);

BuiltKernel kernel_built_for(const Kernel *kernel, const Device *device);

void kernel_set_value(Kernel *kernel, cl_uint index, const void *value);
void kernel_set_local(Kernel *kernel, cl_uint index, size_t size);
void kernel_set_memory(Kernel *kernel, cl_uint index, Memory *memory);
void kernel_set_pointer(Kernel *kernel, cl_uint index, const void *pointer);

/* With that of the arguments. */
uint64_t kernel_local_memory_size(const Kernel *kernel, const KernelInfo *built);

/* A launch with the present arguments, which it borrows. */
Command kernel_launch(Kernel *kernel, BuiltKernel built, const Range *range);
