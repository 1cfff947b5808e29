/* Variables. A built-in one becomes a private variable of each function that uses it, filled by
 * OpenCL C's work-item functions; the optimiser then drops the components that nobody reads. */
#include "compiler/spirv/reader.h"

static const struct BuiltIn {
    SpvBuiltIn id;
    const char *function;
    unsigned bits, width; /* Of the variable. One of width 3 takes a call for each axis. */
} built_ins[] = {
    {SpvBuiltInGlobalInvocationId, "get_global_id", 64, 3},
    {SpvBuiltInLocalInvocationId, "get_local_id", 64, 3},
    {SpvBuiltInWorkgroupId, "get_group_id", 64, 3},
    {SpvBuiltInGlobalSize, "get_global_size", 64, 3},
    {SpvBuiltInWorkgroupSize, "get_local_size", 64, 3},
    {SpvBuiltInEnqueuedWorkgroupSize, "get_enqueued_local_size", 64, 3},
    {SpvBuiltInNumWorkgroups, "get_num_groups", 64, 3},
    {SpvBuiltInGlobalOffset, "get_global_offset", 64, 3},
    {SpvBuiltInGlobalLinearId, "get_global_linear_id", 64, 1},
    {SpvBuiltInLocalInvocationIndex, "get_local_linear_id", 64, 1},
    {SpvBuiltInWorkDim, "get_work_dim", 32, 1},
    {SpvBuiltInSubgroupSize, "get_sub_group_size", 32, 1},
    {SpvBuiltInSubgroupMaxSize, "get_max_sub_group_size", 32, 1},
    {SpvBuiltInNumSubgroups, "get_num_sub_groups", 32, 1},
    {SpvBuiltInNumEnqueuedSubgroups, "get_enqueued_num_sub_groups", 32, 1},
    {SpvBuiltInSubgroupId, "get_sub_group_id", 32, 1},
    {SpvBuiltInSubgroupLocalInvocationId, "get_sub_group_local_id", 32, 1},
    {SpvBuiltInSubgroupEqMask, "get_sub_group_eq_mask", 32, 4},
    {SpvBuiltInSubgroupGeMask, "get_sub_group_ge_mask", 32, 4},
    {SpvBuiltInSubgroupGtMask, "get_sub_group_gt_mask", 32, 4},
    {SpvBuiltInSubgroupLeMask, "get_sub_group_le_mask", 32, 4},
    {SpvBuiltInSubgroupLtMask, "get_sub_group_lt_mask", 32, 4},
};

static Value pure(Value call) {
    ir_mark_pure(LLVMGetCalledValue(call));
    return call;
}

static Value read_built_in(Translation *t, const struct BuiltIn *built_in) {
    Type element = ir_int_type(t->builder, built_in->bits);
    Type type = built_in->width == 1 ? element : LLVMVectorType(element, built_in->width);
    if (built_in->width != 3) return pure(spirv_call(t, built_in->function, type, NULL, 0));
    Value vector = LLVMGetPoison(type);
    for (unsigned i = 0; i < built_in->width; i++) {
        Value axis = ir_i32(t->builder, i);
        vector = LLVMBuildInsertElement(
            t->builder, vector, pure(SPIRV_CALL(t, built_in->function, element, UNSIGNED(axis))),
            axis, "");
    }
    return vector;
}

static Value built_in_value(Translation *t, const Instruction *in, Type type) {
    const uint32_t *id = spirv_decoration(in, SpvDecorationBuiltIn);
    for (const struct BuiltIn *row = built_ins; id && row < built_ins + G_N_ELEMENTS(built_ins);
         row++)
        if (row->id == *id && row->width == ir_element_count(type) &&
            ir_is(ir_element_type(type), LLVMIntegerTypeKind))
            return LLVMBuildIntCast2(t->builder, read_built_in(t, row), type, false, "");
    spirv_fail(t, "OpenCL has no such built-in variable, or none of this type");
}

unsigned spirv_alignment(Translation *t, const Instruction *in, Type type) {
    const uint32_t *given = spirv_decoration(in, SpvDecorationAlignment);
    unsigned natural = LLVMABIAlignmentOfType(LLVMGetModuleDataLayout(t->module), type);
    return MAX(natural, given ? *given & -*given : 0);
}

static Value global(Translation *t, const Instruction *in, Type type, Value initial) {
    unsigned space = LLVMGetPointerAddressSpace(result_type(t, in));
    if (initial &&
        (space == SPACE_LOCAL || !LLVMIsConstant(initial) || LLVMTypeOf(initial) != type))
        spirv_fail(t, "it cannot have this initialiser");
    LLVMLinkage linkage;
    const char *name = spirv_symbol(t, in, &linkage);
    if (LLVMGetNamedGlobal(t->module, name)) spirv_fail(t, "two variables are named '%s'", name);
    Value variable = LLVMAddGlobalInAddressSpace(t->module, type, name, space);
    LLVMSetLinkage(variable, linkage);
    LLVMSetGlobalConstant(variable, space == SPACE_CONSTANT);
    if (!initial) initial = space == SPACE_LOCAL ? LLVMGetUndef(type) : LLVMConstNull(type);
    if (!spirv_is_imported(in)) LLVMSetInitializer(variable, initial);
    LLVMSetAlignment(variable, spirv_alignment(t, in, type));
    return variable;
}

static Value variable(Translation *t, Instruction *in) {
    SpvStorageClass storage = in->operands[0];
    Type type = spirv_pointee(t, spirv_definition(t, in->type_id));
    Value initial = in->count > 1 ? operand(t, in, 1) : NULL;
    /* Built-in variables belong in Input, but modules from early translators, which are still
     * shipped, have them in UniformConstant or CrossWorkgroup. */
    if (storage == SpvStorageClassInput || spirv_decoration(in, SpvDecorationBuiltIn))
        initial = built_in_value(t, in, type);
    else if (storage != SpvStorageClassFunction)
        return global(t, in, type, initial);
    Value private = ir_variable(t->builder, type);
    LLVMSetAlignment(private, spirv_alignment(t, in, type));
    if (initial) spirv_store(t, initial, private, 0);
    return LLVMBuildPointerCast(t->builder, private, result_type(t, in), "");
}

const Rule spirv_variable_rules[] = {
    {SpvOpVariable, variable},
    {0},
};
