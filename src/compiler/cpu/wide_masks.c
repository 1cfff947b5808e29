/* Without mask registers, LLVM packs a vector of i1 into narrow elements whenever it leaves a block
 * and unpacks it again for each use. This carries such masks at the width of the lanes instead. */
#include "compiler/cpu/kernel.h"

#include "compiler/ir/passes.h"

typedef struct Carrier {
    const Target *target;
    GHashTable *wide_forms;
} Carrier;

static bool is_mask(Value value) {
    Type type = LLVMTypeOf(value);
    return ir_is(type, LLVMVectorTypeKind) &&
           ir_is(LLVMGetElementType(type), LLVMIntegerTypeKind) &&
           LLVMGetIntTypeWidth(LLVMGetElementType(type)) == 1;
}

static Value wide_form(Carrier *carrier, Builder *builder, Value mask) {
    Value wide = g_hash_table_lookup(carrier->wide_forms, mask);
    if (wide) return wide;
    unsigned lanes = LLVMGetVectorSize(LLVMTypeOf(mask));
    unsigned bytes = CLAMP(carrier->target->register_bytes / lanes, 1, 4);
    Type type = LLVMVectorType(ir_int_type(builder, 8 * bytes), lanes);
    if (LLVMIsAInstruction(mask)) LLVMPositionBuilderBefore(builder, LLVMGetNextInstruction(mask));
    wide = LLVMIsAPHINode(mask) ? LLVMBuildPhi(builder, type, "")
                                : LLVMBuildSExt(builder, mask, type, "");
    g_hash_table_insert(carrier->wide_forms, mask, wide);
    return wide;
}

static void narrow_inputs(Carrier *carrier, Builder *builder, Value user) {
    for (unsigned i = 0; i < ir_input_count(user); i++) {
        Value mask = LLVMGetOperand(user, i);
        if (!LLVMIsAInstruction(mask) || !is_mask(mask)) continue;
        if (!LLVMIsAPHINode(mask) &&
            LLVMGetInstructionParent(mask) == LLVMGetInstructionParent(user))
            continue;
        Value wide = wide_form(carrier, builder, mask);
        LLVMPositionBuilderBefore(builder, user);
        LLVMSetOperand(
            user, i, LLVMBuildICmp(builder, LLVMIntSLT, wide, LLVMConstNull(LLVMTypeOf(wide)), ""));
    }
}

void wide_masks_carry(const Target *target, Value function) {
    g_autoptr(GHashTable) wide_forms = g_hash_table_new(NULL, NULL);
    Carrier carrier = {target, wide_forms};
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
