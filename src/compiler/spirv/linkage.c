/* The names of functions and variables, and the declarations of functions. */
#include "compiler/spirv/reader.h"

#include <string.h>

bool spirv_is_imported(const Instruction *in) {
    const uint32_t *words = spirv_decoration(in, SpvDecorationLinkageAttributes);
    return words && *spirv_after_string(words) == SpvLinkageTypeImport;
}

const char *spirv_symbol(Translation *t, const Instruction *in, LLVMLinkage *linkage) {
    const uint32_t *words = spirv_decoration(in, SpvDecorationLinkageAttributes);
    if (!words) {
        /* OpName is for people, so it must not be taken for a built-in or an intrinsic. */
        *linkage = LLVMInternalLinkage;
        return spirv_print(t, "%%%u%s%s", in->id, in->name ? " " : "", in->name ? in->name : "");
    }
    const char *name = (const char *)words;
    if (!*name || g_str_has_prefix(name, "llvm."))
        spirv_fail(t, "'%s' cannot be linked by that name", name);
    /* A weak definition is like a link-once one, but is kept for other modules to import. */
    *linkage = *spirv_after_string(words) == SpvLinkageTypeLinkOnceODR ? LLVMWeakODRLinkage
                                                                       : LLVMExternalLinkage;
    return name;
}

void spirv_describe_parameters(Translation *t, Instruction *function, Value value) {
    unsigned index = 0;
    for (Instruction *in = function; (in = spirv_next_parameter(in));) {
        if (index == LLVMCountParams(value))
            spirv_fail(t, "%%%u has too many parameters", function->id);
        in->value = LLVMGetParam(value, index++);
        if (!spirv_has_attribute(in, SpvFunctionParameterAttributeByVal)) continue;
        Type type = spirv_pointee(t, spirv_definition(t, in->type_id));
        ir_pass_by_value(value, index - 1, type);
        ir_add_attribute(value, index, "align", spirv_alignment(t, in, type));
    }
}

Value spirv_import(Translation *t, const char *name, Type type) {
    Value value = LLVMGetOrInsertFunction(t->module, name, strlen(name), type);
    if (!LLVMIsAFunction(value) || LLVMGlobalGetValueType(value) != type ||
        LLVMGetFunctionCallConv(value) == LLVMSPIRKERNELCallConv)
        spirv_fail(t, "'%s' names two different things", name);
    LLVMSetFunctionCallConv(value, LLVMSPIRFUNCCallConv);
    /* As in OpenCL C, any function might hold a barrier. */
    ir_add_attribute(value, LLVMAttributeFunctionIndex, "convergent", 0);
    ir_add_attribute(value, LLVMAttributeFunctionIndex, "nounwind", 0);
    return value;
}

Value spirv_declare(Translation *t, Instruction *function) {
    if (function->value) return function->value;
    LLVMLinkage linkage;
    const char *name = spirv_symbol(t, function, &linkage);
    /* A module may export a kernel's body under the kernel's own name. Clang's name for such a body
     * lets OpenCL C call it too. */
    Value namesake = LLVMGetNamedFunction(t->module, name);
    if (namesake && LLVMGetFunctionCallConv(namesake) == LLVMSPIRKERNELCallConv)
        name = spirv_print(t, KERNEL_BODY_PREFIX "%s", name);

    Value value = spirv_import(t, name, spirv_type(t, function->operands[1]));
    if (!spirv_is_imported(function)) LLVMSetLinkage(value, linkage);
    spirv_describe_parameters(t, function, value);
    return function->value = value;
}
