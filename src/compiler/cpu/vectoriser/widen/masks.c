#include "compiler/cpu/vectoriser/widen/widen.h"

Mask mask_new(Widener *widener, bool by_row) {
    return (Mask){POOL_NEW(widener->pool, Value, slot_count(widener, by_row)), by_row};
}

static Value either(Widener *widener, const Value *vectors, unsigned count, unsigned step) {
    Value any = vectors[0];
    for (unsigned i = 1; i < count; i++)
        any = LLVMBuildOr(widener->builder, any, vectors[i * step], "");
    return any;
}

Value mask_slot(Widener *widener, Mask mask, bool by_row, unsigned slot) {
    if (!mask.slots) return NULL;
    if (mask.by_row && by_row) return mask.slots[slot];
    unsigned parts = widener->pack.parts;
    return either(widener, mask.slots + slot % parts, row_count(widener, mask.by_row), parts);
}

Value mask_vector(Widener *widener, Mask mask, bool by_row, unsigned slot) {
    Value vector = mask_slot(widener, mask, by_row, slot);
    return vector ? vector
                  : LLVMConstAllOnes(widen_type(widener, ir_int_type(widener->builder, 1)));
}

Value mask_bits(Widener *widener, Value vector) {
    return LLVMBuildBitCast(widener->builder, vector,
                            ir_int_type(widener->builder, ir_element_count(LLVMTypeOf(vector))),
                            "");
}

Value mask_bits_are_all(Widener *widener, Value bits) {
    return LLVMBuildICmp(widener->builder, LLVMIntEQ, bits, LLVMConstAllOnes(LLVMTypeOf(bits)), "");
}

static Value any_on(Widener *widener, const Value *vectors, unsigned count) {
    return LLVMBuildIsNotNull(widener->builder,
                              mask_bits(widener, either(widener, vectors, count, 1)), "");
}

Value mask_any(Widener *widener, Mask mask) {
    return any_on(widener, mask.slots, slot_count(widener, mask.by_row));
}

Value mask_any_in_row(Widener *widener, Mask mask, unsigned row) {
    return any_on(widener, mask.slots + row * widener->pack.parts, widener->pack.parts);
}

Mask mask_where(Widener *widener, Mask mask, Value condition, bool wanted) {
    Builder *builder = widener->builder;
    Mask result = mask_new(widener, mask.by_row || widen_shape(widener, condition)->by_row);
    for (unsigned slot = 0; slot < slot_count(widener, result.by_row); slot++) {
        Value lanes = widen_vector(widener, condition, slot);
        if (!wanted) lanes = LLVMBuildNot(builder, lanes, "");
        Value on = mask_slot(widener, mask, result.by_row, slot);
        /* A select, since the condition may be poison in lanes that are off. */
        result.slots[slot] =
            on ? LLVMBuildSelect(builder, on, lanes, LLVMConstNull(LLVMTypeOf(on)), "") : lanes;
    }
    return result;
}
