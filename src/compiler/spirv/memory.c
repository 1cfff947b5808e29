/* Loads, stores, copies and addresses. */
#include "compiler/spirv/reader.h"

typedef struct Access {
    bool is_volatile;
    unsigned alignment; /* 0 if it is not given. */
} Access;

/* Reads the optional memory operands at `position`, and moves past them. */
static Access read_access(const Instruction *in, unsigned *position) {
    if (*position >= in->count) return (Access){0};
    uint32_t mask = in->operands[(*position)++];
    return (Access){mask & SpvMemoryAccessVolatileMask,
                    mask & SpvMemoryAccessAlignedMask ? in->operands[(*position)++] : 0};
}

/* An alignment that is not a power of two promises the one that divides it. */
static unsigned promised(unsigned alignment) { return alignment & -alignment; }

static void set_alignment(Value instruction, unsigned alignment) {
    if (alignment) LLVMSetAlignment(instruction, promised(alignment));
}

static Value load(Translation *t, Instruction *in) {
    Access access = read_access(in, &(unsigned){1});
    Value value =
        LLVMBuildLoad2(t->builder, spirv_pointee(t, operand_type(t, in, 0)), operand(t, in, 0), "");
    set_alignment(value, access.alignment);
    LLVMSetVolatile(value, access.is_volatile);
    return value;
}

/* As Clang does, it copies a constant array or structure from a variable that holds it. */
Value spirv_store(Translation *t, Value value, Value pointer, unsigned alignment) {
    Type type = LLVMTypeOf(value);
    if (!ir_is_aggregate(type) || !LLVMIsConstant(value)) {
        Value store = LLVMBuildStore(t->builder, value, pointer);
        set_alignment(store, alignment);
        return store;
    }
    unsigned natural = LLVMABIAlignmentOfType(LLVMGetModuleDataLayout(t->module), type);
    Value source = ir_add_constant(t->module, value);
    LLVMSetAlignment(source, natural);
    return LLVMBuildMemCpy(t->builder, pointer, alignment ? promised(alignment) : natural, source,
                           natural, ir_i64(t->builder, ir_size(t->module, type)));
}

static void set_volatile(Translation *t, Value access, bool is_volatile) {
    enum { VOLATILE_ARGUMENT = 3 }; /* Of llvm.memcpy. */
    if (LLVMIsAStoreInst(access))
        LLVMSetVolatile(access, is_volatile);
    else
        LLVMSetOperand(access, VOLATILE_ARGUMENT,
                       LLVMConstInt(ir_int_type(t->builder, 1), is_volatile, false));
}

static Value store(Translation *t, Instruction *in) {
    Access access = read_access(in, &(unsigned){2});
    set_volatile(t, spirv_store(t, operand(t, in, 1), operand(t, in, 0), access.alignment),
                 access.is_volatile);
    return NULL;
}

static Value copy(Translation *t, Instruction *in) {
    bool sized = in->opcode == SpvOpCopyMemorySized;
    Value size =
        sized ? operand(t, in, 2)
              : ir_i64(t->builder, ir_size(t->module, spirv_pointee(t, operand_type(t, in, 0))));
    unsigned position = sized ? 3 : 2;
    Access to = read_access(in, &position),
           from = position < in->count ? read_access(in, &position) : to;
    /* Clang gives the target's alignment for both, so none that could trap is believed. */
    unsigned alignment = promised(MAX(to.alignment, 1) | MAX(from.alignment, 1) | sizeof(uint32_t));
    Value call = LLVMBuildMemCpy(t->builder, operand(t, in, 0), alignment, operand(t, in, 1),
                                 alignment, size);
    set_volatile(t, call, to.is_volatile || from.is_volatile);
    return NULL;
}

enum { IN_BOUNDS = 1, HAS_ELEMENT = 2 };

static Value step(Translation *t, const Instruction *in, Type type, Value pointer, Value index) {
    index = LLVMBuildIntCast2(t->builder, index, ir_int_type(t->builder, 64), true, "");
    return LLVMBuildGEPWithNoWrapFlags(t->builder, type, pointer, &index, 1, "",
                                       in->rule->code & IN_BOUNDS ? LLVMGEPFlagInBounds : 0);
}

static Value chain(Translation *t, Instruction *in) {
    Value pointer = operand(t, in, 0);
    Type type = spirv_pointee(t, operand_type(t, in, 0));
    unsigned position = 1;
    if (in->rule->code & HAS_ELEMENT)
        pointer = step(t, in, type, pointer, operand(t, in, position++));
    for (; position < in->count; position++) {
        if (ir_is(type, LLVMArrayTypeKind) || ir_is(type, LLVMVectorTypeKind)) {
            type = LLVMGetElementType(type);
            pointer = step(t, in, type, pointer, operand(t, in, position));
            continue;
        }
        uint64_t member = spirv_known_integer(t, in->operands[position]);
        if (!ir_is_aggregate(type) || member >= ir_member_count(type))
            spirv_fail(t, "an index is out of range");
        uint64_t offset = LLVMOffsetOfElement(LLVMGetModuleDataLayout(t->module), type, member);
        pointer = step(t, in, ir_int_type(t->builder, 8), pointer, ir_i64(t->builder, offset));
        type = ir_member_type(type, member);
    }
    if (type != spirv_pointee(t, spirv_definition(t, in->type_id)))
        spirv_fail(t, "its indices do not lead to its result type");
    return pointer;
}

static Value difference(Translation *t, Instruction *in) {
    Value count = LLVMBuildPtrDiff2(t->builder, spirv_pointee(t, operand_type(t, in, 0)),
                                    operand(t, in, 0), operand(t, in, 1), "");
    return LLVMBuildIntCast2(t->builder, count, result_type(t, in), true, "");
}

const Rule spirv_memory_rules[] = {
    {SpvOpLoad, load},
    {SpvOpStore, store},
    {SpvOpCopyMemory, copy},
    {SpvOpCopyMemorySized, copy},
    {SpvOpAccessChain, chain},
    {SpvOpInBoundsAccessChain, chain, IN_BOUNDS},
    {SpvOpPtrAccessChain, chain, HAS_ELEMENT},
    {SpvOpInBoundsPtrAccessChain, chain, IN_BOUNDS | HAS_ELEMENT},
    {SpvOpPtrDiff, difference},
    {0},
};
