/* Without mask registers, LLVM packs a vector of i1 into narrow elements to combine it or to
 * take it to another block, and unpacks it for each use. This keeps masks as wide as the lanes. */
#include "compiler/cpu/finish/finish.h"
#include "compiler/ir/passes.h"

typedef struct Carrier {
    const Target *target;
    unsigned widest_compared; /* In bytes. */
    GHashTable *wide_forms;
} Carrier;

static bool is_mask(Value value) {
    Type type = LLVMTypeOf(value);
    return ir_is(type, LLVMVectorTypeKind) && ir_is_condition(type);
}

/* A select between masks is how `and` and `or` are written where lanes may be poison. */
static bool is_logic(Value mask) {
    LLVMOpcode opcode = ir_opcode(mask);
    return is_mask(mask) && (opcode == LLVMAnd || opcode == LLVMOr || opcode == LLVMXor ||
                             (opcode == LLVMSelect && is_mask(LLVMGetOperand(mask, 0))));
}

static Value combine(Builder *builder, Value logic, const Value *inputs) {
    if (ir_opcode(logic) != LLVMSelect)
        return LLVMBuildBinOp(builder, ir_opcode(logic), inputs[0], inputs[1], "");
    Value on = LLVMBuildAnd(builder, inputs[0], LLVMBuildFreeze(builder, inputs[1], ""), "");
    if (LLVMIsNull(inputs[2])) return on;
    Value off = LLVMBuildAnd(builder, LLVMBuildNot(builder, inputs[0], ""),
                             LLVMBuildFreeze(builder, inputs[2], ""), "");
    return LLVMBuildOr(builder, on, off, "");
}

static Value wide_form(Carrier *carrier, Builder *builder, Value mask) {
    Value wide = g_hash_table_lookup(carrier->wide_forms, mask);
    if (wide) return wide;
    unsigned lanes = LLVMGetVectorSize(LLVMTypeOf(mask));
    unsigned bytes = CLAMP(carrier->target->register_bytes / lanes, 1, carrier->widest_compared);
    Type element = ir_int_type(builder, 8 * bytes);
    Value inputs[3] = {0};
    for (unsigned i = 0; is_logic(mask) && i < ir_input_count(mask); i++)
        inputs[i] = wide_form(carrier, builder, LLVMGetOperand(mask, i));
    if (LLVMIsAInstruction(mask)) LLVMPositionBuilderBefore(builder, LLVMGetNextInstruction(mask));
    Value common = ir_splatted(mask);
    if (LLVMIsAPHINode(mask))
        wide = LLVMBuildPhi(builder, LLVMVectorType(element, lanes), "");
    else if (is_logic(mask))
        wide = combine(builder, mask, inputs);
    else if (common)
        wide = ir_splat(builder, LLVMBuildSExt(builder, common, element, ""), lanes);
    else
        wide = LLVMBuildSExt(builder, mask, LLVMVectorType(element, lanes), "");
    g_hash_table_insert(carrier->wide_forms, mask, wide);
    return wide;
}

static void narrow_inputs(Carrier *carrier, Builder *builder, Value user) {
    for (unsigned i = 0; !is_logic(user) && i < ir_input_count(user); i++) {
        Value mask = LLVMGetOperand(user, i);
        if (!LLVMIsAInstruction(mask) || !is_mask(mask)) continue;
        if (!LLVMIsAPHINode(mask) && !is_logic(mask) &&
            LLVMGetInstructionParent(mask) == LLVMGetInstructionParent(user))
            continue;
        Value wide = wide_form(carrier, builder, mask);
        LLVMPositionBuilderBefore(builder, user);
        LLVMSetOperand(
            user, i, LLVMBuildICmp(builder, LLVMIntSLT, wide, LLVMConstNull(LLVMTypeOf(wide)), ""));
    }
}

static unsigned widest_compared(Value function) {
    unsigned widest = sizeof(float);
    FOR_EACH_IN_FUNCTION(mask, function) {
        if (ir_opcode(mask) != LLVMFCmp || !is_mask(mask)) continue;
        Type element = ir_element_type(LLVMTypeOf(LLVMGetOperand(mask, 0)));
        widest = MAX(widest, ir_size(ir_module(mask), element));
    }
    return widest;
}

void wide_masks_carry(const Target *target, Value function) {
    g_autoptr(GHashTable) wide_forms = g_hash_table_new(NULL, NULL);
    Carrier carrier = {target, widest_compared(function), wide_forms};
    g_autoptr(Builder) builder = ir_builder_at_end(LLVMGetFirstBasicBlock(function));
    FOR_EACH_IN_FUNCTION(user, function) {
        if (!LLVMIsAPHINode(user)) {
            narrow_inputs(&carrier, builder, user);
            continue;
        }
        for (unsigned i = 0; is_mask(user) && i < LLVMCountIncoming(user); i++) {
            Value incoming = wide_form(&carrier, builder, LLVMGetIncomingValue(user, i));
            Block from = LLVMGetIncomingBlock(user, i);
            LLVMAddIncoming(wide_form(&carrier, builder, user), &incoming, &from, 1);
        }
    }
    passes_run_on(function, "adce");
}
