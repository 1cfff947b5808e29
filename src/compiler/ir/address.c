#include "compiler/ir/address.h"

static LLVMOpcode operator_of(Value value) {
    return LLVMIsAConstantExpr(value) ? LLVMGetConstOpcode(value) : ir_opcode(value);
}

bool address_is_derived(Value value) {
    LLVMOpcode opcode = operator_of(value);
    return opcode == LLVMGetElementPtr || opcode == LLVMAddrSpaceCast || opcode == LLVMFreeze ||
           opcode == LLVMPHI || opcode == LLVMSelect;
}

void address_visit_origins(Value pointer, void (*visit)(Value origin, void *data), void *data) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) stack = g_ptr_array_new();
    g_ptr_array_add(stack, pointer);
    while (stack->len) {
        Value value = g_ptr_array_steal_index(stack, stack->len - 1);
        if (!g_hash_table_add(seen, value)) continue;
        if (!address_is_derived(value)) {
            if (!LLVMIsUndef(value)) visit(value, data);
            continue;
        }
        for (int i = 0; i < LLVMGetNumOperands(value); i++)
            if (ir_is(LLVMTypeOf(LLVMGetOperand(value, i)), LLVMPointerTypeKind))
                g_ptr_array_add(stack, LLVMGetOperand(value, i));
    }
}

Value address_strip_casts(Value pointer) {
    while (operator_of(pointer) == LLVMAddrSpaceCast) pointer = LLVMGetOperand(pointer, 0);
    return pointer;
}

int64_t address_step(Value single_index_gep) {
    return ir_size(ir_module(single_index_gep), LLVMGetGEPSourceElementType(single_index_gep));
}

/* Whether extending the result of `value` is the same as extending its operands. */
static bool commutes_with(Value value, LLVMOpcode extension) {
    if (ir_opcode(value) == LLVMOr) return LLVMGetIsDisjoint(value);
    if (ir_opcode(value) != LLVMAdd) return false;
    return !extension || (extension == LLVMSExt ? LLVMGetNSW(value) : LLVMGetNUW(value));
}

static bool add_term(LinearAddress *address, Value value, int64_t scale, LLVMOpcode extension) {
    int64_t number;
    LLVMOpcode opcode = ir_opcode(value);
    if (ir_constant(value, &number)) {
        if (extension == LLVMZExt) number = LLVMConstIntGetZExtValue(value);
        address->constant += (uint64_t)number * scale;
        return true;
    }
    if (!extension && (opcode == LLVMSExt || opcode == LLVMZExt)) {
        bool is_signed = opcode == LLVMSExt || LLVMGetNNeg(value);
        return add_term(address, LLVMGetOperand(value, 0), scale, is_signed ? LLVMSExt : LLVMZExt);
    }
    if (commutes_with(value, extension))
        return add_term(address, LLVMGetOperand(value, 1), scale, extension) &&
               add_term(address, LLVMGetOperand(value, 0), scale, extension);
    if (address->term_count == MAX_ADDRESS_TERMS) return false;
    address->terms[address->term_count++] = (struct AddressTerm){value, scale, extension};
    return true;
}

LinearAddress address_linearise(Value pointer) {
    LinearAddress address = {.root = address_strip_casts(pointer)};
    while (ir_opcode(address.root) == LLVMGetElementPtr && LLVMGetNumOperands(address.root) == 2) {
        LinearAddress deeper = address;
        if (!add_term(&deeper, LLVMGetOperand(address.root, 1), address_step(address.root), 0))
            break;
        deeper.root = address_strip_casts(LLVMGetOperand(address.root, 0));
        address = deeper;
    }
    return address;
}

static unsigned count_term(const LinearAddress *address, const struct AddressTerm *term) {
    unsigned count = 0;
    for (unsigned i = 0; i < address->term_count; i++) {
        const struct AddressTerm *other = &address->terms[i];
        count += other->value == term->value && other->scale == term->scale &&
                 other->extension == term->extension;
    }
    return count;
}

bool address_same_terms(const LinearAddress *a, const LinearAddress *b) {
    if (a->root != b->root || a->term_count != b->term_count) return false;
    for (unsigned i = 0; i < a->term_count; i++)
        if (count_term(a, &a->terms[i]) != count_term(b, &a->terms[i])) return false;
    return true;
}

bool address_is_offset_from(Value pointer, Value root, int64_t *offset) {
    LinearAddress address = address_linearise(pointer);
    *offset = address.constant;
    return address.root == root && address.term_count == 0;
}
