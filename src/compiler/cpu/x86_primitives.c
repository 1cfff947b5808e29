/* The arithmetic primitives of builtins/primitives.h, each one AVX-512 instruction. Every width
 * uses whole registers, so that all give the same bits. */
#include "compiler/cpu/target.h"

enum {
    REGISTER_BYTES = 64,
    FLOAT_LANES = 16,
    CURRENT_ROUNDING = 4,
    /* For getmant: the interval is [3/4, 3/2), and only a number below zero gives a NaN. */
    FRACTION_CONTROL = 0xf,
};

typedef struct Instruction {
    const char *primitive, *intrinsic;
    bool has_rounding;
    unsigned control; /* An immediate operand, if not 0. */
} Instruction;

static const Instruction instructions[] = {
    {"__sorrel_reciprocal_estimate_", "rcp14", false, 0},
    {"__sorrel_rsqrt_estimate_", "rsqrt14", false, 0},
    {"__sorrel_exponent_", "mask.getexp", true, 0},
    {"__sorrel_fraction_", "mask.getmant", true, FRACTION_CONTROL},
    {"__sorrel_scale_", "mask.scalef", true, 0},
    {"__sorrel_lookup_", NULL, false, 0},
};

static unsigned register_lanes(Type element) {
    return REGISTER_BYTES / (ir_is(element, LLVMFloatTypeKind) ? sizeof(float) : sizeof(double));
}

static Value table_register(Builder *builder, Type type, Value table, unsigned index) {
    Value offset = ir_i32(builder, index);
    Value load =
        LLVMBuildLoad2(builder, type, LLVMBuildGEP2(builder, type, table, &offset, 1, ""), "");
    LLVMSetAlignment(load, 1);
    return load;
}

/* Sixteen floats fill one register, and sixteen doubles two. */
static Value emit_lookup(Builder *builder, Value keys, Value table) {
    Type type = LLVMTypeOf(keys);
    unsigned lanes = LLVMGetVectorSize(type);
    Type index = ir_int_type(builder, REGISTER_BYTES * 8 / lanes);
    Value indices = LLVMBuildBitCast(builder, keys, LLVMVectorType(index, lanes), "");
    Value first = table_register(builder, type, table, 0);
    if (lanes == FLOAT_LANES)
        return IR_INTRINSIC(builder, "llvm.x86.avx512.permvar.sf.512", type, first, indices);
    return IR_INTRINSIC(builder, "llvm.x86.avx512.vpermi2var.pd.512", type, first, indices,
                        table_register(builder, type, table, 1));
}

/* One register's worth of an input, which is a vector or a single number. */
static Value input_register(Builder *builder, Value input, unsigned first_lane) {
    Type type = LLVMTypeOf(input);
    if (!ir_is(type, LLVMVectorTypeKind)) return ir_splat(builder, input, register_lanes(type));
    return ir_slice(builder, input, first_lane, register_lanes(LLVMGetElementType(type)));
}

static Value emit_register(Builder *builder, const Instruction *instruction, Value call,
                           unsigned first_lane) {
    Value operands[5] = {input_register(builder, LLVMGetOperand(call, 0), first_lane)};
    if (!instruction->intrinsic) return emit_lookup(builder, operands[0], LLVMGetOperand(call, 1));

    Type type = LLVMTypeOf(operands[0]);
    unsigned lanes = LLVMGetVectorSize(type), count = ir_input_count(call);
    if (count == 2) operands[1] = input_register(builder, LLVMGetOperand(call, 1), first_lane);
    if (instruction->control) operands[count++] = ir_i32(builder, instruction->control);
    operands[count++] = LLVMConstNull(type);
    operands[count++] = LLVMConstAllOnes(ir_int_type(builder, lanes));
    if (instruction->has_rounding) operands[count++] = ir_i32(builder, CURRENT_ROUNDING);

    g_autofree char *name = g_strdup_printf("llvm.x86.avx512.%s.%s.512", instruction->intrinsic,
                                            lanes == FLOAT_LANES ? "ps" : "pd");
    return ir_intrinsic(builder, name, type, operands, count);
}

static Value emit(const Instruction *instruction, Value call) {
    g_autoptr(Builder) builder = ir_builder_before(call);
    Type type = LLVMTypeOf(call);
    if (!ir_is(type, LLVMVectorTypeKind))
        return LLVMBuildExtractElement(builder, emit_register(builder, instruction, call, 0),
                                       ir_i32(builder, 0), "");
    unsigned lanes = LLVMGetVectorSize(type), step = register_lanes(LLVMGetElementType(type));
    unsigned count = MAX(1, lanes / step);
    g_autofree Value *registers = g_new(Value, count);
    for (unsigned i = 0; i < count; i++)
        registers[i] = emit_register(builder, instruction, call, i * step);
    return ir_slice(builder, ir_concatenate(builder, registers, count), 0, lanes);
}

void target_lower_primitives(Value function) {
    FOR_EACH_IN_FUNCTION(call, function) {
        for (size_t i = 0; i < G_N_ELEMENTS(instructions); i++) {
            if (!ir_calls_prefix(call, instructions[i].primitive)) continue;
            ir_replace(call, emit(&instructions[i], call));
            break;
        }
    }
}
