#include "compiler/ir/address.h"
#include "compiler/lower/lower.h"

#include <string.h>

static bool find_word(const CodeFacts *facts, uint64_t index, uint32_t *word) {
    if (index < KNOWN_ARGUMENT_WORDS && facts->known_words >> index & 1) {
        *word = facts->argument_words[index];
        return true;
    }
    for (unsigned i = code_format_count(facts); i-- > 0;) {
        *word = facts->formats[i].value;
        if (facts->formats[i].index == index) return true;
    }
    return false;
}

static bool find_bytes(const CodeFacts *facts, uint64_t offset, uint64_t size, uint64_t *number) {
    uint32_t words[3];
    for (uint64_t i = 0; 4 * i < offset % 4 + size; i++)
        if (!find_word(facts, offset / 4 + i, &words[i])) return false;
    memcpy(number, (const char *)words + offset % 4, size);
    return true;
}

static void fold_load(Value load, uint64_t offset, const CodeFacts *facts) {
    Type type = LLVMTypeOf(load);
    if (ir_is(type, LLVMPointerTypeKind) || ir_is_aggregate(type)) return;
    uint64_t bits = LLVMSizeOfTypeInBits(LLVMGetModuleDataLayout(ir_module(load)), type);
    uint64_t number = 0;
    if (bits % 8 || bits > 64 || !find_bytes(facts, offset, bits / 8, &number)) return;
    Type integer = LLVMIntTypeInContext(LLVMGetValueContext(load), bits);
    ir_replace(load, LLVMConstBitCast(LLVMConstInt(integer, number, false), type));
}

void lower_known_arguments(Value root, Value arguments, const CodeFacts *facts) {
    if (!facts->known_words && !code_format_count(facts)) return;
    FOR_EACH_IN_FUNCTION(load, root) {
        int64_t offset;
        if (ir_opcode(load) == LLVMLoad &&
            address_is_offset_from(ir_address(load), arguments, &offset) && offset >= 0)
            fold_load(load, offset, facts);
    }
}
