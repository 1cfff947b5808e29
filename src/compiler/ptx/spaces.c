/* From the address spaces of spir64 to those of NVPTX. Global and local keep their numbers.
 * Constant memory is global memory that is only read, and NVPTX's space 0, where private variables
 * are, is its generic one. */
#include "compiler/ir/address.h"
#include "compiler/ptx/kernel.h"
#include "compiler/shim.h"

static Type new_type(Type type) {
    LLVMContextRef context = LLVMGetTypeContext(type);
    if (ir_is(type, LLVMPointerTypeKind)) {
        unsigned space = LLVMGetPointerAddressSpace(type);
        if (space == SPACE_CONSTANT) space = SPACE_GLOBAL;
        return LLVMPointerTypeInContext(context, space == SPACE_GENERIC ? SPACE_PRIVATE : space);
    }
    if (ir_is(type, LLVMArrayTypeKind))
        return LLVMArrayType2(new_type(LLVMGetElementType(type)), LLVMGetArrayLength2(type));
    if (!ir_is(type, LLVMStructTypeKind)) return type;
    unsigned count = ir_member_count(type);
    g_autofree Type *members = g_new(Type, count);
    bool differs = false;
    for (unsigned i = 0; i < count; i++) {
        members[i] = new_type(ir_member_type(type, i));
        differs |= members[i] != ir_member_type(type, i);
    }
    return differs ? LLVMStructTypeInContext(context, members, count, LLVMIsPackedStruct(type))
                   : type;
}

static Value new_expression(Value expression, Type type, Value *operands, unsigned count) {
    switch (LLVMGetConstOpcode(expression)) {
    case LLVMGetElementPtr:
        return LLVMConstGEP2(LLVMGetGEPSourceElementType(expression), operands[0], operands + 1,
                             count - 1);
    case LLVMAddrSpaceCast:
        return LLVMIsNull(operands[0]) ? LLVMConstNull(type)
                                       : LLVMConstPointerCast(operands[0], type);
    case LLVMIntToPtr: return LLVMConstIntToPtr(operands[0], type);
    case LLVMPtrToInt: return LLVMConstPtrToInt(operands[0], type);
    case LLVMAdd: return LLVMConstAdd(operands[0], operands[1]);
    case LLVMSub: return LLVMConstSub(operands[0], operands[1]);
    case LLVMXor: return LLVMConstXor(operands[0], operands[1]);
    default: return LLVMConstTruncOrBitCast(operands[0], type);
    }
}

static Value new_constant(GHashTable *variables, Value constant) {
    if (LLVMIsAGlobalVariable(constant)) return g_hash_table_lookup(variables, constant);
    Type type = new_type(LLVMTypeOf(constant));
    if (LLVMIsNull(constant)) return LLVMConstNull(type);
    if (LLVMIsUndef(constant))
        return LLVMIsPoison(constant) ? LLVMGetPoison(type) : LLVMGetUndef(type);
    if (!LLVMIsAConstantExpr(constant) && !LLVMIsAConstantArray(constant) &&
        !LLVMIsAConstantStruct(constant) && !LLVMIsAConstantVector(constant))
        return constant;
    unsigned count = LLVMGetNumOperands(constant);
    g_autofree Value *operands = g_new0(Value, count + 1);
    for (unsigned i = 0; i < count; i++)
        operands[i] = new_constant(variables, LLVMGetOperand(constant, i));
    if (LLVMIsAConstantExpr(constant)) return new_expression(constant, type, operands, count);
    if (LLVMIsAConstantVector(constant)) return LLVMConstVector(operands, count);
    return LLVMIsAConstantArray(constant)
               ? LLVMConstArray2(LLVMGetElementType(type), operands, count)
               : LLVMConstNamedStruct(type, operands, count);
}

/* Gives each variable a successor, which takes over its name, and lists the old ones. */
static GPtrArray *replace_variables(LLVMModuleRef module, GHashTable *variables) {
    GPtrArray *old = g_ptr_array_new();
    FOR_EACH_VARIABLE(variable, module) g_ptr_array_add(old, variable);
    for (unsigned i = 0; i < old->len; i++) {
        Value variable = old->pdata[i];
        g_autofree char *name = g_strdup(ir_name(variable));
        ir_set_name(variable, "");
        Value successor = LLVMAddGlobalInAddressSpace(
            module, new_type(LLVMGlobalGetValueType(variable)),
            *name ? g_strcanon(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '_') : "unnamed",
            LLVMGetPointerAddressSpace(new_type(LLVMTypeOf(variable))));
        LLVMSetLinkage(successor, LLVMGetLinkage(variable));
        LLVMSetAlignment(successor, LLVMGetAlignment(variable));
        LLVMSetGlobalConstant(successor, LLVMIsGlobalConstant(variable));
        g_hash_table_insert(variables, variable, successor);
    }
    for (unsigned i = 0; i < old->len; i++) {
        Value contents = LLVMGetInitializer(old->pdata[i]);
        if (contents)
            LLVMSetInitializer(g_hash_table_lookup(variables, old->pdata[i]),
                               new_constant(variables, contents));
    }
    return old;
}

