/* The attributes and metadata of ir.h. */
#include "compiler/ir/ir.h"

unsigned ir_metadata_kind(Value instruction, const char *name) {
    return LLVMGetMDKindIDInContext(LLVMGetValueContext(instruction), name, strlen(name));
}

Value ir_metadata(Value instruction, const char *name) {
    return LLVMGetMetadata(instruction, ir_metadata_kind(instruction, name));
}

void ir_set_metadata(Value instruction, const char *name, LLVMMetadataRef node) {
    LLVMSetMetadata(instruction, ir_metadata_kind(instruction, name),
                    node ? LLVMMetadataAsValue(LLVMGetValueContext(instruction), node) : NULL);
}

void ir_append_position(GString *text, Value instruction) {
    if (!instruction || !LLVMGetDebugLocLine(instruction)) return;
    unsigned length;
    const char *file = LLVMGetDebugLocFilename(instruction, &length);
    g_string_append_printf(text, "%.*s:%u:%u: ", (int)length, file,
                           LLVMGetDebugLocLine(instruction), LLVMGetDebugLocColumn(instruction));
}

bool ir_has_module_flag(LLVMModuleRef module, const char *name) {
    return LLVMGetModuleFlag(module, name, strlen(name));
}

void ir_add_module_flag(LLVMModuleRef module, const char *name) {
    Value yes = LLVMConstInt(LLVMInt32TypeInContext(LLVMGetModuleContext(module)), 1, false);
    LLVMAddModuleFlag(module, LLVMModuleFlagBehaviorOverride, name, strlen(name),
                      LLVMValueAsMetadata(yes));
}

unsigned ir_attribute_kind(const char *name) {
    return LLVMGetEnumAttributeKindForName(name, strlen(name));
}

void ir_add_attribute(Value function, LLVMAttributeIndex index, const char *name, uint64_t value) {
    LLVMAttributeRef attribute =
        LLVMCreateEnumAttribute(LLVMGetValueContext(function), ir_attribute_kind(name), value);
    if (LLVMIsACallInst(function))
        LLVMAddCallSiteAttribute(function, index, attribute);
    else
        LLVMAddAttributeAtIndex(function, index, attribute);
}

void ir_remove_attribute(Value function, LLVMAttributeIndex index, const char *name) {
    if (LLVMIsACallInst(function))
        LLVMRemoveCallSiteEnumAttribute(function, index, ir_attribute_kind(name));
    else
        LLVMRemoveEnumAttributeAtIndex(function, index, ir_attribute_kind(name));
}

const char *ir_text_attribute(Value function, const char *name) {
    LLVMAttributeRef attribute =
        LLVMGetStringAttributeAtIndex(function, LLVMAttributeFunctionIndex, name, strlen(name));
    return attribute ? LLVMGetStringAttributeValue(attribute, &(unsigned){0}) : NULL;
}

Type ir_by_value_type(Value function, unsigned parameter) {
    LLVMAttributeRef attribute =
        LLVMGetEnumAttributeAtIndex(function, parameter + 1, ir_attribute_kind("byval"));
    return attribute ? LLVMGetTypeAttributeValue(attribute) : NULL;
}

void ir_pass_by_value(Value function, unsigned parameter, Type type) {
    LLVMAddAttributeAtIndex(
        function, parameter + 1,
        LLVMCreateTypeAttribute(LLVMGetValueContext(function), ir_attribute_kind("byval"), type));
}

void ir_mark_unlikely_false(Value branch) {
    enum { LIKELY_WEIGHT = 2000 };
    static const char kind[] = "branch_weights";
    LLVMContextRef context = LLVMGetValueContext(branch);
    Type weight = LLVMInt32TypeInContext(context);
    LLVMMetadataRef weights[] = {LLVMMDStringInContext2(context, kind, strlen(kind)),
                                 LLVMValueAsMetadata(LLVMConstInt(weight, LIKELY_WEIGHT, false)),
                                 LLVMValueAsMetadata(LLVMConstInt(weight, 1, false))};
    ir_set_metadata(branch, "prof", LLVMMDNodeInContext2(context, weights, G_N_ELEMENTS(weights)));
}

void ir_mark_for_inlining(Value function) {
    LLVMSetLinkage(function, LLVMInternalLinkage);
    ir_add_attribute(function, LLVMAttributeFunctionIndex, "alwaysinline", 0);
}

void ir_mark_pure(Value function) {
    static const char *const attributes[] = {"memory", "nounwind", "willreturn", "speculatable"};
    for (size_t i = 0; i < G_N_ELEMENTS(attributes); i++)
        ir_add_attribute(function, LLVMAttributeFunctionIndex, attributes[i], 0);
}
