#include "abi/launch.h"
#include "abi/rounding.h"
#include "compiler/lower/lower.h"

#include <stddef.h>

enum { WORD = sizeof(uint64_t) };

static uint64_t value_size(Builder *builder, Value value) {
    return ir_stored_size(ir_builder_module(builder), LLVMTypeOf(value));
}

static uint64_t argument_size(Builder *builder, Value argument) {
    return WORD + round_up(value_size(builder, argument), WORD);
}

static Value field(Builder *builder, Value start, size_t offset) {
    return ir_byte_offset(builder, start, ir_i64(builder, offset));
}

static void store_at(Builder *builder, Value record, uint64_t offset, Value value) {
    LLVMSetAlignment(LLVMBuildStore(builder, value, field(builder, record, offset)), WORD);
}

static void write_record(Builder *builder, Value call, Value record, Value size) {
    store_at(builder, record, offsetof(PrintfRecord, size), size);
    store_at(builder, record, offsetof(PrintfRecord, format), LLVMGetOperand(call, 0));
    uint64_t offset = sizeof(PrintfRecord);
    for (unsigned i = 1; i < ir_input_count(call); i++) {
        Value argument = LLVMGetOperand(call, i);
        store_at(builder, record, offset, ir_i64(builder, value_size(builder, argument)));
        store_at(builder, record, offset + WORD, argument);
        offset += argument_size(builder, argument);
    }
}

static void lower_call(Value call, Value buffer) {
    g_autoptr(Builder) builder = ir_builder_before(call);
    uint64_t bytes = sizeof(PrintfRecord);
    for (unsigned i = 1; i < ir_input_count(call); i++)
        bytes += argument_size(builder, LLVMGetOperand(call, i));
    Value size = ir_i64(builder, bytes);

    Block rest = ir_cut_before(builder, call);
    Value start = LLVMBuildAtomicRMW(builder, LLVMAtomicRMWBinOpAdd,
                                     field(builder, buffer, offsetof(PrintfBuffer, used)), size,
                                     LLVMAtomicOrderingMonotonic, false);
    Value capacity = LLVMBuildLoad2(builder, LLVMTypeOf(size),
                                    field(builder, buffer, offsetof(PrintfBuffer, capacity)), "");
    Value fits =
        LLVMBuildICmp(builder, LLVMIntULE, LLVMBuildAdd(builder, start, size, ""), capacity, "");
    Value status = LLVMBuildSelect(builder, fits, ir_i32(builder, 0), ir_i32(builder, -1), "");
    Block done = ir_begin_if(builder, fits);
    Value records = field(builder, buffer, offsetof(PrintfBuffer, records));
    write_record(builder, call, ir_byte_offset(builder, records, start), size);
    ir_continue_in(builder, done);
    LLVMBuildBr(builder, rest);
    ir_replace(call, status);
}

void lower_printf(Value root, Value buffer) {
    Value function = LLVMGetNamedFunction(LLVMGetGlobalParent(root), "printf");
    if (!function) return;
    FOR_EACH_USE(use, function) lower_call(LLVMGetUser(use), buffer);
}