typedef struct Origins {
    bool has_parameter, may_be_null;
} Origins;

static void note_origin(Value origin, void *data) {
    Origins *origins = data;
    origins->has_parameter |= LLVMIsAArgument(origin) != NULL;
    origins->may_be_null |= !LLVMIsAGlobalVariable(origin);
}

static Origins origins_of(Value pointer) {
    Origins origins = {0};
    address_visit_origins(pointer, note_origin, &origins);
    return origins;
}

/* An image's descriptor counts as constant memory, but lies among the parameters. */
static Type new_result_type(Value instruction) {
    Type type = LLVMTypeOf(instruction);
    if (ir_is(type, LLVMPointerTypeKind) && ir_space(instruction) == SPACE_CONSTANT &&
        origins_of(instruction).has_parameter)
        return LLVMPointerTypeInContext(LLVMGetTypeContext(type), SPACE_PRIVATE);
    return new_type(type);
}

/* Local addresses are offsets into a window, so a cast does not keep a null pointer null. */
static void settle_cast(Value cast) {
    Value source = LLVMGetOperand(cast, 0);
    if (LLVMTypeOf(source) == LLVMTypeOf(cast)) {
        ir_replace(cast, source);
    } else if ((ir_space(source) == SPACE_LOCAL || ir_space(cast) == SPACE_LOCAL) &&
               origins_of(source).may_be_null) {
        g_autoptr(Builder) builder = ir_builder_before(cast);
        Value converted = LLVMBuildAddrSpaceCast(builder, source, LLVMTypeOf(cast), "");
        ir_replace(cast, LLVMBuildSelect(builder, LLVMBuildIsNull(builder, source, ""),
                                         LLVMConstNull(LLVMTypeOf(cast)), converted, ""));
    }
}

static Value assembly_with_type(Value assembly, Type type) {
    size_t text_size, constraints_size;
    const char *text = LLVMGetInlineAsmAsmString(assembly, &text_size);
    const char *constraints = LLVMGetInlineAsmConstraintString(assembly, &constraints_size);
    return LLVMGetInlineAsm(type, text, text_size, constraints, constraints_size,
                            LLVMGetInlineAsmHasSideEffects(assembly), false,
                            LLVMInlineAsmDialectATT, false);
}

/* The type of an intrinsic or of inline PTX has the spaces of its pointers in it. */
static void settle_call(Value call) {
    unsigned count = ir_input_count(call);
    g_autofree Value *inputs = g_new(Value, count);
    g_autofree Type *types = g_new(Type, count);
    for (unsigned i = 0; i < count; i++) types[i] = LLVMTypeOf(inputs[i] = LLVMGetOperand(call, i));
    Type type = LLVMFunctionType(LLVMTypeOf(call), types, count, false);
    if (type == LLVMGetCalledFunctionType(call)) return;
    g_autoptr(Builder) builder = ir_builder_before(call);
    Value assembly = LLVMIsAInlineAsm(LLVMGetCalledValue(call));
    Value settled = assembly ? LLVMBuildCall2(builder, type, assembly_with_type(assembly, type),
                                              inputs, count, "")
                             : ir_copy_as(builder, call, inputs, LLVMTypeOf(call));
    if (assembly) ir_add_attribute(settled, LLVMAttributeFunctionIndex, "convergent", 0);
    ir_replace(call, settled);
}

static void renumber_function(Value function, GHashTable *variables) {
    FOR_EACH_IN_FUNCTION(instruction, function) {
        shim_set_type(instruction, new_result_type(instruction));
        for (unsigned i = 0; i < ir_input_count(instruction); i++) {
            Value operand = LLVMGetOperand(instruction, i);
            if (LLVMIsAConstant(operand))
                LLVMSetOperand(instruction, i, new_constant(variables, operand));
        }
    }
    FOR_EACH_IN_FUNCTION(instruction, function) {
        if (ir_opcode(instruction) == LLVMAddrSpaceCast)
            settle_cast(instruction);
        else if (ir_opcode(instruction) == LLVMCall)
            settle_call(instruction);
    }
}

void spaces_renumber(LLVMModuleRef module, Value function) {
    g_autoptr(GHashTable) variables = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) old = replace_variables(module, variables);
    if (function) renumber_function(function, variables);
    for (unsigned i = 0; i < old->len; i++) {
        LLVMReplaceAllUsesWith(old->pdata[i], LLVMGetPoison(LLVMTypeOf(old->pdata[i])));
        LLVMDeleteGlobal(old->pdata[i]);
    }
}
