#include "compiler/lower/lower.h"

/* Longer copies become loops. */
enum { MAX_UNROLLED_UNITS = 32 };

static unsigned alignment_of_operand(Value call, unsigned operand) {
    LLVMAttributeRef alignment =
        LLVMGetCallSiteEnumAttribute(call, operand + 1, ir_attribute_kind("align"));
    return alignment ? LLVMGetEnumAttributeValue(alignment) : 1;
}

/* Four bytes where possible, which is what the elements of private arrays mostly are. */
static unsigned unit_size(Value call, bool is_fill) {
    int64_t size;
    if (!ir_constant(LLVMGetOperand(call, 2), &size)) return 1;
    uint64_t all = size | 4 | alignment_of_operand(call, 0);
    if (!is_fill) all |= alignment_of_operand(call, 1);
    return all & -all;
}

static void move_unit(Builder *builder, Value call, Type unit, Value index) {
    Value value = LLVMGetOperand(call, 1);
    if (ir_is(LLVMTypeOf(value), LLVMPointerTypeKind)) {
        Value source = LLVMBuildInBoundsGEP2(builder, unit, value, &index, 1, "");
        value = LLVMBuildLoad2(builder, unit, source, "");
    } else {
        value = LLVMBuildZExt(builder, value, unit, "");
        value = LLVMBuildMul(builder, value, ir_int_like(value, 0x01010101), "");
    }
    LLVMBuildStore(builder, value,
                   LLVMBuildInBoundsGEP2(builder, unit, LLVMGetOperand(call, 0), &index, 1, ""));
}

static void expand(Value call, bool is_fill) {
    g_autoptr(Builder) builder = ir_builder_before(call);
    unsigned size = unit_size(call, is_fill);
    Type unit = ir_int_type(builder, 8 * size);
    Value bytes = LLVMBuildZExt(builder, LLVMGetOperand(call, 2), ir_int_type(builder, 64), "");
    int64_t known;
    if (ir_constant(bytes, &known) && (uint64_t)known / size <= MAX_UNROLLED_UNITS) {
        for (int64_t i = 0; i < known / size; i++)
            move_unit(builder, call, unit, ir_i64(builder, i));
    } else {
        Block rest = ir_cut_before(builder, call);
        Value count = LLVMBuildUDiv(builder, bytes, ir_i64(builder, size), "");
        CountedLoop loop = ir_begin_loop(builder, ir_i64(builder, 0), count, ir_i64(builder, 1));
        move_unit(builder, call, unit, loop.index);
        ir_end_loop(builder, loop);
        LLVMBuildBr(builder, rest);
    }
    LLVMInstructionEraseFromParent(call);
}

void lower_block_copies(Value root) {
    FOR_EACH_IN_FUNCTION(call, root) {
        bool is_fill = ir_calls_prefix(call, "llvm.memset.");
        if (is_fill || ir_calls_prefix(call, "llvm.memcpy.")) expand(call, is_fill);
    }
}
