/* Each entry point becomes a kernel that calls its function, with the metadata that Clang gives a
 * kernel. So one function can have several names, and can be exported as well. */
#include "abi/launch.h"
#include "compiler/spirv/reader.h"

#include <string.h>

static void set_metadata(Translation *t, Value kernel, const char *name, LLVMMetadataRef *nodes,
                         unsigned count) {
    LLVMGlobalSetMetadata(kernel, ir_metadata_kind(kernel, name),
                          LLVMMDNodeInContext2(t->context, nodes, count));
}

static const char *argument_name(Translation *t G_GNUC_UNUSED, const Instruction *parameter) {
    return parameter->name ? parameter->name : "";
}

/* SPIR-V has neither signs nor the names of types, so these are as near as it can tell. */
static const char *argument_type(Translation *t, const Instruction *parameter) {
    const Instruction *type = spirv_definition(t, parameter->type_id);
    bool is_pointer = type->opcode == SpvOpTypePointer;
    if (is_pointer) type = spirv_definition(t, type->operands[1]);
    const char *name = type->name && type->opcode == SpvOpTypeStruct
                           ? type->name
                           : spirv_type_name(t, spirv_type(t, type->id), true);
    return spirv_print(
        t, "%s%s", name,
        is_pointer && !spirv_has_attribute(parameter, SpvFunctionParameterAttributeByVal) ? "*"
                                                                                          : "");
}

static const char *argument_qualifiers(Translation *t, const Instruction *parameter) {
    Type type = result_type(t, parameter);
    if (!ir_is(type, LLVMPointerTypeKind) || LLVMGetPointerAddressSpace(type) == SPACE_PRIVATE)
        return "";
    bool is_const = LLVMGetPointerAddressSpace(type) == SPACE_CONSTANT ||
                    spirv_has_attribute(parameter, SpvFunctionParameterAttributeNoWrite);
    bool is_restrict = spirv_has_attribute(parameter, SpvFunctionParameterAttributeNoAlias);
    return spirv_print(t, "%s%s%s", is_const ? "const " : "", is_restrict ? "restrict " : "",
                       spirv_decoration(parameter, SpvDecorationVolatile) ? "volatile" : "");
}

static void describe_arguments(Translation *t, Instruction *function, Value kernel) {
    static const struct {
        const char *name;
        const char *(*describe)(Translation *t, const Instruction *parameter);
    } lists[] = {
        {"kernel_arg_name", argument_name},
        {"kernel_arg_type", argument_type},
        {"kernel_arg_type_qual", argument_qualifiers},
    };
    LLVMMetadataRef *nodes = POOL_NEW(t->pool, LLVMMetadataRef, LLVMCountParams(kernel));
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        unsigned count = 0;
        for (Instruction *parameter = function; (parameter = spirv_next_parameter(parameter));) {
            const char *text = lists[i].describe(t, parameter);
            nodes[count++] = LLVMMDStringInContext2(t->context, text, strlen(text));
        }
        set_metadata(t, kernel, lists[i].name, nodes, count);
    }
}

static void set_size(Translation *t, Value kernel, const char *name, const Instruction *mode) {
    LLVMMetadataRef sizes[3];
    for (unsigned i = 0; i < G_N_ELEMENTS(sizes); i++) {
        uint32_t word = mode->operands[2 + i];
        sizes[i] = LLVMValueAsMetadata(ir_i32(t->builder, mode->opcode == SpvOpExecutionModeId
                                                              ? spirv_known_integer(t, word)
                                                              : word));
    }
    set_metadata(t, kernel, name, sizes, G_N_ELEMENTS(sizes));
}

