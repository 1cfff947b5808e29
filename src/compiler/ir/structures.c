/* LLVM passes the pair that a compare-and-swap yields through phis whole. Its members must travel
 * apart, to be masked and kept like other values. */
#include "compiler/ir/flow.h"
#include "compiler/ir/passes.h"

/* A member of `structure`, taken where that is made. `members` has those that are known. */
static Value member_of(Value structure, unsigned index, GHashTable *members) {
    if (LLVMIsConstant(structure)) return LLVMGetAggregateElement(structure, index);
    Value member = g_hash_table_lookup(members, structure);
    if (member) return member;
    bool is_phi = LLVMIsAPHINode(structure);
    g_autoptr(Builder) builder =
        ir_builder_before(is_phi ? structure : LLVMGetNextInstruction(structure));
    member = is_phi ? LLVMBuildPhi(builder, ir_member_type(LLVMTypeOf(structure), index), "")
                    : LLVMBuildExtractValue(builder, structure, index, "");
    g_hash_table_insert(members, structure, member);
    for (unsigned i = 0; is_phi && i < LLVMCountIncoming(structure); i++)
        LLVMAddIncoming(member,
                        &(Value){member_of(LLVMGetIncomingValue(structure, i), index, members)},
                        &(Block){LLVMGetIncomingBlock(structure, i)}, 1);
    return member;
}

void flow_take_structures_apart(Value function) {
    g_autoptr(GPtrArray) extractions = ir_instructions_with(function, LLVMExtractValue);
    bool changed = false;
    for (unsigned i = 0; i < extractions->len; i++) {
        Value extraction = extractions->pdata[i], structure = LLVMGetOperand(extraction, 0);
        if (LLVMGetNumIndices(extraction) != 1 || !LLVMIsAPHINode(structure)) continue;
        g_autoptr(GHashTable) members = g_hash_table_new(NULL, NULL);
        ir_replace(extraction, member_of(structure, LLVMGetIndices(extraction)[0], members));
        changed = true;
    }
    if (changed) passes_run_on(function, "adce,lcssa");
}
