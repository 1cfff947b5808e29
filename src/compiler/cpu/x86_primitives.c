/* The arithmetic primitives of builtins/primitives.h, each one AVX-512 instruction. Every width
 * uses whole registers, so that all give the same bits. */
#include "compiler/cpu/target.h"

enum {
    REGISTER_BYTES = 64,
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
};

static unsigned register_lanes(Type element) {
    return REGISTER_BYTES / (ir_is(element, LLVMFloatTypeKind) ? sizeof(float) : sizeof(double));
}

static Value emit_register(Builder *builder, const Instruction *instruction, Value call,
                           unsigned first_lane) {
    Type result = LLVMTypeOf(call);
    bool is_vector = ir_is(result, LLVMVectorTypeKind);
    Type element = is_vector ? LLVMGetElementType(result) : result;
    unsigned lanes = register_lanes(element);
    Type type = LLVMVectorType(element, lanes);

    Value operands[5];
    unsigned count = 0;
    for (; count < ir_input_count(call); count++) {
        Value input = LLVMGetOperand(call, count);
        operands[count] = is_vector ? ir_slice(builder, input, first_lane, lanes)
                                    : ir_splat(builder, input, lanes);
    }
    if (instruction->control) operands[count++] = ir_i32(builder, instruction->control);
    operands[count++] = LLVMConstNull(type);
    operands[count++] = LLVMConstAllOnes(ir_int_type(builder, lanes));
    if (instruction->has_rounding) operands[count++] = ir_i32(builder, CURRENT_ROUNDING);

    g_autofree char *name = g_strdup_printf("llvm.x86.avx512.%s.%s.512", instruction->intrinsic,
                                            ir_is(element, LLVMFloatTypeKind) ? "ps" : "pd");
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
