/* The checks of checked mode. Where the condition has a shape, scalars show that the whole pack
 * passes. Only otherwise are the lanes tested, and the first that fails raises the fault. */
#include "compiler/lower/checks.h"

#include "compiler/cpu/finish/finish.h"
#include "compiler/cpu/vectoriser/widen/widen.h"

static void skip_if(Widener *widener, Value passes, Block passed) {
    Builder *builder = widener->builder;
    Block doubt = ir_new_block(builder, "doubt");
    ir_mark_unlikely_false(
        LLVMBuildCondBr(builder, LLVMBuildFreeze(builder, passes, ""), passed, doubt));
    LLVMPositionBuilderAtEnd(builder, doubt);
}

static Value whole_pack_passes(Widener *widener, Value condition) {
    const Shape *shape = widen_shape(widener, condition);
    Value passes = shape->is_guarded ? widen_guard(widener, condition) : NULL;
    for (unsigned row = 0; row < row_count(widener, shape->by_row); row++) {
        Value base = widen_base(widener, condition, row);
        passes = passes ? LLVMBuildAnd(widener->builder, passes, base, "") : base;
    }
    return passes;
}

static Value operand_in_slot(Widener *widener, Value check, unsigned index, unsigned slot) {
    Value operand = LLVMGetOperand(check, index);
    return shape_is_scalar(widen_shape(widener, operand))
               ? widen_base(widener, operand, slot_row(widener, slot))
               : widen_vector(widener, operand, slot);
}

static Value choose(Builder *builder, Value is_first, Value own, Value later) {
    return later && later != own ? LLVMBuildSelect(builder, is_first, own, later, "") : own;
}

static void raise_first(Widener *widener, Value check, Mask failed) {
    Builder *builder = widener->builder;
    Value operands[CHECK_OPERAND_COUNT] = {0}, bits = NULL, first_slot = NULL;
    for (unsigned slot = slot_count(widener, failed.by_row); slot-- > 0;) {
        Value own = mask_bits(widener, failed.slots[slot]);
        Value is_first = LLVMBuildIsNotNull(builder, own, "");
        bits = choose(builder, is_first, own, bits);
        first_slot = choose(builder, is_first, ir_i32(builder, slot), first_slot);
        for (unsigned i = CHECK_SITE; i < CHECK_OPERAND_COUNT; i++)
            operands[i] =
                choose(builder, is_first, operand_in_slot(widener, check, i, slot), operands[i]);
    }
    Value zero_is_poison = LLVMConstNull(ir_int_type(builder, 1));
    Value lane = IR_INTRINSIC(builder, "llvm.cttz", LLVMTypeOf(bits), bits, zero_is_poison);
    lane = LLVMBuildIntCast2(builder, lane, LLVMTypeOf(first_slot), false, "");
    for (unsigned i = CHECK_SITE; i < CHECK_OPERAND_COUNT; i++)
        if (ir_is(LLVMTypeOf(operands[i]), LLVMVectorTypeKind))
            operands[i] = LLVMBuildExtractElement(builder, operands[i], lane, "");
    Value parts = ir_i32(builder, widener->pack.parts);
    Value before = LLVMBuildMul(builder, LLVMBuildURem(builder, first_slot, parts, ""),
                                ir_i32(builder, widener->pack.lanes), "");
    faults_raise(builder, operands, LLVMBuildAdd(builder, before, lane, ""),
                 LLVMBuildUDiv(builder, first_slot, parts, ""));
}

void widen_check(Widener *widener, Value check) {
    Value condition = LLVMGetOperand(check, CHECK_CONDITION);
    Block passed = ir_new_block(widener->builder, "passed");
    if (widen_shape(widener, condition)->spread == SPREAD_UNIFORM)
        skip_if(widener, whole_pack_passes(widener, condition), passed);
    Mask failed = mask_where(widener, widener->mask, condition, false);
    skip_if(widener, LLVMBuildNot(widener->builder, mask_any(widener, failed), ""), passed);
    raise_first(widener, check, failed);
    LLVMPositionBuilderAtEnd(widener->builder, passed);
}
