/* The arithmetic primitives of builtins/primitives.h, each one instruction, of AVX or AVX-512.
 * Every width uses whole registers, so that all give the same bits. */
#include "compiler/cpu/targets/target.h"

enum {
    AVX_BYTES = 32,
    AVX512_BYTES = 64,
    FLOAT_LANES = 16,
    CURRENT_ROUNDING = 4,
    /* For getmant: the interval is [3/4, 3/2), and only a number below zero gives a NaN. */
    FRACTION_CONTROL = 0xf,
};

typedef enum Form { FORM_MASKED, FORM_MASKED_ROUNDING, FORM_LOOKUP, FORM_AVX } Form;

typedef struct Instruction {
    const char *primitive, *intrinsic;
    Form form;
    unsigned control; /* An immediate operand, if not 0. */
} Instruction;

static const Instruction instructions[] = {
    {"__sorrel_reciprocal_estimate_", "rcp14", FORM_MASKED, 0},
    {"__sorrel_rsqrt_estimate_", "rsqrt14", FORM_MASKED, 0},
    {"__sorrel_exponent_", "mask.getexp", FORM_MASKED_ROUNDING, 0},
    {"__sorrel_fraction_", "mask.getmant", FORM_MASKED_ROUNDING, FRACTION_CONTROL},
    {"__sorrel_scale_", "mask.scalef", FORM_MASKED_ROUNDING, 0},
    {"__sorrel_lookup_", NULL, FORM_LOOKUP, 0},
    {"__sorrel_rough_reciprocal", "llvm.x86.avx.rcp.ps.256", FORM_AVX, 0},
    {"__sorrel_rough_rsqrt", "llvm.x86.avx.rsqrt.ps.256", FORM_AVX, 0},
};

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
    Type index = ir_int_type(builder, AVX512_BYTES * 8 / lanes);
    Value indices = LLVMBuildBitCast(builder, keys, LLVMVectorType(index, lanes), "");
    Value first = table_register(builder, type, table, 0);
    if (lanes == FLOAT_LANES)
        return IR_INTRINSIC(builder, "llvm.x86.avx512.permvar.sf.512", type, first, indices);
    return IR_INTRINSIC(builder, "llvm.x86.avx512.vpermi2var.pd.512", type, first, indices,
                        table_register(builder, type, table, 1));
}

/* `inputs` are one register each. */
static Value emit_masked(Builder *builder, const Instruction *instruction, const Value *inputs,
                         unsigned count) {
    Type type = LLVMTypeOf(inputs[0]);
    unsigned lanes = LLVMGetVectorSize(type);
    Value operands[5] = {inputs[0], inputs[count - 1]};
    if (instruction->control) operands[count++] = ir_i32(builder, instruction->control);
    operands[count++] = LLVMConstNull(type);
    operands[count++] = LLVMConstAllOnes(ir_int_type(builder, lanes));
    if (instruction->form == FORM_MASKED_ROUNDING)
        operands[count++] = ir_i32(builder, CURRENT_ROUNDING);

    g_autofree char *name = g_strdup_printf("llvm.x86.avx512.%s.%s.512", instruction->intrinsic,
                                            lanes == FLOAT_LANES ? "ps" : "pd");
    return ir_intrinsic(builder, name, type, operands, count);
}

static Value emit_register(Builder *builder, const Instruction *instruction, Value call,
                           unsigned first, unsigned lanes) {
    Value inputs[2] = {NULL, NULL};
    unsigned count = instruction->form == FORM_LOOKUP ? 1 : ir_input_count(call);
    for (unsigned i = 0; i < count; i++) {
        Value input = LLVMGetOperand(call, i);
        inputs[i] = ir_is(LLVMTypeOf(input), LLVMVectorTypeKind)
                        ? ir_slice(builder, input, first, lanes)
                        : ir_splat(builder, input, lanes);
    }
    switch (instruction->form) {
    case FORM_LOOKUP: return emit_lookup(builder, inputs[0], LLVMGetOperand(call, 1));
    case FORM_AVX:
        return ir_intrinsic(builder, instruction->intrinsic, LLVMTypeOf(inputs[0]), inputs, count);
    default: return emit_masked(builder, instruction, inputs, count);
    }
}

static Value emit(const Instruction *instruction, Value call) {
    g_autoptr(Builder) builder = ir_builder_before(call);
    Type type = LLVMTypeOf(call);
    unsigned lanes = ir_is(type, LLVMVectorTypeKind) ? LLVMGetVectorSize(type) : 0;
    unsigned element_bytes = ir_size(ir_module(call), lanes ? LLVMGetElementType(type) : type);
    unsigned step = (instruction->form == FORM_AVX ? AVX_BYTES : AVX512_BYTES) / element_bytes;
    unsigned count = MAX(1, lanes / step);
    g_autofree Value *registers = g_new(Value, count);
    for (unsigned i = 0; i < count; i++)
        registers[i] = emit_register(builder, instruction, call, i * step, step);
    Value whole = ir_concatenate(builder, registers, count);
    return lanes ? ir_slice(builder, whole, 0, lanes)
                 : LLVMBuildExtractElement(builder, whole, ir_i32(builder, 0), "");
}

void x86_lower_primitives(Value function) {
    FOR_EACH_IN_FUNCTION(call, function) {
        for (size_t i = 0; i < G_N_ELEMENTS(instructions); i++) {
            if (!ir_calls_prefix(call, instructions[i].primitive)) continue;
            ir_replace(call, emit(&instructions[i], call));
            break;
        }
    }
}
