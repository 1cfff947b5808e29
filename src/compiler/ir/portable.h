/* The conventions of the portable module. Clang sets them, and the SPIR-V reader follows them. */
#pragma once

#include "compiler/ir/ir.h"

#include <spirv/unified1/spirv.h>

/* A kernel only calls its body, a function with this before the kernel's name. */
#define KERNEL_BODY_PREFIX "__clang_ocl_kern_imp_"

/* An attribute of a kernel, "true" or "false". */
#define UNIFORM_GROUPS_ATTRIBUTE "uniform-work-group-size"

/* An attribute of a kernel that asks for sub-groups of SUB_GROUP_SIZE, always "true". */
#define NEEDS_CPU_SUB_GROUPS "sorrel.needs-cpu-sub-groups"

/* A flag of a module whose built-ins may be less accurate. */
#define RELAXED_MATH_FLAG "sorrel.relaxed-math"

/* The function that makes a sampler from the bits of a literal one. */
#define SAMPLER_FROM_BITS "__translate_sampler_initializer"

/* Handles have target types of these names. */
#define IMAGE_HANDLE "spirv.Image"
#define SAMPLER_HANDLE "spirv.Sampler"
#define EVENT_HANDLE "spirv.Event"
bool portable_is_handle(Type type, const char *name);

/* Whether there is assembly outside all functions. */
bool portable_has_assembly(LLVMModuleRef module);

typedef struct ImageKind {
    SpvDim shape;
    bool depth, arrayed;
    SpvAccessQualifier access;
} ImageKind;

Type portable_image_type(LLVMContextRef context, ImageKind kind);
ImageKind portable_image_kind(Type image);

/* The name in OpenCL C of a scalar or vector type, and "void" for any other. The caller frees it.
 */
char *portable_type_name(Type type, bool is_signed);
