/* What the front end learns about a kernel, and how its arguments are laid out for a launch. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* The comment says what stands in the argument block. */
typedef enum ArgumentKind {
    ARGUMENT_VALUE,    /* The value's bytes. */
    ARGUMENT_GLOBAL,   /* A pointer. */
    ARGUMENT_CONSTANT, /* A pointer. */
    ARGUMENT_LOCAL,    /* A uint64_t offset into the launch's `local_arguments`. */
    ARGUMENT_IMAGE,    /* An ImageDescriptor. */
    ARGUMENT_SAMPLER,  /* A uint32_t of SAMPLER_ bits. */
} ArgumentKind;

typedef struct KernelArgument {
    ArgumentKind kind;
    uint32_t offset, size;     /* In the argument block; offsets are multiples of 8. */
    uint32_t image_type;       /* A cl_mem_object_type, for images. */
    uint32_t access_qualifier; /* A cl_kernel_arg_access_qualifier. */
    uint32_t type_qualifiers;  /* A cl_kernel_arg_type_qualifier. */
    const char *name, *type_name;
} KernelArgument;

typedef struct KernelInfo {
    const char *name;
    const char *attributes; /* As CL_KERNEL_ATTRIBUTES gives them. */
    KernelArgument *arguments;
    uint32_t argument_count;
    uint32_t argument_block_size;
    uint32_t required_group_size[3]; /* Zeros without reqd_work_group_size. */
    uint64_t local_memory_size;      /* Of the local variables that it declares. */
    uint64_t private_memory_size;    /* Per work-item, before optimisation. */
    bool needs_uniform_groups;
    bool uses_printf;
} KernelInfo;
