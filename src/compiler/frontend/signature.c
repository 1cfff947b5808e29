#include "compiler/frontend/signature.h"

#include "abi/image.h"
#include "abi/rounding.h"
#include "compiler/ir/portable.h"

#include <CL/cl.h>
#include <llvm-c/DebugInfo.h>

enum { MAX_ARGUMENT_BLOCK_BYTES = 1 << 20 };

/* Operand `index` of the kernel's metadata of this name, or NULL. */
static LLVMValueRef metadata_operand(LLVMValueRef kernel, const char *name, unsigned index) {
    LLVMContextRef context = LLVMGetValueContext(kernel);
    unsigned kind = ir_metadata_kind(kernel, name);
    size_t count;
    LLVMValueMetadataEntry *entries = LLVMGlobalCopyAllMetadata(kernel, &count);
    LLVMValueRef node = NULL;
    for (unsigned i = 0; i < count; i++)
        if (LLVMValueMetadataEntriesGetKind(entries, i) == kind)
            node = LLVMMetadataAsValue(context, LLVMValueMetadataEntriesGetMetadata(entries, i));
    LLVMDisposeValueMetadataEntries(entries);
    return node && index < LLVMGetMDNodeNumOperands(node) ? LLVMGetOperand(node, index) : NULL;
}

static const char *metadata_text(LLVMValueRef kernel, const char *name, unsigned index,
                                 GStringChunk *strings) {
    LLVMValueRef operand = metadata_operand(kernel, name, index);
    unsigned length;
    const char *text = operand ? LLVMGetMDString(operand, &length) : NULL;
    return text ? g_string_chunk_insert_len(strings, text, length) : "";
}

static uint32_t metadata_number(LLVMValueRef kernel, const char *name, unsigned index) {
    LLVMValueRef operand = metadata_operand(kernel, name, index);
    return operand && LLVMIsAConstantInt(operand) ? LLVMConstIntGetZExtValue(operand) : 0;
}

static cl_mem_object_type image_type(ImageKind kind) {
    switch (kind.shape) {
    case SpvDim1D: return kind.arrayed ? CL_MEM_OBJECT_IMAGE1D_ARRAY : CL_MEM_OBJECT_IMAGE1D;
    case SpvDim2D: return kind.arrayed ? CL_MEM_OBJECT_IMAGE2D_ARRAY : CL_MEM_OBJECT_IMAGE2D;
    case SpvDim3D: return CL_MEM_OBJECT_IMAGE3D;
    default: return CL_MEM_OBJECT_IMAGE1D_BUFFER;
    }
}

/* These return the argument's size in the block, or 0 if Sorrel cannot pass its type. */

static uint64_t classify_opaque(LLVMTypeRef type, KernelArgument *argument) {
    if (portable_is_handle(type, SAMPLER_HANDLE)) {
        argument->kind = ARGUMENT_SAMPLER;
        return sizeof(uint32_t);
    }
    if (!portable_is_handle(type, IMAGE_HANDLE)) return 0;
    ImageKind kind = portable_image_kind(type);
    argument->kind = ARGUMENT_IMAGE;
    argument->image_type = image_type(kind);
    /* Both enumerations run read, write, both. */
    argument->access_qualifier = CL_KERNEL_ARG_ACCESS_READ_ONLY + kind.access;
    return sizeof(ImageDescriptor);
}

static uint64_t classify_pointer(LLVMTypeRef type, KernelArgument *argument) {
    /* The first three kinds of pointer have the numbers of their address spaces. */
    G_STATIC_ASSERT(ARGUMENT_GLOBAL == 1 && ARGUMENT_CONSTANT == 2 && ARGUMENT_LOCAL == 3);
    unsigned space = LLVMGetPointerAddressSpace(type);
    argument->kind = space;
    return space >= ARGUMENT_GLOBAL && space <= ARGUMENT_LOCAL ? sizeof(uint64_t) : 0;
}

