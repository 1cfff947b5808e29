#include "compiler/lower/lower.h"

#include <string.h>

#include "compiler/ir/address.h"

static bool bytes_are_known(const CodeFacts *facts, uint64_t offset, uint64_t size) {
    for (uint64_t word = offset / 4; word <= (offset + size - 1) / 4; word++)
        if (word >= KNOWN_ARGUMENT_WORDS || !(facts->known_words >> word & 1)) return false;
    return true;
}

static void fold_load(Value load, uint64_t offset, const CodeFacts *facts) {
    Type type = LLVMTypeOf(load);
    if (ir_is(type, LLVMPointerTypeKind) || ir_is_aggregate(type)) return;
    uint64_t bits = LLVMSizeOfTypeInBits(LLVMGetModuleDataLayout(ir_module(load)), type);
    if (bits % 8 || bits > 64 || !bytes_are_known(facts, offset, bits / 8)) return;
    uint64_t number = 0;
    memcpy(&number, (const char *)facts->argument_words + offset, bits / 8);
    Type integer = LLVMIntTypeInContext(LLVMGetValueContext(load), bits);
    ir_replace(load, LLVMConstBitCast(LLVMConstInt(integer, number, false), type));
}

void lower_known_arguments(Value root, Value arguments, const CodeFacts *facts) {
    if (!facts->known_words) return;
    FOR_EACH_IN_FUNCTION(load, root) {
        int64_t offset;
        if (ir_opcode(load) == LLVMLoad &&
            address_is_offset_from(ir_address(load), arguments, &offset) && offset >= 0)
            fold_load(load, offset, facts);
    }
}