static void set_type_hint(Translation *t, Value kernel, uint32_t hint) {
    Type elements[] = {ir_int_type(t->builder, 8),         ir_int_type(t->builder, 16),
                       ir_int_type(t->builder, 32),        ir_int_type(t->builder, 64),
                       LLVMHalfTypeInContext(t->context),  LLVMFloatTypeInContext(t->context),
                       LLVMDoubleTypeInContext(t->context)};
    unsigned element = hint & 0xffff, width = hint >> 16;
    if (element >= G_N_ELEMENTS(elements)) return;
    Type type = width > 1 ? LLVMVectorType(elements[element], width) : elements[element];
    LLVMMetadataRef nodes[] = {LLVMValueAsMetadata(LLVMGetPoison(type)),
                               LLVMValueAsMetadata(ir_i32(t->builder, true))};
    set_metadata(t, kernel, "vec_type_hint", nodes, G_N_ELEMENTS(nodes));
}

static void apply_mode(Translation *t, Value kernel, const Instruction *mode) {
    switch (mode->operands[1]) {
    case SpvExecutionModeLocalSize:
    case SpvExecutionModeLocalSizeId: set_size(t, kernel, "reqd_work_group_size", mode); break;
    case SpvExecutionModeLocalSizeHint:
    case SpvExecutionModeLocalSizeHintId: set_size(t, kernel, "work_group_size_hint", mode); break;
    case SpvExecutionModeVecTypeHint: set_type_hint(t, kernel, mode->operands[2]); break;
    case SpvExecutionModeSubgroupSize:
        if (mode->operands[2] != SUB_GROUP_SIZE)
            spirv_fail(t, "it asks for sub-groups of %u, and Sorrel's have %d work-items",
                       mode->operands[2], SUB_GROUP_SIZE);
        LLVMAddTargetDependentFunctionAttr(kernel, NEEDS_CPU_SUB_GROUPS, "true");
        break;
    case SpvExecutionModeInitializer:
    case SpvExecutionModeFinalizer:
        spirv_fail(t, "Sorrel does not run initialisers and finalisers");
    default: break; /* Among them ContractionOff, which always holds. */
    }
}

static void call_body(Translation *t, Value kernel, Instruction *function) {
    unsigned count = LLVMCountParams(kernel);
    Value *arguments = POOL_NEW(t->pool, Value, count + 1);
    LLVMGetParams(kernel, arguments);
    LLVMPositionBuilderAtEnd(t->builder, LLVMAppendBasicBlockInContext(t->context, kernel, ""));
    ir_call(t->builder, spirv_declare(t, function), arguments, count);
    LLVMBuildRetVoid(t->builder);
}

static Value add_kernel(Translation *t, const Instruction *entry_point, Instruction *function) {
    const char *name = (const char *)&entry_point->operands[2];
    if (entry_point->operands[0] != SpvExecutionModelKernel)
        spirv_fail(t, "'%s' is not a kernel", name);
    if (!*name || g_str_has_prefix(name, "llvm.") || LLVMGetNamedFunction(t->module, name) ||
        LLVMGetNamedGlobal(t->module, name))
        spirv_fail(t, "a kernel cannot have the name '%s' here", name);
    Value kernel = LLVMAddFunction(t->module, name, spirv_type(t, function->operands[1]));
    LLVMSetFunctionCallConv(kernel, LLVMSPIRKERNELCallConv);
    ir_add_attribute(kernel, LLVMAttributeFunctionIndex, "convergent", 0);
    spirv_describe_parameters(t, function, kernel);
    describe_arguments(t, function, kernel);
    for (const GSList *link = function->modes; link; link = link->next)
        apply_mode(t, kernel, link->data);
    return kernel;
}

/* Faults are now the entry point's. Returns its function. */
static Instruction *enter(Translation *t, const Instruction *entry_point) {
    t->current = entry_point;
    return spirv_definition(t, entry_point->operands[1]);
}

/* All the kernels are named before any function is, so that they keep their names. */
void spirv_add_kernels(Translation *t) {
    for (Instruction *in = t->first; in < t->end; in++)
        if (in->opcode == SpvOpEntryPoint) in->value = add_kernel(t, in, enter(t, in));
    for (Instruction *in = t->first; in < t->end; in++)
        if (in->opcode == SpvOpEntryPoint) call_body(t, in->value, enter(t, in));
}