static uint64_t classify(LLVMValueRef kernel, unsigned index, KernelArgument *argument) {
    LLVMTypeRef type = LLVMTypeOf(LLVMGetParam(kernel, index));
    LLVMTypeRef by_value = ir_by_value_type(kernel, index);
    if (by_value)
        type = by_value;
    else if (LLVMGetTypeKind(type) == LLVMPointerTypeKind)
        return classify_pointer(type, argument);
    else if (LLVMGetTypeKind(type) == LLVMTargetExtTypeKind)
        return classify_opaque(type, argument);
    argument->kind = ARGUMENT_VALUE;
    return ir_size(LLVMGetGlobalParent(kernel), type);
}

static uint32_t type_qualifiers(const char *words) {
    return (strstr(words, "const") ? CL_KERNEL_ARG_TYPE_CONST : 0) |
           (strstr(words, "restrict") ? CL_KERNEL_ARG_TYPE_RESTRICT : 0) |
           (strstr(words, "volatile") ? CL_KERNEL_ARG_TYPE_VOLATILE : 0);
}

static bool describe_arguments(Job *job, LLVMValueRef kernel, GStringChunk *strings,
                               KernelInfo *info) {
    info->argument_count = LLVMCountParams(kernel);
    info->arguments = g_new0(KernelArgument, info->argument_count);
    for (unsigned i = 0; i < info->argument_count; i++) {
        KernelArgument *argument = &info->arguments[i];
        argument->name = metadata_text(kernel, "kernel_arg_name", i, strings);
        argument->type_name = metadata_text(kernel, "kernel_arg_type", i, strings);
        argument->type_qualifiers =
            type_qualifiers(metadata_text(kernel, "kernel_arg_type_qual", i, strings));
        argument->access_qualifier = CL_KERNEL_ARG_ACCESS_NONE;
        uint64_t size = classify(kernel, i, argument);
        if (size == 0)
            return job_error(job, "kernel '%s' cannot take '%s %s' as argument %u", info->name,
                             argument->type_name, argument->name, i);
        if (size > MAX_ARGUMENT_BLOCK_BYTES - info->argument_block_size)
            return job_error(job, "the arguments of kernel '%s' take more than %d bytes",
                             info->name, MAX_ARGUMENT_BLOCK_BYTES);
        argument->offset = info->argument_block_size;
        argument->size = size;
        info->argument_block_size += round_up(size, sizeof(uint64_t));
    }
    return true;
}

static void append_size(GString *attributes, LLVMValueRef kernel, const char *name) {
    if (!metadata_operand(kernel, name, 0)) return;
    g_string_append_printf(attributes, " %s(%u,%u,%u)", name, metadata_number(kernel, name, 0),
                           metadata_number(kernel, name, 1), metadata_number(kernel, name, 2));
}

static void append_type_hint(GString *attributes, LLVMValueRef kernel) {
    LLVMValueRef sample = metadata_operand(kernel, "vec_type_hint", 0);
    if (!sample) return;
    bool is_signed = metadata_number(kernel, "vec_type_hint", 1);
    g_autofree char *name = portable_type_name(LLVMTypeOf(sample), is_signed);
    g_string_append_printf(attributes, " vec_type_hint(%s)", name);
}

bool signature_describe(Job *job, LLVMValueRef kernel, GStringChunk *strings, KernelInfo *info) {
    info->name = ir_name(kernel);
    info->needs_uniform_groups =
        g_strcmp0(ir_text_attribute(kernel, UNIFORM_GROUPS_ATTRIBUTE), "true") == 0;
    for (unsigned axis = 0; axis < 3; axis++)
        info->required_group_size[axis] = metadata_number(kernel, "reqd_work_group_size", axis);

    g_autoptr(GString) attributes = g_string_new(NULL);
    append_type_hint(attributes, kernel);
    append_size(attributes, kernel, "work_group_size_hint");
    append_size(attributes, kernel, "reqd_work_group_size");
    info->attributes = g_string_chunk_insert(strings, g_strchug(attributes->str));
    return describe_arguments(job, kernel, strings, info);
}
